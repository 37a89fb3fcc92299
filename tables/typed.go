package tables

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/thaumkit/thaumkit/internal/text"
)

var (
	errMistyped  = errors.New("not a range; write one such as 7, 1-50, 11+ or -1 or lower")
	errBackwards = errors.New("the range runs backwards; put the lower number first")
	errDate      = errors.New("a spreadsheet turned this range into a date; retype it in the form 1 to 2, or format the column as text")
	errHuge      = fmt.Errorf("a range's numbers must be within %d of zero", MaxTotal)
)

// A numeral is a number and how it was typed.
type numeral struct {
	n int
	// zeros counts the digits of an unsigned zero, which on percentile dice
	// may stand for a power of ten.
	zeros int
}

// A typedRange is a range before its zeros are settled.
type typedRange struct{ low, high numeral }

func (t typedRange) asRange() Range { return Range{t.low.n, t.high.n} }

func plainRange(low, high int) typedRange { return typedRange{numeral{n: low}, numeral{n: high}} }

// parseRange reads a range as people type it. It does not check the order of the ends.
func parseRange(cell string) (typedRange, error) {
	if t, err := parseNormal(cell); err == nil {
		return t, nil
	}
	return parseNormal(normalize(cell))
}

func parseNormal(s string) (typedRange, error) {
	if s == "any" {
		return plainRange(math.MinInt, math.MaxInt), nil
	}
	low, rest, ok := cutNumeral(s)
	if !ok {
		return parseBound(s)
	}
	t := typedRange{low, low}
	switch rest {
	case "":
		return t, nil
	case "+", "or more", "or higher", "or above", "or over", "or greater", "or better", "and up", "and above", "and over", "and higher":
		t.high = numeral{n: math.MaxInt}
		return t, nil
	case "or less", "or lower", "or below", "or under", "or fewer", "or worse", "and under", "and below", "and lower":
		t.low = numeral{n: math.MinInt}
		return t, nil
	}
	for _, to := range [...]string{"--", "-", "–", "to", "...", "..", "…", "~", "through"} {
		// "4--5" has a typist's dash, and "-5--4" a minus sign.
		if after, found := strings.CutPrefix(rest, to); found && (to != "--" || low.n > 0) {
			t.high, rest, ok = cutNumeral(strings.TrimSpace(after))
			if ok && rest == "+" {
				t.high, rest = numeral{n: math.MaxInt}, ""
			}
			if !ok || rest != "" {
				return t, errMistyped
			}
			if t.high.zeros > 1 && t.low.n >= 0 {
				t.high = numeral{n: powerOfTen(t.high.zeros)}
			}
			return t, nil
		}
	}
	// Neighbors in a list, such as "13, 14", are a range too.
	for rest != "" {
		after, found := strings.CutPrefix(rest, ",")
		if !found {
			after, found = strings.CutPrefix(rest, "or")
		}
		var next numeral
		if next, rest, ok = cutNumeral(strings.TrimSpace(after)); !found || !ok || next.n != t.high.n+1 {
			return t, errMistyped
		}
		t.high = next
	}
	return t, nil
}

// parseBound reads an open range whose words come first, such as "<= 5".
func parseBound(s string) (typedRange, error) {
	for _, b := range [...]struct {
		words string
		up    bool
		step  int
	}{
		{"<=", false, 0}, {"≤", false, 0}, {"up to", false, 0}, {"at most", false, 0},
		{"<", false, -1}, {"under", false, -1}, {"below", false, -1}, {"less than", false, -1},
		{">=", true, 0}, {"≥", true, 0}, {"at least", true, 0},
		{">", true, 1}, {"over", true, 1}, {"above", true, 1}, {"more than", true, 1},
	} {
		after, found := strings.CutPrefix(s, b.words)
		if !found {
			continue
		}
		end, rest, ok := cutNumeral(strings.TrimSpace(after))
		if !ok || rest != "" {
			break
		}
		if b.up {
			return plainRange(end.n+b.step, math.MaxInt), nil
		}
		return plainRange(math.MinInt, end.n+b.step), nil
	}
	return typedRange{}, errMistyped
}

// normalize removes what editors and spreadsheets put in and around a number.
func normalize(cell string) string {
	s := strings.Map(func(r rune) rune {
		switch {
		case r < unicode.MaxASCII && r != '\t':
			return unicode.ToLower(r)
		case r == '–' || r == '−' || unicode.Is(unicode.Pd, r):
			return '-'
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Cf, r) || r == '“' || r == '”':
			return -1
		}
		if narrow := width.LookupRune(r).Narrow(); narrow != 0 {
			r = narrow
		}
		return unicode.ToLower(r)
	}, cell)
	s = strings.TrimRight(strings.TrimLeft(s, " \"'*_`="), " \"'*_`.:)")
	if strings.Contains(s, "e+") { // a spreadsheet's scientific format
		if n, err := strconv.ParseFloat(s, 64); err == nil {
			return strconv.FormatFloat(n, 'f', -1, 64)
		}
	}
	return s
}

// cutNumeral reads the whole number that starts s. One past [MaxTotal] stands
// for every larger number.
func cutNumeral(s string) (n numeral, rest string, ok bool) {
	signed := s != "" && (s[0] == '-' || s[0] == '+')
	negative := signed && s[0] == '-'
	if signed {
		s = s[1:]
	}
	digits := leadingDigits(s)
	if digits == 0 {
		return n, "", false
	}
	var value int64
	for group := digits; ; group = 3 {
		for _, c := range s[:group] {
			value = min(value*10+int64(c-'0'), MaxTotal+1)
		}
		s = s[group:]
		// "1,000" has a thousands mark, and "100,101" is a list.
		if digits > 2 || !strings.HasPrefix(s, ",") || leadingDigits(s[1:]) != 3 || value == 99 && s[1:4] == "100" {
			break
		}
		s = s[1:]
	}
	// Spreadsheets write "7.0" and "7.00", but "7.000" may be seven thousand.
	if strings.HasPrefix(s, ".0") {
		if places := leadingDigits(s[1:]); places == 1 || places == 2 && s[2] == '0' {
			s = s[1+places:]
		}
	}
	n.n = int(value)
	if negative {
		n.n = -n.n
	}
	if value == 0 && !signed {
		n.zeros = digits
	}
	return n, strings.TrimSpace(strings.TrimPrefix(s, "%")), true
}

func leadingDigits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}

func powerOfTen(n int) int { return int(math.Pow10(min(n, 9))) }

func isDate(cell string) bool { return text.IsDate(normalize(cell)) }

// isRange reports whether a cell is a range, or was one before a spreadsheet got to it.
func isRange(cell string) bool {
	if len(cell) > 64 {
		return false
	}
	_, err := parseRange(cell)
	return err == nil || isDate(cell)
}
