package dice

import "slices"

// groupByHands keeps the members from one place to another, in ascending order.
// A hand holds each value's rank among all the values, which need not be whole.
func (w *weigher) groupByHands(members []table, from, to int, counts []modifier) table {
	if len(counts) > 0 {
		for i, t := range members {
			members[i] = w.transform(t, func(v ratio) ratio { return standIn(v, counts) })
		}
	}
	var values []ratio
	for _, t := range members {
		values = append(values, t.values...)
	}
	early := modifier{kind: keepLowest, n: to}
	if len(members)-from < to {
		early = modifier{kind: keepHighest, n: len(members) - from}
		from, to = 0, to-from
	}
	w.foresee(float64(len(members[0].values)) * laterValues(members, 1, early) * handWork)
	w.pause(float64(len(values)) * handWork)
	slices.SortFunc(values, ratio.compare)
	pools := emptyHand()
	for at, t := range members {
		one := noHands(t.den)
		for i, v := range t.values {
			place, _ := slices.BinarySearchFunc(values, v, ratio.compare)
			w.note(one, []byte(handOf(int64(place))), &t.weights[i], nil)
		}
		pools = w.deal(pools, one, laterValues(members, at+1, early), []modifier{early})
	}
	return pools.table(func(h hand) ratio {
		sum := whole(0)
		for i := from; i < to; i++ {
			sum = must(opSum.binary(sum, score(values[h.at(i)], counts), false))
		}
		return sum
	})
}

// laterValues counts the values of the members from next on, for as long as
// those before leave no fewer hands: while the hand has room, or the member can be dropped from any.
func laterValues(members []table, next int, early modifier) (count float64) {
	worst := func(t table) ratio { return t.values[0] }
	if early.kind == keepLowest {
		worst = func(t table) ratio { return t.values[len(t.values)-1].negated() }
	}
	for at := next; at < len(members); at++ {
		count += float64(len(members[at].values))
		noWorse := 0
		for _, t := range members[:at] {
			noWorse += oneIf(worst(t).compare(worst(members[at])) >= 0)
		}
		if at >= early.n && noWorse < early.n || at > next+20 {
			break
		}
	}
	return count
}

// standIn returns one value for all those that lie on the same side of each end of the tests in counts.
func standIn(v ratio, counts []modifier) ratio {
	below, above := everything.lo, everything.hi
	for _, m := range counts {
		for _, end := range [2]int64{m.test.lo, m.test.hi} {
			switch at := whole(end); {
			case end == endless || end == -endless:
			case at == v:
				return v
			case at.compare(v) < 0 && at.compare(below) > 0:
				below = at
			case at.compare(v) > 0 && at.compare(above) < 0:
				above = at
			}
		}
	}
	near, ok := below.add(ratio{1, 2})
	if below.den == 0 {
		near, ok = above.add(ratio{-1, 2})
	}
	if !ok {
		return v
	}
	return near
}
