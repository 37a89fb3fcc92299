package forecast_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/forecast"
	"github.com/thaumkit/thaumkit/systems"
	"github.com/thaumkit/thaumkit/systems/magica"
)

// passIf is a check with no dice.
type passIf func(*magic.State) bool

func (passIf) Rate(*magic.Cast) (magic.Difficulty, error) { return magic.Difficulty{}, nil }

func (f passIf) Roll(c *magic.Cast) magic.Result {
	passed := f(&c.Caster.State)
	return magic.Result{Grade: magic.GradeOf(passed), TakesEffect: passed}
}

func TestARuleMayCountTheSpellsThatAreUp(t *testing.T) {
	held := magic.Span{Open: true, Hold: "held"}
	for _, c := range []struct {
		name string
		span magic.Span
		rule passIf
		want string
	}{
		{"at most 25 are held", held, func(s *magic.State) bool { return s.Holding("held") < 25 }, "25"},
		{"it fails with just 2 held", held, func(s *magic.State) bool { return s.Holding("held") != 2 }, "2"},
		{"at most 3 are up", magic.Span{Open: true}, func(s *magic.State) bool { return len(s.Active) < 3 }, "3"},
	} {
		if got := forecastOf(t, systems.Ready{Plan: magic.Plan{Check: c.rule, Duration: c.span}}, 40).MeanWorked.String(); got != c.want {
			t.Errorf("%s: %s work, want %s", c.name, got, c.want)
		}
	}
}

// marginOfD4 passes by 0 to 3.
type marginOfD4 struct{ magic.Automatic }

func (marginOfD4) Roll(c *magic.Cast) magic.Result {
	n := c.Dice.Die("check", 4)
	return magic.Result{Grade: magic.Success, TakesEffect: true, Total: n, Margin: n - 1}
}

// byMargin can be renewed once for each point of margin.
type byMargin struct{ magic.Span }

func (byMargin) Start(c *magic.Cast, s *magic.Active) bool {
	return c.Plan.Cue != magic.Renew || s.Renewals <= s.Result.Margin
}

func TestARenewalMayReadTheFirstRoll(t *testing.T) {
	ready := systems.Ready{Plan: magic.Plan{Check: marginOfD4{}, Duration: byMargin{magic.Span{Timer: magic.Timer{Turns: 1}, Renews: true}}}}
	if got := upkeepOf(t, ready, 2).Up.String(); got != "1/2" {
		t.Errorf("it is up after two rounds with chance %s, want 1/2", got)
	}
	if got := upkeepOf(t, ready, 2, options{Sample: &forecast.Sample{Runs: 1000}}).Up.Float64(); got < 0.4 || got > 0.6 {
		t.Errorf("a sample gives %v", got)
	}
}

// freeOnSix pays nothing when the best die is a 6.
type freeOnSix struct{ magic.Creature }

func (f freeOnSix) Take(a *magic.Actor, loss magic.Loss) int {
	if loss.Cause == magic.Payment && a.Cast.Result.Total == 6 {
		return 0
	}
	return f.Creature.Take(a, loss)
}

func TestACreatureMayReadTheTotal(t *testing.T) {
	mage := magica.Caster{Will: 9, Health: 8, Sanity: 8, Schools: []string{"fire"}}
	plan := must(magica.Rules{}.Plan(mage, magica.Spell{School: "fire", Tier: 1}, magica.Casting{}))
	plan.Caster = freeOnSix{plan.Caster}
	if !countsAlike(t, systems.Ready{Plan: plan, State: mage.Fresh()}, 2, 10_000) {
		t.Error("too many faces")
	}
}

func TestAMishapsConditionsStopACaster(t *testing.T) {
	const table = `d2,Result,Condition\n1-2,A nap.,unconscious`
	ready := readied(t, `{`+fogWizard+`, `+fogSpell+`, "rules": {"mishaps": "`+table+`"}}`)
	odds := must(ready.Plan.Odds(t.Context(), ready.State))
	if got := forecastOf(t, ready, 2).Stopped; got.Cmp(odds.Mishap) < 0 || odds.Mishap.IsZero() {
		t.Errorf("%v are stopped, and %v have a mishap", got, odds.Mishap)
	}
}

func TestOtherSpellsAreKeptUpIfTheirPlansAreGiven(t *testing.T) {
	caster := magic.Plain{magic.Full("mana", 20)}
	older := magic.Plan{Name: "Older", Caster: caster, Duration: rising{magic.Span{Timer: magic.Timer{Turns: 1}, Renews: true, Keep: true}}}
	cast := must(older.Cast(caster.Fresh(), dice.Faces()))
	plan := magic.Plan{Caster: caster, Duration: magic.Span{Open: true}}
	for want, active := range map[string]map[int]magic.Plan{"0": nil, "6": {cast.Active: older}} {
		u := must(forecast.Upkeep(t.Context(), plan, cast.State, 3, options{Active: active}))
		if got := fmt.Sprint(u.MeanCost["mana"]); got != want {
			t.Errorf("three rounds cost %s, want %s", got, want)
		}
	}
}

