package scene

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic"
)

// Heal gives an actor points back.
type Heal struct {
	Actor string `json:"actor"`
	N     int    `json:"n"`
	Pool  string `json:"pool,omitempty"` // the game's usual one if empty
}

func (c Heal) apply(st *step) error {
	s, pool, err := st.pool(c.Actor, c.Pool, c.N)
	if err == nil {
		st.act(s.Name, "healing", nil, func(a *magic.Actor) error { a.Heal(pool, c.N); return nil })
	}
	return err
}

// pool finds an actor and one of its pools, for a change of n points.
func (st *step) pool(actor, pool string, n int) (*seat, string, error) {
	s, err := st.find("actor", actor)
	if err == nil {
		err = checkNumber("n", n)
	}
	if err != nil || pool == "" {
		return s, "", err
	}
	i, err := choose("pool", pool, s.State.Pools, func(p magic.Pool) string { return p.Name })
	if err != nil {
		return nil, "", err
	}
	return s, s.State.Pools[i].Name, nil
}

// Act takes one of the game's other actions, which [magic.About] lists.
type Act struct {
	Actor   string            `json:"actor"`
	Action  string            `json:"action"`
	N       int               `json:"n,omitempty"` // for an action that takes a number
	Answers map[string]string `json:"answers,omitempty"`
}

func (c Act) apply(st *step) error {
	s, _, err := st.pool(c.Actor, "", c.N)
	if err != nil {
		return err
	}
	i, err := choose("action", c.Action, st.system.Actions, func(l magic.Listing) string { return l.Name })
	if err != nil {
		return err
	}
	if action := &st.system.Actions[i]; action.NoNumber && c.N != 0 && !st.engine.replaying {
		return magic.Refuse(magic.Invalid, "n", "leave it out", "the action %q takes no number", action.Name)
	}
	doing := magic.Moment{Kind: magic.Doing, Name: st.system.Actions[i].Name, N: c.N}
	st.act(s.Name, doing.Name, c.Answers, func(a *magic.Actor) error { return a.Creature.Hear(a, doing) })
	return nil
}

// Adjust is the game master's hand on one actor. What it leaves out stays as it was.
type Adjust struct {
	Actor   string            `json:"actor"`
	Sheet   json.RawMessage   `json:"sheet,omitempty"`   // its pools' maximums move with it
	Pools   magic.Tally       `json:"pools,omitempty"`   // new values, past all defenses; the game says what follows, as at 0 health
	Cure    []string          `json:"cure,omitempty"`    // conditions, by name
	Inflict []magic.Condition `json:"inflict,omitempty"` // they end the spells that they break

	Initiative *int              `json:"initiative,omitempty"`
	Side       *string           `json:"side,omitempty"`
	Owner      *string           `json:"owner,omitempty"`
	Hidden     *bool             `json:"hidden,omitempty"`
	Size       *float64          `json:"size,omitempty"`
	Answers    map[string]string `json:"answers,omitzero"` // in place of its standing answers
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

func (c Adjust) apply(st *step) error {
	s, err := st.find("actor", c.Actor)
	if err != nil {
		return err
	}
	s = st.edit(s.Name)
	set(&s.Initiative, c.Initiative)
	set(&s.Side, c.Side)
	set(&s.Owner, c.Owner)
	set(&s.Hidden, c.Hidden)
	if !s.Hidden && s.Since == never {
		s.Since = st.engine.commands + 1
	}
	set(&s.Size, c.Size)
	if c.Answers != nil {
		s.Answers = maps.Clone(c.Answers)
	}
	st.reorder()
	st.report(Event{Kind: Adjusted, Actor: s.Name, Text: s.Name + " is adjusted"})
	if len(c.Sheet) > 0 {
		if err := st.resheet(s, c.Sheet, c.Pools); err != nil {
			return err
		}
	}
	st.fail(st.checkStanding(s, c.Answers))
	if err := s.setPools(c.Pools); err != nil {
		return err
	}
	if len(c.Pools)+len(c.Sheet) > 0 {
		st.adjusted(s.Name, "adjustment")
	}
	inflict, err := st.conditions("inflict", c.Inflict)
	if err != nil {
		return err
	}
	st.act(s.Name, "adjustment", nil, func(a *magic.Actor) error {
		for _, name := range c.Cure {
			if !slices.ContainsFunc(a.Before.Conditions, func(c magic.Condition) bool { return text.Same(c.Name, name) }) {
				return magic.Refuse(magic.Unknown, "cure", "look at its conditions", "%s does not have %q", a.Name, text.Clip(name, 60))
			}
			a.CureFunc(func(c magic.Condition) bool { return text.Same(c.Name, name) })
		}
		for _, condition := range inflict {
			a.Inflict(condition)
		}
		return nil
	})
	if s.At != nil {
		s.carryAreas()
	}
	return s.validate()
}

func (s *seat) setPools(values magic.Tally) (err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		s.State, err = s.State.Set(values[i].Name, values[i].N)
	}
	return err
}

