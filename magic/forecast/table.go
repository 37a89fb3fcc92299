package forecast

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
)

// A troupe is the rules of a game that has only the creatures and Plans of one
// question. Its sheets and spells are places in those lists.
type troupe struct {
	creatures []magic.Creature
	plans     []magic.Plan
	reactions [][]magic.Candidate[int, struct{}] // by sheet
}

func (t troupe) Creature(sheet int) (magic.Creature, error) { return t.creatures[sheet], nil }

func (t troupe) Plan(_, spell int, _ struct{}) (magic.Plan, error) { return t.plans[spell], nil }

// seat adds a creature, and returns it as an actor.
func (t *troupe) seat(who *magic.Target) scene.Actor {
	var reactions []magic.Candidate[int, struct{}]
	for _, plan := range who.Reactions {
		reactions, t.plans = append(reactions, magic.Candidate[int, struct{}]{Name: plan.Name, Spell: len(t.plans)}), append(t.plans, named(plan))
	}
	t.creatures, t.reactions = append(t.creatures, who.Creature), append(t.reactions, reactions)
	return scene.Actor{Name: who.Name, Sheet: magic.JSON(len(t.creatures) - 1), State: who.State, Answers: who.Answers}
}

func (t troupe) system(choices []magic.Choice) magic.System {
	return magic.Game[troupe, int, int, struct{}]{
		About: magic.About{Name: "forecast", Choices: choices}, Rules: t,
		Reactions: func(t troupe, sheet int, _ []int) []magic.Candidate[int, struct{}] { return t.reactions[sheet] },
	}.System()
}

// company lists the caster, the other targets and the bystanders who could react. It fills in the targets' names and states.
func company(plan *magic.Plan, state magic.State, targets []magic.Target) []magic.Target {
	all := []magic.Target{{Name: plan.By, Creature: plan.Caster, State: state, Answers: plan.Answers}}
	add := func(t *magic.Target, n int) {
		if t.Self {
			t.Name = plan.By
		}
		t.Name = cmp.Or(t.Name, "target "+strconv.Itoa(n+1))
		if i := slices.IndexFunc(all, func(seated magic.Target) bool { return seated.Name == t.Name }); i >= 0 {
			all[i].Reactions = slices.Concat(all[i].Reactions, t.Reactions)
			all[i].Answers = magic.Plan{Answers: t.Answers}.Answering(all[i].Answers).Answers
			return
		}
		if t.Creature == nil {
			t.Creature = magic.Plain(nil)
		}
		if t.State.Unchanged(new(magic.State)) {
			t.State = t.Creature.Fresh()
		}
		all = append(all, *t)
	}
	for i := range targets {
		add(&targets[i], i)
		targets[i].Reactions = nil // the engine hands them to each cast
	}
	for i, t := range plan.Reactors {
		add(&t, len(targets)+i)
	}
	return all
}

// An encounter is a caster and their targets at a table.
type encounter struct {
	model
	plan    *magic.Plan
	targets []magic.Target // each with its name and state
	follows int            // the ID of the spell whose renewals are watched

	// With aloof, what becomes of the targets is not followed, unless it turns out that it bears on the caster.
	aloof, bears bool
	// With rolls, a part of a later moment reads the first roll. With unforeseen, one has come that was not allowed for.
	rolls, unforeseen bool

	strays bool // a mishap has reached others on a map
	asked  int  // Plans, so far

	merging merging

	// renewed holds the targets that are as new after each command, by name.
	renewed map[string]magic.State
}

// maxRangedTargets is the most targets whose points are ranged, since each multiplies the paths of a cast.
const maxRangedTargets = 3

// freePlay stands for the rounds of an encounter in which no time passes.
const freePlay = -1

