package uesrpg

import (
	"testing"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// follow returns the Plan for a later moment of the oldest spell in state.
func (y try) follow(t *testing.T, cue magic.Cue, state magic.State) magic.Plan {
	t.Helper()
	plan, _ := y.plan(t)
	return must(plan.Follow(cue, state.Active[0]))
}

func (y try) renewalRefused(t *testing.T, state magic.State, targets ...magic.Target) string {
	t.Helper()
	_, err := y.follow(t, magic.Renew, state).Cast(state, dice.New(1), targets...)
	return fieldOf(t, err)
}

func TestUpkeep(t *testing.T) {
	y := try{spell: spell("Armor 2")} // 11 Magicka
	for name, tt := range map[string]struct{ roll, left int }{"what was paid": {30, 13}, "with a critical's discount": {7, 17}} {
		s := must(y.cast(t, tt.roll).State.Set(Magicka, 20))
		s = play(t, y.follow(t, magic.Renew, s), s, nil).State
		equal(t, name, s.Points(Magicka), tt.left)
		equal(t, "the timer", s.Active[0].Timer, magic.Timer{Turns: magic.Minute, At: magic.AtSameStep})
	}
	s := y.cast(t, 30).State
	equal(t, "unaffordable", y.renewalRefused(t, must(s.Set(Magicka, 6))), "pools.magicka")
	s.Conditions = has(magic.Unconscious)
	equal(t, "unconscious", y.renewalRefused(t, s), "caster")

	y = try{spell: spell("Fire Storm 1"), state: inCombat(t, mage())}
	s = y.cast(t, 30).State
	s = play(t, y.follow(t, magic.Renew, s), s, nil).State
	equal(t, "an attack, but no action point", s.Values(), magic.Tally{{Name: Magicka, N: 40}, {Name: ActionPoints, N: 2}, {Name: Attacks}})
	equal(t, "the third attack", y.renewalRefused(t, s), "pools.attacks")
}

func TestUpkeepRepeatsTheTargetsTest(t *testing.T) {
	target := foe(Caster{Willpower: 40})
	y := try{spell: spell("Silence 3"), targets: on(target)}
	o := y.cast(t, 30, 90)
	target.State = o.Targets[0].State
	renew := y.follow(t, magic.Renew, o.State)
	equal(t, "failed again", conditions(play(t, renew, o.State, on(target), 41).Targets[0].State), []string{Silenced})
	equal(t, "shaken off", conditions(play(t, renew, o.State, on(target), 40).Targets[0].State), nil)
	target.Distance = space.Meters.Of(51)
	equal(t, "out of range", y.renewalRefused(t, o.State, target), "distance")
	equal(t, "someone else", y.renewalRefused(t, o.State, magic.Target{Name: "other"}), "targets")
}

func TestUpkeepWithNoListedDuration(t *testing.T) {
	y := try{spell: spell("Fire Cloak 3"), casting: unrestrained}
	s := y.cast(t, 30).State
	s = play(t, y.follow(t, magic.Renew, s), s, nil).State
	equal(t, "still overloaded", play(t, y.follow(t, magic.Trigger, s), s, on(foe(Caster{})), 5).Targets[0].Damage, 9)
	equal(t, "a listed duration does not mind another cast", y.renewalRefused(t, try{spell: spell("Heal 1"), state: s}.cast(t, 90).State), "")

	y = try{spell: spell("Drain Magicka 1")}
	equal(t, "one with none does", y.renewalRefused(t, try{spell: spell("Heal 1"), state: y.cast(t, 30).State}.cast(t, 30).State), "spell")
}

func strike(t *testing.T, state magic.State, n int) *magic.Outcome {
	t.Helper()
	return play(t, magic.Action("hit", must(Rules{}.Creature(mage())), func(a *magic.Actor) error { a.Lose(magic.Loss{N: n}); return nil }), state, nil)
}

func TestShield(t *testing.T) {
	y := try{spell: Spell{School: Alteration, Level: 1, Cost: 9, Form: Self, Rounds: 1, Upkeep: true, Effect: Effect{Condition: Shielded, Strength: 5}}}
	s := strike(t, y.cast(t, 30).State, 4).State
	equal(t, "worn down", conditions(s), []string{"shielded 1 (physical)"})
	o := play(t, y.follow(t, magic.Renew, s), s, nil)
	equal(t, "renewed whole", conditions(o.State), []string{"shielded 5 (physical)"})
	equal(t, "for free", o.Cost.Of(Magicka), 0)
	equal(t, "broken", y.renewalRefused(t, strike(t, s, 1).State), "spell")
}

func TestWardAndArmorMeetWeapons(t *testing.T) {
	o := strike(t, after(t, Rules{}, mage(), "Armor 2", "Ward 1"), 6)
	equal(t, "the ward blocks", o.Targets[0].Damage, 0)
	equal(t, "once", strike(t, o.State, 6).Targets[0].Damage, 4)
}

func TestRune(t *testing.T) {
	for trigger, points := range map[Trigger]int{Manual: 1, Proximity: 2} {
		y := try{spell: spell("Fire Rune 3"), casting: Casting{Trigger: trigger}, state: inCombat(t, mage()), targets: on(foe(Caster{Evade: 50}))}
		s := y.cast(t, 30).State
		o := play(t, y.follow(t, magic.Release, s), s, y.targets, 5, 51)
		equal(t, string(trigger), []int{o.Targets[0].Damage, o.State.Points(ActionPoints), len(o.State.Active)}, []int{5, points, 0})
	}
}

func TestRests(t *testing.T) {
	sheet := Caster{Intelligence: 46, PowerWell: 10, Endurance: 35, Health: 18, Stamina: 3}
	spent := magic.State{Pools: []magic.Pool{{Name: Magicka, Max: 56}, {Name: Health, Value: 1, Max: 18}, {Name: Stamina, Max: 3}}}
	rest := func(sheet Caster, state magic.State, name string) magic.State {
		return hear(t, sheet, state, magic.Moment{Kind: magic.Resting, Name: name})
	}
	points := func(s magic.State) []int { return []int{s.Points(Magicka), s.Points(Health), s.Points(Stamina)} }
	equal(t, "short", points(rest(sheet, spent, ShortRest)), []int{5, 1, 1})
	long := rest(sheet, spent, LongRest)
	equal(t, "long", points(long), []int{56, 4, 3})
	equal(t, "one a day", points(rest(sheet, must(long.Set(Magicka, 0)), LongRest)), []int{5, 4, 3})
	sheet.StuntedMagicka = true
	equal(t, "stunted", points(rest(sheet, spent, LongRest)), []int{0, 4, 3})
}

func TestTurns(t *testing.T) {
	sheet := mage(func(c *Caster) { c.Health = 20 })
	s := hear(t, sheet, inCombat(t, sheet), magic.Moment{Kind: magic.Doing, Name: Aim, N: 2})
	_, err := hearing(sheet, magic.Moment{Kind: magic.Doing, Name: Aim, N: 2}).Cast(s, dice.Faces())
	equal(t, "aim stops at 30", fieldOf(t, err), "action")
	o := try{caster: sheet, spell: spell("Fire Bolt 1"), state: s}.cast(t, 85)
	equal(t, "aim is spent on the bolt", []int{o.Difficulty.Value, len(o.State.Conditions), o.State.Points(ActionPoints)}, []int{85, 0, 0})
	_, err = hearing(sheet, magic.Moment{Kind: magic.Doing, Name: Act}).Cast(o.State, dice.Faces())
	equal(t, "out of action points", fieldOf(t, err), "pools.actionPoints")

	s = o.State
	s.Conditions = has(Stunned, withering)
	equal(t, "stunned", hear(t, sheet, s, magic.Moment{Kind: magic.RoundStart}).Points(ActionPoints), 0)
	s = hear(t, sheet, s, magic.Moment{Kind: magic.TurnStart}, 3)
	equal(t, "withering", s.Points(Health), 17)
	equal(t, "until healed", conditions(try{caster: sheet, spell: spell("Heal 1"), has: has(withering)}.cast(t, 30).State), nil)
}

func TestAWrappedAreaKeepsItsReachInARelease(t *testing.T) {
	fire := spell("Fire Rune 3").Effect
	trap := Spell{Name: "Trap"}
	trap.Parts = []Part{{School: Destruction, Level: 3, Form: Rune, Size: 1, Effect: fire}, {School: Destruction, Level: 3, Form: Bolt, Effect: fire}}
	far := foe(Caster{})
	far.Distance = meters(150)
	y := try{spell: trap}
	s := y.cast(t, 30).State
	first, _ := y.plan(t)
	for _, area := range []magic.Area{first.Area, struct{ magic.Area }{first.Area}} {
		first.Area = area
		_, err := must(first.Follow(magic.Release, s.Active[0])).Cast(s, dice.New(1), far)
		equal(t, "past the bolt's range", fieldOf(t, err), "distance")
	}
}
