package tables

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/internal/delimited"
)

// sniffRecords is how many records are looked at to find a file's shape.
const sniffRecords = 40

// A record is a line of cells, as typed.
type record struct {
	line  int
	cells []string
}

// cell returns the cell without its padding, or "" if there is none.
func (r record) cell(i int) string {
	if i < 0 || i >= len(r.cells) {
		return ""
	}
	return trim(r.cells[i])
}

func trim(s string) string { return delimited.Trim(s) }

// first returns the index of the first cell that is not empty, or -1.
func (r record) first() int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return trim(cell) != "" })
}

func (r record) filled() (n int) {
	for i := range r.cells {
		if r.cell(i) != "" {
			n++
		}
	}
	return n
}

func (r record) blank() bool { return delimited.Blank(r.cells) }

// A sheet is a table's cells, from any format but Foundry's.
type sheet struct {
	format  Format
	name    string
	lead    string // the text before the table, which may name its dice
	sep     string // what a hand-typed row may hold unquoted
	records []record
	headed  bool // the format says that the first record is no row
	literal bool // each record is a row as it stands
}

// A layout says where in a sheet things are. What is absent is at -1.
type layout struct {
	head, body        int // records: the header and the first row
	low, high, weight int // columns; low alone holds whole ranges
}

func (s *sheet) layout() layout {
	sample := s.records[:min(len(s.records), sniffRecords)]
	l := s.namedRanges(sample)
	if l.low >= 0 {
		if l.high < 0 && spansTwoColumns(sample[l.head], sample[l.body:], l.low) {
			l.high = l.low + 1
		}
		return l
	}
	l.head = s.listHeader(sample)
	l.body = l.head + 1
	var heads []role
	if l.head >= 0 {
		heads = rolesOf(sample[l.head])
		l.weight = slices.Index(heads, roleWeight)
	}
	rows := sample[l.body:]
	start := slices.IndexFunc(rows, func(r record) bool { return r.filled() > 1 })
	if start < 0 {
		return l
	}
	l.low, l.high = unnamedRanges(rows[start:], func(column int) bool {
		return l.weight >= 0 && column < len(heads) && (heads[column] == roleWeight || heads[column] == roleIndex)
	})
	if l.low < 0 {
		return l
	}
	l.weight = -1
	if l.head >= 0 && sample[l.head].filled() > 1 {
		return l
	}
	// What stands above the first range is a title or a header, unless it is a mistyped range.
	l.head, l.body = -1, l.body+start
	if cell := normalize(rows[start].cell(l.low)); !strings.ContainsAny(cell, "0123456789") && !isRange(cell) || roleOf(cell) > roleHigh || brokenDice().MatchString(cell) {
		l.head = l.body
		l.body++
		return l
	}
	for l.body > 0 && isRange(sample[l.body-1].cell(l.low)) {
		l.body--
	}
	return l
}

// namedRanges looks for a header that says which column holds the ranges. It
// takes the last one before the rows, since titles may name dice too.
func (s *sheet) namedRanges(sample []record) layout {
	l := layout{head: -1, low: -1, high: -1, weight: -1}
	for i, rec := range sample {
		if l.low >= 0 && isRange(rec.cell(l.low)) {
			break
		}
		if rec.filled() < 2 {
			continue
		}
		if isRange(rec.cell(rec.first())) {
			break
		}
		heads, best := rolesOf(rec), roleHigh
		for column, r := range heads {
			high := -1
			if r == roleLow {
				if high = slices.Index(heads, roleHigh); high < 0 {
					continue
				}
			}
			// Beside numbered rows, "Range" may be a weapon's.
			if first := columnRanges(sample[i+1:], 0); !s.literal && r == roleRange && isRun(first) && 2*chained(columnRanges(sample[i+1:], column)) < len(first)-1 {
				continue
			}
			if r > best && holdsRanges(sample[i+1:], column, r) {
				best, l = r, layout{head: i, body: i + 1, low: column, high: high, weight: -1}
			}
		}
	}
	return l
}

// spansTwoColumns reports whether a column of high ends follows the ranges, under
// a merged or repeated heading ("d6,,Result") or one of its own ("d6,To,Result").
func spansTwoColumns(head record, rows []record, low int) bool {
	if next := head.cell(low + 1); next != "" && next != head.cell(low) && roleOf(next) != roleHigh {
		return false
	}
	var alone, paired []Range
	for _, rec := range rows {
		one, errOne := parseRange(rec.cell(low))
		both, errBoth := parseEnds(rec.cell(low), rec.cell(low+1))
		if errOne != nil {
			continue
		}
		if errBoth != nil || rec.cell(low+1) != "" && rec.filled() < 3 {
			return false
		}
		alone, paired = append(alone, one.asRange()), append(paired, both.asRange())
	}
	return chained(paired) > chained(alone)
}

