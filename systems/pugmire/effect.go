package pugmire

import (
	"cmp"
	"sync"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

var d20 = sync.OnceValue(func() *dice.Expr { return dice.D(1, 20) })

// missed is the Save of a target that the spell never reaches.
var missed = magic.Save{Avoided: true}

// aim decides whom a spell reaches at all. Its effects share one.
type aim struct {
	touch        *touch
	sparesCaster bool
	blocked      bool // the area starts at the caster and stops at obstructions
	cover        bool // cover may protect
}

func (a *aim) reaches(t *magic.Actor) bool {
	switch {
	case t.Self:
		return !a.sparesCaster
	case a.blocked && t.Unseen, !a.touch.lands(t):
		return false
	}
	return !a.cover || !t.Covered || t.Choose(coverChoice) == "no"
}

type effect struct {
	Effect
	*aim
	roll       *dice.Expr
	label      string // of the roll
	test       string // the name of the test
	difficulty int
	need       int  // the lowest total that passes
	lasting    bool // the spell lasts, and its conditions end with it
}

func (r Rules) effects(s *Spell, difficulty int, contact *touch) []magic.Effect {
	a := &aim{contact, s.sparesCaster(), s.FromCaster && !s.Fills, s.Shape.Kind != "" && !s.Fills && !s.Helpful}
	need := difficulty
	if r.TiesFail {
		need++
	}
	var effects []magic.Effect
	for _, e := range s.Effects {
		e.DamageType, e.Condition, e.PassCondition = lower(e.DamageType), lower(e.Condition), lower(e.PassCondition)
		label := "damage"
		if e.Heal != nil {
			label = "healing"
		}
		effects = append(effects, &effect{e, a, cmp.Or(e.Damage, e.Heal), label, string(e.Test) + " test", difficulty, need, s.Turns > 0 || s.Permanent})
	}
	return effects
}

func (e *effect) Share(c *magic.Cast) int {
	if e.roll == nil {
		return 0
	}
	return c.Dice.Total(e.label, e.roll)
}

func (e *effect) Resist(c *magic.Cast, t *magic.Actor) magic.Save {
	if !e.reaches(t) {
		return missed
	} else if e.Test == "" {
		return magic.Save{}
	}
	modifier := sheetOf(t).modifier(e.Test)
	total := modifier + c.Dice.Classify(e.test, d20(), func(face int) int {
		if face+modifier >= e.need {
			return 1
		}
		return 0
	})
	passed := total >= e.need
	t.Tested(e.test, total, e.difficulty, magic.GradeOf(passed))
	return magic.Save{Grade: magic.GradeOf(passed), Avoided: passed}
}

func (e *effect) Apply(c *magic.Cast, t *magic.Actor, n int) bool {
	if t.Save == missed {
		return false
	}
	condition, text := e.Condition, e.Text
	loss := magic.Loss{N: n, Type: e.DamageType}
	if t.Save.Avoided {
		condition, text = e.PassCondition, e.PassText
		switch e.OnPass {
		case Half:
			n /= 2
		case Full:
		default:
			n = 0
		}
	}
	if e.Heal != nil {
		t.Heal("", n)
	} else {
		t.Step(&loss, e.test, n)
		t.Lose(loss)
	}
	if condition != "" {
		e.inflict(c, t, condition)
	}
	if text != "" {
		t.Note("effect", 0, text)
	}
	return !t.Save.Avoided || n > 0 || condition != "" || text != ""
}

func (e *effect) inflict(c *magic.Cast, t *magic.Actor, name string) {
	cond := magic.Condition{Name: name}
	if e.Turns != 0 {
		if cond.Timer = (magic.Timer{Turns: c.Dice.Quantity("turns", e.Turns), At: magic.AtTurnEnd}); cond.Timer.Turns == 0 {
			return
		}
	}
	if e.lasting {
		cond.Spell = c.Ref()
	}
	t.Inflict(cond)
}
