package pugmire

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// An Improvement is one way to empower a [Spell]. It has either a Total or an Add.
// The rest say what it changes, each time that it is taken.
type Improvement struct {
	Name       string `json:"name" required:"true" doc:"As a casting names it"`
	Text       string `json:"text,omitempty" doc:"What it does, for the game master"`
	Total      int    `json:"total,omitempty" maximum:"100" doc:"The cost and magnitude, in place of the spell's own"`
	Add        int    `json:"add,omitempty" maximum:"100" doc:"What it adds to the cost and magnitude"`
	Repeatable bool   `json:"repeatable,omitempty" doc:"An improvement that adds can be taken more than once"`

	Range   space.Length `json:"range,omitzero" doc:"Added to the range"`
	Size    space.Length `json:"size,omitzero" doc:"Added to the shape's length or radius"`
	Targets int          `json:"targets,omitempty" doc:"Added to the number of targets"`
	Turns   int          `json:"turns,omitempty" maximum:"1000000" doc:"Added to the duration"`
	Dice    *dice.Expr   `json:"dice,omitempty" doc:"Added to the first effect that has damage or healing"`

	Effects  []Effect `json:"effects,omitempty" doc:"More effects"`
	Replaces bool     `json:"replaces,omitempty" doc:"Its effects take the place of the spell's own"`
}

// Validate refuses an improvement that does not have exactly one price.
func (i Improvement) Validate() error {
	return cmp.Or(
		magic.RefuseIf((i.Total > 0) == (i.Add > 0), "add", "give either total or add", "an improvement has one price"),
		magic.RefuseIf(unbound(i.Dice), "dice", "write a number", "they have a variable"),
	)
}

// maxImprovements is far above any spell's list.
const maxImprovements = 100

func (s Spell) improvementNames() []string {
	names := make([]string, len(s.Improvements))
	for i := range names {
		names[i] = s.Improvements[i].Name
	}
	return names
}

func (s Spell) validateImprovements() error {
	if len(s.Improvements) > maxImprovements {
		return magic.Refuse(magic.TooLarge, "improvements", "list fewer", "there are more than %d", maxImprovements)
	}
	names := s.improvementNames()
	rolls := slices.ContainsFunc(s.Effects, Effect.rolls) ||
		slices.ContainsFunc(s.Improvements, func(i Improvement) bool { return slices.ContainsFunc(i.Effects, Effect.rolls) })
	for n := range s.Improvements {
		i := &s.Improvements[n]
		if refusal, ok := errors.AsType[*magic.Refusal](cmp.Or(
			magic.RefuseIf(magic.Find(i.Name, names[:n]) >= 0, "name", "keep one", "it is given twice"),
			magic.RefuseIf(!i.Range.IsZero() && s.Range.IsZero(), "range", leaveOut, "the spell has no range to add to"),
			magic.RefuseIf(!i.Size.IsZero() && s.Shape.Kind == "", "size", leaveOut, "the spell has no shape"),
			magic.RefuseIf(i.Targets > 0 && (s.Shape.Kind != "" || s.Reach == Self), "targets", leaveOut, "the spell does not choose its targets"),
			magic.RefuseIf(i.Turns > 0 && s.Permanent, "turns", leaveOut, "the spell is permanent"),
			magic.RefuseIf(i.Dice != nil && !rolls, "dice", leaveOut, "the spell has no damage or healing"),
		)); ok {
			refusal.Field = "improvements[" + strconv.Itoa(n) + "]." + refusal.Field
			return refusal
		}
	}
	return nil
}

func (e Effect) rolls() bool { return e.Damage != nil || e.Heal != nil }

// Empower returns the spell as it is cast with the named improvements, with its
// final Magnitude and no Improvements left. Their order makes no difference.
// Whether a caster can reach that magnitude is for [Rules.Plan] to say.
func (s Spell) Empower(improvements ...string) (Spell, error) {
	s, _, err := s.empower(improvements)
	return s, err
}

// A pick is an improvement and how many times it is taken.
type pick struct {
	*Improvement
	times int
}

