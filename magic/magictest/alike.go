package magictest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thaumkit/thaumkit/internal/budget"
	"github.com/thaumkit/thaumkit/magic"
)

// apart is a house rule that changes nothing, but does not declare any two targets alike.
type apart struct{ magic.Effect }

func (apart) Reads() magic.Reads { return magic.Reads{} }

// checkAlike adds copies of the last target: first in its state, with its sheet and with the caster's, and then worn down.
func checkAlike(c Case) error {
	if len(c.Targets) == 0 || c.Targets[len(c.Targets)-1].Self {
		return nil
	}
	model := c.Targets[len(c.Targets)-1]
	if model.Creature != nil && model.State.Unchanged(new(magic.State)) {
		model.State = model.Creature.Fresh()
	}
	copies := []magic.Target{model, model, model}
	copies[2].Creature = c.Plan.Caster
	var worn []magic.Target
	for _, w := range mainWears[1:] {
		t := model
		t.State = w.wearDown(t.State, c.Plan.Name, func(magic.State) bool { return true })
		worn = append(worn, t)
	}
	return errors.Join(checkCrowd(c, copies), checkCrowd(c, worn))
}

// checkCrowd adds as many of some targets as the spell takes, and compares the odds with those of each resolved apart.
func checkCrowd(c Case, crowd []magic.Target) error {
	given := len(c.Targets)
	for i, t := range crowd {
		more := c
		t.Name = fmt.Sprint("extra ", i+1)
		if more.Targets = append(slices.Clip(c.Targets), t); more.refusal() == nil {
			c = more
		}
	}
	if len(c.Targets) == given || len(c.Plan.Effects) == 0 {
		return nil
	}
	return shrinking(compareApart)(c)
}

func compareApart(c Case) error {
	ctx := budget.With(context.Background(), &budget.Meter{Left: endingsBudget})
	got, errGot := c.Plan.Odds(ctx, c.State, c.Targets...)
	c.Plan.Effects = slices.Concat([]magic.Effect{apart{c.Plan.Effects[0]}}, c.Plan.Effects[1:])
	want, errWant := c.Plan.Odds(ctx, c.State, c.Targets...)
	if err := errors.Join(errGot, errWant); err != nil {
		return err
	}
	for i, t := range got.Targets {
		if w := want.Targets[i]; !t.Affected.Equal(w.Affected) || !t.Dropped.Equal(w.Dropped) || !t.Damage.Equal(w.Damage) || !t.Healing.Equal(w.Healing) {
			return fmt.Errorf("the rules declare that %s is like an earlier target, and its odds differ", t.Name)
		}
	}
	return nil
}
