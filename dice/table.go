package dice

import (
	"cmp"
	"math/big"
	"slices"
)

// A table is the distribution of part of an expression, whose values may be
// fractions or far apart. Its slices are never modified, and may be shared.
type table struct {
	values  []ratio   // ascending
	weights []big.Int // positive; they sum to den
	den     *big.Int
	origin  *origin // of a sketch whose values are made up
}

// A tally adds up weights by value.
type tally map[ratio]*big.Int

func (t tally) add(v ratio, weight *big.Int) {
	if sum := t[v]; sum != nil {
		sum.Add(sum, weight)
	} else {
		t[v] = new(big.Int).Set(weight)
	}
}

func (t tally) table(den *big.Int) table {
	out := table{make([]ratio, 0, len(t)), make([]big.Int, len(t)), den, nil}
	for v := range t {
		out.values = append(out.values, v)
	}
	slices.SortFunc(out.values, ratio.compare)
	for i, v := range out.values {
		out.weights[i].SetBits(t[v].Bits())
	}
	return out
}

// The work of finding a value among others, and of making room for a new one.
const (
	tallyWork    = 150
	newValueWork = 600
)

// transform returns the distribution of f(value).
func (w *weigher) transform(t table, f func(ratio) ratio) table {
	w.charge(10 * float64(len(t.values)))
	if !slices.ContainsFunc(t.values, func(v ratio) bool { return f(v) != v }) {
		return t
	}
	w.reserve(float64(len(t.values)), bitsOf(t.den))
	values := make([]ratio, len(t.values))
	for i, v := range t.values {
		values[i] = f(v)
	}
	if !slices.IsSortedFunc(values, ratio.compare) {
		w.charge(2 * tallyWork * float64(len(values)))
		sums := tally{}
		for i, v := range values {
			sums.add(v, &t.weights[i])
		}
		out := sums.table(t.den)
		out.origin = t.lost()
		return out
	}
	out := table{values[:0], make([]big.Int, 0, len(values)), t.den, t.lost()}
	for i, v := range values {
		if last := len(out.values) - 1; last >= 0 && out.values[last] == v {
			out.weights[last].Add(&out.weights[last], &t.weights[i])
		} else {
			out.values, out.weights = append(out.values, v), out.weights[:last+2]
			out.weights[last+1].Set(&t.weights[i])
		}
	}
	return out
}

func (w *weigher) negate(t table) table {
	w.reserve(float64(len(t.values)), 0)
	out := table{make([]ratio, len(t.values)), slices.Clone(t.weights), t.den, nil}
	if t.origin != nil {
		out.origin = pairs(t, point(-1).table(), opProduct, false)
	}
	for i, v := range t.values {
		out.values[len(t.values)-1-i] = v.negated()
	}
	slices.Reverse(out.weights)
	return out
}

func (w *weigher) add(a, b table) table {
	if !a.isDense() || !b.isDense() {
		return w.combine(a, b, opSum, false)
	}
	must(opSum.binary(a.values[0], b.values[0], false))
	must(opSum.binary(a.values[len(a.values)-1], b.values[len(b.values)-1], false))
	return w.times(w.poly(a), w.poly(b)).table()
}

func (t table) isWhole() bool {
	return !slices.ContainsFunc(t.values, func(v ratio) bool { return v.den != 1 })
}

// isDense reports whether the values are whole, and close enough together to be a poly.
func (t table) isDense() bool {
	lo, hi := t.values[0].num, t.values[len(t.values)-1].num
	const small = 1 << 40 // so that no sum of them overflows
	return t.isWhole() && lo > -small && hi < small && hi-lo < 8*int64(len(t.values))
}

func (w *weigher) poly(t table) poly {
	lo := t.values[0].num
	size := t.values[len(t.values)-1].num - lo + 1
	if size == int64(len(t.values)) {
		return poly{lo, t.weights, t.den}
	}
	w.reserve(float64(size), 0)
	p := poly{lo, make([]big.Int, size), t.den}
	for i, v := range t.values {
		p.weights[v.num-lo].SetBits(t.weights[i].Bits())
	}
	return p
}

// extreme returns the distribution of the min or max of independent values.
func (w *weigher) extreme(tables []table, o op) table {
	best := tables[0]
	for _, t := range tables[1:] {
		if o == opMax {
			best = w.higher(best, t)
		} else {
			best = w.negate(w.higher(w.negate(best), w.negate(t)))
		}
	}
	return best
}

// higher sweeps upward: the higher of two is at most v just when both are.
func (w *weigher) higher(a, b table) table {
	size := len(a.values) + len(b.values)
	w.reserve(float64(size), bitsOf(a.den)+bitsOf(b.den))
	if work := float64(size) * mulWork(bitsOf(a.den), bitsOf(b.den)); w.skips(work) {
		a.weights, b.weights = w.madeUp(len(a.values)), w.madeUp(len(b.values))
	} else {
		w.charge(work)
	}
	out := table{make([]ratio, 0, size), make([]big.Int, 0, size), product(a.den, b.den), cmp.Or(a.lost(), b.lost())}
	var inA, inB, both, before big.Int
	for i, j := 0, 0; i < len(a.values) || j < len(b.values); {
		var v ratio
		if j == len(b.values) || i < len(a.values) && a.values[i].compare(b.values[j]) <= 0 {
			v = a.values[i]
			inA.Add(&inA, &a.weights[i])
			i++
		}
		if j < len(b.values) && (v.den == 0 || v == b.values[j]) {
			v = b.values[j]
			inB.Add(&inB, &b.weights[j])
			j++
		}
		if both.Mul(&inA, &inB).Sign() > 0 {
			out.values, out.weights = append(out.values, v), out.weights[:len(out.weights)+1]
			out.weights[len(out.weights)-1].Sub(&both, &before)
			before.Set(&both)
		}
	}
	return out
}
