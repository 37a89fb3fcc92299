package magictest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// A wrapper puts one part of a case inside a house rule that changes nothing and declares nothing.
type wrapper struct {
	part string
	wrap func(*Case)
}

var wrappers = []wrapper{
	{"check", func(c *Case) { c.Plan.Check = struct{ magic.Check }{c.Plan.Check} }},
	{"cost", func(c *Case) { c.Plan.Cost = struct{ magic.Cost }{c.Plan.Cost} }},
	{"mishap", func(c *Case) { c.Plan.Mishap = struct{ magic.Mishap }{c.Plan.Mishap} }},
	{"area", func(c *Case) { c.Plan.Area = struct{ magic.Area }{c.Plan.Area} }},
	{"duration", func(c *Case) { c.Plan.Duration = struct{ magic.Duration }{c.Plan.Duration} }},
	{"effects", func(c *Case) {
		c.Plan.Effects = slices.Clone(c.Plan.Effects)
		for i, e := range c.Plan.Effects {
			c.Plan.Effects[i] = struct{ magic.Effect }{e}
		}
	}},
	{"creatures", func(c *Case) {
		c.Plan.Caster, c.Targets = struct{ magic.Creature }{c.Plan.Caster}, slices.Clone(c.Targets)
		for i, t := range c.Targets {
			c.Targets[i].Creature = struct{ magic.Creature }{t.Creature}
		}
	}},
}

// playsWrapped sees that the same dice leave everyone at a table in the same state with every part wrapped.
func (t *trial) playsWrapped(q question) error {
	wrapped, err := t.under(wrapAll)
	if err != nil {
		return err
	}
	a, b := q.script(t, steps), q.script(wrapped, steps)
	for i := range uint64(wrappedRuns) {
		seed := seedOf(t.Name) + i
		want, got := a.run(t.table, dice.New(seed)), b.run(wrapped.table, dice.New(seed))
		if err := errors.Join(want.err, got.err, same("how everyone ends", want.states(), got.states())); err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
		}
	}
	return nil
}

// followsWrapped sees that wrapping every part, of the first Plan or of its own, changes none of a spell's
// later moments, some of which no forecast comes to.
func followsWrapped(c Case) error {
	plain, wrapped := followers(c), followers(wrapAll(c))
	if len(plain) != len(wrapped) {
		return fmt.Errorf("there are %d, and with nothing wrapped %d", len(wrapped), len(plain))
	}
	for i, c := range plain {
		if err := cmp.Or(castsAlike(c, wrapped[i]), castsAlike(c, wrapAll(c))); err != nil {
			return err
		}
	}
	return nil
}

func castsAlike(c, wrapped Case) error {
	err := same("the refusal of "+c.Name, c.refusal(), wrapped.refusal())
	for seed := uint64(0); seed < wrappedRuns && err == nil && c.refusal() == nil; seed++ {
		err = sameCast(c.Name, c, wrapped, seed)
	}
	return err
}

func wrapAll(c Case) Case {
	for _, w := range wrappers {
		w.wrap(&c)
	}
	return c
}
