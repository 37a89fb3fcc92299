package magictest_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/magictest"
)

func always[T any](T) bool { return true }

func anyTwo(_, _ *magic.Actor) bool { return true }

var (
	lasting  = magic.Span{Open: true}
	renewing = magic.Span{Timer: magic.Timer{Turns: 1}, Renews: true}
)

func daze(c *magic.Cast, _ *magic.Active) { c.Caster.Inflict(magic.Condition{Name: "dazed"}) }

func undazed(c *magic.Cast) bool { return !c.Caster.State.Has("dazed") }

// lies holds games whose declarations are true, each with a false value for the field of Reads that its name starts with.
var lies = map[string]struct {
	game toy
	lie  magic.Reads
	rule string // that catches it
}{
	"Total": {rule: "declared", game: toy{
		reads: magic.Reads{Total: true},
		start: func(c *magic.Cast, _ *magic.Active) { hurt(c.Caster, c.Result.Total) },
	}},
	"Conditions": {rule: "declared", game: toy{reads: magic.Reads{Conditions: always[magic.Condition]}, start: daze, roll: undazed}},
	"Moot": {
		rule: "declared", game: toy{reads: magic.Reads{Conditions: always[magic.Condition]}, start: daze, roll: undazed},
		lie: magic.Reads{Moot: func(holder *magic.State, _ *magic.Condition) bool { return holder.Points("hp") < 3 }}, // only when nearly out
	},
	"Sums": {rule: "declared", lie: magic.Reads{Sums: []string{"charged"}}, game: toy{
		reads: magic.Reads{Conditions: always[magic.Condition]}, span: lasting,
		start: func(c *magic.Cast, _ *magic.Active) {
			strongest, _ := c.Caster.State.Condition("charged")
			hurt(c.Caster, strongest.Level)
			c.Caster.Inflict(magic.Condition{Name: "charged", Level: 2, Timer: magic.Timer{Turns: 3}, Spell: c.Ref()})
			c.Caster.Inflict(magic.Condition{Name: "charged", Level: 1, Timer: magic.Timer{Turns: 9}, Spell: c.Ref()})
		},
	}},
	"Spells": {rule: "declared", game: toy{
		reads: magic.Reads{Spells: true}, span: lasting,
		roll: func(c *magic.Cast) bool { return len(c.Caster.State.Active) == 0 },
	}},
	"Held": {rule: "declared", lie: magic.Reads{Held: func(*magic.Active) bool { return false }}, game: toy{
		span: magic.Span{Open: true, Hold: "grip"},
		roll: func(c *magic.Cast) bool { return c.Caster.State.Holding("grip") == 0 },
	}},
	"Rolls": {rule: "declared", game: toy{
		reads: magic.Reads{Rolls: true}, span: renewing,
		start: func(c *magic.Cast, spell *magic.Active) {
			if c.Plan.Cue == magic.Renew {
				hurt(c.Caster, spell.Result.Total)
			}
		},
	}},
	"Renewals": {rule: "declared", game: toy{
		reads: magic.Reads{Renewals: true}, span: renewing,
		start: func(c *magic.Cast, spell *magic.Active) {
			if c.Plan.Cue == magic.Renew {
				hurt(c.Caster, spell.Renewals)
			}
		},
	}},
	"Targets": {rule: "declared", game: toy{
		reads: magic.Reads{Targets: true},
		apply: func(_ *magic.Cast, t *magic.Actor) { hurt(t, 1) },
		start: func(c *magic.Cast, _ *magic.Active) {
			for _, t := range c.Targets {
				hurt(c.Caster, t.Before.Points("hp")-t.State.Points("hp"))
			}
		},
	}},
	"Rebounds": {rule: "declared", game: toy{
		reads: magic.Reads{Rebounds: always[*magic.Actor]},
		apply: func(c *magic.Cast, _ *magic.Actor) { hurt(c.Caster, 1) },
	}},
	"Alike": {rule: "alike", lie: magic.Reads{Alike: anyTwo}, game: toy{
		apply: func(c *magic.Cast, t *magic.Actor) {
			if t == c.Targets[0] {
				hurt(t, 1)
			}
		},
	}},
	"SaveAlike": {rule: "alike", lie: magic.Reads{SaveAlike: anyTwo}, game: toy{
		resist: func(_ *magic.Cast, t *magic.Actor) bool { return t.State.Points("hp") > 10 },
		apply:  func(_ *magic.Cast, t *magic.Actor) { hurt(t, 1) },
	}},
	"HurtAlike": {rule: "alike", lie: magic.Reads{HurtAlike: anyTwo}, game: toy{
		apply: func(_ *magic.Cast, t *magic.Actor) { hurt(t, (t.State.Points("hp")+1)/2) },
	}},
	"Steady": {rule: "declared", lie: magic.Reads{Steady: always[*magic.Cast]}, game: toy{
		roll: func(c *magic.Cast) bool { return c.Caster.State.Points("mana") == 40 },
	}},
	"Coarse": {rule: "declared", lie: magic.Reads{Coarse: always[string]}, game: toy{
		roll: func(c *magic.Cast) bool { mana := c.Caster.State.Points("mana"); return mana < 5 || mana > 37 }, // not in two casts from fresh
	}},
	"Coarse, of a foe": {rule: "declared", lie: magic.Reads{Coarse: always[string]}, game: toy{
		apply: func(_ *magic.Cast, t *magic.Actor) {
			if t.State.Points("hp") == 19 {
				hurt(t, 19)
			}
			hurt(t, 1)
		},
	}},
	"Steady, of a save": {rule: "declared", lie: magic.Reads{Steady: always[*magic.Cast]}, game: toy{
		resist: func(c *magic.Cast, _ *magic.Actor) bool { return c.Caster.Before.Points("mana") == 40 },
		apply:  func(_ *magic.Cast, t *magic.Actor) { hurt(t, 20) },
	}},
}

// checkToy holds a toy to every rule.
func checkToy(t *testing.T, game toy) error {
	t.Helper()
	system := game.system()
	plan, err := system.Plan(toyOrder)
	if err != nil {
		t.Fatal(err)
	}
	c := magictest.Case{Plan: plan, State: plan.Caster.Fresh(), Targets: []magic.Target{{Name: "foe", Creature: plan.Caster}}}
	return errors.Join(magictest.Check(c), magictest.CheckSpell(system, toyOrder, toyFoe))
}

func TestEachFalseDeclarationIsCaught(t *testing.T) {
	for field := range reflect.TypeFor[magic.Reads]().Fields() {
		if _, ok := lies[field.Name]; !ok {
			t.Errorf("add a game that lies about %s", field.Name)
		}
	}
	for name, test := range lies {
		t.Run(name, func(t *testing.T) {
			field, _, _ := strings.Cut(name, ",")
			game := test.game
			if err := checkToy(t, game); err != nil {
				t.Errorf("the true declaration fails:\n%v", err)
			}
			reflect.ValueOf(&game.reads).Elem().FieldByName(field).Set(reflect.ValueOf(test.lie).FieldByName(field))
			if err := checkToy(t, game); !breaks(err, test.rule) {
				t.Errorf("the false one does not break the rule %s:\n%v", test.rule, err)
			}
		})
	}
}
