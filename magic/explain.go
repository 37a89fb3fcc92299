package magic

import (
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/internal/text"
)

// An Explanation is what can be known of a cast before it is rolled.
type Explanation struct {
	Spell      string     `json:"spell"`
	Difficulty Difficulty `json:"difficulty"`
	Price      Tally      `json:"price"` // what must be affordable
	Area       Extent     `json:"area"`
	Duration   Span       `json:"duration"`
	Refusal    *Refusal   `json:"refusal,omitempty"` // why the cast would be refused, if it would
}

// Explain itemizes the cast without rolling it.
func (p Plan) Explain(state State, targets ...Target) Explanation {
	c := newCast(&p)
	defer c.free()
	err := c.begin(&state, targets)
	e := Explanation{
		Spell: c.Plan.Name, Price: c.cost(),
		Area: c.Plan.Area.Covers(), Duration: c.Plan.Duration.Lasts(),
	}
	c.copyDifficulty(&e.Difficulty)
	e.Duration.BrokenBy = copied(e.Duration.BrokenBy)
	if err != nil {
		e.Refusal = new(asRefusal(err))
	}
	return e
}

// String gives the explanation on one line.
func (e Explanation) String() string {
	if e.Refusal != nil {
		return text.Plain("refused: " + e.Refusal.Error())
	}
	parts := []string{e.Difficulty.String()}
	if price := points(e.Price); price != "" {
		parts = append(parts, "costs "+price)
	}
	return text.Plain(strings.Join(append(parts, e.Area.String(), e.Duration.String()), "; "))
}

// points lists the amounts that are not 0, as in "3 will and 1 fortitude".
func points(t Tally) string {
	var parts []string
	for _, a := range t {
		if a.N != 0 {
			parts = append(parts, strconv.Itoa(a.N)+" "+text.Pool(a.Name, a.N))
		}
	}
	return strings.Join(parts, " and ")
}
