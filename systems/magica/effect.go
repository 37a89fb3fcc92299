package magica

import (
	"cmp"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// The conditions that the book's schools give.
const (
	Ignited = "ignited" // burns for 1 fire damage as each turn starts
	Ward    = "ward"    // its Level is the points left, and its Kind any damage type that it was mixed against
	Blinded = "blinded"
)

// effect is all that one spell does to a target.
type effect struct {
	dc, reach int
	save      string // the name of the roll; empty if there is none
	dodged    *bool

	attack, sphere bool
	hostile        bool // to every target, and not only to those with darkvision
	helpful        bool
	dazzles        bool
	lingers        bool

	sum           *total
	losses        []magic.Loss // each is for the same damage
	vulnerability int
	conditions    []magic.Condition
	timer         magic.Timer
}

// caught is the Power of one who comes back into an area that has a hold on it already.
const caught = 1

var saveNames = map[Stat]string{Will: "Will save", Fortitude: "Fortitude save", Reflex: "Reflex save"}

func (w *weave) effect() *effect {
	s, sum := w.school, &w.sum
	e := &effect{
		dc: w.dc(), reach: w.reach, save: saveNames[s.saveStat()], dodged: w.Dodged,
		attack: s.is(Attack), sphere: s.is(Sphere), helpful: s.Helpful || s.is(Self), dazzles: sum.Dazzles, lingers: w.lingers(),
		sum: sum, vulnerability: w.rules.vulnerability(), timer: w.timer(),
	}
	damage := magic.Loss{Type: lower(s.DamageType), Tags: stokedTags}
	if s.is(HLT) { // with no pool named, it hurts another game's creature too
		e.losses = append(e.losses, damage)
	}
	if damage.Pool = Sanity; s.is(SAN) {
		e.losses = append(e.losses, damage)
	}
	for _, name := range w.conditions {
		e.conditions = append(e.conditions, magic.Condition{Name: name})
	}
	if sum.Wards.any() {
		dc := magic.Tally{{Name: wardDC, N: cmp.Or(sum.WardDC, hardest)}}
		e.conditions = append(e.conditions, magic.Condition{Name: Ward, Kind: w.wardType(), Marks: dc})
	}
	e.hostile = e.attack || len(e.losses) > 0 || !e.helpful && (len(w.conditions) > 0 || s.Save != "" && sum.Creates == "" && !sum.Dazzles)
	return e
}

// Share rolls the damage that the tiers add to the first point.
func (e *effect) Share(c *magic.Cast) int { return e.sum.Damage.roll(c, "damage") }

func (e *effect) blinds(t *magic.Actor) bool { return e.dazzles && sheetOf(t).Darkvision }

func (e *effect) threatens(t *magic.Actor) bool { return e.hostile || !e.helpful && e.blinds(t) }

func (e *effect) Resist(c *magic.Cast, t *magic.Actor) magic.Save {
	if beyond(t.Distance, e.reach) {
		t.Note("faded", e.reach, "the spell fades %d inches from its caster")
		return magic.Save{Avoided: true}
	}
	if c.Plan.Cue == magic.Trigger && slices.ContainsFunc(t.State.Conditions, func(held magic.Condition) bool { return held.Spell == c.Ref() }) {
		return magic.Save{Power: caught}
	} else if !e.threatens(t) {
		return magic.Save{}
	}
	far := cmp.Or(t.Distance, c.Plan.Distance)
	projectile := e.attack && beyond(far, 1)
	if projectile {
		t.Note("projectile", 0, "the attack is a projectile")
	} else if e.attack && far != (space.Length{}) { // with no distance, it may be either
		t.Note("melee", 0, "the attack is in melee")
	}
	switch {
	case t.Covered && (e.sphere || projectile) && agrees(t, &coverChoice, nil), e.attack && agrees(t, &dodgeChoice, e.dodged):
		return magic.Save{Avoided: true}
	case e.save == "" || !agrees(t, &saveChoice, nil):
		return magic.Save{}
	}
	saved := passes(t, e.save, 1, e.dc)
	return magic.Save{Grade: magic.GradeOf(saved), Avoided: saved}
}

func (e *effect) Apply(c *magic.Cast, t *magic.Actor, extra int) bool {
	if t.Save.Avoided || t.Save.Power == caught {
		return false
	}
	var blow magic.Loss
	if len(e.losses) > 0 { // a ward that is raised against it keeps the conditions off too
		blow = e.losses[0]
		blow.N = 1 + extra
		t.Offer(magic.Blow, &blow)
	}
	if e.threatens(t) && t.State.Has(Ward) {
		if blow.N > 0 {
			strikeWard(t, blow.Type)
			t.Step(&blow, Ward, 0)
			t.Deduct(blow)
		}
		t.Note("warded", 0, "a ward keeps the spell off")
		return false
	}
	own := heat{e.sum.IgnitedDamage.roll(c, "extra fire damage"), e.sum.IgnitedVulnerable}
	for i, loss := range e.losses {
		if loss.N = 1 + extra; i == 0 {
			loss = blow
		}
		if burning, ok := heatOf(&t.State); ok && loss.Type == fire {
			burning.hottest(own).stoke(t, &loss, true, e.vulnerability)
		}
		t.Lose(loss)
	}
	e.mend(t, e.sum.Heal.roll(c, "healing"))
	for _, cond := range e.conditions {
		e.inflict(c, t, cond, own)
	}
	if e.blinds(t) {
		e.inflict(c, t, magic.Condition{Name: Blinded}, own)
	}
	// A creature that merely stands in a light is not affected by it.
	return e.threatens(t) || e.sum.Heal.any() || len(e.conditions) > 0 || !e.sphere && !e.dazzles
}

func (e *effect) mend(t *magic.Actor, n int) {
	if n == 0 {
		return
	}
	if t.Heal("", n); e.sum.HealEase > 0 {
		strain := magic.Loss{Pool: Sanity, Tags: directTags}
		t.Step(&strain, "healing", n)
		t.Step(&strain, "Health checks", failures(t, "Health check", n, max(sheetOf(t).healthDC()-e.sum.HealEase, easiest)))
		t.Lose(strain)
	}
}

func (e *effect) inflict(c *magic.Cast, t *magic.Actor, cond magic.Condition, own heat) {
	cond.Spell, cond.Timer = c.Ref(), e.timer
	switch cond.Name {
	case Ward:
		if len(cond.Marks) > 0 { // or it is a tier's condition of that name, with no points
			if cond.Level = e.sum.Wards.roll(c, "wards"); cond.Level == 0 {
				return
			}
		}
		t.Cure(Ward)
	case Ignited:
		cond.Marks = own.marks()
		// Flames do not stack, so the caster need not keep paying for an older, milder fire.
		t.CureFunc(func(old magic.Condition) bool {
			return old.Name == Ignited && old.Spell.Caster == cond.Spell.Caster && own.hottest(readHeat(old.Marks)) == own
		})
	}
	t.Inflict(cond)
}
