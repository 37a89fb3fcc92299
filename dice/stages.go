package dice

import (
	"cmp"
	"maps"
	"math"
	"math/big"
	"slices"
)

// handsThrough is through for a caller that needs the dice themselves, not
// their sum. It may apply early to them. The caller will deal the result to so
// many others like it.
func (w *weigher) handsThrough(die, fresh poly, mods, early []modifier, others int) hands {
	before, rest := splitAt(mods, modifier.addsDice)
	die = w.through(die, fresh, before)
	if len(rest) == 0 || len(die.weights) == 0 {
		return w.singles(die)
	}
	m, rest := rest[0], rest[1:]
	hit, miss := w.split(die, m.test)
	extra := emptyHand()
	if len(hit.weights) > 0 {
		again, stop := w.extraRolls(fresh, m)
		more, last := w.handsThrough(again, fresh, rest, early, 0), w.handsThrough(stop, fresh, rest, early, 0)
		extra = w.dealMany(m.n, extra, more, early, func(extra hands) hands {
			extra = w.merge(extra, last)
			if size := float64(len(extra.weights)); early == nil {
				w.foresee(size * size * handWork * float64(others))
			}
			return extra
		})
	}
	return w.merge(w.deal(w.handsThrough(hit, fresh, rest, early, 0), extra, 1, early), w.handsThrough(miss, fresh, rest, early, 0))
}

// A stage changes single dice, and then keeps some.
type stage struct {
	changes []modifier
	keep    modifier
	early   []modifier          // the keep, if it can be applied as the dice arrive, which leaves far fewer hands
	becomes func(v int64) hands // what a die from the stage before turns into
}

// diceByHands applies mods in stages, and then adds up what is left.
func (w *weigher) diceByHands(fresh poly, count int, mods []modifier) poly {
	var stages []stage
	for slices.ContainsFunc(mods, modifier.keeps) {
		changes, rest := splitAt(mods, modifier.keeps)
		s := stage{changes: changes, keep: rest[0]}
		if s.keep.kind == keepHighest || s.keep.kind == keepLowest {
			s.early = rest[:1]
		}
		s.becomes = memo(func(v int64) hands { return w.handsThrough(point(v), fresh, changes, s.early, 0) })
		stages, mods = append(stages, s), rest[1:]
	}
	adds := memo(func(v int64) poly { return w.through(point(v), fresh, mods) })

	// What the next step would cost for the first few dice foretells what it will for all that are kept.
	var next growth
	first, dealt := stages[0], 1
	from, to := window(count, first.keep)
	foretell := func(pool hands) hands {
		switch dealt++; {
		case dealt > to-from || len(pool.weights) > 100*fewHands:
			return pool
		case len(pool.weights) < fewHands:
			next = growth{deals: dealt}
		case len(stages) > 1:
			next.note(w.stageWork(pool.sorted(), stages[1]))
		default:
			work, _ := w.sumWork(pool.sorted(), pool.den, adds)
			next.note(work)
		}
		w.foresee(next.last * next.after(to-from-dealt))
		return pool
	}
	one := w.handsThrough(fresh, fresh, first.changes, first.early, count-1)
	pools := w.merge(noHands(bigOne), w.dealMany(count-1, one, one, first.early, foretell), first.keep)

	for _, s := range stages[1:] {
		all, out := pools.sorted(), noHands(bigOne)
		w.pause(w.stageWork(all, s))
		for h, pool := range folds(all, emptyHand(), w.joiner(s)) {
			out = w.mergeShare(out, pool, pools.weights[h], pools.den, s.keep)
		}
		pools = out
	}
	return w.sumOfHands(pools, adds)
}

func (w *weigher) joiner(s stage) func(pool hands, v int64) hands {
	return func(pool hands, v int64) hands { return w.deal(pool, s.becomes(v), 0, s.early) }
}

// stageWork estimates the least work of taking hands through a stage. A few of
// them can be most of it, so they are ranked, and each run is judged by its lightest.
func (w *weigher) stageWork(all []hand, s stage) (work float64) {
	if len(all) < fewHands {
		return 0
	}
	type ranked struct {
		hand
		ways float64 // as a logarithm
	}
	ways := memo(func(v int64) float64 { return math.Log(float64(len(s.becomes(v).weights))) })
	order := make([]ranked, len(all))
	for i, h := range all {
		order[i].hand = h
		for j := range h.size() {
			order[i].ways += ways(h.at(j))
		}
	}
	slices.SortStableFunc(order, func(a, b ranked) int { return cmp.Compare(a.ways, b.ways) })
	join := w.joiner(s)
	for len(order) > 16 {
		h, run := order[0].hand, len(order)/4
		pool, before := emptyHand(), w.work
		for j := range h.size() {
			before = w.work // all but the last value are shared with other hands
			pool = join(pool, h.at(j))
		}
		work += float64(run) * (w.work - before + dealWork(pool.kinds(), emptyHand().kinds(), 1, nil))
		w.foresee(work)
		order = order[run:]
	}
	return work
}

// sumWork returns the least work of sumOfHands, and the span of its totals.
func (w *weigher) sumWork(all []hand, den *big.Int, adds func(v int64) poly) (work float64, values span) {
	type outline struct {
		shape
		values span
	}
	grow := func(sum outline, v int64) outline {
		p := adds(v)
		work += sum.times(p.shape())
		return outline{sum.shape, span{sum.values.lo + p.lo, sum.values.hi + p.span().hi}}
	}
	values = span{endless, -endless}
	for _, sum := range folds(all, outline{shape: shape{1, 0}}, grow) {
		values = span{min(values.lo, sum.values.lo), max(values.hi, sum.values.hi)}
		work += handWork + sum.size*mulWork(sum.bits, bitsOf(den)/2)
		w.foresee(work)
	}
	return work, values
}

// sumOfHands returns the distribution of a hand's total, when each value v in it adds adds(v).
func (w *weigher) sumOfHands(pools hands, adds func(v int64) poly) poly {
	all := pools.sorted()
	work, values := w.sumWork(all, pools.den, adds)
	w.pause(work)

	// Hands whose totals have the same denominator are added up first.
	parts := map[string]poly{}
	var tmp big.Int
	for h, sum := range folds(all, point(0), func(sum poly, v int64) poly { return w.times(sum, adds(v)) }) {
		key := string(sum.den.Bytes())
		if parts[key].den == nil {
			parts[key] = w.zeros(values, 0, product(sum.den, pools.den))
		}
		w.charge(handWork + float64(len(sum.weights))*mulWork(bitsOf(sum.den), bitsOf(pools.weights[h])))
		parts[key].addShifted(sum, 0, pools.weights[h], &tmp)
		w.pause(0)
	}
	var total poly
	for _, key := range slices.Sorted(maps.Keys(parts)) {
		total = w.either(total, parts[key].trimmed())
	}
	return total
}
