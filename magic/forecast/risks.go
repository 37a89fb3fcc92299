package forecast

import (
	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/chain"
	"github.com/thaumkit/thaumkit/magic"
)

// Risks are how a caster stands after some casts or rounds. Each figure counts all that has happened by then.
type Risks struct {
	AnyMishap dice.Fraction `json:"anyMishap"` // the chance of at least one; see [magic.Odds.Mishap]
	// RunsDry is the chance that the caster cannot pay again, or that a pool which
	// the spell charges is empty or, if it rises, past its maximum.
	RunsDry dice.Fraction `json:"runsDry"`
	Wound   dice.Fraction `json:"wound"` // the chance of at least one new Wound
	Dying   dice.Fraction `json:"dying"` // the chance of being Dying, and not yet dead
	Death   dice.Fraction `json:"death"`

	MeanCost map[string]dice.Fraction `json:"meanCost"` // the mean sum of [magic.Outcome.Cost], by pool
	Pools    map[string]*dice.Dist    `json:"pools"`    // the value of each, but for per-turn pools
}

// The measures of a process. The mean cost of each pool follows these, then the
// process's own flags, and then one measure for each value that each pool takes.
const (
	isHalted = iota
	isDry
	isWounded
	isDying
	isDead
	hadMishap
	sumWorked
	sumCut
	sumCost
)

// A gauge numbers what is measured of a process, and keeps the means after each step.
type gauge struct {
	pools   []magic.Pool // the caster's, at the start
	charged []bool       // which of them any cast has charged
	flags   int
	values  []poolValue
	index   map[poolValue]int

	readings []reading
}

type poolValue struct{ pool, value int }

// A reading is the means after one step.
type reading struct {
	Risks
	halted, worked, cut dice.Fraction
	flags               []dice.Fraction
}

func newGauge(state magic.State, flags int) *gauge {
	pools := lasting(state).Pools
	return &gauge{pools: pools, charged: make([]bool, len(pools)), flags: flags, index: map[poolValue]int{}}
}

// lasting returns the state without its budgets of actions.
func lasting(s magic.State) magic.State {
	for i := range s.Pools {
		if s.Pools[i].PerTurn {
			s.Pools = only(s.Pools, func(p magic.Pool) bool { return !p.PerTurn })
			break
		}
	}
	return s
}

func (g *gauge) firstFlag() int { return sumCost + len(g.pools) }

func (g *gauge) measures() int { return g.firstFlag() + g.flags + len(g.values) }

// tags lists the measures that are 1 at a node.
func (m *model) tags(tags []int, n node, at status) []int {
	g, caster, dry := m.gauge, &n.states[0], at.dry
	for i, start := range g.pools {
		p, _ := caster.Pool(start.Name)
		if j := m.ranged(m.caster, p.Name); j >= 0 {
			p.Value = int(n.points[j])
		}
		dry = dry || g.charged[i] && (p.Rises && start.Max > 0 && p.Value > p.Max || !p.Rises && p.Value == 0)
		value := poolValue{i, p.Value}
		if _, ok := g.index[value]; !ok {
			g.index[value], g.values = g.measures(), append(g.values, value)
		}
		tags = append(tags, g.index[value])
	}
	dead := caster.Has(magic.Dead)
	for tag, holds := range [...]bool{isHalted: at.halted, isDry: dry, isWounded: n.wounded, isDying: !dead && caster.Has(magic.Dying), isDead: dead} {
		if holds {
			tags = append(tags, tag)
		}
	}
	for i, set := range at.flags {
		if set {
			tags = append(tags, g.firstFlag()+i)
		}
	}
	return tags
}

// list returns the sums of one step that are not 0, and notes which pools it has charged.
func (g *gauge) list(sums *dice.Sums) (all []chain.Gain) {
	for measure := sumWorked; measure < g.firstFlag(); measure++ {
		if amount := sums.Of(measure); !amount.IsZero() {
			if all = append(all, chain.Gain{Measure: measure, Amount: amount}); measure >= sumCost {
				g.charged[measure-sumCost] = true
			}
		}
	}
	return all
}

// record adds a reading, given the mean of each measure.
func (g *gauge) record(means []dice.Fraction) {
	r := Risks{
		AnyMishap: means[hadMishap], RunsDry: means[isDry], Wound: means[isWounded], Dying: means[isDying], Death: means[isDead],
		MeanCost: map[string]dice.Fraction{}, Pools: make(map[string]*dice.Dist, len(g.pools)),
	}
	values := g.firstFlag() + g.flags
	pmf := map[int]dice.Fraction{}
	for i, pool := range g.pools {
		if cost := means[sumCost+i]; !cost.IsZero() {
			r.MeanCost[pool.Name] = cost
		}
		clear(pmf)
		for j, p := range means[values:] {
			if at := g.values[j]; at.pool == i && !p.IsZero() {
				pmf[at.value] = p
			}
		}
		r.Pools[pool.Name], _ = dice.NewDist(pmf) // every node has one value, so the chances sum to 1
	}
	flags := append([]dice.Fraction(nil), means[g.firstFlag():values]...)
	g.readings = append(g.readings, reading{r, means[isHalted], means[sumWorked], means[sumCut], flags})
}
