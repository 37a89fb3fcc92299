package srd

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/thaumkit/thaumkit/magic"
)

// The pools. A sheet has only those that it has some of. Spell slots are
// "slot1" to "slot9", a warlock's arcanums "arcanum6" to "arcanum9", and the
// daily uses of an innate spell have the spell's name.
const (
	HitPoints           = "hitPoints"
	HitDice             = "hitDice"
	PactSlots           = "pactSlots"
	LegendaryResistance = "legendaryResistance"

	// In an encounter, a creature has one of each a turn.
	Action      = "action"
	BonusAction = "bonusAction"
	Reaction    = "reaction"
)

// A Caster is a character sheet or a monster's statistics, for casters and targets alike.
type Caster struct {
	Class      Class         `json:"class,omitempty" doc:"The first class, which gives the save proficiencies; left out for most monsters"`
	Level      int           `json:"level,omitempty" minimum:"1" maximum:"20" doc:"In that class; 1 if left out"`
	Multiclass map[Class]int `json:"multiclass,omitempty" minimum:"1" maximum:"19" doc:"The levels in other classes"`
	Monster    bool          `json:"monster,omitempty" doc:"It has a class, but dies at 0 hit points as one with none does, and has no limit on its spells"`

	Strength     int `json:"strength,omitempty" minimum:"1" maximum:"30" doc:"The score; 10 if left out"`
	Dexterity    int `json:"dexterity,omitempty" minimum:"1" maximum:"30" doc:"The score; 10 if left out"`
	Constitution int `json:"constitution,omitempty" minimum:"1" maximum:"30" doc:"The score; 10 if left out"`
	Intelligence int `json:"intelligence,omitempty" minimum:"1" maximum:"30" doc:"The score; 10 if left out"`
	Wisdom       int `json:"wisdom,omitempty" minimum:"1" maximum:"30" doc:"The score; 10 if left out"`
	Charisma     int `json:"charisma,omitempty" minimum:"1" maximum:"30" doc:"The score; 10 if left out"`

	HitPoints  int             `json:"hitPoints,omitempty" maximum:"1000000" doc:"The maximum; not tracked if left out"`
	ArmorClass int             `json:"armorClass,omitempty" maximum:"100" doc:"10 + Dexterity if left out"`
	Type       Type            `json:"type,omitempty" doc:"Humanoid if left out"`
	Tags       []Tag           `json:"tags,omitempty" doc:"Other facts that some spells ask for"`
	Saves      map[Ability]int `json:"saves,omitempty" minimum:"-100" maximum:"100" doc:"Whole bonuses; any other is the modifier, with proficiency if the class has it"`

	Resistances         []Defense `json:"resistances,omitempty" doc:"Damage that is halved"`
	Immunities          []Defense `json:"immunities,omitempty" doc:"Damage and conditions that are ignored"`
	Vulnerabilities     []Defense `json:"vulnerabilities,omitempty" doc:"Damage that is doubled"`
	MagicResistance     bool      `json:"magicResistance,omitempty" doc:"Advantage on saves against spells"`
	MagicImmunity       int       `json:"magicImmunity,omitempty" maximum:"9" doc:"Others' spells of this level or lower do nothing to it"`
	LegendaryResistance int       `json:"legendaryResistance,omitempty" maximum:"100" doc:"How many failed saves a day it can turn into successes"`
	Evasion             bool      `json:"evasion,omitempty" doc:"A Dexterity save for half damage leaves none if passed, and half if failed"`

	Known    []string       `json:"known,omitzero" doc:"Cantrips, and the spells known or in the spellbook; the class's whole list if left out"`
	Prepared []string       `json:"prepared,omitzero" doc:"For a class that prepares spells; all that are known if left out"`
	Extra    []string       `json:"extra,omitempty" doc:"Spells that are always ready and need not be on the class's list, such as a domain's"`
	Innate   map[string]int `json:"innate,omitempty" doc:"Spells cast with no slot, and how many times a day; 0 for at will"`
	Waives   []Component    `json:"waives,omitempty" doc:"Components that its spells do not need"`

	Slots        []int   `json:"slots,omitempty" maximum:"100" doc:"The slots of each level from the 1st, in place of those that its classes give"`
	SpellAbility Ability `json:"spellAbility,omitempty" doc:"In place of the class's; Charisma for a creature with no class"`
	SaveDC       int     `json:"saveDC,omitempty" maximum:"100" doc:"In place of 8 + proficiency + the modifier"`
	SpellAttack  int     `json:"spellAttack,omitempty" maximum:"100" doc:"In place of proficiency + the modifier"`
}

