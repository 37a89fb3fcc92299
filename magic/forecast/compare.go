package forecast

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// A Comparison sets the variations of a cast side by side.
type Comparison struct {
	Rows []Compared `json:"rows"` // in the order given
}

// Compared is the exact odds of one [magic.Variation], counting the casts that fail.
type Compared struct {
	magic.Variation
	Refusal *magic.Refusal `json:"refusal,omitempty"` // why it cannot be cast; if set, the figures are all 0

	TakesEffect dice.Fraction `json:"takesEffect"`
	// Affected is the mean number of targets that it affects.
	Affected dice.Fraction            `json:"affected"`
	MeanCost map[string]dice.Fraction `json:"meanCost"` // by pool
	Cost     dice.Fraction            `json:"cost"`     // the sum of MeanCost
	// The means, summed over the targets; see [Options.Friends]. The caster is a friend.
	Damage       dice.Fraction `json:"damage"`  // to foes
	Healing      dice.Fraction `json:"healing"` // of friends
	FriendDamage dice.Fraction `json:"friendDamage"`
	FoeHealing   dice.Fraction `json:"foeHealing"`
	// DamagePerPoint is Damage over Cost, or 0 if the cast is free.
	DamagePerPoint dice.Fraction `json:"damagePerPoint"`

	// The risks to the caster; see [Risks].
	Mishap dice.Fraction `json:"mishap"`
	Wound  dice.Fraction `json:"wound"`
	Dying  dice.Fraction `json:"dying"`
	Death  dice.Fraction `json:"death"`

	Cut dice.Fraction `json:"cut"` // see [magic.Odds.Cut]

	// Odds has each target's share, in a row of [CompareAimed].
	Odds *magic.Odds `json:"-"`
}

// Good is the damage to foes and the healing of friends, less the reverse.
func (c Compared) Good() dice.Fraction {
	return c.Damage.Add(c.Healing).Sub(c.FriendDamage).Sub(c.FoeHealing)
}

// Compare works out one cast of each variation from the same state. Get them
// from [magic.System.Variations], or make your own. One that is refused is a row that
// says why, unless all are: then the first refusal is the error.
//
// The budget is for each variation. With no targets, damage is that done to one with no sheet.
func Compare(ctx context.Context, variations []magic.Variation, state magic.State, o Options) (*Comparison, error) {
	switch err := o.check(false); {
	case err != nil:
		return nil, err
	case o.Sample != nil:
		return nil, magic.Refuse(magic.Invalid, "options", "leave the sample out", "a comparison is always exact")
	case len(variations) == 0:
		return nil, magic.Refuse(magic.Invalid, "variations", "give at least one", "there are none")
	case len(variations) > MaxVariations:
		return nil, magic.Refuse(magic.TooLarge, "variations", "give fewer", "there are more than %d", MaxVariations)
	}
	whole := newJob(ctx, o)
	rows := make([]Compared, len(variations))
	for i, v := range variations {
		whole.tell(float64(i) / float64(len(variations)))
		v.Name = cmp.Or(v.Name, v.Plan.Name, "variation "+strconv.Itoa(i+1))
		var err error
		rows[i], err = newJob(ctx, o).weigh(v, lasting(state))
		if refusal := refusalOf(err); refusal != nil {
			rows[i] = Compared{Variation: v, Refusal: refusal, MeanCost: map[string]dice.Fraction{}}
		} else if err != nil {
			return nil, o.overBudget(err, v.Name, "leave it out, use fewer dice or targets, or raise the budget")
		}
	}
	if !slices.ContainsFunc(rows, func(r Compared) bool { return r.Refusal == nil }) {
		return nil, rows[0].Refusal
	}
	whole.tell(1)
	return &Comparison{rows}, nil
}

func (j *job) weigh(v magic.Variation, state magic.State) (Compared, error) {
	plan := named(v.Plan)
	m := merger{Reads: plan.Reads(j.Targets...)}
	m.narrow(j, state, false, func(magic.MishapReport) bool { return false })
	endings, err := plan.Endings(j.ctx, state, unfollowed(j.Targets)...)
	if err != nil {
		return Compared{}, err
	}
	row := Compared{Variation: v, MeanCost: map[string]dice.Fraction{}}
	for i := range endings {
		row.addCaster(&endings[i], &state)
	}
	targets := j.Targets
	if len(targets) == 0 && !j.aimed && len(plan.Effects) > 0 && !plan.Area.Covers().Self {
		if blank := []magic.Target{{}}; plan.Explain(state, blank...).Refusal == nil {
			targets = blank
		}
	}
	odds, err := plan.Odds(j.ctx, state, targets...)
	if err != nil {
		return row, err
	}
	if j.aimed {
		row.Odds = odds
	}
	for _, t := range odds.Targets {
		damage, healing := &row.Damage, &row.Healing
		if t.Name == plan.By || magic.Find(t.Name, j.Friends) >= 0 {
			damage = &row.FriendDamage
		} else if j.Friends != nil {
			healing = &row.FoeHealing
		}
		row.Affected, *damage, *healing = row.Affected.Add(t.Affected), damage.Add(t.Damage.Mean()), healing.Add(t.Healing.Mean())
	}
	row.DamagePerPoint, row.Cut = row.Damage.Div(row.Cost), row.Cut.Add(odds.Cut)
	return row, nil
}

