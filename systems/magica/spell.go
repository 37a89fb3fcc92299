package magica

import (
	"strconv"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// A Spell is one tier of a [School], perhaps mixed with another.
type Spell struct {
	Name      string `json:"name,omitempty" doc:"Made from the school and the tier if left out"`
	Text      string `json:"text,omitempty" doc:"What it does"`
	Homebrew  bool   `json:"homebrew,omitempty" doc:"The book does not list it"`
	School    string `json:"school" required:"true" doc:"The primary school, such as fire"`
	Tier      int    `json:"tier" required:"true" minimum:"1" maximum:"5" doc:"Sets the cost, the dice and the DC"`
	Secondary string `json:"secondary,omitempty" doc:"A second school to mix in, such as fire for a ward against fire"`
}

// A Casting holds the choices and circumstances of one cast.
type Casting struct {
	ExtraDice int   `json:"extraDice,omitempty" maximum:"100" doc:"Magica only: more dice for the check, at 1 Will each"`
	Reroll    *bool `json:"reroll,omitempty" doc:"Malika only: spend 1 Fortitude to reroll the lowest failed die"`
	Reaction  bool  `json:"reaction,omitempty" doc:"Cast as a reaction, before the damage that prompts it"`
	Brief     bool  `json:"brief,omitempty" doc:"Let the spell end at your next turn and pay no upkeep"`

	Grow     int          `json:"grow,omitempty" maximum:"100" doc:"Will spent on size: each point adds 2 inches to a line or 1 to a sphere's radius"`
	Centered bool         `json:"centered,omitempty" doc:"The sphere is centered on you"`
	FarEnd   space.Length `json:"farEnd,omitzero" doc:"How far the line's farther end is from you; a bare number is inches"`
	Dodged   *bool        `json:"dodged,omitempty" doc:"Whether the target of an attack dodges it"`
}

// A weave is everything that a Plan is made from, cleaned and looked up.
type weave struct {
	Casting
	rules             Rules
	school, secondary *School
	tier, reach       int
	sum               total
	conditions        []string
}

func (r Rules) weave(caster Caster, spell Spell, casting Casting) (*weave, error) {
	w := &weave{Casting: casting, rules: r, tier: spell.Tier, reach: caster.Range()}
	var err error
	if w.school, err = r.known(caster, "spell.school", spell.School); err != nil {
		return nil, err
	}
	if spell.Secondary != "" {
		if w.secondary, err = r.known(caster, "spell.secondary", spell.Secondary); err != nil {
			return nil, err
		} else if w.secondary.Name == w.school.Name {
			return nil, magic.Refuse(magic.Invalid, "spell.secondary", "choose another, or leave it out", "%s is the primary school", w.school.Name)
		}
	}
	w.sum, w.conditions = w.school.upTo(w.tier)
	return w, w.validate()
}

// school finds a school among the table's own, and then the book's.
func (r Rules) school(field, name string) (*School, error) {
	own := schoolNames(r.Schools)
	if i := magic.Find(name, own); i >= 0 {
		return &r.Schools[i], nil
	}
	i, err := magic.Match(field, name, append(schoolNames(book()), own...))
	if err != nil {
		return nil, err
	}
	return &book()[i], nil
}

func (r Rules) known(caster Caster, field, name string) (*School, error) {
	school, err := r.school(field, name)
	if err == nil && !listed(caster.Schools, school.Name) {
		return nil, magic.Refuse(magic.Unable, field, "add it to the caster's schools, or choose one of those", "the caster does not know the school of %s", school.Name)
	}
	return school, err
}

// validate refuses the parts of a Casting that this spell has no use for.
func (w *weave) validate() error {
	s := w.school
	for _, rule := range []struct {
		broken         bool
		field, problem string
	}{
		{w.ExtraDice > 0 && s.is(Malika), "extraDice", "%s is Malika, which cannot buy dice"},
		{w.Reroll != nil && *w.Reroll && s.is(Magica), "reroll", "%s is Magica, which has no reroll"},
		{w.Reaction && !s.is(Reaction), "reaction", "%s cannot be cast as a reaction"},
		{w.Brief && !w.maintained(), "brief", "%s is not maintained"},
		{w.Grow > 0 && s.Size == 0, "grow", "%s is neither a line nor a sphere"},
		{w.Centered && !s.is(Sphere), "centered", "%s is not a sphere"},
		{!w.FarEnd.IsZero() && !s.is(Line), "farEnd", "%s is not a line"},
		{w.Dodged != nil && *w.Dodged && !s.is(Attack), "dodged", "%s is not an attack"},
	} {
		if rule.broken {
			return magic.Refuse(magic.Invalid, "casting."+rule.field, "leave it out", rule.problem, w.name())
		}
	}
	return nil
}

func (w *weave) name() string {
	name := spellName(w.school, w.tier)
	if w.secondary != nil {
		name += " with " + w.secondary.Name
	}
	return name
}

func spellName(s *School, tier int) string { return s.Name + " " + strconv.Itoa(tier) }

// pool is what the spell and its upkeep are paid from.
func (w *weave) pool() string {
	if w.school.is(Malika) {
		return Fortitude
	}
	return Will
}

// dc is the DC of the spellcasting check and of any save.
func (w *weave) dc() int { return w.tier + 1 }

// wardType is the damage type that a mixed ward is stronger against, if any.
func (w *weave) wardType() string {
	if w.secondary == nil || !w.sum.Wards.any() {
		return ""
	}
	return lower(w.secondary.DamageType)
}
