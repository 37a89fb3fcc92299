package scene

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/thaumkit/thaumkit/internal/object"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// Setup changes the table's house rules, spells, sheets or map. What it leaves
// out stays as it was. Its report names what was added, replaced and removed,
// but names sheets only to the game master.
type Setup struct {
	Rules        json.RawMessage    `json:"rules,omitempty"`        // the keys of the game's Rules to change
	Mishaps      *magic.MishapTable `json:"mishaps,omitempty"`      // short for the rule "mishaps"
	ClearMishaps bool               `json:"clearMishaps,omitempty"` // go back to the game's own

	// Spells are added to the table's own, each in place of any of the same
	// name: a list from [magic.System.ReadSpells], one spell, or a string that
	// holds a file.
	Spells json.RawMessage `json:"addSpells,omitempty"`
	// RemoveSpells names some of the table's own. Any that hid one of the game's gives it back.
	RemoveSpells []string `json:"removeSpells,omitempty"`
	// ReplaceSpells is like Spells, but takes the place of all the table's own.
	ReplaceSpells json.RawMessage `json:"spells,omitempty"`

	// Sheets and RemoveSheets do the same for templates, which players can neither
	// see nor join under. An actor who has joined keeps the sheet that it joined with.
	Sheets       json.RawMessage `json:"addSheets,omitempty"`
	RemoveSheets []string        `json:"removeSheets,omitempty"`

	// Map takes the place of the present one. An actor who would stand beyond its edge moves to the nearest free cell.
	Map *space.Map `json:"map,omitempty"`
}

func (c Setup) apply(st *step) error {
	old := st.setting
	next := &setting{Rules: old.Rules, Spells: old.Spells, Sheets: old.Sheets, Map: old.Map}
	if err := cmp.Or(c.setRules(*st.system, next), st.checkSlips("rules", st.system.Types().Rules, c.Rules)); err != nil {
		return err
	}
	if err := c.Mishaps.Ambiguity(); err != nil && !st.engine.replaying {
		return magic.Refuse(magic.Invalid, "mishaps", "", "%v", err)
	}
	bare, err := (&setting{Rules: next.Rules}).game(st.engine.system)
	if err != nil {
		return err
	}
	if err := c.restock(st, *bare, next); err != nil {
		return err
	}
	if c.Map != nil {
		next.Map, next.ground, st.Doors = magic.JSON(c.Map), c.Map, nil
	}
	if !bytes.Equal(old.Rules, next.Rules) {
		st.Drawn = nil
	}
	before := &step{table: st.table, engine: st.engine, system: st.system}
	st.setting = next
	if st.system, err = next.game(st.engine.system); err != nil {
		return err
	}
	// A game may check its rules only when it uses them.
	for _, template := range bare.Templates() {
		if _, err := st.creature(template.Data); err != nil {
			return err
		}
	}
	if len(st.events) == 0 || len(c.Rules) > 0 || c.Mishaps != nil || c.ClearMishaps || c.Map != nil {
		st.report(Event{Kind: Adjusted, Text: "The table's setup changes"})
	}
	if c.Map != nil {
		st.bringOnto(c.Map)
	}
	if err := st.verifyUse(); err != nil || bytes.Equal(old.Rules, next.Rules) {
		return err
	}
	for _, s := range st.Seats { // a house rule may add a pool, or change a maximum
		was, errWas := before.creature(s.Sheet)
		now, errNow := st.creature(s.Sheet)
		if st.fail(cmp.Or(errWas, errNow)); st.err == nil && !s.Gone {
			st.refit(s.Name, "new rules", was, now, nil)
		}
	}
	return nil
}

func (c Setup) setRules(system magic.System, next *setting) (err error) {
	switch {
	case c.Mishaps != nil && c.ClearMishaps:
		return magic.Refuse(magic.Invalid, "clearMishaps", "keep one", "a table is given too")
	case c.Mishaps != nil:
		_, err = system.WithMishaps(c.Mishaps)
	case c.ClearMishaps:
		_, err = system.WithoutMishaps()
	}
	if c.Mishaps != nil || c.ClearMishaps {
		next.Rules = object.Merge(next.Rules, magic.JSON(map[string]*magic.MishapTable{"mishaps": c.Mishaps}))
	}
	if err == nil && len(c.Rules) > 0 {
		_, err = system.WithRules(c.Rules)
		next.Rules = object.Merge(next.Rules, c.Rules)
	}
	return err
}

// restock changes the table's own spells and sheets. Bare is the game without any.
func (c Setup) restock(st *step, bare magic.System, next *setting) (err error) {
	if len(c.Spells)+len(c.RemoveSpells)+len(c.ReplaceSpells) > 0 {
		spells := ownCatalog{what: "Spells", bare: bare, with: magic.System.WithSpells, list: magic.System.Spells}
		spells.item = func(l magic.Listing) json.RawMessage { return l.Data }
		if !st.engine.replaying {
			spells.vet = magic.System.ReadSpells
		}
		if next.Spells, err = spells.change(st, c.ReplaceSpells, c.RemoveSpells, c.Spells); err != nil {
			return err
		}
	}
	if len(c.Sheets)+len(c.RemoveSheets) > 0 {
		// A bestiary's names would tell the players what is coming.
		sheets := ownCatalog{what: "Sheets", bare: bare, with: magic.System.WithSheets, list: magic.System.Templates, about: []string{}}
		sheets.item = func(l magic.Listing) json.RawMessage { return object.Named(l.Name, l.Text, l.Data) }
		next.Sheets, err = sheets.change(st, nil, c.RemoveSheets, c.Sheets)
	}
	return err
}