// addCaster counts the caster's side of one ending.
func (c *Compared) addCaster(e *magic.Ending, before *magic.State) {
	add := func(sum *dice.Fraction, holds bool) {
		if holds {
			*sum = sum.Add(e.Chance)
		}
	}
	dead := e.State.Has(magic.Dead)
	add(&c.TakesEffect, e.TakesEffect)
	add(&c.Mishap, e.Mishap)
	add(&c.Wound, newWound(before, &e.State))
	add(&c.Dying, !dead && e.State.Has(magic.Dying))
	add(&c.Death, dead)
	for _, due := range e.Cost {
		if paid := e.Chance.Scale(due.N); due.N > 0 {
			c.MeanCost[due.Name], c.Cost = c.MeanCost[due.Name].Add(paid), c.Cost.Add(paid)
		}
	}
	c.Cut = e.Cut
}

// A Goal is what [Comparison.Best] looks for.
type Goal string

// The goals. The empty one is BestChance.
const (
	BestChance         Goal = "chance" // of taking effect
	LeastCost          Goal = "cost"
	MostDamage         Goal = "damage"
	MostDamagePerPoint Goal = "damagePerPoint" // free damage beats any that is paid for
	MostHealing        Goal = "healing"
	MostGood           Goal = "good"   // see [Compared.Good]
	LeastRisk          Goal = "safety" // of death, then of dying, of a Wound and of a mishap
)

// Words lists the goals.
func (Goal) Words() []string {
	return []string{"chance", "cost", "damage", "damagePerPoint", "healing", "good", "safety"}
}

// A Limit is the most risk to accept, as chances from 0 to 1. A nil one is any.
type Limit struct {
	Mishap *float64 `json:"mishap,omitempty"`
	Wound  *float64 `json:"wound,omitempty"`
	Death  *float64 `json:"death,omitempty"` // of being dead or dying
}

// Best returns the row that best meets the goal within the limit, or a refusal
// if none is within it. Ties go to the likelier, the cheaper, the safer, and then the first.
func (c *Comparison) Best(goal Goal, limit Limit) (Compared, error) {
	i, err := magic.Match("goal", string(cmp.Or(goal, BestChance)), goal.Words())
	if err != nil {
		return Compared{}, err
	}
	goal = Goal(goal.Words()[i])
	var rows []Compared
	if c != nil {
		rows = only(c.Rows, func(r Compared) bool { return r.Refusal == nil })
	}
	if len(rows) == 0 {
		return Compared{}, magic.Refuse(magic.Invalid, "variations", "compare some that can be cast", "there are none")
	}
	for _, risk := range []struct {
		name string
		most *float64
		of   func(Compared) dice.Fraction
	}{
		{"death", limit.Death, func(r Compared) dice.Fraction { return r.Death.Add(r.Dying) }},
		{"wound", limit.Wound, func(r Compared) dice.Fraction { return r.Wound }},
		{"mishap", limit.Mishap, func(r Compared) dice.Fraction { return r.Mishap }},
	} {
		if risk.most == nil {
			continue
		}
		if most := *risk.most; !(most >= 0 && most <= 1) {
			return Compared{}, magic.Refuse(magic.Invalid, "limit."+risk.name, "use a chance from 0 to 1", "%v is out of range", most)
		}
		safest := slices.MinFunc(rows, func(a, b Compared) int { return risk.of(a).Cmp(risk.of(b)) })
		if rows = only(rows, func(r Compared) bool { return risk.of(r).Float64() <= *risk.most }); len(rows) == 0 {
			return Compared{}, magic.Refuse(magic.Unable, "limit."+risk.name, "accept more risk", "no variation is that safe: the safest is %s, at %s", safest.Name, risk.of(safest).Percent())
		}
	}
	return slices.MinFunc(rows, func(a, b Compared) int {
		return cmp.Or(goal.rank(&a, &b), BestChance.rank(&a, &b), LeastCost.rank(&a, &b), LeastRisk.rank(&a, &b))
	}), nil
}

// rank is negative if a meets the goal better than b.
func (g Goal) rank(a, b *Compared) int {
	switch g {
	case LeastCost:
		return a.Cost.Cmp(b.Cost)
	case MostDamage:
		return b.Damage.Cmp(a.Damage)
	case MostDamagePerPoint:
		return cmp.Or(b.Damage.Mul(a.Cost).Cmp(a.Damage.Mul(b.Cost)), b.Damage.Cmp(a.Damage))
	case MostHealing:
		return b.Healing.Cmp(a.Healing)
	case MostGood:
		return b.Good().Cmp(a.Good())
	case LeastRisk:
		return cmp.Or(a.Death.Cmp(b.Death), a.Dying.Cmp(b.Dying), a.Wound.Cmp(b.Wound), a.Mishap.Cmp(b.Mishap))
	}
	return b.TakesEffect.Cmp(a.TakesEffect)
}
