package magic

import (
	"bytes"
	"encoding/json"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/delimited"
	"github.com/thaumkit/thaumkit/internal/keys"
	"github.com/thaumkit/thaumkit/internal/object"
	"github.com/thaumkit/thaumkit/internal/rolls"
	"github.com/thaumkit/thaumkit/internal/text"
)

// Blank names a template that every game has: a sheet with nothing filled in.
// A game whose rules refuse that should give a template of this name.
const Blank = "Blank"

// MaxListed is the most spells, or sheets, in one file.
const MaxListed = 10_000

// WithSpells returns the system with a file's spells in its catalog. Each
// replaces any of the same name. The file is a JSON list, a single spell, or CSV
// with a row for each spell and a column for each key; see [System.WriteSpells].
func (s System) WithSpells(r io.Reader) (System, error) { return s.with(s.erased().withSpells(r)) }

// WithSheets is [System.WithSpells] for sheets, which become templates. Besides
// its own keys, each has a "name" and may have a "text".
func (s System) WithSheets(r io.Reader) (System, error) { return s.with(s.erased().withSheets(r)) }

// ReadSpells checks a file for [System.WithSpells], and returns its spells as a
// JSON list. That is the form to store, or to give to a scene. It also refuses what
// WithSpells takes as stored: doubtful dice (see [dice.AsStored]), values that would not mean what they say, and whatever [Game.Vet] does.
func (s System) ReadSpells(r io.Reader) (json.RawMessage, error) { return s.erased().spellList(r) }

// ReadSheets is [System.ReadSpells] for sheets.
func (s System) ReadSheets(r io.Reader) (json.RawMessage, error) { return s.erased().sheetList(r) }

// WriteSpells writes the catalog as CSV that [System.WithSpells] reads back the
// same. A key inside an object is a column such as "shape.size", and one inside a
// list of objects is numbered, as in "effects.1.damage". A list of words is one
// cell, parted by ";". No cell can run as a formula.
func (s System) WriteSpells(w io.Writer) error {
	var items []json.RawMessage
	for _, spell := range s.Spells() {
		items = append(items, spell.Data)
	}
	return writeRows(w, keys.Of(s.Types().Spell), items)
}

// WriteSheets is [System.WriteSpells] for the templates.
func (s System) WriteSheets(w io.Writer) error {
	var items []json.RawMessage
	for _, t := range s.Templates() {
		items = append(items, object.Named(t.Name, t.Text, t.Data))
	}
	return writeRows(w, sheetShape(s.Types().Caster), items)
}

// readSpells is stricter with a new file than with one that was stored.
func (g *typed[R, C, S, K]) readSpells(r io.Reader, isNew bool) ([]S, []string, error) {
	if g.Describe == nil {
		return nil, nil, Refuse(Invalid, "spells", "give each spell in the request", "%s keeps no catalog", g.Name)
	}
	return readList("spells", r, keys.Of(reflect.TypeFor[S]()), func(data json.RawMessage) (spell S, name string, err error) {
		if err = decodeFilled("", data, &spell); err == nil {
			spell, err = Clean("", spell)
		}
		if err == nil && isNew {
			err = g.vet(spell, data)
		}
		if err != nil {
			return spell, "", err
		}
		return spell, g.Describe(spell).Name, nil
	})
}

func (g *typed[R, C, S, K]) vet(spell S, data json.RawMessage) error {
	err := rolls.Check(spell, (*dice.Expr).Ambiguity)
	if err == nil && rolls.Suspect(spell, data) {
		err = under(rolls.Misread(reflect.TypeFor[S](), data))
	}
	if err == nil && g.Vet != nil {
		err = outOf("spell", g.Vet(spell))
	}
	return err
}

func (g *typed[R, C, S, K]) spellList(r io.Reader) (json.RawMessage, error) {
	spells, _, err := g.readSpells(r, true)
	if err != nil {
		return nil, err
	}
	return storable("spells", spells)
}

// withSpells puts the newest spells first, where menus show them.
func (g *typed[R, C, S, K]) withSpells(r io.Reader) (game, error) {
	spells, names, err := g.readSpells(r, false)
	if err != nil {
		return nil, err
	}
	next, fresh := *g, make(map[string]bool, len(names))
	next.Spells, next.spellNames, next.addedSpells = spells, names, len(names)
	for _, name := range names {
		fresh[text.Fold(name)] = true
	}
	for i, name := range g.spellNames {
		if fresh[text.Fold(name)] {
			continue
		}
		next.Spells, next.spellNames = append(next.Spells, g.Spells[i]), append(next.spellNames, name)
		if i < g.addedSpells {
			next.addedSpells++
		}
	}
	return &next, nil
}

// sheetShape is a sheet's shape in a list, where it has a name and a text.
func sheetShape(t reflect.Type) *keys.Shape {
	word := keys.Of(reflect.TypeFor[string]())
	return keys.Of(t).With("text", word).With("name", word)
}

