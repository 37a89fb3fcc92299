package srd

import (
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// Concentration is the Hold of an active spell that takes concentration, or is still being cast.
const Concentration = "concentration"

// concentration returns the ID of the spell that a creature concentrates on, or 0.
func concentration(s *magic.State) int {
	for i := range s.Active {
		if s.Active[i].Hold == Concentration {
			return s.Active[i].ID
		}
	}
	return 0
}

func loseFocus(a *magic.Actor, why string) { a.End(concentration(&a.State), why) }

type duration struct {
	*ready
	span magic.Span
}

func (s *ready) duration() duration {
	level := s.slots[0].level
	for _, l := range s.Longer {
		if level >= l.Slot {
			s.Duration, s.Concentration = l.Duration, l.Concentration
		}
	}
	if s.Waits && s.casting.AtOnce {
		s.Duration, s.Concentration = s.Glows, false
	}
	span := magic.Span{Timer: magic.Timer{Turns: s.Duration.turns()}, Open: s.Duration.open(), Level: level}
	s.lasts = !span.Instant()
	if span.Instant() && s.Again != "" { // what it made keeps for a day
		span.Timer.Turns = magic.Day
	}
	if !s.casting.Again {
		span.Casting = s.CastingTime.turns() + 10*magic.Minute*oneIf(s.casting.Ritual)
	}
	if span.Open {
		span.Text = lower(string(s.Duration))
	}
	if s.Concentration {
		span.Text, span.Hold, span.BrokenBy = "concentration, up to "+span.String(), Concentration, breaksConcentration
	} else if s.Fragile {
		span.BrokenBy = []string{magic.Dying, magic.Dead}
	}
	if s.Waits && !s.casting.AtOnce {
		span.Fuse, span.Bursts = span.Timer.Turns, s.Concentration
		span.Charges, span.Timer.Turns, span.Open = 1, s.Glows.turns(), false
	}
	if s.in(OnArea) && !s.in(OnCast) && !s.casting.AtOnce {
		span.Text = span.String() + "; it acts later, and atOnce gives those odds"
	}
	// With no area and no later use, the spell is only what it keeps on its targets.
	span.WhileEffects = (s.Shape.Kind == "" || s.Targets > 0) && s.Again == "" && !span.Instant() &&
		(len(s.Effects) == 0 && s.Shape.Kind == "" && s.Duration.turns() != 1 || s.has(func(e *Effect) bool {
			return e.Temporary != nil || slices.ContainsFunc(e.Conditions, func(c Condition) bool { return s.keeps(&c) })
		}))
	in := func(cause Cause) bool { return slices.Contains(s.Zone, cause) }
	span.Zone = magic.Zone{
		Enter: in("enter") || in("inside"), StartInside: in("turnStart"), EndInside: in("turnEnd"), CasterTurnEnd: in("casterTurnEnd"),
		Move: in("move"), Leave: in("leave") || in("inside"), Overtake: in("inside"), OncePerTurn: in("enter") && !in("turnEnd"),
	}
	return duration{s, span}
}

func (d duration) Lasts() magic.Span { return d.span }

// replaced returns the ID of the spell whose concentration this cast takes over, or 0.
func (s *ready) replaced(c *magic.Cast) int {
	long := s.pool == "" || s.casting.Ritual
	if !s.Concentration && !long || c.Plan.Joins != 0 {
		return 0
	}
	return concentration(&c.Caster.Before)
}

// makeWay ends the caster's spells that cannot last beside this one.
func (s *ready) makeWay(c *magic.Cast) {
	c.Caster.End(s.replaced(c), "concentration goes to "+s.Name)
	if !s.Unique || s.again(c) != nil {
		return
	}
	for _, old := range c.Caster.State.Active {
		if old.Name == s.Name && !old.Casting {
			c.Caster.End(old.ID, "it is cast again")
		}
	}
}

// used reports whether this cast turns on a target an effect that can be used again.
func (s *ready) used(c *magic.Cast) bool {
	return len(c.Targets) > 0 && s.has(func(e *Effect) bool { return e.happens(OnAgain) && s.due(c, e) })
}

func (d duration) Start(c *magic.Cast, spell *magic.Active) bool {
	cue, caster := c.Plan.Cue, c.Caster
	if cue == magic.Begin && spell != nil {
		d.makeWay(c)
		spell.Hold, spell.BrokenBy = Concentration, breaksConcentration
		return true
	}
	fresh := cue == "" && c.Plan.Joins == 0 || cue == magic.Finish
	if len(caster.Before.Conditions) > 0 && (cue == "" || cue == magic.Finish) {
		hostile := len(c.Targets) > 0 && d.has((*Effect).harmful)
		lift(caster, func(cond magic.Condition) bool {
			ends := fresh && marked(onCasting)(cond) || hostile && marked(onAttacking)(cond) && (cond.Name == "sanctuary" || d.has((*Effect).attacks))
			return ends && cond.Spell != c.Ref()
		})
	}
	if spell == nil {
		return true
	}
	if fresh {
		spell.Level = c.Marked(slotMark)
		// A spell of one round that takes concentration is for the caster's next turn.
		if d.Concentration && d.Duration.turns() == 1 {
			spell.Timer = magic.Timer{Turns: 1 + oneIf(c.Plan.Turn == caster.Name), At: magic.AtTurnEnd}
		}
		if d.has(func(e *Effect) bool { return len(e.Rounds) > 0 || e.Rule == Builds }) {
			caster.Inflict(magic.Condition{Name: gathering, Level: 1, Spell: c.Ref(), Marks: magic.Tally{{Name: slotMark, N: spell.Level}}})
		}
	}
	spent := oneIf(d.Uses > 0 && d.used(c))
	for i := 0; i < len(c.Targets) && d.Spends > 0; i++ {
		was, now := healthOf(&c.Targets[i].Before), healthOf(&c.Targets[i].State)
		spent += was.points + was.temporary - now.points - now.temporary
	}
	if spent <= 0 {
		return true
	}
	if spell.Marks = counted(spell.Marks, "spent", spent); spell.Marks.Of("spent") >= d.Uses+d.Spends {
		caster.End(spell.ID, "it is used up")
		return !fresh
	}
	return true
}

func (duration) Follow(magic.Cue, magic.Active, *magic.Plan, *magic.Plan) bool { return true }

// round returns which round of the spell this is, from 1.
func round(c *magic.Cast) int {
	cond, _ := c.Caster.Before.Condition(gathering)
	return max(cond.Level*oneIf(cond.Spell == c.Ref()), 1)
}