func (s Spell) empower(names []string) (Spell, []pick, error) {
	s, err := magic.Clean("spell", s)
	if err != nil {
		return Spell{}, nil, err
	}
	picks, err := s.pick(names)
	if err != nil {
		return Spell{}, nil, err
	}
	s.Improvements = nil
	s.Range, s.Shape = s.Range.Or(space.Feet), s.Shape.Or(space.Feet)
	if slices.ContainsFunc(picks, func(p pick) bool { return p.Replaces }) {
		s.Effects = nil
	}
	if s.Magnitude = s.magnitudeWith(picks); s.Magnitude > maxMagnitude {
		return Spell{}, nil, magic.Refuse(magic.TooLarge, "casting.improvements", "take fewer", "%s comes to magnitude %d", s.Name, s.Magnitude)
	}
	for _, p := range picks {
		s.grow(p)
	}
	if len(s.Effects) > magic.MaxScore {
		return Spell{}, nil, magic.Refuse(magic.TooLarge, "casting.improvements", "take fewer", "%s comes to more than %d effects", s.Name, magic.MaxScore)
	}
	for _, p := range picks {
		if err := s.addDice(p); err != nil {
			return Spell{}, nil, err
		}
	}
	s.Text = s.fill(s.Text)
	for i := range s.Effects {
		e := &s.Effects[i]
		e.Text, e.PassText = s.fill(e.Text), s.fill(e.PassText)
	}
	return s, picks, nil
}

// magnitudeWith is a flat total, or else the spell's own magnitude, plus all that is added.
func (s Spell) magnitudeWith(picks []pick) int {
	base, added := s.Magnitude, 0
	for _, p := range picks {
		base, added = cmp.Or(p.Total, base), added+p.times*p.Add
	}
	return base + added
}

// maxMagnitude bounds any house rule's cap.
const maxMagnitude = 100

// pick finds the named improvements, and returns them in the spell's own order.
func (s Spell) pick(names []string) ([]pick, error) {
	if len(names) == 0 {
		return nil, nil
	}
	known, times := s.improvementNames(), make([]int, len(s.Improvements))
	flat := ""
	for n, name := range names {
		field := "casting.improvements[" + strconv.Itoa(n) + "]"
		at, err := magic.Match(field, name, known)
		if err != nil {
			return nil, err
		}
		i := &s.Improvements[at]
		switch times[at]++; {
		case times[at] > 1 && (!i.Repeatable || i.Total > 0):
			return nil, magic.Refuse(magic.Invalid, field, "take it once", "%q does not repeat", i.Name)
		case i.Total > 0 && flat != "":
			return nil, magic.Refuse(magic.Invalid, field, "keep one", "%q and %q each set a flat total for the spell's cost", flat, i.Name)
		case i.Total > 0:
			flat = i.Name
		}
	}
	var picks []pick
	for at, n := range times {
		if n > 0 {
			picks = append(picks, pick{&s.Improvements[at], n})
		}
	}
	return picks, nil
}

func (s *Spell) grow(p pick) {
	s.Range.N += float64(p.times) * p.Range.Or(space.Feet).In(s.Range.Unit)
	s.Shape.Size.N += float64(p.times) * p.Size.Or(space.Feet).In(s.Shape.Size.Unit)
	s.Turns = min(s.Turns+p.times*p.Turns, magic.MaxPoints)
	if p.Targets > 0 {
		s.Targets = max(s.Targets, 1) + p.times*p.Targets
	}
	for range p.times {
		s.Effects = append(s.Effects, p.Effects...)
	}
}

func (s *Spell) addDice(p pick) error {
	if p.Dice == nil {
		return nil
	}
	at := slices.IndexFunc(s.Effects, Effect.rolls)
	if at < 0 {
		return magic.Refuse(magic.Invalid, "casting.improvements", leaveOut, "%q has no damage or healing to add to", p.Name)
	}
	roll := &s.Effects[at].Damage
	if *roll == nil {
		roll = &s.Effects[at].Heal
	}
	sum, err := dice.Parse(add(slices.Concat(terms(*roll), slices.Repeat(terms(p.Dice), p.times))))
	if err != nil {
		return magic.Refuse(magic.Invalid, "casting.improvements", "write plainer dice", "%q cannot be added: %v", p.Name, err)
	}
	*roll = sum
	return nil
}

// terms splits a plain sum such as 1d8+2, and wraps any other dice so that they can be added to.
func terms(e *dice.Expr) []string {
	s := e.String()
	if strings.Trim(s, "0123456789d+") != "" {
		return []string{"(" + s + ")"}
	}
	return strings.Split(s, "+")
}

// add joins terms as a player would, with 3d6 and 1d6 as 4d6.
func add(terms []string) string {
	var kinds []string
	counts := map[string]int{}
	for _, term := range terms {
		count, sides, ok := strings.Cut(term, "d")
		n, err := strconv.Atoi(count)
		if !ok || err != nil {
			kinds = append(kinds, term)
			continue
		}
		if _, seen := counts["d"+sides]; !seen {
			kinds = append(kinds, "d"+sides)
		}
		counts["d"+sides] += n
	}
	for i, kind := range kinds {
		if n, ok := counts[kind]; ok {
			kinds[i] = strconv.Itoa(n) + kind
		}
	}
	return strings.Join(kinds, "+")
}

func (s *Spell) fill(text string) string {
	return strings.ReplaceAll(text, "@magnitude", strconv.Itoa(s.Magnitude))
}
