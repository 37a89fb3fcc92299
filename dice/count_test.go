package dice

import (
	"fmt"
	"math"
	"testing"
)

func toDepth(t *testing.T, text string, depth int) *Dist {
	t.Helper()
	d, err := MustParse(text).weigh(t.Context(), noCap, depth)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return d
}

// byEachCount is the obvious way to the chances of the totals below limit: each
// count's dice are weighed as an expression of their own.
func byEachCount(t *testing.T, counts *Dist, dice string, depth, limit int) map[int]Fraction {
	t.Helper()
	chances := map[int]Fraction{}
	for count, p := range counts.All() {
		if count >= limit {
			break
		}
		for total, q := range toDepth(t, fmt.Sprint(count, dice), depth).All() {
			if total < limit {
				chances[total] = chances[total].Add(p.Mul(q))
			}
		}
	}
	return chances
}

// A total under 14 takes fewer than 14 dice and explosions, so that depth gives its true chance.
func TestLowTotalsOfOpenCountsAreExact(t *testing.T) {
	const limit = 14
	for _, count := range []string{"1d4!", "2d6!", "3d6!cs>=5"} {
		for _, dice := range []string{"d4!", "d6!!", "d6!>=5", "d4!1", "d6!3", "d6ro1!", "d6ro6!", "d6!ro1", "d6!min2", "d4min4!", "d4!o"} {
			got := toDepth(t, "("+count+")"+dice, autoDepth)
			want := byEachCount(t, toDepth(t, count, limit), dice, limit, limit)
			for total := range limit {
				if !got.Exactly(total).Equal(want[total]) {
					t.Errorf("(%s)%s: the chance of %d is %v, want %v", count, dice, total, got.Exactly(total).Float64(), want[total].Float64())
				}
			}
		}
	}
}

// Every total is compared with dice that are followed far deeper.
func TestOpenCountsAreWithinTheirCut(t *testing.T) {
	const count, depth = "1d4!cs=4", 36
	for _, dice := range []string{"d3!", "d3!p", "d3!!p", "dF!", "d4!cs>=3", "d4!cs>=3f1", "d4!cs<=1", "d4!!cs>=6", "d4!kh2", "d3!!kh2", "d3!o", "d4!!ro1"} {
		got := toDepth(t, "("+count+")"+dice, autoDepth)
		var apart float64
		for total, p := range byEachCount(t, toDepth(t, count, 25), dice, depth, math.MaxInt) {
			apart += max(p.Sub(got.Exactly(total)).Float64(), 0)
		}
		if cut := got.Cut().Float64(); apart > cut+1e-14 || cut >= 1e-12 || !got.AtLeast(got.Min()).Equal(certain) {
			t.Errorf("%s is off by %g, with %g cut", dice, apart, cut)
		}
	}
}

func TestManyCountsAgreeWithEachCount(t *testing.T) {
	for _, count := range []string{"1d6!", "2d12-2", "1d20+3"} {
		for _, dice := range []string{"d6", "d1", "d8ro1", "d6min3", "d10cs>=8", "d10cs>=8f1", "d4!o", "d4!", "dF"} {
			want, err := NewDist(byEachCount(t, toDepth(t, count, 3), dice, 3, math.MaxInt))
			if got := toDepth(t, "("+count+")"+dice, 3); err != nil || !got.Equal(want) {
				t.Errorf("(%s)%s differs: %v", count, dice, err)
			}
		}
	}
}

func TestOpenCountsOfOrdinaryDice(t *testing.T) {
	mean := func(sides float64) float64 { return (sides + 1) / 2 * sides / (sides - 1) }
	for text, want := range map[string]float64{
		"(1d6!)d6!":             mean(6) * mean(6),
		"(2d6!)d6!":             2 * mean(6) * mean(6),
		"(1d10!)d10!":           mean(10) * mean(10),
		"(1d20!)d6!":            mean(20) * mean(6),
		"(3d4!)d20!":            3 * mean(4) * mean(20),
		"(2d10!)d8":             2 * mean(10) * 4.5,
		"(10d6!cs>=5)d6!cs>=5":  4 * 0.4,
		"(8d10!cs>=8)d10!cs>=8": 8.0 / 9,
		"(1d10!)d10!kh1":        toDepth(t, "(1d10!)d10kh1", autoDepth).Mean().Float64(),
	} {
		d := toDepth(t, text, autoDepth)
		if cut := d.Cut().Float64(); math.Abs(d.Mean().Float64()-want) > 1e-9 || cut == 0 || cut >= 1e-12 || !d.AtLeast(d.Min()).Equal(certain) {
			t.Errorf("%s: the mean is %v, with %v cut; want %v", text, d.Mean().Float64(), cut, want)
		}
	}
}
