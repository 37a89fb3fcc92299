package magictest

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// A loading makes a game small enough to count in full. It is a house rule under
// which all the dice of one call to a rule fall in one of a few set ways.
// The rules run as ever, and what they declare still holds.
type loading struct {
	seed          uint64
	checks, other int // how many ways there are for the check, and for any other rule
	moves         int // how often to try each move of a count before going smaller

	moot func(*magic.State, *magic.Condition) bool // as the Plan declares
}

// loadings lists the sizes to try, from the largest. Dice that no part rolls, such as a mishap's damage, stay fair.
var loadings = []loading{{checks: 3, other: 2, moves: 100}, {checks: 3, other: 1, moves: 500}, {checks: 1, other: 1, moves: 500}}

// The rules that roll, each with its own ways.
const (
	rolling = iota
	settling
	striking
	starting
	sharing
	resisting
	applying
	taking
	hearing
	testRolling
)

// swap loads the cast's dice for one call to a rule, and returns what undoes that.
func (l loading) swap(c *magic.Cast, rule uint64) (undo func()) {
	src := &loadedDice{fair: c.Dice, ways: l.other, seed: l.seed + rule<<32}
	if rule == rolling {
		src.ways = l.checks
	}
	c.Dice = dice.NewRoller(src)
	return func() {
		if err := c.Dice.Err(); err != nil {
			c.Fail(err)
		}
		c.Dice = src.fair
	}
}

// loadedDice rolls one fair die, which settles all the faces of a call.
type loadedDice struct {
	fair  *dice.Roller
	seed  uint64
	ways  int
	way   int
	drawn int
}

// sameFaces is how many dice of a call show a face that depends on their sides alone.
// The odds skip dice that only fill in text, and that must not move the others.
// Later dice vary, so that one which explodes or is rerolled comes to an end.
const sameFaces = 12

func (d *loadedDice) Draw(sides int) (int, error) {
	if d.drawn++; d.drawn == 1 {
		d.way = d.fair.Die("loaded", d.ways)
	}
	return 1 + pick(d.seed+uint64(d.way)<<40, uint64(sides)+uint64(max(d.drawn, sameFaces))<<32, sides), nil
}

// pick returns a number below n that depends only on its arguments.
func pick(seed, what uint64, n int) int { return int(rand.NewPCG(seed, what).Uint64() % uint64(n)) }

func seedOf(name string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(name))
	return h.Sum64()
}

// Reads adds nothing to what the loaded part declares, or a false declaration would be hidden.
func (l loading) Reads() magic.Reads {
	anyTwo := func(_, _ *magic.Actor) bool { return true }
	return magic.Reads{
		Moot:      l.moot,
		Held:      func(*magic.Active) bool { return false },
		Alike:     anyTwo,
		SaveAlike: anyTwo,
		HurtAlike: anyTwo,
		Steady:    func(*magic.Cast) bool { return true },
		Coarse:    func(string) bool { return true },
	}
}

type (
	loadedCheck struct {
		magic.Check
		loading
	}
	loadedCost struct {
		magic.Cost
		loading
	}
	loadedMishap struct {
		magic.Mishap
		loading
	}
	loadedDuration struct {
		magic.Duration
		loading
	}
	loadedEffect struct {
		magic.Effect
		loading
	}
	loadedCreature struct {
		magic.Creature
		loading
	}
)

func (l loadedCheck) Roll(c *magic.Cast) magic.Result {
	defer l.swap(c, rolling)()
	return l.Check.Roll(c)
}

func (l loadedCost) Settle(c *magic.Cast) {
	defer l.swap(c, settling)()
	l.Cost.Settle(c)
}

func (l loadedMishap) Strike(c *magic.Cast) {
	defer l.swap(c, striking)()
	l.Mishap.Strike(c)
}

func (l loadedDuration) Start(c *magic.Cast, spell *magic.Active) bool {
	defer l.swap(c, starting)()
	return l.Duration.Start(c, spell)
}

func (l loadedDuration) Follow(cue magic.Cue, spell magic.Active, first, next *magic.Plan) bool {
	defer l.loadParts(next) // the game may give the moment parts of its own
	return l.Duration.Follow(cue, spell, first, next)
}

