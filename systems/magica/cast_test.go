package magica

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

func TestCheck(t *testing.T) {
	variant := house
	variant.HarmOnOnes = true
	for _, tc := range []struct {
		name    string
		rules   Rules
		school  string
		tier    int
		casting Casting
		faces   []int
		total   int
		want    []string
	}{
		{"a 1 on a passed check does nothing", house, "light", 3, Casting{}, []int{1, 4, 5}, 5, []string{"will -3", "up: Light 3"}},
		{"a failure is paid for", house, "light", 3, Casting{}, []int{2, 3, 3}, 3, []string{"will -3"}},
		{"each 1 is met by a Sanity check", house, "light", 3, Casting{}, []int{1, 1, 3, 4, 3}, 3, []string{"will -3", "sanity -1"}},
		{"bought dice can pass", house, "light", 1, Casting{ExtraDice: 2}, []int{1, 1, 2}, 2, []string{"will -3", "up: Light 1"}},
		{"the 1s of bought dice count", house, "light", 1, Casting{ExtraDice: 1}, []int{1, 1, 2, 2}, 1, []string{"will -2", "sanity -2"}},
		{"Malika harms for each failed die", house, "flesh", 3, Casting{}, []int{5, 3, 2}, 5, []string{"fortitude -3", "health -2"}},
		{"a reroll can save the check", house, "flesh", 2, Casting{Reroll: yes}, []int{2, 1, 6}, 6, []string{"fortitude -3", "health -1"}},
		{"a reroll stands even if lower", house, "flesh", 2, Casting{Reroll: yes}, []int{2, 2, 1}, 2, []string{"fortitude -3", "health -2"}},
		{"no failed die, no reroll", house, "flesh", 2, Casting{Reroll: yes}, []int{3, 4}, 4, []string{"fortitude -2"}},
		{"harm on ones spares a success", variant, "flesh", 3, Casting{}, []int{5, 1, 1}, 5, []string{"fortitude -3"}},
		{"harm on ones counts only them", variant, "flesh", 3, Casting{}, []int{3, 1, 1}, 3, []string{"fortitude -3", "health -2"}},
		{"the reroll takes the 1", variant, "flesh", 3, Casting{Reroll: yes}, []int{3, 1, 2, 2}, 3, []string{"fortitude -4"}},
		{"a reroll can bring a 1", variant, "flesh", 2, Casting{Reroll: yes}, []int{2, 2, 1}, 2, []string{"fortitude -3", "health -1"}},
		{"Malika grows with Will", house, "dread", 1, Casting{Grow: 2}, []int{2}, 2, []string{"will -2", "fortitude -1"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			o := play(t, must(tc.rules.Plan(mage, Spell{School: tc.school, Tier: tc.tier}, tc.casting)), mage.Fresh(), tc.faces)
			expect(t, mage, o.State, tc.want...)
			same(t, [2]int{tc.total, tc.total - tc.tier - 1}, [2]int{o.Total, o.Margin})
		})
	}
	t.Run("a reroll that can gain nothing is not offered", func(t *testing.T) {
		_, pause, err := must(variant.Plan(mage, Spell{School: "flesh", Tier: 2}, Casting{})).Ask(mage.Fresh(), dice.Faces(1, 4))
		same(t, nil, must(pause, err))
	})
	t.Run("a reroll that cannot be paid is not made", func(t *testing.T) {
		o := play(t, plan("flesh", 2, Casting{Reroll: yes}), must(mage.Fresh().Set(Fortitude, 2)), []int{1, 4})
		expect(t, mage, o.State, "fortitude -6", "health -1")
	})
}

func TestOscar(t *testing.T) {
	ally := Caster{Health: 8, Sanity: 6, ArmoredDC: 3}
	patient := target(ally)
	patient.State = must(patient.State.Set(Health, 4))
	o := play(t, plan("flesh", 3, Casting{Reroll: yes}), mage.Fresh(), []int{5, 4, 2, 3, 4, 4, 5}, patient)
	expect(t, mage, o.State, "fortitude -4", "health -1")
	expect(t, ally, o.Targets[0].State, "health -1", "sanity -2")
	same(t, 3, o.Targets[0].Healing)
}

