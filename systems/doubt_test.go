package systems_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
	"github.com/thaumkit/thaumkit/systems"
)

func TestNewInputWithDoubtfulDiceIsRefused(t *testing.T) {
	const spell = `{"name":"Bolt","damage":"{4d6}kh2"}`
	game, err := systems.All().Find("strain")
	if err != nil {
		t.Fatal(err)
	}
	_, spells := game.ReadSpells(strings.NewReader(spell))
	_, header := magic.ReadMishaps(strings.NewReader("{4d6}kh2,Result\n2-12,Ow"))
	_, column := magic.ReadMishaps(strings.NewReader("d6,Result,Lose\n1-6,Ow,{4d6}kh2 health"))
	_, request := systems.All().Prepare(systems.Request{System: "strain", Order: magic.Order{Caster: []byte(`"Channeler"`), Spell: []byte(spell)}})
	for i, err := range []error{spells, header, column, request} {
		if err == nil || !strings.Contains(err.Error(), "try 4d6kh2") {
			t.Errorf("input %d: got %v", i, err)
		}
	}
}

func TestWordsInDiceMustNotPassForAType(t *testing.T) {
	system := game(t, "strain")
	for spell, refused := range map[string]bool{
		`{"name":"Fire","damage":"2d6 fire"}`:                                   true,
		`{"name":"A","damage":"2d6[fire]"}`:                                     true,
		`{"name":"A","damage":"1d6[fire]+1d6[cold]","damageType":"fire"}`:       true,
		`{"name":"A","damage":"2d6 Fire damage","damageType":"fire"}`:           false,
		`{"name":"A","damage":"2d6[fire]","damageType":"Fire"}`:                 false,
		`{"name":"A","damage":"2d6 # from the old book [p. 3]","baseStrain":1}`: false,
	} {
		data := json.RawMessage(spell)
		table := scene.New(system, scene.Options{})
		if _, err := table.Do(scene.Join{Name: "A", Sheet: magic.JSON("Channeler")}); err != nil {
			t.Fatal(err)
		}
		_, file := system.ReadSpells(strings.NewReader(spell))
		_, request := systems.All().Prepare(systems.Request{System: "strain", Order: magic.Order{Caster: magic.JSON("Channeler"), Spell: data}})
		_, setup := table.Do(scene.Setup{Spells: data})
		_, cast := table.Do(scene.Cast{Actor: "A", Spell: data})
		for i, err := range []error{file, request, setup, cast} {
			if refused != (err != nil) || refused && !strings.Contains(err.Error(), "would do nothing") {
				t.Errorf("%s, input %d: got %v", spell, i, err)
			}
		}
		if err := replay(table, system, scene.Entry{Command: scene.Setup{Spells: data}}); err != nil {
			t.Errorf("%s, from a log: %v", spell, err)
		}
	}
}

func TestDoubtfulDiceInATableAreRefusedInJSONAsInAFile(t *testing.T) {
	for _, c := range []struct{ game, rules, file string }{
		{"strain", `{"mishaps":%s}`, "{4d6}kh2,Result\n2-24,Ow"},
		{"strain", `{"mishaps":%s}`, "2d8,Negative,Positive,Negative Lose\n2-16,Ow,Ah,{4d6}kh2 health"},
		{"uesrpg", `{"schoolMishaps":{"illusion":%s}}`, "d6,Result,Lose\n1+,Ow,{4d6}kh2 health"},
		{"openadventure", `{"moreMishaps":%s}`, "d6,Result,Lose\n1-6,Ow,{4d6}kh2 body"},
	} {
		system, file := game(t, c.game), magic.JSON(c.file)
		rules := fmt.Appendf(nil, c.rules, file)
		_, read := magic.ReadMishaps(strings.NewReader(c.file))
		order := magic.Order{Caster: system.Templates()[0].Data, Spell: system.Spells()[0].Data}
		_, request := systems.All().Prepare(systems.Request{System: c.game, Rules: rules, Order: order})
		_, asRule := scene.New(system, scene.Options{}).Do(scene.Setup{Rules: rules})
		var entry scene.Entry
		if err := json.Unmarshal(fmt.Appendf(nil, `{"setup":{"mishaps":%s}}`, file), &entry); err != nil {
			t.Fatal(err)
		}
		_, asTable := scene.New(system, scene.Options{}).Do(entry.Command)
		for i, err := range []error{read, request, asRule, asTable} {
			if !strings.Contains(fmt.Sprint(err), "try 4d6kh2") {
				t.Errorf("%s, %q, input %d: got %v", c.game, c.file, i, err)
			}
		}
		if err := replay(scene.New(system, scene.Options{}), system, entry); err != nil {
			t.Errorf("%s, %q, from a log: %v", c.game, c.file, err)
		}
	}
}
