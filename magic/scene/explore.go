package scene

import "github.com/thaumkit/thaumkit/magic"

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
	if st != nil {
		st.tidy()
		next := *t.engine
		next.table, t.engine = st.table, &next
		st.free()
	}
	return t
}
