package magic

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Timing says when a spell may be cast in an encounter. A Plan with none is for
// its caster's own turn. A scene holds casts to it; [Plan.Cast] takes any trigger as met.
type Timing struct {
	AnyTurn bool // on another's turn too, with no trigger
	Only    bool // only as a reaction

	// On lists the triggers that it may answer: [Declared], [Blow], [Hurt], or
	// a word that the game's rules pass to [Actor.Offer]. Each has a subject, on
	// whom the reaction is cast unless its Extent is Self.
	On       []string
	Own      bool // only when the subject is the reactor
	AtSource bool // it is cast on whoever dealt the blow
	// If, unless nil, has the last word. subject.Cast is the cast under way, and
	// the loss is zero for a trigger that has none. It changes and rolls nothing.
	If func(reactor, subject *Actor, loss Loss) bool
}

// The triggers that every cast offers.
const (
	Declared = "cast" // the subject is about to roll for a spell
	Blow     = "blow" // harm is about to meet the subject's defenses
	Hurt     = "hurt" // some has got through
)

// React is the name of the choice of a reaction. Its options are [NoReaction] and
// the names of the Plans that are legal. An answer given in advance may list
// several, parted by commas, and the first that is legal is cast each time.
const (
	React      = "react"
	NoReaction = "no"
)

// Reactions to reactions stop at these bounds, which are far above play.
const (
	maxReactionDepth = 8
	maxReactions     = 100 // that follow from one trigger
)

// reacting is a cast's side of the reactions.
type reacting struct {
	reactive  bool   // someone in it might react
	declaring bool   // reactions to its declaration are under way, so the bill is unpaid
	depth     int    // of a reaction, from 1
	during    string // tells a reaction's choices from those of the casts around it
	reactions int    // so far, in the outermost cast
}

const markCountered = "countered"

// Counter makes the cast fail, with no check and no mishap. Its cost is still
// paid. A reaction to its declaration calls this on [Cast.Against].
func (c *Cast) Counter() {
	if c != nil && c.declaring {
		c.Mark(markCountered, 1)
	}
}

func (c *Cast) outermost() *Cast {
	for c.Against != nil {
		c = c.Against
	}
	return c
}

// declare offers the reactions to a new spell, and reports whether it goes on.
func (c *Cast) declare() bool {
	if cue := c.Plan.Cue; cue != "" && cue != Finish {
		return true
	}
	c.declaring = true
	c.Caster.Offer(Declared, nil)
	c.declaring = false
	return !c.stopped()
}

// stopped reports whether a reaction has countered the cast, or put its caster out.
func (c *Cast) stopped() bool {
	gained := func(name string) bool { return c.Caster.State.Has(name) && !c.Caster.Before.Has(name) }
	return c.Marked(markCountered) != 0 || gained(Dead) || slices.ContainsFunc(stopsCasting, gained)
}

// An occasion is one trigger, as it happens.
type occasion struct {
	trigger         string
	subject, source *Actor // source may be nil
	loss            Loss
	key             string // tells it from the others in the cast
}

// Offer lets each creature that can react to a trigger do so, the subject a
// first. A reaction is a whole cast of its own, so read the states again
// afterward. Loss may be nil. One that has been offered as a [Blow] is not offered again by [Actor.Lose].
func (a *Actor) Offer(trigger string, loss *Loss) {
	c := a.Cast
	if !c.reactive || c.depth >= maxReactionDepth || loss != nil && loss.offered && trigger == Blow {
		return
	}
	on := occasion{trigger: trigger, subject: a}
	if trigger != Declared && a != c.Caster && c.Plan.Cue != Acting {
		on.source = c.Caster
	}
	if loss != nil {
		on.loss, loss.offered = *loss, loss.offered || trigger == Blow
		if loss.By != "" {
			on.source = c.actor(loss.By)
		}
	}
	if c.asking || len(c.answers) > 0 { // the odds need not tell one occasion from the next
		on.key = c.during + "/" + trigger
		if trigger != Declared {
			a.toll.offers++
			on.key += " " + strconv.Itoa(slices.Index(c.Targets, a)) + "." + strconv.Itoa(a.toll.offers)
		}
	}
	if c.Against == nil {
		c.reactions = 0
	}
	a.react(&on)
	for i := range c.actors {
		if r := &c.actors[i]; r != a {
			r.react(&on)
		}
	}
}

func (c *Cast) actor(name string) *Actor {
	for i := range c.actors {
		if c.actors[i].Name == name {
			return &c.actors[i]
		}
	}
	return nil
}

