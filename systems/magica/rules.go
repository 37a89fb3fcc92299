package magica

import (
	"cmp"
	"slices"
	"sync"

	"github.com/thaumkit/thaumkit/magic"
)

// Rules holds the house rules. The zero value is the book.
type Rules struct {
	HarmOnOnes    bool               `json:"harmOnOnes,omitempty" doc:"Malika harms only on a failed check, by 1 for each 1 rolled, and not for every failed die"`
	Vulnerability int                `json:"vulnerability,omitempty" minimum:"1" maximum:"10" doc:"What damage is multiplied by when the target is vulnerable; 2 if left out"`
	MixCost       int                `json:"mixCost,omitempty" doc:"Extra points that a secondary school costs"`
	Schools       []School           `json:"schools,omitempty" doc:"Schools of your own; each replaces any of the same name"`
	Mishaps       *magic.MishapTable `json:"mishaps,omitempty" doc:"A table to roll on in place of backlash and of Malika's harm"`
	KeepBacklash  bool               `json:"keepBacklash,omitempty" doc:"Backlash and harm are taken as well as the roll on that table"`
}

// Validate refuses two schools of one name, and a mishap table that names a pool the game lacks.
func (r Rules) Validate() error {
	if err := checkNames("schools", schoolNames(r.Schools)); err != nil || r.Mishaps == nil {
		return err
	}
	return magic.CheckPools("mishaps", r.Mishaps.Rows(), Will, Fortitude, Reflex, Health, Sanity)
}

func (r Rules) vulnerability() int { return cmp.Or(r.Vulnerability, 2) }

// Creature puts a sheet under these rules, to be a target or to join a scene.
func (r Rules) Creature(sheet Caster) (magic.Creature, error) {
	r, errRules := magic.Clean("rules", r)
	sheet, errSheet := magic.Clean("caster", sheet)
	if err := cmp.Or(errRules, errSheet); err != nil {
		return nil, err
	}
	return &creature{sheet, r.vulnerability()}, nil
}

// Plan makes one spell ready for one caster.
func (r Rules) Plan(caster Caster, spell Spell, casting Casting) (magic.Plan, error) {
	r, errRules := magic.Clean("rules", r)
	caster, errSheet := magic.Clean("caster", caster)
	spell, errSpell := magic.Clean("spell", spell)
	casting, errCasting := magic.Clean("casting", casting)
	if err := cmp.Or(errRules, errSheet, errSpell, errCasting); err != nil {
		return magic.Plan{}, err
	}
	w, err := r.weave(caster, spell, casting)
	if err != nil {
		return magic.Plan{}, err
	}
	area, err := w.area()
	if err != nil {
		return magic.Plan{}, err
	}
	e := w.effect()
	return magic.Plan{
		Name: cmp.Or(spell.Name, w.name()), Caster: &creature{caster, r.vulnerability()},
		Check: w.check(), Cost: w.cost(), Duration: w.duration(), Area: area, Mishap: w.mishap(), Effects: []magic.Effect{e}, Timing: w.timing(e),
		Choices: choices, Order: func() magic.Order { return magic.OrderOf(caster, spell, casting) },
	}, nil
}

// System returns the game for requests, scenes and servers.
func System() magic.System { return system() }

var system = sync.OnceValue(func() magic.System {
	return magic.Game[Rules, Caster, Spell, Casting]{
		About: magic.About{
			Name: "magica", Title: "Magica and Malika", Cell: inches(1), Choices: slices.Clip(choices),
			Actions: []magic.Listing{
				{Name: Extinguish, Text: "Try to put out your own flames with a 4+ Reflex check, once a turn. A number buys that many more dice with Reflex."},
				{Name: Act, NoNumber: true, Text: "Spend one of the turn's two actions on something other than a spell."},
			},
			Rests:      []magic.Rest{{Name: FullRest, Turns: 8 * magic.Hour}},
			DamageTags: []string{Direct, FromSpell},
		},
		Load: func(g *magic.Game[Rules, Caster, Spell, Casting]) {
			g.Spells = Spells()
			g.Templates = templates()
		},
		Describe:  func(s Spell) magic.Listing { return magic.Listing{Name: s.Name, Text: s.Text, Homebrew: s.Homebrew} },
		Reactions: reactions,
		Vary:      vary,
	}.System()
})
