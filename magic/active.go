package magic

import (
	"encoding/json"
	"slices"
)

// An Active is the record of a spell that is up, kept in its caster's [State].
// The fields that it shares with [Span] start as copies of those.
type Active struct {
	ID      int      `json:"id"`
	Name    string   `json:"name"`
	Targets []string `json:"targets,omitempty"` // whom it was cast on

	Casting  bool     `json:"casting,omitempty"` // the casting is not finished; Timer says when it will be
	Delayed  bool     `json:"delayed,omitempty"` // it has yet to take effect; see [Cast.Delay]
	Timer    Timer    `json:"timer,omitzero"`
	Renewals int      `json:"renewals,omitempty"`
	Keep     bool     `json:"keep,omitempty"`
	Charges  int      `json:"charges,omitempty"`
	Hold     string   `json:"hold,omitempty"`
	BrokenBy []string `json:"brokenBy,omitempty"`
	Level    int      `json:"level,omitempty"`
	Shift    Amount   `json:"shift,omitzero"`

	// How the cast went. Later moments in the spell's life reuse these.
	Difficulty int    `json:"difficulty,omitempty"`
	Result     Result `json:"result,omitzero"`
	Marks      Tally  `json:"marks,omitempty"`
	Paid       Tally  `json:"paid,omitempty"`

	// Data is whatever else its game keeps with the spell. Replace it; never change it in place.
	Data json.RawMessage `json:"data,omitempty"`
}

func (a *Active) brokenBy(condition string) bool {
	return condition == Dead && (a.Hold != "" || a.Casting) || slices.Contains(a.BrokenBy, condition)
}

// Ref names the spell that is being cast. A [Condition] that holds it ends with
// the spell, and at once if the spell is instant or fails to start.
func (c *Cast) Ref() SpellRef {
	if c.Plan.Joins != 0 {
		return SpellRef{c.Caster.Name, c.Plan.Joins}
	}
	return SpellRef{c.Caster.Name, c.Caster.Before.LastID + 1}
}

// start is the last step of a cast.
func (c *Cast) start() {
	caster, ref := c.Caster, c.Ref()
	if c.putOff() {
		ref.ID = caster.Before.LastID + 1
	}
	late := c.lateAddition()
	if late != 0 {
		caster.End(late, "it goes off")
	}
	spell, fresh := c.record(ref.ID)
	why := c.advance(spell)
	shown := spell
	if c.instant && (c.Delayed() || c.Plan.Cue == Land && late == 0) { // an instant's Duration expects no record
		shown = nil
	}
	if !c.Plan.Duration.Start(c, shown) && (shown != nil || spell == nil) || fresh && c.broken(spell) {
		why = "it could not be kept up"
	} else if fresh && c.spent(ref) {
		why = "nothing of it is left"
	}
	switch i := caster.State.spell(ref.ID); {
	case spell == nil && c.Plan.Joins == 0 && c.Plan.Cue != Acting: // an Action's ref may be a namesake's spell
		c.ended = append(c.ended, ref)
	case spell == nil:
	case why != "" && i >= 0:
		caster.End(ref.ID, why)
	case why != "":
		caster.record(Event{Kind: Ended, Name: spell.Name, Text: why})
		c.ended = append(c.ended, ref)
	case fresh || i >= 0:
		caster.keep(spell)
		c.kept = ref.ID
	}
	if c.Plan.Joins != 0 && caster.State.spell(ref.ID) < 0 {
		c.ended = append(c.ended, ref)
	}
	if c.afflict(); c.kept != 0 && caster.State.spell(c.kept) < 0 {
		c.kept = 0
	}
	c.sweep()
}

// putOff reports whether a new cast is delayed. It waits in a record of its own, even if it adds to another spell.
func (c *Cast) putOff() bool { return c.Plan.Cue == "" && c.Delayed() }

// lateAddition returns the ID of the delayed cast that is now adding to another spell, or 0.
func (c *Cast) lateAddition() int {
	if c.Plan.Cue == Land {
		if r, ok := As[*repeat](c.Plan.Check); ok && r.spell.Delayed && r.spell.ID != c.Plan.Joins {
			return r.spell.ID
		}
	}
	return 0
}

// spent reports whether a new spell that lasts only while its effects do took hold of none of its targets.
func (c *Cast) spent(ref SpellRef) bool {
	if !c.fleeting() || c.holding {
		return false
	}
	for i := range c.actors {
		if c.actors[i].State.keptUpBy(ref) {
			return false
		}
	}
	return true
}

