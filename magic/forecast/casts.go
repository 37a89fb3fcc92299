package forecast

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic"
)

// CastOdds are the odds of casting one spell again and again.
type CastOdds struct {
	Spell      string `json:"spell"`
	AfterCasts        // the last of Steps, or the start if there are none
	// Refusal is why the caster, as they stand, cannot make even the first cast.
	Refusal *magic.Refusal `json:"refusal,omitempty"`
	// Worked is the distribution of how many casts take effect.
	Worked *dice.Dist   `json:"worked"`
	Steps  []AfterCasts `json:"steps"` // after 1 cast, after 2, and so on
	// Cut is the summed weight of any exploding dice that were cut short; see [magic.Odds.Cut].
	Cut     dice.Fraction `json:"cut"`
	Sampled *Sampled      `json:"sampled,omitempty"` // nil if the figures are exact
}

// AfterCasts is how things stand once a number of casts have been tried.
type AfterCasts struct {
	Casts      int           `json:"casts"`
	MeanWorked dice.Fraction `json:"meanWorked"` // the mean number that took effect
	Stopped    dice.Fraction `json:"stopped"`    // the chance that the caster was refused before making them all
	Risks
}

// Casts returns the odds of making a cast up to n times in free play, with no
// time between. Each starts from the state that the last one left the caster in,
// and has new targets like those given. A caster who is refused stops. One who is
// too spent or too hurt for the first makes none, and [CastOdds.Refusal] says
// why. A refusal that no recovery would lift is the error.
func Casts(ctx context.Context, plan magic.Plan, state magic.State, n int, o Options) (*CastOdds, error) {
	if err := cmp.Or(o.check(false), checkSteps("casts", n, 0)); err != nil {
		return nil, err
	}
	plan, state = named(plan), lasting(state)
	refusal, err := firstRefusal(&plan, state, o.Targets)
	if err != nil {
		return nil, err
	}
	direct := func(j *job) (*study, error) {
		r := newRecasting(j, &plan, state)
		return &study{model: &r.model, process: r, start: node{situation: r.situation(r.place(state))}, steps: n, counts: true}, nil
	}
	odds := &CastOdds{Spell: plan.Name, Refusal: refusal, Steps: make([]AfterCasts, n)}
	var s *study
	switch {
	case refusal != nil || n == 0:
		s, _ = direct(newJob(ctx, o))
		s.standStill()
	case needsTable(&plan, o.Targets):
		err = errNeedsTable
	default:
		s, err = run(ctx, o, direct)
	}
	if errors.Is(err, errNeedsTable) {
		s, err = run(ctx, o, func(j *job) (*study, error) { return recastAtTable(j, &plan, state, n) })
	}
	if err != nil {
		return nil, o.overBudget(err, text.Count(n, "cast")+" of "+plan.Name, shrink("casts", n))
	}
	var stopped dice.Fraction
	if refusal != nil {
		stopped = certain
	}
	odds.Worked, odds.Risks = s.worked, s.readings[0].Risks
	for i := range odds.Steps {
		r := s.readings[min(i, len(s.readings)-1)]
		odds.AfterCasts = AfterCasts{i + 1, r.worked, stopped, r.Risks}
		odds.Steps[i], odds.Cut, stopped = odds.AfterCasts, r.cut, r.halted
	}
	odds.Sampled = s.sampled(map[string]dice.Fraction{"stopped": odds.Stopped})
	return odds, nil
}

// firstRefusal returns the refusal of a caster who is too spent or too hurt to cast. Any other is the error.
func firstRefusal(plan *magic.Plan, state magic.State, targets []magic.Target) (*magic.Refusal, error) {
	refusal := plan.Explain(state, targets...).Refusal
	if refusal == nil {
		return nil, nil
	}
	recovered := state
	recovered.Pools, recovered.Conditions = slices.Clone(state.Pools), nil
	for i := range recovered.Pools {
		p := &recovered.Pools[i]
		if p.Value, p.Max = magic.MaxPoints, magic.MaxPoints; p.Rises {
			p.Value = 0
		}
	}
	if state.Validate() != nil || plan.Explain(recovered, targets...).Refusal != nil {
		return nil, refusal
	}
	return refusal, nil
}

// standStill takes the one reading of a study in which nothing happens. It rolls no dice, so it is always exact.
func (s *study) standStill() {
	tags := s.tags(nil, s.start, s.status(s.start))
	means := make([]dice.Fraction, s.measures())
	for _, tag := range tags {
		means[tag] = certain
	}
	s.record(means)
	s.Sample = nil
	s.worked, _ = dice.NewDist(map[int]dice.Fraction{0: certain}) // that sums to 1
	s.tell(1)
}
