package systems

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/rolls"
	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// A Request describes one cast in any game. Only what the cast reads is required.
type Request struct {
	System string          `json:"system"`
	Rules  json.RawMessage `json:"rules,omitempty"` // house rules
	magic.Order

	Name     string            `json:"name,omitempty"`    // the caster's
	State    *magic.State      `json:"state,omitempty"`   // as an earlier cast left it; fresh if nil
	Pools    magic.Tally       `json:"pools,omitempty"`   // values that replace those in State
	Answers  map[string]string `json:"answers,omitempty"` // the caster's, to choices in mid-cast
	Distance space.Length      `json:"distance,omitzero"` // to where the spell is aimed
	Targets  []Target          `json:"targets,omitempty"`
}

// A Target is a [magic.Target] whose sheet is JSON.
type Target struct {
	Name  string          `json:"name,omitempty"`
	Self  bool            `json:"self,omitempty"`  // it is the caster
	Sheet json.RawMessage `json:"sheet,omitempty"` // as a caster's, or the name of a template
	State *magic.State    `json:"state,omitempty"`
	Pools magic.Tally     `json:"pools,omitempty"`

	Distance space.Length      `json:"distance,omitzero"`
	Unseen   bool              `json:"unseen,omitempty"`
	Covered  bool              `json:"covered,omitempty"`
	Cornered bool              `json:"cornered,omitempty"`
	Answers  map[string]string `json:"answers,omitempty"`
}

// Read reads a request; see [magic.ReadJSON].
func Read(r io.Reader) (Request, error) { return magic.ReadJSON[Request]("", r) }

// Ready is a request made ready: the arguments of a cast, or of its odds.
type Ready struct {
	System  magic.System // under the request's house rules
	Plan    magic.Plan
	State   magic.State
	Targets []magic.Target
}

// checkSlips refuses dice such as "4d6 drop lowest", which JSON alone would take literally.
func checkSlips(field string, t reflect.Type, data json.RawMessage) error {
	if field, err := rolls.Slip(field, t, data); err != nil {
		return magic.Refuse(magic.Invalid, field, "", "%v", err)
	}
	return nil
}

// Prepare turns a request into a Plan, and the state and targets to cast it on.
func (s Set) Prepare(r Request) (Ready, error) {
	system, err := s.Find(r.System)
	if err == nil && len(r.Rules) > 0 {
		system, err = system.WithRules(r.Rules)
	}
	if err != nil {
		return Ready{}, err
	}
	ready := Ready{System: system}
	if ready.Plan, err = system.Plan(r.Order); err != nil {
		return Ready{}, err
	}
	types := system.Types()
	if err := cmp.Or(checkSlips("spell", types.Spell, r.Spell), checkSlips("casting", types.Casting, r.Casting), checkSlips("rules", types.Rules, r.Rules)); err != nil {
		return Ready{}, err
	}
	r.direct(&ready.Plan)
	if own, err := reactions(system, r.Caster, r.Answers); err != nil {
		return Ready{}, err
	} else if own != nil {
		ready.Plan.Reactors = []magic.Target{{Self: true, Reactions: own}}
	}
	if ready.State, err = stateOf(ready.Plan.Caster, r.State, r.Pools); err != nil {
		return Ready{}, err
	}
	if len(r.Targets) > magic.MaxTargets {
		return Ready{}, magic.Refuse(magic.TooLarge, "targets", "choose fewer", "there are more than %d", magic.MaxTargets)
	}
	for i, t := range r.Targets {
		target, err := t.prepare(system)
		if refusal := (*magic.Refusal)(nil); errors.As(err, &refusal) {
			// The game calls every sheet the caster's.
			field, ok := strings.CutPrefix(refusal.Field, "caster")
			if ok {
				field = "sheet" + field
			}
			return Ready{}, magic.Refuse(refusal.Code, fmt.Sprintf("targets[%d].%s", i, field), refusal.Remedy, "%s", refusal.Problem)
		} else if err != nil {
			return Ready{}, err
		}
		ready.Targets = append(ready.Targets, target)
	}
	return ready, nil
}

// Variations lists the other ways to cast the request's spell, each aimed as
// the request is; see [magic.System.Variations].
func (s Set) Variations(r Request) ([]magic.Variation, error) {
	ready, err := s.Prepare(r)
	if err != nil {
		return nil, err
	}
	variations, err := ready.System.Variations(r.Order)
	for i := range variations {
		r.direct(&variations[i].Plan)
		variations[i].Plan.Reactors = ready.Plan.Reactors
	}
	return variations, err
}

// direct gives a Plan the parts of the request that no game reads.
func (r *Request) direct(plan *magic.Plan) {
	if r.Name != "" {
		plan.By = r.Name
	}
	if !r.Distance.IsZero() {
		plan.Distance = r.Distance
	}
	*plan = plan.Answering(r.Answers)
}

func (t Target) prepare(system magic.System) (magic.Target, error) {
	target := magic.Target{
		Name: t.Name, Self: t.Self, Distance: t.Distance,
		Unseen: t.Unseen, Covered: t.Covered, Cornered: t.Cornered, Answers: t.Answers,
	}
	var err error
	switch {
	case t.Self && (len(t.Sheet) > 0 || t.State != nil || len(t.Pools) > 0):
		return target, magic.Refuse(magic.Invalid, "self", "leave them out", "the caster's own sheet, state and pools are used")
	case t.Self:
		return target, nil
	case len(t.Sheet) == 0:
		return target, magic.Refuse(magic.Invalid, "sheet", "give a sheet or the name of a template", "it is required")
	}
	if target.Creature, err = system.Creature(t.Sheet); err == nil {
		target.State, err = stateOf(target.Creature, t.State, t.Pools)
	}
	if err == nil {
		target.Reactions, err = reactions(system, t.Sheet, t.Answers)
	}
	return target, err
}

// reactions returns what a sheet could react with, if its answers say that it does.
func reactions(system magic.System, sheet json.RawMessage, answers map[string]string) (plans []magic.Plan, err error) {
	if magic.Find(magic.React, slices.Collect(maps.Keys(answers))) < 0 {
		return nil, nil
	}
	variations, err := system.Reactions(sheet)
	for _, v := range variations {
		plans = append(plans, v.Plan)
	}
	return plans, err
}

func stateOf(creature magic.Creature, given *magic.State, pools magic.Tally) (state magic.State, err error) {
	if creature == nil {
		creature = magic.Plain(nil)
	}
	if state = creature.Fresh(); given != nil {
		state = *given
	}
	for i, pool := range pools {
		if slices.ContainsFunc(pools[:i], func(a magic.Amount) bool { return text.Same(a.Name, pool.Name) }) {
			return state, magic.Refuse(magic.Invalid, "pools."+pool.Name, "keep one", "it is given twice")
		}
		next, err := state.Set(pool.Name, pool.N)
		if refusal := (*magic.Refusal)(nil); errors.As(err, &refusal) && refusal.Code == magic.Unknown {
			next, err = joined(creature, state).Set(pool.Name, pool.N)
		}
		if err != nil {
			return state, err
		}
		state = next
	}
	return state, nil
}

// joined adds the per-turn pools, such as action points, that a fresh state leaves out.
func joined(creature magic.Creature, state magic.State) magic.State {
	join := magic.Action("join", creature, func(a *magic.Actor) error { a.Muster(); return nil })
	if outcome, err := join.Cast(state, dice.Faces()); err == nil {
		return outcome.State
	}
	return state
}
