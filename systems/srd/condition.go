package srd

import (
	"cmp"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// A Condition is something that an [Effect] leaves on its target. With no time
// of its own it ends with the spell, or if that is instantaneous, when it is cured.
type Condition struct {
	Name  string `json:"name" required:"true" doc:"One of the book's conditions, one that a spell of the book gives, or any other label"`
	Kind  string `json:"kind,omitempty" doc:"Its variant, such as the type of damage that is resisted"`
	Level *Roll  `json:"level,omitempty" doc:"Its strength"`
	Lasts Time   `json:"lasts,omitempty" doc:"How long it lasts, such as 1 minute or 1d4 rounds"`
	Until Until  `json:"until,omitempty" doc:"The moment at which it ends"`

	Ends   []Ending  `json:"ends,omitempty" doc:"What else ends it, along with all that its spell has left on the target"`
	With   []Ability `json:"with,omitempty" doc:"What its saves or checks are made with, whichever is best"`
	DC     int       `json:"dc,omitempty" maximum:"100" doc:"In place of the caster's save DC"`
	Tries  int       `json:"tries,omitempty" maximum:"10" doc:"How many passed saves end it, and how many failed ones settle it"`
	Then   string    `json:"then,omitempty" doc:"What takes its place once it is settled, or its time is up"`
	Damage *Roll     `json:"damage,omitempty" doc:"Taken at each failed save; with no save, taken once, as the target's turn ends"`
}

// Until is a moment in the next turn of the caster or the target.
type Until string

// Words lists the moments.
func (Until) Words() []string {
	return []string{"casterTurnStart", "casterTurnEnd", "turnStart", "turnEnd"}
}

// An Ending is something that ends a [Condition], or allows a roll to end it.
type Ending string

// The endings, each of which is kept as a mark on the condition.
const (
	onDamage         = "damage"
	onShaking        = "shaking"
	onCasting        = "casting"
	onAttacking      = "attacking"
	onLongRest       = "longRest"
	onDropping       = "dropping" // to 0 hit points
	saveAtTurnStart  = "saveAtTurnStart"
	saveAtTurnEnd    = "saveAtTurnEnd"
	saveOnDamage     = "saveOnDamage"
	easySaveOnDamage = "easySaveOnDamage" // with advantage
	saveByAction     = "saveByAction"
	checkByAction    = "checkByAction"
)

// Words lists the endings.
func (Ending) Words() []string {
	return []string{onDamage, onShaking, onCasting, onAttacking, onLongRest, onDropping, saveAtTurnStart, saveAtTurnEnd, saveOnDamage, easySaveOnDamage, saveByAction, checkByAction}
}

// Validate refuses a condition whose parts do not fit together.
func (c Condition) Validate() error {
	rolled := slices.ContainsFunc(c.Ends, func(e Ending) bool {
		return slices.Index(e.Words(), string(e)) >= slices.Index(e.Words(), saveAtTurnStart)
	})
	count, _ := c.Lasts.parts()
	return cmp.Or(
		magic.RefuseIf(c.Lasts != "" && count.Max() <= 0, "lasts", giveTime, "it is not known"),
		magic.RefuseIf(c.Lasts != "" && c.Until != "", "until", "keep one", "the condition has two times"),
		magic.RefuseIf(rolled && len(c.With) == 0, "with", "name its ability", "a save or a check ends the condition"),
	)
}

// flags are the ways in which conditions change the rules.
type flags uint32

const (
	noActions flags = 1 << iota
	noReactions
	noSpells
	noSpeech
	noHealing
	fullHealing
	helpless // it fails Strength and Dexterity saves
	exposed  // attacks on it have advantage
	guarded  // attacks on it have disadvantage
	open     // a hit from within 5 ft is critical
	keen     // its attacks have advantage
	clumsy   // its attacks have disadvantage
	blind
	unseen
	revealed // being unseen does it no good
	seesUnseen
	blessed
	baned
	mindless
	peaceful    // it cannot harm anyone
	untouchable // no spell reaches it
	holy        // it is guarded against otherworldly creatures

	incapacitated = noActions | noReactions
	out           = incapacitated | noSpeech | helpless | exposed
)

// An abilitySet has a bit for each ability, in the usual order.
type abilitySet uint8

const (
	str abilitySet = 1 << iota
	dex
	con
	intl
	wis
	cha
	every = str | dex | con | intl | wis | cha
)

// traits are what one condition does, or all of a creature's together.
type traits struct {
	flags                 flags
	good, bad             abilitySet // saves with advantage, and with disadvantage
	goodChecks, badChecks abilitySet
	armor, saves, dodge   int // added to AC, to saves, and to Dexterity saves
	rolls                 int // added to attacks, saves and checks
	resists, immune       []Defense
}

// The names of the conditions that the rules give or read by name.
const (
	temporary   = "temporary hit points"
	prone       = "prone"
	shielded    = "shield"
	exhausted   = "exhaustion"
	ordeal      = "ordeal"
	images      = "mirror images"
	deathWard   = "death ward"
	stable      = "stable" // its timer brings comingRound, which is 1 hit point
	comingRound = "coming round"
	gathering   = "gathering" // on the caster of a spell that changes by the round; its level is the round
)

// everything is the Defense against all damage. No sheet has it.
const everything Defense = "everything"

// conditions holds the book's, and then those that its spells give. Like ones share a line.
var conditions = map[string]traits{
	magic.Incapacitated: {flags: incapacitated}, "stunned": {flags: out &^ noSpeech}, "paralyzed": {flags: out | open},
	magic.Unconscious: {flags: out | open | blind}, magic.Dead: {flags: out | noHealing},
	"petrified": {flags: out | blind, resists: []Defense{everything}, immune: []Defense{"poison", "poisoned"}},
	"blinded":   {flags: blind}, "invisible": {flags: unseen},
	"frightened": {flags: clumsy, badChecks: every}, "poisoned": {flags: clumsy, badChecks: every},
	prone: {flags: clumsy}, "restrained": {flags: clumsy | exposed, bad: dex},

	// What it can do. It is "spent" for the turn that lethargy takes.
	"halted": {flags: noActions}, "retching": {flags: noActions}, "lethargic": {flags: noActions}, "spent": {flags: noActions},
	"confused": {flags: noReactions}, "shocked": {flags: noReactions}, "slowed": {flags: noReactions, armor: -2, dodge: -2},
	"gagged": {flags: noSpeech}, "silenced": {flags: noSpeech, immune: []Defense{"thunder"}}, "insane": {flags: noActions | noSpeech},
	"feebleminded": {flags: noSpells | mindless}, "polymorphed": {flags: noSpells | noSpeech}, "hopeless": {flags: peaceful},
	"gaseous":      {flags: noSpells | noSpeech | peaceful, good: str | dex | con, resists: []Defense{"nonmagical"}},
	"wind walking": {flags: noSpells | peaceful, resists: []Defense{"nonmagical"}},

	// Its rolls, and its sight.
	"blessed": {flags: blessed}, "baned": {flags: baned},
	"enlarged": {good: str, goodChecks: str}, "reduced": {bad: str, badChecks: str},
	"distracted": {flags: clumsy, badChecks: every}, "dancing": {flags: clumsy | exposed, bad: dex},
	"foresight": {flags: keen | guarded, good: every, goodChecks: every}, "holy aura": {flags: guarded, good: every},
	"branded": {flags: revealed}, "outlined": {flags: revealed}, "obscured": {flags: blind | unseen}, "see invisibility": {flags: seesUnseen},

	// What reaches it.
	shielded: {armor: 5}, "shield of faith": {armor: 2}, "hasted": {armor: 2, good: dex},
	"holy ward": {flags: holy}, "protected from evil": {flags: holy},
	"chilled": {flags: noHealing}, "beacon of hope": {flags: fullHealing, good: wis},
	"antimagic": {flags: noSpells | untouchable}, "banished": {flags: incapacitated | untouchable},
	"enclosed":  {flags: untouchable | peaceful, immune: []Defense{everything}},
	"stoneskin": {resists: []Defense{"nonmagical"}}, "warding bond": {armor: 1, saves: 1, resists: []Defense{everything}},
	"heroism": {immune: []Defense{"frightened"}}, "calmed": {immune: []Defense{"charmed", "frightened"}},
	"mind blank": {immune: []Defense{"psychic", "charmed"}}, "freedom of movement": {immune: []Defense{"paralyzed", "restrained"}},
	"feasted": {good: wis, immune: []Defense{"poison", "poisoned", "frightened"}},
}

// breaksConcentration lists the conditions that leave a creature incapacitated.
var breaksConcentration = []string{magic.Incapacitated, magic.Unconscious, "paralyzed", "petrified", "stunned", "banished"}

// traitsOf adds up a state's conditions, but for their defenses. Two of one name count once.
func traitsOf(s *magic.State) (all traits) {
	for i := range s.Conditions {
		c := &s.Conditions[i]
		t := conditions[c.Name]
		var named abilitySet
		if at := Ability(c.Kind).index(); at >= 0 {
			named = 1 << at
		}
		switch c.Name {
		case "cursed", "diseased":
			t.bad, t.badChecks = named, named
		case "enhanced":
			t.goodChecks = named
		case ordeal:
			t.rolls = -c.Level
		case exhausted:
			if t.badChecks = every; s.Count(exhausted) >= 3 {
				t.flags, t.bad = clumsy, every
			}
		}
		all.flags, all.good, all.bad = all.flags|t.flags, all.good|t.good, all.bad|t.bad
		all.goodChecks, all.badChecks = all.goodChecks|t.goodChecks, all.badChecks|t.badChecks
		if !slices.ContainsFunc(s.Conditions[:i], func(o magic.Condition) bool { return o.Name == c.Name }) {
			all.armor, all.saves, all.dodge, all.rolls = all.armor+t.armor, all.saves+t.saves, all.dodge+t.dodge, all.rolls+t.rolls
		}
	}
	return all
}

// hindrance returns the name of a condition that has one of the flags, or "".
func hindrance(s *magic.State, f flags) string {
	for i := range s.Conditions {
		if name := s.Conditions[i].Name; conditions[name].flags&f != 0 {
			return name
		}
	}
	return ""
}

// from reports whether a state has the named condition by another creature's doing.
func from(s *magic.State, name, creature string) bool {
	return slices.ContainsFunc(s.Conditions, func(c magic.Condition) bool {
		return c.Name == name && cmp.Or(c.Spell.Caster, c.Kind) == creature
	})
}

// marked returns a test for the conditions that have a mark.
func marked(mark string) func(magic.Condition) bool {
	return func(c magic.Condition) bool { return c.Marks.Of(mark) != 0 }
}

// counted returns marks with n added to one of them.
func counted(marks magic.Tally, name string, n int) magic.Tally {
	sum := magic.Amount{Name: name, N: marks.Of(name) + n}
	marks = append(slices.DeleteFunc(slices.Clone(marks), func(a magic.Amount) bool { return a.Name == name }), sum)
	slices.SortFunc(marks, func(a, b magic.Amount) int { return cmp.Compare(a.Name, b.Name) })
	return marks
}

// lift ends the conditions that pass a test, and all that their spells have left on the creature.
func lift(a *magic.Actor, ends func(magic.Condition) bool) {
	all := a.State.Conditions
	if !slices.ContainsFunc(all, ends) {
		return
	}
	a.CureFunc(func(c magic.Condition) bool {
		return ends(c) || c.Spell.ID != 0 && slices.ContainsFunc(all, func(o magic.Condition) bool { return o.Spell == c.Spell && ends(o) })
	})
}

// wear takes n levels off a condition, if the creature has it.
func wear(a *magic.Actor, name string, n int) {
	if cond, ok := a.State.Condition(name); ok && cond.Level <= n {
		a.CureFunc(sameAs(cond))
	} else if cond.Level -= n; ok {
		a.Replace(cond)
	}
}

// Gain turns away a condition to which the creature is immune. Nothing is immune to what 0 hit points do.
func (c *creature) Gain(a *magic.Actor, cond magic.Condition) bool {
	if cond.Kind != atZero && c.immune(&a.State, cond.Name) {
		a.Note("immune", 0, "cannot be "+cond.Name)
		return false
	}
	if cond.Name == comingRound {
		a.Heal(HitPoints, 1)
		return false
	}
	if cond.Name == magic.Unconscious && !c.immune(&a.State, prone) {
		a.Inflict(magic.Condition{Name: prone})
	}
	return cond.Name != prone || !a.State.Has(prone)
}

// Shed sees to what the end of a condition brings.
func (*creature) Shed(a *magic.Actor, cond magic.Condition) {
	if cond.Name == "hasted" && !a.State.Has(magic.Dead) {
		a.Inflict(magic.Condition{Name: "lethargic", Timer: magic.Timer{Turns: 1, At: magic.AtTurnStart}, Then: "spent"})
	}
}

func sameAs(c magic.Condition) func(magic.Condition) bool {
	return func(o magic.Condition) bool { return o.Name == c.Name && o.Kind == c.Kind && o.Spell == c.Spell }
}

// best returns the ability, among those that a condition names, with which the creature does best.
func (c *creature) best(cond *magic.Condition) (found Ability) {
	for _, ability := range abilities {
		if cond.Marks.Of(string(ability)) != 0 && (found == "" || c.score(ability) > c.score(found)) {
			found = ability
		}
	}
	return cmp.Or(found, Wisdom)
}

// struggle makes the roll that each condition with the given ending allows. A
// condition holds in its marks all that this takes, as its spell is not at hand.
func (c *creature) struggle(a *magic.Actor, ending string) {
	for i, held := 0, a.State.Conditions; i < len(held); i++ {
		if held[i].Marks.Of(ending) == 0 || !slices.ContainsFunc(a.State.Conditions, sameAs(held[i])) || a.State.Has(magic.Dead) {
			continue
		}
		cond := held[i]
		var passed bool
		if ability, dc := c.best(&cond), cond.Marks.Of("dc"); ending == checkByAction {
			passed = c.checking(&a.State, ability, dc).make(a, "guidance")
		} else {
			passed = c.save(a, ability, test{need: dc, advantage: c.MagicResistance || ending == easySaveOnDamage})
		}
		count, tries := []string{"failed", "passed"}[oneIf(passed)], cond.Marks.Of("tries")
		switch settled := cond.Marks.Of(count)+1 >= tries; {
		case passed && settled:
			lift(a, sameAs(cond))
		case tries == 0:
			if ending != saveOnDamage && ending != easySaveOnDamage { // or else it would feed itself
				suffer(a, &cond)
			}
		case !settled:
			cond.Marks = counted(cond.Marks, count, 1)
			a.Replace(cond)
		default:
			a.CureFunc(sameAs(cond))
			if cond.Then != "" {
				a.Inflict(magic.Condition{Name: cond.Then, Kind: cond.Kind, Spell: cond.Spell, Marks: counted(nil, slotMark, cond.Marks.Of(slotMark))})
			}
		}
	}
}

// suffer takes the damage that a condition holds, if any.
func suffer(a *magic.Actor, cond *magic.Condition) {
	loss := magic.Loss{Tags: fromSpell}
	for _, name := range damageTypes {
		if cond.Marks.Of(name) != 0 {
			loss.Type = name
		}
	}
	loss.N = sum{min(cond.Marks.Of("dice"), 1000), min(cond.Marks.Of("sides"), 100), cond.Marks.Of("plus")}.roll(a.Dice(), "damage")
	a.Lose(loss)
}
