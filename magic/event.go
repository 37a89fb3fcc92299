package magic

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/internal/text"
)

// An Event is one thing that happened to one creature.
type Event struct {
	Kind    EventKind `json:"kind"`
	Actor   string    `json:"actor"`
	Name    string    `json:"name,omitempty"`
	N       int       `json:"n,omitempty"`
	Left    int       `json:"left,omitempty"`
	Against int       `json:"against,omitempty"`
	Grade   Grade     `json:"grade,omitempty"`
	Text    string    `json:"text,omitempty"`
	// Target is whom the spell was acting on, when another actor made this roll, choice or note.
	Target string `json:"target,omitempty"`
	// Steps lead from the dice to a loss, and add up to N. There are none if nothing came between.
	Steps []Amount `json:"steps,omitempty"`
}

// An EventKind says what an [Event]'s fields mean.
type EventKind string

// The kinds of [Event].
const (
	Charged   EventKind = "charged"   // N points of pool Name went on the bill, or off it, for the reason in Text
	Paid      EventKind = "paid"      // N points of pool Name, which now stands at Left
	Lost      EventKind = "lost"      // the same, from damage of the type in Text
	Restored  EventKind = "restored"  // the same, regained
	Absorbed  EventKind = "absorbed"  // Steps left nothing of damage of the type in Text
	Resized   EventKind = "resized"   // pool Name's maximum moved by N, to Left
	Untracked EventKind = "untracked" // N points lost, or regained if negative, in a pool that the state lacks
	Inflicted EventKind = "inflicted" // condition Name at level N, described in Text; Against is any higher level that it fell from
	Cured     EventKind = "cured"     // condition Name, of the kind in Text; it still has Left more of the same
	Tested    EventKind = "tested"    // roll Name came to N against Against, for Grade
	Opposed   EventKind = "opposed"   // roll Name had N degrees against Against; Grade says whether it won
	Chose     EventKind = "chose"     // choice Name was answered with Text
	Reacted   EventKind = "reacted"   // with spell Name, which came to N against Against, for Grade, as Text says; its events follow
	Started   EventKind = "started"   // spell Name, with ID N; Text is "delayed" if it has yet to take effect
	Ended     EventKind = "ended"     // spell Name, with ID N, for the reason in Text
	Noted     EventKind = "noted"     // a fact for the host; see [Actor.Note]
)

// String tells the event in one line of plain words.
func (e Event) String() string {
	if len(e.Steps) > 0 {
		return e.line() + ": " + sum(e.Steps)
	}
	return e.line()
}

func (e Event) line() string {
	switch e.Kind {
	case Charged, Paid, Lost, Restored, Untracked:
		e.Name = text.Pool(e.Name, e.N)
	case Resized, Chose:
		e.Name = text.Spaced(e.Name)
	}
	switch e.Kind {
	case Charged:
		return fmt.Sprintf("%s: %+d %s to pay", cmp.Or(e.Text, "cost"), e.N, e.Name)
	case Paid:
		return fmt.Sprintf("%s pays %d %s, now %d", e.Actor, e.N, e.Name, e.Left)
	case Lost:
		return fmt.Sprintf("%s loses %d %s%s, now %d", e.Actor, e.N, e.Name, aside(e.Text), e.Left)
	case Absorbed:
		return e.Actor + " loses nothing" + aside(e.Text)
	case Restored:
		return fmt.Sprintf("%s recovers %d %s, now %d", e.Actor, e.N, e.Name, e.Left)
	case Resized:
		return fmt.Sprintf("%s: maximum %s %+d, now %d", e.Actor, e.Name, e.N, e.Left)
	case Untracked:
		return fmt.Sprintf("%s: %+d %s%s, not tracked here", e.Actor, -e.N, cmp.Or(e.Name, "points"), aside(e.Text))
	case Inflicted:
		if e.Against > e.N {
			return fmt.Sprintf("%s is down to: %s", e.Actor, e.Text)
		}
		return fmt.Sprintf("%s gains: %s", e.Actor, e.Text)
	case Cured:
		if e.Left > 0 {
			return fmt.Sprintf("%s still has: %s%s, from one source fewer", e.Actor, e.Name, aside(e.Text))
		}
		return fmt.Sprintf("%s no longer has: %s%s", e.Actor, e.Name, aside(e.Text))
	case Tested:
		return fmt.Sprintf("%s, %s: %d against %d, %v", e.Actor, e.Name, e.N, e.Against, e.Grade)
	case Opposed:
		verdict := "does not win"
		if e.Grade.Passed() {
			verdict = "wins"
		}
		return fmt.Sprintf("%s, %s: %s against %s, and %s", e.Actor, e.Name, degrees(e.N), degrees(e.Against), verdict)
	case Chose:
		return fmt.Sprintf("%s, %s: %s", e.Actor, e.Name, e.Text)
	case Reacted:
		return strings.TrimSuffix(fmt.Sprintf("%s reacts with %s: %s", e.Actor, e.Name, e.Text), ": ")
	case Started:
		return fmt.Sprintf("%s has %s %s", e.Actor, e.Name, cmp.Or(e.Text, "up"))
	case Ended:
		return fmt.Sprintf("%s's %s ends%s", e.Actor, e.Name, aside(e.Text))
	}
	return e.Actor + ": " + cmp.Or(e.Text, e.Name)
}

func degrees(n int) string {
	if n < 0 {
		return text.Count(-n, "degree") + " of failure"
	}
	return text.Count(n, "degree") + " of success"
}

func aside(s string) string {
	if s == "" {
		return ""
	}
	return " (" + s + ")"
}

// finish fills in a note's number. That waits for the outcome, so the odds never pay for it.
func (e *Event) finish() {
	if e.Kind == Noted && strings.Contains(e.Text, "%d") {
		e.Text = strings.ReplaceAll(e.Text, "%d", strconv.Itoa(e.N))
	}
}