// newEncounter seats everyone, and returns the table on the caster's turn. Unless it is to follow the targets, they stay as they are.
func newEncounter(j *job, plan *magic.Plan, state magic.State, rounds int, follow bool) (*encounter, *situation, error) {
	e := &encounter{model: model{job: j}, plan: plan, targets: slices.Clone(j.Targets)}
	e.Incoming = slices.Clone(e.Incoming)
	for i := range e.Incoming {
		var err error
		if e.Incoming[i], err = e.Incoming[i].cleaned(state); err != nil {
			return nil, nil, err
		}
	}
	for i := range e.targets {
		e.targets[i].Unfollowed = !follow && !e.targets[i].Self
	}
	rules, seated := troupe{plans: []magic.Plan{*plan}}, company(plan, lasting(state), e.targets)
	rules.plans[0].Reactors = nil
	actors := make([]scene.Actor, len(seated))
	for i := range seated {
		if actors[i] = rules.seat(&seated[i]); i > 0 {
			e.others = append(e.others, seated[i].Name)
		}
	}
	for i := range actors {
		actors[i].State = detached(actors[i].State, append(slices.Clip(e.others), plan.By))
	}
	e.merger = merger{Reads: plan.Reads(seated...), caster: plan.By, rounds: rounds}
	kept, firstKept := slices.Sorted(maps.Keys(j.Active)), len(rules.plans)
	for _, id := range kept {
		rules.plans = append(rules.plans, named(j.Active[id]))
		spell, _ := state.Spell(id)
		if again, err := j.Active[id].Follow(magic.Trigger, spell); err == nil { // its area may have gained effects since the cast
			e.include(again.Reads())
		}
	}
	all := rules.plans
	if j.scene != nil {
		for _, other := range j.scene.Plans {
			all = append(slices.Clip(all), named(other))
		}
	}
	for _, other := range all[1:] {
		e.include(other.Reads())
	}
	j.later.foresee(all)
	for _, later := range j.later.reads {
		e.include(later)
		e.rolls = e.rolls || later.Rolls || later.Total // a later moment's total is the one on record
	}
	e.begin(state, rounds != freePlay, func(magic.MishapReport) bool { return true })
	e.focus.Rolls = e.focus.Rolls || e.rolls
	for _, t := range e.targets {
		if !t.Unfollowed && !t.Self && len(e.targets) <= maxRangedTargets {
			pool, _ := t.State.Pool(vital(t.Creature))
			e.tryRange(t.Name, pool)
		}
	}
	e.focus.Resolved = func() { e.bears = true }
	if j.scene != nil {
		e.known = state.LastID
		return e, e.situation(e.place(j.scene.Table)), nil
	}
	table, err := scene.NewTable(rules.system(plan.Choices), actors, nil)
	if err != nil {
		return nil, nil, err
	}
	for i, id := range kept {
		if spell, _ := state.Spell(id); spell.Delayed || spell.Charges > 0 && rules.plans[firstKept+i].Duration.Lasts().Fuse > 0 {
			return nil, nil, magic.Refuse(magic.Unable, "options", "use FightAt, or leave it out", "only its scene knows when and where %s goes off", spell.Name)
		}
		if table, err = e.adopt(table, firstKept+i, id); err != nil {
			return nil, nil, err
		}
	}
	if j.Keeping != 0 {
		if table, err = e.adopt(table, 0, j.Keeping); err != nil {
			return nil, nil, err
		}
	}
	if rounds != freePlay {
		if table, _, err = table.Do(scene.StartTurn{Actor: plan.By, Underway: true}, noDice{}); err != nil {
			return nil, nil, err
		}
	}
	e.known = state.LastID
	return e, e.situation(e.place(table)), nil
}

// include widens what the merger takes to be read.
func (m *merger) include(r magic.Reads) {
	was := m.Reads
	m.Conditions = func(c magic.Condition) bool { return was.Conditions(c) || r.Conditions(c) }
	m.Moot = func(holder *magic.State, c *magic.Condition) bool { return was.Moot(holder, c) && r.Moot(holder, c) }
	m.Held = func(a *magic.Active) bool { return was.Held(a) || r.Held(a) }
	m.Spells, m.Renewals = m.Spells || r.Spells, m.Renewals || r.Renewals
}

// detached returns the state with no tie to anyone who is not at the table. What such a one keeps up stays.
func detached(s magic.State, present []string) magic.State {
	s.Conditions = slices.Clone(s.Conditions)
	for i := range s.Conditions {
		c := &s.Conditions[i]
		if !slices.Contains(present, c.Spell.Caster) {
			c.Spell = magic.SpellRef{}
		}
		if !slices.Contains(present, c.Timer.Of) {
			c.Timer.Of = ""
		}
	}
	return s
}

