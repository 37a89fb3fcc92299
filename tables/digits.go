package tables

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/text"
)

// digits names dice that are read as the digits of a number: "66" is two d6.
type digits string

var (
	digitsPattern = text.Pattern(`^1?d([2-8]{2,4})$`)
	unnamedDigits = []digits{"44", "66", "88", "444", "666", "888", "6666"}
)

// digitsOf returns the digits that roll may stand for, or "".
func digitsOf(roll *dice.Expr) digits {
	if roll == nil {
		return ""
	}
	name := "d" + strconv.Itoa(reach(roll).Max)
	m := digitsPattern().FindStringSubmatch(name)
	if m == nil || !isDie(roll, reach(roll).Max) && !roll.Equal(dice.MustParse(name)) {
		return ""
	}
	return digits(m[1])
}

func (d digits) dice() *dice.Expr {
	terms := make([]string, len(d))
	for i := range d {
		terms[i] = "1d" + string(d[i]) + "*" + strconv.Itoa(powerOfTen(len(d)-1-i))
	}
	return dice.MustParse(strings.TrimSuffix(strings.Join(terms, "+"), "*1"))
}

func (d digits) reach() Range {
	top, _ := strconv.Atoi(string(d))
	return Range{powerOfTen(len(d)) / 9, top}
}

// shows reports whether the dice can roll n.
func (d digits) shows(n int) bool {
	for i := len(d) - 1; i >= 0; i, n = i-1, n/10 {
		if n%10 < 1 || n%10 > int(d[i]-'0') {
			return false
		}
	}
	return n == 0
}

// fit reports whether the dice can roll each end of a row, but for those past their reach.
func (d digits) fit(rows []Row[Entry]) bool {
	within := d.reach()
	odd := func(n int) bool { return within.Contains(n) && !d.shows(n) }
	return !slices.ContainsFunc(rows, func(row Row[Entry]) bool { return odd(row.Min) || odd(row.Max) })
}

// settleDigits reads dice such as d66 as digits, unless the rows count from 1 as on any die.
func (d *draft) settleDigits() {
	name := digitsOf(d.roll)
	if name == "" {
		return
	}
	span := d.span()
	skips := chained(ranges(d.rows)) < len(d.rows)-1
	asDigits := span.Min >= name.reach().Min && span.Min <= name.reach().Max && (name.fit(d.rows) || slices.Contains(unnamedDigits, name)) ||
		slices.Contains(unnamedDigits, name) && name.fit(d.rows) && (skips || span.Min == math.MinInt) && span.Max >= name.reach().Max
	if d.literal {
		asDigits = name == "66" && name.shows(span.Min) && name.shows(span.Max) && name.fit(d.rows)
	}
	if asDigits {
		d.roll = name.dice()
	} else {
		d.roll = dice.D(1, name.reach().Max)
	}
}

// follows reports whether b is the total after a, on any die or on digit dice.
func follows(a, b int) bool {
	if a+1 == b {
		return true
	}
	face, ones := a%10, 0
	for place := 1; a > 10 && a%10 == face && (face == 4 || face == 6 || face == 8); a /= 10 {
		ones, place = ones+place, place*10
		if (a/10+1)*place+ones == b {
			return true
		}
	}
	return false
}

// numberByDigits gives rows with no ranges a total each, if there are just enough: 36 for d66.
func (d *draft) numberByDigits(name digits, weights []int64) bool {
	var totals []int
	for n := range name.reach().Max + 1 {
		if name.shows(n) {
			totals = append(totals, n)
		}
	}
	if d.format == Foundry || len(totals) != len(d.rows) || slices.Min(weights) != slices.Max(weights) {
		d.roll = dice.D(1, name.reach().Max)
		return false
	}
	for i, n := range totals {
		d.rows[i].Range = Range{n, n}
	}
	return true
}