func TestWhatAMishapLeavesToTheTableCounts(t *testing.T) {
	caster := magic.Plain{magic.Full("hp", 10)}
	always := func(row string) systems.Ready {
		table := must(magic.ReadMishaps(strings.NewReader("d2,Result,Reaches,Lose,Lingers\n1-2,Oops.," + row)))
		plan := magic.Plan{Caster: caster, Mishap: table.On(magic.Success), Duration: magic.Span{Open: true}}
		return systems.Ready{Plan: plan, State: caster.Fresh(), Targets: []magic.Target{{Creature: caster}}}
	}
	if got := forecastOf(t, always("anyone,2 hp,"), 2).Pools["hp"].String(); got != "{6: 1/4, 8: 1/2, 10: 1/4}" {
		t.Errorf("a row that strikes anyone leaves %s", got)
	}
	if got := upkeepOf(t, always("everyone within 5 m,2 hp,no end"), 3).Pools["hp"].String(); got != "{4: 1}" {
		t.Errorf("a row that lingers leaves %s", got)
	}
	if got := fightOf(t, always("others,5 hp,"), 2, options{}).AllDown.String(); got != "1" {
		t.Errorf("a row that strikes the others drops the foe with chance %s", got)
	}
}

// counter stops the cast that it answers.
type counter struct{ magic.Automatic }

func (k counter) Roll(c *magic.Cast) magic.Result {
	c.Against.Counter()
	return k.Automatic.Roll(c)
}

func TestABystanderReactsForAsLongAsItCan(t *testing.T) {
	rival := magic.Target{
		Name: "Vex", Creature: magic.Plain{magic.Full("mana", 2)}, Answers: map[string]string{magic.React: "Counter"},
		Reactions: []magic.Plan{{Name: "Counter", Check: counter{}, Cost: magic.Fixed{{Name: "mana", N: 1}}, Timing: &magic.Timing{On: []string{magic.Declared}}}},
	}
	ready := systems.Ready{
		Plan:    magic.Plan{Reactors: []magic.Target{rival}, Effects: []magic.Effect{magic.Damage{Dice: dice.Constant(1)}}},
		Targets: []magic.Target{{Creature: magic.Plain{magic.Full("hp", 9)}}},
	}
	if casts, fight := forecastOf(t, ready, 5).MeanWorked.String(), fightOf(t, ready, 5, options{}).MeanWorked.String(); casts != "3" || fight != "3" {
		t.Errorf("of 5 casts, %s work, and %s in a fight; want 3", casts, fight)
	}
}

// swapsIn is a Duration that reads nothing but the record that it is handed, and wraps the check of a renewal from some count on.
type swapsIn struct {
	magic.Duration
	from int
	wrap func(magic.Check) magic.Check
}

func (s swapsIn) Reads() magic.Reads { return magic.Reads{Renewals: s.from > 0} }

func (s swapsIn) Follow(cue magic.Cue, spell magic.Active, first, next *magic.Plan) bool {
	if cue == magic.Renew && spell.Renewals >= s.from {
		next.Check = s.wrap(next.Check)
	}
	return s.Duration.Follow(cue, spell, first, next)
}

type twiceOnly struct{ magic.Check }

func (k twiceOnly) Roll(c *magic.Cast) magic.Result {
	result := k.Check.Roll(c)
	result.TakesEffect = c.Caster.State.Active[0].Renewals < 2
	return result
}

type needsMargin struct{ magic.Check }

func (needsMargin) Reads() magic.Reads { return magic.Reads{Total: true} }

func (k needsMargin) Roll(c *magic.Cast) magic.Result {
	result := k.Check.Roll(c)
	result.TakesEffect = result.Margin > 0
	return result
}

type declared struct{ magic.Check }

func (declared) Reads() magic.Reads { return magic.Reads{} }

type declaredD4 struct{ marginOfD4 }

func (declaredD4) Reads() magic.Reads { return magic.Reads{} }

func TestAPartThatALaterMomentBringsIsHeard(t *testing.T) {
	span := magic.Span{Timer: magic.Timer{Turns: 1}, Renews: true, Keep: true}
	for name, c := range map[string]struct {
		rule swapsIn
		want float64
	}{
		"it counts renewals":            {swapsIn{span, 0, func(k magic.Check) magic.Check { return twiceOnly{k} }}, 0},
		"it is inside a known wrapper":  {swapsIn{span, 0, func(k magic.Check) magic.Check { return declared{twiceOnly{k}} }}, 0},
		"it reads the first roll":       {swapsIn{span, 0, func(k magic.Check) magic.Check { return needsMargin{k} }}, 0.75},
		"it comes only in later rounds": {swapsIn{span, 2, func(k magic.Check) magic.Check { return needsMargin{k} }}, 0.75},
	} {
		plan := magic.Plan{Check: declared{declaredD4{}}, Duration: c.rule}
		exact := must(forecast.Upkeep(t.Context(), plan, magic.State{}, 5, options{}))
		sampled := must(forecast.Upkeep(t.Context(), plan, magic.State{}, 5, options{Sample: &forecast.Sample{Runs: 1000}}))
		if exact.Up.Float64() != c.want || math.Abs(sampled.Up.Float64()-c.want) > 0.06 {
			t.Errorf("%s: it is up with the chance %v, or by a sample %v; want %v", name, exact.Up, sampled.Up, c.want)
		}
	}
}

func TestARowReachesThoseWhomAnotherHasMarked(t *testing.T) {
	caster := magic.Plain{magic.Full("hp", 10)}
	table := must(magic.ReadMishaps(strings.NewReader("d2,Result,Reaches,Condition,Lose\n1,Soot.,everyone,sooty,\n2,Sparks.,everyone sooty,,10 hp")))
	ready := systems.Ready{Plan: magic.Plan{Caster: caster, Mishap: table.On(magic.Success)}, State: caster.Fresh(), Targets: []magic.Target{{Creature: caster}}}
	if got := forecastOf(t, ready, 2).Pools["hp"].String(); got != "{0: 1/4, 10: 3/4}" {
		t.Errorf("two casts leave %s", got)
	}
	if got := fightOf(t, ready, 2, options{}).AllDown.String(); got != "1/4" {
		t.Errorf("the foe is down with the chance %s", got)
	}
}