// Validate refuses a sheet whose parts do not fit together.
func (c Caster) Validate() error {
	return cmp.Or(
		magic.RefuseIf(len(c.Multiclass) > 0 && c.Class == "", "class", "add it", "a multiclass sheet needs a first class"),
		magic.RefuseIf(c.Multiclass[c.Class] > 0, "multiclass", "give that class's level as level", "it repeats the first class"),
		magic.RefuseIf(c.totalLevel() > 20, "multiclass", "lower them", "the levels come to more than 20"),
		magic.RefuseIf(len(c.Slots) > 9, "slots", "shorten it", "there are only nine levels of slot"),
		magic.RefuseIf(slices.ContainsFunc([]string{HitPoints, HitDice, Action, Reaction, ""}, func(pool string) bool { return c.Innate[pool] > 0 }),
			"innate", "use the names of spells", "one of its keys is not a spell"),
	)
}

// Fresh returns the creature at full strength.
func (c Caster) Fresh() magic.State {
	var state magic.State
	add := func(name string, n int) {
		if n > 0 {
			state.Pools = append(state.Pools, magic.Full(name, n))
		}
	}
	add(HitPoints, c.HitPoints)
	for _, s := range c.slots() {
		add(s.pool, s.count)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Innate)) {
		add(name, c.Innate[name])
	}
	add(LegendaryResistance, c.LegendaryResistance)
	if c.HitPoints > 0 && c.character() {
		add(HitDice, c.totalLevel())
	}
	return state
}

func (c *Caster) character() bool { return c.Class != "" && !c.Monster }

func (c *Caster) totalLevel() int {
	level := max(c.Level, 1)
	for _, n := range c.Multiclass {
		level += n
	}
	return level
}

func (c *Caster) proficiency() int { return 2 + (c.totalLevel()-1)/4 }

func (c *Caster) score(a Ability) int {
	return cmp.Or([]int{c.Strength, c.Dexterity, c.Constitution, c.Intelligence, c.Wisdom, c.Charisma}[a.index()], 10)
}

func (c *Caster) modifier(a Ability) int { return c.score(a)/2 - 5 }

func (c *Caster) saveBonus(a Ability) int {
	if bonus, ok := c.Saves[a]; ok {
		return bonus
	}
	if saves := classes[c.Class].saves; c.character() && slices.Contains(saves[:], a) {
		return c.modifier(a) + c.proficiency()
	}
	return c.modifier(a)
}

// careers lists the classes, with the first one first.
func (c *Caster) careers() (all []career) {
	if c.Class != "" {
		all = append(all, career{c.Class, classes[c.Class], min(max(c.Level, 1), 20)})
	}
	for _, name := range slices.Sorted(maps.Keys(c.Multiclass)) {
		all = append(all, career{name, classes[name], min(max(c.Multiclass[name], 1), 20)})
	}
	return all
}

// A slot is a pool that can pay for a spell of some level.
type slot struct {
	pool         string // empty if nothing is paid
	level, count int
	arcanum      bool // it takes only a warlock's spell of just its level
}

