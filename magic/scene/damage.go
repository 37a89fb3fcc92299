package scene

import (
	"maps"
	"strings"

	"github.com/thaumkit/thaumkit/magic"
)

// Damage hurts an actor by its game's rules: defenses, Wounds, and checks to
// keep spells up. It and the others may react, as to a [Cast].
type Damage struct {
	Actor   string            `json:"actor"`
	N       int               `json:"n"`
	Pool    string            `json:"pool,omitempty"` // the game's usual one if empty
	Type    string            `json:"type,omitempty"`
	Tags    []string          `json:"tags,omitempty"`
	By      string            `json:"by,omitempty"`      // the actor who deals it, for a reaction that strikes back
	Answers map[string]string `json:"answers,omitempty"` // to the choices that it may bring
	Ask     bool              `json:"ask,omitempty"`     // as for [Cast]
	BySide  bool              `json:"bySide,omitempty"`  // the same
}

func (c Damage) apply(st *step) error {
	s, pool, err := st.pool(c.Actor, c.Pool, c.N)
	if err != nil {
		return err
	}
	words, err := magic.Clean("tags", append([]string{c.Type}, c.Tags...))
	if err != nil {
		return err
	}
	for i, word := range words {
		words[i] = strings.ToLower(strings.TrimSpace(word))
	}
	if err := st.spellTags(words[1:]); err != nil {
		return err
	}
	if c.By != "" {
		by, err := st.find("by", c.By)
		if err != nil {
			return err
		}
		c.By = by.Name
	}
	asked := Cast{Actor: s.Name, Ask: c.Ask, BySide: c.BySide}
	if len(c.Answers) > 0 {
		asked.Answers = map[string]map[string]string{s.Name: maps.Clone(c.Answers)}
	}
	st.report(Event{Kind: Hurt, Actor: s.Name, N: c.N, Text: words[0]})
	blow := Damage{Actor: s.Name, N: c.N, Pool: pool, Type: words[0], Tags: words[1:], By: c.By}
	return st.hurt(pending{Cast: asked, Damage: &blow, Reacts: true}, "")
}

// spellTags gives each tag the game's own spelling. In a log, one that is not known stands as it was played.
func (st *step) spellTags(tags []string) error {
	known := st.system.DamageTags
	for i, tag := range tags {
		if at, err := magic.Match("tags", tag, known); err == nil {
			tags[i] = known[at]
		} else if known != nil && !st.engine.replaying {
			return err
		}
	}
	return nil
}

// readyDamage makes a command that has been checked into a Plan.
func (st *step) readyDamage(p pending) (r Ready, err error) {
	c := p.Damage
	s, err := st.find("actor", c.Actor)
	if err != nil {
		return r, err
	}
	creature, err := st.creature(s.Sheet)
	r.Plan = magic.Action("damage", creature, func(a *magic.Actor) error {
		a.Lose(magic.Loss{Pool: c.Pool, N: c.N, Type: c.Type, Tags: c.Tags, By: c.By})
		return nil
	})
	r.Plan.By, r.Plan.Choices, r.Plan.Answers = s.Name, st.system.Choices, p.Cast.Answers[s.Name]
	if st.seatCaster(&r, s); err == nil {
		err = st.seatReactors(&r, p.Cast)
	}
	if by := st.seat(c.By); err == nil && by != nil && len(r.Plan.Reactors) > 0 && !reacts(r.Plan, c.By) {
		var t magic.Target
		t, err = st.target(s, by)
		r.Plan.Reactors = append(r.Plan.Reactors, t)
	}
	return r, err
}

func (st *step) hurt(p pending, answer string) error {
	r, err := st.readyDamage(p)
	if err != nil {
		return err
	}
	outcome, pause, err := st.run(&p, &r.Plan, &r, answer)
	if p.Pause = pause; pause != nil {
		st.wait(p)
	} else if err == nil {
		st.conclude(&r, outcome, nil)
	}
	return err
}

type afflicted interface {
	Afflicted(state magic.State) bool
}

// afflict tells an actor that its turn starts, if that hurts it and someone has
// a standing answer to blows. It reports whether it did.
func (st *step) afflict(s *seat) bool {
	if len(s.State.Conditions) == 0 || !s.living() {
		return false
	}
	creature, err := st.creature(s.Sheet)
	st.fail(err)
	if c, ok := magic.As[afflicted](creature); !ok || !c.Afflicted(s.State) {
		return false
	}
	var r Ready
	r.Plan = magic.Action("turn starts", creature, func(a *magic.Actor) error {
		return a.Creature.Hear(a, magic.Moment{Kind: magic.TurnStart})
	})
	r.Plan.By, r.Plan.Choices = s.Name, st.system.Choices
	st.seatCaster(&r, s)
	if st.fail(st.seatReactors(&r, Cast{})); st.err != nil || len(r.Plan.Reactors) == 0 {
		return false
	}
	outcome, err := st.play(r.Plan, r.State, nil)
	if st.fail(err); err != nil {
		return true
	}
	st.conclude(&r, outcome, nil)
	// Its own reaction was cast in this turn, whose start the timers are about to count.
	s = st.unshare(s.Name)
	for i := range s.State.Active {
		if spell := &s.State.Active[i]; spell.ID > r.State.LastID && spell.Timer.Turns > 0 && spell.Timer.At == magic.AtTurnStart {
			spell.Timer.Turns++
		}
	}
	return true
}
