package strain

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// A Spell is a spell's entry, apart from how it is delivered.
type Spell struct {
	Name     string `json:"name,omitempty" doc:"The spell's name"`
	Text     string `json:"text,omitempty" doc:"What it does"`
	Homebrew bool   `json:"homebrew,omitempty" doc:"It is not from the book"`
	School   string `json:"school,omitempty" doc:"Its school, which picks the Wild Surge table"`

	BaseStrain int        `json:"baseStrain,omitempty" doc:"Its Strain before delivery and modifiers"`
	Deliveries []Kind     `json:"deliveries,omitempty" doc:"The deliveries that it allows, the usual one first; any if left out"`
	DoubleAOE  bool       `json:"doubleAOE,omitempty" doc:"An AOE delivery costs it double"`
	Modifiers  []Modifier `json:"modifiers,omitempty" doc:"The modifiers that a casting may take"`
	Components []string   `json:"components,omitempty" doc:"Its components, for the game master"`

	Category      Category `json:"category,omitempty" doc:"Sets the casting time and the unit of duration; invocation if left out"`
	ActionPoints  *int     `json:"actionPoints,omitempty" doc:"AP to cast an invocation; 2 if left out"`
	Duration      int      `json:"duration,omitempty" doc:"Rounds for an invocation, stretches for a chant, hours for a ritual or seance"`
	Concentration bool     `json:"concentration,omitempty" doc:"It ends with your Concentration"`
	Invested      bool     `json:"invested,omitempty" doc:"It lowers your maximum Strain while it lasts"`
	Sustain       *int     `json:"sustain,omitempty" doc:"The X of its Sustain (X) trait"`
	NoSustain     bool     `json:"noSustain,omitempty" doc:"It cannot be sustained"`
	NoDismiss     bool     `json:"noDismiss,omitempty" doc:"It cannot be ended early"`
	Zone          bool     `json:"zone,omitempty" doc:"Its area acts again on whoever enters it or starts a turn in it"`

	Save          string      `json:"save,omitempty" doc:"The name of the save that opposes it; no save if left out"`
	OnSave        OnSave      `json:"onSave,omitempty" doc:"How much damage a target takes after saving; none if left out"`
	Damage        *dice.Expr  `json:"damage,omitempty" doc:"Damage dice"`
	DamageType    string      `json:"damageType,omitempty" doc:"The damage type of its usual Trappings"`
	IgnoresSoak   bool        `json:"ignoresSoak,omitempty" doc:"Soak does not reduce its damage"`
	Hits          int         `json:"hits,omitempty" maximum:"20" doc:"How many bolts or rays it makes; saves and damage are rolled for each"`
	SeparateRolls bool        `json:"separateRolls,omitempty" doc:"Each target is a separate hit, with its own damage roll"`
	SeenOnly      bool        `json:"seenOnly,omitempty" doc:"It affects only creatures that you perceive"`
	Healing       *dice.Expr  `json:"healing,omitempty" doc:"Health that each target regains"`
	Conditions    []Condition `json:"conditions,omitempty" doc:"What it gives a target that does not save"`

	OnCriticalSuccess Extra `json:"onCriticalSuccess,omitzero" doc:"What your critical success adds"`
	OnCriticalFailure Extra `json:"onCriticalFailure,omitzero" doc:"What a critically failed save adds, in place of double damage"`

	Assist bool `json:"assist,omitempty" doc:"It is no spell, but an assistant's roll in a group casting"`
}

// A Modifier is an option that a [Spell] offers for more Strain.
type Modifier struct {
	Name   string     `json:"name" required:"true" doc:"The modifier's name"`
	Text   string     `json:"text,omitempty" doc:"What it does"`
	Strain int        `json:"strain,omitempty" minimum:"-1000" doc:"What it adds to the total Strain"`
	Damage *dice.Expr `json:"damage,omitempty" doc:"Dice that it adds to the damage"`
	Times  int        `json:"times,omitempty" maximum:"20" doc:"How often one casting may take it; once if left out"`
}

// An Extra is what a critical roll adds to a [Spell].
type Extra struct {
	Text       string      `json:"text,omitempty" doc:"Anything that is left to the game master"`
	Damage     *dice.Expr  `json:"damage,omitempty" doc:"More damage"`
	Healing    *dice.Expr  `json:"healing,omitempty" doc:"More healing, on a critical success"`
	Conditions []Condition `json:"conditions,omitempty" doc:"More conditions"`
}

func (e *Extra) listed() bool { return e.Text != "" || e.Damage != nil || len(e.Conditions) > 0 }

