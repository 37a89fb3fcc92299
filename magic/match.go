package magic

import (
	"slices"

	"github.com/thaumkit/thaumkit/internal/keys"
	"github.com/thaumkit/thaumkit/internal/text"
)

// Match returns the place of word among the known ones, ignoring case, spaces
// and hyphens, or else a refusal for field that lists them.
func Match(field, word string, known []string) (int, error) {
	if i := Find(word, known); i >= 0 {
		return i, nil
	}
	return -1, unknownWord(field, word, known)
}

// Lookup is [Match] among things that have names, such as a catalog's spells. It returns the one that word names.
func Lookup[T any](field, word string, list []T, name func(T) string) (found T, err error) {
	names := make([]string, len(list))
	for i, item := range list {
		names[i] = name(item)
	}
	i, err := Match(field, word, names)
	if err != nil {
		return found, err
	}
	return list[i], nil
}

// Find is [Match] for a word that need not be there: it returns the place, or -1.
func Find(word string, known []string) int {
	if i := slices.Index(known, word); i >= 0 {
		return i
	}
	return text.Index(known, word)
}

func unknownWord(field, word string, known []string) error {
	return under(field, keys.UnknownWord(word, known))
}
