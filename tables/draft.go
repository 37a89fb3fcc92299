package tables

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/text"
)

// A draft is a table on its way from a file.
type draft struct {
	format  Format
	name    string
	lead    string // text near the table, which may name its dice
	line    int    // where the table starts
	roll    *dice.Expr
	columns []string
	rows    []Row[Entry]
	targets map[int]string
	literal bool
}

func (d *draft) fail(line int, cell string, err error) error {
	return &ReadError{Format: d.format, Line: line, Cell: cell, Err: err}
}

var brokenDice = text.Pattern(`^\d*d[\d%]`)

func errBadDice(cause error) error { return fmt.Errorf("the table's dice cannot be read: %w", cause) }

// decimalSides returns the sides of a lone d10, d100 or d1000, or else 0.
func decimalSides(roll *dice.Expr) int {
	for _, sides := range [...]int{10, 100, 1000} {
		if isDie(roll, sides) {
			return sides
		}
	}
	return 0
}

func isDie(roll *dice.Expr, sides int) bool {
	return roll != nil && sides > 0 && roll.Equal(dice.D(1, sides))
}

// settleZeros decides which zeros are the top face of a d10 or d100, and moves
// the dice down by one if the table counts from zero.
func (d *draft) settleZeros(typed []typedRange) {
	sides := decimalSides(d.roll)
	zeros, top := 0, math.MinInt // the most zeros that a row starts from
	for i := range typed {
		t := &typed[i]
		switch lone := t.low == t.high; {
		case t.high.zeros == 0:
		case !lone && t.low.n > 0 && sides == 10: // "8-0"
			t.high = numeral{n: 10}
		case lone && t.high.zeros > 1 && topFace(typed, i, powerOfTen(t.high.zeros)):
			*t = plainRange(powerOfTen(t.high.zeros), powerOfTen(t.high.zeros))
		case lone && i > 0 && typed[i-1].high.n == sides-1 && sides > 0: // a spreadsheet saves "00" as "0"
			*t = plainRange(sides, sides)
		}
		zeros, top = max(zeros, t.low.zeros), max(top, t.high.n)
	}
	// "00" is a face of the die, even if the last rows are missing. A plain 0 may be for a modifier.
	if (zeros > 0 && top == sides-1 || zeros > 1 && top < sides) && sides > 0 && !slices.ContainsFunc(typed, func(t typedRange) bool { return t.low.n < 0 }) {
		d.roll = fromZeroDie(sides)
	}
}

// topFace reports whether the lone "00" of row i stands at the table's high end.
func topFace(typed []typedRange, i, sides int) bool {
	if i > 0 {
		return typed[i-1].high.n == sides-1 || typed[i-1].low.n != 1 || i == 1
	}
	return len(typed) > 1 && typed[1].high.n == sides-1 && typed[1].low.n > 1
}

func fromZeroDie(sides int) *dice.Expr { return dice.MustParse("1d" + strconv.Itoa(sides) + "-1") }

// dateSerial finds a row whose number is how a spreadsheet counts a day of this
// century, in a table of far smaller numbers. It returns -1 if there is none.
func (d *draft) dateSerial() int {
	days := Range{36526, 73050}
	serial := func(row Row[Entry]) bool { return row.Min == row.Max && days.Contains(row.Min) }
	if d.roll != nil && reach(d.roll).Max >= days.Min || slices.ContainsFunc(d.rows, func(row Row[Entry]) bool {
		return !serial(row) && row.Max >= days.Min-1 && row.Max != math.MaxInt
	}) {
		return -1
	}
	return slices.IndexFunc(d.rows, serial)
}

var weightPattern = text.Pattern(`^(\d{0,9})(?:[.,](\d{1,6}))? ?%?$`)

// unitWeight is a weight of 1, counted in millionths.
const unitWeight = 1_000_000

func parseWeight(cell string) (int64, error) {
	n, err := strconv.ParseInt(cell, 10, 32)
	if n *= unitWeight; err != nil {
		n = 0
		if m := weightPattern().FindStringSubmatch(normalize(cell)); m != nil {
			if len(m[2]) == 3 && strings.Contains(cell, ",") && strings.Trim(m[1], "0") != "" {
				return 0, errors.New("the comma in this weight may mark thousands or decimals; leave it out, or use a point")
			}
			n, _ = strconv.ParseInt(m[1]+(m[2] + "000000")[:6], 10, 64) // the pattern allows only digits
		}
	}
	if n <= 0 {
		return 0, errors.New("a weight must be a number above zero")
	}
	return n, nil
}

