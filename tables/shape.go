package tables

import (
	"errors"
	"slices"
	"strconv"

	"github.com/thaumkit/thaumkit/internal/text"
)

// This file brings the ways that books lay a table out to one: a row for each range.

// rangesIn returns the ranges among cells.
func rangesIn(cells []string) (found []Range) {
	for _, cell := range cells {
		if t, err := parseRange(trim(cell)); err == nil {
			found = append(found, t.asRange())
		}
	}
	return found
}

// columnRanges returns the ranges in a column of the first rows.
func columnRanges(rows []record, column int) []Range {
	cells := make([]string, min(len(rows), sniffRecords))
	for i := range cells {
		cells[i] = rows[i].cell(column)
	}
	return rangesIn(cells)
}

// isRun reports whether there are several ranges, each just after the one before.
func isRun(all []Range) bool {
	for i := 1; i < len(all); i++ {
		if !follows(all[i-1].Max, all[i].Min) {
			return false
		}
	}
	return len(all) > 1
}

func hasSpan(all []Range) bool {
	return slices.ContainsFunc(all, func(r Range) bool { return r.Min != r.Max })
}

// ranksAcross reports whether the record is a run of ranges, perhaps after a
// cell that names the roll.
func (r record) ranksAcross() bool {
	all := rangesIn(r.cells)
	return isRun(all) && (len(all) == r.filled() || len(all) == r.filled()-1 && roleOf(r.cell(0)) >= roleMention)
}

// arrange gives each range a row and a cell of its own, and returns the layout.
func (s *sheet) arrange() layout {
	s.upright()
	if l := s.layout(); !s.partNumbers(l) {
		return l
	}
	return s.layout()
}

// upright turns a table that has its ranges in a row, and their results beneath.
func (s *sheet) upright() {
	start := slices.IndexFunc(s.records, func(r record) bool { return r.filled() > 1 })
	if s.literal || start < 0 || start+1 == len(s.records) || len(s.records) > MaxColumns || !s.records[start].ranksAcross() {
		return
	}
	if below := s.records[start+1]; isRange(below.cell(below.first())) {
		return
	}
	turned := slices.Clone(s.records[:start])
	for rest := s.records[start:]; len(rest) > 0; {
		// A long table goes on in another band of rows.
		height := 1
		for height < len(rest) && (height == 1 || !rest[height].ranksAcross()) {
			height++
		}
		width := 0
		for _, from := range rest[:height] {
			width = max(width, len(from.cells))
		}
		for column := range width {
			rec := record{line: rest[1%height].line}
			for _, from := range rest[:height] {
				rec.cells = append(rec.cells, from.cell(column))
			}
			if column == 0 && rec.cell(0) == "" {
				rec.cells[0] = "Roll"
			}
			if !rec.blank() {
				turned = append(turned, rec)
			}
		}
		rest = rest[height:]
	}
	s.records, s.headed = turned, false
}

// unfold stacks the parts of a table that is printed in columns side by side.
func (s *sheet) unfold(head record, body []record, l layout) (record, []record) {
	period, parts := repeatedHeader(head, l)
	if parts < 2 && !s.literal {
		period, parts = continuedRanges(head, body, l)
	}
	if parts < 2 {
		return head, body
	}
	var stacked []record
	for i := range parts {
		for _, rec := range body {
			part := record{rec.line, rec.cells[min(i*period, len(rec.cells)):]}
			if i+1 < parts {
				part.cells = part.cells[:min(period, len(part.cells))]
			}
			if !part.blank() {
				stacked = append(stacked, part)
			}
		}
	}
	return record{head.line, head.cells[:min(period, len(head.cells))]}, stacked
}

// repeatedHeader finds the parts under a header such as "d100, Result, d100, Result".
func repeatedHeader(head record, l layout) (period, parts int) {
	for i := l.low + 2; i < len(head.cells) && period == 0; i++ {
		if head.cell(l.low) != "" && text.Same(head.cell(i), head.cell(l.low)) {
			period = i - l.low
		}
	}
	if period <= max(l.low, l.high) {
		return 0, 0
	}
	for i := period; i < len(head.cells); i++ {
		if !text.Same(head.cell(i), head.cell(i-period)) {
			return 0, 0
		}
	}
	return period, (len(head.cells) + period - 1) / period
}

// continuedRanges finds the parts by their ranges, which go on from the foot of
// one to the top of the next, or from left to right.
func continuedRanges(head record, body []record, l layout) (period, parts int) {
	if len(body) < 2 || l.high >= 0 {
		return 0, 0
	}
	top, foot := body[0], body[len(body)-1]
	for period = l.low + 2; period < len(top.cells); period++ {
		for parts = 1; ; parts++ {
			last, next := l.low+(parts-1)*period, l.low+parts*period
			down := continues(rangesIn([]string{foot.cell(last), top.cell(next)})) && isRun(rangesIn([]string{top.cell(last), body[1].cell(last)}))
			across := isRun(rangesIn([]string{top.cell(last), top.cell(next)})) && !isRun(columnRanges(body, last))
			if name := head.cell(next); !down && !across || top.cell(next+1) == "" || name != "" && !text.Same(name, head.cell(l.low)) {
				break
			}
		}
		if parts > 1 {
			return period, parts
		}
	}
	return 0, 0
}

