package dice

import (
	"math/big"
	"slices"
)

// term returns the distribution of a term of dice, which is right below limit.
func (w *weigher) term(n *node, limit int64) poly {
	mods := slices.DeleteFunc(slices.Clone(n.mods), modifier.marks)
	if len(n.args) > 0 {
		return w.counted(n, mods)
	}
	cuts := w.setDepths(n, mods, int(n.n), limit, w.allowance())
	sum := w.dice(n, mods, int(n.n))
	w.uncut = w.uncut.Mul(w.uncutBy(cuts))
	return sum
}

// allowance is the weight that one explosion of the expression may have cut.
func (w *weigher) allowance() float64 { return negligible / float64(w.explosions) }

// A cutoff is where one explosion is stopped: each of so many dice goes past it
// with a chance of at most (hits/sides)^run.
type cutoff struct {
	hits, sides int64
	run, dice   int
}

// negligible is the most weight that is cut from an expression by default.
const negligible = 0.999e-12

// deepest is as far as exploding dice are followed, and deepestExact as far as
// they are followed just to reach a cap.
const (
	deepest      = 100_000
	deepestExact = 500
)

// setDepths gives each explosion in mods its depth, for a term of count dice.
func (w *weigher) setDepths(n *node, mods []modifier, count int, limit int64, allowance float64) (cuts []cutoff) {
	clear(w.chains)
	for i := range mods {
		m := &mods[i]
		if m.keeps() {
			from, to := window(count, *m)
			count = to - from
		}
		if !m.explodes() {
			continue
		}
		c := cutoff{m.test.meet(n.faces()).size(), int64(n.sides), oneIf(i == 0), count}
		exact := exactDepth(n, mods, i, limit)
		switch {
		case (m.kind == explodeOnce || c.hits == 0) && w.depth != 0:
			m.n = 1
		case exact <= deepestExact:
			m.n = int(exact)
		default:
			if m.n = w.depth; m.n == autoDepth {
				m.n = c.depthFor(allowance)
			}
			c.run += min(m.n, deepest)
			cuts = append(cuts, c)
		}
		if m.n >= deepest || m.addsDice() && float64(count)*float64(m.n+1) > maxDiceLimit {
			w.refuse()
		}
		if m.addsDice() {
			count *= m.n + 1
		}
	}
	return cuts
}

// depthFor returns the least depth that cuts less than so much weight.
func (c cutoff) depthFor(weight float64) (depth int) {
	p, cut := float64(c.hits)/float64(c.sides), float64(c.dice)
	if c.run > 0 {
		cut *= p
	}
	for ; weight < 1 && cut >= weight && depth < deepest; depth++ {
		cut *= p
	}
	return depth
}

// exactDepth returns a depth for the explosion mods[i] at which a die that is
// cut short has already carried the term to limit, or endless if there is none.
func exactDepth(n *node, mods []modifier, i int, limit int64) int64 {
	m, after := mods[i], mods[i+1:]
	if limit == endless || n.fate || m.less != 0 || slices.ContainsFunc(mods[:i], modifier.explodes) {
		return endless
	}
	again := m.test.meet(n.faces())
	gain := again.lo // from each die that explodes
	switch {
	case len(after) == 0 && i == 0:
		limit -= min(max(n.n-1, 0), max(limit, 0)) // each other die adds at least 1
	case slices.ContainsFunc(mods[:i], modifier.clamps):
		return endless
	case len(after) == 0:
	case len(after) == 1 && m.kind == compound && after[0].kind == keepHighest:
	case len(after) == 1 && m.kind == explode && after[0].kind == countSuccess && after[0].test.meet(again) == again:
		gain = 1
	default:
		return endless
	}
	return (max(limit, 1) - 1) / gain
}

// uncutBy returns the chance that no die goes past a cutoff.
func (w *weigher) uncutBy(cuts []cutoff) Fraction {
	chance := certain
	for _, c := range cuts {
		all := raise(big.NewInt(c.sides), c.run)
		uncut := new(big.Int).Sub(all, raise(big.NewInt(c.hits), c.run))
		bits := bitsOf(all) * float64(c.dice)
		work := 3 * packedWork(1, 1, bits+float64(c.dice))
		if w.skips(work) {
			chance = chance.Mul(Ratio(1<<50-1, 1<<50)) // a sketch, which tells that there is a cut
			continue
		}
		w.charge(work)
		chance = chance.Mul(share(raise(uncut, c.dice), raise(all, c.dice)))
	}
	return chance
}

