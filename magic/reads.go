package magic

import "slices"

// Reads is what a part of a [Plan], or a [Creature], declares of its rules, by
// having the method
//
//	Reads() magic.Reads
//
// The odds merge whatever differs only in ways that no part reads, and skip
// work whose result none reads. A part without the method is taken to read
// everything: its odds are as exact, but slower, and a long forecast may be
// refused. A wrapper declares for its own code, and the part that it embeds for itself.
//
// The zero Reads says that the rules read only pools, marks, the bill, the grade
// and whether the spell takes effect. Any Reads says that they read neither the
// IDs of spells, nor timers, nor the order of conditions with different names;
// that paying changes only the caster's state; and that no target's fate depends
// on another's. Package magictest holds a game to what it declares.
type Reads struct {
	// Total is the Total and Margin of the cast's Result.
	Total bool
	// Conditions reports whether the rules read a condition, or do more as it is gained or ends. If nil, they read none.
	Conditions func(Condition) bool
	// Moot reports whether a condition can no longer matter to a creature in this state, such as a daze on
	// one who is out for good. Every part must agree, so one that may revive the creature leaves it nil. If nil, none is.
	Moot func(holder *State, c *Condition) bool
	// Sums names the conditions of which they read only the sum of the levels of
	// each kind, and whose spells they end all together or not at all, with any others like them.
	Sums []string

	// Spells is the whole record of every active spell. Without it they read only
	// the spells that have a Hold, Keep, Shift or Charges, unless Delayed, are still Casting or keep
	// up a condition that they read; and how a spell's cast went only in its own later moments.
	Spells bool
	// Held reports whether, without Spells, they read a spell just because it has a Hold or Charges. If nil, they do.
	Held func(*Active) bool
	// Rolls is the Total and Margin in a spell's record, in those later moments. An
	// Effect's Total implies it for a spell that has a Zone or Charges.
	Rolls bool
	// Renewals is how often a spell has been renewed.
	Renewals bool

	// Targets says that [Duration.Start] reads or changes the targets, or that
	// another part but an Effect reads their states in a later moment of the spell.
	Targets bool
	// Rebounds reports whether resolving this target may change the caster or
	// the cast, as a spell that drains life does. If nil, it never does.
	Rebounds func(target *Actor) bool
	// Alike reports whether the rules would resolve two targets alike, given that
	// these differ only in their names, their order in the cast and their sheets. An
	// Effect answers for the names and the order, and a Creature for the two sheets.
	// If nil, they never would. The odds resolve alike targets once.
	Alike func(a, b *Actor) bool
	// SaveAlike is Alike for [Effect.Resist] alone, and for targets whose points differ too, though not
	// in being 0. Here and in HurtAlike, an Effect answers too for whatever it reads of the sheets.
	SaveAlike func(a, b *Actor) bool
	// HurtAlike is that for [Effect.Apply]. Given the same
	// Save and dice it would affect both or neither, heal neither, and deal both the same damage,
	// all deducted from one pool. The odds then explore it once, whatever their saves.
	HurtAlike func(a, b *Actor) bool
	// Steady reports whether [Check.Roll], [Mishap.Strike], [Cost.Settle] or another's [Effect.Resist] would, in this
	// cast, change no state, and depend on the caster's only through the difficulty, the price, the result
	// and the marks. If nil, it never would. A forecast explores a steady roll once for many states.
	Steady func(c *Cast) bool
	// Coarse reports whether the rules read only this much of anyone's pool of that name: its maximum,
	// whether it is empty, [Cast.CanPay] once the cast is allowed, and whether [Actor.Deduct] or
	// [Actor.Restore] returns 0. If nil, they read its value. A forecast explores many values of a coarse pool at once.
	Coarse func(pool string) bool
}

type declaring interface{ Reads() Reads }

var everything = Reads{
	Total: true, Conditions: func(Condition) bool { return true }, Spells: true, Rolls: true, Renewals: true,
	Targets: true, Rebounds: func(*Actor) bool { return true },
}

var plainReads = Reads{
	Alike: func(_, _ *Actor) bool { return true }, Steady: func(*Cast) bool { return true }, Coarse: anyPool,
	Moot: func(*State, *Condition) bool { return true }, Held: func(*Active) bool { return false },
}

func anyPool(string) bool { return true }

// plain reports whether a part is one of this package's, which read nothing. They
// have no Reads method, since a house rule that embeds one would inherit it.
func plain(part any) bool {
	switch part.(type) {
	case nil, Automatic, Fixed, NoMishap, Span, Extent, Damage, Plain, onGrades, *repeat:
		return true
	}
	return false
}

func declares(part any) bool {
	_, ok := part.(declaring)
	return ok || plain(part)
}

// declared reports whether a part declares, and so does each that it wraps.
func declared(part any) bool {
	for layer := range layers(part) {
		if !declares(layer) {
			return false
		}
	}
	return true
}

// ownReads is what one layer of a part reads, leaving out any part that it wraps.
func ownReads(layer any) Reads {
	if d, ok := layer.(declaring); ok {
		return d.Reads()
	} else if _, table := layer.(onGrades); table {
		reads := plainReads
		reads.Moot = nil // a row may give points back
		return reads
	} else if plain(layer) {
		return plainReads
	}
	return everything
}

