package dice

import (
	"cmp"
	"math/big"
	"slices"
)

// A monomial is c·x^at.
type monomial struct {
	at int
	c  *big.Int
}

// A factor is a polynomial with a few small terms.
type factor []struct {
	at int
	c  int64
}

// power returns the distribution of the sum of n independent values like p, which comes from a die of so many sides.
//
// Write P = N/D, with D chosen so that N has few terms. Then Q = Pⁿ satisfies
// N·D·Q′ = n·(N′·D − N·D′)·Q, which gives each coefficient of Q from a few
// earlier ones. For a fair die that is three, however many sides it has.
func (w *weigher) power(p poly, n, sides int) poly {
	switch {
	case n == 0:
		return point(0)
	case n == 1 || len(p.weights) == 0:
		return p
	}
	p.weights, p.den = reduced(p.weights, p.den)
	size, bits := float64(n)*float64(len(p.weights)-1)+1, float64(n)*log2(p.den)
	w.hold(size, bits)
	top, bottom := asQuotient(p, sides)
	work := size * float64(max(len(top)*len(bottom), min(w.steps, len(p.weights)*3/4))+2) * (10 + mulWork(bits, bitsOf(p.den)))
	if work > 2*packedWork(size/2+1, size/2+1, bits) {
		w.foresee(packedWork(size/2+1, size/2+1, bits))
		products := p.shape().power(n / 2)
		square := products.times(products)
		w.foresee(square + products.times(p.shape().power(n%2)))
		half := w.power(p, n/2, sides)
		return w.times(w.times(half, half), w.power(p, n%2, sides))
	}
	w.foresee(work)
	return w.solve(recurrenceOf(p, n, top, bottom), work)
}

// A recurrence gives a distribution from its first weight: k·a₀·q[k] is the
// sum over j ≥ 1 of (c_j − k·a_j)·q[k−j]. a and c have terms in the same places.
type recurrence struct {
	a, c       []monomial
	values     span
	first, den *big.Int
}

// recurrenceOf returns the recurrence for the sum of n values like p, which is top/bottom.
func recurrenceOf(p poly, n int, top []monomial, bottom factor) recurrence {
	return recurrence{
		a:      spread(top, bottom, func(int, int) int64 { return 1 }),
		c:      spread(top, bottom, func(i, j int) int64 { return int64(n)*int64(i-j) + int64(i+j) }),
		values: p.span().scaled(n),
		first:  raise(&p.weights[0], n),
		den:    raise(p.den, n),
	}
}

// plus returns the recurrence for the sum of two independent values. The a's
// multiply, and the c's follow the rule for the derivative of a product.
func (r recurrence) plus(s recurrence) recurrence {
	cross := func(all, x, y []monomial) []monomial {
		for _, m := range x {
			for _, n := range y {
				all = append(all, monomial{m.at + n.at, new(big.Int).Mul(m.c, n.c)})
			}
		}
		return all
	}
	return recurrence{
		a:      collect(cross(nil, r.a, s.a)),
		c:      collect(cross(cross(nil, r.c, s.a), r.a, s.c)),
		values: span{r.values.lo + s.values.lo, r.values.hi + s.values.hi},
		first:  product(r.first, s.first),
		den:    product(r.den, s.den),
	}
}

// solve runs a recurrence, which it uses up, for so much work.
func (w *weigher) solve(r recurrence, work float64) poly {
	if p, ok := w.sketch(work, r.values, r.den); ok {
		return p
	}
	w.charge(work)
	a, c := r.a, r.c
	q := w.zeros(r.values, r.den.BitLen()+a[0].c.BitLen(), r.den)
	q.weights[0].Set(r.first)
	var sum, term, divisor, rest big.Int
	for k := 1; k < len(q.weights); k++ {
		sum.SetBits(sum.Bits()[:0])
		for j := 1; j < len(a); j++ {
			c[j].c.Sub(c[j].c, a[j].c)
			if at := a[j].at; at <= k && j == 1 {
				sum.Mul(c[j].c, &q.weights[k-at])
			} else if at <= k {
				sum.Add(&sum, term.Mul(c[j].c, &q.weights[k-at]))
			}
		}
		q.weights[k].QuoRem(&sum, divisor.Add(&divisor, a[0].c), &rest)
		if k%1024 == 0 {
			w.poll()
		}
	}
	return q
}

// A term has at least largePool dice, and a recurrence at most longestRecurrence
// terms, for one recurrence to be quicker than multiplying the terms' own.
const (
	largePool         = 50
	longestRecurrence = 200
)

func unlabeled(n node) node {
	if n.op == opLabel {
		return n.args[0]
	}
	return n
}

