package scene

import (
	"fmt"
	"testing"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/systems/magica"
)

// crowded returns a game of Magica in which each actor maintains a ward on the
// next, and a cycle of commands that can go on forever.
func crowded(b *testing.B, actors int) (*Scene, func(*Scene, int) error) {
	s := New(magica.System(), Options{Dice: dice.New(1)})
	sheet := magic.JSON(magica.Caster{Will: 9, Fortitude: 6, Health: 8, Sanity: 20, Recovery: 9, Schools: []string{"fire", "light", "warding"}})
	names := make([]string, actors)
	for i := range names {
		names[i] = fmt.Sprint("Mage ", i)
		play(b, s, Join{Name: names[i], Sheet: sheet})
	}
	for i, name := range names {
		if _, err := s.Do(on(name, "Warding 1", names[(i+1)%actors]), 6); err != nil {
			b.Fatal(err)
		}
	}
	fire := Cast{Spell: magic.JSON("Fire 2"), Casting: magic.JSON(magica.Casting{Brief: true})}
	return s, func(s *Scene, i int) (err error) {
		switch turn := s.table.Turn; i % 4 {
		case 0:
			_, err = s.Do(NextTurn{})
		case 1: // the faces are given, since backlash would unravel the wards
			fire.Actor = turn
			_, err = s.Do(fire, 6, 2)
		case 2:
			_, err = s.Do(Damage{Actor: turn, N: 1, Pool: magica.Fortitude})
		case 3:
			_, err = s.Do(Heal{Actor: turn, N: 1, Pool: magica.Fortitude})
		}
		return err
	}
}

func BenchmarkScene(b *testing.B) {
	for _, size := range []struct{ actors, played int }{{20, 100}, {20, 100_000}, {200, 1000}} {
		s, command := crowded(b, size.actors)
		n := 0
		act := func(s *Scene) {
			if err := command(s, n); err != nil {
				b.Fatal(err)
			}
		}
		for ; n < size.played; n++ {
			act(s)
		}
		name := fmt.Sprintf("%dactors/after%d", size.actors, size.played)
		b.Run("command/"+name, func(b *testing.B) {
			for ; b.Loop(); n++ {
				act(s)
			}
		})
		b.Run("loadActSave/"+name, func(b *testing.B) {
			data, system := must(s.Save()), magica.System()
			for b.Loop() {
				loaded := must(Load(data, system))
				act(loaded)
				must(loaded.Save())
			}
			spells := 0
			for _, seat := range s.table.Seats {
				spells += len(seat.Spells)
			}
			b.ReportMetric(float64(len(data)), "bytes/save")
			b.ReportMetric(float64(spells), "spells")
		})
	}
}

// Every round here rolls dice and renews spells, so none can be skipped.
func BenchmarkBusyRounds(b *testing.B) {
	kept := toySpell{Name: "x", Mark: bound, Span: magic.Span{Timer: rounds(1, magic.AtTurnStart), Renews: true, Keep: true}}
	for _, actors := range []int{20, MaxActors} {
		b.Run(fmt.Sprint(actors, "actors"), func(b *testing.B) {
			s := New(toy(), Options{Dice: dice.New(1)})
			for i := range actors {
				name := fmt.Sprint("Mage ", i)
				play(b, s, restlessJoin(name), spelled(name, kept, name))
			}
			for b.Loop() {
				play(b, s, PassTime{magic.Minute})
			}
		})
	}
}

func BenchmarkPassTime(b *testing.B) {
	for _, rounds := range []int{magic.Hour, 30 * magic.Day} {
		b.Run(magic.Timer{Turns: rounds}.String(), func(b *testing.B) {
			s, _ := crowded(b, 20)
			for b.Loop() {
				play(b, s, PassTime{rounds}, Undo{})
			}
		})
	}
}

// This is what a forecast does for each way that a command can end, less the work of finding those ways.
func BenchmarkResolve(b *testing.B) {
	system := magica.System()
	sheet := system.Templates()[0].Data
	table := must(NewTable(system, []Actor{{Name: "Ria", Sheet: sheet}, {Name: "Bo", Sheet: sheet}}, nil))
	var (
		cast        Command = on("Ria", "Fire 1", "Bo")
		ending, own magic.Outcome
		key         []byte
	)
	must(table.Resolve(cast, func(plan magic.Plan, state magic.State, targets []magic.Target) (*magic.Outcome, error) {
		ending = *must(plan.Cast(state, dice.New(3), targets...))
		return plan.Cast(state, dice.New(3), targets...) // the engine may change the one that it is given
	}))
	resolver := func(magic.Plan, magic.State, []magic.Target) (*magic.Outcome, error) {
		hits := append(own.Targets[:0], ending.Targets...)
		own = ending
		own.Targets = hits
		return &own, nil
	}
	for b.Loop() {
		key = must(table.Resolve(cast, resolver)).WithStates(func(name string, s magic.State) magic.State {
			if name == "Ria" {
				return s.WithPools()
			}
			return s
		}).AppendKey(key[:0])
	}
}
