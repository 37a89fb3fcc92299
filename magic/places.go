package magic

import "github.com/thaumkit/thaumkit/dice"

// A place is where one target can stand between two steps, in all that a rule can see.
type place struct {
	branch int
	state  int // in resolution.states
	save   Save
	toll   toll // with no damage
}

func (p *place) hash() uint64 {
	const prime = 1_000_003
	h := uint64(p.branch)
	for _, n := range [...]int{p.state, p.save.Power, len(p.save.Grade), p.toll.healing} {
		h = h*prime + uint64(n)
	}
	return h
}

// places is a weighted set of them, in a fixed order. No rule sees the damage
// so far, so a step is explored once for a place, and moves all its shares.
type places struct {
	all     []place
	latest  []int // of each one's shares
	shares  []share
	weights dice.Sums // by share

	numbers, shareNumbers numbering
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

func (p *places) number(at *place) int {
	if last := len(p.all) - 1; last >= 0 && p.all[last].save.Power == at.save.Power && p.all[last] == *at {
		return last
	}
	i, seen := p.numbers.find(at.hash(), func(i int) bool { return p.all[i] == *at })
	if !seen {
		p.all, p.latest = append(p.all, *at), append(p.latest, -1)
	}
	return i
}

func (p *places) share(place, damage int) int {
	if i := p.latest[place]; i >= 0 && p.shares[i].damage == damage {
		return i
	}
	i, seen := p.shareNumbers.ofPair(place, damage)
	if !seen {
		p.shares, p.latest[place] = append(p.shares, share{place, damage, p.latest[place]}), i
	}
	return i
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
	const affected, dropped = 0, 1
	scratch.Reset()
	var hurt, healed bool
	for i, s := range p.shares {
		toll := &p.all[s.place].toll
		if hurt, healed = hurt || s.damage != 0, healed || toll.healing != 0; toll.affected {
			scratch.AddFrom(affected, &p.weights, i, certain)
		}
		if toll.dropped {
			scratch.AddFrom(dropped, &p.weights, i, certain)
		}
	}
	odds = TargetOdds{Affected: scratch.Of(affected), Dropped: scratch.Of(dropped), Damage: nothing, Healing: nothing}
	if hurt {
		odds.Damage, err = p.weights.Dist(func(i int) int { return p.shares[i].damage })
	}
	if healed && err == nil {
		odds.Healing, err = p.weights.Dist(func(i int) int { return p.all[p.shares[i].place].toll.healing })
	}
	return odds, err
}

// nothing is always 0.
var nothing, _ = new(dice.Sums).Dist(func(int) int { return 0 })
