package openadventure

import (
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// The conditions that these rules act on, besides those of package magic.
const (
	Asleep     = "asleep"     // makes no checks, and lets go of maintained spells
	Banished   = "banished"   // is on another Plane: makes no checks, and nobody's magic reaches it
	Blinded    = "blinded"    // has no line of sight
	Boosted    = "boosted"    // Level is added to the [Score] in Kind
	Glittering = "glittering" // cannot be invisible
	Grabbed    = "grabbed"    // cannot leap clear
	Invisible  = "invisible"  // nobody has line of sight to it
	Mute       = "mute"       // casts without speech
	Paralyzed  = "paralyzed"  // cannot cast or leap clear
	Petrified  = "petrified"  // makes no checks
	Restrained = "restrained" // casts without gestures, and cannot leap clear
	Stunned    = "stunned"    // a Drawback on every check
)

var (
	noChecks = []string{magic.Dead, magic.Dying, magic.Unconscious, Asleep, Petrified, Banished}
	noLeaps  = []string{Paralyzed, Grabbed, Restrained}
)

// Drawbacks returns what a creature's state adds to every DS, mundane ones too:
// one for each spell that it maintains, and one while it is stunned.
func Drawbacks(state magic.State) int { return drawbacks(&state) }

func drawbacks(state *magic.State) int {
	return maintaining(state) + oneIf(len(state.Conditions) > 0 && state.Has(Stunned))
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// firstOf returns the first of the named conditions that the creature has, or "".
func firstOf(state *magic.State, names []string) string {
	for i := range state.Conditions {
		if name := state.Conditions[i].Name; slices.Contains(names, name) {
			return name
		}
	}
	return ""
}

// incapacitated goes by the pools where it can, since a host may empty or
// refill one without the rules hearing of it.
func incapacitated(state *magic.State) bool {
	if emptied(state) {
		return true
	}
	for i := range state.Conditions {
		if c := &state.Conditions[i]; c.Name == magic.Incapacitated && !lifted(state, c) {
			return true
		}
	}
	return false
}

func emptied(state *magic.State) bool {
	for i := range state.Pools {
		if p := &state.Pools[i]; p.Value == 0 && p.Max > 0 && (p.Name == Challenge || groupOf(p.Name) != nil) {
			return true
		}
	}
	return false
}

// lifted reports whether c is an Incapacitation whose pool has points again.
func lifted(state *magic.State, c *magic.Condition) bool {
	return c.Name == magic.Incapacitated && state.Points(c.Kind) > 0
}

// revive removes the Incapacitations that no longer hold.
func revive(a *magic.Actor) {
	if len(a.State.Conditions) > 0 {
		state := a.State
		a.CureFunc(func(c magic.Condition) bool { return lifted(&state, &c) })
	}
}

// followPools brings Incapacitation into line with pools that were set from outside. It gives no Wound.
func followPools(a *magic.Actor) {
	revive(a)
	for _, p := range a.State.Pools {
		if p.Value == 0 && p.Max > 0 && (p.Name == Challenge || groupOf(p.Name) != nil) {
			incapacitate(a, p.Name)
		}
	}
}

func incapacitate(a *magic.Actor, pool string) {
	if level(&a.State, magic.Incapacitated, pool) == 0 {
		a.Inflict(magic.Condition{Name: magic.Incapacitated, Kind: pool})
	}
}

// absent reports whether the creature is out of the reach of another's magic.
func absent(a *magic.Actor) bool { return !a.Self && a.State.Has(Banished) }

// Gain sees to what a condition does at once, whatever its source.
func (*creature) Gain(a *magic.Actor, c magic.Condition) bool {
	switch {
	case absent(a):
		return false
	case c.Name == Invisible && a.State.Has(Glittering):
		a.Note("glitter", 0, "stays visible under the glitter")
		return false
	case c.Name == Glittering:
		a.Cure(Invisible)
	case c.Name == magic.Dead || slices.Contains(endsMaintaining, c.Name):
		// A spell that its caster chose to keep only after casting it does not yet say what breaks it.
		endWhere(a, c.Name, func(spell *magic.Active) bool { return spell.Keep && spell.Hold == "" })
	}
	return true
}

// Is knows the kinds that the book's mishaps single out.
func (cr *creature) Is(state magic.State, kind string) bool {
	switch kind {
	case "living":
		return !cr.Unliving && !state.Has(Petrified) && !state.Has(Banished)
	case "thinking", "sentient":
		return !cr.Mindless && !state.Has(Petrified) && !state.Has(Banished)
	}
	return kind == "unliving" && cr.Unliving || kind == "mindless" && cr.Mindless
}

// helpless names what stops the creature from making checks, or returns "".
func helpless(state *magic.State) string {
	if name := firstOf(state, noChecks); name != "" || !incapacitated(state) {
		return name
	}
	return magic.Incapacitated
}
