package scene

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// secrets are the names of the actors that one player does not know of.
type secrets map[string]bool

func (t *table) hiddenFrom(p *Player) secrets {
	var hidden secrets
	for _, s := range t.Seats {
		if !p.sees(&s.Actor) {
			if hidden == nil {
				hidden = secrets{}
			}
			hidden[s.Name] = true
		}
	}
	return hidden
}

// hiddenIn returns the owners of the actors that a command left hidden, or took away while they were.
func hiddenIn(before, after *table) (owners map[string]string) {
	for _, t := range []*table{before, after} {
		for _, s := range t.Seats {
			if s.Hidden && (t == after || after.seat(s.Name) == nil) {
				if owners == nil {
					owners = map[string]string{}
				}
				owners[s.Name] = s.Owner
			}
		}
	}
	return owners
}

// For returns the report as one player may see it as it happens, with no trace
// of the actors that are hidden from them. What such an actor does to others is
// still told. If no event is left, tell the player nothing, not even that there
// was a command. For a report from the log, see [Player.Recall].
func (r Report) For(owner string) Report { return r.without(r.hiddenFrom(owner)) }

func (r Report) hiddenFrom(owner string) secrets {
	hidden := secrets{}
	for name, its := range r.Hidden {
		if owner == "" || its != owner {
			hidden[name] = true
		}
	}
	return hidden
}

func (r Report) without(hidden secrets) Report {
	seen := Report{Events: make([]Event, 0, len(r.Events))}
	for _, e := range r.Events {
		if e, ok := hidden.event(e); ok {
			e.About, e.Blind = nil, false
			seen.Events = append(seen.Events, e)
		}
	}
	return seen
}

func (hidden secrets) event(e Event) (Event, bool) {
	switch {
	case e.About != nil && len(hidden.without(e.About)) == 0:
		return e, false
	case e.Question != nil:
		e.Question = hidden.question(e.Question)
		e.Actor = e.Question.Actor
		return e, true
	case e.Kind == Unseen:
		return Event{Kind: Unseen}, hidden[e.Actor]
	case e.Kind == Failed:
		e.Text = "the game master can see why"
	case e.Outcome != nil:
		return hidden.outcome(e)
	}
	return e, !hidden[e.Actor]
}

func (hidden secrets) outcome(e Event) (Event, bool) {
	o, involved := *e.Outcome, secrets{}
	o.Targets, o.Others, o.Events = nil, nil, nil
	for _, t := range e.Outcome.Others {
		if !hidden[t.Name] {
			o.Others = append(o.Others, t)
		}
	}
	for _, t := range e.Outcome.Targets {
		if hidden[t.Name] {
			involved[t.Name] = true
		} else {
			o.Targets = append(o.Targets, t)
		}
	}
	if o.Mishaps = slices.DeleteFunc(slices.Clone(o.Mishaps), func(f magic.MishapReport) bool { return hidden[f.Actor] }); len(o.Mishaps) == 0 {
		o.Mishaps = nil
	}
	if hidden[e.Actor] {
		involved[e.Actor] = true
	}
	for _, told := range e.Outcome.Events {
		// Elsewhere a hidden actor's name is a player's own word, and to hush it up would confirm their guess.
		if names := involved; !hidden[told.Actor] && !hidden[told.Target] {
			if told.Kind == magic.Ended || told.Kind == magic.Reacted {
				names = hidden
			}
			words := blank(told.Text, told.Name) // so is the name of their spell
			if !hidden[e.Actor] && told.Actor == e.Actor && !involved[o.Spell] {
				words = blank(words, o.Spell)
			}
			if names.in(words, told.Actor, e.Actor) {
				told.Text = ""
			}
			o.Events = append(o.Events, told)
		}
	}
	if hidden[e.Actor] {
		return Event{Kind: Changed, Outcome: unseenMagic(&o)}, len(o.Events) > 0
	}
	if (o.Cue == magic.Trigger || o.Cue == magic.Land || o.Cue == magic.Acting) && len(o.Targets)+len(o.Events) == 0 && len(involved) > 0 {
		return e, false
	}
	o.Dice, o.Secrets = hidden.dice(o.Dice, o.Secrets), nil
	if len(involved) > 0 && !e.Blind { // the numbers may come from a hidden target's sheet
		o.Difficulty, o.Total, o.Margin, o.Dice, o.Marks = magic.Difficulty{}, 0, 0, nil, nil
	}
	e.Outcome = &o
	return e, true
}

