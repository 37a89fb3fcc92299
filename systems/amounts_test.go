package systems_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/thaumkit/thaumkit/internal/gametest"
	"github.com/thaumkit/thaumkit/internal/keys"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/magictest"
	"github.com/thaumkit/thaumkit/systems"
)

// An amountCase is a spell with dice for an amount, and what some faces leave on its target.
type amountCase struct {
	name, game, spell string
	school            string // in Magica, in place of the spell: its traits and tiers, cast at tier 2
	has               string // a condition that the target starts with
	faces             []int
	want              string
}

func (c amountCase) ready(t *testing.T) (systems.Ready, systems.Request) {
	t.Helper()
	sheets := map[string][2]string{
		"strain":  {`"Channeler"`, `"Brigand"`},
		"uesrpg":  {`{"willpower":45,"intelligence":50,"health":20,"skills":{"alteration":"adept"}}`, `"Bandit"`},
		"magica":  {`{"will":9,"health":8,"sanity":8,"schools":["own"]}`, `{"health":9,"sanity":9}`},
		"pugmire": {`{"calling":"artisan","level":3,"intellect":3,"known":["A"]}`, `"Imp"`},
		"srd":     {`"Wizard"`, `"Ogre"`},
	}[c.game]
	r := systems.Request{
		System: c.game, Order: magic.Order{Caster: []byte(sheets[0]), Spell: []byte(cmp.Or(c.spell, `{"school":"own","tier":2}`))},
		Targets: []systems.Target{{Name: "foe", Sheet: []byte(sheets[1])}},
	}
	if c.school != "" {
		r.Rules = []byte(`{"schools":[{"name":"own",` + c.school + `}]}`)
	}
	ready, err := systems.All().Prepare(r)
	if err != nil {
		t.Fatal(err)
	}
	state := ready.Targets[0].Creature.Fresh()
	for i := range state.Pools {
		if p := &state.Pools[i]; p.Name == "health" || p.Name == "hitPoints" {
			p.Value -= 5
		}
	}
	if err := json.Unmarshal([]byte("["+c.has+"]"), &state.Conditions); err != nil {
		t.Fatal(err)
	}
	ready.Targets[0].State = state
	return ready, r
}

func tally(hit magic.Hit) string {
	words := []string{fmt.Sprintf("-%d +%d", hit.Damage, hit.Healing)}
	for _, c := range hit.State.Conditions {
		if words = append(words, c.String()); c.Marks.Of("extraDamage") > 0 {
			words = append(words, fmt.Sprint("extra ", c.Marks.Of("extraDamage")))
		}
	}
	return strings.Join(words, ", ")
}

const (
	alteration = `{"school":"alteration","level":1,"cost":3,"form":"touch","direct":true,`
	rust       = `{"deliveries":["touch"],"damageType":"acid","conditions":[{"name":"persistent damage",`
)

