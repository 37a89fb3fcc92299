package openadventure_test

import (
	"encoding/json"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/gametest"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/magictest"
	"github.com/thaumkit/thaumkit/magic/space"
	oa "github.com/thaumkit/thaumkit/systems/openadventure"
)

func TestCatalogConforms(t *testing.T) {
	t.Parallel()
	gametest.Conforms(t, oa.System())
}

func TestCastsConform(t *testing.T) {
	t.Parallel()
	pair := []magic.Target{target("guard", guard), target("goblin", goblin)}
	greased := play(t, plan(oa.Grease(), maintain), wizard.Fresh(), []int{4, 4}).State
	mixed := plan(fog, oa.Casting{})
	mixed.Cost, mixed.Effects = magic.Fixed{{Name: "mana", N: 2}}, []magic.Effect{magic.Damage{Dice: dice.D(1, 4)}}
	trip := with(oa.Grease(), func(s *oa.Spell) { s.Effect.Conditions = []string{"prone"} })
	lurking := slices.Clone(pair)
	lurking[0].Hidden = true
	contest := oa.Spell{
		Name: "Contest", Range: oa.Reach, Area: oa.Area{Shape: oa.Sphere, Size: oa.Reach},
		Against: "strength", Opposed: "strength", Effect: oa.Effect{Conditions: []string{"prone"}},
	}
	magictest.Run(t,
		magictest.Case{Name: "hidden in an area", Plan: plan(contest, oa.Casting{Leap: new(false)}), State: wizard.Fresh(), Targets: lurking},
		magictest.Case{Name: "nearly spent", Plan: plan(hard, oa.Casting{}), State: must(wizard.Fresh().Set(oa.Mind, 1))},
		magictest.Case{Name: "caught in the blast", Plan: plan(oa.Fireball(), oa.Casting{MishapEffect: 2}), State: wizard.Fresh(), Targets: []magic.Target{{Self: true}}},
		magictest.Case{Name: "opposed", Plan: plan(oa.Spell{Range: oa.Reach, Opposed: oa.Reaction}, oa.Casting{}), State: wizard.Fresh(), Targets: pair},
		magictest.Case{Name: "improve", Plan: plan(oa.Grease(), oa.Casting{Joins: 1, Improve: true}), State: greased},
		magictest.Case{Name: "added effect", Plan: plan(trip, oa.Casting{Joins: 1, Leap: new(false)}), State: greased, Targets: pair[:1]},
		magictest.Case{Name: "ritual", Plan: plan(oa.Light(), oa.Casting{Time: oa.OneHour, Maintain: true}), State: greased},
		magictest.Case{Name: "once", Plan: must(oa.Rules{MishapsOnce: true, SuccessToll: true}.Plan(wizard, fog, oa.Casting{})), State: wizard.Fresh()},
		magictest.Case{Name: "mixed", Plan: mixed, State: wizard.Fresh().WithPools(magic.Full("mana", 5)), Targets: pair},
	)
}

func TestVariations(t *testing.T) {
	var names []string
	for _, v := range must(oa.System().Variations(magic.Order{Caster: json.RawMessage(`"wizard"`), Spell: json.RawMessage(`"fireball"`)})) {
		names = append(names, v.Name)
	}
	equal(t, "names", names, []string{"as given", "1 minute", "15 minutes", "1 hour", "components", "spellbook in hand", "size reach", "size stone throw", "range reach"})
}

func word[W interface {
	~string
	Words() []string
}](t *rapid.T, label string) W {
	return W(rapid.SampledFrom(W("").Words()).Draw(t, label))
}

func anySheet(t *rapid.T) oa.Caster {
	n := rapid.SliceOfN(rapid.IntRange(0, 5), 9, 9).Draw(t, "attributes")
	return oa.Caster{
		MO: word[oa.MO](t, "mo"), MOScore: rapid.IntRange(0, 4).Draw(t, "moScore"), Attribute: word[oa.Attribute](t, "attribute"),
		Ability: rapid.SampledFrom([]oa.Ability{oa.Primary, oa.Secondary}).Draw(t, "ability"),
		Armor:   rapid.IntRange(0, 2).Draw(t, "armor"), ChallengePoints: rapid.SampledFrom([]int{0, 0, 4}).Draw(t, "challenge"),
		Attributes: oa.Attributes{Strength: n[0], Coordination: n[1], Toughness: n[2], Intellect: n[3], Deduction: n[4], Willpower: n[5], Presence: n[6], Intuition: n[7], Resilience: n[8]},
	}
}

func anyCasting(t *rapid.T) oa.Casting {
	return oa.Casting{
		Benefits: rapid.IntRange(2, 4).Draw(t, "benefits"), Drawbacks: rapid.IntRange(0, 3).Draw(t, "drawbacks"),
		Reality: word[oa.Reality](t, "reality"), NoSpeech: rapid.Bool().Draw(t, "noSpeech"), MishapEffect: rapid.IntRange(0, 2).Draw(t, "mishapEffect"),
	}
}

func anySpell(t *rapid.T) oa.Spell { return rapid.SampledFrom(oa.Spells()).Draw(t, "spell") }

func TestGeneratedCastsConform(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		sheet := anySheet(t)
		c := magictest.Case{Plan: must(oa.Rules{}.Plan(sheet, anySpell(t), anyCasting(t))), State: sheet.Fresh()}
		// The kit is slow on an exploding Effect against a target, so few cases have one.
		if !testing.Short() && rapid.Uint32().Draw(t, "aimed")%8 == 5 {
			c.Targets = []magic.Target{target("foe", anySheet(t))}
		}
		if err := magictest.Check(c); err != nil {
			t.Fatal(err)
		}
	})
}

func TestADrawbackNeverHelps(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		sheet, spell, casting := anySheet(rt), anySpell(rt), anyCasting(rt)
		odds := func() *magic.Odds {
			return must(must(oa.Rules{}.Plan(sheet, spell, casting)).Odds(t.Context(), sheet.Fresh()))
		}
		before := odds()
		casting.Drawbacks++
		after := odds()
		if after.Difficulty != before.Difficulty+1 || after.Grades.Success.Cmp(before.Grades.Success) > 0 || !after.Mishap.Equal(before.Mishap) {
			rt.Fatalf("before:\n%v\nafter:\n%v", before, after)
		}
	})
}

func TestTargetsNeverLowerTheDS(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, last := plan(oa.ArcaneBolt(), oa.Casting{}), 0
		var targets []magic.Target
		for i := range rapid.IntRange(1, 6).Draw(t, "count") {
			next := target(strconv.Itoa(i), anySheet(t))
			next.Distance = space.Feet.Of(rapid.Float64Range(0, 900).Draw(t, "feet"))
			targets = rapid.Permutation(append(targets, next)).Draw(t, "order")
			ds := p.Explain(wizard.Fresh(), targets...).Difficulty.Value
			if ds <= last {
				t.Fatalf("target %d took the DS from %d to %d", i+1, last, ds)
			}
			last = ds
		}
	})
}

func TestOnlyFailureCosts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sheet := anySheet(t)
		o := must(must(oa.Rules{}.Plan(sheet, anySpell(t), anyCasting(t))).Cast(sheet.Fresh(), dice.New(rapid.Uint64().Draw(t, "seed"))))
		want := max(o.Difficulty.Value-o.Total, 0)
		if sheet.Ability == oa.Secondary || sheet.MO == oa.Other {
			want *= 2
		}
		if o.Mishap() != (o.Grade == magic.CriticalFailure) || !o.Mishap() && o.Cost[0].N != want {
			t.Fatalf("want a cost of %d:\n%v", want, o)
		}
	})
}
