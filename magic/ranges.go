package magic

import (
	"slices"

	"github.com/thaumkit/thaumkit/internal/focus"
)

// A forecast meets the same creatures with many numbers of points, and asks for the
// endings of them all at once. A rule that is Coarse (see Reads) cannot tell them
// apart until the cast takes, gives or prices points. There the explorer tries both
// sides of the value that matters, and each ending holds for the starts on its sides.

// checkRanges refuses a range of any pool that a part may read exactly.
func (c *Cast) checkRanges() error {
	for i, r := range c.ranges {
		if !r.Open() {
			continue
		}
		pool := c.focus.Ranged[i]
		if !slices.ContainsFunc(c.actors, func(a Actor) bool { return a.Name == pool.Actor }) {
			continue
		}
		exact := func(r Reads) bool { return r.Coarse == nil || !r.Coarse(pool.Name) }
		for part := range c.Plan.parts {
			// A forecast's only Actions are the engine's, which leave pools to the creature.
			if _, engines := part.(action); !engines && reads(part, exact) {
				return focus.Undecided{Pool: i}
			}
		}
		if c.reactive || slices.ContainsFunc(c.Targets, func(t *Actor) bool { return reads(t.Creature, exact) }) {
			return focus.Undecided{Pool: i}
		}
	}
	return nil
}

// ranged returns the place of a pool's range, or -1 unless that is open.
func (a *Actor) ranged(pool string) int {
	c := a.Cast
	if c.focus == nil {
		return -1
	}
	i := slices.Index(c.focus.Ranged, focus.Pool{Actor: a.Name, Name: pool})
	if i < 0 || !c.ranges[i].Open() {
		return -1
	} else if a != c.Caster && a != c.resolving { // the fold has a target's state only in its own steps
		c.Fail(focus.Undecided{Pool: i})
		return -1
	}
	return i
}

// decide narrows a range until the pool holds at least n from all of its starts or from none, and reports which.
func (a *Actor) decide(i, n int) bool {
	c := a.Cast
	r, gap := &c.ranges[i], n-a.State.Points(c.focus.Ranged[i].Name)
	switch {
	case gap <= 0 || gap > int(r.Hi-r.Lo):
		return gap <= 0
	case !c.Dice.Exploring():
		c.Fail(focus.Undecided{Pool: i, At: r.Lo + int32(gap)})
		return false
	case c.Dice.Suppose(2) == 0:
		r.Hi = r.Lo + int32(gap) - 1
		return false
	}
	a.raise(i, gap)
	return true
}

// raise takes the n lowest starts out of a range, and makes the state that of the new lowest.
func (a *Actor) raise(i, n int) {
	c := a.Cast
	c.ranges[i].Lo += int32(n)
	a.State.Pools = c.slabs.pools.copy(a.State.Pools)
	poolIn(a.State.Pools, c.focus.Ranged[i].Name).Value += n
}

// holds reports whether a pool has at least n points.
func (a *Actor) holds(pool string, n int) bool {
	if i := a.ranged(pool); i >= 0 {
		return a.decide(i, n)
	}
	return a.State.Points(pool) >= n
}

// foresee narrows a pool's range before a move of n points, until that stops at 0
// or at top from all of its starts or from none. One that stops leaves the range Fixed.
func (a *Actor) foresee(pool string, n, top int) {
	i := a.ranged(pool)
	if i < 0 {
		return
	}
	stops := n < 0 && !a.decide(i, 1-n) || a.decide(i, top-n)
	if stops && n > 0 {
		a.decide(i, top) // a rule may see that nothing fitted
	}
	a.Cast.ranges[i].Fixed = stops
}

// pin narrows a pool's range to one value, for a mishap that reads it.
func (a *Actor) pin(pool string) {
	i := a.ranged(pool)
	if c := a.Cast; i >= 0 && !c.Dice.Exploring() {
		c.Fail(focus.Undecided{Pool: i})
	} else if i >= 0 {
		r := &c.ranges[i]
		a.raise(i, c.Dice.Suppose(int(r.Hi-r.Lo)+1))
		r.Hi = r.Lo
	}
}

func (k key) ranges(c *Cast) key {
	for i := 0; c.focus != nil && i < len(c.focus.Ranged); i++ {
		r := &c.ranges[i]
		k = k.int(int(r.Lo)).int(int(r.Hi)).bool(r.Fixed)
	}
	return k
}
