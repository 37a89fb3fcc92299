package openadventure

import (
	"fmt"
	"sync/atomic"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

const (
	minActionScore = 2
	// maxActionScore is 250 dice. A higher score rolls the same.
	maxActionScore = 1000
)

// ActionDice returns the exploding dice for an Action Score, or nil below 2,
// where nothing can be attempted. Past 14 the book's chart is continued, up to 1,000.
func ActionDice(score int) *dice.Expr { return diceFor(score).expr }

// actionDice is one row of the chart. The zero value cannot attempt.
type actionDice struct {
	expr  *dice.Expr
	count int // which is also the total of a critical failure
	label string
}

var (
	noDice actionDice
	// chart fills as it is used. Sharing a row shares the odds worked out for it.
	chart [maxActionScore + 1]atomic.Pointer[actionDice]
)

func diceFor(score int) *actionDice {
	if score < minActionScore {
		return &noDice
	}
	score = min(score, maxActionScore)
	if row := chart[score].Load(); row != nil {
		return row
	}
	steps := score - minActionScore
	sides := make([]int, steps/4+1)
	for i := range sides {
		sides[i] = 6
	}
	sides[len(sides)-1] += 2 * (steps % 4)
	chart[score].CompareAndSwap(nil, &actionDice{dice.Exploding(sides...), len(sides), diceLabel(len(sides)-1, sides[len(sides)-1])})
	return chart[score].Load()
}

// diceLabel writes some d6s and one last die as the chart does, as in "2d6!+d8!".
func diceLabel(sixes, last int) string {
	switch {
	case sixes == 0:
		return fmt.Sprintf("d%d!", last)
	case last == 6:
		return fmt.Sprintf("%dd6!", sixes+1)
	case sixes == 1:
		return fmt.Sprintf("d6!+d%d!", last)
	}
	return fmt.Sprintf("%dd6!+d%d!", sixes, last)
}

// enough is the lowest total that passes a DS.
func (d *actionDice) enough(ds int) int { return max(ds, d.count+1) }

func (d *actionDice) grade(total, ds int) magic.Grade {
	if d.count > 0 && total == d.count {
		return magic.CriticalFailure
	}
	return magic.GradeOf(total >= d.enough(ds))
}

// reading is how much of a check's total a rule reads. Less is quicker in the odds.
type reading int

const (
	passOrFail reading = iota
	wholeTotal
)

// test makes one of a creature's own checks, puts it on record, and returns its
// grade and the total less the DS. With no dice it fails on a total of 0.
func (d *actionDice) test(a *magic.Actor, name string, ds int, read reading) (magic.Grade, int) {
	total, enough := 0, d.enough(ds)
	switch {
	case d.expr == nil:
	case read == passOrFail:
		total = a.Dice().Until(name, d.expr, enough, func(total int) int { return min(total/enough, 1) })
	default:
		total = a.Dice().Total(name, d.expr)
	}
	grade := d.grade(total, ds)
	a.Tested(name, total, ds, grade)
	return grade, total - ds
}
