package magictest

import (
	"context"
	"fmt"

	"github.com/thaumkit/thaumkit/magic/forecast"
)

// A question is one that a forecast answers, and the same question put to a table.
type question struct {
	name    string
	oneCast bool // its first step is a cast and no more
	applies func(*trial) bool
	ask     func(c Case, steps int, o forecast.Options) (answer, error)
	script  func(t *trial, steps int) script
}

var questions = []question{
	{"forecast", true, func(*trial) bool { return true }, askCasts, scriptCasts},
	{"upkeep", false, func(t *trial) bool { return !t.Plan.Duration.Lasts().Instant() }, askUpkeep, scriptUpkeep},
	{"fight", false, (*trial).canFight, askFight, scriptFight},
}

func (t *trial) canFight() bool {
	return len(t.opponents()) > 0 && (t.Plan.Timing == nil || !t.Plan.Timing.Only)
}

func askCasts(c Case, steps int, o forecast.Options) (answer, error) {
	o.Targets = c.Targets
	odds, err := forecast.Casts(context.Background(), c.Plan, c.State, steps, o)
	if err != nil {
		return answer{}, err
	}
	a := newAnswer(odds.Risks, odds.Cut)
	a.seen["stopped"] = odds.Stopped
	for n, p := range odds.Worked.All() {
		a.seen[fmt.Sprint("worked=", n)] = p
	}
	return a, nil
}

func askUpkeep(c Case, steps int, o forecast.Options) (answer, error) {
	o.Targets = c.Targets
	odds, err := forecast.Upkeep(context.Background(), c.Plan, c.State, steps, o)
	if err != nil {
		return answer{}, err
	}
	a := newAnswer(odds.Risks, odds.Cut)
	a.seen["up"], a.other["the mean rounds"] = odds.Up, odds.MeanRounds
	return a, nil
}

func askFight(c Case, steps int, o forecast.Options) (answer, error) {
	o.Targets = c.Targets
	odds, err := forecast.Fight(context.Background(), c.Plan, c.State, steps, o)
	if err != nil {
		return answer{}, err
	}
	a := newAnswer(odds.Risks, odds.Cut)
	a.seen["all down"], a.seen["caster down"] = odds.AllDown, odds.CasterDown
	a.other["the mean rounds"], a.other["the mean that worked"] = odds.MeanRounds, odds.MeanWorked
	return a, nil
}