// A Condition is one that a [Spell] gives. Without Rounds it lasts as long as
// the spell, or until it is cured if the spell is instant. Any dice are rolled
// for each target as it lands, and if they come to 0 it is not given.
type Condition struct {
	Name      string        `json:"name" required:"true" doc:"Such as slowed, incapacitated or persistent damage"`
	Level     dice.Quantity `json:"level,omitempty" doc:"Its strength, or the points of persistent damage, as a number or dice"`
	Rounds    dice.Quantity `json:"rounds,omitempty" maximum:"100000" doc:"How many rounds it lasts, if it has a duration of its own, as a number or dice"`
	Lingering bool          `json:"lingering,omitempty" doc:"It can be shaken off"`
}

// OnSave is how much damage a target takes after a successful save. It takes no conditions.
type OnSave string

// The values of [OnSave]. The empty one is NoDamage.
const (
	NoDamage   OnSave = "none"
	HalfDamage OnSave = "half"
	FullDamage OnSave = "full"
)

// Words lists the values.
func (OnSave) Words() []string { return []string{"none", "half", "full"} }

// A Casting holds the choices and circumstances of one cast.
type Casting struct {
	Delivery Delivery `json:"delivery,omitzero" doc:"How the spell reaches its targets; the spell's usual way if left out"`

	Modifiers           []string `json:"modifiers,omitempty" doc:"Which of the spell's modifiers to take; repeat a name to take it again"`
	ModifierStrain      int      `json:"modifierStrain,omitempty" doc:"Strain for any other modifiers"`
	ComponentAdjustment int      `json:"componentAdjustment,omitempty" minimum:"-1000" doc:"Strain added or saved by components"`
	LimitAdjustment     int      `json:"limitAdjustment,omitempty" minimum:"-1000" doc:"Strain added or saved by a delivery limit"`
	SelectiveShape      *int     `json:"selectiveShape,omitempty" doc:"Take Selective Shape, for this much Strain"`
	Spare               []string `json:"spare,omitempty" doc:"The names of those whom Selective Shape leaves out"`

	Push         int  `json:"push,omitempty" doc:"Strain for a Push, paid whatever the result"`
	QuickCast    int  `json:"quickCast,omitempty" doc:"Strain for a Quick Cast, paid whatever the result"`
	ActionPoints *int `json:"actionPoints,omitempty" doc:"AP that this casting takes, in place of the spell's own casting time"`

	DamageType   string `json:"damageType,omitempty" doc:"The damage type of your Trappings, in place of the spell's"`
	Split        []int  `json:"split,omitempty" minimum:"1" maximum:"20" doc:"How many of the spell's hits each target takes; shared evenly if left out"`
	Sustain      bool   `json:"sustain,omitempty" doc:"Sustain the spell each time that it would end"`
	Expires      int    `json:"expires,omitempty" maximum:"1000000" doc:"Rounds until an unreleased Glyph or Imbue fades; never if left out"`
	WeaponReach  Feet   `json:"weaponReach,omitempty" minimum:"1" maximum:"100000" doc:"Feet at which an imbued weapon can hit, such as a bow's range; its wielder's reach if left out"`
	NearestGlyph Feet   `json:"nearestGlyph,omitempty" minimum:"1" maximum:"1000000" doc:"Feet from a new Glyph to the nearest other one"`

	Donated     int   `json:"donated,omitempty" doc:"Strain that assistants have given, besides any that is already on record"`
	Give        *int  `json:"give,omitempty" doc:"The most Strain to give when assisting"`
	AcceptSurge *bool `json:"acceptSurge,omitempty" doc:"Whether to take the positive Wild Surge of a critical success"`
}

// misfit refuses a key that is given where the cast would not read it.
func misfit(is bool, field, cause string) error {
	return magic.RefuseIf(is, field, "leave it out, or change the rest to suit", cause)
}

