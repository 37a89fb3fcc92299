package uesrpg

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/thaumkit/thaumkit/magic"
)

// Rules holds the house rules. The zero value is the book.
type Rules struct {
	RestraintAffords       bool       `json:"restraintAffords,omitempty" doc:"Allow a spell that is affordable only when restrained. A failure then takes all the Magicka left"`
	CriticalsOnAttacksOnly bool       `json:"criticalsOnAttacksOnly,omitempty" doc:"A critical success gives maximum damage or double restraint only to attack spells"`
	FortifiesCoexist       bool       `json:"fortifiesCoexist,omitempty" doc:"Different characteristics can be fortified at once"`
	Opposed                [][]string `json:"opposed,omitempty" doc:"More pairs of conditions of which the newer overrides the older, as calm and frenzied do"`

	Mishaps       *magic.MishapTable            `json:"mishaps,omitempty" doc:"One backfire table for all schools, rolled with the spell's level added"`
	SchoolMishaps map[School]*magic.MishapTable `json:"schoolMishaps,omitempty" doc:"Backfire tables for single schools, which come before that one"`
}

// Validate refuses house rules that make no sense, with a field relative to them.
func (r Rules) Validate() error {
	for _, pair := range r.Opposed {
		if len(pair) != 2 || slices.Contains(pair, "") {
			return magic.Refuse(magic.Invalid, "opposed", `write pairs such as ["calm", "frenzied"]`, "%q is not two conditions", pair)
		}
	}
	check := func(field string, table *magic.MishapTable) error {
		if table == nil {
			return nil
		}
		return magic.CheckPools(field, table.Rows(), Magicka, Health, Stamina, Luck, ActionPoints)
	}
	err := check("mishaps", r.Mishaps)
	for _, school := range Alteration.Words() {
		err = cmp.Or(err, check("schoolMishaps."+school, r.SchoolMishaps[School(school)]))
	}
	return err
}

// opposites lists the conditions that a new one overrides.
func (r *Rules) opposites(condition string) []string {
	var found []string
	for _, pair := range append([][]string{{Calm, Frenzied}}, r.Opposed...) {
		for i, name := range pair {
			if strings.EqualFold(strings.TrimSpace(name), condition) {
				found = append(found, strings.ToLower(strings.TrimSpace(pair[1-i])))
			}
		}
	}
	return found
}

// Creature puts a sheet under these rules, to be a target or to join a scene.
func (r Rules) Creature(sheet Caster) (magic.Creature, error) {
	_, errRules := magic.Clean("rules", r)
	c, err := newCreature(sheet)
	if err = cmp.Or(errRules, err); err != nil {
		return nil, err
	}
	return c, nil
}

// A prepared spell is what all the parts of one Plan share.
type prepared struct {
	rules   Rules
	caster  *creature
	spell   Spell // settled
	casting Casting
	school  School // the one that casts it

	damaging, summons bool
}

// Plan makes one spell ready for one caster.
func (r Rules) Plan(caster Caster, spell Spell, casting Casting) (magic.Plan, error) {
	p := new(prepared)
	var errs [4]error
	p.rules, errs[0] = magic.Clean("rules", r)
	p.caster, errs[1] = newCreature(caster)
	p.spell, errs[2] = spell.settled()
	p.casting, errs[3] = magic.Clean("casting", casting)
	if err := cmp.Or(errs[:]...); err != nil {
		return magic.Plan{}, err
	}
	p.damaging = p.spell.any(func(p *Part) bool { return p.Damage != nil })
	p.summons = p.spell.any(func(p *Part) bool { return p.Summon != "" })
	if err := cmp.Or(p.qualify(), p.checkCasting()); err != nil {
		return magic.Plan{}, err
	}
	area, errArea := newArea(p)
	mishap, errMishap := newBackfire(p)
	if err := cmp.Or(errArea, errMishap); err != nil {
		return magic.Plan{}, err
	}
	effects := newEffects(p)
	return magic.Plan{
		Name: p.spell.Name, Caster: p.caster, Choices: choices,
		Check: newCheck(p), Cost: newCost(p), Duration: newDuration(p), Area: area, Mishap: mishap, Effects: effects, Timing: p.timing(),
		Order: func() magic.Order { return magic.OrderOf(p.caster.Caster, p.spell, p.casting) },
	}, nil
}

