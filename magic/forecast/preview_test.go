package forecast_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/forecast"
	"github.com/thaumkit/thaumkit/magic/scene"
	"github.com/thaumkit/thaumkit/magic/space"
	"github.com/thaumkit/thaumkit/systems"
	"github.com/thaumkit/thaumkit/systems/srd"
	"github.com/thaumkit/thaumkit/systems/uesrpg"
)

func played(table scene.Table, src dice.Source, commands ...scene.Command) scene.Table {
	for _, c := range commands {
		next, _, err := table.Do(c, src)
		table = must(next, err)
	}
	return table
}

func duel(system magic.System, caster string) scene.Table {
	return must(scene.NewTable(system, []scene.Actor{
		{Name: "A", Sheet: magic.JSON(caster), At: &space.Point{X: 0.5, Y: 0.5}},
		{Name: "B", Sheet: magic.JSON("Ogre"), At: &space.Point{X: 2.5, Y: 0.5}},
	}, nil))
}

func castAtB(spell string) scene.Cast {
	return scene.Cast{Actor: "A", Spell: magic.JSON(spell), Aim: magic.Aim{Targets: []string{"B"}}}
}

func TestAFightAtASceneAgreesWithPlay(t *testing.T) {
	const rounds, runs = 3, 800
	near, far := space.Point{X: 2.5, Y: 0.5}, space.Point{X: 9.5, Y: 0.5}
	by := func(actor, spell string, aim magic.Aim) scene.Cast {
		return scene.Cast{Actor: actor, Spell: magic.JSON(spell), Aim: aim, OutOfTurn: true}
	}
	guard := func(actor string) scene.Cast { return by(actor, "Spirit Guardians", magic.Aim{}) }
	lap := []scene.Command{scene.StartTurn{Actor: "B"}, scene.StartTurn{Actor: "C"}, scene.StartTurn{Actor: "A"}}
	for _, c := range []struct {
		name       string
		first      []scene.Command
		moreThan10 bool // percent
	}{
		{"nothing is up", nil, false},
		{"the caster keeps up a spell", []scene.Command{by("A", "Shield of Faith", magic.Aim{Targets: []string{"A"}})}, false},
		{"an ally's area is far off", []scene.Command{scene.Move{Actor: "C", To: space.Point{X: 30.5, Y: 0.5}}, guard("C")}, false},
		{"the foe is in the caster's area", []scene.Command{guard("A")}, true},
		{"it has come in", []scene.Command{scene.Move{Actor: "B", To: far}, guard("A"), scene.Move{Actor: "B", To: near}}, true},
		{"it has left", []scene.Command{guard("A"), scene.Move{Actor: "B", To: far}}, false},
		{"it is in an ally's area", []scene.Command{guard("C")}, true},
	} {
		start := played(duel(srd.System(), "Cleric"), dice.New(1), scene.Join{Name: "C", Sheet: magic.JSON("Cleric"), At: &space.Point{X: 4.5, Y: 0.5}}, scene.StartTurn{Actor: "A"})
		start = played(start, dice.New(1), append(c.first, lap...)...)
		flame := castAtB("Sacred Flame")
		r := must(start.Preview(flame))
		odds := must(forecast.FightAt(t.Context(), r, rounds, options{}))
		down, src := 0.0, dice.New(2)
		for range runs {
			table := start
			for range rounds {
				if table = played(played(table, src, flame), src, lap...); forecast.Down(r.Targets[0].Creature, table.Actors()[1].State) {
					down++
					break
				}
			}
		}
		if got := odds.AllDown.Float64(); math.Abs(got-down/runs) > 0.06 || c.moreThan10 != (got > 0.1) {
			t.Errorf("%s: the foe is down with the chance %.3f, and in play %.3f", c.name, got, down/runs)
		}
	}
}

