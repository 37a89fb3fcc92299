package srd

import (
	"strconv"

	"github.com/thaumkit/thaumkit/magic"
)

// The game's own triggers. A question shows one after the creature's name.
const (
	aboutToBeHit = "a hit is about to land"
	hasBeenHurt  = "hurt by a spell"
)

// reactions lists the spells that answer a trigger, and each in the higher slots that would add to it.
func reactions(_ Rules, sheet Caster, catalog []Spell) (all []magic.Candidate[Spell, Casting]) {
	for i := range catalog {
		spell := &catalog[i]
		if spell.Trigger == "" {
			continue
		}
		all = append(all, magic.Candidate[Spell, Casting]{Name: spell.Name, Spell: *spell})
		grows := spell.has(func(e *Effect) bool { return e.Rule == Counters || len(e.Damage) > 0 && e.Damage[0].More != 0 })
		last := 0
		for _, o := range sheet.slots() {
			if grows && last >= spell.Level && o.level > last {
				name := spell.Name + " " + strconv.Itoa(o.level)
				all = append(all, magic.Candidate[Spell, Casting]{Name: name, Spell: *spell, Casting: Casting{Slot: o.level}})
			}
			last = o.level
		}
	}
	return all
}

func (s *ready) timing() *magic.Timing {
	switch {
	case s.Trigger == "spell":
		return &magic.Timing{Only: true, On: []string{magic.Declared}, If: func(a, caster *magic.Actor, _ magic.Loss) bool {
			// A higher slot is offered only where it would spare the check.
			level, slot := levelOf(caster.Cast), s.casting.Slot
			return level >= 0 && (slot == 0 || level > s.Level && level <= slot) && !s.barred(&a.State, &caster.State)
		}}
	case s.Trigger == "hit":
		return &magic.Timing{Only: true, Own: true, On: []string{aboutToBeHit, magic.Blow}, If: func(a, _ *magic.Actor, loss magic.Loss) bool {
			return (loss.N == 0 || loss.Is(Narrow)) && !a.State.Has(shielded)
		}}
	case s.Trigger == "damage":
		return &magic.Timing{Only: true, Own: true, AtSource: true, On: []string{hasBeenHurt, magic.Hurt}, If: func(_, _ *magic.Actor, loss magic.Loss) bool {
			return !loss.Is(partial)
		}}
	case s.pool == Reaction, s.casting.Again && s.later == "":
		return &magic.Timing{AnyTurn: true}
	}
	return nil
}

// levelOf returns the level at which a spell is being cast, or -1 if it is only being used again.
func levelOf(c *magic.Cast) int {
	own, ok := magic.As[check](c.Plan.Check)
	switch {
	case !ok:
		return c.Plan.Duration.Lasts().Level
	case own.again(c) != nil:
		return -1
	}
	paid, _ := own.slot(c)
	return paid.level
}

// against returns the level of the spell that a counter meets.
func (s *ready) against(c *magic.Cast) int {
	if c.Against == nil {
		return s.casting.Against
	}
	return levelOf(c.Against)
}

// interrupted returns the caster's own cast that waits on this reaction, or nil.
func interrupted(c *magic.Cast) *magic.Cast {
	outer := c.Against
	for outer != nil && (outer.Caster.Name != c.Caster.Name || outer.Plan.Cue == magic.Acting) {
		outer = outer.Against
	}
	return outer
}

// unspent returns what a pool held as the cast began, less what an interrupted cast is about to take.
func unspent(c *magic.Cast, pool string) int {
	n := c.Caster.Before.Points(pool)
	if outer := interrupted(c); outer != nil {
		return min(n, unspent(outer, pool)-outer.Due(pool))
	}
	return n
}
