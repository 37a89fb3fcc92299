package tables

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thaumkit/thaumkit/internal/delimited"
	"github.com/thaumkit/thaumkit/internal/text"
)

// Write writes the table so that [Read] gives it back, and so that its text
// stays text in a spreadsheet, a rendered note or Foundry. If that cannot be
// done in the format, it writes nothing and says so. A File made by hand
// needs only its Table: an Entry with no Cells has its Text in the first column.
func (f *File) Write(w io.Writer, format Format) error {
	if f == nil || f.Table.Len() == 0 {
		return errNoRows
	}
	f, err := f.complete()
	if err != nil {
		return err
	}
	var written bytes.Buffer
	switch format {
	case CSV:
		err = writeCSV(&written, f)
	case Markdown:
		writeMarkdown(&written, f)
	case Foundry:
		err = writeFoundry(&written, f)
	default:
		err = fmt.Errorf("cannot write the format %q; choose %s", format, text.Or([]Format{CSV, Markdown, Foundry}))
	}
	if err != nil {
		return err
	}
	// The readers infer much from headings, so an odd one can change what the file means.
	back, err := Read(bytes.NewReader(written.Bytes()))
	if err != nil || !slices.Equal(ranges(back.Table.rows), ranges(f.Table.rows)) || digitsOf(f.Table.roll) != "" && reach(back.Table.roll) != reach(f.Table.roll) {
		return fmt.Errorf("as %s the table would not read back the same; give it real dice, and rename any column of numbers that is headed like the end of a range", format)
	}
	_, err = written.WriteTo(w)
	return err
}

// complete returns a copy of f in which every row has a cell for each column.
func (f *File) complete() (*File, error) {
	c := &File{Name: f.Name, Columns: f.Columns, id: f.id, targets: f.targets, Literal: f.Literal}
	if len(c.Columns) == 0 {
		c.Columns = []string{resultColumn}
	}
	if len(c.Columns) >= MaxColumns {
		return nil, errTooManyColumns
	}
	var err error
	c.Table, err = Map(f.Table, func(row Row[Entry]) (Entry, error) {
		e := row.Value
		if len(e.Cells) == 0 {
			e.Cells = []string{e.Text}
		}
		if len(e.Cells) > len(c.Columns) {
			return e, fmt.Errorf("the row for %v has %d cells, but there are %d columns", row.Range, len(e.Cells), len(c.Columns))
		}
		e.Cells = append(slices.Clip(e.Cells), make([]string, len(c.Columns)-len(e.Cells))...)
		return e, nil
	})
	return c, err
}

// rangeCells spells each row's range, with to between its ends.
func rangeCells(t *Table[Entry], to string) []string {
	sides := decimalSides(t.roll)
	cells := make([]string, len(t.rows))
	for i, row := range t.rows {
		cells[i] = row.join(to)
		// A sign keeps a true zero from being read as a face of a d10 or d100.
		if row.Min == 0 && sides > 0 {
			cells[i] = "+" + cells[i]
		}
	}
	return cells
}

// writeCSV spells ranges "1 to 2", since a spreadsheet takes "1-2" for a date.
func writeCSV(w io.Writer, f *File) error {
	var records [][]string
	if f.Literal {
		records = append(records, []string{strings.TrimSpace(LiteralLine)})
	}
	line := func(first string, rest []string) {
		record := []string{csvCell(first)}
		for _, cell := range rest {
			record = append(record, csvCell(cell))
		}
		records = append(records, record)
	}
	if f.Name != "" {
		line(f.Name, make([]string, len(f.Columns)))
	}
	line(f.Table.roll.String(), f.Columns)
	for i, cell := range rangeCells(f.Table, " to ") {
		line(cell, f.Table.rows[i].Value.Cells)
	}
	return delimited.Write(w, records)
}

func csvCell(s string) string {
	s = text.Cell(s)
	_, rest, _ := strings.Cut(s, "\n")
	if first, _, split := strings.Cut(rest, ","); split && isRange(first) {
		s += " " // or its second line could be taken for a row; see swallowed
	}
	return s
}

func writeMarkdown(w *bytes.Buffer, f *File) {
	line := func(first string, rest []string) {
		w.WriteString("| " + first + " |")
		for _, cell := range rest {
			w.WriteString(" " + markdownCell(cell) + " |")
		}
		w.WriteString("\n")
	}
	if f.Name != "" {
		w.WriteString("# " + markdownCell(f.Name) + "\n\n")
	}
	line(markdownCell(f.Table.roll.String()), f.Columns)
	w.WriteString(strings.Repeat("| --- ", 1+len(f.Columns)) + "|\n")
	for i, cell := range rangeCells(f.Table, "-") {
		line(cell, f.Table.rows[i].Value.Cells)
	}
}

// markdownCell spells out the characters that text.Markdown would lose.
func markdownCell(s string) string {
	var b strings.Builder
	start := 0
	for i, r := range s {
		if ' ' <= r && r <= '~' || r != '\u200b' && text.Plain(string(r)) == string(r) {
			continue
		}
		b.WriteString(text.Markdown(s[start:i]))
		if start = i + utf8.RuneLen(r); r == '\n' {
			b.WriteString("<br>")
		} else {
			fmt.Fprintf(&b, "&#%d;", r)
		}
	}
	return b.String() + text.Markdown(s[start:])
}

// writeFoundry writes a RollTable that versions 9 to 13 import: a result has
// both text and description, and no type, whose default is text in all of them.
func writeFoundry(w io.Writer, f *File) error {
	type result struct {
		Range       [2]int       `json:"range"`
		Weight      int          `json:"weight"`
		Text        string       `json:"text"`
		Description string       `json:"description"`
		Flags       foundryFlags `json:"flags,omitzero"`
	}
	table := struct {
		Name        string       `json:"name"`
		Formula     string       `json:"formula"`
		Replacement bool         `json:"replacement"`
		DisplayRoll bool         `json:"displayRoll"`
		Flags       foundryFlags `json:"flags,omitzero"`
		Results     []result     `json:"results"`
	}{Name: cmp.Or(f.Name, untitled), Replacement: true, DisplayRoll: true}
	var err error
	if table.Formula, err = foundryFormula(f.Table.roll); err != nil {
		return err
	}
	main := textColumn(f.Columns, f.Table.rows)
	if !slices.Equal(f.Columns, []string{resultColumn}) {
		table.Flags.Thaumkit.Columns, table.Flags.Thaumkit.Text = f.Columns, main
	}
	for _, row := range f.Table.rows {
		r := result{Range: [2]int{max(row.Min, -foundryOpen), min(row.Max, foundryOpen)}, Weight: 1, Text: foundryHTML(row.Value.Cells[main])}
		if r.Description = r.Text; row.Min != math.MinInt && row.Max != math.MaxInt {
			r.Weight += row.Max - row.Min
		}
		if len(f.Columns) > 1 {
			r.Flags.Thaumkit.Cells = row.Value.Cells
		}
		table.Results = append(table.Results, r)
	}
	var out strings.Builder
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	if err := enc.Encode(table); err != nil {
		return err
	}
	_, err = io.WriteString(w, highControl().ReplaceAllStringFunc(out.String(), func(c string) string { return fmt.Sprintf(`\u%04x`, []rune(c)[0]) }))
	return err
}

// A terminal obeys these, and encoding/json does not escape them.
var highControl = text.Pattern(`[\x7f-\x{9f}]`)

// untitled names a table in Foundry, which refuses one with no name.
const untitled = "Untitled table"
