package strain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// A payload is the dice and conditions that a spell delivers.
type payload struct {
	damage, healing *dice.Expr
	conditions      []affliction
}

// An affliction is a condition that is ready to inflict.
type affliction struct {
	magic.Condition
	level, rounds dice.Quantity
	kept          bool // it ends with the spell
}

// working is what every hit of one cast has in common.
type working struct {
	die       *die
	save      string
	saveLabel string
	onSave    OnSave
	loss      magic.Loss

	usual, critical payload // by the caster's grade
	fumbled         payload // added by a critically failed save
	fumbledText     string
	doubles         bool // the spell lists nothing for such a save

	separate bool // each hit rolls its own damage
	hits     int
	shared   bool // the hits are shared out, not dealt in full to each target
	split    []int

	spare        []string
	sparesCaster bool
	seenOnly     bool
}

func newEffects(cr *creature, spell *Spell, casting *Casting, modifiers []Modifier) ([]magic.Effect, error) {
	kind, benefit, fumble := casting.Delivery.Kind, &spell.OnCriticalSuccess, &spell.OnCriticalFailure
	w := &working{
		die: &cr.die, save: word(spell.Save), onSave: cmp.Or(spell.OnSave, NoDamage),
		loss:        magic.Loss{Type: word(cmp.Or(casting.DamageType, spell.DamageType))},
		fumbledText: fumble.Text, doubles: !fumble.listed(),
		separate: spell.SeparateRolls || spell.Hits > 1, hits: max(spell.Hits, 1),
		shared: spell.Hits > 1 && kind == Remote, split: casting.Split,
		spare: casting.Spare, sparesCaster: kind == Aura && cr.rules.AuraSparesCaster, seenOnly: spell.SeenOnly,
	}
	w.saveLabel = word(strings.TrimSuffix(w.save, "save") + " save")
	if spell.IgnoresSoak {
		w.loss.Tags = []string{IgnoresSoak}
	}
	damage := []*dice.Expr{spell.Damage}
	for _, m := range modifiers {
		damage = append(damage, m.Damage)
	}
	var errs [3]error
	w.usual = payload{healing: spell.Healing, conditions: w.afflictions(spell, spell.Conditions)}
	w.usual.damage, errs[0] = sum(damage...)
	w.critical.conditions = slices.Concat(w.usual.conditions, w.afflictions(spell, benefit.Conditions))
	w.critical.damage, errs[1] = sum(w.usual.damage, benefit.Damage)
	w.critical.healing, errs[2] = sum(spell.Healing, benefit.Healing)
	w.fumbled = payload{damage: fumble.Damage, conditions: w.afflictions(spell, fumble.Conditions)}
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, magic.Refuse(magic.TooLarge, "spell", "use fewer dice", "its dice cannot be added up: %v", err)
	}
	var effects []magic.Effect
	for n := range w.hits {
		effects = append(effects, &hit{w, n})
	}
	if w.critical.healing != nil {
		effects = append(effects, &mend{w})
	}
	return effects, nil
}

// sum joins dice into one expression, so that the odds branch once on their total. It skips nil.
func sum(parts ...*dice.Expr) (*dice.Expr, error) {
	parts = slices.DeleteFunc(parts, func(e *dice.Expr) bool { return e == nil })
	if len(parts) < 2 {
		return cmp.Or(parts...), nil
	}
	terms := make([]string, len(parts))
	for i, e := range parts {
		terms[i], _, _ = strings.Cut(e.String(), "#") // a comment would swallow the rest
	}
	return dice.Parse(strings.Join(terms, "+"))
}

func (w *working) afflictions(spell *Spell, list []Condition) []affliction {
	ready := make([]affliction, len(list))
	for i, c := range list {
		a := &ready[i]
		a.Name, a.level, a.rounds, a.kept = word(c.Name), c.Level, c.Rounds, spell.Concentration || spell.lasts() && c.Rounds == 0
		if same(c.Name, PersistentDamage) {
			a.Name, a.Kind, a.level = PersistentDamage, w.loss.Type, cmp.Or(c.Level, 1)
		}
		if c.Rounds != 0 {
			a.Timer.At = magic.AtSameStep
		}
		if c.Lingering {
			a.Marks = magic.Tally{{Name: Lingering, N: 1}}
		}
	}
	return ready
}

func (w *working) payload(c *magic.Cast) *payload {
	if c.Result.Grade == magic.CriticalSuccess {
		return &w.critical
	}
	return &w.usual
}

// spares reports whether the spell passes over a creature in its area.
func (w *working) spares(t *magic.Actor) bool {
	return w.sparesCaster && t.Self || w.seenOnly && t.Unseen || listed(w.spare, t.Name)
}

