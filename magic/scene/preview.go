package scene

import (
	"cmp"
	"maps"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// Preview returns a cast as the scene would make it, and changes nothing. Ask
// its Plan for the odds, and its Map for the cells of its Area.
func (s *Scene) Preview(cast Cast) (Ready, error) { return s.preview(cast, nil) }

func (s *Scene) preview(cast Cast, player *Player) (Ready, error) {
	return look(s, player, func(st *step) (Ready, error) { return st.preview(cast) })
}

func (st *step) preview(cast Cast) (Ready, error) {
	if err := st.permitCast(cast); err != nil {
		return Ready{}, err
	}
	r, err := st.ready(cast, true)
	if err == nil {
		err = cmp.Or(st.admit(&r), st.seatReactors(&r, Cast{Answers: cast.Answers}))
		st.noteActive(&r)
	}
	for i := range r.Plan.Reactors {
		r.Plan.Reactors[i].Reactions = slices.Clone(r.Plan.Reactors[i].Reactions)
	}
	r.Plan = unshared(r.Plan)
	return r, err
}

// unshared returns a Plan that a caller may change, since the scene keeps its own for later casts.
func unshared(p magic.Plan) magic.Plan {
	p.Effects, p.Answers, p.Choices = slices.Clone(p.Effects), maps.Clone(p.Answers), slices.Clone(p.Choices)
	for i := range p.Choices {
		p.Choices[i].Options = slices.Clone(p.Choices[i].Options)
	}
	return p
}

// noteActive fills in the caster's spells that have taken hold.
func (st *step) noteActive(r *Ready) {
	caster := st.seat(r.Plan.By)
	for _, active := range r.State.Active {
		sp := caster.spell(active.ID)
		if active.Casting || active.Delayed || !sp.known() {
			continue
		}
		plan, err := st.planOf(caster, active.ID)
		if err != nil {
			continue // the caster's sheet or the house rules no longer allow it, so it only runs out
		}
		if r.Active == nil {
			r.Active, r.Inside = map[int]magic.Plan{}, map[int][]string{}
		}
		if r.Active[active.ID] = unshared(plan); sp.Zone == (magic.Zone{}) {
			continue
		}
		r.Inside[active.ID] = nil
		for _, t := range append([]magic.Target{{Name: caster.Name}}, r.Targets...) {
			if !t.Self && st.inside(sp, st.seat(t.Name)) {
				r.Inside[active.ID] = append(r.Inside[active.ID], t.Name)
			}
		}
	}
}

// Admits returns the scene's own refusal of a cast, such as that it is another's
// turn, or nil. A preview leaves those out, so that one can plan ahead. The
// game's refusals are in [magic.Plan.Explain].
func (p Player) Admits(cast Cast) error {
	_, err := look(p.scene, p.limits(), func(st *step) (r Ready, err error) {
		if r, err = st.preview(cast); err == nil {
			err = st.usable(&r, cast)
		}
		if err == nil && !cast.OutOfTurn {
			err = st.inTurn(&r.Plan)
		}
		return r, err
	})
	return err
}
