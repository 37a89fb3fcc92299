package forecast

import (
	"cmp"
	"context"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
)

// FightOdds are the odds of casting one spell each round until the foes are down.
type FightOdds struct {
	Spell      string   `json:"spell"`
	Foes       []string `json:"foes"` // the targets but the caster and friends, in the order given
	FightRound          // the last of Steps
	// MeanRounds is the mean number of the rounds that are fought.
	MeanRounds dice.Fraction `json:"meanRounds"`
	// Refusal is why the caster, as they stand, cannot cast in the first round.
	Refusal *magic.Refusal `json:"refusal,omitempty"`
	Steps   []FightRound   `json:"steps"` // after 1 round, after 2, and so on
	// Cut is the summed weight of any exploding dice that were cut short; see [magic.Odds.Cut].
	Cut     dice.Fraction `json:"cut"`
	Sampled *Sampled      `json:"sampled,omitempty"` // nil if the figures are exact
}

// A FightRound is how things stand after some rounds, as the caster's next turn starts.
type FightRound struct {
	Rounds     int                      `json:"rounds"`
	AllDown    dice.Fraction            `json:"allDown"`
	Down       map[string]dice.Fraction `json:"down"` // by foe
	CasterDown dice.Fraction            `json:"casterDown"`
	MeanWorked dice.Fraction            `json:"meanWorked"` // the mean number of casts that took effect
	Risks
}

// Fight returns the odds of an encounter in which the caster goes first, and casts
// in each round that they can, at the foes still standing: at the first of them,
// if the spell takes only so many. The targets keep their wounds and take their
// turns, and any incoming hits land while a foe stands.
// The fight is over once a round ends with every foe [Down].
func Fight(ctx context.Context, plan magic.Plan, state magic.State, rounds int, o Options) (*FightOdds, error) {
	if err := cmp.Or(o.check(true), checkSteps("rounds", rounds, 1), state.Validate()); err != nil {
		return nil, err
	}
	if o.Keeping != 0 {
		return nil, magic.Refuse(magic.Invalid, "options", "give its Plan among the active ones", "only upkeep follows an active spell")
	}
	if plan = named(plan); plan.Timing != nil && plan.Timing.Only {
		return nil, magic.Refuse(magic.Unable, "spell", "choose one that is cast on the caster's own turn", "%s is a reaction", plan.Name)
	}
	odds := &FightOdds{Spell: plan.Name}
	s, err := run(ctx, o, func(j *job) (*study, error) {
		e, start, err := newEncounter(j, &plan, state, rounds, true)
		if err != nil {
			return nil, err
		}
		f, err := newFighting(e, start)
		if err != nil {
			return nil, err
		}
		if err := f.checkHealth(start.position); err != nil {
			return nil, err
		}
		casting := lasting(state)
		if o.scene != nil && len(o.scene.Before) == 0 { // the turn has begun, and its actions may be spent
			casting = state
		}
		if odds.Refusal, err = firstRefusal(&plan, casting, f.aimed(start.position)); err != nil {
			return nil, err
		}
		e.gauge, odds.Foes = newGauge(state, 1+len(f.foes)), nil
		for _, i := range f.foes {
			odds.Foes = append(odds.Foes, e.others[i-1])
		}
		var played process = f
		if o.scene != nil && j.dice != nil {
			f.start, played = f.situation(f.newPosition(o.scene.Table, start.states...), points{}), &rehearsing{fighting: f}
		}
		return &study{model: &e.model, process: played, start: node{situation: f.start}, steps: rounds}, nil
	})
	if err != nil {
		return nil, o.overBudget(err, text.Count(rounds, "round")+" of "+plan.Name, "ask for fewer rounds or foes, raise the budget, or sample")
	}
	fought := certain
	if s.status(s.start).halted {
		fought = dice.Fraction{}
	}
	for i, r := range s.readings {
		odds.FightRound = FightRound{i + 1, r.halted, map[string]dice.Fraction{}, r.flags[0], r.worked, r.Risks}
		for j, name := range odds.Foes {
			odds.Down[name] = r.flags[1+j]
		}
		odds.Steps, odds.Cut = append(odds.Steps, odds.FightRound), r.cut
		odds.MeanRounds, fought = odds.MeanRounds.Add(fought), certain.Sub(r.halted)
	}
	chances := map[string]dice.Fraction{"allDown": odds.AllDown, "casterDown": odds.CasterDown}
	for name, p := range odds.Down {
		chances["down."+name] = p
	}
	odds.Sampled = s.sampled(chances)
	return odds, nil
}

// fighting is the process of a fight.
type fighting struct {
	*encounter
	foes   []int    // places among a position's states
	vitals []string // for each of those states, the pool whose loss drops it
	start  *situation
	round  []stage
	first  []stage // the first round, if turns come before the caster's
}

