package uesrpg

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// What each part reads, so that the odds can merge the rest; see [magic.Reads].

// labels are the conditions that backfires give and no rule reads. One that a
// spell keeps up is always read, since its end may end the spell.
var labels = []string{"deafened", "drunk", inverted}

func isRead(c magic.Condition) bool {
	limb := (c.Name == crippled || c.Name == maimed) && c.Kind == ""
	return c.Spell.ID != 0 || len(c.Marks) > 0 || !limb && !slices.Contains(labels, c.Name)
}

// coarse leaves out Stamina, as what that lacks becomes fatigue.
func coarse(pool string) bool { return pool == Magicka || pool == Health }

// reading fills in what most parts read.
func reading(r magic.Reads) magic.Reads {
	if r.Held = func(spell *magic.Active) bool { return spell.Hold == holdUndivided }; r.Conditions == nil {
		r.Conditions = isRead
	}
	if r.Coarse == nil {
		r.Coarse = coarse
	}
	return r
}

func (k *cost) Reads() magic.Reads {
	return reading(magic.Reads{Coarse: func(pool string) bool { return coarse(pool) && (pool != Magicka || !k.rules.RestraintAffords) }})
}

// coarse allows for a drain that turns on its caster, and gives back what the pool had to lose.
func (e *effect) coarse(pool string) bool {
	return coarse(pool) && !(e.Absorb && e.Drain != nil && pool == cmp.Or(e.Pool, Magicka))
}

func (e *effect) Reads() magic.Reads {
	opposed := e.Summon != "" || slices.ContainsFunc(e.parts, func(p *effect) bool { return p.defensible })
	again := e.waits || e.Summon == "" && e.spell.Upkeep
	return reading(magic.Reads{Total: opposed, Rolls: opposed && again, Conditions: e.reads, Rebounds: e.rebounds, Alike: e.alike, Coarse: e.coarse})
}

func (e *effect) reads(c magic.Condition) bool {
	return isRead(c) || c.Name == e.Condition || c.Name == e.Cure || c.Name == e.Only || slices.Contains(e.overrides, c.Name)
}

func (e *effect) rebounds(t *magic.Actor) bool {
	c := t.Cast
	return e.Absorb || t.Before.Has(Reflecting) || len(t.Reactions) > 0 || e.Form == Pulse && t == c.Targets[0] ||
		c.Plan.Cue == magic.Renew && e.Condition != "" && keepsUp(&c.Caster.Before, c.Ref(), e.Condition)
}

// alike sets apart the first target of a part that has only one or reaches the caster too, and those whom a renewal knows by name.
func (e *effect) alike(a, b *magic.Actor) bool {
	c := a.Cast
	first := firstTarget(c)
	return c.Plan.Cue != magic.Renew && (e.Form.spreads() && e.Form != Pulse || a != first && b != first)
}

func (*creature) Reads() magic.Reads   { return reading(magic.Reads{Alike: sameSheet}) }
func (*check) Reads() magic.Reads      { return reading(magic.Reads{}) }
func (*detonation) Reads() magic.Reads { return reading(magic.Reads{}) }
func (b *backfire) Reads() magic.Reads { return reading(magic.Reads{Total: b.spell.Ritual}) }
func (*duration) Reads() magic.Reads   { return reading(magic.Reads{}) }
func (a *area) Reads() magic.Reads     { return reading(magic.Reads{Targets: a.only != ""}) }

// A barrier is renewed only while it stands on someone.
func (u *upkeep) Reads() magic.Reads {
	return reading(magic.Reads{Targets: u.spell.any(func(p *Part) bool { return p.Condition == Shielded })})
}

func sameSheet(a, b *magic.Actor) bool { return reflect.DeepEqual(sheetOf(a), sheetOf(b)) }

// isOwn reports whether these rules made a part of a Plan.
func isOwn(part any) bool {
	switch part.(type) {
	case *check, *cost, *backfire, *duration, *creature, *effect:
		return true
	}
	return false
}
