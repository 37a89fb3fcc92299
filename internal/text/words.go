package text

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold returns the form in which words are compared: lower case, with no
// spaces, hyphens, underscores, apostrophes or invisible characters, and with
// one way to write an accented letter.
func Fold(word string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r == '_' || r == '-' || r == '\'' || unicode.IsSpace(r):
			return -1
		case r <= unicode.MaxASCII:
			return unicode.ToLower(r)
		case r == '‘' || r == '’' || unicode.In(r, unicode.Pd, unicode.Cf):
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r)) // σ and ς share a capital
	}, word))
}

// Same reports whether two words match but for case, spaces and hyphens.
func Same(a, b string) bool { return a == b || !startsApart(a, b) && Fold(a) == Fold(b) }

// Index returns the place of the first of words that is the [Same] as word, or -1.
func Index(words []string, word string) int {
	folded, done := "", false
	for i, w := range words {
		if startsApart(w, word) {
			continue
		}
		if !done {
			folded, done = Fold(word), true
		}
		if Fold(w) == folded {
			return i
		}
	}
	return -1
}

// startsApart tells most different words apart without folding them: by an ASCII letter, before any other character.
func startsApart(a, b string) bool {
	const lower = 'a' - 'A'
	for i := range min(len(a), len(b)) {
		x, y := a[i]|lower, b[i]|lower
		if x < 'a' || x > 'z' || y < 'a' || y > 'z' {
			return false
		} else if x != y {
			return true
		}
	}
	return false
}

// Or lists words as a sentence would: "a, b or c".
func Or[S ~string](words []S) string {
	var b strings.Builder
	for i, w := range words {
		switch {
		case i == 0:
		case i == len(words)-1:
			b.WriteString(" or ")
		default:
			b.WriteString(", ")
		}
		b.WriteString(string(w))
	}
	return b.String()
}

// leveled matches the key of a pool that a game has one of for each level.
var leveled = regexp.MustCompile(`^([a-z]{2,}?)s?(\d)$`)

// Spaced writes a key as words: "spellPoints" becomes "spell points", and "slot3" "level 3 slots".
func Spaced(key string) string {
	if last := len(key) - 1; last > 0 && unicode.IsDigit(rune(key[last])) {
		key = leveled.ReplaceAllString(key, "level $2 ${1}s")
	}
	var b strings.Builder
	afterLower := false
	for _, r := range key {
		if afterLower && unicode.IsUpper(r) {
			b.WriteByte(' ')
			b.WriteRune(unicode.ToLower(r))
		} else {
			b.WriteRune(r)
		}
		afterLower = unicode.IsLower(r)
	}
	return b.String()
}

// Pool names n points of a pool, as in "1 spell point" and "2 spell points".
func Pool(key string, n int) string {
	pool := Spaced(key)
	stem, plural := strings.CutSuffix(pool, "s")
	if plural && (n == 1 || n == -1) && strings.TrimRight(stem, "suio") == stem { // not as in "stress", "focus" or "chaos"
		return stem
	}
	return pool
}
