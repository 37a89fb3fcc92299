package srd

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// Rules holds the house rules. The zero value is the book.
type Rules struct {
	Mishaps     *magic.MishapTable `json:"mishaps,omitempty" doc:"A table of surges; the book has none"`
	SurgeChance int                `json:"surgeChance,omitempty" minimum:"1" maximum:"100" doc:"The percent chance that a spell of 1st level or higher sets off a surge; 5 if left out"`
	Coverage    space.Rule         `json:"coverage,omitempty" doc:"How much of a cell an area must cover; its center if left out"`
}

var (
	legendaryChoice = magic.Choice{Name: "legendaryResistance", Prompt: "Spend a Legendary Resistance to pass the save?", Options: []string{"yes", "no"}}
	coverChoice     = magic.Choice{Name: "cover", Prompt: "How much cover does the target have?", Options: Cover("").Words()}
	choices         = []magic.Choice{legendaryChoice, coverChoice}
)

// Creature puts a sheet under these rules, to be a target or to join a scene.
func (Rules) Creature(sheet Caster) (magic.Creature, error) {
	c, err := newCreature(sheet)
	if err != nil {
		return nil, err
	}
	return c, nil
}

func newCreature(sheet Caster) (*creature, error) {
	sheet, err := magic.Clean("caster", sheet)
	if err != nil {
		return nil, err
	}
	c := &creature{Caster: sheet, fresh: sheet.Fresh()}
	for i, ability := range abilities {
		c.saves[i] = c.saveBonus(ability)
	}
	return c, c.checkLists()
}

// ready is one spell as one caster means to cast it. The parts of its Plan share it.
type ready struct {
	Spell   // with only the effects of the chosen option
	casting Casting
	by      *creature

	ability                        Ability
	modifier, attack, cantripSteps int
	dc                             magic.Difficulty
	slots                          []slot // that could pay, in the order that they are tried
	pool, later                    string // the kinds of action that casting it and using it again take, if any
	lasts                          bool
}

// Plan makes one spell ready for one caster.
func (r Rules) Plan(caster Caster, spell Spell, casting Casting) (magic.Plan, error) {
	r, errRules := magic.Clean("rules", r)
	c, errSheet := newCreature(caster)
	spell, errSpell := magic.Clean("spell", spell)
	casting, errCasting := magic.Clean("casting", casting)
	if err := cmp.Or(errRules, errSheet, errSpell, errCasting); err != nil {
		return magic.Plan{}, err
	}
	s := &ready{Spell: spell, casting: casting, by: c, cantripSteps: reached(c.totalLevel(), 5, 11, 17), pool: cmp.Or(spell.CastingTime, Action).pool(), later: spell.Again.pool()}
	mishap, errMishap := r.mishap(s)
	if err := cmp.Or(errMishap, s.pickOption(), casting.suits(&s.Spell), s.learn()); err != nil {
		return magic.Plan{}, err
	}
	return magic.Plan{
		Name: s.Name, Caster: c, Choices: choices, Order: func() magic.Order { return magic.OrderOf(c.Caster, s.Spell, casting) },
		Check: check{s}, Cost: cost{s}, Duration: s.duration(), Area: s.area(r.Coverage), Mishap: mishap, Effects: s.effects(), Timing: s.timing(),
	}, nil
}

func (s *ready) pickOption() error {
	options := s.Options()
	if len(options) == 0 && s.casting.Option == "" {
		return nil
	}
	i, err := magic.Match("casting.option", cmp.Or(s.casting.Option, append(options, "")[0]), options)
	if err == nil {
		s.Effects = slices.DeleteFunc(s.Effects, func(e Effect) bool { return e.Option != "" && e.Option != options[i] })
	}
	return err
}

// learn finds how the caster comes to have the spell, and so its numbers and what can pay for it.
func (s *ready) learn() error {
	c, k := s.by, &s.casting
	innate := slices.Sorted(maps.Keys(c.Innate))
	own, err := c.career(&s.Spell, k)
	if i := magic.Find(s.Name, innate); i >= 0 && (k.Slot == 0 || k.Slot == s.Level) && !k.Ritual {
		s.slots = []slot{{level: s.Level}}
		if c.Innate[innate[i]] > 0 {
			s.slots[0].pool = innate[i]
		}
	} else if err != nil {
		return err
	}
	if err == nil {
		s.slots = append(s.slots, s.serving(own)...)
	}
	if len(s.slots) == 0 {
		return magic.Refuse(magic.Unable, "casting.slot", "choose another slot", "the caster has no slot of level %d for %s", cmp.Or(k.Slot, s.Level), s.Name)
	}
	if s.MoreSize > 0 || len(s.Longer) > 0 { // the Plan shows one area and one duration
		level := s.slots[0].level
		s.slots = slices.DeleteFunc(s.slots, func(o slot) bool { return o.level != level })
	}
	s.ability = cmp.Or(c.SpellAbility, own.ability, Charisma)
	s.modifier = c.modifier(s.ability)
	s.attack = cmp.Or(c.SpellAttack, c.proficiency()+s.modifier)
	if s.dc = (magic.Difficulty{Name: "save DC", Value: c.SaveDC}); c.SaveDC == 0 {
		s.dc = s.dc.Plus("base", 8).Plus("proficiency", c.proficiency()).Plus(string(s.ability), s.modifier)
	}
	return nil
}

// serving lists the slots that could pay for the spell.
func (s *ready) serving(own career) []slot {
	if s.Level == 0 || s.casting.Ritual {
		return []slot{{level: s.Level}}
	}
	arcanum := own.name == Warlock && s.Level > 5
	return slices.DeleteFunc(s.by.slots(), func(o slot) bool {
		return o.level < s.Level || s.casting.Slot > 0 && o.level != s.casting.Slot || o.arcanum != arcanum || arcanum && o.level != s.Level
	})
}

// vary lists the spell in each slot that the caster has, with each of its options.
func vary(_ Rules, _ Caster, spell Spell, casting Casting) (variants []magic.Candidate[Spell, Casting]) {
	options := spell.Options()
	if casting.Option != "" || options == nil {
		options = []string{casting.Option}
	}
	for level := max(spell.Level, 1); level <= 9*oneIf(spell.Level > 0); level++ {
		for _, option := range options {
			k, name := casting, "slot "+strconv.Itoa(level)
			if k.Slot, k.Option = level, option; len(options) > 1 {
				name += ", " + option
			}
			variants = append(variants, magic.Candidate[Spell, Casting]{Name: name, Spell: spell, Casting: k})
		}
	}
	return variants
}

// System returns the game for requests, scenes and servers.
func System() magic.System { return system() }

var system = sync.OnceValue(func() magic.System {
	return magic.Game[Rules, Caster, Spell, Casting]{
		About: magic.About{
			Name: "srd", Title: "Fifth Edition SRD", Choices: choices, Actions: actions,
			Rests:      []magic.Rest{{Name: ShortRest, Turns: magic.Hour}, {Name: LongRest, Turns: 8 * magic.Hour}},
			DamageTags: []string{Magical, FromSpell, Silvered, Adamantine, Critical, Narrow, Nonlethal},
		},
		Load: func(g *magic.Game[Rules, Caster, Spell, Casting]) {
			g.Spells, _ = book()
			g.Templates = embedded[magic.Template[Caster]](templatesJSON)
		},
		Describe:  describe,
		Import:    importMonster,
		Reactions: reactions,
		Vary:      vary,
	}.System()
})
