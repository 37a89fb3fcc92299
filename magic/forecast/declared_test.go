package forecast_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/forecast"
	"github.com/thaumkit/thaumkit/systems"
	"github.com/thaumkit/thaumkit/systems/openadventure"
)

// These questions lie at the edge of what the games declare in their Reads, where no catalog goes.

func TestALossOfAllPointsHasTheSizeOfEach(t *testing.T) {
	const strain = `"system": "strain", "rules": {"mishaps": "1d2,Result,Lose\n1,Ow,1d4 health%s\n2,Oh,all health%[1]s"}, `
	for name, request := range map[string]string{
		"it sets the DC to concentrate": fmt.Sprintf(strain, "") + `"caster": {"channeling": 2, "health": 12}, "spell": "Cinder Burst",
			"state": {"pools": [{"name": "strain", "rises": true, "max": 1}, {"name": "health", "value": 12, "max": 12}], "lastId": 1,
			"active": [{"id": 1, "name": "Ward", "hold": "concentration", "shift": {"name": "strain", "n": -50}}]}`,
		"it is doubled and then soaked": fmt.Sprintf(strain, " (fire)") + `"caster": {"channeling": 2, "health": 4, "soak": 4, "vulnerabilities": ["fire"]}, "spell": "Cinder Burst"`,
	} {
		t.Run(name, func(t *testing.T) { sameOneByOne(t, readied(t, "{"+request+"}"), 3) })
	}
}

// In each of these a foe is put to sleep with no Mind left, and then given some back.
func TestAConditionMattersToOneWhoMayBeHealed(t *testing.T) {
	const (
		fight = `{"system": "openadventure", "caster": "Wizard", "spell": "Sleep", "targets": [
			{"name": "Ann", "sheet": {"attributes": {"toughness": 1, "deduction": 3, "willpower": 3}}, "pools": {"mind": 1}}, {"name": "Bo", "sheet": "Goblin"}]`
		table = "d100,Result,Reaches,Gain\n1-200,A balm,others,2 mind"
	)
	t.Run("by rows added to the book's", func(t *testing.T) {
		sameOneByOne(t, readied(t, fight+fmt.Sprintf(`, "rules": {"moreMishaps": %q}}`, table)), 3)
	})
	t.Run("by a table in place of the game's mishap", func(t *testing.T) {
		ready := readied(t, fight+"}")
		ready.Plan.Mishap = must(magic.ReadMishaps(strings.NewReader(table))).On(magic.Failure)
		sameOneByOne(t, ready, 3)
	})
	t.Run("by an effect added to an area", func(t *testing.T) {
		ready := readied(t, fight+"}")
		mist := readied(t, `{"system": "openadventure", "caster": "Wizard", "casting": {"maintain": true}, "spell": {"name": "Mist", "action": 1,
			"range": "reach", "duration": "maintainable", "area": {"shape": "sphere", "size": "reach"}, "effect": {"healsWound": true}}}`).Plan
		ready.Plan.Mishap = magic.NoMishap{}
		ready.State = must(mist.Cast(ready.State, dice.Faces(5, 5), ready.Targets...)).State
		last := &ready.State.Active[0] // in its last round
		last.Keep, last.Data = false, magic.JSON([]openadventure.Effect{{Restores: openadventure.Mind}})
		ask := func() *forecast.FightOdds {
			odds := must(forecast.Fight(t.Context(), ready.Plan, ready.State, 2, options{Targets: ready.Targets, Active: map[int]magic.Plan{1: mist}}))
			odds.Cut = dice.Fraction{}
			return odds
		}
		got := ask()
		ready.Plan.Area = oneByOne{ready.Plan.Area}
		if diff := cmp.Diff(string(magic.JSON(ask())), string(magic.JSON(got))); diff != "" {
			t.Errorf("(-want +got):\n%.2000s", diff)
		}
	})
}

// The foe pays for a reaction to each hit that the caster takes, whose own pool is not ranged.
func TestAReactorHasEachOfItsPoints(t *testing.T) {
	game := &gambler{Plain: magic.Plain{{Name: "hp", Rises: true, Max: 9}}}
	foe := &gambler{Plain: magic.Plain{magic.Full("hp", 7)}}
	jab := magic.Plan{
		Name: "Jab", Caster: foe, Cost: magic.Fixed{{Name: "hp", N: 2}}, Area: magic.Extent{}, Effects: []magic.Effect{magic.Damage{Dice: dice.Constant(1)}},
		Timing: &magic.Timing{On: []string{magic.Hurt}, If: func(reactor, subject *magic.Actor, _ magic.Loss) bool { return reactor != subject }},
	}
	plan := magic.Plan{Caster: game, Area: magic.Extent{}, Effects: []magic.Effect{magic.Damage{Dice: dice.D(1, 3)}}}
	ready := systems.Ready{Plan: plan, State: game.Fresh(), Targets: []magic.Target{
		{Name: "foe", Creature: foe, Reactions: []magic.Plan{jab}, Answers: map[string]string{magic.React: "Jab"}},
	}}
	sameOneByOne(t, ready, 3, forecast.Incoming{Dice: dice.Constant(1), Pool: "hp"})
}

func TestASpellThatIsBrokenBurstsOnItsCaster(t *testing.T) {
	caster := magic.Plain{magic.Full("hp", 9)}
	plan := magic.Plan{
		Caster: caster, Area: magic.Extent{Self: true}, Effects: []magic.Effect{magic.Damage{Dice: dice.Constant(2)}},
		Duration: replacing{magic.Span{Charges: 1, Fuse: 5, Bursts: true, Hold: "focus"}},
	}
	for name, reactors := range map[string][]magic.Target{"alone": nil, "at a table": {{Name: "onlooker"}}} {
		plan.Reactors = reactors
		if left := must(askCasts(t.Context(), plan, caster.Fresh(), 3)).Pools["hp"]; left.Min() != 5 || left.Max() != 5 {
			t.Errorf("%s, two bursts leave from %d to %d hp, want 5", name, left.Min(), left.Max())
		}
	}
}

// replacing is a Duration whose every cast ends the caster's held spells.
type replacing struct{ magic.Span }

func (replacing) Reads() magic.Reads { return magic.Reads{} }

func (replacing) Start(c *magic.Cast, _ *magic.Active) bool {
	for _, old := range c.Caster.Before.Active {
		if c.Plan.Cue == "" && old.Hold != "" {
			c.Caster.End(old.ID, "a new spell")
		}
	}
	return true
}
