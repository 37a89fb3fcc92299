package srd

import (
	"cmp"
	"sync"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// A Roll is an amount that grows with the slot. Its dice are all of one size, so that a critical hit can double them.
// In a request or a file, its Dice alone can stand for it.
type Roll struct {
	Dice     dice.Quantity `json:"dice,omitempty" bare:"true" maximum:"11000" doc:"Such as 8d6, 1d4+1 or 70"`
	More     dice.Quantity `json:"more,omitempty" maximum:"2000" doc:"Added for each level, such as 1d6 or 10"`
	Every    int           `json:"every,omitempty" maximum:"9" doc:"More is added only for every so many levels"`
	Most     int           `json:"most,omitempty" doc:"The most that its fixed part grows to"`
	Modifier bool          `json:"modifier,omitempty" doc:"The spellcasting modifier is added"`
	Type     DamageType    `json:"type,omitempty" doc:"The type of damage"`
}

// Validate refuses dice that are too many, or of two sizes.
func (r Roll) Validate() error {
	base, more := sumOf(r.Dice), sumOf(r.More)
	return cmp.Or(
		magic.RefuseIf(more.n > 10, "more", "use up to 10", "it has too many dice"),
		magic.RefuseIf(base.n > 0 && more.n > 0 && base.sides != more.sides, "more", "use one size", "its dice are of another size"),
	)
}

// A sum is n dice and a fixed part. It can grow past the limits of a [dice.Quantity].
type sum struct{ n, sides, plus int }

func sumOf(q dice.Quantity) (s sum) {
	s.n, s.sides, s.plus = q.Parts()
	return s
}

// maxSteps is the most times that a Roll grows. With the limits on its dice, it keeps a total below pair.
const (
	maxSteps = 10
	pair     = 1 << 15
)

// A scale is a Roll as one caster makes it, by the number of levels that it has grown.
type scale [maxSteps + 1]sum

func (r *Roll) scale(modifier int) *scale {
	if r == nil {
		return nil
	}
	base, more := sumOf(r.Dice), sumOf(r.More)
	var s scale
	for steps := range s {
		times := steps / max(r.Every, 1)
		plus := min(base.plus+times*more.plus, cmp.Or(r.Most, pair))
		s[steps] = sum{base.n + times*more.n, max(base.sides, more.sides), plus + modifier*oneIf(r.Modifier)}
	}
	return &s
}

func (s sum) most() int { return max(s.n*s.sides+s.plus, 0) }

func (s sum) roll(r *dice.Roller, label string) int {
	if s.n == 0 {
		return s.most()
	}
	return max(r.Total(label, diceOf(s.n, s.sides))+s.plus, 0)
}

// madeDice keeps each expression, since one works out its distribution only once.
var madeDice sync.Map

func diceOf(n, sides int) *dice.Expr {
	key := n<<8 | sides
	made, ok := madeDice.Load(key)
	if !ok {
		made, _ = madeDice.LoadOrStore(key, dice.D(n, sides))
	}
	e, _ := made.(*dice.Expr)
	return e
}

// d20s holds the roll with disadvantage, with neither, and with advantage.
var d20s = sync.OnceValue(func() [3]*dice.Expr {
	return [3]*dice.Expr{dice.MustParse("2d20kl1"), dice.D(1, 20), dice.MustParse("2d20kh1")}
})

// A test is a roll of a d20 against a number.
type test struct {
	name                    string
	bonus, need             int
	advantage, disadvantage bool
	luck                    flags // of which only blessed and baned are read
	exact                   bool  // the rule reads the total, and not only the grade
}

// roll returns the total, and a grade that is critical for a natural 1 or 20 if those matter.
func (t test) roll(r *dice.Roller, naturals bool) (total int, grade magic.Grade) {
	e, extra := d20s()[1+oneIf(t.advantage)-oneIf(t.disadvantage)], t.luck&(blessed|baned) != 0
	natural := r.Classify(t.name, e, func(face int) int {
		if t.exact || extra || naturals && (face == 1 || face == 20) {
			return face
		}
		return -oneIf(face+t.bonus >= t.need)
	})
	total = natural + t.bonus
	if t.luck&blessed != 0 {
		total += r.Die("bless", 4)
	}
	if t.luck&baned != 0 {
		total -= r.Die("bane", 4)
	}
	switch {
	case naturals && natural == 1:
		return total, magic.CriticalFailure
	case naturals && natural == 20:
		return total, magic.CriticalSuccess
	}
	return total, magic.GradeOf(total >= t.need)
}

// make rolls a save or a check. If it just fails, a creature with the named condition spends that to add a d4.
func (t test) make(a *magic.Actor, help string) bool {
	t.exact = a.State.Has(help)
	total, grade := t.roll(a.Dice(), false)
	if t.exact && total < t.need && total+4 >= t.need {
		total += a.Dice().Die(help, 4)
		grade = magic.GradeOf(total >= t.need)
		a.Cure(help)
	}
	a.Tested(t.name, total, t.need, grade)
	return grade.Passed()
}

var saveNames = [...]string{"Strength save", "Dexterity save", "Constitution save", "Intelligence save", "Wisdom save", "Charisma save"}

// saving adds the creature's own part to a test, and reports whether its conditions fail it outright.
func (c *creature) saving(state *magic.State, ability Ability, t test) (_ test, doomed bool) {
	i, has := ability.index(), traitsOf(state)
	t.name, t.luck = saveNames[i], has.flags
	t.bonus += c.saves[i] + has.saves + has.rolls + c.dulled(has, ability)
	if ability == Dexterity {
		t.bonus += has.dodge
	}
	t.advantage = t.advantage || has.good&(1<<i) != 0
	t.disadvantage = t.disadvantage || has.bad&(1<<i) != 0
	return t, has.flags&helpless != 0 && (ability == Strength || ability == Dexterity)
}

// save makes a saving throw. The test brings the DC, and what the circumstances add.
func (c *creature) save(a *magic.Actor, ability Ability, t test) bool {
	t, doomed := c.saving(&a.State, ability, t)
	if doomed {
		a.Note("save", 0, "cannot move, and fails the "+t.name)
	} else if t.make(a, "resistance") {
		return true
	}
	if c.LegendaryResistance == 0 || a.State.Points(LegendaryResistance) == 0 || a.Choose(legendaryChoice) == "no" {
		return false
	}
	a.Lose(magic.Loss{Pool: LegendaryResistance, N: 1, Cause: magic.Payment})
	return true
}

// checking returns an ability check.
func (c *creature) checking(state *magic.State, ability Ability, dc int) test {
	has, bit := traitsOf(state), abilitySet(1)<<ability.index()
	return test{
		name: string(ability) + " check", bonus: c.modifier(ability) + has.rolls + c.dulled(has, ability), need: dc,
		advantage: has.goodChecks&bit != 0, disadvantage: has.badChecks&bit != 0,
	}
}

// dulled is what a roll loses when the score behind it has been brought down to 1.
func (c *creature) dulled(has traits, ability Ability) int {
	if has.flags&mindless == 0 || ability != Intelligence && ability != Charisma {
		return 0
	}
	return -5 - c.modifier(ability)
}
