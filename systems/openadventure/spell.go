package openadventure

import (
	"cmp"
	"errors"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// A Spell is an action done by magic. Its DS is Action and any score that it is
// cast against, plus the modifiers for its range, its size and reality.
type Spell struct {
	Name     string `json:"name,omitempty" doc:"The spell's name"`
	Text     string `json:"text,omitempty" doc:"What it does"`
	Homebrew bool   `json:"homebrew,omitempty" doc:"It is not from the book"`

	Action    int   `json:"action,omitempty" doc:"The DS of doing the same without magic"`
	Against   Score `json:"against,omitempty" doc:"A score that is added to the DS: the highest among the targets"`
	Opposed   Score `json:"opposed,omitempty" doc:"The attribute or Reaction that each target rolls; the highest roll is added to the DS"`
	PerTarget bool  `json:"perTarget,omitempty" doc:"Even a lone target adds a Drawback"`

	Range       Band    `json:"range,omitempty" doc:"How far off the target is, when no distance is given; a line or a cone starts at reach"`
	Destination Band    `json:"destination,omitempty" doc:"Where the spell moves its target to; the farther of this and the range is paid for"`
	Reality     Reality `json:"reality,omitempty" doc:"How much it alters reality"`
	Area        Area    `json:"area,omitzero" doc:"Its Area of Effect, if it has one"`

	Time     Time     `json:"time,omitempty" doc:"The base casting time; 6 seconds if left out"`
	Duration Duration `json:"duration,omitempty" doc:"How long it lasts; instant if left out"`
	Effect   Effect   `json:"effect,omitzero" doc:"What it does to each target"`
}

// A Casting holds the choices and circumstances of one cast. Its zero value is
// an undisturbed caster with a talisman, a voice and two free hands.
type Casting struct {
	Benefits       int       `json:"benefits,omitempty" maximum:"100" doc:"Benefits not listed here, each +1 Action Score"`
	Bonus          int       `json:"bonus,omitempty" maximum:"100" doc:"Action Score from items and abilities"`
	Specialization bool      `json:"specialization,omitempty" doc:"A Specialization fits: a Benefit"`
	Materials      bool      `json:"materials,omitempty" doc:"It draws on materials at hand: a Benefit"`
	Components     int       `json:"components,omitempty" maximum:"100" doc:"Benefits from Spell Components, which are used up either way"`
	RareComponents bool      `json:"rareComponents,omitempty" doc:"The components are rare or fine: one more Benefit"`
	Preparation    int       `json:"preparation,omitempty" maximum:"100" doc:"Benefits from at least an hour of arcane preparation"`
	Spellbook      Spellbook `json:"spellbook,omitempty" doc:"It is read from a spellbook: a Benefit, but holding the book stops gestures"`
	Time           Time      `json:"time,omitempty" doc:"The time spent: a Benefit for each step up the chart, a Drawback for each step down"`
	Round          Time      `json:"round,omitempty" doc:"The length of a Round, from which extra time counts; 6 seconds if left out"`

	Drawbacks    int  `json:"drawbacks,omitempty" doc:"Drawbacks not listed here, each +1 DS"`
	NoTalisman   bool `json:"noTalisman,omitempty" doc:"The talisman is not readied: a Drawback"`
	NoSpeech     bool `json:"noSpeech,omitempty" doc:"The caster cannot speak at full voice: a Drawback"`
	NoGestures   bool `json:"noGestures,omitempty" doc:"The caster cannot gesture with both hands: a Drawback"`
	Distractions int  `json:"distractions,omitempty" doc:"Drawbacks from dodging, a lurching deck and the like"`
	Targets      int  `json:"targets,omitempty" doc:"How many targets there are, if they are not all listed"`
	Maintaining  int  `json:"maintaining,omitempty" doc:"Maintained spells that the caster's state does not hold"`

	Action      *int    `json:"action,omitempty" doc:"The mundane DS this time, in place of the spell's"`
	Range       Band    `json:"range,omitempty" doc:"The range this time, in place of the spell's"`
	Destination Band    `json:"destination,omitempty" doc:"The destination this time, in place of the spell's"`
	Size        Band    `json:"size,omitempty" doc:"The area's size this time, in place of the spell's"`
	Reality     Reality `json:"reality,omitempty" doc:"The Reality Modifier this time; materials or components may lower it"`

	EffectBonus  int   `json:"effectBonus,omitempty" doc:"Added to the Effect of a success"`
	MishapEffect int   `json:"mishapEffect,omitempty" doc:"The Effect of a spell that a mishap sets off"`
	NoRoll       bool  `json:"noRoll,omitempty" doc:"All is calm, so the Action Score stands in for the roll"`
	Interrupted  bool  `json:"interrupted,omitempty" doc:"A casting of a minute or more is spoiled before its roll"`
	Leap         *bool `json:"leap,omitempty" doc:"Whether those in the area try to leap clear, unless they answer for themselves"`

	Maintain bool `json:"maintain,omitempty" doc:"Keep the spell up after its first Round"`
	Joins    int  `json:"joins,omitempty" maximum:"100000000" doc:"The ID of a maintained spell to which this adds an effect or a follow-on action"`
	Improve  bool `json:"improve,omitempty" doc:"With joins: raise that spell's Effect, at the risk of losing it"`
}

// Reality is how much a spell alters the world.
type Reality string

// The extents of alteration.
const (
	Inconsequential Reality = "inconsequential" // +0
	Minor           Reality = "minor"           // +2
	Slight          Reality = "slight"          // +3
	Significant     Reality = "significant"     // +6
	Legendary       Reality = "legendary"       // +12
)

// Words lists the extents, from least to most.
func (Reality) Words() []string {
	return []string{"inconsequential", "minor", "slight", "significant", "legendary"}
}

func (r Reality) modifier() int { return [...]int{0, 2, 3, 6, 12}[rank(r)] }

// Spellbook is how the caster reads from one.
type Spellbook string

// The ways to use a spellbook.
const (
	Propped Spellbook = "propped" // on a table, or in someone else's hands
	Held    Spellbook = "held"
)

// Words lists the ways to use a spellbook.
func (Spellbook) Words() []string { return []string{"propped", "held"} }

// A word is a string type whose values are listed in order.
type word interface {
	~string
	Words() []string
}

// rank returns the place of a cleaned word in its list. The empty one counts as the first.
func rank[W word](w W) int {
	for i, known := range w.Words() {
		if string(w) == known {
			return i
		}
	}
	return 0
}

func invalid(field, remedy, problem string) error {
	return magic.Refuse(magic.Invalid, field, remedy, "%s", problem)
}

// vet leaves what a casting may supply until there is one.
func vet(s Spell) error {
	s.Effect.Conditions = slices.Clone(s.Effect.Conditions)
	err := s.adjust(&Casting{})
	if r, ok := errors.AsType[*magic.Refusal](err); ok && slices.Contains([]string{"spell.range", "spell.area.size", "spell.duration"}, r.Field) {
		return nil
	}
	return err
}

// adjust puts in what the casting gives in place of the spell's own, and
// refuses a spell or a casting that does not hang together.
func (s *Spell) adjust(k *Casting) error {
	if k.Action != nil {
		s.Action = *k.Action
	}
	s.Name = cmp.Or(s.Name, "the spell")
	s.Range, s.Destination = cmp.Or(k.Range, s.Range), cmp.Or(k.Destination, s.Destination)
	s.Reality, s.Area.Size = cmp.Or(k.Reality, s.Reality), cmp.Or(k.Size, s.Area.Size)
	if err := cmp.Or(s.checkArea(k), s.checkTime(k), s.checkEffect(k)); err != nil {
		return err
	}
	switch {
	case s.Opposed != "" && !s.Opposed.rolled():
		return invalid("spell.opposed", "use an attribute or reaction, or move it to against", string(s.Opposed)+" is not rolled")
	case s.Opposed != "" && k.NoRoll:
		return invalid("casting.noRoll", "leave it out", "an opposed spell is always rolled")
	case k.RareComponents && k.Components == 0:
		return invalid("casting.rareComponents", "set components too", "no components are used")
	case k.Improve && k.Joins == 0:
		return invalid("casting.improve", "set joins to the spell's ID", "there is no spell to improve")
	}
	return nil
}
