package dice_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/thaumkit/thaumkit/dice"
)

func dist(t *testing.T, text string) *dice.Dist {
	t.Helper()
	d, err := dice.MustParse(text).Dist(t.Context())
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return d
}

func TestFrozenMeans(t *testing.T) {
	for text, want := range map[string]string{
		"4d6kh3":               "15869/1296",
		"5d10kl2":              "24167/4000",
		"3d6!kh2":              "1253/144",
		"6d10kh3cs>=8":         "858933/500000",
		"{2d6,2d8,2d10}kh1":    "47669/3840",
		"2d20kh1-1d4+2d6kl1*2": "5897/360",
		"1000d6":               "3500",
		"1000d6+1000d8":        "8000",
		"1000d6dl1dh1":         "3493",
		"100d6+100d8-(1d20)d4": "3095/4",
		"1d10*1000000+1d100/4": "5500012.25",
	} {
		wanted, _ := new(big.Rat).SetString(want)
		if got := dist(t, text).Mean(); got.Rat().Cmp(wanted) != 0 {
			t.Errorf("%s: got %v, want %s", text, got, want)
		}
	}
}

// Large cases are past a brute-force count, so each is worked out by two different methods.
func TestMethodsAgree(t *testing.T) {
	for _, pair := range [][2]string{
		{"60d6", "30d6+29d6+1d6"},
		{"60d6+50d8[fire]-55d4ro1+1d4", "30d6+30d6+25d8+25d8-30d4ro1-25d4ro1+1d4"},
		{"50d10>=7f1+60dF+50d1-50d3min3", "25d10>=7f1+25d10>=7f1+30dF+30dF-100"},
		{"12d6!", "6d6!!+6d6!"},
		{"8d10!>=9", strings.Repeat("1d10!>=9+", 7) + "1d10!>=9"},
		{"5d100ro<=50min20", "2d100ro<=50min20+3d100ro<=50min20"},
		{"20d10kh5", "55-20d10kl5"},
		{"9d12kh5", "{" + strings.Repeat("1d12,", 8) + "1d12+0}kh5"},
		{"4d6!!kl3", "{1d6!,1d6!,1d6!,1d6!!}kl3"},
		{"3d6!dl1dh2", "3d6min1!dl1dh2"},
		{"5d6!<=2kl4", "5d6min1!<=2kl4"},
		{"{2d4,2d4,2d4,2d4}dl1dh1", "{2d4,2d4,2d4,1d4+1d4}dl1dh1"},
	} {
		a, errA := dice.MustParse(pair[0]).DistToDepth(t.Context(), 7)
		b, errB := dice.MustParse(pair[1]).DistToDepth(t.Context(), 7)
		if errA != nil || errB != nil || !a.Equal(b) {
			t.Errorf("%s and %s differ: %v, %v", pair[0], pair[1], errA, errB)
		}
	}
}

func TestDistQuestions(t *testing.T) {
	d := dist(t, "2d6")
	sum, err := dist(t, "1d6").Add(dist(t, "1d6"))
	got := fmt.Sprintln(d.Exactly(7), d.Exactly(13), d.AtLeast(10), d.AtLeast(math.MinInt), d.AtMost(4), d.AtMost(1),
		d.Mean(), d.Variance(), d.Min(), d.Max(), d.Beats(dist(t, "1d12")), d.Map(func(n int) int { return -n % 2 }), sum.Equal(d), err)
	if want := "1/6 0 1/6 1 1/6 0 7 35/6 2 12 1/2 {-1: 1/2, 0: 1/2} true <nil>\n"; got != want {
		t.Errorf("\n got %swant %s", got, want)
	}
	for p, want := range map[float64]int{-1: 1, 0: 1, 0.1: 1, 0.11: 2, 0.3: 3, 0.5: 5, 0.9: 9, 1: 10, math.NaN(): 1} {
		if got := dist(t, "1d10").Quantile(p); got != want {
			t.Errorf("Quantile(%v) = %d, want %d", p, got, want)
		}
	}
	if got := fmt.Sprint(new(dice.Dist), (*dice.Dist)(nil).Mean()); got != "{0: 1} 0" {
		t.Errorf("the zero value and nil: %s", got)
	}
}

func TestDepthAndCut(t *testing.T) {
	d, err := dice.MustParse("1d2!").DistToDepth(t.Context(), 2)
	data, _ := json.Marshal(d)
	if want := `{"mean":"21/8","pmf":{"1":"1/2","3":"1/4","5":"1/8","6":"1/8"},"cut":"1/8"}`; err != nil || string(data) != want {
		t.Errorf("got %s, %v", data, err)
	}
	var read dice.Dist
	if err := json.Unmarshal(data, &read); err != nil || !read.Equal(d) || !read.Cut().Equal(d.Cut()) {
		t.Errorf("read back %v, %v", &read, err)
	}
	if twice, _ := d.Add(d); twice.Cut().String() != "15/64" {
		t.Errorf("the cut of a sum is %v", twice.Cut())
	}
}

