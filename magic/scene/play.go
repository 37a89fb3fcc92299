package scene

import (
	"errors"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// play is how the engine learns how any Plan ends. It rolls nothing in any other way,
// and decides nothing by an Outcome's dice or events, which a Resolver may leave out.
func (st *step) play(plan magic.Plan, state magic.State, targets []magic.Target) (*magic.Outcome, error) {
	if st.resolver == nil {
		return plan.Cast(state, st.src, targets...)
	}
	st.rolled = true // for all that the engine knows
	return st.resolver(plan, state, targets)
}

// act runs a rule on one actor, and reports what it did, if anything.
func (st *step) act(name, what string, answers map[string]string, rule func(*magic.Actor) error) {
	s := st.seat(name)
	creature, err := st.creature(s.Sheet)
	if st.fail(err); st.err != nil {
		return
	}
	plan := magic.Action(what, creature, rule)
	plan.By, plan.Choices, plan.Answers = name, st.system.Choices, s.Answers
	if len(answers) > 0 {
		plan = plan.Answering(answers)
	}
	var outcome *magic.Outcome
	if st.resolver != nil {
		outcome, err = st.play(plan, s.State, nil)
	} else { // as play does, but that the Outcome stays off the heap
		outcome, err = plan.Cast(s.State, st.src)
	}
	if st.fail(err); err != nil {
		return
	}
	st.store(name, outcome.State)
	if len(outcome.Events)+len(outcome.Dice) > 0 {
		told := *outcome // most moments do nothing
		told.Targets = nil
		st.tell(Event{Kind: Changed, Actor: name}, &told)
	}
	if len(outcome.Mishaps) > 0 {
		told := *outcome
		st.spread(&told)
	}
	if st.unsettled {
		st.settle()
	}
}

// hear tells one actor of a moment.
func (st *step) hear(name, what string, m magic.Moment) {
	st.act(name, what, nil, func(a *magic.Actor) error { return a.Creature.Hear(a, m) })
}

func (st *step) cure(name, what string, cured func(magic.Condition) bool) {
	st.act(name, what, nil, func(a *magic.Actor) error { a.CureFunc(cured); return nil })
}

func (st *step) end(caster string, id int, why string) {
	st.closing = magic.SpellRef{Caster: caster, ID: id}
	st.act(caster, "spell ends", nil, func(a *magic.Actor) error { a.End(id, why); return nil })
}

// tell reports an outcome, without the states, which the scene keeps.
func (st *step) tell(e Event, outcome *magic.Outcome) {
	st.rolled = st.rolled || len(outcome.Dice) > 0
	outcome.State = magic.State{}
	for i := range outcome.Targets {
		outcome.Targets[i].State = magic.State{}
	}
	for i := range outcome.Others {
		outcome.Others[i].State = magic.State{}
	}
	e.Outcome = outcome
	st.report(e)
}

// store keeps an actor's new state, and forgets the spells that have ended.
func (st *step) store(name string, state magic.State) {
	if state.Drawn = nil; state.Unchanged(&st.seat(name).State) {
		return
	}
	s := st.editActor(name)
	if len(state.Conditions) > len(s.State.Conditions) { // with too many, nothing could act on it again
		st.fail(state.Validate())
	}
	st.unsettled = st.unsettled || unsettles(&s.State, &state)
	was := s.State
	s.State = state
	if s.allUp() {
		return
	}
	s.Spells = slices.DeleteFunc(st.edit(name).Spells, func(sp spell) bool {
		_, up := state.Spell(sp.ID)
		if !up && (sp.Finish != nil || sp.Fuse.Turns > 0) && st.closing != (magic.SpellRef{Caster: name, ID: sp.ID}) {
			active, _ := was.Spell(sp.ID)
			st.broken = append(st.broken, brokenCasting{name, sp, active, was.Conditions})
		}
		return !up
	})
}

// excuse turns the refusal of something that the scene does by itself into the
// reason why it did not happen. Any other error fails the command.
func (st *step) excuse(err error) string {
	if refusal, ok := errors.AsType[*magic.Refusal](err); ok {
		return refusal.Problem
	}
	st.fail(err)
	return ""
}
