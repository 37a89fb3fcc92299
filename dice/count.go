package dice

import (
	"math/big"
	"slices"
)

// counted returns the distribution of a term whose count of dice is computed.
func (w *weigher) counted(n *node, mods []modifier) poly {
	uncut := w.uncut
	counts := w.transform(w.node(&n.args[0], endless), opFloor.unary)
	last := len(counts.values) - 1
	must(0, checkDice(counts.values[0].num, 1, w.limit))
	must(0, checkDice(counts.values[last].num, 1, w.limit))
	if !uncut.Equal(w.uncut) && w.depth == autoDepth && slices.ContainsFunc(mods, modifier.chains) {
		return w.openCount(n, mods, counts)
	}
	cuts := w.setDepths(n, mods, int(counts.values[last].num), endless, w.allowance())
	w.uncut = w.uncut.Mul(w.uncutBy(cuts))
	if most := counts.values[last].num; last >= manyCounts && most < 2*int64(last) && len(cuts) == 0 {
		if die, ok := w.seriesOf(n, mods); ok && die.ends() && len(die.terms) <= fewTerms {
			sum, _ := w.seriesSum(counts, die, most*die.top.span().hi)
			return sum
		}
	}
	return w.mix(counts, func(i int) poly { return w.dice(n, mods, int(counts.values[i].num)) })
}

// Adding one die at a time beats weighing each count alone when there are manyCounts, of a die with fewTerms.
const (
	manyCounts = 16
	fewTerms   = 12
)

// mix returns the distribution of a total that is like given(i) when the count has its ith value.
func (w *weigher) mix(counts table, given func(i int) poly) (sum poly) {
	for i := len(counts.values) - 1; i >= 0; i-- { // the largest first, since it foretells the rest
		before := w.work
		sum = w.either(sum, w.times(given(i), poly{0, counts.weights[i : i+1], counts.den}))
		w.foresee((w.work - before) * float64(i) / 4)
	}
	return sum
}

// openCount returns the distribution of exploding dice whose count explodes
// too. The rare large counts would be nearly all of the work, so half of the
// weight that may be cut goes to folding them into one.
func (w *weigher) openCount(n *node, mods []modifier, counts table) poly {
	allowance := w.allowance() / 2
	counts, folded := foldTail(counts, allowance)
	w.uncut = w.uncut.Mul(certain.Sub(folded))
	w.setDepths(n, mods, 1, endless, allowance) // for !o
	if die, ok := w.seriesOf(n, mods); ok {
		sum, cut := w.seriesSum(counts, die, die.ceiling(counts, allowance))
		w.uncut = w.uncut.Mul(certain.Sub(cut))
		return sum
	}
	// Each count may have the same weight cut, so the rare ones are followed least far.
	var uncut Fraction
	sum := w.mix(counts, func(i int) poly {
		count, p := int(counts.values[i].num), share(&counts.weights[i], counts.den)
		cuts := w.setDepths(n, mods, count, endless, allowance/float64(len(counts.values))/p.Float64())
		uncut = uncut.Add(p.Mul(w.uncutBy(cuts)))
		return w.dice(n, mods, count)
	})
	w.uncut = w.uncut.Mul(uncut)
	return sum
}

// foldTail moves the highest values, which weigh under allowance, onto the one below them.
func foldTail(t table, allowance float64) (_ table, moved Fraction) {
	most, _ := new(big.Float).Mul(big.NewFloat(allowance), new(big.Float).SetInt(t.den)).Int(nil)
	last := len(t.values) - 1
	tail := new(big.Int).Set(&t.weights[last])
	for last > 0 && tail.Cmp(most) < 0 {
		last--
		tail.Add(tail, &t.weights[last])
	}
	moved = share(new(big.Int).Sub(tail, &t.weights[last]), t.den)
	return table{t.values[:last+1], append(t.weights[:last:last], *tail), t.den, t.lost()}, moved
}
