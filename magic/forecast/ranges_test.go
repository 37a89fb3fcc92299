package forecast_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/forecast"
	"github.com/thaumkit/thaumkit/systems"
)

// oneByOne is a house rule that changes nothing, but calls no pool coarse and no condition moot.
type oneByOne struct{ magic.Area }

func (oneByOne) Reads() magic.Reads { return magic.Reads{} }

// answersTo puts each question that has steps, and returns the answers or the errors.
func answersTo(ready systems.Ready, steps int, incoming []forecast.Incoming) (all []string) {
	ctx, o := context.Background(), options{Targets: ready.Targets}
	add := func(answer any, cut *dice.Fraction, err error) {
		if err != nil {
			all = append(all, err.Error())
			return
		}
		*cut = dice.Fraction{} // it is a bound, and counts each side of a range
		all = append(all, string(magic.JSON(answer)))
	}
	casts, err := forecast.Casts(ctx, ready.Plan, ready.State, steps, o)
	add(casts, &orNew(casts).Cut, err)
	o.Incoming = incoming
	upkeep, err := forecast.Upkeep(ctx, ready.Plan, ready.State, steps, o)
	add(upkeep, &orNew(upkeep).Cut, err)
	fight, err := forecast.Fight(ctx, ready.Plan, ready.State, steps, o)
	add(fight, &orNew(fight).Cut, err)
	return all
}

func orNew[T any](p *T) *T {
	if p == nil {
		return new(T)
	}
	return p
}

func sameOneByOne(t fataler, ready systems.Ready, steps int, incoming ...forecast.Incoming) {
	t.Helper()
	got := answersTo(ready, steps, incoming)
	ready.Plan.Area = oneByOne{ready.Plan.Area}
	if diff := cmp.Diff(answersTo(ready, steps, incoming), got); diff != "" {
		t.Fatalf("(-value by value +in ranges):\n%.2000s", diff)
	}
}

// gambler is a whole game that reads of a pool all that Coarse allows.
type gambler struct {
	magic.Plain
	magic.Span
	rows  []magic.MishapRow
	armor int
}

func (*gambler) Reads() magic.Reads {
	return magic.Reads{Conditions: func(magic.Condition) bool { return true }, Coarse: func(string) bool { return true }}
}

func (*gambler) Rate(*magic.Cast) (magic.Difficulty, error) { return magic.Difficulty{}, nil }

func (*gambler) Roll(c *magic.Cast) magic.Result {
	face := c.Dice.Die("check", 3)
	if face == 2 && c.CanPay("mana", 2) {
		c.Charge("mana", 2, "push")
		face++
	}
	return magic.Result{Grade: magic.GradeOf(face == 3), TakesEffect: face == 3}
}

func (g *gambler) Strike(c *magic.Cast) {
	if !c.Result.Grade.Passed() {
		c.Suffer(0, g.rows[c.Dice.Die("mishap", len(g.rows))-1])
	}
}

func (g *gambler) Follow(cue magic.Cue, _ magic.Active, first, next *magic.Plan) bool {
	if cue == magic.Renew {
		next.Cost = first.Cost
	}
	return true
}

func (g *gambler) Take(a *magic.Actor, loss magic.Loss) int {
	if loss.Pool == "" {
		loss.Pool = "hp"
	}
	if loss.Type == "fire" {
		a.Step(&loss, "armor", loss.N-g.armor)
	}
	if a.Deduct(loss) > 0 && a.State.Points("hp") == 0 {
		a.Inflict(magic.Condition{Name: magic.Dying, Timer: magic.Timer{Turns: 2}, Then: magic.Dead})
	}
	return loss.N
}

func (*gambler) Hear(a *magic.Actor, m magic.Moment) error {
	if m.Kind == magic.TurnStart && a.Restore("mana", 1) == 0 {
		a.Restore("hp", 1)
	}
	return nil
}

