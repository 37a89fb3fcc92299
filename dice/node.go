package dice

import (
	"math"
	"slices"
)

// A node is part of an expression's tree. It never changes once parsed.
type node struct {
	op      op
	inverse bool  // the parent subtracts it or divides by it
	fate    bool  // dice that read -1, 0 and +1
	inline  bool  // it was written in [[ ]], so Roll20 sees only its total
	sides   int32 // of dice
	size    *node // the sides, until its variables have values
	n       int64 // a number, never negative, or a count of dice
	text    string
	args    []node
	mods    []modifier
}

type op uint8

const (
	opNumber   op = iota
	opVariable    // text is its name
	opDice        // args holds the count, if that is computed
	opMixed       // args are plain dice that explode as one term
	opGroup
	opLabel // text labels the one argument
	opSum   // with one argument, a negation
	opProduct
	opMin
	opMax
	opFloor
	opCeil
	opRound
	opAbs
)

var functionNames = [...]string{opMin: "min", opMax: "max", opFloor: "floor", opCeil: "ceil", opRound: "round", opAbs: "abs"}

func functionNamed(word string) (op, bool) {
	i := slices.Index(functionNames[opMin:], word)
	return opMin + op(i), i >= 0
}

func negation(n node) node {
	if n.op == opSum && len(n.args) == 1 {
		n = n.args[0]
		n.inverse = false
		return n
	}
	n.inverse = true
	return node{op: opSum, args: []node{n}}
}

// faces returns the values that one of n's dice can show.
func (n *node) faces() span {
	if n.fate {
		return span{-1, 1}
	}
	return span{1, int64(n.sides)}
}

// isPlainDice reports whether n is a fixed number of ordinary dice with no modifiers.
func (n *node) isPlainDice() bool {
	return n.op == opDice && !n.fate && n.size == nil && len(n.args) == 0 && len(n.mods) == 0
}

// each visits n and everything below it.
func (n *node) each(visit func(*node)) {
	for i := range n.args {
		n.args[i].each(visit)
	}
	if n.size != nil {
		n.size.each(visit)
	}
	for _, m := range n.mods {
		if m.arg != nil {
			m.arg.each(visit)
		}
	}
	visit(n)
}

// waits reports whether n's sides or modifiers wait for the value of a variable.
func (n *node) waits() bool {
	return n.size != nil || slices.ContainsFunc(n.mods, func(m modifier) bool { return m.arg != nil })
}

// mayBeFraction reports whether a division in n could leave it between whole numbers.
func (n *node) mayBeFraction() bool {
	if n.op == opDice || n.op >= opFloor && n.op <= opRound {
		return false
	}
	return slices.ContainsFunc(n.args, func(a node) bool { return n.op == opProduct && a.inverse || a.mayBeFraction() })
}

func (n *node) equal(m *node) bool {
	if n == nil || m == nil {
		return n == m
	}
	same := n.op == m.op && n.inverse == m.inverse && n.fate == m.fate && n.sides == m.sides &&
		n.n == m.n && n.text == m.text && len(n.args) == len(m.args) && n.size.equal(m.size) && slices.EqualFunc(n.mods, m.mods, modifier.equal)
	for i := 0; same && i < len(n.args); i++ {
		same = n.args[i].equal(&m.args[i])
	}
	return same
}

// A span is the whole numbers from lo to hi. It is empty if lo > hi.
type span struct{ lo, hi int64 }

// endless marks the open end of a span.
const endless = math.MaxInt64

func (s span) holds(v int64) bool { return s.lo <= v && v <= s.hi }
func (s span) empty() bool        { return s.lo > s.hi }
func (s span) meet(t span) span   { return span{max(s.lo, t.lo), min(s.hi, t.hi)} }
func (s span) clamp(v int64) int64 {
	return min(max(v, s.lo), s.hi)
}

// shifted adds by to each end that is not open.
func (s span) shifted(by int64) span {
	if s.lo != -endless {
		s.lo += by
	}
	if s.hi != endless {
		s.hi += by
	}
	return s
}

// size counts the numbers in a span with no open end.
func (s span) size() int64 { return max(0, s.hi-s.lo+1) }

// A modifier is one step applied to a term's dice. Counts always come last.
type modifier struct {
	kind modKind
	less int8  // taken off each extra roll of an explosion: 1 if it penetrates
	n    int   // the dice to keep or drop; while weighing, the depth of an explosion
	test span  // the values that it acts on, or clamps to
	arg  *node // the number in n or test, until its variables have values
}

func (m modifier) equal(o modifier) bool {
	return m.kind == o.kind && m.less == o.less && m.n == o.n && m.test == o.test && m.arg.equal(o.arg)
}

type modKind uint8

const (
	keepHighest modKind = iota
	keepLowest
	dropHighest
	dropLowest
	rerollOnce
	rerollAlways
	explode
	explodeOnce
	compound
	clampUp
	clampDown
	markCritical
	markFumble
	countSuccess
	countFailure
)

var modifierNames = [...]string{"kh", "kl", "dh", "dl", "ro", "rr", "!", "!o", "!!", "min", "max", "crit", "fumble", "cs", "f"}

func (m modifier) keeps() bool    { return m.kind <= dropLowest }
func (m modifier) rerolls() bool  { return m.kind == rerollOnce || m.kind == rerollAlways }
func (m modifier) explodes() bool { return m.addsDice() || m.kind == compound }
func (m modifier) addsDice() bool { return m.kind == explode || m.kind == explodeOnce }
func (m modifier) draws() bool    { return m.rerolls() || m.explodes() }
func (m modifier) repeats() bool  { return m.draws() && m.kind != rerollOnce && m.kind != explodeOnce }
func (m modifier) chains() bool   { return m.explodes() && m.repeats() }
func (m modifier) clamps() bool   { return m.kind == clampUp || m.kind == clampDown }
func (m modifier) marks() bool    { return m.kind == markCritical || m.kind == markFumble }
func (m modifier) counts() bool   { return m.kind >= countSuccess }

// splitAt cuts mods before the first that matches.
func splitAt(mods []modifier, match func(modifier) bool) (before, rest []modifier) {
	if i := slices.IndexFunc(mods, match); i >= 0 {
		return mods[:i], mods[i:]
	}
	return mods, nil
}

// window returns which of n values, in ascending order, are left by the keeps and drops in mods.
func window(n int, mods ...modifier) (from, to int) {
	to = n
	for _, m := range mods {
		k := min(m.n, to-from)
		switch m.kind {
		case keepHighest:
			from = to - k
		case keepLowest:
			to = from + k
		case dropHighest:
			to -= k
		case dropLowest:
			from += k
		default:
		}
	}
	return from, to
}

// scoreDie returns what a die adds to its term: its value or, if the term
// counts, 1 for a success less 1 for a failure.
func scoreDie(v int64, counts []modifier) int64 {
	if len(counts) == 0 {
		return v
	}
	return scoreBetween(v, v, counts)
}

// score is scoreDie for a subtotal of a group, which need not be whole.
func score(v ratio, counts []modifier) ratio {
	if len(counts) == 0 {
		return v
	}
	return whole(scoreBetween(v.floor(), opCeil.unary(v).num, counts))
}

func scoreBetween(floor, ceil int64, counts []modifier) (sum int64) {
	for i := range counts { // successes, and then failures
		t := &counts[i].test
		sum += int64((1 - 2*i) * (oneIf(floor >= t.lo) & oneIf(ceil <= t.hi)))
	}
	return sum
}
