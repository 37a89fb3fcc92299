package uesrpg

import (
	"cmp"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// What a spell with Upkeep asks of its caster, in [magic.Active.Hold].
const (
	holdUpkeep    = "upkeep"
	holdUndivided = "undivided upkeep" // it lists no duration, so casting another spell forfeits the renewal
)

type duration struct {
	*prepared
	span  magic.Span
	cloak *effect // on its wearer, to be replaced or dispelled like any other
}

func newDuration(p *prepared) *duration {
	spell := &p.spell
	span := magic.Span{Level: spell.Level, Renews: spell.Upkeep, Keep: p.casting.Upkeep}
	if spell.Rounds > 0 || spell.Upkeep {
		span.Timer = magic.Timer{Turns: max(spell.Rounds, 1), At: magic.AtSameStep}
	}
	span.Open = spell.marks() && span.Instant()
	if spell.Upkeep {
		if span.Hold = holdUpkeep; spell.Rounds == 0 {
			span.Hold = holdUndivided
		}
	}
	if spell.Mindlock > 0 {
		span.Shift = magic.Amount{Name: ActionPoints, N: -spell.Mindlock}
	}
	switch {
	case spell.hasForm(Rune):
		span.Charges, span.Text = 1, "until set off"
		if p.casting.Trigger != "" {
			span.Text += " (" + string(p.casting.Trigger) + ")"
		}
		if span.Fuse = p.casting.After; p.casting.Trigger == Proximity || p.casting.Within > 0 {
			span.Zone = magic.Zone{Enter: true}
		}
		if p.casting.Within > 0 {
			span.Zone.Near = meters(p.casting.Within)
		}
	case spell.hasForm(Cloak):
		span.Zone, span.WhileEffects = magic.Zone{CasterTurnEnd: true}, true
	case spell.hasForm(Storm), spell.hasForm(Wall):
		span.Zone = magic.Zone{Enter: true, StayInside: true}
	default:
		// A spell that was resisted can still be renewed, for another try.
		retries := spell.Upkeep && (spell.Attack || spell.any(func(p *Part) bool { return p.Test != "" }))
		span.WhileEffects = !span.Instant() && !retries && !spell.any(func(p *Part) bool { return p.Condition == "" && p.Summon == "" })
	}
	d := &duration{prepared: p, span: span}
	if i := slices.IndexFunc(spell.Parts, func(p Part) bool { return p.Form == Cloak }); i >= 0 {
		d.cloak = newEffect(p, Part{Effect: Effect{Condition: cloaked, Variant: cmp.Or(string(spell.Parts[i].Type), spell.Parts[i].Condition)}})
	}
	return d
}

func (d *duration) Lasts() magic.Span { return d.span }

func (d *duration) Start(c *magic.Cast, spell *magic.Active) bool {
	if finish(c); c.Plan.Cue == magic.Renew && d.spell.Attack {
		reveal(c.Caster)
	}
	switch {
	case spell == nil || spell.Delayed || !begins(c):
		return true
	case d.summons && d.span.Charges == 0 && len(d.spell.Parts) == 1:
		return keepsUp(&c.Caster.State, c.Ref(), summoner)
	case d.summons && d.span.Charges == 0 && !keepsUp(&c.Caster.State, c.Ref(), summoner):
		spell.Shift = magic.Amount{} // the other parts go on, with nothing to keep in line
	}
	if c.Marked(MarkRebounded) != 0 {
		spell.Keep = false
		return d.span.Zone == magic.Zone{}
	}
	if d.cloak != nil {
		d.cloak.inflict(c, c.Caster, 0)
	}
	return true
}

func (d *duration) Follow(cue magic.Cue, spell magic.Active, first, next *magic.Plan) bool {
	switch cue {
	case magic.Renew:
		next.Cost = &upkeep{d.prepared, newPrice(spell.Paid.Of(Magicka), false, d.spell.Attack), newPrice(0, false, false)}
		// A lasting area acts on whoever comes into it, and a bound creature does not test again.
		next.Effects = only(first.Effects, func(e *effect) bool { return !e.Form.lingers() && e.Summon == "" })
		next.Area = first.Area // the range must still hold
		return spell.Marks.Of(MarkRebounded) == 0 && spell.Charges == 0
	case magic.Trigger:
		next.Effects = only(first.Effects, func(e *effect) bool { return e.Form.lingers() })
		return d.span.Zone != magic.Zone{} && d.span.Charges == 0
	case magic.Release:
		if d.casting.Trigger != Timed && d.span.Fuse == 0 && !d.span.Zone.Enter {
			next.Cost = &detonation{newPrice(0, true, false)}
		}
		if a, ok := magic.As[*area](first.Area); ok {
			placed := *a
			placed.Extent = next.Area.Covers()
			next.Area = &placed
		}
	}
	return true
}

// only returns the effects to keep, with the first of them leading the defense.
// Those of another game are all kept.
func only(effects []magic.Effect, keep func(*effect) bool) []magic.Effect {
	var kept []magic.Effect
	var ours []*effect
	for _, e := range effects {
		if part, ok := magic.As[*effect](e); ok {
			if !keep(part) {
				continue
			}
			again := *part
			e, ours = magic.Rewrap(e, &again), append(ours, &again)
		}
		kept = append(kept, e)
	}
	unite(ours)
	return kept
}

// supersede forfeits the renewal of the spells that cannot outlive another cast.
func supersede(a *magic.Actor) {
	for i := range a.State.Active {
		spell := &a.State.Active[i]
		if ref := (magic.SpellRef{Caster: a.Name, ID: spell.ID}); spell.Hold == holdUndivided && !keepsUp(&a.State, ref, superseded) {
			a.Inflict(magic.Condition{Name: superseded, Kind: spell.Name, Spell: ref})
		}
	}
}

// upkeep is the cost of a renewal: what was really paid, with no second restraint.
type upkeep struct {
	*prepared
	paid, free price
}

func (u *upkeep) Price(c *magic.Cast) ([]magic.Amount, error) {
	caster, ref := c.Caster, c.Ref()
	if err := unable(caster, disabling(&caster.State)); err != nil {
		return nil, err
	}
	if u.spell.Attack {
		if err := mayAttack(caster); err != nil {
			return nil, err
		}
	}
	if keepsUp(&caster.State, ref, superseded) {
		return nil, magic.Refuse(magic.Unable, "spell", "cast it again", "%s lists no duration, and %s has cast another spell since", c.Plan.Name, caster.Name)
	}
	if !u.spell.any(func(p *Part) bool { return p.Condition == Shielded }) {
		return u.paid.of(caster), nil
	}
	shielded := func(t *magic.Actor) bool { return keepsUp(&t.State, ref, Shielded) }
	if !shielded(caster) && !slices.ContainsFunc(c.Targets, shielded) {
		return nil, magic.Refuse(magic.Unable, "spell", "cast it again", "the barrier of %s is broken", c.Plan.Name)
	}
	if len(u.spell.Parts) > 1 { // a barrier does not carry the other parts for free
		return u.paid.of(caster), nil
	}
	return u.free.of(caster), nil
}

func (*upkeep) Settle(*magic.Cast) {}

// detonation is the cost of setting off a rune by hand, which is a Primary Action.
type detonation struct{ price }

func (d *detonation) Price(c *magic.Cast) ([]magic.Amount, error) {
	if turn := c.Plan.Turn; turn != "" && turn != c.Caster.Name {
		return nil, magic.Refuse(magic.Unable, "actor", "wait for it, or have the game master force it", "it is not %s's turn", c.Caster.Name)
	}
	return d.of(c.Caster), unable(c.Caster, idling(&c.Caster.State))
}

func (*detonation) Settle(*magic.Cast) {}
