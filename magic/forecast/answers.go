package forecast

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/focus"
	"github.com/thaumkit/thaumkit/magic"
)

// ask returns the endings of a Plan that the engine plays, each with the points for which it holds.
func (e *encounter) ask(plan *magic.Plan, state magic.State, targets []magic.Target, over focus.Ranges) ([]magic.Ending, []focus.Ranges, error) {
	if e.asked++; e.plan.Between != nil && e.scene == nil {
		plan.Between = e.plan.Between
	}
	if plan.Cue != "" && plan.Cue != magic.Acting && plan.Cue != magic.Land && plan.Cue != magic.Begin && e.later.learn(plan) {
		e.unforeseen = true
		return nil, nil, errUnforeseen
	}
	if e.rolls {
		record(plan)
	}
	// Most moments roll nothing, and a cast is the quickest test of that. It knows nothing of ranges.
	if plan.Cue == magic.Acting && e.dice == nil && len(targets)+len(plan.Reactors) == 0 && !e.open(plan.By, over) {
		if o, err := plan.Cast(state, noDice{}, targets...); err == nil {
			return []magic.Ending{endingOf(o, targets)}, []focus.Ranges{over}, nil
		}
	}
	if e.aloof && !e.focus.Rolls && plan.Cue != "" && plan.Cue != magic.Acting && len(plan.Effects) > 0 && onCaster(plan, targets) {
		return nil, nil, errNeedsRoll
	}
	endings, ranges, err := e.endings(plan, state, e.placed(targets), over)
	if e.aloof && (e.bears || plan.Cue != "" && len(targets) > 0 && plan.Reads().Targets ||
		slices.ContainsFunc(endings, func(end magic.Ending) bool { return slices.ContainsFunc(end.Mishaps, e.comesBack) })) {
		e.bears = true
		return nil, nil, errNeedsTargets
	}
	if e.scene != nil && e.scene.Mapped && slices.ContainsFunc(endings, func(end magic.Ending) bool { return len(end.Mishaps) > 0 }) {
		e.strays = true
		return nil, nil, errStrays
	}
	return endings, ranges, err
}

// onCaster reports whether a Plan's caster is among those whom it is cast on.
func onCaster(plan *magic.Plan, targets []magic.Target) bool {
	return slices.ContainsFunc(targets, func(t magic.Target) bool { return t.Self }) || len(targets) == 0 && plan.Area.Covers().Self
}

// open reports whether an actor stands for several numbers of points.
func (e *encounter) open(actor string, over focus.Ranges) bool {
	for i, pool := range e.focus.Ranged {
		if pool.Actor == actor && over[i].Open() {
			return true
		}
	}
	return false
}

// An answer is an Ending with one TargetEnding picked for each target.
type answer struct {
	*magic.Ending
	chance dice.Fraction
	picks  []int // in each of Targets
	over   focus.Ranges
}

// A merging multiplies out endings, and merges the answers that the engine could not tell apart.
type merging struct {
	all     []answer
	chances dice.Sums
	// Parts numbers each caster's side and each target's ending, and places has each answer by the numbers of its parts.
	parts, places map[string]int
	key           []byte

	ranged  int // the number of ranged pools
	at      answer
	numbers [][]int // for each target of the ending at hand, those of its TargetEndings
}

// answers multiplies out the endings of a Plan.
func (e *encounter) answers(endings []magic.Ending, ranges []focus.Ranges) ([]answer, error) {
	m := &e.merging
	if first := &endings[0]; len(endings) == 1 && countAnswers(first, 1) == 1 {
		return []answer{{first, first.Chance, make([]int, len(first.Targets)), ranges[0]}}, nil
	}
	m.all, m.parts, m.places = nil, map[string]int{}, map[string]int{}
	m.ranged = len(e.focus.Ranged)
	m.chances.Reset()
	for i := range endings {
		if countAnswers(&endings[i], e.meter.Left) > e.meter.Left/commandCost { // no two of these merge
			return nil, dice.ErrBudget
		}
	}
	for i := range endings {
		known := len(m.all)
		m.add(&endings[i], ranges[i], i)
		if err := e.spend(1 + countAnswers(&endings[i], e.Budget)/productsPerPath + len(m.all) - known); err != nil {
			return nil, err
		} else if len(m.all) > e.meter.Left/commandCost {
			return nil, dice.ErrBudget
		}
	}
	for i := range m.all {
		m.all[i].chance = m.chances.Of(i)
	}
	return m.all, nil
}

// countAnswers counts the answers in an ending, or stops once they pass most.
func countAnswers(e *magic.Ending, most int) int {
	count := int64(1)
	for i := 0; i < len(e.Targets) && count <= int64(most); i++ {
		count *= int64(max(len(e.Targets[i]), 1))
	}
	return int(min(count, math.MaxInt))
}

