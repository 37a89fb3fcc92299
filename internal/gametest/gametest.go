// Package gametest holds what the tests of the six games have in common. Only tests import it.
package gametest

import (
	"errors"
	"fmt"
	"testing"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/magictest"
)

// Conforms holds a game's whole catalog to [magictest.RunSystem], with nothing left unchecked.
// CI finds the tests that call it by their name, TestCatalogConforms.
func Conforms(t *testing.T, system magic.System) {
	t.Helper()
	if unchecked := magictest.RunSystem(t, system); len(unchecked) > 0 {
		t.Errorf("not checked:\n%v", errors.Join(unchecked...))
	}
}

// Play casts with exactly the given faces.
func Play(t *testing.T, plan magic.Plan, state magic.State, faces []int, targets ...magic.Target) *magic.Outcome {
	t.Helper()
	script := dice.Faces(faces...)
	outcome, err := plan.Cast(state, script, targets...)
	if err == nil {
		err = script.Done()
	}
	if err != nil {
		t.Fatalf("faces %v: %v\n%v", faces, err, outcome)
	}
	return outcome
}

// Hears returns the Plan in which a creature hears of a moment.
func Hears(creature magic.Creature, m magic.Moment) magic.Plan {
	return magic.Action("moment", creature, func(a *magic.Actor) error { return creature.Hear(a, m) })
}

// Takes returns the Plan in which a creature takes some losses.
func Takes(creature magic.Creature, losses ...magic.Loss) magic.Plan {
	return magic.Action("damage", creature, func(a *magic.Actor) error {
		for _, loss := range losses {
			a.Lose(loss)
		}
		return nil
	})
}

// Notes returns the names of an outcome's notes.
func Notes(o *magic.Outcome) (names []string) {
	for _, e := range o.Events {
		if e.Kind == magic.Noted {
			names = append(names, e.Name)
		}
	}
	return names
}

// Why returns the code and field of a refusal that has a remedy, as in "invalid spell.tier", or else the error's text.
func Why(err error) string {
	if r, ok := errors.AsType[*magic.Refusal](err); ok && r.Remedy != "" {
		return string(r.Code) + " " + r.Field
	}
	return fmt.Sprint(err)
}

// Refused checks that err is a refusal of the field, with a remedy.
func Refused(t *testing.T, err error, field string) {
	t.Helper()
	if r, ok := errors.AsType[*magic.Refusal](err); !ok || r.Field != field || r.Remedy == "" {
		t.Errorf("got error %v, want a refusal of %s with a remedy", err, field)
	}
}

// BenchCast times each case's cast.
func BenchCast(b *testing.B, cases []magictest.Case) {
	for _, c := range cases {
		b.Run(c.Name, func(b *testing.B) {
			b.ReportAllocs()
			for src := dice.New(1); b.Loop(); {
				if _, err := c.Plan.Cast(c.State, src, c.Targets...); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchOdds times each case's odds.
func BenchOdds(b *testing.B, cases []magictest.Case) {
	for _, c := range cases {
		b.Run(c.Name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := c.Plan.Odds(b.Context(), c.State, c.Targets...); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
