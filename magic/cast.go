package magic

import (
	"slices"
	"strconv"
	"sync"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/focus"
)

// MaxTargets is the most targets that one cast takes.
const MaxTargets = 1000

// A Cast is a cast in progress, as each part of a [Plan] sees it. It is valid
// only during the call that it is passed to.
type Cast struct {
	Plan       Plan
	Dice       *dice.Roller
	Caster     *Actor
	Targets    []*Actor   // a target that is the caster is the same pointer as Caster
	Difficulty Difficulty // set once the Check is rated
	Result     Result     // set once the Check is rolled
	Against    *Cast      // in a reaction, the cast that it answers

	instant   bool         // as the span is
	stray     MishapTarget // where a mishap sent the spell
	resolving *Actor
	stepping  *stepping // while it may take all the totals of a save at once
	kept      int       // the ID of the spell that the cast left up
	self      [1]*Actor
	quiet     bool                            // no record is kept, as for the odds
	thorough  bool                            // it is quiet, but followed to the states that it leaves
	focus     *focus.On[MishapReport, Ending] // what a thorough cast's caller reads; nil for all
	ranges    focus.Ranges                    // of the pools that a focus names
	holding   bool                            // a target that is out of view has a condition that the spell keeps up
	err       error
	questions
	reacting
	*buffers
}

// buffers are what a Cast keeps from one use to the next. Each is set before it is read.
type buffers struct {
	roller        dice.Roller
	span          Span
	active        Active  // scratch for the spell's record
	actors        []Actor // the caster, then each other target
	targets       []*Actor
	bill, marks   Tally
	mishaps       []suffered
	othersMishaps []MishapReport // the mishaps of others than the caster
	shared        []int
	ended         []SpellRef
	secrets       []Secret
	aside         []resolved
	events        []Event
	log           []dice.Die
	spreading     [1]MishapRow // scratch for a part that reaches others
	storage       *storage     // nil until the odds need it

	slabs struct {
		pools      slab[Pool]
		conditions slab[Condition]
		amounts    slab[Amount]
		dice       slab[dice.Die]
		events     slab[Event]
	}
}

// Without this pool a cast takes four times as long.
var casts = sync.Pool{New: func() any { return &Cast{buffers: new(buffers)} }}

func newCast(p *Plan) *Cast {
	c, _ := casts.Get().(*Cast)
	kept := c.buffers
	*c = Cast{}
	c.Plan = *p
	c.Dice, c.buffers = &kept.roller, kept
	c.Plan.fill()
	c.roller.Reset(nil, c.log[:0])
	return c
}

func (c *Cast) free() { casts.Put(c) }

// Mark leaves a named number for later steps, such as how many dice showed 1.
// Marks are part of the [Outcome], and stay with a spell that lasts.
func (c *Cast) Mark(name string, n int) {
	if n != 0 || c.marks.Of(name) != 0 {
		*c.marks.at(name) = n
	}
}

// Marked returns the number left by [Cast.Mark], or 0.
func (c *Cast) Marked(name string) int { return c.marks.Of(name) }

// Fail makes the whole cast return err, unless err is nil or it has failed
// already. The rule that calls it need not stop.
func (c *Cast) Fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// play is the one pipeline. The odds run the same steps under the explorer.
func (c *Cast) play(o *Outcome, state *State, src dice.Source, targets []Target) (*Outcome, error) {
	if src == nil {
		return nil, Refuse(Invalid, "dice", "pass dice.New(seed), dice.Random() or dice.Faces(...)", "there are no dice")
	}
	if err := c.begin(state, targets); err != nil {
		return nil, err
	}
	if c.pause == nil {
		c.roller.Reset(src, c.log[:0])
	}
	c.roll()
	c.pay()
	c.resolve()
	c.start()
	c.log = c.roller.Log()
	if c.pause != nil {
		return nil, nil
	}
	if c.Fail(c.roller.Err()); c.err != nil {
		return nil, c.err
	}
	c.tell(o)
	return o, nil
}

// begin seats the creatures and refuses the cast if it cannot be made. It rolls nothing.
func (c *Cast) begin(state *State, targets []Target) error {
	c.bill, c.marks, c.events, c.shared = c.bill[:0], c.marks[:0], c.events[:0], c.shared[:0]
	c.restart()
	c.span = c.Plan.Duration.Lasts()
	c.instant = c.span.Instant()
	if err := c.seat(state, targets); err != nil {
		return err
	}
	if err := c.ready(); err != nil {
		return err
	}
	if err := c.Plan.Area.Admit(c); err != nil {
		return err
	}
	var err error
	if c.Difficulty, err = c.Plan.Check.Rate(c); err != nil {
		return err
	}
	if err := c.openBill(); err != nil {
		return err
	}
	for _, e := range c.Plan.Effects {
		if e == nil {
			return Refuse(Invalid, "effects", "leave it out", "one is nil")
		}
		if len(c.Targets) == 0 {
			continue
		}
		if err := checkWrapper("effects", e); err != nil {
			return err
		}
		if d, ok := As[declarer](e); ok {
			for _, t := range c.Targets {
				c.Fail(d.Declare(c, t))
			}
		}
	}
	if c.err == nil && c.outermost().pause == nil && c.roller.Err() != nil {
		return Refuse(Invalid, "plan", "roll in Check.Roll or later", "a rule asked for dice before the cast was allowed")
	}
	return c.err
}

