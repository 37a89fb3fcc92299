package dice

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math/big"
	"slices"
	"sort"
)

// hands gives the chance of each collection of values. Following whole hands is
// slow, but works for any order of modifiers and any group.
type hands struct {
	*handSet
	den *big.Int
}

type handSet struct {
	weights map[hand]*big.Int
	order   []hand // as they came, since when a refusal comes must not depend on a map's order
}

func noHands(den *big.Int) hands { return hands{&handSet{weights: map[hand]*big.Int{}}, den} }

// emptyHand is certain to have no values.
func emptyHand() hands {
	return hands{&handSet{map[hand]*big.Int{"": big.NewInt(1)}, []hand{""}}, bigOne}
}

// A hand is values in ascending order, packed so that it can be a key.
type hand string

const valueBytes = 8

func handOf(values ...int64) hand {
	packed := make([]byte, 0, valueBytes*len(values))
	for _, v := range values {
		packed = binary.BigEndian.AppendUint64(packed, uint64(v)^1<<63) // so that bytes sort as values do
	}
	return hand(packed)
}

func (h hand) size() int { return len(h) / valueBytes }

func (h hand) slice(from, to int) hand { return h[from*valueBytes : to*valueBytes] }

func (h hand) at(i int) int64 { return int64(binary.BigEndian.Uint64([]byte(h.slice(i, i+1))) ^ 1<<63) }

// appendWith appends the values of both hands, in order.
func (h hand) appendWith(out []byte, other hand) []byte {
	for h != "" && other != "" {
		run := valueBytes
		if other[:run] < h[:run] {
			h, other = other, h
		}
		// Most of a long hand goes in one piece.
		run *= sort.Search(h.size(), func(i int) bool { return other[:valueBytes] < h.slice(i, i+1) })
		out, h = append(out, h[:run]...), h[run:]
	}
	return append(append(out, h...), other...)
}

// handWork is what is charged for adding up the chance of a hand, and rareWork
// what is added if the chance is too small for a machine word. Both are several
// times the time taken, because this method seldom knows early that it will fail.
const (
	handWork = 400
	rareWork = 1400
)

// rarity is about how many bits the chance weight/den takes.
func rarity(weight, den *big.Int) int { return den.BitLen() - weight.BitLen() - 1 }

func noteWork(bytes, rarity int) float64 {
	return float64(handWork + bytes + rareWork*oneIf(rarity > 63))
}

// note adds weight to a hand, once keeps are applied to its packed values.
func (w *weigher) note(into hands, packed []byte, weight *big.Int, keeps []modifier) {
	from, to := window(len(packed)/valueBytes, keeps...)
	packed = packed[from*valueBytes : to*valueBytes]
	w.work += noteWork(len(packed), rarity(weight, into.den))
	if sum := into.weights[hand(packed)]; sum != nil {
		sum.Add(sum, weight)
		return
	}
	w.hold(float64(len(into.weights)), float64(8*(len(packed)+handWork)))
	h := hand(packed)
	into.weights[h], into.order = new(big.Int).Set(weight), append(into.order, h)
}

// A kind of hand costs the same to deal as any other of that kind.
type kind struct{ size, rarity int }

func (all hands) kinds() map[kind]int {
	counts := map[kind]int{}
	for h, weight := range all.weights {
		counts[kind{h.size(), max(min(rarity(weight, all.den), 64), 0)}]++
	}
	return counts
}

func meanBytes(kinds map[kind]int) float64 {
	var sizes, count int
	for k, n := range kinds {
		sizes, count = sizes+n*k.size, count+n
	}
	return float64(valueBytes * sizes / count)
}

// dealWork is the least work of dealing hands of these kinds, if those of b come up so many times over.
func dealWork(a, b map[kind]int, times int, keeps []modifier) (work float64) {
	for x, m := range a {
		for y, n := range b {
			from, to := window(x.size+times*y.size, keeps...)
			work += float64(m) * float64(n) * noteWork((to-from)*valueBytes, x.rarity+times*y.rarity)
		}
	}
	return work
}

// deal joins two independent hands, and then applies keeps. Each hand of the
// result will later be joined to at least so many others.
func (w *weigher) deal(a, b hands, later float64, keeps []modifier) hands {
	end, each := 0.0, float64(handWork) // the work once this deal is done, and of one pair
	if pairs := float64(len(a.weights)) * float64(len(b.weights)); pairs > 1000 {
		w.foresee(pairs * handWork)
		end = w.work + dealWork(a.kinds(), b.kinds(), 1, keeps)
		each = (end - w.work) / pairs
	}
	if len(a.weights) < len(b.weights) {
		a, b = b, a
	}
	out, others := noHands(product(a.den, b.den)), b.order
	weights := make([]*big.Int, len(others))
	for i, y := range others {
		weights[i] = b.weights[y]
	}
	var (
		packed []byte
		weight big.Int
	)
	for k := range int64(len(a.order)) {
		// Neighbors give many of the same hands, so a scattered order shows sooner how many there will be.
		const prime = 1<<31 - 1
		x := a.order[k*prime%int64(len(a.order))]
		p := a.weights[x]
		for i, y := range others {
			packed = x.appendWith(packed[:0], y)
			w.note(out, packed, weight.Mul(p, weights[i]), keeps)
		}
		w.foresee(max(end-w.work, 0) + float64(len(out.weights))*later*each)
		w.pause(0)
	}
	return out
}

