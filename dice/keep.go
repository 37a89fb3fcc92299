package dice

import (
	"math"
	"math/big"
	"slices"
)

// A rank is one value of a die: its weight, and what the die adds if it is kept.
type rank struct {
	weight *big.Int
	adds   poly
}

// ranks lists die's values in ascending order. What they add has one
// denominator, and lies in one span.
func (w *weigher) ranks(die poly, outcome func(int64) poly) (ranks []rank, values span, den *big.Int) {
	w.reserve(float64(len(die.weights)), 0)
	ranks, values, den = make([]rank, 0, len(die.weights)), span{endless, -endless}, bigOne
	for i := range die.weights {
		if die.weights[i].Sign() == 0 {
			continue
		}
		r := rank{&die.weights[i], outcome(die.lo + int64(i))}
		if last := len(ranks) - 1; last >= 0 && len(r.adds.weights) == 1 && r.adds.span() == ranks[last].adds.span() {
			ranks[last].weight = new(big.Int).Add(ranks[last].weight, r.weight) // neighbors that add the same are as one
			continue
		}
		ranks, values = append(ranks, r), span{min(values.lo, r.adds.lo), max(values.hi, r.adds.span().hi)}
		if r.adds.den.Cmp(den) != 0 {
			den = lcm(den, r.adds.den)
		}
	}
	for i, r := range ranks {
		if r.adds.den.Cmp(den) != 0 {
			ranks[i].adds = w.zeros(r.adds.span(), den.BitLen(), den)
			ranks[i].adds.addShifted(r.adds, 0, new(big.Int).Quo(den, r.adds.den), new(big.Int))
		}
	}
	return ranks, values, den
}

func (s span) scaled(n int) span { return span{s.lo * int64(n), s.hi * int64(n)} }

// keep returns what n independent dice add when only those from one place to
// another, in ascending order, are kept. A kept die of value v adds outcome(v).
//
// It deals out the values one at a time from the nearer end. placed[j] is what
// j dice add if they all have values dealt already. Once the next value fills
// the last kept place, the remaining dice matter only by their number of ways.
func (w *weigher) keep(die poly, n, from, to int, outcome func(int64) poly) poly {
	if from == to {
		return w.power(die.mass(), n, 0)
	}
	ranks, values, addsDen := w.ranks(die, outcome)
	if n-from < to {
		slices.Reverse(ranks)
		from, to = n-to, n-from
	}
	dieBits, addsBits := log2(die.den), log2(addsDen)
	work := keepWork(ranks, values, n, from, to, dieBits, addsBits)
	if other := dropWork(len(ranks), values, n, from, n-to, dieBits); isOne(addsDen) && other < work {
		w.foresee(other)
		if p, ok := w.sketch(other/2, values.scaled(to-from), raise(die.den, n)); ok { // drop is charged as it goes
			return p
		}
		return w.drop(ranks, die.den, values, n, from, n-to)
	}
	w.foresee(work)
	var powers float64 // which are charged as they are made
	for _, r := range ranks {
		adds := shape{1, 0}
		for range to - from {
			powers += adds.times(r.adds.shape())
		}
	}
	w.foresee(work + powers)
	den := product(raise(die.den, n), raise(addsDen, to-from))
	if p, ok := w.sketch(work+powers, values.scaled(to-from), den); ok {
		return p
	}
	w.charge(work)
	sum := w.zeros(values.scaled(to-from), den.BitLen(), den)
	placed := make([]poly, to)
	placed[0] = point(0)
	for j := 1; j < to; j++ {
		kept := max(j-from, 0)
		placed[j] = w.zeros(values.scaled(kept), int(float64(j)*dieBits+float64(kept)*addsBits), nil)
	}

	var (
		tmp                  [2]big.Int
		within, tooMany, all big.Int
		ways                 big.Int
		spare                = n - to // the dice past the last kept place
		beyond               = &die.mass().weights[0]
		choices              = binomials(n, to)
		overflows            = binomialsDown(spare, to)
		allPower             = raise(beyond, spare)
	)
	for i, r := range ranks {
		w.poll()
		all.Set(beyond)
		beyond.Sub(beyond, r.weight)
		// within counts the ways for n-j dice to have this value or later ones, at most spare of them later.
		within.Set(allPower)
		allPower = raise(beyond, spare)
		tooMany.Mul(allPower, beyond)
		adds := point(0)
		for j := to - 1; j >= 0; j-- {
			tmp[0].Mul(&tooMany, &overflows[to-1-j])
			within.Sub(tmp[1].Mul(&within, &all), &tmp[0])
			tooMany.Set(tmp[0].Mul(&tooMany, r.weight))
			if j >= from {
				adds = w.times(adds, r.adds)
			}
			sum.addProduct(placed[j], adds, ways.Mul(&within, &choices[j]), &tmp)
		}
		// Pascal's triangle, built in place, gives every way for more dice to take this value.
		for row := 1; row < to && i < len(ranks)-1; row++ {
			w.poll()
			for j := to - 1; j >= row; j-- {
				adds := r.adds
				if j <= from {
					adds = point(0)
				}
				placed[j].addProduct(placed[j-1], adds, r.weight, &tmp)
			}
		}
	}
	return sum.trimmed()
}

func keepWork(ranks []rank, values span, n, from, to int, dieBits, addsBits float64) float64 {
	var widths float64
	for _, r := range ranks {
		widths += float64(len(r.adds.weights))
	}
	faces, allBits := float64(len(ranks)), float64(n)*dieBits
	work := faces * (300 + packedWork(1, 1, allBits))
	for j := range to {
		kept := float64(max(j-from, 0))
		size, bits := kept*float64(values.size()-1)/2+1, float64(j)*dieBits+kept*addsBits
		work += faces * 4 * mulWork(allBits, float64(j)*17)
		work += size * (faces + (widths-faces)*float64(to-max(j, from))) * mulWork(allBits, bits)
		work += size * (widths - 1) * float64(min(j+1, to-1)) * mulWork(bits, dieBits) / 2
	}
	return work
}

