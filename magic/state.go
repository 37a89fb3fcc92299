package magic

import (
	"slices"

	"github.com/thaumkit/thaumkit/internal/text"
)

// MaxPoints bounds every pool, payment and loss. It is far above play, and
// low enough that sums of such numbers fit a 32-bit int.
const MaxPoints = 100_000_000

// A State is all that changes about a creature, as plain data that survives a
// trip through JSON. States share their slices, which makes them cheap to copy:
// clone a slice before you change it. The library never changes one in place.
type State struct {
	Pools      []Pool      `json:"pools,omitempty"`
	Conditions []Condition `json:"conditions,omitempty"`
	Active     []Active    `json:"active,omitempty"` // the spells that this creature has up, oldest first
	Drawn      []int       `json:"drawn,omitempty"`  // the used rows of a mishap table that gives each row once
	LastID     int         `json:"lastId,omitempty"` // the ID of the newest spell ever started
}

// IsZero reports whether the state holds nothing, so that JSON leaves it out however it came to be empty.
func (s State) IsZero() bool {
	return len(s.Pools)+len(s.Conditions)+len(s.Active)+len(s.Drawn)+s.LastID == 0
}

// A Pool is a store of points, such as Magicka or Health.
type Pool struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
	// Max is below 0 only while spells hold back more than the pool has.
	Max int `json:"max"`
	// Rises marks a burden: it starts at 0, losses add to it, and it may pass Max.
	Rises bool `json:"rises,omitempty"`
	// PerTurn marks a budget of actions. Spending one is not part of a cast's cost.
	PerTurn bool `json:"perTurn,omitempty"`
}

// Full returns a pool that holds all of its n points.
func Full(name string, n int) Pool { return Pool{Name: name, Value: n, Max: n} }

// ceiling is the most that the pool can hold.
func (p *Pool) ceiling() int {
	if p.Rises {
		return MaxPoints
	}
	return max(p.Max, 0)
}

// poolIn returns the named pool, or nil.
func poolIn(pools []Pool, name string) *Pool {
	for i := range pools {
		if pools[i].Name == name {
			return &pools[i]
		}
	}
	return nil
}

// Pool returns the named pool, and whether the state has it.
func (s State) Pool(name string) (Pool, bool) {
	if p := poolIn(s.Pools, name); p != nil {
		return *p, true
	}
	return Pool{}, false
}

// Points returns the value of the named pool, or 0 if there is none.
func (s State) Points(name string) int {
	if p := poolIn(s.Pools, name); p != nil {
		return p.Value
	}
	return 0
}

// Values returns the value of every pool.
func (s State) Values() Tally {
	values := make(Tally, len(s.Pools))
	for i, p := range s.Pools {
		values[i] = Amount{p.Name, p.Value}
	}
	return values
}

// WithPools returns s with the given pools, each in place of any of the same
// name. It is how a caster comes to hold the pools of two games.
func (s State) WithPools(pools ...Pool) State {
	s.Pools = slices.Clone(s.Pools)
	for _, p := range pools {
		if old := poolIn(s.Pools, p.Name); old != nil {
			*old = p
		} else {
			s.Pools = append(s.Pools, p)
		}
	}
	return s
}

// Set returns s with one pool's value changed. The name may be as a person typed it.
func (s State) Set(pool string, value int) (State, error) {
	i := slices.IndexFunc(s.Pools, func(p Pool) bool { return text.Same(p.Name, pool) })
	if i < 0 {
		return s, Refuse(Unknown, "pools."+pool, s.poolsHint(), "there is no such pool")
	}
	p := s.Pools[i]
	p.Value = value
	if err := p.validate(); err != nil {
		return s, err
	}
	return s.WithPools(p), nil
}

func (s State) poolsHint() string {
	if len(s.Pools) == 0 {
		return "start from the sheet's Fresh state"
	}
	names := make([]string, len(s.Pools))
	for i, p := range s.Pools {
		names[i] = p.Name
	}
	return "this state has " + text.Or(names)
}

