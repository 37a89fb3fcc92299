package forecast

import (
	"errors"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/focus"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
)

// always is the stage of one fixed command.
func (e *encounter) always(command scene.Command) stage {
	return func(from *position, found *region) error { return e.explore(from, command, certain, found) }
}

// restOfRound lists the stages from the caster's action to the start of their next
// turn. Incoming hits land where struck says so.
func (e *encounter) restOfRound(struck func(*position) bool) []stage {
	var stages []stage
	if len(e.Incoming) > 0 {
		stages = append(stages, e.always(scene.EndTurn{}))
	}
	for _, hit := range e.Incoming {
		stages = append(stages, func(from *position, found *region) error {
			if !struck(from) {
				return nil
			}
			return e.roll(hit.Dice, found, func(n int, chance dice.Fraction) error {
				return e.explore(from, scene.Damage{Actor: e.plan.By, N: min(max(n, 0), magic.MaxPoints), Pool: hit.Pool, Type: hit.Type}, chance, found)
			})
		})
	}
	for _, name := range e.others {
		stages = append(stages, e.always(scene.StartTurn{Actor: name}))
	}
	return append(stages, e.always(scene.StartTurn{Actor: e.plan.By}))
}

// roll visits each total of an expression, or when sampling, one at random.
func (e *encounter) roll(expr *dice.Expr, found *region, visit func(n int, chance dice.Fraction) error) error {
	if e.dice != nil {
		n, err := expr.Total(e.dice)
		if err != nil {
			return err
		}
		return visit(n, certain)
	}
	d, err := expr.Dist(e.ctx)
	if err != nil {
		return err
	}
	found.under(found.over).gains.add(sumCut, d.Cut())
	for n, chance := range d.All() {
		if err := visit(n, chance); err != nil {
			return err
		}
	}
	return nil
}

// A fork is a Plan that the engine asked about, on the path being tried.
type fork struct {
	answers []answer
	taken   int
	err     error
}

// commandCost is the work that one run of a command counts for.
const commandCost = 4

// explore runs a command once for each way that its Plans can end.
func (e *encounter) explore(from *position, command scene.Command, chance dice.Fraction, found *region) error {
	var (
		forks  []fork
		depth  int
		path   dice.Fraction
		during happenings
		over   focus.Ranges // of the points for which the path holds
		start  = e.tableAt(from, lowest(found.over))
	)
	resolver := func(plan magic.Plan, state magic.State, targets []magic.Target) (*magic.Outcome, error) {
		casters := plan.By == e.plan.By
		if depth == len(forks) { // all that follows is counted once, as the fork is first met
			answers, err := e.answers(&plan, state, targets, over)
			forks = append(forks, fork{answers: answers, err: err})
			for i := 0; i < len(answers) && casters; i++ {
				e.charge(&found.under(answers[i].over).gains, answers[i].Cost, path.Mul(answers[i].chance))
			}
			if len(answers) > 0 {
				found.under(over).gains.add(sumCut, path.Mul(answers[0].Cut))
			}
		}
		f := &forks[depth]
		if depth++; f.err != nil {
			refusal := refusalOf(f.err)
			during.starved = during.starved || casters && plan.Cue == magic.Renew && plan.Joins == e.follows && refusal != nil && refusal.Code == magic.Unaffordable
			return nil, f.err
		}
		a := &f.answers[f.taken]
		if path, over = path.Mul(a.chance), a.over; casters {
			cast := plan.Cue == "" || plan.Cue == magic.Finish
			during = during.and(happenings{worked: cast && a.TakesEffect, mishap: a.Mishap})
		}
		return a.outcome(&plan, targets), nil
	}
	for {
		depth, path, during, over = 0, chance, happenings{}, found.over
		table, err := start.Resolve(command, resolver)
		if e.aloof && e.bears {
			return errNeedsTargets
		} else if err == nil {
			err = e.spend(commandCost)
		}
		if err != nil {
			return err
		}
		to, has := e.place(table)
		during.wounded = newWound(&from.states[0], &to.states[0])
		found.add(move{found.under(over), to, has, during}, path)
		for len(forks) > 0 && forks[len(forks)-1].taken+1 >= len(forks[len(forks)-1].answers) {
			forks = forks[:len(forks)-1]
		}
		if len(forks) == 0 {
			return nil
		}
		forks[len(forks)-1].taken++
	}
}

// An answer is an Ending with one way for each target to end.
type answer struct {
	*magic.Ending
	chance dice.Fraction
	picks  []int // in each of Targets
	over   focus.Ranges
}

