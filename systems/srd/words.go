package srd

import (
	"regexp"
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// An Ability is one of the six scores.
type Ability string

// The abilities.
const (
	Strength     Ability = "strength"
	Dexterity    Ability = "dexterity"
	Constitution Ability = "constitution"
	Intelligence Ability = "intelligence"
	Wisdom       Ability = "wisdom"
	Charisma     Ability = "charisma"
)

var abilities = []Ability{Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma}

// Words lists the abilities.
func (Ability) Words() []string {
	return []string{"strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"}
}

// index is the ability's place in the usual order, or -1.
func (a Ability) index() int { return slices.Index(abilities, a) }

// A School is one of the eight schools of magic.
type School string

// Words lists the schools.
func (School) Words() []string {
	return []string{"abjuration", "conjuration", "divination", "enchantment", "evocation", "illusion", "necromancy", "transmutation"}
}

// A DamageType is one of the thirteen types of damage.
type DamageType string

var damageTypes = []string{
	"acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
}

// Words lists the types.
func (DamageType) Words() []string { return slices.Clone(damageTypes) }

// A Defense is what a resistance, an immunity or a vulnerability is to: a type
// of damage, a condition, damage from "spells", or "nonmagical" bludgeoning,
// piercing and slashing. "Nonsilvered" and "nonadamantine" leave that metal out
// of the last, and "nonadamantine blades" leaves out bludgeoning too.
type Defense string

// Words lists the defenses.
func (Defense) Words() []string {
	return slices.Concat(damageTypes, []string{
		"spells", "nonmagical", "nonsilvered", "nonadamantine", "nonadamantine blades",
		"blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible",
		"paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
	})
}

// A Type is what sort of creature something is.
type Type string

// Words lists the types.
func (Type) Words() []string {
	return []string{
		"aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead",
	}
}

// A Tag is a fact about a creature that some spell asks for.
type Tag string

// Words lists the tags. A creature with "truesight" or "blindsight" is not fooled by invisibility or false images.
func (Tag) Words() []string {
	return []string{"shapechanger", "inorganic", "metal armor", "blindsight", "truesight"}
}

// A Component is something that casting a spell takes.
type Component string

// The components.
const (
	Verbal   Component = "verbal"
	Somatic  Component = "somatic"
	Material Component = "material"
)

// Words lists the components.
func (Component) Words() []string { return []string{"verbal", "somatic", "material"} }

// A Time is a number and a unit, from "1 round" to "1 year". A casting time may
// also be "action", "bonus action" or "reaction", and a duration "instantaneous",
// "until dispelled" or "special". A [Condition]'s may have dice, as in "1d4 rounds".
type Time string

var (
	timePattern = regexp.MustCompile(`^(\d{1,4}|\d*d\d[\d +-]*?) ?(round|minute|hour|day|year)s?$`)
	timeUnits   = map[string]int64{"round": 1, "minute": magic.Minute, "hour": magic.Hour, "day": magic.Day, "year": 365 * magic.Day}
)

// parts returns the number or the dice, and the turns in their unit. Both are 0 for any other Time.
func (t Time) parts() (count dice.Quantity, unit int64) {
	m := timePattern.FindStringSubmatch(lower(string(t)))
	if m == nil || count.UnmarshalText([]byte(m[1])) != nil {
		return 0, 0
	}
	return count, timeUnits[m[2]]
}

func (t Time) rolled() bool {
	count, _ := t.parts()
	return sumOf(count).n > 0
}

// turns is 0 for a Time that is not a number and a unit.
func (t Time) turns() int {
	count, unit := t.parts()
	return inTurns(count.Max()*oneIf(sumOf(count).n == 0), unit)
}

func inTurns(n int, unit int64) int { return int(min(int64(n)*unit, magic.MaxPoints)) }

// among returns the place of t among some words, or -1. A "1" may come before the word.
func (t Time) among(words ...string) int {
	return magic.Find(strings.TrimPrefix(string(t), "1 "), words)
}

// pool returns the budget that a casting time comes from, or "" if it names none.
func (t Time) pool() string {
	return []string{"", Action, BonusAction, Reaction}[1+t.among("action", "bonus action", "reaction")]
}

func (t Time) open() bool { return t.among("until dispelled", "special") >= 0 }

func (t Time) isDuration() bool {
	return t.turns() > 0 || t.open() || t.among("", "instantaneous") >= 0
}

func lower(word string) string { return strings.ToLower(strings.TrimSpace(word)) }

const leaveOut = "leave it out"
