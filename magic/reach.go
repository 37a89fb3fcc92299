package magic

import (
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic/space"
)

// A Reach says whom a [MishapRow] comes to, measured from the creature whose
// mishap it is. The zero Reach is that creature alone.
type Reach struct {
	Who   string   `json:"who,omitempty"`   // [Everyone], [Others] and so on
	Kinds []string `json:"kinds,omitempty"` // only creatures of all these kinds; see [Creature]

	Within space.Length `json:"within,omitzero"` // 0 for any distance
	Times  *dice.Expr   `json:"times,omitempty"` // multiplies Within
	Beyond space.Length `json:"beyond,omitzero"` // those this near are left out
	Sight  bool         `json:"sight,omitempty"` // walls give shelter

	OfTargets bool `json:"ofTargets,omitempty"` // Within is measured from the spell's targets too

	// Lingers makes it a lasting area, which acts as Zone says and not at once.
	// A Unit with no Dice has no end. A Move then places its center, and moves nobody.
	Lingers Time `json:"lingers,omitzero"`
	Zone    Zone `json:"zone,omitzero"`

	Move     string       `json:"move,omitempty"` // [Swapped], [Thrown] or [Scattered]
	Far      space.Length `json:"far,omitzero"`
	FarTimes *dice.Expr   `json:"farTimes,omitempty"` // multiplies Far, for each creature anew
}

// Whom a [Reach] comes to.
const (
	Everyone     = "everyone"
	Others       = "others"
	Nearest      = "nearest"
	NearestFirst = "nearest first" // the points that one lacks are taken from the next
	RandomOther  = "random"
	RandomAny    = "anyone" // the caster may be the one
)

// How a [Reach] moves a creature.
const (
	Swapped   = "swap"      // with the caster
	Thrown    = "thrown"    // Far, in a random direction, or until a wall stops it
	Scattered = "scattered" // to a random spot within Far
)

// Takes reports whether a creature is of the kinds that r comes to.
func (r Reach) Takes(creature Creature, state State) bool {
	return (&Actor{Target: Target{Creature: creature, State: state}}).is(r.Kinds)
}

func (a *Actor) is(kinds []string) bool {
	if len(kinds) == 0 {
		return true
	}
	sheet, knows := As[kinded](a.Creature)
	return !slices.ContainsFunc(kinds, func(kind string) bool { return !a.State.Has(kind) && (!knows || !sheet.Is(a.State, kind)) })
}

// String says who is reached, as a table's Reaches column does.
func (r Reach) String() string {
	words := append([]string{r.Who}, r.Kinds...)
	if r.Who == "" {
		words[0] = "caster"
	}
	if r.Times != nil {
		words = append(words, "within", r.Times.String(), "x", r.Within.String())
	} else if !r.Within.IsZero() {
		words = append(words, "within", r.Within.String())
	}
	if r.OfTargets {
		words = append(words, ofTargets)
	}
	if !r.Beyond.IsZero() {
		words = append(words, "beyond", r.Beyond.String())
	}
	if r.Sight {
		words = append(words, "in sight")
	}
	return strings.Join(words, " ")
}

// Plan returns the Plan that does one of [MishapReport.Others] to its targets, given
// the difficulty of the cast that went wrong. Choosing and moving them is the
// caller's part, as is setting By and Caster. For a part that lingers, cast it
// on nobody to start the area, and follow it with [Trigger].
func (row MishapRow) Plan(name string, difficulty int) Plan {
	p := Plan{Name: name, Cue: Acting, Check: Automatic{Difficulty{Value: difficulty}}}
	p.fillParts()
	for i := range len(row.Lose) + len(row.Gain) + 1 {
		p.Effects = append(p.Effects, bystanderEffect{&row, i})
	}
	reach := Extent{Walls: space.Ignore, SparesCaster: row.Reach.Who == Others, Stays: true}
	if row.Reach.Sight {
		reach.Walls = space.Block
	}
	if p.Area = reach; row.Reach.Lingers.Unit != 0 {
		p.Duration = lingering{Span{Open: true, Zone: row.Reach.Zone}, row.Reach.Lingers}
	}
	return p
}

// bystanderEffect is the nth change that a row makes to a bystander. The last is its conditions.
type bystanderEffect struct {
	row *MishapRow
	n   int
}

// Reads allows for the table, which finds who is of a kind, and counts the points that the nearest could give.
func (b bystanderEffect) Reads() Reads {
	return Reads{
		Conditions: func(c Condition) bool { return slices.Contains(b.row.Reach.Kinds, c.Name) },
		Coarse:     func(string) bool { return b.row.Reach.Who != NearestFirst },
	}
}

func (b bystanderEffect) change() (ch *Change, sign int) {
	switch lose, gain := b.row.Lose, b.row.Gain; {
	case b.n < len(lose):
		return &lose[b.n], -1
	case b.n < len(lose)+len(gain):
		return &gain[b.n-len(lose)], +1
	}
	return nil, 0
}

func (b bystanderEffect) Share(c *Cast) int {
	if ch, _ := b.change(); ch != nil {
		return c.points(b.row.label(), ch, &c.Caster.Before, &c.Caster.Before)
	}
	return c.turns(b.row.timeLabel(), b.row.Lasts, c.Dice.Total)
}

func (b bystanderEffect) Resist(_ *Cast, t *Actor) Save {
	if b.n > 0 || b.row.Test == "" {
		return t.Save
	}
	grade := t.test(b.row.Test)
	if grade == "" && !t.Cast.quiet {
		t.Note("test", 0, "the game master makes this test, and applies what follows: "+b.row.Test)
	}
	return Save{Grade: grade, Avoided: grade == "" || grade.Passed()}
}

func (b bystanderEffect) Apply(c *Cast, t *Actor, n int) bool {
	if t.Save.Avoided {
		return false
	}
	if ch, sign := b.change(); ch != nil {
		was := t.State
		if t.change(ch, sign, n, Harm); sign > 0 && t.State.Unchanged(&was) {
			t.Note("full", n, "has no room for what the mishap gives")
		}
		return true
	}
	var area SpellRef
	if b.row.Reach.Zone.Leave && c.Plan.Cue == Trigger {
		area = c.Ref()
	}
	for _, name := range b.row.Conditions {
		if name == Dead {
			t.Inflict(Condition{Name: Dead})
		} else if n >= 0 {
			t.Inflict(Condition{Name: name, Timer: wholeRounds(n), Spell: area})
		}
	}
	return true
}

// lingering is the duration of a mishap's area, which its caster cannot end.
type lingering struct {
	Span
	time Time
}

func (lingering) Reads() Reads { return Reads{Coarse: anyPool} }

func (l lingering) Start(c *Cast, spell *Active) bool {
	if spell == nil || c.Plan.Cue != Acting {
		return true
	}
	turns := c.turns("mishap duration", l.time, c.Dice.Total)
	spell.Timer = wholeRounds(turns)
	return turns >= 0
}

func (lingering) Follow(cue Cue, _ Active, _, _ *Plan) bool { return cue == Trigger }
