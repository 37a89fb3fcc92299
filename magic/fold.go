package magic

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/budget"
	"github.com/thaumkit/thaumkit/internal/focus"
)

// A fold runs the steps of one cast under the explorer. Between steps it merges
// the paths that led to the same point, so that the work adds up over the steps
// and does not multiply.
type fold struct {
	ctx      context.Context
	meter    *budget.Meter
	c        *Cast
	coupling coupling
	given    []int // faces already on the table, which the steps use up in order
	cut      dice.Fraction
	grades   []Grade // of the saves so far, by number
	*storage

	declared bool // every part declares its Reads
	entered  int  // the branch that the cast stands on unchanged, or -1

	// What the targets that are resolved alone from the same branches have in common.
	blurred map[int]int // for a branch, the one like it with no total
	kinds   []*kind
}

// storage is what one fold leaves for the next to overwrite.
type storage struct {
	explorer dice.Explorer
	key      key
	begun    []State // of each actor, as the cast began
	watched  []int   // the actors whose states a branch may hold
	branches []branch
	recent   []int   // the branches that branchNumbers knows
	states   []State // of the target at hand
	layers   [2]places
	moves    []move    // of the steps that are explored once for many places
	all      []Ending  // so far
	chances  dice.Sums // of each of those
	room     room

	branchNumbers, stateNumbers, endingNumbers numbering
}

// A coupling is how much one target's fate may depend on another's. A fold
// starts with the loosest, and starts again with the next if a rule proves it wrong.
type coupling int

const (
	independent coupling = iota // resolving a target changes only that target
	sequential                  // it may change the caster or the cast, so targets are taken in order
	joint                       // it may change other targets too
)

var errCoupled = errors.New("a target's fate depends on more than was assumed")

var certain = dice.Ratio(1, 1)

// explore runs work on a fold of the cast, and returns its refusal if it has one.
func (c *Cast) explore(ctx context.Context, state *State, targets []Target, given []int, from coupling, work func(*fold) error) error {
	meter := budget.From(ctx, dice.DefaultBudget)
	if c.storage == nil {
		c.storage = new(storage)
	}
	// The odds take large slabs, which a state from play must not keep alive.
	swap := func() {
		own := &c.storage.room
		c.slabs.pools, c.slabs.conditions, own.pools, own.conditions = own.pools, own.conditions, c.slabs.pools, c.slabs.conditions
	}
	swap()
	defer swap()
	for coupling := from; ; coupling++ {
		c.quiet, c.Dice = true, &c.roller
		if c.focus != nil {
			c.ranges = c.focus.Start
		}
		if err := c.begin(state, targets); errors.As(c.err, new(focus.Undecided)) {
			return c.err
		} else if err = cmp.Or(c.checkRanges(), err); err != nil {
			return err
		}
		if c.entangled() {
			coupling = joint
		}
		f := &fold{ctx: ctx, meter: meter, c: c, coupling: coupling, given: given, grades: slices.Clip(usualGrades), storage: c.storage, entered: -1}
		f.explorer.Reset(max(meter.Left, 1))
		f.forgetBranches()
		f.declared = !c.reactive && c.rulesDeclared()
		for part := range c.Plan.parts {
			f.declared = f.declared && declared(part)
		}
		f.begun, f.branches, f.moves = f.begun[:0], f.branches[:0], f.moves[:0]
		for i := range c.actors {
			f.begun = append(f.begun, c.actors[i].State)
		}
		if err := work(f); !errors.Is(err, errCoupled) {
			return err
		}
	}
}

// walk runs step over every answer of the dice, from a point that has the given
// chance, and tells visit the chance of each path onward from there.
func (f *fold) walk(from dice.Fraction, step func(), visit func(onward dice.Fraction)) error {
	cut, err := f.paths(step, visit)
	if !cut.IsZero() {
		f.cut = f.cut.Add(from.Mul(cut))
	}
	return err
}