// conditions checks those that a game master wrote, and returns a copy in the scene's own spelling.
func (st *step) conditions(field string, given []magic.Condition) ([]magic.Condition, error) {
	if len(given) > MaxActors {
		return nil, magic.Refuse(magic.TooLarge, field, "give fewer", "there are %d conditions", len(given))
	}
	all := slices.Clone(given)
	for i := range all {
		c := &all[i]
		c.Name, c.Then, c.Marks = strings.ToLower(strings.TrimSpace(c.Name)), strings.ToLower(c.Then), slices.Clone(c.Marks)
		if words := c.Name + c.Kind + c.Then; c.Name == "" || len(words) > 3*MaxName || !utf8.ValidString(words) || c.Spell != (magic.SpellRef{}) {
			return nil, magic.Refuse(magic.Invalid, field, "give each a short name, and no spell", "condition %d cannot be inflicted", i)
		}
		if c.Timer.Of != "" {
			s, err := st.find("timer.of", c.Timer.Of)
			if err != nil {
				return nil, err
			}
			c.Timer.Of = s.Name
		}
	}
	return all, nil
}

func (st *step) resheet(s *seat, sheet json.RawMessage, given magic.Tally) error {
	old, err := st.creature(s.Sheet)
	if err != nil {
		return err
	}
	s.Sheet = sheet
	creature, err := st.readSheet(&s.Sheet)
	if err != nil {
		return err
	}
	st.refit(s.Name, "new sheet", old, creature, given)
	st.endUncastable(s.Name)
	return nil
}

// adjusted has an actor's game follow a change to its pools.
func (st *step) adjusted(name, what string) { st.hear(name, what, magic.Moment{Kind: magic.Adjusted}) }

// refit moves an actor's pools by as much as they differ between two readings of it, so that what it had lost stays lost.
// Of those whose values are given, only the maximum moves.
func (st *step) refit(name, what string, old, now magic.Creature, given magic.Tally) {
	was, fresh := old.Fresh(), now.Fresh()
	s := st.edit(name)
	s.State.Pools = slices.DeleteFunc(slices.Clone(s.State.Pools), func(p magic.Pool) bool {
		_, had := was.Pool(p.Name)
		_, has := fresh.Pool(p.Name)
		return had && !has
	})
	st.act(name, what, nil, func(a *magic.Actor) error {
		for _, p := range fresh.Pools {
			before, ok := was.Pool(p.Name)
			if !ok {
				a.SetPool(p)
				continue
			}
			want := max(a.State.Points(p.Name)+p.Max-before.Max, 0)
			a.Resize(p.Name, p.Max-before.Max)
			if !p.Rises && !slices.ContainsFunc(given, func(g magic.Amount) bool { return text.Same(g.Name, p.Name) }) {
				a.Restore(p.Name, want-a.State.Points(p.Name))
				a.Deduct(magic.Loss{Pool: p.Name, N: a.State.Points(p.Name) - want, Type: what})
			}
		}
		return nil
	})
}

// endUncastable ends the spells that an actor's sheet could not have cast, as they cannot be kept up.
func (st *step) endUncastable(name string) {
	for _, active := range st.seat(name).State.Active {
		if s := st.seat(name); s.spell(active.ID) != nil {
			if _, err := st.planOf(s, active.ID); err != nil {
				st.end(name, active.ID, st.excuse(err))
			}
		}
	}
}
