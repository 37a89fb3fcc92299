package scene

import (
	"cmp"
	"sync"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// The limits, each well above what a table needs.
const (
	MaxActors = 500
	MaxName   = 80   // bytes in the name of an actor, an owner or a side
	MaxUndo   = 1000 // for [Options.Undo]
)

// DefaultUndo is how many commands [Undo] reaches back unless told otherwise.
const DefaultUndo = 20

// A Scene is a table in play. Its methods act with the game master's powers;
// see [Scene.Player] for a player's. It is safe for concurrent use. The zero
// Scene has no game, and refuses every command.
type Scene struct {
	mu sync.Mutex
	engine
	dice        *dice.Generator
	formerNames []formerName // for [Player.Recall]
	depth       int
	undo        []*change // oldest first
}

// Options are what a Scene cannot change later. For house rules and maps, see [Setup].
type Options struct {
	// Dice is copied, and rolls for the whole scene. If nil, the dice are unpredictable.
	Dice *dice.Generator
	// Undo is how many commands can be taken back: [DefaultUndo] if 0, and none if negative.
	Undo int
}

// New returns an empty scene for a game.
func New(system magic.System, options Options) *Scene {
	s := &Scene{engine: engine{system: &system}, depth: min(max(cmp.Or(options.Undo, DefaultUndo), 0), MaxUndo)}
	if options.Dice != nil {
		s.dice = options.Dice.Clone()
	} else {
		s.dice = dice.Random()
	}
	s.table.setting = new(setting)
	return s
}

// A Command is something that happened at the table. The package doc lists them.
type Command interface {
	apply(*step) error
}

// Do applies a command, whole or not at all, and reports what came of it. If
// faces are given they are the dice that the table rolled, and all must be
// used; otherwise the scene rolls. The error is a [*magic.Refusal], unless the faces do not fit.
//
// No error depends on the scene's dice. A command that meets a fault once one
// is drawn returns a report of a [Failed] event. Log and save it like any
// other: the table is as it was, but the dice have moved on.
func (s *Scene) Do(command Command, faces ...int) (Report, error) {
	return s.do(nil, command, faces)
}

func (s *Scene) do(player *Player, command Command, faces []int) (Report, error) {
	return look(s, nil, func(st *step) (Report, error) {
		command, err := plain(command)
		if err != nil {
			return Report{}, err
		}
		// A command is played alike whoever gave it, so that a log replays.
		secret := st.hasHidden()
		if player != nil && secret {
			err = st.refusalFor(player, command)
		} else {
			st.player = player
			err = st.permit(command)
		}
		if err != nil {
			return Report{}, err
		}
		script, rolled := (*dice.Script)(nil), &lateCopy{Generator: s.dice}
		if st.src = rolled; len(faces) > 0 {
			script = dice.Faces(faces...)
			st.src = script
		}
		st.fail(command.apply(st))
		if st.tidy(); script != nil {
			st.fail(script.Done())
		}
		if fault := st.err; fault != nil {
			_, answers := command.(Answer)
			st, _ = s.step(nil) // it worked a moment ago
			if script != nil || !rolled.copied && !answers && !(secret && st.playerCouldGive(command)) {
				return Report{}, fault
			}
			st.failed(command, fault)
		}
		defer st.free()
		return s.commit(st, command, rolled.Generator)
	})
}

// failed reports a command that came to nothing. A cast that was paused is dropped.
func (st *step) failed(command Command, fault error) {
	e := Event{Kind: Failed, Text: fault.Error()}
	if s, err := st.find("actor", st.actorOf(command)); err == nil {
		e.Actor = s.Name
	} else if join, ok := command.(Join); ok && join.Hidden {
		e.About = []string{}
	}
	st.Pending = nil
	st.report(e)
}

// commit makes the step's table the scene's.
func (s *Scene) commit(st *step, command Command, rolled *dice.Generator) (Report, error) {
	st.noteUnseen(&s.table)
	report := Report{Command: s.commands + 1, Events: st.events, Hidden: hiddenIn(&s.table, &st.table)}
	switch command.(type) {
	case Undo:
		s.undo = s.undo[:len(s.undo)-1]
	case Answer: // it is part of its cast, and undone with it
		if last := len(s.undo) - 1; last >= 0 {
			before, err := s.undo[last].revert(s.table)
			if err != nil {
				return Report{}, err
			}
			s.undo[last] = diff(&st.table, &before)
		}
	default:
		s.undo = append(s.undo, diff(&st.table, &s.table))
		s.undo = recent(s.undo, s.depth)
	}
	s.remember(&st.table)
	s.dice = rolled
	s.accept(st)
	return report, nil
}

// step starts work on a copy of the table, or of what a player knows of it.
func (s *Scene) step(player *Player) (*step, error) {
	if s.dice == nil {
		return nil, magic.Refuse(magic.Invalid, "scene", "use New or Load", "it has no game")
	}
	st, err := s.begin()
	if st.undo = s.undo; player != nil {
		return st.asSeenBy(player), err
	}
	return st, err
}

// lateCopy rolls on a copy of a generator, so that the scene's dice move only
// as a command is committed. Most commands roll nothing, and never pay for the copy.
type lateCopy struct {
	*dice.Generator
	copied bool
}

func (l *lateCopy) Draw(sides int) (int, error) {
	if !l.copied {
		l.Generator, l.copied = l.Clone(), true
	}
	return l.Generator.Draw(sides)
}

// System returns the scene's game, with the table's house rules and spells.
func (s *Scene) System() (magic.System, error) {
	return look(s, nil, func(st *step) (magic.System, error) { return *st.system, nil })
}

// look runs one step under the lock. Slow work is done on what it returns, outside the lock.
func look[T any](s *Scene, player *Player, read func(*step) (T, error)) (value T, err error) {
	if s == nil {
		s = new(Scene)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	st, err := s.step(player)
	if err != nil {
		return value, err
	}
	return read(st)
}