// isLargePool reports whether a term is many dice, each of which adds to it alone and within bounds.
func isLargePool(term node) bool {
	n := unlabeled(term)
	return n.op == opDice && n.n >= largePool &&
		!slices.ContainsFunc(n.mods, func(m modifier) bool { return m.keeps() || m.explodes() || m.marks() })
}

// pools returns the sum of the large terms of dice, such as 1000d6+1000d8, and
// the terms that it leaves. With no such term, sum is empty.
func (w *weigher) pools(terms []node) (sum table, rest []node) {
	var all recurrence
	for _, term := range terms {
		if !isLargePool(term) {
			rest = append(rest, term)
			continue
		}
		n := unlabeled(term)
		fresh := w.uniform(n.faces())
		die := w.through(fresh, fresh, n.mods).table()
		if term.inverse {
			die = w.negate(die)
		}
		p := w.poly(die)
		p.weights, p.den = reduced(p.weights, p.den)
		w.hold(float64(n.n)*float64(len(p.weights)), float64(n.n)*log2(p.den))
		top, bottom := asQuotient(p, 0)
		if len(top)*len(bottom) > longestRecurrence/10 || len(all.a) > longestRecurrence {
			rest = append(rest, term)
			continue
		}
		if own := recurrenceOf(p, int(n.n), top, bottom); all.a == nil {
			all = own
		} else {
			all = all.plus(own)
		}
		w.hold(float64(all.values.size()), bitsOf(all.den))
	}
	if all.a == nil {
		return table{}, terms
	}
	work := float64(all.values.size()) * float64(len(all.a)+2) * (10 + mulWork(bitsOf(all.den), bitsOf(all.a[0].c)))
	return w.solve(all, work).table(), rest
}

// log2 is a little over the logarithm of x, and near enough for estimates.
func log2(x *big.Int) float64 {
	if x.BitLen() > 8 {
		return bitsOf(x)
	}
	v := uint64(x.Int64())
	v *= v
	v *= v
	return bitsOf(new(big.Int).SetUint64(v*v)) / 8
}

// raise returns a new xⁿ. While that fits in a word, it takes one allocation.
func raise(x *big.Int, n int) *big.Int {
	if n > 62 || x.BitLen()*n > 62 {
		return new(big.Int).Exp(x, big.NewInt(int64(n)), nil)
	}
	result := int64(1)
	for range n {
		result *= x.Int64()
	}
	return big.NewInt(result)
}

// asQuotient returns N and D such that p = N/D. Multiplying by 1−x cancels runs
// of equal weights, and by sides−x^sides the repeats of an exploding die.
func asQuotient(p poly, sides int) (top []monomial, bottom factor) {
	var steps, present int
	for i := range p.weights {
		present += p.weights[i].Sign()
		steps += oneIf(i == 0 || p.weights[i].Cmp(&p.weights[i-1]) != 0)
	}
	if 2*steps >= present {
		for i := range p.weights {
			if p.weights[i].Sign() != 0 {
				top = append(top, monomial{i, &p.weights[i]})
			}
		}
		return top, factor{{0, 1}}
	}
	before := new(big.Int)
	for i := range p.weights {
		if x := &p.weights[i]; x.Cmp(before) != 0 {
			top, before = append(top, monomial{i, new(big.Int).Sub(x, before)}), x
		}
	}
	top = append(top, monomial{len(p.weights), new(big.Int).Neg(before)})
	if s := int64(sides); len(top) > 12 && sides > 1 {
		fewer := spread(top, factor{{0, s}, {sides, -1}}, func(int, int) int64 { return 1 })
		fewer = slices.DeleteFunc(fewer, func(m monomial) bool { return m.c.Sign() == 0 })
		if 2*len(fewer) < len(top) {
			return fewer, factor{{0, s}, {1, -s}, {sides, -1}, {sides + 1, 1}}
		}
	}
	return top, factor{{0, 1}, {1, -1}}
}

// spread multiplies two polynomials, scaling the product of their terms in x^i and x^j by scale(i, j).
func spread(a []monomial, b factor, scale func(i, j int) int64) []monomial {
	all := make([]monomial, 0, len(a)*len(b))
	var small big.Int
	for _, x := range a {
		for _, y := range b {
			c := new(big.Int).Mul(x.c, small.SetInt64(y.c))
			all = append(all, monomial{x.at + y.at, c.Mul(c, small.SetInt64(scale(x.at, y.at)))})
		}
	}
	return collect(all)
}

// collect sorts terms and adds up those of one degree. It keeps those that come to 0.
func collect(all []monomial) []monomial {
	slices.SortFunc(all, func(x, y monomial) int { return cmp.Compare(x.at, y.at) })
	out := all[:1]
	for _, m := range all[1:] {
		if last := out[len(out)-1]; last.at == m.at {
			last.c.Add(last.c, m.c)
		} else {
			out = append(out, m)
		}
	}
	return out
}
