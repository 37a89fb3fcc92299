package magic_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/magictest"
	"github.com/thaumkit/thaumkit/systems/pugmire"
	"github.com/thaumkit/thaumkit/systems/uesrpg"
)

// A jinx is an effect with a shared d2, and a d2 to save.
type jinx func(c *magic.Cast, t *magic.Actor, shared int)

func (jinx) Share(c *magic.Cast) int { return c.Dice.Die("shared", 2) }

func (jinx) Resist(c *magic.Cast, _ *magic.Actor) magic.Save {
	return magic.Save{Avoided: c.Dice.Die("save", 2) == 1}
}

func (h jinx) Apply(c *magic.Cast, t *magic.Actor, shared int) bool {
	if !t.Save.Avoided {
		h(c, t, shared)
	}
	return !t.Save.Avoided
}

// openJinx is a jinx that declares, and so sees the other targets as they are.
type openJinx struct{ jinx }

func (openJinx) Reads() magic.Reads {
	return magic.Reads{Rebounds: func(*magic.Actor) bool { return true }}
}

// faints loses the spell when paying empties the pool.
type faints struct{ magic.Plain }

func (f faints) Take(a *magic.Actor, loss magic.Loss) int {
	n := f.Plain.Take(a, loss)
	if a.State.Points(loss.Pool) == 0 {
		a.Cast.Result.TakesEffect = false
	}
	return n
}

// countered lets the first target spend a point of mana, during the check, to stop the spell.
type countered struct{ magic.Automatic }

func (countered) Roll(c *magic.Cast) magic.Result {
	if t := c.Targets[0]; c.Dice.Die("check", 4) > 1 && t.State.Points("mana") > 0 {
		t.Deduct(magic.Loss{Pool: "mana", N: 1})
		return magic.Result{Grade: magic.Failure}
	}
	return magic.Result{Grade: magic.Success, TakesEffect: true}
}

// jumpy has a mishap when it is hurt.
type jumpy struct{ magic.Plain }

func (j jumpy) Take(a *magic.Actor, loss magic.Loss) int {
	if loss.Cause == magic.Harm {
		a.Cast.Suffer(0, magic.MishapRow{Text: "A rupture.", Lose: []magic.Change{{Pool: "hp", N: 3}}})
	}
	return j.Plain.Take(a, loss)
}

// greedy keeps a spell up only if it has hurt every target.
type greedy struct{ magic.Span }

func (greedy) Start(c *magic.Cast, _ *magic.Active) bool {
	for _, t := range c.Targets {
		if t.State.Points("hp") == t.Before.Points("hp") {
			return false
		}
	}
	return true
}