// Condition returns the condition with the given name, and whether there is
// one. Of several, it is the newest of those with the highest level.
func (s State) Condition(name string) (Condition, bool) {
	var best *Condition
	for i := range s.Conditions {
		if c := &s.Conditions[i]; c.Name == name && (best == nil || c.Level >= best.Level) {
			best = c
		}
	}
	if best == nil {
		return Condition{}, false
	}
	return *best, true
}

// Has reports whether the creature has the named condition.
func (s State) Has(name string) bool {
	for i := range s.Conditions {
		if s.Conditions[i].Name == name {
			return true
		}
	}
	return false
}

// Count adds up the levels of the conditions with the given name, each
// counting for at least 1. Of those with the same kind and spell, only the
// strongest counts.
func (s State) Count(name string) int {
	n := 0
	for i := range s.Conditions {
		c := &s.Conditions[i]
		if c.Name != name {
			continue
		}
		counted := 0
		for j := range i {
			if earlier := &s.Conditions[j]; earlier.same(c) {
				counted = max(counted, earlier.Level, 1)
			}
		}
		n += max(c.Level, 1, counted) - counted
	}
	return n
}

func (s *State) spell(id int) int {
	for i := range s.Active {
		if s.Active[i].ID == id {
			return i
		}
	}
	return -1
}

// Spell returns the active spell with the given ID, and whether there is one.
func (s State) Spell(id int) (Active, bool) {
	if i := s.spell(id); i >= 0 {
		return s.Active[i], true
	}
	return Active{}, false
}

// Holding counts the active spells that the creature keeps up in the named way.
func (s State) Holding(hold string) int {
	n := 0
	for i := range s.Active {
		if s.Active[i].Hold == hold {
			n++
		}
	}
	return n
}

// Unchanged reports whether s is still the very state that it was copied from.
// It compares no contents, so it is quick, and false for a state that changed and changed back.
func (s *State) Unchanged(from *State) bool {
	return identical(s.Pools, from.Pools) && identical(s.Conditions, from.Conditions) &&
		identical(s.Active, from.Active) && identical(s.Drawn, from.Drawn) && s.LastID == from.LastID
}

func identical[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// Validate refuses a state whose numbers are out of bounds. Every cast does this first.
func (s State) Validate() error { return s.validate() }

func (s *State) validate() error {
	if max(len(s.Pools), len(s.Conditions), len(s.Active)) > maxItems {
		return Refuse(TooLarge, "state", "end some", "more than %d pools, conditions or active spells", maxItems)
	}
	for i := range s.Pools {
		if err := s.Pools[i].validate(); err != nil {
			return err
		}
	}
	for i := range s.Conditions {
		if c := &s.Conditions[i]; !inBounds(c.Level) || !inBounds(c.Shift.N) || !inBounds(c.Timer.Turns) {
			return Refuse(TooLarge, "state.conditions", "use smaller numbers", "%s has a number past %d", c.Name, MaxPoints)
		}
	}
	for i := range s.Active {
		if a := &s.Active[i]; a.ID < 1 || a.ID > s.LastID || !inBounds(a.Level) || !inBounds(a.Shift.N) {
			return Refuse(Invalid, "state.active", "pass a state as a cast returned it", "the record of %s is damaged", a.Name)
		}
	}
	if s.LastID < 0 || s.LastID > MaxPoints {
		return Refuse(Invalid, "state.lastId", "pass a state as a cast returned it", "%d is out of range", s.LastID)
	}
	return nil
}

func (p *Pool) validate() error {
	switch {
	case !inBounds(p.Max):
		return Refuse(TooLarge, "pools."+p.Name, "use a smaller maximum", "the maximum is past %d", MaxPoints)
	case p.Value < 0:
		return Refuse(Invalid, "pools."+p.Name, "use 0 or more", "%d is negative", p.Value)
	case p.Value > p.ceiling():
		return Refuse(TooLarge, "pools."+p.Name, "use a smaller value", "%d is more than the pool's %d", p.Value, p.ceiling())
	}
	return nil
}

func inBounds(n int) bool { return -MaxPoints <= n && n <= MaxPoints }