// fleeting reports whether the cast's targets decide if its spell starts.
func (c *Cast) fleeting() bool {
	return c.span.WhileEffects && c.span.Charges == 0 && len(c.aimedAt()) > 0 && c.Plan.Cue != Begin && !c.Delayed()
}

func (s *State) keptUpBy(ref SpellRef) bool {
	for i := range s.Conditions {
		if s.Conditions[i].Spell == ref {
			return true
		}
	}
	return false
}

// record returns the record of the cast's spell, if it has one, and whether it is new.
func (c *Cast) record(id int) (spell *Active, fresh bool) {
	spell = &c.active
	if c.Plan.Joins != 0 && c.Plan.Cue != Finish && !c.putOff() {
		var ok bool
		if *spell, ok = c.Caster.State.Spell(id); !ok {
			return nil, false
		}
		return spell, false
	}
	span := &c.span
	switch {
	case c.Plan.Cue == Begin:
		*spell = Active{Casting: true, Timer: Timer{Turns: span.Casting}, BrokenBy: stopsCasting}
	case c.Delayed():
		marks := slices.DeleteFunc(copied(c.marks), func(m Amount) bool { return m.Name == markDelayed || m.Name == markDelay })
		*spell = Active{
			Delayed: true, Charges: 1, Timer: wholeRounds(c.Marked(markDelay)), Level: span.Level,
			Difficulty: c.Difficulty.Value, Result: c.Result, Marks: copied(marks), Paid: c.cost(),
		}
		spell.Result.TakesEffect = true
	case !c.Result.TakesEffect || c.instant:
		return nil, false
	default:
		*spell = Active{Difficulty: c.Difficulty.Value, Result: c.Result, Marks: c.slabs.amounts.copy(c.marks), Paid: c.cost()}
		spell.start(span)
	}
	spell.ID, spell.Name = id, c.Plan.Name
	return spell, true
}

func (a *Active) start(span *Span) {
	a.Keep, a.Charges, a.Hold, a.BrokenBy, a.Level, a.Shift = span.Keep, span.Charges, span.Hold, span.BrokenBy, span.Level, span.Shift
	if a.Delayed, a.Timer = false, span.Timer; span.Charges > 0 {
		a.Timer = Timer{}
	}
}

var stopsCasting = []string{Unconscious, Incapacitated}

// advance moves a spell on by the cast's cue, and says why if that ends it.
func (c *Cast) advance(spell *Active) (why string) {
	if spell == nil {
		return ""
	}
	switch c.Plan.Cue {
	case Dismiss:
		return "dismissed"
	case Interrupt:
		return "interrupted"
	case Trigger:
		return ""
	case Renew:
		if !c.Result.TakesEffect {
			return "the renewal failed"
		}
		spell.Timer = c.span.Timer
		spell.Renewals++
		return ""
	case Land:
		if !spell.Delayed {
			break
		}
		if spell.start(&c.span); c.instant {
			return "it goes off"
		}
		spell.Targets = nil
	case Release:
		if spell.Timer.Turns == 0 {
			spell.Timer = c.span.Timer
		}
		if spell.Charges--; spell.Charges <= 0 && spell.Timer.Turns <= 0 && !c.span.Open {
			return "released"
		}
	}
	known := spell.Targets
	spell.Targets = slices.Clip(known)
	for _, t := range c.aimedAt() {
		if !slices.Contains(known, t.Name) {
			spell.Targets = append(spell.Targets, t.Name)
		}
	}
	return ""
}

// broken reports whether this cast gave its caster a condition that breaks the spell.
func (c *Cast) broken(spell *Active) bool {
	now, before := &c.Caster.State, &c.Caster.Before
	for i := range now.Conditions {
		if name := now.Conditions[i].Name; spell.brokenBy(name) && now.Count(name) > before.Count(name) {
			return true
		}
	}
	return false
}

// sweep ends what the ended spells were keeping up. It waits until every
// target is resolved, so that no target's fate depends on another's.
func (c *Cast) sweep() {
	for i := 0; i < len(c.ended); i++ { // curing may end more spells
		ref := c.ended[i]
		for j := range c.actors {
			if a := &c.actors[j]; len(a.State.Conditions) > 0 {
				a.CureFunc(func(cond Condition) bool { return cond.Spell == ref })
			}
		}
	}
}
