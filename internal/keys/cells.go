package keys

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/thaumkit/thaumkit/internal/text"
)

// A Cell is one value of an object, as text that [Style.Read] gives back.
type Cell struct {
	Name   string
	Text   string
	Number bool
	Order  string // sorts names in the order of their fields
}

// Cells takes an object's JSON apart. What no name or plain text could bring
// back stays JSON, so nothing is lost.
func (s *Shape) Cells(data json.RawMessage) []Cell { return s.parts(nil, Cell{}, data) }

// Columns returns an empty cell for each of the object's own values, outside its lists and maps.
func (s *Shape) Columns() []Cell { return s.columns(nil, Cell{}) }

func (s *Shape) columns(found []Cell, at Cell) []Cell {
	for i, f := range s.Fields {
		if f.Shape.Flat() {
			found = append(found, at.part(f.Name, i))
		} else if f.Shape.Kind == Object && !f.Optional {
			found = f.Shape.columns(found, at.part(f.Name, i))
		}
	}
	return found
}

// Zero returns a cell, if there can be one besides that named, which says no more than an empty one.
func (s *Shape) Zero(besides string) []Cell {
	for i, f := range s.Fields {
		cell := Cell{}.part(f.Name, i)
		switch {
		case f.Optional || f.Name == besides:
			continue
		case f.Shape.Kind == Bool:
			cell.Text = "no"
		case f.Shape.Kind == Whole && f.Shape.Type.PkgPath() == "":
			cell.Text = "0"
		default:
			continue
		}
		return []Cell{cell}
	}
	return nil
}

func (c Cell) part(name string, place int) Cell {
	return Cell{Name: join(c.Name, name), Order: fmt.Sprintf("%s/%04d%s", c.Order, place, name)}
}

// plainKey matches a map's key that can be part of a name.
var plainKey = regexp.MustCompile(`^[a-z\d]{1,40}$`)

// parts appends the cells of a value's parts, or none if they cannot all be named.
func (s *Shape) parts(found []Cell, at Cell, data json.RawMessage) []Cell {
	if s.Kind == List && !s.Flat() {
		var items []json.RawMessage
		if json.Unmarshal(data, &items) != nil || len(items) > maxNumbered {
			return found
		}
		for i, item := range items {
			found = s.Elem.cells(found, at.part(strconv.Itoa(i+1), i), item)
		}
		return found
	}
	var members map[string]json.RawMessage
	if s.Kind != Object && s.Kind != Map || json.Unmarshal(data, &members) != nil {
		return found
	}
	start := len(found)
	for _, key := range slices.Sorted(maps.Keys(members)) {
		value := members[key]
		switch i := s.Index(key); {
		case i >= 0:
			if f := s.Fields[i]; f.Optional && s.Kind == Map || string(value) != "null" && (f.Optional || string(value) != `""`) {
				found = f.Shape.cells(found, at.part(f.Name, i), value)
			}
		case s.Kind == Map && s.Fields == nil && plainKey.MatchString(key):
			found = s.Elem.cells(found, at.part(key, 0), value)
		default:
			return found[:start]
		}
	}
	return found
}

// maxNumbered is the longest list whose items get columns of their own.
const maxNumbered = 10

func (s *Shape) cells(found []Cell, at Cell, data json.RawMessage) []Cell {
	if len(at.Name) < maxName/2 {
		if more := s.parts(found, at, data); len(more) > len(found) {
			return more
		}
	}
	var items []json.RawMessage
	switch at.Text = safeJSON(data); {
	case s.Scalar():
		at.Text, at.Number = s.cell(data), (s.Kind == Whole || s.Kind == Number) && data[0] != '"'
	case s.Flat() && json.Unmarshal(data, &items) == nil && len(items) > 0:
		words := make([]string, len(items))
		for i, item := range items {
			if words[i] = s.Elem.cell(item); strings.ContainsAny(words[i], ";,\n[{") {
				return append(found, at)
			}
		}
		at.Text = strings.Join(words, "; ")
	}
	return append(found, at)
}

// cell writes a scalar. Text that a spreadsheet's reader would trim, skip or
// change is written as a JSON string that starts with an escape.
func (s *Shape) cell(data json.RawMessage) string {
	var word string
	switch {
	case string(data) == "true":
		return "yes"
	case string(data) == "false":
		return "no"
	case data[0] != '"' || json.Unmarshal(data, &word) != nil || word == "":
		return string(data)
	}
	runes := []rune(word)
	if word != `""` && !strings.HasPrefix(word, `"\u`) && !strings.HasPrefix(word, "# ") && strings.Trim(word, "-=:+ ") != "" &&
		(!meansNothing(word) || slices.Contains(s.Words, word)) && !s.takesDateForDice(word) &&
		!padding(runes[0]) && !padding(runes[len(runes)-1]) && !slices.ContainsFunc(runes, unsafe) {
		return word
	}
	return `"` + escape(runes[0]) + safeJSON(quote(string(runes[1:])))[1:]
}

func padding(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// unsafe reports whether a character could work a terminal, or be lost as a line end.
func unsafe(r rune) bool { return r != '\n' && r != '\t' && r != ' ' && text.Plain(string(r)) == " " }

// safeJSON escapes the unsafe characters that encoding/json lets through.
func safeJSON(data json.RawMessage) string {
	var b strings.Builder
	for _, r := range string(data) {
		if r > '~' && unsafe(r) {
			b.WriteString(escape(r))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func escape(r rune) (s string) {
	for _, unit := range utf16.AppendRune(nil, r) {
		s += fmt.Sprintf(`\u%04x`, unit)
	}
	return s
}
