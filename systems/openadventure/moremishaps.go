package openadventure

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"sort"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/tables"
)

// MishapRows are rows to add to a mishap table. Unlike a [magic.MishapTable],
// they need no dice that reach them. They are immutable, and in JSON they are a
// string that holds their file.
type MishapRows struct {
	table *magic.MishapTable
	csv   []byte
}

// ReadMishapRows reads a file as [magic.ReadMishaps] does, whatever dice it names.
func ReadMishapRows(r io.Reader) (*MishapRows, error) {
	return readRows(r, func(csv []byte) (*magic.MishapTable, error) { return magic.ReadMishaps(bytes.NewReader(csv)) })
}

func readRows(r io.Reader, read func(csv []byte) (*magic.MishapTable, error)) (*MishapRows, error) {
	// A table must have dice that reach a row, so the file is given some that are never rolled.
	file, err := tables.Read(r, tables.Dice(dice.D(1, magic.MaxScore)))
	if err != nil {
		return nil, err
	}
	var csv bytes.Buffer
	if err := file.Write(&csv, tables.CSV); err != nil {
		return nil, err
	}
	table, err := read(csv.Bytes())
	if err != nil {
		return nil, err
	}
	return &MishapRows{table, csv.Bytes()}, nil
}

// Ambiguity is [magic.MishapTable.Ambiguity] for the rows.
func (m *MishapRows) Ambiguity() error { return m.table.Ambiguity() }

// MarshalText writes the rows as CSV.
func (m *MishapRows) MarshalText() ([]byte, error) { return slices.Clone(m.csv), nil }

// UnmarshalText reads a file as [ReadMishapRows] does, but with its dice as a save has them; see [dice.AsStored].
func (m *MishapRows) UnmarshalText(file []byte) error {
	read, err := readRows(bytes.NewReader(file), func(csv []byte) (*magic.MishapTable, error) {
		table := new(magic.MishapTable)
		return table, table.UnmarshalJSON(magic.JSON(string(csv)))
	})
	if err == nil {
		*m = *read
	}
	return err
}

// UnmarshalJSON reads a string that holds a file, or a Foundry table as it stands.
func (m *MishapRows) UnmarshalJSON(data []byte) error {
	var file string
	if json.Unmarshal(data, &file) == nil {
		data = []byte(file)
	} else if !bytes.HasPrefix(data, []byte("{")) {
		return errors.New("want the text of a table file, or a Foundry table")
	}
	return m.UnmarshalText(data)
}

// mishapTable returns the table under the house rules, or nil if that is the book's.
func (r *Rules) mishapTable() (*mishapTable, error) {
	base, err := r.Mishaps.Rows(), error(nil)
	if r.Mishaps != nil {
		err = checkMishaps("rules.mishaps", r.Mishaps, "use magic.ReadMishaps")
	} else if r.Scale != (Scale{}) {
		base, err = bookAt(r.Scale)
	}
	if err != nil || r.MoreMishaps == nil {
		return base, err
	}
	more := r.MoreMishaps.table
	if err := checkMishaps("rules.moreMishaps", more, "use ReadMishapRows"); err != nil {
		return nil, err
	}
	table, err := overlay(orBook(base), more.Rows().Rows())
	if err != nil {
		return nil, invalid("rules.moreMishaps", "number its rows as on the table that it adds to", err.Error())
	}
	return table, nil
}

func checkMishaps(field string, table *magic.MishapTable, ifEmpty string) error {
	if table.Rows() == nil {
		return invalid(field, ifEmpty, "the table is empty")
	}
	return magic.CheckPools(field, table.Rows(), Body, Mind, Spirit, woundsPool)
}

// overlay returns base with more rows, each of which takes its totals from the
// rows that had them. Every other total up to the highest new one keeps its row.
func overlay(base *mishapTable, more []tables.Row[magic.MishapRow]) (*mishapTable, error) {
	slices.SortStableFunc(more, func(a, b tables.Row[magic.MishapRow]) int { return cmp.Compare(a.Min, b.Min) })
	var taken []tables.Range // ascending and apart
	for _, row := range more {
		if last := len(taken) - 1; last >= 0 && row.Min <= taken[last].Max {
			taken[last].Max = max(taken[last].Max, row.Max)
		} else {
			taken = append(taken, row.Range)
		}
	}
	old := base.Rows()
	top := slices.MaxFunc(old, func(a, b tables.Row[magic.MishapRow]) int { return cmp.Compare(a.Max, b.Max) }).Max
	var rows []tables.Row[magic.MishapRow]
	for _, row := range old {
		if row.Max == top { // totals past the end fell to this row, and must not fall in a gap now
			row.Max = max(top, taken[len(taken)-1].Max)
		}
		left := true
		for i := sort.Search(len(taken), func(i int) bool { return taken[i].Max >= row.Min }); left && i < len(taken) && taken[i].Min <= row.Max; i++ {
			if below := row; row.Min < taken[i].Min {
				below.Max = taken[i].Min - 1
				rows = append(rows, below)
			}
			if left = taken[i].Max < row.Max; left {
				row.Min = taken[i].Max + 1
			}
		}
		if left {
			rows = append(rows, row)
		}
	}
	return tables.New(base.Dice(), append(rows, more...))
}
