package keys

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/internal/text"
)

// An Error says why a text is not a value.
type Error struct {
	Unknown         bool // it is a word that is not known
	Problem, Remedy string
}

func (e *Error) Error() string { return e.Problem + "; " + e.Remedy }

func misfit(given, remedy string) *Error {
	problem := "does not fit here"
	if text.IsDate(given) {
		problem = "looks like a date, which a spreadsheet makes of a range or a fraction"
	}
	return &Error{Problem: fmt.Sprintf("%q %s", text.Clip(given, 40), problem), Remedy: remedy}
}

// A Style says how values are written.
type Style struct {
	// Items holds what may part a list's items. The first that occurs in a list does.
	Items string
	// DecimalComma says that the text may come from where 1,5 is a number.
	DecimalComma bool
	// Quotes holds the marks that are dropped from around a word.
	Quotes string
}

// Read turns a text into the JSON of a value of the given shape. What has parts
// can be written as JSON. Ranges, and a Text's own syntax, are not checked.
func (st Style) Read(s *Shape, given string) (json.RawMessage, *Error) {
	if s.Scalar() {
		return st.scalar(s, given)
	}
	isJSON := given != "" && strings.ContainsAny(given[:1], "[{")
	switch {
	case (isJSON || s.Kind == Any) && json.Valid([]byte(given)):
		return json.RawMessage(given), nil
	case isJSON:
		return nil, misfit(given, "JSON needs straight double quotes, and every bracket closed")
	case s.Kind == Any, s.Named:
		return quote(given), nil
	case s.Kind == List && !s.Flat():
		return nil, misfit(given, "give each part its own name, such as "+text.Clip(text.Or(s.Elem.names("….1")), 100))
	case !s.Flat():
		return nil, misfit(given, "give each part its own name, such as "+text.Clip(text.Or(s.names("…")), 100))
	}
	items := []string{given}
	if i := strings.IndexFunc(st.Items, func(r rune) bool { return strings.ContainsRune(given, r) }); i >= 0 {
		items = strings.Split(given, st.Items[i:i+1])
	}
	list := []byte{'['}
	for _, item := range items {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		value, err := st.scalar(s.Elem, item)
		if err != nil {
			return nil, err
		}
		if len(list) > 1 {
			list = append(list, ',')
		}
		list = append(list, value...)
	}
	return append(list, ']'), nil
}

var (
	yes = []string{"yes", "true", "on", "y", "x", "1", "✓", "✔"}
	no  = []string{"no", "false", "off", "n", "0"}
)

func (st Style) scalar(s *Shape, given string) (json.RawMessage, *Error) {
	if st.Quotes != "" {
		given = strings.TrimSpace(strings.Trim(given, st.Quotes))
	}
	switch word := func() string { return text.Fold(given) }; {
	case s.Kind == Bool && (given == "" || slices.Contains(yes, word())):
		return json.RawMessage("true"), nil
	case s.Kind == Bool && slices.Contains(no, word()):
		return json.RawMessage("false"), nil
	case s.Kind == Bool:
		return nil, UnknownWord(given, []string{"yes", "no"})
	case s.takesDateForDice(given):
		return nil, misfit(given, "use a number, or dice such as 2d6")
	case s.Dice && IsDice(given):
	case s.Kind == Whole, s.Kind == Number:
		number, err := st.number(given, s.Kind == Whole)
		if err != nil && s.Dice && err.Remedy == wantWhole {
			err.Remedy += ", or dice such as 2d6+1"
		}
		return number, err
	case strings.HasPrefix(given, `"\u`) && json.Valid([]byte(given)), given == `""`: // see cell
		return json.RawMessage(given), nil
	case given == "":
	case s.Words != nil && !slices.Contains(s.Words, given):
		if i := slices.IndexFunc(s.Words, func(w string) bool { return text.Same(w, given) }); i >= 0 {
			given = s.Words[i]
		} else if s.Kind == String {
			return nil, UnknownWord(given, s.Words)
		}
	case s.Kind == Text && s.Words == nil:
		// A spreadsheet takes a bare distance, or dice that are only a number, for a number.
		if m := measure.FindStringSubmatch(given); m != nil {
			n, err := st.number(m[1], false)
			if err != nil {
				return nil, err
			}
			given = string(n) + m[2]
		}
	}
	return quote(given), nil
}

