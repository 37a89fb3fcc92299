//go:build unix

package systems_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/systems"
)

// cpu returns the processor time used so far, which other work on the machine disturbs far less than a clock.
func cpu() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// A subject is a request that is ready for any question.
type subject struct {
	name string
	systems.Ready
	ways []magic.Variation
}

func subjectOf(name string, request systems.Request) (*subject, error) {
	ready, err := systems.All().Prepare(request)
	if err != nil {
		return nil, err
	}
	if refusal := ready.Plan.Explain(ready.State, ready.Targets...).Refusal; refusal != nil {
		return nil, refusal
	}
	ways, err := systems.All().Variations(request)
	return &subject{name, ready, ways}, err
}

type question func(context.Context, *subject) error

func theOdds(ctx context.Context, s *subject) error {
	_, err := s.Plan.Odds(ctx, s.State, s.Targets...)
	return err
}

func aComparison(ctx context.Context, s *subject) error {
	_, err := askCompare(ctx, &s.Ready, s.ways)
	return err
}

func manyCasts(n int) question {
	return func(ctx context.Context, s *subject) error {
		_, err := askCasts(ctx, &s.Ready, n)
		return err
	}
}

// mixedTargets returns n targets that take the sheets in turn.
func mixedTargets(n int, sheets ...string) []systems.Target {
	targets := make([]systems.Target, n)
	for i := range targets {
		targets[i] = systems.Target{Name: fmt.Sprint("foe ", i), Sheet: json.RawMessage(sheets[i%len(sheets)])}
	}
	return targets
}

