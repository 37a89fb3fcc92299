package magic

import "slices"

// Inflict gives the creature a condition, and ends the creature's spells that it
// breaks. It never shortens, weakens or unlocks one that is held: of two with
// the same name, kind and spell, one gives way only if the other is at least as
// strong and as long, and ends in the same ways. Otherwise both are kept.
func (a *Actor) Inflict(cond Condition) {
	if g, ok := As[gainer](a.Creature); ok && !g.Gain(a, cond) {
		return
	}
	for i := range a.State.Conditions {
		if held := &a.State.Conditions[i]; held.covers(&cond) && !cond.covers(held) {
			if !a.Cast.quiet {
				a.record(Event{Kind: Noted, Name: "held", Text: "already " + held.String()})
			}
			return
		}
	}
	a.put(&cond, cond.covers)
}

type gainer interface {
	Gain(a *Actor, c Condition) bool
}

// Replace puts a condition in place of any with the same name, kind and spell,
// even a stronger one. It is how a rule wears down a ward.
func (a *Actor) Replace(cond Condition) { a.put(&cond, cond.same) }

func (a *Actor) put(cond *Condition, replaces func(*Condition) bool) {
	all := a.State.Conditions
	a.State.Conditions = a.Cast.slabs.conditions.take(len(all) + 1)[:0]
	var undone []Amount
	var from int
	for i := range all {
		if !replaces(&all[i]) {
			a.State.Conditions = append(a.State.Conditions, all[i])
			continue
		}
		if all[i].Shift.N != 0 {
			undone = append(undone, all[i].Shift)
		}
		if all[i].Level > cond.Level {
			from = all[i].Level
		}
	}
	cond.Marks = copied(cond.Marks) // they may be the Plan's
	a.State.Conditions = append(a.State.Conditions, *cond)
	if !a.Cast.quiet {
		a.record(Event{Kind: Inflicted, Name: cond.Name, N: cond.Level, Against: from, Text: cond.String()})
	}
	a.reshift(cond.Shift, undone...)
	for i, up := 0, a.State.Active; i < len(up); i++ {
		if up[i].brokenBy(cond.Name) {
			a.End(up[i].ID, cond.Name)
		}
	}
}

// reshift trades old changes to a maximum for a new one. The new one goes
// first, so that trading like for like costs the pool no points.
func (a *Actor) reshift(shift Amount, old ...Amount) {
	for _, was := range old {
		if was.Name == shift.Name {
			shift.N -= was.N
		}
	}
	a.Resize(shift.Name, shift.N)
	for _, was := range old {
		if was.Name != shift.Name {
			a.Resize(was.Name, -was.N)
		}
	}
}

func (c *Condition) same(other *Condition) bool {
	return c.Name == other.Name && c.Kind == other.Kind && c.Spell == other.Spell
}

// covers reports whether a creature that has c is none the worse or better for having the other too.
func (c *Condition) covers(other *Condition) bool {
	if !c.same(other) || c.Level < other.Level || c.Then != other.Then || !c.Timer.outlasts(other.Timer) {
		return false
	}
	if c.Then != "" && other.Timer.Turns >= 0 && c.Timer.Turns != other.Timer.Turns {
		return false // more time would put off what follows
	}
	if mine, its := c.Shift, other.Shift; its.N != 0 && (mine.Name != its.Name || its.N > 0 && mine.N < its.N || its.N < 0 && mine.N > its.N) {
		return false
	}
	// Only the game knows what a mark means, and it may be a way out.
	return len(c.Marks) == len(other.Marks) && !slices.ContainsFunc(c.Marks, func(m Amount) bool { return other.Marks.Of(m.Name) != m.N })
}

// outlasts reports whether t is sure to run at least as long as the other. Any
// timer of n turns ends within the nth round from now, and a new one that counts
// whole rounds ends last.
func (t Timer) outlasts(other Timer) bool {
	switch {
	case t.Turns == 0 || other.Turns == 0:
		return t.Turns == 0
	case t.Turns != other.Turns:
		return t.Turns > other.Turns
	}
	return t == other || t.At == AtSameStep && t.Of == ""
}

// Cure removes every condition with the given name.
func (a *Actor) Cure(name string) {
	if len(a.State.Conditions) > 0 && a.State.Has(name) {
		a.CureFunc(func(c Condition) bool { return c.Name == name })
	}
}

// CureFunc removes every condition for which cured returns true.
func (a *Actor) CureFunc(cured func(Condition) bool) {
	all := a.State.Conditions
	if !slices.ContainsFunc(all, cured) {
		return
	}
	a.State.Conditions = nil
	for _, c := range all {
		if !cured(c) {
			if a.State.Conditions == nil {
				a.State.Conditions = a.Cast.slabs.conditions.take(len(all) - 1)[:0]
			}
			a.State.Conditions = append(a.State.Conditions, c)
			continue
		}
		event := Event{Kind: Cured, Name: c.Name, Text: c.Kind}
		for i := 0; i < len(all) && !a.Cast.quiet; i++ {
			if all[i].Name == c.Name && all[i].Kind == c.Kind && !cured(all[i]) {
				event.Left++
			}
		}
		a.record(event)
		a.Resize(c.Shift.Name, -c.Shift.N)
	}
	if s, ok := As[shedder](a.Creature); ok {
		for _, c := range all {
			if cured(c) {
				s.Shed(a, c)
			}
		}
	}
}

type shedder interface {
	Shed(a *Actor, c Condition)
}
