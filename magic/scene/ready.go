package scene

import (
	"maps"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// Ready is a cast as the scene would make it, for finding its odds or drawing its area.
type Ready struct {
	magic.Aimed
	State magic.State // the caster's
	Map   *space.Map

	previewed *previewed // nil but in a preview

	order  *order
	mishap *mishapPart // in place of an order
	blind  bool        // it has hidden targets, and none bears on the caster's side
}

// ready makes a command into a Plan and its targets. If blind, hidden actors
// whom it merely catches have no bearing on the caster's side.
func (st *step) ready(c Cast, blind bool) (r Ready, err error) {
	caster, err := st.find("actor", c.Actor)
	if err != nil {
		return Ready{}, err
	}
	if r.Plan, r.order, err = st.prepare(caster, c.Spell, c.Casting); err != nil {
		return Ready{}, err
	}
	if !c.Distance.IsZero() {
		r.Plan.Distance = c.Distance
	}
	st.seatCaster(&r, caster)
	if err := st.aim(&r, caster, c.Aim, blind); err != nil {
		return Ready{}, err
	}
	if to := r.Plan.Area.Covers().MovesTo; to != "" {
		if r.At = caster.pointOf(to, c.At); r.At == nil && c.At != nil {
			return Ready{}, magic.Refuse(magic.OutOfReach, "at", "leave it out for the newest", "%s has no %s there", caster.Name, to)
		}
	}
	// Only a paused cast of format 1 is not blind, and it keeps the targets that it began with.
	if joined := caster.spell(r.Plan.Joins); blind && joined != nil && len(joined.Struck) > 0 && len(r.Plan.Effects) > 0 {
		r.Targets = slices.DeleteFunc(r.Targets, func(t magic.Target) bool { return slices.Contains(joined.Struck, t.Name) })
	}
	if err := st.keepApart(&r); err != nil {
		return Ready{}, err
	}
	if len(c.Answers) == 0 {
		return r, nil
	}
	for _, name := range slices.Sorted(maps.Keys(c.Answers)) {
		s, err := st.find("answers", name)
		if err != nil {
			return Ready{}, err
		}
		if s == caster {
			r.Plan = r.Plan.Answering(c.Answers[name])
		} else if i := slices.IndexFunc(r.Targets, func(t magic.Target) bool { return t.Name == s.Name }); i >= 0 {
			r.Targets[i].Answers = s.answers(c.Answers[name])
		}
	}
	return r, nil
}

func (st *step) seatCaster(r *Ready, caster *seat) {
	r.State = caster.State
	r.State.Drawn = st.Drawn
	if len(caster.Answers) > 0 {
		r.Plan.Answers = caster.answers(r.Plan.Answers)
	}
}

// aim finds the targets, from positions if it can.
func (st *step) aim(r *Ready, caster *seat, aim magic.Aim, blind bool) error {
	chosen := make([]*seat, len(aim.Targets))
	placed := caster.At != nil
	for i, name := range aim.Targets {
		s, err := st.find("targets", name)
		if err != nil {
			return err
		}
		chosen[i], placed = s, placed && s.At != nil
	}
	pointed := aim.At != nil || aim.Toward != nil || len(aim.More) > 0
	if pointed && !placed {
		return magic.Refuse(magic.Invalid, "at", "name the targets, or move everyone onto the map", "the caster or a target has no position")
	}
	var err error
	if !placed {
		r.Targets, err = st.targets(caster, chosen)
		return err
	}
	aim.Targets = make([]string, len(chosen))
	for i, s := range chosen {
		aim.Targets[i] = s.Name
	}
	reach := r.Plan.Area.Covers()
	shaped := reach.Shape.Kind != ""
	known := func(s *seat) bool { return !blind || caster.knows(s) || slices.Contains(chosen, s) }
	field, err := st.field(caster, func(s *seat) bool {
		return slices.Contains(chosen, s) || (shaped || pointed) && s.living() && known(s)
	})
	if r.Map = field.Map; err != nil {
		return err
	}
	// A cast that adds to a spell on the map covers that spell's area, wherever it is aimed.
	if joined := caster.spell(r.Plan.Joins); shaped && joined != nil && joined.Area != nil {
		if r.Area = joined.Area; !reach.FromCaster {
			r.Plan.Distance, err = st.distance(caster, r.Area.Origin, reach.Rule, reach.Range.Unit)
		}
		if err == nil {
			r.Targets, err = r.Plan.Under(field, *r.Area)
		}
	} else {
		r.Aimed, err = r.Plan.Aim(field, aim)
	}
	if err != nil || !blind || r.Area == nil {
		return err
	}
	err = st.catchUnknown(r, caster, func(s *seat) bool { return !known(s) })
	r.blindfold(chosen)
	return err
}

func (st *step) target(caster, s *seat) (t magic.Target, err error) {
	if s.Name == caster.Name {
		return magic.Target{Name: s.Name, Self: true}, nil
	}
	t = magic.Target{Name: s.Name, State: s.State, Answers: s.Answers, Hidden: s.Hidden}
	t.Creature, err = st.creature(s.Sheet)
	return t, err
}

func (st *step) targets(caster *seat, chosen []*seat) ([]magic.Target, error) {
	targets := make([]magic.Target, len(chosen))
	for i, s := range chosen {
		var err error
		if targets[i], err = st.target(caster, s); err != nil {
			return nil, err
		}
	}
	return targets, nil
}

// field returns the map, with the caster and those of the others on it that are wanted.
func (st *step) field(caster *seat, wanted func(*seat) bool) (field magic.Field, err error) {
	if field.Map, err = st.ground(); err != nil {
		return field, err
	}
	for _, s := range st.Seats {
		if s.At == nil || s.Name != caster.Name && (s.Gone || !wanted(s)) {
			continue
		}
		t, err := st.target(caster, s)
		if err != nil {
			return field, err
		}
		field.Figures = append(field.Figures, magic.Figure{Target: t, Token: s.token()})
	}
	return field, nil
}

// under takes as targets the wanted actors who are in the spell's area.
func (st *step) under(r *Ready, caster *seat, wanted func(*seat) bool) error {
	field, err := st.field(caster, func(s *seat) bool { return s.living() && caster.knows(s) })
	if err != nil {
		return err
	}
	for i := range field.Figures {
		field.Figures[i].Spared = !wanted(st.seat(field.Figures[i].Name))
	}
	if r.Targets, err = r.Plan.Under(field, *r.Area); err != nil {
		return err
	}
	return st.catchUnknown(r, caster, wanted)
}

// measure takes the chosen actors as targets, with the distance to each that is on the map.
func (st *step) measure(r *Ready, caster *seat, chosen []*seat) error {
	m, err := st.ground()
	if err == nil {
		r.Targets, err = st.targets(caster, chosen)
	}
	reach := r.Plan.Area.Covers()
	for i := 0; i < len(r.Targets) && err == nil; i++ {
		if t, s := &r.Targets[i], chosen[i]; !t.Self && s.At != nil && caster.At != nil {
			t.Distance, err = st.distance(caster, s.token(), reach.Rule, reach.Range.Unit)
			t.Unseen = r.Plan.Cue == magic.Release && reach.Sight && !m.Sees(caster.token(), s.token())
		}
	}
	return err
}

// answers returns an actor's standing answers, with those of one command in place of any to the same choice.
func (s *seat) answers(given map[string]string) map[string]string {
	return magic.Plan{Answers: s.Answers}.Answering(given).Answers
}
