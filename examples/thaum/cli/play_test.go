package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
	"github.com/thaumkit/thaumkit/systems/magica"
)

func TestScriptLines(t *testing.T) {
	s := &sitting{sh: new(shell), scene: scene.New(magica.System(), scene.Options{})}
	if _, err := s.scene.Do(scene.Join{Name: "A", Sheet: []byte(`{"will": 2, "health": 4}`)}); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		`join 7 {"will": 9} at=1.5,2 hidden=true side=3`:                  `{"join":{"name":"7","sheet":{"will":9},"side":"3","hidden":true,"at":{"x":1.5,"y":2}}}`,
		`cast A "Fire 2" B "C D" casting.extraDice=2 faces=1,4 # why not`: `{"cast":{"actor":"A","spell":"Fire 2","casting":{"extraDice":2},"targets":["B","C D"]},"faces":[1,4]}`,
		`damage A 3 fire tags=["a", "b"]`:                                 `{"damage":{"actor":"A","n":3,"type":"fire","tags":["a","b"]}}`,
		`pass 2 Hours`:                                                    `{"passTime":{"rounds":1200}}`,
		`cast A 'Bull's Strength' ‘C D’ E`:                                `{"cast":{"actor":"A","spell":"Bull's Strength","targets":["C D","E"]}}`,
		`damage A 3 tags=direct`:                                          `{"damage":{"actor":"A","n":3,"tags":["direct"]}}`,
		`cast A B casting={"brief":true} casting.extraDice=2`:             "cast.casting.extraDice: it is given twice",
		`cast A B targets=C D`:                                            "cast.targets: it is given twice",
		`damage A 3 n=4`:                                                  "damage.n: it is given twice",
		`pass 3`:                                                          `{"passTime":{"rounds":3}}`,
		`pass 2 weeks`:                                                    "pass up to 400 days",
		`leave Big Bad`:                                                   "Bad is one word too many",
		`damage A lots`:                                                   `damage.n: "lots" does not fit here`,
		`move A 1,2 jmp=true`:                                             `move: "jmp" is not known; use actor, `,
		`cast A "Fire`:                                                    `cannot read "Fire`,
		`next faces=x`:                                                    `faces: "x" does not fit here; use a whole number`,
		`join Rat health=3 Schools=fire+light`:                            `{"join":{"name":"Rat","sheet":{"health":3,"schools":["fire","light"]}}}`,
		`join Rat schools="fire; light"`:                                  `{"join":{"name":"Rat","sheet":{"schools":["fire","light"]}}}`,
		`join Rat schools=fire;light`:                                     `{"join":{"name":"Rat","sheet":{"schools":["fire","light"]}}}`,
		`join G Ghoul sheet.health=9`:                                     `{"join":{"name":"G","sheet":{"darkvision":true,"fortitude":3,"health":9,`,
		`adjust a sheet.will=5 pools.will=1`:                              `{"adjust":{"actor":"a","sheet":{"health":4,"will":5},"pools":{"will":1}}}`,
		`adjust A will=5`:                                                 "will is not a key of adjust; write sheet.will",
		`cast A "Light 1" extra_dice=2 brief=yes answers.Old-Bo.dodge=no`: `{"cast":{"actor":"A","spell":"Light 1","casting":{"brief":true,"extraDice":2},"answers":{"Old-Bo":{"dodge":"no"}}}}`,
		`cast A spell.school=fire spell.tier=2`:                           `{"cast":{"actor":"A","spell":{"school":"fire","tier":2}}}`,
		`setup removeSpells="Fire, Big"`:                                  `{"setup":{"removeSpells":["Fire, Big"]}}`,
		`setup spells={"name":"x"}`:                                       `{"setup":{"addSpells":{"name":"x"}}}`,
		`setup mishaps="d2,Result\n1+,Smoke"`:                             `{"setup":{"mishaps":"d2,Result\n1+,Smoke"}}`,
		`join ghoul`:                                                      `{"join":{"name":"ghoul","sheet":"ghoul"}}`,
		`join Ghoul health=3`:                                             `{"join":{"name":"Ghoul","sheet":{"health":3}}}`,
		`cast A B answers.dodge=yes`:                                      "answers.dodge=yes needs both who answers and the choice; write answers.ACTOR.dodge=yes",
		`cast A B answers.C=yes`:                                          "answers.C=yes needs both who answers and the choice; write answers.ACTOR.CHOICE=yes",
		`damage A 1 answers.focus=2`:                                      `{"damage":{"actor":"A","n":1,"answers":{"focus":"2"}}}`,
		`setup mishaps=nowhere.csv`:                                       "open nowhere.csv",
	} {
		args, err := split(line)
		got := fmt.Sprint(err)
		if err == nil {
			entry, err := s.entry(verbs[slices.IndexFunc(verbs, func(v verb) bool { return v.word == args[0].value })], args[1:])
			if got = string(magic.JSON(entry)); err != nil {
				got = err.Error()
			}
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestTypingPartOfAHouseRuleKeepsTheRest(t *testing.T) {
	s := &sitting{sh: &shell{out: io.Discard}, scene: scene.New(magica.System(), scene.Options{})}
	err := s.follow(t.Context(), `setup mixCost=1 schools.1.name=Balm schools.1.traits=magica+target schools.1.tiers.1.heal=1d6
		setup schools.2.name=Sting schools.2.traits=magica+attack+hlt
		setup schools.1.tiers.1.heal=2d6`)
	if err != nil {
		t.Fatal(err)
	}
	const want = `{"mixCost":1,"schools":[{"name":"Balm","traits":["magica","target"],"tiers":[{"heal":"2d6"}]},{"name":"Sting","traits":["magica","attack","hlt"]}]}`
	if system, err := s.scene.System(); err != nil || string(system.Rules()) != want {
		t.Errorf("got %s, %v", system.Rules(), err)
	}
}

func TestPlayKeepsItsDoors(t *testing.T) {
	dir := t.TempDir()
	save, ground := filepath.Join(dir, "save"), filepath.Join(dir, "map.uvtt")
	const uvtt = `{"resolution": {"map_size": {"x": 9, "y": 9}, "pixels_per_grid": 70},
		"portals": [{"bounds": [{"x": 2, "y": 0}, {"x": 2, "y": 9}], "closed": true}]}`
	if err := os.WriteFile(ground, []byte(uvtt), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, script := range []string{"join A Archmage at=1.5,1.5\njoin B Guard at=3.5,1.5\ndoor 0 open=true", `odds A "Fire 1" B`} {
		if _, stderr, status := thaum(t, script, "play", "magica", "-map", ground, "-save", save); status != 0 {
			t.Fatal(stderr)
		}
	}
}

func TestPlaySavesAndReplays(t *testing.T) {
	dir := t.TempDir()
	save, log, again := filepath.Join(dir, "save"), filepath.Join(dir, "log"), filepath.Join(dir, "again")
	for _, script := range []string{"\ufeffjoin Ani Archmage\r\nnext\r\ncast Ani “Light 1”\r\n", "pass 1 minute\nquit\nnonsense"} {
		if _, stderr, status := thaum(t, script, "play", "magica", "-seed", "5", "-save", save, "-log", log); status != 0 {
			t.Fatal(stderr)
		}
	}
	if _, stderr, status := thaum(t, "", "play", "magica", log, "-seed", "5", "-save", again); status != 0 {
		t.Fatal(stderr)
	}
	want, _ := os.ReadFile(save)
	if got, _ := os.ReadFile(again); string(got) != string(want) || !strings.Contains(string(want), `"commands":4`) {
		t.Errorf("the log plays back to\n%s\nwant\n%s", got, want)
	}
	if _, stderr, status := thaum(t, "show\n\nheal Nobody 1", "play", "magica", "-save", save); status != 1 || !strings.Contains(stderr, `line 3: actor: "Nobody" is not known; use Ani`) {
		t.Errorf("status %d, %q", status, stderr)
	}
	if _, stderr, status := thaum(t, "", "play", "strain", "-save", save); status != 1 || !strings.Contains(stderr, `the game "magica"`) {
		t.Errorf("another game's save: status %d, %q", status, stderr)
	}
}

func TestPlayTakesFiles(t *testing.T) {
	spells := writeFile(t, "spells.csv", "Name;Action;Range\nFog;4;reach\n")
	more := writeFile(t, "more.csv", "name,action,range\nMist,2,self\n")
	sheets := writeFile(t, "sheets.csv", "name,challenge points\nRat,2\n")
	mishaps := writeFile(t, "mishaps.csv", "d6,Result\n1+,It rains frogs.\n")
	const casts = "join W Wizard\njoin R Rat\nodds W Mist\ncast W Fog faces=1,1,3\n"
	for name, run := range map[string]struct {
		script string
		args   []string
	}{
		"as flags": {casts, []string{"-spells", spells, "-spells", more, "-sheets", sheets, "-mishaps", mishaps}},
		"in setup": {fmt.Sprintf("setup spells=%q mishaps=%q\nsetup spells=%q sheets=%q\n", spells, mishaps, more, sheets) + casts, nil},
	} {
		args := append(run.args, "-save", filepath.Join(t.TempDir(), "save"))
		stdout, stderr, _ := thaum(t, run.script, append([]string{"play", "openadventure"}, args...)...)
		for _, want := range []string{"Spells added: Fog", "Spells added: Mist", "Sheets added: Rat", "It rains frogs."} {
			if !strings.Contains(stdout, want) {
				t.Errorf("%s: want %q in\n%s%s", name, want, stdout, stderr)
			}
		}
		if stdout, stderr, _ := thaum(t, "", append([]string{"play", "openadventure"}, args...)...); stdout+stderr != "" {
			t.Errorf("%s: going on from the save says\n%s%s", name, stdout, stderr)
		}
	}
}
