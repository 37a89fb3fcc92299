package uesrpg

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// maxLevel is the highest level of a conventional spell, or of one part.
const maxLevel = 7

// A Spell is one spell at one level. Give either its School, Level, Cost, Form
// and Effect, or its Parts, from which those follow.
type Spell struct {
	Name     string `json:"name,omitempty" doc:"The name, with the level at its end if the spell has several"`
	Text     string `json:"text,omitempty" doc:"What it does, in words"`
	Homebrew bool   `json:"homebrew,omitempty" doc:"It is not from the book"`

	School     School `json:"school,omitempty" doc:"The school whose skill casts it"`
	AlsoSchool School `json:"alsoSchool,omitempty" doc:"A second school that it belongs to"`
	Level      int    `json:"level,omitempty" minimum:"1" maximum:"30" doc:"1 to 7, or more for a custom spell"`
	Cost       int    `json:"cost,omitempty" doc:"The listed cost in Magicka"`
	Form       Form   `json:"form,omitempty" doc:"How it is delivered. With none, it reaches any targets"`
	Size       int    `json:"size,omitempty" maximum:"100" doc:"The size parameter of an area form"`
	Range      int    `json:"range,omitempty" doc:"Its range in meters, if not that of its form"`
	Rounds     int    `json:"rounds,omitempty" maximum:"1000000" doc:"Its listed duration. A minute is 10 rounds"`
	Effect
	Parts []Part `json:"parts,omitempty" doc:"The parts of a custom spell, resolved at once"`

	Attack         bool `json:"attack,omitempty" doc:"It counts as an attack. Damage in an aimed form always does, unless it is direct"`
	Direct         bool `json:"direct,omitempty" doc:"It cannot be blocked or evaded"`
	Instant        bool `json:"instant,omitempty" doc:"It can serve as a reaction"`
	Upkeep         bool `json:"upkeep,omitempty" doc:"It can be renewed for the price paid"`
	Overload       bool `json:"overload,omitempty" doc:"Unrestrained, it adds the Willpower bonus to its damage"`
	Reinforce      bool `json:"reinforce,omitempty" doc:"Unrestrained, it is stronger for a caster with Mage Guard"`
	Mindlock       int  `json:"mindlock,omitempty" maximum:"20" doc:"How far it lowers maximum action points while it lasts"`
	Unconventional bool `json:"unconventional,omitempty" doc:"Any failure backfires. A spell with parts, or past level 7, always is"`
	Ritual         bool `json:"ritual,omitempty" doc:"The degrees of failure add to a backfire roll"`
	NoSpeech       bool `json:"noSpeech,omitempty" doc:"It needs no words"`
	NoMotion       bool `json:"noMotion,omitempty" doc:"It needs no gestures"`
}

// An Effect is what a spell, or one part of it, does to each target.
type Effect struct {
	Damage *dice.Expr `json:"damage,omitempty" doc:"Damage dice, rolled once for all targets"`
	Type   DamageType `json:"type,omitempty" doc:"The type of the damage; magic if left out"`
	Heal   *dice.Expr `json:"heal,omitempty" doc:"Health restored, as a number or dice"`
	Drain  *dice.Expr `json:"drain,omitempty" doc:"Magicka lost, as a number or dice"`
	Pool   string     `json:"pool,omitempty" doc:"Another pool to heal or to drain: health, magicka or stamina"`
	Absorb bool       `json:"absorb,omitempty" doc:"The caster gains what is drained or sapped, and heals half of the damage dealt, rounded up"`
	Dispel int        `json:"dispel,omitempty" maximum:"30" doc:"Ends the effects of spells up to this level"`

	Condition string        `json:"condition,omitempty" doc:"A condition given while the spell lasts, such as paralyzed"`
	Variant   string        `json:"variant,omitempty" doc:"The condition's variant, such as the characteristic fortified"`
	Strength  dice.Quantity `json:"strength,omitempty" doc:"The strength of the condition, the cure or the summon, as a number or dice"`
	Cure      string        `json:"cure,omitempty" doc:"A condition that it ends, or lowers by its strength"`
	Note      string        `json:"note,omitempty" doc:"What it does that the game master must apply; %d stands for its strength"`
	Recall    string        `json:"recall,omitempty" doc:"Takes the caster to where they cast the spell of this name, which gives the condition marked"`
	Only      string        `json:"only,omitempty" doc:"The trait or condition that a target must have, such as undead"`

	Test         Characteristic `json:"test,omitempty" doc:"The target avoids the effect by passing this test"`
	TestModifier int            `json:"testModifier,omitempty" minimum:"-200" maximum:"200" doc:"Added to that test's target number"`
	Opposed      bool           `json:"opposed,omitempty" doc:"The caster rolls Willpower against the test, or against the summon's"`

	Summon          string `json:"summon,omitempty" doc:"The creature that it summons"`
	SummonWillpower int    `json:"summonWillpower,omitempty" doc:"The Willpower with which that creature opposes the cast"`
}

