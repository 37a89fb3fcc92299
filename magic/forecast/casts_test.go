package forecast_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/examples/homebrew/tallow"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/forecast"
	"github.com/thaumkit/thaumkit/systems"
)

var (
	sixGames = append(systems.All(), tallow.System())
	sure     = dice.Ratio(1, 1)
)

// A fataler is a testing.TB or a rapid.T.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// readied prepares a request.
func readied(t fataler, data string) systems.Ready {
	t.Helper()
	request, err := systems.Read(strings.NewReader(data))
	if err != nil {
		t.Fatalf("%v", err)
	}
	ready, err := sixGames.Prepare(request)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return ready
}

func forecastOf(t fataler, ready systems.Ready, casts int, more ...options) *forecast.CastOdds {
	t.Helper()
	f, err := askCasts(context.Background(), ready.Plan, ready.State, casts, append(more, options{Targets: ready.Targets})...)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return f
}

const (
	fogWizard  = `"system": "openadventure", "caster": {"mo": "wizard", "moScore": 3, "ability": "primary", "attributes": {"strength": 1, "coordination": 2, "toughness": 2, "intellect": 5, "deduction": 2, "willpower": 3, "presence": 1, "intuition": 2, "resilience": 2}}`
	fogSpell   = `"spell": {"name": "Fog", "action": 3, "range": "across the room", "reality": "inconsequential", "area": {"shape": "sphere", "size": "across the room"}}`
	boltMage   = `"system": "uesrpg", "caster": {"willpower": 45, "intelligence": 50, "skills": {"destruction": "journeyman"}, "lucky": [7, 63, 89], "unlucky": [16, 44]}, "spell": {"name": "Bolt", "school": "destruction", "level": 3, "cost": 8, "damage": "1d8"}`
	fireWeaver = `"system": "magica", "caster": {"will": 6, "fortitude": 6, "health": 8, "sanity": 20, "schools": ["fire", "light", "flesh", "warding"]}`
	channeler  = `"system": "strain", "caster": {"channeling": 5, "maxStrain": 20, "health": 12}`
)

