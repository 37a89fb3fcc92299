//go:build unix

package peerbench

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/systems/pugmire"
	"github.com/thaumkit/thaumkit/systems/srd"
)

// micros returns the processor time used so far.
func micros() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1000
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// BenchmarkOdds gives the time for each of ten different targets, beside that of odds.js: of 8d6
// that a save halves, and of an attack for 4d10. Ours also finds the chance that each target drops.
func BenchmarkOdds(b *testing.B) {
	if _, err := os.Stat("node_modules"); err != nil {
		b.Skip("run npm install first")
	}
	wizard := srd.Caster{Class: srd.Wizard, Level: 17, SaveDC: 15, SpellAttack: 7}
	var foes []magic.Target
	for i := range 10 {
		foe := must(srd.Rules{}.Creature(srd.Caster{HitPoints: 15 + 4*i, ArmorClass: 11 + i, Dexterity: 4 + 2*i}))
		foes = append(foes, magic.Target{Name: fmt.Sprint("foe ", i), Creature: foe, State: foe.Fresh()})
	}
	artisan := pugmire.Caster{Calling: pugmire.Artisan, Level: 9, MaxMagnitude: 3, Intellect: 4, ExperienceBonus: new(3), Known: []string{"Furnace Cloud"}}
	var dogs []magic.Target
	for i, foe := range foes {
		dog := must(pugmire.Rules{}.Creature(pugmire.Caster{Stamina: 15 + 4*i, Vitality: i - 3}))
		dogs = append(dogs, magic.Target{Name: foe.Name, Creature: dog, State: dog.Fresh()})
	}
	for _, c := range []struct {
		name, peer string
		plan       magic.Plan
		foes       []magic.Target
		each       int // targets in one cast
	}{
		{"furnaceCloud", "save", must(pugmire.Rules{}.Plan(artisan, must(pugmire.Lookup("Furnace Cloud")), pugmire.Casting{})), dogs, len(dogs)},
		{"fireball", "save", must(srd.Rules{}.Plan(wizard, must(srd.Lookup("Fireball")), srd.Casting{})), foes, len(foes)},
		{"fireBolt", "attack", must(srd.Rules{}.Plan(wizard, must(srd.Lookup("Fire Bolt")), srd.Casting{})), foes, 1},
	} {
		b.Run(c.name, func(b *testing.B) {
			plan, state, foes := c.plan, c.plan.Caster.Fresh(), c.foes
			var all []magic.TargetOdds
			start := micros()
			for b.Loop() {
				all = all[:0]
				for i := 0; i < len(foes); i += c.each {
					all = append(all, must(plan.Odds(b.Context(), state, foes[i:i+c.each]...)).Targets...)
				}
			}
			ours, mean := (micros()-start)/float64(b.N*len(foes)), 0.0
			for _, t := range all {
				mean += t.Damage.Mean().Float64() / float64(len(all))
			}
			var peer struct{ Micros, Mean float64 }
			if err := json.Unmarshal(must(exec.CommandContext(b.Context(), "node", "odds.js", c.peer).Output()), &peer); err != nil {
				b.Fatal(err)
			}
			if math.Abs(mean-peer.Mean) > 1e-6 {
				b.Fatalf("the mean damage is %v, and the peer's %v", mean, peer.Mean)
			}
			b.ReportMetric(ours, "µs/target")
			b.ReportMetric(peer.Micros, "peer-µs/target")
			b.ReportMetric(peer.Micros/ours, "times-faster")
		})
	}
}
