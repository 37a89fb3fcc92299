package dice

import (
	"context"
	"math/big"
	"math/bits"
)

// A walk is a depth-first search of a rule's questions. Each run of the rule
// replays the answers in forks, and adds a fork for each new question.
type walk struct {
	explorer *Explorer
	ctx      context.Context
	roller   Roller
	given    Script
	forks    []fork
	depth    int  // how many forks this run has passed
	sums     Sums // scratch for gather
}

// A question is what a rule asked, in enough detail to notice a different one.
type question struct {
	kind    questionKind
	a, b, c int
}

type questionKind uint8

const (
	askDie questionKind = iota
	askTotal
	askClass
	askCount
	askCase
)

// A branch is one answer and its chance.
type branch struct {
	answer int
	weight Fraction
}

// A fork is a question on the current path.
type fork struct {
	question
	expr     *Expr
	branches []branch // nil for a single die, whose faces are alike
	own      []branch // storage that outlives the fork, for the next at this depth
	taken    int      // the branch that the path follows
	width    int
	weight   Fraction // of the path up to and including this answer
	room     *shortProduct
}

func (w *walk) run(rule func(*Roller), visit func(Fraction)) error {
	r := &w.roller
	for first := true; ; first = false {
		if err := w.explorer.spend(w.ctx, first); err != nil {
			return err
		}
		w.depth, w.given.used, r.log, r.asked = 0, 0, r.log[:0], 0
		rule(r)
		if r.err != nil {
			return r.err
		}
		if w.depth < len(w.forks) {
			return errImpure()
		}
		visit(w.weightBefore(w.depth))
		if !w.advance() {
			return nil
		}
	}
}

func errImpure() *Error {
	return errorf(ErrUsage, "the rule asked different questions after the same answers; it must depend on its dice alone")
}

func (w *walk) weightBefore(depth int) Fraction {
	if depth == 0 {
		return certain
	}
	return w.forks[depth-1].weight
}

// advance moves to the next path, if there is one.
func (w *walk) advance() bool {
	for last := len(w.forks) - 1; last >= 0; last-- {
		f := &w.forks[last]
		if f.taken++; f.taken < f.width {
			if f.branches != nil {
				f.weight = w.weightBefore(last).mulIn(w.roomIn(f), f.branches[f.taken].weight)
			}
			w.forks = w.forks[:last+1]
			return true
		}
	}
	return false
}

// roomIn returns where a fork's next weight may overwrite its last, or nil.
func (w *walk) roomIn(f *fork) *shortProduct {
	if !w.explorer.Fleeting {
		return nil
	} else if f.room == nil {
		f.room = new(shortProduct)
	}
	return f.room
}

// enter returns the fork for the next question. If it is fresh, the caller must open it.
func (w *walk) enter(q question, e *Expr) (f *fork, fresh bool) {
	w.depth++
	if w.depth <= len(w.forks) {
		f = &w.forks[w.depth-1]
		if f.question != q || f.expr != e && !f.expr.Equal(e) {
			w.roller.fail(errImpure())
		}
		return f, false
	}
	if w.depth > maxQuestions {
		w.roller.fail(errorf(ErrBudget, "the rule may never stop rolling: the limit is %d questions on one path", maxQuestions))
	}
	if len(w.forks) < cap(w.forks) {
		w.forks = w.forks[:w.depth]
	} else {
		w.forks = append(w.forks, fork{})
	}
	f = &w.forks[w.depth-1]
	// A rule may build the same expression on every run. The earlier one has its odds already.
	if f.expr != e && (f.expr == nil || e.ready() != nil || !f.expr.Equal(e)) {
		f.expr = e
	}
	f.question, f.branches, f.taken = q, nil, 0
	return f, true
}

// open sets a fresh fork on the first of its branches.
func (w *walk) open(f *fork, branches []branch) {
	f.branches, f.width = branches, len(branches)
	f.weight = w.weightBefore(w.depth - 1).Mul(branches[0].weight)
}

// choose answers with one of the numbers below q.a, each of which has the given chance.
func (w *walk) choose(q question, chance Fraction) int {
	f, fresh := w.enter(q, nil)
	if fresh {
		f.width, f.weight = q.a, w.weightBefore(w.depth-1).Mul(chance)
	}
	if w.roller.err != nil {
		return 0
	}
	return f.taken
}

// totals returns the branches of e for a fresh fork, or nil after an error.
func (w *walk) totals(e *Expr, limit int) []branch {
	o, err := e.odds(w.ctx, limit)
	if err != nil {
		w.roller.fail(err)
		return nil
	}
	if !o.cut.IsZero() {
		w.explorer.cut = w.explorer.cut.Add(w.weightBefore(w.depth - 1).Mul(o.cut))
	}
	return o.branches
}

