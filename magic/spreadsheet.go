package magic

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/internal/delimited"
	"github.com/thaumkit/thaumkit/internal/keys"
	"github.com/thaumkit/thaumkit/internal/text"
)

// A spreadsheet is a file with a row for each object and a column for each key.
type spreadsheet struct {
	delimited.Sheet
	field   string
	columns []keys.Path // with no Shape for one that is passed over
}

// readRows passes add each row of a CSV file as JSON. Valid reports whether add could take it.
func readRows(field string, data []byte, shape *keys.Shape, add func(json.RawMessage) error, valid func(json.RawMessage) bool) error {
	sheet, err := delimited.Read(data, MaxListed, func(heading string) bool { _, ok := findColumn(shape, heading); return ok })
	switch {
	case errors.Is(err, delimited.ErrNoHeader):
		return Refuse(Invalid, field, "give a JSON list, or CSV under headings such as "+text.Clip(text.Or(shape.Near("")), 100), "%v", err)
	case errors.Is(err, delimited.ErrTooLarge):
		return Refuse(TooLarge, field, "keep fewer", "%v", err)
	case err != nil:
		return under(field, err)
	}
	s := spreadsheet{Sheet: sheet, field: field}
	if err := s.readHeader(shape); err != nil {
		return err
	}
	// Sorting a sheet can bury its header, and the rows above it must not pass for titles.
	for _, row := range s.Above {
		if tree, filled, err := s.object(row); err == nil && filled > 2 && valid(tree.Append(nil)) {
			return s.refuse(row, "", Refuse(Invalid, "", "move the headings to the top", "it stands above the headings"))
		}
	}
	if len(s.Rows) == 0 {
		return Refuse(Invalid, field, "add some", "there are no rows under the headings")
	} else if s.endsInTotal() {
		s.Rows = s.Rows[:len(s.Rows)-1]
	}
	var item []byte
	for _, row := range s.Rows {
		tree, filled, err := s.object(row)
		switch {
		case err != nil:
			return err
		case filled == 0:
			continue
		case filled == 1 && len(shape.Fields) > 1: // a subtitle or a footnote would become a free spell
			return s.refuse(row, "", Refuse(Invalid, "", `fill in another, or start the row with "# " if it is a note`, "it has only one cell"))
		}
		item = tree.Append(item[:0])
		if refusal := (*Refusal)(nil); errors.As(under("", add(item)), &refusal) {
			return s.refuse(row, tree.Label(refusal.Field), refusal)
		}
	}
	return nil
}

// These headings have their everyday meaning, unless the game has such a key.
var (
	synonyms     = map[string]string{"spell": "name", "spellname": "name", "character": "name", "creature": "name", "description": "text"}
	noteHeadings = []string{"note", "notes", "remark", "remarks", "comment", "comments", "source", "page"}
)

func findColumn(shape *keys.Shape, heading string) (keys.Path, bool) {
	if path, ok := shape.Find(heading); ok {
		return path, true
	}
	return shape.Find(synonyms[text.Fold(heading)])
}

// endsInTotal reports whether the last row is a spreadsheet's sum of those above it.
func (s *spreadsheet) endsInTotal() bool {
	above, last := s.Rows[:len(s.Rows)-1], s.Rows[len(s.Rows)-1]
	if len(above) < 2 || Find(strings.TrimSuffix(s.name(last), ":"), []string{"total", "totals", "sum"}) < 0 {
		return false
	}
	for i, cell := range last.Cells {
		sum, err := strconv.Atoi(cell)
		for _, row := range above {
			n, _ := strconv.Atoi(row.Cell(i)) // an empty cell adds nothing
			sum -= n
		}
		if err == nil && sum == 0 {
			return true
		}
	}
	return false
}

func (s *spreadsheet) name(row delimited.Row) string {
	return row.Cell(slices.IndexFunc(s.columns, func(p keys.Path) bool { return p.String() == "name" }))
}

