package scene

import (
	"cmp"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// A mishapPart is one part of a mishap, on its way to those whom it reaches.
type mishapPart struct {
	Name       string          `json:"name"`
	Part       magic.MishapRow `json:"part"`
	Difficulty int             `json:"difficulty,omitempty"` // of the cast that went wrong

	targets []magic.Hit // of that cast, for as long as it takes to find who is near them
	raw     []byte      // its JSON, once a key has needed it
}

// maxChain bounds the mishaps that follow from mishaps.
const maxChain = 8

// spread plays what a cast's mishaps leave to the table.
func (st *step) spread(outcome *magic.Outcome) {
	if st.chain++; st.chain <= maxChain {
		for _, f := range outcome.Mishaps {
			for _, part := range f.Others {
				m := mishapPart{Name: f.Name(), Part: part, Difficulty: outcome.Difficulty.Value}
				if part.Reach.OfTargets && f.Actor == "" {
					m.targets = outcome.Targets
				}
				st.reach(cmp.Or(f.Actor, outcome.By), m)
			}
		}
	}
	st.chain--
}

// reach finds whom a part comes to, or leaves that to the game master.
func (st *step) reach(name string, m mishapPart) {
	source, reach := st.seat(name), &m.Part.Reach
	if reach.Times != nil && source.At != nil && st.err == nil {
		reach.Within.N, reach.Times = reach.Within.N*float64(max(st.roll(name, m.Name, "radius", reach.Times), 1)), nil
	}
	switch {
	case st.err != nil:
		return
	case reach.Lingers.Unit != 0:
		st.linger(name, m)
		return
	case reach.Who == "":
		st.displace(name, m, []string{name})
		return
	}
	near := st.bystanders(source, *reach)
	byDistance := !reach.Within.IsZero() || !reach.Beyond.IsZero() || reach.Sight || reach.Who == magic.Nearest || reach.Who == magic.NearestFirst
	if byDistance && !st.mapped(source) {
		if len(near) > 0 {
			st.leaveUnplaced(name, unplaced{Mishap: new(m)})
			return
		}
	} else if byDistance {
		all := near
		near = st.within(source, all, *reach)
		for _, hit := range m.targets {
			if target := st.seat(hit.Name); target.At != nil {
				rest := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(near, name) })
				near = append(near, st.within(target, rest, *reach)...)
			}
		}
	}
	if reach.Who == magic.RandomAny && source.living() && st.takes(*reach, source) {
		near = append(near, name)
	}
	switch {
	case len(near) == 0:
		return
	case reach.Who == magic.Nearest:
		near = near[:1]
	case reach.Who == magic.RandomOther || reach.Who == magic.RandomAny:
		near = []string{st.pick(name, m.Name, near)}
	}
	st.applyPart(name, m, near)
}

// mapped reports whether positions can tell who is near an actor.
func (st *step) mapped(source *seat) bool {
	return source.At != nil && slices.ContainsFunc(st.Seats, func(s *seat) bool { return s.Name != source.Name && s.At != nil && !s.Gone })
}

// bystanders returns the other living actors who are of the kinds that are reached.
func (st *step) bystanders(source *seat, reach magic.Reach) (names []string) {
	for _, s := range st.Seats {
		if s.Name != source.Name && s.living() && st.takes(reach, s) {
			names = append(names, s.Name)
		}
	}
	return names
}

func (st *step) takes(reach magic.Reach, s *seat) bool {
	creature, err := st.creature(s.Sheet)
	st.fail(err)
	return reach.Takes(creature, s.State)
}

// within returns those of the named actors whose positions put them in reach, nearest first.
func (st *step) within(source *seat, names []string, reach magic.Reach) (near []string) {
	m, err := st.ground()
	st.fail(err)
	away := make(map[string]float64, len(names))
	for _, name := range names {
		s := st.seat(name)
		if s.At == nil || reach.Sight && !m.Sees(source.token(), s.token()) {
			continue
		}
		far, err := m.Distance(source.token(), s.token(), "")
		st.fail(err)
		inside := func(limit space.Length) bool { return limit.Reaches(m.Grid().Convert(far, limit.Unit).N) }
		if (reach.Within.IsZero() || inside(reach.Within)) && (reach.Beyond.IsZero() || !inside(reach.Beyond)) {
			near, away[name] = append(near, name), far.N
		}
	}
	slices.SortStableFunc(near, func(a, b string) int { return cmp.Compare(away[a], away[b]) })
	return near
}

