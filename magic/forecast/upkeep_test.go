package forecast_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/forecast"
	"github.com/thaumkit/thaumkit/magic/scene"
	"github.com/thaumkit/thaumkit/systems"
)

func upkeepOf(t fataler, ready systems.Ready, rounds int, more ...options) *forecast.UpkeepOdds {
	t.Helper()
	u, err := askUpkeep(context.Background(), ready.Plan, ready.State, rounds, append(more, options{Targets: ready.Targets})...)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return u
}

// playUpkeep casts a spell in a scene and passes rounds, adding how the caster stands after each.
func playUpkeep(t *testing.T, c catalogCast, hit int, seed uint64, played []figures, share dice.Fraction) {
	t.Helper()
	s := scene.New(c.System, scene.Options{Dice: dice.New(seed), Undo: -1})
	do := func(command scene.Command) {
		if _, err := s.Do(command); err != nil {
			t.Fatalf("%s: %T: %v", c.Plan.Name, command, err)
		}
	}
	cast := scene.Cast{Actor: "caster", Spell: c.request.Spell, Casting: c.request.Casting, Now: true}
	do(scene.Join{Name: "caster", Sheet: c.request.Caster, Initiative: 1})
	do(scene.Join{Name: "other", Sheet: c.request.Caster})
	for _, target := range c.Targets {
		if cast.Targets = []string{"other"}; target.Self {
			cast.Targets[0] = "caster"
		}
	}
	do(scene.NextTurn{})
	do(cast)
	if _, err := s.Do(scene.Maintain{Actor: "caster"}); err != nil && refusalCode(err) == "" { // refused if it failed, or does not renew
		t.Fatal(err)
	}
	for round := range played {
		state := s.View().Actors[0].State
		if _, up := state.Spell(1); up && round > 0 {
			if do(scene.NextTurn{}); hit > 0 {
				do(scene.Damage{Actor: "caster", N: hit})
			}
			do(scene.NextTurn{})
			state = s.View().Actors[0].State
		}
		_, up := state.Spell(1)
		played[round].add("up", up, share)
		played[round].addState(state, share)
	}
}

func agreeWithScenes(t *testing.T, c catalogCast, rounds, hit, runs int) {
	t.Helper()
	var incoming options
	if hit > 0 {
		e, _ := dice.Parse(fmt.Sprint(hit))
		incoming = options{Incoming: []forecast.Incoming{{Dice: e}}}
	}
	u, played := upkeepOf(t, c.Ready, rounds, incoming), make([]figures, rounds+1)
	for i := range played {
		played[i] = figures{}
	}
	for seed := range runs {
		playUpkeep(t, c, hit, uint64(seed), played, dice.Ratio(1, int64(runs)))
	}
	for round, step := range u.Steps {
		exact := figures{}
		exact.addRisks(forecast.Risks{Death: step.Death, Dying: step.Dying, Pools: step.Pools})
		exact.add("up", true, step.Up)
		agree(t, fmt.Sprintf("%s on %d targets, hit for %d, round %d", u.Spell, len(c.Targets), hit, round), exact, played[round], runs)
	}
}

