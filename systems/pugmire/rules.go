package pugmire

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/thaumkit/thaumkit/magic"
)

// Rules holds the house rules. The zero value is the book.
type Rules struct {
	MagnitudeCap int      `json:"magnitudeCap,omitempty" minimum:"1" maximum:"100" doc:"The highest magnitude, empowered casts included; 5 if left out"`
	LevelCap     int      `json:"levelCap,omitempty" minimum:"1" doc:"The last level; if left out, a sheet may have any, and gaining levels stops at the first edition's 10"`
	TiesFail     bool     `json:"tiesFail,omitempty" doc:"A test must beat its difficulty, and not only meet it"`
	Disabling    []string `json:"disabling,omitempty" doc:"Conditions that take away all actions, besides unconscious and incapacitated"`
}

func (r Rules) magnitudeCap() int { return cmp.Or(r.MagnitudeCap, 5) }

// Creature puts a sheet under these rules, to be a target or to join a scene.
func (r Rules) Creature(sheet Caster) (magic.Creature, error) {
	c, err := r.creature(sheet)
	if err != nil {
		return nil, err
	}
	return c, nil
}

func (r Rules) creature(sheet Caster) (*creature, error) {
	r, errRules := magic.Clean("rules", r)
	sheet, errSheet := magic.Clean("caster", sheet)
	if err := cmp.Or(errRules, errSheet); err != nil {
		return nil, err
	}
	if r.LevelCap > 0 && sheet.Level > r.LevelCap {
		return nil, magic.Refuse(magic.TooLarge, "caster.level", "lower it, or raise the house rule levelCap", "the last level is %d", r.LevelCap)
	}
	disabling := []string{magic.Unconscious, magic.Incapacitated}
	for _, name := range r.Disabling {
		disabling = append(disabling, lower(name))
	}
	return &creature{sheet, slices.Clip(disabling)}, nil
}

// Plan makes one spell ready for one caster.
func (r Rules) Plan(caster Caster, spell Spell, casting Casting) (magic.Plan, error) {
	c, errSheet := r.creature(caster)
	casting, errCasting := magic.Clean("casting", casting)
	if err := cmp.Or(errSheet, errCasting); err != nil {
		return magic.Plan{}, err
	}
	spell, taken, err := spell.empower(casting.Improvements)
	if err != nil {
		return magic.Plan{}, err
	}
	field := "spell.magnitude"
	if len(taken) > 0 {
		field = "casting.improvements"
	}
	difficulty, errAttribute := c.difficulty(&spell)
	if err := cmp.Or(c.practices("spell", &spell), c.knows(&spell), r.allows(field, &c.Caster, &spell), errAttribute, casting.suits(&spell)); err != nil {
		return magic.Plan{}, err
	}
	contact := newTouch(&spell, casting)
	return magic.Plan{
		Name: spell.Name, Caster: c,
		Check: &check{difficulty, contact}, Cost: spell.cost(), Duration: spell.duration(c.disabling, taken, casting.Brief),
		Area: spell.area(), Mishap: magic.NoMishap{}, Effects: r.effects(&spell, difficulty.Value, contact),
		Choices: choices, Order: func() magic.Order { return magic.OrderOf(c.Caster, spell, casting) },
	}, nil
}

// allows refuses a magnitude that is past the game's or the caster's.
func (r Rules) allows(field string, c *Caster, s *Spell) error {
	switch {
	case s.Magnitude > r.magnitudeCap():
		return magic.Refuse(magic.TooLarge, field, "choose something weaker, or raise the house rule magnitudeCap",
			"%s comes to magnitude %d, and the highest is %d", s.Name, s.Magnitude, r.magnitudeCap())
	case s.Magnitude > c.maxMagnitude():
		return magic.Refuse(magic.Unable, field, "choose something weaker, or raise the caster's max magnitude",
			"%s comes to magnitude %d, and the caster's highest is %d", s.Name, s.Magnitude, c.maxMagnitude())
	}
	return nil
}

func lower(word string) string { return strings.ToLower(strings.TrimSpace(word)) }

// System returns the game for requests, scenes and servers.
func System() magic.System { return system() }

var system = sync.OnceValue(func() magic.System {
	return magic.Game[Rules, Caster, Spell, Casting]{
		About: magic.About{
			Name: "pugmire", Title: "Realms of Pugmire", Choices: choices,
			Actions: []magic.Listing{
				{Name: Act, NoNumber: true, Text: "Spend the turn's normal action on something other than a spell."},
				{Name: Supplement, NoNumber: true, Text: "Spend the turn's supplemental action, or else the normal one in its place."},
				{Name: Recover, Text: "Regain the given number of spell points, or all of them."},
			},
			Rests:      []magic.Rest{{Name: FullRest, Turns: 8 * magic.Hour}},
			DamageTags: []string{},
		},
		Load: func(g *magic.Game[Rules, Caster, Spell, Casting]) {
			g.Spells = Spells()
			g.Templates = templates(g.Spells)
		},
		Describe: func(s Spell) magic.Listing { return magic.Listing{Name: s.Name, Text: s.Text, Homebrew: s.Homebrew} },
		Vary:     vary,
	}.System()
})
