package uesrpg

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// A family is an entry in spells.json: one spell in all its types and levels.
// In its name and text, {type} stands for the type and {n} for the value that scales.
type family struct {
	Spell
	Family  string   `json:"family"`  // its name in menus, if that does not follow from the spell's
	Types   []string `json:"types"`   // damage types, or variants of the condition
	Levels  []int    `json:"levels"`  // 1 to 7 if left out
	Costs   []int    `json:"costs"`   // by level
	Scales  string   `json:"scales"`  // what grows with the level
	Values  []int    `json:"values"`  // of that, by level; the usual dice if left out
	Summons []summon `json:"summons"` // in place of all those, where each creature has its own level
}

type summon struct {
	Name      string `json:"name"`
	Level     int    `json:"level"`
	Cost      int    `json:"cost"`
	Mindlock  int    `json:"mindlock"`
	Willpower int    `json:"willpower"`
}

// usualDice are the count and sides of a listed spell's dice, by level.
var usualDice = [maxLevel][2]int{{1, 4}, {1, 6}, {1, 8}, {1, 10}, {2, 6}, {2, 8}, {2, 10}}

// appendMembers adds each of the family's spells to a list.
func (f *family) appendMembers(spells []Spell) []Spell {
	for _, creature := range f.Summons {
		s := f.typed(creature.Name)
		s.Name, s.Level, s.Cost = s.Name+" "+strconv.Itoa(creature.Level), creature.Level, creature.Cost
		s.Summon, s.SummonWillpower, s.Mindlock = creature.Name, creature.Willpower, creature.Mindlock
		spells = append(spells, s)
	}
	types := f.Types
	if types == nil {
		types = []string{""}
	}
	for _, kind := range types {
		s := f.typed(kind)
		if f.Condition != "" {
			s.Variant = cmp.Or(kind, s.Variant)
		} else {
			s.Type = cmp.Or(DamageType(kind), s.Type)
		}
		for i := range f.Costs {
			spells = append(spells, f.at(s, i))
		}
	}
	return spells
}

// typed returns the family's spell, worded for one type.
func (f *family) typed(kind string) Spell {
	words := strings.Fields(kind)
	for i, word := range words {
		words[i] = title(word)
	}
	fill := func(s string) string {
		return strings.ReplaceAll(strings.ReplaceAll(s, "{type}", kind), "{Type}", strings.Join(words, " "))
	}
	s := f.Spell
	s.Name, s.Text = fill(s.Name), fill(s.Text)
	return s
}

// at returns a spell at one of the family's levels, counted from 0.
func (f *family) at(s Spell, i int) Spell {
	if s.Level, s.Cost = i+1, f.Costs[i]; f.Levels != nil {
		s.Level = f.Levels[i]
	}
	switch f.Scales {
	case "damage":
		s.Damage = f.amount(i)
	case "heal":
		s.Heal = f.amount(i)
	case "drain":
		s.Drain = f.amount(i)
	case "test":
		s.TestModifier = f.Values[i]
	case "strength":
		s.Strength = dice.Quantity(f.Values[i])
	case "dispel":
		s.Dispel = f.Values[i]
	case "minutes":
		s.Rounds = f.Values[i] * magic.Minute
	}
	s.Name, s.Text = s.Name+" "+strconv.Itoa(s.Level), strings.Replace(s.Text, "{n}", f.shown(i), 1)
	return s
}

func (f *family) amount(i int) *dice.Expr {
	if f.Values == nil {
		return dice.D(usualDice[i][0], usualDice[i][1])
	}
	return dice.Constant(f.Values[i])
}

// shown is the value that scales, as the text gives it.
func (f *family) shown(i int) string {
	switch {
	case f.Values == nil:
		return strconv.Itoa(usualDice[i][0]) + "d" + strconv.Itoa(usualDice[i][1])
	case f.Scales == "test":
		return fmt.Sprintf("%+d", f.Values[i])
	}
	return strconv.Itoa(f.Values[i])
}

// listing describes the whole family, given its members.
func (f *family) listing(members []Spell) magic.Listing {
	first, last, kinds := &members[0], &members[len(members)-1], "of "+strconv.Itoa(len(members))+" creatures"
	if n := len(f.Types); n > 0 {
		kinds = strings.Join(f.Types[:n-1], ", ") + " or " + f.Types[n-1]
	}
	text := strings.Replace(f.Text, "{n}", f.shown(0)+" to "+f.shown(max(len(f.Costs)-1, 0)), 1)
	text = strings.ReplaceAll(strings.ReplaceAll(text, "{type}", kinds), "{Type}", kinds)
	return magic.Listing{
		Name: cmp.Or(f.Family, strings.Replace(f.Name, "{Type}", "[Type]", 1)),
		Text: fmt.Sprintf("%s %d–%d, %d–%d Magicka. %s", title(string(f.School)), first.Level, last.Level, first.Cost, last.Cost, text),
	}
}

// stem returns a spell's name without its level.
func stem(name string) string { return strings.TrimRight(name, "0123456789 ") }
