package scene

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic"
)

// carried is a Table's form in JSON. It holds the actors as they last stood, to tell what the host has changed since.
type carried struct {
	Format   int      `json:"format"`
	System   string   `json:"system"`
	Commands int      `json:"commands"`
	Asked    int      `json:"asked,omitempty"`
	Setting  *setting `json:"setting"`
	table
}

// Carried returns, as JSON, what lasts between requests besides the actors: whose
// turn it is, how each active spell was cast, the setup, and any question that is
// waiting. Store it with the actors, where players cannot read or edit it.
func (t Table) Carried() json.RawMessage {
	if t.engine == nil {
		return nil
	}
	e := t.engine
	return magic.JSON(carried{Format, e.system.Name, e.commands, e.asked, e.table.setting, e.table})
}

// NewTable builds a Table from a host's records, in turn order, and from what
// [Table.Carried] last returned, or nil the first time.
//
// An actor with the zero State is as it last stood, or fresh if it is new. Where
// a record has changed since the last command, the game's rules follow as for
// [Adjust]: a pool that the host set to 0 may put the actor out, a new condition
// ends the spells that it breaks, and the pools move with a new sheet. One who
// is left out has left. The next Report tells what came of that.
func NewTable(system magic.System, actors []Actor, carried json.RawMessage) (Table, error) {
	e, err := readCarried(system, carried)
	if err != nil {
		return Table{}, err
	}
	if len(actors) > MaxActors {
		return Table{}, magic.Refuse(magic.TooLarge, "actors", "give fewer", "there are more than %d", MaxActors)
	}
	st, err := e.begin()
	if err != nil {
		return Table{}, err
	}
	var none noDice
	st.src = &none
	st.fail(st.seatAll(actors))
	if st.tidy(); none.asked {
		return Table{engine: e, mu: new(sync.Mutex), unseated: append([]Actor{}, actors...)}, nil
	} else if st.err != nil {
		return Table{}, st.err
	}
	e.table = st.table
	return Table{engine: e, mu: new(sync.Mutex), early: st.events}, nil
}

func readCarried(system magic.System, data json.RawMessage) (*engine, error) {
	c := carried{Format: Format, System: system.Name}
	var err error
	if len(data) > MaxSave {
		return nil, magic.Refuse(magic.TooLarge, "carried", "pass what Carried returned", "it is larger than %d MB", MaxSave>>20)
	} else if len(data) > 0 {
		err = json.Unmarshal(data, &c)
	}
	switch {
	case c.Format > Format:
		return nil, magic.Refuse(magic.Invalid, "carried", "upgrade Thaumkit", "it is in format %d, and this release reads up to %d", c.Format, Format)
	case err != nil:
		return nil, magic.Refuse(magic.Invalid, "carried", "pass what Carried returned", "it is damaged: %v", err)
	case c.System != system.Name:
		return nil, magic.Refuse(magic.Invalid, "system", "pass that game", "the table is of the game %q", text.Clip(c.System, 60))
	}
	c.setting = cmp.Or(c.Setting, new(setting))
	return &engine{system: &system, table: c.table, commands: c.Commands, asked: c.Asked}, c.verify()
}

// seatAll brings the table in line with the host's records.
func (st *step) seatAll(actors []Actor) error {
	before, places := st.table, make(map[string]int, len(actors))
	before.Seats = slices.Clone(st.Seats)
	for i, a := range actors {
		if _, twice := places[text.Fold(a.Name)]; twice {
			return magic.Refuse(magic.Invalid, "name", "give each actor its own", "%q is used twice", a.Name)
		}
		places[text.Fold(a.Name)] = i
		if err := st.seatRecord(a); err != nil {
			return err
		}
	}
	// Those who are not listed keep their places, and the rest take the others in the host's order.
	unlisted := func(s *seat) bool { _, ok := places[text.Fold(s.Name)]; return !ok }
	listed := slices.DeleteFunc(slices.Clone(st.Seats), unlisted)
	slices.SortFunc(listed, func(a, b *seat) int { return places[text.Fold(a.Name)] - places[text.Fold(b.Name)] })
	for i, s := range st.Seats {
		if !unlisted(s) {
			st.Seats[i], listed = listed[0], listed[1:]
		}
	}
	st.reorder()
	for _, s := range slices.Clone(st.Seats) {
		var err error
		if i, ok := places[text.Fold(s.Name)]; ok {
			err = st.catchUp(s.Name, before.seat(s.Name), actors[i].Pools)
		} else if !s.Gone {
			err = Leave{s.Name}.apply(st)
		}
		if err != nil {
			return err
		}
	}
	st.settle()
	return st.table.verify()
}

