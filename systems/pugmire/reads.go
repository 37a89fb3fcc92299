package pugmire

import (
	"reflect"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// What each part reads, so that the odds can merge the rest; see [magic.Reads].

func (c *creature) Reads() magic.Reads {
	return magic.Reads{Conditions: func(cond magic.Condition) bool { return slices.Contains(c.disabling, cond.Name) }, Alike: sameSheet, HurtAlike: anyTwo}
}

func (*check) Reads() magic.Reads    { return magic.Reads{} }
func (*price) Reads() magic.Reads    { return magic.Reads{} }
func (*duration) Reads() magic.Reads { return magic.Reads{} }

func (e *effect) Reads() magic.Reads {
	if e.Heal != nil {
		return magic.Reads{Alike: anyTwo}
	}
	return magic.Reads{Alike: anyTwo, HurtAlike: anyTwo}
}

func sameSheet(a, b *magic.Actor) bool { return reflect.DeepEqual(sheetOf(a), sheetOf(b)) }

func anyTwo(_, _ *magic.Actor) bool { return true }
