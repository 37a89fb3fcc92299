package strain

import (
	"reflect"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// What each part reads, so that the odds can merge the rest; see [magic.Reads].

func isRead(c magic.Condition) bool {
	return c.Name == Aided || c.Name == PersistentDamage || lingers(c) || slices.Contains(helpless, c.Name)
}

// reading adds what holds of every part: of Health it reads whether any is left, and of spells those held by Concentration.
func reading(r magic.Reads) magic.Reads {
	r.Coarse = func(pool string) bool { return pool == Health }
	r.Held = func(spell *magic.Active) bool { return spell.Hold == Concentration }
	return r
}

func (*creature) Reads() magic.Reads {
	return reading(magic.Reads{Conditions: isRead, Alike: sameSheet})
}
func (*check) Reads() magic.Reads      { return reading(magic.Reads{Conditions: isRead}) }
func (*cost) Reads() magic.Reads       { return reading(magic.Reads{Total: true, Conditions: isRead}) }
func (*outlay) Reads() magic.Reads     { return reading(magic.Reads{}) }
func (*area) Reads() magic.Reads       { return reading(magic.Reads{}) }
func (*mishap) Reads() magic.Reads     { return reading(magic.Reads{Total: true}) }
func (*sustaining) Reads() magic.Reads { return reading(magic.Reads{Conditions: isRead}) }
func (h *hit) Reads() magic.Reads      { return reading(magic.Reads{Total: true, Alike: h.alike}) }
func (m *mend) Reads() magic.Reads     { return reading(magic.Reads{Alike: m.alike}) }
func (*assist) Reads() magic.Reads     { return reading(magic.Reads{Total: true, Conditions: isRead}) }
func (*duration) Reads() magic.Reads   { return reading(magic.Reads{Conditions: isRead}) }

// sameSheet compares the dice apart, since they keep their odds in a cache. A target rolls on no table of surges.
func sameSheet(a, b *magic.Actor) bool {
	x, okA := magic.As[*creature](a.Creature)
	y, okB := magic.As[*creature](b.Creature)
	if !okA || !okB || x == y {
		return okA && okB
	}
	bare := func(r Rules) Rules {
		r.Die, r.Mishaps, r.SchoolMishaps = nil, nil, nil
		return r
	}
	return x.die.expr.Equal(y.die.expr) && reflect.DeepEqual(&x.Caster, &y.Caster) && reflect.DeepEqual(bare(x.rules), bare(y.rules))
}

// alike is false where hits are shared out in order, or some are spared by name.
func (w *working) alike(_, _ *magic.Actor) bool { return !w.shared && len(w.spare) == 0 }

// isOwn reports whether these rules made a part of a Plan.
func isOwn(part any) bool {
	if s, ok := part.(*sustaining); ok {
		part = s.Duration
	}
	switch part.(type) {
	case *check, *cost, *mishap, *duration, *creature:
		return true
	}
	return false
}