// A sample of a scene's fight is plain play, with nothing merged.
func TestAnExactFightAtASceneIsWhatPlayGives(t *testing.T) {
	join := func(name, sheet string, initiative int) scene.Join {
		return scene.Join{Name: name, Sheet: magic.JSON(sheet), Initiative: initiative}
	}
	at := func(j scene.Join, x float64) scene.Join { j.At = &space.Point{X: x + 0.5, Y: 0.5}; return j }
	area := func(spell string, x float64) scene.Cast {
		return scene.Cast{Actor: "A", Spell: magic.JSON(spell), Aim: magic.Aim{At: &space.Point{X: x + 0.5, Y: 0.5}}}
	}
	next := scene.NextTurn{}
	for _, c := range []struct {
		name, game string
		first      []scene.Command
		cast       scene.Cast
		incoming   []forecast.Incoming
		refused    bool
	}{
		{name: "the caster is hit", game: "srd", cast: castAtB("Magic Missile"), incoming: []forecast.Incoming{{Dice: dice.D(3, 10)}},
			first: []scene.Command{join("A", "Wizard", 0), join("B", "Ogre", 0)}},
		{name: "the caster goes last, so the area acts in a new round", game: "strain", cast: castAtB("Nettle Halo"),
			first: []scene.Command{join("A", "Acolyte", 1), join("B", "Acolyte", 9), next, next}},
		{name: "they recover before their turn", game: "magica", cast: castAtB("Fire 2"), first: []scene.Command{
			join("A", "Archmage", 9), join("C", "Guard", 5), join("B", "Ghoul", 1), next, scene.Adjust{Actor: "A", Pools: magic.Tally{{Name: "will"}}}, next}},
		{name: "the foe burns before it", game: "magica", cast: castAtB("Fire 1"),
			first: []scene.Command{join("A", "Archmage", 9), join("C", "Guard", 5), join("B", "Ghoul", 1), next, castAtB("Fire 2"), next}},
		{name: "their action is spent", game: "srd", cast: castAtB("Fire Bolt"), refused: true,
			first: []scene.Command{join("A", "Wizard", 9), join("B", "Ogre", 1), next, castAtB("Fire Bolt")}},
		{name: "a second glyph is too near the first", game: "strain", cast: area("Snare Sigil", 1),
			first: []scene.Command{at(join("A", "Channeler", 9), 0), at(join("B", "Brigand", 1), 1), next}},
		{name: "the foe keeps a spell up on them", game: "srd", cast: castAtB("Fire Bolt"), first: []scene.Command{
			join("A", "Wizard", 1), join("B", "Druid", 5), next, scene.Cast{Actor: "B", Spell: magic.JSON("Heat Metal"), Aim: magic.Aim{Targets: []string{"A"}}}, next}},
	} {
		s := scene.New(must(systems.All().Find(c.game)), scene.Options{Dice: dice.New(1)})
		for _, command := range c.first {
			must(s.Do(command))
		}
		r := must(s.Preview(c.cast))
		exact := must(forecast.FightAt(t.Context(), r, 3, options{Incoming: c.incoming}))
		sampled := must(forecast.FightAt(t.Context(), r, 3, options{Incoming: c.incoming, Sample: &forecast.Sample{Runs: 1500}}))
		figures := func(f forecast.FightRound) []dice.Fraction {
			return []dice.Fraction{f.AllDown, f.CasterDown, f.MeanWorked, f.MeanCost["slot1"], f.AnyMishap, f.RunsDry, f.Death}
		}
		for round, step := range exact.Steps {
			for i, got := range figures(step) {
				if want := figures(sampled.Steps[round])[i]; math.Abs(got.Float64()-want.Float64()) > 0.05 {
					t.Errorf("%s: in round %d, figure %d is %.3f, and in play %.3f", c.name, round+1, i, got.Float64(), want.Float64())
				}
			}
		}
		if (exact.Refusal != nil) != c.refused {
			t.Errorf("%s: the refusal is %v", c.name, exact.Refusal)
		}
	}
}

func TestMishapsOnAMapAreSampled(t *testing.T) {
	allDown := func(a, b *space.Point, o options) (float64, error) {
		table := must(scene.NewTable(uesrpg.System(), []scene.Actor{{Name: "A", Sheet: magic.JSON("Battlemage"), At: a}, {Name: "B", Sheet: magic.JSON("Guard"), At: b}}, nil))
		odds, err := forecast.FightAt(t.Context(), must(table.Preview(castAtB("Frost Bolt 7"))), 3, o)
		if err != nil {
			return 0, err
		}
		return odds.AllDown.Float64(), nil
	}
	a, b := &space.Point{X: 0.5, Y: 0.5}, &space.Point{X: 1.5, Y: 0.5}
	if _, err := allDown(a, b, options{}); !errors.Is(err, dice.ErrBudget) || !strings.Contains(err.Error(), "mishap") {
		t.Errorf("asked for an exact answer, got %v", err)
	}
	if near, nowhere := must(allDown(a, b, options{Estimate: true})), must(allDown(nil, nil, options{})); near < 2*nowhere {
		t.Errorf("a foe whom backfires reach is down with the chance %.3f, and one off the map %.3f", near, nowhere)
	}
}

func TestAFightRefusesACastThatItsSceneWould(t *testing.T) {
	cast := scene.Cast{Actor: "A", Spell: magic.JSON("Spirit Guardians"), Aim: magic.Aim{At: &space.Point{X: 2.5, Y: 0.5}}}
	if _, err := forecast.FightAt(t.Context(), must(duel(srd.System(), "Cleric").Preview(cast)), 2, options{}); refusalCode(err) != magic.Invalid {
		t.Errorf("got %v", err)
	}
}

