package tables

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thaumkit/thaumkit/internal/text"
)

// A range, then a mark or a space, then the text: "1. Sparks", "01-50: Smoke", "7 Fog".
var numbered = text.Pattern(`^\**([-−]?\d+(?:(?: ?[\p{Pd}−] ?| to )\d+|\+| or (?:lower|less|higher|more))?)(\**[.):]\**\s+|\**\s+[\p{Pd}=]\s+|\**\s+)`)

// Pages set their text with spaces of several widths.
var plainSpaces = strings.NewReplacer("\u00a0", " ", "\u2002", " ", "\u2003", " ", "\u2009", " ", "\u202f", " ", "\u3000", " ")

// A listLine is a line of a list, which may start a row.
type listLine struct {
	line   int
	whole  string // without its bullet
	bullet bool
	// The range that starts the line, if any, and the text after it.
	number, rest string
	typedRange
	marked bool // a sign parts the two
}

func (s *sheet) listLine(rec record) listLine {
	l := listLine{line: rec.line, whole: rec.cell(0)}
	if !s.literal {
		l.whole = plainSpaces.Replace(l.whole)
	}
	if mark := bullet().FindString(l.whole); mark != "" {
		l.whole, l.bullet = markdownText(l.whole[len(mark):]), true
	}
	var err error
	if len(l.whole) < 32 && !l.bullet {
		if l.typedRange, err = parseRange(l.whole); err == nil {
			l.number = l.whole
			return l
		}
	}
	if m := numbered().FindStringSubmatch(l.whole); m != nil {
		l.typedRange, _ = parseRange(m[1]) // the pattern allows only ranges
		l.number, l.rest, l.marked = m[1], l.whole[len(m[0]):], strings.Trim(m[2], " \t*") != ""
		if l.marked && !l.bullet {
			l.rest = markdownText(l.rest)
		}
	}
	return l
}

// alone reports whether the line is a range and nothing else.
func (l listLine) alone() bool { return l.number != "" && l.rest == "" }

// midSentence reports whether the line's number reads as part of a sentence: "10 feet away".
func (l listLine) midSentence() bool { return !l.marked && !l.bullet && startsLower(l.rest) }

// after reports whether the line's range comes next after that of prev, up or down.
func (l listLine) after(prev listLine) bool {
	return follows(prev.high.n, l.low.n) || follows(l.high.n, prev.low.n) || l.low.zeros > 0 && prev.high.n%10 == 9
}

func startsLower(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLower(first)
}

// pastedRows finds the lines that start rows in text from a page, where a row
// may take several lines. Only the order of the ranges tells a row's number
// from one in its text. It returns nil if the list is not of that kind, and the
// index of a line that could be either, or -1.
func pastedRows(lines []listLine) (starts []int, doubt int) {
	var numbers []int
	for i, l := range lines {
		if l.number != "" {
			numbers = append(numbers, i)
		}
	}
	if len(numbers) < 2 || !slices.ContainsFunc(lines, func(l listLine) bool { return !l.alone() }) {
		return nil, -1
	}
	titled := numbers[0] > 0 && roleOf(lines[numbers[0]-1].whole) >= roleMention
	// A title or a page's number may come first.
	if l := lines[numbers[0]]; !titled && l.low == l.high && !lines[numbers[1]].after(l) {
		numbers = numbers[max(0, slices.IndexFunc(numbers[:min(len(numbers), 4)], func(i int) bool { return lines[i].low.n == 1 })):]
	}
	first := lines[numbers[0]]
	bare := numbers[len(numbers)-1]-numbers[0] >= len(numbers) // some lines have no number
	starts, doubt = numbers[:1:1], -1
	links := 0
	for n := 1; n < len(numbers); n++ {
		i, last := numbers[n], starts[len(starts)-1]
		l, ahead := lines[i], numbers[n+1:min(n+1+maxStrays, len(numbers))]
		// The ranges keep to one direction.
		follow := func(i int) bool {
			return lines[i].after(lines[last]) && (len(starts) < 2 || lines[i].low.zeros > 0 ||
				follows(lines[last].high.n, lines[i].low.n) == follows(first.high.n, lines[starts[1]].low.n))
		}
		next, broken := follow(i), !endsSentence(lines[i-1].whole)
		weak := l.midSentence() && !first.midSentence() || l.alone() && !first.alone() && strings.HasSuffix(l.number, ".")
		switch {
		case first.alone() && !l.alone() && (!next || lines[last].alone() && i == last+1): // the row's text starts with a number
			continue
		case weak && (!next || len(ahead) > 0 && lines[ahead[0]].low == l.low):
			continue
		case !next && bare && broken && !l.alone() && l.low != lines[last].low && slices.ContainsFunc(ahead, follow): // "DC" and "15 Wisdom"
			continue
		case doubt < 0 && (!next || broken && (weak || len(ahead) == 0 && !l.marked && !l.alone() && allEndSentences(lines, starts[1:]))):
			doubt = i
		}
		if starts = append(starts, i); next {
			links++
		}
	}
	// Amounts in a plain list, such as "1 rope" and "2 torches", may follow on by chance.
	chance := !titled && first.low == first.high && (3*links < len(starts) || links < 2 && first.midSentence())
	if wrapped := starts[len(starts)-1]-starts[0] >= len(starts) || first.alone(); !wrapped || links == 0 || chance {
		return nil, -1
	}
	return starts, doubt
}

// maxStrays is the most numbers in a row's text that are looked past for the next row.
const maxStrays = 8

// allEndSentences reports whether there are several starts, each after the end of a sentence.
func allEndSentences(lines []listLine, starts []int) bool {
	return len(starts) > 2 && !slices.ContainsFunc(starts, func(i int) bool { return !endsSentence(lines[i-1].whole) })
}

func endsSentence(s string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(s, `"”’)`))
	return strings.ContainsRune(".!?。", last)
}

var (
	errOutOfOrder = errors.New("this number may start a row or be part of one; join each row into one line, and remove page numbers")
	errNoText     = errors.New("no text follows this range; put each row's text after its range")
	errTwoAbreast = errors.New("the line holds several rows; give each its own line")
)

// joinLines mends text that was wrapped. A blank line before a capital starts a paragraph.
func joinLines(first string, lines []listLine, titles map[string]bool) string {
	out := []byte(first)
	for i := 1; i < len(lines); i++ {
		more := lines[i].whole
		switch before := lines[i-1].whole; {
		case titles[more]: // the header again, on a new page
			continue
		case len(out) == 0, strings.HasSuffix(before, "-") && !strings.HasSuffix(before, " -"):
		case strings.HasSuffix(before, "\u00ad") && len(out) > 1 && !titles[before]:
			out = out[:len(out)-len("\u00ad")]
		case lines[i].bullet, lines[i].line > lines[i-1].line+1 && !startsLower(more):
			out = append(out, '\n')
		default:
			out = append(out, ' ')
		}
		out = append(out, more...)
	}
	return string(out)
}

// abreast reports whether the first rows go on with the ranges that the last
// one leaves off at, as when a table in two columns is copied line by line.
func abreast(rows []listLine) bool {
	if len(rows) < 2 {
		return false
	}
	last := rows[len(rows)-1].high.n
	for _, row := range rows[:min(len(rows), 3)] {
		words := strings.Fields(row.rest)
		inside := rangesIn(words[min(1, len(words)):])
		i := slices.IndexFunc(inside, func(r Range) bool { return follows(last, r.Min) })
		if i < 0 {
			return false
		}
		last = inside[i].Max
	}
	return true
}