func TestFrozenForecasts(t *testing.T) {
	for _, c := range []struct {
		name, request string
		casts         int
		of            func(*forecast.CastOdds) dice.Fraction
		want          string
	}{
		{"six Will pays for three casts", fireWeaver + `, "spell": {"school": "fire", "tier": 2}`, 5,
			func(f *forecast.CastOdds) dice.Fraction { return f.MeanWorked }, "8/3"},
		{"a wizard out of Mind stops", fogWizard + "," + fogSpell, 10,
			func(f *forecast.CastOdds) dice.Fraction { return f.AnyMishap }, "1534797846745674644741/12538266255360000000000"},
		{"unlucky numbers until the Magicka runs out", boltMage + `, "casting": {"restrain": true}`, 20,
			func(f *forecast.CastOdds) dice.Fraction { return f.AnyMishap }, "23680420932167207/152587890625000000"},
		{"four or more of six failures pass the maximum Strain", channeler + `, "spell": "Cinder Burst", "casting": {"delivery": {"kind": "sphere", "radius": 15}}`, 6,
			func(f *forecast.CastOdds) dice.Fraction { return f.RunsDry }, "11/32"},
	} {
		if got := c.of(forecastOf(t, readied(t, "{"+c.request+"}"), c.casts)); got.String() != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

// A catalogCast is a spell from a game's catalog that its first template can cast.
type catalogCast struct {
	systems.Ready
	request systems.Request
}

// catalogCasts lists them by game, with no target, on the caster and on someone else.
var catalogCasts = sync.OnceValue(func() map[string][]catalogCast {
	all := map[string][]catalogCast{}
	for _, system := range sixGames {
		sheet := system.Templates()[0].Data
		for _, spell := range system.Spells() {
			for _, targets := range [][]systems.Target{nil, {{Self: true}}, {{Name: "other", Sheet: sheet}}} {
				request := systems.Request{System: system.Name, Order: magic.Order{Caster: sheet, Spell: magic.JSON(spell.Name)}, Targets: targets}
				if ready, err := sixGames.Prepare(request); err == nil && ready.Plan.Explain(ready.State, ready.Targets...).Refusal == nil {
					all[system.Name] = append(all[system.Name], catalogCast{ready, request})
				}
			}
		}
	}
	return all
})

// drawCast picks a cast, from a state that is fresh or worn.
func drawCast(t *rapid.T, games ...string) systems.Ready {
	casts := catalogCasts()[rapid.SampledFrom(games).Draw(t, "game")]
	ready := casts[rapid.IntRange(0, len(casts)-1).Draw(t, "cast")].Ready
	for _, p := range ready.State.Pools {
		p.Value = max(p.Value-rapid.IntRange(0, p.Value*2/3).Draw(t, p.Name), 0)
		ready.State = ready.State.WithPools(p)
	}
	t.Logf("%s on %d targets, from %v", ready.Plan.Name, len(ready.Targets), ready.State.Values())
	if ready.Plan.Explain(ready.State, ready.Targets...).Refusal != nil {
		t.Skip("it cannot be paid for")
	}
	if onSelf := len(ready.Targets) == 1 && ready.Targets[0].Self; onSelf && ready.Plan.Duration.Lasts().WhileEffects {
		t.Skip("it takes a table to end the one whose effect the next replaces")
	}
	endings, _ := ready.Plan.Endings(t.Context(), ready.State) // none, if it needs a target
	for _, ending := range endings {
		for _, f := range ending.Mishaps {
			if slices.ContainsFunc(f.Others, func(part magic.MishapRow) bool { return part.Reach.Who == magic.RandomAny }) {
				t.Skip("it takes a table to play, and these tests have only casts")
			}
		}
	}
	return ready
}

var finiteGames = []string{"strain", "uesrpg", "magica", "pugmire", "tallow"} // no die explodes

func TestForecastOfOneCastIsTheOdds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ready := drawCast(t, append(finiteGames, "openadventure")...)
		odds, err := ready.Plan.Odds(t.Context(), ready.State, ready.Targets...)
		if err != nil {
			t.Fatal(err)
		}
		f := forecastOf(t, ready, 1)
		free := cmpopts.IgnoreMapEntries(func(_ string, cost dice.Fraction) bool { return cost.IsZero() })
		if diff := cmp.Diff([]any{odds.TakesEffect, odds.TakesEffect, odds.Mishap, odds.MeanCost}, []any{f.MeanWorked, f.Worked.Exactly(1), f.AnyMishap, f.MeanCost}, free); diff != "" {
			t.Fatal(diff)
		}
	})
}

// everyFace is a source that, over many casts, shows every sequence of faces once.
type everyFace struct {
	faces, sides []int
	used         int
}

func (e *everyFace) Draw(sides int) (int, error) {
	if e.used++; e.used > len(e.faces) {
		e.faces, e.sides = append(e.faces, 1), append(e.sides, sides)
	}
	return e.faces[e.used-1], nil
}

// next returns the chance of the sequence just shown, and whether there is another.
func (e *everyFace) next() (chance dice.Fraction, more bool) {
	chance, e.used = sure, 0
	for _, sides := range e.sides {
		chance = chance.Mul(dice.Ratio(1, int64(sides)))
	}
	for last := len(e.faces) - 1; last >= 0; last-- {
		if e.faces[last]++; e.faces[last] <= e.sides[last] {
			e.faces, e.sides = e.faces[:last+1], e.sides[:last+1]
			return chance, true
		}
	}
	return chance, false
}

// A career is what has come of some casts.
type career struct {
	State                   magic.State
	Worked                  int
	Mishap, Wound, Refusing bool
}

// cast moves the career on by a cast, and returns what that cost.
func (c *career) cast(ready *systems.Ready, src dice.Source) magic.Tally {
	outcome, err := ready.Plan.Cast(c.State, src, ready.Targets...)
	if c.Refusing = err != nil; c.Refusing {
		return nil
	}
	c.Wound = c.Wound || outcome.State.Count(magic.Wound) > c.State.Count(magic.Wound)
	if c.State, c.Mishap = outcome.State, c.Mishap || outcome.Mishap(); outcome.TakesEffect {
		c.Worked++
	}
	return outcome.Cost
}

// figures are what a forecast can be checked by, under names such as "pools.will=3".
type figures map[string]dice.Fraction

