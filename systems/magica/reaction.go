package magica

import "github.com/thaumkit/thaumkit/magic"

// timing lets a school with the Reaction trait answer damage: a harmful one
// strikes back, and any other goes to whoever is about to be hurt.
func (w *weave) timing(e *effect) *magic.Timing {
	if !w.reacts() {
		return nil
	}
	kind, wards := w.wardType(), w.sum.Wards.any()
	return &magic.Timing{
		Only: true, On: []string{magic.Blow}, Own: w.school.is(Self), AtSource: e.hostile,
		If: func(_, subject *magic.Actor, loss magic.Loss) bool {
			damage := loss.Pool == "" || loss.Pool == Health || loss.Pool == Sanity
			return damage && !loss.Is(Direct) && (!wards || !subject.State.Has(Ward)) && (kind == "" || kind == lower(loss.Type))
		},
	}
}

// reacts reports whether the spell is cast as a reaction, and so takes no action.
func (w *weave) reacts() bool { return w.Reaction || w.school.is(Reaction) && !w.school.is(Action) }

// reactions lists each tier of the sheet's Reaction schools, and each ward mixed against a type of damage.
func reactions(r Rules, sheet Caster, _ []Spell) (all []magic.Candidate[Spell, Casting]) {
	var known []*School
	for _, name := range sheet.Schools {
		if school, err := r.school("", name); err == nil {
			known = append(known, school)
		}
	}
	for _, school := range known {
		for tier := 1; tier <= MaxTier && school.is(Reaction); tier++ {
			v := magic.Candidate[Spell, Casting]{Spell: Spell{School: school.Name, Tier: tier}, Casting: Casting{Reaction: true}}
			all = append(all, v)
			sum, _ := school.upTo(tier)
			for _, other := range known {
				if v.Spell.Secondary = other.Name; sum.Wards.any() && other.DamageType != "" {
					all = append(all, v)
				}
			}
		}
	}
	return all
}
