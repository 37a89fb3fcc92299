package forecast_test

import (
	"math"
	"testing"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/forecast"
	"github.com/thaumkit/thaumkit/magic/scene"
	"github.com/thaumkit/thaumkit/magic/space"
	"github.com/thaumkit/thaumkit/systems/srd"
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

func TestAFightFromAPreviewHasTheAreasThatAreUp(t *testing.T) {
	const rounds, runs = 3, 1500
	guard, flame := scene.Cast{Actor: "A", Spell: magic.JSON("Spirit Guardians")}, castAtB("Sacred Flame")
	near, far := space.Point{X: 2.5, Y: 0.5}, space.Point{X: 9.5, Y: 0.5}
	for name, c := range map[string]struct{ first, then space.Point }{"stays": {near, near}, "comes in": {far, near}, "leaves": {near, far}} {
		start := played(duel(srd.System(), "Cleric"), dice.New(1), scene.Move{Actor: "B", To: c.first}, scene.StartTurn{Actor: "A"}, guard,
			scene.StartTurn{Actor: "B"}, scene.Move{Actor: "B", To: c.then}, scene.StartTurn{Actor: "A"})
		r := must(start.Preview(flame))
		odds := must(forecast.Fight(t.Context(), r.Plan, r.State, rounds, options{Targets: r.Targets, Active: r.Active, Inside: r.Inside}))
		down, src := 0.0, dice.New(2)
		for range runs {
			table := start
			for range rounds {
				table = played(table, src, flame, scene.StartTurn{Actor: "B"}, scene.StartTurn{Actor: "A"})
				if forecast.Down(r.Targets[0].Creature, table.Actors()[1].State) {
					down++
					break
				}
			}
		}
		if got := odds.AllDown.Float64(); math.Abs(got-down/runs) > 0.04 || (c.then == near) != (got > 0.2) {
			t.Errorf("the foe %s: it is down with the chance %.3f, and in play %.3f", name, got, down/runs)
		}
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
