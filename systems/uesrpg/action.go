package uesrpg

import (
	"cmp"

	"github.com/thaumkit/thaumkit/magic"
)

// The rests, as the names of a [magic.Resting] moment.
const (
	ShortRest = "short"
	LongRest  = "long"
)

// The actions other than casting, as the names of a [magic.Doing] moment.
const (
	Aim         = "aim"
	Attack      = "attack"
	Act         = "act"
	Stand       = "stand"
	Arise       = "arise"
	SnapOut     = "snap out"
	Fall        = "fall"
	RefreshLuck = "refresh luck"
)

var (
	rests   = []magic.Rest{{Name: ShortRest, Turns: magic.Hour}, {Name: LongRest, Turns: 8 * magic.Hour}}
	actions = []magic.Listing{
		{Name: Aim, Text: "Spend an action point, or the number given, for +10 each on your next Bolt spell, up to +30."},
		{Name: Attack, NoNumber: true, Text: "Spend an action point and one of the round's two attacks on a weapon."},
		{Name: Act, Text: "Spend an action point, or the number given, on anything else."},
		{Name: Stand, NoNumber: true, Text: "Spend half your speed to get up. An enemy in reach may attack you."},
		{Name: Arise, NoNumber: true, Text: "Spend an action point to get up safely."},
		{Name: SnapOut, NoNumber: true, Text: "Spend an action point on a Willpower test at -20, to end a frenzy."},
		{Name: Fall, Text: "Fall the number of meters given."},
		{Name: RefreshLuck, NoNumber: true, Text: "Regain all Luck points, as at the start of a game session."},
	}
)

func (c *creature) rest(a *magic.Actor, name string) error {
	kind, err := magic.Match("rest", name, []string{ShortRest, LongRest})
	if err != nil || a.State.Has(magic.Dead) {
		return err
	}
	long := kind == 1
	if long && a.State.Has(rested) {
		long = false
		a.Note("rest", 0, "a second long rest within a day counts as a short one")
	}
	pool, _ := a.State.Pool(Magicka)
	magicka, stamina, health := pool.Max/10, 1, 0
	if long {
		health = c.bonus(&a.State, Endurance)
		magicka, stamina = pool.Max, max(health, 1)
		a.Inflict(magic.Condition{Name: rested, Timer: magic.Timer{Turns: magic.Day}})
	}
	if c.StuntedMagicka {
		magicka = 0
	}
	for _, gain := range [...]magic.Amount{{Name: Magicka, N: magicka}, {Name: Stamina, N: stamina}, {Name: Health, N: health}} {
		if gain.Name == Stamina && tracks(a, Stamina) {
			refresh(a, gain.N)
		} else if tracks(a, gain.Name) {
			a.Restore(gain.Name, gain.N)
		}
	}
	wake(a)
	return nil
}

func (c *creature) do(a *magic.Actor, m magic.Moment) error {
	names := make([]string, len(actions))
	for i, action := range actions {
		names[i] = action.Name
	}
	i, err := magic.Match("action", m.Name, names)
	switch {
	case err != nil:
		return err
	case names[i] == RefreshLuck:
		pool, _ := a.State.Pool(Luck)
		a.Restore(Luck, pool.Max)
		return nil
	case names[i] == Fall && m.N == 0:
		return magic.Refuse(magic.Invalid, "n", "give the meters", "a fall needs a height")
	case names[i] == Fall:
		loss := magic.Loss{Type: metersFallen}
		a.Step(&loss, "meters", m.N)
		a.Lose(loss)
		return nil
	}
	return c.act(a, names[i], m.N)
}

// act takes an action of the creature's own will.
func (c *creature) act(a *magic.Actor, name string, n int) error {
	err := cmp.Or(unable(a, idling(&a.State)), allows(a, name, n))
	if err == nil && name == Attack {
		err = spend(a, Attacks, 1)
	}
	if err == nil && name != Stand {
		err = spend(a, ActionPoints, max(n, 1))
	}
	if err != nil {
		return err
	}
	if name != Aim {
		a.Cure(aiming)
	}
	if !c.steady(a) {
		a.Note(MarkFaltered, 0, "loses the action")
		return nil
	}
	switch name {
	case Aim:
		a.Inflict(magic.Condition{Name: aiming, Level: a.State.Count(aiming) + max(n, 1)})
	case Attack:
		reveal(a)
	case Stand, Arise:
		a.Cure(Prone)
	case SnapOut:
		if !c.fails(a, "willpower -20") {
			a.Cure(Frenzied)
		}
	}
	return nil
}

// allows refuses an action that the creature's conditions forbid, or that would do nothing.
func allows(a *magic.Actor, name string, n int) error {
	switch s := &a.State; {
	case name == SnapOut && !s.Has(Frenzied):
		return magic.Refuse(magic.Unable, "action", "take another", "%s is not frenzied", a.Name)
	case name == SnapOut:
		return nil
	case s.Has(Paralyzed):
		return unable(a, Paralyzed)
	case name == Attack:
		return mayAttack(a)
	case name == Aim && (n > maxAim || s.Count(aiming)+max(n, 1) > maxAim):
		return magic.Refuse(magic.Unable, "action", "cast now", "aim adds no more than +30")
	case (name == Stand || name == Arise) && !s.Has(Prone):
		return magic.Refuse(magic.Unable, "action", "take another", "%s is not prone", a.Name)
	case name == Stand || name == Arise:
		return unable(a, holding(s, Restrained))
	}
	return nil
}

// unable refuses a creature for the condition named, if one is.
func unable(a *magic.Actor, why string) error {
	if why != "" {
		return magic.Refuse(magic.Unable, "caster", "wait until that ends", "%s is %s", a.Name, why)
	}
	return nil
}

func mayAttack(a *magic.Actor) error {
	if why := holding(&a.State, Calm, Restrained); why != "" {
		return magic.Refuse(magic.Unable, "caster", "wait until that ends", "%s is %s, and cannot attack", a.Name, why)
	}
	return nil
}

// steady plays the conditions that stand between a creature and any action, and reports whether it goes ahead.
func (c *creature) steady(a *magic.Actor) bool {
	s := &a.State
	if len(s.Conditions) == 0 {
		return true
	}
	if s.Has(overpowered) && c.fails(a, "agility -40") {
		a.Inflict(magic.Condition{Name: Prone})
	}
	if s.Has(disoriented) && c.fails(a, string(Perception)) {
		return false
	}
	// In an encounter, the test of a linked mind comes as each round starts.
	return !s.Has(linked) || tracks(a, ActionPoints) || !c.fails(a, string(Willpower))
}

// spend takes from a per-turn pool, if the state keeps one.
func spend(a *magic.Actor, pool string, n int) error {
	p, ok := a.State.Pool(pool)
	if ok && p.Value < n {
		return magic.Refuse(magic.Unaffordable, "pools."+pool, "wait for the next round", "it takes %d, and %s has %d", n, a.Name, p.Value)
	}
	if ok {
		a.Deduct(magic.Loss{Pool: pool, N: n, Cause: magic.Payment})
	}
	return nil
}
