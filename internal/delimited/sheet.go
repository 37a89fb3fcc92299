package delimited

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thaumkit/thaumkit/internal/text"
)

const (
	// MaxColumns is the most columns that Read takes.
	MaxColumns = 1000
	// headerRecords is how far down a header is looked for.
	headerRecords = 40
)

// The errors that callers tell apart.
var (
	ErrNoHeader = errors.New("no row names the columns")
	ErrTooLarge = errors.New("the file is past the limit")
)

// A Sheet is a file with named columns.
type Sheet struct {
	Sep    byte
	Above  []Row // titles, as a rule
	Header Row
	Rows   []Row
}

// A Row is a record whose cells are trimmed. Those at its end may be missing.
type Row struct {
	Number int // as a spreadsheet counts, from 1
	Cells  []string
}

// Cell returns the cell in column i, or "" if there is none.
func (r Row) Cell(i int) string {
	if i < 0 || i >= len(r.Cells) {
		return ""
	}
	return r.Cells[i]
}

// Read reads a sheet with named columns. Its separator and header are those
// that give the most headings for which known is true. It passes over blank
// rows, "# comments" and the header repeated.
// A cell under no heading is an error, and so are more than maxRows rows.
func Read(data []byte, maxRows int, known func(heading string) bool) (Sheet, error) {
	src, sep, err := Text(data)
	if err != nil {
		return Sheet{}, err
	}
	separators := Separators
	if sep != 0 {
		separators = string(sep)
	}
	p, header, score := findHeader(src, separators, known)
	if score < 2 && strings.Contains(src, `"`) {
		if inner, head, better := findHeader(Unwrap(src), separators, known); better > score {
			p, header, score = inner, head, better
		}
	}
	if score == 0 {
		return Sheet{}, ErrNoHeader
	}
	sheet, breaks := Sheet{Sep: p.Sep}, 0
	for line, cells := range p.All() {
		if len(cells) == 1 && len(header.Cells) > 1 && strings.Count(cells[0], string(p.Sep)) >= len(header.Cells)-1 {
			// A spreadsheet that did not know the separator quotes only the lines that need it.
			for _, inner := range (Splitter{Text: cells[0], Sep: p.Sep, Columns: MaxColumns}).All() {
				cells = inner
			}
		}
		number := line - breaks
		for _, cell := range cells {
			breaks += strings.Count(cell, "\n")
		}
		row := newRow(number, cells)
		switch {
		case line == header.Number:
			sheet.Header = row
			continue
		case isComment(row) || slices.EqualFunc(row.Cells, header.Cells, text.Same):
			continue
		case line < header.Number:
			sheet.Above = append(sheet.Above, row)
			continue
		}
		if len(sheet.Rows) == maxRows {
			return Sheet{}, fmt.Errorf("%w of %d rows", ErrTooLarge, maxRows)
		}
		if len(row.Cells) > MaxColumns {
			return Sheet{}, fmt.Errorf("row %d: %w of %d columns", number, ErrTooLarge, MaxColumns)
		}
		for i, cell := range row.Cells {
			if cell != "" && header.Cell(i) == "" {
				return Sheet{}, fmt.Errorf("row %d, column %d: %q is under no heading; name every column, and quote text that holds %q", number, i+1, text.Clip(cell, 60), string(p.Sep))
			}
		}
		sheet.Rows = append(sheet.Rows, row)
	}
	return sheet, nil
}

// findHeader returns the first record with the most known headings, numbered by its line, and how many it has.
func findHeader(src, separators string, known func(string) bool) (best Splitter, header Row, score int) {
	// Backward, so that a sheet of one column is split at commas, as it was written.
	for _, sep := range slices.Backward([]byte(separators)) {
		p, seen := Splitter{Text: src, Sep: sep, Columns: MaxColumns}, 0
		for line, cells := range p.All() {
			row, headings := newRow(line, cells), 0
			for _, cell := range row.Cells {
				if cell != "" && known(cell) {
					headings++
				}
			}
			if headings > score {
				best, header, score = p, row, headings
			}
			// Below a header, cells that happen to be headings are values.
			if seen++; seen == headerRecords || headings > 1 && 2*headings > len(row.Cells) {
				break
			}
		}
	}
	return best, header, score
}

func newRow(number int, cells []string) Row {
	end := 0
	for i := range cells {
		if cells[i] = Trim(cells[i]); cells[i] != "" {
			end = i + 1
		}
	}
	return Row{number, cells[:end]}
}

func isComment(r Row) bool { return strings.HasPrefix(r.Cell(0), "# ") }

// otherFormat matches a cell that, first in a file, would make it look like something else.
var otherFormat = regexp.MustCompile("^(?i:sep=|[{[`/])")

// Write writes records as CSV that a spreadsheet opens whole. Guarding cells
// against being run is the caller's job; see [text.Cell].
func Write(w io.Writer, records [][]string) error {
	var b strings.Builder
	for _, record := range records {
		for i, cell := range record {
			if i > 0 {
				b.WriteByte(',')
			}
			// Unlike encoding/csv, quote every separator that a spreadsheet may be set to.
			if strings.ContainsAny(cell, Separators+"\"\r\n") || otherFormat.MatchString(cell) {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			b.WriteString(cell)
		}
		b.WriteByte('\n')
	}
	file := b.String()
	// Without a byte-order mark, Excel reads UTF-8 as a legacy code page.
	if utf8.RuneCountInString(file) != len(file) {
		file = "\ufeff" + file
	}
	_, err := io.WriteString(w, file)
	return err
}
