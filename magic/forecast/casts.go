package forecast

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/focus"
	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
)

// CastOdds are the odds of casting one spell again and again.
type CastOdds struct {
	Spell      string `json:"spell"`
	AfterCasts        // the last of Steps, or the start if there are none
	// Refusal is why the caster, as they stand, cannot make even the first cast.
	Refusal *magic.Refusal `json:"refusal,omitempty"`
	// Worked is the distribution of how many casts take effect.
	Worked *dice.Dist   `json:"worked"`
	Steps  []AfterCasts `json:"steps"` // after 1 cast, after 2, and so on
	// Cut is the summed weight of any exploding dice that were cut short; see [magic.Odds.Cut].
	Cut     dice.Fraction `json:"cut"`
	Sampled *Sampled      `json:"sampled,omitempty"` // nil if the figures are exact
}

// AfterCasts is how things stand once a number of casts have been tried.
type AfterCasts struct {
	Casts      int           `json:"casts"`
	MeanWorked dice.Fraction `json:"meanWorked"` // the mean number that took effect
	Stopped    dice.Fraction `json:"stopped"`    // the chance that the caster was refused before making them all
	Risks
}

// Casts returns the odds of making a cast up to n times in free play, with no
// time between. Each starts from the state that the last one left the caster in,
// and has new targets like those given. A caster who is refused stops. One who is
// too spent or too hurt for the first makes none, and [CastOdds.Refusal] says
// why. A refusal that no recovery would lift is the error.
func Casts(ctx context.Context, plan magic.Plan, state magic.State, n int, o Options) (*CastOdds, error) {
	if err := cmp.Or(o.check(false), checkSteps("casts", n, 0)); err != nil {
		return nil, err
	}
	plan, state = named(plan), lasting(state)
	refusal, err := firstRefusal(&plan, state, o.Targets)
	if err != nil {
		return nil, err
	}
	direct := func(j *job) (*study, error) {
		r := newRecasting(j, &plan, state)
		return &study{model: &r.model, process: r, start: node{situation: r.situation(r.place(state))}, steps: n, counts: true}, nil
	}
	odds := &CastOdds{Spell: plan.Name, Refusal: refusal, Steps: make([]AfterCasts, n)}
	var s *study
	switch {
	case refusal != nil || n == 0:
		s, _ = direct(newJob(ctx, o))
		s.standStill()
	case needsTable(&plan, o.Targets):
		err = errNeedsTable
	default:
		s, err = run(ctx, o, direct)
	}
	if errors.Is(err, errNeedsTable) {
		s, err = run(ctx, o, func(j *job) (*study, error) { return recastAtTable(j, &plan, state, n) })
	}
	if err != nil {
		return nil, o.overBudget(err, text.Count(n, "cast")+" of "+plan.Name, shrink("casts", n))
	}
	var stopped dice.Fraction
	if refusal != nil {
		stopped = certain
	}
	odds.Worked, odds.Risks = s.worked, s.readings[0].Risks
	for i := range odds.Steps {
		r := s.readings[min(i, len(s.readings)-1)]
		odds.AfterCasts = AfterCasts{i + 1, r.worked, stopped, r.Risks}
		odds.Steps[i], odds.Cut, stopped = odds.AfterCasts, r.cut, r.halted
	}
	odds.Sampled = s.sampled(map[string]dice.Fraction{"stopped": odds.Stopped})
	return odds, nil
}

// firstRefusal returns the refusal of a caster who is too spent or too hurt to cast. Any other is the error.
func firstRefusal(plan *magic.Plan, state magic.State, targets []magic.Target) (*magic.Refusal, error) {
	refusal := plan.Explain(state, targets...).Refusal
	if refusal == nil {
		return nil, nil
	}
	recovered := state
	recovered.Pools, recovered.Conditions = slices.Clone(state.Pools), nil
	for i := range recovered.Pools {
		p := &recovered.Pools[i]
		if p.Value, p.Max = magic.MaxPoints, magic.MaxPoints; p.Rises {
			p.Value = 0
		}
	}
	if state.Validate() != nil || plan.Explain(recovered, targets...).Refusal != nil {
		return nil, refusal
	}
	return refusal, nil
}

// standStill takes the one reading of a study in which nothing happens. It rolls no dice, so it is always exact.
func (s *study) standStill() {
	tags := s.tags(nil, s.start, s.status(s.start))
	means := make([]dice.Fraction, s.measures())
	for _, tag := range tags {
		means[tag] = certain
	}
	s.record(means)
	s.Sample = nil
	s.worked, _ = dice.NewDist(map[int]dice.Fraction{0: certain}) // that sums to 1
	s.tell(1)
}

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