// A growth follows a figure that rises with each deal, as the number of hands
// does: about like the ways to choose so many of some number of values.
type growth struct {
	deals        int
	last, values float64
}

func (g *growth) note(figure float64) {
	if g.deals++; g.deals > 2 && g.last > 0 {
		g.values = 0.8 * max(figure/g.last-1, 0) * float64(g.deals) // it falls at first, so less is taken
	}
	g.last = figure
}

// after returns by how many times the figure will have risen after more deals.
func (g *growth) after(deals int) float64 {
	factor := 1.0
	for k := range deals {
		factor *= 1 + g.values/float64(g.deals+k+1)
	}
	return factor
}

// Under fewHands, work is too little to be worth foreseeing, and growth too uneven.
const fewHands = 200

// dealMany deals one into a pool so many times. After each deal, then may add to the pool.
func (w *weigher) dealMany(deals int, pool, one hands, keeps []modifier, then func(hands) hands) hands {
	var sizes growth
	width := float64(len(one.weights))
	for left := deals; left > 0; left-- {
		size := float64(len(pool.weights))
		w.foresee(size * width * float64(left) * handWork) // no deal makes the pool smaller
		if sizes.note(size); size > fewHands {
			a, b := pool.kinds(), one.kinds()
			work := dealWork(a, b, 1, keeps) * float64(left)
			if keeps == nil {
				work = 0
				for from := 0; from < left; from += 1 + from/8 {
					work += dealWork(a, b, 1+from, nil) * sizes.after(from) * float64(min(1+from/8, left-from))
				}
				w.hold(size*sizes.after(left), 8*(handWork+meanBytes(a)))
			}
			w.foresee(work)
		}
		pool = then(w.deal(pool, one, width*float64(left-1), keeps))
	}
	return pool
}

func (w *weigher) singles(p poly) hands {
	out := noHands(p.den)
	for i := range p.weights {
		if p.weights[i].Sign() != 0 {
			w.note(out, []byte(handOf(p.lo+int64(i))), &p.weights[i], nil)
		}
	}
	w.charge(0)
	return out
}

// merge adds other's chances to those of into, which it uses up, and applies keeps to them.
func (w *weigher) merge(into, other hands, keeps ...modifier) hands {
	return w.mergeShare(into, other, bigOne, bigOne, keeps...)
}

// mergeShare is merge for hands that come up with a chance of num/den.
func (w *weigher) mergeShare(into, other hands, num, den *big.Int, keeps ...modifier) hands {
	other.den = product(other.den, den)
	var scale, weight big.Int
	if scale.Rem(into.den, other.den).Sign() != 0 {
		den := lcm(into.den, other.den)
		scale.Quo(den, into.den)
		for _, p := range into.weights {
			p.Mul(p, &scale)
		}
		into.den = den
	}
	scale.Mul(weight.Quo(into.den, other.den), num)
	for _, h := range other.order {
		w.note(into, []byte(h), weight.Mul(other.weights[h], &scale), keeps)
	}
	w.pause(0)
	return into
}

// sorted lists the hands from the highest down. Those roll the most dice, so a refusal comes soonest.
func (all hands) sorted() []hand {
	return slices.SortedFunc(slices.Values(all.order), func(a, b hand) int { return cmp.Compare(b, a) })
}

// folds yields each of some sorted hands, with its values joined to start one
// by one. Neighbors share the work of the values that they begin with.
func folds[T any](all []hand, start T, join func(T, int64) T) iter.Seq2[hand, T] {
	return func(yield func(hand, T) bool) {
		partial, last := []T{start}, hand("")
		for _, h := range all {
			same := 0
			for same < min(h.size(), last.size()) && h.at(same) == last.at(same) {
				same++
			}
			partial, last = partial[:same+1], h
			for i := same; i < h.size(); i++ {
				partial = append(partial, join(partial[i], h.at(i)))
			}
			if !yield(h, partial[h.size()]) {
				return
			}
		}
	}
}

func memo[T any](f func(int64) T) func(int64) T {
	known := map[int64]T{}
	return func(v int64) T {
		result, ok := known[v]
		if !ok {
			result = f(v)
			known[v] = result
		}
		return result
	}
}

// table returns the distribution of value(hand).
func (all hands) table(value func(hand) ratio) table {
	sums := tally{}
	for h, weight := range all.weights {
		sums.add(value(h), weight)
	}
	return sums.table(all.den)
}