func (l loadedEffect) Share(c *magic.Cast) int {
	defer l.swap(c, sharing)()
	return l.Effect.Share(c)
}

func (l loadedEffect) Resist(c *magic.Cast, t *magic.Actor) magic.Save {
	defer l.swap(c, resisting)()
	return l.Effect.Resist(c, t)
}

func (l loadedEffect) Apply(c *magic.Cast, t *magic.Actor, shared int) bool {
	defer l.swap(c, applying)()
	return l.Effect.Apply(c, t, shared)
}

func (l loadedCreature) Take(a *magic.Actor, loss magic.Loss) int {
	defer l.swap(a.Cast, taking)()
	return l.Creature.Take(a, loss)
}

func (l loadedCreature) Hear(a *magic.Actor, m magic.Moment) error {
	defer l.swap(a.Cast, hearing)()
	return l.Creature.Hear(a, m)
}

func (l loadedCreature) Test(a *magic.Actor, name string) magic.Grade {
	creature, ok := magic.As[interface {
		Test(*magic.Actor, string) magic.Grade
	}](l.Creature)
	if !ok {
		return ""
	}
	defer l.swap(a.Cast, testRolling)()
	return creature.Test(a, name)
}

// lacks reports whether there is a part, and it is not in a wrapper of type W.
func lacks[W any](part any) bool {
	_, ok := magic.As[W](part)
	return part != nil && !ok
}

// loadParts loads the parts that a later moment of a spell may replace.
func (l loading) loadParts(p *magic.Plan) {
	if lacks[loadedCheck](p.Check) {
		p.Check = loadedCheck{p.Check, l}
	}
	if _, fixed := p.Cost.(magic.Fixed); !fixed && lacks[loadedCost](p.Cost) {
		p.Cost = loadedCost{p.Cost, l}
	}
	if _, none := p.Mishap.(magic.NoMishap); !none && lacks[loadedMishap](p.Mishap) {
		p.Mishap = loadedMishap{p.Mishap, l}
	}
	p.Effects = slices.Clone(p.Effects)
	for i, e := range p.Effects {
		if lacks[loadedEffect](e) {
			own := l
			own.seed += uint64(i) << 48
			p.Effects[i] = loadedEffect{e, own}
		}
	}
}

func (l loading) creature(c magic.Creature) magic.Creature {
	if c == nil {
		return nil
	}
	return loadedCreature{c, l}
}

func (l loading) load(c Case) Case {
	if l.loadParts(&c.Plan); c.Plan.Duration != nil && c.Plan.Cue == "" {
		c.Plan.Duration = loadedDuration{c.Plan.Duration, l}
	}
	c.Plan.Caster, c.Targets = l.creature(c.Plan.Caster), slices.Clone(c.Targets)
	for i := range c.Targets {
		c.Targets[i].Creature = l.creature(c.Targets[i].Creature)
	}
	return c
}

// tuned returns the loading with a seed under which the cast shows the most: that
// it takes effect, that it affects a target, and that it goes wrong.
func (l loading) tuned(c Case, from uint64) loading {
	const tries, casts, mishap, affects, works = 24, 40, 1, 2, 4
	l.moot = c.Plan.Reads(c.Targets...).Moot
	best, most := l, -1
	for i := 0; i < tries && most < mishap|affects|works; i++ {
		l.seed = rand.NewPCG(from, uint64(i)).Uint64()
		shown := 0
		_, _ = count(casts, l.load(c).cast, func(o *magic.Outcome, _ dice.Fraction) { // the rules report any error
			if o.Mishap() {
				shown |= mishap
			}
			if o.TakesEffect {
				shown |= works
			}
			if affected(o) {
				shown |= affects
			}
		})
		if shown > most {
			best, most = l, shown
		}
	}
	return best
}

// shrinking runs a check, and again with loaded dice for as long as it is past its budget.
func shrinking(check func(Case) error) func(Case) error {
	return func(c Case) error {
		err := check(c)
		for _, l := range loadings {
			if !tooLarge(err) {
				break
			}
			err = check(l.tuned(c, seedOf(c.Plan.Name)).load(c))
		}
		return err
	}
}