func TestRangesOfPointsEqualEachValue(t *testing.T) {
	change := rapid.Custom(func(t *rapid.T) magic.Change {
		ch := rapid.SampledFrom([]magic.Change{{N: 1}, {N: 3}, {Dice: dice.D(1, 3)}, {All: true}, {Same: true}, {N: 2, Max: true}, {All: true, Max: true}}).Draw(t, "size")
		ch.Pool, ch.Type = rapid.SampledFrom([]string{"hp", "mana"}).Draw(t, "pool"), rapid.SampledFrom([]string{"", "fire"}).Draw(t, "type")
		return ch
	})
	row := rapid.Custom(func(t *rapid.T) magic.MishapRow {
		return magic.MishapRow{
			Lose: rapid.SliceOfN(change, 0, 2).Draw(t, "lose"), Gain: rapid.SliceOfN(change, 0, 1).Draw(t, "gain"),
			Spell:  rapid.SampledFrom([]magic.MishapSpell{"", magic.GoesOff}).Draw(t, "spell"),
			Target: rapid.SampledFrom([]magic.MishapTarget{"", "", magic.AtCaster}).Draw(t, "target"),
			Reach:  magic.Reach{Who: rapid.SampledFrom([]string{"", "", "", magic.Everyone, magic.RandomAny, magic.Others}).Draw(t, "who")},
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		game := &gambler{
			Plain: magic.Plain{magic.Full("hp", rapid.IntRange(1, 7).Draw(t, "hp")), magic.Full("mana", rapid.IntRange(2, 9).Draw(t, "mana"))},
			Span:  magic.Span{Timer: magic.Timer{Turns: 1}, Renews: true, Shift: magic.Amount{Name: "mana", N: rapid.IntRange(-2, 1).Draw(t, "shift")}},
			rows:  rapid.SliceOfN(row, 1, 3).Draw(t, "rows"), armor: rapid.IntRange(0, 1).Draw(t, "armor"),
		}
		plan := magic.Plan{
			Caster: game, Check: game, Mishap: game, Duration: game, Area: magic.Extent{},
			Cost: magic.Fixed{{Name: "mana", N: rapid.IntRange(0, 3).Draw(t, "price")}}, Effects: []magic.Effect{magic.Damage{Dice: dice.D(1, 2)}},
		}
		targets := []magic.Target{{Creature: &gambler{Plain: magic.Plain{magic.Full("hp", 4), magic.Full("mana", 1)}}}}
		targets = append(targets, rapid.SampledFrom([][]magic.Target{nil, {{Self: true}}, {{Creature: magic.Plain{magic.Full("hp", 2)}}}}).Draw(t, "targets")...)
		if trigger := rapid.SampledFrom([]string{"", "", magic.Declared, magic.Hurt}).Draw(t, "reacts"); trigger != "" {
			targets[0].Answers, targets[0].Reactions = map[string]string{magic.React: "Riposte"}, []magic.Plan{{
				Name: "Riposte", Cost: magic.Fixed{{Name: "hp", N: 2}}, Effects: plan.Effects, Timing: &magic.Timing{On: []string{trigger}, AtSource: true},
			}}
		}
		incoming := []forecast.Incoming{{Dice: dice.D(1, 2)}}[:rapid.IntRange(0, 1).Draw(t, "hits")]
		sameOneByOne(t, systems.Ready{Plan: plan, State: game.Fresh(), Targets: targets}, 3, incoming...)
	})
}

func TestGamesGetTheSameFromRanges(t *testing.T) {
	for _, c := range []struct {
		system, caster, spell, rest string
		steps                       int
	}{
		{"openadventure", "Wizard", "Arcane Shield", `"casting": {"maintain": true}`, 3},
		{"openadventure", "Wizard", "Grease", `"pools": {"mind": 6}, "targets": [{"sheet": "Goblin"}]`, 2},
		{"openadventure", "Wizard", "Fireball", `"pools": {"mind": 6, "body": 2}, "targets": [{"sheet": "Goblin", "pools": {"challenge": 1}}]`, 3},
		{"strain", "Channeler", "Cinder Burst", `"targets": [{"sheet": "Ash Hound", "pools": {"health": 9}}, {"sheet": "Brigand", "pools": {"health": 7}}]`, 3},
		{"pugmire", "Artisan", "Kettle Burst", `"targets": [{"sheet": "Imp"}, {"sheet": "Zombie"}]`, 4},
		{"uesrpg", "Battlemage", "Jump 6", `"pools": {"magicka": 22, "health": 6}`, 3},
		{"uesrpg", "Battlemage", "Heal 4", `"pools": {"health": 6}`, 4},
		{"uesrpg", "Battlemage", "Absorb Life 2", `"pools": {"health": 15}, "targets": [{"sheet": "Zombie", "pools": {"health": 5}}]`, 3},
		{"uesrpg", "Battlemage", "Fire Bolt 6", `"targets": [{"sheet": "Zombie", "pools": {"health": 9}}]`, 3},
	} {
		t.Run(c.spell, func(t *testing.T) {
			sameOneByOne(t, readied(t, fmt.Sprintf(`{"system": %q, "caster": %q, "spell": %q, %s}`, c.system, c.caster, c.spell, c.rest)), c.steps)
		})
	}
}

func TestOpenAdventuresLongQuestionsHaveAnswers(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes some seconds")
	}
	const wizard = `{"system": "openadventure", "caster": "Wizard", `
	shields := readied(t, wizard+`"spell": "Arcane Shield", "casting": {"maintain": true}}`)
	casts := must(askCasts(t.Context(), shields.Plan, shields.State, 10))
	fight := fightOf(t, readied(t, wizard+`"spell": "Fireball", "targets": [{"sheet": "Skeleton"}]}`), 10, options{})
	// These are from a state graph with no ranges and nothing moot, which takes minutes.
	if got, want := fmt.Sprintf("%.12f %.12f %.12f", casts.MeanWorked.Float64(), fight.AllDown.Float64(), fight.Death.Float64()), "2.856303218526 0.798641634067 0.000764219466"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Each of these is past the budget unless the forecast drops what no rule reads, or steps its chain by ranks.
func TestLongQuestionsFitASmallBudget(t *testing.T) {
	const foes = `[{"sheet": "Bandit"}, {"sheet": "Guard"}, {"sheet": "Zombie"}]`
	for _, c := range []struct {
		name, request string
		casts, rounds int
	}{
		{"glyphs pile up", `"system": "strain", "caster": "Channeler", "spell": "Snare Sigil"`, 200, 0},
		{"so do spells that could be renewed", `"system": "uesrpg", "caster": "Battlemage", "spell": "Absorb Agility 1", "targets": [{"sheet": "Guard"}]`, 20, 0},
		{"and at a table", `"system": "uesrpg", "caster": "Battlemage", "spell": "Frost Storm 5"`, 10, 0},
		{"a daze changes the odds for good", `"system": "openadventure", "caster": "Wizard", "spell": "Light"`, 200, 0},
		{"those in a storm are not followed", `"system": "uesrpg", "caster": "Battlemage", "spell": "Frost Storm 2", "targets": ` + foes, 0, 60},
		{"nor is the roll that they face", `"system": "strain", "caster": "Channeler", "spell": "Nettle Halo", "targets": [{"sheet": "Brigand"}]`, 0, 200},
	} {
		ready := readied(t, "{"+c.request+"}")
		o := options{Targets: ready.Targets, Budget: 200_000}
		_, err := forecast.Casts(t.Context(), ready.Plan, ready.State, c.casts, o)
		if c.rounds > 0 {
			_, err = forecast.Upkeep(t.Context(), ready.Plan, ready.State, c.rounds, o)
		}
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}
