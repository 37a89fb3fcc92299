package strain

import (
	"cmp"
	"math"
	"sync"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// baseDC is where every DC in the chapter starts.
const baseDC = 10

// Criticals is the rule that makes a check or a save critical.
type Criticals string

// The rules for criticals. The empty one is Natural.
const (
	Natural     Criticals = "natural" // the dice's highest and lowest rolls, whatever the DC
	ByMargin    Criticals = "margin"  // beating or missing the DC by 10
	NoCriticals Criticals = "none"
)

// Words lists the rules.
func (Criticals) Words() []string { return []string{"natural", "margin", "none"} }

// A die is the dice of a check, with the rule that grades them.
type die struct {
	expr         *dice.Expr
	name         string
	open         bool // it has no highest roll
	fumble, crit int  // natural rolls
	margin       int  // 0 unless criticals go by it
}

var d20 = sync.OnceValue(func() *dice.Expr { return dice.D(1, 20) })

func (r *Rules) die() (die, error) {
	d := die{expr: cmp.Or(r.Die, d20()), fumble: math.MinInt, crit: math.MaxInt}
	lo, hi, bounded := d.expr.Bounds()
	d.name, d.open = d.expr.String(), !bounded
	natural := r.Criticals == "" || r.Criticals == Natural
	if natural {
		d.fumble, d.crit = cmp.Or(r.FumbleAt, lo), cmp.Or(r.CritAt, hi)
	} else if r.Criticals == ByMargin {
		d.margin = cmp.Or(r.CritMargin, 10)
	}
	if natural && d.open && r.CritAt == 0 && !unusable(r.Die) {
		return d, magic.Refuse(magic.Invalid, "critAt", "give it, or use margin criticals", "%s has no highest roll", d.name)
	}
	return d, cmp.Or(
		misfit(unusable(r.Die), "die", badDice),
		misfit(lo < -magic.MaxScore || lo > magic.MaxScore || bounded && hi > magic.MaxScore, "die", "it can roll past 1000"),
		misfit(!natural && r.CritAt != 0, "critAt", "it is for natural criticals"),
		misfit(!natural && r.FumbleAt != 0, "fumbleAt", "it is for natural criticals"),
		misfit(d.margin == 0 && r.CritMargin != 0, "critMargin", "it is for margin criticals"),
		misfit(d.fumble >= d.crit, "criticals", "one roll would be both kinds of critical"),
	)
}

var grades = [...]magic.Grade{magic.CriticalFailure, magic.Failure, magic.Success, magic.CriticalSuccess}

// class returns the place in grades of a natural roll, where need is the one that meets the DC.
func (d *die) class(roll, need int) int {
	switch {
	case roll >= d.crit, d.margin > 0 && roll >= need+d.margin:
		return 3
	case roll <= d.fumble, d.margin > 0 && roll <= need-d.margin:
		return 0
	case roll >= need:
		return 2
	}
	return 1
}

// roll makes a check whose total matters only for the record.
func (d *die) roll(r *dice.Roller, label string, bonus, dc int) (total int, grade magic.Grade) {
	var roll int
	need := dc - bonus
	switch {
	case !d.open:
		roll = r.Classify(label, d.expr, func(roll int) int { return d.class(roll, need) })
	case d.crit == math.MaxInt: // a cap keeps the odds of exploding dice exact
		roll = r.Capped(label, d.expr, need+d.margin)
	default:
		roll = r.Capped(label, d.expr, d.crit)
	}
	return roll + bonus, grades[d.class(roll, need)]
}

// test makes one of a creature's own checks, and puts it on record.
func (d *die) test(a *magic.Actor, name string, bonus, dc int) magic.Grade {
	total, grade := d.roll(a.Dice(), name, bonus, dc)
	a.Tested(name, total, dc, grade)
	return grade
}

func (d *die) difficulty(skill string, bonus int) magic.Difficulty {
	return magic.Difficulty{Name: "DC", Dice: d.name, Score: []magic.Amount{{Name: skill, N: bonus}}}.Plus("base", baseDC)
}

// check is the Channeling check of a cast, or of sustaining one.
type check struct {
	die     *die
	bonus   int
	quote   *quote
	base    magic.Difficulty
	planned magic.Difficulty // for the cast as the quote expects it
	benefit string           // of a critical success
}

func newCheck(cr *creature, q *quote, benefit string) *check {
	k := &check{die: &cr.die, bonus: cr.Channeling, quote: q, benefit: benefit, base: cr.die.difficulty("Channeling", cr.Channeling)}
	k.planned = q.itemize(k.base, q.delivery)
	return k
}

// Rate adds the total Strain to 10. A sustain check first needs a caster who could cast.
func (k *check) Rate(c *magic.Cast) (magic.Difficulty, error) {
	k = k.in(c)
	if c.Plan.Cue == magic.Renew {
		if err := c.Caster.Creature.Hear(c.Caster, magic.Moment{Kind: magic.Casting}); err != nil {
			return magic.Difficulty{}, err
		}
	}
	q, dc := k.quote, k.planned
	if delivery := q.deliveryFor(c); delivery != q.delivery {
		dc = q.itemize(k.base, delivery)
	}
	if q.aidLowersDC {
		dc = dc.Plus("aid", -min(q.aid(c), dc.Value-baseDC))
	}
	return dc, nil
}

// Roll lets the spell take effect on all but a critical failure.
func (k *check) Roll(c *magic.Cast) magic.Result {
	k = k.in(c)
	dc := c.Difficulty.Value
	var result magic.Result
	if len(c.Plan.Effects) > 0 && (len(c.Targets) > 0 || mayRedirect(c)) || c.Dice.Exploring() && c.HouseRuled(isOwn) { // saves, or a house rule, read the total
		roll := c.Dice.Total("channeling", k.die.expr)
		result.Total, result.Grade = roll+k.bonus, grades[k.die.class(roll, dc-k.bonus)]
	} else {
		result.Total, result.Grade = k.die.roll(c.Dice, "channeling", k.bonus, dc)
	}
	result.Margin, result.TakesEffect = result.Total-dc, result.Grade != magic.CriticalFailure
	if result.Grade == magic.CriticalSuccess && k.benefit != "" {
		c.Caster.Note("criticalSuccess", 0, k.benefit)
	}
	return result
}
