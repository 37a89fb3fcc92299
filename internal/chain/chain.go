// Package chain steps a finite Markov chain exactly.
//
// Weights are big integers over one shared denominator, and are never reduced.
// Every question is put as a sum, over the steps, of what each step is expected
// to add, so the states that stop the chain carry no weight and cost nothing.
package chain

import (
	"math/big"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
)

// A Node is one state. The chain starts at node 0, and stops at a node with no edges.
type Node struct {
	Depth int    // the fewest steps that reach it; nodes are in order of depth
	Edges []Edge // their weights sum to 1
	Tags  []int  // the measures that are 1 here, and not 0
	Gains []Gain // what a step from here is expected to add to other measures
}

// An Edge is one result of a step.
type Edge struct {
	To             int
	Counts, Alarms bool // see [Chain.Counts] and [Chain.Alarms]
	Weight         dice.Fraction
}

// A Gain is an amount of one measure.
type Gain struct {
	Measure int
	Amount  dice.Fraction
}

// A Meter hears of the machine words of arithmetic done for one step. An error ends the work.
type Meter func(step, words int) error

// A Chain is nodes with their weights as whole numbers.
type Chain struct {
	nodes    []Node
	measures int
	moves    [][]move // each node's edges to nodes that go on, over onward
	// What a step from each node is expected to add, over whole: to the measures, and to the edges taken that alarm and that count.
	changes, alarms, counts [][]term
	// Denominators. The chances of stopping are often far finer than those of going on,
	// and only the second is raised to the number of steps.
	whole, onward *big.Int
}

type move struct {
	to             int
	counts, alarms bool
	weight         *big.Int
}

// New makes nodes ready to step, and keeps them. Their tags and gains are of so many measures.
func New(nodes []Node, measures int) *Chain {
	n := len(nodes)
	c := &Chain{nodes: nodes, measures: measures, moves: make([][]move, n), changes: make([][]term, n), alarms: make([][]term, n), counts: make([][]term, n)}
	whole, onward, moves := c.denominators()
	var (
		store                  store
		weight                 big.Int
		all                    = make([]move, 0, moves)
		change, alarms, counts = newVector(measures), newVector(1), newVector(1)
	)
	for i, node := range nodes {
		if !c.goesOn(i) {
			continue
		}
		first := len(all)
		for _, e := range node.Edges {
			if c.goesOn(e.To) {
				all = append(all, move{e.To, e.Counts, e.Alarms, store.copy(onward.scale(&weight, e.Weight))})
			}
			whole.scale(&weight, e.Weight)
			for _, tag := range nodes[e.To].Tags {
				change.add(tag, &weight)
			}
			if e.Alarms {
				alarms.add(0, &weight)
			}
			if e.Counts {
				counts.add(0, &weight)
			}
		}
		for _, tag := range node.Tags {
			z := change.at(tag)
			z.Sub(z, c.whole)
		}
		for _, g := range node.Gains {
			change.add(g.Measure, whole.scale(&weight, g.Amount))
		}
		c.moves[i], c.changes[i], c.alarms[i], c.counts[i] = all[first:], change.drain(&store), alarms.drain(&store), counts.drain(&store)
	}
	return c
}

func (c *Chain) goesOn(node int) bool { return len(c.nodes[node].Edges) > 0 }

// denominators finds the chain's, and counts its moves.
func (c *Chain) denominators() (whole, onward *multiple, moves int) {
	whole, onward = newMultiple(), newMultiple()
	for _, node := range c.nodes {
		for _, e := range node.Edges {
			if whole.include(e.Weight); c.goesOn(e.To) {
				onward.include(e.Weight)
				moves++
			}
		}
		for _, g := range node.Gains {
			whole.include(g.Amount)
		}
	}
	c.whole, c.onward = &whole.n, &onward.n
	return whole, onward, moves
}

// Means calls visit with the mean of each measure after every step, from the first on. The slice is reused.
func (c *Chain) Means(steps int, meter Meter, visit func(means []dice.Fraction)) error {
	w := walk{Chain: c, moves: c.moves, gains: c.changes, sums: make([]big.Int, c.measures), meter: meter}
	for _, tag := range c.nodes[0].Tags {
		w.sums[tag].Set(c.whole)
	}
	return w.report(steps, visit)
}

// Alarms returns, for each step, the chance that an edge that alarms has been taken by then.
func (c *Chain) Alarms(steps int, meter Meter) ([]dice.Fraction, error) {
	w := walk{Chain: c, moves: make([][]move, len(c.nodes)), gains: c.alarms, sums: make([]big.Int, 1), meter: meter}
	var quiet []move
	for i, moves := range c.moves {
		first := len(quiet)
		for _, m := range moves {
			if !m.alarms {
				quiet = append(quiet, m)
			}
		}
		w.moves[i] = quiet[first:]
	}
	chances := make([]dice.Fraction, 0, steps)
	err := w.report(steps, func(means []dice.Fraction) { chances = append(chances, means[0]) })
	return chances, err
}

// lumpFrom is the words in a weight from which it pays to find the nodes that count alike.
const lumpFrom = 100

// Counts returns the distribution of how many edges that count are taken.
//
// Each weight is a polynomial in that number, packed into one integer with a
// slot for each coefficient. What the walk sums in slot k is the chance of
// counting once more after k, which is the chance of ending above k.
func (c *Chain) Counts(steps int, meter Meter) (*dice.Dist, error) {
	w := walk{Chain: c, moves: c.moves, gains: c.counts, sums: make([]big.Int, 1), meter: meter}
	if idle := w.stays(0); len(idle) == 1 && idle[0].counts {
		w.reverse()
	}
	steps = w.survey(steps)
	den := new(big.Int).Exp(c.onward, big.NewInt(int64(steps-1)), nil)
	w.slot = len(den.Mul(den, c.whole).Bits())
	if w.slot*steps >= lumpFrom {
		if err := w.lump(steps); err != nil {
			return nil, err
		}
	}
	if err := w.run(steps, func() {}); err != nil {
		return nil, err
	}
	pmf, packed, above := map[int]dice.Fraction{}, w.sums[0].Bits(), den
	for k := 0; above.Sign() > 0; k++ {
		slot := k
		if w.reversed {
			slot = steps - 1 - k
		}
		from, to := min(max(slot*w.slot, 0), len(packed)), min((slot+1)*w.slot, len(packed))
		next := new(big.Int).SetBits(packed[from:to:to])
		pmf[k], above = dice.FromBig(new(big.Int).Sub(above, next), den), next
	}
	return dice.NewDist(pmf)
}

// reverse has a walk shift its weights on the moves that do not count, and its
// sum at every step. Where nearly all moves count, the weights then stay short.
func (w *walk) reverse() {
	moves := make([][]move, len(w.moves))
	for i := range moves {
		moves[i] = slices.Clone(w.moves[i])
		for j := range moves[i] {
			moves[i][j].counts = !moves[i][j].counts
		}
	}
	w.moves, w.reversed = moves, true
}
