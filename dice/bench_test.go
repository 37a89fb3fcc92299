package dice_test

import (
	"testing"

	"github.com/thaumkit/thaumkit/dice"
)

func BenchmarkParse(b *testing.B) {
	for _, s := range []string{"8d6", "1d20+5", "4d6kh3", "2d6ro<=2[fire] + 1d8! + @str # smite"} {
		b.Run(s, func(b *testing.B) {
			for b.Loop() {
				dice.MustParse(s)
			}
		})
	}
}

func BenchmarkRoll(b *testing.B) {
	for _, s := range []string{"1d20+5", "4d6kh3", "10d6!", "10d10>=8", "2d8+1d6+3", "{1d8!,1d6!}kh1", "10000d6", "10000d6kh5000"} {
		b.Run(s, func(b *testing.B) {
			e, src := dice.MustParse(s), dice.New(1)
			for b.Loop() {
				if _, err := e.Roll(src); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkMarkdown(b *testing.B) {
	for _, s := range []string{"4d6kh3+2", "10000d6"} {
		b.Run(s, func(b *testing.B) {
			result, _ := dice.MustParse(s).Roll(dice.New(1))
			for b.Loop() {
				result.Markdown(2000)
			}
		})
	}
}

func BenchmarkDist(b *testing.B) {
	for _, s := range []string{"4d6kh3", "50d10>=7", "20d10kh5", "100d20kh10", "100d6", "10d6!", "1000d6", "10d10!kh5", "100d6+100d8", "(1d10!)d10!", "1d100*3d6"} {
		b.Run(s, func(b *testing.B) {
			e := dice.MustParse(s)
			for b.Loop() {
				if _, err := e.Dist(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkRefusal has a case for each way of being too large. Each should take under half a second.
func BenchmarkRefusal(b *testing.B) {
	for _, s := range []string{"4d6!ro6dh1", "7d10dh1!!>=5", "9d10!odh1ro<=2", "8d6dh2!dl1kl2", "(4d20)d10!!", "50d6!+50d8!", "100d12!*7*3d2*5d8"} {
		b.Run(s, func(b *testing.B) {
			e := dice.MustParse(s)
			for b.Loop() {
				if _, err := e.Dist(b.Context()); err == nil {
					b.Fatal("no refusal")
				}
			}
		})
	}
}

var check, damage = dice.Exploding(6, 10), dice.D(3, 6)

var rules = []struct {
	name string
	rule func(*dice.Roller)
}{
	{"Die", func(r *dice.Roller) { r.Die("check", 100) }},
	{"Total", func(r *dice.Roller) { r.Total("damage", damage) }},
	{"Capped", func(r *dice.Roller) { r.Capped("check", check, 12) }},
	{"Classify", func(r *dice.Roller) { r.Classify("damage", damage, func(total int) int { return total / 5 }) }},
	{"Count", func(r *dice.Roller) {
		var counts [3]int
		r.Count("pool", 6, 6, []int{1, 4, 6}, counts[:])
	}},
	{"Several", func(r *dice.Roller) {
		if r.Capped("check", check, 12) < 12 {
			r.Die("mishap", 20)
		}
		r.Total("damage", damage)
	}},
}

func BenchmarkPlay(b *testing.B) {
	for _, c := range rules {
		b.Run(c.name, func(b *testing.B) {
			var r dice.Roller
			src := dice.New(1)
			for b.Loop() {
				r.Reset(src, r.Log()[:0])
				c.rule(&r)
			}
		})
	}
}

func BenchmarkWalk(b *testing.B) {
	for _, c := range rules {
		b.Run(c.name, func(b *testing.B) {
			x, paths := dice.Explorer{Budget: 1 << 30}, 0
			for b.Loop() {
				if err := x.Walk(b.Context(), nil, c.rule, func(dice.Fraction) { paths++ }); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(paths), "ns/path")
		})
	}
}

// BenchmarkFirstWalk includes working out the odds of an expression that has none cached.
func BenchmarkFirstWalk(b *testing.B) {
	for b.Loop() {
		e := dice.Exploding(6, 8, 10)
		if _, err := dice.Explore(b.Context(), func(r *dice.Roller) int { return r.Capped("check", e, 15) }); err != nil {
			b.Fatal(err)
		}
	}
}
