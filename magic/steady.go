package magic

import (
	"slices"

	"github.com/thaumkit/thaumkit/dice"
)

// rolled is the ways that a cast can stand once its bill is closed, and before it is paid.
type rolled struct {
	branches []branch
	weights  []dice.Fraction
	cut      dice.Fraction
}

// A steadyMemo holds what the steady parts of a forecast's Plan have done.
type steadyMemo struct {
	rolls map[string]*rolled // by difficulty, price and targets
	saves map[string]explored
}

// steadyMemo returns the forecast's, or nil unless the cast is its own and the parts declare that they are steady.
func (f *fold) steadyMemo(parts ...any) *steadyMemo {
	c := f.c
	if c.focus == nil || !c.focus.Repeats || c.Plan.Cue != "" || !f.declared {
		return nil
	}
	for _, part := range parts {
		if reads(part, func(r Reads) bool { return r.Steady == nil || !r.Steady(c) }) {
			return nil
		}
	}
	memo, ok := c.focus.Memo.(*steadyMemo)
	if !ok {
		memo = &steadyMemo{map[string]*rolled{}, map[string]explored{}}
		c.focus.Memo = memo
	}
	return memo
}

func errUnsteady() error {
	return Refuse(Invalid, "plan", "leave Steady out of its Reads", "a part that declares itself steady changed a state")
}

// steadyRolls returns the ways that the roll can go, which it works out once for
// all the states that a forecast tries. It returns nil unless the parts declare that it may.
func (f *fold) steadyRolls(start *branch) (*rolled, error) {
	c, p, d := f.c, &f.c.Plan, &f.c.Difficulty
	memo := f.steadyMemo(p.Check, p.Mishap, p.Cost)
	if memo == nil {
		return nil, nil
	}
	f.key = f.key[:0].int(d.Value).tally(d.Terms).tally(d.Score).tally(c.bill).tally(c.marks)
	for _, t := range c.Targets {
		if f.key = f.key.str(t.Name); !t.Self {
			f.key = f.key.state(&t.State)
		}
	}
	known, name := memo.rolls, string(f.key)
	if r := known[name]; r != nil {
		return r, nil
	}

	var (
		r       = new(rolled)
		weights dice.Sums
		misses  = map[string]int{} // the branches of the failures with no mishap that bears on anything
		total   = func(r Reads) bool { return r.Total }
		blurs   = !reads(p.Caster, total) && !reads(p.Duration, total)
		err     error
	)
	r.cut, err = f.paths(func() { f.restore(start); c.roll() }, func(weight dice.Fraction) {
		i := len(r.branches)
		if blurs && !c.Result.TakesEffect && !c.Delayed() && len(c.othersMishaps)+len(c.ended) == 0 && !slices.ContainsFunc(c.mishaps, c.bears) {
			f.key = f.key[:0].bool(c.mishap()).str(string(c.Result.Grade)).tally(c.bill).tally(c.marks)
			if first, seen := misses[string(f.key)]; seen {
				i = first
			} else {
				misses[string(f.key)] = i
			}
		}
		if weights.Add(i, weight, certain); i == len(r.branches) {
			r.branches = append(r.branches, f.snapshot(nil))
			f.meter.Left -= branchCost
		}
		for j := range c.actors {
			if !c.actors[j].State.Unchanged(&f.begun[j]) {
				c.Fail(errUnsteady())
			}
		}
	})
	for i := range r.branches {
		r.weights = append(r.weights, weights.Of(i))
	}
	known[name] = r
	return r, err
}

// bears reports whether a mishap does more, in focus, than it has already done to the spell and the bill.
func (c *Cast) bears(f suffered) bool {
	row := &f.row
	return row.Target != "" || row.Grows != 0 || row.Reach.Who != "" || row.Reach.Lingers.Unit != 0 || row.Reach.Move != "" || row.Test != "" ||
		len(row.Lose)+len(row.Gain)+len(row.Also) > 0 || slices.ContainsFunc(row.Conditions, c.focus.Condition)
}