func (f figures) add(name string, holds bool, p dice.Fraction) {
	if holds && !p.IsZero() {
		f[name] = f[name].Add(p)
	}
}

func (f figures) addState(s magic.State, p dice.Fraction) {
	f.add("death", s.Has(magic.Dead), p)
	f.add("dying", s.Has(magic.Dying) && !s.Has(magic.Dead), p)
	for _, pool := range s.Pools {
		f.add(fmt.Sprintf("%s=%d", pool.Name, pool.Value), !pool.PerTurn, p)
	}
}

func (f figures) addCareer(c *career, p dice.Fraction) {
	f.addState(c.State, p)
	f.add("mishap", c.Mishap, p)
	f.add("wound", c.Wound, p)
	f.add("stopped", c.Refusing, p)
	f.add(fmt.Sprint("worked=", c.Worked), true, p)
}

func (f figures) addRisks(o forecast.Risks) {
	f.add("death", true, o.Death)
	f.add("dying", true, o.Dying)
	f.add("mishap", true, o.AnyMishap)
	f.add("wound", true, o.Wound)
	for pool, d := range o.Pools {
		for value, p := range d.All() {
			f.add(fmt.Sprintf("%s=%d", pool, value), true, p)
		}
	}
}

func figuresOf(odds *forecast.CastOdds) figures {
	f := figures{}
	f.addRisks(odds.Risks)
	f.add("stopped", true, odds.Stopped)
	for n, p := range odds.Worked.All() {
		f.add(fmt.Sprint("worked=", n), true, p)
	}
	return f
}

// bruteForce plays every sequence of faces, or returns nil if there are more than limit.
func bruteForce(ready systems.Ready, casts, limit int) (chances, costs figures) {
	type weighted struct {
		career
		p dice.Fraction
	}
	chances, costs = figures{}, figures{}
	all := map[string]weighted{"": {career{State: ready.State}, sure}}
	for range casts {
		next := map[string]weighted{}
		for _, from := range all {
			for src, more := new(everyFace), true; more; limit-- {
				if limit == 0 {
					return nil, nil
				}
				to := from
				cost := to.cast(&ready, src)
				to.p, more = src.next()
				to.p = to.p.Mul(from.p)
				for _, due := range cost {
					costs.add(due.Name, true, to.p.Scale(due.N))
				}
				key, _ := json.Marshal(to.career)
				next[string(key)] = weighted{to.career, to.p.Add(next[string(key)].p)}
			}
		}
		all = next
	}
	for _, end := range all {
		chances.addCareer(&end.career, end.p)
	}
	return chances, costs
}

// countsAlike checks a forecast by brute force, and reports whether that was short enough to do.
func countsAlike(t fataler, ready systems.Ready, casts, limit int) bool {
	t.Helper()
	chances, costs := bruteForce(ready, casts, limit)
	if chances == nil {
		return false
	}
	f := forecastOf(t, ready, casts)
	if diff := cmp.Diff([]figures{chances, costs}, []figures{figuresOf(f), f.MeanCost}); diff != "" || !f.MeanWorked.Equal(f.Worked.Mean()) {
		t.Fatalf("%s, %d casts, of which %v work (-count +forecast):\n%s", ready.Plan.Name, casts, f.MeanWorked, diff)
	}
	return true
}

func TestShortForecastsEqualACount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if !countsAlike(t, drawCast(t, finiteGames...), rapid.IntRange(1, 3).Draw(t, "casts"), 1000) {
			t.Skip("too many faces")
		}
	})
}

// fickle is a check on a d4 that a rule can make harder.
type fickle func(*magic.State) int

func (f fickle) Rate(c *magic.Cast) (magic.Difficulty, error) {
	return magic.Difficulty{Value: 2 + f(&c.Caster.State)}, nil
}

func (fickle) Roll(c *magic.Cast) magic.Result {
	passed := c.Dice.Die("check", 4) >= c.Difficulty.Value
	return magic.Result{Grade: magic.GradeOf(passed), TakesEffect: passed}
}

// onEach is an effect with a shared d2.
type onEach func(c *magic.Cast, t *magic.Actor, shared int)

func (onEach) Share(c *magic.Cast) int                     { return c.Dice.Die("shared", 2) }
func (onEach) Resist(*magic.Cast, *magic.Actor) magic.Save { return magic.Save{} }

