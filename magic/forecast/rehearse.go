package forecast

import (
	"context"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
	"github.com/thaumkit/thaumkit/magic/space"
)

// FightAt is [Fight] for a scene's preview of a cast, on a copy of that scene: with its turn
// order, its positions and all its active spells. The first round is the caster's present turn,
// or else their next. Everyone has their turn, and nobody else acts. The options'
// Targets and Active are not used. On a map, a fight in which a mishap may reach others
// can only be sampled, so the error is then [dice.ErrBudget] unless the options allow that.
func FightAt(ctx context.Context, ready scene.Ready, rounds int, o Options) (*FightOdds, error) {
	h, err := ready.Rehearsal()
	if err != nil {
		return nil, err
	}
	o.Targets, o.Active, o.scene = ready.Targets, nil, &rehearsal{h, &ready}
	odds, err := Fight(ctx, ready.Plan, ready.State, rounds, o)
	if err == nil && !odds.Steps[0].MeanWorked.IsZero() { // the caster may recover before their turn
		odds.Refusal = nil
	}
	return odds, err
}

// A rehearsal is the scene at which a fight is played.
type rehearsal struct {
	scene.Rehearsal
	ready *scene.Ready
}

// errStrays is for a mishap on a map, which reads more of a cast than its Ending has.
var errStrays = &dice.Error{Code: dice.ErrBudget, Message: "a mishap may reach others on the map, so the fight is too large to work out exactly; sample it"}

// aimedAt returns the previewed cast. An area is aimed as it was, and any other spell at the targets named.
func (r *rehearsal) aimedAt(targets []string) scene.Cast {
	cast := r.Cast
	if area := r.ready.Area; area == nil || area.Shape.Kind == space.Chain {
		cast.Aim = magic.Aim{At: r.ready.At, Targets: targets}
	}
	return cast
}

// rehearsing is the process of a fight that is played with dice at a scene's own table.
type rehearsing struct {
	*fighting

	// Of the round at hand:
	at   *position
	so   happenings
	sums *dice.Sums
}

func (r *rehearsing) step(from node, sums *dice.Sums, visit func(transition)) (err error) {
	r.at, r.so, r.sums = from.position, happenings{wounded: from.wounded}, sums
	if from.situation == r.start {
		err = r.play(r.scene.Before...)
	}
	if err == nil && !r.allDown(r.at) {
		if err = r.play(r.command(r.at)); refusalOf(err) != nil { // the turn goes by
			err = nil
		}
	}
	if err == nil && len(r.Incoming) > 0 {
		err = r.play(scene.EndTurn{})
	}
	for i := 0; i < len(r.Incoming) && err == nil && !r.allDown(r.at); i++ {
		hit := r.Incoming[i]
		err = r.roll(hit.Dice, func(n int, _ dice.Fraction) error { return r.play(r.damage(hit, n)) })
	}
	if err == nil {
		err = r.play(r.scene.Round...)
	}
	visit(transition{node{situation: r.situation(r.at, points{}), wounded: r.so.wounded}, certain, r.so.worked, r.so.mishap})
	return err
}

// play gives commands, and notes what they do to the caster.
func (r *rehearsing) play(commands ...scene.Command) error {
	table := r.at.table
	for _, command := range commands {
		next, report, err := table.Do(command, r.dice)
		if err != nil {
			return err
		}
		table = next
		for _, e := range report.Events {
			if o := e.Outcome; o != nil && o.By == r.plan.By {
				r.note(o)
			}
		}
	}
	states := slices.Clone(r.at.states)
	table.WithStates(func(name string, s magic.State) magic.State {
		if i := slices.Index(r.others, name); i >= 0 || name == r.plan.By {
			states[i+1] = s
		}
		return s
	})
	r.so.wounded = r.so.wounded || newWound(&r.at.states[0], &states[0])
	r.at = &position{table: table, states: states}
	return nil
}

func (r *rehearsing) note(o *magic.Outcome) {
	r.so = r.so.and(happenings{worked: o.TakesEffect && (o.Cue == "" || o.Cue == magic.Finish), mishap: o.Mishap()})
	for i, pool := range r.pools {
		r.sums.Add(sumCost+i, certain, certain.Scale(o.Cost.Of(pool.Name)))
	}
}
