package dice

import (
	"math/big"
	"slices"
)

// combine adds or multiplies every pair of values, or divides if inverse is set.
//
// With one value of the shorter table fixed, the results come in order. So they
// are merged, with a heap that has the next result of each such row.
func (w *weigher) combine(a, b table, o op, inverse bool) table {
	if len(b.values) == 1 {
		t := w.transform(a, func(v ratio) ratio { return must(o.binary(v, b.values[0], inverse)) })
		if a.origin != nil {
			t.origin = pairs(a, b, o, inverse)
		}
		return t
	}
	work := float64(len(a.values)) * float64(len(b.values)) * (tallyWork + mulWork(bitsOf(a.den), bitsOf(b.den)))
	out := table{den: product(a.den, b.den)}
	if w.foresee(work); w.rehearsing && 4*work > w.longStep() || a.origin != nil || b.origin != nil { // new values cost more
		w.skip(work)
		return w.scatter(a, b, o, inverse, out.den)
	}
	w.charge(work)
	if inverse {
		b = b.reciprocal()
	}
	if len(a.values) < len(b.values) {
		a, b = b, a
	}
	heap := make(rows, len(b.values))
	for j, y := range b.values {
		heap[j] = row{j: j, step: 1}
		if o == opProduct && y.num < 0 {
			heap[j].i, heap[j].step = len(a.values)-1, -1
		}
		heap[j].next = must(o.binary(a.values[heap[j].i], y, false))
	}
	slices.SortFunc(heap, func(r, s row) int { return r.next.compare(s.next) })
	var weight big.Int
	for len(heap) > 0 {
		r := &heap[0]
		if last := len(out.values) - 1; last < 0 || out.values[last] != r.next {
			out.values, out.weights = append(out.values, r.next), append(out.weights, big.Int{})
			w.hold(float64(len(out.values)), bitsOf(out.den))
			w.charge(newValueWork)
		}
		sum := &out.weights[len(out.weights)-1]
		sum.Add(sum, weight.Mul(&a.weights[r.i], &b.weights[r.j]))
		if r.i += r.step; r.i >= 0 && r.i < len(a.values) {
			r.next = must(o.binary(a.values[r.i], b.values[r.j], false))
		} else {
			*r, heap = heap[len(heap)-1], heap[:len(heap)-1]
		}
		heap.sink()
	}
	return out
}

// A row goes through the ith values of one table with the jth of another.
type row struct {
	next       ratio
	i, j, step int
}

// rows are a heap, with the lowest next result first.
type rows []row

// sink moves the first row down to its place.
func (h rows) sink() {
	for at, child := 0, 1; child < len(h); at, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].next.compare(h[child].next) < 0 {
			child++
		}
		if h[at].next.compare(h[child].next) <= 0 {
			return
		}
		h[at], h[child] = h[child], h[at]
	}
}

// reciprocal returns the distribution of 1/value.
func (t table) reciprocal() table {
	out := table{values: make([]ratio, len(t.values)), weights: slices.Clone(t.weights), den: t.den}
	negative := 0
	for i, v := range t.values {
		out.values[i] = must(opProduct.binary(whole(1), v, true))
		negative += oneIf(v.num < 0)
	}
	for _, sign := range [2][2]int{{0, negative}, {negative, len(t.values)}} {
		slices.Reverse(out.values[sign[0]:sign[1]])
		slices.Reverse(out.weights[sign[0]:sign[1]])
	}
	return out
}
