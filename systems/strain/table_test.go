package strain_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/magictest"
	"github.com/thaumkit/thaumkit/magic/scene"
	"github.com/thaumkit/thaumkit/magic/space"
	"github.com/thaumkit/thaumkit/systems/strain"
)

func spell(actor string, s any, casting strain.Casting, targets ...string) scene.Cast {
	return scene.Cast{Actor: actor, Spell: magic.JSON(s), Casting: magic.JSON(casting), Aim: magic.Aim{Targets: targets}}
}

func (f fight) refuses(command scene.Command, cause string) {
	f.Helper()
	_, err := f.scene.Do(command)
	if r, ok := errors.AsType[*magic.Refusal](err); !ok || !strings.Contains(r.Error(), cause) {
		f.Errorf("got error %v, want a refusal that says %q", err, cause)
	}
}

func (f fight) inflict(name, condition string) {
	f.Helper()
	f.do(scene.Adjust{Actor: name, Inflict: []magic.Condition{{Name: condition}}})
}

func TestSceneTurns(t *testing.T) {
	f := newFight(t)
	f.refuses(spell("Bo", "Knit", strain.Casting{QuickCast: 2}, "Bo"), "turn")
	f.cast("Bo", "Assist", strain.Casting{}, "Ada", 11)
	f.cast("Ada", "Snare Sigil", strain.Casting{}, "Foe", 15)
	f.cast("Ada", "Veil", strain.Casting{}, "Ada", 15)
	f.do(scene.NextTurn{})
	f.do(scene.End{Actor: "Ada", Spell: "Veil"})
	f.do(scene.Release{Actor: "Ada"}, 2)
	equal(t, "released on another's turn", f.state("Foe").Has("restrained"), true)
}

func TestSceneSustainsForFreeOutsideAnEncounter(t *testing.T) {
	f := newFight(t)
	f.do(scene.EndEncounter{})
	for _, target := range []string{"Ada", "Bo"} {
		moth := spell("Ada", "Lantern Moth", strain.Casting{Sustain: true}, target)
		moth.Now = true
		f.do(moth, 15)
	}
	f.do(scene.PassTime{Rounds: 30 * magic.Minute}, 15, 15)
	equal(t, "both, though 2 RP would sustain one", active(f.state("Ada")), []string{"Lantern Moth", "Lantern Moth"})
}

func TestSceneAidIsLostWithItsCasting(t *testing.T) {
	for name, spoil := range map[string]scene.Command{
		"interrupted": scene.Interrupt{Actor: "Ada"},
		"given up":    scene.End{Actor: "Ada"},
		"dying":       scene.Adjust{Actor: "Ada", Inflict: []magic.Condition{{Name: magic.Dying}}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFight(t)
			f.cast("Bo", "Assist", strain.Casting{}, "Ada", 11)
			f.cast("Ada", "Hearth Ward", strain.Casting{}, "Bo")
			f.do(scene.PassTime{Rounds: 1})
			f.cast("Bo", "Assist", strain.Casting{}, "Ada", 9)
			f.do(scene.PassTime{Rounds: 2})
			equal(t, "aid while casting", f.state("Ada").Count(strain.Aided), 3)
			f.do(spoil)
			equal(t, "aid and spells", f.state("Ada").Count(strain.Aided)+len(f.state("Ada").Active), 0)
		})
	}
}

func TestSceneConditionIsNeverShortened(t *testing.T) {
	f := newFight(t)
	for _, rounds := range []int{10, 1} {
		f.do(spell("Ada", strain.Spell{Conditions: []strain.Condition{{Name: "blinded", Rounds: dice.Quantity(rounds)}}}, strain.Casting{}, "Foe"), 15)
	}
	f.do(scene.PassTime{Rounds: 2})
	equal(t, "blinded", f.state("Foe").Has("blinded"), true)
}