// binomials returns C(n, j) for j below count.
func binomials(n, count int) []big.Int {
	return runningProducts(count, func(j int) int { return n - j + 1 })
}

// binomialsDown returns C(k+j, k) for j below count.
func binomialsDown(k, count int) []big.Int {
	return runningProducts(count, func(j int) int { return k + j })
}

// runningProducts starts at 1, and multiplies by top(j)/j at each step j.
func runningProducts(count int, top func(j int) int) []big.Int {
	out := make([]big.Int, count)
	out[0].SetInt64(1)
	var small, tmp big.Int
	for j := 1; j < count; j++ {
		tmp.Mul(&out[j-1], small.SetInt64(int64(top(j))))
		out[j].Quo(&tmp, small.SetInt64(int64(j)))
	}
	return out
}

// keepExploded is keep for n dice that first explode into more dice, on faces
// at one end of the die. All the dice that show those faces then lie to one side
// of all the rest, so the pool is two independent sets, once their sizes are known.
func (w *weigher) keepExploded(fresh poly, n int, m modifier, keeps []modifier, outcome func(int64) poly) poly {
	again, stop := w.split(fresh, m.test)
	// Once so many dice show a top face that alone explodes, they are all that is kept.
	enough := math.MaxInt
	if keeps[0].kind == keepHighest && len(again.weights) == 1 && again.lo > stop.lo {
		enough = keeps[0].n
		m.n = min(m.n, enough)
	}
	most := n * (m.n + 1)
	bits := float64(most) * log2(fresh.den)
	// cases counts the numbers of explosions short of enough, among so many first dice that stopped.
	cases := func(stopped int) int { return max(min(stopped*m.n+1, enough-(n-stopped)*(m.n+1)), 0) }
	w.foresee(float64(min(n, enough/(m.n+1))) * float64(min(most, enough)) / 2 * (500 + 2*mulWork(bits, bits/4)))
	den := raise(fresh.den, most)

	type part struct {
		upper       bool
		n, from, to int
	}
	sides := map[bool]poly{again.lo > stop.lo: again, again.lo < stop.lo: stop}
	known := map[part]poly{}
	weigh := func(p part) poly {
		if _, ok := known[p]; !ok {
			known[p] = w.keep(sides[p.upper], p.n, p.from, p.to, outcome)
		}
		return known[p]
	}

	_, values, _ := w.ranks(fresh, outcome)
	from, to := window(most, keeps...)
	values = span{min(values.lo, 0), max(values.hi, 0)}.scaled(to - from)
	lengths := poly{0, slices.Repeat(unit, m.n+1), big.NewInt(int64(m.n) + 1)}
	choices := binomials(n, n+1)
	var (
		tmp  [2]big.Int
		ways big.Int
	)
	// parts returns the two sets when so many first dice stopped, after i explosions among them.
	parts := func(stopped, i int) (lower, upper part) {
		low, high := stopped, i+(n-stopped)*(m.n+1) // the other first dice ran to the full depth
		if again.lo < stop.lo {
			low, high = high, low
		}
		from, to := window(low+high, keeps...)
		return part{false, low, min(from, low), min(to, low)}, part{true, high, max(from-low, 0), max(to-low, 0)}
	}
	_, lows, _ := w.ranks(sides[false], outcome)
	_, highs, _ := w.ranks(sides[true], outcome)
	var work float64
	for stopped := 0; stopped <= n; stopped++ {
		for i := range cases(stopped) {
			a, b := parts(stopped, i)
			long, short := lows.scaled(a.to-a.from).size(), highs.scaled(b.to-b.from).size()
			if long < short {
				a, long, short = b, short, long
			}
			own := float64(a.n*oneIf(long > 1)) * math.Log2(float64(len(fresh.weights)))
			work += joinWork(float64(long), float64(short), own, bits)
		}
		w.foresee(0.9 * work)
	}
	if p, ok := w.sketch(0.9*work, values, den); ok {
		return p
	}
	sum := w.zeros(values, den.BitLen(), den)
	for stopped := 0; stopped <= n; stopped++ {
		if cases(stopped) == 0 {
			continue
		}
		arrangements := w.power(lengths, stopped, 0).weights
		for i := range cases(stopped) {
			lower, upper := parts(stopped, i)
			a, b := weigh(lower), weigh(upper)
			if len(a.weights) < len(b.weights) {
				a, b = b, a
			}
			w.charge(joinWork(float64(len(a.weights)), float64(len(b.weights)), bitsOf(a.den), bits))
			ways.Quo(sum.den, tmp[0].Mul(a.den, b.den))
			ways.Mul(tmp[0].Mul(&ways, &choices[stopped]), &arrangements[i])
			sum.addProduct(a, b, &ways, &tmp)
		}
	}
	if enough <= most {
		rest := poly{weights: []big.Int{*new(big.Int).Set(den)}}
		for i := range sum.weights {
			rest.weights[0].Sub(&rest.weights[0], &sum.weights[i])
		}
		sum.addShifted(rest, int64(to-from)*outcome(again.lo).lo, bigOne, &tmp[0])
	}
	return sum.trimmed()
}

// joinWork is the work of adding the product of two sets to a sum of so many bits.
func joinWork(long, short, longBits, bits float64) float64 {
	return 500 + short*(long+3)*mulWork(longBits, bits-longBits)
}