// react asks the creature for its reaction, if it has a legal one, and plays it.
func (a *Actor) react(on *occasion) {
	c := a.Cast
	root := c.outermost()
	own := a == c.Caster && c.Plan.Cue != Acting
	if len(a.Reactions) == 0 || own || c.err != nil || root.pause != nil || root.reactions >= maxReactions || on.trigger == Declared && c.stopped() {
		return
	}
	wanted, decided := a.standing, a.standing != nil
	if given, ok := c.given(a.Name, React, on.key); ok {
		wanted, decided = []string{given}, true
	}
	if decided {
		for _, name := range wanted {
			i := slices.IndexFunc(a.Reactions, func(p Plan) bool { return p.Name == name })
			if i >= 0 && a.legal(&a.Reactions[i], on) {
				a.play(&a.Reactions[i], on)
				return
			}
		}
		return
	}
	if s := on.subject; s.Hidden && s != a && (s.Name != root.Caster.Name || root.Plan.Cue == Acting) {
		return // the question would give it away
	}
	choice := Choice{Name: React, Options: []string{NoReaction}}
	for i := 0; i < len(a.Reactions) && c.asking; i++ {
		if a.legal(&a.Reactions[i], on) {
			choice.Options = append(choice.Options, a.Reactions[i].Name)
		}
	}
	if len(choice.Options) > 1 {
		choice.Prompt = on.String() + ". React?"
		a.ask(choice, on.key)
	}
}

func (on *occasion) String() string {
	switch on.trigger {
	case Declared:
		return on.subject.Name + " is casting " + on.subject.Cast.Plan.Name
	case Blow:
		return on.subject.Name + " is about to take damage" + aside(on.loss.Type)
	case Hurt:
		return on.subject.Name + " has taken damage" + aside(on.loss.Type)
	}
	return on.subject.Name + ": " + on.trigger
}

// aimed returns the targets of a reaction, and whether it answers the occasion at all.
func (a *Actor) aimed(plan *Plan, on *occasion) (targets []Target, ok bool) {
	t, c, victim := plan.Timing, a.Cast, on.subject
	if t == nil || !slices.Contains(t.On, on.trigger) || t.Own && a != on.subject {
		return nil, false
	}
	if t.AtSource {
		if victim = on.source; victim == nil || victim == a {
			return nil, false
		}
	}
	target := Target{Self: true}
	switch {
	case victim == a:
	case c.Plan.Between != nil:
		if target, ok = c.Plan.Between(a.Name, victim.Name, on.trigger, plan); !ok {
			return nil, false
		}
	case victim == c.Caster:
		target = Target{Distance: a.Distance}
	case a == c.Caster:
		target = Target{Distance: victim.Distance}
	default:
		target = Target{}
	}
	if t.If != nil && !t.If(a, on.subject, on.loss) {
		return nil, false
	}
	if plan.Area != nil && plan.Area.Covers().Self {
		return nil, true
	}
	if victim != a {
		target.Name, target.Creature, target.State, target.Hidden = victim.Name, victim.Creature, victim.State, victim.Hidden
		target.Answers = victim.Answers
	}
	return []Target{target}, true
}

// nest returns the cast of one of the creature's reactions, and the state that it starts from.
func (a *Actor) nest(plan *Plan) (*Cast, State) {
	c, p, state := a.Cast, *plan, a.State
	p.By, p.Turn, p.Between, p.Reactors = a.Name, c.Plan.Turn, c.Plan.Between, nil
	if p.Caster = cmp.Or(p.Caster, a.Creature); len(p.Choices) == 0 {
		p.Choices = c.Plan.Choices
	}
	p.Answers = Plan{Answers: a.Answers}.Answering(p.Answers).Answers
	n := newCast(&p)
	n.Against, n.depth, n.quiet = c, c.depth+1, true
	for outer := c; outer != nil; outer = outer.Against {
		if outer.Caster.Name == a.Name && outer.Plan.Cue != Acting { // its spell has yet to take its ID
			state.LastID = max(state.LastID, outer.Ref().ID)
		}
	}
	return n, state
}

// legal reports whether a reaction answers the occasion and would not be refused.
func (a *Actor) legal(plan *Plan, on *occasion) bool {
	targets, ok := a.aimed(plan, on)
	if !ok || slices.ContainsFunc(a.State.Active, func(spell Active) bool { return spell.Casting }) {
		return false
	}
	n, state := a.nest(plan)
	defer n.free()
	// One who answers a reaction to their own spell cannot spend what that spell is about to cost.
	for outer := a.Cast; outer != nil; outer = outer.Against {
		for i := 0; i < len(outer.bill) && outer.declaring && outer.Caster.Name == a.Name; i++ {
			if p, ok := state.Pool(outer.bill[i].Name); ok && !p.Rises {
				p.Value = max(p.Value-outer.bill[i].N, 0)
				state = state.WithPools(p)
			}
		}
	}
	return n.begin(&state, targets) == nil && n.span.Casting == 0
}

