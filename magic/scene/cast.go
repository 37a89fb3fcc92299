package scene

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// Cast casts a spell. In an encounter that takes the caster's own turn, unless
// the spell's [magic.Timing] says otherwise. Others may react to it: by their
// standing answers, and under Ask by being asked.
//
// If the caster and the chosen targets are on the map, positions decide range,
// sight and who is in an area. Otherwise the spell hits exactly the Targets named.
type Cast struct {
	Actor   string          `json:"actor"`
	Spell   json.RawMessage `json:"spell"` // in the game's JSON, or a name from the catalog; see [magic.JSON]
	Casting json.RawMessage `json:"casting,omitempty"`
	magic.Aim
	Distance space.Length `json:"distance,omitzero"` // to the targets, when there are no positions

	// Answers are given in advance, by actor and then by choice.
	Answers map[string]map[string]string `json:"answers,omitempty"`
	// Ask pauses the scene at a choice that has no answer, until an [Answer]. Without it, defaults apply.
	Ask bool `json:"ask,omitempty"`
	// BySide spares the table some pauses: nobody is asked for a reaction that would guard another side, or strike at their own.
	BySide bool `json:"bySide,omitempty"`
	// Now resolves a long casting at once. Without it the scene waits out the
	// casting time, and any choice then takes its default.
	Now bool `json:"now,omitempty"`
	// OutOfTurn is the game master allowing it on another's turn, or a reaction with no trigger.
	OutOfTurn bool `json:"outOfTurn,omitempty"`
}

func (c Cast) apply(st *step) error {
	r, err := st.ready(c, true)
	if err == nil {
		err = cmp.Or(st.admit(&r), st.usable(&r, c))
	}
	if err == nil && !c.OutOfTurn {
		err = st.inTurn(&r.Plan)
	}
	if err != nil {
		return err
	}
	if len(st.seat(r.Plan.By).Unplaced) > 0 {
		st.dropUnplaced(r.Plan.By)
		return c.apply(st)
	}
	return st.cast(&pending{Cast: c, Blind: true, Reacts: true}, &r, "")
}

// usable refuses a part of a new command that its spell would drop.
func (st *step) usable(r *Ready, c Cast) error {
	reach := r.Plan.Area.Covers()
	kind, joined := reach.Shape.Kind, st.seat(r.Plan.By).spell(r.Plan.Joins)
	fixed := reach.AroundCaster()
	if joined != nil && joined.Area != nil && kind != "" {
		fixed = c.At == nil || *c.At != joined.Area.Origin
	} else if fixed && c.At != nil && *c.At == r.Area.Origin {
		return nil
	}
	round := kind == space.Sphere || kind == space.Cylinder // a best aim turns these by 0
	var field string
	switch {
	case joined != nil && r.Plan.Duration.Lasts().Casting > 0 && !c.Now:
		return magic.Refuse(magic.Unable, "casting", "leave the extra time out, or pass the time and cast with now", "a cast that adds to a spell cannot be a long one")
	case c.At != nil && (fixed || kind == "" && !reach.Moves && !reach.Point && (reach.Self || len(c.Targets) > 0)):
		field = "at"
	case c.Toward != nil && (fixed || kind == "" || round && *c.Toward != 0):
		field = "toward"
	case len(c.More) > 0 && (fixed || kind == ""):
		field = "more"
	default:
		return nil
	}
	return magic.Refuse(magic.Invalid, field, "leave it out", "%s has no use for it", r.Plan.Name)
}

// admit refuses a new cast whose caster is in the middle of a long one, or whose dice could fail.
func (st *step) admit(r *Ready) error {
	for _, spell := range r.State.Active {
		if spell.Casting {
			return magic.Refuse(magic.Unable, "actor", "wait, or end or interrupt it", "%s is still casting %s", r.Plan.By, spell.Name)
		}
	}
	if !r.order.sound {
		if err := st.checkDice(r.order); err != nil {
			return err
		}
		r.order.sound = true
	}
	return nil
}

// first returns the Plan that a command plays at once: the cast, or the start of a long one.
func (r *Ready) first(c Cast) (magic.Plan, error) {
	if c.Now || r.Plan.Duration.Lasts().Casting <= 0 || r.Plan.Joins != 0 {
		return r.Plan, nil
	}
	return r.Plan.Follow(magic.Begin, magic.Active{})
}

// opening returns the Plan that a command plays at once, with those who could react to it.
func (st *step) opening(p *pending, r *Ready) (magic.Plan, error) {
	if p.Reacts {
		if err := st.seatReactors(r, p.Cast); err != nil {
			return magic.Plan{}, err
		}
	}
	return r.first(p.Cast)
}

func (st *step) cast(p *pending, r *Ready, answer string) error {
	plan, err := st.opening(p, r)
	if err != nil {
		return err
	}
	outcome, pause, err := st.run(p, &plan, r, answer)
	if err != nil {
		return err
	}
	if pause == nil && plan.Cue != magic.Begin {
		st.conclude(r, outcome, nil)
		return nil
	}
	// The command is kept for later, in a form that neither its sender nor a catalog can change.
	var kept Cast
	c := p.Cast
	c.Actor, c.Spell, c.Casting = r.Plan.By, r.order.Spell, r.order.Casting
	c.Targets, c.Answers = slices.Clone(c.Targets), rekeyed(c.Answers, st.spelling)
	for i, name := range c.Targets {
		c.Targets[i] = st.spelling(name)
	}
	if r.Area == nil && r.At == nil && len(c.Targets) == 0 && len(r.Targets) == 1 { // it stays on whom was pointed at
		c.Aim = magic.Aim{Targets: []string{r.Targets[0].Name}}
	}
	if err := json.Unmarshal(magic.JSON(c), &kept); err != nil {
		return magic.Refuse(magic.Invalid, "aim", "use finite numbers", "%v", err)
	}
	if pause == nil {
		st.conclude(r, outcome, &kept)
		return nil
	}
	p.Cast, p.Pause = kept, pause
	st.wait(*p)
	return nil
}

// inTurn refuses a cast that the game does not allow at this point of an encounter.
func (st *step) inTurn(plan *magic.Plan) error {
	const remedy = ", or have the game master allow it with outOfTurn"
	switch timing := plan.Timing; {
	case st.Turn == "":
	case timing != nil && timing.Only:
		return magic.Refuse(magic.Unable, "spell", "choose it when asked to react"+remedy, "%s is a reaction, and nothing this turn has set it off", plan.Name)
	case (st.Turn != plan.By || st.Over) && (timing == nil || !timing.AnyTurn):
		return magic.Refuse(magic.Unable, "actor", "wait for it"+remedy, "it is not %s's turn", plan.By)
	}
	return nil
}
