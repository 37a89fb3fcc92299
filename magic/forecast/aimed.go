package forecast

import (
	"context"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
)

// CompareAimed is [Compare] for the variations of a cast in a scene, each of which
// has its own targets and friends in place of those in the options. One that the
// scene would refuse is a row that says why, even if all are.
func CompareAimed(ctx context.Context, variations []scene.Variation, o Options) (*Comparison, error) {
	rows := make([]Compared, len(variations))
	for i, v := range variations {
		r := v.Ready
		variation := magic.Variation{Name: v.Name, Plan: r.Plan, Order: magic.Order{Spell: v.Cast.Spell, Casting: v.Cast.Casting}}
		if v.Refusal == nil {
			v.Refusal = r.Plan.Explain(r.State, r.Targets...).Refusal
		}
		if v.Refusal != nil {
			rows[i] = Compared{Variation: variation, Refusal: v.Refusal, MeanCost: map[string]dice.Fraction{}}
			continue
		}
		o.Targets, o.Friends, o.aimed = r.Targets, v.Friends, true
		one, err := Compare(ctx, []magic.Variation{variation}, r.State, o)
		if err != nil {
			return nil, err
		}
		rows[i] = one.Rows[0]
	}
	return &Comparison{rows}, nil
}
