package magictest_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/magictest"
)

// check, take and cost let a test write one faulty method.
type check func(*magic.Cast) magic.Result

func (check) Rate(*magic.Cast) (magic.Difficulty, error) { return magic.Difficulty{}, nil }
func (f check) Roll(c *magic.Cast) magic.Result          { return f(c) }

type take struct {
	magic.Plain
	take func(*magic.Actor, magic.Loss)
}

func (t take) Take(a *magic.Actor, loss magic.Loss) int { t.take(a, loss); return loss.N }

type cost struct{ magic.Fixed }

func (cost) Price(*magic.Cast) ([]magic.Amount, error) { return nil, errors.New("no") }

func passIf(ok bool) magic.Result { return magic.Result{Grade: magic.GradeOf(ok), TakesEffect: ok} }

func sound() magictest.Case {
	sheet := magic.Plain{magic.Full("mana", 9)}
	return magictest.Case{Name: "sound", State: sheet.Fresh(), Plan: magic.Plan{
		Caster: sheet,
		Check:  check(func(c *magic.Cast) magic.Result { return passIf(c.Dice.Die("check", 6) > 2) }),
		Cost:   magic.Fixed{{Name: "mana", N: 2}},
	}}
}

func TestSoundGamePasses(t *testing.T) { magictest.Run(t, sound()) }

func TestEachRuleCanFail(t *testing.T) {
	calls := 0
	for _, test := range []struct {
		rule, fault string
		spoil       func(*magic.Plan)
	}{
		{"refusal", "refuses after rolling", func(p *magic.Plan) {
			p.Check = check(func(c *magic.Cast) magic.Result {
				if c.Dice.Die("check", 2) == 1 {
					c.Fail(magic.Refuse(magic.Unable, "caster", "", "too tired"))
				}
				return passIf(true)
			})
		}},
		{"refusal", "refuses with a plain error", func(p *magic.Plan) { p.Cost = cost{} }},
		{"steps", "names one step of a loss and not another", func(p *magic.Plan) {
			p.Caster = take{take: func(a *magic.Actor, loss magic.Loss) {
				a.Step(&loss, "tax", loss.N+1)
				loss.N++
				a.Deduct(loss)
			}}
		}},
		{"purity", "writes into the state that it was given", func(p *magic.Plan) {
			p.Caster = take{take: func(a *magic.Actor, loss magic.Loss) { a.State.Pools[0].Max++; a.Deduct(loss) }}
		}},
		{"replay", "remembers earlier casts", func(p *magic.Plan) {
			p.Check = check(func(*magic.Cast) magic.Result { calls++; return passIf(calls%2 == 0) })
		}},
		{"payments", "waives the cost", func(p *magic.Plan) { p.Caster = take{take: func(*magic.Actor, magic.Loss) {}} }},
		{"payments", "takes points off the record", func(p *magic.Plan) {
			p.Caster = take{take: func(a *magic.Actor, loss magic.Loss) { a.Deduct(loss); a.SetPool(magic.Full("mana", 1)) }}
		}},
		{"json", "keeps text that is not UTF-8", func(p *magic.Plan) {
			p.Check = check(func(c *magic.Cast) magic.Result {
				seen := c.Caster.State.Has("\xff")
				c.Caster.Inflict(magic.Condition{Name: "\xff"})
				return passIf(seen)
			})
		}},
		{"choices", "puts a choice that it does not list", func(p *magic.Plan) {
			p.Check = check(func(c *magic.Cast) magic.Result {
				return passIf(c.Caster.Choose(magic.Choice{Name: "dare", Options: []string{"yes", "no"}}) == "yes")
			})
		}},
		{"sum", "leaves a result with no grade", func(p *magic.Plan) {
			p.Check = check(func(c *magic.Cast) magic.Result {
				if c.Dice.Die("check", 6) == 1 {
					return magic.Result{}
				}
				return passIf(true)
			})
		}},
		{"count", "is a little kinder in play", func(p *magic.Plan) {
			p.Check = check(func(c *magic.Cast) magic.Result {
				roll := c.Dice.Die("check", 100)
				return passIf(roll > 50 || roll == 1 && !c.Dice.Exploring())
			})
		}},
		{"endings", "leaves a condition only in play", func(p *magic.Plan) {
			p.Check = check(func(c *magic.Cast) magic.Result {
				if !c.Dice.Exploring() {
					c.Caster.Inflict(magic.Condition{Name: "smug"})
				}
				return passIf(true)
			})
		}},
		{"play", "is much kinder in play", func(p *magic.Plan) {
			p.Check = check(func(c *magic.Cast) magic.Result { return passIf(c.Dice.Die("check", 2) == 1 || !c.Dice.Exploring()) })
		}},
	} {
		t.Run(test.rule+"/"+test.fault, func(t *testing.T) {
			c := sound()
			test.spoil(&c.Plan)
			if err := magictest.Check(c); !breaks(err, test.rule) {
				t.Errorf("Check = %v, want it to name %q", err, test.rule)
			}
		})
	}
}

func ExampleCheck() {
	c := sound()
	fmt.Println(magictest.Check(c))

	// This caster never pays.
	c.Plan.Caster = take{take: func(*magic.Actor, magic.Loss) {}}
	fmt.Println(magictest.Check(c))
	// Output:
	// <nil>
	// payments: seed 0: the cost is 2 mana, and 0 was paid
}
