package forecast

import (
	"cmp"
	"slices"

	"github.com/thaumkit/thaumkit/internal/focus"
	"github.com/thaumkit/thaumkit/magic"
)

// A merger takes out of a state what the rules declare that they never read, so that states which play alike are equal.
type merger struct {
	magic.Reads
	caster string
	known  int // spells up to this ID were there before the first cast
	rounds int // that pass in all
	ahead  *foresight

	holder magic.State // the state at hand, kept here as the rules take its address
}

// matters reports whether a condition is read, is measured, or moves a pool. Its holder is nil if not known.
func (m *merger) matters(holder *magic.State, c *magic.Condition) bool {
	return c.Shift.N != 0 || c.Name == magic.Wound || slices.Contains(downed, c.Name) ||
		(m.Conditions(*c) || m.ahead.reaches(c.Name)) && (holder == nil || !m.Moot(holder, c))
}

// narrow has a job's endings leave out what the merger would take out of them, and the mishaps that are not played.
func (m *merger) narrow(j *job, caster magic.State, timed bool, played func(magic.MishapReport) bool) *focus.On[magic.MishapReport, magic.Ending] {
	read := map[string]bool{}
	m.ahead = j.later
	on := &focus.On[magic.MishapReport, magic.Ending]{
		Condition: func(name string) bool {
			is, known := read[name]
			if !known {
				breaks := func(a magic.Active) bool { return slices.Contains(a.BrokenBy, name) }
				is = m.Spells || m.matters(nil, &magic.Condition{Name: name}) || slices.ContainsFunc(caster.Active, breaks)
				read[name] = is
			}
			return is
		},
		Kind: j.later.reach, Mishap: played, Timers: timed || m.Spells, Rolls: timed || m.Spells,
	}
	j.ctx = focus.With(j.ctx, on)
	return on
}

// readsSpell reports whether the rules read a spell's record in a later cast, whatever it keeps up.
func (m *merger) readsSpell(a *magic.Active) bool {
	return a.Keep || a.Shift.N != 0 || a.Casting || (a.Hold != "" || a.Charges > 0 && !a.Delayed) && m.Held(a)
}

func byName(a, b magic.Condition) int { return cmp.Compare(a.Name, b.Name) }

// untimed is for the caster's state between two casts, where no time passes. Its conditions and spells overwrite those of room.
func (m *merger) untimed(s magic.State, room *magic.State) magic.State {
	if s = lasting(s); m.Spells || len(s.Conditions) == 0 && s.LastID == m.known {
		return s
	}
	m.holder, s.Conditions = s, room.Conditions[:0]
	for i := range m.holder.Conditions {
		if held := &m.holder.Conditions[i]; m.matters(&m.holder, held) {
			c := *held
			c.Timer = magic.Timer{Turns: min(c.Timer.Turns, 1)}
			s.Conditions = m.summed(s.Conditions, c)
		}
	}
	slices.SortStableFunc(s.Conditions, byName)
	spells := s.Active
	s.Active, s.LastID = room.Active[:0], m.known
	for i := range spells {
		a := &spells[i]
		if a.ID <= m.known {
			s.Active = append(s.Active, *a)
			continue
		}
		// IDs only fall, so none is met twice.
		keeps := m.readsSpell(a)
		for j := range s.Conditions {
			if ref := &s.Conditions[j].Spell; *ref == (magic.SpellRef{Caster: m.caster, ID: a.ID}) {
				ref.ID, keeps = s.LastID+1, true
			}
		}
		if keeps {
			s.LastID++
			s.Active = append(s.Active, bare(a, s.LastID))
		}
	}
	m.gather(&s)
	*room = s
	return s
}

// bare returns a spell's record with a new ID, and with nothing that only its own later moments read.
func bare(a *magic.Active, id int) magic.Active {
	return magic.Active{ID: id, Name: a.Name, Casting: a.Casting, Keep: a.Keep, Charges: a.Charges, Hold: a.Hold, BrokenBy: a.BrokenBy, Level: a.Level, Shift: a.Shift}
}

