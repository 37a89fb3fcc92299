package magictest_test

import (
	"fmt"
	"strings"

	"github.com/thaumkit/thaumkit/magic"
)

// A toy is a game made of whichever rules a test sets. It is every part of its own Plans, and each declares reads.
type toy struct {
	reads magic.Reads
	span  magic.Span

	rate   func(c *magic.Cast, spell string) error
	roll   func(*magic.Cast) (passes bool)
	resist func(c *magic.Cast, t *magic.Actor) (avoids bool)
	apply  func(c *magic.Cast, t *magic.Actor)
	start  func(*magic.Cast, *magic.Active)
	bars   func(cue magic.Cue, first *magic.Plan) bool

	spell string
}

type toySheet struct {
	HP    int  `json:"hp"`
	Adept bool `json:"adept"`
}

type toySpell struct {
	Name string `json:"name"`
}

type toyCreature struct {
	magic.Plain
	rules *toy
	adept bool
}

func (c toyCreature) Reads() magic.Reads { return c.rules.reads }

func (g toy) Creature(sheet toySheet) (magic.Creature, error) {
	return toyCreature{magic.Plain{magic.Full("hp", sheet.HP), magic.Full("mana", 40)}, &g, sheet.Adept}, nil
}

func (g toy) Plan(sheet toySheet, spell toySpell, _ struct{}) (magic.Plan, error) {
	caster, err := g.Creature(sheet)
	g.spell = spell.Name
	return magic.Plan{
		Name: spell.Name, Caster: caster, Check: g, Duration: g, Effects: []magic.Effect{g}, Cost: magic.Fixed{{Name: "mana", N: 2}},
	}, err
}

func (g toy) Reads() magic.Reads { return g.reads }

func (g toy) Rate(c *magic.Cast) (d magic.Difficulty, err error) {
	if g.rate != nil {
		err = g.rate(c, g.spell)
	}
	return d, err
}

func (g toy) Roll(c *magic.Cast) magic.Result {
	total := c.Dice.Die("check", 4)
	result := passIf(total > 1 && (g.roll == nil || g.roll(c)))
	result.Total = total
	return result
}

func (toy) Share(*magic.Cast) int { return 0 }

func (g toy) Resist(c *magic.Cast, t *magic.Actor) magic.Save {
	return magic.Save{Avoided: g.resist != nil && g.resist(c, t)}
}

func (g toy) Apply(c *magic.Cast, t *magic.Actor, _ int) bool {
	if g.apply != nil && !t.Save.Avoided {
		g.apply(c, t)
	}
	return true
}

func (g toy) Lasts() magic.Span { return g.span }

func (g toy) Follow(cue magic.Cue, _ magic.Active, first, _ *magic.Plan) bool {
	return g.bars == nil || !g.bars(cue, first)
}

func (g toy) Start(c *magic.Cast, spell *magic.Active) bool {
	if g.start != nil {
		g.start(c, spell)
	}
	return true
}

func (g toy) system(spells ...toySpell) magic.System {
	return magic.Game[toy, toySheet, toySpell, struct{}]{
		About: magic.About{Name: "toy"}, Rules: g, Spells: spells,
		Describe:  func(s toySpell) magic.Listing { return magic.Listing{Name: s.Name} },
		Templates: []magic.Template[toySheet]{{Name: "Novice", Sheet: toySheet{HP: 20}}},
	}.System()
}

// toyOrder casts any spell of a toy, and toyFoe takes it.
var (
	toyFoe   = magic.JSON(toySheet{HP: 20})
	toyOrder = magic.Order{Caster: toyFoe, Spell: magic.JSON(toySpell{"Zap"})}
)

func hurt(a *magic.Actor, n int) { a.Lose(magic.Loss{N: n}) }

// breaks reports whether an error names a rule.
func breaks(err error, rule string) bool {
	return strings.Contains("\n"+fmt.Sprint(err), "\n"+rule+": ")
}
