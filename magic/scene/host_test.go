package scene

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/examples/homebrew/tallow"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/systems"
	"github.com/thaumkit/thaumkit/systems/uesrpg"
)

// A host keeps nothing between commands but JSON.
type host struct {
	system          magic.System
	actors, carried []byte
}

func (h *host) table() (Table, error) {
	var actors []Actor
	if err := json.Unmarshal(h.actors, &actors); err != nil {
		return Table{}, err
	}
	return NewTable(h.system, actors, h.carried)
}

func (h *host) do(command Command, src dice.Source) (Report, error) {
	table, err := h.table()
	if err != nil {
		return Report{}, err
	}
	table, report, err := table.Do(command, src)
	h.actors, h.carried = magic.JSON(table.Actors()), table.Carried()
	return report, err
}

func newHost(system magic.System, actors ...Actor) *host {
	return &host{system: system, actors: magic.JSON(actors)}
}

func TestAHostGetsWhatASceneGets(t *testing.T) {
	for _, system := range append(systems.All(), tallow.System(), toy()) {
		t.Run(system.Name, func(t *testing.T) {
			spells := castable(system)
			rapid.Check(t, func(t *rapid.T) {
				src := dice.New(rapid.Uint64().Draw(t, "seed"))
				m := &machine{system: system, spells: rapid.SliceOfN(rapid.SampledFrom(spells), 2, 4).Draw(t, "spells")}
				m.scene = New(system, Options{Dice: src})
				h, placed := newHost(system), rapid.Bool().Draw(t, "placed")
				both := func(command Command) {
					if _, undoes := command.(Undo); undoes {
						return
					}
					want, errWant := m.scene.Do(command)
					if errWant == nil && len(want.Events) == 1 && want.Events[0].Kind == Failed {
						t.Skip("a scene commits what a table refuses")
					}
					rolled := src.Clone()
					got, err := h.do(command, rolled)
					if err == nil {
						src = rolled
					}
					if diff := cmp.Diff(shown(want, errWant), shown(got, err)); diff != "" {
						t.Fatalf("%T (-scene +host):\n%s", command, diff)
					}
					view := m.scene.View()
					view.Undo = 0
					if diff := cmp.Diff(shown(view, nil), shown(must(h.table()).View(), nil)); diff != "" {
						t.Fatalf("after %T (-scene +host):\n%s", command, diff)
					}
				}
				for _, name := range cast[:3] {
					both(m.join(t, name, placed))
				}
				t.Repeat(map[string]func(*rapid.T){"command": func(t *rapid.T) { both(m.command(t, placed)) }})
			})
		})
	}
}

func TestAHostsTurnsAreAScenes(t *testing.T) {
	for _, system := range append(systems.All(), toy()) {
		spells := castable(system)
		rapid.Check(t, func(t *rapid.T) {
			seed := rapid.Uint64().Draw(t, "seed")
			m := &machine{system: system, spells: rapid.SliceOfN(rapid.SampledFrom(spells), 2, 4).Draw(t, "spells")}
			m.scene = New(system, Options{Dice: dice.New(seed)})
			led, counts := New(system, Options{Dice: dice.New(seed)}), rapid.Bool().Draw(t, "counts rounds")
			for _, name := range cast[:3] {
				join := m.join(t, name, false)
				must(m.scene.Do(join))
				must(led.Do(join))
			}
			t.Repeat(map[string]func(*rapid.T){"command": func(t *rapid.T) {
				command := m.command(t, false)
				switch command.(type) {
				case Join, Leave, Adjust, Undo, PassTime, Rest: // these move a scene's turn on by themselves, or change the order
					command = NextTurn{}
				}
				report, err := m.scene.Do(command)
				if err != nil {
					return
				}
				if _, next := command.(NextTurn); !next {
					must(led.Do(command))
				}
				for _, e := range report.Events { // there are two turns if an actor dies as the first starts
					if turn := (StartTurn{Actor: e.Actor}); e.Kind == TurnBegan {
						if counts {
							turn.Round = e.N
						}
						must(led.Do(turn))
					}
				}
				want, got := m.scene.View(), led.View()
				got.Commands, got.Undo = want.Commands, want.Undo
				if diff := cmp.Diff(shown(want, nil), shown(got, nil)); diff != "" {
					t.Fatalf("%s, after %T (-NextTurn +StartTurn):\n%s", system.Name, command, diff)
				}
			}})
		})
	}
}

