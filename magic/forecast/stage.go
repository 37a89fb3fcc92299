package forecast

import (
	"errors"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/focus"
	"github.com/thaumkit/thaumkit/magic"
)

// A stage is one part of a step. It runs the rules from the lowest points of the
// model's survey, and adds to that each move that they can make. One that adds none changes nothing.
type stage func(from *position) error

// What happened on a move.
type happenings struct{ worked, mishap, wounded, starved bool }

func (h happenings) and(g happenings) happenings {
	return happenings{h.worked || g.worked, h.mishap || g.mishap, h.wounded || g.wounded, h.starved || g.starved}
}

// An arrival is a situation, and what happened in reaching it.
type arrival struct {
	to *situation
	happenings
	earlier int32 // the arrival before it with the same situation, or -1
}

// arrivals gathers them with their chances, in a fixed order. Only one is filled at a time.
type arrivals struct {
	all     []arrival
	chances dice.Sums
}

func (a *arrivals) reset() {
	a.all = a.all[:0]
	a.chances.Reset()
}

// number returns the place of an arrival, which may be new.
func (a *arrivals) number(to *situation, h happenings) int {
	latest := to.arrival
	if int(latest) >= len(a.all) || a.all[latest].to != to {
		latest = -1
	}
	for i := latest; i >= 0; i = a.all[i].earlier {
		if a.all[i].happenings == h {
			return int(i)
		}
	}
	to.arrival, a.all = int32(len(a.all)), append(a.all, arrival{to, h, latest})
	return len(a.all) - 1
}

// movesPerPath is how many moves are applied for the work of one path through a cast.
const movesPerPath = 8

// through takes a node through some stages, which are numbered from first.
func (m *model) through(from node, stages []stage, first int, sums *dice.Sums, visit func(transition)) error {
	now, next := &m.now, &m.next
	now.reset()
	now.chances.Add(now.number(from.situation, happenings{wounded: from.wounded, starved: from.starved}), certain, certain)
	for i, stage := range stages {
		next.reset()
		work := 0
		for j, at := range now.all {
			if sure := &at.to.sure; sure.to != nil && sure.stage == first+i {
				next.chances.AddFrom(next.number(sure.to, at.and(sure.happenings)), &now.chances, j, certain)
				work++
				continue
			}
			r, err := m.region(at.to, first+i, stage)
			if err != nil {
				return err
			}
			work += m.apply(r, first+i, j, sums)
		}
		if err := m.spend(1 + work/movesPerPath); err != nil {
			return err
		}
		m.now, m.next = m.next, m.now
	}
	for j, at := range now.all {
		visit(transition{node{at.to, at.wounded, at.starved}, now.chances.Of(j), at.worked, at.mishap})
	}
	return nil
}

// apply moves one of the arrivals on through a region, and returns the work that it took, in moves.
func (m *model) apply(r *region, stage, from int, sums *dice.Sums) (work int) {
	now, next := &m.now, &m.next
	at := &now.all[from]
	for j := range r.cases {
		c := &r.cases[j]
		if !covers(&c.over, &at.to.points) {
			continue
		}
		for _, g := range c.gains {
			sums.AddFrom(g.Measure, &now.chances, from, g.Amount)
		}
		for i := range c.moves {
			mv := &c.moves[i]
			has := mv.points
			for p, r := range c.over {
				if !r.Fixed {
					has[p] += at.to.points[p] - r.Lo
				}
			}
			to := m.situation(mv.to, has)
			if len(r.cases) == 1 && len(c.moves) == 1 && len(c.gains) == 0 && m.dice == nil {
				at.to.sure = sureMove{stage, to, mv.happenings}
			}
			next.chances.AddFrom(next.number(to, at.and(mv.happenings)), &now.chances, from, mv.chance)
		}
		work += len(c.moves)
	}
	return work + 2 + len(r.cases)/movesPerPath
}

// A sureMove is the only result of a stage from a situation. Most stages of a round have just one.
type sureMove struct {
	stage int
	to    *situation
	happenings
}