// answers multiplies out the endings of a Plan.
func (e *encounter) answers(plan *magic.Plan, state magic.State, targets []magic.Target, over focus.Ranges) ([]answer, error) {
	if e.plan.Between != nil {
		plan.Between = e.plan.Between
	}
	// The ranges follow the caster's own Plans. Another's takes the caster's points one by one.
	own, open := over, slices.IndexFunc(over[:], focus.Range.Open)
	if plan.By != e.plan.By {
		if open >= 0 && (len(plan.Reactors) > 0 || slices.ContainsFunc(targets, func(t magic.Target) bool { return t.Name == e.plan.By })) {
			return nil, focus.Undecided{Pool: open}
		}
		own, open = focus.Ranges{}, -1
	}
	if plan.Cue == magic.Acting && e.dice == nil && open < 0 { // most moments roll nothing, and a cast is the quickest way to know
		if o, err := plan.Cast(state, noDice{}, targets...); err == nil {
			return []answer{{new(endingOf(o, targets)), certain, make([]int, len(targets)), over}}, nil
		}
	}
	endings, ranges, err := e.endings(plan, state, e.placed(targets), own)
	if e.aloof && (e.bears || plan.Cue != "" && plan.Reads().Targets ||
		slices.ContainsFunc(endings, func(end magic.Ending) bool { return slices.ContainsFunc(end.Mishaps, e.comesBack) })) {
		e.bears = true
		return nil, errNeedsTargets
	}
	var answers []answer
	for i := range endings {
		ending, count := &endings[i], 1
		for _, ways := range ending.Targets {
			if count *= max(len(ways), 1); count > max(e.meter.Left, 0)/commandCost && e.dice == nil {
				return nil, dice.ErrBudget
			}
		}
		if e.meter.Left -= count; e.meter.Left < 0 && e.dice == nil {
			return nil, dice.ErrBudget
		}
		for n := range count {
			a := answer{ending, ending.Chance, make([]int, len(ending.Targets)), over}
			if open >= 0 {
				a.over = ranges[i]
			}
			for j, ways := range ending.Targets {
				if len(ways) > 0 {
					a.picks[j], n = n%len(ways), n/len(ways)
					a.chance = a.chance.Mul(ways[a.picks[j]].Chance)
				}
			}
			answers = append(answers, a)
		}
	}
	return answers, err
}

// placed returns the engine's targets as they were given, with their distance and cover, in the states that they are now in.
func (e *encounter) placed(targets []magic.Target) []magic.Target {
	targets = slices.Clone(targets)
	for i, t := range targets {
		if j := slices.IndexFunc(e.targets, func(given magic.Target) bool { return given.Name == t.Name }); j >= 0 && e.targets[j].Self == t.Self {
			targets[i] = e.targets[j]
			targets[i].State = t.State
		}
	}
	return targets
}

func (a *answer) outcome(plan *magic.Plan, targets []magic.Target) *magic.Outcome {
	o := &magic.Outcome{
		Spell: plan.Name, By: plan.By, Cue: plan.Cue, Result: magic.Result{Grade: a.Grade, TakesEffect: a.TakesEffect},
		Cost: a.Cost, Active: a.Active, State: a.State,
		Others: a.Others, Mishaps: a.Mishaps, Difficulty: magic.Difficulty{Value: a.Difficulty},
	}
	for i, ways := range a.Targets {
		if len(ways) == 0 {
			continue
		}
		t, way := &targets[i], &ways[a.picks[i]]
		o.Targets = append(o.Targets, magic.Hit{Name: t.Name, Self: t.Self, Save: magic.Save{Escaped: way.Escaped}, Affected: way.Faced, State: way.State})
	}
	turned := func(f magic.MishapReport) bool { return f.Actor == "" && f.Target == magic.AtCaster }
	if !slices.ContainsFunc(targets, func(t magic.Target) bool { return t.Self }) && plan.Cue != magic.Acting &&
		(len(targets) == 0 && plan.Area.Covers().Self || a.TakesEffect && slices.ContainsFunc(a.Mishaps, turned)) {
		o.Targets = append(o.Targets, magic.Hit{Name: plan.By, Self: true, Affected: a.TakesEffect, State: a.State})
	}
	return o
}

// noDice is the source for what should roll nothing.
type noDice struct{}

var errNoDice = errors.New("a rule rolled dice where it should roll none")

func (noDice) Draw(int) (int, error) { return 0, errNoDice }
