package scene

import (
	"context"
	"errors"
	"maps"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

func (s *Scene) advise(ctx context.Context, player *Player) ([]magic.Advice, error) {
	var hidden secrets
	waiting, err := look(s, player, func(st *step) (pausedCast, error) {
		hidden = s.table.hiddenFrom(player)
		return st.pausedCast(hidden)
	})
	r, pause := waiting.Ready, waiting.pause
	if err == nil && len(hidden) > 0 {
		err = hidden.restamp(&pause, &r)
	}
	var advice []magic.Advice
	if err == nil {
		advice, err = r.Plan.Advise(ctx, &pause, r.State, r.Targets...)
	}
	// A hidden actor's reaction may have made it another cast than the one that the player knows of.
	var refusal *magic.Refusal
	if errors.Is(err, errNoAdvice) || len(hidden) > 0 && waiting.pause.Actor != "" && errors.As(err, &refusal) && refusal.Code == magic.Stale {
		return []magic.Advice{}, nil
	}
	return advice, err
}

// A pausedCast is the cast that waits for an answer, made ready again.
type pausedCast struct {
	Ready
	pause magic.Pause
}

func (st *step) pausedCast(hidden secrets) (p pausedCast, err error) {
	if st.Pending == nil {
		return p, magic.Refuse(magic.Stale, "question", "cast with Ask", "none is waiting")
	}
	if err := st.permitAsked(); err != nil {
		return p, err
	}
	p.pause = *st.Pending.Pause
	cast := st.Pending.Cast
	if len(hidden) > 0 {
		cast.Targets, cast.Answers = hidden.without(cast.Targets), maps.Clone(cast.Answers)
		maps.DeleteFunc(cast.Answers, func(name string, _ map[string]string) bool { return hidden[name] })
	}
	if hidden[cast.Actor] { // the odds would tell of its sheet
		return p, errNoAdvice
	}
	waiting := *st.Pending
	if waiting.Cast = cast; waiting.Damage != nil {
		p.Ready, err = st.readyDamage(waiting)
	} else if p.Ready, err = st.ready(cast, waiting.Blind); err == nil {
		p.Plan, err = st.opening(&waiting, &p.Ready)
	}
	return p, err
}

var errNoAdvice = errors.New("no advice")

// restamp turns a pause into that of the same cast with no hidden targets.
func (hidden secrets) restamp(pause *magic.Pause, r *Ready) error {
	pause.Dice, pause.Secrets = hidden.dice(pause.Dice, pause.Secrets), nil
	faces := make([]int, len(pause.Dice))
	for i, die := range pause.Dice {
		faces[i] = die.Face
	}
	_, first, _ := r.Plan.Ask(r.State, dice.Faces(faces...), r.Targets...)
	if first == nil { // the question comes only of a hidden target
		return errNoAdvice
	}
	pause.Stamp = first.Stamp
	return nil
}

// Advise returns the odds of each answer to the question that is waiting.
func (s *Scene) Advise(ctx context.Context) ([]magic.Advice, error) { return s.advise(ctx, nil) }
