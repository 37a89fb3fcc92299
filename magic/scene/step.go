package scene

import (
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// A step is one command at work on its own copy of the table. Its first error
// sticks, and the copy is then thrown away.
type step struct {
	table
	engine   *engine // as it was before the command
	undo     []*change
	system   *magic.System
	player   *Player // nil for the game master
	src      dice.Source
	resolver Resolver // if set, it stands in for src
	events   []Event
	err      error

	unsettled bool // a spell has started or ended, or lost an effect, since the last settling
	passing   bool // time is passing in bulk, so turns are not announced
	rolled    bool // a die has been rolled since this was last cleared
	// The events so far while time passes. Hidden actors have an allowance of their own, so players' reports do not tell of them.
	open, covert int
	hidden       secrets // the hidden actors, who stay so while time passes
	watch        *watch  // while time passes

	chain   int            // how deep it is in mishaps that follow from mishaps
	closing magic.SpellRef // the spell that is being ended on purpose
	broken  []brokenCasting
}

// maxEvents keeps the report of a long stretch of time readable.
const maxEvents = 1000

func (st *step) fail(err error) {
	if st.err == nil {
		st.err = err
	}
}

func (st *step) report(e Event) {
	if st.resolver != nil { // nobody reads the report
		return
	}
	if st.passing {
		count := &st.open
		if st.covertly(e) {
			count = &st.covert
		}
		if *count++; *count > maxEvents {
			return
		}
	}
	st.events = append(st.events, e)
}

// edit returns this step's own copy of a seat.
func (st *step) edit(name string) *seat {
	s := st.editActor(name)
	if s.sharesSpells {
		s.Spells, s.sharesSpells = slices.Clone(s.Spells), false
	}
	return s
}

// editActor is edit for a change that leaves the seat's Spells alone, and so saves copying them.
func (st *step) editActor(name string) *seat {
	i := st.index(name)
	if st.watch != nil {
		st.watch.edited = append(st.watch.edited, i)
	}
	if st.Seats[i].editor != st {
		own := *st.Seats[i]
		own.editor, own.raw, own.sharesSpells = st, nil, true
		st.Seats[i] = &own
	}
	return st.Seats[i]
}

// tidy drops the empty seats that nothing needs any longer, and seals the rest.
func (st *step) tidy() {
	for i := len(st.Seats) - 1; i >= 0; i-- {
		s := st.Seats[i]
		if s.editor == st {
			s.editor = nil
			if st.Turn == "" { // a budget that a rule sets in free play would never be refilled
				s.dropBudgets()
			}
		}
		if s.Gone && len(s.Spells) == 0 && s.Name != st.Turn && !st.counted(s.Name) && (!s.Done || st.Turn == "" || s.Acted < st.Round) {
			st.Seats = slices.Delete(st.Seats, i, i+1)
		}
	}
}

// counted reports whether any timer counts the named actor's turns.
func (st *step) counted(name string) bool {
	for _, s := range st.Seats {
		for timer := range s.timers {
			if timer.Of == name {
				return true
			}
		}
	}
	return false
}
