package dice

import (
	"math/big"
	"math/bits"
	"slices"
)

// A poly gives the chances of the whole numbers from lo upward, as the
// coefficients of a polynomial: multiplying two adds their values. It may be
// only part of a distribution, or empty. Once built it is never modified, and
// its weights may be shared.
type poly struct {
	lo      int64
	weights []big.Int
	den     *big.Int
}

var unit = []big.Int{*big.NewInt(1)}

// point is a value that is certain.
func point(v int64) poly { return poly{v, unit, bigOne} }

func (p poly) span() span { return span{p.lo, p.lo + int64(len(p.weights)) - 1} }

// zeros returns a poly to fill, whose weights have room for so many bits in one allocation.
func (w *weigher) zeros(s span, room int, den *big.Int) poly {
	w.reserve(float64(s.size()), float64(room))
	p := poly{s.lo, make([]big.Int, s.size()), den}
	each := room/bits.UintSize + 2
	slab := make([]big.Word, len(p.weights)*each)
	for i := range p.weights {
		p.weights[i].SetBits(slab[i*each : i*each : (i+1)*each])
	}
	return p
}

// uniform is a fair die.
func (w *weigher) uniform(faces span) poly {
	w.reserve(float64(faces.size()), 0)
	return poly{faces.lo, slices.Repeat(unit, int(faces.size())), big.NewInt(faces.size())}
}

func (p poly) trimmed() poly {
	for len(p.weights) > 0 && p.weights[0].Sign() == 0 {
		p.lo, p.weights = p.lo+1, p.weights[1:]
	}
	for len(p.weights) > 0 && p.weights[len(p.weights)-1].Sign() == 0 {
		p.weights = p.weights[:len(p.weights)-1]
	}
	return p
}

func (p poly) table() table {
	t := table{make([]ratio, 0, len(p.weights)), p.weights, p.den, nil}
	for i := range p.weights {
		if p.weights[i].Sign() != 0 {
			t.values = append(t.values, whole(p.lo+int64(i)))
		}
	}
	if len(t.values) < len(t.weights) {
		t.weights = slices.DeleteFunc(slices.Clone(t.weights), func(x big.Int) bool { return x.Sign() == 0 })
	}
	return t
}

// mass is the chance of any of p's values, as a poly for the value 0.
func (p poly) mass() poly {
	sum := make([]big.Int, 1)
	for i := range p.weights {
		sum[0].Add(&sum[0], &p.weights[i])
	}
	return poly{0, sum, p.den}.trimmed()
}

// split parts the values that meet a test from those that miss it.
func (w *weigher) split(p poly, test span) (hit, miss poly) {
	in := p.span().meet(test)
	if in.empty() {
		return poly{den: bigOne}, p
	}
	w.reserve(float64(len(p.weights)), 0)
	hit, miss = poly{in.lo, p.weights[in.lo-p.lo : in.hi-p.lo+1], p.den}, poly{p.lo, slices.Clone(p.weights), p.den}
	clear(miss.weights[in.lo-p.lo : in.hi-p.lo+1])
	return hit.trimmed(), miss.trimmed()
}

// relabel moves each value v to f(v), which lies in the given span.
func (w *weigher) relabel(p poly, into span, f func(int64) int64) poly {
	out := w.zeros(into, p.den.BitLen(), p.den)
	for i := range p.weights {
		sum := &out.weights[f(p.lo+int64(i))-into.lo]
		sum.Add(sum, &p.weights[i])
	}
	return out.trimmed()
}

// reduced returns the weights and their denominator with no common factor.
func reduced(weights []big.Int, den *big.Int) ([]big.Int, *big.Int) {
	common := new(big.Int).Set(den)
	for i := range weights {
		if x := &weights[i]; common.IsInt64() && x.IsInt64() {
			common.SetInt64(gcd(common.Int64(), x.Int64()))
		} else {
			common.GCD(nil, nil, common, x)
		}
		if isOne(common) {
			return weights, den
		}
	}
	out := make([]big.Int, len(weights))
	for i := range out {
		out[i].Quo(&weights[i], common)
	}
	return out, new(big.Int).Quo(den, common)
}

func lcm(a, b *big.Int) *big.Int {
	_, den := share(bigOne, a).Add(share(bigOne, b)).terms()
	return den
}

// addShifted adds src × factor to p, with src's values raised by shift. No
// weight may become negative. tmp is scratch space.
func (p poly) addShifted(src poly, shift int64, factor, tmp *big.Int) {
	if len(src.weights) == 0 || factor.Sign() == 0 {
		return
	}
	dst := p.weights[src.lo+shift-p.lo:]
	words, positive, one := factor.Bits(), factor.Sign() > 0, isOne(factor)
	for i := range src.weights {
		switch x := src.weights[i].Bits(); {
		case len(x) == 0:
		case positive && len(x)*len(words) <= 8: // as most weights are
			sum := dst[i].Bits()
			for len(sum) < len(x)+len(words)-1 {
				sum = append(sum, 0)
			}
			dst[i].SetBits(mulAddWords(sum, x, words))
		case one:
			dst[i].Add(&dst[i], &src.weights[i])
		default:
			dst[i].Add(&dst[i], tmp.Mul(&src.weights[i], factor))
		}
	}
}

