package rolls

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/keys"
	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic/space"
)

var (
	label    = regexp.MustCompile(`\[([^\[\]]+)\]`)
	zeroText = regexp.MustCompile(`":\s*"?\s*[0.]*0[^\d.]`) // a value of 0, with any unit
	span     = regexp.MustCompile(`^\s*\d+\s*[-–−]\s*\d+\s*$`)
)

// words returns the labels of some dice, and any words that follow them with no "#".
func words(given string) (found []string) {
	roll, _, _ := strings.Cut(given, "#")
	e, err := dice.Parse(roll, dice.AsStored())
	if err != nil {
		return nil
	}
	for _, m := range label.FindAllStringSubmatch(e.String(), -1) {
		found = append(found, m[1])
	}
	if e.Comment() != "" {
		found = append(found, e.Comment())
	}
	return found
}

// Misread finds what would not mean what it says in the JSON of a spell of type t, and returns its field and the fault.
// That is a range of 0, dice such as "2-12", and words as in "2d6 fire" or "2d6[fire]" unless another key says the same.
func Misread(t reflect.Type, data json.RawMessage) (field string, fault error) {
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte{'{'}) { // a name from the catalog
		return "", nil
	}
	type use struct{ field, dice, word string }
	var (
		uses []use
		said []string
	)
	refuse := func(at, problem, remedy string) {
		if fault == nil {
			field, fault = at, &keys.Error{Problem: problem, Remedy: remedy}
		}
	}
	keys.Of(t).Edit(data, func(at string, s *keys.Shape, value json.RawMessage) json.RawMessage {
		var (
			given  string
			length space.Length
		)
		switch {
		case s.Type == reflect.TypeFor[space.Length]() && text.Same(at, "range"):
			if json.Unmarshal(value, &length) == nil && length.N == 0 && bytes.ContainsRune(value, '0') {
				refuse(at, "0 would mean no limit", "give a distance such as 5 ft, or leave it out")
			}
		case json.Unmarshal(value, &given) != nil || given == "" || text.Same(at, "name") || text.Same(at, "text"):
		case s.Type != reflect.TypeFor[dice.Expr]():
			said = append(said, text.Fold(given))
		case span.MatchString(given):
			refuse(at, fmt.Sprintf("%q would be a subtraction", text.Clip(given, 60)), "use a number, or dice such as 2d6")
		default:
			for _, word := range words(given) {
				uses = append(uses, use{at, given, word})
			}
		}
		return value
	})
	for _, u := range uses {
		if !slices.ContainsFunc(append(strings.Fields(u.word), u.word), func(w string) bool { return slices.Contains(said, text.Fold(w)) }) {
			refuse(u.field, fmt.Sprintf("in %q, %q would do nothing", text.Clip(u.dice, 60), text.Clip(u.word, 40)),
				`give a type of damage under its own key, or put "#" before a comment`)
		}
	}
	return field, fault
}

// Suspect reports whether [Misread] might find anything in a spell that has been read from data. It is much quicker.
func Suspect[T any](spell T, data json.RawMessage) bool {
	suspect := zeroText.Match(data)
	_ = Check(spell, func(e *dice.Expr) error { // which never fails
		given := e.String()
		suspect = suspect || e.Comment() != "" || strings.Contains(given, "[") || span.MatchString(given)
		return nil
	})
	return suspect
}