// slots lists the sheet's, lowest first. Pact slots come before others of their level, as they are regained sooner.
func (c *Caster) slots() (all []slot) {
	var counts []int
	shared, casters := 0, 0
	for _, k := range c.careers() {
		if own := k.slots(); own != nil {
			counts, shared, casters = own, shared+k.level/k.pace, casters+1
		}
		if k.name == Warlock {
			all = append(all, slot{pool: PactSlots, level: min(k.highest(), 5), count: reached(k.level, 1, 2, 11, 17)})
			for level := 6; level <= k.highest(); level++ {
				all = append(all, slot{"arcanum" + strconv.Itoa(level), level, 1, true})
			}
		}
	}
	if casters > 1 {
		counts = slotsAt[min(shared, 20)]
	}
	if len(c.Slots) > 0 {
		counts = c.Slots
	}
	for i, n := range counts {
		if n > 0 {
			all = append(all, slot{pool: "slot" + strconv.Itoa(i+1), level: i + 1, count: n})
		}
	}
	slices.SortStableFunc(all, func(a, b slot) int { return a.level - b.level })
	return all
}

// career returns the class through which the spell is cast, or says why there is none.
func (c *Caster) career(s *Spell, k *Casting) (career, error) {
	refusal := magic.Refuse(magic.Unable, "caster.class", "choose another spell, or list it under the caster's extra or innate spells",
		"%s is not on the list of a class that the caster has", s.Name)
	has := func(list []string) bool { return magic.Find(s.Name, list) >= 0 }
	extra := has(c.Extra)
	for _, own := range c.careers() {
		prepares := own.known == nil && s.Level > 0
		switch {
		case k.Class != "" && k.Class != own.name, own.ability == "" && c.SpellAbility == "":
		case !extra && len(s.Classes) > 0 && !slices.Contains(s.Classes, own.name):
		case s.Level > own.highest() && len(c.Slots) == 0:
			refusal = magic.Refuse(magic.Unable, "caster.level", "choose a lower spell",
				"%s is of level %d, and a level %d %s has no such slot", s.Name, s.Level, own.level, own.name)
		case k.Ritual && !own.rituals:
			refusal = magic.Refuse(magic.Unable, "casting.ritual", leaveOut, "a %s casts no rituals", own.name)
		case extra, prepares && has(c.Prepared):
			return own, nil
		case !has(c.Known) && (c.Known != nil || c.Monster && len(c.Extra) > 0):
			refusal = magic.Refuse(magic.Unable, "caster.known", "add it, or choose a spell that is known", "the caster does not know %s", s.Name)
		case prepares && c.Prepared != nil && !(k.Ritual && own.name == Wizard):
			refusal = magic.Refuse(magic.Unable, "caster.prepared", "add it, or choose a spell that is prepared", "%s is not prepared", s.Name)
		default:
			return own, nil
		}
	}
	return career{}, refusal
}

// checkLists refuses a character who knows or has prepared more spells than the classes allow.
func (c *Caster) checkLists() error {
	if !c.character() || len(c.Known)+len(c.Prepared) == 0 {
		return nil
	}
	var cantrips, known, prepared int
	for _, k := range c.careers() {
		if k.cantrips > 0 {
			cantrips += k.cantrips + reached(k.level, 4, 10)
		}
		if k.known != nil {
			known += k.known[k.level-1] + max(k.highest()-5, 0)*oneIf(k.name == Warlock)
		} else if k.slots() != nil {
			prepared += max(k.level/k.pace+c.modifier(k.ability), 1)
		}
	}
	if prepared > 0 {
		known = magic.MaxScore // a spellbook has no limit
	}
	// A spell that the book lacks has no known level, and is not counted.
	spells, listed := book()
	count := func(names []string, cantrip bool) (n int) {
		for _, name := range names {
			if i := magic.Find(name, listed); i >= 0 && (spells[i].Level == 0) == cantrip {
				n++
			}
		}
		return n
	}
	limit := func(field, what string, n, most int) error {
		if n <= most {
			return nil
		}
		return magic.Refuse(magic.TooLarge, "caster."+field, "move any that a feature grants to extra", "it has %d %s, and the limit is %d", n, what, most)
	}
	return cmp.Or(limit("known", "cantrips", count(c.Known, true), cantrips), limit("known", "spells", count(c.Known, false), known),
		limit("prepared", "spells", count(c.Prepared, false), prepared))
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