func TestChances(t *testing.T) {
	for i, want := range [][]string{
		// success, mean backlash, any backlash, Fire's mean damage, cast and save failed
		{"5/6", "1/6", "1/6", "5/6", "5/36"},
		{"8/9", "1/9", "1/12", "16/9", "8/27"},
		{"7/8", "1/8", "19/216", "7/4", "7/16"},
		{"65/81", "16/81", "175/1296", "65/27", "130/243"},
		{"4651/7776", "3125/7776", "2101/7776", "4651/2592", "23255/46656"},
	} {
		dummy := magic.Target{Creature: magic.Plain{magic.Full(Health, 9)}}
		fire := plan("fire", i+1, Casting{})
		fire = metered(fire)
		odds := must(fire.Odds(t.Context(), mage.Fresh(), dummy))
		saved := must(plan("snare", i+1, Casting{}).Odds(t.Context(), mage.Fresh(), dummy))
		same(t, want, []string{
			odds.Grades.Success.String(), odds.MeanCost[Sanity].String(), odds.Mishap.String(),
			odds.Targets[0].Damage.Mean().String(), saved.Targets[0].Affected.String(),
		})
	}
}

func TestArea(t *testing.T) {
	for known, want := range []int{0, 6, 8, 10, 12, 14, 16} {
		same(t, want, Caster{Schools: mage.Schools[:known]}.Range())
	}
	in := space.Inches.Of
	same(t, magic.Extent{Range: in(20), Fades: true, Shape: space.Shape{Kind: space.Line, Size: in(7)}}, plan("frost", 1, Casting{Grow: 2}).Area.Covers())
	same(t, magic.Extent{Range: in(20), Fades: true, FromCaster: true, Shape: space.Shape{Kind: space.Sphere, Size: in(4)}},
		plan("dread", 1, Casting{Grow: 2, Centered: true}).Area.Covers())

	same(t, 2, plan("snare", 1, Casting{}).Area.Covers().Targets)
	own := func(s School) magic.Extent {
		s.Name = "Frost"
		return must(Rules{Schools: []School{s}}.Plan(mage, Spell{School: "frost", Tier: 1}, Casting{})).Area.Covers()
	}
	same(t, 3, own(School{Traits: []Trait{Magica, Attack}, Targets: 3}).Targets)
	same(t, in(40), own(School{Traits: []Trait{Magica, Line}, Size: 40}).Shape.Size) // from one edge of the range to the other

	light := must(Rules{}.Plan(ani, Spell{School: "light", Tier: 3}, Casting{}))
	same(t, "20 in radius sphere, fading 10 in from the caster", light.Area.Covers().String())
	near, far := target(ghoul), target(ghoul)
	near.Distance, far.Distance = space.Feet.Of(50), in(11)
	o := play(t, light, ani.Fresh(), []int{4, 4, 4, 1}, near, far)
	expect(t, ghoul, o.Targets[0].State, Blinded)
	expect(t, ghoul, o.Targets[1].State)
	same(t, []string{"faded", "creates"}, notes(o))
}

func TestMixing(t *testing.T) {
	rules := house
	rules.MixCost = 2
	o := play(t, must(rules.Plan(mage, Spell{School: "fire", Secondary: "light", Tier: 1}, Casting{})), mage.Fresh(), []int{2})
	expect(t, mage, o.State, "will -3", "up: Fire 1 with Light")
	same(t, []string{"mixes"}, notes(o))
}

