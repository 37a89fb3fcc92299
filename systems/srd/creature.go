package srd

import (
	"cmp"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// The names of the moments that a creature takes as [magic.Doing] and [magic.Resting].
const (
	Act       = "act"       // an action other than a spell
	Strike    = "attack"    // the Attack action, which ends what an attack ends
	Bonus     = "bonus"     // a bonus action other than a spell
	React     = "react"     // a reaction other than a spell
	Escape    = "escape"    // an action, to make the roll that a condition allows
	Stand     = "stand"     // gets up
	Wake      = "wake"      // is shaken awake by someone else
	Hearten   = "temporary" // gains the Moment's N temporary hit points
	ShortRest = "short"     // regains pact slots, and spends up to the Moment's N Hit Dice
	LongRest  = "long"
)

var actions = []magic.Listing{
	{Name: Act, NoNumber: true, Text: "Spend the turn's action on something other than a spell."},
	{Name: Strike, NoNumber: true, Text: "Spend the action on a weapon attack, which the table rolls. It ends Invisibility and Sanctuary."},
	{Name: Bonus, NoNumber: true, Text: "Spend the bonus action on something other than a spell."},
	{Name: React, NoNumber: true, Text: "Spend the reaction on something other than a spell."},
	{Name: Escape, NoNumber: true, Text: "Spend the action on the check or save that gets free of a spell such as Web."},
	{Name: Stand, NoNumber: true, Text: "Stop being prone."},
	{Name: Wake, NoNumber: true, Text: "Be shaken out of a magical sleep or trance."},
	{Name: Hearten, Text: "Gain the given number of temporary hit points."},
}

type creature struct {
	Caster
	saves [6]int
	fresh magic.State
}

var blank = new(creature)

func sheetOf(a *magic.Actor) *creature {
	c, _ := magic.As[*creature](a.Creature)
	return cmp.Or(c, blank)
}

func (c *creature) Fresh() magic.State { return magic.State{Pools: slices.Clone(c.fresh.Pools)} }

// Is says what a surge can tell creatures apart by.
func (c *creature) Is(state magic.State, kind string) bool { return c.is(&state, kind) }

// is reports whether the creature has one of some types, tags or conditions.
func (c *creature) is(s *magic.State, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return word == string(cmp.Or(c.Type, "humanoid")) || slices.Contains(c.Tags, Tag(word)) || s.Has(word) ||
			word == Concentration && concentration(s) != 0
	})
}

func (c *creature) Hear(a *magic.Actor, m magic.Moment) error {
	// The host may have set its hit points.
	if h := healthOf(&a.State); h.points > 0 {
		a.CureFunc(knockedOut)
	} else if h.most > 0 {
		c.drop(a)
	}
	switch m.Kind {
	case magic.Joining:
		refill(a, Action, BonusAction, Reaction, turnSpells)
	case magic.TurnStart:
		c.startTurn(a)
	case magic.TurnEnd:
		c.endTurn(a)
	case magic.RestStart:
		if magic.Find(m.Name, []string{LongRest}) == 0 && slices.ContainsFunc(a.State.Conditions, knockedOut) {
			a.Inflict(magic.Condition{Name: "restless"}) // it may come round before the rest is over
		}
	case magic.Resting:
		return c.rest(a, m)
	case magic.Doing:
		return c.do(a, m)
	}
	return nil
}

func inEncounter(s *magic.State) bool {
	_, ok := s.Pool(Action)
	return ok
}

func refill(a *magic.Actor, pools ...string) {
	for _, name := range pools {
		n := 1 + (spellsPerTurn-1)*oneIf(name == turnSpells)
		a.SetPool(magic.Pool{Name: name, Value: n, Max: n, PerTurn: true})
	}
}

// confusion is what a confused creature does with its turn, by the highest face of a d10 that gives it.
var confusion = []magic.Amount{
	{Name: "is confused, and wanders off in a random direction", N: 1}, {Name: "is confused, and does nothing", N: 6},
	{Name: "is confused, and strikes at a random creature in reach", N: 8}, {Name: "is confused, but acts freely this turn", N: 10},
}

func (c *creature) startTurn(a *magic.Actor) {
	if inEncounter(&a.State) {
		refill(a, Action, BonusAction, Reaction, turnSpells)
	}
	if a.State.Has(magic.Dying) {
		c.deathSave(a)
	} else if slices.ContainsFunc(a.State.Conditions, knockedOut) && !a.State.Has(stable) {
		a.Inflict(magic.Condition{Name: stable, Timer: magic.Timer{Turns: a.Dice().Die("hours", 4) * magic.Hour}, Then: comingRound})
	}
	if h := healthOf(&a.State); h.points < h.most && a.State.Has("regenerating") {
		a.Heal(HitPoints, 1)
	}
	if cond, ok := a.State.Condition("heroism"); ok {
		hearten(a, magic.Condition{Level: cond.Level, Spell: cond.Spell, Marks: cond.Marks})
	}
	idle := false
	if a.State.Has("confused") {
		row := func(face int) int {
			return slices.IndexFunc(confusion, func(r magic.Amount) bool { return face <= r.N })
		}
		face := a.Dice().Classify("confusion", diceOf(1, 10), row)
		a.Note("confusion", face, confusion[row(face)].Name)
		idle = face <= 8
	}
	if cond, ok := a.State.Condition("dazed"); ok {
		idle = !c.save(a, Wisdom, test{need: cond.Marks.Of("dc"), advantage: c.MagicResistance}) || idle
	}
	if idle && inEncounter(&a.State) {
		a.Lose(magic.Loss{Pool: Action, N: 1, Cause: magic.Payment})
	}
	c.struggle(a, saveAtTurnStart)
}

