package srd

import (
	"cmp"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// The tags of a [magic.Loss] that the rules read.
const (
	Magical    = "magical"
	FromSpell  = "spell" // which is magical too
	Silvered   = "silvered"
	Adamantine = "adamantine"
	Critical   = "critical"  // it counts as two failed death saves
	Narrow     = "narrow"    // it hit by less than 5, so a Shield can still turn it
	Nonlethal  = "nonlethal" // it leaves at least 1 hit point

	// partial marks one part of a blow. The effect that deals it sees to what follows, once all have landed.
	partial = "partial"
)

var fromSpell, partOfBlow, partNonlethal = []string{FromSpell}, []string{FromSpell, partial}, []string{FromSpell, partial, Nonlethal}

// atZero is the Kind of the unconsciousness that comes with 0 hit points and goes with them.
const atZero = "0 hit points"

func (d Defense) covers(loss *magic.Loss) bool {
	switch d {
	case everything, Defense(loss.Type):
		return true
	case "spells":
		return loss.Is(FromSpell)
	case "nonmagical", "nonsilvered", "nonadamantine", "nonadamantine blades":
		physical := loss.Type == "piercing" || loss.Type == "slashing" || loss.Type == "bludgeoning" && d != "nonadamantine blades"
		pierced := d == "nonsilvered" && loss.Is(Silvered) || d != "nonsilvered" && d != "nonmagical" && loss.Is(Adamantine)
		return physical && !pierced && !loss.Is(Magical) && !loss.Is(FromSpell)
	}
	return false
}

// defenses says which of them the sheet and the conditions have against a loss.
func (c *creature) defenses(s *magic.State, loss *magic.Loss) (immune, resistant, vulnerable bool) {
	among := func(list []Defense) bool {
		return slices.ContainsFunc(list, func(d Defense) bool { return d != "" && d.covers(loss) })
	}
	immune, resistant, vulnerable = among(c.Immunities), among(c.Resistances), among(c.Vulnerabilities)
	for i := range s.Conditions {
		cond := &s.Conditions[i]
		t, named := conditions[cond.Name], cmp.Or(Defense(cond.Kind), everything).covers(loss)
		immune = immune || among(t.immune) || cond.Name == "immune" && named
		resistant = resistant || among(t.resists) || cond.Name == "resistant" && named
		vulnerable = vulnerable || cond.Name == "vulnerable" && named
	}
	return immune, resistant, vulnerable
}

// immune reports whether the creature ignores a condition or a type of damage.
func (c *creature) immune(s *magic.State, name string) bool {
	return slices.Contains(c.Immunities, Defense(name)) || slices.ContainsFunc(s.Conditions, func(cond magic.Condition) bool {
		return slices.Contains(conditions[cond.Name].immune, Defense(name)) || cond.Name == "immune" && cond.Kind == name
	})
}

func (c *creature) Take(a *magic.Actor, loss magic.Loss) int {
	if loss.Pool = cmp.Or(loss.Pool, HitPoints); loss.Pool != HitPoints || loss.Cause == magic.Payment {
		a.Deduct(loss)
		return loss.N
	}
	loss.Type = lower(loss.Type)
	immune, resistant, vulnerable := c.defenses(&a.State, &loss)
	if len(a.State.Conditions) > 0 && loss.Is(Narrow) && a.State.Has(shielded) && !a.Before.Has(shielded) {
		a.Step(&loss, "Shield", 0)
	}
	if immune {
		a.Step(&loss, "immunity", 0)
	}
	if resistant {
		a.Step(&loss, "resistance", loss.N/2)
	}
	if vulnerable {
		a.Step(&loss, "vulnerability", loss.N*2)
	}
	taken, was := loss.N, healthOf(&a.State)
	if was.temporary > 0 && taken > 0 {
		wear(a, temporary, taken)
		a.Step(&loss, temporary, taken-was.temporary)
	}
	if was.points > 0 && loss.N >= was.points && (loss.Is(Nonlethal) || a.State.Has(deathWard)) {
		a.Step(&loss, "last hit point", was.points-1)
	}
	a.Deduct(loss)
	if !loss.Is(partial) {
		c.reel(a, was, taken, loss.Is(Critical))
	}
	return taken
}

// health is a creature's hit points at one moment.
type health struct{ points, most, temporary int }

func healthOf(s *magic.State) (h health) {
	if i := slices.IndexFunc(s.Pools, func(p magic.Pool) bool { return p.Name == HitPoints }); i >= 0 {
		h.points, h.most = s.Pools[i].Value, s.Pools[i].Max
	}
	h.temporary = s.Count(temporary)
	return h
}

// reel sees to what follows a blow.
func (c *creature) reel(a *magic.Actor, was health, taken int, critical bool) {
	if taken <= 0 || a.State.Has(magic.Dead) {
		return
	}
	switch over := taken - was.temporary - was.points; {
	case was.most <= 0 || over < 0:
	case a.State.Points(HitPoints) > 0:
		a.Cure(deathWard)
	case over >= was.most:
		die(a)
	case was.points > 0 || !c.character():
		c.drop(a)
	default:
		c.drop(a)
		a.Cure(stable)
		nearDeath(a, "failed", 1+oneIf(critical))
	}
	if len(a.State.Conditions) > 0 {
		if a.State.Has("warding bond") {
			a.Note("warding bond", taken, "has a warding bond, whose caster takes %d damage too")
		}
		if a.State.Has("bleeding") {
			a.Inflict(magic.Condition{Name: "stunned", Timer: magic.Timer{Turns: 1, At: magic.AtTurnEnd}})
		}
		lift(a, marked(onDamage))
		c.struggle(a, saveOnDamage)
		c.struggle(a, easySaveOnDamage)
	}
	if concentration(&a.State) != 0 && !c.save(a, Constitution, test{need: max(10, taken/2)}) {
		loseFocus(a, "concentration is broken")
	}
}

func knockedOut(c magic.Condition) bool {
	return c.Name == magic.Dying || c.Name == stable || c.Name == magic.Unconscious && c.Kind == atZero
}

// drop is what 0 hit points do: a monster dies, and a character falls.
func (c *creature) drop(a *magic.Actor) {
	switch lift(a, marked(onDropping)); {
	case a.State.Has(magic.Dead):
	case !c.character():
		die(a)
	case !slices.ContainsFunc(a.State.Conditions, knockedOut):
		a.Inflict(magic.Condition{Name: magic.Unconscious, Kind: atZero})
		a.Inflict(magic.Condition{Name: magic.Dying})
	}
}

func die(a *magic.Actor) {
	if a.CureFunc(knockedOut); !a.State.Has(magic.Dead) {
		a.Inflict(magic.Condition{Name: magic.Dead})
	}
}

// nearDeath counts death saves that have "passed" or "failed". The third of either settles it.
func nearDeath(a *magic.Actor, count string, n int) {
	dying, _ := a.State.Condition(magic.Dying)
	switch marks := counted(dying.Marks, count, n); {
	case marks.Of("failed") >= 3:
		die(a)
	case marks.Of("passed") >= 3:
		a.Cure(magic.Dying)
	default:
		a.Replace(magic.Condition{Name: magic.Dying, Marks: marks})
		a.Note("death saves", marks.Of(count), "has "+count+" %d of 3 death saves")
	}
}

func (c *creature) deathSave(a *magic.Actor) {
	has := traitsOf(&a.State)
	t := test{
		name: "death save", bonus: has.saves + has.rolls, need: 10, luck: has.flags,
		advantage: has.good == every || has.flags&fullHealing != 0, disadvantage: has.bad == every,
	}
	total, grade := t.roll(a.Dice(), true)
	switch a.Tested(t.name, total, t.need, grade); grade {
	case magic.CriticalSuccess:
		a.Heal(HitPoints, 1)
	case magic.Success:
		nearDeath(a, "passed", 1)
	default:
		nearDeath(a, "failed", 1+oneIf(grade == magic.CriticalFailure))
	}
}

func (*creature) Heal(a *magic.Actor, pool string, n int) {
	if pool != "" && pool != HitPoints {
		a.Restore(pool, n)
	} else if name := hindrance(&a.State, noHealing); name != "" {
		a.Note("healing", n, "is "+name+", and regains no hit points")
	} else if a.Restore(HitPoints, n) > 0 {
		a.CureFunc(knockedOut)
	}
}

// hearten gives temporary hit points, which replace any fewer and never add up.
func hearten(a *magic.Actor, points magic.Condition) {
	if points.Name = temporary; points.Level > healthOf(&a.State).temporary {
		a.Cure(temporary)
		a.Inflict(points)
	}
}
