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
)

var label = regexp.MustCompile(`\[([^\[\]]+)\]`)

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

// StrayWords finds dice such as "2d6 fire" or "2d6[fire]" in the JSON of a spell of type t, and returns their field
// and the fault. Such words look like a type of damage but do nothing, so another key must say the same.
func StrayWords(t reflect.Type, data json.RawMessage) (field string, fault error) {
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte{'{'}) { // a name from the catalog
		return "", nil
	}
	type use struct{ field, dice, word string }
	var (
		uses []use
		said []string
	)
	keys.Of(t).Edit(data, func(at string, s *keys.Shape, value json.RawMessage) json.RawMessage {
		var given string
		switch {
		case json.Unmarshal(value, &given) != nil || given == "" || text.Same(at, "name") || text.Same(at, "text"):
		case s.Type == reflect.TypeFor[dice.Expr]():
			for _, word := range words(given) {
				uses = append(uses, use{at, given, word})
			}
		default:
			said = append(said, text.Fold(given))
		}
		return value
	})
	for _, u := range uses {
		if !slices.ContainsFunc(append(strings.Fields(u.word), u.word), func(w string) bool { return slices.Contains(said, text.Fold(w)) }) {
			return u.field, &keys.Error{
				Problem: fmt.Sprintf("in %q, %q would do nothing", text.Clip(u.dice, 60), text.Clip(u.word, 40)),
				Remedy:  `give a type of damage under its own key, or put "#" before a comment`,
			}
		}
	}
	return "", nil
}

// Worded reports whether any dice in a value have a label or a comment. It is much quicker than [StrayWords].
func Worded[T any](value T) (worded bool) {
	_ = Check(value, func(e *dice.Expr) error { // which never fails
		worded = worded || e.Comment() != "" || strings.Contains(e.String(), "[")
		return nil
	})
	return worded
}
