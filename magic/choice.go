package magic

import (
	"maps"
	"slices"

	"github.com/thaumkit/thaumkit/internal/text"
)

// A Choice is a question that the rules put to a player in mid-cast.
type Choice struct {
	Name    string   `json:"name"`    // the key of its answer, such as "restrain"
	Prompt  string   `json:"prompt"`  // the question, for people
	Options []string `json:"options"` // the first is the default
}

// questions is a cast's side of the choices.
type questions struct {
	asking      bool
	answers     []Answer
	selfAnswers map[string]string // from the target that is the caster
	pause       *Pause
}

// Choose puts a choice to the creature and returns one of its options: the
// answer given in advance, or else the default. Under [Plan.Ask] the cast
// pauses instead. A choice is put to a creature once a cast; putting it again
// gets the same answer. An answer given in advance that is not among the
// options this time, because it cannot be afforded, say, gives the default.
func (a *Actor) Choose(choice Choice) string {
	c := a.Cast
	if len(choice.Options) == 0 {
		c.Fail(Refuse(Invalid, "choice", "give it some", "%q has no options", choice.Name))
		return ""
	}
	given, ok := a.answer(choice.Name)
	if !ok {
		if c.asking && len(choice.Options) > 1 {
			a.ask(choice, c.during)
		}
		return choice.Options[0]
	}
	option := choice.Options[max(Find(given, choice.Options), 0)]
	told := func(e Event) bool {
		return e.Kind == Chose && e.Actor == a.Name && e.Name == choice.Name && e.Text == option
	}
	if !c.quiet && !slices.ContainsFunc(c.events, told) {
		a.record(Event{Kind: Chose, Name: choice.Name, Text: option})
	}
	return option
}

// Answered reports whether the creature already has an answer to a choice. It
// lets a rule honor an answer to a choice that is not worth pausing for.
func (a *Actor) Answered(choice Choice) bool {
	_, ok := a.answer(choice.Name)
	return ok
}

func (a *Actor) answer(choice string) (string, bool) {
	if option, ok := a.Cast.given(a.Name, choice, a.Cast.during); ok {
		return option, true
	}
	if !a.Cast.quiet || len(a.Answers) == 0 {
		return a.standingAnswer(choice)
	}
	// The odds ask thousands of times, and a map takes long to show that it lacks a name in any spelling.
	for i := range a.recalled {
		if known := &a.recalled[i]; known.choice == choice {
			return known.option, known.given
		}
	}
	option, given := a.standingAnswer(choice)
	a.recalled = append(a.recalled, recalled{choice, option, given})
	return option, given
}

// recalled is what an actor's standing answers have said to a choice.
type recalled struct {
	choice, option string
	given          bool
}

// given finds the answer to an earlier pause.
func (c *Cast) given(actor, choice, during string) (string, bool) {
	for _, given := range c.answers {
		if given.Actor == actor && given.Choice == choice && given.During == during {
			return given.Option, true
		}
	}
	return "", false
}

func (a *Actor) standingAnswer(choice string) (string, bool) {
	if option, ok := lookUp(a.Answers, choice); ok || !a.Self {
		return option, ok
	}
	return lookUp(a.Cast.selfAnswers, choice)
}

// lookUp finds an answer however its name was typed. checkAnswers has made sure that at most one matches.
func lookUp(answers map[string]string, choice string) (string, bool) {
	if len(answers) == 0 {
		return "", false
	} else if option, ok := answers[choice]; ok {
		return option, true
	}
	for name, option := range answers {
		if text.Same(name, choice) {
			return option, true
		}
	}
	return "", false
}

// checkAnswers refuses an answer that no choice in the game could take.
func (c *Cast) checkAnswers(answers map[string]string) error {
	exact := 0
	if _, ok := answers[React]; ok { // its options are each creature's own
		exact++
	}
	for i := 0; i < len(c.Plan.Choices) && exact < len(answers); i++ {
		if option, ok := answers[c.Plan.Choices[i].Name]; ok && slices.Contains(c.Plan.Choices[i].Options, option) {
			exact++
		}
	}
	if exact >= len(answers) {
		return nil
	}
	names := make([]string, len(c.Plan.Choices))
	for i, choice := range c.Plan.Choices {
		names[i] = choice.Name
	}
	seen := make([]bool, len(names))
	for _, name := range slices.Sorted(maps.Keys(answers)) {
		switch i := Find(name, names); {
		case text.Same(name, React):
		case len(names) == 0:
			return Refuse(Unknown, "answers."+name, "leave it out, or list the choice in Plan.Choices", "this spell has no choices")
		case i < 0:
			return unknownWord("answers", name, names)
		case seen[i]:
			return Refuse(Invalid, "answers."+name, "keep one", "it is answered twice")
		case Find(answers[name], c.Plan.Choices[i].Options) < 0:
			return unknownWord("answers."+name, answers[name], c.Plan.Choices[i].Options)
		default:
			seen[i] = true
		}
	}
	return nil
}

// Answering returns p with more of the caster's answers, each in place of any to the same choice.
func (p Plan) Answering(answers map[string]string) Plan {
	if len(answers) == 0 {
		return p
	}
	merged := maps.Clone(answers)
	for name, option := range p.Answers {
		if _, ok := lookUp(answers, name); !ok {
			merged[name] = option
		}
	}
	p.Answers = merged
	return p
}