func TestAmountsTakeDice(t *testing.T) {
	for _, c := range []amountCase{
		{name: "persistent damage", game: "strain", spell: rust + `"level":"1d4+1"}]}`, faces: []int{12, 3}, want: "-0 +0, persistent damage 4 (acid)"},
		{name: "none of it", game: "strain", spell: rust + `"level":"1d4-2"}]}`, faces: []int{12, 1}, want: "-0 +0"},
		{name: "its rounds", game: "strain", spell: rust + `"level":"d2","rounds":"d3"}]}`, faces: []int{12, 2, 3}, want: "-0 +0, persistent damage 2 (acid) for 3 rounds"},
		{name: "no rounds is not for ever", game: "strain", spell: rust + `"rounds":"d3-1"}]}`, faces: []int{12, 1}, want: "-0 +0"},
		{
			name: "on a critical", game: "strain", spell: `{"deliveries":["touch"],"onCriticalSuccess":{"conditions":[{"name":"slowed","level":"d4"}]}}`,
			faces: []int{20, 1, 1, 3}, want: "-0 +0, slowed 3",
		},

		{name: "a barrier", game: "uesrpg", spell: alteration + `"upkeep":true,"rounds":1,"condition":"shielded","strength":"2d2"}`, faces: []int{20, 1, 2}, want: "-0 +0, shielded 3 (physical)"},
		{name: "none of it", game: "uesrpg", spell: alteration + `"condition":"armored","strength":"1d4-1"}`, faces: []int{20, 1}, want: "-0 +0"},
		{name: "damage to gear", game: "uesrpg", spell: alteration + `"condition":"damaged","variant":"shield","strength":"d4"}`, faces: []int{20, 3}, want: "-0 +0, damaged 3 (shield)"},
		{name: "a cure", game: "uesrpg", spell: alteration + `"cure":"diseased","strength":"d4"}`, has: `{"name":"diseased","level":3}`, faces: []int{20, 2}, want: "-0 +0, diseased 1"},
		{name: "no cure", game: "uesrpg", spell: alteration + `"cure":"diseased","strength":"d4-1"}`, has: `{"name":"diseased","level":3}`, faces: []int{20, 1}, want: "-0 +0, diseased 3"},

		{name: "damage", game: "magica", school: `"traits":["magica","attack","hlt"],"tiers":[{"damage":1},{"damage":"d2"}]`, faces: []int{6, 6, 2, 1, 1, 1, 6}, want: "-3 +0"},
		{name: "healing", game: "magica", school: `"traits":["magica","target"],"tiers":[{"heal":"d2"},{"heal":"1d3"}]`, faces: []int{6, 6, 1, 3}, want: "-0 +4"},
		{name: "a check for each point", game: "magica", school: `"traits":["magica","target"],"tiers":[{"heal":"d3","healEase":1}]`, faces: []int{6, 6, 2, 5, 4}, want: "-1 +2"},
		{name: "wards", game: "magica", school: `"traits":["magica","target","effect"],"tiers":[{"wards":"d3"},{"wards":1}]`, faces: []int{6, 6, 2}, want: "-0 +0, ward 3"},
		{
			name: "no wards leave the old", game: "magica", school: `"traits":["magica","target","effect"],"tiers":[{"wards":"d3-1"}]`,
			has: `{"name":"ward","level":2}`, faces: []int{6, 6, 1}, want: "-0 +0, ward 2",
		},
		{
			name: "extra fire", game: "magica", school: `"traits":["magica","attack","hlt","effect"],"damageType":"fire","tiers":[{"condition":"ignited","ignitedDamage":"d2"}]`,
			has: `{"name":"ignited"}`, faces: []int{6, 6, 2, 1, 1, 1}, want: "-3 +0, ignited, ignited, extra 2",
		},

		{name: "turns", game: "pugmire", spell: `{"name":"A","calling":"artisan","range":30,"effects":[{"condition":"slowed","turns":"1d4"}]}`, faces: []int{3}, want: "-0 +0, slowed for 3 rounds"},
		{name: "no turns", game: "pugmire", spell: `{"name":"A","calling":"artisan","range":30,"effects":[{"condition":"slowed","turns":"1d4-1"}]}`, faces: []int{1}, want: "-0 +0"},

		{name: "bare healing", game: "srd", spell: `{"name":"A","level":1,"range":30,"effects":[{"heal":"1d6"}]}`, faces: []int{4}, want: "-0 +4"},
		{name: "bare damage", game: "srd", spell: `{"name":"A","level":1,"range":30,"effects":[{"damage":"1d6-1"},{"damage":[2,{"dice":3}]}]}`, faces: []int{4}, want: "-8 +0"},
		{
			name: "a level and a time", game: "srd", spell: `{"name":"A","level":1,"range":30,"effects":[{"conditions":[{"name":"sapped","level":"1d4","lasts":"1d3 + 1 rounds"}]}]}`,
			faces: []int{1, 3}, want: "-0 +0, sapped 3 for 2 rounds",
		},
		{name: "no time", game: "srd", spell: `{"name":"A","level":1,"range":30,"effects":[{"conditions":[{"name":"blinded","lasts":"d4-1 minutes"}]}]}`, faces: []int{1}, want: "-0 +0"},
	} {
		t.Run(c.game+"/"+c.name, func(t *testing.T) {
			r, request := c.ready(t)
			if got := tally(gametest.Play(t, r.Plan, r.State, c.faces, r.Targets...).Targets[0]); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			magictest.Run(t, magictest.Case{Name: "play equals odds", Plan: r.Plan, State: r.State, Targets: r.Targets})
			if err := magictest.CheckSpell(r.System, request.Order, request.Targets[0].Sheet); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestUpkeepKeepsARolledStrength(t *testing.T) {
	r, _ := amountCase{game: "uesrpg", spell: alteration + `"upkeep":true,"rounds":1,"condition":"shielded","strength":"1d10"}`}.ready(t)
	first := gametest.Play(t, r.Plan, r.State, []int{20, 4}, r.Targets...)
	spell, _ := first.State.Spell(first.Active)
	renew, err := r.Plan.Follow(magic.Renew, spell)
	if err != nil {
		t.Fatal(err)
	}
	worn := first.Targets[0].State
	worn.Conditions[0].Level = 1
	r.Targets[0].State = worn
	if got, want := tally(gametest.Play(t, renew, first.State, nil, r.Targets...).Targets[0]), "-0 +0, shielded 4 (physical)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// numericKeys lists the paths of a shape's numbers, dice and lengths.
func numericKeys(s *keys.Shape, path string) (found []string) {
	_, length := s.Type.MethodByName("In")
	switch {
	case s.Kind == keys.Whole, s.Kind == keys.Number, length, s.Type.Name() == "Expr":
		return []string{path}
	case s.Kind == keys.List && !strings.HasSuffix(path, "oneOf"):
		return numericKeys(s.Elem, path+"[0]")
	}
	for _, f := range s.Fields {
		found = append(found, numericKeys(f.Shape, strings.TrimPrefix(path+"."+f.Name, "."))...)
	}
	return found
}

// A new number in a spell must take dice or say why not, in JSON, in CSV and when typed.
func TestEveryNumberTakesDiceOrSaysWhyNot(t *testing.T) {
	amounts := []string{"damage", "heal", "healing", "drain", "strength", "dice", "more"}
	rolled := func(path string) bool {
		return slices.Contains(amounts, path[strings.LastIndex(path, ".")+1:]) ||
			strings.HasSuffix(path, "conditions[0].level") || strings.HasSuffix(path, "conditions[0].rounds") || strings.HasSuffix(path, "effects[0].turns")
	}
	for _, system := range systems.All() {
		shape := keys.Of(system.Types().Spell)
		for _, path := range numericKeys(shape, "") {
			data := `"1d4"`
			for _, key := range slices.Backward(strings.Split(path, ".")) {
				if name, list := strings.CutSuffix(key, "[0]"); list {
					key, data = name, "["+data+"]"
				}
				data = fmt.Sprintf("{%q:%s}", key, data)
			}
			column := strings.TrimSuffix(path, "[0]")
			_, inJSON := system.ReadSpells(strings.NewReader(data))
			_, inCSV := system.ReadSpells(strings.NewReader("name," + column + "\nA,1d4"))
			typed, err := systems.FormOf("spell", system.Types().Spell).Fill(nil, column+"=1d4")
			if err == nil {
				_, err = system.ReadSpells(strings.NewReader(string(typed)))
			}
			key := column[strings.LastIndex(column, ".")+1:]
			for i, err := range []error{inJSON, inCSV, err} {
				refusal, _ := errors.AsType[*magic.Refusal](err)
				if fixed := refusal != nil && refusal.Remedy == keys.NoDice && strings.Contains(err.Error(), key); fixed == rolled(path) || !fixed && strings.Contains(fmt.Sprint(err), "does not fit") {
					t.Errorf("%s, %s, form %d: %v", system.Name, path, i, err)
				}
			}
		}
	}
}

func TestAmountsInFiles(t *testing.T) {
	const head = `[{"name":"A","conditions":[{"name":"x","level":`
	for _, c := range []struct{ name, game, file, want string }{
		{"a number stays one", "strain", head + `"2"}]}]`, head + `2}]}]`},
		{"from a program of floats", "strain", head + `2.0}]}]`, head + `2}]}]`},
		{"in a cell", "strain", "name;Condition Name;Condition Level\nA;x;D4 + 1", head + `"1d4+1"}]}]`},
		{"with decimals", "strain", "name;Condition Name;Condition Level\nA;x;2,00", head + `2}]}]`},
		{"null", "strain", head + `null}]}]`, "spells[0].conditions[0].level: null is not a number"},
		{"too high", "strain", head + `"20d100"}]}]`, "spells[0].conditions[0].level: the most that 20d100 gives is 2000, which is out of range; use 0 to 1000"},
		{"always negative", "strain", head + `"1d4-9"}]}]`, "spells[0].conditions[0].level: the most that 1d4-9 gives is -5"},
		{"two sizes", "strain", head + `"1d4+1d6"}]}]`, `spells[0].conditions[0].level: "1d4+1d6" does not fit here; use a whole number, or plain dice of one size`},
		{"a word", "strain", "name,conditions.1.level\nA,high", `spells: row 2 (A), column "conditions.1.level": "high" does not fit here; use a whole number, or dice such as 2d6+1`},
		{
			"bare dice beside their other keys", "srd", "name,Effect Damage,Effect Damage Type,effects.2.heal\nA,8d6,fire,70",
			`[{"name":"A","effects":[{"damage":[{"dice":"8d6","type":"fire"}]},{"heal":{"dice":70}}]}]`,
		},
		{"a spell's own duration", "srd", `{"name":"A","duration":"1d4 rounds"}`, "spells[0].duration: it is fixed before any die is rolled"},
		{"a game whose amounts come from the check", "openadventure", `{"name":"A","effect":{"damage":"1d6"}}`, `spells[0].effect.damage: "1d6" is not known; this takes a word and no dice, so use body`},
	} {
		list, err := game(t, c.game).ReadSpells(strings.NewReader(c.file))
		if got := string(list); err == nil && got != c.want || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s:\n got %s %v\nwant %s", c.name, got, err, c.want)
		}
	}
}

func TestRolledHealingHasExactOdds(t *testing.T) {
	r, _ := amountCase{game: "magica", school: `"traits":["magica","target"],"tiers":[{"heal":"1d4"}]`}.ready(t)
	odds, err := r.Plan.Odds(t.Context(), r.State, r.Targets...)
	if err != nil {
		t.Fatal(err)
	}
	// One of 2d6 shows 3 or more 8 times in 9, and then a d4 gives 5/2.
	if got := odds.Targets[0].Healing.Mean(); got.String() != "20/9" {
		t.Errorf("the mean healing is %v, want 20/9", got)
	}
}
