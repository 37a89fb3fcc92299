package magica

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// A Trait is one of a school's tags.
type Trait string

// The traits. A school has one branch, one way to aim, and any of the rest.
const (
	Magica Trait = "magica" // the branch paid in Will
	Malika Trait = "malika" // the branch paid in Fortitude

	Action   Trait = "action"   // cast with an action, as is a school with neither this nor Reaction
	Reaction Trait = "reaction" // cast in answer to a trigger, with no action

	Self   Trait = "self"   // aimed at the caster
	Attack Trait = "attack" // aimed at one target, who may dodge but has no save
	Line   Trait = "line"   // aimed along a line of School.Size inches
	Sphere Trait = "sphere" // aimed at a point, with a radius of School.Size inches
	Target Trait = "target" // aimed at any chosen targets

	HLT    Trait = "hlt"    // deals 1 Health damage, and any save is Fortitude
	SAN    Trait = "san"    // deals 1 Sanity damage, and any save is Will
	Effect Trait = "effect" // lasts, for School.Turns or while it is maintained
)

// Words lists the traits.
func (Trait) Words() []string {
	return []string{"magica", "malika", "action", "reaction", "self", "attack", "line", "sphere", "target", "hlt", "san", "effect"}
}

// UnmarshalText reads a trait with or without its brackets, and each of the chapter's spellings of Magica.
func (t *Trait) UnmarshalText(text []byte) error {
	word := strings.ToLower(strings.Trim(string(text), "[] "))
	if *t = Trait(word); word == "magika" || word == "makica" {
		*t = Magica
	}
	return nil
}

// MaxTier is the highest tier.
const MaxTier = 5

// A School is one idea in magic, at five strengths.
type School struct {
	Name     string  `json:"name" required:"true" doc:"As sheets and spells name it"`
	Text     string  `json:"text,omitempty" doc:"What the school is for"`
	Homebrew bool    `json:"homebrew,omitempty" doc:"The book does not list it"`
	Traits   []Trait `json:"traits" required:"true" doc:"A branch, a way to aim, and any others"`

	Size       int    `json:"size,omitempty" doc:"A line's length or a sphere's radius, in inches"`
	Targets    int    `json:"targets,omitempty" doc:"The most targets; if left out, one for an attack and otherwise any number"`
	Save       Stat   `json:"save,omitempty" doc:"What targets save with, if the kind of damage does not decide it"`
	Helpful    bool   `json:"helpful,omitempty" doc:"Its conditions are boons, which call for no save and pass through wards"`
	DamageType string `json:"damageType,omitempty" doc:"Such as fire"`
	Turns      int    `json:"turns,omitempty" doc:"How many of the target's turns the effect lasts; maintained if left out"`

	Tiers []Tier `json:"tiers,omitempty" doc:"What each tier adds to those below it, from the first"`
}

// A Tier is what one tier of a [School] adds to those below it. Dice for
// Damage are rolled once for all targets, and any others for each.
type Tier struct {
	Text      string        `json:"text,omitempty" doc:"What a spell of this tier does in all"`
	Damage    dice.Quantity `json:"damage,omitempty" maximum:"100" doc:"Extra damage"`
	Condition string        `json:"condition,omitempty" doc:"A condition that targets gain, such as ignited or slow"`
	Creates   string        `json:"creates,omitempty" doc:"What comes into being, in place of what lower tiers create"`
	Dazzles   bool          `json:"dazzles,omitempty" doc:"Targets with darkvision are blinded"`

	IgnitedDamage     dice.Quantity `json:"ignitedDamage,omitempty" maximum:"100" doc:"Extra damage that Ignited targets take from fire spells"`
	IgnitedVulnerable bool          `json:"ignitedVulnerable,omitempty" doc:"Ignited targets are vulnerable to fire"`

	Wards  dice.Quantity `json:"wards,omitempty" maximum:"100" doc:"Extra points of ward"`
	WardDC int           `json:"wardDC,omitempty" minimum:"2" maximum:"6" doc:"What a ward's save needs from this tier up; 6 until a tier says"`

	Heal     dice.Quantity `json:"heal,omitempty" maximum:"100" doc:"Extra Health restored"`
	HealEase int           `json:"healEase,omitempty" maximum:"4" doc:"If set, each point healed takes a Health check with the DC this much lower, and each failure costs 1 Sanity"`

	Everlasting bool `json:"everlasting,omitempty" doc:"It needs no upkeep and cannot unravel"`
}

func (s *School) is(t Trait) bool { return slices.Contains(s.Traits, t) }