// addProduct adds a × b × factor to p. It is quickest when b is the shorter.
func (p poly) addProduct(a, b poly, factor *big.Int, tmp *[2]big.Int) {
	for i := range b.weights {
		f := &b.weights[i]
		if isOne(f) {
			f = factor
		} else {
			f = tmp[0].Mul(f, factor)
		}
		p.addShifted(a, b.lo+int64(i), f, &tmp[1])
	}
}

// either adds the chances of two cases that exclude each other.
func (w *weigher) either(a, b poly) poly {
	switch {
	case len(a.weights) == 0:
		return b
	case len(b.weights) == 0:
		return a
	}
	den := lcm(a.den, b.den)
	values := span{min(a.lo, b.lo), max(a.span().hi, b.span().hi)}
	var work float64
	for _, p := range [2]poly{a, b} {
		work += float64(len(p.weights)) * mulWork(bitsOf(p.den), bitsOf(den)-bitsOf(p.den))
	}
	if p, ok := w.sketch(work, values, den); ok {
		return p
	}
	w.charge(work)
	out := w.zeros(values, den.BitLen(), den)
	var scale, tmp big.Int
	for _, p := range [2]poly{a, b} {
		out.addShifted(p, 0, scale.Quo(den, p.den), &tmp)
	}
	return out
}

// times returns the distribution of the sum of two independent values, over the product of their denominators.
func (w *weigher) times(a, b poly) poly {
	if len(a.weights) < len(b.weights) {
		a, b = b, a
	}
	switch {
	case len(b.weights) == 0:
		return b
	case isOne(b.den):
		return poly{a.lo + b.lo, a.weights, a.den}
	}
	den := product(a.den, b.den)
	values := span{a.lo + b.lo, a.span().hi + b.span().hi}
	slot := den.BitLen()/bits.UintSize + 1
	direct, packed := timesWork(float64(len(a.weights)), bitsOf(a.den), float64(len(b.weights)), bitsOf(b.den), bitsOf(den))
	if p, ok := w.sketch(min(direct, packed), values, den); ok {
		return p
	}
	w.charge(min(direct, packed))
	if direct <= packed {
		out := w.zeros(values, den.BitLen(), den)
		out.addProduct(a, b, bigOne, new([2]big.Int))
		return out
	}
	// Kronecker substitution: pack each poly into one number, and let math/big multiply them.
	w.reserve(float64(values.size()), bitsOf(den))
	words := new(big.Int).Mul(a.pack(slot), b.pack(slot)).Bits()
	out := poly{values.lo, make([]big.Int, values.size()), den}
	for i := range out.weights {
		from, to := min(i*slot, len(words)), min((i+1)*slot, len(words))
		out.weights[i].SetBits(words[from:to:to])
	}
	return out
}

// timesWork is the work of each way to multiply two polys, the longer first.
func timesWork(long, longBits, short, shortBits, bits float64) (direct, packed float64) {
	return long * short * mulWork(longBits, shortBits), packedWork(long, short, bits)
}

// A shape is how many weights a poly has, and at least how many bits in each.
// That is enough to foresee the work of a product.
type shape struct{ size, bits float64 }

func (p poly) shape() shape { return shape{float64(len(p.weights)), bitsOf(p.den) - 1} }

// power returns the shape of the sum of n values like s.
func (s shape) power(n int) shape { return shape{float64(n)*(s.size-1) + 1, float64(n) * s.bits} }

// times makes s the shape of its product with t, and returns the least work of that.
func (s *shape) times(t shape) float64 {
	long, short := *s, t
	if long.size < short.size {
		long, short = short, long
	}
	*s = shape{s.size + t.size - 1, s.bits + t.bits}
	if short.bits == 0 {
		return 0
	}
	direct, packed := timesWork(long.size, long.bits, short.size, short.bits, s.bits)
	return min(direct, packed) + s.work()
}

// work is what is charged for the memory of a poly.
func (s shape) work() float64 { return 3 * s.size * (64 + s.bits/8) }

func (p poly) pack(slot int) *big.Int {
	words := make([]big.Word, len(p.weights)*slot)
	for i := range p.weights {
		copy(words[i*slot:], p.weights[i].Bits())
	}
	return new(big.Int).SetBits(words)
}

// packedWork is the work of Karatsuba's multiplication on two packed polys, the longer first.
func packedWork(long, short, slotBits float64) float64 {
	size, pieces := short*(1+slotBits/64), long/short
	for size > 32 {
		size, pieces = size/2, pieces*3
	}
	return 500 + 30*long + pieces*size*size
}
