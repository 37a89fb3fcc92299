package magictest

import (
	"testing"

	"github.com/thaumkit/thaumkit/magic"
)

// barrage has too many ways to go for any budget. A faulty one remembers its calls, and affects only the first target.
type barrage struct {
	magic.Damage
	calls *int // nil unless it is faulty
}

func (barrage) Reads() magic.Reads {
	return magic.Reads{Alike: func(_, _ *magic.Actor) bool { return true }}
}

func (barrage) Share(*magic.Cast) int { return 0 }

func (b barrage) Apply(c *magic.Cast, t *magic.Actor, _ int) bool {
	for range 12 {
		c.Dice.Die("barrage", 20)
	}
	if b.calls == nil {
		return true
	}
	*b.calls++
	t.Inflict(magic.Condition{Name: "stunned", Level: *b.calls})
	return t == c.Targets[0]
}

func TestACastPastTheBudgetIsCheckedWithLoadedDice(t *testing.T) {
	sheet := magic.Plain{magic.Full("hp", 9)}
	cast := func(e magic.Effect) Case {
		return Case{Plan: magic.Plan{Caster: sheet, Effects: []magic.Effect{e}}, State: sheet.Fresh(), Targets: []magic.Target{{Name: "foe", Creature: sheet}}}
	}
	if err := checkEndings(cast(barrage{})); !tooLarge(err) {
		t.Fatalf("with fair dice the endings give %v, want them past the budget", err)
	}
	for _, rule := range rules {
		if rule.name != "endings" && rule.name != "alike" {
			continue
		}
		if err := rule.check(cast(barrage{})); err != nil {
			t.Errorf("%s: a sound cast fails: %v", rule.name, err)
		}
		if err := rule.check(cast(barrage{calls: new(int)})); err == nil || tooLarge(err) {
			t.Errorf("%s: a faulty cast gives %v", rule.name, err)
		}
	}
}