// productsPerPath is how many answers are multiplied out for the work of one path through a cast.
const productsPerPath = 3

func (m *merging) add(ending *magic.Ending, over focus.Ranges, place int) {
	m.numbers = m.numbers[:0]
	for _, ends := range ending.Targets {
		numbers := make([]int, len(ends))
		for i := range ends {
			m.key = ends[i].State.AppendKey(appendFlags(m.key[:0], ends[i].Escaped, ends[i].Faced))
			numbers[i] = number(m.parts, m.key)
		}
		m.numbers = append(m.numbers, numbers)
	}
	m.key = ending.State.AppendKey(binary.AppendUvarint(appendFlags(m.key[:0], ending.TakesEffect, ending.Mishap), uint64(ending.Active)))
	for _, r := range over[:m.ranged] {
		m.key = appendFlags(binary.AppendUvarint(binary.AppendUvarint(m.key, uint64(r.Lo)), uint64(r.Hi)), r.Fixed)
	}
	if len(ending.Others)+len(ending.Mishaps) > 0 { // these are too rare to compare
		m.key = binary.AppendUvarint(m.key, uint64(place))
	}
	m.at = answer{Ending: ending, picks: make([]int, len(ending.Targets)), over: over}
	m.multiply(0, binary.AppendUvarint(m.key[:0], uint64(number(m.parts, m.key))), ending.Chance, certain)
}

// multiply picks each TargetEnding for the targets from one on. The chance so far is the product of the two given.
func (m *merging) multiply(target int, key []byte, before, latest dice.Fraction) {
	if target == len(m.numbers) {
		i := number(m.places, key)
		if m.chances.Add(i, before, latest); i == len(m.all) {
			m.all = append(m.all, m.at)
			m.all[i].picks = slices.Clone(m.at.picks)
		}
		return
	}
	ends := m.at.Targets[target]
	if len(ends) == 0 {
		m.multiply(target+1, key, before, latest)
	}
	before = before.Mul(latest)
	for i := range ends {
		m.at.picks[target] = i
		m.multiply(target+1, binary.AppendUvarint(key, uint64(m.numbers[target][i])), before, ends[i].Chance)
	}
}

// number gives each distinct key the next number from 0.
func number(known map[string]int, key []byte) int {
	n, seen := known[string(key)]
	if !seen {
		n = len(known)
		known[string(key)] = n
	}
	return n
}

func appendFlags(key []byte, flags ...bool) []byte {
	var bits byte
	for i, set := range flags {
		if set {
			bits |= 1 << i
		}
	}
	return append(key, bits)
}

// placed returns the engine's targets as they were given, with their distance and cover, in the states that they are now in.
func (e *encounter) placed(targets []magic.Target) []magic.Target {
	if e.scene != nil { // which has placed them itself
		return targets
	}
	targets = slices.Clone(targets)
	for i, t := range targets {
		if j := slices.IndexFunc(e.targets, func(given magic.Target) bool { return given.Name == t.Name }); j >= 0 && e.targets[j].Self == t.Self {
			targets[i] = e.targets[j]
			targets[i].State = t.State
		}
	}
	return targets
}

// outcome overwrites o with the answer, and returns it.
func (a *answer) outcome(o *magic.Outcome, plan *magic.Plan, targets []magic.Target) *magic.Outcome {
	*o = magic.Outcome{
		Spell: plan.Name, By: plan.By, Cue: plan.Cue, Result: magic.Result{Grade: a.Grade, TakesEffect: a.TakesEffect},
		Cost: a.Cost, Active: a.Active, State: a.State, Targets: o.Targets[:0],
		Others: a.Others, Mishaps: a.Mishaps, Difficulty: magic.Difficulty{Value: a.Difficulty},
	}
	for i, ends := range a.Targets {
		if len(ends) == 0 {
			continue
		}
		t, end := &targets[i], &ends[a.picks[i]]
		o.Targets = append(o.Targets, magic.Hit{Name: t.Name, Self: t.Self, Save: magic.Save{Escaped: end.Escaped}, Affected: end.Faced, State: end.State})
	}
	turned := func(f magic.MishapReport) bool { return f.Actor == "" && f.Target == magic.AtCaster }
	if !slices.ContainsFunc(targets, func(t magic.Target) bool { return t.Self }) && plan.Cue != magic.Acting &&
		(len(targets) == 0 && plan.Area.Covers().Self || a.TakesEffect && slices.ContainsFunc(a.Mishaps, turned)) {
		o.Targets = append(o.Targets, magic.Hit{Name: plan.By, Self: true, Affected: a.TakesEffect, State: a.State})
	}
	return o
}
