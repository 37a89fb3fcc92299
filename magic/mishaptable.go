package magic

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/rolls"
	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/tables"
)

// A MishapTable is a random table of mishaps, read from a file. It is
// immutable. In JSON it is a string that holds the file, or a Foundry table as it stands.
//
// Beside each row's text, these optional columns give it mechanics:
//
//	Spell      goes off, fails or delayed
//	Target     caster or random
//	Cost       a multiplier, such as x2 or x0
//	Grows      a multiplier for the spell's area
//	Tags       words for the game's code and for the host
//
//	Reaches    who suffers the columns below, if not the caster alone: "everyone within 20 m",
//	           "others within 2d8 m in sight", "nearest", "random undead within 10 m"
//	Test       a roll that spares a creature, such as "willpower"
//	Lose       such as "2d8 magicka", "all body", "1 max body" or "1d6 body (fire)"; ";" parts several
//	Gain       the same
//	Condition  such as "blinded; deafened", or "dead"
//	Lasts      such as "1d6 rounds", "2 hours" or "@difficulty minutes"
//	Moves      "swap", "2d10 m" or "within 300 m"
//	Lingers    how long it stays as an area, such as "1d4 rounds" or "no end"
//	Strikes    when that area acts: "turn start; entry" unless it says, or "move"; "while inside" ties its conditions to it
//
// The columns from Reaches on may come again as "Reaches 2", "Lose 2" and so on, for up to five parts in a row.
type MishapTable struct {
	rows   *tables.Table[MishapRow]
	file   *tables.File
	source []byte
	// sides reads each column of the file as a result column, once and only if asked.
	sides []func() (*tables.Table[MishapRow], error)
}

// ReadMishaps reads a table in any format that [tables.Read] does.
func ReadMishaps(r io.Reader) (*MishapTable, error) {
	t, err := readMishaps(r)
	if err != nil {
		return nil, err
	}
	if err := t.Ambiguity(); err != nil {
		return nil, Refuse(Invalid, "mishaps", "", "%v", err)
	}
	return t, nil
}

// Ambiguity returns an error if the table was unmarshaled, and has dice that
// [ReadMishaps] would refuse as a likely slip; see [dice.Expr.Ambiguity].
func (t *MishapTable) Ambiguity() error {
	if t.Rows() == nil {
		return nil
	}
	if err := t.rows.Dice().Ambiguity(); err != nil {
		return fmt.Errorf("in the table's dice: %w", err)
	}
	all := []*tables.Table[MishapRow]{t.rows}
	for i, column := range t.file.Columns {
		if len(mechanicsIn(t.file, column)) == 0 {
			continue
		}
		if side, err := t.sides[i](); err == nil { // a game that reads the side refuses its other faults
			all = append(all, side)
		}
	}
	for _, rows := range all {
		for i := range rows.Len() {
			row := rows.Row(i)
			if err := rolls.Check(row.Value, (*dice.Expr).Ambiguity); err != nil {
				return fmt.Errorf("in row %v: %w", row.Range, err)
			}
		}
	}
	return nil
}

// readMishaps takes the dice in a row's columns literally, as a save needs.
func readMishaps(r io.Reader, opts ...tables.Option) (*MishapTable, error) {
	var source bytes.Buffer
	file, err := tables.Read(io.TeeReader(r, &source), opts...)
	if err != nil {
		return nil, err
	}
	t := &MishapTable{file: file}
	if t.source, err = text.Decode(source.Bytes()); err != nil {
		return nil, err
	}
	if t.rows, err = mishapRows(file, ""); err != nil {
		return nil, err
	}
	for _, column := range file.Columns {
		t.sides = append(t.sides, sync.OnceValues(func() (*tables.Table[MishapRow], error) { return mishapRows(file, column) }))
	}
	return t, nil
}

// Rows returns the table itself, for a game that rolls on it in its own way.
func (t *MishapTable) Rows() *tables.Table[MishapRow] {
	if t == nil {
		return nil
	}
	return t.rows
}

