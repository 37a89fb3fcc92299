package pugmire

import (
	"reflect"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// What each part reads, so that the odds can merge the rest; see [magic.Reads].

func (c *creature) Reads() magic.Reads {
	disables := func(cond magic.Condition) bool { return slices.Contains(c.disabling, cond.Name) }
	return magic.Reads{Conditions: disables, Coarse: coarse, Alike: sameSheet, HurtAlike: anyTwo}
}

func (*check) Reads() magic.Reads    { return magic.Reads{Coarse: coarse} }
func (*price) Reads() magic.Reads    { return magic.Reads{Coarse: coarse} }
func (*duration) Reads() magic.Reads { return magic.Reads{Coarse: coarse} }

func (e *effect) Reads() magic.Reads {
	return magic.Reads{Coarse: coarse, Alike: anyTwo, HurtAlike: func(_, _ *magic.Actor) bool { return e.Heal == nil }}
}

func coarse(pool string) bool { return pool == Stamina || pool == SpellPoints }

func sameSheet(a, b *magic.Actor) bool { return reflect.DeepEqual(sheetOf(a), sheetOf(b)) }

func anyTwo(_, _ *magic.Actor) bool { return true }
