package magic

import (
	"slices"

	"github.com/thaumkit/thaumkit/internal/focus"
)

// A branch is a cast between two of its steps: all that one leaves for the next.
type branch struct {
	result        Result
	difficulty    Difficulty
	stray         MishapTarget
	holding       bool
	ranges        focus.Ranges
	marks, bill   Tally
	mishaps       []suffered
	othersMishaps []MishapReport
	ended         []SpellRef
	shared        []int
	changed       []actorState // those that are not as the cast began
	past          *past
}

type actorState struct {
	actor int
	state State
}

func (b *branch) holds(actor int) bool {
	return slices.ContainsFunc(b.changed, func(s actorState) bool { return s.actor == actor })
}

// A past is how the targets that have had their turn on a branch can end, latest first.
type past struct {
	id      int // unique in the fold
	actor   *Actor
	endings []TargetEnding
	before  *past
}

// branchCost is the paths that a branch counts for in the budget, which bounds memory.
const branchCost = 8

// snapshot returns the cast as it stands, but for the state of one actor, if given.
func (f *fold) snapshot(except *Actor) branch {
	c := f.c
	b := branch{
		result: c.Result, difficulty: c.Difficulty, stray: c.stray, holding: c.holding, ranges: c.ranges,
		marks: c.slabs.amounts.copy(c.marks), bill: c.slabs.amounts.copy(c.bill),
		mishaps: copied(c.mishaps), othersMishaps: copied(c.othersMishaps), ended: copied(c.ended), shared: copied(c.shared),
	}
	for _, i := range f.watched {
		if a := &c.actors[i]; a != except && !a.State.Unchanged(&f.begun[i]) {
			b.changed = append(b.changed, actorState{i, a.State})
		}
	}
	return b
}

// branch returns the number of the cast's snapshot, which is that of any like it.
func (f *fold) branch(except *Actor, done *past) int {
	c := f.c
	k := f.key[:0].result(c.Result).int(c.Difficulty.Value).str(string(c.stray)).bool(c.holding).tally(c.marks).ints(c.shared)
	k = k.ranges(c)
	if f.coupling != independent || !f.declared { // else only the caster's side reads these
		k = k.tally(c.bill).int(len(c.mishaps))
		for i := range c.mishaps {
			k = k.mishaps(&c.mishaps[i])
		}
		k = k.int(len(c.othersMishaps))
		for i := range c.othersMishaps {
			k = k.str(c.othersMishaps[i].Actor).parts(c.othersMishaps[i].Others)
		}
		k = k.int(len(c.ended))
		for _, ref := range c.ended {
			k = k.ref(ref)
		}
	}
	if k = k.bool(done != nil); done != nil {
		k = k.int(done.id)
	}
	for _, i := range f.watched {
		if a := &c.actors[i]; a != except && !a.State.Unchanged(&f.begun[i]) {
			k = k.int(i).state(&a.State)
		}
	}
	f.key = k
	i, seen := f.branchNumbers.of(k)
	if !seen {
		f.recent, f.branches = append(f.recent, len(f.branches)), append(f.branches, f.snapshot(except))
		f.branches[f.recent[i]].past = done
		f.meter.Left -= branchCost
	}
	return f.recent[i]
}

// forgetBranches keeps the branches so far from standing for any later one.
func (f *fold) forgetBranches() {
	f.branchNumbers.reset()
	f.recent = f.recent[:0]
}

// restore puts the cast back on a branch.
func (f *fold) restore(b *branch) {
	c := f.c
	c.restart()
	c.Result, c.Difficulty, c.stray, c.holding, c.ranges = b.result, b.difficulty, b.stray, b.holding, b.ranges
	c.marks, c.bill = append(c.marks[:0], b.marks...), append(c.bill[:0], b.bill...)
	c.mishaps, c.ended, c.shared = append(c.mishaps, b.mishaps...), append(c.ended, b.ended...), append(c.shared[:0], b.shared...)
	c.othersMishaps = append(c.othersMishaps, b.othersMishaps...)
	for _, i := range f.watched {
		a := &c.actors[i]
		a.State, a.Save, a.toll = f.begun[i], Save{}, toll{}
	}
	for i := range b.changed {
		c.actors[b.changed[i].actor].State = b.changed[i].state
	}
	f.entered = -1
}

// enter is restore for a numbered branch, at no cost if the cast has not left it.
func (f *fold) enter(branch int) {
	if f.entered != branch {
		f.restore(&f.branches[branch])
		f.entered = branch
	}
}

// left reports whether a rule has taken the cast off a branch, by changing more than one actor.
func (f *fold) left(b *branch, except *Actor) bool {
	c := f.c
	if c.Result != b.result || c.Difficulty.Value != b.difficulty.Value || c.stray != b.stray || c.focus != nil && c.ranges != b.ranges ||
		len(c.mishaps) != len(b.mishaps) || c.thorough && len(c.othersMishaps) != len(b.othersMishaps) || !slices.Equal(c.marks, b.marks) || !slices.Equal(c.bill, b.bill) {
		return true
	}
	changed := b.changed
	for _, i := range f.watched {
		was := &f.begun[i]
		if len(changed) > 0 && changed[0].actor == i {
			was, changed = &changed[0].state, changed[1:]
		}
		if a := &c.actors[i]; a != except && !a.State.Unchanged(was) {
			return true
		}
	}
	return false
}
