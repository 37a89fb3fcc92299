package scene

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic"
)

// Format is the version of what [Scene.Save] writes. [Load] reads it and every earlier one.
const Format = 2

// MaxSave is the largest save, in bytes, that [Load] reads.
const MaxSave = 64 << 20

type saved struct {
	Format   int             `json:"format"`
	System   string          `json:"system"`
	Dice     *dice.Generator `json:"dice"`
	Commands int             `json:"commands"`
	Asked    int             `json:"asked"`
	Bygones  []formerName    `json:"bygones,omitempty"`
	Depth    int             `json:"undoDepth"`
	Setting  *setting        `json:"setting"`
	table
	Undo []json.RawMessage `json:"undo,omitempty"`
}

// Save returns the scene as JSON: all that it needs to go on exactly as it
// would have. That includes the dice and the hidden actors, so keep it from
// players. Its size does not grow with the length of the game.
func (s *Scene) Save() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := s.step(nil); err != nil {
		return nil, err
	}
	head, err := json.Marshal(&saved{
		Format: Format, System: s.system.Name, Dice: s.dice, Commands: s.commands, Asked: s.asked, Bygones: s.formerNames, Depth: s.depth,
		Setting: s.table.setting, table: table{clock: s.table.clock},
	})
	out := lines{head: head}
	for _, seat := range s.table.Seats {
		if seat.raw == nil && err == nil {
			seat.raw, err = json.Marshal(seat)
		}
		out.seats = append(out.seats, seat.raw)
	}
	for _, c := range s.undo {
		if c.raw == nil && err == nil {
			c.raw, err = json.Marshal(c.back.trimmed())
		}
		out.undo = append(out.undo, c.raw)
	}
	if err != nil {
		return nil, err
	}
	data := out.join()
	if len(data) > MaxSave {
		return nil, magic.Refuse(magic.TooLarge, "save", "use a smaller map, or fewer steps of undo", "it would be larger than %d MB", MaxSave>>20)
	}
	return data, nil
}

// Load reads a save. Its game must be among the systems given.
func Load(data []byte, systems ...magic.System) (*Scene, error) {
	if len(data) > MaxSave {
		return nil, magic.Refuse(magic.TooLarge, "save", "check that it is a scene", "it is larger than %d MB", MaxSave>>20)
	}
	data, err := text.Decode(data)
	if err != nil {
		return nil, damaged("%v", err)
	}
	var save saved
	own, intact := split(data)
	if intact {
		data = own.head
	}
	if err = json.Unmarshal(data, &save); err != nil {
		// A later format may have any shape, so look for its number alone.
		var head struct{ Format int }
		if json.Unmarshal(data, &head) == nil {
			save.Format = head.Format
		}
	}
	if !intact {
		for _, raw := range save.Undo {
			own.undo = append(own.undo, compact(raw))
		}
	}
	switch {
	case save.Format > Format:
		return nil, magic.Refuse(magic.Invalid, "format", "upgrade Thaumkit", "the save is in format %d, and this release reads up to %d", save.Format, Format)
	case err != nil:
		return nil, damaged("%v", err)
	case save.Format < 1 || save.Dice == nil || save.Setting == nil:
		return nil, damaged("it lacks its format, dice or setting")
	case save.Commands < 0 || save.Depth < 0 || save.Depth > MaxUndo || len(own.undo) > save.Depth:
		return nil, damaged("its counts are out of range")
	}
	i := slices.IndexFunc(systems, func(s magic.System) bool { return s.Name == save.System })
	if i < 0 {
		return nil, magic.Refuse(magic.Unknown, "system", "pass that game to Load", "the save is of the game %q", text.Clip(save.System, 60))
	}
	save.setting = save.Setting
	if err := save.verify(); err != nil {
		return nil, err
	}
	s := &Scene{engine: engine{system: new(systems[i]), commands: save.Commands, table: save.table}, dice: save.Dice, depth: save.Depth}
	s.asked, s.formerNames = save.Asked, save.Bygones
	for _, raw := range own.undo {
		s.undo = append(s.undo, &change{raw: raw})
	}
	if save.Format == 1 {
		s.fromFormat1()
	}
	if !intact || len(own.seats) != len(save.Seats) {
		// It has been through other hands, so check now what is otherwise read on first use.
		if err := s.verifyAll(); err != nil {
			return nil, err
		}
		return s, nil
	}
	for i, seat := range save.Seats {
		seat.raw = own.seats[i]
	}
	return s, nil
}

func damaged(format string, args ...any) error {
	return magic.Refuse(magic.Invalid, "save", "load an earlier one", "it is damaged: %s", fmt.Sprintf(format, args...))
}

// verify checks all that the commands rely on and do not check themselves.
func (t *table) verify() error {
	if len(t.Seats) > MaxActors || slices.Contains(t.Seats, nil) || t.Round < 0 || t.Round > 2*lastRound {
		return damaged("its actors or its round are out of range")
	}
	if t.Turn != "" && t.seat(t.Turn) == nil || t.Pending != nil && t.Pending.Pause == nil {
		return damaged("it is waiting on nobody")
	}
	names := make(map[string]bool, len(t.Seats))
	for i, s := range t.Seats {
		err := s.validate()
		names[text.Fold(s.Name)] = true
		switch {
		case err != nil:
			return damaged("actor %d: %v", i, err)
		case len(names) <= i || len(s.Sheet) == 0 || s.Acted > t.Round || len(s.Spells) != len(s.State.Active):
			return damaged("the record of %s does not add up", s.Name)
		}
		for j := range s.State.Active {
			active, sp := &s.State.Active[j], s.spell(s.State.Active[j].ID)
			if sp == nil || active.Casting != (sp.Finish != nil) || sp.Area != nil && (s.At == nil || sp.Area.Validate() != nil) ||
				slices.ContainsFunc(s.State.Active[:j], func(a magic.Active) bool { return a.ID == active.ID }) {
				return damaged("the record of %s's spell %d does not add up", s.Name, active.ID)
			}
		}
	}
	return nil
}

// verifyAll reads every part of the scene that is otherwise read on first use.
func (s *Scene) verifyAll() error {
	now := s.table
	defer func() { s.table = now }()
	for i := len(s.undo); ; i-- {
		st, err := s.step(nil)
		if err == nil {
			err = st.verifyUse()
		}
		if err != nil {
			return damaged("%v", err)
		}
		if i == 0 {
			return nil
		}
		if s.table, err = s.undo[i-1].revert(s.table); err != nil {
			return err
		}
	}
}

// verifyUse checks that the game takes every sheet and spell at the table.
func (st *step) verifyUse() error {
	_, err := st.ground()
	for _, s := range st.Seats {
		if err == nil {
			_, err = st.creature(s.Sheet)
		}
		for i := 0; i < len(s.Spells) && err == nil; i++ {
			_, err = st.planOf(s, s.Spells[i].ID)
		}
	}
	return err
}