func castOf(t *testing.T, data string) catalogCast {
	t.Helper()
	request, err := systems.Read(strings.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return catalogCast{readied(t, data), request}
}

func TestUpkeepAgreesWithScenes(t *testing.T) {
	const onSelf, onOther = `, "targets": [{"self": true}]`, `, "targets": [{"name": "other", "sheet": {}}]`
	templates := map[string]string{}
	for _, system := range sixGames {
		templates[system.Name] = fmt.Sprintf(`"system": %q, "caster": %s`, system.Name, system.Templates()[0].Data)
	}
	const weaver = `"system": "magica", "caster": {"will": 9, "health": 8, "sanity": 20, "recovery": 1, "schools": ["light", "warding"]}`
	const naps = `, "rules": {"mishaps": "d30,Result,Condition,Lasts\n1-15,A nap.,unconscious,1d2 rounds\n16-30,Nothing.,,"}`
	for _, c := range []struct {
		name, request string
		rounds, hit   int
	}{
		{"a Wound ends maintaining", fogWizard + `, "spell": "Light", "casting": {"maintain": true}`, 5, 2},
		{"a shield is kept only after it is cast", fogWizard + `, "spell": "Arcane Shield"`, 4, 0},
		{"sustaining is a check, and so is concentration", channeler + `, "spell": "Veil"` + onSelf, 5, 3},
		{"a surge knocks the caster out", channeler + naps + `, "spell": "Nettle Halo"`, 4, 0},
		{"a caster starts each turn in their own zone", channeler + `, "spell": "Nettle Halo"` + onSelf, 2, 0},
		{"a caster stays in their own storm", templates["uesrpg"] + `, "spell": "Fire Storm 1"` + onSelf, 2, 0},
		{"upkeep is paid a turn late", templates["uesrpg"] + `, "spell": "Fire Cloak 1"`, 9, 1},
		{"recovery comes before upkeep", weaver + `, "spell": "Light 2"`, 8, 0},
		{"damage unravels", weaver + `, "spell": "Light 1"`, 5, 2},
		{"a spell ends with its last ward", weaver + `, "spell": "Warding 2"` + onSelf, 4, 1},
		{"a ward on another", weaver + `, "spell": "Warding 2"` + onOther, 4, 1},
		{"concentration has a limit", `"system": "pugmire", "caster": {"calling": "artisan", "level": 3, "intellect": 3, "maxMagnitude": 3, "known": ["Hum"]}, "spell": {"name": "Hum", "calling": "artisan", "magnitude": 1, "concentration": true, "turns": 3}`, 5, 0},
		{"a timer that does not renew", templates["tallow"] + `, "spell": "Vigil"`, 11, 0},
	} {
		t.Run(c.name, func(t *testing.T) { agreeWithScenes(t, castOf(t, "{"+c.request+"}"), c.rounds, c.hit, 150) })
	}
}

// rising is upkeep that costs a point more each time.
type rising struct{ magic.Span }

func (rising) Follow(_ magic.Cue, spell magic.Active, _, next *magic.Plan) bool {
	next.Cost = magic.Fixed{{Name: "mana", N: spell.Renewals + 1}}
	return true
}

func TestUpkeepByHand(t *testing.T) {
	caster := magic.Plain{magic.Full("mana", 7)}
	ready := systems.Ready{State: caster.Fresh(), Plan: magic.Plan{
		Caster: caster, Check: fickle(func(*magic.State) int { return 0 }), Cost: magic.Fixed{{Name: "mana", N: 1}},
		Duration: rising{magic.Span{Timer: magic.Timer{Turns: 1}, Renews: true}},
	}}
	tell := func(u *forecast.UpkeepOdds) (got []string) {
		for _, step := range u.Steps {
			got = append(got, fmt.Sprint(step.Up, " ", step.MeanCost["mana"], " ", step.RunsDry))
		}
		return append(got, u.MeanRounds.String())
	}
	want := []string{"3/4 1 0", "3/4 7/4 0", "3/4 13/4 0", "3/4 11/2 3/4", "0 11/2 3/4", "0 11/2 3/4", "9/4"}
	if diff := cmp.Diff(want, tell(upkeepOf(t, ready, 5))); diff != "" {
		t.Errorf("from the cast: %s", diff)
	}
	if diff := cmp.Diff(want[:6], tell(upkeepOf(t, ready, 40))[:6]); diff != "" {
		t.Errorf("over many rounds: %s", diff)
	}
	outcome, err := ready.Plan.Cast(ready.State, dice.Faces(4))
	if err != nil {
		t.Fatal(err)
	}
	ready.State = outcome.State
	want = []string{"1 0 0", "1 1 0", "1 3 0", "1 6 1", "0 6 1", "3"}
	for _, option := range []options{{}, options{Sample: &forecast.Sample{Runs: 5}}} {
		if diff := cmp.Diff(want, tell(upkeepOf(t, ready, 4, options{Keeping: outcome.Active}, option))); diff != "" {
			t.Errorf("once it is up: %s", diff)
		}
	}
}

// fireproof is a creature that fire does not hurt.
type fireproof struct{ magic.Plain }

func (f fireproof) Take(a *magic.Actor, loss magic.Loss) int {
	if loss.Type == "fire" {
		return 0
	}
	return f.Plain.Take(a, loss)
}

func TestIncomingHasAPoolAndAType(t *testing.T) {
	caster := fireproof{magic.Plain{magic.Full("health", 20), magic.Full("mana", 20)}}
	ready := systems.Ready{State: caster.Fresh(), Plan: magic.Plan{Caster: caster, Duration: magic.Span{Open: true}}}
	u := upkeepOf(t, ready, 2,
		options{Incoming: []forecast.Incoming{{Dice: dice.D(1, 2)}}}, options{Incoming: []forecast.Incoming{{Dice: dice.D(1, 4), Pool: "Mana"}}}, options{Incoming: []forecast.Incoming{{Dice: dice.D(1, 6), Type: " Fire"}}})
	if got := fmt.Sprint(u.Pools["health"].Mean(), u.Pools["mana"].Mean()); got != "17 15" {
		t.Errorf("health and mana end at %s, want 17 15", got)
	}
}

func TestKeepingCountsTheTurnsAlreadySpent(t *testing.T) {
	caster := magic.Plain{magic.Full("mana", 50)}
	plan := magic.Plan{Caster: caster, Duration: rising{magic.Span{Timer: magic.Timer{Turns: 1}, Renews: true, Limit: 5}}}
	outcome, err := plan.Cast(caster.Fresh(), dice.Faces())
	if err != nil {
		t.Fatal(err)
	}
	for renewals, want := range []string{"4", "3", "2"} {
		outcome.State.Active[0].Renewals = renewals
		if u := upkeepOf(t, systems.Ready{Plan: plan, State: outcome.State}, 6, options{Keeping: outcome.Active}); u.MeanRounds.String() != want {
			t.Errorf("after %d renewals it stays up for %v rounds, want %s", renewals, u.MeanRounds, want)
		}
	}
}

func TestUpkeepRefusals(t *testing.T) {
	light := readied(t, "{"+fireWeaver+`, "spell": "Light 2"}`)
	for _, c := range []struct {
		name   string
		ready  systems.Ready
		rounds int
		option options
		want   magic.Code
	}{
		{"an instant", readied(t, "{"+boltMage+"}"), 5, options{}, magic.Invalid},
		{"no rounds", light, 0, options{}, magic.Invalid},
		{"too little Will", readied(t, "{"+fireWeaver+`, "spell": "Light 2", "pools": {"will": 1}}`), 5, options{}, magic.Unaffordable},
		{"no such spell", light, 5, options{Keeping: 3}, magic.Unknown},
		{"no dice", light, 5, options{Incoming: []forecast.Incoming{{}}}, magic.Invalid},
		{"no such pool", light, 5, options{Incoming: []forecast.Incoming{{Dice: dice.D(1, 4), Pool: "helth"}}}, magic.Unknown},
	} {
		if _, err := askUpkeep(t.Context(), c.ready.Plan, c.ready.State, c.rounds, c.option); refusalCode(err) != c.want {
			t.Errorf("%s: got %v, want a refusal with the code %q", c.name, err, c.want)
		}
	}
	_, err := askUpkeep(t.Context(), light.Plan, light.State, 5, options{Incoming: []forecast.Incoming{{Dice: dice.D(2, 6)}}}, options{Budget: 500})
	if !errors.Is(err, dice.ErrBudget) || !strings.Contains(err.Error(), "fewer rounds") {
		t.Errorf("past the budget: %v", err)
	}
}

func TestUpkeepFollowsOnlyTargetsThatBearOnIt(t *testing.T) {
	const foe = `{"sheet": "Brigand"}`
	halo := func(foes string) systems.Ready {
		return readied(t, `{`+channeler+`, "spell": "Nettle Halo", "casting": {"sustain": true}, "targets": [`+foes+`]}`)
	}
	two := halo(foe + "," + foe)
	if _, err := forecast.Upkeep(t.Context(), two.Plan, two.State, 10, options{Targets: two.Targets, Budget: 200_000}); err != nil {
		t.Errorf("the foes' wounds were multiplied out: %v", err)
	}
	one := halo(foe)
	got := must(forecast.Upkeep(t.Context(), one.Plan, one.State, 2, options{Targets: one.Targets}))
	one.Plan.Duration = struct{ magic.Duration }{one.Plan.Duration} // it may read the targets
	want := must(forecast.Upkeep(t.Context(), one.Plan, one.State, 2, options{Targets: one.Targets}))
	if !got.Up.Equal(want.Up) || !got.Pools["strain"].Equal(want.Pools["strain"]) {
		t.Errorf("got %v, and with the foe followed %v", got, want)
	}
}

func TestHopelessForecastIsRefusedEarly(t *testing.T) {
	ready := readied(t, `{"system": "openadventure", "caster": "Wizard", "spell": "Light", "rules": {"mishapsOnce": true}}`)
	var done float64 // half of it is the share of the budget that is used
	_, err := askCasts(t.Context(), ready.Plan, ready.State, 100, progress(func(share float64) { done = share }))
	if !errors.Is(err, dice.ErrBudget) || done > 0.4 {
		t.Errorf("got %v at %v of the progress, want a refusal with much of the budget left", err, done)
	}
}
