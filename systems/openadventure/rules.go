package openadventure

import (
	"cmp"
	"sync"

	"github.com/thaumkit/thaumkit/magic"
)

// Rules holds the house rules. Its zero value is the book.
type Rules struct {
	SuccessToll      bool  `json:"successToll,omitempty" doc:"A successful cast costs 1 point, as other Stunts do"`
	SpeechDrawbacks  *int  `json:"speechDrawbacks,omitempty" doc:"The Drawbacks for casting without speech; 1 if left out"`
	GestureDrawbacks *int  `json:"gestureDrawbacks,omitempty" doc:"The Drawbacks for casting without gestures; 1 if left out"`
	Scale            Scale `json:"scale,omitzero" doc:"How long each distance band is on a map"`

	Mishaps     *magic.MishapTable `json:"mishaps,omitempty" doc:"A table in place of the book's; the shortfall is added to its roll"`
	MoreMishaps *MishapRows        `json:"moreMishaps,omitempty" doc:"A file of rows to add to the table, each in place of any with the same numbers"`
	MishapsOnce bool               `json:"mishapsOnce,omitempty" doc:"Each mishap comes up only once, until none is left to roll; in a scene, once among all its actors"`
}

// Creature puts a sheet under these rules, to be a target or to join a scene.
func (r Rules) Creature(sheet Caster) (magic.Creature, error) {
	_, errRules := magic.Clean("rules", r)
	sheet, errSheet := magic.Clean("caster", sheet)
	if err := cmp.Or(errRules, errSheet); err != nil {
		return nil, err
	}
	return &creature{sheet}, nil
}

// Plan makes a spell ready for one caster. The error is a [*magic.Refusal].
func (r Rules) Plan(caster Caster, spell Spell, casting Casting) (magic.Plan, error) {
	r, errRules := magic.Clean("rules", r)
	caster, errSheet := magic.Clean("caster", caster)
	spell, errSpell := magic.Clean("spell", spell)
	casting, errCasting := magic.Clean("casting", casting)
	if err := cmp.Or(errRules, errSheet, errSpell, errCasting); err != nil {
		return magic.Plan{}, err
	}
	attribute, errSheet := caster.castsWith()
	if err := cmp.Or(errSheet, spell.adjust(&casting)); err != nil {
		return magic.Plan{}, err
	}
	cr, scale := &creature{caster}, r.Scale.edges()
	check, errCheck := newCheck(&r, &caster, attribute, &spell, &casting, &scale)
	mishap, errMishap := newMishap(&r, cr, &casting)
	if err := cmp.Or(errCheck, errMishap); err != nil {
		return magic.Plan{}, err
	}
	plan := magic.Plan{
		Name: spell.Name, Caster: cr, Choices: choices, Joins: casting.Joins,
		Check:    check,
		Cost:     newCost(&r, cr, attribute, &casting),
		Duration: newDuration(check),
		Area:     newArea(&spell, &scale),
		Mishap:   mishap,
		Order:    func() magic.Order { return magic.OrderOf(caster, spell, casting) },
	}
	if !casting.Improve {
		plan.Effects = []magic.Effect{newWorking(&spell, &casting, caster.Attributes.of(attribute))}
	}
	return plan, nil
}

// System returns the game for requests, scenes and servers.
func System() magic.System { return system() }

var system = sync.OnceValue(func() magic.System {
	return magic.Game[Rules, Caster, Spell, Casting]{
		About: magic.About{
			Name: "openadventure", Title: "Open Adventure", Choices: choices, Actions: actions, Rests: rests,
			DamageTags: []string{IgnoresArmor, Nonlethal, NoWound},
		},
		Load: func(g *magic.Game[Rules, Caster, Spell, Casting]) {
			g.Spells = library()
			g.Templates = templates()
		},
		Describe: func(s Spell) magic.Listing { return magic.Listing{Name: s.Name, Text: s.Text, Homebrew: s.Homebrew} },
		Vet:      vet,
		Vary:     vary,
	}.System()
})
