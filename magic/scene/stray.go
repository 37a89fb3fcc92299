package scene

import (
	"slices"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// A stray is a spell that has taken effect, and has yet to come to some of those whom it affects.
type stray struct {
	Spell spell        `json:"spell"`
	Cast  magic.Active `json:"cast"` // how it went; its ID is 0 unless it is up
}

// strayed returns where a cast's mishaps sent its spell, and by how much they multiplied its area.
func strayed(outcome *magic.Outcome) (to magic.MishapTarget, grows int) {
	for _, f := range outcome.Mishaps {
		if f.Actor == "" && outcome.TakesEffect {
			if grows = max(grows, f.Grows); f.Target != "" {
				to = f.Target
			}
		}
	}
	return to, grows
}

// selfish reports whether a cast is meant for its caster alone. An area is not, whomever it catches.
func (r *Ready) selfish() bool {
	reach := r.Plan.Area.Covers()
	return reach.Shape.Kind == "" && (len(r.Targets) == 1 && r.Targets[0].Self || len(r.Targets) == 0 && reach.Self)
}

// grown returns a larger area, or the same one if a map cannot hold that.
func grown(area *space.Placement, times int) *space.Placement {
	larger := *area
	for _, length := range []*space.Length{&larger.Shape.Size, &larger.Shape.Width, &larger.Shape.Height} {
		length.N *= float64(times)
	}
	if larger.Validate() != nil {
		return area
	}
	return &larger
}

type straying interface {
	Strays(cast *magic.Outcome) magic.Reach
}

// redirect brings a spell to those whom its mishap added, or put in its targets' place.
func (st *step) redirect(r *Ready, outcome *magic.Outcome, to magic.MishapTarget) {
	caster, reach := st.seat(outcome.By), r.Plan.Area.Covers()
	if r.order == nil || len(r.Plan.Effects) == 0 && outcome.Active == 0 && r.At == nil || to == "" && reach.Shape.Kind == "" {
		return
	}
	s := stray{spell{Spell: r.order.Spell, Casting: r.order.Casting, Area: r.Area, At: r.At}, magic.Active{
		ID: outcome.Active, Name: outcome.Spell, Difficulty: outcome.Difficulty.Value, Result: outcome.Result, Marks: outcome.Marks,
	}}
	alone := r.selfish()
	var done []string
	if to == magic.AtCaster && !alone {
		done = []string{caster.Name}
	} else if to == "" {
		for _, t := range r.Targets {
			done = append(done, t.Name)
		}
	}
	limit := magic.Reach{Within: reach.Range.Or(space.Feet), Sight: reach.Walls != space.Ignore}
	if area, ok := magic.As[straying](r.Plan.Area); ok && to != "" {
		limit = area.Strays(outcome)
	}
	others := st.bystanders(caster, limit)
	switch {
	case to == "" && r.Area != nil:
		st.land(caster.Name, s, nil, done)
	case to == magic.AtCaster && (r.Area != nil || !alone):
		st.land(caster.Name, st.centered(s, caster, caster), []string{caster.Name}, done)
	case to == "" || !st.mapped(caster) || to == magic.AtRandom && reach.Self && limit.Within.IsZero():
		if len(others) > 0 {
			st.leaveUnplaced(caster.Name, unplaced{Stray: &s})
		}
	default:
		victim := caster.Name // with nobody else to go to
		if to == magic.AtCaster {
			others = st.within(caster, others, magic.Reach{})
			others = others[:min(len(others), 1)]
		} else {
			others = st.within(caster, others, limit)
		}
		if len(others) > 0 {
			victim = st.pick(caster.Name, outcome.Spell, others)
		}
		st.land(caster.Name, st.centered(s, caster, st.seat(victim)), []string{victim}, nil)
	}
}

// centered returns a stray spell with its area moved onto a victim, or turned toward it.
func (st *step) centered(s stray, caster, victim *seat) stray {
	if s.Spell.Area == nil {
		return s
	}
	area := *s.Spell.Area
	s.Spell.Area = nil
	switch kind := area.Shape.Kind; {
	case victim.At == nil || caster.At == nil || kind == space.Chain:
	case kind.Pointed():
		m, err := st.ground()
		if st.fail(err); victim.Name != caster.Name {
			aimed := m.Aim(area.Shape, caster.token(), *victim.At)
			area.Origin, area.Toward, area.Pitch = aimed.Origin, aimed.Toward, aimed.Pitch
			s.Spell.Area = &area
		}
	default:
		area.Origin, area.More, area.Source = *victim.At, nil, nil
		s.Spell.Area = &area
	}
	return s
}

// land plays a stray spell on its victims and on whoever is in its area, but for those that it is done with.
func (st *step) land(name string, s stray, victims, done []string) {
	caster := st.seat(name)
	if s.Cast.ID != 0 {
		if caster.spell(s.Cast.ID) == nil {
			return
		}
		caster = st.edit(name)
		sp := caster.spell(s.Cast.ID)
		sp.Follows = sp.Follows && (len(victims) == 0 || victims[0] == name)
		if sp.Area = s.Spell.Area; sp.Area == nil && sp.Zone != (magic.Zone{}) {
			sp.Inside = slices.Concat(sp.Inside, done[:min(len(done), len(victims))])
		}
	}
	var r Ready
	first, _, err := st.prepare(caster, s.Spell.Spell, s.Spell.Casting)
	if err == nil {
		r.Plan, err = first.Follow(magic.Land, s.Cast)
	}
	st.seatCaster(&r, caster)
	if r.Area, r.At = s.Spell.Area, s.Spell.At; err == nil && r.Area != nil {
		err = st.under(&r, caster, func(s *seat) bool { return !slices.Contains(done, s.Name) })
	}
	for _, victim := range victims {
		if err == nil && !slices.Contains(done, victim) && !slices.ContainsFunc(r.Targets, func(t magic.Target) bool { return t.Name == victim }) {
			var t magic.Target
			t, err = st.target(caster, st.seat(victim))
			r.Targets = append(r.Targets, t)
		}
	}
	if err == nil && len(r.Targets) > 0 {
		r.blindfold(nil)
		_, err = st.resolve(r)
	}
	if why := st.excuse(err); why != "" {
		st.report(Event{Kind: Adjusted, Actor: name, About: []string{}, Text: s.Cast.Name + " comes to nothing: " + why})
	}
}
