package scene

import (
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// resolve plays a Plan that cannot pause, and takes its outcome into the table.
func (st *step) resolve(r Ready) (*magic.Outcome, error) {
	if len(r.Plan.Effects) > 0 || r.Plan.Cue == magic.Finish {
		if err := st.seatReactors(&r, Cast{}); err != nil {
			return nil, err
		}
	}
	outcome, err := st.play(r.Plan, r.State, r.Targets)
	if err == nil {
		st.conclude(&r, outcome, nil)
	}
	return outcome, err
}

// conclude takes an outcome into the table. Finish is the command of a long casting that has just begun.
func (st *step) conclude(r *Ready, outcome *magic.Outcome, finish *Cast) {
	caster := outcome.By
	to, grows := strayed(outcome)
	if grows > 1 && r.Area != nil {
		r.Area = grown(r.Area, grows)
	}
	st.Drawn = outcome.State.Drawn
	st.closing = magic.SpellRef{Caster: caster, ID: r.Plan.Joins}
	if r.Plan.Cue == magic.Dismiss && r.Plan.Duration.Lasts().Bursts {
		st.closing = magic.SpellRef{}
	}
	st.store(caster, outcome.State)
	for _, hit := range outcome.Targets {
		if !hit.Self {
			st.store(hit.Name, hit.State)
		}
	}
	st.note(r, outcome, finish, to)
	st.noteReactions(r, outcome)
	area := r.Area
	if to != "" {
		area = nil
	}
	switch idle := len(outcome.Events)+len(outcome.Dice) == 0; {
	case idle && (outcome.Cue == magic.Acting || outcome.Cue == magic.Trigger):
	case outcome.Cue == magic.Acting && r.mishap == nil:
		outcome.Targets = nil
		st.tell(Event{Kind: Changed, Actor: caster}, outcome)
	default:
		st.tell(Event{Kind: SpellCast, Actor: caster, Area: area, Blind: r.blind}, outcome)
	}
	if r.At != nil {
		st.carry(r, outcome, to)
	}
	for _, hit := range outcome.Targets {
		if hit.Save.Escaped && area != nil {
			reach := r.Plan.Area.Covers()
			reach.Escape.N *= float64(max(grows, 1)) // its room to escape was judged before the area grew
			st.escape(hit.Name, *area, reach)
		}
	}
	if to != "" || grows > 1 {
		st.redirect(r, outcome, to)
	}
	if len(outcome.Mishaps) > 0 {
		st.spread(outcome)
	}
	if st.unsettled {
		st.settle()
	}
}

// note keeps what the scene must know of the spell that a cast left up.
func (st *step) note(r *Ready, outcome *magic.Outcome, finish *Cast, to magic.MishapTarget) {
	caster, id := outcome.By, outcome.Active
	if id == 0 {
		return
	}
	if !st.seat(caster).spell(id).known() || outcome.Cue == magic.Finish {
		s, sp := st.edit(caster), r.record(id, finish)
		sp.WhileEffects = sp.WhileEffects && (r.Area != nil || len(outcome.Targets) > 0)
		if sp.At = r.At; r.At == nil && finish == nil && r.Plan.Area.Covers().Point {
			sp.At = s.At
		}
		if sp.Waits = finish == nil && s.awaits(id); to != "" {
			sp.Area = nil // until it lands
		}
		s.Spells = append(slices.DeleteFunc(s.Spells, func(sp spell) bool { return sp.ID == id }), sp)
		if !sp.Waits && finish == nil {
			s.startTimers(id, r.Plan.Duration.Lasts())
		}
	} else if outcome.Cue == magic.Land && st.seat(caster).spell(id).Waits {
		s := st.edit(caster)
		s.spell(id).Waits = false
		s.startTimers(id, r.Plan.Duration.Lasts())
	} else if outcome.Cue == "" && to == "" && r.Plan.Area.Covers().Shifts {
		sp := st.edit(caster).spell(id)
		sp.Area, sp.Inside = r.Area, nil
	}
	st.noteZone(outcome, to != "")
}

func (r *Ready) record(id int, finish *Cast) spell {
	sp := spell{ID: id, Finish: finish, Mishap: r.mishap}
	if r.order != nil {
		sp.Spell, sp.Casting = r.order.Spell, r.order.Casting
	}
	if finish != nil {
		return sp
	}
	span, reach := r.Plan.Duration.Lasts(), r.Plan.Area.Covers()
	sp.Zone, sp.Area, sp.Rule = span.Zone, r.Area, reach.Rule
	sp.Apart = r.Area != nil && !reach.Apart.IsZero()
	sp.WhileEffects = span.WhileEffects && span.Charges == 0
	sp.Follows = r.Area != nil && !reach.Stays && reach.AroundCaster()
	if reach.Fades {
		sp.Fades = reach.Range
	}
	return sp
}

func (s *seat) startTimers(id int, span magic.Span) {
	sp := s.spell(id)
	if span.Limit > 0 {
		var spent int // by a spell that was up before the table knew its Plan
		if active, _ := s.State.Spell(id); active.Timer.Turns > 0 && active.Charges == 0 {
			spent = max((active.Renewals+1)*span.Timer.Turns-active.Timer.Turns, 0)
		}
		sp.Limit = magic.Timer{Turns: max(span.Limit-spent, 1), At: span.Timer.At, Of: span.Timer.Of}
	}
	if span.Fuse > 0 && span.Charges > 0 {
		sp.Fuse = magic.Timer{Turns: span.Fuse, At: magic.AtSameStep}
	}
}
