package magic

import (
	"cmp"
	"encoding/json"
	"io"
	"reflect"
)

// A System is a game whose sheets and spells are given as JSON, for a host
// that serves several games. Each game's package has one, from [Game.System].
// It is immutable and safe to share. The zero System refuses everything.
type System struct {
	About
	game func() game
	wrap func(Plan) Plan // nil for none

	wrapCreature func(Creature) Creature // likewise
}

// game is a [Game] with its types erased.
type game interface {
	withRules(data []byte) (game, error)
	withSpells(io.Reader) (game, error)
	withSheets(io.Reader) (game, error)
	spellList(io.Reader) (json.RawMessage, error)
	sheetList(io.Reader) (json.RawMessage, error)
	spells() []Listing
	families() []Listing
	templates() []Listing
	types() Types
	houseRules() json.RawMessage
	creature(sheet []byte) (Creature, error)
	plan(Order) (Plan, error)
	expand(Order) (Order, error)
	variations(Order) ([]Variation, error)
	reactions(sheet []byte) ([]Variation, error)
}

// An Order is the arguments of a game's [Rules.Plan], as JSON.
type Order struct {
	Caster  json.RawMessage `json:"caster,omitempty"` // a sheet, or the name of a template
	Spell   json.RawMessage `json:"spell,omitempty"`  // a spell, or a name from the catalog
	Casting json.RawMessage `json:"casting,omitempty"`
}

// A Variation is one way to cast a spell, among others to compare it with.
type Variation struct {
	Name  string `json:"name"`
	Plan  Plan   `json:"-"`
	Order Order  `json:"order,omitzero"` // what makes the Plan, if a System did
}

// Types are the Go types behind a System's JSON, for building schemas and
// forms. Their fields carry the tags that [Clean] reads, and a "doc" tag.
type Types struct{ Rules, Caster, Spell, Casting reflect.Type }

// noGame stands behind the zero System.
type noGame struct{}

func (noGame) Creature(struct{}) (Creature, error) { return nil, errNoGame() }

func (noGame) Plan(_, _, _ struct{}) (Plan, error) { return Plan{}, errNoGame() }

func errNoGame() error {
	return Refuse(Invalid, "system", "get one from a game's package", "the System is empty")
}

func (s System) erased() game {
	if s.game == nil {
		return new(typed[noGame, struct{}, struct{}, struct{}])
	}
	return s.game()
}

// WithRules returns the system with the given house rules switched, and the rest as they were.
func (s System) WithRules(rules json.RawMessage) (System, error) {
	return s.with(s.erased().withRules(rules))
}

func (s System) with(g game, err error) (System, error) {
	if err != nil {
		return System{}, err
	}
	s.game = func() game { return g }
	return s, nil
}

// WithMishaps returns the system with its house rule "mishaps" set to the table.
func (s System) WithMishaps(table *MishapTable) (System, error) {
	if table.Rows() == nil {
		return System{}, errNoTable()
	}
	return s.setMishaps(table)
}

// WithoutMishaps undoes [System.WithMishaps], so that the game's own mishaps apply.
func (s System) WithoutMishaps() (System, error) { return s.setMishaps(nil) }

func (s System) setMishaps(table *MishapTable) (System, error) {
	if !s.TakesMishaps {
		return System{}, Refuse(Unable, "mishaps", "leave it out", "%s takes no mishap table", cmp.Or(s.Title, s.Name, "the game"))
	}
	return s.WithRules(JSON(map[string]*MishapTable{"mishaps": table}))
}

// WithPlans returns the system with wrap applied to every Plan that it makes.
// That is how a house rule written in Go reaches requests and scenes. No part
// of the Plan that wrap is given is nil. A save does not hold wrap, so load a
// scene with the same system.
func (s System) WithPlans(wrap func(Plan) Plan) System {
	if inner := s.wrap; wrap != nil {
		s.wrap = func(p Plan) Plan {
			if inner != nil {
				p = inner(p)
			}
			p.Caster = cmp.Or(p.Caster, ruleless)
			p.fillParts()
			return wrap(p)
		}
	}
	return s
}

// WithCreatures is [System.WithPlans] for a house rule that wraps a [Creature]. It holds
// wherever the creature is: as a caster, as a target, and as it is hurt or takes its turn.
func (s System) WithCreatures(wrap func(Creature) Creature) System {
	if inner := s.wrapCreature; inner != nil && wrap != nil {
		s.wrapCreature = func(c Creature) Creature { return wrap(inner(c)) }
	} else if wrap != nil {
		s.wrapCreature = wrap
	}
	return s
}

// Spells lists the catalog, with each level and type of a family apart. For a menu, see [System.Families].
func (s System) Spells() []Listing { return s.erased().spells() }

// Templates lists the ready-made sheets. The first is a caster, and one is [Blank].
func (s System) Templates() []Listing { return s.erased().templates() }

// Rules returns the house rules that are set, in the form that [System.WithRules] takes.
func (s System) Rules() json.RawMessage { return s.erased().houseRules() }

// Types returns the game's own types.
func (s System) Types() Types { return s.erased().types() }

// Creature reads a sheet, or the name of a template.
func (s System) Creature(sheet json.RawMessage) (Creature, error) {
	c, err := s.erased().creature(sheet)
	if err == nil && s.wrapCreature != nil {
		c = s.wrapCreature(c)
	}
	return c, err
}

// Plan makes a spell ready. Its Check, Cost, Duration, Area and Mishap are never nil.
func (s System) Plan(o Order) (Plan, error) {
	if s.game == nil {
		return Plan{}, errNoGame()
	}
	plan, err := s.game().plan(o)
	if err != nil {
		return Plan{}, err
	}
	return s.finish(plan), nil
}

// finish applies the house rules that are written in Go.
func (s System) finish(plan Plan) Plan {
	if s.wrapCreature != nil {
		plan.Caster = s.wrapCreature(cmp.Or(plan.Caster, ruleless))
	}
	if s.wrap != nil {
		plan = s.wrap(plan)
	}
	plan.fillParts()
	return plan
}

// Expand returns the order with its caster, and its spell if it has one, written
// out in full. Store that form, which no change to a catalog can alter.
func (s System) Expand(o Order) (Order, error) { return s.erased().expand(o) }

// Variations lists the ways to cast the order's spell that the game suggests
// and its rules allow. If the game suggests none, it lists the order itself.
func (s System) Variations(o Order) ([]Variation, error) {
	return s.finishAll(s.erased().variations(o))
}

// Reactions lists the casts with which a sheet could react, each under the name that answers [React].
func (s System) Reactions(sheet json.RawMessage) ([]Variation, error) {
	return s.finishAll(s.erased().reactions(sheet))
}

func (s System) finishAll(variations []Variation, err error) ([]Variation, error) {
	for i := range variations {
		variations[i].Plan = s.finish(variations[i].Plan)
	}
	return variations, err
}

// OrderOf puts the arguments of a game's [Rules.Plan] in JSON.
func OrderOf[C, S, K any](caster C, spell S, casting K) Order {
	return Order{Caster: JSON(caster), Spell: JSON(spell), Casting: JSON(casting)}
}
