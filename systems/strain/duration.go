package strain

import (
	"cmp"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// Concentration is the Hold of a spell with that trait.
const Concentration = "concentration"

// A Category sets a spell's casting time and the unit of its duration.
type Category string

// The categories. The empty one is Invocation.
const (
	Invocation Category = "invocation" // an action; lasts for rounds
	Chant      Category = "chant"      // a minute; lasts for stretches of 10 minutes
	Ritual     Category = "ritual"     // 10 minutes; lasts for hours
	Seance     Category = "seance"     // an hour; lasts for hours
)

// Words lists the categories.
func (Category) Words() []string { return []string{"invocation", "chant", "ritual", "seance"} }

func (c Category) castingTime() int {
	switch c {
	case Chant:
		return magic.Minute
	case Ritual:
		return 10 * magic.Minute
	case Seance:
		return magic.Hour
	}
	return 0
}

func (c Category) unit() int {
	switch c {
	case Chant:
		return 10 * magic.Minute
	case Ritual, Seance:
		return magic.Hour
	}
	return 1
}

// duration keeps a spell's total Strain in its record's Level, for sustaining.
type duration struct {
	span        magic.Span
	caster      *creature
	quote       *quote
	sustain     *int
	expires     int
	noDismiss   bool
	weaponReach Feet
}

func newDuration(cr *creature, q *quote, spell *Spell, casting *Casting) *duration {
	span := magic.Span{
		Timer:  magic.Timer{Turns: spell.Duration * spell.Category.unit()},
		Open:   spell.lasts() && spell.Duration == 0,
		Renews: spell.sustainable(), Keep: casting.Sustain,
		Level: max(q.rest+q.delivery, 0),
	}
	if casting.ActionPoints == nil {
		span.Casting = spell.Category.castingTime()
	}
	if spell.Concentration {
		span.Hold, span.BrokenBy = Concentration, helpless
	}
	if spell.Invested {
		span.Shift = magic.Amount{Name: Strain, N: -span.Level}
	}
	if q.kind.waits() {
		span.Charges = max(int(q.targets), 1)
	}
	if spell.Zone && q.kind.aoe() {
		span.Zone = magic.Zone{Enter: true, StartInside: true, OncePerRound: true}
	}
	if spell.Concentration || spell.Invested {
		span.Text = span.String() + traits(spell)
	}
	return &duration{span, cr, q, spell.Sustain, casting.Expires, spell.NoDismiss, casting.WeaponReach}
}

func traits(spell *Spell) (s string) {
	if spell.Concentration {
		s += ", Concentration"
	}
	if spell.Invested {
		s += ", Invested"
	}
	return s
}

// Lasts returns the span.
func (d *duration) Lasts() magic.Span { return d.span }

func casts(cue magic.Cue) bool { return cue == "" || cue == magic.Finish }

// Start ends an older Concentration spell however the check went, and invests the total Strain.
func (d *duration) Start(c *magic.Cast, spell *magic.Active) bool {
	caster, holds := c.Caster, d.span.Hold != ""
	if holds && casts(c.Plan.Cue) {
		endConcentration(caster, "a new Concentration spell")
	}
	switch {
	case spell == nil:
	case c.Plan.Cue == magic.Begin:
		spell.BrokenBy = helpless
		setAid(caster, caster.State.Count(Aided), spell)
	case spell.Delayed:
		spell.Level = d.quote.total(c)
	case c.Plan.Cue == magic.Land:
		if stored, _ := caster.State.Spell(spell.ID); stored.Delayed {
			if spell.Level = stored.Level; holds {
				endConcentration(caster, "a new Concentration spell")
			}
			return d.settle(caster, spell)
		}
	case c.Plan.Cue == magic.Release:
		if stored, _ := caster.State.Spell(spell.ID); d.quote.kind == Imbue {
			spell.Targets = stored.Targets // the wielders, whom the next release is measured from
		}
		if d.expires > 0 {
			d.stopWaiting(caster, spell)
		}
	case casts(c.Plan.Cue):
		spell.Level = d.quote.total(c)
		return d.settle(caster, spell)
	}
	return true
}

// settle readies the record of a spell that has just taken effect, and reports whether its caster can keep it up.
func (d *duration) settle(caster *magic.Actor, spell *magic.Active) bool {
	if d.span.Hold != "" && d.caster.down(caster) {
		return false
	}
	if d.span.Shift.Name != "" {
		spell.Shift.N = -spell.Level
		if p, ok := caster.State.Pool(Strain); ok && (p.Max > 0 || d.caster.MaxStrain > 0) {
			noteExcess(caster, p.Value-p.Max+spell.Level)
		}
	}
	if d.expires > 0 {
		spell.Timer = magic.Timer{Turns: d.expires}
	}
	return true
}

// stopWaiting trades the timer of a Glyph or an Imbue that would fade for the spell's own.
func (d *duration) stopWaiting(caster *magic.Actor, spell *magic.Active) {
	switch lasts := d.span.Timer.Turns > 0 || d.span.Open; {
	case lasts && spell.Charges == d.span.Charges-1:
		spell.Timer = d.span.Timer
	case !lasts && spell.Charges == 0:
		caster.End(spell.ID, "released")
	}
}

func endConcentration(a *magic.Actor, why string) {
	all := a.State.Active
	for i := range all {
		if all[i].Hold == Concentration {
			a.End(all[i].ID, why)
		}
	}
}

// starting returns the span of the spell that a is in the middle of casting, or an instant one.
func starting(a *magic.Actor) magic.Span {
	if a == a.Cast.Caster && casts(a.Cast.Plan.Cue) {
		return a.Cast.Plan.Duration.Lasts()
	}
	return magic.Span{}
}

// Follow prices sustaining, ending early and an Imbue's release.
func (d *duration) Follow(cue magic.Cue, spell magic.Active, first, next *magic.Plan) bool {
	switch {
	case cue == magic.Renew:
		d.renew(&spell, first, next)
		return spell.Charges == 0 || spell.Charges < d.span.Charges // one that still waits has no duration to extend
	case cue == magic.Release && d.quote.kind == Imbue:
		reach := cmp.Or(d.weaponReach, Feet(spell.Marks.Of(wielderReach)), usualReach)
		next.Cost, next.Area = new(newOutlay(1, "", 0)), magic.Extent{Text: "the creature struck", Targets: 1, Range: reach.length(), Borne: true}
		next.Distance = space.Length{} // that was to the weapon
	case cue == magic.Dismiss && !spell.Casting && d.span.Hold == "":
		next.Cost = new(newOutlay(0, ReactionPoints, 1))
		return !d.noDismiss
	}
	return true
}

// renew makes next a second casting, for the spell's total or its Sustain (X).
// A part that was swapped for another game's runs again as it is.
func (d *duration) renew(spell *magic.Active, first, next *magic.Plan) {
	q := &quote{spell: magic.Amount{Name: "total Strain", N: spell.Level}, aidLowersDC: d.quote.aidLowersDC}
	if d.sustain != nil {
		q.spell = magic.Amount{Name: "Sustain", N: *d.sustain}
	}
	q.rest = q.spell.N
	next.Check, next.Cost, next.Mishap = first.Check, first.Cost, first.Mishap
	next.Duration = &sustaining{first.Duration, newCheck(d.caster, q, ""), &cost{outlay: newOutlay(0, ReactionPoints, 2), quote: q}}
}

// sustaining carries a renewal's terms to the first cast's check and cost,
// which a house rule may have wrapped.
type sustaining struct {
	magic.Duration
	check *check
	cost  *cost
}

func renewal(c *magic.Cast) (*sustaining, bool) {
	if c.Plan.Cue != magic.Renew {
		return nil, false
	}
	return magic.As[*sustaining](c.Plan.Duration)
}

// in returns the check that holds in a cast.
func (k *check) in(c *magic.Cast) *check {
	if s, ok := renewal(c); ok {
		return s.check
	}
	return k
}

// in returns the cost that holds in a cast.
func (k *cost) in(c *magic.Cast) *cost {
	if s, ok := renewal(c); ok {
		return s.cost
	}
	return k
}
