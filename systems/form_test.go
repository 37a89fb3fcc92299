package systems_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/systems"
)

type formSample struct {
	ExtraDice int                        `json:"extraDice"`
	Brief     *bool                      `json:"brief"`
	Fate      magic.MishapSpell          `json:"fate"`
	Schools   []string                   `json:"schools"`
	Damage    *dice.Expr                 `json:"damage"`
	Saves     map[string]int             `json:"saves"`
	ByStray   map[magic.MishapTarget]int `json:"byStray"`
	Area      struct{ Size, Radius float64 }
	Ward      struct{ Size int }
	Next      *formSample        `json:"next"`
	Parts     []struct{ N int }  `json:"parts"`
	Mishaps   *magic.MishapTable `json:"mishaps"`
	Skipped   int                `json:"-"`
}

func TestFormFill(t *testing.T) {
	form := systems.FormOf("k", reflect.TypeFor[formSample]())
	for _, c := range []struct{ name, base, typed, want string }{
		{"nothing typed", `{"a": 1}`, " , ", `{"a": 1}`},
		{"each separator", "", "Extra Dice 2; brief, fate: Goes-Off", `{"brief":true,"extraDice":2,"fate":"goes off"}`},
		{"no", "", "brief=off", `{"brief":false}`},
		{"a typeset minus", "", "extraDice=−2", `{"extraDice":-2}`},
		{"a list replaces", `{"schools":["a"]}`, "schools=fire + “light”", `{"schools":["fire","light"]}`},
		{"an empty list", `{"schools":["a"]}`, "schools=", `{"schools":[]}`},
		{"dice keep their plus", "", "damage 2d6+1", `{"damage":"2d6+1"}`},
		{"a last part", `{"area":{"size":1}}`, "radius 7.5", `{"area":{"radius":7.5,"size":1}}`},
		{"any key", `{"saves":{"will":1}}`, "saves.Will 5, saves.reflex=+2", `{"saves":{"reflex":2,"will":5}}`},
		{"a key that is a word", "", "caster=1", `{"byStray":{"caster":1}}`},
		{"a list of objects", `{"parts":[{"n":1}]}`, "parts.2.n=5, part 3 n 6", `{"parts":[{"n":1},{"n":5},{"n":6}]}`},
		{"a list of words is not numbered", "", "schools 7", `{"schools":["7"]}`},
		{"an object", "", "area 3", `k.area: "3" does not fit here; give each part its own name, such as ….size or ….radius`},
		{"a slip inside an item", "", "parts.1.m=2", `k: "parts.1.m" is not known; use parts.1.n`},
		{"an ambiguous last part", "", "size=1", `k: "size" is not known; use area.size or ward.size`},
		{"a missing comma", "", "extraDice=2 brief", `k.extraDice: "2 brief" does not fit here; use a whole number, and put commas between options`},
		{"not finite", "", "radius=inf", `k.area.radius: "inf" does not fit here; use a number`},
		{"no value", "", "extraDice", `k.extraDice: it needs a value; put one after "="`},
		{"a wrong word", "", "brief=maybe", `k.brief: "maybe" is not known; use yes or no`},
		{"twice", "", "radius 1, area.radius 2", `k.area.radius: it is given twice; keep one`},
		{"a name for a base", `"Wizard"`, "brief", `k.brief: there is no object to set it in; start from an object`},
	} {
		filled, err := form.Fill([]byte(c.base), c.typed)
		got := string(filled)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
	if _, err := (systems.Form{}).Fill(nil, "brief"); err == nil {
		t.Error("the zero Form took an option")
	}
}

func TestFormComplete(t *testing.T) {
	form := systems.FormOf("k", reflect.TypeFor[formSample]())
	for typed, want := range map[string][]string{
		"extra d":       {"extraDice="},
		"brief;fate: f": {"brief, fate=fails"},
		"brief, bri":    nil,
		"sa":            {"saves."},
		"d":             {"damage=", "extraDice=", "fate=delayed", "byStray.random=", "area.radius=", "ward.size="},
	} {
		if diff := cmp.Diff(want, form.Complete(typed)); diff != "" {
			t.Errorf("%q: %s", typed, diff)
		}
	}
}

func ExampleForm() {
	type Casting struct {
		ExtraDice int  `json:"extraDice"`
		Reaction  bool `json:"reaction"`
	}
	form := systems.FormOf("casting", reflect.TypeFor[Casting]()) // or system.Types().Casting
	casting, err := form.Fill(nil, "extra dice 2, reaction")
	fmt.Println(string(casting), err)
	fmt.Printf("%q\n", form.Complete("extra dice 2, rea"))
	// Output:
	// {"extraDice":2,"reaction":true} <nil>
	// ["extra dice 2, reaction=yes" "extra dice 2, reaction=no"]
}
