package scene

import (
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// settle ends every effect whose spell has ended, and every spell that lasts
// only while its effects do. Each ending settles again.
func (st *step) settle() {
	st.interruptBroken()
	st.unsettled = false
	var kept map[magic.SpellRef]bool
	orphan := func(c magic.Condition) bool {
		if c.Spell.ID == 0 {
			return false
		}
		caster := st.seat(c.Spell.Caster)
		return caster == nil || caster.spell(c.Spell.ID) == nil
	}
	for i := 0; i < len(st.Seats) && st.err == nil; i++ {
		if s := st.Seats[i]; slices.ContainsFunc(s.State.Conditions, orphan) {
			st.cure(s.Name, "spell ends", orphan)
			return
		}
	}
	for _, s := range st.Seats {
		for i := range s.Spells {
			if sp := &s.Spells[i]; sp.WhileEffects && st.err == nil {
				if kept == nil {
					kept = st.keptUp()
				}
				if !kept[magic.SpellRef{Caster: s.Name, ID: sp.ID}] && !s.awaits(sp.ID) {
					st.end(s.Name, sp.ID, "nothing of it is left")
					return
				}
			}
		}
	}
}

// unsettles reports whether a change of state starts or ends a spell, or takes away an effect of one.
func unsettles(was, now *magic.State) bool {
	if !slices.EqualFunc(was.Active, now.Active, func(a, b magic.Active) bool { return a.ID == b.ID && a.Casting == b.Casting }) {
		return true
	}
	for i := range was.Conditions {
		ref := was.Conditions[i].Spell
		if ref.ID != 0 && (i >= len(now.Conditions) || now.Conditions[i].Spell != ref) {
			return true
		}
	}
	return false
}

// keptUp returns the spells that have an effect on someone, in a map that the next call reuses.
func (st *step) keptUp() map[magic.SpellRef]bool {
	if st.setting.kept == nil {
		st.setting.kept = map[magic.SpellRef]bool{}
	}
	kept := st.setting.kept
	clear(kept)
	for _, s := range st.Seats {
		for i := range s.State.Conditions {
			kept[s.State.Conditions[i].Spell] = true
		}
	}
	return kept
}
