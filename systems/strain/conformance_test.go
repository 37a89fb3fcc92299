package strain_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/gametest"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/magictest"
	"github.com/thaumkit/thaumkit/systems/strain"
)

func TestCatalogConforms(t *testing.T) { gametest.Conforms(t, strain.System()) }

func TestCastsConform(t *testing.T) {
	fresh := mage.Fresh()
	focused := foe("focused", mage)
	focused.State = cast(t, book(focus, strain.Casting{}), fresh, faces(12)).State
	ember := strain.Spell{School: "ember craft", BaseStrain: 3, Damage: roll("1d4"), Save: "reflex", Duration: 2}

	waxed := book(lasting, strain.Casting{})
	waxed.Cost = magic.Fixed{{Name: "wax", N: 1}}
	unrolled := book(ember, strain.Casting{})
	unrolled.Check, unrolled.Caster = nil, magic.Plain{}
	hex := strain.Spell{School: ember.School, Save: "will", Conditions: []strain.Condition{{Name: magic.Incapacitated}}}
	magictest.Run(t,
		magictest.Case{Name: "surges with mechanics", Plan: must(emberRules().Plan(mage, ember, strain.Casting{Push: 1, Donated: 1})), State: fresh, Targets: crowd(1)},
		magictest.Case{Name: "turned on a caster who named no target", Plan: must(emberRules().Plan(mage, hex, strain.Casting{})), State: fresh},
		magictest.Case{Name: "an aura on its caster", Plan: book(blast, by(delivery{Kind: strain.Aura})), State: focused.State, Targets: []magic.Target{{Self: true}, focused}},
		magictest.Case{Name: "hits shared out", Plan: book(must(strain.Lookup("Splinter Volley")), strain.Casting{}), State: fresh, Targets: crowd(2)},
		magictest.Case{Name: "an exploding die", Plan: must(strain.Rules{Die: roll("1d10!"), Criticals: strain.ByMargin}.Plan(mage, plain, sphere)), State: fresh},
		magictest.Case{Name: "another game's cost", Plan: waxed, State: magic.Plain{magic.Full("wax", 3)}.Fresh()},
		magictest.Case{Name: "another game's check and creatures", Plan: unrolled, State: fresh, Targets: []magic.Target{{Creature: magic.Plain{magic.Full("vigor", 3)}}}},
	)
}

func oneOf[T any](t *rapid.T, label string, values ...T) T {
	return rapid.SampledFrom(values).Draw(t, label)
}

func drawSheet(t *rapid.T) strain.Caster {
	return strain.Caster{
		Channeling: rapid.IntRange(-5, 20).Draw(t, "channeling"), MaxStrain: rapid.IntRange(0, 40).Draw(t, "maxStrain"),
		Health: rapid.IntRange(0, 12).Draw(t, "health"), Soak: oneOf(t, "soak", 0, 1, 3), SaveBonus: rapid.IntRange(-3, 12).Draw(t, "save"),
		Resistances: oneOf(t, "resists", nil, []string{"fire"}), Vulnerabilities: oneOf(t, "suffers", nil, []string{"fire"}),
	}
}

// drawDeliveries returns a delivery, and one of its kind that is no smaller in any way.
func drawDeliveries(t *rapid.T) (small, large delivery) {
	small.Kind = strain.Kind(oneOf(t, "kind", strain.Kind("").Words()...))
	large = small
	pair := func(label string, most int) (a, b int) {
		a = rapid.IntRange(0, most).Draw(t, label)
		return a, a + rapid.IntRange(0, most).Draw(t, "more "+label)
	}
	feet := func(label string, most int) (strain.Feet, strain.Feet) {
		a, b := pair(label, most)
		return strain.Feet(a), strain.Feet(b)
	}
	a, b := pair("count", 4)
	switch small.Kind {
	case strain.Aura, strain.Sphere:
		small.Radius, large.Radius = feet("radius", 40)
	case strain.Line:
		small.Width, large.Width = feet("width", 12)
		small.Height, large.Height = feet("height", 25)
		fallthrough
	case strain.Cone:
		small.Length, large.Length = feet("length", 60)
	case strain.Cube:
		small.Cubes, large.Cubes = strain.Count(a), strain.Count(b)
	case strain.Remote, strain.Imbue:
		small.Targets, large.Targets = strain.Count(a), strain.Count(b)
		a, b = pair("distance", 100)
		small.Distance, large.Distance = float64(a), float64(b)
	}
	return small, large
}

