package magic

import (
	"cmp"
	"slices"
)

// A Loss is points that a creature is about to lose.
type Loss struct {
	Pool  string   `json:"pool,omitempty"` // empty for the pool that the creature's game hurts by default
	N     int      `json:"n"`
	Cause Cause    `json:"cause,omitempty"`
	Type  string   `json:"type,omitempty"` // such as "fire"
	Tags  []string `json:"tags,omitempty"` // such as "nonlethal"; each game lists its own
	By    string   `json:"by,omitempty"`   // who deals it, if not the caster; see [Timing.AtSource]

	steps     []Amount // from the dice to accounted
	accounted int      // N, when it was last known how it came about
	offered   bool     // as a Blow
}

// Is reports whether word is the loss's type or one of its tags.
func (l Loss) Is(word string) bool { return l.Type == word || slices.Contains(l.Tags, word) }

// A Cause is why points are lost. Games defend against some causes and not others.
type Cause string

// The causes of a [Loss].
const (
	Harm     Cause = ""         // damage from a spell, a weapon or the world
	Payment  Cause = "payment"  // the cost of a cast or of an action
	Backlash Cause = "backlash" // the creature's own magic gone wrong
)

// Words lists the causes that have a spelling.
func (Cause) Words() []string { return []string{"payment", "backlash"} }

// Unnamed is the step of a loss that a rule took without [Actor.Step].
const Unnamed = "other"

// Step changes a loss to n points, or to 0 if n is less, and names the reason,
// such as "save" or "armor". The steps go on record with the loss, and add up
// to it. For a loss that has no points yet, the step is where they come from.
func (a *Actor) Step(loss *Loss, name string, n int) {
	n = min(max(n, 0), MaxPoints)
	if n != loss.N && !a.Cast.quiet {
		loss.steps, loss.accounted = a.Cast.working(loss, Amount{name, n - loss.N}), n
	}
	loss.N = n
}

// working returns steps that add up to a loss's N, and then any more.
func (c *Cast) working(l *Loss, more ...Amount) []Amount {
	var room [8]Amount
	steps, from := append(room[:0], l.steps...), l.accounted
	if len(steps) == 0 {
		if from = cmp.Or(from, l.N); from != 0 {
			steps = append(steps, Amount{"damage", from})
		}
	}
	if from != l.N {
		steps = append(steps, Amount{Unnamed, l.N - from})
	}
	return c.slabs.amounts.copy(append(steps, more...))
}

// changed reports whether the loss is other than it began.
func (l *Loss) changed() bool { return len(l.steps) > 0 || l.accounted != 0 && l.accounted != l.N }

// Lose puts a loss through the creature's defenses, and returns what got
// through. A loss of 0 or less takes nothing.
func (a *Actor) Lose(loss Loss) int {
	if loss.N <= 0 {
		return a.Deduct(loss)
	}
	if loss.N = min(loss.N, MaxPoints); len(loss.steps) == 0 {
		loss.accounted = loss.N
	}
	harmed := a.harmed(loss.Cause)
	if harmed && a.Cast.reactive {
		a.Offer(Blow, &loss)
	}
	n := min(max(a.Creature.Take(a, loss), 0), MaxPoints)
	if harmed {
		a.toll.damage = min(a.toll.damage+n, MaxPoints)
	}
	if loss.N = n; harmed && n > 0 && a.Cast.reactive {
		a.Offer(Hurt, &loss)
	}
	return n
}

func (a *Actor) harmed(cause Cause) bool { return cause == Harm && a.Cast.resolving == a }

// Deduct takes points from a pool with no defense, and returns how many it
// held to give. A pool stops at 0, and one that rises gains the points. A loss
// from a pool that the state lacks is put on record for the host, and so is
// one that its steps have brought to nothing.
func (a *Actor) Deduct(loss Loss) int {
	loss.N = max(loss.N, 0)
	var steps []Amount
	if !a.Cast.quiet && loss.changed() {
		steps = a.Cast.working(&loss)
	}
	if loss.N == 0 {
		if steps != nil {
			a.record(Event{Kind: Absorbed, Name: loss.Pool, Text: loss.Type, Steps: steps})
		}
		return 0
	}
	p := poolIn(a.State.Pools, loss.Pool)
	if p == nil {
		a.record(Event{Kind: Untracked, Name: loss.Pool, N: loss.N, Text: loss.Type, Steps: steps})
		return 0
	}
	moved, left := a.move(p, -loss.N)
	if !a.Cast.quiet {
		kind := Lost
		if loss.Cause == Payment {
			kind = Paid
		}
		a.record(Event{Kind: kind, Name: p.Name, N: loss.N, Left: left, Text: loss.Type, Steps: steps})
	}
	if a.harmed(loss.Cause) && left == 0 && !p.Rises {
		a.toll.dropped = true
	}
	return -moved
}
