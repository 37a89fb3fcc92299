package openadventure

import (
	"reflect"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// What each part reads, so that the odds can merge the rest; see [magic.Reads].

var readConditions = slices.Concat(noChecks, noLeaps, []string{magic.Wound, magic.Incapacitated, Mute, Stunned})

// isRead leaves out a boosted defense, which only a spell that is cast against it reads, and sight, which only an area does.
func isRead(c magic.Condition) bool {
	if c.Name == Boosted {
		return !Score(c.Kind).isDefense()
	}
	return slices.Contains(readConditions, c.Name)
}

var hindrances = []string{Asleep, Blinded, Grabbed, Mute, Paralyzed, Restrained, Stunned}

// isMoot holds for a creature that will make no more checks, unless something heals it.
func isMoot(holder *magic.State, c *magic.Condition) bool {
	stone := func(c magic.Condition) bool { return c.Name == Petrified && c.Timer.Turns == 0 && c.Spell.ID == 0 }
	if emptied(holder) {
		return slices.Contains(hindrances, c.Name) || c.Name == Boosted && Score(c.Kind).isDefense()
	}
	return slices.Contains(hindrances, c.Name) && (holder.Has(magic.Dead) || slices.ContainsFunc(holder.Conditions, stone))
}

func (s Score) isDefense() bool { return s == BodyDefense || s == MindDefense || s == SpiritDefense }

var (
	boosts     = []string{Boosted}
	stateReads = magic.Reads{Conditions: isRead, Sums: boosts, Coarse: anyPool, Moot: isMoot}
)

func (ch *check) Reads() magic.Reads {
	reads := stateReads
	if against := ch.spell.Against; against.isDefense() {
		reads.Conditions = func(c magic.Condition) bool { return isRead(c) || c.Name == Boosted && Score(c.Kind) == against }
	}
	reads.Spells, reads.Steady = ch.casting.Joins != 0, func(c *magic.Cast) bool { return ch.boost(c) == 0 }
	return reads
}

func (d *duration) Reads() magic.Reads {
	reads := stateReads
	reads.Total = d.check.casting.Improve
	return reads
}

func (w *working) Reads() magic.Reads {
	reads := stateReads
	reads.Total, reads.Spells, reads.Alike = true, w.adds, anyTwo
	reads.Steady, reads.SaveAlike = func(*magic.Cast) bool { return !w.adds }, w.sameRolls
	if w.Restores != "" {
		reads.Moot = nil
	}
	return reads
}

func (*creature) Reads() magic.Reads {
	reads := stateReads
	reads.Alike, reads.SaveAlike, reads.Steady = sameSheet, anyTwo, anyCast
	return reads
}

func (a *area) Reads() magic.Reads {
	reads, chosen := stateReads, a.extent.Shape.Kind == ""
	reads.Conditions = func(c magic.Condition) bool {
		return isRead(c) || !a.onSelf && (c.Name == Blinded || chosen && (c.Name == Invisible || c.Name == Glittering))
	}
	reads.Targets = chosen && !a.onSelf
	return reads
}

func (*cost) Reads() magic.Reads {
	return magic.Reads{Total: true, Coarse: anyPool, Moot: isMoot, Steady: anyCast}
}

func (m *mishap) Reads() magic.Reads {
	reads := magic.Reads{Total: true, Coarse: anyPool, Steady: func(*magic.Cast) bool { return !m.once }}
	if !m.heals {
		reads.Moot = isMoot
	}
	return reads
}

// sameRolls reports whether two targets have the same dice for each check that they might make.
func (w *working) sameRolls(a, b *magic.Actor) bool {
	same := func(s Score) bool { return sheetOf(a).dice(&a.State, s) == sheetOf(b).dice(&b.State, s) }
	return !w.adds && !a.Hidden && incapacitated(&a.State) == incapacitated(&b.State) && (!w.area || same(Reaction)) && (w.Effect.Resist == "" || same(Score(w.Effect.Resist)))
}

func sameSheet(a, b *magic.Actor) bool { return reflect.DeepEqual(sheetOf(a), sheetOf(b)) }

func anyCast(*magic.Cast) bool { return true }

func anyPool(string) bool { return true }

func anyTwo(_, _ *magic.Actor) bool { return true }

// isOwn reports whether these rules made a part of a Plan.
func isOwn(part any) bool {
	switch part.(type) {
	case *check, *cost, *mishap, *duration, *creature, *working:
		return true
	}
	return false
}
