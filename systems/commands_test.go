package systems_test

import (
	"strings"
	"testing"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/gametest"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
	"github.com/thaumkit/thaumkit/systems"
)

func withActor(t *testing.T, name, sheet string) *scene.Scene {
	t.Helper()
	s := scene.New(game(t, name), scene.Options{Dice: dice.New(1)})
	if _, err := s.Do(scene.Join{Name: "A", Sheet: []byte(sheet)}); err != nil {
		t.Fatal(err)
	}
	return s
}

// replay applies an entry to a copy of a scene, as if from its log.
func replay(s *scene.Scene, system magic.System, entry scene.Entry) error {
	save, err := s.Save()
	if err == nil {
		_, _, err = scene.Replay(save, []scene.Entry{entry}, system)
	}
	return err
}

func TestDamageTagsHoldHoweverTheyAreSpelled(t *testing.T) {
	for _, c := range []struct{ game, sheet, tag string }{
		{"strain", `{"health":9,"soak":3}`, "ignoresSoak"},
		{"strain", `{"health":9,"soak":3}`, "Ignores Soak"},
		{"uesrpg", `{"health":9,"armor":{"physical":3},"armorAt":{"leftArm":{}}}`, "left arm"},
	} {
		report, err := withActor(t, c.game, c.sheet).Do(scene.Damage{Actor: "A", N: 4, Tags: []string{c.tag}})
		if err != nil || !strings.Contains(report.String(), "now 5") {
			t.Errorf("%s, %s: got %v, %v", c.game, c.tag, report, err)
		}
	}
}

func TestWhatWouldBeIgnoredIsRefused(t *testing.T) {
	for _, system := range systems.All() {
		s := withActor(t, system.Name, string(system.Templates()[0].Data))
		slip := scene.Damage{Actor: "A", N: 1, Tags: []string{"dirct"}}
		_, err := s.Do(slip)
		gametest.Refused(t, err, "tags")
		if err := replay(s, system, scene.Entry{Command: slip}); err != nil {
			t.Errorf("%s, from a log: %v", system.Name, err)
		}
		for _, action := range system.Actions {
			_, err := s.Do(scene.Act{Actor: "A", Action: action.Name, N: 1})
			if refused, takes := gametest.Why(err) == "invalid n", strings.Contains(action.Text, "number"); refused == takes {
				t.Errorf("%s, %s with a number: %v", system.Name, action.Name, err)
			}
		}
	}
}