// holdsRanges reports whether the cells under a heading bear out its claim.
func holdsRanges(below []record, column int, claim role) bool {
	ranges, dice, others := 0, 0, 0
	for _, rec := range below {
		switch cell := rec.cell(column); {
		case cell == "":
		case isRange(cell):
			ranges++
		case roleOf(cell) == roleDice:
			dice++
		default:
			others++
		}
	}
	if claim >= roleRoll && column == 0 && dice == 0 {
		return ranges+others > 0 || len(below) == 0
	}
	return ranges > 0 && ranges >= dice && (claim >= roleLow || ranges >= others)
}

// listHeader finds the header of a table whose ranges, if any, have no usual name.
func (s *sheet) listHeader(sample []record) int {
	wide := slices.IndexFunc(sample, func(r record) bool { return r.filled() > 1 })
	// A header that names its weights may have other rows above it.
	for i, rec := range sample {
		if slices.ContainsFunc(rec.cells, isRange) {
			break
		}
		if i+1 < len(sample) && rec.filled() > 1 {
			if column := slices.Index(rolesOf(rec), roleWeight); column >= 0 && leadingDigits(sample[i+1].cell(column)) > 0 {
				return i
			}
		}
	}
	for i, rec := range sample {
		if wide >= 0 && i > wide || wide < 0 && i > 1 {
			break
		}
		if wide > i || slices.ContainsFunc(rec.cells, isRange) {
			continue
		}
		for column, r := range rolesOf(rec) {
			if r == roleDice && i+1 < len(sample) && roleOf(sample[i+1].cell(column)) >= roleMention && wide >= 0 {
				continue // a column of dice
			}
			// A lone "Surge" or "Die" is as likely to be a row.
			if r == roleResult || r == roleField || r == roleDice && i == max(wide, 0) || wide >= 0 && r != roleOther && r < roleHigh {
				return i
			}
		}
	}
	// A word above a column of numbers is a heading.
	if wide >= 0 && wide+1 < len(sample) && !slices.ContainsFunc(sample[wide].cells, isRange) {
		for column := range sample[wide].cells {
			if cell := sample[wide].cell(column); cell != "" && !strings.ContainsAny(cell, "0123456789") &&
				!slices.ContainsFunc(sample[wide+1:], func(r record) bool { return !isRange(r.cell(column)) }) {
				return wide
			}
		}
	}
	if s.headed && len(sample) > 0 && !isRange(sample[0].cell(0)) {
		if wide == 1 && len(sample) > 2 && isRange(sample[2].cell(0)) && !isRange(sample[1].cell(0)) {
			return 1
		}
		return 0
	}
	return -1
}

// unnamedRanges finds the columns of ranges by what they hold. Numbers count as
// ranges if they follow on from each other, or stand first in their rows.
func unnamedRanges(rows []record, skip func(column int) bool) (low, high int) {
	width, wide := 0, 0
	for _, rec := range rows {
		width = max(width, len(rec.cells))
		if rec.filled() > 1 {
			wide++
		}
	}
	low, high = -1, -1
	best := -1
	for column := range width {
		if skip(column) {
			continue
		}
		var alone, paired []Range
		found := 0
		for _, rec := range rows {
			if !isRange(rec.cell(column)) {
				continue
			}
			found++
			if t, err := parseRange(rec.cell(column)); err == nil {
				alone = append(alone, t.asRange())
			}
			if t, err := parseEnds(rec.cell(column), rec.cell(column+1)); err == nil && rec.cell(column+1) != "" && t.low.n <= t.high.n && rec.filled() > 2 {
				paired = append(paired, t.asRange())
			}
		}
		if found == 0 || 2*found < wide-1 {
			continue
		}
		links, end := chained(alone), -1
		if n := chained(paired); len(paired) == found && n > 0 && n >= links {
			links, end = n, column+1
		}
		spans := slices.ContainsFunc(alone, func(r Range) bool { return r.Min != r.Max })
		leads := column == rows[len(rows)-1].first()
		if links > best && (leads || 2*links >= found-1 && (links > 0 || spans) || spans && len(alone) < found) {
			low, high, best = column, end, links
		}
	}
	return low, high
}

// chained counts the ranges that begin just after another ends.
func chained(ranges []Range) (links int) {
	ranges = slices.SortedFunc(slices.Values(ranges), func(a, b Range) int { return cmp.Compare(a.Min, b.Min) })
	for i := 1; i < len(ranges); i++ {
		if ranges[i].Min-1 == ranges[i-1].Max {
			links++
		}
	}
	return links
}
