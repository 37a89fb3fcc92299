package magic

import (
	"cmp"
	"slices"
)

// A resolution folds every Effect over one target.
type resolution struct {
	*fold
	target *Actor
	alone  bool // it is to change nothing but the target, of which only the toll is wanted
	last   bool // no later step reads the check's total, once this target has resisted

	places, spare *places
	missed        []weighted // the branches on which the spell does not come to it
	saving, hurt  *kind      // if it may share those steps with other targets
	stepping      stepping
}

// resolve returns the places that a target can end in, from each of the branches. They last until the next call.
func (f *fold) resolve(t *Actor, all []weighted, alone, last bool) (*resolution, error) {
	c := f.c
	r := &resolution{fold: f, target: t, alone: alone, last: last || alone, places: &f.layers[0], spare: &f.layers[1]}
	if !alone || len(f.watched) > 1 || t.Self {
		defer func() { f.blurred, f.kinds = nil, nil }()
		f.blurred, f.kinds = nil, nil
	} else {
		r.saving, r.hurt = f.kindOf(t, resisting), f.kindOf(t, applying)
	}
	r.places.reset()
	f.forgetBranches()
	f.stateNumbers.reset()
	f.states = f.states[:0]
	for _, at := range all {
		if f.enter(at.branch); slices.Contains(c.aimedAt(), t) {
			from := r.places.number(&place{branch: at.branch, state: r.number(&t.State)})
			r.places.weights.Add(r.places.share(from, 0), at.weight, certain)
		} else {
			r.missed = append(r.missed, at)
		}
	}
	before := t.State
	var err error
	for i := 0; i < len(c.Plan.Effects) && err == nil; i++ {
		if err = r.resist(i); err == nil {
			err = r.step(i, applying)
		}
	}
	t.State, t.Save, t.toll, f.entered = before, Save{}, toll{}, -1
	// A change to another target is not undone between paths, so it may be the cause of any error.
	return r, cmp.Or(r.checkOthers(), err)
}

func (r *resolution) number(s *State) int {
	if last := len(r.states) - 1; last >= 0 && s.Unchanged(&r.states[last]) {
		return last
	}
	r.key = r.key[:0].state(s)
	i, seen := r.stateNumbers.of(r.key)
	if !seen {
		r.states = append(r.states, *s)
	}
	return i
}

// blur returns the branch that differs from one only in having no total or margin.
func (r *resolution) blur(branch int) int {
	to, ok := r.blurred[branch]
	if !ok {
		if r.blurred == nil {
			r.blurred = map[int]int{}
		}
		r.restore(&r.branches[branch])
		r.c.Result = r.c.Result.blurred()
		to = r.branch(r.target, r.branches[branch].past)
		r.blurred[branch] = to
	}
	return to
}

// checkOthers sees that resolving the target changed no other, unless the fold allows for that.
func (r *resolution) checkOthers() error {
	watched := r.watched
	for i := range r.c.actors {
		if len(watched) > 0 && watched[0] == i {
			watched = watched[1:]
		} else if !r.c.actors[i].State.Unchanged(&r.begun[i]) {
			return errCoupled
		}
	}
	return nil
}

// checkEarlier refuses, as play does, a change to an earlier target by rules that do not declare.
func (r *resolution) checkEarlier(b *branch) error {
	c := r.c
	for i := 1; i < len(c.actors) && !c.effectsDeclared(); i++ {
		a, was := &c.actors[i], &r.begun[i]
		if j := slices.IndexFunc(b.changed, func(s actorState) bool { return s.actor == i }); j >= 0 {
			was = &b.changed[j].state
		}
		if place := slices.Index(c.Targets, a); place >= 0 && place < slices.Index(c.Targets, r.target) && !a.State.Unchanged(was) {
			return errCrossed(a)
		}
	}
	return nil
}

// onward returns the branches for the next target. If the target is followed,
// each has in its past how the target can end on it, and under split only one way.
func (r *resolution) onward(follow, split bool) []weighted {
	c, t := r.c, r.target
	// Play shows a later target this one's new state, unless it hides that from rules that do not declare.
	shown := t.Self || r.coupling == joint && c.effectsDeclared()
	type group struct{ branch, state int }
	var (
		next    []weighted
		endings [][]TargetEnding
		groups  = map[group]int{}
	)
	r.forgetBranches()
	for i, at := range r.places.all {
		weight, state := r.places.chance(i), r.states[at.state]
		r.restore(&r.branches[at.branch])
		if c.holding = c.holding || c.thorough && c.fleeting() && state.keptUpBy(c.Ref()); shown {
			t.State = state
		}
		g := group{branch: r.branch(nil, r.branches[at.branch].past)}
		if follow && (split || shown) {
			g.state = i
		}
		n, ok := groups[g]
		if !ok {
			n, groups[g] = len(next), len(next)
			next, endings = append(next, weighted{branch: g.branch}), append(endings, nil)
		}
		next[n].weight = next[n].weight.Add(weight)
		if follow {
			endings[n] = append(endings[n], TargetEnding{Chance: weight, State: state, Escaped: at.facts&isEscaped != 0, Faced: at.facts&isAffected != 0})
		}
	}
	for n := 0; n < len(next) && follow; n++ {
		if len(endings[n]) == 1 {
			endings[n][0].Chance = certain
		} else {
			for i := range endings[n] {
				endings[n][i].Chance = endings[n][i].Chance.Div(next[n].weight) // in lowest terms, which the endings have in common
			}
		}
		b := r.branches[next[n].branch]
		b.past = &past{len(r.branches), t, endings[n], b.past}
		next[n].branch, r.branches = len(r.branches), append(r.branches, b)
		r.meter.Left -= branchCost
	}
	return append(next, r.missed...)
}