// play casts a reaction on the dice of the cast that it answers, and takes what came of it into that cast.
func (a *Actor) play(plan *Plan, on *occasion) {
	c := a.Cast
	c.outermost().reactions++
	targets, _ := a.aimed(plan, on)
	n, state := a.nest(plan)
	defer n.free()
	n.quiet, n.thorough, n.asking, n.answers = c.quiet, c.quiet, c.asking, c.answers
	if on.key != "" {
		n.during = on.key + " " + a.Name // not its place, which a hidden target would shift
	}
	for i := range c.actors {
		if r := &c.actors[i]; len(r.Reactions) > 0 {
			n.Plan.Reactors = append(n.Plan.Reactors, Target{
				Name: r.Name, Creature: r.Creature, State: r.State, Hidden: r.Hidden, Answers: r.Answers, Reactions: r.Reactions,
			})
		}
	}
	if err := n.begin(&state, targets); err != nil {
		c.Fail(err)
		return
	}
	for i := range n.actors {
		n.actors[i].standing = c.actor(n.actors[i].Name).standing
	}
	from := len(c.Dice.Log())
	n.Dice, n.reactive = c.Dice, true
	n.roll()
	n.pay()
	n.resolve()
	n.start()
	if n.Caster.State.LastID == state.LastID {
		n.Caster.State.LastID = a.State.LastID
	}
	for i := range n.actors {
		if r := &n.actors[i]; !r.State.Unchanged(&r.Before) {
			c.actor(r.Name).State = r.State
		}
	}
	c.Fail(n.err)
	for _, ref := range n.ended {
		if ref != n.Ref() { // the ID of a spell that did not start is still to be given out
			c.ended = append(c.ended, ref)
		}
	}
	if !c.quiet || c.thorough {
		c.absorb(n, a, from)
	}
}

// absorb puts a reaction on the record of the cast that it answered. From is its first die.
func (c *Cast) absorb(n *Cast, reactor *Actor, from int) {
	var o Outcome
	n.tell(&o)
	for _, f := range o.Mishaps {
		f.Actor = cmp.Or(f.Actor, reactor.Name)
		c.othersMishaps = append(c.othersMishaps, f)
	}
	if c.quiet {
		return
	}
	reactor.record(Event{Kind: Reacted, Name: o.Spell, N: o.Total, Against: o.Difficulty.Value, Grade: o.Grade, Text: o.verdict()})
	c.events, c.secrets = append(c.events, o.Events...), append(c.secrets, o.Secrets...)
	log := c.Dice.Log()
	for i := from; i < len(log); i++ {
		if !strings.HasSuffix(log[i].Label, ")") { // else it is from a reaction to this one
			log[i].Label += aside(o.Spell)
		}
	}
	if reactor.Hidden && len(log) > from {
		c.secrets = append(c.secrets, Secret{reactor.Name, from, len(log)})
	}
}

// seatReactors seats the bystanders who could react, and reads everyone's standing answer.
func (c *Cast) seatReactors() error {
	if len(c.Plan.Reactors) > MaxTargets {
		return Refuse(TooLarge, "reactors", "give fewer", "there are more than %d", MaxTargets)
	}
	for i := range c.Plan.Reactors {
		r := &c.Plan.Reactors[i]
		a, err := c.actor(r.Name), error(nil)
		if r.Self {
			a = c.Caster
		} else if a == nil {
			a, err = c.seatTarget(r, len(c.Targets)+i)
		}
		if err == nil {
			err = a.arm(r)
		}
		if err != nil {
			return under("reactors["+strconv.Itoa(i)+"]", err)
		}
	}
	return nil
}

// arm gives an actor its reactions.
func (a *Actor) arm(from *Target) error {
	c := a.Cast
	a.Reactions, a.standing = from.Reactions, nil
	answer, ok := lookUp(from.Answers, React)
	if !ok {
		answer, ok = a.standingAnswer(React)
	}
	if ok && c.Against == nil {
		var err error
		if a.standing, err = Standing(answer, from.Reactions); err != nil {
			return err
		}
	}
	c.reactive = c.reactive || len(a.Reactions) > 0 && (len(a.standing) > 0 || !ok && (c.asking || len(c.answers) > 0))
	return nil
}

// Standing reads an answer to [React] that is given in advance, and returns the
// names of the reactions that it lists, in order. It is never nil.
func Standing(answer string, reactions []Plan) ([]string, error) {
	names := []string{NoReaction}
	for i := range reactions {
		names = append(names, reactions[i].Name)
	}
	listed, standing := []string{answer}, []string{}
	if Find(answer, names) < 0 {
		listed = strings.Split(answer, ",")
	}
	for _, name := range listed {
		i, err := Match("answers."+React, strings.TrimSpace(name), names)
		if err != nil {
			return standing, err
		} else if i > 0 {
			standing = append(standing, names[i])
		}
	}
	return standing, nil
}

// entangled reports whether reactions may make one target's fate depend on another's in a way that the odds would not notice.
func (c *Cast) entangled() bool {
	guards := func(p Plan) bool {
		return p.Timing != nil && !p.Timing.Own && !slices.Equal(p.Timing.On, []string{Declared})
	}
	return c.reactive && len(c.Targets) > 1 && (!c.rulesDeclared() ||
		slices.ContainsFunc(c.Targets, func(t *Actor) bool { return !t.Self && slices.ContainsFunc(t.Reactions, guards) }))
}
