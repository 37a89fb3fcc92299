package uesrpg

import (
	"cmp"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// npc holds the criticals of a summoned creature.
var npc = fortune{1: 1, 2: 1, 3: 1, 98: -1, 99: -1, 100: -1}

// contest has a summoned creature oppose the caster, and reports whether it stays free.
func (e *effect) contest(c *magic.Cast) (grade magic.Grade, free bool) {
	if !c.Result.Grade.Passed() {
		return "", true
	}
	outcome := tied
	if willpower := e.summonWillpower(); willpower > 0 {
		grade, outcome = test{target: willpower, fortune: &npc}.oppose(c.Caster, "summon's willpower", e.will(c), ahead)
	}
	return grade, outcome == ahead || outcome == tied && c.Caster.Choose(chooseBinding) == unbound
}

func (e *effect) summonWillpower() int { return cmp.Or(e.casting.SummonWillpower, e.SummonWillpower) }

// binding is the condition that stands for a bound creature on its summoner.
// It holds the Willpower of one that could be sent home, which a corpse raised by a direct spell cannot.
func (e *effect) binding(c *magic.Cast, strength int) magic.Condition {
	bond := magic.Condition{Name: summoner, Kind: e.Summon, Level: strength, Spell: c.Ref()}
	if willpower := e.summonWillpower(); willpower > 0 && !e.spell.Direct {
		bond.Marks = magic.Tally{{Name: string(Willpower), N: willpower}}
	}
	return bond
}

// sunders returns the binding that the spell strikes at, if it banishes the
// summoned and is aimed at a summoner: that of their newest creature.
func (p *prepared) sunders(t *magic.Actor) (magic.Condition, bool) {
	part := &p.spell.Parts[0]
	if part.Condition != banished || !part.Opposed || part.Only != string(Summoned) || len(p.spell.Parts) > 1 || !part.Form.single() || sheetOf(t).Is(t.Before, part.Only) {
		return magic.Condition{}, false
	}
	for _, bond := range slices.Backward(t.Before.Conditions) {
		if bond.Name == summoner && bond.Marks.Of(string(Willpower)) > 0 {
			return bond, true
		}
	}
	return magic.Condition{}, false
}

// holdFast has a bound creature oppose its banishment. Nothing that guards its summoner helps it.
func (e *effect) holdFast(c *magic.Cast, t *magic.Actor, bond magic.Condition) magic.Save {
	own := test{target: bond.Marks.Of(string(Willpower)) + e.TestModifier, fortune: &npc}
	grade, outcome := own.oppose(t, "summon's willpower", e.will(c), tied)
	return magic.Save{Grade: grade, Avoided: outcome != beaten}
}
