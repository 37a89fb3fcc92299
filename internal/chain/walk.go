package chain

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
)

// A walk moves weight through a chain, and sums what each step gains.
type walk struct {
	*Chain
	moves [][]move
	gains [][]term  // by node, over whole
	sums  []big.Int // by measure; after n steps, over whole × onward^(n-1)
	meter Meter

	slot    int       // the words by which a move that counts shifts its weight; 0 to ignore counts
	idle    []move    // the moves by which every node stays as it is, if they are factored out
	classes [][]int32 // see lump

	words   int // of arithmetic since the meter last heard
	product big.Int
}

// wordsPerCall is the fixed cost of one big operation, as words of arithmetic.
const wordsPerCall = 24

// mulAdd adds x × weight to z, one slot up if it counts.
func (w *walk) mulAdd(z, x, weight *big.Int, counts bool) {
	w.words += wordsPerCall + len(x.Bits())*(1+len(weight.Bits()))
	size := len(x.Bits()) + len(weight.Bits()) + w.slot + 1
	reserve(&w.product, size)
	reserve(z, size)
	if w.product.Mul(x, weight); counts && w.slot > 0 {
		w.product.Lsh(&w.product, uint(w.slot*bits.UintSize))
	}
	z.Add(z, &w.product)
}

// reserve gives z room for n words and as many again. Left to itself, a number
// that grows at every step would be moved at every step.
func reserve(z *big.Int, n int) {
	if words := z.Bits(); cap(words) < n {
		negative := z.Sign() < 0
		if z.SetBits(append(make([]big.Word, 0, 2*n), words...)); negative {
			z.Neg(z)
		}
	}
}

func (w *walk) charge(step int) error {
	words := w.words
	w.words = 0
	return w.meter(step, words)
}

// survey returns how many of the steps can change anything, and sets w.idle.
//
// Many chains only run downhill, and idle alike wherever they are: a cast that
// works costs nothing. Such a chain is moved only as often as it can change,
// and the idle steps are then dealt in between; see [walk.run].
func (w *walk) survey(steps int) int {
	const visiting = -1
	idle, heights, edges := w.stays(0), make([]int, len(w.moves)), 0
	// height is the most nodes on a path from one, or 0 if the chain is not of that kind.
	var height func(node int) int
	height = func(node int) int {
		if heights[node] != 0 {
			return max(heights[node], 0)
		}
		heights[node] = visiting
		if !slices.EqualFunc(idle, w.stays(node), func(a, b move) bool { return a.counts == b.counts && a.weight.Cmp(b.weight) == 0 }) {
			return 0
		}
		tallest := 0
		edges += len(w.moves[node]) + len(w.gains[node])
		for _, m := range w.moves[node] {
			if m.to == node {
				continue
			}
			h := height(m.to)
			if h == 0 {
				return 0
			}
			tallest = max(tallest, h)
		}
		heights[node] = tallest + 1
		return tallest + 1
	}
	switch h := height(0); {
	case h > 0 && len(idle) == 0:
		return min(steps, h)
	case h > 0 && h < steps && h*len(w.sums) <= edges:
		w.idle = idle
	}
	return steps
}

// stays returns a node's moves to itself, merged.
func (w *walk) stays(node int) []move {
	var moves []move
	for _, m := range w.moves[node] {
		if m.to == node {
			moves = append(moves, m)
		}
	}
	return merge(moves)
}

// report runs the walk, and gives visit its sums as fractions after each step.
func (w *walk) report(steps int, visit func([]dice.Fraction)) error {
	// A word that is kept costs far more than one that is added.
	const keeping = 64
	means, busy := make([]dice.Fraction, len(w.sums)), w.survey(steps)
	den := new(big.Int).Set(w.whole)
	err := w.run(busy, func() {
		for i := range w.sums {
			if means[i] = (dice.Fraction{}); w.sums[i].Sign() != 0 {
				means[i] = dice.FromBig(&w.sums[i], den)
				w.words += keeping * (4 + len(den.Bits()))
			}
		}
		den.Mul(den, w.onward)
		visit(means)
	})
	for ; busy < steps && err == nil; busy++ {
		visit(means)
	}
	return err
}

// run takes the steps, and calls each after every one.
func (w *walk) run(steps int, each func()) error {
	now, next := newVector(len(w.moves)), newVector(len(w.moves))
	now.at(0).SetInt64(1)
	// advance adds to gained what the weight gains from where it stands, and moves it on.
	advance := func(step int, gained []big.Int) error {
		for _, node := range now.used {
			x := &now.values[node]
			for _, g := range w.gains[node] {
				w.mulAdd(&gained[g.index], x, g.n, false)
			}
			for _, m := range w.movesFrom(node, steps-step-1) {
				if w.idle == nil || m.to != node {
					w.mulAdd(next.at(m.to), x, m.weight, m.counts)
				}
			}
			if w.words > 1<<20 {
				if err := w.charge(step); err != nil {
					return err
				}
			}
		}
		now.clear()
		now, next = next, now
		return nil
	}
	// With the idle moves I factored out of the step I+R, ahead[k] is what
	// (I+R)^step × R^k gains. R^k is soon 0, so the list is short.
	var ahead [][]big.Int
	for w.idle != nil && len(now.used) > 0 {
		ahead = append(ahead, make([]big.Int, len(w.sums)))
		if err := advance(0, ahead[len(ahead)-1]); err != nil {
			return err
		}
	}
	var sum big.Int
	for step := range steps {
		for i := 0; i < len(w.sums) && step > 0; i++ {
			if w.sums[i].Sign() != 0 {
				w.mulAdd(sum.SetInt64(0), &w.sums[i], w.onward, false)
				w.sums[i], sum = sum, w.sums[i]
			}
		}
		if err := advance(step, w.sums); err != nil {
			return err
		}
		for k := range min(len(ahead), steps-step) {
			for i := range ahead[k] {
				if k == 0 {
					w.sums[i].Add(&w.sums[i], &ahead[0][i])
				}
				sum.SetInt64(0)
				for _, m := range w.idle {
					w.mulAdd(&sum, &ahead[k][i], m.weight, m.counts)
				}
				if k+1 < len(ahead) {
					sum.Add(&sum, &ahead[k+1][i])
				}
				ahead[k][i], sum = sum, ahead[k][i]
			}
		}
		each()
		if err := w.charge(step + 1); err != nil {
			return err
		}
	}
	return nil
}
