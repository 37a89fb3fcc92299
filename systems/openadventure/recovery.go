package openadventure

import (
	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// The rests, for a [magic.Resting] moment.
const (
	HourOfRest   = "rest"  // refills the pools
	NightOfSleep = "sleep" // also ends maintained spells, as it starts
)

// The actions, for a [magic.Doing] moment.
const (
	CatchBreath = "catch your breath" // a Recovery Check for the lowest pool
	Stabilize   = "stabilize"         // done on the patient; N is the helper's Action Score
	TreatWound  = "treat wound"       // likewise
	Wake        = "wake"              // done on the sleeper
	Scorch      = "scorch"            // done on one who is touched by a caster wreathed in flame
)

// treatmentDS is the DS to treat a Wound, before the patient's Wounds are added.
const treatmentDS = 6

// scorchDS is the DS to avoid the touch of a caster whom a mishap has wreathed in flame.
const scorchDS = 9

var (
	rests   = []magic.Rest{{Name: HourOfRest, Turns: magic.Hour}, {Name: NightOfSleep, Turns: 8 * magic.Hour}}
	actions = []magic.Listing{
		{Name: CatchBreath, NoNumber: true, Text: "Spend the Major Action on a Recovery Check for the pool that is lowest, and regain its Effect."},
		{Name: Stabilize, Text: "Be tended while Dying. The number is the helper's Action Score, rolled against your Wounds."},
		{Name: TreatWound, Text: "Have a Wound treated. The number is the healer's Action Score, rolled against 6 plus your Wounds."},
		{Name: Wake, NoNumber: true, Text: "Be woken from a sleep that has no set length."},
		{Name: Scorch, NoNumber: true, Text: "Be touched by a caster who is wreathed in flame: pass Coordination at DS 9, or lose 1d6 Body to fire."},
	}
)

func unable(a *magic.Actor, field, why string) error {
	return magic.Refuse(magic.Unable, field, "do something else", "%s %s", a.Name, why)
}

func (cr *creature) rest(a *magic.Actor, m magic.Moment) error {
	i, err := magic.Match("rest", m.Name, []string{HourOfRest, NightOfSleep})
	if err != nil || a.State.Has(magic.Dead) {
		return err
	}
	if rests[i].Name == NightOfSleep {
		endWhere(a, Asleep, func(spell *magic.Active) bool { return maintained(spell) || spell.Casting })
	}
	if m.Kind == magic.RestStart {
		return nil
	}
	for i := range groups {
		if p, ok := a.State.Pool(cr.poolFor(groups[i].pool)); ok {
			a.Heal(p.Name, p.Max)
		}
	}
	a.CureFunc(wakeable)
	return nil
}

// wakeable leaves out a mishap's sleep, which nothing cuts short.
func wakeable(c magic.Condition) bool { return c.Name == Asleep && c.Timer.Turns == 0 }

func (cr *creature) do(a *magic.Actor, m magic.Moment) error {
	i, err := magic.Match("action", m.Name, []string{CatchBreath, Stabilize, TreatWound, Wake, Scorch})
	switch {
	case err != nil:
		return err
	case a.State.Has(magic.Dead):
		return unable(a, "action", "is dead")
	}
	wounds := a.State.Count(magic.Wound)
	switch actions[i].Name {
	case CatchBreath:
		return cr.catchBreath(a)
	case Scorch:
		if !cr.attempt(a, string(Coordination), Score(Coordination), scorchDS).Passed() {
			a.Lose(magic.Loss{N: a.Dice().Total("damage", dice.D(1, 6)), Type: "fire", Tags: []string{IgnoresArmor}})
		}
		return nil
	case Stabilize:
		if !a.State.Has(magic.Dying) {
			return unable(a, "action", "is not dying")
		}
		return tend(a, Stabilize, m.N, wounds, func() { a.Cure(magic.Dying) })
	case TreatWound:
		if wounds == 0 {
			return unable(a, "action", "has no Wound")
		}
		return tend(a, TreatWound, m.N, treatmentDS+wounds, func() { mend(a) })
	}
	if sleep, ok := a.State.Condition(Asleep); !ok || !wakeable(sleep) {
		return unable(a, "action", "is not in a sleep that can be broken")
	}
	a.CureFunc(wakeable)
	return nil
}

// tend makes a helper's check on the creature's behalf.
func tend(a *magic.Actor, name string, score, ds int, succeed func()) error {
	if score < minActionScore || score > maxActionScore {
		return magic.Refuse(magic.Invalid, "n", "give the helper's Action Score, from 2 to 1000", "an Action Score of %d cannot %s", score, name)
	}
	if grade, _ := diceFor(score).test(a, name, ds, passOrFail); grade.Passed() {
		succeed()
	}
	return nil
}

// catchBreath is the one check that an Incapacitated character may make.
func (cr *creature) catchBreath(a *magic.Actor) error {
	if why := firstOf(&a.State, noChecks); why != "" {
		return unable(a, "action", "is "+why)
	}
	var lowest *group
	for i := range groups {
		p, _ := a.State.Pool(groups[i].pool)
		if p.Value < p.Max && (lowest == nil || p.Value < a.State.Points(lowest.pool)) {
			lowest = &groups[i]
		}
	}
	if lowest == nil {
		return unable(a, "action", "has no Body, Mind or Spirit to regain")
	}
	if p, ok := a.State.Pool(MajorAction); ok && a.Deduct(magic.Loss{Pool: p.Name, N: 1, Cause: magic.Payment}) == 0 {
		return unable(a, "pools."+MajorAction, "has used this Turn's Major Action")
	}
	ds := level(&a.State, magic.Wound, lowest.pool) + Drawbacks(a.State)
	if grade, effect := diceFor(cr.actionScore(&a.State, Score(lowest.endurance))).test(a, "Recovery Check", ds, wholeTotal); grade.Passed() {
		a.Heal(lowest.pool, effect)
	}
	return nil
}