func TestGeneratedCastsConform(t *testing.T) {
	schools := emberRules().SchoolMishaps
	rapid.Check(t, func(t *rapid.T) {
		rules := strain.Rules{
			Die: oneOf(t, "die", roll("1d6"), roll("2d3")), Criticals: oneOf(t, "criticals", strain.Natural, strain.ByMargin),
			SoakFirst: rapid.Bool().Draw(t, "soakFirst"), AidLowersDC: rapid.Bool().Draw(t, "aidLowersDC"), SchoolMishaps: schools,
		}
		spell := strain.Spell{
			School: oneOf(t, "school", "", "ember craft"), BaseStrain: rapid.IntRange(0, 6).Draw(t, "base"),
			Duration: oneOf(t, "duration", 0, 1, 3), Concentration: rapid.Bool().Draw(t, "concentration"), Invested: rapid.Bool().Draw(t, "invested"),
			Save: oneOf(t, "save", "", "will"), Damage: oneOf(t, "damage", nil, roll("1d3")), DamageType: "fire", Hits: oneOf(t, "hits", 0, 2),
			Conditions: oneOf(t, "conditions", nil, []strain.Condition{{Name: magic.Incapacitated}}),
		}
		d, _ := drawDeliveries(t)
		if d.Kind == strain.Remote {
			d.Targets = min(d.Targets, 2)
		}
		sheet := drawSheet(t)
		plan := must(rules.Plan(sheet, spell, strain.Casting{Delivery: d, Push: oneOf(t, "push", 0, 2), Donated: oneOf(t, "donated", 0, 3)}))
		targets := oneOf(t, "targets", nil, []magic.Target{{Self: true}}, []magic.Target{{Creature: must(rules.Creature(drawSheet(t)))}})
		if err := magictest.Check(magictest.Case{Plan: plan, State: sheet.Fresh(), Targets: targets}); err != nil {
			t.Fatal(err)
		}
	})
}

func TestLargerDeliveryNeverCostsLess(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		small, large := drawDeliveries(t)
		spell := strain.Spell{DoubleAOE: rapid.Bool().Draw(t, "doubleAOE")}
		dc := func(d delivery) int { return book(spell, by(d)).Explain(mage.Fresh()).Difficulty.Value }
		if dc(large) < dc(small) {
			t.Fatalf("%+v is DC %d, and %+v is DC %d", small, dc(small), large, dc(large))
		}
	})
}

func TestOrderOfModifiersDoesNotMatter(t *testing.T) {
	spell := strain.Spell{Modifiers: []strain.Modifier{{Name: "a", Strain: 2, Times: 9}, {Name: "b", Strain: -3, Times: 9}, {Name: "c", Strain: 1, Times: 9}}}
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 0, 9).Draw(t, "modifiers")
		dc := func(names []string) int {
			return book(spell, strain.Casting{Modifiers: names}).Explain(mage.Fresh()).Difficulty.Value
		}
		if a, b := dc(names), dc(slices.Sorted(slices.Values(names))); a != b || a < 10 {
			t.Fatalf("DC %d in that order, and %d when sorted", a, b)
		}
	})
}

func TestStrainIsThePushPlusTheTotalOnFailure(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, _ := drawDeliveries(t)
		sheet, casting := drawSheet(t), strain.Casting{Delivery: d, Push: oneOf(t, "push", 0, 1, 5), ComponentAdjustment: rapid.IntRange(-9, 9).Draw(t, "components")}
		o := must(must(strain.Rules{}.Plan(sheet, plain, casting)).Cast(sheet.Fresh(), dice.New(rapid.Uint64().Draw(t, "seed"))))
		want := casting.Push
		if !o.Grade.Passed() {
			want += o.Difficulty.Value - 10
		}
		if got := o.State.Points(strain.Strain); got != want || o.Mishap() == o.Grade.Passed() {
			t.Fatalf("took %d Strain, want %d:\n%v", got, want, o)
		}
	})
}
