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

// read turns the sheet's cells into a table.
func (s *sheet) read(o options) (*File, error) {
	l := s.arrange()
	d := draft{format: s.format, name: s.name, lead: s.lead, line: 1, literal: s.literal}
	var head record
	titles, body := s.records[:l.body], s.records[l.body:]
	if l.head >= 0 {
		head, titles = s.records[l.head], s.records[:l.head]
		d.line = head.line
	} else if len(body) > 0 {
		d.line = body[0].line
	}
	for i, title := range titles {
		if i == 0 && title.filled() == 1 {
			d.name = title.cell(title.first())
		}
		d.lead += "\n" + strings.Join(title.cells, " ")
	}
	if len(s.records) >= maxRecords {
		return nil, d.fail(s.records[len(s.records)-1].line, "", errTooManyRows)
	}
	if l.low >= 0 {
		head, body = s.unfold(head, body, l)
		body = slices.DeleteFunc(body, func(rec record) bool { return notARow(rec, head, l.low) })
	}
	if err := s.severalRolls(head, body, l); err != nil {
		return nil, d.fail(body[0].line, "", err)
	}
	if l.low >= 0 && l.high < 0 && !s.literal {
		var err error
		if head, body, err = flatten(head, body, l); err != nil && (o.roll == nil || !errors.Is(err, errTwoDice)) {
			return nil, d.fail(head.line, head.cell(l.low), err)
		}
	}
	if l.weight >= 0 && endsInSum(body, l.weight) {
		body = body[:len(body)-1]
	}
	if err := d.readHeader(head, l); err != nil {
		return nil, err
	}
	columns, err := s.columns(&d, head, body, l)
	if err != nil {
		return nil, err
	}
	d.rows = make([]Row[Entry], len(body))
	cells := make([]string, len(body)*len(columns))
	for i, rec := range body {
		own := cells[i*len(columns) : (i+1)*len(columns) : (i+1)*len(columns)]
		for j, column := range columns {
			own[j] = rec.cell(column)
		}
		d.rows[i].Value = Entry{Cells: own, Line: rec.line}
	}
	if l.low >= 0 {
		err = d.readRanges(body, l)
	} else {
		err = d.weigh(func(i int) string {
			if l.weight < 0 {
				return "1"
			}
			return body[i].cell(l.weight)
		})
	}
	if err != nil {
		return nil, err
	}
	main := textColumn(d.columns, d.rows)
	for i := range d.rows {
		d.rows[i].Value.Text = d.rows[i].Value.Cells[main]
	}
	for i, name := range d.columns {
		if name == "" && i == main {
			d.columns[i] = resultColumn
		} else if name == "" {
			d.columns[i] = "Column " + strconv.Itoa(i+1)
		}
	}
	return d.finish(o)
}

// notARow reports whether a record among the rows is a comment or the header again.
func notARow(rec, head record, low int) bool {
	if first := rec.cell(0); strings.HasPrefix(first, "# ") && !isRange(first[2:]) && !isRange(rec.cell(low)) {
		return true
	}
	if head.cells == nil || !strings.EqualFold(rec.cell(low), head.cell(low)) {
		return false
	}
	for i := range rec.cells {
		if !text.Same(rec.cell(i), head.cell(i)) {
			return false
		}
	}
	return true
}

// endsInSum reports whether the last record is a spreadsheet's total of the weights.
func endsInSum(body []record, column int) bool {
	if len(body) < 2 {
		return false
	}
	weight := func(rec record) int64 {
		w, _ := parseWeight(rec.cell(column)) // a bad weight is reported later
		return w
	}
	last := body[len(body)-1]
	sum := weight(last)
	for _, rec := range body[:len(body)-1] {
		sum -= weight(rec)
	}
	label := normalize(last.cell(last.first()))
	return sum == 0 && (label == "total" || label == "sum" || last.filled() == 1)
}

// readHeader takes the dice from the header.
func (d *draft) readHeader(head record, l layout) error {
	for i := range head.cells {
		cell := head.cell(i)
		if i != l.low && i != l.high && (l.low >= 0 || roleOf(cell) != roleDice) {
			d.lead += "\n" + cell
			continue
		}
		roll, words := headingDice(cell)
		if roll == nil && brokenDice().MatchString(normalize(words)) {
			_, err := dice.Parse(words)
			return d.fail(head.line, cell, errBadDice(cmp.Or(err, errors.New("write them alone, such as 2d6"))))
		}
		d.roll = cmp.Or(d.roll, roll)
	}
	return nil
}