// A Part is one effect in one form, in a custom spell.
type Part struct {
	School   School `json:"school" required:"true" doc:"The effect's school, which the caster must be trained in"`
	Level    int    `json:"level" required:"true" minimum:"1" maximum:"7" doc:"The effect's level"`
	Cost     int    `json:"cost,omitempty" doc:"The effect's cost, without the form's"`
	Form     Form   `json:"form" required:"true" doc:"How it is delivered"`
	Size     int    `json:"size,omitempty" maximum:"100" doc:"The size parameter of an area form"`
	FormCost int    `json:"formCost,omitempty" doc:"The form's cost, if not the usual one. A storm or a wall needs it"`
	Effect
}

// A Profile is how a spell is cast, whether that is listed or follows from its parts.
type Profile struct {
	School School `json:"school"`
	Level  int    `json:"level"`
	Cost   int    `json:"cost"`
	// Research is the degrees of success that inventing it takes, at one test
	// a day. It is 0 for a conventional spell.
	Research int `json:"research,omitempty"`
}

// Profile works out the spell's school, level and cost, or refuses a spell that makes no sense.
func (s Spell) Profile() (Profile, error) {
	s, err := s.settled()
	if err != nil {
		return Profile{}, err
	}
	p := Profile{School: s.School, Level: s.Level, Cost: s.Cost}
	if s.Unconventional {
		p.Research = 3 * s.Level
	}
	return p, nil
}

// settled returns a checked copy with all that is implied filled in. Its Parts
// hold its effects, even if it has only one.
func (s Spell) settled() (Spell, error) {
	s, err := magic.Clean("spell", s)
	if err != nil {
		return s, err
	}
	custom := len(s.Parts) > 0
	if custom {
		err = s.combine()
	} else {
		err, s.Unconventional = s.checkListed(), s.Unconventional || s.Level > maxLevel
		s.Parts = []Part{{School: s.School, Level: s.Level, Form: s.Form, Size: s.Size, Effect: s.Effect}}
	}
	for i := 0; i < len(s.Parts) && err == nil; i++ {
		p, field := &s.Parts[i], "spell."
		if custom {
			field = partField(i)
		}
		err = p.settle(field)
		s.Attack = s.Attack || p.Damage != nil && p.Form.aimed() && !s.Direct
		s.Upkeep = s.Upkeep || p.Form == Cloak
		if p.Form == Storm || p.Form == Wall || p.Summon != "" {
			s.Rounds = max(s.Rounds, 1)
		}
	}
	if err == nil && s.Mindlock > 0 && s.Rounds == 0 && !s.Upkeep {
		err = magic.Refuse(magic.Invalid, "spell.mindlock", "give the spell rounds or upkeep", "the spell does not last")
	}
	s.Name = cmp.Or(s.Name, "the spell")
	return s, err
}

func partField(i int) string { return fmt.Sprintf("spell.parts[%d].", i) }

func (s *Spell) checkListed() error {
	switch {
	case s.School == "":
		return magic.Refuse(magic.Invalid, "spell.school", "use one of "+strings.Join(s.School.Words(), ", "), "it is required")
	case s.Level == 0:
		return magic.Refuse(magic.Invalid, "spell.level", "use 1 to 7", "it is required")
	}
	return nil
}

// maxParts is far more than any caster could pass a test for.
const maxParts = 20

// combine derives a custom spell's school, level and cost from its parts.
func (s *Spell) combine() error {
	switch {
	case len(s.Parts) > maxParts:
		return magic.Refuse(magic.TooLarge, "spell.parts", "use fewer", "there are more than %d", maxParts)
	case s.Effect != Effect{} || s.Form != "" || s.Size != 0 || s.AlsoSchool != "":
		return magic.Refuse(magic.Invalid, "spell.parts", "move the spell's own effect and form into a part", "a spell with parts has no others")
	}
	var top *Part
	cost := 0
	for i := range s.Parts {
		p := &s.Parts[i]
		form := cmp.Or(p.FormCost, p.Form.Cost(p.Size))
		if form == 0 {
			return magic.Refuse(magic.Invalid, partField(i)+"formCost", "ask the game master for one", "a %s has no standard cost", p.Form)
		}
		cost += p.Cost + form
		if top == nil || p.Level > top.Level || p.Level == top.Level && p.School == s.School {
			top = p
		}
	}
	level := top.Level + len(s.Parts) - 1
	switch {
	case s.School != "" && s.School != top.School:
		return magic.Refuse(magic.Invalid, "spell.school", "leave it out", "the highest part is %s", top.School)
	case s.Level != 0 && s.Level != level:
		return magic.Refuse(magic.Invalid, "spell.level", "leave it out", "the parts make it %d", level)
	case s.Cost != 0 && s.Cost != cost:
		return magic.Refuse(magic.Invalid, "spell.cost", "leave it out", "the parts make it %d", cost)
	}
	s.School, s.Level, s.Cost, s.Unconventional = top.School, level, cost, true
	return nil
}