// region returns where a stage leads from a situation, and plays the stage unless that is known.
func (m *model) region(from *situation, number int, play stage) (*region, error) {
	from.stages = append(from.stages, make([][]*region, max(number+1-len(from.stages), 0))...)
	for _, r := range from.stages[number] {
		if covers(&r.over, &from.points) {
			return r, nil
		}
	}
	defer func(left int) { m.played += left - m.meter.Left }(m.meter.Left)
	over := m.rangesFor(from, from.stages[number])
	for {
		m.survey.reset(over)
		err := play(from.position)
		if undecided, ok := errors.AsType[focus.Undecided](err); ok {
			over[undecided.Pool] = narrowed(over[undecided.Pool], undecided.At, from.points[undecided.Pool])
			continue
		} else if err != nil {
			return nil, err
		}
		r := m.survey.region(from.position)
		if m.dice == nil {
			from.stages[number] = append(from.stages[number], r)
		}
		return r, nil
	}
}

// maxRange bounds the points that are explored at once, as a rule may have to try each.
const maxRange = 256

// rangesFor returns the points to explore along with a situation's, given the regions that do not cover it.
// A range takes more paths than one value, so it goes no further than there is reason to expect.
func (m *model) rangesFor(from *situation, known []*region) (over focus.Ranges) {
	for i, ranged := range m.focus.Ranged {
		has, top := from.points[i], from.most[i]
		if from.least[i] == top {
			over[i] = focus.Range{Lo: has, Hi: has}
			continue
		}
		if slices.ContainsFunc(known, func(r *region) bool { return r.over[i].Hi < has }) { // the pool is filling
			pool, _ := from.states[1+slices.Index(m.others, ranged.Actor)].Pool(ranged.Name)
			top = int32(pool.Max)
		}
		lo := (has-1)/maxRange*maxRange + 1
		over[i] = focus.Range{Lo: lo, Hi: min(lo+maxRange-1, top)}
	}
	return over
}

// narrowed returns the side of a range that has a value; see [focus.Undecided].
func narrowed(r focus.Range, at, value int32) focus.Range {
	switch {
	case at == 0:
		r.Lo, r.Hi = value, value
	case value < at:
		r.Hi = at - 1
	default:
		r.Lo = at
	}
	return r
}

// endings returns the endings of a cast from some points, each with the range for which it holds.
// When sampling there is one, which the dice give.
func (m *model) endings(plan *magic.Plan, state magic.State, targets []magic.Target, over focus.Ranges) ([]magic.Ending, []focus.Ranges, error) {
	if m.dice == nil {
		m.focus.Start = over
		endings, err := plan.Endings(m.ctx, state, targets...)
		return endings, m.focus.Ends, err
	}
	o, err := plan.Cast(state, m.dice, targets...)
	if err != nil {
		return nil, nil, err
	}
	return []magic.Ending{endingOf(o, targets)}, []focus.Ranges{over}, nil
}

func endingOf(o *magic.Outcome, targets []magic.Target) magic.Ending {
	e := magic.Ending{Chance: certain, Grade: o.Grade, TakesEffect: o.TakesEffect, Mishap: o.Mishap(), Cost: o.Cost, Active: o.Active, State: o.State}
	e.Others, e.Mishaps, e.Difficulty = o.Others, o.Mishaps, o.Difficulty.Value
	for i, t := range targets {
		var ends []magic.TargetEnding
		if hit := &o.Targets[i]; !t.Unfollowed {
			ends = []magic.TargetEnding{{Chance: certain, State: hit.State, Escaped: hit.Save.Escaped, Faced: hit.Affected || hit.Save != magic.Save{}}}
		}
		e.Targets = append(e.Targets, ends)
	}
	return e
}

func newWound(before, after *magic.State) bool {
	return len(after.Conditions) > 0 && after.Count(magic.Wound) > before.Count(magic.Wound)
}
