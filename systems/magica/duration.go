package magica

import (
	"strconv"

	"github.com/thaumkit/thaumkit/magic"
)

// Maintained is the Hold of an active spell that takes upkeep and can unravel.
const Maintained = "maintained"

// helpless lists the conditions in which nobody casts or maintains a spell.
var helpless = []string{magic.Unconscious, magic.Incapacitated}

type duration struct {
	span   magic.Span
	upkeep magic.Cost
	// What the rules leave to the table, for the record of the cast.
	creates, mixes string
}

func (w *weave) maintained() bool {
	return w.school.is(Effect) && w.school.Turns == 0 && !w.sum.Everlasting
}

func (w *weave) duration() magic.Duration {
	d := &duration{upkeep: magic.Fixed{{Name: w.pool(), N: w.tier}}}
	if w.sum.Creates != "" {
		d.creates = "creates " + w.sum.Creates
	}
	if w.secondary != nil && w.wardType() == "" {
		d.mixes = "the game master says how " + w.secondary.Name + " changes " + w.school.Name
	}
	// A spell that exists only on its targets has nothing left to keep up once they are rid of it.
	onTargets := w.sum.Creates == "" && (len(w.conditions) > 0 || w.sum.Wards.any() || w.sum.Dazzles)
	switch turns := w.school.Turns; {
	case w.maintained():
		d.span = magic.Span{
			Text:  "maintained for " + strconv.Itoa(w.tier) + " " + w.pool() + " a turn",
			Timer: magic.Timer{Turns: 1}, Renews: true, Keep: !w.Brief, WhileEffects: onTargets,
			Hold: Maintained, Level: w.tier, BrokenBy: helpless,
		}
	case w.sum.Everlasting:
		d.span = magic.Span{Text: "everlasting", Open: true, WhileEffects: onTargets}
	case turns > 0 && onTargets:
		d.span = magic.Span{Text: w.timer().String() + ", counted as each target's turn ends", Open: true, WhileEffects: true}
	case turns > 0:
		// What it creates stays for whole rounds, so that every target's count runs out first.
		d.span = magic.Span{Timer: magic.Timer{Turns: turns, At: magic.AtSameStep}}
	}
	if w.lingers() {
		d.span.Zone = magic.Zone{Enter: true, Overtake: true, OncePerRound: true}
	}
	return d
}

// lingers reports whether the spell leaves something in an area that acts on those who enter.
func (w *weave) lingers() bool {
	s := w.school
	return w.sum.Creates != "" && s.is(Effect) && s.count(Sphere, Line) > 0 && (w.sum.Dazzles || len(w.conditions) > 0 || s.count(HLT, SAN) > 0)
}

// timer is when a timed effect ends on a target.
func (w *weave) timer() magic.Timer {
	if w.school.Turns == 0 || w.sum.Everlasting {
		return magic.Timer{}
	}
	return magic.Timer{Turns: w.school.Turns, At: magic.AtTurnEnd}
}

func (d *duration) Lasts() magic.Span { return d.span }

func (d *duration) Start(c *magic.Cast, spell *magic.Active) bool {
	if spell != nil && spell.Hold == Maintained && spent(&c.Caster.State) {
		return false
	}
	if c.Plan.Cue != "" || !c.Result.TakesEffect {
		return true
	}
	if d.creates != "" {
		c.Caster.Note("creates", 0, d.creates)
	}
	if d.mixes != "" {
		c.Caster.Note("mixes", 0, d.mixes)
	}
	return true
}

func (d *duration) Follow(cue magic.Cue, _ magic.Active, _, next *magic.Plan) bool {
	if cue == magic.Renew {
		next.Cost = d.upkeep
	}
	return true
}
