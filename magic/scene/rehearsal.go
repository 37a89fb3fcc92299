package scene

import (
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

	// Busy names a spell that may yet act on the caster or a target in a way that
	// only this table can tell, such as an area or a fuse. If there is none, Active
	// holds the Plans of the caster's spells, and with those the rest of the table does not matter.
	Busy   string
	Active map[int]magic.Plan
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
		involved := []*seat{st.seat(r.Plan.By)}
		for _, t := range r.Targets {
			involved = append(involved, st.seat(t.Name))
		}
		if h.Busy = st.busy(involved); h.Busy == "" {
			h.Active = st.plansOf(involved[0])
		}
		return h, st.err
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

// busy finds [Rehearsal.Busy]. The first of those involved is the caster.
func (st *step) busy(involved []*seat) string {
	for _, owner := range st.Seats {
		own, party := owner == involved[0], slices.Contains(involved, owner)
		for _, active := range owner.State.Active {
			sp, ref := owner.spell(active.ID), magic.SpellRef{Caster: owner.Name, ID: active.ID}
			if !sp.known() {
				continue
			}
			holds := func(s *seat) bool {
				return slices.ContainsFunc(s.State.Conditions, func(c magic.Condition) bool { return c.Spell == ref })
			}
			reaches := func(s *seat) bool {
				return st.inside(sp, s) || slices.Contains(active.Targets, s.Name) && (active.Delayed || sp.Area == nil)
			}
			acts := sp.Zone != magic.Zone{} || sp.Fuse.Turns > 0 || active.Delayed && active.Timer.Turns > 0
			switch {
			case active.Casting, // whom it will come to is not known yet
				acts && (own || slices.ContainsFunc(involved, reaches)),
				!own && party && active.Keep,
				!party && slices.ContainsFunc(involved, holds):
				return active.Name
			}
		}
	}
	return ""
}

// plansOf returns the Plans of an actor's spells that have taken hold, by ID.
func (st *step) plansOf(s *seat) map[int]magic.Plan {
	plans := map[int]magic.Plan{}
	for _, active := range s.State.Active {
		if sp := s.spell(active.ID); sp.known() && sp.Mishap == nil && !active.Delayed {
			if plan, err := st.planOf(s, active.ID); err == nil { // else a new sheet or house rule forbids it, and it only runs out
				plans[active.ID] = plan
			}
		}
	}
	return plans
}
