package srd

import (
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// slotMark names the level that a spell was cast at, on the cast and on each condition that the spell keeps up.
const slotMark = "slot"

// check passes without a roll, except for a counter to a higher spell. It reports the save DC.
type check struct{ *ready }

func (s check) Rate(c *magic.Cast) (magic.Difficulty, error) {
	caster, again := c.Caster, s.again(c)
	if s.casting.Again && again == nil {
		return s.dc, magic.Refuse(magic.Unable, "casting.again", "cast it first", "%s does not have %s up", caster.Name, s.Name)
	}
	for _, pool := range s.actions(c) {
		if err := able(caster, pool); err != nil {
			return s.dc, err
		}
	}
	if name := hindrance(&caster.State, peaceful); name != "" && s.has((*Effect).harmful) {
		return s.dc, unable(caster, name)
	}
	if again != nil {
		c.Plan.Joins = again.ID
		return s.dc, nil
	}
	if name := hindrance(&caster.State, noSpells); name != "" {
		return s.dc, unable(caster, name)
	}
	for _, part := range s.Components {
		switch name := hindrance(&caster.State, noSpeech); {
		case slices.Contains(s.by.Waives, part):
		case slices.Contains(s.casting.Lacks, part):
			return s.dc, magic.Refuse(magic.Unable, "casting.lacks", "choose another spell", "%s has a %s component", s.Name, part)
		case part == Verbal && name != "":
			return s.dc, magic.Refuse(magic.Unable, "caster", "choose another spell", "%s is %s, and %s has a verbal component", caster.Name, name, s.Name)
		case part != Verbal && caster.State.Has("bound"):
			return s.dc, magic.Refuse(magic.Unable, "caster", "choose another spell", "%s is bound, and %s needs a free hand", caster.Name, s.Name)
		}
	}
	return s.dc, nil
}

func (s check) Roll(c *magic.Cast) magic.Result {
	paid, _ := s.slot(c)
	c.Mark(slotMark, paid.level)
	counters := s.hasRule(Counters)
	worked := !counters || s.overcomes(c.Caster, &c.Caster.State, paid.level, s.against(c))
	if counters && worked {
		c.Against.Counter()
	}
	return magic.Result{Grade: magic.GradeOf(worked), TakesEffect: worked}
}

// overcomes reports whether a counter or a dispel, cast at one level, undoes a spell of another.
func (s *ready) overcomes(caster *magic.Actor, state *magic.State, level, other int) bool {
	return other <= level || s.by.checking(state, s.ability, 10+other).make(caster, "guidance")
}
