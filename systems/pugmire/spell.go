package pugmire

import (
	"cmp"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// A Spell is a spell's entry. A bare number for a length is in feet, and in any
// of its texts "@magnitude" stands for the magnitude that it is cast at.
type Spell struct {
	Name      string `json:"name" required:"true" doc:"As the caster's known spells list it"`
	Text      string `json:"text,omitempty" doc:"What it does"`
	Homebrew  bool   `json:"homebrew,omitempty" doc:"It is not from the book"`
	Calling   string `json:"calling" required:"true" doc:"Who practices it: artisan, shepherd or another calling"`
	Magnitude int    `json:"magnitude,omitempty" maximum:"100" doc:"Its cost in spell points; 0 for a basic spell"`

	CastingTurns int  `json:"castingTurns,omitempty" maximum:"1000000" doc:"How many turns the casting takes, if it is longer than an action"`
	Supplemental bool `json:"supplemental,omitempty" doc:"It is cast with a supplemental action"`

	Reach   Reach        `json:"reach,omitempty" doc:"Self or touch, for a spell with no range"`
	Range   space.Length `json:"range,omitzero" doc:"How far away its target, or its shape's origin, can be"`
	Targets int          `json:"targets,omitempty" doc:"The most targets of a spell with no shape; 1 if left out"`
	Helpful bool         `json:"helpful,omitempty" doc:"Its targets are taken to be willing, so no touch attack or cover comes into it"`

	Shape      space.Shape `json:"shape,omitzero" doc:"A line, cone, cube, cylinder, sphere or square"`
	Anchor     Anchor      `json:"anchor,omitempty" doc:"The point of a cube or a square that is aimed; its center if left out"`
	FromCaster bool        `json:"fromCaster,omitempty" doc:"The shape starts at the caster"`
	Fills      bool        `json:"fills,omitempty" doc:"The area spreads around corners, and cover is no help"`
	Coverage   space.Rule  `json:"coverage,omitempty" doc:"What the shape must cover to affect something; any touch if left out"`

	Turns         int  `json:"turns,omitempty" maximum:"1000000" doc:"How long it lasts; instant if left out"`
	Concentration bool `json:"concentration,omitempty" doc:"It lasts only while the caster concentrates, up to its turns"`
	Permanent     bool `json:"permanent,omitempty" doc:"It lasts until something ends it"`
	Zone          bool `json:"zone,omitempty" doc:"While it lasts, its area acts on whoever enters, once a round, and lets go of whoever leaves"`

	Effects      []Effect      `json:"effects,omitempty" doc:"What it does to each target, each with its own test"`
	Improvements []Improvement `json:"improvements,omitempty" doc:"The ways to empower it"`
}

// A Reach is a range that is not a distance.
type Reach string

// The reaches.
const (
	Self  Reach = "self"
	Touch Reach = "touch"
)

// Words lists the reaches.
func (Reach) Words() []string { return []string{"self", "touch"} }

// An Anchor is the point from which a cube or a square extends.
type Anchor string

// The anchors. The empty one is Center.
const (
	Center Anchor = "center"
	// Side is the middle of the near side. The shape is then aimed like a line,
	// which is how a map sees it, and like a line it spares its caster.
	Side Anchor = "side"
)

// Words lists the anchors.
func (Anchor) Words() []string { return []string{"center", "side"} }

// An Effect is one thing that a spell does to each target.
type Effect struct {
	Text       string        `json:"text,omitempty" doc:"What happens to an affected target, for the game master"`
	Damage     *dice.Expr    `json:"damage,omitempty" doc:"Stamina lost, rolled once for all targets"`
	DamageType string        `json:"damageType,omitempty" doc:"Such as fire"`
	Heal       *dice.Expr    `json:"heal,omitempty" doc:"Stamina regained, rolled once for all targets"`
	Condition  string        `json:"condition,omitempty" doc:"A condition that the target gains; it ends with a spell that lasts"`
	Turns      dice.Quantity `json:"turns,omitempty" maximum:"1000000" doc:"How many of the target's turns the condition lasts, as a number or dice"`

	Test          Attribute `json:"test,omitempty" doc:"What the target tests with; no test if left out"`
	OnPass        Share     `json:"onPass,omitempty" doc:"How much of the damage or healing a passed test leaves; none if left out"`
	PassCondition string    `json:"passCondition,omitempty" doc:"The condition that a passed test gives instead"`
	PassText      string    `json:"passText,omitempty" doc:"What happens instead when the test is passed"`
}

// A Share is how much of an [Effect]'s dice is left after a passed test.
type Share string

// The shares. The empty one is None.
const (
	None Share = "none"
	Half Share = "half" // rounded down
	Full Share = "full"
)

// Words lists the shares.
func (Share) Words() []string { return []string{"none", "half", "full"} }

// A Casting holds the choices and circumstances of one cast.
type Casting struct {
	Improvements []string `json:"improvements,omitempty" doc:"The improvements to empower the spell with, each named once for each time it is taken"`
	Touched      *bool    `json:"touched,omitempty" doc:"For a touch spell: whether the target is willing, or the attack roll hit"`
	Brief        bool     `json:"brief,omitempty" doc:"Do not concentrate on the spell, so that it ends with your next turn"`
}

func (k Casting) suits(s *Spell) error {
	return cmp.Or(
		magic.RefuseIf(k.Touched != nil && s.Reach != Touch, "casting.touched", leaveOut, "this is not a touch spell"),
		magic.RefuseIf(k.Brief && !s.Concentration, "casting.brief", leaveOut, "this spell takes no concentration"),
	)
}

var shapes = []space.Kind{"", space.Line, space.Cone, space.Cube, space.Cylinder, space.Sphere, space.Square}

// Validate refuses a spell whose parts do not fit together.
func (s Spell) Validate() error {
	shaped := s.Shape.Kind != ""
	if err := cmp.Or(
		magic.RefuseIf(s.Supplemental && s.CastingTurns > 0, "supplemental", leaveOut, "a long casting is not a supplemental action"),
		magic.RefuseIf(s.Reach != "" && !s.Range.IsZero(), "range", leaveOut, "a self or touch spell has no range"),
		magic.RefuseIf(s.Reach == Self && shaped, "reach", "use fromCaster for a shape around the caster", "a self spell affects only its caster"),
		magic.RefuseIf(s.Targets > 0 && (shaped || s.Reach == Self), "targets", leaveOut, "this spell does not choose its targets"),
		magic.RefuseIf(!slices.Contains(shapes, s.Shape.Kind), "shape.kind", "use line, cone, cube, cylinder, sphere or square", "the game has no such shape"),
		magic.RefuseIf(s.Shape.Kind == space.Cylinder && s.Shape.Height.IsZero(), "shape.height", "add it", "a cylinder needs a height"),
		magic.RefuseIf(s.Zone && (!shaped || s.Turns == 0 && !s.Permanent), "zone", leaveOut, "only an area that lasts can be entered"),
		magic.RefuseIf(s.Anchor != "" && s.Shape.Kind != space.Cube && s.Shape.Kind != space.Square, "anchor", leaveOut, "only a cube or a square has one"),
		magic.RefuseIf(!shaped && (s.FromCaster || s.Fills || s.Coverage != ""), "shape", "add one, or leave them out", "fromCaster, fills and coverage need a shape"),
		magic.RefuseIf(s.FromCaster && (s.Reach != "" || !s.Range.IsZero()), "fromCaster", "keep one", "a shape that starts at the caster has no reach or range"),
		magic.RefuseIf(s.Permanent && (s.Turns > 0 || s.Concentration), "permanent", "keep one", "a permanent spell has no turns or concentration"),
		magic.RefuseIf(s.Concentration && s.Turns == 0, "turns", "give it in turns", "concentration lasts up to a set duration"),
	); err != nil {
		return err
	}
	return s.validateImprovements()
}

// Validate refuses an effect whose parts do not fit together.
func (e Effect) Validate() error {
	return cmp.Or(
		magic.RefuseIf(e.Damage != nil && e.Heal != nil, "heal", "make it two effects", "one effect cannot both hurt and heal"),
		magic.RefuseIf(unbound(e.Damage), "damage", "write a number", "its dice have a variable"),
		magic.RefuseIf(unbound(e.Heal), "heal", "write a number", "its dice have a variable"),
		magic.RefuseIf(e.DamageType != "" && e.Damage == nil, "damageType", leaveOut, "there is no damage"),
		magic.RefuseIf(e.Turns != 0 && e.Condition == "" && e.PassCondition == "", "turns", leaveOut, "there is no condition"),
		magic.RefuseIf(e.Test == "" && (e.OnPass != "" || e.PassCondition != "" || e.PassText != ""), "test", "name its attribute", "there is no test to pass"),
		magic.RefuseIf(!e.rolls() && (e.OnPass == Half || e.OnPass == Full), "onPass", leaveOut, "there is no damage or healing to share"),
	)
}

func unbound(e *dice.Expr) bool { return e != nil && len(e.Variables()) > 0 }

const leaveOut = "leave it out"