func newFighting(e *encounter, start *situation) (*fighting, error) {
	f := &fighting{encounter: e, start: start, vitals: []string{vital(e.plan.Caster)}}
	for _, t := range e.targets {
		if t.Self {
			continue
		}
		if f.vitals = append(f.vitals, vital(t.Creature)); magic.Find(t.Name, e.Friends) < 0 {
			f.foes = append(f.foes, len(f.vitals)-1)
		}
	}
	if len(f.foes) == 0 {
		return nil, magic.Refuse(magic.Invalid, "targets", "give at least one, with its sheet", "a fight needs a foe")
	}
	f.round = append([]stage{f.attack}, e.restOfRound(func(p *position) bool { return !f.allDown(p) })...)
	if e.scene != nil && len(e.scene.Before) > 0 {
		f.first = append(e.inTurn(e.scene.Before), f.round...)
	}
	return f, nil
}

// checkHealth refuses a fight in which damage would go to a sheet that keeps no count of it.
func (f *fighting) checkHealth(start *position) error {
	lacks := func(place int) bool { pool, _ := start.states[place].Pool(f.vitals[place]); return pool.Max <= 0 }
	if lacks(0) && slices.ContainsFunc(f.Incoming, func(hit Incoming) bool { return hit.Pool == "" }) {
		return magic.Refuse(magic.Invalid, "caster", "add it, or leave the incoming damage out", "the sheet of %s gives no health", f.plan.By)
	}
	if i := slices.IndexFunc(f.foes, lacks); i >= 0 {
		return magic.Refuse(magic.Invalid, "targets", "add it", "the sheet of %s gives no health", f.others[f.foes[i]-1])
	}
	return nil
}

// vital returns the pool that a creature's game hurts by default, which is the one that it heals by default.
func vital(creature magic.Creature) string {
	hurt := creature.Fresh()
	hurt.Pools = slices.Clone(hurt.Pools)
	for i := range hurt.Pools {
		hurt.Pools[i].Value, hurt.Pools[i].Max = 1, 2
	}
	o, err := magic.Action("healing", creature, func(a *magic.Actor) error { a.Heal("", 1); return nil }).Cast(hurt, noDice{})
	for i := 0; err == nil && i < len(hurt.Pools); i++ {
		if p := hurt.Pools[i]; !p.Rises && o.State.Points(p.Name) > 1 {
			return p.Name
		}
	}
	return ""
}

// Down reports whether a creature is out of a fight: dead, dying, unconscious or
// incapacitated, or with nothing left in the pool that its game hurts by default.
func Down(creature magic.Creature, state magic.State) bool { return down(&state, vital(creature)) }

var downed = []string{magic.Dead, magic.Dying, magic.Unconscious, magic.Incapacitated}

func down(s *magic.State, vital string) bool {
	pool, ok := s.Pool(vital)
	return ok && pool.Value == 0 && pool.Max > 0 || slices.ContainsFunc(s.Conditions, func(c magic.Condition) bool { return slices.Contains(downed, c.Name) })
}

func (f *fighting) down(p *position, place int) bool { return down(&p.states[place], f.vitals[place]) }

func (f *fighting) allDown(p *position) bool {
	return !slices.ContainsFunc(f.foes, func(place int) bool { return !f.down(p, place) })
}

// aimed returns the targets of the next cast, as they stand.
func (f *fighting) aimed(p *position) (targets []magic.Target) {
	place := 0
	for _, t := range f.targets {
		if !t.Self {
			place++
			if t.State = p.states[place]; slices.Contains(f.foes, place) && f.down(p, place) {
				continue
			}
		}
		targets = append(targets, t)
	}
	if most := f.plan.Area.Covers().Targets; most > 0 && len(targets) > most {
		return targets[:most]
	}
	return targets
}

func (f *fighting) status(n node) status {
	at := status{halted: f.allDown(n.position), flags: []bool{f.down(n.position, 0)}}
	for _, place := range f.foes {
		at.flags = append(at.flags, f.down(n.position, place))
	}
	if !at.halted {
		refusal := f.plan.Explain(lasting(f.casterAt(n.position, n.points)), f.aimed(n.position)...).Refusal
		at.dry = refusal != nil && refusal.Code == magic.Unaffordable
	}
	return at
}

func (f *fighting) step(from node, sums *dice.Sums, visit func(transition)) error {
	if from.situation == f.start && f.first != nil {
		return f.through(from, f.first, len(f.round), sums, visit)
	}
	return f.through(from, f.round, 0, sums, visit)
}

// command returns the next cast.
func (f *fighting) command(at *position) scene.Cast {
	cast := f.cast(0, f.aimed(at))
	if f.scene != nil {
		return f.scene.aimedAt(cast.Targets)
	}
	return cast
}

// attack casts the spell. A caster who is refused lets the turn go by.
func (f *fighting) attack(from *position) error {
	if f.allDown(from) {
		return nil
	}
	cast, asked := f.command(from), f.asked
	err := f.explore(from, cast, certain)
	if refusalOf(err) == nil {
		return err
	} else if f.asked == asked { // the table's own refusal
		return nil
	}
	ready, unready := f.tableAt(from, lowest(f.survey.over)).Preview(cast)
	if refused := unready != nil || ready.Plan.Explain(ready.State, f.placed(ready.Targets)...).Refusal != nil; refused {
		return nil
	}
	return err // a rule has failed in mid-cast
}