func (e onEach) Apply(c *magic.Cast, t *magic.Actor, shared int) bool {
	e(c, t, shared)
	return true
}

func TestForecastKeepsWhatBearsOnACast(t *testing.T) {
	glow := onEach(func(c *magic.Cast, t *magic.Actor, n int) {
		t.Inflict(magic.Condition{Name: "glow", Level: n, Spell: c.Ref()})
	})
	drain := onEach(func(c *magic.Cast, t *magic.Actor, n int) { c.Caster.Restore("mana", t.Lose(magic.Loss{N: n})) })
	easy := func(*magic.State) int { return 0 }
	self, two := []magic.Target{{Self: true}}, []magic.Target{{}, {}}
	for _, c := range []struct {
		name    string
		harder  fickle
		effect  magic.Effect
		targets []magic.Target
	}{
		{"a condition that nothing reads", easy, glow, self},
		{"its strongest", func(s *magic.State) (most int) {
			for _, c := range s.Conditions {
				most = max(most, c.Level)
			}
			return most
		}, glow, self},
		{"its newest", func(s *magic.State) int { c, _ := s.Condition("glow"); return c.Level }, glow, self},
		{"a pile of it", func(s *magic.State) int { return s.Count("glow") / 5 }, glow, self},
		{"it, only when tired", func(s *magic.State) int { return min(s.Count("glow"), max(6-s.Points("mana"), 0)) }, glow, self},
		{"points drained from two others by one roll", easy, drain, two},
	} {
		t.Run(c.name, func(t *testing.T) {
			caster := magic.Plain{magic.Full("mana", 12)}
			plan := magic.Plan{Caster: caster, Check: c.harder, Cost: magic.Fixed{{Name: "mana", N: 3}}, Duration: magic.Span{Open: true}, Effects: []magic.Effect{c.effect}}
			if !countsAlike(t, systems.Ready{Plan: plan, State: caster.Fresh(), Targets: c.targets}, 5, 1e6) {
				t.Fatal("too many faces")
			}
		})
	}
}

