package magic

import "github.com/thaumkit/thaumkit/dice"

// A phase is one of the two steps that an Effect takes a target through.
type phase bool

const resisting, applying phase = false, true

// A stepping is one phase of one Effect, as it is explored from each place in turn.
type stepping struct {
	*resolution
	effect int
	phase  phase
	final  bool // it is the last step
	blurs  bool // no later one reads the check's total
	memo   stepMemo
	room   room

	// Of the place at hand:
	at     int
	from   place
	save   Save
	toll   toll
	stays  int  // the branch that follows if the rule leaves the cast as it was
	moved  int  // shares, so far
	judged bool // the latest run has counted its own paths
}

// sharesPerPath is how many shares are moved for the work of one path.
const sharesPerPath = 8

// step moves every place on by one rule of an Effect.
func (r *resolution) step(effect int, phase phase) error {
	now, next, last := r.places, r.spare, effect == len(r.c.Plan.Effects)-1
	s := &r.stepping
	*s = stepping{
		resolution: r, effect: effect, phase: phase, final: last && phase == applying, blurs: last && phase == resisting && r.last,
		memo: r.memoFor(effect, phase), room: r.c.room(),
	}
	next.reset()
	r.explorer.Fleeting = s.memo.known == nil
	if e := r.c.Plan.Effects[effect]; phase == resisting && !r.c.reactive && declares(e) && !wraps(e) {
		r.c.stepping = s
	}
	defer func() { r.explorer.Fleeting, r.c.stepping = false, nil }()
	run, visit := s.run, s.visit
	for s.at, s.from = range now.all {
		if s.stays, s.moved = s.from.branch, 0; s.blurs {
			s.stays = r.blur(s.stays)
		}
		kept, key := len(next.shares), s.name()
		way, seen := s.memo.known[string(key)]
		if seen {
			s.repeat(way)
		} else {
			name, first := string(key), len(r.moves)
			var err error
			s.save, s.toll = r.recall(&s.from)
			if way.cut, err = r.paths(run, visit); err != nil {
				return err
			}
			s.remember(name, explored{r.moves[first:], way.cut})
		}
		if !way.cut.IsZero() {
			r.cut = r.cut.Add(now.chance(s.at).Mul(way.cut))
		}
		r.meter.Left -= (s.moved + len(next.shares) - kept) / sharesPerPath
	}
	r.places, r.spare = next, now
	return nil
}

// run plays the rule from the place at hand.
func (s *stepping) run() {
	c, t := s.c, s.target
	if s.enter(s.from.branch); !t.State.Unchanged(&s.states[s.from.state]) {
		t.State = s.states[s.from.state]
	}
	t.Save, t.toll, c.resolving, s.judged = s.save, s.toll, t, false
	switch e := c.Plan.Effects[s.effect]; {
	case s.phase == resisting:
		t.Save = e.Resist(c, t)
	case s.effect < len(c.shared):
		c.apply(e, t, c.shared[s.effect])
	default:
		c.apply(e, t, c.share(e))
	}
}

// visit takes the target to where a run has left it.
func (s *stepping) visit(onward dice.Fraction) {
	c, t, b := s.c, s.target, &s.branches[s.from.branch]
	to, states := place{branch: s.stays, state: s.from.state}, len(s.states)
	switch {
	case s.judged:
		if t.Save != judged || !s.unmoved() {
			c.Fail(Refuse(Invalid, "effects", "return it as it is, and change nothing", "a rule went on after RollSave"))
		}
		return
	case s.final && s.alone:
		if to, t.Save = (place{}), (Save{}); s.memo.across == anyTarget {
			s.hurt.watch(&s.states[0], &t.State)
		}
	case !t.State.Unchanged(&s.states[s.from.state]):
		if to.state = s.number(&t.State); s.memo.across == anyCaster {
			c.Fail(errUnsteady())
		}
	}
	moved, ends := s.left(b, t), len(c.ended) != len(b.ended)
	if moved || ends {
		s.leave(b, &to, moved)
	}
	c.recycle(&s.room, moved || ends || len(s.states) > states)
	s.arrive(to, onward)
}

// unmoved reports whether the run so far has changed nothing.
func (s *stepping) unmoved() bool {
	b := &s.branches[s.from.branch]
	return s.target.State.Unchanged(&s.states[s.from.state]) && !s.left(b, s.target) && len(s.c.ended) == len(b.ended)
}

// judge takes the target to the Save of each total, and reports whether it could; see [Actor.RollSave].
func (s *stepping) judge(t *Actor, e *dice.Expr, limit int, judge func(int) Save) bool {
	s.judged = t == s.target && s.unmoved() && s.c.Dice.Each(e, limit, func(total int, onward dice.Fraction) {
		t.Save = judge(total)
		s.moved++ // which counts for the judging
		s.arrive(place{branch: s.stays, state: s.from.state}, onward)
	})
	return s.judged
}

// arrive moves the place at hand on to a branch and a state, with the target's Save and toll.
func (s *stepping) arrive(to place, onward dice.Fraction) {
	c, t := s.c, s.target
	if c.thorough {
		t.toll = toll{affected: c.span.Zone != Zone{} && (t.toll.affected || s.final && t.Save != Save{})}
	}
	if s.final {
		t.Save = Save{Escaped: t.Save.Escaped}
	}
	s.note(&to, t)
	if s.moved += s.spare.move(&to, s.places, s.at, t.toll.damage, onward); s.memo.known != nil {
		s.moves = append(s.moves, move{to, t.toll.damage, onward})
	}
}

// leave sees to a run that has moved the cast off its branch, or only ended a spell.
func (s *stepping) leave(b *branch, to *place, moved bool) {
	c := s.c
	if moved && s.coupling == joint {
		c.Fail(s.checkEarlier(b))
	}
	switch {
	case s.memo.across == anyCaster:
		c.Fail(errUnsteady())
	case moved && s.alone:
		c.Fail(errCoupled)
	case moved || c.thorough:
		if s.blurs {
			c.Result = c.Result.blurred()
		}
		to.branch = s.branch(s.target, b.past)
	}
	s.entered = -1
}
