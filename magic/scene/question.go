package scene

import (
	"errors"
	"fmt"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic"
)

// A Question is a choice that the scene is paused on.
type Question struct {
	Number int          `json:"number"` // for [Answer]
	Actor  string       `json:"actor"`  // who must answer; empty to a player who does not know of them
	Caster string       `json:"caster"`
	Choice magic.Choice `json:"choice"`
	Dice   []dice.Die   `json:"dice,omitempty"` // on the table so far
	// Secrets are the dice that hidden actors rolled, for [Report.For].
	Secrets []magic.Secret `json:"secrets,omitempty"`
}

func (t *table) question(number int) *Question {
	if t.Pending == nil {
		return nil
	}
	pause := t.Pending.Pause
	return &Question{Number: number, Actor: pause.Actor, Caster: t.Pending.Cast.Actor, Choice: pause.Choice, Dice: pause.Dice, Secrets: pause.Secrets}
}

// String asks the question in one line.
func (q *Question) String() string {
	if q == nil || q.Actor == "" {
		return "Waiting for the game master"
	}
	s := fmt.Sprintf("%s: %s (%s)", q.Actor, q.Choice.Prompt, text.Or(q.Choice.Options))
	if len(q.Dice) > 0 {
		s += " Dice so far:"
		for _, die := range q.Dice[:min(len(q.Dice), 20)] {
			s += fmt.Sprintf(" %d", die.Face)
		}
	}
	return s
}

// Answer goes on with the cast that the scene is paused on.
type Answer struct {
	Option string `json:"option"`
	// Question, unless it is 0, must be the number of the [Question] that is
	// waiting. That keeps a late click from answering a later question.
	Question int `json:"question,omitempty"`
}

func (c Answer) apply(st *step) error {
	waiting := *st.Pending
	st.Pending = nil
	if waiting.Damage != nil {
		return st.hurt(waiting, c.Option)
	}
	r, err := st.ready(waiting.Cast, waiting.Blind)
	if err != nil { // it was ready when the question was put
		return errStale()
	}
	return st.cast(&waiting, &r, c.Option)
}

func errStale() error {
	return magic.Refuse(magic.Stale, "answer", "undo, and give the command again", "things have changed since the question was put")
}

func (st *step) wait(p pending) {
	st.Pending = new(p)
	st.report(Event{Kind: Paused, Actor: p.Pause.Actor, Question: st.question(st.engine.asked + 1)})
}

// waitsFor reports whether a cast pauses for an actor's choice. A pause would
// give a hidden actor away, except in its own cast on its own turn, when the table is waiting anyway.
func (st *step) waitsFor(actor, caster string) bool {
	s := st.seat(actor)
	return s == nil || !s.Hidden || actor == caster && actor == st.Turn
}

// run plays a command's Plan to its end or to a question, going on from an answer if it was paused.
func (st *step) run(p *pending, plan *magic.Plan, r *Ready, answer string) (outcome *magic.Outcome, pause *magic.Pause, err error) {
	switch {
	case p.Pause != nil:
		outcome, pause, err = plan.Resume(p.Pause, answer, r.State, st.src, r.Targets...)
		if refusal, ok := errors.AsType[*magic.Refusal](err); ok && refusal.Code == magic.Stale {
			err = errStale()
		}
	case p.Cast.Ask && st.resolver == nil:
		outcome, pause, err = plan.Ask(r.State, st.src, r.Targets...)
	default:
		outcome, err = st.play(*plan, r.State, r.Targets)
	}
	for err == nil && pause != nil && !st.waitsFor(pause.Actor, plan.By) {
		outcome, pause, err = plan.Resume(pause, pause.Choice.Options[0], r.State, st.src, r.Targets...)
	}
	return outcome, pause, err
}