// still is for the caster's spells at a table where no time passes, given those that keep something up.
func (m *merger) still(spells []magic.Active, holding map[int]bool) (kept []magic.Active) {
	for i := range spells {
		switch a := &spells[i]; {
		case a.ID <= m.known:
			kept = append(kept, *a)
		case holding[a.ID] || m.readsSpell(a):
			kept = append(kept, bare(a, a.ID))
		}
	}
	return kept
}

// sums reports whether a condition is from these casts, and the rules read only the sum of such levels.
func (m *merger) sums(c *magic.Condition) bool {
	return c.Level > 0 && c.Shift.N == 0 && c.Spell.Caster == m.caster && c.Spell.ID > m.known && slices.Contains(m.Sums, c.Name)
}

// summed adds a condition to a list, or to the level of one in it where the rules read only the sum.
func (m *merger) summed(all []magic.Condition, c magic.Condition) []magic.Condition {
	for i := 0; i < len(all) && m.sums(&c); i++ {
		if d := &all[i]; d.Name == c.Name && d.Kind == c.Kind && slices.Equal(d.Marks, c.Marks) && m.sums(d) {
			d.Level = min(d.Level+c.Level, magic.MaxPoints)
			return all
		}
	}
	return append(all, c)
}

// gather ties each sum to the first of the new spells that are alike, as the rules end those all together.
func (m *merger) gather(s *magic.State) {
	for i := range s.Conditions {
		c := &s.Conditions[i]
		if spell, up := s.Spell(c.Spell.ID); up && m.sums(c) {
			first := slices.IndexFunc(s.Active, func(a magic.Active) bool { return a.ID > m.known && sameRecord(&a, &spell) })
			c.Spell.ID = s.Active[first].ID
		}
	}
}

func sameRecord(a, b *magic.Active) bool {
	return a.Name == b.Name && a.Casting == b.Casting && a.Keep == b.Keep && a.Charges == b.Charges && a.Hold == b.Hold &&
		a.Level == b.Level && a.Shift == b.Shift && slices.Equal(a.BrokenBy, b.BrokenBy)
}

// timed is for any actor's state as rounds pass, given its last spell before the first cast.
// The engine reads timers, and whatever a spell keeps up.
func (m *merger) timed(s magic.State, known int) magic.State {
	if m.Spells {
		return s
	}
	// A timer that cannot run out in time is put far off, where it stays.
	far := func(t *magic.Timer) bool { return t.Turns > m.rounds+2 && t.Turns != 2*m.rounds+4 }
	m.holder = s
	label := func(c *magic.Condition) bool { return c.Spell.ID == 0 && c.Then == "" && !m.matters(&m.holder, c) }
	changes := !slices.IsSortedFunc(s.Conditions, byName)
	for i := 0; i < len(s.Conditions) && !changes; i++ {
		changes = label(&s.Conditions[i]) || far(&s.Conditions[i].Timer)
	}
	if changes {
		s.Conditions = make([]magic.Condition, 0, len(s.Conditions))
		for i := range m.holder.Conditions {
			if c := &m.holder.Conditions[i]; !label(c) {
				s.Conditions = append(s.Conditions, *c)
			}
		}
		slices.SortStableFunc(s.Conditions, byName)
		for i := range s.Conditions {
			if t := &s.Conditions[i].Timer; far(t) {
				t.Turns = 2*m.rounds + 4
			}
		}
	}
	// Only a game master sets off a spell that is delayed for no set time.
	s.Active = only(s.Active, func(a magic.Active) bool { return !a.Delayed || a.Timer.Turns > 0 || a.ID <= known })
	s.LastID = known
	cloned := false
	for i := range s.Active {
		s.LastID = max(s.LastID, s.Active[i].ID)
		if a := s.Active[i]; far(&a.Timer) && !a.Casting || a.Renewals != 0 && !m.Renewals {
			if !cloned {
				s.Active, cloned = slices.Clone(s.Active), true
			}
			if far(&a.Timer) && !a.Casting {
				s.Active[i].Timer.Turns = 2*m.rounds + 4
			}
			if !m.Renewals {
				s.Active[i].Renewals = 0
			}
		}
	}
	return s
}