func TestForecastRisksByHand(t *testing.T) {
	inflict := func(names ...string) onEach {
		return func(_ *magic.Cast, t *magic.Actor, n int) {
			for _, name := range names[:n] {
				t.Inflict(magic.Condition{Name: name})
			}
		}
	}
	wounded := []magic.Condition{{Name: magic.Wound, Kind: "mind"}}
	for _, c := range []struct {
		name       string
		pool       magic.Pool
		conditions []magic.Condition
		effect     onEach
		want       string // the chances of running dry, a Wound, dying and death, after a cast that costs 2
	}{
		{"enough is left for another", magic.Full("mana", 4), nil, nil, "0 0 0 0"},
		{"a point is left, which is too few", magic.Full("mana", 3), nil, nil, "1 0 0 0"},
		{"a rising pool at its maximum", magic.Pool{Name: "mana", Max: 2, Rises: true}, nil, nil, "0 0 0 0"},
		{"a rising pool past it", magic.Pool{Name: "mana", Max: 1, Rises: true}, nil, nil, "1 0 0 0"},
		{"an old Wound is not a new one", magic.Full("mana", 4), wounded, nil, "0 0 0 0"},
		{"a second Wound is", magic.Full("mana", 4), wounded, inflict("glow", magic.Wound), "0 1/2 0 0"},
		{"the dead are not dying", magic.Full("mana", 4), nil, inflict(magic.Dying, magic.Dead), "0 0 1/2 1/2"},
	} {
		caster := magic.Plain{c.pool}
		ready := systems.Ready{Plan: magic.Plan{Caster: caster, Cost: magic.Fixed{{Name: "mana", N: 2}}}, State: caster.Fresh()}
		if ready.State.Conditions = c.conditions; c.effect != nil {
			ready.Plan.Effects, ready.Targets = []magic.Effect{c.effect}, []magic.Target{{Self: true}}
		}
		f := forecastOf(t, ready, 1)
		if got := fmt.Sprint(f.RunsDry, f.Wound, f.Dying, f.Death); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestForecastReportsItsCut(t *testing.T) {
	burst, err := dice.Parse("1d6!")
	if err != nil {
		t.Fatal(err)
	}
	caster := magic.Plain{magic.Full("health", 500)}
	ready := systems.Ready{
		Plan:  magic.Plan{Caster: caster, Effects: []magic.Effect{magic.Damage{Dice: burst}}},
		State: caster.Fresh(), Targets: []magic.Target{{Self: true}},
	}
	one, two := forecastOf(t, ready, 1), forecastOf(t, ready, 2)
	if cut := one.Cut.Float64(); cut == 0 || cut > 1e-12 || !two.Cut.Equal(one.Cut.Scale(2)) || !strings.Contains(two.String(), "were cut") {
		t.Errorf("the cut is %v for one cast, and %v for two", one.Cut, two.Cut)
	}
}

func TestSampledChancesHaveTheirOwnIntervals(t *testing.T) {
	f := forecastOf(t, readied(t, "{"+boltMage+"}"), 8, options{Sample: &forecast.Sample{Runs: 300}})
	for key, chance := range map[string]dice.Fraction{"anyMishap": f.AnyMishap, "runsDry": f.RunsDry, "stopped": f.Stopped, "death": f.Death} {
		if lo, hi := f.Sampled.Interval(chance); f.Sampled.Intervals[key] != [2]float64{lo, hi} {
			t.Errorf("%s is %v, and its interval %v", key, chance, f.Sampled.Intervals[key])
		}
	}
}

// agree checks exact chances against the shares of some runs, to five standard errors and a few runs.
func agree(t fataler, what string, exact, played figures, runs int) {
	t.Helper()
	for name := range played {
		if exact[name].IsZero() {
			t.Fatalf("%s: %s came up in play, but has no chance", what, name)
		}
	}
	for name, chance := range exact {
		p, n := chance.Float64(), float64(runs)
		if got := played[name].Float64(); math.Abs(got-p) > 5*math.Sqrt(p*(1-p)/n)+5/n {
			t.Fatalf("%s: %s has a chance of %.4f, but came up in %.4f of the runs", what, name, p, got)
		}
	}
}

func playedFigures(ready systems.Ready, casts, runs int, seed uint64) figures {
	played, src := figures{}, dice.New(seed)
	for range runs {
		c := career{State: ready.State}
		for i := 0; i < casts && !c.Refusing; i++ {
			c.cast(&ready, src)
		}
		played.addCareer(&c, dice.Ratio(1, int64(runs)))
	}
	return played
}

func TestLongForecastsAgreeWithPlay(t *testing.T) {
	const runs = 200
	rapid.Check(t, func(t *rapid.T) {
		ready, casts := drawCast(t, append(finiteGames, "openadventure")...), rapid.IntRange(8, 25).Draw(t, "casts")
		f, err := askCasts(t.Context(), ready.Plan, ready.State, casts, options{Targets: ready.Targets}, options{Budget: 30_000})
		if errors.Is(err, dice.ErrBudget) {
			t.Skip("too long for a test")
		} else if err != nil {
			t.Fatal(err)
		}
		agree(t, "forecast", figuresOf(f), playedFigures(ready, casts, runs, rapid.Uint64().Draw(t, "seed")), runs)
	})
}

func TestSampleAgreesAndSaysSo(t *testing.T) {
	const runs, casts = 3000, 15
	for _, spell := range []string{`"Fireball", "casting": {"drawbacks": 3}`, `"Light"`} {
		ready := readied(t, "{"+fogWizard+`, "spell": `+spell+"}")
		exact, sample := forecastOf(t, ready, casts), forecastOf(t, ready, casts, options{Sample: &forecast.Sample{Runs: runs, Seed: 7}})
		agree(t, "play", figuresOf(exact), playedFigures(ready, casts, runs, 1), runs)
		agree(t, "sample", figuresOf(exact), figuresOf(sample), runs)
		for key, want := range map[string]dice.Fraction{
			"meanWorked": exact.MeanWorked, "anyMishap": exact.AnyMishap, "runsDry": exact.RunsDry, "meanCost.mind": exact.MeanCost["mind"],
		} {
			ends := sample.Sampled.Intervals[key]
			if width := ends[1] - ends[0]; width <= 0 || width > 0.4 || math.Abs(want.Float64()-(ends[0]+width/2)) > width {
				t.Errorf("%s is %v, and its interval %v", key, want.Float64(), ends)
			}
		}
		if again := forecastOf(t, ready, casts, options{Sample: &forecast.Sample{Runs: runs, Seed: 7}}); !cmp.Equal(sample, again) || exact.Sampled != nil {
			t.Error("a seed must repeat, and an exact answer has no label")
		}
		if got := sample.Markdown(60); !strings.Contains(got, "Estimate") {
			t.Errorf("a short estimate lost its label: %q", got)
		}
	}
}

func TestWilsonInterval(t *testing.T) {
	lo, hi := (&forecast.Sampled{Sample: forecast.Sample{Runs: 263}}).Interval(dice.Ratio(81, 263))
	if diff := cmp.Diff([]float64{0.2553, 0.3662}, []float64{lo, hi}, cmpopts.EquateApprox(0, 5e-5)); diff != "" {
		t.Error(diff)
	}
}

func TestEachStepIsAShorterForecast(t *testing.T) {
	for _, request := range []string{fogWizard + "," + fogSpell, boltMage, channeler + `, "spell": "Cinder Burst"`, fireWeaver + `, "spell": "Light 1"`} {
		ready := readied(t, "{"+request+"}")
		long := forecastOf(t, ready, 30)
		for _, n := range []int{1, 2, 7} {
			if diff := cmp.Diff(forecastOf(t, ready, n).AfterCasts, long.Steps[n-1]); diff != "" {
				t.Errorf("%s after %d casts: %s", long.Spell, n, diff)
			}
		}
		var read forecast.CastOdds
		if err := json.Unmarshal(magic.JSON(long), &read); err != nil || !cmp.Equal(long, &read) || !long.Worked.Mean().Equal(long.MeanWorked) {
			t.Errorf("%s does not add up, or survive JSON: %v", long.Spell, err)
		}
	}
}

func TestForecastCountsNoActions(t *testing.T) {
	request := "{" + fireWeaver + `, "spell": "Fire 1"`
	if diff := cmp.Diff(forecastOf(t, readied(t, request+"}"), 5), forecastOf(t, readied(t, request+`, "pools": {"actions": 0}}`), 5)); diff != "" {
		t.Error(diff)
	}
}

func TestASpellThatReplacesItselfNeedsNoTable(t *testing.T) {
	for _, spell := range []string{"Feather 3", "Shield 1", "Levitate 1", "Fortify Strength 1"} {
		ready := readied(t, `{"system": "uesrpg", "caster": "Battlemage", "spell": "`+spell+`"}`)
		forecastOf(t, ready, 10, options{Budget: 250_000})
		direct := forecastOf(t, ready, 3)
		ready.Plan.Reactors = []magic.Target{{Name: "onlooker"}} // who brings in the engine
		if diff := cmp.Diff(forecastOf(t, ready, 3), direct); diff != "" {
			t.Errorf("%s (-at a table +direct):\n%s", spell, diff)
		}
	}
}

func TestForecastRefusals(t *testing.T) {
	ready := readied(t, "{"+boltMage+"}")
	for _, c := range []struct {
		name   string
		state  magic.State
		casts  int
		option options
		want   magic.Code
	}{
		{"a negative count", ready.State, -1, options{}, magic.Invalid},
		{"too many casts", ready.State, forecast.MaxSteps + 1, options{}, magic.TooLarge},
		{"a missing pool", magic.State{}, 5, options{}, magic.Unaffordable},
		{"a negative budget", ready.State, 5, options{Budget: -1}, magic.Invalid},
		{"damage with no rounds", ready.State, 5, options{Incoming: []forecast.Incoming{{Dice: dice.D(1, 4)}}}, magic.Invalid},
		{"negative runs", ready.State, 5, options{Sample: &forecast.Sample{Runs: -1}}, magic.Invalid},
		{"endless runs", ready.State, 5, options{Sample: &forecast.Sample{Runs: math.MaxInt}}, magic.TooLarge},
	} {
		if _, err := askCasts(t.Context(), ready.Plan, c.state, c.casts, c.option); refusalCode(err) != c.want {
			t.Errorf("%s: got %v, want a refusal with the code %q", c.name, err, c.want)
		}
	}
	if f := forecastOf(t, systems.Ready{}, 3); f.MeanWorked.String() != "3" || f.String() == "" {
		t.Errorf("the zero Plan works %v times in 3", f.MeanWorked)
	}
}

func TestForecastOfNoCasts(t *testing.T) {
	for _, c := range []struct {
		name, request string
		casts         int
		want          string // the refusal's code, the chances of stopping and of running dry, and a pool
	}{
		{"none is asked for", boltMage, 0, " 0 0 magicka=50"},
		{"too little Magicka", boltMage + `, "pools": {"magicka": 7}`, 3, "unaffordable 1 1 magicka=7"},
		{"even full Will is too little", fireWeaver + `, "spell": "Fire 5", "casting": {"extraDice": 2}`, 1, "unaffordable 1 1 will=6"},
		{"Incapacitated", fogWizard + "," + fogSpell + `, "pools": {"body": 0}`, 3, "unable 1 0 body=0"},
	} {
		for _, option := range []options{{}, options{Sample: &forecast.Sample{Runs: 10}}} {
			f := forecastOf(t, readied(t, "{"+c.request+"}"), c.casts, option)
			var refusal magic.Refusal
			if f.Refusal != nil {
				refusal = *f.Refusal
			}
			pool, _, _ := strings.Cut(c.want[strings.LastIndex(c.want, " ")+1:], "=")
			if got := fmt.Sprintf("%s %v %v %s=%v", refusal.Code, f.Stopped, f.RunsDry, pool, f.Pools[pool].Mean()); got != c.want {
				t.Errorf("%s: got %q, want %q", c.name, got, c.want)
			}
			if !f.MeanWorked.IsZero() || !f.AnyMishap.IsZero() || f.Worked.Max() != 0 || len(f.Steps) != c.casts || f.Casts != c.casts || f.Sampled != nil {
				t.Errorf("%s: got %s", c.name, magic.JSON(f))
			}
			var sheet, picture strings.Builder
			if err := errors.Join(f.WriteCSV(&sheet), f.WriteSVG(&picture)); err != nil || strings.Count(sheet.String(), "\n") != 1+max(c.casts, 1) {
				t.Errorf("%s: %v, in writing:\n%s", c.name, err, &sheet)
			}
			for _, s := range []string{f.String(), f.Markdown(0), picture.String()} {
				if s == "" || !strings.Contains(s, refusal.Problem) {
					t.Errorf("%s is shown without its cause: %s", c.name, s)
				}
			}
		}
	}
}

func TestForecastRefusesWhatRecoveryCannotMend(t *testing.T) {
	ready := readied(t, "{"+fireWeaver+`, "spell": "Fire 2", "targets": [{"sheet": {}, "distance": "500 ft"}]}`)
	if _, err := askCasts(t.Context(), ready.Plan, ready.State, 3, options{Targets: ready.Targets}); refusalCode(err) != magic.OutOfReach {
		t.Errorf("a target out of reach: %v", err)
	}
}

func refusalCode(err error) magic.Code {
	if refusal, ok := errors.AsType[*magic.Refusal](err); ok {
		return refusal.Code
	}
	return ""
}

func TestForecastBudgetProgressAndCanceling(t *testing.T) {
	ready := readied(t, "{"+fogWizard+","+fogSpell+"}")
	if _, err := askCasts(t.Context(), ready.Plan, ready.State, 50, options{Budget: 1000}); !errors.Is(err, dice.ErrBudget) || !strings.Contains(err.Error(), "fewer casts") {
		t.Errorf("past the budget: %v", err)
	}
	for _, option := range []options{{}, options{Sample: &forecast.Sample{Runs: 200}}} {
		var told []float64
		forecastOf(t, ready, 50, option, progress(func(done float64) { told = append(told, done) }))
		if len(told) < 10 || len(told) > 101 || !slices.IsSorted(told) || told[len(told)-1] != 1 {
			t.Errorf("progress went %v", told)
		}
		for _, at := range []float64{0.02, 0.6, 0.9} {
			ctx, cancel := context.WithCancel(t.Context())
			_, err := askCasts(ctx, ready.Plan, ready.State, 50, option, progress(func(done float64) {
				if done > at {
					cancel()
				}
			}))
			if cancel(); !errors.Is(err, context.Canceled) {
				t.Errorf("canceled at %v: %v", at, err)
			}
		}
	}
}
