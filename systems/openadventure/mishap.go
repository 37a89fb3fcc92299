package openadventure

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/tables"
)

// The tags of a mishap row that these rules act on.
const (
	tagTriple = "triple" // the Effect is tripled
	tagDrain  = "drain"  // the loss is also returned as a note, for a host with no scene
)

// markEffect holds the Effect of a spell that went off in spite of its check.
const markEffect = "effect"

// markLate tells the landing of a delayed spell from that of a stray one.
const markLate = "late"

func effectOf(r magic.Result, marked int) int {
	if r.Grade.Passed() {
		return max(r.Margin, 0)
	}
	return marked
}

//go:embed mishaps.csv
var mishapsCSV string

var bookMishaps = sync.OnceValues(func() (*magic.MishapTable, error) {
	return magic.ReadMishaps(strings.NewReader(mishapsCSV))
})

// Mishaps returns the book's table of catastrophic failures, in our own
// words. Its distances are those of the default [Scale].
func Mishaps() *magic.MishapTable { return must(bookMishaps()) }

// must is for the embedded files, which the tests read.
func must[T any](value T, err error) T {
	if err != nil {
		panic("openadventure: " + err.Error())
	}
	return value
}

type mishapTable = tables.Table[magic.MishapRow]

type mishap struct {
	rows   *mishapTable // nil for the book's, which is read when it is first needed
	once   bool
	heals  bool // it has house rows, which may give points back
	effect int
}

func newMishap(r *Rules, cr *creature, k *Casting) (*mishap, error) {
	rows, err := r.mishapTable()
	if err == nil && cr.ChallengePoints > 0 {
		rows, err = mapParts(orBook(rows), onChallenge)
	}
	return &mishap{rows, r.MishapsOnce, r.Mishaps != nil || r.MoreMishaps != nil, k.MishapEffect}, err
}

func orBook(rows *mishapTable) *mishapTable {
	if rows == nil {
		return Mishaps().Rows()
	}
	return rows
}

// mapParts returns a table in which each part of each row has been changed.
func mapParts(rows *mishapTable, change func(*magic.MishapRow)) (*mishapTable, error) {
	return tables.Map(rows, func(row tables.Row[magic.MishapRow]) (magic.MishapRow, error) {
		whole := row.Value
		whole.Also = slices.Clone(whole.Also)
		change(&whole)
		for i := range whole.Also {
			change(&whole.Also[i])
		}
		return whole, nil
	})
}

// onChallenge turns the caster's own changes on the one pool of an ordinary NPC.
func onChallenge(part *magic.MishapRow) {
	if part.Reach.Who != "" {
		return
	}
	for _, changes := range []*[]magic.Change{&part.Lose, &part.Gain} {
		*changes = slices.Clone(*changes)
		for i, change := range *changes {
			if change.Pool != woundsPool {
				(*changes)[i].Pool = Challenge
			}
		}
	}
}

// bookAt returns the book's table on a house scale. The file has the default one.
func bookAt(scale Scale) (*mishapTable, error) {
	from, to := Scale{}.edges(), scale.edges()
	return mapParts(Mishaps().Rows(), func(part *magic.MishapRow) {
		across := 1.0
		if part.Reach.Lingers.Unit != 0 { // an area's band is its diameter
			across = 2
		}
		if band := slices.Index(from[:], part.Reach.Within.N*across); band > 0 {
			part.Reach.Within.N = to[band] / across
		}
	})
}

func (m *mishap) Strike(c *magic.Cast) {
	if c.Result.Grade != magic.CriticalFailure {
		return
	}
	if rows, short := orBook(m.rows), shortfallOf(c.Result); m.once {
		c.DrawFrom(rows, short)
	} else {
		c.RollOn(rows, short)
	}
	c.Mark(markLate, oneIf(c.Delayed()))
	switch {
	case !c.Result.TakesEffect && !c.Delayed():
	case c.Suffered(tagTriple):
		c.Mark(markEffect, 3*m.effect)
	default:
		c.Mark(markEffect, m.effect)
	}
}