func (s *School) count(traits ...Trait) (n int) {
	for _, t := range traits {
		if s.is(t) {
			n++
		}
	}
	return n
}

// points is one of a school's amounts, with what each tier adds to it.
type points [MaxTier]dice.Quantity

func (p *points) any() bool { return *p != points{} }

func (p *points) roll(c *magic.Cast, label string) int {
	if !p.any() {
		return 0
	}
	return c.Dice.Quantity(label, p[:]...)
}

// A total is what some tiers do between them. Its fields are those of a [Tier].
type total struct {
	Damage, IgnitedDamage, Wards, Heal      points
	WardDC, HealEase                        int
	Creates                                 string
	Dazzles, IgnitedVulnerable, Everlasting bool
}

// upTo adds up the tiers as far as the given one. Conditions are listed apart, as there may be several.
func (s *School) upTo(tier int) (sum total, conditions []string) {
	for i, t := range s.Tiers[:min(tier, len(s.Tiers))] {
		sum.Damage[i], sum.IgnitedDamage[i], sum.Wards[i], sum.Heal[i] = t.Damage, t.IgnitedDamage, t.Wards, t.Heal
		sum.WardDC, sum.HealEase, sum.Creates = cmp.Or(t.WardDC, sum.WardDC), cmp.Or(t.HealEase, sum.HealEase), cmp.Or(t.Creates, sum.Creates)
		sum.Dazzles, sum.IgnitedVulnerable, sum.Everlasting = sum.Dazzles || t.Dazzles, sum.IgnitedVulnerable || t.IgnitedVulnerable, sum.Everlasting || t.Everlasting
		if name := lower(t.Condition); name != "" && !slices.Contains(conditions, name) {
			conditions = append(conditions, name)
		}
	}
	return sum, conditions
}

func lower(word string) string { return strings.ToLower(strings.TrimSpace(word)) }

// saveStat returns what targets save with, or "" if they have no save.
func (s *School) saveStat() Stat {
	switch {
	case s.is(Attack) || s.is(Self):
		return ""
	case s.Save != "":
		return s.Save
	case s.is(HLT):
		return Fortitude
	case s.is(SAN):
		return Will
	}
	return ""
}

// Validate refuses a school whose traits and tiers do not fit together.
func (s School) Validate() error {
	top, conditions := s.upTo(MaxTier)
	area, damages := s.count(Line, Sphere) > 0, s.count(HLT, SAN) > 0
	afflicts := len(conditions) > 0 || top.Dazzles
	for _, rule := range []struct {
		broken                 bool
		field, problem, remedy string
	}{
		{s.count(Magica, Malika) != 1, "traits", "a school has one branch", "list either magica or malika"},
		{s.count(Self, Attack, Line, Sphere, Target) != 1, "traits", "a school has one way to aim", "list one of self, attack, line, sphere or target"},
		{len(s.Tiers) > MaxTier, "tiers", "a school has five tiers", "list fewer"},
		{area && s.Size == 0, "size", "a line or a sphere needs a size", "give it in inches"},
		{!area && s.Size > 0, "size", "only a line or a sphere has a size", "leave it out"},
		{s.Targets > 0 && s.count(Attack, Target) == 0, "targets", "this school does not choose targets", "leave it out"},
		{s.Save != "" && (s.Helpful || s.count(Attack, Self) > 0), "save", "this school allows no save", "leave it out"},
		{area && afflicts && !s.Helpful && s.saveStat() == "", "save", "those in a line or a sphere may save", "name a stat, or mark the school helpful"},
		{s.Helpful && (damages || s.is(Attack)), "helpful", "an attack or damage is no boon", "leave it out"},
		{!damages && (top.Damage.any() || s.DamageType != ""), "traits", "the school has damage of no kind", "add hlt or san"},
		{!s.is(Effect) && (afflicts || top.Wards.any() || top.Everlasting || s.Turns > 0), "traits", "the school has a lasting effect", "add effect"},
		{top.WardDC > 0 && !top.Wards.any(), "tiers", "there is a ward DC but no ward", "add wards"},
		{top.HealEase > 0 && !top.Heal.any(), "tiers", "there is a check for healing but no healing", "add heal"},
	} {
		if rule.broken {
			return magic.Refuse(magic.Invalid, rule.field, rule.remedy, "%s", rule.problem)
		}
	}
	return nil
}

func schoolNames(schools []School) []string {
	names := make([]string, len(schools))
	for i := range schools {
		names[i] = schools[i].Name
	}
	return names
}