func TestSceneOnlyTheAbleRelease(t *testing.T) {
	for _, condition := range []string{magic.Unconscious, magic.Incapacitated, magic.Dying, magic.Dead} {
		f := newFight(t)
		f.cast("Ada", "Snare Sigil", strain.Casting{}, "Foe", 15)
		f.cast("Ada", "Storm Brand", strain.Casting{}, "Ada", 15)
		f.inflict("Ada", condition)
		f.refuses(scene.Release{Actor: "Ada", Spell: "Snare Sigil"}, condition)
		f.refuses(scene.Release{Actor: "Ada", Spell: "Storm Brand", Targets: []string{"Bo"}}, condition)
	}
}

func TestSceneImbueReachesFromItsWielder(t *testing.T) {
	f, strike := newFight(t), scene.Release{Actor: "Ada", Targets: []string{"Foe"}}
	f.do(scene.EndEncounter{})
	f.do(spell("Ada", "Storm Brand", by(delivery{Kind: strain.Imbue, Targets: 2}), "Ada", "Bo"), 15)
	f.refuses(strike, "range")
	f.do(scene.Move{Actor: "Bo", To: space.Point{X: 8.5, Y: 0.5}})
	f.do(strike, 1, 1, 2)
	f.do(scene.Move{Actor: "Foe", To: space.Point{X: 10.5, Y: 0.5}})
	f.refuses(strike, "range")
	f.do(scene.End{Actor: "Ada"})

	f.cast("Ada", "Storm Brand", strain.Casting{WeaponReach: 60}, "Ada", 15)
	f.do(strike, 1, 1, 2)
	f.do(scene.Adjust{Actor: "Bo", Sheet: magic.JSON(strain.Caster{Reach: 10})})
	f.cast("Ada", "Storm Brand", strain.Casting{}, "Bo", 15)
	f.do(strike, 1, 1, 2)
	equal(t, "three hits of 2", f.state("Foe").Points(strain.Health), dummy.Health-6)
}

func TestImbueWithLongReachConforms(t *testing.T) {
	pikeman := foe("pikeman", strain.Caster{Reach: 10})
	magictest.Run(t, magictest.Case{Name: "pike", Plan: book(must(strain.Lookup("Storm Brand")), strain.Casting{}), State: mage.Fresh(), Targets: []magic.Target{pikeman}})
}

func TestSceneDownAtZero(t *testing.T) {
	f := newFight(t)
	f.do(scene.Setup{Rules: magic.JSON(strain.Rules{DownAtZero: true})})
	f.cast("Ada", "Veil", strain.Casting{}, "Bo", 15)
	f.do(scene.Adjust{Actor: "Ada", Pools: magic.Tally{{Name: strain.Health, N: 0}}})
	equal(t, "out, and Bo unveiled", []bool{f.state("Ada").Has(magic.Incapacitated), f.state("Bo").Has("veiled")}, []bool{true, false})
	f.do(scene.Adjust{Actor: "Ada", Pools: magic.Tally{{Name: strain.Health, N: 1}}})
	equal(t, "up again", f.state("Ada").Conditions, nil)
}

func TestHelpfulSurgeIsNoMishap(t *testing.T) {
	for face, want := range map[int]string{15: "Mishap 15:", 16: "Boon 16:"} {
		o := cast(t, book(plain, strain.Casting{}), mage.Fresh(), faces(2, face))
		equal(t, "how it is told", strings.HasPrefix(o.Mishaps[0].String(), want), true)
	}
}

func TestSceneEveryDefaultSurgeOnlyTells(t *testing.T) {
	for face := 1; face <= 30; face++ {
		f := newFight(t)
		f.do(spell("Ada", plain, strain.Casting{}, "Ada"), 2, face)
		equal(t, "the caster", f.state("Ada").String(), "strain 2/20, health 30/30, action points 2/4, reaction points 2/2")
		equal(t, "the bystanders", []magic.State{f.state("Bo"), f.state("Foe")}, []magic.State{mage.Fresh(), dummy.Fresh()})
	}
}