// restart forgets what the dice decided, but for the bill, marks and states.
func (c *Cast) restart() {
	c.Result, c.stray, c.resolving, c.kept, c.holding, c.err = Result{}, "", nil, 0, false, nil
	c.mishaps, c.othersMishaps, c.ended, c.secrets = c.mishaps[:0], c.othersMishaps[:0], c.ended[:0], c.secrets[:0]
}

func (c *Cast) seat(state *State, targets []Target) error {
	c.actors = slices.Grow(c.actors[:0], 1+min(len(targets), MaxTargets)+min(len(c.Plan.Reactors), MaxTargets))
	c.reactive = false
	c.targets = c.targets[:0]
	c.Caster = c.nextSeat()
	caster := &c.Caster.Target
	caster.Name, caster.Creature, caster.Answers, caster.Self = c.Plan.By, c.Plan.Caster, c.Plan.Answers, true
	caster.State = *state
	if err := c.Caster.settleIn(); err != nil {
		return err
	}
	c.self[0] = c.Caster
	if len(targets) > MaxTargets {
		return Refuse(TooLarge, "targets", "choose fewer", "there are more than %d", MaxTargets)
	}
	for i := range targets {
		t, err := c.seatTarget(&targets[i], i)
		if err == nil && len(targets[i].Reactions) > 0 {
			err = t.arm(&targets[i])
		}
		if err != nil {
			return under("targets["+strconv.Itoa(i)+"]", err)
		}
		c.targets = append(c.targets, t)
	}
	if len(targets) == 0 && (len(c.Plan.Effects) > 0 || !c.instant) && c.Plan.Area.Covers().Self {
		c.targets = append(c.targets, c.Caster)
	}
	if c.Targets = c.targets; len(c.Plan.Reactors) > 0 {
		if err := c.seatReactors(); err != nil {
			return err
		}
	}
	return checkDistance(c.Plan.Distance)
}

func (c *Cast) seatTarget(t *Target, i int) (*Actor, error) {
	if t.Self {
		if slices.Contains(c.targets, c.Caster) {
			return nil, Refuse(Invalid, "self", "list each target once", "the caster is listed twice")
		}
		c.Caster.Covered, c.Caster.Cornered = t.Covered, t.Cornered
		c.selfAnswers = t.Answers
		return c.Caster, c.checkAnswers(t.Answers)
	}
	a := c.nextSeat()
	if a.Target = *t; a.Name == "" {
		a.Name = "target " + strconv.Itoa(i+1)
	}
	if a.Creature == nil {
		a.Creature = ruleless
	}
	if len(a.State.Pools)+len(a.State.Conditions)+len(a.State.Active) == 0 {
		a.State = a.Creature.Fresh()
	}
	if err := a.settleIn(); err != nil {
		return nil, err
	}
	for j := range len(c.actors) - 1 {
		if c.actors[j].Name == a.Name {
			return nil, Refuse(Invalid, "name", "give each creature its own name, and mark the caster as self", "%q is used twice", a.Name)
		}
	}
	return a, checkDistance(a.Distance)
}

func (c *Cast) nextSeat() *Actor {
	c.actors = c.actors[:len(c.actors)+1]
	a := &c.actors[len(c.actors)-1]
	*a = Actor{}
	a.Cast = c
	return a
}

// settleIn checks what an actor brings to the cast.
func (a *Actor) settleIn() error {
	if a.Before = a.State; len(a.Answers) > 0 {
		if err := a.Cast.checkAnswers(a.Answers); err != nil {
			return err
		}
	}
	if err := checkWrapper("creature", a.Creature); err != nil {
		return err
	}
	return a.State.validate()
}

// ready refuses a caster who cannot cast.
func (c *Cast) ready() error {
	caster, cue := c.Caster, c.Plan.Cue
	if id := c.Plan.Joins; id != 0 && caster.State.spell(id) < 0 {
		return Refuse(Unknown, "spell", "cast it again", "%s has no active spell %d", caster.Name, id)
	}
	if cue != "" && cue != Begin && cue != Finish {
		return nil
	}
	if len(caster.State.Conditions) > 0 && caster.State.Has(Dead) {
		return Refuse(Unable, "caster", "choose another caster", "%s is dead", caster.Name)
	}
	if len(caster.State.Active) >= maxItems && !c.instant {
		return Refuse(TooLarge, "state", "end some", "%s has %d spells up", caster.Name, maxItems)
	}
	if cue == Finish { // the record of the casting makes way for that of the spell
		i := caster.State.spell(c.Plan.Joins)
		if i < 0 {
			return Refuse(Invalid, "spell", "make the Plan with Follow", "there is no casting to finish")
		}
		caster.State.Active = without(caster.State.Active, i)
	}
	return caster.Creature.Hear(caster, Moment{Kind: Casting})
}

// roll offers reactions, makes the check, rolls any mishap and closes the bill.
func (c *Cast) roll() {
	if !c.reactive || c.declare() {
		c.Result = c.Plan.Check.Roll(c)
		c.Plan.Mishap.Strike(c)
	} else {
		c.Result = Result{Grade: Failure}
		c.Mark(markCountered, 1)
	}
	c.settle()
}

// pay takes the bill, and then the caster's other losses.
func (c *Cast) pay() {
	for _, due := range c.bill {
		if due.N > 0 {
			c.Caster.Lose(Loss{Pool: due.Name, N: due.N, Cause: Payment})
		}
	}
	for i := 0; i < len(c.mishaps) && i < maxItems; i++ { // a loss may bring another mishap
		f := c.mishaps[i]
		c.Caster.endure(&f, false)
		c.mishaps[i] = f
	}
}