func (g *typed[R, C, S, K]) readSheets(r io.Reader) ([]Template[C], []string, error) {
	own := keys.Of(reflect.TypeFor[C]())
	return readList("sheets", r, sheetShape(own.Type), func(data json.RawMessage) (t Template[C], name string, err error) {
		var members map[string]json.RawMessage
		if err := decode("", data, &members); err != nil {
			return t, "", err
		}
		label := map[string]json.RawMessage{}
		for key, value := range members {
			if text.Same(key, "name") || text.Same(key, "text") {
				if label[key] = value; own.Index(key) < 0 {
					delete(members, key)
				}
			}
		}
		if err = decode("", JSON(label), &t); err == nil {
			t.Sheet, err = g.decodeSheet("", JSON(members))
		}
		if err == nil {
			t.Sheet, err = Clean("", t.Sheet)
		}
		if err == nil {
			_, err = Clean("", struct{ Name, Text string }{t.Name, t.Text})
		}
		if err == nil {
			_, err = g.rules.Creature(t.Sheet)
		}
		return t, t.Name, outOf("caster", err)
	})
}

func (g *typed[R, C, S, K]) sheetList(r io.Reader) (json.RawMessage, error) {
	templates, _, err := g.readSheets(r)
	if err != nil {
		return nil, err
	}
	items := make([]json.RawMessage, len(templates))
	for i, t := range templates {
		items[i] = object.Named(t.Name, t.Text, JSON(t.Sheet))
	}
	return storable("sheets", items)
}

// withSheets leaves each template where it is, since the first is the usual caster.
func (g *typed[R, C, S, K]) withSheets(r io.Reader) (game, error) {
	templates, _, err := g.readSheets(r)
	if err != nil {
		return nil, err
	}
	next, place := *g, make(map[string]int, len(g.Templates))
	next.Templates, next.addedSheets = slices.Clone(g.Templates), make([]bool, len(g.Templates))
	copy(next.addedSheets, g.addedSheets)
	for i, t := range g.Templates {
		place[text.Fold(t.Name)] = i
	}
	for _, t := range templates {
		if i, ok := place[text.Fold(t.Name)]; ok {
			next.Templates[i], next.addedSheets[i] = t, true
		} else {
			next.Templates, next.addedSheets = append(next.Templates, t), append(next.addedSheets, true)
		}
	}
	return &next, nil
}

// storable returns a list as JSON, if a request or a scene's log could carry it.
func storable[T any](field string, items []T) (json.RawMessage, error) {
	const envelope = 1 << 10
	data, err := json.Marshal(items)
	if len(data) > MaxJSON-envelope {
		return nil, Refuse(TooLarge, field, "keep fewer", "as JSON they are larger than %d MB", MaxJSON>>20)
	}
	return data, err
}

// jsonStart matches what is meant as JSON, well formed or not.
var jsonStart = regexp.MustCompile(`^\s*(//|/\*|\{\s*(["'“}]|\w+:|/|$)|\[\s*([{\]/]|$))`)

// readList reads a file of things that have names, from JSON or CSV.
func readList[T any](field string, r io.Reader, shape *keys.Shape, read func(json.RawMessage) (T, string, error)) ([]T, []string, error) {
	data, err := readAll(field, r)
	if err != nil {
		return nil, nil, err
	}
	if file, ok := quoted(data); ok {
		data = []byte(file)
	}
	src, _, err := delimited.Text(data)
	if err != nil {
		return nil, nil, under(field, err)
	}
	items, names, seen := []T{}, []string(nil), map[string]bool{}
	check := func(data json.RawMessage) (T, string, error) {
		item, name, err := read(data)
		if err == nil && name == "" {
			err = Refuse(Invalid, "name", "add it", "it is required")
		}
		return item, name, err
	}
	add := func(data json.RawMessage) error {
		item, name, err := check(data)
		key := text.Fold(name)
		if err == nil && seen[key] {
			err = Refuse(Invalid, "name", "keep one", "%q is given twice", text.Clip(name, 60))
		}
		items, names, seen[key] = append(items, item), append(names, name), true
		return err
	}
	if jsonStart.MatchString(src) || json.Valid([]byte(src)) {
		err = readItems(field, []byte(src), add)
	} else {
		err = readRows(field, data, shape, add, func(data json.RawMessage) bool { _, _, err := check(data); return err == nil })
	}
	return items, names, err
}

// readItems passes add each item of a JSON list, or a lone object.
func readItems(field string, data []byte, add func(json.RawMessage) error) error {
	if data = bytes.TrimRight(data, " \t\n"); bytes.HasPrefix(bytes.TrimSpace(data), []byte{'{'}) && json.Valid(data) {
		data = slices.Concat([]byte{'['}, data, []byte{']'})
	}
	var items []json.RawMessage
	if err := decode(field, data, &items); err != nil {
		return err
	}
	if len(items) > MaxListed {
		return Refuse(TooLarge, field, "keep fewer", "there are more than %d", MaxListed)
	}
	for i, item := range items {
		err := repeatedKey(item)
		if err == nil {
			err = add(item)
		}
		if err != nil {
			return under(field+"["+strconv.Itoa(i)+"]", err)
		}
	}
	return nil
}
