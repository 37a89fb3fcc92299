package magictest_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/magictest"
)

// In picky, Daze is for anyone, Wake for a dazed foe, Shake for a dazed caster, and Smite for an adept.
var picky = toy{
	reads: magic.Reads{Conditions: always[magic.Condition]},
	apply: func(_ *magic.Cast, t *magic.Actor) { t.Inflict(magic.Condition{Name: "dazed"}) },
	rate: func(c *magic.Cast, spell string) error {
		sheet, _ := magic.As[toyCreature](c.Caster.Creature)
		if spell == "Wake" && (len(c.Targets) == 0 || c.Targets[0].Self || !c.Targets[0].State.Has("dazed")) ||
			spell == "Shake" && !c.Caster.State.Has("dazed") || spell == "Smite" && !sheet.adept {
			return magic.Refuse(magic.Unable, "spell", "", "not now")
		}
		return nil
	},
}

func TestRunSystemReturnsWhatItCannotCheck(t *testing.T) {
	system := picky.system(toySpell{"Daze"}, toySpell{"Wake"}, toySpell{"Shake"}, toySpell{"Smite"})
	if got := magictest.RunSystem(t, system); len(got) != 1 || !strings.HasPrefix(got[0].Error(), "Smite: no template can cast it: ") {
		t.Errorf("unchecked = %v, want only Smite", got)
	}
	system, err := system.WithSheets(strings.NewReader(`[{"name": "Adept", "hp": 9, "adept": true}]`))
	if err != nil {
		t.Fatal(err)
	}
	if got := magictest.RunSystem(t, system); len(got) > 0 {
		t.Errorf("with a sheet for an adept, unchecked = %v", got)
	}
}

func TestCheckSpellPassesNothingOver(t *testing.T) {
	smite := magic.Order{Caster: toyFoe, Spell: magic.JSON(toySpell{"Smite"})}
	if err := magictest.CheckSpell(picky.system(), smite, toyFoe); !errors.As(err, new(*magic.Refusal)) {
		t.Errorf("a spell that is refused gives %v", err)
	}
	if err := magictest.CheckSpell(picky.system(), toyOrder, magic.JSON(toySheet{})); !strings.HasPrefix(fmt.Sprint(err), "fight: it cannot be checked") {
		t.Errorf("a foe with no health gives %v", err)
	}
}

// vast rolls far too many dice for any budget.
func vast(c *magic.Cast) {
	for range 12 {
		c.Dice.Die("vast", 20)
	}
}

func TestWhatIsTooLargeIsMadeSmaller(t *testing.T) {
	sound := toy{roll: func(c *magic.Cast) bool { vast(c); return true }}
	if err := magictest.CheckSpell(sound.system(), toyOrder, toyFoe); err != nil {
		t.Errorf("a sound game fails:\n%v", err)
	}
	liar := sound
	liar.apply = func(c *magic.Cast, _ *magic.Actor) { hurt(c.Caster, 1) }
	if err := magictest.CheckSpell(liar.system(), toyOrder, toyFoe); !breaks(err, "forecast") || !breaks(err, "declared") {
		t.Errorf("an undeclared rebound gives:\n%v", err)
	}
}

// A rule that finds its own part by a type assertion, and not with magic.As, loses it inside a wrapper.
func TestAPartThatIsLostInAWrapperIsCaught(t *testing.T) {
	for part, own := range map[string]func(*magic.Cast) any{
		"check":     func(c *magic.Cast) any { return c.Plan.Check },
		"cost":      func(c *magic.Cast) any { return c.Plan.Cost },
		"mishap":    func(c *magic.Cast) any { return c.Plan.Mishap },
		"area":      func(c *magic.Cast) any { return c.Plan.Area },
		"duration":  func(c *magic.Cast) any { return c.Plan.Duration },
		"effects":   func(c *magic.Cast) any { return c.Plan.Effects[0] },
		"creatures": func(c *magic.Cast) any { return c.Caster.Creature },
	} {
		game := toy{roll: func(c *magic.Cast) bool {
			switch own(c).(type) {
			case toy, toyCreature, magic.Fixed, magic.NoMishap, magic.Extent:
				return true
			}
			return false
		}}
		if err := magictest.CheckSpell(game.system(), toyOrder, toyFoe); !breaks(err, "declared") {
			t.Errorf("losing the %s gives:\n%v", part, err)
		}
	}
}

func TestAPartThatIsLostInALaterMomentIsCaught(t *testing.T) {
	game := toy{span: lasting, bars: func(cue magic.Cue, first *magic.Plan) bool {
		_, own := first.Area.(magic.Extent)
		return cue == magic.Dismiss && !own
	}}
	if err := magictest.CheckSpell(game.system(), toyOrder, toyFoe); !breaks(err, "declared") {
		t.Errorf("losing the area gives:\n%v", err)
	}
}