// unseenMagic is what a hidden caster's targets notice, without the numbers that they rolled against.
func unseenMagic(o *magic.Outcome) *magic.Outcome {
	for i, e := range o.Events {
		if e.Kind == magic.Tested || e.Kind == magic.Opposed {
			o.Events[i] = magic.Event{Kind: magic.Noted, Actor: e.Actor, Name: e.Name, Grade: e.Grade, Text: e.Name + ": " + e.Grade.String()}
		}
	}
	for i := range o.Targets {
		o.Targets[i].Save.Power = 0
	}
	return &magic.Outcome{Spell: "Unseen magic", Cue: magic.Acting, Targets: o.Targets, Events: o.Events}
}

// without returns the names that are not hidden, or nil.
func (hidden secrets) without(names []string) (known []string) {
	for _, name := range names {
		if !hidden[name] {
			known = append(known, name)
		}
	}
	return known
}

// dice returns those of a cast's dice that no hidden actor rolled.
func (hidden secrets) dice(all []dice.Die, runs []magic.Secret) []dice.Die {
	var seen []dice.Die
	for i, die := range all {
		if !slices.ContainsFunc(runs, func(run magic.Secret) bool { return hidden[run.Target] && run.From <= i && i < run.To }) {
			seen = append(seen, die)
		}
	}
	return seen
}

// in reports whether some text names a hidden actor. Part of a longer word, or
// of the longer name of one who is known, is no name: to hush that up would
// itself give the actor away.
func (hidden secrets) in(s string, known ...string) bool {
	for name := range hidden {
		if !strings.Contains(s, name) {
			continue
		}
		rest := s
		for _, longer := range known {
			if !hidden[longer] && strings.Contains(longer, name) {
				rest = blank(rest, longer)
			}
		}
		if blank(rest, name) != rest {
			return true
		}
	}
	return false
}

// blank puts a line break wherever s has the name as a whole word.
func blank(s, name string) string {
	// Scripts with no case, such as Chinese, often have no spaces either.
	inWord := func(r rune, _ int) bool { return unicode.IsLower(r) || unicode.IsUpper(r) || unicode.IsDigit(r) }
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		after, found := strings.CutPrefix(s[i:], name)
		if found && name != "" && !inWord(utf8.DecodeLastRuneInString(s[:i])) && !inWord(utf8.DecodeRuneInString(after)) {
			b.WriteByte('\n')
			i += len(name) - 1
		} else {
			b.WriteByte(s[i])
		}
	}
	return b.String()
}

func (hidden secrets) question(q *Question) *Question {
	switch {
	case q == nil:
		return nil
	case hidden[q.Actor]:
		return &Question{Number: q.Number}
	}
	seen := *q
	if seen.Dice, seen.Secrets = hidden.dice(q.Dice, q.Secrets), nil; hidden[q.Caster] {
		seen.Caster, seen.Dice = "", nil
	}
	// A player picks a spell's name, so hushing that up would confirm a guess.
	declared := !hidden[q.Caster] && strings.HasPrefix(q.Choice.Prompt, q.Caster+" is casting ")
	if !declared && hidden.in(q.Choice.Prompt, q.Actor, q.Caster) {
		seen.Choice.Prompt = q.Choice.Name + "?"
	}
	return &seen
}

