package magica

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/gametest"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/magictest"
	"github.com/thaumkit/thaumkit/magic/space"
)

func TestCatalogConforms(t *testing.T) { gametest.Conforms(t, System()) }

func TestCastsConform(t *testing.T) {
	holding := must(plan("light", 2, Casting{}).Cast(mage.Fresh(), dice.Faces(6, 6))).State
	covered, self := target(ghoul), magic.Target{Self: true}
	covered.Covered = true
	magictest.Run(t,
		magictest.Case{Name: "backlash unravels", Plan: plan("fire", 1, Casting{ExtraDice: 1}), State: holding},
		magictest.Case{Name: "reroll on oneself", Plan: plan("flesh", 2, Casting{Reroll: yes}), State: holding, Targets: []magic.Target{self}},
		magictest.Case{Name: "sphere", Plan: plan("dread", 2, Casting{Grow: 1}), State: mage.Fresh(), Targets: []magic.Target{covered, self}},
		magictest.Case{Name: "ward", Plan: plan("frost", 2, Casting{}), State: mage.Fresh(), Targets: []magic.Target{target(ghoul, magic.Condition{Name: Ward, Level: 2})}},
		magictest.Case{Name: "self", Plan: plan("haste", 1, Casting{}), State: mage.Fresh()},
		magictest.Case{Name: "hurt", Plan: hurt(mage, magic.Loss{N: 2}).Answering(map[string]string{"focus": "1"}), State: holding},
	)
}

func drawSheet(t *rapid.T) Caster {
	points, dc := rapid.IntRange(0, 9), rapid.IntRange(2, 6)
	return Caster{
		Will: 2 + points.Draw(t, "will"), Fortitude: 2 + points.Draw(t, "fortitude"), Health: points.Draw(t, "health"), Sanity: points.Draw(t, "sanity"),
		HealthDC: dc.Draw(t, "healthDC"), SanityDC: dc.Draw(t, "sanityDC"), Darkvision: rapid.Bool().Draw(t, "darkvision"), Schools: mage.Schools,
	}
}

func TestGeneratedCastsConform(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, caster := house, drawSheet(t)
		rules.HarmOnOnes = rapid.Bool().Draw(t, "harmOnOnes")
		spell := Spell{School: rapid.SampledFrom(mage.Schools).Draw(t, "school"), Tier: rapid.IntRange(1, MaxTier).Draw(t, "tier")}
		p, err := rules.Plan(caster, spell, Casting{ExtraDice: rapid.IntRange(0, 2).Draw(t, "extraDice")})
		if err != nil { // it is Malika
			p = must(rules.Plan(caster, spell, Casting{Reroll: yes}))
		}
		var targets []magic.Target
		for range rapid.IntRange(0, 2).Draw(t, "targets") {
			condition := magic.Condition{Name: rapid.SampledFrom([]string{Ignited, Ward, Blinded}).Draw(t, "condition")}
			foe := target(drawSheet(t), condition)
			foe.Distance = space.Inches.Of(float64(rapid.IntRange(0, 22).Draw(t, "distance")))
			targets = append(targets, foe)
		}
		if err := magictest.Check(magictest.Case{Plan: p, State: caster.Fresh(), Targets: targets}); err != nil {
			t.Fatal(err)
		}
	})
}

func power(f dice.Fraction, n int) dice.Fraction {
	product := dice.Ratio(1, 1)
	for range n {
		product = product.Mul(f)
	}
	return product
}

func TestOddsMatchTheFormulas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tier, extra := rapid.IntRange(1, MaxTier).Draw(t, "tier"), rapid.IntRange(0, 7).Draw(t, "extraDice")
		p, n, miss := plan("fire", tier, Casting{ExtraDice: extra}), tier+extra, dice.Ratio(int64(tier), 6)
		p = metered(p)
		odds := must(p.Odds(t.Context(), mage.Fresh()))
		if want := power(miss, n); odds.Grades.Failure.String() != want.String() {
			t.Errorf("fails %v, want %v", odds.Grades.Failure, want)
		}
		if want := dice.Ratio(int64(n), 6).Mul(power(miss, n-1)); odds.MeanCost[Sanity].String() != want.String() {
			t.Errorf("mean backlash %v, want %v", odds.MeanCost[Sanity], want)
		}
	})
}

func TestARerollNeverHurtsTheOdds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, caster := Rules{HarmOnOnes: rapid.Bool().Draw(t, "harmOnOnes")}, drawSheet(t)
		spell := Spell{School: "flesh", Tier: rapid.IntRange(1, min(MaxTier, caster.Fortitude)).Draw(t, "tier")}
		odds := func(k Casting) *magic.Odds {
			return must(must(rules.Plan(caster, spell, k)).Odds(t.Context(), caster.Fresh()))
		}
		plain, rerolled := odds(Casting{}), odds(Casting{Reroll: yes})
		if rerolled.TakesEffect.Cmp(plain.TakesEffect) < 0 || rerolled.Mishap.Cmp(plain.Mishap) > 0 {
			t.Errorf("with the reroll:\n%v\nwithout:\n%v", rerolled, plain)
		}
	})
}

func TestAWardStopsAnyAttack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sheet, wards := drawSheet(t), rapid.IntRange(1, 3).Draw(t, "wards")
		blow := hurt(sheet, magic.Loss{N: rapid.IntRange(1, 1000).Draw(t, "damage")})
		state := must(blow.Cast(target(sheet, magic.Condition{Name: Ward, Level: wards}).State, dice.New(rapid.Uint64().Draw(t, "seed")))).State
		if state.Points(Health) != sheet.Health || state.Count(Ward) < wards-1 {
			t.Errorf("%d wards left %v", wards, changes(sheet, state))
		}
	})
}
