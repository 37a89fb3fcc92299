package magic

import (
	"maps"
	"reflect"
	"slices"
)

// maxKinds bounds the search for a target like the one at hand, so that time stays in step with the number of targets.
const maxKinds = 32

// alike reports whether every rule that resolves two targets declares that it cannot tell them apart.
func (c *Cast) alike(a, b *Actor) bool {
	return slices.Equal(a.State.Pools, b.State.Pools) && slices.Equal(a.Before.Pools, b.Before.Pools) &&
		c.declareBoth(a, b, func(r Reads) func(a, b *Actor) bool { return r.Alike })
}

// alikeIn reports whether they all declare that of one step of the spell's one Effect, whatever points the two have left.
func (c *Cast) alikeIn(step phase, a, b *Actor) bool {
	both := func(p, q Pool) bool { return p.Name == q.Name && p.Rises == q.Rises && (p.Value > 0) == (q.Value > 0) }
	return slices.EqualFunc(a.State.Pools, b.State.Pools, both) && c.declareBoth(a, b, func(r Reads) func(a, b *Actor) bool {
		if step == resisting {
			return r.SaveAlike
		}
		return r.HurtAlike
	})
}

// declareBoth reports whether two targets are equal in all but name, sheet and pools, and each of their rules declares something of the pair.
func (c *Cast) declareBoth(a, b *Actor, declaration func(Reads) func(a, b *Actor) bool) bool {
	if a.Self || b.Self || a.Distance != b.Distance || a.Unseen != b.Unseen || a.Covered != b.Covered || a.Cornered != b.Cornered || a.Hidden != b.Hidden ||
		!a.State.equalButPools(b.State) || !a.Before.equalButPools(b.Before) || !maps.Equal(a.Answers, b.Answers) || a.State.names(a.Name) || b.State.names(b.Name) {
		return false
	}
	denies := func(r Reads) bool { says := declaration(r); return says == nil || !says(a, b) }
	return sameLayers(a.Creature, b.Creature) && !slices.ContainsFunc(c.Plan.Effects, func(e Effect) bool { return reads(e, denies) }) &&
		!reads(a.Creature, denies) && !reads(b.Creature, denies)
}

// sameLayers reports whether two parts are of one type, and so is each that they wrap.
func sameLayers(a, b any) bool {
	for range maxDepth {
		if reflect.TypeOf(a) != reflect.TypeOf(b) {
			return false
		}
		x, i := embedded(a)
		if i < 0 {
			break
		}
		y, _ := embedded(b)
		a, b = x.Field(i).Interface(), y.Field(i).Interface()
	}
	return true
}

func (s State) equalButPools(other State) bool {
	s.Pools, other.Pools = nil, nil
	return s.Unchanged(&other) || string(s.AppendKey(make([]byte, 0, 256))) == string(other.AppendKey(make([]byte, 0, 256)))
}

// names reports whether a state may refer to the named creature that holds it.
func (s *State) names(holder string) bool {
	return len(s.Active) > 0 || slices.ContainsFunc(s.Conditions, func(c Condition) bool { return c.Spell.Caster == holder || c.Timer.Of == holder })
}

// A kind is the targets that are alike in one step, and how that has gone for the first of them.
type kind struct {
	step  phase
	model *Actor

	saves *explored // the places after Resist, each with its whole chance

	pool  string // that bears the damage of Apply
	known map[string]explored
}

// kindOf returns a target's kind in one step, or nil if it can share nothing.
func (f *fold) kindOf(t *Actor, step phase) *kind {
	c := f.c
	if len(c.Plan.Effects) != 1 || len(c.Targets) < 2 || len(f.given) > 0 || c.reactive {
		return nil
	}
	for _, k := range f.kinds {
		if k.step == step && c.alikeIn(step, k.model, t) {
			return k
		}
	}
	if len(f.kinds) == maxKinds || !c.alikeIn(step, t, t) {
		return nil
	}
	f.kinds = append(f.kinds, &kind{step: step, model: t, known: map[string]explored{}})
	return f.kinds[len(f.kinds)-1]
}

// watch notes the pool that a path has taken points from.
func (k *kind) watch(before, after *State) {
	for i := 0; k.pool == "" && i < min(len(before.Pools), len(after.Pools)); i++ {
		if after.Pools[i].Value < before.Pools[i].Value {
			k.pool = before.Pools[i].Name
		}
	}
}