// columns returns the columns that hold results, and puts their names in d.
func (s *sheet) columns(d *draft, head record, body []record, l layout) ([]int, error) {
	width := len(head.cells)
	if l.head < 0 {
		// Spreadsheets save even rows, so uneven ones were typed with separators in their text.
		narrowest := math.MaxInt
		for _, rec := range body {
			width, narrowest = max(width, len(rec.cells)), min(narrowest, len(rec.cells))
		}
		if narrowest == 2 && l.low == 0 && l.high < 0 && (s.sep == "," || s.sep == ";") {
			width = 2
		}
	}
	used := make([]bool, width)
	for i := range body {
		rec := &body[i]
		if len(rec.cells) > MaxColumns {
			return nil, d.fail(rec.line, "", errTooManyColumns)
		}
		if extra := (record{cells: rec.cells[min(width, len(rec.cells)):]}); extra.first() >= 0 {
			if last := width - 1; l.low < 0 && width > 1 || l.low >= 0 && (l.low == last || l.high == last || last > 2 || last == 2 && l.high < 0) {
				return nil, d.fail(rec.line, extra.cell(extra.first()),
					fmt.Errorf("the row has more cells than the header; name every column, and quote or escape text that holds %q", s.sep))
			}
			end := len(rec.cells)
			for rec.cell(end-1) == "" {
				end--
			}
			rec.cells[width-1] = strings.Join(rec.cells[width-1:end], s.sep)
		}
		for column := range min(width, len(rec.cells)) {
			used[column] = used[column] || rec.cell(column) != ""
		}
	}
	var columns []int
	for column := range width {
		name := head.cell(column)
		if l.low < 0 && roleOf(name) == roleDice {
			name = ""
		}
		if column != l.low && column != l.high && column != l.weight && (used[column] || name != "") {
			columns, d.columns = append(columns, column), append(d.columns, name)
		}
	}
	switch {
	case len(body) == 0:
		return nil, d.fail(d.line, "", errNoRows)
	case len(columns) == 0:
		return nil, d.fail(d.line, "", errors.New("the table has no column of results"))
	case len(columns)*len(body) > maxCells:
		return nil, d.fail(d.line, "", errTooManyColumns)
	}
	return columns, nil
}

// parseEnds reads a range from the columns for its two ends. An empty high
// cell repeats the low one.
func parseEnds(low, high string) (typedRange, error) {
	if low == "" {
		t, err := parseRange(high)
		t.low = numeral{n: math.MinInt}
		return t, err
	}
	t, err := parseRange(low)
	if err != nil || high == "" {
		return t, err
	}
	end, err := parseRange(high)
	if err == nil && (t.low != t.high && t.low.n != math.MinInt || end.low != end.high && end.high.n != math.MaxInt) {
		err = errMistyped
	}
	if t.high = end.high; t.high.zeros > 1 && t.low.n > 0 {
		t.high = numeral{n: powerOfTen(t.high.zeros)}
	}
	return t, err
}

// parseOrLess reads "6-" as "6 or lower", on an end row whose neighbor starts
// at 7. Anywhere else it is more likely a range that has lost its end.
func parseOrLess(body []record, i, column int) (typedRange, error) {
	number, dashed := strings.CutSuffix(normalize(body[i].cell(column)), "-")
	if !dashed || len(body) < 2 || i > 0 && i < len(body)-1 {
		return typedRange{}, errMistyped
	}
	t, err := parseRange(number + " or lower")
	if next, errNext := parseRange(body[max(i-1, 1-i)].cell(column)); errNext != nil || next.low.n != t.high.n+1 {
		return t, errMistyped
	}
	return t, err
}

func (d *draft) readRanges(body []record, l layout) error {
	quote := func(i int) string { return strings.TrimSpace(body[i].cell(l.low) + " " + body[i].cell(l.high)) }
	typed := make([]typedRange, len(body))
	for i, rec := range body {
		var err error
		if l.high < 0 {
			if typed[i], err = parseRange(rec.cell(l.low)); err != nil {
				typed[i], err = parseOrLess(body, i, l.low)
			}
		} else if typed[i], err = parseEnds(rec.cell(l.low), rec.cell(l.high)); err == nil && rec.cell(l.high) == "" {
			// On the last row, an empty cell is an open end if the dice can go higher.
			if i == len(body)-1 && (d.roll == nil || reach(d.roll).Max > typed[i].high.n) {
				typed[i].high = numeral{n: math.MaxInt}
			}
		}
		// A spreadsheet saves a high end of "00" as "0".
		if t := &typed[i]; l.high >= 0 && t.high.zeros == 1 && t.low.n > 10 && (d.roll == nil || isDie(d.roll, 100)) {
			t.high = numeral{n: 100}
		}
		switch {
		case err == nil:
		case quote(i) == "":
			return d.fail(rec.line, rec.cell(rec.first()), errNoRange)
		case isDate(quote(i)):
			return d.fail(rec.line, quote(i), errDate)
		default:
			return d.fail(rec.line, quote(i), err)
		}
	}
	d.settleZeros(typed)
	for i, t := range typed {
		d.rows[i].Range = t.asRange()
		if err := d.rows[i].check(); err != nil {
			return d.fail(body[i].line, quote(i), err)
		}
	}
	if i := d.dateSerial(); i >= 0 {
		return d.fail(body[i].line, quote(i), errDate)
	}
	return nil
}
