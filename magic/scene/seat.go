package scene

import (
	"encoding/json"
	"slices"

	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// An Actor is a creature in the scene.
type Actor struct {
	Name  string          `json:"name"`            // unique, ignoring case, spaces and hyphens
	Sheet json.RawMessage `json:"sheet,omitempty"` // in the game's JSON, or the name of a template; see [magic.JSON]
	State magic.State     `json:"state,omitzero"`

	Initiative int    `json:"initiative,omitempty"` // the highest goes first, and ties go in order of joining
	Side       string `json:"side,omitempty"`       // actors on other sides are its foes, for [Scene.BestAim]
	Owner      string `json:"owner,omitempty"`      // the host's name for the player; empty for the game master
	Hidden     bool   `json:"hidden,omitempty"`     // only its owner and the game master know of it

	At     *space.Point `json:"at,omitempty"`     // the middle of its space, in cells; nil if it is not on the map
	Size   float64      `json:"size,omitempty"`   // its width in cells; 1 if 0
	Height float64      `json:"height,omitempty"` // in cells; its width if 0

	Answers map[string]string `json:"answers,omitempty"` // its standing answers to the game's choices

	// Pools is for [NewTable]: the values that the host keeps itself, such as hit
	// points. They stand whatever State and a new Sheet say.
	Pools magic.Tally `json:"-"`
}

func (a *Actor) token() space.Token {
	return space.Token{Name: a.Name, At: *a.At, Size: a.Size, Height: a.Height}
}

// table is all that a command can change and Undo can restore. Its seats and
// their slices are shared with earlier tables, so a step copies what it edits.
type table struct {
	clock
	Seats   []*seat `json:"actors,omitempty"` // in turn order
	setting *setting
	places  map[string]int // where each name last was in Seats; replaced, never changed, when that is out of date
}

// clock is the part of a table that is not about one actor.
type clock struct {
	Round   int      `json:"round,omitempty"`
	Turn    string   `json:"turn,omitempty"`     // empty in free play
	Over    bool     `json:"turnOver,omitempty"` // Turn has ended, and the next has not started
	Led     bool     `json:"led,omitempty"`      // the host says whose turn is next
	Doors   []int    `json:"doors,omitempty"`    // those that are not as the map has them
	Drawn   []int    `json:"drawn,omitempty"`    // used mishap rows, which are the whole table's
	Pending *pending `json:"pending,omitempty"`
}

// A seat is a place in the turn order.
type seat struct {
	Actor
	Acted int `json:"acted,omitempty"` // the last round in which it had its turn
	// Gone marks the seat of an actor who left. It stays while timers count its
	// turns or its spells last, so that they end when they would have, and to the
	// end of a round in which it has had its turn.
	Gone   bool    `json:"gone,omitempty"`
	Spells []spell `json:"spells,omitempty"` // one for each of State.Active
	Done   bool    `json:"done,omitempty"`   // it had had its turn when it left
	// Unplaced is what its last mishap has yet to reach others with.
	Unplaced []unplaced `json:"unplaced,omitempty"`
	// Since is the command from which all could know of it by this name, or never.
	Since int `json:"since,omitempty"`

	editor       *step  // the step that may change this copy
	sharesSpells bool   // with the seat that it is a copy of
	raw          []byte // its line in a save, once known
}

func (s *seat) living() bool { return !s.Gone && !s.State.Has(magic.Dead) }

func (s *seat) spell(id int) *spell {
	for i := range s.Spells {
		if s.Spells[i].ID == id {
			return &s.Spells[i]
		}
	}
	return nil
}

// allUp reports whether each of the seat's Spells is still in its State.
func (s *seat) allUp() bool {
	for i := range s.Spells {
		if _, up := s.State.Spell(s.Spells[i].ID); !up {
			return false
		}
	}
	return true
}

// A spell is what the scene keeps beside a [magic.Active]: enough to make its
// Plan again, and the parts of that Plan that every turn or move reads.
type spell struct {
	ID      int             `json:"id"`
	Spell   json.RawMessage `json:"spell,omitempty"` // empty if it was cast away from the table
	Casting json.RawMessage `json:"casting,omitempty"`
	Finish  *Cast           `json:"finish,omitempty"` // the command of a long casting that is under way
	Mishap  *mishapPart     `json:"mishap,omitempty"` // in place of Spell, for a mishap's area
	Waits   bool            `json:"waits,omitempty"`  // it is delayed, so its area does not act yet

	Fuse         magic.Timer  `json:"fuse,omitzero"`
	Limit        magic.Timer  `json:"limit,omitzero"`
	Lapsed       bool         `json:"lapsed,omitempty"` // not renewed, and lingering to the end of the turn
	WhileEffects bool         `json:"whileEffects,omitempty"`
	Fades        space.Length `json:"fades,omitzero"` // the range past which it does
	Rule         space.Rule   `json:"rule,omitempty"`

	At      *space.Point     `json:"at,omitempty"` // where a spell with no shape was aimed
	Area    *space.Placement `json:"area,omitempty"`
	Follows bool             `json:"follows,omitempty"` // Area moves with the caster
	Apart   bool             `json:"apart,omitempty"`   // others that keep apart must keep away from Area
	Inside  []string         `json:"inside,omitempty"`  // who is in a zone that has no Area
	Zone    magic.Zone       `json:"zone,omitzero"`
	Struck  []string         `json:"struck,omitempty"`  // whom the zone has acted on this round
	Staying bool             `json:"staying,omitempty"` // the actor whose turn it is began it inside
	Shed    []shed           `json:"shed,omitempty"`
}

// shed is a condition that one of the Struck left behind in the zone, and has again on going back.
type shed struct {
	Actor     string          `json:"actor"`
	Condition magic.Condition `json:"condition"` // with no names in it
}

// pointOf returns where the newest spell of that name was aimed, or nil.
// Given a point, it looks only at those that were aimed within half a cell of it.
func (s *seat) pointOf(name string, near *space.Point) *space.Point {
	for _, active := range slices.Backward(s.State.Active) {
		if !text.Same(active.Name, name) {
			continue
		}
		if at := s.spell(active.ID).At; near == nil || at != nil && max(at.X-near.X, near.X-at.X, at.Y-near.Y, near.Y-at.Y) <= 0.5 {
			return at
		}
	}
	return nil
}

func (sp *spell) known() bool { return sp != nil && (len(sp.Spell) > 0 || sp.Mishap != nil) }

// pending is a cast that waits for an answer.
type pending struct {
	Cast   Cast         `json:"cast"`
	Pause  *magic.Pause `json:"pause"`
	Damage *Damage      `json:"damage,omitempty"` // if that is the command; Cast then has only its actor and answers
	Reacts bool         `json:"reacts,omitempty"` // a save may hold a cast that nobody reacts to
	Blind  bool         `json:"blind,omitempty"`  // how it was made ready; a save may hold a cast that counts its hidden targets
}

// fewSeats are quicker to look through than to look up.
const fewSeats = 4

func (t *table) index(name string) int {
	named := func(s *seat) bool { return s.Name == name }
	if len(t.Seats) <= fewSeats {
		return slices.IndexFunc(t.Seats, named)
	}
	if i, ok := t.places[name]; ok && i < len(t.Seats) && t.Seats[i].Name == name {
		return i
	}
	i := slices.IndexFunc(t.Seats, named)
	if i >= 0 {
		t.places = make(map[string]int, len(t.Seats))
		for i, s := range t.Seats {
			t.places[s.Name] = i
		}
	}
	return i
}

// seat returns the seat with exactly this name, or nil.
func (t *table) seat(name string) *seat {
	if i := t.index(name); i >= 0 {
		return t.Seats[i]
	}
	return nil
}
