package magic

import (
	"slices"

	"github.com/thaumkit/thaumkit/dice"
)

// endure applies a row to the creature whose mishap it is, and lists what is left for the table.
// The conditions are left in f. The odds of one cast need them only if they come at once.
func (a *Actor) endure(f *suffered, atOnce bool) {
	if a.Cast.focus != nil {
		a.pinRead(&f.row)
	}
	c, before := a.Cast, a.State
	kept := !c.quiet || c.thorough
	var rolled MishapRow
	for i := -1; i < len(f.row.Also); i++ {
		part := &f.row
		if i >= 0 {
			part = &f.row.Also[i]
		}
		reach := &part.Reach
		for j := 0; j < len(reach.Kinds) && c.focus != nil; j++ {
			c.focus.Kind(reach.Kinds[j])
		}
		if reach.Who != "" || reach.Lingers.Unit != 0 || reach.Move != "" {
			rolled = *part
			part = &rolled
			a.spread(f, part, &before)
		}
		shares := (reach.Who == "" || reach.Who == Everyone) && reach.Lingers.Unit == 0 && reach.Beyond.IsZero() && a.is(reach.Kinds)
		if shares && !a.bear(f, part, &before, kept || atOnce) {
			if reach.Who == "" {
				return
			}
		} else if shares && reach.Move != "" && kept {
			f.Others = append(f.Others, MishapRow{Reach: Reach{Move: reach.Move, Far: part.Reach.Far, FarTimes: part.Reach.FarTimes}})
		}
	}
}

// pinRead pins each pool of which a row counts the points lost.
func (a *Actor) pinRead(row *MishapRow) {
	for _, changes := range [...][]Change{row.Lose, row.Gain} {
		for i := range changes {
			if ch := &changes[i]; ch.Same {
				a.pin(ch.Pool)
			}
		}
	}
	for i := range row.Also {
		a.pinRead(&row.Also[i])
	}
}

// bear applies one part to the creature, and reports whether its Test did not spare it.
func (a *Actor) bear(f *suffered, part *MishapRow, before *State, conditions bool) bool {
	if part.Test != "" {
		if f.Test, f.Grade = part.Test, a.test(part.Test); f.Grade == "" || f.Grade.Passed() {
			return false
		}
	}
	c, label := a.Cast, f.row.label()
	for i := range part.Lose {
		a.change(&part.Lose[i], -1, c.points(label, &part.Lose[i], before, &a.State), Backlash)
	}
	for i := range part.Gain {
		a.change(&part.Gain[i], +1, c.points(label, &part.Gain[i], before, &a.State), Backlash)
	}
	if slices.Contains(part.Conditions, Dead) {
		a.Inflict(Condition{Name: Dead})
	}
	if !conditions || c.quiet && len(part.Conditions) == 0 {
		return true
	}
	roll := c.Dice.Total
	if c.focus != nil && (!c.focus.Timers || !slices.ContainsFunc(part.Conditions, a.minds)) {
		roll = func(label string, e *dice.Expr) int {
			return c.Dice.Classify(label, e, func(total int) int { return min(max(total, 0), 1) })
		}
	}
	turns := c.turns(f.row.timeLabel(), part.Lasts, roll)
	for _, name := range part.Conditions {
		if name != Dead && turns >= 0 {
			f.Conditions = append(f.Conditions, Condition{Name: name, Timer: wholeRounds(turns)})
		}
	}
	return true
}

// minds reports whether a mishap's condition could make any difference to whoever asked for the cast.
func (a *Actor) minds(condition string) bool {
	on := a.Cast.focus
	return on == nil || on.Condition(condition) || slices.ContainsFunc(a.State.Active, func(spell Active) bool { return spell.brokenBy(condition) })
}