func TestChancesPrintInLowestTerms(t *testing.T) {
	for _, text := range []string{"40d6", "70d2", "30d10+1d3", "20d30kh3", "3d6!", "8d1009kh1", "15d20rr1ro2"} {
		d := dist(t, text)
		var chances []string
		for total, p := range d.All() {
			chances = append(chances, fmt.Sprintf("%d: %s", total, p.Rat().RatString()))
		}
		if diff := cmp.Diff("{"+strings.Join(chances, ", ")+"}", d.String()); diff != "" {
			t.Errorf("%s: %s", text, diff)
		}
	}
}

func TestDistRefusals(t *testing.T) {
	for text, want := range map[string]dice.Code{
		"9000d1000000kh4500": dice.ErrBudget,
		"1d1000000000":       dice.ErrBudget,
		"100000d6":           dice.ErrBudget,
		"1d10000*1d10000":    dice.ErrBudget,
		"1d1000!>=2":         dice.ErrBudget,
		"(1d4-2)d6":          dice.ErrImpossible,
		"(1d2*60000)d1":      dice.ErrLimit,
		"6/(1d3-2)":          dice.ErrArithmetic,
	} {
		if _, err := dice.MustParse(text).Dist(t.Context()); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want code %q", text, err, want)
		}
	}
	for _, pmf := range []map[int]dice.Fraction{nil, {1: dice.Ratio(1, 2)}, {1: dice.Ratio(2, 1), 2: dice.Ratio(-1, 1)}} {
		if _, err := dice.NewDist(pmf); !errors.Is(err, dice.ErrUsage) {
			t.Errorf("NewDist(%v): %v", pmf, err)
		}
	}
	top, _ := dice.NewDist(map[int]dice.Fraction{math.MaxInt: dice.Ratio(1, 1)})
	if _, err := top.Add(top); !errors.Is(err, dice.ErrArithmetic) {
		t.Errorf("a sum that overflows: %v", err)
	}
}

func TestFractionAgreesWithBigRat(t *testing.T) {
	word := rapid.OneOf(rapid.Int64Range(-12, 12), rapid.Int64())
	rapid.Check(t, func(t *rapid.T) {
		var got dice.Fraction
		want := new(big.Rat)
		for range rapid.IntRange(1, 8).Draw(t, "steps") {
			num, den := word.Draw(t, "num"), word.Filter(func(n int64) bool { return n != 0 }).Draw(t, "den")
			f, r := dice.Ratio(num, den), big.NewRat(num, den)
			if got.Cmp(f) != want.Cmp(r) {
				t.Fatalf("%v and %v compare as %d", got, f, got.Cmp(f))
			}
			switch op := rapid.IntRange(0, 4).Draw(t, "op"); {
			case op == 0:
				got, _ = got.Add(f), want.Add(want, r)
			case op == 1:
				got, _ = got.Sub(f), want.Sub(want, r)
			case op == 2:
				got, _ = got.Mul(f), want.Mul(want, r)
			case op == 3 && num != 0:
				got, _ = got.Div(f), want.Quo(want, r)
			default:
				got, _ = got.Scale(int(num)), want.Mul(want, big.NewRat(int64(int(num)), 1))
			}
			var read dice.Fraction
			float, _ := want.Float64()
			if got.String() != want.RatString() || got.Float64() != float || got.IsZero() != (want.Sign() == 0) ||
				read.UnmarshalText([]byte(got.String())) != nil || !read.Equal(dice.FromBig(want.Num(), want.Denom())) {
				t.Fatalf("got %v (%v), want %v", got, got.Float64(), want)
			}
		}
	})
}

func TestFractionEdges(t *testing.T) {
	rare := dist(t, "1000d6").Exactly(1000)
	got := fmt.Sprintln(dice.Ratio(1, 0), dice.Ratio(1, 2).Div(dice.Fraction{}), dice.Ratio(19, 216).Percent(),
		rare.Percent(), dice.Ratio(1, 1).Sub(rare).Percent(), dice.Fraction{}.Percent())
	if want := "0 0 8.80% <0.01% >99.99% 0.00%\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
	for _, bad := range []string{"", "1/0", "1/-2", "0.5", "1e999999999"} {
		if err := new(dice.Fraction).UnmarshalText([]byte(bad)); err == nil {
			t.Errorf("read %q", bad)
		}
	}
}
