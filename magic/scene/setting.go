package scene

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// A setting is the table's house rules, spells, sheets and map. What is read from them
// is worked out on first use, so that loading a scene costs little.
type setting struct {
	Rules  json.RawMessage `json:"rules,omitempty"`
	Spells json.RawMessage `json:"spells,omitempty"`
	Sheets json.RawMessage `json:"sheets,omitempty"`
	Map    json.RawMessage `json:"map,omitempty"`

	system    *magic.System
	creatures map[string]magic.Creature
	plans     map[string]*prepared
	reactions map[string]*reactions
	key       []byte
	kept      map[magic.SpellRef]bool
	ground    *space.Map
	doors     []int // those turned in ground
}

// prepared is a Plan, and its order in the form that is stored.
type prepared struct {
	plan  magic.Plan
	order order
}

type order struct {
	magic.Order
	typed json.RawMessage // the spell as the command gave it: a name, or written out
	sound bool            // its dice have been checked
}

// maxCached keeps a long game's memory flat.
const maxCached = 2 * MaxActors

func cache[V any](m *map[string]V, key []byte, value V) {
	if *m == nil || len(*m) >= maxCached {
		*m = map[string]V{}
	}
	(*m)[string(key)] = value
}

// game returns the base game with this setting's house rules, spells and sheets.
func (s *setting) game(base *magic.System) (_ *magic.System, err error) {
	if s.system != nil {
		return s.system, nil
	}
	system := *base
	if len(s.Rules) > 0 {
		system, err = system.WithRules(s.Rules)
	}
	if err == nil && len(s.Spells) > 0 {
		system, err = system.WithSpells(bytes.NewReader(s.Spells))
	}
	if err == nil && len(s.Sheets) > 0 {
		system, err = system.WithSheets(bytes.NewReader(s.Sheets))
	}
	if err == nil {
		s.system = &system
	}
	return &system, err
}

func (st *step) creature(sheet json.RawMessage) (magic.Creature, error) {
	if creature, ok := st.setting.creatures[string(sheet)]; ok {
		return creature, nil
	}
	creature, err := st.system.Creature(sheet)
	if err == nil {
		cache(&st.setting.creatures, sheet, creature)
	}
	return creature, err
}

// prepare returns an actor's Plan for a spell.
func (st *step) prepare(caster *seat, spell, casting json.RawMessage) (magic.Plan, *order, error) {
	s := st.setting
	s.key = append(append(append(append(append(s.key[:0], caster.Sheet...), 0), spell...), 0), casting...)
	p, ok := s.plans[string(s.key)]
	if !ok {
		p = new(prepared)
		var err error
		if p.order.Order, err = st.system.Expand(magic.Order{Caster: caster.Sheet, Spell: spell, Casting: casting}); err == nil {
			p.plan, err = st.system.Plan(p.order.Order)
		}
		if err != nil {
			return magic.Plan{}, nil, err
		}
		p.order.Casting, p.order.typed = compact(casting), slices.Clone(spell)
		cache(&s.plans, s.key, p)
	}
	plan := p.plan
	plan.By = caster.Name
	if len(plan.Choices) == 0 {
		plan.Choices = st.system.Choices
	}
	return plan, &p.order, nil
}

// compact copies well-formed JSON into the form that saving gives it.
func compact(data json.RawMessage) json.RawMessage {
	if len(data) == 0 {
		return nil
	}
	return magic.JSON(data)
}
