package forecast_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/forecast"
	"github.com/thaumkit/thaumkit/magic/scene"
	"github.com/thaumkit/thaumkit/magic/space"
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
		exact      bool
		moreThan10 bool // percent
	}{
		{"nothing is up", nil, true, false},
		{"the caster keeps up a spell", []scene.Command{by("A", "Shield of Faith", magic.Aim{Targets: []string{"A"}})}, true, false},
		{"an ally's area is far off", []scene.Command{scene.Move{Actor: "C", To: space.Point{X: 30.5, Y: 0.5}}, guard("C")}, true, false},
		{"the foe is in the caster's area", []scene.Command{guard("A")}, false, true},
		{"it has come in", []scene.Command{scene.Move{Actor: "B", To: far}, guard("A"), scene.Move{Actor: "B", To: near}}, false, true},
		{"it has left", []scene.Command{guard("A"), scene.Move{Actor: "B", To: far}}, false, false},
		{"it is in an ally's area", []scene.Command{guard("C")}, false, true},
	} {
		start := played(duel(srd.System(), "Cleric"), dice.New(1), scene.Join{Name: "C", Sheet: magic.JSON("Cleric"), At: &space.Point{X: 4.5, Y: 0.5}}, scene.StartTurn{Actor: "A"})
		start = played(start, dice.New(1), append(c.first, lap...)...)
		flame := castAtB("Sacred Flame")
		r := must(start.Preview(flame))
		if _, err := forecast.FightAt(t.Context(), r, rounds, options{}); errors.Is(err, dice.ErrBudget) == c.exact {
			t.Errorf("%s: asked for an exact answer, got %v", c.name, err)
		}
		odds := must(forecast.FightAt(t.Context(), r, rounds, options{Estimate: true}))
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
		if got := odds.AllDown.Float64(); math.Abs(got-down/runs) > 0.06 || c.moreThan10 != (got > 0.1) || (odds.Sampled == nil) != c.exact {
			t.Errorf("%s: the foe is down with the chance %.3f, and in play %.3f; sampled: %v", c.name, got, down/runs, odds.Sampled)
		}
	}
}

// An area that reaches nobody else makes the fight one to play out, and changes nothing in it.
func TestAPlayedFightHasTheExactOnesFigures(t *testing.T) {
	quiet := duel(srd.System(), "Wizard")
	busy := played(quiet, dice.New(1), scene.Cast{Actor: "A", Spell: magic.JSON("Cloudkill"), Aim: magic.Aim{At: &space.Point{X: 0.5, Y: 20.5}}})
	o := options{Incoming: []forecast.Incoming{{Dice: dice.D(3, 10)}}, Estimate: true}
	exact := must(forecast.FightAt(t.Context(), must(quiet.Preview(castAtB("Magic Missile"))), 6, o))
	sampled := must(forecast.FightAt(t.Context(), must(busy.Preview(castAtB("Magic Missile"))), 6, o))
	if exact.Sampled != nil || sampled.Sampled == nil {
		t.Fatalf("sampled: %v and %v", exact.Sampled, sampled.Sampled)
	}
	figures := func(f *forecast.FightOdds) []dice.Fraction {
		return []dice.Fraction{f.AllDown, f.CasterDown, f.MeanWorked, f.MeanRounds, f.MeanCost["slot1"], f.RunsDry, f.Death}
	}
	for i, want := range figures(exact) {
		if got := figures(sampled)[i]; math.Abs(got.Float64()-want.Float64()) > 0.06 {
			t.Errorf("figure %d is %.3f, want %.3f", i, got.Float64(), want.Float64())
		}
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
