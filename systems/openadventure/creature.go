package openadventure

import (
	"cmp"

	"github.com/thaumkit/thaumkit/magic"
)

// Words that a [magic.Loss] may have as its type or among its tags.
const (
	IgnoresArmor = "ignores armor"
	Nonlethal    = "nonlethal" // its Wound forces no Death Check
	NoWound      = "no wound"  // it can Incapacitate, but gives no Wound
)

// woundsPool stands for Wounds in a mishap row, as in "1d6 wounds (body)".
const woundsPool = string(Wounds)

// A creature is a cleaned sheet.
type creature struct{ Caster }

var blank creature

func sheetOf(a *magic.Actor) *creature {
	if cr, ok := magic.As[*creature](a.Creature); ok {
		return cr
	}
	return &blank
}

// poolFor returns the pool that bears a loss of Body, Mind or Spirit.
func (cr *creature) poolFor(pool string) string {
	if cr.ChallengePoints > 0 {
		return Challenge
	}
	return pool
}

func (cr *creature) Take(a *magic.Actor, loss magic.Loss) int {
	if loss.Pool = cmp.Or(loss.Pool, Body); absent(a) {
		return 0
	}
	if loss.Cause == magic.Backlash && !a.Self && !cr.admitsDrain(a, &loss) {
		return 0
	}
	if loss.Pool == woundsPool {
		for range min(loss.N, magic.MaxScore) {
			cr.wound(a, cmp.Or(groupOf(loss.Type), groupOf(Body)), !loss.Is(Nonlethal))
		}
		return 0
	}
	if loss.Pool == Body && loss.Cause == magic.Harm && !loss.Is(IgnoresArmor) {
		if a.Step(&loss, "armor", loss.N-cr.Armor); loss.N == 0 {
			return a.Deduct(loss)
		}
	}
	g := groupOf(loss.Pool)
	if g != nil {
		loss.Pool = cr.poolFor(loss.Pool)
	}
	a.Deduct(loss)
	// A pool that the sheet leaves out is not kept, so it cannot run out.
	kept := loss.Pool == Challenge || g != nil && cr.Attributes.points(g) > 0
	if p, ok := a.State.Pool(loss.Pool); ok && kept && p.Value == 0 {
		incapacitate(a, p.Name)
		if g != nil && !loss.Is(NoWound) {
			cr.wound(a, g, !loss.Is(Nonlethal))
		}
	}
	return loss.N
}

// admitsDrain finds the pool that pays for another's failure and how much it can, and reports whether it has anything to give.
func (cr *creature) admitsDrain(a *magic.Actor, loss *magic.Loss) bool {
	if loss.Pool == Challenge { // an ordinary NPC's bill does not say which points it stands for
		attribute, _ := sheetOf(a.Cast.Caster).castsWith()
		loss.Pool = groupOf(cmp.Or(attribute, Intellect)).pool
	}
	if groupOf(loss.Pool) == nil {
		return true
	}
	has := a.State.Points(cr.poolFor(loss.Pool))
	if !a.Dice().Exploring() { // it changes only the record
		a.Step(loss, "passed on", min(loss.N, has))
	}
	return min(loss.N, has) > 0
}

// wound gives one Wound, and makes its Death Check.
func (cr *creature) wound(a *magic.Actor, g *group, lethal bool) {
	if cr.ChallengePoints > 0 || a.State.Has(magic.Dead) {
		return
	}
	a.Inflict(magic.Condition{Name: magic.Wound, Kind: g.pool, Level: level(&a.State, magic.Wound, g.pool) + 1})
	dying := a.State.Has(magic.Dying)
	if !lethal || dying && a.Dice().Exploring() { // one who is Dying has nothing more to lose by it
		return
	}
	score := cr.attribute(&a.State, g.endurance)
	switch grade, _ := diceFor(score).test(a, "Death Check", a.State.Count(magic.Wound), passOrFail); {
	case grade.Passed() || dying:
	case score == 0:
		a.Inflict(magic.Condition{Name: magic.Dead})
	default:
		a.Inflict(magic.Condition{Name: magic.Dying, Timer: magic.Timer{Turns: score, At: magic.AtSameStep}, Then: magic.Dead})
	}
}

// mend heals one Wound of the type that the creature has most of, and reports whether it had any.
func mend(a *magic.Actor) bool {
	kind, most := "", 0
	for i := range groups {
		if n := level(&a.State, magic.Wound, groups[i].pool); n > most {
			kind, most = groups[i].pool, n
		}
	}
	switch {
	case most == 1:
		a.CureFunc(func(c magic.Condition) bool { return c.Name == magic.Wound && c.Kind == kind })
	case most > 1:
		a.Replace(magic.Condition{Name: magic.Wound, Kind: kind, Level: most - 1})
	}
	return most > 0
}

func (cr *creature) Heal(a *magic.Actor, pool string, n int) {
	if pool = cmp.Or(pool, Body); groupOf(pool) != nil {
		pool = cr.poolFor(pool)
	}
	switch {
	case a.State.Has(magic.Dead):
	case pool == woundsPool:
		for n > 0 && mend(a) {
			n--
		}
	default:
		a.Restore(pool, n)
		revive(a)
	}
}

func (cr *creature) Hear(a *magic.Actor, m magic.Moment) error {
	switch m.Kind {
	case magic.Casting:
		why := helpless(&a.State)
		if why == "" && a.State.Has(Paralyzed) {
			why = Paralyzed
		}
		if why != "" {
			return magic.Refuse(magic.Unable, "caster", "recover first", "%s is %s and cannot cast", a.Name, why)
		}
		revive(a)
	case magic.Joining, magic.TurnStart:
		a.SetPool(magic.Pool{Name: MajorAction, Value: 1, Max: 1, PerTurn: true})
		revive(a)
	case magic.Adjusted:
		followPools(a)
	case magic.RestStart, magic.Resting:
		return cr.rest(a, m)
	case magic.Doing:
		return cr.do(a, m)
	}
	return nil
}

// Test makes a check that a mishap row names, such as "willpower", against the spell's DS.
func (cr *creature) Test(a *magic.Actor, name string) magic.Grade {
	if s := Score(name); s.rolled() {
		return cr.attempt(a, name, s, a.Cast.Difficulty.Value)
	}
	return ""
}

// attempt makes an ordinary check, to pass or fail.
func (cr *creature) attempt(a *magic.Actor, name string, s Score, ds int) magic.Grade {
	d, ds := cr.against(&a.State, s, ds)
	grade, _ := d.test(a, name, ds, passOrFail)
	return grade
}

// against returns the dice of an ordinary check, and its DS with the creature's Drawbacks. One who
// cannot attempt it fails by the bare DS, and so fares no worse than one who does not try.
func (cr *creature) against(state *magic.State, s Score, ds int) (*actionDice, int) {
	d := cr.dice(state, s)
	if d.expr != nil {
		ds += drawbacks(state)
	}
	return d, ds
}

func (cr *creature) dice(state *magic.State, s Score) *actionDice {
	if helpless(state) != "" {
		return &noDice
	}
	return diceFor(cr.actionScore(state, s))
}
