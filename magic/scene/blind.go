package scene

import (
	"slices"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// knows reports whether a caster can aim at another actor. The game master's know of everyone.
func (s *seat) knows(other *seat) bool {
	return !other.Hidden || s.Owner == "" || s.Owner == other.Owner
}

// catchUnknown adds the wanted actors who are in the area unknown to the caster.
// They take up no room in it, and a chain does not jump to them.
func (st *step) catchUnknown(r *Ready, caster *seat, wanted func(*seat) bool) error {
	unknown := func(s *seat) bool { return !caster.knows(s) && s.living() && wanted(s) }
	if r.Area == nil || r.chains() || !slices.ContainsFunc(st.Seats, unknown) {
		return nil
	}
	field, err := st.field(caster, (*seat).living)
	if err != nil {
		return err
	}
	for i := range field.Figures {
		field.Figures[i].Spared = !unknown(st.seat(field.Figures[i].Name))
	}
	caught, err := r.Plan.Under(field, *r.Area)
	r.Targets = append(r.Targets, caught...)
	return err
}

// blindfold keeps the hidden targets that were not named from bearing on the
// caster's side of a cast: its refusal, difficulty, cost and mishap. They come
// last, so that the others roll the dice that they would have rolled alone.
func (r *Ready) blindfold(named []*seat) {
	if r.chains() || !slices.ContainsFunc(r.Targets, func(t magic.Target) bool { return t.Hidden }) {
		return
	}
	var counted, caught []magic.Target
	r.blind = true
	for _, t := range r.Targets {
		if t.Hidden && !slices.ContainsFunc(named, func(s *seat) bool { return s.Name == t.Name }) {
			caught = append(caught, t)
		} else {
			counted, r.blind = append(counted, t), r.blind && !t.Hidden
		}
	}
	if len(caught) > 0 {
		r.Targets, r.Plan = append(counted, caught...), firstTargets(len(counted)).blind(r.Plan)
	}
}

func (r *Ready) chains() bool { return r.Area != nil && r.Area.Shape.Kind == space.Chain }

// blind returns p with each part but the effects seeing only the first n targets.
func (n firstTargets) blind(p magic.Plan) magic.Plan {
	p.Area, p.Duration = blindArea{p.Area, n}, blindDuration{p.Duration, n}
	p.Check, p.Cost, p.Mishap = blindCheck{p.Check, n}, blindCost{p.Cost, n}, blindMishap{p.Mishap, n}
	return p
}

// firstTargets is how many of a cast's targets a part may see.
type firstTargets int

// only hides the rest until the returned function is called.
func (n firstTargets) only(c *magic.Cast) (restore func()) {
	all := c.Targets
	c.Targets = all[:min(int(n), len(all))]
	return func() { c.Targets = all }
}

type (
	blindArea struct {
		magic.Area
		n firstTargets
	}
	blindCheck struct {
		magic.Check
		n firstTargets
	}
	blindCost struct {
		magic.Cost
		n firstTargets
	}
	blindMishap struct {
		magic.Mishap
		n firstTargets
	}
	blindDuration struct {
		magic.Duration
		n firstTargets
	}
)

// unread is what a wrapper declares that reads nothing itself.
var unread = magic.Reads{
	Steady: func(*magic.Cast) bool { return true }, Coarse: func(string) bool { return true },
	Moot: func(*magic.State, *magic.Condition) bool { return true }, Held: func(*magic.Active) bool { return false },
}

func (blindArea) Reads() magic.Reads     { return unread }
func (blindCost) Reads() magic.Reads     { return unread }
func (blindMishap) Reads() magic.Reads   { return unread }
func (blindDuration) Reads() magic.Reads { return unread }

// Reads has the check ask for its whole total, since it cannot see the targets that will read it.
func (blindCheck) Reads() magic.Reads {
	reads := unread
	reads.Total = true
	return reads
}

func (b blindArea) Admit(c *magic.Cast) error {
	defer b.n.only(c)()
	return b.Area.Admit(c)
}

func (b blindCheck) Rate(c *magic.Cast) (magic.Difficulty, error) {
	defer b.n.only(c)()
	return b.Check.Rate(c)
}

func (b blindCheck) Roll(c *magic.Cast) magic.Result {
	defer b.n.only(c)()
	return b.Check.Roll(c)
}

func (b blindCost) Price(c *magic.Cast) ([]magic.Amount, error) {
	defer b.n.only(c)()
	return b.Cost.Price(c)
}

func (b blindCost) Settle(c *magic.Cast) {
	defer b.n.only(c)()
	b.Cost.Settle(c)
}

func (b blindMishap) Strike(c *magic.Cast) {
	defer b.n.only(c)()
	b.Mishap.Strike(c)
}

func (b blindDuration) Start(c *magic.Cast, spell *magic.Active) bool {
	defer b.n.only(c)()
	return b.Duration.Start(c, spell)
}