func (c *creature) endTurn(a *magic.Actor) {
	if inEncounter(&a.State) {
		refill(a, turnSpells)
	}
	for _, cond := range a.State.Conditions {
		if cond.Marks.Of("once") != 0 {
			a.CureFunc(sameAs(cond))
			suffer(a, &cond)
		}
	}
	a.Cure("spent")
	wear(a, gathering, -1)
	c.struggle(a, saveAtTurnEnd)
}

func (c *creature) rest(a *magic.Actor, m magic.Moment) error {
	long, err := magic.Match("rest", m.Name, []string{ShortRest, LongRest})
	if err != nil || a.State.Has(magic.Dead) {
		return err
	}
	if long == 0 {
		c.restBriefly(a, m.N)
		return nil
	}
	if h := healthOf(&a.State); h.most > 0 && h.points == 0 || a.State.Has("restless") { // a rest begun at 0 does no good
		a.Cure("restless")
		return nil
	}
	lift(a, marked(onLongRest))
	a.CureFunc(func(c magic.Condition) bool { return c.Name == temporary && c.Spell.ID == 0 || c.Name == prone })
	wear(a, exhausted, 1)
	wear(a, ordeal, 1)
	for _, p := range a.State.Pools {
		if p.Name == HitDice {
			a.Restore(p.Name, max(p.Max/2, 1))
		} else if _, own := c.fresh.Pool(p.Name); own {
			a.Restore(p.Name, p.Max)
		}
	}
	return nil
}

// restBriefly spends Hit Dice one at a time until the creature is whole. They go in the order of its classes.
func (c *creature) restBriefly(a *magic.Actor, most int) {
	if p, ok := a.State.Pool(PactSlots); ok {
		a.Restore(PactSlots, p.Max)
	}
	spent := c.totalLevel() - a.State.Points(HitDice)
	for _, k := range c.careers() {
		for left := k.level - max(spent, 0); left > 0 && most > 0; left, most = left-1, most-1 {
			if h := healthOf(&a.State); h.points >= h.most || a.State.Points(HitDice) == 0 {
				return
			}
			a.Lose(magic.Loss{Pool: HitDice, N: 1, Cause: magic.Payment})
			a.Heal(HitPoints, sum{1, k.hitDie, c.modifier(Constitution)}.roll(a.Dice(), "hit die"))
		}
		spent -= k.level
	}
}

func (c *creature) do(a *magic.Actor, m magic.Moment) error {
	names := []string{Act, Strike, Escape, Bonus, React, Stand, Wake, Hearten}
	i, err := magic.Match("action", m.Name, names)
	if err != nil {
		return err
	}
	name, pool := names[i], []string{Action, Action, Action, BonusAction, Reaction, "", "", ""}[i]
	held := func(c magic.Condition) bool { return marked(checkByAction)(c) || marked(saveByAction)(c) }
	// Haste's extra action casts no spell, so an attack takes it first.
	hasty := (name == Strike || name == Act && a.State.Points(Action) == 0) && inEncounter(&a.State) && a.State.Has("hasted") && !a.State.Has("extra action used")
	switch stuck := hindrance(&a.State, noActions); {
	case name == Stand && stuck != "":
		return unable(a, stuck)
	case name == Escape && !slices.ContainsFunc(a.State.Conditions, held):
		return magic.Refuse(magic.Unable, "action", "choose another", "%s has nothing that an action can get free of", a.Name)
	case name == Escape && stuck == "banished": // one who is lost in a Maze may look for the way out
		err = spare(a, pool)
	case hasty:
		err = able(a, pool)
	case pool != "":
		err = cmp.Or(able(a, pool), spare(a, pool))
	}
	if err != nil {
		return err
	} else if hasty {
		a.Inflict(magic.Condition{Name: "extra action used", Timer: magic.Timer{Turns: 1}})
	} else if pool != "" && inEncounter(&a.State) {
		a.Lose(magic.Loss{Pool: pool, N: 1, Cause: magic.Payment})
	}
	switch name {
	case Strike:
		lift(a, marked(onAttacking))
	case Escape:
		c.struggle(a, checkByAction)
		c.struggle(a, saveByAction)
	case Stand:
		a.Cure(prone)
	case Wake:
		lift(a, marked(onShaking))
	case Hearten:
		hearten(a, magic.Condition{Level: m.N})
	}
	return nil
}

func unable(a *magic.Actor, condition string) error {
	return magic.Refuse(magic.Unable, "caster", "wait until that ends", "%s is %s", a.Name, condition)
}

// able refuses a creature whose conditions keep it from one kind of action.
func able(a *magic.Actor, pool string) error {
	if name := hindrance(&a.State, []flags{noActions, noReactions}[oneIf(pool == Reaction)]); name != "" {
		return unable(a, name)
	}
	return nil
}

// spare refuses a creature in an encounter that has used up one kind of action.
func spare(a *magic.Actor, pool string) error {
	switch s := &a.State; {
	case !inEncounter(s):
	case s.Points(pool) == 0:
		what := map[string]string{Action: "action", BonusAction: "bonus action", Reaction: "reaction"}[pool]
		return magic.Refuse(magic.Unaffordable, "pools."+pool, "wait for the next turn", "%s has no %s left", a.Name, what)
	case s.Has("slowed") && s.Points(Action)+s.Points(BonusAction) < 2:
		return magic.Refuse(magic.Unable, "caster", "wait for the next turn", "%s is slowed, and takes an action or a bonus action, not both", a.Name)
	}
	return nil
}
