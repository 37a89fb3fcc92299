package forecast

import (
	"slices"

	"github.com/thaumkit/thaumkit/internal/focus"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
)

// A position is how everyone stands, but for the points in the ranged
// pools: each of those holds 1 unless it is empty. The rules are run once for a
// position, and what they do is then applied to each number of points.
type position struct {
	id          int32
	table       scene.Table   // the zero Table where the engine has no part
	states      []magic.State // the caster's, and then the others' in order
	queued      bool          // a step from it is in the state graph
	halted      bool          // the caster is refused, whatever their points
	least, most points        // the bounds of the points with which it has been reached
	stages      [][]*region   // what is known of where each stage leads from it
}

// points are the values of the ranged pools.
type points [focus.MaxRanged]int32

// A situation is a position with its points.
type situation struct {
	*position
	points points

	sure     sureMove // from the latest stage that had only one result
	arrival  int32    // the place of the latest arrival at it, in the list that is being filled
	vertices [4]int32 // its places in the state graph plus 1, by a node's flags
}

// A model holds each distinct situation that a process has reached.
type model struct {
	*job
	*gauge
	merger
	focus  *focus.On[magic.MishapReport, magic.Ending]
	others []string // the names of the targets that are not the caster, and then of the bystanders

	positions  map[string]*position
	situations map[situationKey]*situation
	count      int32 // of positions
	played     int   // the work of running the rules
	key        []byte
	survey     survey
	now, next  arrivals
}

type situationKey struct {
	position int32
	points   points
}

// begin has the endings follow the merger, and ranges the caster's pools.
func (m *model) begin(state magic.State, timed bool, played func(magic.MishapReport) bool) {
	m.focus = m.narrow(m.job, state, timed, played)
	m.focus.Repeats = m.scene == nil || !m.scene.Mapped // where a target may move
	m.positions, m.situations = map[string]*position{}, map[situationKey]*situation{}
	for _, p := range state.Pools {
		m.tryRange(m.caster, p)
	}
}

// tryRange ranges an actor's pool, if the rules read little of it.
func (m *model) tryRange(actor string, p magic.Pool) {
	if m.dice == nil && !p.Rises && !p.PerTurn && p.Max > 1 && m.Coarse(p.Name) && len(m.focus.Ranged) < focus.MaxRanged {
		m.focus.Ranged = append(m.focus.Ranged, focus.Pool{Actor: actor, Name: p.Name})
	}
}

// ranged returns the place of an actor's pool among the ranged ones, or -1.
func (m *model) ranged(actor, pool string) int {
	return slices.Index(m.focus.Ranged, focus.Pool{Actor: actor, Name: pool})
}

// takePoints makes an actor's pools as a position has them, in place, and puts their points in taken.
func (m *model) takePoints(actor string, pools []magic.Pool, taken *points) {
	for j := range pools {
		if i := m.ranged(actor, pools[j].Name); i >= 0 {
			taken[i], pools[j].Value = int32(pools[j].Value), min(pools[j].Value, 1)
		}
	}
}

// withPoints returns an actor's state with its points put back.
func (m *model) withPoints(actor string, s magic.State, has points) magic.State {
	s.Pools = m.own(actor, s.Pools)
	for j := range s.Pools {
		if i := m.ranged(actor, s.Pools[j].Name); i >= 0 {
			s.Pools[j].Value = int(has[i])
		}
	}
	return s
}

// own copies an actor's pools, if any is ranged.
func (m *model) own(actor string, pools []magic.Pool) []magic.Pool {
	if slices.ContainsFunc(m.focus.Ranged, func(p focus.Pool) bool { return p.Actor == actor }) {
		return slices.Clone(pools)
	}
	return pools
}

// casterAt returns the caster's whole state.
func (m *model) casterAt(p *position, has points) magic.State {
	return m.withPoints(m.caster, p.states[0], has)
}

// The work that keeping these counts for, which bounds memory.
const (
	keyCost       = 3   // at least
	keyBytes      = 128 // for each of these
	positionCost  = 5   // for each actor
	itemCost      = 2   // for each condition and spell in one
	situationCost = 2
)

func bulk(s *magic.State) int { return len(s.Active) + len(s.Conditions) }

// position returns the one position for the model's key, and calls build if it has none. A sample keeps none.
func (m *model) position(build func() *position) *position {
	if m.dice != nil {
		return build()
	}
	p := m.positions[string(m.key)]
	if p == nil {
		key := string(m.key)
		p = build()
		m.positions[key], m.meter.Left = p, m.meter.Left-max(keyCost, len(key)/keyBytes)
	}
	return p
}

func (m *model) newPosition(table scene.Table, states ...magic.State) *position {
	m.meter.Left -= positionCost * len(states)
	for i := range states {
		m.meter.Left -= itemCost * bulk(&states[i])
	}
	m.count++
	return &position{id: m.count, table: table, states: slices.Clone(states)}
}

func (m *model) situation(p *position, has points) *situation {
	if m.dice != nil {
		return &situation{position: p, points: has}
	}
	s := m.situations[situationKey{p.id, has}]
	if s == nil {
		for i, n := range has {
			if p.least[i] == 0 || n < p.least[i] {
				p.least[i] = n
			}
			p.most[i] = max(p.most[i], n)
		}
		s = &situation{position: p, points: has}
		m.situations[situationKey{p.id, has}] = s
		m.meter.Left -= situationCost
	}
	return s
}
