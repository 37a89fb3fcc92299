package dice

import (
	"regexp"
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/internal/text"
)

// Words after a roll are a comment, so those that sound like part of the roll are refused.
var (
	// instructions change a roll wherever they stand.
	instructions = wordSet(`highest lowest largest smallest explode explodes exploding exploded
		reroll rerolls rerolled rerolling compounding penetrating dropped dropping keeping twice thrice doubled tripled halve halved
		plus minus times divided multiplied maximum minimum maximize maximized maximise maximised maxed average avg successes unique
		rounded rounding`)
	// leads change a roll if they end it or come before one of objects: "drop one", but not "drop kick".
	leads   = wordSet(`drop drops keep keeps discard remove ignore count best worst double triple half add subtract divide multiply even odd`)
	objects = wordSet(`the a an of by on if it all any high low top bottom best worst middle first last one ones two twos three four
		five six sixes ten tens die dice damage dmg result total hits evens odds`)
	// foreignModifiers are other tools', which a space does not make a comment.
	foreignModifiers = wordSet(`ie ir irg rg tl ex ra mi ma ms sf mt uo kk ds adv dis`)
	// qualifiers may cancel or change an advantage.
	qualifiers = wordSet(`no not non never without sans minus lose loses lost losing lacks lacking ignore ignores ignored ignoring
		cancel cancels canceled cancelled negate negates negated deny denies denied cannot dont cant if unless except maybe
		give gives giving grant grants granting double triple super elven`)
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for _, word := range strings.Fields(words) {
		set[word] = true
	}
	return set
}

// isInstruction reports whether a word, which ends at end, may be meant to change the roll.
func isInstruction(word string, end scanner, first bool) bool {
	end.skip()
	next, _ := end.word()
	last := end.c == eof || end.c == '#'
	switch {
	case word == "explosion" || word == "explosions" || word == "higher" || word == "lower":
		return last && first // not "fiery explosion" or "higher ground"
	case instructions[word] || leads[word] && (next == "" || objects[next] || instructions[next]):
		return true
	case strings.HasPrefix(word, "advant") || strings.HasPrefix(word, "disad"): // misspelled
		return true
	case !first:
		return false
	case len(word) == 1:
		return word != "s" && (last || word != "a" && word != "i")
	}
	for _, lead := range [...]string{"drop", "keep", "reroll"} { // with no space
		if rest, ok := strings.CutPrefix(word, lead); ok && (objects[rest] || instructions[rest]) {
			return true
		}
	}
	run := strings.TrimSuffix(strings.TrimSuffix(word, "sd"), "sa")
	return foreignModifiers[word] || run != word && len(run) > 1 && slices.Contains(keywords, run)
}

func qualifiesAdvantage(word string) bool { return qualifiers[word] || strings.HasSuffix(word, "n't") }

// notationPattern finds an operator, a digit against a letter, or a target.
var notationPattern = text.Pattern(`[-+*/^%<>=≤≥!@{\[]\s*[\d(@{]|\pL\d|\d\pL|^[^\pL]|\b(dc|ac|tn|vs|round|floor|ceil)\b`)

// isProse reports whether text has nothing that could be meant as part of the roll.
func isProse(text string) bool {
	s := scanner{s: strings.Map(fold, text)}
	for s.seek(0); s.c != eof; s.next() {
		if word, end := s.word(); word != "" {
			if leads[word] || keyword(word, end) != "" || isInstruction(word, end, true) && word != "a" {
				return false
			}
			s = end
		}
	}
	return !notationPattern().MatchString(s.s)
}

// phrases are common instructions, in words or in other tools' letters, and their notation.
var phrases = []struct {
	pattern  func() *regexp.Regexp
	notation string
}{
	{text.Pattern(`(?i)^drop ?(?:the )?low(?:est)?\b(?: (\d+))?`), "dl$1"},
	{text.Pattern(`(?i)^drop ?(?:the )?high(?:est)?\b(?: (\d+))?`), "dh$1"},
	{text.Pattern(`(?i)^(?:keep ?(?:the )?)?(?:low(?:est)?|worst)\b(?: (\d+))?`), "kl$1"},
	{text.Pattern(`(?i)^(?:keep ?(?:the )?)?(?:high(?:est)?|best)\b(?: (\d+))?`), "kh$1"},
	{text.Pattern(`(?i)^(?:explod\pL+|i?e)(\d*)\b`), "!$1"},
	{text.Pattern(`(?i)^reroll (?:ones|1s?)\b`), "ro1"},
	{text.Pattern(`(?i)^t(\d+)`), "cs>=$1"},
	{text.Pattern(`(?i)^df\b`), "f"},
}

// refuseInstruction reports the word at hand, and offers notation for it if it is all of a common phrase.
func (p *parser) refuseInstruction(end scanner, message string) {
	from, term := p.pos, p.trimmed(p.lastTerm)
	code := ErrAmbiguous
	if p.previous() != ' ' {
		code = ErrSyntax
	}
	p.refuse(from, end.pos, errorf(code, "%s", message))
	for _, phrase := range phrases {
		if at := phrase.pattern().FindStringSubmatchIndex(p.s[from:]); at != nil && term > 0 {
			rest := p.s[from+at[1]:]
			if strings.ContainsFunc(rest, isLetter) && !strings.Contains(rest, "#") {
				return // "drop lowest two" is not dl
			}
			modifier := phrase.pattern().ExpandString(nil, phrase.notation, p.s[from:], at)
			p.err.Try = []string{p.s[:term] + string(modifier) + p.s[term:p.trimmed(from)] + rest}
			return
		}
	}
}
