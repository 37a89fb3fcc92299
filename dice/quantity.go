package dice

import (
	"bytes"
	"encoding/json"
	"math"
	"regexp"
	"strconv"
	"sync"
)

// A Quantity is a whole number, or dice of one size and a number, such as
// 2d6+1. It suits a field that is usually fixed: a constant such as 3 is a
// Quantity, zero means none, and == compares two. [QuantityOf] makes one with
// dice, and [Roller.Quantity] rolls it.
//
// In JSON it is a number if it has no dice, and otherwise a string.
type Quantity int64

// The limits of a Quantity, which keep its exact odds cheap.
const (
	maxQuantityDice  = 100
	maxQuantitySides = 100
)

// A Quantity's number is its low 32 bits, with their sign. Its dice are added above those.
const (
	sidesShift = 32
	countShift = 48
)

// QuantityOf returns n dice and a number. Past 100d100, or with a number that
// does not fit 32 bits, it gives an error when it is rolled or marshaled.
func QuantityOf(n, sides, plus int) Quantity {
	switch {
	case int(int32(plus)) != plus, n < 0, n > maxQuantityDice, n > 0 && (sides < 1 || sides > maxQuantitySides):
		return math.MaxInt64
	case n == 0:
		return Quantity(plus)
	}
	return Quantity(n)<<countShift + Quantity(sides)<<sidesShift + Quantity(plus)
}

// Parts returns what [QuantityOf] takes. N and sides are 0 for a whole number.
func (q Quantity) Parts() (n, sides, plus int) {
	rolled := q - Quantity(int32(q))
	return int(rolled >> countShift), int(uint16(rolled >> sidesShift)), int(int32(q))
}

// Validate returns the error, if any, that rolling q would give.
func (q Quantity) Validate() error {
	if q == math.MaxInt64 || QuantityOf(q.Parts()) != q {
		return errorf(ErrLimit, "it is too large; use up to %dd%d and a number", maxQuantityDice, maxQuantitySides)
	}
	return nil
}

// Max returns the highest total.
func (q Quantity) Max() int {
	n, sides, plus := q.Parts()
	return int(min(int64(n)*int64(sides)+int64(plus), math.MaxInt32))
}

// String returns q in dice notation.
func (q Quantity) String() string {
	n, sides, plus := q.Parts()
	if n == 0 || q.Validate() != nil {
		return strconv.FormatInt(int64(q), 10)
	}
	s := sharedDice(n, sides).String()
	if plus > 0 {
		s += "+"
	}
	if plus != 0 {
		s += strconv.Itoa(plus)
	}
	return s
}

// MarshalJSON writes a number, or dice in a string.
func (q Quantity) MarshalJSON() ([]byte, error) {
	if n, _, _ := q.Parts(); n > 0 {
		return []byte(`"` + q.String() + `"`), q.Validate()
	}
	return []byte(q.String()), q.Validate()
}

// UnmarshalJSON reads a whole number, or a string.
func (q *Quantity) UnmarshalJSON(data []byte) error {
	s := string(data)
	if s == "null" {
		return nil
	}
	if len(bytes.Trim(data, "-0123456789")) > 0 && json.Unmarshal(data, &s) != nil {
		return errorf(ErrSyntax, `use a whole number, or dice in a string such as "2d6+1"`)
	}
	return q.UnmarshalText([]byte(s))
}

// quantityTerm matches one term of a canonical sum: its sign, its number and any sides.
var quantityTerm = regexp.MustCompile(`^([+-]?)(\d+)(?:d\(?(\d+)\)?)?`)

// UnmarshalText reads a sum of numbers and of plain dice that are all of one size.
func (q *Quantity) UnmarshalText(text []byte) error {
	if n, err := strconv.ParseInt(string(text), 10, 32); err == nil {
		*q = Quantity(n)
		return nil
	}
	e, err := Parse(string(text))
	if err != nil {
		return err
	}
	var n, sides, plus int
	for rest := e.String(); rest != ""; {
		term := quantityTerm.FindStringSubmatch(rest)
		if term == nil || term[3] != "" && (term[1] == "-" || sides > 0 && term[3] != strconv.Itoa(sides)) {
			return errorf(ErrSyntax, "%.40q does not fit here; use a whole number, or plain dice of one size and a number, as in 2d6+1", text)
		}
		number, err := strconv.ParseInt(term[1]+term[2], 10, 32)
		switch rest = rest[len(term[0]):]; {
		case err != nil || max(int64(plus)+number, -int64(plus)-number) > math.MaxInt32:
			return Quantity(math.MaxInt64).Validate()
		case term[3] == "":
			plus += int(number)
		default:
			n += int(number)
			sides, _ = strconv.Atoi(term[3]) // Parse has read it
		}
	}
	read := QuantityOf(n, sides, plus)
	if err = read.Validate(); err == nil {
		*q = read
	}
	return err
}

// Quantity rolls some quantities and adds them up. A total below 0 counts as 0.
// A whole number asks for no dice, and neighbors with dice of one size are one roll.
func (r *Roller) Quantity(label string, parts ...Quantity) int {
	var total int64
	for _, q := range parts {
		if err := q.Validate(); err != nil {
			r.fail(err)
			return 0
		}
		total += int64(int32(q))
	}
	for rest := parts; len(rest) > 0; {
		n, sides, _ := rest[0].Parts()
		for rest = rest[1:]; n > 0 && len(rest) > 0; rest = rest[1:] {
			more, same, _ := rest[0].Parts()
			if more > 0 && same != sides || n+more > maxQuantityDice {
				break
			}
			n += more
		}
		if n > 0 {
			total += int64(r.Total(label, sharedDice(n, sides)))
		}
	}
	return int(min(max(total, 0), math.MaxInt32))
}

// quantityDice keeps the dice of each Quantity that has been rolled, since an
// Expr works out its distribution only once. Their limits bound it.
var quantityDice sync.Map

func sharedDice(n, sides int) *Expr {
	key := QuantityOf(n, sides, 0)
	made, ok := quantityDice.Load(key)
	if !ok {
		made, _ = quantityDice.LoadOrStore(key, D(n, sides))
	}
	e, _ := made.(*Expr)
	return e
}