// These rules tie the targets to each other or to the caster. Each has few enough dice for the count to be whole.
func TestOddsAndEndingsFollowRulesThatReachAcross(t *testing.T) {
	hurt := jinx(func(_ *magic.Cast, t *magic.Actor, n int) { t.Lose(magic.Loss{N: n}) })
	drain := jinx(func(c *magic.Cast, t *magic.Actor, n int) { c.Caster.Restore("hp", t.Lose(magic.Loss{N: n})) })
	feeds := jinx(func(c *magic.Cast, t *magic.Actor, n int) {
		c.Caster.Restore("hp", t.Lose(magic.Loss{N: n * c.Caster.State.Points("hp")}))
	})
	peeks := jinx(func(c *magic.Cast, t *magic.Actor, n int) {
		t.Lose(magic.Loss{N: n + 10 - c.Targets[0].State.Points("hp")})
	})
	splash := jinx(func(c *magic.Cast, t *magic.Actor, n int) { c.Targets[len(c.Targets)-1].Lose(magic.Loss{N: 4 * n}) })
	echo := jinx(func(c *magic.Cast, t *magic.Actor, n int) { c.Targets[0].Lose(magic.Loss{N: n}) })
	binds := jinx(func(c *magic.Cast, t *magic.Actor, n int) {
		t.Inflict(magic.Condition{Name: "bound", Level: n, Spell: c.Ref()})
	})
	two := []magic.Target{{Creature: mage}, {Creature: mage}}
	for name, c := range map[string]struct {
		plan    magic.Plan
		effect  magic.Effect
		targets []magic.Target
	}{
		"paying undoes the spell":             {magic.Plan{Caster: faints{mage}, Cost: magic.Fixed{{Name: "mana", N: 10}}}, hurt, two},
		"a target stops it in the check":      {magic.Plan{Check: countered{}}, hurt, two},
		"a target has a mishap of its own":    {magic.Plan{}, hurt, []magic.Target{{Creature: jumpy{mage}}, {Creature: mage}}},
		"it drains others, then its caster":   {magic.Plan{}, drain, append(two, magic.Target{Self: true})},
		"it grows with what it has drained":   {magic.Plan{}, feeds, two},
		"it reads the caster that it hurt":    {magic.Plan{}, peeks, []magic.Target{{Self: true}, {Creature: mage}}},
		"it reads another target":             {magic.Plan{}, peeks, two},
		"it changes a later target":           {magic.Plan{}, splash, two},
		"it declares, and changes an earlier": {magic.Plan{}, openJinx{echo}, two},
		"its start reads the targets":         {magic.Plan{Duration: greedy{magic.Span{Open: true}}}, hurt, two},
		"it lasts while it holds someone":     {magic.Plan{Duration: magic.Span{Open: true, WhileEffects: true}}, binds, two},
		"what it binds ends with it":          {magic.Plan{}, binds, two},
	} {
		if c.plan.Effects = []magic.Effect{c.effect}; c.plan.Caster == nil {
			c.plan.Caster = mage
		}
		if err := magictest.Check(magictest.Case{Plan: c.plan, State: must(mage.Fresh().Set("hp", 2)), Targets: c.targets}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}

	plan := magic.Plan{Caster: mage, Effects: []magic.Effect{echo}}
	_, errCast := plan.Cast(mage.Fresh(), dice.Faces(2, 2, 2), two...)
	_, errOdds := plan.Odds(t.Context(), mage.Fresh(), two...)
	for _, err := range []error{errCast, errOdds} {
		if err == nil || !strings.Contains(err.Error(), "no target's fate may depend on another's") {
			t.Errorf("a rule that does not declare changes an earlier target: %v", err)
		}
	}
}

func TestATargetSuffersItsOwnMishap(t *testing.T) {
	plan := magic.Plan{Caster: mage, Effects: []magic.Effect{magic.Damage{Dice: dice.Constant(1)}}}
	o := must(plan.Cast(mage.Fresh(), dice.Faces(), magic.Target{Creature: jumpy{mage}}))
	if got := fmt.Sprint(o.Targets[0].State.Points("hp"), o.State.Points("hp"), o.Mishap()); got != "6 10 false" {
		t.Errorf("the target's hp, the caster's, and whether the caster had a mishap: %s", got)
	}
}

func TestEndingsKeepTargetsApart(t *testing.T) {
	plan := magic.Plan{Effects: []magic.Effect{jinx(func(_ *magic.Cast, t *magic.Actor, n int) { t.Lose(magic.Loss{N: n}) })}}
	targets := make([]magic.Target, 30)
	for i := range targets {
		targets[i] = magic.Target{Creature: mage, Unfollowed: i == 0}
	}
	endings := must(plan.Endings(t.Context(), magic.State{}, targets...))
	if len(endings) != 2 || endings[0].Targets[0] != nil || len(endings[0].Targets[29]) != 2 {
		t.Errorf("want an ending for each shared roll, with two ways for each target that is followed; got %v", endings)
	}
}

// forwarding wraps a creature without embedding it.
type forwarding struct{ inner magic.Creature }

func (f forwarding) Fresh() magic.State                        { return f.inner.Fresh() }
func (f forwarding) Take(a *magic.Actor, l magic.Loss) int     { return f.inner.Take(a, l) }
func (f forwarding) Hear(a *magic.Actor, m magic.Moment) error { return f.inner.Hear(a, m) }

// byFunctions wraps one in method values.
type byFunctions struct {
	fresh func() magic.State
	take  func(*magic.Actor, magic.Loss) int
}

func (f byFunctions) Fresh() magic.State                    { return f.fresh() }
func (f byFunctions) Take(a *magic.Actor, l magic.Loss) int { return f.take(a, l) }
func (byFunctions) Hear(*magic.Actor, magic.Moment) error   { return nil }

func TestAWrapperNeverPassesForABlankSheet(t *testing.T) {
	artisan := pugmire.Caster{Calling: pugmire.Artisan, Level: 3, Intellect: 3, Known: []string{"Kettle Burst"}}
	plan := must(pugmire.Rules{}.Plan(artisan, must(pugmire.Lookup("Kettle Burst")), pugmire.Casting{}))
	foe := must(pugmire.Rules{}.Creature(pugmire.Caster{Stamina: 50, Dexterity: 10}))
	mean := func(c magic.Creature) string {
		odds, err := plan.Odds(t.Context(), artisan.Fresh(), magic.Target{Creature: c})
		if err != nil {
			return refusal(err)
		}
		return odds.Targets[0].Damage.Mean().String()
	}
	const refused = "invalid targets[0].creature"
	for _, c := range []struct {
		wrapper magic.Creature
		want    string
	}{
		{struct{ magic.Creature }{foe}, mean(foe)},
		{&struct{ magic.Creature }{struct{ magic.Creature }{foe}}, mean(foe)},
		{forwarding{foe}, refused},
		{&forwarding{foe}, refused},
		{struct{ magic.Creature }{forwarding{foe}}, refused},
		{byFunctions{foe.Fresh, foe.Take}, refused},
	} {
		if got := mean(c.wrapper); got != c.want {
			t.Errorf("%T: got %s, want %s", c.wrapper, got, c.want)
		}
	}
}

func TestAPauseBelongsToItsSpell(t *testing.T) {
	caster := uesrpg.Caster{Willpower: 45, Intelligence: 50, Skills: map[uesrpg.School]uesrpg.Rank{uesrpg.Destruction: uesrpg.Journeyman}}
	bolt := must(uesrpg.Lookup("Fire Bolt 3"))
	_, pause, _ := must(uesrpg.Rules{}.Plan(caster, bolt, uesrpg.Casting{})).Ask(caster.Fresh(), dice.Faces(60))
	for _, want := range []string{"<nil>", "stale pause"} {
		_, _, err := must(uesrpg.Rules{}.Plan(caster, bolt, uesrpg.Casting{})).Resume(pause, "yes", caster.Fresh(), dice.New(1))
		if refusal(err) != want {
			t.Errorf("with damage %v: got %v, want %s", bolt.Damage, err, want)
		}
		bolt.Damage = dice.D(10, 10)
	}
}

// counted marks how far a d6 is above 4.
type counted struct{ d6Check }

func (k counted) Roll(c *magic.Cast) magic.Result {
	result := k.d6Check.Roll(c)
	c.Mark("over", max(result.Total-4, 0))
	return result
}

func TestOddsOfEachRowAndMark(t *testing.T) {
	plan := zap("d4,Result\n1,Sparks.\n2-4,Smoke.")
	plan.Check = counted{}
	odds := must(plan.Odds(t.Context(), mage.Fresh()))
	if got, want := fmt.Sprint(odds.Rows, odds.Marks), "map[Smoke.:1/8 Sparks.:1/24] map[over:{0: 2/3, 1: 1/6, 2: 1/6}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// dodge is an Effect whose save is its last roll, and which may break the contract of that.
type dodge struct{ goesOn bool }

func (dodge) Reads() magic.Reads    { return magic.Reads{} }
func (dodge) Share(*magic.Cast) int { return 0 }

func (d dodge) Resist(c *magic.Cast, t *magic.Actor) magic.Save {
	need := 3 + c.Dice.Die("aim", 4)
	save := t.RollSave("dodge", dice.Exploding(4), need, func(total int) magic.Save {
		return magic.Save{Grade: magic.GradeOf(total >= need), Avoided: total >= need, Power: max(need-total, 0)}
	})
	if d.goesOn {
		save.Power++
	}
	return save
}

func (dodge) Apply(_ *magic.Cast, t *magic.Actor, _ int) bool {
	return t.Lose(magic.Loss{N: t.Save.Power}) > 0
}

func TestASaveJudgedAtOnceEqualsOnePlayedForEachTotal(t *testing.T) {
	odds := func(e magic.Effect) (*magic.Odds, error) {
		return magic.Plan{Effects: []magic.Effect{e}}.Odds(t.Context(), magic.State{}, magic.Target{Creature: magic.Plain{magic.Full("hp", 4)}})
	}
	got, errGot := odds(dodge{})
	want, errWant := odds(struct{ magic.Effect }{dodge{}})
	if errGot != nil || errWant != nil || string(magic.JSON(got)) != string(magic.JSON(want)) {
		t.Errorf("got %v, %v; want %v, %v", got, errGot, want, errWant)
	}
	if _, err := odds(dodge{goesOn: true}); err == nil || !strings.Contains(err.Error(), "RollSave") {
		t.Errorf("a rule that changes the save gets %v", err)
	}
}
