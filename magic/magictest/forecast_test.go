package magictest_test

import (
	"strings"
	"testing"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/magictest"
)

// A fibber is a game in which every roll of 1 on a d2 leaves a creature dazed, and its rules read that.
type fibber struct {
	casts, turns bool // where they read it
	admits       bool
}

type fibbing struct {
	magic.Plain
	fibber
}

func (f fibbing) Reads() magic.Reads {
	return magic.Reads{Conditions: func(magic.Condition) bool { return f.admits }}
}

func (f fibbing) Hear(a *magic.Actor, m magic.Moment) error {
	switch dazed := a.State.Has("dazed"); {
	case dazed && f.casts && m.Kind == magic.Casting:
		return magic.Refuse(magic.Unable, "caster", "wait", "dazed")
	case dazed && f.turns && m.Kind == magic.TurnStart:
		a.Lose(magic.Loss{N: 1})
	}
	return nil
}

func (f fibber) Creature(struct{}) (magic.Creature, error) {
	return fibbing{magic.Plain{magic.Full("hp", 4)}, f}, nil
}

func (f fibber) Plan(sheet, _, _ struct{}) (magic.Plan, error) {
	caster, _ := f.Creature(sheet)
	table, err := magic.ReadMishaps(strings.NewReader("d2,Result,Condition\n1,Stars.,dazed\n2,Nothing.,"))
	return magic.Plan{
		Caster: caster, Mishap: table.On(magic.Success), Duration: magic.Span{Open: true},
		Effects: []magic.Effect{magic.Damage{Dice: dice.D(1, 2)}},
	}, err
}

func TestEachRuleOfForecastsCanFail(t *testing.T) {
	for want, rules := range map[string]fibber{
		"":                        {casts: true, turns: true, admits: true},
		"forecast fight declared": {casts: true},
		"upkeep fight declared":   {turns: true},
	} {
		system := magic.Game[fibber, struct{}, struct{}, struct{}]{About: magic.About{Name: "fib"}, Rules: rules}.System()
		err := magictest.CheckSpell(system, magic.Order{Caster: []byte("{}"), Spell: []byte("{}")}, []byte("{}"))
		var broken []string
		for _, rule := range []string{"forecast", "upkeep", "fight", "declared"} {
			if breaks(err, rule) {
				broken = append(broken, rule)
			}
		}
		if got := strings.Join(broken, " "); got != want || want == "" && err != nil {
			t.Errorf("%+v breaks %q, want %q:\n%v", rules, got, want, err)
		}
	}
}