func (hidden secrets) view(v View, p *Player) View {
	if p == nil {
		return v
	}
	if v.Commands, v.Undo, v.Unplaced = 0, 0, nil; hidden[v.Turn] {
		v.Turn = ""
	}
	v.Question = hidden.question(v.Question)
	if v.Areas = slices.DeleteFunc(v.Areas, func(a Area) bool { return hidden[a.Spell.Caster] }); len(v.Areas) == 0 {
		v.Areas = nil
	}
	v.Actors = slices.DeleteFunc(v.Actors, func(a Actor) bool { return hidden[a.Name] })
	for i := range v.Actors {
		a := &v.Actors[i]
		was := a.State.Conditions
		a.State = hidden.state(a.State)
		for j := range was {
			if hidden[was[j].Spell.Caster] { // they may hold the numbers of its sheet
				a.State.Conditions[j].Marks = nil
			}
		}
		if p.owns(a) {
			continue
		}
		a.Sheet, a.Owner, a.Answers = nil, "", nil
		for j := range a.State.Active { // how a cast went may tell of a hidden target
			spell := &a.State.Active[j]
			spell.Difficulty, spell.Result.Total, spell.Result.Margin, spell.Marks = 0, 0, 0, nil
		}
	}
	return v
}

func (hidden secrets) state(state magic.State) magic.State {
	s := seat{Actor: Actor{State: state}}
	s.State.Conditions, s.State.Active = slices.Clone(state.Conditions), slices.Clone(state.Active)
	for timer := range s.timers {
		if hidden[timer.Of] {
			timer.Of = ""
		}
	}
	for i := range s.State.Conditions {
		if c := &s.State.Conditions[i]; hidden[c.Spell.Caster] {
			c.Spell = magic.SpellRef{}
		}
	}
	for i := range s.State.Active {
		a := &s.State.Active[i]
		a.Targets = hidden.without(a.Targets)
	}
	return s.State
}

// covertly reports whether an event is of hidden actors alone, while time passes.
func (st *step) covertly(e Event) bool {
	if st.open+st.covert == 0 {
		st.hidden = st.hiddenFrom(new(Player))
	}
	if st.hidden == nil {
		return false
	}
	_, told := st.hidden.event(e)
	return !told
}

// noteUnseen reports the changes to players' views that no other event tells them of.
func (st *step) noteUnseen(before *table) {
	for _, s := range st.Seats {
		if !s.Hidden || s.Gone {
			continue
		}
		was, turn := before.seat(s.Name), before.seat(before.Turn)
		if was != nil && !was.Hidden && !was.Gone || s.Name == st.Turn && (turn == nil || !turn.Hidden) {
			st.report(Event{Kind: Unseen, Actor: s.Name})
		}
	}
}

// changed returns the actors in whom two tables differ, for [Event.About], or
// nil if they differ in something that everyone sees.
func changed(a, b *table) []string {
	turn := func(t *table) string {
		if s := t.seat(t.Turn); s != nil && s.Hidden {
			return "\n"
		}
		return t.Turn
	}
	if a.setting != b.setting || a.Round != b.Round || turn(a) != turn(b) || !slices.Equal(a.Doors, b.Doors) || a.Pending != nil {
		return nil
	}
	names, hiddenA, hiddenB := []string{}, a.hiddenFrom(new(Player)), b.hiddenFrom(new(Player))
	shown := func(s *seat, hidden secrets) string {
		if s == nil || s.Gone {
			return ""
		}
		actor := s.Actor
		actor.State = hidden.state(actor.State)
		return string(magic.JSON(actor))
	}
	for _, s := range slices.Concat(a.Seats, b.Seats) {
		if was, now := a.seat(s.Name), b.seat(s.Name); was != now && !slices.Contains(names, s.Name) && shown(was, hiddenA) != shown(now, hiddenB) {
			names = append(names, s.Name)
		}
	}
	return names
}
