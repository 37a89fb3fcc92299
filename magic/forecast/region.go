package forecast

import (
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/chain"
	"github.com/thaumkit/thaumkit/internal/focus"
	"github.com/thaumkit/thaumkit/magic"
)

// A region is where a stage leads from one position, for a range of points.
type region struct {
	over  focus.Ranges
	cases []rangeCase
}

// A rangeCase is the moves that are open to a part of a region, and what they add to the measures that are sums.
type rangeCase struct {
	over  focus.Ranges
	moves []move
	gains []chain.Gain
}

// A move is one result of a stage.
type move struct {
	destination
	chance dice.Fraction
}

// A destination is a position, with the points that follow from the lowest of a case.
type destination struct {
	to     *position
	points points
	happenings
}

func covers(over *focus.Ranges, has *points) bool {
	for i, r := range over {
		if has[i] < r.Lo || has[i] > r.Hi {
			return false
		}
	}
	return true
}

func lowest(over focus.Ranges) (has points) {
	for i, r := range over {
		has[i] = r.Lo
	}
	return has
}

// A survey gathers a region, as a stage is played.
type survey struct {
	over  focus.Ranges
	cases []focus.Ranges
	found []finding
	// The chance of each finding that is a move, and the amount of each that is a gain.
	chances, amounts dice.Sums

	latest    int // of the cases
	caseIndex map[focus.Ranges]int
	index     map[finding]int
}

// A finding is a move or a gain in one case.
type finding struct {
	destination
	in, measure int32
}

func (s *survey) reset(over focus.Ranges) {
	s.over, s.cases, s.found, s.latest = over, append(s.cases[:0], over), s.found[:0], 0
	s.chances.Reset()
	s.amounts.Reset()
	s.caseIndex, s.index = emptied(s.caseIndex), emptied(s.index)
	s.caseIndex[over] = 0
}

// emptied returns a map with nothing in it. Clearing one takes as long as it was ever large, so only a small one is kept.
func emptied[K comparable](m map[K]int) map[K]int {
	const small = 8
	if m == nil || len(m) > small {
		return map[K]int{}
	}
	clear(m)
	return m
}

func (s *survey) number(f finding, over *focus.Ranges) int {
	if *over != s.cases[s.latest] {
		var seen bool
		if s.latest, seen = s.caseIndex[*over]; !seen {
			s.latest, s.caseIndex[*over], s.cases = len(s.cases), len(s.cases), append(s.cases, *over)
		}
	}
	f.in = int32(s.latest)
	i, seen := s.index[f]
	if !seen {
		i, s.index[f], s.found = len(s.found), len(s.found), append(s.found, f)
	}
	return i
}

// move adds a result, whose chance is before×onward.
func (s *survey) move(over *focus.Ranges, to destination, before, onward dice.Fraction) {
	s.chances.Add(s.number(finding{destination: to}, over), before, onward)
}

func (s *survey) gain(over *focus.Ranges, measure int, chance, amount dice.Fraction) {
	if !amount.IsZero() {
		s.amounts.Add(s.number(finding{measure: int32(measure)}, over), chance, amount)
	}
}

// charge adds a cost that is paid with the chance before×onward.
func (m *model) charge(over *focus.Ranges, cost magic.Tally, before, onward dice.Fraction) {
	for _, due := range cost {
		if i := slices.IndexFunc(m.pools, func(p magic.Pool) bool { return p.Name == due.Name }); i >= 0 && due.N > 0 {
			m.survey.gain(over, sumCost+i, before, onward.Scale(due.N))
		}
	}
}

// region returns what has been found from a position. With no move, all stays as it is.
func (s *survey) region(from *position) *region {
	if !slices.ContainsFunc(s.found, func(f finding) bool { return f.to != nil }) {
		s.move(&s.over, destination{to: from, points: lowest(s.over)}, certain, certain)
	}
	r := &region{s.over, make([]rangeCase, len(s.cases))}
	for i, over := range s.cases {
		r.cases[i].over = over
	}
	for i, f := range s.found {
		if c := &r.cases[f.in]; f.to != nil {
			c.moves = append(c.moves, move{f.destination, s.chances.Of(i)})
		} else {
			c.gains = append(c.gains, chain.Gain{Measure: int(f.measure), Amount: s.amounts.Of(i)})
		}
	}
	r.cases = slices.DeleteFunc(r.cases, func(c rangeCase) bool { return len(c.moves)+len(c.gains) == 0 })
	return r
}
