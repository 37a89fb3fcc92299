package dice

import (
	"cmp"
	"context"
)

// DefaultBudget is the number of paths that an [Explorer] walks unless told
// otherwise: a few seconds of work.
const DefaultBudget = 5_000_000

// maxQuestions stops a rule that could go on asking forever.
const maxQuestions = 2000

// An Explorer finds the exact odds of a rule, by running it over every possible
// answer to its questions. The zero value is ready. An Explorer may be reused,
// even from within its own Walk, but not concurrently.
type Explorer struct {
	// Budget is the most paths to walk over the Explorer's life. Past it the
	// error is [ErrBudget]. Zero means [DefaultBudget].
	Budget int
	// Fleeting says that visit does not keep the weight that it is given, nor any result
	// of Add or Mul on it. The next path may then overwrite it, which saves much garbage.
	Fleeting bool

	paths int
	cut   Fraction
	idle  []*walk
}

// Reset makes x as new, with the given Budget. It keeps its storage.
func (x *Explorer) Reset(budget int) { x.Budget, x.paths, x.cut = budget, 0, Fraction{} }

// Cut returns the weight of the exploding tails that were cut, summed over the
// Explorer's walks. It is 0 when all were exact.
func (x *Explorer) Cut() Fraction { return x.cut }

// Walk runs rule once for each path through its questions, and after each run
// calls visit with the chance of that path. The chances sum to 1.
//
// The given faces are used first, as in play, and appear in the Roller's log.
// Exploring starts where they run out, which must be between two questions.
//
// The rule must ask the same questions whenever it has had the same answers.
func (x *Explorer) Walk(ctx context.Context, given []int, rule func(*Roller), visit func(weight Fraction)) error {
	if rule == nil || visit == nil {
		return errorf(ErrUsage, "Walk needs a rule and a visit function")
	}
	var w *walk
	if last := len(x.idle) - 1; last >= 0 {
		w, x.idle = x.idle[last], x.idle[:last]
	} else {
		w = &walk{explorer: x, forks: make([]fork, 0, 4)}
	}
	w.ctx, w.given, w.forks = ctx, Script{faces: given}, w.forks[:0]
	w.roller = Roller{src: &w.given, log: w.roller.log, walk: w}
	err := w.run(rule, visit)
	x.idle = append(x.idle, w)
	return err
}

// spend counts one path against the budget.
func (x *Explorer) spend(ctx context.Context, first bool) error {
	if budget := cmp.Or(x.Budget, DefaultBudget); x.paths >= budget {
		return errorf(ErrBudget, "the odds are too large to work out exactly: the limit is %d paths", budget)
	}
	if x.paths++; first || x.paths%256 == 0 {
		return ctx.Err()
	}
	return nil
}

// Explore returns the exact distribution of what rule returns.
func Explore(ctx context.Context, rule func(*Roller) int) (*Dist, error) {
	if rule == nil {
		return nil, errorf(ErrUsage, "Explore needs a rule")
	}
	var (
		x      Explorer
		result int
		pmf    = map[int]Fraction{}
	)
	err := x.Walk(ctx, nil,
		func(r *Roller) { result = rule(r) },
		func(weight Fraction) { pmf[result] = pmf[result].Add(weight) })
	if err != nil {
		return nil, err
	}
	d, err := NewDist(pmf)
	if err == nil {
		d.cut = x.cut
	}
	return d, err
}