// applyPart does a part to those whom it has reached.
func (st *step) applyPart(source string, m mishapPart, names []string) {
	if m.Part.Reach.Who != magic.NearestFirst {
		st.displace(source, m, st.strike(source, m, names))
		return
	}
	for _, due := range m.Part.Lose {
		if due.Dice != nil {
			due.N, due.Dice = due.N+st.roll(source, m.Name, "mishap", due.Dice), nil
		}
		for i := 0; i < len(names) && due.N > 0 && st.err == nil; i++ {
			m.Part.Lose = []magic.Change{due}
			before := st.seat(names[i]).State
			st.strike(source, m, names[i:i+1])
			due.N -= drained(before, st.seat(names[i]).State)
		}
	}
}

// drained counts the points that a creature has lost, from whichever pools its game took them.
func drained(before, after magic.State) (n int) {
	for _, p := range before.Pools {
		if lost := p.Value - after.Points(p.Name); p.Rises {
			n -= lost
		} else if !p.PerTurn {
			n += lost
		}
	}
	return max(n, 0)
}

// strike plays a part on some actors, and returns those whom no test spared.
func (st *step) strike(source string, m mishapPart, names []string) (struck []string) {
	if part := &m.Part; part.Test == "" && len(part.Lose)+len(part.Gain)+len(part.Conditions) == 0 || len(names) == 0 {
		return names
	}
	r, err := st.readyMishap(st.seat(source), m)
	if err == nil {
		r.Targets, err = st.targets(st.seat(source), st.seats(names))
	}
	if st.fail(err); st.err != nil {
		return nil
	}
	r.blindfold(nil)
	outcome, err := st.resolve(r)
	if st.fail(err); err != nil {
		return nil
	}
	for _, hit := range outcome.Targets {
		if !hit.Save.Avoided {
			struck = append(struck, hit.Name)
		}
	}
	return struck
}

func (st *step) readyMishap(source *seat, m mishapPart) (r Ready, err error) {
	r.Plan, err = st.mishapPlan(source, &m)
	r.mishap, m.raw = &m, nil
	st.seatCaster(&r, source)
	return r, err
}

func (st *step) mishapPlan(source *seat, m *mishapPart) (plan magic.Plan, err error) {
	plan = m.Part.Plan(m.Name, m.Difficulty)
	plan.By, plan.Choices = source.Name, st.system.Choices
	plan.Caster, err = st.creature(source.Sheet)
	return plan, err
}

// linger starts a mishap's area, which is kept as a spell of the one whose mishap it is.
func (st *step) linger(name string, m mishapPart) {
	source, reach := st.seat(name), m.Part.Reach
	center := source.At
	if center != nil && reach.Move != "" {
		center = new(st.spot(name, m.Name, reach))
	}
	r, err := st.readyMishap(source, m)
	if st.fail(err); err != nil {
		return
	}
	if center != nil {
		r.Area = &space.Placement{Shape: space.Shape{Kind: space.Sphere, Size: reach.Within}, Origin: *center, Blocking: r.Plan.Area.Covers().Walls}
		if r.Area.Validate() != nil { // it is too large for a map
			r.Area = nil
		}
	}
	outcome, err := st.resolve(r)
	if st.fail(err); err != nil || outcome.Active == 0 {
		return
	}
	if r.Area == nil && reach.Who == magic.Everyone && reach.Move == "" {
		st.edit(name).spell(outcome.Active).Inside = []string{name}
	}
	if (r.Area == nil || !st.mapped(source)) && len(st.bystanders(source, reach)) > 0 {
		st.leaveUnplaced(name, unplaced{Mishap: new(m), Area: outcome.Active})
	}
}

// roll has an actor roll dice that decide what the scene does. Only the game
// master is told, as their number of sides may count hidden actors.
func (st *step) roll(actor, what, label string, e *dice.Expr) int {
	plan := magic.Action(what, magic.Plain(nil), func(a *magic.Actor) error {
		a.SetPool(magic.Full(label, min(max(a.Dice().Total(label, e), 0), magic.MaxPoints)))
		return nil
	})
	plan.By = actor
	outcome, err := st.play(plan, magic.State{}, nil)
	if st.fail(err); err != nil {
		return 1
	}
	total := outcome.State.Points(label)
	outcome.Targets = nil
	st.tell(Event{Kind: Changed, Actor: actor, About: []string{}}, outcome)
	return total
}

// pick chooses one of the named actors by lot.
func (st *step) pick(actor, what string, names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	return names[min(max(st.roll(actor, what, "who", dice.D(1, len(names))), 1), len(names))-1]
}
