package scene

import (
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// A brokenCasting is a long casting that a rule has ended, as when its caster is knocked out.
type brokenCasting struct {
	caster string
	spell  spell
	active magic.Active

	conditions []magic.Condition // the caster's, before it broke
}

// interruptBroken takes for each broken casting whatever an [Interrupt] would, and sets off what bursts.
func (st *step) interruptBroken() {
	for len(st.broken) > 0 && st.err == nil {
		b := st.broken[0]
		st.broken = st.broken[1:]
		caster := st.seat(b.caster)
		var r Ready
		first, _, err := st.prepare(caster, b.spell.Spell, b.spell.Casting)
		if b.spell.Finish == nil {
			if err == nil && b.active.Charges > 0 && first.Duration.Lasts().Bursts {
				st.burst(b)
			}
			continue
		}
		if err == nil {
			r.Plan, err = first.Follow(magic.Interrupt, b.active)
		}
		if st.excuse(err); err != nil || !caster.living() || costsNothing(r.Plan) {
			continue
		}
		st.seatCaster(&r, caster)
		r.State.Active = append(slices.Clip(r.State.Active), b.active)
		outcome, err := st.play(r.Plan, r.State, nil)
		if st.excuse(err); err == nil {
			// The rule that broke it has told of its end.
			outcome.Events = slices.DeleteFunc(outcome.Events, func(e magic.Event) bool { return e.Kind == magic.Ended && e.N == b.active.ID })
			st.conclude(&r, outcome, nil)
		}
	}
}

// burst puts a broken spell back as it was, to set it off.
func (st *step) burst(b brokenCasting) {
	s := st.unshare(b.caster)
	s.State.Active, s.Spells = append(s.State.Active, b.active), append(s.Spells, b.spell)
	for _, c := range b.conditions {
		if c.Spell == (magic.SpellRef{Caster: b.caster, ID: b.active.ID}) {
			s.State.Conditions = append(s.State.Conditions, c)
		}
	}
	st.setOff(b.caster, b.active.ID)
}

func costsNothing(p magic.Plan) bool {
	price, fixed := p.Cost.(magic.Fixed)
	return fixed && len(price) == 0 && p.Mishap == magic.Mishap(magic.NoMishap{})
}