// hitsOn returns how many of the spell's hits a target takes.
func (w *working) hitsOn(c *magic.Cast, t *magic.Actor) int {
	if w.spares(t) {
		return 0
	}
	i := -1
	if w.shared {
		i = slices.Index(c.Targets, t)
	}
	switch n := len(c.Targets); {
	case i < 0:
		return w.hits
	case len(w.split) == n:
		return w.split[i]
	default:
		return (w.hits + n - 1 - i) / n
	}
}

func rollPoints(c *magic.Cast, label string, e *dice.Expr) int {
	if e == nil {
		return 0
	}
	return min(max(c.Dice.Total(label, e), 0), magic.MaxPoints)
}

// A hit is the nth save and damage of a spell. Most spells have one.
type hit struct {
	*working
	n int
}

// Share rolls the damage, unless each hit has its own roll.
func (h *hit) Share(c *magic.Cast) int {
	if h.separate {
		return 0
	}
	return rollPoints(c, "damage", h.payload(c).damage)
}

// Resist opposes the Channeling total, even that of a failed check.
func (h *hit) Resist(c *magic.Cast, t *magic.Actor) magic.Save {
	if h.save == "" {
		return magic.Save{}
	} else if h.n >= h.hitsOn(c, t) {
		return t.Save
	}
	grade := h.die.test(t, h.saveLabel, saveBonus(t, h.save), c.Result.Total)
	return magic.Save{Grade: grade, Avoided: grade.Passed()}
}

// Apply deals the damage and the conditions that the save lets through.
func (h *hit) Apply(c *magic.Cast, t *magic.Actor, damage int) bool {
	saved, fumbled := t.Save.Avoided, t.Save.Grade == magic.CriticalFailure
	hits := h.hitsOn(c, t)
	if h.n+1 < hits {
		t.Save = magic.Save{} // the next hit has its own, and the odds need not keep this one apart
	}
	if h.n >= hits || saved && h.onSave == NoDamage {
		return false
	}
	p, from := h.payload(c), 0
	if h.separate {
		from = len(c.Dice.Log())
		damage = rollPoints(c, "damage", p.damage)
	}
	loss := h.loss
	if loss.N = damage; h.separate || len(c.Plan.Effects) == 1 { // or another effect's dice may be among them
		loss.N = cmp.Or(damageFaces(c.Dice.Log()[from:]), damage)
		t.Step(&loss, "modifier", damage)
	}
	switch {
	case saved && h.onSave == HalfDamage:
		t.Step(&loss, "save", damage/2)
	case fumbled && h.doubles:
		t.Step(&loss, "critically failed save", damage*2)
	case fumbled:
		t.Step(&loss, "critically failed save", damage+rollPoints(c, "critical damage", h.fumbled.damage))
	}
	if through := t.Lose(loss); saved {
		return through > 0
	}
	inflict(c, t, p.conditions)
	if fumbled {
		if inflict(c, t, h.fumbled.conditions); h.fumbledText != "" {
			t.Note("criticalFailure", 0, h.fumbledText)
		}
	}
	return true
}

// damageFaces adds up what the damage dice show.
func damageFaces(log []dice.Die) (n int) {
	for i := range log {
		if d := &log[i]; d.Label == "damage" && !d.Dropped && !d.Rerolled {
			n += d.Face
		}
	}
	return n
}

func inflict(c *magic.Cast, t *magic.Actor, list []affliction) {
	for i := range list {
		a := &list[i]
		cond := a.Condition
		cond.Level = c.Dice.Quantity(a.Name, a.level)
		cond.Timer.Turns = c.Dice.Quantity("rounds", a.rounds)
		if cond.Level == 0 && a.level != 0 || cond.Timer.Turns == 0 && a.rounds != 0 {
			continue
		}
		if a.kept {
			cond.Spell = c.Ref()
		}
		t.Inflict(cond)
	}
}

// mend is a spell's healing, which comes after its hits.
type mend struct{ *working }

// Share rolls the healing.
func (m *mend) Share(c *magic.Cast) int { return rollPoints(c, "healing", m.payload(c).healing) }

// Resist keeps the save of the hit before it.
func (*mend) Resist(_ *magic.Cast, t *magic.Actor) magic.Save { return t.Save }

// Apply heals a living target that did not save.
func (m *mend) Apply(_ *magic.Cast, t *magic.Actor, healing int) bool {
	if t.Save.Avoided || m.spares(t) || t.State.Has(magic.Dead) {
		return false
	}
	t.Heal("", healing)
	return true
}