// spread lists a part among those that the table plays, and rolls into it the
// dice that are the same for all. What only bystanders would notice is
// rolled only in play; otherwise it is left to [MishapRow.Plan].
func (a *Actor) spread(f *suffered, part *MishapRow, before *State) {
	c, label, reach := a.Cast, f.row.label(), &part.Reach
	*part = MishapRow{Boon: f.Boon, Reach: *reach, Test: part.Test, Lose: part.Lose, Gain: part.Gain, Conditions: copied(part.Conditions), Lasts: part.Lasts}
	reach.Kinds = copied(reach.Kinds)
	lingers, roll := reach.Lingers.Unit != 0, c.Dice.Flavor
	shared := reach.Who == Everyone && !lingers
	if shared {
		roll = c.Dice.Total
	}
	rolls := !lingers && reach.Who != "" && (shared || !c.quiet)
	fix := func(changes []Change) (fixed []Change) {
		for _, ch := range changes {
			switch {
			case ch.Bill && ch.Pool == "":
				for _, due := range f.bill {
					fixed = append(fixed, Change{Pool: due.Name, N: due.N, Bill: true})
				}
				continue
			case ch.Same:
				ch.N, ch.Same = c.points(label, &ch, before, &a.State), false
			case ch.Dice != nil && rolls:
				ch.N, ch.Dice = min(ch.N, MaxPoints)+min(roll(label, ch.Dice), MaxPoints), nil
			}
			fixed = append(fixed, ch)
		}
		return fixed
	}
	part.Lose, part.Gain = fix(part.Lose), fix(part.Gain)
	if rolls && part.Lasts.Dice != nil && (!c.quiet || c.thorough || f.Actor != "") {
		part.Lasts = fixedTime(c.turns(f.row.timeLabel(), part.Lasts, roll))
	}
	if !c.quiet {
		if reach.Times != nil {
			reach.Within.N, reach.Times = reach.Within.N*float64(max(c.Dice.Flavor(label+" radius", reach.Times), 1)), nil
		}
		if reach.Lingers.Dice != nil {
			reach.Lingers = fixedTime(c.turns(f.row.timeLabel(), reach.Lingers, c.Dice.Flavor))
		}
	}
	if c.quiet && !c.thorough || reach.Who == "" && !lingers {
		return
	}
	if c.spreading[0] = *part; shared {
		c.spreading[0].Reach.Who = Others
	}
	if c.focus == nil || c.focus.Mishap(MishapReport{Actor: f.Actor, Others: c.spreading[:]}) {
		f.Others = append(f.Others, c.spreading[0])
	}
}

func fixedTime(turns int) Time { return Time{Dice: dice.Constant(max(turns, 0)), Unit: 1} }

// label names a row's dice.
func (row *MishapRow) label() string {
	if row.Boon {
		return "boon"
	}
	return "mishap"
}

// timeLabel names the dice for how long it lasts.
func (row *MishapRow) timeLabel() string {
	if row.Boon {
		return "boon duration"
	}
	return "mishap duration"
}

func (a *Actor) test(name string) Grade {
	if t, ok := As[tester](a.Creature); ok {
		return t.Test(a, name)
	}
	return ""
}

// afflict gives the caster the mishaps' conditions. They come last, so they break the new spell too.
func (c *Cast) afflict() {
	for i := range c.mishaps {
		for _, cond := range c.mishaps[i].Conditions {
			if c.Caster.minds(cond.Name) {
				c.Caster.Inflict(cond)
			}
		}
	}
}

// turns rolls a time. It is 0 for no end, and negative for no time at all.
func (c *Cast) turns(label string, t Time, roll func(string, *dice.Expr) int) int {
	if t.Dice == nil {
		return 0
	}
	if len(t.Dice.Variables()) > 0 {
		t.Dice = t.Dice.Bind(map[string]int{"difficulty": c.Difficulty.Value})
	}
	turns := int64(min(roll(label, t.Dice), MaxPoints)) * int64(min(t.Unit, MaxPoints))
	if turns <= 0 {
		return -1
	}
	return int(min(turns, MaxPoints))
}

func wholeRounds(turns int) Timer {
	if turns == 0 {
		return Timer{}
	}
	return Timer{Turns: turns, At: AtSameStep}
}

// points rolls the size of a change, given the caster's state before the mishap and now.
func (c *Cast) points(label string, ch *Change, before, now *State) int {
	switch n := min(ch.N, MaxPoints); {
	case ch.Same:
		lost := before.Points(ch.Pool) - now.Points(ch.Pool)
		return max(lost, -lost) // a pool may be one that rises
	case ch.Dice != nil && !ch.All:
		return n + min(c.Dice.Total(label, ch.Dice), MaxPoints)
	default:
		return n
	}
}

// change takes n points from the creature, or gives them.
func (a *Actor) change(ch *Change, sign, n int, cause Cause) {
	if ch.All && !ch.Max && sign < 0 { // its size is the pool's value, which a defense or a check may read
		a.pin(ch.Pool)
	}
	p, tracked := a.State.Pool(ch.Pool)
	switch {
	case ch.All && (ch.Max || sign > 0 && !p.Rises):
		n = p.Max
	case ch.All && sign < 0 && p.Rises:
		n = p.Max - p.Value
	case ch.All:
		n = p.Value
	}
	if ch.All || ch.Bill {
		cause = Backlash
	}
	switch {
	case ch.Max && tracked:
		a.Resize(ch.Pool, sign*max(n, 0))
	case sign < 0:
		a.Lose(Loss{Pool: ch.Pool, N: n, Cause: cause, Type: ch.Type})
	default:
		a.Heal(ch.Pool, n)
	}
}
