package magic

import (
	"slices"

	"github.com/thaumkit/thaumkit/dice"
)

// A place is where one target can stand between two steps, in all that a rule can see:
// its state, its Save and its toll but for the damage. As plain numbers it is quick to find.
type place struct {
	branch         int
	state          int // in the fold's states
	power, healing int
	facts          facts
}

// facts holds some flags, above them the number of a Save's grade, and above that the toll's offers.
type facts uint64

const (
	isAvoided facts = 1 << iota
	isEscaped
	isAffected
	isDropped

	gradeShift, offersShift = 4, 32
)

func (f facts) when(set bool) facts {
	if set {
		return f
	}
	return 0
}

func (p *place) hash() uint64 {
	const prime = 1_000_003
	return (((uint64(p.branch)*prime+uint64(p.state))*prime+uint64(p.power))*prime+uint64(p.healing))*prime + uint64(p.facts)
}

// usualGrades have the same numbers in every fold. A game's own follow them.
var usualGrades = []Grade{"", Failure, Success, CriticalFailure, CriticalSuccess}

// note puts a target's Save and toll in a place.
func (f *fold) note(p *place, t *Actor) {
	grade := slices.Index(f.grades, t.Save.Grade)
	if grade < 0 {
		grade, f.grades = len(f.grades), append(f.grades, t.Save.Grade)
	}
	p.power, p.healing = t.Save.Power, t.toll.healing
	p.facts = isAvoided.when(t.Save.Avoided) | isEscaped.when(t.Save.Escaped) | isAffected.when(t.toll.affected) | isDropped.when(t.toll.dropped) |
		facts(grade)<<gradeShift | facts(t.toll.offers)<<offersShift
}

// recall returns the Save and the toll of a place.
func (f *fold) recall(p *place) (Save, toll) {
	grade := f.grades[uint32(p.facts)>>gradeShift]
	return Save{Grade: grade, Avoided: p.facts&isAvoided != 0, Escaped: p.facts&isEscaped != 0, Power: p.power},
		toll{affected: p.facts&isAffected != 0, dropped: p.facts&isDropped != 0, healing: p.healing, offers: int(p.facts >> offersShift)}
}

// places is a weighted set of them, in a fixed order. No rule sees the damage
// so far, so a step is explored once for a place, and moves all its shares.
type places struct {
	all     []place
	latest  []int // of each one's shares
	shares  []share
	weights dice.Sums // by share

	numbers, shareNumbers numbering
	place, bin            stride
}

// A share is the part of a place's chance in which the target has taken so much damage.
type share struct {
	place, damage int
	earlier       int // the place's share before this one, or -1
}

func (p *places) reset() {
	p.all, p.latest, p.shares = p.all[:0], p.latest[:0], p.shares[:0]
	p.weights.Reset()
	p.numbers.reset()
	p.shareNumbers.reset()
}

// A stride guesses the next number from the last two. Paths come in the order of their dice, so it is often right.
type stride struct{ last, step int }

func (s *stride) guess() int { return s.last + s.step }

func (s *stride) to(i int) int {
	s.last, s.step = i, i-s.last
	return i
}

func (p *places) number(at *place) int {
	if i := p.place.guess(); uint(i) < uint(len(p.all)) && p.all[i] == *at {
		return p.place.to(i)
	}
	i, seen := p.numbers.find(at.hash(), func(i int) bool { return p.all[i] == *at })
	if !seen {
		p.all, p.latest = append(p.all, *at), append(p.latest, -1)
	}
	return p.place.to(i)
}

func (p *places) share(place, damage int) int {
	if i := p.latest[place]; i >= 0 && p.shares[i].damage == damage {
		return i
	} else if i = p.bin.guess(); uint(i) < uint(len(p.shares)) && p.shares[i].place == place && p.shares[i].damage == damage {
		return p.bin.to(i)
	}
	i, seen := p.shareNumbers.ofPair(place, damage)
	if !seen {
		p.shares, p.latest[place] = append(p.shares, share{place, damage, p.latest[place]}), i
	}
	return p.bin.to(i)
}

// move adds the shares of one of the places before, which go on with some chance and take more damage. It returns how many.
func (p *places) move(to *place, before *places, from, damage int, chance dice.Fraction) (moved int) {
	place := p.number(to)
	for i := before.latest[from]; i >= 0; i = before.shares[i].earlier {
		p.weights.AddFrom(p.share(place, min(before.shares[i].damage+damage, MaxPoints)), &before.weights, i, chance)
		moved++
	}
	return moved
}

// chance returns that of one place.
func (p *places) chance(place int) (sum dice.Fraction) {
	for i := p.latest[place]; i >= 0; i = p.shares[i].earlier {
		sum = sum.Add(p.weights.Of(i))
	}
	return sum
}

// odds reads off the tolls. Whatever chance the places lack is that of no toll. It overwrites scratch.
func (p *places) odds(scratch *dice.Sums) (odds TargetOdds, err error) {
	scratch.Reset()
	var hurt, healed bool
	for i, s := range p.shares {
		at := &p.all[s.place]
		hurt, healed = hurt || s.damage != 0, healed || at.healing != 0
		for bin, fact := range [...]facts{isAffected, isDropped} {
			if at.facts&fact != 0 {
				scratch.AddFrom(bin, &p.weights, i, certain)
			}
		}
	}
	odds = TargetOdds{Affected: scratch.Of(0), Dropped: scratch.Of(1), Damage: nothing, Healing: nothing}
	if hurt {
		odds.Damage, err = p.weights.Dist(func(i int) int { return p.shares[i].damage })
	}
	if healed && err == nil {
		odds.Healing, err = p.weights.Dist(func(i int) int { return p.all[p.shares[i].place].healing })
	}
	return odds, err
}

// nothing is always 0.
var nothing, _ = new(dice.Sums).Dist(func(int) int { return 0 })
