package dice_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/thaumkit/thaumkit/dice"
)

func TestQuantityJSON(t *testing.T) {
	for _, c := range []struct{ given, want string }{
		{`3`, `3`}, {`-2`, `-2`}, {`"38"`, `38`}, {`"1 + 2"`, `3`}, {`"0d6"`, `0`},
		{`"d6"`, `"1d6"`}, {`" 2D6 + 1 "`, `"2d6+1"`}, {`"1d4-2"`, `"1d4-2"`}, {`"2+1d8+1d8"`, `"2d8+2"`}, {`"d%"`, `"1d100"`},
		{`"1d6+1d4"`, "dice of one size"}, {`"4-1d4"`, "dice of one size"}, {`"1d6!"`, "dice of one size"},
		{`"2d6kh1"`, "dice of one size"}, {`"1d6+@will"`, "dice of one size"}, {`"1d4 rounds"`, "dice of one size"},
		{`"101d6"`, "too large"}, {`"1d101"`, "too large"}, {`5000000000`, "too large"}, {`1.5`, "whole number"}, {`true`, "whole number"},
	} {
		var q dice.Quantity
		err := json.Unmarshal([]byte(c.given), &q)
		if got, _ := json.Marshal(q); err == nil && string(got) != c.want || err != nil && (len(c.want) < 9 || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s gives %s, %v; want %s", c.given, got, err, c.want)
		}
	}
}

func TestEveryQuantitySurvivesText(t *testing.T) {
	for sides := 1; sides <= 100; sides++ {
		for _, n := range []int{1, 2, 100} {
			for _, plus := range []int{0, 7, -7, math.MaxInt32, -math.MaxInt32} {
				q, back := dice.QuantityOf(n, sides, plus), dice.Quantity(0)
				if a, b, c := q.Parts(); a != n || b != sides || c != plus {
					t.Fatalf("%dd%d%+d has the parts %d, %d, %d", n, sides, plus, a, b, c)
				}
				if err := back.UnmarshalText([]byte(q.String())); err != nil || back != q {
					t.Fatalf("%v comes back as %v, %v", q, back, err)
				}
			}
		}
	}
}

func TestRollingQuantities(t *testing.T) {
	d4, d6 := dice.QuantityOf(1, 4, 0), dice.QuantityOf(1, 6, 0)
	for _, c := range []struct {
		parts []dice.Quantity
		faces []int
		want  int
	}{
		{nil, nil, 0},
		{[]dice.Quantity{2, 3}, nil, 5},
		{[]dice.Quantity{1, d6, 0, d6, d4}, []int{6, 5, 4}, 16},
		{[]dice.Quantity{dice.QuantityOf(1, 4, -3)}, []int{1}, 0},
	} {
		script := dice.Faces(c.faces...)
		r := dice.NewRoller(script)
		if got := r.Quantity("", c.parts...); got != c.want || r.Err() != nil || script.Done() != nil {
			t.Errorf("%v gives %d, %v, %v; want %d", c.parts, got, r.Err(), script.Done(), c.want)
		}
	}
	for _, bad := range []dice.Quantity{dice.QuantityOf(1, 0, 0), dice.QuantityOf(-1, 6, 0), 1 << 40, math.MinInt64} {
		r := dice.NewRoller(dice.New(1))
		r.Quantity("", bad)
		if _, err := json.Marshal(bad); r.Err() == nil || err == nil {
			t.Errorf("%v is rolled with %v, and marshaled with %v", bad, r.Err(), err)
		}
	}
}

func ExampleQuantity() {
	var fixed, rolled dice.Quantity = 2, dice.QuantityOf(1, 6, 1)
	r := dice.NewRoller(dice.Faces(4))
	fmt.Println(fixed, rolled, r.Quantity("healing", fixed, rolled))
	// Output: 2 1d6+1 7
}