func TestSceneSurgesReachOthers(t *testing.T) {
	surges := table(`d4,Result,Spell,Target,Cost,Reaches,Test,Lose
1,Sparks.,,,,others within 10 ft,reflex,3 health (fire)
2,Another bears it.,,,x0,nearest,,cost
3,Astray.,,random,,,,
4,Not yet.,delayed,,,,,`)
	start := func(s strain.Spell, script ...int) fight {
		f := newFight(t)
		f.do(scene.Setup{Rules: magic.JSON(strain.Rules{Mishaps: surges})})
		f.do(spell("Ada", s, strain.Casting{}, "Ada"), script...)
		return f
	}
	f := start(plain, 2, 1, 11)
	equal(t, "11 fails against DC 12", []int{f.state("Bo").Points(strain.Health), f.state("Foe").Points(strain.Health)}, []int{27, dummy.Health})
	f = start(plain, 2, 2)
	equal(t, "Strain", []int{f.state("Ada").Points(strain.Strain), f.state("Bo").Points(strain.Strain)}, []int{0, 2})

	veil := must(strain.Lookup("Veil"))
	f = start(veil, 2, 3)
	equal(t, "the only other within 30 ft", f.state("Bo").Has("veiled"), true)
	f = start(veil, 2, 4)
	f.cast("Ada", "Leaden Limbs", strain.Casting{}, "Foe", 15, 2)
	f.do(scene.Release{Actor: "Ada", Spell: "Veil"})
	equal(t, "one Concentration spell", active(f.state("Ada")), []string{"Veil"})
	equal(t, "veiled at last", f.state("Ada").Has("veiled"), true)
}

func TestSceneAssistantRollsOnceARound(t *testing.T) {
	f, assist := newFight(t), spell("Bo", "Assist", strain.Casting{}, "Ada")
	f.do(assist, 2)
	f.refuses(assist, "already")
	f.do(scene.NextTurn{})
	f.refuses(assist, "already")
	f.do(scene.PassTime{Rounds: 1})
	f.do(assist, 11)
	f.refuses(spell("Bo", "Assist", strain.Casting{}, "Foe"), "already")
	f.do(scene.EndEncounter{})
	f.do(assist, 2)
	equal(t, "with no rounds to count", f.state("Bo").Conditions, nil)
}

func TestSceneImbueNeedsAWielderAndAHit(t *testing.T) {
	f, strike := newFight(t), scene.Release{Actor: "Ada", Targets: []string{"Foe"}}
	f.do(spell("Ada", "Storm Brand", by(delivery{Kind: strain.Imbue, Targets: 2}), "Ada", "Bo"), 15)
	f.do(scene.Move{Actor: "Bo", To: space.Point{X: 8.5, Y: 0.5}})
	f.refuses(scene.Release{Actor: "Ada"}, "name whom")
	f.do(strike, 1, 1, 2)
	f.refuses(strike, "range") // Bo's weapon is spent
	f.do(scene.Move{Actor: "Ada", To: space.Point{X: 9.5, Y: 1.5}})
	f.do(strike, 1, 1, 2)

	f.cast("Ada", "Storm Brand", strain.Casting{}, "Bo", 15)
	f.inflict("Bo", magic.Unconscious)
	f.refuses(strike, "Bo is unconscious")
	strike.Force = true
	f.do(strike, 1, 1, 2)
	equal(t, "three hits of 2", f.state("Foe").Points(strain.Health), dummy.Health-6)
}

func TestSceneGlyphGoesOffOnce(t *testing.T) {
	f := newFight(t)
	f.cast("Ada", "Snare Sigil", strain.Casting{}, "Foe", 15)
	f.do(scene.Release{Actor: "Ada"}, 2)
	f.refuses(scene.Release{Actor: "Ada"}, "released already")
}

func TestSceneTellsWhatHappened(t *testing.T) {
	for _, tt := range []struct {
		name, spell string
		faces       []int
		want        string
	}{
		{"a flat modifier is a step", "Splinter Volley", []int{15, 2, 3, 20, 20}, "damage 3 + modifier 1"},
		{"a failed cast that is saved against", "Rime Lance", []int{2, 3, 2, 2, 19}, "against DC 12, and Foe avoids it"},
	} {
		report := must(newFight(t).scene.Do(spell("Ada", tt.spell, strain.Casting{}, "Foe"), tt.faces...))
		if !strings.Contains(report.String(), tt.want) {
			t.Errorf("%s: want %q in:\n%v", tt.name, tt.want, report)
		}
	}
}