// Validate refuses traits that contradict each other or would have no effect.
// [Rules.Plan] calls it.
func (s Spell) Validate() error {
	harms := s.Damage != nil || s.OnCriticalSuccess.Damage != nil ||
		slices.ContainsFunc(s.Modifiers, func(m Modifier) bool { return m.Damage != nil })
	for i, m := range s.Modifiers {
		at := "modifiers[" + strconv.Itoa(i) + "]"
		if slices.ContainsFunc(s.Modifiers[:i], func(o Modifier) bool { return same(o.Name, m.Name) }) {
			return magic.Refuse(magic.Invalid, at+".name", "keep one", "%q is given twice", m.Name)
		}
		if err := checkDice(at+".damage", m.Damage); err != nil {
			return err
		}
	}
	return cmp.Or(
		misfit(slices.Contains(s.Deliveries, ""), "deliveries", "one of them is empty"),
		misfit(s.ActionPoints != nil && s.Category.castingTime() > 0, "actionPoints", "only an invocation is cast with AP"),
		misfit(s.Sustain != nil && s.Duration == 0, "sustain", "only a spell with a duration can be sustained"),
		misfit(s.Sustain != nil && s.NoSustain, "sustain", "the spell also has noSustain"),
		misfit(s.Zone && !s.lasts(), "zone", "an instant spell leaves no area behind"),
		misfit(s.Save == "" && s.OnSave != "", "onSave", "the spell has no save"),
		misfit(s.Save == "" && s.OnCriticalFailure.listed(), "onCriticalFailure", "the spell has no save"),
		misfit(!harms && s.OnSave != "" && s.OnSave != NoDamage, "onSave", "the spell deals no damage"),
		misfit(s.OnCriticalFailure.Healing != nil, "onCriticalFailure.healing", "a failed save heals nobody"),
		checkDice("damage", s.Damage),
		checkDice("healing", s.Healing),
		checkDice("onCriticalSuccess.damage", s.OnCriticalSuccess.Damage),
		checkDice("onCriticalSuccess.healing", s.OnCriticalSuccess.Healing),
		checkDice("onCriticalFailure.damage", s.OnCriticalFailure.Damage),
	)
}

const badDice = `the dice are empty, have a variable or a "vs", or are always negative`

func checkDice(field string, e *dice.Expr) error {
	return magic.RefuseIf(unusable(e), field, "use a number, or dice such as 2d6+1", badDice)
}

func unusable(e *dice.Expr) bool {
	if e == nil {
		return false
	}
	_, hi, bounded := e.Bounds()
	_, versus := e.Target()
	return versus || e.String() == "" || len(e.Variables()) > 0 || bounded && hi < 0
}

// lasts reports whether the spell's effect outlives the moment at which it lands.
func (s *Spell) lasts() bool { return s.Duration > 0 || s.Concentration || s.Invested }

func (s *Spell) sustainable() bool {
	return !s.NoSustain && (s.Sustain != nil || s.Duration*s.Category.unit() > 1)
}

// pick finds the modifiers that a casting names.
func (s *Spell) pick(names []string) ([]Modifier, error) {
	if len(names) == 0 {
		return nil, nil
	}
	known := make([]string, len(s.Modifiers))
	for i, m := range s.Modifiers {
		known[i] = m.Name
	}
	picked, times := make([]Modifier, len(names)), make([]int, len(known))
	for i, name := range names {
		at, err := magic.Match("casting.modifiers", name, known)
		if err != nil {
			return nil, err
		}
		picked[i] = s.Modifiers[at]
		if times[at]++; times[at] > max(picked[i].Times, 1) {
			return nil, magic.Refuse(magic.Unable, "casting.modifiers", "take it less often", "%s can be taken only %d×", known[at], times[at]-1)
		}
	}
	return picked, nil
}

// fit settles the delivery, and refuses what this spell and delivery would not read.
func (k *Casting) fit(s *Spell) error {
	if err := k.Delivery.fit(s); err != nil {
		return err
	}
	kind, hits := k.Delivery.Kind, 0
	for _, n := range k.Split {
		hits += n
	}
	if len(k.Spare) > 0 && k.SelectiveShape == nil {
		return magic.Refuse(magic.Invalid, "casting.selectiveShape", "give its Strain, which may be 0", "sparing anyone takes Selective Shape")
	}
	if hits > 0 && hits != s.Hits {
		return magic.Refuse(magic.Invalid, "casting.split", "make them match", "it shares out %d hits, and %s has %d", hits, s.Name, s.Hits)
	}
	return cmp.Or(
		misfit(k.SelectiveShape != nil && !kind.aoe(), "casting.selectiveShape", "it is for a delivery with the AOE trait"),
		misfit(hits > 0 && kind != Remote && (kind != Touch || len(k.Split) > 1), "casting.split", "only a Remote delivery shares out hits"),
		misfit(k.Sustain && !s.sustainable(), "casting.sustain", "the spell cannot be sustained"),
		misfit(k.Expires > 0 && !kind.waits(), "casting.expires", "only a Glyph or an Imbue waits for release"),
		misfit(k.WeaponReach > 0 && kind != Imbue, "casting.weaponReach", "the delivery is not an Imbue"),
		misfit(k.NearestGlyph > 0 && kind != Glyph, "casting.nearestGlyph", "the delivery is not a Glyph"),
		misfit(k.Give != nil, "casting.give", "only an assistant gives Strain"),
	)
}
