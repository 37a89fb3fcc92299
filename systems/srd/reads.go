package srd

import (
	"reflect"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// What each part reads, so that the odds can merge the rest; see [magic.Reads].

// Reads takes in every condition, since a spell may ask for any by name, and a dispel for any at all.
func (*creature) Reads() magic.Reads {
	return magic.Reads{Conditions: func(magic.Condition) bool { return true }, Alike: sameSheet, HurtAlike: sameDefenses}
}

// Reads serves every part of a Plan, as each embeds the spell.
func (s *ready) Reads() magic.Reads {
	spells := s.casting.Again || s.casting.Reuse || s.Unique || s.casting.Dispel != ""
	return magic.Reads{Spells: spells, Targets: s.Spends > 0, Rebounds: s.rebounds, Alike: s.alike, HurtAlike: s.onlyHurts}
}

func (s *ready) rebounds(*magic.Actor) bool { return s.hasRule(Drains) || s.hasRule(Dispels) }

func sameSheet(a, b *magic.Actor) bool { return reflect.DeepEqual(sheetOf(a), sheetOf(b)) }

// alike is false for a spell that is shared out or spares some by name, and for a caster whose conditions may single one out.
func (s *ready) alike(a, _ *magic.Actor) bool {
	return len(s.casting.Spare) == 0 && !s.has(func(e *Effect) bool {
		return e.Strikes > 0 || e.Pool != nil || e.Rule == Single || e.Rule == Divides || e.OneOf != nil ||
			e.Attack != "" && len(a.Cast.Caster.Before.Conditions) > 0
	})
}

func sameDefenses(a, b *magic.Actor) bool {
	x, y := sheetOf(a), sheetOf(b)
	return len(a.State.Conditions) == 0 && x.Evasion == y.Evasion && slices.Equal(x.Resistances, y.Resistances) &&
		slices.Equal(x.Immunities, y.Immunities) && slices.Equal(x.Vulnerabilities, y.Vulnerabilities)
}

func (s *ready) onlyHurts(a, b *magic.Actor) bool {
	return s.alike(a, b) && !s.has(func(e *Effect) bool {
		return e.Rule != "" || e.Follows || len(e.Conditions)+len(e.Cures) > 0 || len(e.Damage) == 0 || e.Heal != nil || e.Temporary != nil
	})
}
