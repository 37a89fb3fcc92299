package forecast

import (
	"cmp"
	"context"
	"errors"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
)

// UpkeepOdds are the odds of keeping one spell up.
type UpkeepOdds struct {
	Spell       string `json:"spell"`
	AfterRounds        // the last of Steps
	// MeanRounds is the mean number of the rounds after which it is still up.
	MeanRounds dice.Fraction `json:"meanRounds"`
	Steps      []AfterRounds `json:"steps"` // Steps[0] is just after the cast, and Steps[n] is n rounds later
	// Cut is the summed weight of any exploding dice that were cut short; see [magic.Odds.Cut].
	Cut     dice.Fraction `json:"cut"`
	Sampled *Sampled      `json:"sampled,omitempty"` // nil if the figures are exact
}

// AfterRounds is how things stand as the caster's turn starts, some rounds after
// the cast. It counts the cast and its cost, and nothing after the round in which the spell ends.
type AfterRounds struct {
	Rounds int           `json:"rounds"`
	Up     dice.Fraction `json:"up"` // the chance that the spell took hold and is still up
	Risks
}

// Upkeep returns the odds of casting a lasting spell, and then keeping it up for
// some rounds of an encounter. The caster does nothing else, and renews it
// whenever it runs out. The targets take their turns after the caster's, in order.
func Upkeep(ctx context.Context, plan magic.Plan, state magic.State, rounds int, o Options) (*UpkeepOdds, error) {
	if err := cmp.Or(o.check(true), checkSteps("rounds", rounds, 1), state.Validate()); err != nil {
		return nil, err
	}
	if plan = named(plan); plan.Duration.Lasts().Instant() {
		return nil, magic.Refuse(magic.Invalid, "spell", "choose one that lasts", "%s is instant, so it has no upkeep", plan.Name)
	}
	if refusal := plan.Explain(lasting(state), o.Targets...).Refusal; refusal != nil && o.Keeping == 0 {
		return nil, refusal
	}
	aloof := len(o.Active) == 0 && !plan.Duration.Lasts().WhileEffects
	// The roll on record is most often read only by Effects, and so by none that is followed.
	others := plan
	others.Effects = nil
	unrolled := !others.Reads(o.Targets...).Rolls
	build := func(j *job) (*study, error) {
		e, start, err := newEncounter(j, &plan, state, rounds, !aloof || j.dice != nil)
		if err != nil {
			return nil, err
		}
		e.gauge, e.follows = newGauge(state, 0), cmp.Or(o.Keeping, plan.Joins, state.LastID+1)
		e.aloof = aloof && j.dice == nil
		e.focus.Rolls = !e.aloof || !unrolled || e.rolls
		k := &keeping{encounter: e, round: e.restOfRound(func(*position) bool { return true })}
		k.uncast = &situation{position: start.position, points: start.points}
		return &study{model: &e.model, process: k, start: node{situation: k.uncast}, steps: rounds + 1}, nil
	}
	s, err := run(ctx, o, build)
	if errors.Is(err, errNeedsRoll) {
		unrolled = false
		s, err = run(ctx, o, build)
	}
	if errors.Is(err, errNeedsTargets) {
		aloof = false
		s, err = run(ctx, o, build)
	}
	if err != nil {
		return nil, o.overBudget(err, text.Count(rounds, "round")+" of "+plan.Name, shrink("rounds", rounds))
	}
	u := &UpkeepOdds{Spell: plan.Name, Cut: s.readings[rounds].cut}
	for i, r := range s.readings {
		u.AfterRounds = AfterRounds{i, certain.Sub(r.halted), r.Risks}
		if u.Steps = append(u.Steps, u.AfterRounds); i > 0 {
			u.MeanRounds = u.MeanRounds.Add(u.Up)
		}
	}
	u.Sampled = s.sampled(map[string]dice.Fraction{"up": u.Up})
	return u, nil
}

var (
	errNeedsTargets = errors.New("what becomes of the targets bears on the caster")
	errNeedsRoll    = errors.New("the spell comes to its caster again, with its first roll")
)

// keeping is the process of upkeep. Its first step is the cast, and each other a round.
type keeping struct {
	*encounter
	uncast *situation // the one before the cast, which no later one may be taken for
	round  []stage
}

func (k *keeping) status(n node) status {
	spell, up := n.states[0].Spell(k.follows)
	up = up && (k.Keeping != 0 || k.plan.Joins != 0 || spell.Name == k.plan.Name) // a failed cast leaves its ID to a mishap's area
	up = up && (k.Keeping != 0 || !spell.Delayed || spell.Timer.Turns > 0)        // only a game master sets that one off
	return status{halted: n.situation != k.uncast && !up, dry: n.starved}
}

func (k *keeping) step(from node, sums *dice.Sums, visit func(transition)) error {
	if from.situation == k.uncast {
		return k.through(from, []stage{k.start, k.maintain}, len(k.round), sums, visit)
	}
	return k.through(from, k.round, 0, sums, visit)
}

func (k *keeping) start(from *position) error {
	if k.Keeping != 0 {
		return nil
	}
	cast := k.cast(0, k.targets)
	cast.Now = true
	return k.explore(from, cast, certain)
}

// maintain has the caster mean to keep the spell, if it is of a kind that can be.
func (k *keeping) maintain(from *position) error {
	if spell, up := from.states[0].Spell(k.follows); !up || spell.Keep {
		return nil
	}
	err := k.explore(from, scene.Maintain{Actor: k.plan.By, ID: k.follows}, certain)
	if refusalOf(err) != nil {
		return nil
	}
	return err
}
