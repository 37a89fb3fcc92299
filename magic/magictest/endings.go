package magictest

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/budget"
	"github.com/thaumkit/thaumkit/magic"
)

// endingsBudget is the work after which a cast is checked with loaded dice instead.
const endingsBudget = 200_000

func checkEndings(c Case) error {
	ctx := budget.With(context.Background(), &budget.Meter{Left: endingsBudget})
	endings, err := c.Plan.Endings(ctx, c.State, c.Targets...)
	if err != nil {
		return err
	}
	var sum dice.Fraction
	bySide := map[string][]*magic.Ending{}
	for i := range endings {
		e := &endings[i]
		sum = sum.Add(e.Chance)
		key := casterSide(e.Grade, e.TakesEffect, e.Mishap, e.Cost, e.State, e.Active)
		bySide[key] = append(bySide[key], e)
	}
	if !sum.Equal(one) {
		return fmt.Errorf("the chances add up to %v", sum)
	}

	type seen struct {
		outcome *magic.Outcome
		side    string
		weight  dice.Fraction
	}
	var all []seen
	index := map[string]int{}
	rest, err := count(countedCasts, c.cast, func(o *magic.Outcome, weight dice.Fraction) {
		side := casterSide(o.Grade, o.TakesEffect, o.Mishap(), o.Cost, o.State, o.Active)
		key := side
		for _, hit := range o.Targets[:len(c.Targets)] {
			key += stateKey(hit.State, hit.Self, o.Active)
		}
		if _, ok := index[key]; !ok {
			index[key], all = len(all), append(all, seen{outcome: o, side: side})
		}
		all[index[key]].weight = all[index[key]].weight.Add(weight)
	})
	if err != nil {
		return err
	}
	for _, s := range all {
		var chance dice.Fraction
		for _, e := range bySide[s.side] {
			chance = chance.Add(e.Chance.Mul(chanceOfTargets(e, s.outcome)))
		}
		if !within(chance, endings[0].Cut, s.weight, rest) {
			return fmt.Errorf("the endings give %v, and the count %v with %v not counted, to:\n%v\nleaving %v", chance, s.weight, rest, s.outcome, s.outcome.State)
		}
	}
	return nil
}

// chanceOfTargets returns the chance that, given an ending, each target ends as in the outcome.
func chanceOfTargets(e *magic.Ending, o *magic.Outcome) dice.Fraction {
	chance := one
	for i, ways := range e.Targets {
		var sum dice.Fraction
		hit := o.Targets[i]
		want := stateKey(hit.State, hit.Self, o.Active)
		for _, way := range ways {
			if stateKey(way.State, hit.Self, e.Active) == want {
				sum = sum.Add(way.Chance)
			}
		}
		chance = chance.Mul(sum)
	}
	return chance
}

func casterSide(grade magic.Grade, works, mishap bool, cost magic.Tally, state magic.State, active int) string {
	key := strconv.AppendBool(strconv.AppendBool([]byte(grade), works), mishap)
	return string((&magic.State{Active: []magic.Active{{ID: active, Paid: cost}}}).AppendKey(key)) + stateKey(state, true, active)
}

// stateKey leaves out the roll in the record of a caster's spell, as an ending may.
func stateKey(s magic.State, casters bool, active int) string {
	if i := slices.IndexFunc(s.Active, func(a magic.Active) bool { return a.ID == active }); casters && i >= 0 {
		s.Active = slices.Clone(s.Active)
		s.Active[i].Result.Total, s.Active[i].Result.Margin = 0, 0
	}
	return string(s.AppendKey(nil))
}
