package scene

import (
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// Reach names whom an actor's mishap reached, or whom its stray spell hit, where
// no positions could tell. Each answers the oldest [Unplaced] event of that
// actor, and those wait until it next casts or takes a turn.
type Reach struct {
	Actor   string   `json:"actor"`
	Targets []string `json:"targets,omitempty"` // none if nobody was reached; the nearest first, if that matters
}

// unplaced is a part of a mishap, or a stray spell, that waits for a [Reach].
type unplaced struct {
	Mishap *mishapPart `json:"mishap,omitempty"`
	Area   int         `json:"area,omitempty"` // the ID under which that part lingers
	Stray  *stray      `json:"stray,omitempty"`
}

func (u unplaced) event(actor string) Event {
	e := Event{Kind: Unplaced, Actor: actor}
	if u.Mishap != nil {
		e.Text = "Name who is reached by " + actor + "'s " + u.Mishap.Name + " (" + u.Mishap.Part.String() + ")"
	} else if u.Stray != nil {
		e.Text = "Name who is reached by " + actor + "'s stray " + u.Stray.Cast.Name
	}
	return e
}

func (st *step) leaveUnplaced(name string, u unplaced) {
	s := st.edit(name)
	if u.Stray != nil {
		u.Stray.Cast.Marks = slices.Clone(u.Stray.Cast.Marks)
	}
	s.Unplaced = append(slices.Clip(s.Unplaced), u)
	if st.resolver != nil {
		return
	}
	e := u.event(name)
	e.About = []string{} // whether there is anyone to reach is the game master's secret
	st.report(e)
}

// dropUnplaced takes it that an actor's last mishap reached nobody else.
func (st *step) dropUnplaced(name string) {
	if len(st.seat(name).Unplaced) > 0 {
		st.edit(name).Unplaced = nil
		st.settle()
	}
}

// awaits reports whether a spell has yet to come to anyone.
func (s *seat) awaits(id int) bool {
	active, _ := s.State.Spell(id)
	return active.Delayed || slices.ContainsFunc(s.Unplaced, func(u unplaced) bool { return u.Stray != nil && u.Stray.Cast.ID == id })
}

func (c Reach) apply(st *step) error {
	s, err := st.find("actor", c.Actor)
	if err != nil {
		return err
	} else if len(s.Unplaced) == 0 {
		return magic.Refuse(magic.Unable, "actor", "adjust the actors by hand", "no mishap of %s's is waiting to reach anyone", s.Name)
	}
	u, name := s.Unplaced[0], s.Name
	var names []string
	for _, target := range c.Targets {
		t, err := st.find("targets", target)
		if err != nil {
			return err
		} else if slices.Contains(names, t.Name) {
			return magic.Refuse(magic.Invalid, "targets", "list each once", "%s is listed twice", t.Name)
		}
		names = append(names, t.Name)
	}
	if u.Mishap != nil && u.Area == 0 {
		switch who := u.Mishap.Part.Reach.Who; {
		case len(names) > 1 && who != magic.Others && who != magic.NearestFirst:
			return magic.Refuse(magic.OutOfReach, "targets", "name one", "%s reaches only one", u.Mishap.Name)
		case slices.Contains(names, name) && who != magic.RandomAny:
			return magic.Refuse(magic.Invalid, "targets", "name only the others", "%s has had any share of it", name)
		}
	}
	st.edit(name).Unplaced = slices.Clip(s.Unplaced[1:])
	switch {
	case u.Stray != nil && len(names) > 0:
		st.land(name, st.centered(*u.Stray, s, st.seat(names[0])), names, nil)
	case u.Mishap == nil:
	case u.Area == 0:
		st.applyPart(name, *u.Mishap, names)
	case s.spell(u.Area) != nil:
		sp := st.edit(name).spell(u.Area)
		for _, inside := range names {
			sp.Inside = append(without(sp.Inside, inside), inside)
			st.report(Event{Kind: Moved, Actor: inside, Text: inside + " is in the area of " + u.Mishap.Name})
		}
	}
	st.settle()
	return nil
}