// settle checks a part, and fills in what it implies. Field ends with a dot.
func (p *Part) settle(field string) error {
	for _, word := range [...]*string{&p.Condition, &p.Variant, &p.Cure, &p.Only, &p.Pool} {
		*word = strings.ToLower(strings.TrimSpace(*word))
	}
	if p.Summon != "" {
		p.Form = cmp.Or(p.Form, Self)
	}
	for _, idle := range [...]struct {
		is         bool
		key, needs string
	}{
		{p.Size > 0 && !p.Form.sized(), "size", "a ball, beam, chain, cone, pulse, rune or wall"},
		{p.Type != "" && p.Damage == nil, "type", "damage"},
		{p.Absorb && p.Damage == nil && p.Drain == nil && p.Condition != Sapped, "absorb", "damage, a drain or the condition sapped"},
		{p.Pool != "" && (p.Heal == nil) == (p.Drain == nil), "pool", "either heal or drain"},
		{p.Opposed && p.Test == "" && p.Summon == "", "opposed", "a test or a summon"},
		{p.Variant != "" && p.Condition == "", "variant", "a condition"},
		{p.Strength != 0 && p.Condition == "" && p.Summon == "" && p.Cure == "" && p.Note == "", "strength", "a condition, a cure, a note or a summon"},
		{p.TestModifier != 0 && p.Test == "", "testModifier", "a test"},
		{p.Test != "" && p.Form == Self, "test", "a form other than self"},
		{p.SummonWillpower > 0 && p.Summon == "", "summonWillpower", "a summon"},
		{p.Recall != "" && p.Form != Self, "recall", "the form self"},
		{p.Summon != "" && p.Form != Self, "summon", "the form self"},
	} {
		if idle.is {
			return magic.Refuse(magic.Invalid, field+idle.key, "leave it out", "it applies only to a spell with %s", idle.needs)
		}
	}
	if p.Damage != nil {
		p.Type = cmp.Or(p.Type, Magic)
	}
	return cmp.Or(p.checkAmounts(field), p.settleVariant(field))
}

func (p *Part) checkAmounts(field string) error {
	for i, amount := range p.amounts() {
		if *amount == nil {
			continue
		}
		key := field + [...]string{"damage", "heal", "drain"}[i]
		switch _, hi, bounded := (*amount).Bounds(); {
		case !bounded || hi > magic.MaxPoints/2 || len((*amount).Variables()) > 0:
			return magic.Refuse(magic.Invalid, key, "use a number, or plain dice such as 2d6", "the dice must have a maximum")
		case hi < 0:
			return magic.Refuse(magic.Invalid, key, "use 0 or more", "%v is negative", *amount)
		}
	}
	if p.Pool == "" {
		return nil
	}
	pools := []string{Health, Magicka, Stamina}
	i, err := magic.Match(field+"pool", p.Pool, pools)
	p.Pool = pools[max(i, 0)]
	return err
}

func (p *Part) settleVariant(field string) error {
	var variants []string
	switch p.Condition {
	case Fortified, Sapped, Bolstered:
		variants = Strength.Words()
	case Armored, Shielded, Resistant, Weakened:
		variants, p.Variant = Physical.Words(), cmp.Or(p.Variant, string(Physical))
	case ConjuredArmor:
		variants, p.Variant = []string{"body", "head", "arm", "leg"}, cmp.Or(p.Variant, "body")
	default:
		return nil
	}
	i, err := magic.Match(field+"variant", p.Variant, variants)
	if err == nil {
		p.Variant = variants[i]
	}
	return err
}

// any reports whether one of a settled spell's parts is of some kind.
func (s *Spell) any(is func(*Part) bool) bool {
	for i := range s.Parts {
		if is(&s.Parts[i]) {
			return true
		}
	}
	return false
}

func (s *Spell) hasForm(f Form) bool { return s.any(func(p *Part) bool { return p.Form == f }) }

func (s *Spell) hostile() bool {
	return s.Attack || s.any(func(p *Part) bool {
		return p.Damage != nil || p.Test != "" || p.Drain != nil || slices.Contains([]string{Weakened, "charmed", "soul trapped"}, p.Condition)
	})
}

// marks reports whether the spell marks a place, which stays marked until it is forgotten.
func (s *Spell) marks() bool { return s.any(func(p *Part) bool { return p.Condition == marked }) }
