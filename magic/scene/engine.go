package scene

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// An engine is what a Table and a Scene have in common: a game, and all that its commands change.
type engine struct {
	system    *magic.System // before the table's house rules
	table     table
	commands  int
	asked     int  // questions, which are numbered apart so as not to count hidden actors' commands
	replaying bool // the commands come from a log, and are no new input
}

// steps holds spare ones, as a forecast runs commands by the ten thousand.
var steps = sync.Pool{New: func() any { return new(step) }}

// newStep returns a step on a copy of the table, with no game.
func (e *engine) newStep() *step {
	st, _ := steps.Get().(*step)
	st.table, st.engine = e.table, e
	st.Seats = slices.Clone(st.Seats)
	return st
}

// free lets a tidied step be used again. It is optional.
func (st *step) free() {
	*st = step{}
	steps.Put(st)
}

// begin starts work on a copy of the table.
func (e *engine) begin() (_ *step, err error) {
	st := e.newStep()
	st.system, err = st.setting.game(e.system)
	return st, err
}

// accept takes the table as a command has left it.
func (e *engine) accept(st *step) {
	if e.table, e.commands = st.table, e.commands+1; st.Pending != nil {
		e.asked++
	}
}

// A Table is the rules of time and place, for a host that keeps its own
// characters, turn order and storage. It is a value: [Table.Do] returns a new
// one, and leaves the old one as it was. Build it with [NewTable] for a request,
// and store [Table.Actors] and [Table.Carried] afterward. It is safe for
// concurrent use. The zero Table has no game, and refuses every command.
//
// What follows from a change to the host's records may take dice, as when a
// spell bursts because its caster was set to 0 health. The next command then
// rolls them first. Until it does, the actors are as given, and previews are refused.
type Table struct {
	engine *engine
	mu     *sync.Mutex // for the caches that tables share with those that they came from
	early  []Event     // what came of changes that the host made, for the next report
	// unseated holds the host's records, if following its changes takes dice. The engine is as it was until the next command.
	unseated []Actor
}

// Do applies a command, whole or not at all, with dice from src. It takes every
// command that a [Scene] does, but [Undo] only withdraws a cast that waits for
// an answer. The error is a [*magic.Refusal], unless the dice fail.
func (t Table) Do(command Command, src dice.Source) (Table, Report, error) {
	if src == nil {
		return t, Report{}, magic.Refuse(magic.Invalid, "dice", "pass dice.New(seed), dice.Random() or dice.Faces(...)", "there are no dice")
	}
	return t.do(command, src, nil)
}

func (t Table) do(command Command, src dice.Source, resolver Resolver) (Table, Report, error) {
	st, err := consult(t, func(st *step) (*step, error) {
		st.src, st.resolver, st.events = src, resolver, slices.Clip(t.early)
		command, err := plain(command)
		if err == nil && t.unseated != nil {
			err = cmp.Or(st.seatAll(t.unseated), st.err)
		}
		if err == nil {
			err = st.permit(command)
		}
		if err != nil {
			return nil, err
		}
		if _, undoes := command.(Undo); undoes && st.Pending != nil {
			st.Pending = nil
			st.report(Event{Kind: Undone})
		} else {
			st.fail(command.apply(st))
		}
		st.tidy()
		return st, st.err
	})
	if err != nil {
		return t, Report{}, err
	}
	defer st.free()
	next := *t.engine
	next.accept(st)
	st.noteUnseen(&t.engine.table)
	return Table{engine: &next, mu: t.mu}, Report{Command: next.commands, Events: st.events, Hidden: hiddenIn(&t.engine.table, &next.table)}, nil
}

// consult runs one step on a table.
func consult[T any](t Table, read func(*step) (T, error)) (value T, err error) {
	if t.engine == nil {
		return value, magic.Refuse(magic.Invalid, "table", "use NewTable", "it has no game")
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	st, err := t.engine.begin()
	if err != nil {
		return value, err
	}
	return read(st)
}

// Actors returns the actors with their states as they now stand, for the host to
// store. They share memory with the table, so clone a slice before you change it.
func (t Table) Actors() []Actor { return t.View().Actors }

// View returns the table as it stands, with any question that is waiting.
func (t Table) View() View {
	v := cmp.Or(t.engine, new(engine)).view()
	if t.unseated != nil {
		v.Actors = slices.Clone(t.unseated)
	}
	return v
}

// settled refuses a question about a table that has yet to follow its host's changes.
func (t Table) settled() error {
	if t.unseated == nil {
		return nil
	}
	return magic.Refuse(magic.Unable, "table", "give a command first", "a change to the actors has set off something that takes dice")
}

// Preview is [Scene.Preview] for a Table.
func (t Table) Preview(cast Cast) (Ready, error) {
	if err := t.settled(); err != nil {
		return Ready{}, err
	}
	return consult(t, func(st *step) (Ready, error) { return st.preview(cast) })
}

// Advise is [Scene.Advise] for a Table.
func (t Table) Advise(ctx context.Context) ([]magic.Advice, error) {
	p, err := consult(t, func(st *step) (pausedCast, error) { return st.pausedCast(nil) })
	if err = cmp.Or(t.settled(), err); err != nil {
		return nil, err
	}
	return p.Plan.Advise(ctx, &p.pause, p.State, p.Targets...)
}