// seatRecord puts a record in its seat, with the pools that the table last knew.
func (st *step) seatRecord(a Actor) error {
	creature, err := st.readSheet(&a.Sheet)
	if err != nil {
		return err
	}
	s := &seat{Acted: max(st.Round-1, 0), Since: never, editor: st}
	if i := st.namesake(a.Name); i >= 0 {
		s = st.edit(st.Seats[i].Name)
		if a.Name = s.Name; a.State.Unchanged(new(magic.State)) {
			a.State = s.State
		}
	} else {
		s.State.Pools = creature.Fresh().Pools
		st.Seats = append(st.Seats, s)
	}
	if a.Answers = maps.Clone(a.Answers); a.At != nil {
		a.At = new(*a.At)
	}
	if !a.Hidden && s.Since == never {
		s.Since = st.engine.commands + 1
	}
	a.State.Pools, a.State.Drawn, a.Pools = s.State.WithPools(a.State.Pools...).Pools, nil, nil
	s.Actor, s.Gone, s.Done = a, false, false
	if s.recordSpells(); s.At != nil {
		s.carryAreas()
	}
	return s.validate()
}

// recordSpells gives each active spell a record, if only a bare one, and drops the rest.
func (s *seat) recordSpells() {
	s.Spells = slices.DeleteFunc(s.Spells, func(sp spell) bool { _, up := s.State.Spell(sp.ID); return !up })
	for _, active := range s.State.Active {
		if s.spell(active.ID) == nil {
			s.Spells = append(s.Spells, spell{ID: active.ID})
		}
	}
}

// catchUp has the rules follow what the host has changed of an actor, which was nil if it is new.
func (st *step) catchUp(name string, was *seat, own magic.Tally) error {
	s := st.edit(name)
	for _, c := range s.State.Conditions {
		if c.Spell.ID != 0 && st.seat(c.Spell.Caster) == nil {
			return magic.Refuse(magic.Invalid, "actors", "list that caster too", "%s is %s by a spell of %q, who is not at the table", name, c.Name, c.Spell.Caster)
		}
	}
	for _, active := range s.State.Active {
		if active.Casting && s.spell(active.ID).Finish == nil {
			return magic.Refuse(magic.Invalid, "carried", "pass what Carried returned", "the table knows nothing of %s's casting of %s", name, active.Name)
		}
	}
	joins := was == nil || was.Gone
	resheeted := !joins && !bytes.Equal(s.Sheet, was.Sheet)
	if resheeted {
		if err := st.followSheet(s, was, own); err != nil {
			return err
		}
	}
	if err := s.setPools(own); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	switch {
	case joins:
		if st.Turn != "" {
			st.muster(name)
		}
		st.adjusted(name, "join")
	case st.followConditions(s, was) || resheeted || !slices.Equal(s.State.Pools, was.State.Pools):
		st.adjusted(name, "adjustment")
	}
	return nil
}

// followSheet moves the pools with a new sheet, but for those that the host has set too.
func (st *step) followSheet(s, was *seat, own magic.Tally) error {
	set := slices.DeleteFunc(slices.Clone(s.State.Pools), func(p magic.Pool) bool { return slices.Contains(was.State.Pools, p) })
	sheet, given := s.Sheet, slices.Clip(own)
	for _, p := range set {
		given = append(given, magic.Amount{Name: p.Name, N: p.Value})
	}
	s.Sheet, s.State.Pools = was.Sheet, was.State.Pools
	if err := st.resheet(s, sheet, given); err != nil {
		return err
	}
	for _, p := range set {
		now, kept := s.State.Pool(p.Name)
		old, had := was.State.Pool(p.Name)
		if p.Max == old.Max && kept { // only its value was set
			if p.Max = now.Max; !p.Rises {
				p.Value = min(p.Value, max(p.Max, 0))
			}
		}
		if kept || !had {
			s.State = s.State.WithPools(p)
		}
	}
	return nil
}

// followConditions ends the spells that the host's new conditions break, and reports whether it added or removed any.
func (st *step) followConditions(s, was *seat) bool {
	changed := len(s.State.Conditions) != len(was.State.Conditions)
	for _, c := range s.State.Conditions {
		if !was.State.Has(c.Name) {
			changed = true
			st.act(s.Name, "adjustment", nil, func(a *magic.Actor) error {
				held := a.State.Conditions // which has it already, with any change to a maximum
				a.State.Conditions, c.Shift = nil, magic.Amount{}
				a.Replace(c)
				a.State.Conditions = held
				return nil
			})
		}
	}
	return changed
}
