package tables

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/dice"
)

// Foundry has no open ranges, so an end this far out stands for one.
const foundryOpen = MaxTotal + 1

// A foundryResult is what matters of a TableResult, from versions 9 to 13.
type foundryResult struct {
	Text, Name, Description, Weight scalar
	Range                           json.RawMessage
	Flags                           foundryFlags
	// The document that it stands for: in version 9, in 10 to 12, and in 13.
	Collection, ResultID           string
	DocumentCollection, DocumentID string
	DocumentUUID                   string

	line int
	bare bool // the file has only a string
}

// calls reports whether the result stands for another table, and gives that table's ID.
func (r *foundryResult) calls() (id string, ok bool) {
	return cmp.Or(lastPart(r.DocumentUUID), r.DocumentID, r.ResultID),
		r.Collection == "RollTable" || r.DocumentCollection == "RollTable" || strings.Contains("."+r.DocumentUUID, ".RollTable.")
}

func lastPart(uuid string) string { return uuid[strings.LastIndexByte(uuid, '.')+1:] }

// foundryFlags is the place that Foundry gives to modules.
type foundryFlags struct {
	Thaumkit ownFlags `json:"thaumkit"`
}

// ownFlags keeps what Foundry has no field for.
type ownFlags struct {
	Columns []string `json:"columns,omitempty"`
	Text    int      `json:"text,omitempty"` // the column that the result's text fills
	Cells   []string `json:"cells,omitempty"`
}

type foundryTable struct {
	name, formula, id scalar
	flags             foundryFlags
	// An export has no ID, but says where it came from.
	stats             struct{ ExportSource struct{ UUID string } }
	results           []foundryResult
	line, formulaLine int
}

func (t *foundryTable) source() source {
	if t.name = scalar(trim(strings.ReplaceAll(string(t.name), "\x00", ""))); t.name == untitled {
		t.name = ""
	}
	return source{format: Foundry, name: string(t.name), id: cmp.Or(string(t.id), lastPart(t.stats.ExportSource.UUID)), read: t.read}
}

func (t *foundryTable) read(o options) (*File, error) {
	d := draft{format: Foundry, name: string(t.name), line: t.line, rows: make([]Row[Entry], len(t.results))}
	if !o.literal && len(t.results) > 0 && !slices.ContainsFunc(t.results, func(r foundryResult) bool { return !r.bare || !documentID().MatchString(string(r.Text)) }) {
		return nil, d.fail(t.results[0].line, string(t.results[0].Text),
			errors.New("the results are only ids, and their text is stored separately; in Foundry, right-click the table and choose Export Data"))
	}
	if formula := trim(string(t.formula)); formula != "" && o.roll == nil {
		var err error
		if d.roll, err = dice.Parse(formula, dice.Foundry, dice.AsStored()); err != nil {
			return nil, d.fail(t.formulaLine, formula, errBadDice(err))
		}
	}
	if err := t.readCells(&d); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(t.results, func(r foundryResult) bool { return bytes.ContainsAny(r.Range, "0123456789") }) {
		if err := d.weigh(func(i int) string { return cmp.Or(string(t.results[i].Weight), "1") }); err != nil {
			return nil, err
		}
		return d.finish(o)
	}
	for i := range t.results {
		var err error
		ends := string(t.results[i].Range)
		if d.rows[i].Range, err = foundryRange(ends); err != nil {
			e := d.rows[i].Value
			return nil, d.fail(e.Line, cmp.Or(strings.Join(strings.Fields(ends), ""), e.Text), err)
		}
	}
	return d.finish(o)
}

var errFoundryRange = errors.New(`a result needs a "range" of two whole numbers`)

func foundryRange(raw string) (Range, error) {
	var both [2]int
	low, high, _ := strings.Cut(raw, ",")
	for i, end := range [...]string{strings.TrimPrefix(low, "["), strings.TrimSuffix(high, "]")} {
		end = strings.Trim(end, " \n\"")
		switch n, err := strconv.ParseFloat(end, 64); {
		case err != nil || n != math.Trunc(n):
			return Range{}, errFoundryRange
		case n >= foundryOpen:
			both[i] = math.MaxInt
		case n <= -foundryOpen:
			both[i] = math.MinInt
		default:
			both[i] = int(n)
		}
	}
	r := Range{both[0], both[1]}
	return r, r.check()
}

// readCells gives each row its text, its cells from our own flags if the table
// has them, and otherwise its description and the table that it calls.
func (t *foundryTable) readCells(d *draft) error {
	own := t.flags.Thaumkit
	d.columns = own.Columns
	if len(own.Columns) > MaxColumns || len(own.Columns)*len(t.results) > maxCells {
		return d.fail(t.line, "", errTooManyColumns)
	}
	if own.Text < 0 || own.Text >= len(own.Columns) {
		d.columns, own.Text = []string{resultColumn}, 0
	}
	put := func(e *Entry, column, cell string) {
		i := slices.Index(d.columns, column)
		if i < 0 {
			i, d.columns = len(d.columns), append(d.columns, column)
		}
		e.Cells = append(e.Cells, make([]string, len(d.columns)-len(e.Cells))...)
		e.Cells[i] = cell
	}
	d.targets = map[int]string{}
	width := len(d.columns)
	cells := make([]string, width*len(t.results))
	for i := range t.results {
		r, e := &t.results[i], &d.rows[i].Value
		*e = Entry{Text: cmp.Or(foundryText(string(r.Text)), foundryText(string(r.Name))), Cells: cells[i*width : (i+1)*width : (i+1)*width], Line: r.line}
		copy(e.Cells, r.Flags.Thaumkit.Cells)
		if r.Description != r.Text {
			if more := foundryText(string(r.Description)); e.Text == "" {
				e.Text = more
			} else if more != "" && more != e.Text {
				put(e, descriptionColumn, more)
			}
		}
		if e.Text == "" && r.DocumentUUID != "" {
			e.Text = documentText("Document", r.DocumentUUID)
		}
		e.Cells[own.Text] = e.Text
		if id, ok := r.calls(); ok {
			put(e, callColumn, e.Text)
			d.targets[i] = id
		}
	}
	for i := range d.rows {
		e := &d.rows[i].Value
		e.Cells = append(e.Cells, make([]string, len(d.columns)-len(e.Cells))...)
	}
	return nil
}
