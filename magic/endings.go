package magic

import (
	"context"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/focus"
)

// An Ending is one distinct way that a cast can end.
type Ending struct {
	Chance      dice.Fraction `json:"chance"`
	Grade       Grade         `json:"grade,omitempty"`
	TakesEffect bool          `json:"takesEffect"`
	Mishap      bool          `json:"mishap"` // as [Outcome.Mishap]
	Cost        Tally         `json:"cost"`
	Active      int           `json:"active,omitempty"` // the ID of this spell in State, if it is up
	State       State         `json:"state"`            // the caster's

	// Targets holds, for each target given, the ways that it can end, or nil if it
	// is Unfollowed. Given the Ending, they are independent of each other.
	Targets [][]TargetEnding `json:"targets,omitempty"`

	// Others holds the bystanders whom a reaction changed.
	Others []Hit `json:"others,omitempty"`
	// Mishaps holds, with no text, those that leave something for a table to play.
	// Difficulty is the check's, if there are any.
	Mishaps    []MishapReport `json:"mishaps,omitempty"`
	Difficulty int            `json:"difficulty,omitempty"`

	// Cut is the same in all the endings of a cast; see [Odds.Cut].
	Cut dice.Fraction `json:"cut"`
}

// A TargetEnding is one way that a target can end.
type TargetEnding struct {
	Chance  dice.Fraction `json:"chance"` // given the Ending that it is part of
	State   State         `json:"state"`
	Escaped bool          `json:"escaped,omitempty"` // see [Save]
	// Faced says that a lasting area affected it, or that it defended against one.
	Faced bool `json:"faced,omitempty"`
}

// Endings returns the ways that [Plan.Cast] can end on the same state and
// targets, with exact chances that sum to 1, or the same refusal. The record of
// a new spell has its Total and Margin only if a part of the Plan [Reads] them.
// Endings may share their slices. Past [dice.DefaultBudget] the error is [dice.ErrBudget].
func (p Plan) Endings(ctx context.Context, state State, targets ...Target) ([]Ending, error) {
	c := newCast(&p)
	defer c.free()
	c.thorough, c.focus = true, focus.From[MishapReport, Ending](ctx)
	var found *endings
	err := c.explore(ctx, &state, targets, nil, sequential, func(f *fold) error {
		found = &endings{fold: f, listed: len(targets)}
		return found.find(targets)
	})
	if err != nil {
		return nil, err
	}
	if found.sink != nil {
		return []Ending{{Cut: found.cut}}, nil
	}
	for i := range found.all {
		found.all[i].Chance, found.all[i].Cut = found.chances.Of(i), found.cut
	}
	return slices.Clone(found.all), nil
}

// endings gathers them, merging those that are alike.
type endings struct {
	*fold
	listed   int      // the targets that were given
	followed []*Actor // of those
	sink     focus.Sink[Ending]
	latest   Ending
	blurs    bool // nothing reads the total once the targets have resisted
}

func (e *endings) find(targets []Target) error {
	c := e.c
	e.endingNumbers.reset()
	e.all = e.all[:0]
	e.chances.Reset()
	if c.focus != nil {
		if c.focus.Ends, e.sink = nil, c.focus.Sink; e.sink != nil {
			e.sink.Reset()
		}
	}
	for i := range targets {
		if !targets[i].Unfollowed {
			e.followed = append(e.followed, c.Targets[i])
		}
	}
	e.blurs = !c.recordsRoll() && !reads(c.Plan.Duration, func(r Reads) bool { return r.Total })
	startReads := reads(c.Plan.Duration, func(r Reads) bool { return r.Targets })
	order := c.resolvable()
	if !startReads && !c.fleeting() && e.coupling != joint {
		order = slices.DeleteFunc(slices.Clone(order), e.idle)
	}

	unfollowed := func(t *Actor) bool { return !t.Self && !slices.Contains(e.followed, t) }
	if c.focus != nil && c.focus.Resolved != nil && slices.ContainsFunc(order, unfollowed) {
		c.focus.Resolved()
	}

	all, err := e.casterSide(true, func() bool {
		return slices.ContainsFunc(c.aimedAt(), func(t *Actor) bool { return slices.Contains(order, t) })
	}, e.finish, func(from, onward dice.Fraction, done bool) {
		if done {
			e.add(from, onward, nil)
		}
	})
	if err != nil || len(all) == 0 {
		return err
	}
	// A caster who is not listed is struck only in place of the targets.
	aimed := len(order)
	if !slices.Contains(c.Targets, c.Caster) {
		aimed--
	}
	if all, err = e.share(all, func() bool { return aimed > 1 }); err != nil {
		return err
	}
	for i, t := range order {
		r, err := e.resolve(t, all, false, e.blurs && i >= aimed-1)
		if err != nil {
			return err
		}
		all = r.onward(slices.Contains(e.followed, t) || startReads && !t.Self, startReads)
	}
	e.watchAll()
	for _, at := range all {
		b := &e.branches[at.branch]
		err := e.walk(at.weight, func() { e.restore(b); e.reveal(b.past); e.finish() },
			func(onward dice.Fraction) { e.add(at.weight, onward, b.past) })
		if err != nil {
			return err
		}
	}
	return nil
}

