package pugmire

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/thaumkit/thaumkit/internal/gametest"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/magictest"
)

func TestCatalogConforms(t *testing.T) { gametest.Conforms(t, System()) }

func TestCastsConform(t *testing.T) {
	joined := play(t, hearing(magic.Joining, "", 0), fresh(), nil).State
	covered := foe(zombie)
	covered.Covered = true
	magictest.Run(t,
		magictest.Case{Name: "touch", Plan: sample("Stern Paw"), State: fresh(), Targets: []magic.Target{foe(zombie)}},
		magictest.Case{Name: "healing oneself", Plan: sample("Lick Wounds"), State: must(fresh().Set(Stamina, 2)), Targets: []magic.Target{{Self: true}}},
		magictest.Case{Name: "caught in one's own blast", Plan: sample("Porch Light"), State: fresh(), Targets: []magic.Target{covered, {Self: true}}},
		magictest.Case{Name: "concentration", Plan: sample("Stay", "pack"), State: joined, Targets: []magic.Target{foe(zombie), foe(Caster{})}},
		magictest.Case{Name: "long casting", Plan: sample("Snug Kennel"), State: joined},
	)
}

// drawCast returns a sample spell and some of its improvements, which the rules may refuse.
func drawCast(t *rapid.T) (Spell, []string) {
	spell := rapid.SampledFrom(Spells()).Draw(t, "spell")
	if len(spell.Improvements) == 0 {
		return spell, nil
	}
	return spell, rapid.SliceOfN(rapid.SampledFrom(spell.improvementNames()), 0, 3).Draw(t, "improvements")
}

func TestGeneratedCastsConform(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		spell, improvements := drawCast(t)
		caster, modifier := casterOf(spell), rapid.IntRange(-3, 6)
		caster.Level, caster.Vitality = rapid.IntRange(1, 10).Draw(t, "level"), modifier.Draw(t, "vitality")
		p, err := Rules{TiesFail: rapid.Bool().Draw(t, "tiesFail")}.Plan(caster, spell, Casting{Improvements: improvements})
		if err != nil {
			t.Skip(err)
		}
		var targets []magic.Target
		for range rapid.IntRange(0, 2).Draw(t, "targets") {
			target := foe(Caster{Stamina: rapid.IntRange(0, 30).Draw(t, "stamina"), Dexterity: modifier.Draw(t, "dexterity")})
			target.Covered = rapid.Bool().Draw(t, "covered")
			targets = append(targets, target)
		}
		if err := magictest.Check(magictest.Case{Plan: p, State: caster.Fresh(), Targets: targets}); err != nil {
			t.Fatal(err)
		}
	})
}

func TestTheOrderOfImprovementsChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		spell, improvements := drawCast(t)
		one, errOne := spell.Empower(improvements...)
		other, errOther := spell.Empower(rapid.Permutation(improvements).Draw(t, "shuffled")...)
		if diff := cmp.Diff(one, other); diff != "" || (errOne == nil) != (errOther == nil) {
			t.Errorf("errors %v and %v:\n%s", errOne, errOther, diff)
		}
	})
}

func TestEmpoweringRaisesTheCostButNotTheDifficulty(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		spell, improvements := drawCast(t)
		p, err := Rules{}.Plan(casterOf(spell), spell, Casting{Improvements: improvements})
		if err != nil {
			t.Skip(err)
		}
		want, added := spell.Magnitude, 0
		for _, name := range improvements {
			i := spell.Improvements[slices.Index(spell.improvementNames(), name)]
			want, added = max(want, i.Total), added+i.Add
		}
		if got := p.Explain(fresh()); got.Price.Of(SpellPoints) != want+added || got.Difficulty.Value != 13 {
			t.Errorf("%v, want %d points at difficulty 13", got, want+added)
		}
	})
}