func TestMishapTable(t *testing.T) {
	rules := Rules{Mishaps: must(magic.ReadMishaps(strings.NewReader("d2,Result,Lose\n1,Dizzy,2 will\n2,Fine,")))}
	cast := func(school string, faces ...int) magic.State {
		return play(t, must(rules.Plan(ani, Spell{School: school, Tier: 2}, Casting{})), ani.Fresh(), faces).State
	}
	expect(t, ani, cast("fire", 1, 1, 1), "will -4")
	expect(t, ani, cast("fire", 2, 2), "will -2")
	expect(t, ani, cast("flesh", 6, 2, 1), "will -2", "fortitude -2")
	rules.KeepBacklash = true
	expect(t, ani, cast("fire", 1, 2, 1, 3), "will -4", "sanity -1")

	rules.Mishaps = must(magic.ReadMishaps(strings.NewReader("d2,Result,Lose\n1,Dizzy,2 mana\n2,Fine,")))
	same(t, "unknown rules.mishaps", refusal(rules.Creature(ani)))
}

type failing struct{ magic.Automatic }

func (failing) Roll(*magic.Cast) magic.Result { return magic.Result{Grade: magic.Failure} }

func TestPartsOfOtherGames(t *testing.T) {
	p := plan("flesh", 2, Casting{Reroll: yes})
	p.Cost = magic.Fixed{{Name: "mana", N: 1}}
	state := magic.State{Pools: []magic.Pool{magic.Full("mana", 3), magic.Full(Health, 3)}}
	same(t, magic.Tally{{Name: "mana", N: 2}, {Name: Health, N: 2}}, play(t, p, state, []int{1, 5}).State.Values())

	p = plan("fire", 2, Casting{})
	p.Check = failing{}
	expect(t, mage, play(t, p, mage.Fresh(), []int{1}).State, "will -2", "sanity -1")
}

func TestRefusals(t *testing.T) {
	fire := Spell{School: "fire", Tier: 2}
	for _, tc := range []struct {
		want    string
		caster  Caster
		spell   Spell
		casting Casting
	}{
		{"invalid spell.school", mage, Spell{}, Casting{}},
		{"invalid spell.tier", mage, Spell{School: "fire"}, Casting{}},
		{"tooLarge spell.tier", mage, Spell{School: "fire", Tier: 6}, Casting{}},
		{"unknown spell.school", mage, Spell{School: "fyre", Tier: 1}, Casting{}},
		{"unable spell.school", Caster{}, fire, Casting{}},
		{"unable spell.secondary", ani, Spell{School: "fire", Secondary: "warding", Tier: 1}, Casting{}},
		{"invalid spell.secondary", ani, Spell{School: "fire", Secondary: "FIRE", Tier: 1}, Casting{}},
		{"invalid caster.schools[1]", Caster{Schools: []string{"fire", "Fire"}}, fire, Casting{}},
		{"invalid caster.schools[1]", Caster{Schools: []string{"fire", " "}}, fire, Casting{}},
		{"invalid caster.will", Caster{Will: -1}, fire, Casting{}},
		{"invalid casting.extraDice", mage, Spell{School: "flesh", Tier: 1}, Casting{ExtraDice: 1}},
		{"invalid casting.reroll", mage, fire, Casting{Reroll: yes}},
		{"invalid casting.reaction", mage, fire, Casting{Reaction: true}},
		{"invalid casting.grow", mage, fire, Casting{Grow: 1}},
		{"invalid casting.centered", mage, fire, Casting{Centered: true}},
		{"invalid casting.farEnd", mage, fire, Casting{FarEnd: space.Inches.Of(1)}},
		{"invalid casting.brief", mage, Spell{School: "light", Tier: 5}, Casting{Brief: true}},
		{"invalid casting.dodged", mage, Spell{School: "light", Tier: 1}, Casting{Dodged: yes}},
		{"outOfReach casting.grow", mage, Spell{School: "frost", Tier: 1}, Casting{Grow: 19}},
		{"outOfReach casting.farEnd", mage, Spell{School: "frost", Tier: 1}, Casting{FarEnd: space.Length{N: 21}}},
	} {
		same(t, tc.want, refusal(house.Plan(tc.caster, tc.spell, tc.casting)))
	}

	far, asleep := target(ghoul), mage.Fresh()
	far.Distance, asleep.Conditions = space.Inches.Of(21), []magic.Condition{{Name: magic.Unconscious}}
	p, none := plan("fire", 2, Casting{}), dice.Faces()
	same(t, "unaffordable pools.will", refusal(plan("fire", 5, Casting{ExtraDice: 8}).Cast(mage.Fresh(), none)))
	same(t, "outOfReach distance", refusal(p.Cast(mage.Fresh(), none, far)))
	same(t, "outOfReach targets", refusal(p.Cast(mage.Fresh(), none, target(ghoul), target(ghoul))))
	same(t, "outOfReach targets", refusal(plan("haste", 1, Casting{}).Cast(mage.Fresh(), none, target(ghoul))))
	same(t, "unable caster", refusal(p.Cast(asleep, none)))
}

