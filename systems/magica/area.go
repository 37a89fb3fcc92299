package magica

import (
	"fmt"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

func inches(n int) space.Length { return space.Inches.Of(float64(n)) }

// beyond reports whether a distance is more than n inches, forgiving the rounding of a map.
func beyond(distance space.Length, n int) bool { return distance.In(space.Inches) > float64(n)+1e-6 }

func (w *weave) area() (magic.Area, error) {
	s := w.school
	e := magic.Extent{Range: inches(w.reach), Fades: true, Targets: s.Targets}
	e.Friendly = s.Helpful || w.sum.Heal.any() || w.sum.Wards.any()
	switch {
	case s.is(Self):
		return magic.Extent{Self: true}, nil
	case s.is(Attack):
		e.Targets = max(s.Targets, 1)
	case s.is(Sphere):
		radius := s.Size + w.Grow
		e.Shape, e.FromCaster = space.Shape{Kind: space.Sphere, Size: inches(radius)}, w.Centered
		if radius > w.reach {
			e.Text = fmt.Sprintf("%v, fading %v from the caster", e.Shape, e.Range)
		}
	case s.is(Line):
		length := s.Size + 2*w.Grow
		e.Shape = space.Shape{Kind: space.Line, Size: inches(length)}
		return e, w.fitLine(length)
	}
	return e, nil
}

// fitLine refuses a line that does not have both ends in range.
func (w *weave) fitLine(length int) error {
	if length > 2*w.reach {
		field := "casting.grow"
		if w.school.Size > 2*w.reach {
			field = "spell.school"
		}
		return magic.Refuse(magic.OutOfReach, field, "shorten it, or learn more schools",
			"a line of %v cannot have both ends within %v", inches(length), inches(w.reach))
	}
	if beyond(w.FarEnd, w.reach) {
		return magic.Refuse(magic.OutOfReach, "casting.farEnd", "move closer",
			"%v is past the caster's range of %v", w.FarEnd.Or(space.Inches), inches(w.reach))
	}
	return nil
}