// takesDateForDice reports whether a date such as 2027-01-06 would be worked out as a sum.
func (s *Shape) takesDateForDice(given string) bool { return s.Type == expr && text.IsDate(given) }

func quote(s string) json.RawMessage {
	data, _ := json.Marshal(s) // a string cannot fail
	return data
}

var (
	// measure matches a number with a comma or a point in it, and any unit.
	measure = regexp.MustCompile(`^(\d+(?:[,.]\d+)+)([^\d,\n]*)$`)
	// thousands matches a whole number whose digits are in groups.
	thousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([,.'’ \x{a0}\x{202f}]\d{3})+([.,]00?)?$`)
	decimal   = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	diceLike  = regexp.MustCompile(`^[\d+\-({ ]*[dD] ?[\d%(]`)
)

// IsDice reports whether a text starts as dice do.
func IsDice(given string) bool { return diceLike.MatchString(given) }

const wantWhole = "use a whole number"

// NoDice is the remedy for dice that stand where a number must.
const NoDice = "use a number, since this one is fixed before any die is rolled"

func (st Style) number(given string, whole bool) (json.RawMessage, *Error) {
	if n, err := strconv.ParseInt(given, 10, 64); err == nil {
		return strconv.AppendInt(nil, n, 10), nil
	}
	s := strings.Replace(given, "−", "-", 1)
	if m := thousands.FindStringSubmatch(s); m != nil {
		mark := m[1][:len(m[1])-3]
		digits := strings.ReplaceAll(strings.TrimSuffix(s, m[2]), mark, "")
		switch once := m[2] == "" && strings.Count(s, mark) == 1; {
		case once && mark == "." && !whole && !st.DecimalComma:
		case once && (mark == "." || mark == "," && st.DecimalComma):
			return nil, &Error{
				Problem: fmt.Sprintf("%q could be thousands or a decimal", given),
				Remedy:  "write " + digits + ", or use another number of decimal places",
			}
		default:
			s = digits
		}
	} else if strings.Count(s, ",") == 1 && (st.DecimalComma || !whole) {
		s = strings.Replace(s, ",", ".", 1)
	}
	n, err := strconv.ParseFloat(s, 64)
	switch {
	case err != nil || !decimal.MatchString(s):
		return nil, misfit(given, NumberWanted(given, whole))
	case whole && n != math.Trunc(n):
		return nil, misfit(given, wantWhole)
	}
	return strconv.AppendFloat(nil, n, 'f', -1, 64), nil
}

// NumberWanted is the remedy for a text that is not the number that it should be.
func NumberWanted(given string, whole bool) string {
	switch {
	case IsDice(given):
		return NoDice
	case whole && decimal.MatchString(given) && !strings.Contains(given, "."):
		return "use a whole number that is in range"
	case whole:
		return wantWhole
	}
	return "use a number"
}

// An Error lists up to maxListed known words, and past fewWords leads with the nearest.
const (
	fewWords  = 8
	maxListed = 40
)

// UnknownWord returns the error for a word that is not among the known ones.
func UnknownWord(word string, known []string) *Error {
	remedy := "leave it out"
	switch near := text.Nearest(word, known); {
	case len(known) > maxListed && near != "":
		remedy = "did you mean " + near + "?"
	case len(known) > maxListed:
		remedy = "use " + strings.Join(known[:maxListed], ", ") + " or one of " + strconv.Itoa(len(known)-maxListed) + " more"
	case len(known) > fewWords && near != "":
		remedy = "did you mean " + near + "? Or use " + text.Or(known)
	case len(known) > 0:
		remedy = "use " + text.Or(known)
	}
	if IsDice(word) && len(known) > 0 {
		remedy = "this takes a word and no dice, so " + remedy
	}
	return &Error{true, fmt.Sprintf("%q is not known", text.Clip(word, 60)), remedy}
}