// reads reports whether any layer of a part declares what is asked.
func reads(part any, asked func(Reads) bool) bool {
	for layer := range layers(part) {
		if asked(ownReads(layer)) {
			return true
		}
	}
	return false
}

// parts yields the Plan's parts and its caster.
func (p *Plan) parts(yield func(any) bool) {
	if !yield(p.Check) || !yield(p.Cost) || !yield(p.Mishap) || !yield(p.Duration) || !yield(p.Area) || !yield(p.Caster) {
		return
	}
	for _, e := range p.Effects {
		if !yield(e) {
			return
		}
	}
}

// Reads returns all that the Plan's parts, its caster and the targets' creatures read between them.
func (p Plan) Reads(targets ...Target) Reads {
	var all []Reads
	gamed := false
	add := func(part any) {
		for layer := range layers(part) {
			all, gamed = append(all, ownReads(layer)), gamed || !plain(layer)
		}
	}
	for part := range p.parts {
		add(part)
	}
	for _, t := range targets {
		add(t.Creature)
	}
	p.fillParts()
	breaks := slices.Concat(p.Duration.Lasts().BrokenBy, stopsCasting, []string{Dead})
	sum := Reads{
		Conditions: func(c Condition) bool {
			return slices.Contains(breaks, c.Name) || slices.ContainsFunc(all, func(r Reads) bool { return r.Conditions != nil && r.Conditions(c) })
		},
		Rebounds: func(t *Actor) bool {
			return slices.ContainsFunc(all, func(r Reads) bool { return r.Rebounds != nil && r.Rebounds(t) })
		},
		Moot: func(holder *State, c *Condition) bool {
			// A Plan of plain parts alone has no game to say so.
			return gamed && !slices.ContainsFunc(all, func(r Reads) bool { return r.Moot == nil || !r.Moot(holder, c) })
		},
		Held: func(a *Active) bool {
			return slices.ContainsFunc(all, func(r Reads) bool { return r.Held == nil || r.Held(a) })
		},
		Coarse: func(pool string) bool {
			return !slices.ContainsFunc(all, func(r Reads) bool { return r.Coarse == nil || !r.Coarse(pool) })
		},
	}
	for _, r := range all {
		sum.Total, sum.Spells, sum.Rolls = sum.Total || r.Total, sum.Spells || r.Spells, sum.Rolls || r.Rolls
		sum.Renewals, sum.Targets = sum.Renewals || r.Renewals, sum.Targets || r.Targets
		for _, name := range r.Sums {
			whole := func(r Reads) bool {
				return r.Spells || r.Conditions != nil && r.Conditions(Condition{Name: name}) && !slices.Contains(r.Sums, name)
			}
			if !slices.Contains(sum.Sums, name) && !slices.ContainsFunc(all, whole) {
				sum.Sums = append(sum.Sums, name)
			}
		}
	}
	return sum
}

// rebounds reports whether resolving a target may change the caster or the cast.
func (c *Cast) rebounds(t *Actor) bool {
	rebounds := func(r Reads) bool { return r.Rebounds != nil && r.Rebounds(t) }
	return reads(t.Creature, rebounds) || slices.ContainsFunc(c.Plan.Effects, func(e Effect) bool { return reads(e, rebounds) })
}

// effectsDeclared reports whether each target is resolved in view of the others: so
// where all those rules declare their Reads, and where one may react for another.
func (c *Cast) effectsDeclared() bool { return c.reactive || c.rulesDeclared() }

func (c *Cast) rulesDeclared() bool {
	return !slices.ContainsFunc(c.Plan.Effects, func(e Effect) bool { return !declared(e) }) &&
		!slices.ContainsFunc(c.Targets, func(t *Actor) bool { return !declared(t.Creature) })
}

// HouseRuled reports whether something besides the game's own parts, as own
// tells them, reads the check's total; see [Reads]. It may read any digit, so
// the Check must then ask the dice for all of it.
func (c *Cast) HouseRuled(own func(part any) bool) bool {
	foreign := func(part any) bool {
		if own(part) {
			return false
		}
		for layer := range layers(part) {
			if !own(layer) && ownReads(layer).Total {
				return true
			}
		}
		return false
	}
	p := &c.Plan
	return c.reactive || c.thorough && c.recordsRoll() ||
		foreign(p.Check) || foreign(p.Cost) || foreign(p.Mishap) || foreign(p.Duration) || foreign(p.Caster) ||
		len(c.Targets) > 0 && slices.ContainsFunc(p.Effects, func(e Effect) bool { return foreign(e) }) ||
		slices.ContainsFunc(c.Targets, func(t *Actor) bool { return foreign(t.Creature) })
}

// recordsRoll reports whether the cast may leave its total on record for a rule to read.
func (c *Cast) recordsRoll() bool {
	if c.span.Instant() || c.focus != nil && !c.focus.Rolls || c.Plan.Cue != "" && c.Plan.Cue != Finish {
		return false
	}
	again := c.span.Zone != (Zone{}) || c.span.Charges > 0 // the effects come again, with the first result
	for part := range c.Plan.parts {
		_, effect := part.(Effect)
		if reads(part, func(r Reads) bool { return r.Rolls || r.Total && effect && again }) {
			return true
		}
	}
	return false
}