// qualify refuses a caster who cannot cast the spell, and picks the school that does.
func (p *prepared) qualify() error {
	caster, spell := p.caster, &p.spell
	if caster.Known != nil && magic.Find(spell.Name, caster.Known) < 0 {
		return magic.Refuse(magic.Unable, "caster.known", "add it to the list, or leave the list out", "the caster does not know %s", spell.Name)
	}
	trained := func(s School) bool { return caster.Skills[s].SpellcastingLevel() > 0 }
	switch asked, also := p.casting.School, spell.AlsoSchool; {
	case asked != "" && asked != spell.School && asked != also:
		return magic.Refuse(magic.Invalid, "casting.school", "leave it out", "%s is not of the school of %s", spell.Name, asked)
	case asked != "":
		p.school = asked
	case trained(also) && (!trained(spell.School) || p.skill(also).Value > p.skill(spell.School).Value):
		p.school = also
	default:
		p.school = spell.School
	}
	needed := []School{p.school}
	for _, part := range spell.Parts {
		if part.School != spell.School {
			needed = append(needed, part.School)
		}
	}
	for _, school := range needed {
		if !trained(school) {
			return magic.Refuse(magic.Unable, "caster.skills."+string(school), "give a rank of novice or higher",
				"the caster is untrained in %s, and cannot cast its spells", school)
		}
	}
	return nil
}

// checkCasting refuses choices that this caster or this spell cannot use.
func (p *prepared) checkCasting() error {
	caster, spell, k := p.caster, &p.spell, &p.casting
	for _, idle := range [...]struct {
		is       bool
		key, why string
	}{
		{k.Aim > 0 && !spell.hasForm(Bolt), "aim", "only a bolt can be aimed"},
		{k.Reaction && !spell.Instant, "reaction", "only an instant spell can be a reaction"},
		{k.Upkeep && !spell.Upkeep, "upkeep", "the spell has no upkeep"},
		{k.Trigger != "" && !spell.hasForm(Rune), "trigger", "only a rune has a trigger"},
		{k.Within > 0 && !spell.hasForm(Rune), "within", "only a rune has a trigger"},
		{k.After > 0 && !spell.hasForm(Rune), "after", "only a rune has a trigger"},
		{k.SummonWillpower > 0 && !p.summons, "summonWillpower", "the spell summons nothing"},
		{wanted(k.Overcharge) && !caster.has(Overcharge), "overcharge", "the caster lacks the overcharge talent"},
		{wanted(k.Overcharge) && !p.damaging, "overcharge", "the spell deals no damage"},
		{wanted(k.LuckReroll) && caster.LuckPoints == 0, "luckReroll", "the sheet gives no luckPoints"},
		{wanted(k.LuckDegree) && caster.LuckPoints == 0, "luckDegree", "the sheet gives no luckPoints"},
		{wanted(k.BurnLuck) && caster.Luck < luckToBurn, "burnLuck", "the sheet gives no luck to burn"},
	} {
		if idle.is {
			return magic.Refuse(magic.Invalid, "casting."+idle.key, "leave it out", "%s", idle.why)
		}
	}
	return nil
}

// crits reports whether a critical success does more for the spell than pass.
func (p *prepared) crits() bool { return p.spell.Attack || !p.rules.CriticalsOnAttacksOnly }

// System returns the game for requests, scenes and servers.
func System() magic.System { return system() }

var system = sync.OnceValue(func() magic.System {
	return magic.Game[Rules, Caster, Spell, Casting]{
		About: magic.About{
			Name: "uesrpg", Title: "UESRPG", Cell: meters(1), Choices: choices, Actions: actions, Rests: rests,
			DamageTags: append([]string{string(Magic), spellTag}, Body.Words()...),
		},
		Load: func(g *magic.Game[Rules, Caster, Spell, Casting]) {
			g.Spells = catalog().spells
			g.Families = catalog().families
			g.Templates = templates()
		},
		Describe:  describe,
		Vet:       func(s Spell) error { _, err := s.settled(); return err },
		Vary:      vary,
		Reactions: reactions,
	}.System()
})
