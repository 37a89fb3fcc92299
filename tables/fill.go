package tables

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/thaumkit/thaumkit/dice"
)

// fillLabel marks the dice of a row's text in the log.
const fillLabel = "text"

// Fill returns text with its dice replaced by their totals: "1d6 days" may
// become "4 days". It rolls any dice notation in double brackets, such as
// [[4d6kh3]] or Foundry's [[/r d20]], and bare dice that have a count. A bare
// "d20" stays, as do dice after "roll" or "roll a", which are an instruction to
// the players. Under the explorer Fill returns text as it is. The options are
// those of [dice.Parse], and whatever that refuses stays as it is written.
func Fill(r *dice.Roller, text string, opts ...dice.Option) string {
	if r.Exploring() || !strings.ContainsAny(text, "[0123456789") { // most rows have no dice
		return text
	}
	return fill(r, text, nil, opts...)
}

// fill also offers call each name in double brackets, and uses what it returns.
func fill(r *dice.Roller, s string, call func(name string) (string, bool), opts ...dice.Option) string {
	var out strings.Builder
	done := 0
	for span := range spans(s) {
		if r.Err() != nil {
			break
		}
		var with string
		var ok bool
		if span.bracketed && call != nil {
			with, ok = call(span.text)
		}
		if !ok && !r.Exploring() {
			if roll := span.dice(opts...); roll != nil {
				with, ok = strconv.Itoa(r.Flavor(fillLabel, roll)), true
			}
		}
		if ok {
			out.Grow(len(s) - done)
			out.WriteString(s[done:span.start])
			out.WriteString(with)
			done = span.end
		}
	}
	if done == 0 {
		return s
	}
	out.WriteString(s[done:])
	return out.String()
}

// A span is a part of a row's text that may be dice or a call.
type span struct {
	start, end int
	text       string
	bracketed  bool
}

func spans(s string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for i := 0; i < len(s); i++ {
			var found span
			switch {
			case s[i] == '[':
				inner := enclosed(s[i:], "[[", "]]")
				if inner == "" || inner[0] == '[' {
					continue
				}
				// The first "]]" of [[1d6[fire]]] closes the label.
				if strings.Contains(inner, "[") && strings.HasPrefix(s[i+2+len(inner):], "]]]") {
					inner += "]"
				}
				found = span{i, i + len(inner) + 4, inner, true}
			case '0' <= s[i] && s[i] <= '9':
				size := bareDice(s[i:])
				if size == 0 || !standsAlone(s[:i], s[i+size:]) {
					i += max(size, leadingDigits(s[i:])) - 1
					continue
				}
				found = span{i, i + size, s[i : i+size], false}
			default:
				continue
			}
			if !yield(found) {
				return
			}
			i = found.end - 1
		}
	}
}

// bareDice returns the length of the dice that start s, such as "2d4+1" or "1d6 x 1,000".
func bareDice(s string) int {
	size := diceTerm(s)
	for size > 0 {
		rest := strings.TrimPrefix(s[size:], " ")
		sign, n := utf8.DecodeRuneInString(rest)
		if !strings.ContainsRune("+-−*x×", sign) {
			break
		}
		rest = strings.TrimPrefix(rest[n:], " ")
		if n = diceTerm(rest); n == 0 {
			for n = leadingDigits(rest); n > 0 && strings.HasPrefix(rest[n:], ",") && leadingDigits(rest[n+1:]) == 3; {
				n += 4
			}
		}
		if n == 0 {
			break
		}
		size = len(s) - len(rest) + n
	}
	return size
}

// diceTerm returns the length of a term such as "3d6", "1d%" or "4d6kh3" at the start of s.
func diceTerm(s string) int {
	n := leadingDigits(s)
	if n == 0 || n+1 >= len(s) || s[n] != 'd' && s[n] != 'D' {
		return 0
	}
	if s[n+1] == '%' {
		return n + 2
	}
	sides := leadingDigits(s[n+1:])
	if sides == 0 {
		return 0
	}
	n += 1 + sides
	switch s[n:min(n+2, len(s))] {
	case "kh", "kl", "dh", "dl":
		n += 2 + leadingDigits(s[n+2:])
	}
	return n
}

// standsAlone reports whether the dice between before and after are a quantity,
// and not part of a word, a number, an address or an instruction.
func standsAlone(before, after string) bool {
	last, size := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	switch {
	case inSpacedWord(last), inSpacedWord(next), strings.ContainsRune("/#_", last), next == '.' && leadingDigits(after[1:]) > 0:
		return false
	case last == '.' || last == ',':
		return len(before) < 2 || leadingDigits(before[len(before)-2:]) == 0
	}
	lead := strings.TrimSuffix(strings.TrimSuffix(before[:len(before)-size], " an"), " a")
	word := lead[strings.LastIndexAny(lead, " -(\n")+1:]
	for _, verb := range [...]string{"roll", "rolls", "rolling", "reroll"} {
		if last == ' ' && strings.EqualFold(word, verb) {
			return false
		}
	}
	return true
}

// inSpacedWord leaves out the scripts of East Asia, where dice touch the words around them.
func inSpacedWord(r rune) bool { return r < 0x2e80 && inWord(r) }

var bareSpelling = strings.NewReplacer("x", "*", ",", "")

// dice returns the span's dice, or nil if it is something else.
func (s span) dice(opts ...dice.Option) *dice.Expr {
	formula := s.text
	if !s.bracketed {
		formula = bareSpelling.Replace(formula)
	} else if command, rest, _ := strings.Cut(formula, " "); isRollCommand(command) {
		formula = rest
	} else if bare, _, _ := strings.Cut(formula, "#"); !diePattern().MatchString(normalize(bare)) || wordPattern().MatchString(bare) && leadingDigits(bare) == 0 {
		return nil // such as the link [[d20 Omens]], which the notation would take for dice and a comment
	}
	roll, err := dice.Parse(formula, opts...)
	if err != nil || len(roll.Variables()) > 0 {
		return nil
	}
	return roll
}

func isRollCommand(word string) bool {
	switch word {
	case "/r", "/roll", "/gmr", "/gmroll", "/br", "/blindroll", "/pr", "/publicroll", "/sr", "/selfroll":
		return true
	}
	return false
}
