package chain

import (
	"math/big"
	"math/bits"

	"github.com/thaumkit/thaumkit/dice"
)

// A walk moves weight through a chain, and sums what each step gains.
type walk struct {
	*Chain
	moves [][]move
	gains [][]term  // by node, over whole
	sums  []big.Int // by measure; after n steps, over whole × onward^(n-1)
	meter Meter

	slot     int       // the words by which a move that counts shifts its weight; 0 to ignore counts
	reversed bool      // see reverse
	heights  []int     // of each node, if the chain is moved by its ranks; see survey
	classes  [][]int32 // see lump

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
	ranks, err := w.ranks(now, next)
	var sum big.Int
	for step := 0; step < steps && err == nil; step++ {
		for i := 0; i < len(w.sums) && step > 0; i++ {
			if w.sums[i].Sign() != 0 {
				w.mulAdd(sum.SetInt64(0), &w.sums[i], w.onward, w.reversed)
				w.sums[i], sum = sum, w.sums[i]
			}
		}
		if ranks != nil {
			w.idle(ranks[:min(len(ranks), steps-step+1)])
		} else if err = w.advance(now, next, step, steps-step-1, w.sums); err != nil {
			return err
		}
		now, next = next, now
		each()
		err = w.charge(step + 1)
	}
	return err
}

// advance adds to gained what the weight in now gains from where it stands, and moves it on to next.
func (w *walk) advance(now, next *vector, step, left int, gained []big.Int) error {
	for _, node := range now.used {
		x := &now.values[node]
		if x.Sign() == 0 {
			continue
		}
		for _, g := range w.gains[node] {
			w.mulAdd(&gained[g.index], x, g.n, false)
		}
		for _, m := range w.movesFrom(node, left) {
			w.mulAdd(next.at(m.to), x, m.weight, m.counts)
		}
		if w.words > 1<<20 {
			if err := w.charge(step); err != nil {
				return err
			}
		}
	}
	now.clear()
	return nil
}
