package dice

import (
	"context"
	"slices"
)

// Dist returns the exact distribution of e's total. Exploding dice are followed
// until what is left weighs under 1e-12; see [Dist.Cut]. If the work would take
// more than a few seconds, the error is [ErrBudget].
func (e *Expr) Dist(ctx context.Context) (*Dist, error) { return e.weigh(ctx, noCap, autoDepth) }

// DistToDepth is like [Expr.Dist], but each first die explodes into at most
// depth extra rolls, the last of which counts at face value.
func (e *Expr) DistToDepth(ctx context.Context, depth int) (*Dist, error) {
	if depth < 0 {
		return nil, errorf(ErrUsage, "the depth is negative (%d)", depth)
	}
	return e.weigh(ctx, noCap, depth)
}

const autoDepth = -1

// weigh returns the distribution of min(total, limit).
func (e *Expr) weigh(ctx context.Context, limit, depth int) (*Dist, error) {
	if err := e.ready(); err != nil {
		return nil, err
	}
	w := e.weigher(ctx, depth)
	return w.run(func() table {
		if limit == noCap {
			return w.node(&e.f.root, endless)
		}
		t := w.node(&e.f.root, max(int64(limit), -endless))
		t.weights, t.den = reduced(t.weights, t.den)
		return t
	})
}

func (e *Expr) weigher(ctx context.Context, depth int) weigher {
	w := weigher{ctx: ctx, depth: depth, limit: int(e.f.limit), uncut: certain}
	e.f.root.each(func(n *node) {
		if n.op == opMixed {
			w.explosions += len(n.args)
		}
		for _, m := range n.mods {
			w.explosions += oneIf(m.explodes())
		}
	})
	return w
}

// A weigher works out distributions. Each step is charged before it is done.
type weigher struct {
	budget
	ctx        context.Context
	depth      int
	limit      int      // on dice
	explosions int      // in the expression; they share the weight that may be cut
	uncut      Fraction // the chance that no die was cut short

	// Of the term at hand:
	chains map[chainKey]poly
	steps  int // the fewest changes of weight in its die, if that is a sketch
}

// An abort carries an error up to run, past arithmetic that would otherwise check at every step.
type abort struct{ err error }

func (w *weigher) run(weigh func() table) (d *Dist, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			a, ok := cause.(abort)
			if !ok {
				panic(cause)
			}
			d, err = nil, a.err
		}
	}()
	w.poll()
	t := w.rehearsed(weigh)
	if !t.isWhole() {
		t = w.transform(t, opFloor.unary)
	}
	d = &Dist{totals: make([]int, len(t.values)), weights: t.weights, den: t.den, cut: certain.Sub(w.uncut)}
	for i, v := range t.values {
		d.totals[i] = must(v.total())
	}
	return d, nil
}

func must[T any](v T, err *Error) T {
	if err != nil {
		panic(abort{err})
	}
	return v
}

func (w *weigher) poll() {
	if err := w.ctx.Err(); err != nil {
		panic(abort{err})
	}
}

// node returns the distribution of min(n, limit). A limit lets exploding dice stop early and stay exact.
func (w *weigher) node(n *node, limit int64) table {
	t := w.uncapped(n, limit)
	if top := whole(limit); limit != endless && t.values[len(t.values)-1].compare(top) > 0 {
		return w.transform(t, func(v ratio) ratio { return must(opMin.binary(v, top, false)) })
	}
	return t
}

// uncapped returns a distribution that is right below limit.
func (w *weigher) uncapped(n *node, limit int64) table {
	switch n.op {
	case opNumber:
		return table{values: []ratio{whole(n.n)}, weights: unit, den: bigOne}
	case opDice:
		return w.term(n, limit).table()
	case opMixed:
		terms := make([]node, len(n.args))
		for i, arg := range n.args {
			terms[i] = exploding(arg)
		}
		return w.sum(terms, limit)
	case opGroup:
		return w.group(n, limit)
	case opLabel:
		return w.uncapped(&n.args[0], limit)
	case opSum:
		return w.sum(n.args, limit)
	case opProduct:
		t := w.node(&n.args[0], endless)
		for i := 1; i < len(n.args); i++ {
			t = w.combine(t, w.node(&n.args[i], endless), opProduct, n.args[i].inverse)
		}
		return t
	case opMin, opMax:
		return w.extreme(w.each(n.args, limit), n.op)
	case opAbs:
		limit = endless
	default:
	}
	return w.transform(w.node(&n.args[0], limit), n.op.unary)
}

func (w *weigher) each(nodes []node, limit int64) []table {
	tables := make([]table, len(nodes))
	for i := range nodes {
		tables[i] = w.node(&nodes[i], limit)
	}
	return tables
}

func (w *weigher) sum(terms []node, limit int64) (sum table) {
	// A term matters only until it reaches the limit with all the others at their lowest.
	slack := infinity
	if limit != endless {
		lowest := exactly(-limit)
		for i := range terms {
			lowest = lowest.plus(terms[i].signedBounds())
		}
		slack = must(opMax.binary(lowest.lo.negated(), whole(0), false))
	}
	if limit == endless && slices.ContainsFunc(terms, isLargePool) {
		sum, terms = w.pools(terms)
	}
	for i := range terms {
		n, own := &terms[i], int64(endless)
		if slack.den != 0 && !n.inverse {
			lo := n.bounds().lo
			reach := interval{lo, lo}.plus(interval{slack, slack})
			own = interval{reach.lo, opCeil.unary(reach.hi)}.floors().hi
		}
		t := w.node(n, own)
		if n.inverse {
			t = w.negate(t)
		}
		if sum.den != nil {
			t = w.add(sum, t)
		}
		sum = t
	}
	return sum
}
