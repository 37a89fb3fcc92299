package magic

import (
	"github.com/thaumkit/thaumkit/dice"
)

// An Actor is a creature during a cast, as the rules see it. They read its
// State freely, and change it only through these methods, which leave the
// caller's State untouched and put each change on record.
type Actor struct {
	Target
	Before State // as it was when the cast began
	Save   Save  // its latest in this cast
	Cast   *Cast

	toll     toll
	recalled []recalled
	standing []string // the reactions that it casts unasked; nil if it has not said
}

// Dice returns the dice of the cast.
func (a *Actor) Dice() *dice.Roller { return a.Cast.Dice }

// Heal gives points back by the rules of the creature's game; see [Healer]. An
// empty pool is the one that the game hurts by default.
func (a *Actor) Heal(pool string, n int) {
	if healer, ok := As[Healer](a.Creature); ok {
		healer.Heal(a, pool, n)
		return
	}
	if pool == "" && len(a.State.Pools) > 0 {
		pool = a.State.Pools[0].Name
	}
	a.Restore(pool, n)
}

// Restore gives points back to a pool, up to its maximum, and returns how many fit.
func (a *Actor) Restore(pool string, n int) int {
	p := poolIn(a.State.Pools, pool)
	if n <= 0 {
		return 0
	} else if p == nil {
		a.record(Event{Kind: Untracked, Name: pool, N: -n})
		return 0
	}
	moved, left := a.move(p, n)
	if moved > 0 {
		a.record(Event{Kind: Restored, Name: pool, N: moved, Left: left})
	}
	if a.Cast.resolving == a && !p.PerTurn {
		a.toll.healing = min(a.toll.healing+moved, MaxPoints)
	}
	return moved
}

// move changes a pool for the better by n, and returns how far it went and where it stopped.
func (a *Actor) move(p *Pool, n int) (moved, left int) {
	sign := 1
	if p.Rises {
		sign = -1
	}
	if n = min(max(n, -MaxPoints), MaxPoints); a.Cast.focus != nil {
		a.foresee(p.Name, n, p.ceiling())
		p = poolIn(a.State.Pools, p.Name)
	}
	left = min(max(p.Value+sign*n, 0), p.ceiling())
	if left != p.Value {
		a.State.Pools = a.Cast.slabs.pools.copy(a.State.Pools)
		poolIn(a.State.Pools, p.Name).Value = left
	}
	return sign * (left - p.Value), left
}

// Resize adds n to a pool's maximum, and brings its value down to fit.
func (a *Actor) Resize(pool string, n int) {
	if n == 0 {
		return
	}
	if p, ok := a.State.Pool(pool); ok {
		p.Max = min(max(p.Max+min(max(n, -MaxPoints), MaxPoints), -MaxPoints), MaxPoints)
		a.foresee(pool, 0, p.ceiling())
		p.Value = min(a.State.Points(pool), p.ceiling())
		a.State = a.State.WithPools(p)
		a.record(Event{Kind: Resized, Name: pool, N: n, Left: max(p.Max, 0)})
	}
}

// SetPool adds or replaces a pool, with nothing put on record. It suits per-turn pools.
func (a *Actor) SetPool(p Pool) {
	if i := a.ranged(p.Name); i >= 0 {
		a.Cast.ranges[i].Fixed = true
	}
	if old, ok := a.State.Pool(p.Name); !ok || old != p {
		a.Cast.Fail(p.validate())
		a.State = a.State.WithPools(p)
	}
}

// Muster readies the creature for an encounter. It hears [Joining], and its
// spells and conditions shift the maximums of the pools that this adds.
func (a *Actor) Muster() {
	a.Cast.Fail(a.Creature.Hear(a, Moment{Kind: Joining}))
	shift := func(by Amount) {
		if poolIn(a.Before.Pools, by.Name) == nil {
			a.Resize(by.Name, by.N)
		}
	}
	for i := range a.State.Active {
		shift(a.State.Active[i].Shift)
	}
	for i := range a.State.Conditions {
		shift(a.State.Conditions[i].Shift)
	}
}

// End ends one of the creature's active spells. The conditions that it kept up
// on the creatures in this cast end as the cast does; the [Ended] event tells
// the host to end those on anyone else, as a scene does.
func (a *Actor) End(id int, why string) {
	i := a.State.spell(id)
	if i < 0 {
		return
	}
	all := a.State.Active
	a.State.Active = without(all, i)
	a.record(Event{Kind: Ended, Name: all[i].Name, N: id, Text: why})
	a.Resize(all[i].Shift.Name, -all[i].Shift.N)
	a.Cast.ended = append(a.Cast.ended, SpellRef{a.Name, id})
}

// without returns a list less one item. It shares the rest where it can, so ending many spells in turn copies none.
func without[T any](all []T, i int) []T {
	switch {
	case len(all) == 1:
		return nil
	case i == 0:
		return all[1:]
	}
	return append(all[:i:i], all[i+1:]...)
}

// keep stores a spell's record, new or changed.
func (a *Actor) keep(spell *Active) {
	all := a.State.Active
	spell.BrokenBy = copied(spell.BrokenBy) // it may be the Plan's
	if i := a.State.spell(spell.ID); i >= 0 {
		a.State.Active = copied(all)
		a.State.Active[i] = *spell
		a.reshift(spell.Shift, all[i].Shift)
		return
	}
	a.State.Active = make([]Active, len(all)+1)
	a.State.Active[copy(a.State.Active, all)] = *spell
	a.State.LastID = max(a.State.LastID, spell.ID)
	if spell.Delayed {
		a.record(Event{Kind: Started, Name: spell.Name, N: spell.ID, Text: string(Delayed)})
	} else if !spell.Casting {
		a.record(Event{Kind: Started, Name: spell.Name, N: spell.ID})
	}
	a.Resize(spell.Shift.Name, spell.Shift.N)
}

// Tested puts one of the creature's own rolls on record, such as a save.
func (a *Actor) Tested(name string, total, against int, grade Grade) {
	a.record(Event{Kind: Tested, Name: name, N: total, Against: against, Grade: grade})
}

// Opposed puts on record the degrees that decided an opposed roll: the
// creature's own and its opponent's, negative for degrees of failure.
func (a *Actor) Opposed(name string, own, theirs int, won bool) {
	a.record(Event{Kind: Opposed, Name: name, N: own, Against: theirs, Grade: GradeOf(won)})
}

// Note puts on record a fact for the host, which the rules leave to the table.
// Name is a short fixed word for programs, n is any number that goes with it,
// and text is for people; a "%d" in it stands for n.
func (a *Actor) Note(name string, n int, text string) {
	a.record(Event{Kind: Noted, Name: name, N: n, Text: text})
}

func (a *Actor) record(e Event) {
	if c := a.Cast; !c.quiet {
		e.Actor = a.Name
		if t := c.resolving; t != nil && t != a && (e.Kind == Tested || e.Kind == Opposed || e.Kind == Noted || e.Kind == Chose) {
			e.Target = t.Name
		}
		c.events = append(c.events, e)
	}
}