// BenchmarkRequests times questions that are ordinary to ask and hard to answer, and each game's sample.
func BenchmarkRequests(b *testing.B) {
	const (
		wizard = `"system": "openadventure", "caster": "Wizard", `
		hold   = `"system": "openadventure",
			"caster": {"mo": "wizard", "moScore": 5, "attributes": {"strength": 2, "coordination": 2, "toughness": 3,
				"intellect": 7, "deduction": 4, "willpower": 4, "presence": 2, "intuition": 2, "resilience": 3}},
			"spell": {"name": "Hold", "opposed": "willpower", "range": "across the room", "effect": {"conditions": ["grabbed"]}}`
		volley = `"system": "strain", "caster": "Channeler",
			"spell": {"name": "Volley", "baseStrain": 3, "deliveries": ["remote"], "save": "reflex", "damage": "1d6+1", "hits": 20}`
	)
	type row struct {
		name, request string
		targets       []systems.Target
		ask           question
	}
	rows := []row{
		{"compareFearOnTen", wizard + `"spell": "Fear"`, mixedTargets(10, `"Goblin"`), aComparison},
		{"compareFireballOnTwenty", wizard + `"spell": "Fireball"`, mixedTargets(20, `"Goblin"`, `"Warrior"`, `"Wizard"`), aComparison},
		{"tenOpposedCastsOnTen", hold, mixedTargets(10, `"Goblin"`, `"Warrior"`), manyCasts(10)},
		{"twentyHits", volley, mixedTargets(1, `"Ash Hound"`), theOdds},
		{"fireballOnThreeKinds", wizard + `"spell": "Fireball"`, mixedTargets(3, `"Goblin"`, `"Warrior"`, `"Wizard"`), theOdds},
		{"tenMaintainedShields", wizard + `"spell": "Arcane Shield", "casting": {"maintain": true}`, nil, manyCasts(10)},
		{"mishapsOnce", wizard + `"spell": "Fireball", "rules": {"mishapsOnce": true}`, nil, manyCasts(20)},
	}
	for _, system := range systems.All() {
		data, err := os.ReadFile("../examples/thaum/cli/samples/" + system.Name + ".json")
		if err != nil {
			b.Fatal(err)
		}
		sample := strings.TrimSpace(string(data))
		rows = append(rows, row{"twentyCasts/" + system.Name, sample[1 : len(sample)-1], nil, manyCasts(20)})
	}
	for _, r := range rows {
		b.Run(r.name, func(b *testing.B) {
			request, err := systems.Read(strings.NewReader("{" + r.request + "}"))
			if err != nil {
				b.Fatal(err)
			}
			request.Targets = r.targets
			s, err := subjectOf(r.name, request)
			if err != nil {
				b.Fatal(err)
			}
			start := cpu()
			for b.Loop() {
				if err = r.ask(b.Context(), s); errors.Is(err, dice.ErrBudget) {
					b.ReportMetric(1, "refused")
				} else if err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric((cpu()-start).Seconds()*1000/float64(b.N), "cpu-ms/op")
		})
	}
}

// templateNames returns them as JSON, but for the blank one.
func templateNames(system magic.System) (sheets []string) {
	for _, template := range system.Templates() {
		if !strings.EqualFold(template.Name, "blank") {
			sheets = append(sheets, string(magic.JSON(template.Name)))
		}
	}
	return sheets
}

// catalog returns each spell of a game that a template can cast, on as many of ten mixed targets as it takes.
func catalog(system magic.System) (all []*subject) {
	sheets := templateNames(system)
	first := func(spell string) *subject {
		for n := 10; n >= 0; n-- {
			for _, caster := range sheets {
				order := magic.Order{Caster: json.RawMessage(caster), Spell: magic.JSON(spell)}
				if s, err := subjectOf(spell, systems.Request{System: system.Name, Order: order, Targets: mixedTargets(n, sheets...)}); err == nil {
					return s
				}
			}
		}
		return nil
	}
	for _, spell := range system.Spells() {
		if s := first(spell.Name); s != nil {
			all = append(all, s)
		}
	}
	return all
}

// BenchmarkSweep puts each question about every spell, and reports the median
// and the worst in processor time. One round is enough: use -benchtime 1x.
func BenchmarkSweep(b *testing.B) {
	for _, system := range systems.All() {
		b.Run(system.Name, func(b *testing.B) {
			spells := catalog(system)
			b.Run("odds", func(b *testing.B) { sweep(b, spells, theOdds) })
			b.Run("compare", func(b *testing.B) { sweep(b, spells, aComparison) })
			b.Run("tenCasts", func(b *testing.B) { sweep(b, spells, manyCasts(10)) })
		})
	}
}

// BenchmarkFights is that for ten rounds of each hostile spell against the game's last template. Of a family it takes level 2.
func BenchmarkFights(b *testing.B) {
	for _, system := range systems.All() {
		var spells []*subject
		sheets := templateNames(system)
		for _, spell := range system.Spells() {
			for _, caster := range sheets {
				order := magic.Order{Caster: json.RawMessage(caster), Spell: magic.JSON(spell.Name)}
				s, err := subjectOf(spell.Name, systems.Request{System: system.Name, Order: order, Targets: mixedTargets(1, sheets[len(sheets)-1])})
				if err != nil {
					continue
				}
				if reacts := s.Plan.Timing != nil && s.Plan.Timing.Only; !reacts && !s.Plan.Area.Covers().Friendly && (spell.Family == "" || strings.HasSuffix(spell.Name, " 2")) {
					spells = append(spells, s)
				}
				break
			}
		}
		b.Run(system.Name, func(b *testing.B) {
			sweep(b, spells, func(ctx context.Context, s *subject) error { _, err := askFight(ctx, &s.Ready, 10); return err })
		})
	}
}

func sweep(b *testing.B, spells []*subject, ask question) {
	type timing struct {
		*subject
		ms float64
	}
	times, refused := make([]timing, len(spells)), map[string]bool{}
	for b.Loop() {
		for i, s := range spells {
			start := cpu()
			if err := ask(b.Context(), s); err != nil {
				refused[s.name] = true
			}
			times[i] = timing{s, times[i].ms + (cpu()-start).Seconds()*1000}
		}
	}
	slices.SortFunc(times, func(a, b timing) int { return cmp.Compare(b.ms, a.ms) })
	var slowest []string
	for _, t := range times[:min(5, len(times))] {
		slowest = append(slowest, fmt.Sprintf("%s on %d: %.1f", t.name, len(t.Targets), t.ms/float64(b.N)))
	}
	b.Logf("slowest: %s; refused: %v", strings.Join(slowest, ", "), refused)
	b.ReportMetric(float64(len(spells)), "spells")
	b.ReportMetric(times[len(times)/2].ms/float64(b.N), "median-ms")
	b.ReportMetric(times[0].ms/float64(b.N), "worst-ms")
	b.ReportMetric(float64(len(refused)), "refused")
}
