package scene

import (
	"cmp"
	"maps"
	"slices"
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
	}
	for i := range r.Plan.Reactors {
		r.Plan.Reactors[i].Reactions = slices.Clone(r.Plan.Reactors[i].Reactions)
	}
	// The scene keeps the Plan for later casts.
	r.Plan.Effects, r.Plan.Answers, r.Plan.Choices = slices.Clone(r.Plan.Effects), maps.Clone(r.Plan.Answers), slices.Clone(r.Plan.Choices)
	for i := range r.Plan.Choices {
		r.Plan.Choices[i].Options = slices.Clone(r.Plan.Choices[i].Options)
	}
	r.previewed = &previewed{st.table, st.system, cast}
	return r, err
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
