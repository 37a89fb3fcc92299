package openadventure

import (
	"math"
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/magic"
)

// An Effect is what a spell does to each target that does not avoid it. How
// much comes from the check's Effect, which is its total less its DS.
//
// Damage and healing are permanent. Conditions and boosts end with a spell that
// lasts; an instant spell's conditions stay.
type Effect struct {
	Resist Attribute `json:"resist,omitempty" doc:"What a target rolls against the Effect to resist; a harmful area that lasts needs it"`

	Damage       Pool   `json:"damage,omitempty" doc:"The pool that loses the Effect, or the amount by which the target failed to avoid it"`
	WholeEffect  bool   `json:"wholeEffect,omitempty" doc:"A target that fails to avoid it loses the whole Effect"`
	IgnoresArmor bool   `json:"ignoresArmor,omitempty" doc:"Armor does not reduce the damage"`
	Nonlethal    bool   `json:"nonlethal,omitempty" doc:"Its Wounds force no Death Check"`
	NoWounds     bool   `json:"noWounds,omitempty" doc:"It can Incapacitate, but gives no Wounds"`
	AtZero       string `json:"atZero,omitempty" doc:"A condition for a target whose pool it empties, such as asleep"`

	Conditions []string `json:"conditions,omitempty" doc:"Conditions that it gives, such as grabbed or slowed"`
	Boosts     Score    `json:"boosts,omitempty" doc:"A score that rises by the Effect, up to the caster's Spellcasting Primary Attribute"`
	Restores   Pool     `json:"restores,omitempty" doc:"The pool that regains the Effect"`
	HealsWound bool     `json:"healsWound,omitempty" doc:"It heals one Wound"`
}

func (e *Effect) hostile() bool { return e.Damage != "" || len(e.Conditions) > 0 || e.Resist != "" }

func (e *Effect) empty() bool {
	return !e.hostile() && e.Boosts == "" && e.Restores == "" && !e.HealsWound
}

func (e *Effect) lossTags() (tags []string) {
	if e.IgnoresArmor {
		tags = append(tags, IgnoresArmor)
	}
	if e.Nonlethal {
		tags = append(tags, Nonlethal)
	}
	if e.NoWounds {
		tags = append(tags, NoWound)
	}
	return tags
}

// checkEffect also puts the names of conditions in lower case.
func (s *Spell) checkEffect(k *Casting) error {
	e := &s.Effect
	e.AtZero = conditionName(e.AtZero)
	for i, name := range e.Conditions {
		if e.Conditions[i] = conditionName(name); e.Conditions[i] == "" {
			return invalid("spell.effect.conditions", "name it or leave it out", "one is blank")
		}
	}
	switch {
	case e.Damage == "" && (e.WholeEffect || e.AtZero != "" || len(e.lossTags()) > 0):
		return invalid("spell.effect.damage", "use body, mind or spirit", "the effect describes damage but names no pool")
	case e.Boosts.countsWounds():
		return invalid("spell.effect.boosts", "use an attribute, a defense or reaction", "Wounds cannot be boosted")
	case e.Boosts != "" && !s.Duration.lasts() && k.Joins == 0:
		return invalid("spell.duration", "use one round or maintainable", "a boost lasts only as long as its spell")
	case e.Resist == "" && e.hostile() && s.Area.Shape != "" && (s.Duration.lasts() || k.Joins != 0):
		return invalid("spell.effect.resist", "name the attribute that the Guide calls for", "those in a lasting area must be able to resist it")
	}
	return nil
}

func conditionName(s string) string { return strings.ToLower(strings.TrimSpace(s)) }

// A working is an Effect made ready.
type working struct {
	Effect
	tags     []string
	area     bool
	lasts    bool
	adds     bool // it is added to an area that is already up
	boostCap int

	leap    *magic.Choice // with the default first
	askLeap bool          // holding one's ground could be worth it, and the casting does not say
}

func newWorking(s *Spell, k *Casting, attribute int) *working {
	w := &working{
		Effect: s.Effect, tags: s.Effect.lossTags(), area: s.Area.Shape != "",
		lasts: s.Duration.lasts() || k.Joins != 0, adds: k.Joins != 0 && s.Area.Shape != "", boostCap: attribute, leap: &stay,
	}
	if k.Leap == nil && w.hostile() || k.Leap != nil && *k.Leap {
		w.leap = &leap
	}
	w.askLeap = k.Leap == nil && w.lasts && w.hostile()
	return w
}

// readsAnyEffect reports whether no Effect is so high that more would be all the same to the targets.
func (w *working) readsAnyEffect(c *magic.Cast) bool {
	return w.adds || w.Damage != "" || w.Restores != "" || w.Effect.Resist != "" || slices.ContainsFunc(c.Targets, isHidden) ||
		w.area && (w.leap == &leap || slices.ContainsFunc(c.Targets, func(t *magic.Actor) bool { return t.Answered(leap) }))
}

// says puts a yes-or-no choice if it is worth asking or has been answered, and otherwise takes its default.
func says(t *magic.Actor, choice *magic.Choice, ask bool) bool {
	if ask || t.Answered(*choice) {
		return t.Choose(*choice) == yes
	}
	return choice.Options[0] == yes
}

func (*working) Share(*magic.Cast) int { return 0 }

