package uesrpg

import (
	"cmp"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// land does what the part does, to a creature that has not avoided it.
func (e *effect) land(c *magic.Cast, t *magic.Actor, damage int) {
	if bond, ok := e.sunders(t); ok {
		t.Note(banished, 0, "loses the "+bond.Kind+", which is sent home")
		lift(t, func(old magic.Condition) bool { return old.Name == summoner && old.Spell == bond.Spell })
		return
	}
	if e.Damage != nil {
		e.hurt(c, t, damage)
	}
	if e.Drain != nil {
		e.drain(c, t)
	}
	if e.Heal != nil {
		t.Heal(e.Pool, rollAmount(c, "healing", e.Heal))
	}
	if e.Dispel > 0 {
		e.dispel(c, t)
	}
	strength := e.strength(c, t)
	if e.Cure != "" {
		e.cure(t, strength)
	}
	if e.corrodes() {
		e.corrode(t, strength)
	} else if e.Condition != "" && (strength > 0 || e.Strength == 0) {
		e.inflict(c, t, strength)
	}
	if e.Summon != "" {
		t.Inflict(e.binding(c, strength))
		if c.Marked(MarkRestrained) != 0 && !e.Opposed {
			t.Note(MarkRestrained, 1, "the summoned creature has 1 less maximum action point")
		}
	}
	if e.Recall != "" {
		t.Note("recall", 0, "returns to a mark")
	}
	if e.Note != "" {
		t.Note("effect", strength, e.Note)
	}
}

// markStrength is the mark on a lasting condition that holds what its dice gave.
const markStrength = "rolled"

func (p *Part) rollsStrength() bool {
	n, _, _ := p.Strength.Parts()
	return n > 0
}

// strength rolls the part's strength for one creature. One who has its condition
// already keeps the roll, or free upkeep would be a way to roll until it is high.
func (e *effect) strength(c *magic.Cast, t *magic.Actor) int {
	if e.rollsStrength() {
		for _, held := range met(t).Conditions {
			if n := held.Marks.Of(markStrength); n > 0 && held.Spell == c.Ref() && held.Name == e.Condition && held.Kind == e.Variant {
				return n
			}
		}
	}
	return c.Dice.Quantity("strength", e.Strength)
}

func rollAmount(c *magic.Cast, label string, amount *dice.Expr) int {
	return max(c.Dice.Total(label, amount), 0)
}

// struck returns how the target defended against the part, and the place in locations that it hit.
func (e *effect) struck(t *magic.Actor) (defense, at int) {
	if e.defensible {
		defense = t.Save.Power
	}
	if e.locates {
		at = min(defense>>locationShift&7, len(locations)-1)
	}
	return defense, at
}

func (e *effect) hurt(c *magic.Cast, t *magic.Actor, damage int) {
	defense, at := e.struck(t)
	loss := magic.Loss{N: max(damage, 0), Type: string(e.Type)}
	if defense&exposed != 0 {
		t.Step(&loss, "fumbled defense", e.most)
	}
	t.Step(&loss, "Overload", loss.N+c.Marked(MarkOverload))
	guard := block
	if defense&byWard != 0 {
		guard = "ward"
	}
	switch {
	case defense&blocked == 0:
	case e.Form.spreads():
		t.Step(&loss, guard, half(loss.N))
	case e.blockHolds(c, t, damage):
		t.Step(&loss, guard, 0)
	default:
		at = shieldArm
		t.Note("location", at, "the block is overwhelmed, and the shield arm takes the whole hit")
	}
	loss.Tags = locations[at].tags
	dealt := t.Lose(loss)
	if e.Absorb && !t.Self {
		feed(c, Health, half(dealt))
	} else if e.Absorb && e.Form.single() { // it has turned on its caster, and works as it would on anyone
		t.Heal(Health, half(dealt))
	}
}

func (e *effect) drain(c *magic.Cast, t *magic.Actor) {
	pool := cmp.Or(e.Pool, Magicka)
	had, tracked := t.State.Pool(pool)
	lost := t.Lose(magic.Loss{Pool: pool, N: rollAmount(c, "drain", e.Drain)})
	if tracked {
		lost = min(lost, had.Value)
	}
	if e.Absorb && t.Self {
		t.Heal(pool, lost)
	} else if e.Absorb {
		feed(c, pool, lost)
	}
}

func (e *effect) dispel(c *magic.Cast, t *magic.Actor) {
	ref := c.Ref()
	lift(t, func(old magic.Condition) bool {
		level := old.Marks.Of(markLevel)
		return level > 0 && level <= e.Dispel && old.Spell != ref
	})
}

// cure ends a condition. With a strength, it takes that much from the worst case of it instead.
func (e *effect) cure(t *magic.Actor, strength int) {
	if strength == 0 && e.Strength != 0 {
		return
	}
	var worst magic.Condition
	for _, old := range t.State.Conditions {
		if old.Name == e.Cure && (worst.Name == "" || old.Level > worst.Level) {
			worst = old
		}
	}
	lift(t, func(old magic.Condition) bool {
		return old.Name == e.Cure && (strength == 0 || old.Kind == worst.Kind)
	})
	if strength > 0 && worst.Level > strength {
		worst.Level -= strength
		t.Inflict(worst)
	}
}

// The kinds of Damaged that are no Location.
const (
	shield   = "shield"
	anyArmor = "armor" // in a spell: wherever it hits
)

// conjures reports whether the part calls up a weapon or a piece of armor.
func (p *Part) conjures() bool { return p.Condition == ConjuredArmor || p.Condition == conjuredWeapon }

// corrodes reports whether the part damages the armor or the shield that it hits.
func (p *Part) corrodes() bool { return p.Condition == Damaged && p.Variant == anyArmor }

func (e *effect) corrode(t *magic.Actor, strength int) {
	if defense, at := e.struck(t); defense&blocked != 0 {
		mar(t, shield, strength)
	} else {
		mar(t, string(locations[at].name), strength)
	}
}

// mar damages a piece of gear. That is no lasting magic, so the worst damage stands, and nothing dispels it.
func mar(t *magic.Actor, piece string, strength int) {
	if strength > level(&t.State, Damaged, piece) {
		t.Inflict(magic.Condition{Name: Damaged, Kind: piece, Level: strength})
	}
}

// inflict gives the condition, in place of any older copy and any that opposes it.
func (e *effect) inflict(c *magic.Cast, t *magic.Actor, strength int) {
	cond := magic.Condition{Name: e.Condition, Kind: e.Variant, Level: strength, Marks: e.marks}
	if strength > 0 {
		cond.Level += c.Marked(MarkReinforce)
	}
	if e.spell.Rounds > 0 || e.spell.Upkeep {
		if cond.Spell = c.Ref(); e.rollsStrength() {
			cond.Marks = append(slices.Clip(cond.Marks), magic.Amount{Name: markStrength, N: strength})
		}
	}
	if len(e.overrides) > 0 {
		lift(t, func(old magic.Condition) bool { return slices.Contains(e.overrides, old.Name) })
	}
	switch sheet := sheetOf(t); {
	case e.Condition == Damaged:
		mar(t, e.Variant, strength)
	case e.Condition == marked:
		oldest := slices.IndexFunc(t.State.Conditions, func(old magic.Condition) bool { return old.Name == marked })
		if t.State.Count(marked) >= max(sheet.bonus(&t.Before, Intelligence), 1) {
			forgotten := t.State.Conditions[oldest].Spell
			lift(t, func(old magic.Condition) bool { return old.Name == marked && old.Spell == forgotten })
		}
		t.Inflict(magic.Condition{Name: marked, Spell: c.Ref()})
	case e.Condition == banished, e.Condition == stabilized:
		cond.Marks = nil // it is done, and past dispelling
		t.Inflict(cond)
	case isFear(e.Condition) && e.Variant == "":
		sheet.frighten(t, cond)
	default:
		cond.Shift = sheet.shift(&cond)
		e.replace(t, cond)
	}
	if e.Condition == Emboldened {
		sheetOf(t).snapOut(t, func(fright) bool { return true })
	}
	if e.Absorb && e.Condition == Sapped {
		cond.Name = Bolstered
		e.replace(c.Caster, cond)
	}
}

// strongestHolds lists the conditions that the book makes traits, where a weaker copy leaves the stronger alone.
var strongestHolds = []string{Resistant, Weakened, Absorbing, "flying", "telekinetic", "camouflaged", "muffled"}

// replace gives a condition in place of any older copy that a spell gave.
func (e *effect) replace(t *magic.Actor, cond magic.Condition) {
	// The new one goes on first, so that a pool whose maximum both raise loses nothing.
	if t.Inflict(cond); len(t.State.Conditions) == 1 {
		return
	}
	anyVariant := cond.Name == Fortified && !e.rules.FortifiesCoexist
	lift(t, func(old magic.Condition) bool {
		if old.Name != cond.Name || old.Kind != cond.Kind {
			return old.Name == cond.Name && anyVariant
		}
		return old.Spell != cond.Spell && old.Marks.Of(markLevel) > 0 && (old.Level <= cond.Level || !slices.Contains(strongestHolds, cond.Name))
	})
}

// shift is how far a condition moves the maximum of a pool.
func (c *creature) shift(cond *magic.Condition) magic.Amount {
	load := func(change int) magic.Amount {
		return magic.Amount{Name: Stamina, N: loads[c.Encumbrance].stamina - loads[c.load(change)].stamina}
	}
	switch {
	case cond.Name == Fortified && cond.Kind == string(Intelligence):
		return magic.Amount{Name: Magicka, N: cond.Level}
	case cond.Name == Fortified && cond.Kind == string(Endurance):
		return magic.Amount{Name: Health, N: half(c.Endurance+cond.Level) - half(c.Endurance)}
	case c.Stamina == 0:
	case cond.Name == Burdened:
		return load(1)
	case cond.Name == Lightened:
		return load(-1)
	}
	return magic.Amount{}
}
