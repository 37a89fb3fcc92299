package magic

import (
	"slices"

	"github.com/thaumkit/thaumkit/dice"
)

// An Effect is one thing that a spell does to each target: one hit, or one part
// of a spell that has several. See [Check] for the rules that bind every part
// of a Plan.
//
// Once a spell takes effect, Share is called for each of its Effects. Then each
// target in turn goes through Resist and Apply, one Effect after another. The
// odds merge the ways in which each step can end alike, and three rules let them:
//
//   - Only Resist sees c.Result's Total and Margin. It hands on what Apply needs in a [Save].
//   - No target's fate depends on another's. To see to that, a part that declares
//     no [Reads] finds the other targets as they were before the effects, and may
//     not change one that has had its turn. Changing the caster is allowed.
//   - No step calls [Cast.Mark] or [Cast.Charge].
//
// An Effect whose targets must commit to something, such as a defense, before
// the caster rolls has this method too:
//
//	// Declare may put choices, change the target or refuse the cast. It rolls
//	// nothing. Putting the same choice again in Resist gets the same answer.
//	Declare(c *Cast, t *Actor) error
type Effect interface {
	// Share rolls what is the same for every target, such as damage. It changes
	// nothing and puts no choice.
	Share(c *Cast) int

	// Resist makes the target's save or defense. t.Save holds the one that it
	// made against the Effect before this.
	Resist(c *Cast, t *Actor) Save

	// Apply changes the target, given t.Save and what Share returned, and reports
	// whether the target was affected. It is called even if t.Save.Avoided is set.
	Apply(c *Cast, t *Actor, shared int) (affected bool)
}

type declarer interface {
	Declare(c *Cast, t *Actor) error
}

// A Save is how a target fared against an [Effect].
type Save struct {
	Grade   Grade `json:"grade,omitempty"`   // of the target's own roll, if it made one
	Avoided bool  `json:"avoided,omitempty"` // the target got the better of the spell
	Escaped bool  `json:"escaped,omitempty"` // it did so by getting out of the area; see [Extent.Escape]
	// Power is any number that Apply needs, such as damage that comes from a
	// margin. Each distinct value costs time in the odds.
	Power int `json:"power,omitempty"`
}

// RollSave makes the last roll of an [Effect]'s Resist, as [dice.Roller.Capped] does, and returns what judge makes
// of the total. Resist must return that as it is, and judge may only put things on record. The odds then
// run judge alone for each total, which is several times as fast where there are many.
func (a *Actor) RollSave(label string, e *dice.Expr, limit int, judge func(total int) Save) Save {
	if s := a.Cast.stepping; s != nil && s.judge(a, e, limit, judge) {
		return judged
	}
	return judge(a.Dice().Capped(label, e, limit))
}

// judged stands for all the saves that the odds have taken from [Actor.RollSave].
var judged = Save{Grade: "judged"}

// Damage is the plain [Effect]: one roll, which every target loses with no save.
type Damage struct {
	Dice *dice.Expr
	Pool string // empty for the pool that each target's game hurts by default
	Type string
}

// Share rolls the damage.
func (d Damage) Share(c *Cast) int { return c.Dice.Total("damage", d.Dice) }

// Resist allows no save.
func (Damage) Resist(*Cast, *Actor) Save { return Save{} }

// Apply deals the damage.
func (d Damage) Apply(_ *Cast, t *Actor, shared int) bool {
	t.Lose(Loss{Pool: d.Pool, N: shared, Type: d.Type})
	return true
}

// A toll is what a spell has done to one target so far.
type toll struct {
	affected, dropped bool
	damage, healing   int
	offers            int // of reactions, if there may be a pause
}

// aimedAt returns whom the spell acts on, once any mishap has had its say.
func (c *Cast) aimedAt() []*Actor {
	switch {
	case c.stray == "":
		return c.Targets
	case c.stray == AtCaster && !c.selfish():
		return c.self[:]
	}
	return nil // it lands in a Plan of its own
}

// selfish reports whether the spell is meant for its caster alone. An area is not, whomever it catches.
func (c *Cast) selfish() bool {
	return len(c.Targets) == 1 && c.Targets[0].Self && c.Plan.Area.Covers().Shape.Kind == ""
}

// lands reports whether the effects are resolved in this cast.
func (c *Cast) lands() bool {
	waits := c.span.Charges > 0 && c.Plan.Cue != Release && c.Plan.Cue != Trigger
	return c.Result.TakesEffect && !waits && len(c.Plan.Effects) > 0
}

// resolve rolls what the targets share, and then resolves each.
func (c *Cast) resolve() {
	targets := c.aimedAt()
	if !c.lands() || len(targets) == 0 {
		return
	}
	c.shared = c.shared[:0]
	from := len(c.Dice.Log())
	for _, e := range c.Plan.Effects {
		c.shared = append(c.shared, c.share(e))
	}
	// With nobody in sight to hit, the shared dice would tell as much as a target's own.
	if slices.ContainsFunc(targets, func(t *Actor) bool { return !t.Hidden }) {
		from = len(c.Dice.Log())
	}
	hides := len(targets) > 1 && !c.effectsDeclared()
	c.aside = c.aside[:0]
	for _, t := range targets {
		if hides && !t.Self {
			c.aside = append(c.aside, resolved{actor: t, before: t.State})
		}
		c.resolving = t
		for i, e := range c.Plan.Effects {
			t.Save = e.Resist(c, t)
			c.apply(e, t, c.shared[i])
		}
		if hides && !t.Self {
			r := &c.aside[len(c.aside)-1]
			r.after, r.save, t.State, t.Save = t.State, t.Save, r.before, Save{}
		}
		to := len(c.Dice.Log())
		if t.Hidden && to > from {
			c.secrets = append(c.secrets, Secret{t.Name, from, to})
		}
		from = to
	}
	c.resolving = nil
	for i := range c.aside {
		r := &c.aside[i]
		if !r.actor.State.Unchanged(&r.before) {
			c.Fail(errCrossed(r.actor))
		}
		r.actor.State, r.actor.Save = r.after, r.save
	}
}

// resolved is what became of a target, kept out of view until the others have had their turn.
type resolved struct {
	actor         *Actor
	before, after State
	save          Save
}

func errCrossed(t *Actor) error {
	return Refuse(Invalid, "effects", "change only the target at hand and the caster",
		"no target's fate may depend on another's, and a rule changed %s while it resolved another", t.Name)
}

// share and apply hide the margin in play too, so that play cannot differ from the odds.
func (c *Cast) share(e Effect) int {
	result := c.Result
	c.Result = result.blurred()
	n := e.Share(c)
	c.Result = result
	return n
}

func (c *Cast) apply(e Effect, t *Actor, shared int) {
	result := c.Result
	c.Result = result.blurred()
	if e.Apply(c, t, shared) {
		t.toll.affected = true
	}
	c.Result = result
}

func (r Result) blurred() Result { return Result{Grade: r.Grade, TakesEffect: r.TakesEffect} }
