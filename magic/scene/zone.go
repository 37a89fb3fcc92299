package scene

import (
	"slices"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// Cross says that an actor has entered or left a lasting area that was cast
// with no positions. On a map, [Move] sees to that.
type Cross struct {
	Actor  string `json:"actor"`
	Caster string `json:"caster"`
	Spell  string `json:"spell,omitempty"` // as for [Maintain]
	ID     int    `json:"id,omitempty"`
	Out    bool   `json:"out,omitempty"`
}

func (c Cross) apply(st *step) error {
	s, err := st.find("actor", c.Actor)
	if err != nil {
		return err
	}
	caster, active, err := findSpell(st.findCaster, "caster", c.Caster, c.Spell, c.ID)
	if err != nil {
		return err
	}
	sp := st.edit(caster.Name).spell(active.ID)
	if sp.Area != nil || sp.Zone == (magic.Zone{}) {
		return magic.Refuse(magic.Unable, "spell", "move the actor on the map instead", "%s is not a lasting area off the map", active.Name)
	}
	was, ref := slices.Contains(sp.Inside, s.Name), magic.SpellRef{Caster: caster.Name, ID: active.ID}
	if sp.Inside = without(sp.Inside, s.Name); c.Out {
		st.report(Event{Kind: Moved, Actor: s.Name, Text: s.Name + " leaves " + active.Name})
		if was && sp.Zone.Leave {
			st.letGo(ref, s.Name, leftArea)
		}
		return nil
	}
	sp.Inside = append(sp.Inside, s.Name)
	st.report(Event{Kind: Moved, Actor: s.Name, Text: s.Name + " enters " + active.Name})
	if !sp.Waits && (!was && sp.Zone.Enter || sp.Zone.Move) {
		st.enter(ref, s.Name, true)
	}
	return nil
}

// enter has an area act on an actor who has come into it, or else only near it.
func (st *step) enter(ref magic.SpellRef, name string, inside bool) {
	switch active, up := st.seat(ref.Caster).State.Spell(ref.ID); {
	case !up:
	case active.Charges == 0 && inside:
		st.takeBack(ref, name)
		st.trigger(ref, func(t *seat) bool { return t.Name == name })
		if sp := st.seat(ref.Caster).spell(ref.ID); sp != nil && sp.Zone.Leave && !st.inside(sp, st.seat(name)) {
			st.letGo(ref, name, leftArea) // it only passed through
		}
	case active.Charges > 0 && name != ref.Caster && st.seat(name).living():
		st.spring(ref, name, inside)
	}
}

const leftArea = "out of the area"

// letGo ends what a spell keeps up on an actor who has left its area or its range.
func (st *step) letGo(ref magic.SpellRef, name, why string) {
	for _, c := range st.seat(name).State.Conditions {
		if c.Spell == ref && slices.Contains(st.seat(ref.Caster).spell(ref.ID).Struck, name) {
			sp := st.edit(ref.Caster).spell(ref.ID)
			c.Spell, c.Timer.Of = magic.SpellRef{}, ""
			sp.Shed = append(slices.Clip(sp.Shed), shed{name, c})
		}
	}
	st.cure(name, why, func(c magic.Condition) bool { return c.Spell == ref })
}

// takeBack undoes letGo for one who returns before the area can act on it again.
func (st *step) takeBack(ref magic.SpellRef, name string) {
	all, own := st.seat(ref.Caster).spell(ref.ID).Shed, func(s shed) bool { return s.Actor == name }
	if !slices.ContainsFunc(all, own) {
		return
	}
	st.edit(ref.Caster).spell(ref.ID).Shed = slices.DeleteFunc(slices.Clone(all), own)
	st.act(name, "back in the area", nil, func(a *magic.Actor) error {
		for _, s := range all {
			if s.Condition.Spell = ref; own(s) {
				a.Inflict(s.Condition)
			}
		}
		return nil
	})
}

// unstruck reports whether an actor is one that the area may still act on this round.
func (sp *spell) unstruck(s *seat) bool { return s.living() && !slices.Contains(sp.Struck, s.Name) }

// without returns a copy of names that lacks one.
func without(names []string, name string) (rest []string) {
	for _, n := range names {
		if n != name {
			rest = append(rest, n)
		}
	}
	return rest
}

// zones yields the lasting areas that act again. The loop's body may end spells.
func (st *step) zones(yield func(magic.SpellRef, *spell) bool) {
	var refs []magic.SpellRef
	st.concerned(concern{zones: true}, func(place int) {
		s := st.Seats[place]
		for i := range s.Spells {
			if sp := &s.Spells[i]; sp.Zone != (magic.Zone{}) && !sp.Waits {
				refs = append(refs, magic.SpellRef{Caster: s.Name, ID: s.Spells[i].ID})
			}
		}
	})
	for _, ref := range refs {
		if sp := st.seat(ref.Caster).spell(ref.ID); sp != nil && !yield(ref, sp) {
			return
		}
	}
}

func (st *step) inside(sp *spell, s *seat) bool {
	if sp.Area == nil || s.At == nil {
		return slices.Contains(sp.Inside, s.Name)
	}
	m, err := st.ground()
	st.fail(err)
	hit, err := m.Tokens(*sp.Area, []space.Token{s.token()})
	st.fail(err)
	return len(hit) > 0
}

// keepApart refuses an area that is too near a waiting spell of those that must keep apart.
func (st *step) keepApart(r *Ready) error {
	if r.Area == nil || r.Plan.Joins != 0 {
		return nil
	}
	reach := r.Plan.Area.Covers()
	for i := 0; i < len(st.Seats) && !reach.Apart.IsZero(); i++ {
		s := st.Seats[i]
		for _, sp := range s.Spells {
			active, _ := s.State.Spell(sp.ID)
			if !sp.Apart || sp.Area == nil || active.Charges == 0 {
				continue
			}
			far, err := r.Map.Distance(sp.Area.Origin, r.Area.Origin, reach.Rule)
			if err == nil && r.Map.Grid().Convert(far, reach.Apart.Unit).N <= reach.Apart.N {
				return magic.Refuse(magic.OutOfReach, "aim", "aim farther from it", "another spell of its kind waits within %v", reach.Apart)
			}
		}
	}
	return nil
}

// noteZone records whom a lasting area has just acted on, and, off the map, who is now inside it or one with a fuse.
func (st *step) noteZone(outcome *magic.Outcome, strayed bool) {
	if sp := st.seat(outcome.By).spell(outcome.Active); sp == nil || sp.Zone == (magic.Zone{}) && sp.Fuse.Turns == 0 || len(outcome.Targets) == 0 {
		return
	}
	sp := st.edit(outcome.By).spell(outcome.Active)
	for _, hit := range outcome.Targets {
		// One who leapt clear, or whom the cast only counted, has yet to face the area.
		faced := !hit.Save.Escaped && (hit.Affected || hit.Save != magic.Save{} || outcome.Cue == magic.Trigger)
		if faced && (sp.Zone.OncePerRound || sp.Zone.OncePerTurn) && st.Turn != "" { // in free play there are no rounds to count
			sp.Struck = append(without(sp.Struck, hit.Name), hit.Name)
		}
		if sp.Area != nil || strayed || outcome.Cue == magic.Trigger && !hit.Save.Escaped {
			continue
		}
		if sp.Inside = without(sp.Inside, hit.Name); !hit.Save.Escaped {
			sp.Inside = append(sp.Inside, hit.Name)
		}
	}
}

// clearZones forgets whom the areas have acted on this turn, or this round.
func (st *step) clearZones(round bool) {
	for ref, sp := range st.zones {
		if len(sp.Struck) > 0 && (round || !sp.Zone.OncePerRound) {
			sp = st.edit(ref.Caster).spell(ref.ID)
			sp.Struck, sp.Shed = nil, nil
		}
	}
}

func (st *step) zonesAtStart(name string) {
	for ref, sp := range st.zones {
		inside := (sp.Zone.StartInside || sp.Zone.StayInside) && st.inside(sp, st.seat(name))
		if inside && sp.Zone.StayInside {
			st.edit(ref.Caster).spell(ref.ID).Staying = true
		}
		if inside && sp.Zone.StartInside {
			st.trigger(ref, func(s *seat) bool { return s.Name == name })
		}
	}
}

func (st *step) zonesAtEnd(name string) {
	for ref, sp := range st.zones {
		stayed := (sp.Staying || sp.Zone.EndInside) && st.inside(sp, st.seat(name))
		if sp.Staying {
			st.edit(ref.Caster).spell(ref.ID).Staying = false
		}
		if all := sp.Zone.CasterTurnEnd && ref.Caster == name; all || stayed {
			st.trigger(ref, func(s *seat) bool { return s.Name == name && stayed || all && st.inside(sp, s) })
		}
	}
}

// trigger has a lasting area act on those who are wanted, unless it already has this round.
func (st *step) trigger(ref magic.SpellRef, wanted func(*seat) bool) {
	caster := st.seat(ref.Caster)
	sp := caster.spell(ref.ID)
	if active, up := caster.State.Spell(ref.ID); !up || active.Charges > 0 {
		return
	}
	plan, err := st.planOf(caster, ref.ID)
	if st.fail(err); err != nil {
		return
	}
	spared := plan.Area.Covers().SparesCaster
	var chosen []*seat
	for _, s := range st.Seats {
		if sp.unstruck(s) && !(spared && s == caster) && wanted(s) && (sp.Mishap == nil || st.takes(sp.Mishap.Part.Reach, s)) {
			chosen = append(chosen, s)
		}
	}
	if len(chosen) == 0 {
		return
	}
	st.excuse(st.cue(caster, ref.ID, magic.Trigger, func(r *Ready) error {
		// The map knows who has cover or no way out; one who only passed through is not under the area now.
		var placed []magic.Target
		if r.Area != nil {
			if err := st.under(r, caster, wanted); err != nil {
				return err
			}
			placed = r.Targets
		}
		r.Targets, err = st.targets(caster, chosen)
		for i, t := range r.Targets {
			if j := slices.IndexFunc(placed, func(p magic.Target) bool { return p.Name == t.Name }); j >= 0 {
				r.Targets[i] = placed[j]
			}
		}
		return err
	}))
}
