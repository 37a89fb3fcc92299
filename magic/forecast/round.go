package forecast

import (
	"errors"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/focus"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
)

// always is the stage of one fixed command.
func (e *encounter) always(command scene.Command) stage {
	return func(from *position) error { return e.explore(from, command, certain) }
}

// inTurn is a stage for each command.
func (e *encounter) inTurn(commands []scene.Command) (stages []stage) {
	for _, command := range commands {
		stages = append(stages, e.always(command))
	}
	return stages
}

// restOfRound lists the stages from the caster's action to the start of their next
// turn. Incoming hits land where struck says so.
func (e *encounter) restOfRound(struck func(*position) bool) []stage {
	var stages []stage
	if len(e.Incoming) > 0 {
		stages = append(stages, e.always(scene.EndTurn{}))
	}
	for _, hit := range e.Incoming {
		stages = append(stages, func(from *position) error {
			if !struck(from) {
				return nil
			}
			return e.roll(hit.Dice, func(n int, chance dice.Fraction) error {
				return e.explore(from, e.damage(hit, n), chance)
			})
		})
	}
	if e.scene != nil {
		return append(stages, e.inTurn(e.scene.Round)...)
	}
	for _, name := range e.others {
		stages = append(stages, e.always(scene.StartTurn{Actor: name}))
	}
	return append(stages, e.always(scene.StartTurn{Actor: e.plan.By}))
}

func (e *encounter) damage(hit Incoming, n int) scene.Damage {
	return scene.Damage{Actor: e.plan.By, N: min(max(n, 0), magic.MaxPoints), Pool: hit.Pool, Type: hit.Type}
}

// roll visits each total of an expression, or when sampling, one at random.
func (e *encounter) roll(expr *dice.Expr, visit func(n int, chance dice.Fraction) error) error {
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
	e.survey.gain(&e.survey.over, sumCut, certain, d.Cut())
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
	outcome *magic.Outcome // of the answer taken, for the engine
	err     error
}

// commandCost is the work that one run of a command counts for.
const commandCost = 4

// explore runs a command once for each ending of its Plans.
func (e *encounter) explore(from *position, command scene.Command, chance dice.Fraction) error {
	var (
		forks  []fork
		depth  int
		path   dice.Fraction
		during happenings
		over   focus.Ranges // of the points for which the path holds
		start  = e.tableAt(from, lowest(e.survey.over))
	)
	resolver := func(plan magic.Plan, state magic.State, targets []magic.Target) (*magic.Outcome, error) {
		casters := plan.By == e.plan.By
		if depth == len(forks) { // all that follows is counted once, as the fork is first met
			endings, ranges, err := e.ask(&plan, state, targets, over)
			for i := 0; i < len(endings) && casters; i++ {
				e.charge(&ranges[i], endings[i].Cost, path, endings[i].Chance)
			}
			var answers []answer
			if err == nil {
				e.survey.gain(&over, sumCut, path, endings[0].Cut)
				answers, err = e.answers(endings, ranges)
			}
			forks = append(forks, fork{answers: answers, err: err, outcome: new(magic.Outcome)})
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
		return a.outcome(f.outcome, &plan, targets), nil
	}
	for {
		depth, path, during, over = 0, chance, happenings{}, e.survey.over
		table, err := start.Resolve(command, resolver)
		if e.unforeseen {
			return errUnforeseen
		} else if e.strays {
			return errStrays
		} else if e.aloof && e.bears {
			return errNeedsTargets
		} else if err == nil {
			err = e.spend(commandCost)
		}
		if err != nil {
			return err
		}
		to, has := e.place(table)
		during.wounded = newWound(&from.states[0], &to.states[0])
		e.survey.move(&over, destination{to, has, during}, certain, path)
		for len(forks) > 0 && forks[len(forks)-1].taken+1 >= len(forks[len(forks)-1].answers) {
			forks = forks[:len(forks)-1]
		}
		if len(forks) == 0 {
			return nil
		}
		forks[len(forks)-1].taken++
	}
}

// noDice is the source for what should roll nothing.
type noDice struct{}

var errNoDice = errors.New("a rule rolled dice where it should roll none")

func (noDice) Draw(int) (int, error) { return 0, errNoDice }
