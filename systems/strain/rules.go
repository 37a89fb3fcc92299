package strain

import (
	"cmp"
	"sync"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// Rules holds the house rules. The zero value is the chapter, with our own
// defaults where it leans on rules that it does not give.
type Rules struct {
	Die        *dice.Expr `json:"die,omitempty" doc:"The dice of every check and save; 1d20 if left out"`
	Criticals  Criticals  `json:"criticals,omitempty" doc:"What makes a roll critical; natural if left out"`
	CritAt     int        `json:"critAt,omitempty" doc:"The lowest natural roll that is a critical success; the dice's highest if left out"`
	FumbleAt   int        `json:"fumbleAt,omitempty" doc:"The highest natural roll that is a critical failure; the dice's lowest if left out"`
	CritMargin int        `json:"critMargin,omitempty" doc:"With margin criticals, how far to beat or miss the DC; 10 if left out"`

	SoakFirst        bool `json:"soakFirst,omitempty" doc:"Subtract Soak before Resistance and Vulnerability, not after"`
	AuraSparesCaster bool `json:"auraSparesCaster,omitempty" doc:"An Aura leaves out its caster"`
	AidLowersDC      bool `json:"aidLowersDC,omitempty" doc:"Strain from assistants also lowers the DC"`
	NoGroupCasting   bool `json:"noGroupCasting,omitempty" doc:"Casters may not assist one another"`
	DownAtZero       bool `json:"downAtZero,omitempty" doc:"A creature at 0 health cannot cast or concentrate; the game master decides if left out"`
	Close            Feet `json:"close,omitempty" minimum:"1" doc:"How many feet apart Glyphs must be; 30 if left out"`
	ImbueRange       Feet `json:"imbueRange,omitempty" minimum:"1" doc:"How many feet away a weapon can be imbued; no limit if left out"`
	RestStrain       int  `json:"restStrain,omitempty" minimum:"1" doc:"How much Strain a rest removes; all of it if left out"`
	RecoveryDC       int  `json:"recoveryDC,omitempty" doc:"A save against this DC, as each turn ends, shakes off a Lingering condition; the game master decides if left out"`

	Mishaps       *magic.MishapTable            `json:"mishaps,omitempty" doc:"The Wild Surge table: 2d8 with Negative and Positive columns, 1d30 with the negative rows first, or any other for failed checks"`
	SchoolMishaps map[string]*magic.MishapTable `json:"schoolMishaps,omitempty" doc:"A Wild Surge table for each school that has its own"`
}

// Validate refuses house rules that contradict each other, and a table that
// cannot be used. [Rules.Plan] and [Rules.Creature] call it.
func (r Rules) Validate() error {
	if _, err := r.die(); err != nil {
		return err
	}
	return r.checkSurges()
}

// Creature puts a sheet under these rules, to be a target or to join a scene.
func (r Rules) Creature(sheet Caster) (magic.Creature, error) {
	cr, err := r.creature(sheet)
	if err != nil {
		return nil, err
	}
	return cr, nil
}

// Plan makes one spell ready for one caster.
func (r Rules) Plan(caster Caster, spell Spell, casting Casting) (magic.Plan, error) {
	cr, errSheet := r.creature(caster)
	spell, errSpell := magic.Clean("spell", spell)
	casting, errCasting := magic.Clean("casting", casting)
	if err := cmp.Or(errSheet, errSpell, errCasting); err != nil {
		return magic.Plan{}, err
	}
	plan := magic.Plan{Name: cmp.Or(spell.Name, "the spell"), Caster: cr, Choices: choices}
	if spell.Name = plan.Name; same(spell.Save, "none") { // a save may have any other name
		spell.Save = ""
	}
	plan.Order = func() magic.Order { return magic.OrderOf(cr.Caster, spell, casting) }
	fill := cr.planSpell
	if spell.Assist {
		fill, plan.Timing = cr.planAssist, &magic.Timing{AnyTurn: true} // aid is given as the main caster casts
	}
	if err := fill(&plan, &spell, &casting); err != nil {
		return magic.Plan{}, err
	}
	return plan, nil
}

func (cr *creature) planSpell(plan *magic.Plan, spell *Spell, casting *Casting) error {
	if err := casting.fit(spell); err != nil {
		return err
	}
	modifiers, err := spell.pick(casting.Modifiers)
	if err != nil {
		return err
	}
	q, err := newQuote(&cr.rules, spell, casting, modifiers)
	if err != nil {
		return err
	}
	if plan.Area, err = newArea(cr, spell, casting); err != nil {
		return err
	}
	if plan.Effects, err = newEffects(cr, spell, casting, modifiers); err != nil {
		return err
	}
	if plan.Mishap, err = newMishap(&cr.rules, spell, casting); err != nil {
		return err
	}
	plan.Check = newCheck(cr, q, spell.OnCriticalSuccess.Text)
	plan.Cost = newCost(q, spell, casting)
	plan.Duration = newDuration(cr, q, spell, casting)
	plan.Distance = Feet(casting.Delivery.Distance).length()
	return nil
}

// System returns the game for requests, scenes and servers.
func System() magic.System { return system() }

var system = sync.OnceValue(func() magic.System {
	return magic.Game[Rules, Caster, Spell, Casting]{
		About: magic.About{
			Name: "strain", Title: "Strain", Choices: choices, Actions: actions,
			Rests:      []magic.Rest{{Name: Rest, Turns: 8 * magic.Hour}},
			DamageTags: []string{Persistent, IgnoresSoak},
		},
		Load: func(g *magic.Game[Rules, Caster, Spell, Casting]) {
			g.Spells = catalog()
			g.Templates = templates()
		},
		Describe: func(s Spell) magic.Listing { return magic.Listing{Name: s.Name, Text: s.Text, Homebrew: s.Homebrew} },
		Vary:     vary,
	}.System()
})
