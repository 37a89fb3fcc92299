package uesrpg

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/gametest"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/magictest"
)

func TestCatalogConforms(t *testing.T) { gametest.Conforms(t, System()) }

func TestCastsConform(t *testing.T) {
	lucky := mage(func(c *Caster) { c.LuckPoints, c.Luck, c.Health, c.Talents = 2, 30, 20, []Talent{Control, Overcharge} })
	veteran := foe(Caster{NPC: true, Health: 6, Evade: 55, Block: 50, BlockRating: 6, ArmorAt: map[Location]Ratings{Head: {Magic: 3}, LeftArm: {Fire: 1}}})
	guard := foe(Caster{NPC: true, Block: 50, BlockRating: 6})
	guard.Name = "guard"
	ritual := plain(Mysticism, 4, 5)
	ritual.Ritual = true
	all := new(true)
	for name, y := range map[string]try{
		"hit locations":   {spell: spell("Fire Bolt 1"), targets: on(veteran)},
		"every choice":    {caster: lucky, spell: spell("Fire Bolt 1"), targets: on(veteran)},
		"every yes":       {caster: lucky, spell: spell("Fire Bite 1"), casting: Casting{Overcharge: all, LuckReroll: all, LuckDegree: all, BurnLuck: all}, targets: on(guard)},
		"mixed forms":     {caster: lucky, spell: custom(weaken, burst, mend), targets: on(veteran, guard)},
		"in its own ball": {caster: lucky, spell: spell("Frost Ball 5"), targets: on(magic.Target{Self: true}, guard)},
		"a ritual":        {spell: ritual},
		"in combat":       {spell: spell("Summon Imp 1"), state: inCombat(t, mage())},
		"troubled":        {spell: spell("Heal 1"), has: has(linked, lagging, rattled)},
		"stretched":       {rules: Rules{RestraintAffords: true}, spell: spell("Fire Bolt 3"), state: must(mage().Fresh().Set(Magicka, 5))},
	} {
		plan, state := y.plan(t)
		magictest.Run(t, magictest.Case{Name: name, Plan: plan, State: state, Targets: y.targets})
	}
}

// shortfall is another game's cost, which reads the margin.
type shortfall struct{ magic.Fixed }

func (shortfall) Settle(c *magic.Cast) { c.Charge(Magicka, max(-c.Result.Margin, 0), "shortfall") }

func TestMixesWithOtherGames(t *testing.T) {
	plan, state := try{spell: spell("Fire Bolt 1")}.plan(t)
	costed, unchecked := plan, plan
	costed.Cost = shortfall{magic.Fixed{{Name: Magicka}}}
	unchecked.Check = nil
	stranger := magic.Target{Creature: magic.Plain{magic.Full("vigor", 3)}}
	magictest.Run(t,
		magictest.Case{Name: "its cost", Plan: costed, State: state},
		magictest.Case{Name: "its check and creature", Plan: unchecked, State: state, Targets: on(stranger)})
}

func word[W interface {
	~string
	Words() []string
}](t *rapid.T, label string) W {
	return W(rapid.SampledFrom(W("").Words()).Draw(t, label))
}

func anySheet(t *rapid.T) Caster {
	score := func(label string) int { return rapid.IntRange(0, 120).Draw(t, label) }
	numbers := rapid.SliceOfNDistinct(rapid.IntRange(1, 100), 5, 5, rapid.ID).Draw(t, "numbers")
	cut := rapid.IntRange(0, 5).Draw(t, "luck bonus")
	c := Caster{
		Willpower: score("willpower"), Intelligence: 60 + score("intelligence"), Endurance: score("endurance"), Agility: score("agility"),
		Health: score("health") / 4, Block: score("block"), Lucky: numbers[:cut], Unlucky: numbers[cut:],
		Skills: map[School]Rank{}, StuntedMagicka: rapid.Bool().Draw(t, "stunted"), Talents: []Talent{word[Talent](t, "talent")},
	}
	rank := Rank(rapid.SampledFrom(Novice.Words()[1:]).Draw(t, "rank"))
	for _, school := range Alteration.Words() {
		c.Skills[School(school)] = rank
	}
	return c
}

func anyTry(t *rapid.T) try {
	b := catalog()
	y := try{
		caster:  anySheet(t),
		spell:   b.spell(rapid.IntRange(0, len(b.spells)-1).Draw(t, "spell")),
		casting: Casting{Restrain: rapid.Ptr(rapid.Bool(), true).Draw(t, "restrain"), Modifier: rapid.IntRange(-40, 40).Draw(t, "modifier")},
	}
	if rapid.Bool().Draw(t, "custom") {
		parts := rapid.SliceOfN(rapid.SampledFrom([]Part{weaken, scorch, mend, burst, leech}), 1, 2).Draw(t, "parts")
		y.spell = custom(parts...)
	}
	if y.spell.Only != "" {
		y.has = has(y.spell.Only)
	}
	if y.spell.Form != Self {
		y.targets = on(foe(anySheet(t), y.has...))
	}
	return y
}

func TestGeneratedCastsConform(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		y := anyTry(t)
		plan, state, err := y.ready()
		if err == nil {
			err = magictest.Check(magictest.Case{Plan: plan, State: state, Targets: y.targets})
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}

func TestCostAndBackfireInvariants(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		y := anyTry(t)
		y.targets = nil
		plan, state, err := y.ready()
		o := must(must(plan, err).Cast(state, dice.New(rapid.Uint64().Draw(t, "seed"))))
		p := must(y.spell.Profile())
		paid, passed := o.Cost.Of(Magicka), o.Grade.Passed()
		if paid < 1 || paid > p.Cost || !passed && paid != p.Cost {
			t.Fatalf("paid %d of a listed %d on a %v", paid, p.Cost, o.Grade)
		}
		risky := p.Research > 0 || p.Level > y.caster.Skills[p.School].SpellcastingLevel()
		if want := o.Grade == magic.CriticalFailure || risky && !passed; o.Mishap() != want {
			t.Fatalf("backfire is %v on a %v", o.Mishap(), o.Grade)
		}
	})
}

func TestABonusNeverHurts(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		y := anyTry(rt)
		y.targets = nil
		before := y.odds(t)
		y.casting.Modifier += rapid.IntRange(1, 50).Draw(rt, "bonus")
		after := y.odds(t)
		if after.Mishap.Cmp(before.Mishap) > 0 || after.MeanCost[Magicka].Cmp(before.MeanCost[Magicka]) > 0 || after.Grades.Success.Cmp(before.Grades.Success) < 0 {
			rt.Fatalf("before:\n%v\nafter:\n%v", before, after)
		}
	})
}

func TestOrderOfPartsKeepsThePrice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom([]Part{weaken, scorch, mend, burst}), 1, 6).Draw(t, "parts")
		price := func(parts []Part) string { p := must(custom(parts...).Profile()); return fmt.Sprint(p.Level, p.Cost) }
		if a, b := price(parts), price(rapid.Permutation(parts).Draw(t, "order")); a != b {
			t.Fatalf("%s, and in another order %s", a, b)
		}
	})
}
