package magictest

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/forecast"
	"github.com/thaumkit/thaumkit/magic/scene"
)

// The work that goes into one question. Past it, the question is made smaller.
const (
	steps        = 2
	loadedBudget = 200_000
	fairMoves    = 40 // tries of each move, in a count with fair dice
	playedRuns   = 30
	wrappedRuns  = 4

	fairBudget    = 200_000   // of a forecast with fair dice
	catalogBudget = 4_000_000 // of one such forecast for each spell in a catalog
	longCatalog   = 100       // spells
)

// CheckSpell holds one spell of a game, cast on a foe with the given sheet, to
// the rules forecast, upkeep, fight and declared. It returns an error that names
// each rule that is broken or cannot be checked, or else the spell's refusal.
func CheckSpell(system magic.System, order magic.Order, foe json.RawMessage) error {
	t, err := aim(system, order, magic.State{}, []scene.Actor{{Sheet: foe}})
	if err != nil {
		return err
	}
	e := newExam(1)
	e.hold(t)
	return errors.Join(append(e.broken, e.unchecked...)...)
}

// An exam holds one spell to the rules about forecasts.
type exam struct {
	budget int // of a forecast with fair dice
	wears  []wear

	done              tally
	broken, unchecked []error
}

// newExam returns the exam for one of so many spells. Those of a long catalog share the work.
func newExam(spells int) exam {
	e := exam{budget: min(fairBudget, catalogBudget/spells), wears: wears}
	if spells > longCatalog {
		e.wears = mainWears
	}
	return e
}

func (e *exam) hold(t *trial) {
	e.note("declared", "the later moments, with every part wrapped", followsWrapped(t.Case))
	var open []question
	for _, q := range questions {
		if !q.applies(t) {
			e.done[notAsked]++
		} else if err := e.fair(t, q); err != nil {
			e.unchecked = append(e.unchecked, fmt.Errorf("%s: it cannot be checked: %w", q.name, err))
		} else {
			e.note("declared", "the "+q.name+" at a table, with every part wrapped", t.playsWrapped(q))
			e.done[asked]++
			open = append(open, q)
		}
	}
	for _, w := range e.wears {
		worn, err := t.worn(w)
		if err != nil {
			e.unchecked = append(e.unchecked, fmt.Errorf("forecast: it cannot be checked %s: %w", w.name, err))
			continue
		}
		left := slices.Clone(open)
		for i := 0; i < len(loadings) && len(left) > 0; i++ {
			l, how := loadings[i].tuned(worn.Case, seedOf(t.Name+w.name)), w.name+", with loaded dice"
			loaded, err := worn.under(l.load)
			e.note("forecast", how, err)
			left = slices.DeleteFunc(left, func(q question) bool { return err != nil || e.loaded(loaded, q, l, how) })
		}
		for _, q := range left {
			e.unchecked = append(e.unchecked, fmt.Errorf("%s: it cannot be checked %s, even with loaded dice: %w", q.name, w.name, dice.ErrBudget))
		}
	}
}

// note records a rule as broken if err is not nil.
func (e *exam) note(rule, how string, err error) {
	if err != nil {
		e.broken = append(e.broken, fmt.Errorf("%s: %s: %w", rule, how, err))
	}
}

// fair checks a question with the game's own dice, over as many steps as the budget allows.
// Any one wrapper has a game ask for the whole of its roll, so all go on at once.
// It returns the refusal of a foe that a forecast does not take, such as one with no health.
func (e *exam) fair(t *trial, q question) error {
	const how = "with fair dice"
	played := false
	var refusal *magic.Refusal
	for n := steps; n > 0; n-- {
		o := forecast.Options{Budget: e.budget}
		if n == 1 && q.oneCast {
			o.Budget = fairBudget
		}
		want, err := q.ask(t.Case, n, o)
		switch {
		case tooLarge(err):
			continue
		case errors.As(err, &refusal) && refusal.Field == "targets":
			return err
		case err != nil:
			e.note(q.name, how, err)
			return nil
		case !played:
			s := q.script(t, n)
			counted, rest, err := s.count(t.table, fairMoves)
			if err == nil {
				err = want.fits(t, &s, counted, rest)
			}
			e.note(q.name, how, err)
			e.done[fairPlayed]++
			played = true
		}
		if got, err := q.ask(wrapAll(t.Case), n, o); !tooLarge(err) {
			e.note("declared", "the "+q.name+", "+how+" and every part wrapped", want.equals(got, err))
			e.done[fairWrapped]++
			break
		}
	}
	return nil
}

// loaded checks a question with loaded dice, and with each part wrapped in turn, as each
// takes the odds down a path of its own. It returns false if the question is too large.
func (e *exam) loaded(t *trial, q question, l loading, how string) bool {
	s, o := q.script(t, steps), forecast.Options{Budget: loadedBudget}
	counted, rest, errCount := s.count(t.table, l.moves)
	if errCount == nil && !rest.IsZero() && l.checks > 1 {
		return false
	}
	want, err := q.ask(t.Case, steps, o)
	if err = errors.Join(errCount, err); err != nil {
		if !tooLarge(err) {
			e.note(q.name, how, err)
		}
		return !tooLarge(err)
	}
	differences := make([]error, len(wrappers))
	for i, w := range wrappers {
		c := t.Case
		w.wrap(&c)
		if differences[i] = want.equals(q.ask(c, steps, o)); tooLarge(differences[i]) {
			return false
		}
	}
	e.note(q.name, how, want.fits(t, &s, counted, rest))
	for i, err := range differences {
		e.note("declared", "the "+q.name+", "+how+" and the "+wrappers[i].part+" wrapped", err)
	}
	if e.done[loadedWrapped] += len(wrappers); rest.IsZero() {
		e.done[loadedWhole]++
	} else {
		e.done[loadedInPart]++
	}
	return true
}
