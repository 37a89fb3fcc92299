package forecast

import (
	"errors"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/focus"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
)

// recasting is the process of repeated casts, for all those to which the engine would add nothing.
type recasting struct {
	model
	plan     *magic.Plan
	targets  []magic.Target
	fleeting bool // the spell is on the caster alone, and lasts only while its effects do
	stages   []stage

	// Of the cast at hand:
	from       magic.State
	needsTable bool
	room       magic.State    // for the slices of a state that may not be new
	lasting    []magic.Active // likewise
	ownPools   []magic.Pool   // likewise
}

func newRecasting(j *job, plan *magic.Plan, state magic.State) *recasting {
	r := &recasting{plan: plan, targets: unfollowed(j.Targets)}
	r.job, r.gauge, r.stages = j, newGauge(state, 0), []stage{r.cast}
	r.merger = merger{Reads: plan.Reads(j.Targets...), caster: plan.By, known: state.LastID}
	onSelf := len(r.targets) == 1 && r.targets[0].Self || len(r.targets) == 0 && plan.Area.Covers().Self
	r.fleeting = onSelf && plan.Duration.Lasts().WhileEffects
	r.begin(state, false, r.comesBack)
	r.focus.Sink = r
	return r
}

// place returns the position and the points of a caster.
func (r *recasting) place(caster magic.State) (*position, points) {
	var has points
	r.ownPools = append(r.ownPools[:0], caster.Pools...)
	caster.Pools = r.ownPools
	r.takePoints(r.caster, caster.Pools, &has)
	r.key = caster.AppendKey(r.key[:0])
	return r.position(func() *position {
		if r.dice == nil {
			if refusal := r.plan.Explain(caster, r.targets...).Refusal; refusal != nil && refusal.Code != magic.Unaffordable {
				return r.stop(caster)
			}
		}
		caster.Pools, caster.Conditions, caster.Active = slices.Clone(caster.Pools), slices.Clone(caster.Conditions), slices.Clone(caster.Active)
		return r.newPosition(scene.Table{}, caster)
	}), has
}

// stop returns the position of a caster who is unable to go on, and of whom only what is measured is wanted.
func (r *recasting) stop(caster magic.State) *position {
	bare := magic.State{Pools: slices.Clone(caster.Pools)}
	for _, name := range []string{magic.Dead, magic.Dying} {
		if caster.Has(name) {
			bare.Conditions = append(bare.Conditions, magic.Condition{Name: name})
		}
	}
	r.key = append(bare.AppendKey(r.key[:0]), "halted"...)
	return r.position(func() *position {
		p := r.newPosition(scene.Table{}, bare)
		p.halted = true
		return p
	})
}

// unfollowed returns targets whose fates are not wanted, with their states filled in once and for all.
func unfollowed(targets []magic.Target) []magic.Target {
	targets = slices.Clone(targets)
	for i := range targets {
		t := &targets[i]
		if t.Unfollowed = true; !t.Self && t.Creature != nil && t.State.Unchanged(new(magic.State)) {
			t.State = t.Creature.Fresh()
		}
	}
	return targets
}

// stoppage returns the status of a caster who stops at the first refusal.
func (m *model) stoppage(n node, plan *magic.Plan, targets []magic.Target) status {
	if n.halted {
		return status{halted: true}
	}
	refusal := plan.Explain(m.casterAt(n.position, n.points), targets...).Refusal
	return status{halted: refusal != nil, dry: refusal != nil && refusal.Code == magic.Unaffordable}
}

func (r *recasting) status(n node) status { return r.stoppage(n, r.plan, r.targets) }

func (r *recasting) step(from node, sums *dice.Sums, visit func(transition)) error {
	return r.through(from, r.stages, 0, sums, visit)
}

func (r *recasting) cast(from *position) error {
	r.from, r.needsTable = r.casterAt(from, lowest(r.survey.over)), false
	endings, _, err := r.endings(r.plan, r.from, r.targets, r.survey.over)
	switch {
	case err != nil:
		return err
	case r.dice != nil:
		r.Take(&endings[0], &r.survey.over, certain, certain)
	default:
		r.survey.gain(&r.survey.over, sumCut, certain, endings[0].Cut)
	}
	if r.needsTable {
		return errNeedsTable
	}
	return nil
}