// edit changes a host's record of its first actor.
func (h *host) edit(change func(*Actor)) {
	actors := must(h.table()).Actors()
	change(&actors[0])
	h.actors = magic.JSON(actors)
}

func TestAMageWithNoHealthIsOut(t *testing.T) {
	health := map[string]string{"openadventure": "body", "uesrpg": "health", "magica": "health", "pugmire": "stamina", "srd": "hitPoints"}
	for _, system := range systems.All() {
		pool, ok := health[system.Name]
		if !ok {
			continue // its chapter leaves 0 health to the game master
		}
		h := newHost(system, Actor{Name: "Ria", Sheet: system.Templates()[0].Data})
		must(h.do(PassTime{Rounds: 1}, dice.New(1)))
		var spell Cast
		for _, listing := range system.Spells() {
			spell = Cast{Actor: "Ria", Spell: magic.JSON(listing.Name), Now: true}
			if _, _, err := must(h.table()).Do(spell, dice.New(1)); err == nil {
				break
			}
		}
		for _, points := range []int{0, 1} {
			h.edit(func(a *Actor) { a.State = must(a.State.Set(pool, points)) })
			_, _, err := must(h.table()).Do(spell, dice.New(1))
			if (err != nil) != (points == 0) {
				t.Errorf("%s, at %d %s: %v", system.Name, points, pool, err)
			}
			must(h.do(Heal{Actor: "Ria"}, dice.New(1)))
		}
	}
}

func TestPoolsFollowANewSheet(t *testing.T) {
	mage := func(health, intelligence int) json.RawMessage {
		return magic.JSON(uesrpg.Caster{Health: health, Intelligence: intelligence})
	}
	for _, c := range []struct {
		name   string
		hurt   int
		change func(*Actor)
		want   string
	}{
		{"the unhurt stay unhurt", 0, func(a *Actor) { a.Sheet = mage(25, 50) }, "magicka 50/50, health 25/25"},
		{"wounds stay", 5, func(a *Actor) { a.Sheet = mage(25, 40) }, "health 20/25"},
		{"on a smaller sheet too", 5, func(a *Actor) { a.Sheet = mage(18, 40) }, "health 13/18"},
		{"a value that the host sets stands", 5, func(a *Actor) { a.Sheet, a.State = mage(25, 40), must(a.State.Set("health", 7)) }, "health 7/25"},
		{"so does a whole pool", 5, func(a *Actor) { a.Sheet, a.State = mage(25, 40), a.State.WithPools(magic.Full("health", 25)) }, "health 25/25"},
	} {
		h := newHost(uesrpg.System(), Actor{Name: "Ria", Sheet: mage(20, 40)})
		must(h.do(Damage{Actor: "Ria", N: c.hurt}, dice.New(1)))
		h.edit(c.change)
		if got := must(h.table()).Actors()[0].State.String(); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}

	game, _ := systems.All().Find("openadventure")
	h := newHost(game, Actor{Name: "Ria", Sheet: magic.JSON("Goblin")})
	must(h.do(PassTime{Rounds: 1}, dice.New(1)))
	h.edit(func(a *Actor) { a.Sheet = magic.JSON("Wizard") })
	want := must(game.Creature(magic.JSON("Wizard"))).Fresh()
	if diff := cmp.Diff(want, must(h.table()).Actors()[0].State); diff != "" {
		t.Errorf("a pool of the old sheet is left over:\n%s", diff)
	}
}

