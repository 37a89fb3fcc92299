package scene

import (
	"cmp"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// A Resolver says how a Plan ends, in place of dice. Of the Outcome, the engine
// reads the states, and the fields that a [magic.Ending] has too. It may
// change the Outcome, and is done with it when the command is.
type Resolver func(plan magic.Plan, state magic.State, targets []magic.Target) (*magic.Outcome, error)

// Resolve is [Table.Do] with a Resolver for dice, and no pauses. The same
// answers lead to the same questions, so a forecast can try each in turn.
func (t Table) Resolve(command Command, resolver Resolver) (Table, error) {
	next, _, err := t.do(command, nil, resolver)
	return next, err
}

// Idle reports whether an active spell will only run out as turns pass, so long as no command names it.
func (t Table) Idle(caster string, active *magic.Active) bool {
	s := t.seat(caster)
	if s == nil || s.spell(active.ID) == nil || active.Keep || active.Casting || active.Delayed {
		return false
	}
	sp := s.spell(active.ID)
	byTurns := sp.Zone.StartInside || sp.Zone.StayInside || sp.Zone.EndInside || sp.Zone.CasterTurnEnd
	byPlace := sp.Area != nil && (sp.Zone != magic.Zone{} || sp.Apart) || sp.At != nil || !sp.Fades.IsZero() && s.At != nil
	return sp.Fuse.Turns == 0 && !byPlace && (!byTurns || len(sp.Inside) == 0)
}

// Renumbered returns the table with no gaps between the IDs of a caster's spells that are above some ID, and whether there were any.
func (t Table) Renumbered(caster string, above int) (Table, bool) {
	s := t.seat(caster)
	if s == nil || len(s.Unplaced) > 0 {
		return t, false
	}
	first := slices.IndexFunc(s.State.Active, func(a magic.Active) bool { return a.ID > above })
	byID := func(a, b magic.Active) int { return cmp.Compare(a.ID, b.ID) }
	if first < 0 || s.State.LastID == above+len(s.State.Active)-first || !slices.IsSortedFunc(s.State.Active, byID) {
		return t, false
	}
	spells := s.State.Active[first:]
	renumber := func(id *int) {
		if i := slices.IndexFunc(spells, func(a magic.Active) bool { return a.ID == *id }); i >= 0 {
			*id = above + 1 + i
		}
	}
	st := t.engine.newStep()
	for _, other := range t.engine.table.Seats {
		if other != s && !slices.ContainsFunc(other.State.Conditions, func(c magic.Condition) bool { return c.Spell.Caster == caster }) {
			continue
		}
		conditions := st.unshare(other.Name).State.Conditions
		for i := range conditions {
			if ref := &conditions[i].Spell; ref.Caster == caster {
				renumber(&ref.ID)
			}
		}
	}
	s = st.edit(caster)
	for i := range s.State.Active {
		renumber(&s.State.Active[i].ID)
	}
	for i := range s.Spells {
		renumber(&s.Spells[i].ID)
	}
	s.State.LastID = above + len(spells)
	return t.after(st), true
}

// WithStates returns the table with each actor's state replaced by what change
// makes of it, and no rule applied. A spell that is left out is forgotten.
func (t Table) WithStates(change func(name string, state magic.State) magic.State) Table {
	if t.engine == nil {
		return t
	}
	var st *step
	for _, s := range t.engine.table.Seats {
		state := change(s.Name, s.State)
		if state.Unchanged(&s.State) {
			continue
		}
		if st == nil {
			st = t.engine.newStep()
		}
		st.store(s.Name, state)
		if len(st.seat(s.Name).Spells) < len(state.Active) {
			st.edit(s.Name).recordSpells()
		}
	}
	if st == nil {
		return t
	}
	return t.after(st)
}

// after returns the table as a step that applied no rule has left it.
func (t Table) after(st *step) Table {
	st.tidy()
	next := *t.engine
	next.table, t.engine = st.table, &next
	st.free()
	return t
}

func (t Table) seat(name string) *seat {
	if t.engine != nil {
		if i := slices.IndexFunc(t.engine.table.Seats, func(s *seat) bool { return s.Name == name }); i >= 0 {
			return t.engine.table.Seats[i]
		}
	}
	return nil
}
