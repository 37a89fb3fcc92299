package magic

import (
	"slices"

	"github.com/thaumkit/thaumkit/dice"
)

// A move is one way that a target's step can go.
type move struct {
	to     place
	damage int
	chance dice.Fraction
}

// An explored is how a step goes from one place.
type explored struct {
	moves []move
	cut   dice.Fraction
}

// A stepMemo holds how a step has gone, for as far as it is sure to go the same way again.
type stepMemo struct {
	across sameness
	effect int
	known  map[string]explored
}

// A sameness is what a step does not tell apart.
type sameness int

const (
	anyTotal  sameness = iota + 1 // Apply sees no total
	anyTarget                     // they are hurt alike
	anyCaster                     // Resist is steady, so the caster's state does not matter
)

// memoFor returns the memo for a step, or the zero one if each place is to be explored.
func (r *resolution) memoFor(effect int, phase phase) stepMemo {
	c := r.c
	switch {
	case phase == resisting:
		if memo := r.steadyMemo(c.Plan.Effects[effect], r.target.Creature); memo != nil && !r.target.Self {
			return stepMemo{anyCaster, effect, memo.saves}
		}
	case r.hurt != nil && len(r.states) == 1:
		return stepMemo{anyTarget, effect, r.hurt.known}
	case r.alone && effect < len(c.Plan.Effects)-1:
		r.moves = r.moves[:0]
		return stepMemo{anyTotal, effect, map[string]explored{}}
	}
	return stepMemo{}
}

// keyIn returns what a place is known by. Stays is the branch that the step leads to.
func (r *resolution) keyIn(memo stepMemo, from *place, stays int) key {
	switch memo.across {
	case anyTotal, anyTarget:
		blind := r.blur(stays)
		r.key = r.key[:0].int(blind).int(from.state)
	case anyCaster:
		b := &r.branches[from.branch]
		r.key = r.key[:0].int(memo.effect).str(r.target.Name).state(&r.states[from.state]).result(b.result).int(b.difficulty.Value).tally(b.difficulty.Terms).tally(b.marks)
		if before := &r.target.Before; !before.Unchanged(&r.states[from.state]) {
			r.key = r.key.state(before)
		}
	default:
		return nil
	}
	s, t := &from.save, &from.toll
	r.key = r.key.str(string(s.Grade)).bool(s.Avoided).bool(s.Escaped).int(s.Power).bool(t.affected).bool(t.dropped).int(t.healing).int(t.offers)
	return r.key
}

func (r *resolution) remember(memo stepMemo, key string, way explored) {
	if memo.across == anyCaster { // it outlives the fold
		r.moves, way.moves = r.moves[:len(r.moves)-len(way.moves)], slices.Clone(way.moves)
		r.meter.Left -= len(way.moves)
	}
	if memo.known != nil {
		memo.known[key] = way
	}
}

// repeat moves a place on in a way that is known, and returns how many shares that moves.
func (r *resolution) repeat(memo stepMemo, way explored, from, stays int) (moved int) {
	points := 0
	if memo.across == anyTarget {
		points = r.states[0].Points(r.hurt.pool)
	}
	for i := range way.moves {
		m := &way.moves[i]
		switch {
		case memo.across == anyTotal:
			m.to.branch = stays
		case memo.across == anyCaster:
			m.to.branch, m.to.state = stays, r.places.all[from].state
		case points > 0:
			m.to.toll.dropped = m.damage >= points
		}
		moved += r.spare.move(&m.to, r.places, from, m.damage, m.chance)
	}
	return moved
}