func TestAFightAtAScenePlaysAFuse(t *testing.T) {
	table := must(scene.NewTable(uesrpg.System(), []scene.Actor{
		{Name: "A", Sheet: magic.JSON("Battlemage"), At: &space.Point{X: 0.5, Y: 0.5}},
		{Name: "B", Sheet: []byte(`{"health": 1}`), At: &space.Point{X: 2.5, Y: 0.5}},
	}, nil))
	trap := scene.Cast{Actor: "A", Spell: magic.JSON("Fire Rune 1"), Casting: []byte(`{"after": 3}`), Aim: magic.Aim{At: &space.Point{X: 1.5, Y: 0.5}}}
	table = played(table, dice.Faces(30), scene.StartTurn{Actor: "A"}, trap, scene.StartTurn{Actor: "B"}, scene.StartTurn{Actor: "A"}, scene.StartTurn{Actor: "B"})
	odds := must(forecast.FightAt(t.Context(), must(table.Preview(castAtB("Silence 1"))), 2, options{Estimate: true}))
	if first, second := odds.Steps[0].AllDown.Float64(), odds.AllDown.Float64(); first != 0 || second < 0.9 {
		t.Errorf("it has gone off with the chance %v, and then %v", first, second)
	}
	offMap := must(scene.NewTable(uesrpg.System(), []scene.Actor{{Name: "A", Sheet: magic.JSON("Battlemage")}, {Name: "B", Sheet: []byte(`{"health": 1}`)}}, nil))
	trap.Aim = magic.Aim{Targets: []string{"B"}}
	if odds = must(forecast.FightAt(t.Context(), must(offMap.Preview(trap)), 5, options{Estimate: true})); odds.AllDown.Float64() < 0.5 {
		t.Errorf("runes that are laid in the fight drop the foe with the chance %v", odds.AllDown.Float64())
	}
}

func TestAReactionIsNoWayToFight(t *testing.T) {
	r := must(duel(srd.System(), "Warlock").Preview(castAtB("Hellish Rebuke")))
	if _, err := forecast.Fight(t.Context(), r.Plan, r.State, 3, options{Targets: r.Targets}); refusalCode(err) != magic.Unable {
		t.Errorf("got %v", err)
	}
}

type halved struct{ magic.Creature }

func (h halved) Take(a *magic.Actor, loss magic.Loss) int {
	if loss.Cause == magic.Harm {
		loss.N /= 2
	}
	return h.Creature.Take(a, loss)
}

func TestARuleForCreaturesHoldsAtATableAndInAFight(t *testing.T) {
	system := srd.System().WithCreatures(func(c magic.Creature) magic.Creature { return halved{c} })
	table := duel(system, "Wizard")
	full := table.Actors()[0].State.Points(srd.HitPoints)
	r := must(table.Preview(castAtB("Fire Bolt")))
	odds := must(forecast.Fight(t.Context(), r.Plan, r.State, 1, options{Targets: r.Targets, Incoming: []forecast.Incoming{{Dice: dice.Constant(10)}}}))
	left := played(table, dice.New(1), scene.Damage{Actor: "A", N: 10}).Actors()[0].State.Points(srd.HitPoints)
	if mean := odds.Pools[srd.HitPoints].Mean().Float64(); left != full-5 || mean != float64(left) {
		t.Errorf("of %d, a table leaves %d and a fight %v", full, left, mean)
	}
}

func TestAHiddenTargetCostsAComparisonNoMore(t *testing.T) {
	var damage []string
	for _, hidden := range []bool{false, true} {
		s := scene.New(uesrpg.System(), scene.Options{})
		must(s.Do(scene.Join{Name: "A", Sheet: magic.JSON("Battlemage"), At: &space.Point{X: 0.5, Y: 0.5}}))
		for i, sheet := range []string{"Bandit", "Guard", "Zombie", "Bandit", "Guard", "Zombie", "Bandit"} {
			must(s.Do(scene.Join{Name: fmt.Sprint("foe ", i), Sheet: magic.JSON(sheet), Side: "foes", Hidden: hidden && i == 0, At: &space.Point{X: 9.5 + float64(i%3), Y: 0.5 + float64(i/3)}}))
		}
		ways := must(s.Master().Variations(scene.Cast{Actor: "A", Spell: magic.JSON("Fire Ball 3"), Aim: magic.Aim{At: &space.Point{X: 10.5, Y: 1.5}}}))
		damage = append(damage, must(forecast.CompareAimed(t.Context(), ways[:1], options{Budget: 100_000})).Rows[0].Damage.String())
	}
	if damage[0] != damage[1] || damage[0] == "0" {
		t.Errorf("the mean damage is %s, and with one hidden %s", damage[0], damage[1])
	}
}