// Reset and Take make it the [focus.Sink] of its casts.
func (r *recasting) Reset() { r.survey.reset(r.survey.over) }

func (r *recasting) Take(e *magic.Ending, over *focus.Ranges, before, onward dice.Fraction) {
	state := e.State
	if r.fleeting {
		// The engine would end these, and that changes nothing else.
		r.lasting = slices.DeleteFunc(append(r.lasting[:0], state.Active...), func(a magic.Active) bool {
			return a.Shift.N == 0 && a.Charges == 0 && !a.Casting && r.spent(&e.State, a.ID)
		})
		state.Active = r.lasting
	}
	state = r.untimed(state, &r.room)
	if slices.ContainsFunc(e.Mishaps, r.comesBack) || r.fleeting && slices.ContainsFunc(state.Active, func(a magic.Active) bool { return r.spent(&state, a.ID) }) {
		r.needsTable = true
	}
	d := destination{happenings: happenings{worked: e.TakesEffect, mishap: e.Mishap, wounded: newWound(&r.from, &e.State)}}
	d.to, d.points = r.place(state)
	r.charge(over, e.Cost, before, onward)
	r.survey.move(over, d, before, onward)
	r.meter.Left -= bulk(&r.from) / 8
}

var errNeedsTable = errors.New("the engine has a part in these casts")

// needsTable reports whether anyone could react, or the spell bursts when a later cast ends it.
func needsTable(plan *magic.Plan, targets []magic.Target) bool {
	return plan.Duration.Lasts().Bursts || len(plan.Reactors) > 0 ||
		slices.ContainsFunc(targets, func(t magic.Target) bool { return len(t.Reactions) > 0 })
}

// spent reports whether a spell from one of these casts keeps nothing up on the caster, as when a later one has replaced its effect.
func (r *recasting) spent(s *magic.State, id int) bool {
	ref := magic.SpellRef{Caster: r.plan.By, ID: id}
	return id > r.known && !slices.ContainsFunc(s.Conditions, func(c magic.Condition) bool { return c.Spell == ref })
}

// comesBack reports whether what a mishap leaves to the table may reach the caster at once.
// With others about and no positions, who is within a distance is for a game master to say.
func (j *job) comesBack(f magic.MishapReport) bool {
	alone := !slices.ContainsFunc(j.Targets, func(t magic.Target) bool { return !t.Self })
	return slices.ContainsFunc(f.Others, func(part magic.MishapRow) bool {
		reach := &part.Reach
		return reach.Lingers.Unit == 0 && reach.Who != "" && (f.Actor != "" || reach.Who == magic.RandomAny) &&
			(alone || reach.Within.IsZero() || len(reach.Kinds) > 0)
	})
}

// tableRecasting is the process of repeated casts at a table.
type tableRecasting struct {
	*encounter
	stages []stage
}

func recastAtTable(j *job, plan *magic.Plan, state magic.State, n int) (*study, error) {
	e, start, err := newEncounter(j, plan, state, freePlay, false)
	if err != nil {
		return nil, err
	}
	cast := e.cast(0, e.targets)
	cast.Now = true
	e.gauge, e.renewed = newGauge(state, 0), map[string]magic.State{}
	for i, name := range e.others {
		if slices.Contains(cast.Targets, name) {
			e.renewed[name] = start.states[i+1]
		}
	}
	return &study{model: &e.model, process: &tableRecasting{e, []stage{e.always(cast)}}, start: node{situation: start}, steps: n, counts: true}, nil
}

func (r *tableRecasting) status(n node) status { return r.stoppage(n, r.plan, r.targets) }

func (r *tableRecasting) step(from node, sums *dice.Sums, visit func(transition)) error {
	return r.through(from, r.stages, 0, sums, visit)
}