func (w *walk) total(e *Expr, limit int) int {
	f, fresh := w.enter(question{kind: askTotal, a: limit}, e)
	if fresh {
		if totals := w.totals(f.expr, limit); totals != nil {
			w.open(f, totals)
		}
	}
	return w.answer(f)
}

// each is total with no fork that stays.
func (w *walk) each(e *Expr, limit int, visit func(int, Fraction)) {
	before := w.weightBefore(w.depth)
	f, _ := w.enter(question{kind: askTotal, a: limit}, e)
	for _, b := range w.totals(f.expr, limit) {
		visit(b.answer, before.mulIn(w.roomIn(f), b.weight))
	}
	w.depth--
	w.forks = w.forks[:w.depth]
}

func (w *walk) answer(f *fork) int {
	if w.roller.err != nil {
		return w.roller.play("", f.expr)
	}
	return f.branches[f.taken].answer
}

func (w *walk) classify(e *Expr, class func(int) int) int {
	f, fresh := w.enter(question{kind: askClass}, e)
	if fresh && w.gather(f, noCap, class) {
		w.open(f, f.own)
	}
	return w.answer(f)
}

// gather gives a fresh fork one branch of its own for each class of totals, and reports whether it could.
func (w *walk) gather(f *fork, limit int, class func(int) int) bool {
	f.own = f.own[:0]
	w.sums.Reset()
	places := map[int]int{}
	current, place := 0, -1
	for _, b := range w.totals(f.expr, limit) {
		if c := class(b.answer); place < 0 || c != current {
			var seen bool
			if place, seen = places[c]; !seen {
				place, places[c] = len(f.own), len(f.own)
				f.own = append(f.own, branch{answer: b.answer})
			}
			current = c
		}
		if sum, ok := f.own[place].weight.addNarrow(b.weight); ok && b.weight.wide == nil {
			f.own[place].weight = sum
		} else {
			w.sums.Add(place, certain, b.weight)
		}
	}
	for i := range f.own {
		f.own[i].weight = f.own[i].weight.Add(w.sums.Of(i))
	}
	return len(f.own) > 0
}

// maxCountBits bounds the size of the weights in a count of many dice.
const maxCountBits = 1 << 14

// count forks once for each class but the last, on how many of the remaining
// dice fall in it. The first fork carries the whole denominator and the others
// whole numbers of ways, so that every path has the same denominator.
func (w *walk) count(n, sides int, tops, counts []int) {
	if n*bits.Len(uint(sides)) > maxCountBits {
		w.roller.fail(errorf(ErrBudget, "%d dice are too many to count exactly", n))
	}
	last := 0
	for tops[last] < sides {
		last++
	}
	below, base := 0, sides
	for i, top := range tops[:last] {
		if top == below || n == 0 || w.roller.err != nil {
			continue
		}
		f, fresh := w.enter(question{askCount, n, top, sides}, nil)
		if fresh {
			others := 1
			if top == tops[last-1] {
				others = sides - top
			}
			f.own = appendBinomial(f.own[:0], n, top-below, others, base)
			w.open(f, f.own)
		}
		if w.roller.err == nil {
			counts[i] = f.branches[f.taken].answer
		}
		n, below, base = n-counts[i], top, 1
	}
	counts[last] = n
}

// appendBinomial appends, for each k up to n, C(n,k) × in^k × out^(n-k) / base^n.
func appendBinomial(branches []branch, n, in, out, base int) []branch {
	if n*bits.Len(uint(max(in+out, base))) < 63 {
		ways, den := uint64(1), int64(1)
		for range n {
			ways, den = ways*uint64(out), den*int64(base)
		}
		for k := 0; k <= n; k++ {
			branches = append(branches, branch{k, Ratio(int64(ways), den)})
			hi, lo := bits.Mul64(ways, uint64(n-k)*uint64(in))
			ways, _ = bits.Div64(hi, lo, uint64(k+1)*uint64(out))
		}
		return branches
	}
	ways, den := raise(big.NewInt(int64(out)), n), raise(big.NewInt(int64(base)), n)
	for k := 0; k <= n; k++ {
		branches = append(branches, branch{k, share(ways, den)})
		ways = new(big.Int).Mul(ways, big.NewInt(int64(n-k)*int64(in)))
		ways.Quo(ways, big.NewInt(int64(k+1)*int64(out)))
	}
	return branches
}