// dice returns the distribution of count of n's dice under mods, by the
// quickest method that fits them.
func (w *weigher) dice(n *node, mods []modifier, count int) poly {
	if count == 0 {
		return point(0)
	}
	defer func() { w.steps = 0 }()
	fresh := w.uniform(n.faces())
	before, rest := splitAt(mods, modifier.keeps)
	if len(rest) == 0 {
		skipped := w.skipped
		die := w.through(fresh, fresh, mods)
		if w.skipped > skipped && slices.ContainsFunc(mods, func(m modifier) bool { return m.counts() || m.kind == clampDown }) {
			die = w.uniform(die.span()) // merged values have a common factor, which a sketch would miss
		}
		return w.power(die, count, int(n.sides))
	}
	// A clamp leaves the dice in order, so it can wait until after the keeps beside it.
	for len(before) > 0 && before[len(before)-1].clamps() {
		before = before[:len(before)-1]
	}
	var keeps, after []modifier
	rest = mods[len(before):]
	for ; len(rest) > 0 && (rest[0].keeps() || rest[0].clamps()); rest = rest[1:] {
		if rest[0].keeps() {
			keeps = append(keeps, rest[0])
		} else {
			after = append(after, rest[0])
		}
	}
	after = append(after, rest...)
	outcome := func(v int64) poly { return w.through(point(v), fresh, after) }
	switch {
	case slices.ContainsFunc(after, modifier.keeps):
	case !slices.ContainsFunc(before, modifier.addsDice):
		from, to := window(count, keeps...)
		return w.keep(w.through(fresh, fresh, before), count, from, to, outcome)
	case len(before) == 1 && before[0].less == 0 && !slices.ContainsFunc(after, modifier.draws) &&
		before[0].test.holds(fresh.lo) != before[0].test.holds(fresh.span().hi):
		return w.keepExploded(fresh, count, before[0], keeps, outcome)
	}
	var sum poly
	if !w.tries(func() { sum = w.diceByHands(fresh, count, mods) }) {
		return point(1) // a sketch, of the least size
	}
	return sum
}

// through returns what one die adds to its term, with any dice that it brings
// in, after mods, none of which keeps or drops. New dice are like fresh.
func (w *weigher) through(die, fresh poly, mods []modifier) poly {
	if len(mods) == 0 || len(die.weights) == 0 {
		return die
	}
	m, rest := mods[0], mods[1:]
	switch {
	case m.counts():
		return w.relabel(die, span{-1, 1}, func(v int64) int64 { return scoreDie(v, mods) })
	case m.clamps():
		values := span{m.test.clamp(die.lo), m.test.clamp(die.span().hi)}
		return w.through(w.relabel(die, values, m.test.clamp), fresh, rest)
	}
	hit, miss := w.split(die, m.test)
	if len(hit.weights) == 0 {
		return w.through(die, fresh, rest)
	}
	again, stop := w.extraRolls(fresh, m)
	switch m.kind {
	case rerollOnce:
		hit = w.times(hit.mass(), fresh)
	case rerollAlways:
		stop.den = &stop.mass().weights[0]
		hit = w.times(hit.mass(), stop)
	case compound:
		hit = w.times(hit, w.chainOnce(mods, func() poly { return w.chain(again, stop, m.n) }))
	default:
		extra := w.chainOnce(mods, func() poly {
			return w.chain(w.through(again, fresh, rest), w.through(stop, fresh, rest), m.n)
		})
		return w.either(w.through(miss, fresh, rest), w.times(w.through(hit, fresh, rest), extra))
	}
	return w.through(w.either(miss, hit), fresh, rest)
}

// extraRolls parts the values of a die that m draws into those that roll again and those that stop.
func (w *weigher) extraRolls(fresh poly, m modifier) (again, stop poly) {
	again, stop = w.split(fresh, m.test)
	again.lo -= int64(m.less)
	stop.lo -= int64(m.less)
	return again, stop
}

// A chainKey is an explosion of the term at hand, and how many modifiers follow it.
type chainKey struct {
	explosion *modifier
	rest      int
}

// chainOnce remembers what the explosion mods[0] adds, which is the same whichever die sets it off.
func (w *weigher) chainOnce(mods []modifier, weigh func() poly) poly {
	key := chainKey{&mods[0], len(mods)}
	p, ok := w.chains[key]
	if !ok {
		if p = weigh(); w.chains == nil {
			w.chains = map[chainKey]poly{}
		}
		w.chains[key] = p
	}
	return p
}

// chain returns the sum of up to depth rolls, each of which either goes again or stops.
func (w *weigher) chain(again, stop poly, depth int) poly {
	if d := float64(depth); len(again.weights) > 0 {
		size := d*float64(max(again.span().hi, -again.lo)) + float64(len(stop.weights))
		w.foresee(d * w.hold(size, d*log2(again.den)))
	}
	sum, skipped := point(0), w.skipped
	for range depth {
		sum = w.either(stop, w.times(again, sum))
	}
	if w.skipped > skipped { // each roll of again smooths the edges of the runs
		w.steps = depth * depth * (len(again.weights) - 1) / 2
	}
	return sum
}
