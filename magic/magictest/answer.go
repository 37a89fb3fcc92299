package magictest

import (
	"fmt"
	"maps"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic/forecast"
)

// figures are chances by name, such as "will=3".
type figures map[string]dice.Fraction

// An answer is what a forecast says.
type answer struct {
	seen  figures // what the end of a run at a table shows
	other figures // the rest, which only another forecast has
	cut   dice.Fraction
}

func newAnswer(r forecast.Risks, cut dice.Fraction) answer {
	a := answer{figures{"mishap": r.AnyMishap, "death": r.Death, "dying": r.Dying}, figures{"wound": r.Wound, "runs dry": r.RunsDry}, cut}
	for pool, d := range r.Pools {
		for value, p := range d.All() {
			a.seen[fmt.Sprintf("%s=%d", pool, value)] = p
		}
	}
	for pool, mean := range r.MeanCost {
		a.other["the mean cost in "+pool] = mean
	}
	return a
}

func names[A, B any](a map[string]A, b map[string]B) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
}

// fits compares a forecast with a count at a table, and with seeded play if that count left some weight out.
func (a answer) fits(t *trial, s *script, counted figures, rest dice.Fraction) error {
	for _, name := range names(a.seen, counted) {
		if !within(a.seen[name], a.cut, counted[name], rest) {
			return fmt.Errorf("it gives %v to %s; the count gives %v, with %v not counted", a.seen[name], name, counted[name], rest)
		}
	}
	if rest.IsZero() {
		return nil
	}
	played, err := s.play(t.table, playedRuns)
	if err != nil {
		return err
	}
	for _, name := range names(a.seen, played) {
		if share := float64(played[name]) / playedRuns; !plausible(a.seen[name], a.cut, share, playedRuns) {
			return fmt.Errorf("it gives %v to %s, and %d runs give %.4f", a.seen[name], name, playedRuns, share)
		}
	}
	return nil
}

// equals compares a forecast with one of the same question that relies less on what the parts declare.
func (a answer) equals(b answer, err error) error {
	if err != nil {
		return err
	}
	cut, pairs := a.cut.Add(b.cut), [][2]figures{{a.seen, b.seen}}
	if cut.IsZero() { // a cut does not bound a mean
		pairs = append(pairs, [2]figures{a.other, b.other})
	}
	for _, pair := range pairs {
		for _, name := range names(pair[0], pair[1]) {
			if want, got := pair[0][name], pair[1][name]; !within(want, cut, got, dice.Fraction{}) {
				return fmt.Errorf("it gives %v to %s, and with nothing wrapped %v", got, name, want)
			}
		}
	}
	return nil
}
