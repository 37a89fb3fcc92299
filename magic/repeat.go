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
			return stepMemo{anyCaster, memo.saves}
		}
	case r.hurt != nil && len(r.states) == 1:
		return stepMemo{anyTarget, r.hurt.known}
	case r.alone && effect < len(c.Plan.Effects)-1:
		r.moves = r.moves[:0]
		return stepMemo{anyTotal, map[string]explored{}}
	}
	return stepMemo{}
}

// resist is the step of that name, or takes the places that it gave a target who saves alike.
func (r *resolution) resist(effect int) error {
	if r.saving != nil && r.saving.saves != nil {
		r.places.reset()
		for _, m := range r.saving.saves.moves {
			r.places.weights.Add(r.places.share(r.places.number(&m.to), m.damage), m.chance, certain)
		}
		r.cut = r.cut.Add(r.saving.saves.cut)
		return nil
	}
	before := r.cut
	err := r.step(effect, resisting)
	if r.saving != nil && len(r.states) == 1 {
		r.saving.saves = &explored{cut: r.cut.Sub(before)}
		for i, s := range r.places.shares {
			r.saving.saves.moves = append(r.saving.saves.moves, move{r.places.all[s.place], s.damage, r.places.weights.Of(i)})
		}
	}
	return err
}

// name returns what the place at hand is known by in the memo.
func (s *stepping) name() key {
	r, from := s.resolution, &s.from
	switch s.memo.across {
	case anyTotal, anyTarget:
		blind := r.blur(s.stays)
		r.key = r.key[:0].int(blind).int(from.state)
	case anyCaster:
		b, state := &r.branches[from.branch], &r.states[from.state]
		r.key = r.key[:0].int(s.effect).str(r.target.Name).state(state).result(b.result).int(b.difficulty.Value).tally(b.difficulty.Terms).tally(b.marks)
		if before := &r.target.Before; !before.Unchanged(state) {
			r.key = r.key.state(before)
		}
	default:
		return nil
	}
	r.key = r.key.int(from.power).int(from.healing).int(int(uint32(from.facts))).int(int(from.facts >> offersShift))
	return r.key
}

func (s *stepping) remember(name string, way explored) {
	if s.memo.across == anyCaster { // it outlives the fold, and so any number that the fold gives a grade
		s.moves, way.moves = s.moves[:len(s.moves)-len(way.moves)], slices.Clone(way.moves)
		if s.meter.Left -= len(way.moves); len(s.grades) > len(usualGrades) {
			return
		}
	}
	if s.memo.known != nil {
		s.memo.known[name] = way
	}
}

// repeat moves the place at hand on in a way that is known.
func (s *stepping) repeat(way explored) {
	points := 0
	if s.memo.across == anyTarget {
		points = s.states[0].Points(s.hurt.pool)
	}
	for i := range way.moves {
		m := &way.moves[i]
		switch {
		case s.memo.across == anyTotal:
			m.to.branch = s.stays
		case s.memo.across == anyCaster:
			m.to.branch, m.to.state = s.stays, s.from.state
		case points > 0:
			m.to.facts = m.to.facts&^isDropped | isDropped.when(m.damage >= points)
		}
		s.moved += s.spare.move(&m.to, s.places, s.at, m.damage, m.chance)
	}
}
