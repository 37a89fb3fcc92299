package strain

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"

	"github.com/thaumkit/thaumkit/magic"
)

// given marks how much Strain an assistant gives.
const given = "given"

// assist is an assistant's part in a group casting: its check, cost, reach and effect.
type assist struct {
	die   *die
	bonus int
	dc    magic.Difficulty
	most  *int
	magic.Extent
}

func errNoGroupCasting(field string) error {
	return magic.Refuse(magic.Unable, field, "ask the game master", "the house rules forbid group casting")
}

func (cr *creature) planAssist(plan *magic.Plan, spell *Spell, casting *Casting) error {
	if cr.rules.NoGroupCasting {
		return errNoGroupCasting("spell")
	}
	bare := Spell{Name: spell.Name, Text: spell.Text, Homebrew: spell.Homebrew, Assist: true}
	if err := cmp.Or(
		misfit(!reflect.DeepEqual(*spell, bare), "spell.assist", "an assistant's roll has only a name and a text"),
		misfit(!reflect.DeepEqual(*casting, Casting{Give: casting.Give}), "casting", "an assistant's roll reads only give"),
	); err != nil {
		return err
	}
	a := &assist{&cr.die, cr.Mysticism, cr.die.difficulty("Mysticism", cr.Mysticism), casting.Give, magic.Extent{Text: "the main caster", Targets: 1, Friendly: true}}
	plan.Check, plan.Cost, plan.Area, plan.Effects = a, a, a, []magic.Effect{a}
	plan.Mishap, plan.Duration = magic.NoMishap{}, assisting{}
	plan.Timing = &magic.Timing{AnyTurn: true} // or none who acts after the main caster could help
	return nil
}

// Admit wants the main caster as the target.
func (a *assist) Admit(c *magic.Cast) error {
	if slices.Contains(c.Targets, c.Caster) {
		return magic.Refuse(magic.Unable, "targets", "choose the main caster", "%s cannot be their own assistant", c.Caster.Name)
	}
	if c.Caster.State.Has(assisted) {
		return magic.Refuse(magic.Unable, "caster", "wait for the next round", "%s has rolled to assist already", c.Caster.Name)
	}
	return a.Extent.Admit(c)
}

// assisted is the condition of an assistant who has had this round's roll.
const assisted = "has assisted"

// assisting is an instant that uses up the assistant's roll, if there are rounds to count.
type assisting struct{ magic.Span }

func (assisting) Reads() magic.Reads {
	return reading(magic.Reads{Conditions: func(c magic.Condition) bool { return c.Name == assisted }})
}

func (assisting) Start(c *magic.Cast, _ *magic.Active) bool {
	if c.Plan.Turn != "" {
		c.Caster.Inflict(magic.Condition{Name: assisted, Timer: magic.Timer{Turns: 1, At: magic.AtRoundEnd}})
	}
	return true
}

// Rate returns DC 10.
func (a *assist) Rate(*magic.Cast) (magic.Difficulty, error) { return a.dc, nil }

// Roll goes by the margin alone, since the chapter gives an assistant no criticals.
func (a *assist) Roll(c *magic.Cast) magic.Result {
	total := c.Dice.Total("mysticism", a.die.expr) + a.bonus
	margin := total - c.Difficulty.Value
	c.Mark(given, a.offer(c, max(margin, 0)/2))
	return magic.Result{Grade: magic.GradeOf(margin >= 0), TakesEffect: margin >= 0, Total: total, Margin: margin}
}

// offer returns how much the assistant gives, out of the most that the roll allows.
func (a *assist) offer(c *magic.Cast, most int) int {
	if a.most != nil {
		return min(most, *a.most)
	} else if most == 0 {
		return 0
	}
	choice := giveChoice
	choice.Options = choice.Options[:min(most+1, len(choice.Options))]
	if !c.Dice.Exploring() {
		choice.Prompt = "You may take up to " + strconv.Itoa(most) + " Strain for the main caster. How much?"
	}
	if i := slices.Index(choice.Options, c.Caster.Choose(choice)); i > 0 {
		return i - 1
	}
	return most
}

var noStrain = []magic.Amount{{Name: Strain}}

// Price is nothing until the roll is known.
func (*assist) Price(*magic.Cast) ([]magic.Amount, error) { return noStrain, nil }

// Settle charges what is given.
func (*assist) Settle(c *magic.Cast) { c.Charge(Strain, c.Marked(given), "given to the main caster") }

// Share returns what is given.
func (*assist) Share(c *magic.Cast) int { return c.Marked(given) }

// Resist allows no save.
func (*assist) Resist(*magic.Cast, *magic.Actor) magic.Save { return magic.Save{} }

// Apply adds to the main caster's aid.
func (*assist) Apply(_ *magic.Cast, t *magic.Actor, n int) bool {
	if n == 0 {
		return false
	}
	var casting magic.Active
	if i := slices.IndexFunc(t.State.Active, isCasting); i >= 0 {
		casting = t.State.Active[i]
	}
	setAid(t, t.State.Count(Aided)+n, &casting)
	return true
}

func isCasting(spell magic.Active) bool { return spell.Casting }

// setAid leaves n points of aid until the round ends. Aid toward a long casting
// lasts until the round that finishes it, and is lost with it.
func setAid(a *magic.Actor, n int, toward *magic.Active) {
	if n <= 0 {
		return
	}
	aid := magic.Condition{Name: Aided, Level: min(n, magic.MaxPoints), Timer: magic.Timer{Turns: 1, At: magic.AtRoundEnd}}
	if toward.Casting {
		aid.Timer.Turns, aid.Spell = 1+toward.Timer.Turns, magic.SpellRef{Caster: a.Name, ID: toward.ID}
	}
	a.CureFunc(func(c magic.Condition) bool { return c.Name == Aided && c.Spell != aid.Spell })
	a.Replace(aid)
}

func spendAid(a *magic.Actor, n int) {
	if left := a.State.Count(Aided) - n; left > 0 {
		setAid(a, left, new(magic.Active))
	} else {
		a.Cure(Aided)
	}
}
