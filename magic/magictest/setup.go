package magictest

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
)

// aims are the targets to try a spell on, best first.
var aims = [][]string{foes[:1], nil, {caster}}

// aim finds a target for a spell: the last foe that it affects, or else the last that it
// may be cast on, or else no foe. If there is none, it returns the first refusal.
func aim(system magic.System, order magic.Order, state magic.State, candidates []scene.Actor) (found *trial, refusal error) {
	for _, targets := range aims {
		for _, foe := range slices.Backward(candidates) {
			t, err := newTrial(system, order, state, foe, targets)
			switch {
			case err != nil && !refused(err):
				return nil, err
			case err != nil:
				refusal = cmp.Or(refusal, err)
			case len(t.opponents()) == 0 || len(t.Plan.Effects) == 0 || slices.ContainsFunc(t.outcomes(), affected):
				return t, nil
			case found == nil:
				found = t
			}
		}
		if found != nil {
			return found, nil
		}
	}
	return nil, refusal
}

// outcomes returns those of a few seeded casts.
func (c Case) outcomes() (all []*magic.Outcome) {
	for seed := range uint64(seeds) {
		if o, err := c.cast(dice.New(seed)); err == nil {
			all = append(all, o)
		}
	}
	return all
}

func affected(o *magic.Outcome) bool {
	return slices.ContainsFunc(o.Targets, func(h magic.Hit) bool { return h.Affected })
}

// setUp finds who can cast a spell on whom. If no template can while all are
// fresh, it tries each condition that the catalog gives, on the caster and on the foe.
func (c *catalog) setUp(spell magic.Listing) (*trial, error) {
	t, err := c.firstCaster(spell, nil, nil)
	if !refused(err) || !slices.ContainsFunc(c.templates, func(sheet magic.Listing) bool { return c.knows(sheet, spell) }) {
		return t, err
	}
	for _, cond := range c.conditions() {
		given := []magic.Condition{cond}
		if t, err := c.firstCaster(spell, given, nil); err == nil {
			return t, nil
		}
		if t, err := c.firstCaster(spell, nil, given); err == nil {
			return t, nil
		}
	}
	return nil, err
}

func (c *catalog) knows(sheet, spell magic.Listing) bool {
	_, err := c.system.Plan(magic.Order{Caster: sheet.Data, Spell: spell.Data})
	return err == nil
}

// firstCaster returns the trial of the first template that can cast a spell, or else the first refusal.
func (c *catalog) firstCaster(spell magic.Listing, onCaster, onFoe []magic.Condition) (_ *trial, refusal error) {
	var candidates []scene.Actor
	for _, sheet := range c.templates {
		candidates = append(candidates, scene.Actor{Sheet: sheet.Data, State: c.holding(sheet.Data, onFoe)})
	}
	for _, sheet := range c.templates {
		order := magic.Order{Caster: sheet.Data, Spell: magic.JSON(spell.Name)}
		_, err := c.system.Plan(order)
		var t *trial
		if err == nil {
			t, err = aim(c.system, order, c.holding(sheet.Data, onCaster), candidates)
		}
		if !refused(err) {
			return t, err
		}
		refusal = cmp.Or(refusal, err)
	}
	return nil, refusal
}

// holding returns a sheet's fresh state with some conditions. The zero State stands for one with none.
func (c *catalog) holding(sheet json.RawMessage, conditions []magic.Condition) (state magic.State) {
	if len(conditions) == 0 {
		return state
	}
	if creature, err := c.system.Creature(sheet); err == nil { // a table reports any error
		state = creature.Fresh()
	}
	state.Conditions = slices.Concat(state.Conditions, conditions)
	return state
}

// findConditions lists one of each condition that the catalog's spells give, with no tie to a spell or a timer.
func (c *catalog) findConditions() (all []magic.Condition) {
	for _, spell := range c.spells {
		t, err := c.firstCaster(spell, nil, nil)
		if err != nil {
			continue
		}
		for _, o := range t.outcomes() {
			for _, hit := range o.Targets {
				for _, cond := range hit.State.Conditions {
					if !slices.ContainsFunc(all, func(known magic.Condition) bool { return known.Name == cond.Name }) {
						all = append(all, magic.Condition{Name: cond.Name, Kind: cond.Kind, Level: cond.Level, Marks: cond.Marks})
					}
				}
			}
		}
	}
	return all
}