// weigh gives each row as many faces as its weight.
func (d *draft) weigh(weight func(row int) string) error {
	weights, scale := make([]int64, len(d.rows)), int64(unitWeight)
	for i, row := range d.rows {
		var err error
		if weights[i], err = parseWeight(weight(i)); err != nil {
			return d.fail(row.Value.Line, cmp.Or(weight(i), row.Value.Cells[0]), err)
		}
		for weights[i]%scale != 0 {
			scale /= 10
		}
	}
	if name := digitsOf(d.roll); name != "" && !d.literal && d.numberByDigits(name, weights) {
		return nil
	}
	faces := Range{1, MaxTotal}
	if d.roll != nil {
		faces = Range{max(reach(d.roll).Min, -MaxTotal), min(reach(d.roll).Max, MaxTotal)}
	}
	next := int64(faces.Min)
	for i := range d.rows {
		first := next
		if next += weights[i] / scale; next-1 > int64(faces.Max) {
			return d.fail(d.rows[i].Value.Line, "", fmt.Errorf("the rows need more than the totals %v of the table's dice", faces))
		}
		d.rows[i].Range = Range{int(first), int(next - 1)}
	}
	return nil
}

func ranges[T any](rows []Row[T]) []Range {
	all := make([]Range, len(rows))
	for i := range rows {
		all[i] = rows[i].Range
	}
	return all
}

// span runs from the lowest row to the highest.
func (d *draft) span() Range {
	span := Range{math.MaxInt, math.MinInt}
	for _, row := range d.rows {
		span = Range{min(span.Min, row.Min), max(span.Max, row.Max)}
	}
	return span
}

// infer finds dice for a table whose header names none.
func (d *draft) infer() (*dice.Expr, error) {
	span := d.span()
	// Dice that a title mentions count only if they fit the rows exactly.
	for _, m := range slices.Backward(mentionPattern().FindAllStringSubmatch(normalize(d.lead), sniffRecords)) {
		roll, _ := headingDice(m[1])
		if name := digitsOf(roll); name != "" && name.fit(d.rows) && span.Max >= name.reach().Max && (span.Min == name.reach().Min || span.Min == math.MinInt) {
			return name.dice(), nil
		} else if roll != nil && (name == "" || d.literal) && reach(roll) == span {
			return roll, nil
		}
	}
	for _, name := range unnamedDigits {
		if name.reach() == span && name.fit(d.rows) {
			return name.dice(), nil
		}
	}
	switch {
	case span.Min == 1 && span.Max != math.MaxInt:
		roll := dice.D(1, span.Max)
		_, err := roll.MarshalText()
		return roll, err
	case span.Min == 0 && (span.Max == 9 || span.Max == 99 || span.Max == 999):
		return fromZeroDie(span.Max + 1), nil
	}
	where := "the header of their column"
	if d.format == Foundry {
		where = `"formula"`
	}
	return nil, fmt.Errorf("the ranges cover %v, which fits no single die; name the dice, such as 2d6, in %s", span, where)
}

func (d *draft) finish(o options) (*File, error) {
	if len(d.rows) == 0 {
		return nil, d.fail(d.line, "", errNoRows)
	}
	if o.roll != nil {
		d.roll = o.roll
	}
	if d.format != Foundry || o.roll != nil { // Foundry itself rolls 1d66 flat
		d.settleDigits()
	}
	if err := d.roll.Ambiguity(); err != nil && !o.stored && o.roll == nil {
		return nil, d.fail(d.line, "", errBadDice(err))
	}
	if d.roll == nil {
		var err error
		if d.roll, err = d.infer(); err != nil {
			return nil, d.fail(d.line, "", err)
		}
	}
	t, flaws, err := build(d.roll, d.rows)
	if err != nil {
		return nil, d.fail(d.line, "", err)
	}
	if o.strict && len(flaws) > 0 {
		row := d.rows[flaws[0].row]
		return nil, d.fail(row.Value.Line, row.Range.String(), flaws[0].refusal())
	}
	f := &File{Name: d.name, Columns: d.columns, Table: t, targets: d.targets}
	for _, flaw := range flaws {
		f.Notes = append(f.Notes, flaw.note())
	}
	return f, nil
}
