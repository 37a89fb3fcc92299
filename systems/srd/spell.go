package srd

import (
	"cmp"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// A Spell is a spell's entry. A bare number for a length is in feet. Each field
// named "more" is added for each slot level above the spell's own, or for a
// cantrip at character levels 5, 11 and 17.
type Spell struct {
	Name     string  `json:"name" required:"true" doc:"As a sheet's lists name it"`
	Text     string  `json:"text,omitempty" doc:"What it does"`
	Homebrew bool    `json:"homebrew,omitempty" doc:"It is not from the book"`
	Level    int     `json:"level,omitempty" maximum:"9" doc:"0 for a cantrip"`
	School   School  `json:"school,omitempty" doc:"Its school of magic"`
	Classes  []Class `json:"classes,omitempty" doc:"Whose lists it is on; all if left out"`

	CastingTime Time        `json:"castingTime,omitempty" doc:"Action, bonus action, reaction or a time such as 10 minutes; an action if left out"`
	Trigger     Trigger     `json:"trigger,omitempty" doc:"What a reaction answers; the game master's call if left out"`
	Ritual      bool        `json:"ritual,omitempty" doc:"It can be cast as a ritual"`
	Components  []Component `json:"components,omitempty" doc:"What casting it takes"`
	Gold        int         `json:"gold,omitempty" maximum:"1000000" doc:"What its materials cost, in gp"`
	Consumed    bool        `json:"consumed,omitempty" doc:"It uses up its materials"`

	Reach       Reach        `json:"reach,omitempty" doc:"A range that is not a distance"`
	Range       space.Length `json:"range,omitzero" maximum:"10000000" doc:"How far away a target or a shape's origin can be; with the reach self, how far its effects go"`
	Sight       bool         `json:"sight,omitempty" doc:"The caster must see the target"`
	Targets     int          `json:"targets,omitempty" doc:"The most that the caster chooses; if left out, 1, or everyone in a shape"`
	MoreTargets int          `json:"moreTargets,omitempty" maximum:"100" doc:"Added to targets"`
	Shape       space.Shape  `json:"shape,omitzero" doc:"Its area"`
	MoreSize    int          `json:"moreSize,omitempty" doc:"Feet added to the shape's size"`
	Spreads     bool         `json:"spreads,omitempty" doc:"The area goes around corners"`
	Spares      bool         `json:"spares,omitempty" doc:"The area spares its caster, and those whom the caster names"`
	Hostile     bool         `json:"hostile,omitempty" doc:"It is aimed at foes by default, though it has no attack, damage or forced save"`

	Duration      Time     `json:"duration,omitempty" doc:"Such as 1 minute, or until dispelled; instantaneous if left out"`
	Concentration bool     `json:"concentration,omitempty" doc:"It lasts only while the caster concentrates"`
	Longer        []Longer `json:"longer,omitempty" doc:"The durations that higher slots give, lowest first"`
	Unique        bool     `json:"unique,omitempty" doc:"Casting it ends the caster's earlier one"`
	Fragile       bool     `json:"fragile,omitempty" doc:"It ends if its caster drops to 0 hit points"`
	Zone          []Cause  `json:"zone,omitempty" doc:"When its lasting area acts on a creature"`
	Waits         bool     `json:"waits,omitempty" doc:"Its area does nothing until it is released"`
	Glows         Time     `json:"glows,omitempty" doc:"How long it lasts once released"`
	Again         Time     `json:"again,omitempty" doc:"What using it again takes while it lasts: action, bonus action or free"`
	Moves         bool     `json:"moves,omitempty" doc:"Using it again moves its area; with no area, it takes its targets to a point"`
	Uses          int      `json:"uses,omitempty" doc:"It ends once it has been used on a target this many times"`
	Spends        int      `json:"spends,omitempty" doc:"It ends once it has dealt this much damage"`

	Effects []Effect `json:"effects,omitempty" doc:"What it does to each target, in order; with none, that is the game master's"`
}

// A Reach is a range that is not a distance.
type Reach string

// The reaches that the rules read. The others set no limit.
const (
	Self  Reach = "self"
	Touch Reach = "touch"
)

// Words lists the reaches.
func (Reach) Words() []string { return []string{"self", "touch", "sight", "unlimited", "special"} }

// A Trigger is what a reaction answers: another's "spell", an attack's "hit", or "damage" taken.
type Trigger string

// Words lists the triggers.
func (Trigger) Words() []string { return []string{"spell", "hit", "damage"} }

// A Cause is what makes a lasting area act. With "leave", its conditions end for one who leaves, and "inside" is that and "enter".
type Cause string

// Words lists the causes.
func (Cause) Words() []string {
	return []string{"enter", "turnStart", "turnEnd", "casterTurnEnd", "move", "leave", "inside"}
}

// Longer is the duration that a spell has from some slot up.
type Longer struct {
	Slot          int  `json:"slot" required:"true" maximum:"9" doc:"The lowest slot that gives it"`
	Duration      Time `json:"duration" required:"true" doc:"The new duration"`
	Concentration bool `json:"concentration,omitempty" doc:"It takes concentration"`
}

// An Effect is one thing that a spell does to each target.
type Effect struct {
	Option string  `json:"option,omitempty" doc:"It happens only if the caster picks this option; the spell's first is the default"`
	When   []Phase `json:"when,omitempty" doc:"At the cast, when the area acts, or when the spell is used again; the cast if left out"`
	Rounds []int   `json:"rounds,omitempty" doc:"The rounds of the spell in which it happens; all if left out"`

	Only        []string `json:"only,omitempty" doc:"The types, tags or conditions of which a target must have one"`
	Not         []string `json:"not,omitempty" doc:"Those that it must not have"`
	Immune      Defense  `json:"immune,omitempty" doc:"A creature that is immune to this is not affected"`
	HitPoints   int      `json:"hitPoints,omitempty" doc:"The most hit points that a target may have"`
	Wits        int      `json:"wits,omitempty" minimum:"-30" maximum:"30" doc:"The least Intelligence that a target may have, or if negative the most"`
	Pool        *Roll    `json:"pool,omitempty" doc:"The hit points of creatures that it affects in all, weakest first"`
	Strikes     int      `json:"strikes,omitempty" maximum:"20" doc:"The darts, rays or beams that the caster divides among the targets"`
	MoreStrikes int      `json:"moreStrikes,omitempty" maximum:"3" doc:"Added to strikes"`

	Attack       Attack   `json:"attack,omitempty" doc:"The spell attack that must hit"`
	Save         Ability  `json:"save,omitempty" doc:"The save that the target must fail"`
	Contest      Ability  `json:"contest,omitempty" doc:"The check with which the target contests the caster's"`
	DC           int      `json:"dc,omitempty" maximum:"100" doc:"In place of the caster's save DC, or in a contest the score that the spell uses"`
	Follows      bool     `json:"follows,omitempty" doc:"It happens only if the attack or the save before it went the caster's way"`
	Half         bool     `json:"half,omitempty" doc:"A miss or a passed save leaves half of the damage"`
	Weak         []string `json:"weak,omitempty" doc:"Types or tags that save with disadvantage, or are attacked with advantage"`
	Willing      bool     `json:"willing,omitempty" doc:"A willing target makes no save"`
	IgnoresCover bool     `json:"ignoresCover,omitempty" doc:"Cover does not help the save"`

	Damage     []Roll      `json:"damage,omitempty" doc:"One type of damage, or two that land as one blow"`
	Heal       *Roll       `json:"heal,omitempty" doc:"Hit points regained"`
	Temporary  *Roll       `json:"temporary,omitempty" doc:"Temporary hit points"`
	Maximum    *Roll       `json:"maximum,omitempty" doc:"Added to hit points and their maximum, for as long as the first condition lasts"`
	Conditions []Condition `json:"conditions,omitempty" doc:"What the target gains"`
	Cures      []string    `json:"cures,omitempty" doc:"Conditions that end, or concentration"`
	CuresOne   bool        `json:"curesOne,omitempty" doc:"Only the first of those that the target has"`
	Rule       Rule        `json:"rule,omitempty" doc:"A rule that few spells have"`
	OneOf      []Effect    `json:"oneOf,omitempty" doc:"A die picks one of these for each target; it has one more face, which picks two"`
	Text       string      `json:"text,omitempty" doc:"What else happens to an affected target, for the game master"`
}

// A Phase is a moment at which an [Effect] happens.
type Phase string

// The phases.
const (
	OnCast  Phase = "cast"
	OnArea  Phase = "area"
	OnAgain Phase = "again"
)

// Words lists the phases.
func (Phase) Words() []string { return []string{"cast", "area", "again"} }

// An Attack is a kind of spell attack.
type Attack string

// The attacks.
const (
	Melee  Attack = "melee"
	Ranged Attack = "ranged"
)

// Words lists the attacks.
func (Attack) Words() []string { return []string{"melee", "ranged"} }

// A Rule is something that an [Effect] does besides its dice and conditions.
type Rule string

// The rules.
const (
	Kills         Rule = "kills"         // the target dies
	Disintegrates Rule = "disintegrates" // it dies if the damage leaves it at 0
	Withers       Rule = "withers"       // it keeps 1 hit point, and the first condition lowers its maximum by the damage
	Blights       Rule = "blights"       // a Weak target takes the most that the dice could give
	Drains        Rule = "drains"        // the caster regains half of the damage
	Builds        Rule = "builds"        // the damage gains its "more" for each of the caster's turns that has ended
	Divides       Rule = "divides"       // the healing is divided among the targets
	Revives       Rule = "revives"       // the dead return to life, with the healing
	Dispels       Rule = "dispels"       // spells on the target end
	Counters      Rule = "counters"      // the target's spell fails
	Darts         Rule = "darts"         // a Shield stops all of the damage
	Single        Rule = "single"        // only the first target is affected
)

// Words lists the rules.
func (Rule) Words() []string {
	return []string{"kills", "disintegrates", "withers", "blights", "drains", "builds", "divides", "revives", "dispels", "counters", "darts", "single"}
}

// A Casting holds the choices and circumstances of one cast.
type Casting struct {
	Slot   int    `json:"slot,omitempty" maximum:"9" doc:"The level of the slot; if left out, the lowest that is left and serves"`
	Ritual bool   `json:"ritual,omitempty" doc:"Take 10 minutes longer, and spend no slot"`
	Class  Class  `json:"class,omitempty" doc:"Which class casts it; the first that can, if left out"`
	Option string `json:"option,omitempty" doc:"For a spell that offers several; its first if left out"`
	Again  bool   `json:"again,omitempty" doc:"Use the spell that is already up, and spend no slot"`
	Reuse  bool   `json:"reuse,omitempty" doc:"Use the spell again if it is up, and cast it if not"`
	AtOnce bool   `json:"atOnce,omitempty" doc:"Resolve now what the spell would do later, to see those odds"`

	Split   []int    `json:"split,omitempty" doc:"The darts, rays, beams or healing for each target, in order; as even as can be if left out"`
	Spare   []string `json:"spare,omitempty" doc:"Those whom the area leaves alone, for a spell that allows it"`
	Willing bool     `json:"willing,omitempty" doc:"The targets do not resist, for a spell that allows it"`
	Against int      `json:"against,omitempty" maximum:"9" doc:"The level of a spell that is countered outside a scene"`
	Dispel  string   `json:"dispel,omitempty" doc:"Dispel this spell, which the target has up, and not those that are on the target"`

	Advantage        bool        `json:"advantage,omitempty" doc:"On the attack rolls"`
	Disadvantage     bool        `json:"disadvantage,omitempty" doc:"On the attack rolls"`
	SaveAdvantage    bool        `json:"saveAdvantage,omitempty" doc:"The targets have advantage on their saves"`
	SaveDisadvantage bool        `json:"saveDisadvantage,omitempty" doc:"The targets have disadvantage on their saves"`
	Cover            Cover       `json:"cover,omitempty" doc:"What every target has; if left out, half for one that the map or the request covers"`
	Lacks            []Component `json:"lacks,omitempty" doc:"Components that the caster cannot supply just now"`
}

// Cover is how much of a target is hidden: "none", "half" or "three-quarters".
type Cover string

// Words lists the degrees of cover.
func (Cover) Words() []string { return []string{"half", "three-quarters", "none"} }

// Options lists what [Casting.Option] may be. The first is the default.
func (s Spell) Options() (options []string) {
	for i := range s.Effects {
		if option := s.Effects[i].Option; option != "" && !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	return options
}

// has reports whether any effect passes a test.
func (s *Spell) has(test func(*Effect) bool) bool {
	for i := range s.Effects {
		if test(&s.Effects[i]) {
			return true
		}
	}
	return false
}

func (s *Spell) in(p Phase) bool { return s.has(func(e *Effect) bool { return e.happens(p) }) }

// repeats reports whether using the spell again does what its cast does.
func (s *Spell) repeats() bool {
	return s.has(func(e *Effect) bool { return e.happens(OnCast) && e.happens(OnAgain) })
}

func (s *Spell) hasRule(rule Rule) bool { return s.has(func(e *Effect) bool { return e.Rule == rule }) }

func (e *Effect) attacks() bool { return e.Attack != "" }

func (e *Effect) harmful() bool {
	return e.attacks() || e.Save != "" && !e.Willing || e.Contest != "" || len(e.Damage) > 0 || e.Pool != nil || e.HitPoints > 0
}

func (e *Effect) happens(p Phase) bool {
	return slices.Contains(e.When, p) || len(e.When) == 0 && p == OnCast
}

const giveTime = "give a number and a unit, such as 10 minutes"

// Validate refuses a spell whose parts do not fit together.
func (s Spell) Validate() error {
	shaped, lasts := s.Shape.Kind != "", s.Duration.turns() > 0 || s.Duration.open()
	return cmp.Or(
		magic.RefuseIf(!lasts && s.Duration.rolled(), "duration", "give a number, and put any dice in a condition's lasts", "it is fixed before any die is rolled"),
		magic.RefuseIf(cmp.Or(s.CastingTime, Action).pool() == "" && s.CastingTime.turns() == 0, "castingTime", "use action, bonus action or reaction, or "+giveTime, "it is not known"),
		magic.RefuseIf(!s.Duration.isDuration(), "duration", "use instantaneous or until dispelled, or "+giveTime, "it is not known"),
		magic.RefuseIf(slices.ContainsFunc(s.Longer, func(l Longer) bool { return !l.Duration.isDuration() }), "longer", giveTime, "a duration is not known"),
		magic.RefuseIf(s.Glows != "" && (!s.Waits || s.Glows.turns() == 0), "glows", giveTime, "it is a time, for a spell that waits"),
		magic.RefuseIf(s.Again != "" && s.Again.among("action", "bonus action", "free") < 0, "again", "use action, bonus action or free", "it is not known"),
		magic.RefuseIf(s.Trigger != "" && s.CastingTime.pool() != Reaction, "trigger", leaveOut, "only a reaction has one"),
		magic.RefuseIf(s.Uses > 0 && s.Spends > 0, "spends", "keep one", "the spell is counted in uses"),
		magic.RefuseIf(s.Ritual && s.Level == 0, "ritual", leaveOut, "a cantrip needs no slot"),
		magic.RefuseIf(!lasts && (s.Concentration || len(s.Zone) > 0 || s.Waits), "duration", "add it", "concentration, a zone and waiting need one"),
		magic.RefuseIf(!shaped && (len(s.Zone) > 0 || s.Spreads || s.Spares || s.MoreSize > 0), "shape", "add one", "zone, spreads, spares and moreSize need a shape"),
		magic.RefuseIf(s.Reach != "" && s.Reach != Self && !s.Range.IsZero(), "range", "keep one", "the spell has a reach"),
		magic.RefuseIf(s.in(OnArea) && len(s.Zone) == 0 && !s.Waits, "zone", "add it", "an effect happens when the area acts, and it never does"),
		magic.RefuseIf(s.in(OnAgain) && s.Again == "", "again", "add it", "an effect happens when the spell is used again, and it cannot be"),
	)
}

// Validate refuses an effect whose parts do not fit together.
func (e Effect) Validate() error {
	tests := oneIf(e.attacks()) + oneIf(e.Save != "") + oneIf(e.Contest != "")
	rolls := oneIf(len(e.Damage) > 0) + oneIf(e.Heal != nil) + oneIf(e.Temporary != nil) + oneIf(e.Maximum != nil) + oneIf(e.Pool != nil) + oneIf(len(e.OneOf) > 0)
	return cmp.Or(
		magic.RefuseIf(tests > 1, "save", "make it two effects, of which the second follows", "an effect has one attack, save or contest"),
		magic.RefuseIf(rolls > 1, "damage", "make it two effects", "an effect has one of damage, heal, temporary, maximum, pool and oneOf"),
		magic.RefuseIf(len(e.Damage) > 2, "damage", "make it two effects", "a blow has at most two types"),
		magic.RefuseIf(e.Half && len(e.Damage)+len(e.OneOf) == 0, "half", leaveOut, "there is no damage to halve"),
		magic.RefuseIf(e.Strikes > 0 && len(e.Damage) == 0 || e.MoreStrikes > 0 && e.Strikes == 0, "strikes", "add them", "it needs damage, and moreStrikes needs it"),
		magic.RefuseIf((e.Maximum != nil || e.Rule == Withers) && len(e.Conditions) == 0, "conditions", "add it", "a change to the maximum lasts as long as one"),
		magic.RefuseIf(len(e.OneOf) > 20 || slices.ContainsFunc(e.OneOf, func(o Effect) bool { return len(o.OneOf) > 0 || o.attacks() || o.Save != "" }),
			"oneOf", "simplify it", "it takes up to 20 effects, with no attack, save or oneOf of their own"),
	)
}

func (k *Casting) suits(s *Spell) error {
	attacks, saves := s.has((*Effect).attacks), s.has(func(e *Effect) bool { return e.Save != "" })
	return cmp.Or(
		magic.RefuseIf(k.Slot > 0 && s.Level == 0, "casting.slot", leaveOut, "a cantrip takes no slot"),
		magic.RefuseIf(k.Slot > 0 && k.Slot < s.Level, "casting.slot", "use a higher slot", "the slot is below the spell's level"),
		magic.RefuseIf(k.Slot > 0 && (k.Ritual || k.Again), "casting.slot", leaveOut, "a ritual or a spell that is used again takes no slot"),
		magic.RefuseIf(k.Ritual && !s.Ritual, "casting.ritual", leaveOut, "this spell is not a ritual"),
		magic.RefuseIf(k.Again && s.Again == "", "casting.again", leaveOut, "this spell cannot be used again"),
		magic.RefuseIf(k.Reuse && !s.repeats() && len(s.Zone) == 0, "casting.reuse", leaveOut, "this spell has no lasting area, and does not repeat what its cast does"),
		magic.RefuseIf(k.AtOnce && !s.in(OnArea) && !s.in(OnAgain), "casting.atOnce", leaveOut, "this spell does nothing later"),
		magic.RefuseIf(k.Split != nil && !s.has(func(e *Effect) bool { return e.Strikes > 0 || e.Rule == Divides }), "casting.split", leaveOut, "this spell has nothing to divide"),
		magic.RefuseIf(k.Spare != nil && !s.Spares, "casting.spare", leaveOut, "this spell spares nobody"),
		magic.RefuseIf(k.Willing && !s.has(func(e *Effect) bool { return e.Willing }), "casting.willing", leaveOut, "this spell takes no account of it"),
		magic.RefuseIf(k.Against > 0 && !s.hasRule(Counters), "casting.against", leaveOut, "this spell counters nothing"),
		magic.RefuseIf(k.Dispel != "" && !s.hasRule(Dispels), "casting.dispel", leaveOut, "this spell dispels nothing"),
		magic.RefuseIf((k.Advantage || k.Disadvantage) && !attacks, "casting.advantage", "leave it out, or use saveAdvantage or saveDisadvantage", "this spell makes no attack roll"),
		magic.RefuseIf((k.SaveAdvantage || k.SaveDisadvantage) && !saves, "casting.saveAdvantage", leaveOut, "this spell allows no save"),
		magic.RefuseIf(k.Cover != "" && !attacks && !saves, "casting.cover", leaveOut, "this spell has no attack roll or save"),
	)
}