// Columns names the columns of the table's file, apart from its ranges.
func (t *MishapTable) Columns() []string {
	if t.Rows() == nil {
		return nil
	}
	return slices.Clone(t.file.Columns)
}

// Side returns the table in one of several result columns, such as "Negative".
// Its mechanics are in columns named like "Negative Lose". Only the first call
// for a column reads it, so a game may ask each time that it makes a Plan.
func (t *MishapTable) Side(column string) (*tables.Table[MishapRow], error) {
	if t.Rows() == nil {
		return nil, errNoTable()
	}
	i := Find(column, t.file.Columns)
	if i < 0 {
		return nil, Refuse(Invalid, "", "add it", "the table has no %s column", column)
	}
	return t.sides[i]()
}

func errNoTable() error { return Refuse(Invalid, "mishaps", "use ReadMishaps", "the table is empty") }

// CheckPools refuses a table that takes from or gives to any pool but these,
// which is how a game catches a misspelling before it comes up in play.
func CheckPools(field string, rows *tables.Table[MishapRow], pools ...string) error {
	if rows == nil {
		return under(field, errNoTable())
	}
	for i := range rows.Len() {
		row := rows.Row(i)
		changes := slices.Concat(row.Value.Lose, row.Value.Gain)
		for _, part := range row.Value.Also {
			changes = slices.Concat(changes, part.Lose, part.Gain)
		}
		for _, change := range changes {
			if !change.Bill && !slices.Contains(pools, change.Pool) {
				return Refuse(Unknown, field, "use "+text.Spaced(text.Or(pools)), "row %v names the pool %q", row.Range, change.Pool)
			}
		}
	}
	return nil
}

// RollOn rolls on a table with a modifier, and suffers what comes up.
func (c *Cast) RollOn(table *tables.Table[MishapRow], modifier int) {
	if table == nil {
		c.Fail(errNoTable())
		return
	}
	total, rows := table.Roll(c.Dice, "mishap", modifier)
	for _, i := range rows {
		c.Suffer(total, table.Row(i).Value)
	}
}

// DrawFrom is [Cast.RollOn] for a table that gives each row once. The used rows
// are kept in the caster's [State]. Once none can come up, all are put back.
func (c *Cast) DrawFrom(table *tables.Table[MishapRow], modifier int) {
	if table == nil {
		c.Fail(errNoTable())
		return
	}
	drawn := c.Caster.State.Drawn
	total, rows, ok := table.Draw(c.Dice, "mishap", modifier, drawn)
	if !ok {
		drawn = nil
		total, rows, _ = table.Draw(c.Dice, "mishap", modifier, nil)
	}
	drawn = slices.Concat(drawn, rows)
	slices.Sort(drawn)
	c.Caster.State.Drawn = drawn
	for _, i := range rows {
		c.Suffer(total, table.Row(i).Value)
	}
}

// On returns the [Mishap] that rolls on the table after a check with one of these grades.
func (t *MishapTable) On(grades ...Grade) Mishap { return onGrades{t.Rows(), slices.Clone(grades)} }

type onGrades struct {
	table  *tables.Table[MishapRow]
	grades []Grade
}

func (m onGrades) Strike(c *Cast) {
	if slices.Contains(m.grades, c.Result.Grade) {
		c.RollOn(m.table, 0)
	}
}

// MarshalJSON writes the file that the table was read from, as a string.
func (t *MishapTable) MarshalJSON() ([]byte, error) { return json.Marshal(string(t.source)) }

// UnmarshalJSON reads a string that holds a file, or a Foundry table.
func (t *MishapTable) UnmarshalJSON(data []byte) error {
	if file, ok := quoted(data); ok {
		data = []byte(file)
	} else if !bytes.HasPrefix(data, []byte{'{'}) {
		return errors.New("want the text of a table file, or a Foundry table")
	}
	read, err := readMishaps(bytes.NewReader(data), tables.AsStored())
	if err == nil {
		*t = *read
	}
	return err
}