// paths is walk for a caller who counts what is cut.
func (f *fold) paths(step func(), visit func(onward dice.Fraction)) (cut dice.Fraction, err error) {
	c, used, before := f.c, 0, f.explorer.Cut()
	var failed error
	c.quiet = len(f.given) == 0 // the given faces include those that filled in text
	err = f.explorer.Walk(f.ctx, f.given,
		func(r *dice.Roller) {
			c.Dice, c.events = r, c.events[:0]
			step()
			used = len(r.Log())
		},
		func(onward dice.Fraction) {
			f.meter.Left--
			if visit(onward); failed == nil {
				failed = c.err
			}
		})
	f.given = f.given[min(used, len(f.given)):]
	if after := f.explorer.Cut(); !after.Equal(before) {
		cut = after.Sub(before)
	}
	switch {
	case failed != nil:
		return cut, failed
	case err == nil && f.meter.Left < 0:
		return cut, &dice.Error{Code: dice.ErrBudget, Message: "the odds are too large to work out exactly; use fewer dice or targets, or have each house rule declare its Reads"}
	}
	return cut, err
}

// A weighted is one of a fold's branches, and its chance.
type weighted struct {
	branch int
	weight dice.Fraction
}

// A mixture gathers weighted branches, in a fixed order.
type mixture struct {
	all   []weighted
	index map[int]int
}

// add returns the branch's place in the mixture.
func (m *mixture) add(branch int, weight dice.Fraction) int {
	i, ok := m.index[branch]
	if !ok {
		if m.index == nil {
			m.index = map[int]int{}
		}
		i = len(m.all)
		m.index[branch], m.all = i, append(m.all, weighted{branch: branch})
	}
	m.all[i].weight = m.all[i].weight.Add(weight)
	return i
}

// casterSide explores the cast up to its effects, and returns the branches on
// which they are still to come, as goesOn tells. After each path, visit sees the
// cast; one that does not go on has first been through finish.
func (f *fold) casterSide(pays bool, goesOn func() bool, finish func(), visit func(from, onward dice.Fraction, done bool)) ([]weighted, error) {
	c := f.c
	f.watchAll()
	start := f.snapshot(nil)
	steady, err := f.steadyRolls(&start)
	if err != nil {
		return nil, err
	}
	var (
		landing mixture
		lands   bool
		room    = c.room()
	)
	from := func(b *branch, chance dice.Fraction) error {
		return f.walk(chance, func() {
			if f.restore(b); steady == nil {
				c.roll()
			} else {
				c.ranges = start.ranges
			}
			if pays {
				c.pay()
			}
			if lands = c.lands() && goesOn(); !lands {
				finish()
			}
		}, func(onward dice.Fraction) {
			known := len(f.branches) + len(f.all)
			if visit(chance, onward, !lands); lands {
				landing.add(f.branch(nil, nil), chance.Mul(onward))
			}
			c.recycle(&room, len(f.branches)+len(f.all) > known)
		})
	}
	if steady == nil {
		err = from(&start, certain)
	} else {
		f.cut = steady.cut
		for i := 0; i < len(steady.branches) && err == nil; i++ {
			err = from(&steady.branches[i], steady.weights[i])
		}
	}
	if f.coupling != joint {
		f.watched = slices.DeleteFunc(f.watched, func(i int) bool {
			a := &c.actors[i]
			holds := func(b branch) bool { return b.holds(i) }
			if !a.Self && slices.Contains(c.Targets, a) && !slices.ContainsFunc(f.branches, holds) {
				a.State = f.begun[i]
				return true
			}
			return false
		})
	}
	return landing.all, err
}

func (f *fold) watchAll() {
	f.watched, f.entered = f.watched[:0], -1
	for i := range f.c.actors {
		f.watched = append(f.watched, i)
	}
}

// share rolls the shared dice of the effects, for as long as more says to. The
// rest are rolled as each target comes to them, which gives that target the same odds.
func (f *fold) share(all []weighted, more func() bool) ([]weighted, error) {
	c := f.c
	for _, e := range c.Plan.Effects {
		if !more() {
			break
		}
		var next mixture
		f.forgetBranches()
		for _, at := range all {
			err := f.walk(at.weight, func() {
				if f.restore(&f.branches[at.branch]); len(c.aimedAt()) > 0 {
					c.shared = append(c.shared, c.share(e))
				}
			}, func(onward dice.Fraction) { next.add(f.branch(nil, f.branches[at.branch].past), at.weight.Mul(onward)) })
			if err != nil {
				return nil, err
			}
		}
		all = next.all
	}
	return all, nil
}

// resolvable lists the actors that the effects may come to, in order.
func (c *Cast) resolvable() []*Actor {
	if slices.Contains(c.Targets, c.Caster) {
		return c.Targets
	}
	return append(slices.Clip(c.Targets), c.Caster) // a mishap may turn the spell on them
}