func (s *spreadsheet) readHeader(shape *keys.Shape) error {
	s.columns = make([]keys.Path, len(s.Header.Cells))
	seen := map[string]string{}
	for i, heading := range s.Header.Cells {
		if heading == "" || heading[0] == '#' {
			continue
		}
		path, ok := findColumn(shape, heading)
		if !ok {
			if Find(heading, noteHeadings) >= 0 || !slices.ContainsFunc(s.Rows, func(row delimited.Row) bool { return row.Cell(i) != "" }) {
				continue
			}
			remedy := keys.UnknownWord(heading, shape.Near(heading)).Remedy
			return s.refuse(s.Header, heading, Refuse(Unknown, "", remedy+` (a heading that starts with "#" is passed over)`, "there is no such key"))
		}
		for j, step := range path.Steps {
			if step.Free {
				path.Steps[j].Key = strings.ToLower(step.Key)
			}
		}
		name := text.Fold(path.String())
		if first, twice := seen[name]; twice {
			return s.refuse(s.Header, heading, Refuse(Invalid, "", "keep one", "it is the same key as the column %q", first))
		}
		s.columns[i], seen[name] = path, heading
	}
	return nil
}

// object gathers a row's cells, and counts those that are filled.
func (s *spreadsheet) object(row delimited.Row) (tree *keys.Tree, filled int, err error) {
	tree = new(keys.Tree)
	style := keys.Style{Items: ";\n,", DecimalComma: s.Sep == ';'}
	for i, column := range s.columns {
		cell := row.Cell(i)
		if column.Shape == nil || column.Blank(cell) {
			continue
		}
		heading, column := s.Header.Cells[i], column.For(cell)
		value, fault := style.Read(column.Shape, cell)
		if fault == nil && !column.Shape.Scalar() {
			if err := repeatedKey(value); err != nil {
				return nil, 0, s.refuse(row, heading, err)
			}
		}
		if fault == nil {
			fault = tree.Set(column.Steps, value, heading)
		}
		if filled++; fault != nil {
			return nil, 0, s.refuse(row, heading, fault)
		}
	}
	return tree, filled, nil
}

// refuse places an error at a row, which it calls by its name too, and at a column if one is given.
func (s *spreadsheet) refuse(row delimited.Row, column string, err error) error {
	r := asRefusal(err)
	at := fmt.Sprintf("row %d", row.Number)
	if name := s.name(row); name != "" && row.Number != s.Header.Number {
		at += fmt.Sprintf(" (%s)", text.Plain(text.Clip(name, 60)))
	}
	if column != "" {
		at += fmt.Sprintf(", column %q", text.Clip(column, 60))
	}
	r.Field, r.Problem = s.field, at+": "+r.Problem
	return &r
}

// writeRows writes objects as CSV. Every key outside a list or a map has a
// column, used or not, so that the file shows what can be filled in.
func writeRows(w io.Writer, shape *keys.Shape, items []json.RawMessage) error {
	columns, rows := map[string]string{}, make([][]keys.Cell, len(items))
	for _, cell := range shape.Columns() {
		columns[cell.Name] = cell.Order
	}
	for i, item := range items {
		if rows[i] = shape.Cells(item); len(rows[i]) == 1 {
			rows[i] = append(rows[i], shape.Zero(rows[i][0].Name)...) // or it would be taken for a note
		}
		for _, cell := range rows[i] {
			columns[cell.Name] = cell.Order
		}
	}
	if len(columns) > delimited.MaxColumns {
		return Refuse(TooLarge, "", "use JSON", "it would take more than %d columns", delimited.MaxColumns)
	}
	header := slices.SortedFunc(maps.Keys(columns), func(a, b string) int { return cmp.Compare(columns[a], columns[b]) })
	records, place := [][]string{header}, map[string]int{}
	for i, name := range header {
		place[name] = i
	}
	for _, row := range rows {
		record := make([]string, len(header))
		for _, cell := range row {
			if !cell.Number {
				cell.Text = text.Cell(cell.Text)
			}
			record[place[cell.Name]] = cell.Text
		}
		records = append(records, record)
	}
	return delimited.Write(w, records)
}