func TestNewTableRefusesWhatDoesNotAddUp(t *testing.T) {
	system := uesrpg.System()
	ria := Actor{Name: "Ria", Sheet: magic.JSON("Battlemage")}
	held := ria
	held.State.Conditions = []magic.Condition{{Name: "paralyzed", Spell: magic.SpellRef{Caster: "Vex", ID: 1}}}
	other := must(NewTable(tallow.System(), nil, nil)).Carried()
	for want, c := range map[string]struct {
		actors  []Actor
		carried string
	}{
		"is used twice":       {[]Actor{ria, ria}, ""},
		"not at the table":    {[]Actor{held}, ""},
		"sheet":               {[]Actor{{Name: "Ria"}}, ""},
		"it is damaged":       {nil, "{"},
		"upgrade Thaumkit":    {nil, `{"format": 99}`},
		`of the game "tallow`: {nil, string(other)},
	} {
		if _, err := NewTable(system, c.actors, []byte(c.carried)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, _, err := (Table{}).Do(NextTurn{}, dice.New(1)); err == nil {
		t.Error("the zero Table took a command")
	}
}

func TestAWaitingQuestionCanBeWithdrawn(t *testing.T) {
	h := newHost(uesrpg.System(), Actor{Name: "Ria", Sheet: magic.JSON("Battlemage")})
	must(h.do(Cast{Actor: "Ria", Spell: magic.JSON("Fire Bolt 3"), Ask: true}, dice.Faces(30)))
	h.edit(func(a *Actor) { a.State = must(a.State.Set("health", 3)) })
	if _, err := h.do(Answer{Option: "yes"}, dice.New(1)); err == nil || !strings.Contains(err.Error(), "things have changed since the question was put; undo") {
		t.Errorf("an answer after the state has changed: %v", err)
	}
	if must(h.do(Undo{}, dice.New(1))); must(h.table()).View().Question != nil {
		t.Error("the question still waits")
	}
}

func TestAHostKeepsItsOwnHitPoints(t *testing.T) {
	var carried json.RawMessage
	ria := Actor{Name: "Ria"}
	for _, c := range []struct {
		name    string
		hp, max int
	}{
		{"hurt before the table knew her", 6, 8},
		{"a level that takes her past the old maximum", 9, 10},
		{"a level that heals nothing", 9, 12},
		{"a smaller sheet that costs nothing", 2, 3},
	} {
		ria.Sheet, ria.Pools = magic.JSON(uesrpg.Caster{Health: c.max}), magic.Tally{{Name: "Health", N: c.hp}}
		table, report, err := must(NewTable(uesrpg.System(), []Actor{ria}, carried)).Do(PassTime{Rounds: 1}, dice.New(1))
		if err != nil {
			t.Fatal(err)
		}
		ria, carried = table.Actors()[0], table.Carried()
		got, _ := ria.State.Pool("health")
		if told := report.String(); got.Value != c.hp || got.Max != c.max || strings.Contains(told, "recovers") || strings.Contains(told, "loses") {
			t.Errorf("%s: got %v, and:\n%s", c.name, ria.State, told)
		}
	}
	ria.Pools = magic.Tally{{Name: "health", N: 4}}
	if _, err := NewTable(uesrpg.System(), []Actor{ria}, carried); err == nil || !strings.HasPrefix(err.Error(), "Ria: pools.health") {
		t.Errorf("more than the maximum: %v", err)
	}
}

func TestAHostsConditionEndsTheSpellsThatItBreaks(t *testing.T) {
	game, _ := systems.All().Find("magica")
	h := newHost(game, Actor{Name: "Ria", Sheet: magic.JSON("Archmage")})
	must(h.do(Cast{Actor: "Ria", Spell: magic.JSON("Warding 1"), Aim: magic.Aim{Targets: []string{"Ria"}}}, dice.Faces(6)))
	h.edit(func(a *Actor) {
		a.State.Conditions = append(a.State.Conditions, magic.Condition{Name: magic.Unconscious})
	})
	if got := must(h.table()).Actors()[0].State; len(got.Active) != 0 || got.Has("ward") || !got.Has(magic.Unconscious) {
		t.Errorf("got %v", got)
	}
}