// adopt tells the table the Plan of a spell that the caster has up, by a cast that changes nothing.
func (e *encounter) adopt(table scene.Table, plan, id int) (scene.Table, error) {
	actors := table.Actors()
	spell, ok := actors[0].State.Spell(id)
	if !ok || spell.Casting {
		return table, magic.Refuse(magic.Unknown, "spell", "give the ID of one that is up", "%s has no active spell %d", e.plan.By, id)
	}
	cast := e.cast(plan, nil)
	for _, a := range actors {
		keeps := slices.ContainsFunc(a.State.Conditions, func(c magic.Condition) bool { return c.Spell == magic.SpellRef{Caster: e.plan.By, ID: id} })
		if keeps || slices.Contains(spell.Targets, a.Name) {
			cast.Targets = append(cast.Targets, a.Name)
		}
	}
	cast.Now = true
	return table.Resolve(cast, func(p magic.Plan, state magic.State, targets []magic.Target) (*magic.Outcome, error) {
		if p.Cue == magic.Acting {
			return p.Cast(state, noDice{})
		}
		o := &magic.Outcome{Spell: p.Name, By: p.By, Active: id, State: state}
		for _, t := range targets {
			o.Targets = append(o.Targets, magic.Hit{Name: t.Name, Self: t.Self, State: t.State})
		}
		return o, nil
	})
}

// cast returns the command to cast one of the troupe's Plans.
func (e *encounter) cast(plan int, targets []magic.Target) scene.Cast {
	c := scene.Cast{Actor: e.plan.By, Spell: magic.JSON(plan), OutOfTurn: true}
	for _, t := range targets {
		c.Targets = append(c.Targets, t.Name)
	}
	return c
}

// place returns the one position for all the tables that play alike, and its points.
func (e *encounter) place(table scene.Table) (_ *position, has points) {
	var few [4]magic.State
	states := append(few[:0], make([]magic.State, 1+len(e.others))...)
	keep := func(name string, s magic.State) magic.State {
		if i := slices.Index(e.others, name); i >= 0 || name == e.caster { // a scene has others still
			states[i+1] = s
		}
		return s
	}
	table = table.WithStates(func(name string, s magic.State) magic.State {
		if fresh, ok := e.renewed[name]; ok {
			s = fresh
		}
		known := 0
		if name == e.caster {
			if known = e.known; !e.Spells && slices.ContainsFunc(s.Active, func(a magic.Active) bool { return a.ID > known }) {
				s.Active = e.lasting(table, s.Active)
			}
		}
		s.Pools = e.own(name, s.Pools)
		e.takePoints(name, s.Pools, &has)
		return keep(name, e.timed(s, known))
	})
	if e.dice == nil && !e.Spells {
		if closed, gaps := table.Renumbered(e.caster, max(e.known, e.follows)); gaps {
			table = closed.WithStates(keep)
		}
	}
	if e.dice == nil {
		e.key = table.AppendKey(e.key[:0])
	}
	return e.position(func() *position { return e.newPosition(table, states...) }), has
}

// lasting returns the caster's spells, less all that can do nothing more.
func (e *encounter) lasting(table scene.Table, spells []magic.Active) []magic.Active {
	if e.rounds == freePlay {
		if e.plan.Duration.Lasts().Bursts {
			return spells
		}
		return e.still(spells, e.keptUp(table))
	}
	idle := func(a magic.Active) bool { return a.ID > e.known && a.ID != e.follows && table.Idle(e.caster, &a) }
	if !slices.ContainsFunc(spells, idle) {
		return spells
	}
	kept, holding := make([]magic.Active, 0, len(spells)), e.keptUp(table)
	for _, a := range spells {
		if !idle(a) {
			kept = append(kept, a)
		} else if holding[a.ID] || e.readsSpell(&a) {
			a.Difficulty, a.Result, a.Marks, a.Paid = 0, magic.Result{}, nil, nil // only a later moment would read these
			kept = append(kept, a)
		}
	}
	return kept
}

// keptUp returns the IDs of the caster's spells that keep something up.
func (e *encounter) keptUp(table scene.Table) map[int]bool {
	holds := map[int]bool{}
	table.WithStates(func(name string, s magic.State) magic.State {
		_, renewed := e.renewed[name]
		for i := 0; i < len(s.Conditions) && !renewed; i++ {
			if ref := s.Conditions[i].Spell; ref.Caster == e.caster {
				holds[ref.ID] = true
			}
		}
		return s
	})
	return holds
}

// tableAt returns a position's table with some points put back.
func (e *encounter) tableAt(p *position, has points) scene.Table {
	return p.table.WithStates(func(name string, s magic.State) magic.State { return e.withPoints(name, s, has) })
}
