package scene

import (
	"cmp"
	"slices"
	"sync"

	"github.com/thaumkit/thaumkit/magic"
)

// A Rehearsal is what a forecast needs to play on from a preview.
type Rehearsal struct {
	Table Table // a copy, as the one who asked knows it, with no question waiting
	Cast  Cast

	// Before leads to the caster's turn, and Round from there to their next.
	Before, Round []Command

	// Plans holds the other rules in play: a Plan for each actor, and those of the active spells.
	Plans  []magic.Plan
	Mapped bool // someone has a position
}

// previewed is the moment of a preview. Its seats are shared, and never change.
type previewed struct {
	table  table
	system *magic.System // under the table's house rules
	cast   Cast
}

// Rehearsal returns that of a [Scene.Preview]. It does not change the scene, nor wait for it.
func (r *Ready) Rehearsal() (Rehearsal, error) {
	if r.previewed == nil {
		return Rehearsal{}, magic.Refuse(magic.Invalid, "cast", "get it from Preview", "it is not a scene's")
	}
	h := Rehearsal{Table: r.previewed.copied(), Cast: r.previewed.cast}
	h.Cast.Ask = false
	return consult(h.Table, func(st *step) (Rehearsal, error) {
		h.Before, h.Round = st.turnsFrom(r.Plan.By)
		h.Plans, h.Mapped = st.rulesInPlay(), slices.ContainsFunc(st.Seats, func(s *seat) bool { return s.At != nil })
		return h, cmp.Or(st.err, st.usable(r, h.Cast))
	})
}

// copied shares none of the caches that the scene's lock guards.
func (p *previewed) copied() Table {
	old := p.table.setting
	t := table{clock: p.table.clock, setting: &setting{Rules: old.Rules, Spells: old.Spells, Sheets: old.Sheets, Map: old.Map, system: p.system}}
	t.Pending = nil
	for _, s := range p.table.Seats {
		t.Seats = append(t.Seats, &seat{Actor: s.Actor, Acted: s.Acted, Gone: s.Gone, Spells: s.Spells, Done: s.Done, Since: s.Since})
	}
	return Table{engine: &engine{system: p.system, table: t}, mu: new(sync.Mutex)}
}

// turnsFrom lists the turns up to an actor's, unless that is under way, and those from there to its next.
func (st *step) turnsFrom(name string) (before, round []Command) {
	after := func(place int) (turns []Command) {
		for i := range st.Seats {
			s := st.Seats[(place+1+i)%len(st.Seats)]
			if !s.Gone {
				turns = append(turns, StartTurn{Actor: s.Name})
			}
			if s.Name == name {
				break
			}
		}
		return turns
	}
	if st.Turn == "" {
		before = []Command{StartTurn{Actor: name, Underway: true}}
	} else if st.Turn != name || st.Over {
		before = after(st.index(st.Turn))
	}
	return before, after(st.index(name))
}

// rulesInPlay lists [Rehearsal.Plans].
func (st *step) rulesInPlay() (plans []magic.Plan) {
	for _, s := range st.Seats {
		creature, err := st.creature(s.Sheet)
		st.fail(err)
		plans = append(plans, magic.Plan{By: s.Name, Caster: creature})
		for _, active := range s.State.Active {
			plan, err := st.planOf(s, active.ID)
			if err != nil { // a new sheet or house rule forbids it, and it only runs out
				continue
			}
			plans = append(plans, plan)
			if again, err := plan.Follow(magic.Trigger, active); err == nil { // its area may have gained effects since the cast
				plans = append(plans, again)
			}
		}
	}
	return plans
}
