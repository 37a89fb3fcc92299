package forecast_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/forecast"
	"github.com/thaumkit/thaumkit/systems"
)

func fightOf(t fataler, ready systems.Ready, rounds int, o options) *forecast.FightOdds {
	t.Helper()
	o.Targets = ready.Targets
	odds, err := forecast.Fight(context.Background(), ready.Plan, ready.State, rounds, o)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return odds
}

func TestFrozenFights(t *testing.T) {
	const artisan = `{"system": "pugmire", "caster": {"calling": "artisan", "level": %d, "vitality": 1, "intellect": 3, "experienceBonus": 2, "known": [%q]}, "spell": %[2]q, "targets": [%s]}`
	for _, c := range []struct {
		name, spell, targets string
		level, rounds        int
		want                 string
	}{
		{"wounds add up", "Static Nip", `{"sheet": {"stamina": 15, "dexterity": -2}}`, 3, 5, "464467423/819200000"},
		{"two foes share a roll", "Kettle Burst", `{"sheet": {"stamina": 15, "dexterity": -2}}, {"sheet": {"stamina": 12, "dexterity": 2}}`, 3, 2, "2706331/4665600"},
		{"the points run out", "Kettle Burst", `{"sheet": {"stamina": 30}}`, 1, 6, "33092629/139968000"},
	} {
		if got := fightOf(t, readied(t, fmt.Sprintf(artisan, c.level, c.spell, c.targets)), c.rounds, options{}).AllDown.String(); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

// mends regains a point as each of its turns starts.
type mends struct{ magic.Plain }

func (mends) Hear(a *magic.Actor, m magic.Moment) error {
	if m.Kind == magic.TurnStart && a.State.Points("hp") > 0 {
		a.Heal("", 1)
	}
	return nil
}

func TestFightByHand(t *testing.T) {
	caster, rat := magic.Plain{magic.Full("hp", 4), magic.Full("mana", 3)}, magic.Plain{magic.Full("hp", 2)}
	dart := magic.Plan{Caster: caster, Cost: magic.Fixed{{Name: "mana", N: 1}}, Area: magic.Extent{Targets: 1}, Effects: []magic.Effect{magic.Damage{Dice: dice.Constant(2)}}}
	for _, c := range []struct {
		name    string
		targets []magic.Target
		options options
		want    string // for each round: all down, the first down, the caster down, mana spent
	}{
		{"one foe at a time", []magic.Target{{Creature: rat}, {Creature: rat}}, options{}, "0 1 0 1|1 1 0 2|1 1 0 2|1 1 0 2|"},
		{"a foe takes its turns", []magic.Target{{Creature: mends{magic.Plain{magic.Full("hp", 4)}}}}, options{}, "0 0 0 1|0 0 0 2|1 1 0 3|1 1 0 3|"},
		{"the caster runs dry", []magic.Target{{Creature: magic.Plain{magic.Full("hp", 7)}}}, options{}, "0 0 0 1|0 0 0 2|0 0 0 3|0 0 0 3|"},
		{"no hit lands once the foes are down", []magic.Target{{Creature: rat}, {Creature: rat}}, options{Incoming: []forecast.Incoming{{Dice: dice.D(1, 4)}}}, "0 1 1/4 1|1 1 1/4 2|1 1 1/4 2|1 1 1/4 2|"},
	} {
		got := ""
		for _, r := range fightOf(t, systems.Ready{Plan: dart, State: caster.Fresh(), Targets: c.targets}, 4, c.options).Steps {
			got += fmt.Sprint(r.AllDown, " ", r.Down["target 1"], " ", r.CasterDown, " ", r.MeanCost["mana"], "|")
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
	for name, targets := range map[string][]magic.Target{"no foe": nil, "a foe with no health": {{}}} {
		if _, err := forecast.Fight(t.Context(), dart, caster.Fresh(), 3, options{Targets: targets}); refusalCode(err) != magic.Invalid {
			t.Errorf("with %s: %v", name, err)
		}
	}
}

func TestATooLargeFightIsEstimatedOnlyIfAsked(t *testing.T) {
	ready := readied(t, `{"system": "pugmire", "caster": "Artisan", "spell": "Kettle Burst", "targets": [{"sheet": {"stamina": 25}}, {"sheet": {"stamina": 20}}]}`)
	exact := fightOf(t, ready, 3, options{})
	if _, err := forecast.Fight(t.Context(), ready.Plan, ready.State, 3, options{Targets: ready.Targets, Budget: 500}); err == nil {
		t.Error("it is answered within a budget of 500")
	}
	guess := fightOf(t, ready, 3, options{Budget: 500, Estimate: true})
	if guess.Sampled == nil || exact.Sampled != nil || math.Abs(guess.AllDown.Float64()-exact.AllDown.Float64()) > 0.06 {
		t.Errorf("the estimate is\n%v\nand the answer\n%v", guess, exact)
	}
}

// Spells that are only left to run out are forgotten, and the rest are numbered anew. A rule that declares nothing prevents both.
func TestLastingSpellsInAFightMergeSoundly(t *testing.T) {
	for _, c := range []struct {
		game, caster, spell, foe string
		rounds                   int
	}{
		{"srd", "Cleric", "Guiding Bolt", "Goblin", 4},
		{"srd", "Cleric", "Blindness/Deafness", "Ogre", 4},
		{"srd", "Wizard", "Ray of Frost", "Goblin", 4},
		{"srd", "Wizard", "Flaming Sphere", "Goblin", 3},
		{"magica", "Archmage", "Light 2", "Ghoul", 3},
		{"pugmire", "Artisan", "Tangled Leash", "Artisan", 4},
		{"strain", "Channeler", "Leaden Limbs", "Brigand", 2},
	} {
		ready := readied(t, fmt.Sprintf(`{"system": %q, "caster": %q, "spell": %q, "targets": [{"sheet": %q}]}`, c.game, c.caster, c.spell, c.foe))
		got := fightOf(t, ready, c.rounds, options{})
		ready.Plan.Area = struct{ magic.Area }{ready.Plan.Area}
		if want := fightOf(t, ready, c.rounds, options{}); string(magic.JSON(got)) != string(magic.JSON(want)) {
			t.Errorf("%s:\n got %v\nwant %v", c.spell, got, want)
		}
	}
}

func TestFightsWithLastingSpellsFit(t *testing.T) {
	for _, spell := range []string{"Weakness to Fire 2", "Fire Rune 2", "Drain Magicka 2"} {
		ready := readied(t, `{"system": "uesrpg", "caster": "Battlemage", "spell": "`+spell+`", "targets": [{"sheet": "Zombie"}]}`)
		if odds := fightOf(t, ready, 10, options{Budget: 1_000_000}); odds.MeanWorked.IsZero() {
			t.Errorf("%s never works", spell)
		}
	}
}

func TestComparisonsTellFriendsFromFoes(t *testing.T) {
	plan := magic.Plan{Effects: []magic.Effect{magic.Damage{Dice: dice.Constant(3)}}}
	c := must(forecast.Compare(t.Context(), []magic.Variation{{Plan: plan}, {Name: "nothing"}}, magic.State{},
		options{Targets: []magic.Target{{Name: "Ogre"}, {Name: "Ria"}, {Self: true}}, Friends: []string{"ria"}}))
	if got := fmt.Sprint(c.Rows[0].Damage, c.Rows[0].FriendDamage, must(c.Best(forecast.MostGood, forecast.Limit{})).Name); got != "3 6nothing" {
		t.Errorf("got %s", got)
	}
}

func BenchmarkFight(b *testing.B) {
	for _, system := range systems.All() {
		ready := sampleRequest(b, system.Name)
		templates := system.Templates()
		ready.Targets = []magic.Target{{Creature: must(system.Creature(templates[len(templates)-2].Data))}} // the last is blank
		b.Run(system.Name, func(b *testing.B) {
			for b.Loop() {
				if _, err := forecast.Fight(b.Context(), ready.Plan, ready.State, 10, options{Targets: ready.Targets}); errors.Is(err, dice.ErrBudget) {
					b.ReportMetric(1, "refused")
				} else if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