// Resist leaves in Power the points that the target is to lose or gain.
func (w *working) Resist(c *magic.Cast, t *magic.Actor) magic.Save {
	if absent(t) {
		return magic.Save{Avoided: true}
	}
	w, least := w.joined(c)
	effect, sheet := max(effectOf(c.Result, c.Marked(markEffect)), least), sheetOf(t)
	if t.Hidden {
		harder := unforeseen(c, t)
		if effect = max(effect-harder, 0); harder > 0 && c.Result.Total < c.Difficulty.Value+harder {
			return magic.Save{Avoided: true}
		}
	}
	if w.area && says(t, &barrier, t.Covered && !w.empty()) {
		return magic.Save{Avoided: true}
	}
	leaps := w.area && c.Plan.Cue != magic.Trigger && !t.Cornered &&
		helpless(&t.State) == "" && firstOf(&t.State, noLeaps) == "" && says(t, w.leap, w.askLeap)
	resists := w.Effect.Resist != "" && says(t, &resist, false)

	// Only the last check's shortfall can become damage.
	short, save := w.Damage != "" && !w.WholeEffect, magic.Save{Power: effect}
	if leaps && short && !resists {
		return sheet.fallShort(t, leapLabel, Reaction, effect)
	} else if leaps {
		if save.Grade = sheet.attempt(t, leapLabel, Reaction, effect); save.Grade.Passed() {
			return magic.Save{Grade: save.Grade, Avoided: true, Escaped: true}
		}
	}
	if resists && short {
		return sheet.fallShort(t, resistLabel, Score(w.Effect.Resist), effect)
	} else if resists {
		if save.Grade = sheet.attempt(t, resistLabel, Score(w.Effect.Resist), effect); save.Grade.Passed() {
			return magic.Save{Grade: save.Grade, Avoided: true}
		}
	}
	if w.Damage == "" && w.Restores == "" {
		save.Power = min(save.Power, w.boostCap) * oneIf(w.Boosts != "")
	}
	return save
}

const leapLabel, resistLabel = "leap clear", "resist"

// farDS is where a cap stops saving work. Only the far tail of an exploding
// Effect is this high, and the uncapped totals are worked out once for all of it.
const farDS = 100

// fallShort makes a check against an Effect, and leaves its shortfall in the Save's Power.
func (cr *creature) fallShort(t *magic.Actor, name string, s Score, effect int) magic.Save {
	d, ds := cr.against(&t.State, s, effect)
	judge := func(total int) magic.Save {
		grade := d.grade(total, ds)
		if t.Tested(name, total, ds, grade); grade.Passed() {
			return magic.Save{Grade: grade, Avoided: true, Escaped: name == leapLabel}
		}
		return magic.Save{Grade: grade, Power: max(ds-total, 0) * oneIf(effect > 0)}
	}
	switch limit := d.enough(ds); {
	case d.expr == nil:
		return judge(0)
	case limit > farDS:
		return t.RollSave(name, d.expr, math.MaxInt, judge)
	default:
		return t.RollSave(name, d.expr, limit, judge)
	}
}

func (w *working) Apply(c *magic.Cast, t *magic.Actor, _ int) bool {
	var spell magic.SpellRef
	if w, _ = w.joined(c); w.lasts {
		spell = c.Ref()
	}
	if t.Save.Avoided {
		if c.Plan.Cue == magic.Trigger && w.lasts && len(t.State.Conditions) > 0 {
			t.CureFunc(func(held magic.Condition) bool { return held.Spell == spell })
		}
		return false
	}
	if w.Damage != "" {
		w.damage(t)
	}
	if w.Restores != "" {
		t.Heal(w.Restores.orUsual(), t.Save.Power)
	}
	if w.HealsWound && !t.State.Has(magic.Dead) {
		mend(t)
	}
	// An area holds a creature until it would have to resist again. After the
	// cast, that may not be its next Turn, which can fall in the same Round.
	var timer magic.Timer
	if w.area && w.lasts && w.hostile() {
		timer.Turns = 1 + oneIf(c.Plan.Cue != magic.Trigger)
	}
	for _, name := range w.Conditions {
		t.Inflict(magic.Condition{Name: name, Spell: spell, Timer: timer})
	}
	if boost := min(t.Save.Power, w.boostCap); w.Boosts != "" && boost > 0 {
		t.Inflict(magic.Condition{Name: Boosted, Kind: string(w.Boosts), Level: boost, Spell: spell})
	}
	return true
}

func (w *working) damage(t *magic.Actor) {
	loss, from := magic.Loss{Pool: w.Damage.orUsual(), Tags: w.tags}, "Effect"
	if t.Save.Grade != "" && !w.WholeEffect {
		from = "shortfall"
	}
	if t.Step(&loss, from, t.Save.Power); t.Lose(loss) == 0 || w.AtZero == "" {
		return
	}
	if p, ok := t.State.Pool(sheetOf(t).poolFor(string(w.Damage))); ok && p.Value == 0 && p.Max > 0 {
		t.Inflict(magic.Condition{Name: w.AtZero})
	}
}

// orUsual leaves Body unnamed, so that it is the usual pool of a creature from another game.
func (p Pool) orUsual() string {
	if p == Body {
		return ""
	}
	return string(p)
}