// idle reports whether resolving a target can be skipped, as it is not followed and leaves no trace.
func (e *endings) idle(t *Actor) bool {
	c := e.c
	if t.Self || c.reactive || slices.Contains(e.followed, t) {
		return false
	}
	return !c.rebounds(t) && len(t.State.Active) == 0 // a spell of its own that it loses may have held someone
}

// reveal gives the cast the state of each target that can end only one way, for the last step to see.
func (e *endings) reveal(done *past) {
	for ; done != nil; done = done.before {
		if t := done.actor; len(done.endings) == 1 && !t.Self && (e.coupling != joint || !e.c.effectsDeclared()) {
			t.State = done.endings[0].State
		}
	}
}

func (e *endings) finish() {
	if on := e.c.focus; e.blurs && (e.c.Marked(markDelay) == 0 || on != nil && !on.Rolls) { // a spell that is put off lands with its total
		e.c.Result = e.c.Result.blurred()
	}
	e.c.start()
}

// add takes the cast as it has ended.
func (e *endings) add(from, onward dice.Fraction, done *past) {
	c, ending := e.c, &e.latest
	ending.Grade, ending.TakesEffect, ending.Mishap, ending.Active = c.Result.Grade, c.Result.TakesEffect, c.mishap(), c.kept
	ending.Cost, ending.State, ending.Others, ending.Mishaps, ending.Difficulty = c.cost(), c.Caster.State, c.others(), c.unfinished(), 0
	if ending.Mishaps != nil {
		ending.Difficulty = c.Difficulty.Value
	}
	if e.sink != nil {
		e.sink.Take(ending, &c.ranges, from, onward)
		return
	}
	i, seen := e.endingNumbers.of(e.name(ending, done))
	if e.chances.Add(i, from, onward); seen {
		return
	}
	if e.all = append(e.all, *ending); len(e.followed) > 0 {
		e.all[i].Targets = make([][]TargetEnding, e.listed)
		for j, t := range c.Targets[:e.listed] {
			if slices.Contains(e.followed, t) {
				e.all[i].Targets[j] = e.endingsOf(t, done)
			}
		}
	}
	if c.focus != nil {
		c.focus.Ends = append(c.focus.Ends, c.ranges)
	}
}

// name returns the key of the ending that the cast has come to.
func (e *endings) name(ending *Ending, done *past) key {
	c := e.c
	k := e.key[:0].str(string(ending.Grade)).bool(ending.TakesEffect).bool(ending.Mishap).int(ending.Active).tally(c.bill).state(&ending.State).ranges(c)
	if len(e.followed) > 0 {
		if k = k.bool(done != nil); done != nil {
			k = k.int(done.id).int(len(c.ended))
			for _, ref := range c.ended {
				k = k.ref(ref)
			}
		}
		for _, t := range e.followed {
			k = k.state(&t.State)
		}
	}
	if ending.Mishaps != nil {
		k = k.int(ending.Difficulty).str(string(JSON(ending.Mishaps)))
	}
	for i := range ending.Others {
		k = k.str(ending.Others[i].Name).state(&ending.Others[i].State)
	}
	e.key = k
	return k
}

// unfinished returns what the cast's mishaps leave for a table to play.
func (c *Cast) unfinished() (all []MishapReport) {
	add := func(f *MishapReport) {
		if (f.Target != "" || f.Grows > 1 || len(f.Others) > 0) && (c.focus == nil || c.focus.Mishap(*f)) {
			all = append(all, MishapReport{Actor: f.Actor, Boon: f.Boon, Target: f.Target, Grows: f.Grows, Others: f.Others})
		}
	}
	for i := range c.mishaps {
		add(&c.mishaps[i].MishapReport)
	}
	for i := range c.othersMishaps {
		add(&c.othersMishaps[i])
	}
	return all
}

// endingsOf returns how a target can end, once the spells that the cast has ended have let go of it.
func (e *endings) endingsOf(t *Actor, done *past) []TargetEnding {
	for done != nil && done.actor != t {
		done = done.before
	}
	if done == nil || len(done.endings) == 1 {
		only := TargetEnding{Chance: certain}
		if done != nil {
			only = done.endings[0]
		}
		only.State = t.State
		return []TargetEnding{only}
	}
	ended := func(cond Condition) bool { return slices.Contains(e.c.ended, cond.Spell) }
	if !slices.ContainsFunc(done.endings, func(te TargetEnding) bool { return slices.ContainsFunc(te.State.Conditions, ended) }) {
		return done.endings
	}
	swept := slices.Clone(done.endings)
	for i := range swept {
		t.State = swept[i].State
		t.CureFunc(ended)
		swept[i].State = t.State
	}
	return swept
}
