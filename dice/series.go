package dice

import (
	"math"
	"math/big"
	"slices"
)

// A series is what one die adds, with no explosion cut short, as the power series
// top/(1−again). The die adds nothing negative, and each explosion at least 1, so
// low totals take only a few explosions.
type series struct {
	top, again poly // some of top's weights may be negative
	// top/x^lo is the sum of terms, divided by 1−x if it has runs.
	terms []monomial
	runs  bool
}

// ends reports whether the die has a highest value.
func (s series) ends() bool { return len(s.again.weights) == 0 }

// seriesOf returns the series for one of n's dice under mods, if it has one.
func (w *weigher) seriesOf(n *node, mods []modifier) (s series, ok bool) {
	before, rest := splitAt(mods, modifier.chains)
	if slices.ContainsFunc(mods, modifier.keeps) || len(rest) > 1 && (rest[0].kind == compound || slices.ContainsFunc(rest[1:], modifier.chains)) ||
		len(rest) > 0 && slices.ContainsFunc(before, modifier.addsDice) {
		return series{}, false
	}
	defer func(was bool) { w.rehearsing = was }(w.rehearsing)
	w.rehearsing = false // the true weights decide how long the series is
	fresh := w.uniform(n.faces())
	s = series{top: w.through(fresh, fresh, before), again: poly{1, nil, bigOne}}
	if len(rest) > 0 {
		hit, miss := w.split(s.top, rest[0].test)
		again, stop := w.extraRolls(fresh, rest[0])
		for _, p := range []*poly{&hit, &miss, &again, &stop} {
			*p = w.through(*p, fresh, rest[1:])
		}
		if len(again.weights) == 0 || again.lo < 1 {
			return series{}, false
		}
		// The die is miss + hit·stop/(1−again).
		plus, minus := w.either(miss, w.times(hit, stop)), w.times(miss, again)
		s.top = w.zeros(span{plus.lo, max(plus.span().hi, minus.span().hi)}, 0, product(plus.den, minus.den))
		s.top.addShifted(plus, 0, minus.den, new(big.Int))
		s.top.addShifted(minus, 0, new(big.Int).Neg(plus.den), new(big.Int))
		s.again.lo = again.lo
		s.again.weights, s.again.den = reduced(again.weights, again.den)
	}
	s.top = s.top.trimmed()
	s.top.weights, s.top.den = reduced(s.top.weights, s.top.den)
	terms, bottom := asQuotient(s.top, 0)
	s.terms, s.runs = terms, len(bottom) > 1
	return s, s.top.lo >= 0
}

// ceiling returns a total that a count of dice passes with a chance under
// allowance. By Chernoff's bound, that chance is under E[z^total]/z^ceiling for any z over 1.
func (s series) ceiling(counts table, allowance float64) int64 {
	top, again, count := s.top.table().generating(), s.again.table().generating(), counts.generating()
	least := float64(math.MaxInt32)
	for logZ := 4.0; logZ > 1e-7; logZ *= 0.8 {
		if z := math.Exp(logZ); again(z) < 0.999 {
			if total := math.Log(count(top(z)/(1-again(z)))/allowance) / logZ; total < least {
				least = max(total, 0)
			}
		}
	}
	return max(int64(least), counts.values[0].num*s.top.lo) + 1
}

// generating returns the function E[z^value], for whole values.
func (t table) generating() func(z float64) float64 {
	chances := make([]float64, len(t.values))
	for i := range chances {
		chances[i] = share(&t.weights[i], t.den).Float64()
	}
	return func(z float64) (sum float64) {
		for i, v := range t.values {
			sum += chances[i] * math.Pow(z, float64(v.num))
		}
		return sum
	}
}

// seriesSum returns the distribution of the sum of a count of dice, with the
// totals over ceiling folded into the highest that is left, and the chance of those.
//
// It is Horner's rule on the counts' polynomial, at the die's series. The first
// denominator already allows for every explosion that fits under the ceiling.
func (w *weigher) seriesSum(counts table, die series, ceiling int64) (sum poly, cut Fraction) {
	most, explosions := counts.values[len(counts.values)-1].num, ceiling/die.again.lo*int64(oneIf(!die.ends()))
	startBits := bitsOf(counts.den) + float64(explosions)*log2(die.again.den)
	// under returns the totals that matter with so many dice still to come.
	under := func(count int64) span {
		highest := max(ceiling-count*die.top.lo, 0)
		if die.ends() {
			highest = min(highest, (most-count)*die.top.span().hi)
		}
		return span{0, highest}
	}
	stepWork := func(count int64) (work float64) {
		size, bits := float64(under(count).size()), startBits+float64(most-count)*log2(die.top.den)
		return size * float64(len(die.terms)+2*len(die.again.weights)+2) * mulWork(bits, 0) / 2
	}
	var work float64
	for count := range most {
		work += stepWork(count)
	}
	w.foresee(work)
	w.hold(float64(under(0).size()), startBits+float64(most)*log2(die.top.den))
	scale := raise(die.again.den, int(explosions))
	den := product(product(counts.den, scale), raise(die.top.den, int(most)))
	if p, ok := w.sketch(work, span{counts.values[0].num * die.top.lo, under(0).hi}, den); ok {
		return p, Fraction{}
	}

	sum = w.zeros(under(0), den.BitLen()+die.again.den.BitLen(), den)
	var next, term big.Int
	for count, i := most, len(counts.values)-1; count >= 0; count-- {
		if count < most {
			w.charge(stepWork(count))
			die.multiply(sum.weights[:under(count).size()], &next, &term)
			scale.Mul(scale, die.top.den)
		}
		if i >= 0 && counts.values[i].num == count {
			sum.weights[0].Add(&sum.weights[0], term.Mul(scale, &counts.weights[i]))
			i--
		}
	}
	sum = sum.trimmed()
	rest := new(big.Int).Sub(den, &sum.mass().weights[0])
	highest := &sum.weights[len(sum.weights)-1]
	highest.Add(highest, rest)
	return sum, share(rest, den)
}

// multiply multiplies the first terms of a power series by s, in place, but for top's denominator.
func (s series) multiply(weights []big.Int, sum, term *big.Int) {
	add := func(x, factor *big.Int) {
		if isOne(factor) {
			sum.Add(sum, x)
		} else {
			sum.Add(sum, term.Mul(x, factor))
		}
	}
	for at := len(weights) - 1; at >= 0; at-- {
		sum.SetBits(sum.Bits()[:0])
		for _, m := range s.terms {
			if from := at - int(s.top.lo) - m.at; from >= 0 {
				add(&weights[from], m.c)
			}
		}
		weights[at].Set(sum)
	}
	for at := 1; at < len(weights) && s.runs; at++ {
		weights[at].Add(&weights[at], &weights[at-1])
	}
	for at := int(s.again.lo); at < len(weights) && !s.ends(); at++ {
		sum.SetBits(sum.Bits()[:0])
		for j := range min(len(s.again.weights), at-int(s.again.lo)+1) {
			add(&weights[at-int(s.again.lo)-j], &s.again.weights[j])
		}
		sum.QuoRem(sum, s.again.den, term)
		weights[at].Add(&weights[at], sum)
	}
}
