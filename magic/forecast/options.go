package forecast

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/budget"
	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic"
)

// Limits on what may be asked.
const (
	MaxSteps      = 1000 // casts, or rounds
	MaxVariations = 1000 // for [Compare]
	maxIncoming   = 100  // hits a round
)

// Options are the rest of a question. The zero value asks for an exact answer, with no targets.
type Options struct {
	// Targets are whom the spell is cast on.
	Targets []magic.Target
	// Friends names the targets on the caster's side, for [Compare] and [Fight]. If
	// it is nil, a comparison counts all damage and all healing as good.
	Friends []string

	// Incoming is the hits that the caster takes in every round of [Upkeep] or a [Fight].
	Incoming []Incoming
	// Keeping makes [Upkeep] follow the active spell with this ID, in place of casting a new one.
	Keeping int
	// Active holds the Plans of the caster's other active spells, by ID, so that they are kept up
	// and paid for as rounds pass, and their areas act on those whom they were cast on. One with no Plan only runs out.
	Active map[int]magic.Plan

	// Budget is the most work to do for an exact answer, counted in paths through the
	// dice or their worth in arithmetic. Zero means [dice.DefaultBudget].
	Budget int
	// Progress hears how much of the work is done, from 0 to 1. It is called on the
	// caller's goroutine, about a hundred times at most.
	Progress func(done float64)
	// Sample asks for an estimate from seeded play, in place of an exact answer.
	Sample *Sample
	// Estimate asks for one only if the exact answer is past the budget.
	Estimate bool

	aimed bool // a map chose the Targets, so none means that nobody is hit
	later *foresight
	scene *rehearsal // nil unless a fight is at one
}

// Incoming is a hit that the caster takes between turns.
type Incoming struct {
	Dice *dice.Expr `json:"dice"`           // "(1d2-1)*1d6" hits half the time
	Pool string     `json:"pool,omitempty"` // empty for the pool that the game hurts by default
	Type string     `json:"type,omitempty"`
}

// check refuses options that are out of range, or that need rounds where none pass.
func (o *Options) check(rounds bool) error {
	switch {
	case o.Budget < 0:
		return magic.Refuse(magic.Invalid, "budget", "use 0 for the default", "%d is negative", o.Budget)
	case !rounds && (o.Keeping != 0 || len(o.Incoming) > 0):
		return magic.Refuse(magic.Invalid, "options", "ask for the upkeep instead", "only upkeep and fights take incoming damage or an active spell")
	case len(o.Incoming) > maxIncoming:
		return magic.Refuse(magic.TooLarge, "incoming", "give fewer", "there are more than %d hits a round", maxIncoming)
	}
	for _, name := range o.Friends {
		if !slices.ContainsFunc(o.Targets, func(t magic.Target) bool { return t.Self || text.Same(t.Name, name) }) {
			return magic.Refuse(magic.Unknown, "friends", "name only targets", "%q is not one", text.Clip(name, 60))
		}
	}
	o.Budget = cmp.Or(o.Budget, dice.DefaultBudget)
	return nil
}

func checkSteps(field string, n, least int) error {
	switch {
	case n < least:
		return magic.Refuse(magic.Invalid, field, "use "+strconv.Itoa(least)+" or more", "%d is too few", n)
	case n > MaxSteps:
		return magic.Refuse(magic.TooLarge, field, "ask for fewer", "%d is more than %d", n, MaxSteps)
	}
	return nil
}

// cleaned returns the hit with its words as the state spells them.
func (hit Incoming) cleaned(state magic.State) (Incoming, error) {
	if hit.Dice == nil {
		return hit, magic.Refuse(magic.Invalid, "incoming.dice", "give a roll such as 1d6", "it is required")
	}
	if hit.Type = strings.ToLower(strings.TrimSpace(hit.Type)); hit.Pool == "" {
		return hit, nil
	}
	var names []string
	for _, p := range state.Pools {
		names = append(names, p.Name)
	}
	i, err := magic.Match("incoming.pool", hit.Pool, names)
	if err == nil {
		hit.Pool = names[i]
	}
	return hit, err
}

// named returns the Plan with the defaults that a cast would give it.
func named(p magic.Plan) magic.Plan {
	p.Name, p.By = cmp.Or(p.Name, "the spell"), cmp.Or(p.By, "caster")
	if p.Caster == nil {
		p.Caster = magic.Plain(nil)
	}
	if p.Duration == nil {
		p.Duration = magic.Span{}
	}
	if p.Area == nil {
		p.Area = magic.Extent{}
	}
	return p
}

// A job is the work on one question. It counts that work against the budget, and
// passes on progress and cancellation.
type job struct {
	Options
	ctx   context.Context // holds meter
	meter *budget.Meter
	dice  dice.Source // nil unless it samples
	told  float64
}

func newJob(ctx context.Context, o Options) *job {
	if o.later == nil {
		o.later = newForesight()
	}
	j := &job{Options: o, meter: &budget.Meter{Left: o.Budget}}
	if j.ctx = budget.With(ctx, j.meter); o.Sample != nil {
		j.dice = dice.New(o.Sample.Seed)
	}
	return j
}

func (j *job) spend(n int) error {
	if j.meter.Left -= n; j.meter.Left < 0 && j.dice == nil {
		return dice.ErrBudget
	}
	return j.ctx.Err()
}

func (j *job) tell(done float64) {
	if j.Progress != nil && (done >= j.told+0.01 || done == 1 && j.told < 1) {
		j.told = done
		j.Progress(done)
	}
}

// overBudget says what to shrink, if err is for want of budget.
func (o *Options) overBudget(err error, what, remedy string) error {
	if cause, _ := errors.AsType[*dice.Error](err); !errors.Is(err, dice.ErrBudget) || cause == errStrays {
		return err
	}
	return &dice.Error{Code: dice.ErrBudget, Message: fmt.Sprintf("%s would take more than the budget of %d to work out exactly; %s", what, o.Budget, remedy)}
}

func shrink(unit string, n int) string {
	if n == 1 {
		return "use fewer dice or targets, raise the budget, or sample"
	}
	return "ask for fewer " + unit + ", start with smaller pools, raise the budget, or sample"
}

func refusalOf(err error) *magic.Refusal {
	var refusal *magic.Refusal
	errors.As(err, &refusal)
	return refusal
}

// only returns the items to keep, in s itself if that is all of them.
func only[E any](s []E, keep func(E) bool) []E {
	drop := func(e E) bool { return !keep(e) }
	if !slices.ContainsFunc(s, drop) {
		return s
	}
	return slices.DeleteFunc(slices.Clone(s), drop)
}

var certain = dice.Ratio(1, 1)
