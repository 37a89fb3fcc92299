package scene

import (
	"fmt"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// A View is the scene as it stands, for showing. It never holds the dice. It
// shares memory with the scene, so do not change what it points to.
type View struct {
	System   string    `json:"system"`
	Commands int       `json:"commands"` // applied so far; 0 to a player, as it counts those of hidden actors
	Round    int       `json:"round"`
	Playing  bool      `json:"playing"`        // an encounter is under way, rather than free play
	Turn     string    `json:"turn,omitempty"` // empty to a player who does not know of that actor
	Actors   []Actor   `json:"actors"`         // in turn order
	Areas    []Area    `json:"areas,omitempty"`
	Question *Question `json:"question,omitempty"`
	Unplaced []Event   `json:"unplaced,omitempty"` // the mishaps that wait for a [Reach]; none to a player
	Undo     int       `json:"undo"`               // how many commands can be taken back; 0 to a player
}

// An Area is where an active spell lies on the map.
type Area struct {
	Spell     magic.SpellRef  `json:"spell"`
	Name      string          `json:"name"`
	Placement space.Placement `json:"placement"`
}

// Actor returns the actor with exactly this name, and whether there is one.
func (v View) Actor(name string) (Actor, bool) {
	if i := slices.IndexFunc(v.Actors, func(a Actor) bool { return a.Name == name }); i >= 0 {
		return v.Actors[i], true
	}
	return Actor{}, false
}

// String lists the actors in turn order, each with its pools, conditions and spells.
func (v View) String() string { return v.report().String() }

// Markdown is [View.String] for a chat message; see [Report.Markdown].
func (v View) Markdown(budget int) string { return v.report().Markdown(budget) }

func (v View) report() Report {
	heading := "Free play"
	if v.Playing {
		heading = fmt.Sprint("Round ", v.Round)
	}
	lines := []Event{{Text: heading}}
	for _, a := range v.Actors {
		line := a.Name
		if a.Name == v.Turn {
			line = "▶ " + line
		}
		if a.At != nil {
			line += fmt.Sprint(" at ", *a.At)
		}
		lines = append(lines, Event{Text: line + ": " + a.State.String()})
	}
	lines = append(lines, v.Unplaced...)
	if v.Question != nil {
		lines = append(lines, Event{Kind: Paused, Question: v.Question})
	}
	return Report{Events: lines}
}

// View returns all of the scene, hidden actors included.
func (s *Scene) View() View {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.view()
}

func (s *Scene) view() View {
	v := s.engine.view()
	v.Undo = len(s.undo)
	return v
}

func (e *engine) view() View {
	t := &e.table
	v := View{
		Commands: e.commands, Round: t.Round, Playing: t.Turn != "", Turn: t.Turn,
		Actors: make([]Actor, 0, len(t.Seats)), Question: t.question(e.asked),
	}
	if e.system != nil {
		v.System = e.system.Name
	}
	for _, seat := range t.Seats {
		if !seat.Gone {
			v.Actors = append(v.Actors, seat.Actor)
		}
		for _, u := range seat.Unplaced {
			v.Unplaced = append(v.Unplaced, u.event(seat.Name))
		}
		for _, active := range seat.State.Active {
			if area := seat.spell(active.ID).Area; area != nil {
				v.Areas = append(v.Areas, Area{magic.SpellRef{Caster: seat.Name, ID: active.ID}, active.Name, *area})
			}
		}
	}
	return v
}

// Map returns the map with its doors as they stand, or open ground, which may be nil.
func (s *Scene) Map() (*space.Map, error) {
	return look(s, nil, (*step).ground)
}