// continues reports whether the second range goes on from the first, perhaps past a row that is missing.
func continues(pair []Range) bool {
	return isRun(pair) || len(pair) == 2 && pair[1].Min-2 == pair[0].Max
}

// partNumbers gives the ranges a column of their own, if each starts a row's first cell: "2 A king".
func (s *sheet) partNumbers(l layout) bool {
	if s.literal || l.low >= 0 || l.weight >= 0 || s.format == "list" {
		return false
	}
	var lines []listLine
	for i, rec := range s.records[l.body:] {
		line := s.listLine(rec)
		if i == 0 && l.head < 0 && line.number == "" {
			continue // a header
		}
		if line.rest == "" || line.midSentence() || len(lines) > 0 && !line.after(lines[len(lines)-1]) {
			return false
		}
		lines = append(lines, line)
	}
	if len(lines) < 3 {
		return false
	}
	first := len(s.records) - len(lines)
	for i, line := range lines {
		rec := &s.records[first+i]
		rec.cells = append([]string{line.number, line.rest}, rec.cells[1:]...)
	}
	if first > 0 {
		s.records[first-1].cells = slices.Insert(slices.Clip(s.records[first-1].cells), 0, "Roll")
	}
	return true
}

var (
	twoDice = text.Pattern(`\b1?d(\d{1,3}) ?([/\\,&x×*]|or|and|by) ?1?d(\d{1,3})\b|^1?d([2-8])([2-8])$`)

	errTwoDice = errors.New("the header names two dice; keep one, or number the columns if the table is a grid")
)

// flatten reads a grid, which has one die for its rows and one for its columns.
// The two are read as digits, so that row 3 and column 5 make 35.
func flatten(head record, body []record, l layout) (record, []record, error) {
	corner := normalize(cleanHeading(head.cell(l.low)))
	m := twoDice().FindStringSubmatch(corner)
	if m == nil {
		return head, body, nil
	}
	down, _ := strconv.Atoi(m[1] + m[4]) // the pattern allows only digits
	across, _ := strconv.Atoi(m[3] + m[5])
	columns := rangesIn(head.cells[l.low+1:])
	if !isRun(columns) || len(columns) != head.filled()-1 || m[2] == "" && columns[len(columns)-1].Max != across {
		if m[2] == "" || m[2] == "x" || m[2] == "×" || m[2] == "*" {
			return head, body, nil // digits, or a product
		}
		return head, body, errTwoDice
	}
	if columns[len(columns)-1].Max != across {
		down, across = across, down
	}
	misfit := errors.New("the grid's rows and columns must be numbered from 1 to the sides of its two dice")
	if columns[0].Min != 1 || columns[len(columns)-1].Max != across {
		return head, body, misfit
	}
	place, face := powerOfTen(len(strconv.Itoa(across))), 1
	var flat []record
	for _, rec := range body {
		t, err := parseRange(rec.cell(l.low))
		if err != nil || t.low.n != face || t.high.n > down || rec.filled() > len(columns)+1 {
			return head, body, misfit
		}
		for ; face <= t.high.n; face++ {
			for i, c := range columns {
				cells := make([]string, l.low, l.low+2)
				flat = append(flat, record{rec.line, append(cells, Range{face*place + c.Min, face*place + c.Max}.String(), rec.cell(l.low+1+i))})
			}
		}
	}
	if face <= down {
		return head, body, misfit
	}
	roll := "1d" + strconv.Itoa(down) + "*" + strconv.Itoa(place) + "+1d" + strconv.Itoa(across)
	return record{head.line, append(make([]string, l.low, l.low+2), roll, resultColumn)}, flat, nil
}

// severalRolls refuses a sheet that is several tables in one, with a roll in
// each row or in each column, unless a heading says which column is rolled on.
func (s *sheet) severalRolls(head record, body []record, l layout) error {
	if s.literal || roleOf(head.cell(l.low)) >= roleMention || len(body) == 0 {
		return nil
	}
	sample, runs := body[:min(len(body), sniffRecords)], 0
	for _, rec := range sample {
		all := rangesIn(rec.cells)
		// The first number may be the row's name, such as a level.
		if len(all) > 2 && all[1].Min <= 1 {
			all = all[1:]
		}
		if isRun(all) && hasSpan(all) && all[0].Min <= 2 {
			runs++
		}
	}
	if runs >= min(2, len(sample)) && 2*runs >= len(sample) {
		return errors.New("the ranges run across the rows, so each row is a table of its own; write the one that you need with a range and a result on each line")
	}
	own := columnRanges(sample, l.low)
	for column := range sample[0].cells {
		other := columnRanges(sample, column)
		if column != l.low && l.high < 0 && len(own) > 0 && isRun(other) && hasSpan(other) && hasSpan(own) && other[0].Min == own[0].Min && other[len(other)-1].Max == own[len(own)-1].Max {
			return errors.New("several columns hold ranges; head the one to roll on with its dice, such as d100")
		}
	}
	return nil
}