func TestOwnSchools(t *testing.T) {
	for school, field := range map[string]string{
		`"traits": ["attack"]`:                                                            "traits",
		`"traits": ["magica", "line", "self"], "size": 1`:                                 "traits",
		`"traits": ["magica", "sphere"]`:                                                  "size",
		`"traits": ["magica", "target"], "size": 2`:                                       "size",
		`"traits": ["magica", "attack"], "save": "will"`:                                  "save",
		`"traits": ["magica", "target"], "tiers": [{"damage": 1}]`:                        "traits",
		`"traits": ["magica", "target"], "tiers": [{"wards": 1}]`:                         "traits",
		`"traits": ["magica", "target"], "tiers": [{}, {}, {}, {}, {}, {}]`:               "tiers",
		`"traits": ["magica", "line", "effect"], "size": 1, "tiers": [{"dazzles": true}]`: "save",
	} {
		same(t, "invalid rules.schools[0]."+field, refusal(System().WithRules([]byte(`{"schools": [{"name": "X", `+school+`}]}`))))
	}

	// The traits are pasted from the chapter, and the school replaces the book's.
	system := must(System().WithRules([]byte(`{"schools": [{"name": "FIRE", "traits": ["[MAGIKA]", "[TARGET]", "[SAN]"]}]}`)))
	p := must(system.Plan(magic.Order{Caster: json.RawMessage(`"Archmage"`), Spell: json.RawMessage(`"fire 1"`)}))
	expect(t, ghoul, play(t, p, p.Caster.Fresh(), []int{2, 1, 1}, target(ghoul)).Targets[0].State, "sanity -1")
}

func TestCatalog(t *testing.T) {
	same(t, 20, len(Spells()))
	for _, spell := range Spells() {
		same(t, spell, must(Lookup(strings.ToUpper(spell.Name))))
		same(t, spell.School == "flesh", spell.Homebrew)
	}
	same(t, "unknown spell", refusal(Lookup("Fire 6")))

	schools := Schools()
	must(Rules{Schools: schools}.Creature(ani))
	schools[1].Tiers[0].Damage, schools[1].Traits[0] = 9, Malika
	same(t, [2]any{0, Magica}, [2]any{Schools()[1].Tiers[0].Damage.Max(), Schools()[1].Traits[0]})
}

func TestVariations(t *testing.T) {
	list := func(spell, casting string) (names []string) {
		for _, v := range must(System().Variations(magic.Order{Caster: []byte(`"Archmage"`), Spell: []byte(spell), Casting: []byte(casting)})) {
			names = append(names, v.Name+" = "+v.Plan.Name)
		}
		return names
	}
	fire := list(`"Fire 2"`, `{"extraDice": 1}`)
	same(t, []string{"tier 2 +1d6 = Fire 2", "tier 1 = Fire 1", "tier 1 +1d6 = Fire 1"}, fire[:3])
	same(t, 20, len(fire))
	flesh := list(`"Flesh 1"`, `{}`)
	same(t, []string{"tier 1 = Flesh 1", "tier 1 with reroll = Flesh 1", "tier 2 = Flesh 2"}, flesh[:3])
	same(t, 10, len(flesh))
}
