// Package focus lets a forecast say which differences between a cast's endings
// it is about to merge, so that they are not worked out in the first place.
package focus

import (
	"context"

	"github.com/thaumkit/thaumkit/dice"
)

// On is what a caller reads of the endings. M is the record of a mishap, and E an ending.
type On[M, E any] struct {
	// Condition reports whether a mishap's condition of this name is read.
	Condition func(name string) bool
	// Kind hears of each kind of creature that a mishap reaches, which a condition of that name makes one.
	Kind func(name string)
	// Mishap reports whether any of what one leaves to a table is read.
	Mishap func(M) bool
	// Timers is how long a mishap's conditions last.
	Timers bool
	// Rolls is the roll in the record of a new spell.
	Rolls bool

	// Resolved, if set, hears that an unfollowed target could not be skipped, since what it does may bear on the caster.
	Resolved func()

	// Ranged names some pools, and Start has the values that they may hold
	// in the next call. That leaves in Ends the narrower ranges for which each ending holds.
	Ranged []Pool
	Start  Ranges
	Ends   []Ranges

	// Sink, if set, takes the endings in place of the list, which then holds only their Cut.
	Sink Sink[E]

	// Repeats says that a Plan with no cue is the same in every call, as is a target with the same name, so
	// package magic may keep work in Memo.
	Repeats bool
	Memo    any
}

// A Sink is for a caller who merges endings anyway, and keeps few of their states.
type Sink[E any] interface {
	// Reset comes first, and again if the cast is to be explored anew.
	Reset()
	// Take hears of one path, whose chance is before×onward. The ending lasts only for the call.
	Take(ending *E, over *Ranges, before, onward dice.Fraction)
}

type key struct{}

// With returns a context under which endings tell apart only what is in focus.
func With[M, E any](ctx context.Context, on *On[M, E]) context.Context {
	return context.WithValue(ctx, key{}, on)
}

// From returns the context's focus, or nil if everything is read.
func From[M, E any](ctx context.Context) *On[M, E] {
	on, _ := ctx.Value(key{}).(*On[M, E])
	return on
}
