package srd

import (
	"cmp"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// effect is an Effect made ready, or one strike of a volley.
type effect struct {
	Effect
	*ready
	amount, second  *scale   // its roll, and that of a second type of damage
	levels, lasting []*scale // each condition's level and damage
	oneOf           []*effect
	strike, strikes int // which of a volley's it is, and how many the highest slot could give
}

// A Save's Power counts the times that an effect's dice are due, and above those the hits that they come from.
const hit = 1 << 8

// untouched is the Save of a target that an effect never reaches.
var untouched = magic.Save{Avoided: true, Power: -1}

func (s *ready) effects() (all []magic.Effect) {
	for i := range s.Effects {
		e := s.prepare(&s.Effects[i])
		e.strikes = max(e.Strikes+e.MoreStrikes*s.steps(s.slots[len(s.slots)-1].level), 1+oneIf(len(e.OneOf) > 0))
		for e.strike = range e.strikes {
			all = append(all, new(*e))
		}
	}
	// A spell that is the game master's still leaves its name on those whom it is cast on, to be seen and dispelled.
	if all == nil && s.Shape.Kind == "" && (s.Duration.turns() > 1 || s.Duration.open()) {
		all = append(all, s.prepare(&Effect{Conditions: []Condition{{Name: s.Name}}}))
	}
	return all
}

func (s *ready) prepare(data *Effect) *effect {
	e := &effect{Effect: *data, ready: s, amount: cmp.Or(data.Heal, data.Temporary, data.Maximum, data.Pool).scale(s.modifier)}
	for i := range data.Damage {
		*[]**scale{&e.amount, &e.second}[i] = data.Damage[i].scale(s.modifier)
	}
	for _, list := range [][]string{e.Only, e.Not, e.Weak, e.Cures} {
		for i := range list {
			list[i] = lower(list[i])
		}
	}
	for i := range data.Conditions {
		cond := &data.Conditions[i]
		cond.Name, cond.Kind, cond.Then = lower(cond.Name), lower(cond.Kind), lower(cond.Then)
		e.levels, e.lasting = append(e.levels, cond.Level.scale(s.modifier)), append(e.lasting, cond.Damage.scale(s.modifier))
	}
	for i := range data.OneOf {
		e.oneOf = append(e.oneOf, s.prepare(&data.OneOf[i]))
	}
	return e
}

// due reports whether an effect is part of this cast.
func (s *ready) due(c *magic.Cast, e *Effect) bool {
	if len(e.Rounds) > 0 && !slices.Contains(e.Rounds, round(c)) {
		return false
	}
	switch cue := c.Plan.Cue; {
	case cue == magic.Trigger || cue == magic.Release:
		return e.happens(OnArea)
	case cue == "" && c.Plan.Joins != 0:
		return e.happens(OnAgain) && (s.casting.Again || e.happens(OnCast))
	case s.casting.AtOnce && s.in(OnArea):
		return e.happens(OnArea)
	case s.casting.AtOnce:
		return e.happens(OnAgain) || s.Reach != Self
	}
	return e.happens(OnCast)
}

// grown is how many times the effect's amounts have grown in this cast.
func (e *effect) grown(c *magic.Cast) int {
	steps := e.steps(c.Marked(slotMark))
	if e.Rule == Builds {
		steps = min(steps+round(c)-1, maxSteps)
	}
	return steps
}

// apart reports whether each target has dice of its own.
func (e *effect) apart() bool { return e.attacks() || e.Strikes > 0 }

func (e *effect) Share(c *magic.Cast) int {
	if e.amount == nil || e.apart() || !e.due(c, &e.Effect) {
		return 0
	}
	return e.roll(c, hit+1)
}

// roll returns the effect's amount, with any second type of damage above it.
func (e *effect) roll(c *magic.Cast, power int) int {
	label, steps := "hit points", e.grown(c)
	if len(e.Damage) > 0 {
		label = "damage"
	} else if e.Heal != nil {
		label = "healing"
	}
	times := func(s sum) sum { return sum{s.n * (power % hit), s.sides, s.plus * max(power/hit, 1)} }
	n := times(e.amount[steps]).roll(c.Dice, label)
	if e.second != nil {
		n = min(n, pair-1) + pair*min(times(e.second[steps]).roll(c.Dice, label), pair-1)
	}
	return n
}

// fits reports whether the effect can do anything to a creature in some state.
func (e *effect) fits(c *magic.Cast, t *magic.Actor, s *magic.State) bool {
	sheet := sheetOf(t)
	switch {
	case len(e.Only) > 0 && !sheet.is(s, e.Only...), sheet.is(s, e.Not...), e.Immune != "" && sheet.immune(s, string(e.Immune)):
	case e.HitPoints > 0 && s.Points(HitPoints) > e.HitPoints:
	case e.Wits > 0 && sheet.score(Intelligence) < e.Wits, e.Wits < 0 && sheet.score(Intelligence) > -e.Wits:
	case e.Rule == Single && slices.Index(c.Targets, t) > 0, e.Rule == Darts && s.Has(shielded):
	case e.Spares && (t.Self || magic.Find(t.Name, e.casting.Spare) >= 0):
	case t.Self:
		return true
	default:
		walled := hindrance(s, untouchable) != "" && e.Rule != Dispels || e.barred(&c.Caster.Before, s)
		return !walled && (sheet.MagicImmunity == 0 || c.Marked(slotMark) > sheet.MagicImmunity)
	}
	return false
}

// barred reports whether a Globe of Invulnerability, which the caster is outside, keeps the spell from a target.
func (s *ready) barred(caster, target *magic.State) bool {
	globe, ok := target.Condition("globe")
	return ok && s.Level <= globe.Level && !slices.ContainsFunc(caster.Conditions, sameAs(globe))
}

func (e *effect) Resist(c *magic.Cast, t *magic.Actor) magic.Save {
	if old := (magic.SpellRef{Caster: c.Caster.Name, ID: e.replaced(c)}); old.ID != 0 {
		t.CureFunc(func(cond magic.Condition) bool { return cond.Spell == old })
	}
	if e.Rule == Darts && e.strike == 0 && !e.spent(c, t) {
		t.Offer(aboutToBeHit, nil)
	}
	tested := e.attacks() || e.Save != "" || e.Contest != ""
	switch {
	case !e.due(c, &e.Effect), e.Follows && (t.Save.Avoided || !tested), len(e.OneOf) > 0 && e.strike > 0, e.spent(c, t):
		return t.Save
	case !e.fits(c, t, &t.State), !e.Follows && e.turnedAside(c, t):
		return untouched
	}
	save, times := magic.Save{}, 1
	switch sheet := sheetOf(t); {
	case e.attacks():
		times = e.attack(c, t)
		save.Avoided = times == 0
	case e.Contest != "":
		save.Avoided = !e.contest(c, t)
	case e.Save != "" && !(e.Willing && (t.Self || e.casting.Willing)):
		roll := test{
			need: cmp.Or(e.DC, e.dc.Value), advantage: sheet.MagicResistance || e.casting.SaveAdvantage,
			disadvantage: e.casting.SaveDisadvantage || sheet.is(&t.State, e.Weak...),
		}
		if e.Save == Dexterity && !e.IgnoresCover {
			roll.bonus = e.cover(t)
		}
		save.Avoided = sheet.save(t, e.Save, roll)
		save.Grade = magic.GradeOf(save.Avoided)
	}
	if e.apart() && e.amount != nil {
		save.Power = times + hit*oneIf(times > 0 && e.amount[e.grown(c)].plus != 0)
		if e.strike > 0 && e.gathers(c, t) {
			save.Power += max(t.Save.Power, 0)
			save.Avoided = save.Power == 0
		}
	}
	if sides := len(e.OneOf) + 1; sides > 1 { // here Power says which it is, and the last face stands for two
		save.Power = c.Dice.Die("ray", sides)
	}
	return save
}

// spent reports whether a volley has no more strikes for the target.
func (e *effect) spent(c *magic.Cast, t *magic.Actor) bool {
	return e.Strikes > 0 && e.strike >= e.share(c, t, e.Strikes+e.grown(c)*e.MoreStrikes)
}

// gathers reports whether a volley's damage waits for its last strike.
func (e *effect) gathers(c *magic.Cast, t *magic.Actor) bool {
	steps := e.grown(c)
	return e.Strikes > 0 && e.amount[steps].n+e.amount[steps].plus >= 0 && e.steady(t, 2*e.amount[steps].most()*(e.Strikes+steps*e.MoreStrikes))
}

func (e *effect) Apply(c *magic.Cast, t *magic.Actor, n int) bool {
	save := t.Save
	switch {
	case save == untouched, !e.due(c, &e.Effect), e.Follows && !e.fits(c, t, &t.State):
		return false
	case len(e.OneOf) > 0:
		return e.pick(c, t)
	case e.Pool != nil && e.before(c, t) > n, save.Avoided && !e.Half:
		return false
	case e.gathers(c, t):
		if e.strike < e.strikes-1 {
			return false
		}
	case e.spent(c, t):
		return false
	}
	if e.apart() && e.amount != nil {
		n = e.roll(c, max(save.Power, 1))
	}
	return e.land(c, t, n, e.Save == Dexterity)
}

// pick applies one of the effects that a die chooses among.
func (e *effect) pick(c *magic.Cast, t *magic.Actor) bool {
	face := t.Save.Power
	if face > len(e.oneOf) {
		face = c.Dice.Die("ray", len(e.oneOf))
	} else if e.strike > 0 || face < 1 {
		return false
	}
	chosen, n := e.oneOf[face-1], 0
	if t.Save.Avoided && !chosen.Half {
		return false
	} else if chosen.amount != nil {
		n = chosen.roll(c, hit+1)
	}
	return chosen.land(c, t, n, e.Save == Dexterity)
}

// before adds up the hit points that a pool must cover to reach a target: its own, and those of all who are weaker.
func (e *effect) before(c *magic.Cast, t *magic.Actor) int {
	own, place := t.Before.Points(HitPoints), slices.Index(c.Targets, t)
	total := own
	for i, other := range c.Targets {
		if n := other.Before.Points(HitPoints); (n < own || n == own && i < place) && e.fits(c, other, &other.Before) {
			total += n
		}
	}
	return total
}

// land does what the effect does to a target that has not got clear of it.
func (e *effect) land(c *magic.Cast, t *magic.Actor, n int, dodged bool) (affected bool) {
	if len(e.Damage) > 0 {
		if n = e.hurt(c, t, n, dodged); n > 0 {
			defer t.Offer(hasBeenHurt, nil) // last, as the conditions may take its reaction away
		}
	}
	if t.Save.Avoided {
		return n > 0
	}
	affected = len(e.Damage) > 0 && (n > 0 || e.attacks()) || e.Effect.Text != "" && len(e.Damage) == 0
	switch e.Rule {
	case Kills:
		if affected = !t.State.Has(magic.Dead); t.State.Has(deathWard) {
			t.Cure(deathWard)
		} else if affected {
			t.Deduct(magic.Loss{Pool: HitPoints, N: t.State.Points(HitPoints)})
			die(t)
		}
	case Disintegrates:
		if h := healthOf(&t.State); n > 0 && h.most > 0 && h.points == 0 {
			die(t)
			t.Inflict(magic.Condition{Name: "dust"})
		}
	case Drains:
		c.Caster.Heal(HitPoints, n/2)
	case Revives:
		t.Cure(magic.Dead)
	case Dispels:
		affected = e.dispel(c, t)
	case Counters:
		affected = true
	}
	affected = e.cure(t) || affected
	if e.Heal != nil {
		affected = e.heal(c, t, n) || affected
	}
	if e.Temporary != nil {
		hearten(t, e.keptUp(c, magic.Condition{Level: n}))
		affected = true
	}
	for i := range e.Conditions {
		affected = e.inflict(c, t, i, n) || affected
	}
	if e.Effect.Text != "" {
		t.Note("effect", 0, e.Effect.Text)
	}
	return affected
}

// hurt deals one blow, and returns what got through.
func (e *effect) hurt(c *magic.Cast, t *magic.Actor, n int, dodged bool) (taken int) {
	sheet, was, parts, tags := sheetOf(t), healthOf(&t.State), [2]int{n}, partOfBlow
	if e.second != nil {
		parts = [2]int{n % pair, n / pair}
	}
	if e.Rule == Blights && sheet.is(&t.State, e.Weak...) {
		parts[0] = e.amount[e.grown(c)].most()
	} else if e.Rule == Withers {
		tags = partNonlethal
	}
	// It is the whole that is halved, so it is rounded only once.
	halves, evades := [2]int{parts[0] / 2, (parts[0]+parts[1])/2 - parts[0]/2}, dodged && e.Half && sheet.Evasion
	for i := range e.Damage {
		loss := magic.Loss{N: parts[i], Type: string(e.Damage[i].Type), Tags: tags}
		if t.Save.Avoided && e.attacks() {
			t.Step(&loss, "miss", halves[i])
		} else if t.Save.Avoided {
			t.Step(&loss, "save", halves[i])
		}
		if evades {
			t.Step(&loss, "evasion", halves[i]*oneIf(!t.Save.Avoided))
		}
		taken += t.Lose(loss)
	}
	critical := e.attacks() && t.Save.Power%hit > 1
	if taken > 0 && from(&t.State, "doomed", c.Caster.Name) {
		taken += t.Lose(magic.Loss{N: sum{1 + oneIf(critical), 8, 0}.roll(c.Dice, "curse"), Type: "necrotic", Tags: tags})
	}
	if sheet != blank {
		sheet.reel(t, was, taken, critical)
	}
	return taken
}

func (e *effect) heal(c *magic.Cast, t *magic.Actor, n int) bool {
	if traitsOf(&t.State).flags&fullHealing != 0 {
		n = e.amount[e.grown(c)].most()
	}
	switch i := slices.Index(c.Targets, t); {
	case e.Rule == Revives && n == 0:
		n = healthOf(&t.State).most
	case e.Rule != Divides || i < 0:
	case len(e.casting.Split) > 0:
		n = e.share(c, t, n)
	default: // each in turn is made whole, for as long as there is enough
		for _, other := range c.Targets[:i] {
			if h := healthOf(&other.Before); e.fits(c, other, &other.Before) {
				n -= h.most - h.points
			}
		}
	}
	t.Heal("", max(n, 0))
	return hindrance(&t.State, noHealing) == ""
}

func (e *effect) cure(t *magic.Actor) (cured bool) {
	for _, name := range e.Cures {
		if !sheetOf(t).is(&t.State, name) || cured && e.CuresOne {
			continue
		}
		switch cured = true; name {
		case Concentration:
			loseFocus(t, "concentration is broken")
		case exhausted:
			wear(t, name, 1)
		case "cursed", "diseased", "charmed": // these bring others with them
			lift(t, func(cond magic.Condition) bool { return cond.Name == name })
		default:
			t.Cure(name)
		}
	}
	return cured
}

// dispel ends the spells that are on a target, or the one of its own that the caster names.
func (e *effect) dispel(c *magic.Cast, t *magic.Actor) (ended bool) {
	own := e.attacker(c)
	for _, spell := range t.State.Active {
		if magic.Find(e.casting.Dispel, []string{spell.Name}) >= 0 && !spell.Casting && e.overcomes(c.Caster, &own, c.Marked(slotMark), spell.Level) {
			t.End(spell.ID, "dispelled")
			return true
		}
	}
	var tried []magic.SpellRef
	for _, cond := range t.State.Conditions {
		if e.casting.Dispel != "" || cond.Spell.ID == 0 || slices.Contains(tried, cond.Spell) {
			continue
		}
		if tried = append(tried, cond.Spell); e.overcomes(c.Caster, &own, c.Marked(slotMark), cond.Marks.Of(slotMark)) {
			lift(t, sameAs(cond))
			if spell, up := t.State.Spell(cond.Spell.ID); up && cond.Spell.Caster == t.Name && len(spell.Targets) == 1 {
				t.End(spell.ID, "dispelled")
			}
			ended = true
		}
	}
	return ended
}

// keeps reports whether a condition ends with the spell. A fall outlasts its
// cause, and so does one with a time of its own, unless concentration holds it.
func (s *ready) keeps(c *Condition) bool {
	return c.Name != prone && c.Lasts == "" && !slices.Contains(c.Ends, onLongRest) && (c.Until == "" || s.Concentration)
}

// keptUp ties a condition to the spell, if that lasts.
func (e *effect) keptUp(c *magic.Cast, cond magic.Condition) magic.Condition {
	if e.lasts {
		cond.Spell, cond.Marks = c.Ref(), counted(cond.Marks, slotMark, c.Marked(slotMark))
	}
	return cond
}

// inflict gives the target one of the effect's conditions. N is what the effect rolled or dealt.
func (e *effect) inflict(c *magic.Cast, t *magic.Actor, i, n int) bool {
	data, steps := &e.Conditions[i], e.grown(c)
	warded := (data.Name == "charmed" || data.Name == "frightened") && traitsOf(&t.State).flags&holy != 0 && e.by.is(&c.Caster.Before, otherworldly...)
	if warded || t.State.Has(magic.Dead) {
		return false
	}
	cond := magic.Condition{Name: data.Name, Kind: data.Kind, Timer: data.timer(c), Then: data.Then}
	if level := e.levels[i]; level != nil {
		cond.Level = level[steps].roll(c.Dice, data.Name)
	}
	if data.Lasts != "" && cond.Timer.Turns == 0 || e.levels[i] != nil && e.levels[i][steps].n > 0 && cond.Level == 0 {
		return false // its dice came to nothing
	}
	mark := func(name string, n int) {
		if n != 0 {
			cond.Marks = counted(cond.Marks, name, n)
		}
	}
	for _, ending := range data.Ends {
		mark(string(ending), 1)
	}
	for _, ability := range data.With {
		mark(string(ability), 1)
		mark("dc", cmp.Or(data.DC, e.dc.Value)-cond.Marks.Of("dc"))
	}
	mark("tries", data.Tries)
	if e.lasting[i] != nil {
		damage := e.lasting[i][steps]
		mark("dice", damage.n)
		mark("sides", damage.sides)
		mark("plus", damage.plus)
		mark(cmp.Or(string(data.Damage.Type), "untyped"), 1)
		mark("once", oneIf(len(data.With) == 0))
	}
	if e.keeps(data) {
		cond = e.keptUp(c, cond)
	}
	if cond.Spell.ID == 0 && (cond.Name == "hexed" || cond.Name == "charmed") {
		cond.Kind = c.Caster.Name
	}
	if held, ok := t.State.Condition(cond.Name); ok && marked("once")(held) && marked("once")(cond) {
		mark("dice", held.Marks.Of("dice"))
		t.CureFunc(sameAs(held))
	}
	if i == 0 && (e.Maximum != nil || e.Rule == Withers) {
		return e.shift(t, cond, n)
	}
	t.Inflict(cond)
	return t.State.Has(cond.Name)
}

// shift gives a condition that moves the target's maximum. The same spell twice gives only the stronger, or else the later.
func (e *effect) shift(t *magic.Actor, cond magic.Condition, n int) bool {
	old, _ := t.State.Condition(cond.Name)
	if e.Rule == Withers {
		n = -min(n, healthOf(&t.State).most-1)
	}
	if n == 0 || max(n, -n) < max(old.Shift.N, -old.Shift.N) {
		return false
	}
	cond.Shift = magic.Amount{Name: HitPoints, N: n}
	t.Replace(cond)
	t.CureFunc(func(c magic.Condition) bool { return c.Name == cond.Name && !sameAs(cond)(c) })
	t.Heal(HitPoints, max(n-old.Shift.N, 0))
	return true
}

func (c *Condition) timer(cast *magic.Cast) magic.Timer {
	// The end of the turn that is under way counts, so the end of the next is the second.
	next := 1 + oneIf(cast.Plan.Turn == cast.Caster.Name)
	switch c.Until {
	case "casterTurnStart":
		return magic.Timer{Turns: 1, Of: cast.Caster.Name}
	case "casterTurnEnd":
		return magic.Timer{Turns: next, At: magic.AtTurnEnd, Of: cast.Caster.Name}
	case "turnStart":
		return magic.Timer{Turns: 1}
	case "turnEnd":
		return magic.Timer{Turns: 1, At: magic.AtTurnEnd}
	}
	if count, unit := c.Lasts.parts(); unit > 0 {
		return magic.Timer{Turns: inTurns(cast.Dice.Quantity("duration", count), unit), At: magic.AtSameStep}
	}
	return magic.Timer{}
}
