package uesrpg

import (
	"math"
	"testing"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/magictest"
	"github.com/thaumkit/thaumkit/magic/scene"
)

func warden(known ...string) Caster {
	return mage(func(c *Caster) { c.Health, c.Evade, c.Known = 30, 50, known })
}

// newMagesDuel is a duel whose Foe knows some spells, and has a standing answer unless that is empty.
func newMagesDuel(t *testing.T, react string, known ...string) duel {
	t.Helper()
	d := newDuel(t)
	d.do(scene.Adjust{Actor: "Foe", Sheet: magic.JSON(warden(known...))})
	d.do(scene.Heal{Actor: "Foe", Pool: Magicka, N: 50})
	if react != "" {
		d.do(scene.Adjust{Actor: "Foe", Answers: map[string]string{magic.React: react}})
	}
	return d
}

func (d duel) foe() [4]int {
	s := d.state("Foe")
	return [4]int{s.Points(Health), s.Points(Magicka), s.Points(ActionPoints), len(s.Conditions) + len(s.Active)}
}

func TestReactionsToASpell(t *testing.T) {
	for name, tt := range map[string]struct {
		react, spell string
		faces        []int  // the reaction, and then the cast
		want         [4]int // health, Magicka, action points, and what is left up
	}{
		"a ward, for the defense's action point": {"Ward 1", "Fire Bolt 3", []int{20, 30, 6}, [4]int{30, 49, 2, 0}},
		"overwhelmed":                            {"Ward 1", "Fire Bolt 3", []int{20, 30, 7}, [4]int{23, 49, 2, 0}},
		"a failed one leaves no defense":         {"Ward 1", "Fire Bolt 3", []int{90, 30, 6}, [4]int{24, 47, 2, 0}},
		"it goes with an attack that fails":      {"Ward 1", "Fire Bolt 3", []int{20, 90}, [4]int{30, 49, 2, 0}},
		"it halves an area":                      {"Ward 1", "Fire Cone 3", []int{20, 30, 6}, [4]int{27, 49, 2, 0}},
		"and is no use against a direct spell":   {"Ward 1", "Drain Magicka 1", []int{30, 90}, [4]int{30, 46, 3, 0}},
		"armor counts at once, and stays":        {"Fire Armor 2", "Fire Bolt 3", []int{20, 30, 6}, [4]int{26, 45, 2, 2}},
		"a barrier":                              {"Fire Shield 3", "Fire Bolt 3", []int{20, 30, 2}, [4]int{30, 49, 2, 2}},
		"not of the wrong type":                  {"Fire Armor 2", "Frost Bolt 3", []int{30, 6, 90}, [4]int{24, 50, 2, 0}},
		"Reflect":                                {"Reflect 3", "Drain Magicka 1", []int{20, 30, 3, 90}, [4]int{30, 44, 2, 2}},
		"healing, once it has hurt":              {"Healing Touch 1", "Fire Bolt 3", []int{30, 6, 90, 20}, [4]int{26, 49, 1, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newMagesDuel(t, tt.react)
			d.do(casts(tt.spell, Casting{}, atFoe), tt.faces...)
			equal(t, "the target", d.foe(), tt.want)
		})
	}
}

func TestReactionsToABlow(t *testing.T) {
	d := newMagesDuel(t, "Ward 1")
	d.do(scene.Damage{Actor: "Foe", N: 6}, 20)
	equal(t, "a ward", d.foe(), [4]int{30, 49, 2, 0})
	d.do(scene.Adjust{Actor: "Foe", Pools: magic.Tally{{Name: ActionPoints, N: 1}}})
	d.do(casts("Fire Bolt 1", Casting{}, atFoe), 20, 30, 4)
	equal(t, "the last action point is enough", d.foe(), [4]int{30, 48, 0, 0})
	d.do(scene.Damage{Actor: "Foe", N: 6})
	equal(t, "none is not", d.foe(), [4]int{24, 48, 0, 0})

	d = newMagesDuel(t, "Ward 1, Slowfall 2")
	d.do(scene.Damage{Actor: "Foe", N: 6, Type: metersFallen}, 20)
	equal(t, "Slowfall", d.foe(), [4]int{30, 49, 2, 0})

	d = newMagesDuel(t, "Ward 1")
	d.do(scene.Adjust{Actor: "Foe", Inflict: []magic.Condition{{Name: Panicked, Kind: flinching}}})
	d.do(scene.Damage{Actor: "Foe", N: 6})
	equal(t, "the startled cannot react", d.foe(), [4]int{24, 50, 3, 1})
}

func TestWhoIsAskedToReact(t *testing.T) {
	options := func(known ...string) []string {
		d := newMagesDuel(t, "", known...)
		d.do(scene.Damage{Actor: "Foe", N: 3, Ask: true})
		if q := d.View().Question; q != nil && q.Actor == "Foe" {
			return q.Choice.Options
		}
		return nil
	}
	equal(t, "what helps, of what is known", options("Ward 5", "Fire Shield 1", "Shield 1", "Light 1"), []string{"no", "Shield 1", "Ward 5"})
	equal(t, "nothing that helps", options("Light 1"), nil)
	equal(t, "with no list, up to the Spellcasting Level", len(options()), 1+3*3+4*2)
}

func TestWhoseTurnItIs(t *testing.T) {
	d := newMagesDuel(t, "")
	byFoe := func(name string) scene.Cast { return scene.Cast{Actor: "Foe", Spell: magic.JSON(name)} }
	d.refuses(byFoe("Heal 1"), "turn")
	d.refuses(byFoe("Ward 1"), "turn")
	d.do(byFoe("Light 1"), 30)
	allowed := byFoe("Heal 1")
	allowed.OutOfTurn = true
	d.do(allowed, 30)
	equal(t, "an instant, and an exception", d.state("Foe").Points(ActionPoints), 1)
}

func TestReactionsConform(t *testing.T) {
	for _, name := range []string{"Ward 1", "Reflect 3"} {
		sheet := warden(name)
		target := foe(sheet)
		target.State, target.Answers = inCombat(t, sheet), map[string]string{magic.React: name}
		target.Reactions = []magic.Plan{must(Rules{}.Plan(sheet, spell(name), Casting{}))}
		plan, state := wounded(9, spell("Fire Bolt 1")).plan(t)
		magictest.Run(t, magictest.Case{Name: name, Plan: plan, State: state, Targets: on(target)})
	}
}

// The target heals the caster on whom the bolt has turned, and pays for that.
func TestOddsOfAReactionToASpellThatRebounds(t *testing.T) {
	s := scene.New(System(), scene.Options{})
	must(s.Do(scene.Join{Name: "A", Sheet: magic.JSON("Battlemage")}))
	must(s.Do(scene.Join{Name: "B", Sheet: magic.JSON("Battlemage"), Answers: map[string]string{magic.React: "Heal Ally 2"}}))
	r := must(s.Preview(scene.Cast{Actor: "A", Spell: magic.JSON("Fire Bolt 7"), Aim: magic.Aim{Targets: []string{"B"}}}))
	const runs = 20_000
	got, want, src := must(r.Plan.Odds(t.Context(), r.State, r.Targets...)).Targets[0].Damage.Mean().Float64(), 0.0, dice.New(1)
	for range runs {
		want += float64(must(r.Plan.Cast(r.State, src, r.Targets...)).Targets[0].Damage) / runs
	}
	if math.Abs(got-want) > 0.15 {
		t.Errorf("the mean damage is %.2f, and in play %.2f", got, want)
	}
}
