package dice

import (
	"math/big"
	"slices"
)

// group returns the distribution of a group, by the quickest method that fits it.
func (w *weigher) group(n *node, limit int64) table {
	keeps, counts := splitAt(n.mods, modifier.counts)
	size := len(n.args)
	from, to := window(size, keeps...)
	if to-from == size && len(counts) == 0 {
		return w.sum(n.args, limit)
	}
	if to-from > 1 || len(counts) > 0 {
		limit = endless
	}
	members := w.each(n.args, limit)
	scored := func(v ratio) ratio { return score(v, counts) }
	switch {
	case to-from == size:
		sum := w.transform(members[0], scored)
		for _, t := range members[1:] {
			sum = w.add(sum, w.transform(t, scored))
		}
		return sum
	case from == size-1:
		return w.transform(w.extreme(members, opMax), scored)
	case to == 1:
		return w.transform(w.extreme(members, opMin), scored)
	case members[0].isDense() && !slices.ContainsFunc(n.args, func(m node) bool { return !m.equal(&n.args[0]) }):
		return w.keep(w.poly(members[0]), size, from, to, func(v int64) poly { return point(scoreDie(v, counts)) }).table()
	}
	if len(counts) == 0 && (from == 0 || to == size) && !slices.ContainsFunc(members, func(t table) bool { return !t.isDense() }) {
		if to == size {
			return w.keepHighest(members, to-from)
		}
		for i, t := range members {
			members[i] = w.negate(t)
		}
		return w.negate(w.keepHighest(members, to))
	}
	var sum table
	if !w.tries(func() { sum = w.groupByHands(members, from, to, counts) }) {
		return point(1).table() // a sketch, of the least size
	}
	return sum
}

// keepHighest returns the sum of the k highest of dense members that may differ.
//
// If the kth highest is t, the sum is k·t plus whatever the members exceed t by.
// And it is t when fewer than k members are above t, but not fewer than k are at least t.
func (w *weigher) keepHighest(members []table, k int) table {
	dice, den := make([]poly, len(members)), bigOne
	var lows, highs []int64
	for i, t := range members {
		dice[i], den = w.poly(t), product(den, t.den)
		lows, highs = append(lows, dice[i].lo), append(highs, dice[i].span().hi)
	}
	slices.Sort(lows)
	slices.Sort(highs)
	kth := span{lows[len(lows)-k], highs[len(highs)-k]}
	sum := w.zeros(span{kth.lo, highs[len(highs)-1]}.scaled(k), den.BitLen()+1, den)
	var scale, tmp big.Int
	for t := kth.lo; t <= kth.hi; t++ {
		before := w.work
		for _, cutoff := range []int64{t + 1, t} {
			for _, excess := range w.excesses(dice, k, t, cutoff) {
				if scale.Quo(den, excess.den); cutoff == t {
					scale.Neg(&scale)
				}
				sum.addShifted(excess, int64(k)*t, &scale, &tmp)
			}
		}
		if w.skips((w.work - before) * float64(kth.hi-t) / 4) {
			break
		}
	}
	if w.sketched {
		values := span{sumOf(lows[len(lows)-k:]), sumOf(highs[len(highs)-k:])}
		return poly{values.lo, w.madeUp(int(values.size())), den}.table()
	}
	return sum.trimmed().table()
}

func sumOf(values []int64) (sum int64) {
	for _, v := range values {
		sum += v
	}
	return sum
}

// excesses returns, for each j below k, how far the dice exceed t in all when just j of them reach cutoff.
func (w *weigher) excesses(dice []poly, k int, t, cutoff int64) []poly {
	sums := slices.Repeat([]poly{{den: bigOne}}, k)
	sums[0] = point(0)
	for _, die := range dice {
		high, low := w.split(die, span{cutoff, endless})
		high.lo, low = high.lo-t, low.mass()
		for j := k - 1; j > 0; j-- {
			sums[j] = w.either(w.times(sums[j], low), w.times(sums[j-1], high))
		}
		sums[0] = w.times(sums[0], low)
	}
	return sums
}
