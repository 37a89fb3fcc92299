package srd

import (
	"cmp"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// turnSpells is the budget behind the bonus-action rule. A spell cast as a bonus
// action takes all of it, and any other takes one, but for a cantrip cast as an action.
const (
	turnSpells    = "turnSpells"
	spellsPerTurn = 3
)

// again returns the record of the spell that this cast uses again, or nil for a new one.
func (s *ready) again(c *magic.Cast) *magic.Active {
	if !s.casting.Again && !s.casting.Reuse || c.Plan.Cue != "" {
		return nil
	}
	all := c.Caster.Before.Active
	for i := range slices.Backward(all) {
		if all[i].Name == c.Plan.Name && !all[i].Casting {
			return &all[i]
		}
	}
	return nil
}

// slot returns what pays for this cast: the first that the caster has left.
func (s *ready) slot(c *magic.Cast) (_ slot, left bool) {
	if spell := s.again(c); spell != nil {
		return slot{level: spell.Level}, true
	}
	for _, o := range s.slots {
		if o.pool == "" || unspent(c, o.pool) > 0 {
			return o, true
		}
	}
	return s.slots[0], false
}

// steps is how many times the spell has grown, when it is cast at some level.
func (s *ready) steps(level int) int {
	if s.Level == 0 {
		return s.cantripSteps
	}
	return min(max(level-s.Level, 0), maxSteps)
}

// cost is a slot and, in an encounter, an action.
type cost struct{ *ready }

func (s cost) Price(c *magic.Cast) (price []magic.Amount, err error) {
	caster := c.Caster
	paid, left := s.slot(c)
	if !left {
		return nil, magic.Refuse(magic.Unaffordable, "pools."+paid.pool, "rest, or choose another slot", "%s has no slot or use left for %s", caster.Name, s.Name)
	} else if paid.pool != "" {
		price = append(price, magic.Amount{Name: paid.pool, N: 1})
	}
	if outer := interrupted(c); outer != nil && outer.Against != nil { // even where no turns are counted
		return nil, magic.Refuse(magic.Unaffordable, "pools."+Reaction, "wait for the next turn", "%s is already reacting", caster.Name)
	}
	if !inEncounter(&caster.State) || c.Plan.Cue == magic.Finish {
		return price, nil
	}
	for _, pool := range s.actions(c) {
		if err := spare(caster, pool); err != nil {
			return nil, err
		}
		price = append(price, magic.Amount{Name: pool, N: 1})
	}
	if p, ok := caster.State.Pool(turnSpells); ok && (p.Value < s.turnSpells(c) || interrupted(c) != nil && interrupted(c).Due(BonusAction) > 0) {
		return nil, magic.Refuse(magic.Unable, "caster", "wait for the next turn",
			"a spell cast as a bonus action shares its turn only with a cantrip cast as an action")
	}
	return price, nil
}

// actions lists the kinds of action that this cast takes.
func (s *ready) actions(c *magic.Cast) []string {
	first, later := cmp.Or(s.pool, Action), s.later
	switch again := s.again(c) != nil; {
	case again && later == "":
		return nil
	case again:
		return []string{later}
	case first == BonusAction && later == Action && s.used(c): // it is conjured with the one and swung with the other
		return []string{first, later}
	}
	return []string{first}
}

func (s *ready) turnSpells(c *magic.Cast) int {
	if s.again(c) != nil || s.Level == 0 && s.pool == Action {
		return 0
	}
	return 1 + (spellsPerTurn-1)*oneIf(s.pool == BonusAction)
}

// Settle also ends an earlier concentration, which even a spell that is countered does.
func (s cost) Settle(c *magic.Cast) {
	s.makeWay(c)
	if p, ok := c.Caster.State.Pool(turnSpells); ok {
		p.Value = max(p.Value-s.turnSpells(c), 0)
		c.Caster.SetPool(p)
	}
}
