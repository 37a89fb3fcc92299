// Package magictest is for those who write a game. It checks that the game keeps
// the contracts of package magic. One test is enough to start:
//
//	func TestConformance(t *testing.T) { magictest.RunSystem(t, mygame.System()) }
//
// [Run] checks chosen casts, and [Check] suits a property test that makes its own.
// Each cast is held to these named rules:
//
//	refusal   a refusal is a *magic.Refusal that comes before any die, and Odds and Explain give it too
//	purity    the same dice give the same outcome, and no state that was passed in is changed
//	replay    the recorded faces give the same outcome again, with none left over
//	payments  the cost is paid, every change to a pool is on record, and pools stay in bounds
//	steps     the steps of each loss add up to it, and a loss that names some names them all
//	json      states and outcomes survive a trip through JSON, and play on the same
//	choices   a pause survives JSON, keeps the dice already rolled, and takes each of its options
//	sum       the chances of the grades add up to exactly 1
//	count     the odds agree with a count of casts over single dice
//	play      the odds agree with seeded play
//	endings   the endings add up to 1, and agree with that count
//	alike     targets that the rules declare alike have the odds that each has by itself
//
// [RunSystem] and [CheckSpell] hold a spell to these as well:
//
//	forecast  the odds of two casts agree with the same commands at a table
//	upkeep    so do those of keeping it up for two rounds
//	fight     so do those of a fight of two rounds
//	declared  all three are the same with a part wrapped, which merges nothing, so each [magic.Reads] is true
//
// The count is exact when a cast has few ways to go. Otherwise it covers the
// likeliest, and the odds must lie within what is left. The bound on play gives
// a sound game less than one false alarm in a billion comparisons.
//
// # Loaded dice
//
// Two rounds of most games have too many ways to go for a count, and for a
// forecast that merges nothing. So the last four rules are checked twice:
//
//   - With fair dice, from fresh states, over two steps or one as a budget allows,
//     and with all the parts wrapped at once.
//   - With loaded dice, under which a check falls in one of three set ways, and any
//     other rule in two or one. The forecast must equal the whole count, and itself with
//     each part wrapped in turn. This is done from six starts, from fresh to
//     having only enough points for one cast, or from four in a long catalog.
//
// The set ways differ by spell and start, and include a success and a mishap where a
// short search finds them. A fault that needs one rare roll may still escape them.
// The rules endings and alike use loaded dice for a cast that is past their budget.
// Nothing is passed over in silence: RunSystem returns it, and the others fail.
package magictest

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// A Case is one cast to check.
type Case struct {
	Name    string
	Plan    magic.Plan
	State   magic.State
	Targets []magic.Target
}

func (c Case) cast(src dice.Source) (*magic.Outcome, error) {
	return c.Plan.Cast(c.State, src, c.Targets...)
}

func (c Case) odds() (*magic.Odds, error) {
	return c.Plan.Odds(context.Background(), c.State, c.Targets...)
}

func (c Case) refusal() *magic.Refusal { return c.Plan.Explain(c.State, c.Targets...).Refusal }

var rules = []struct {
	name  string
	check func(Case) error
}{
	{"refusal", checkRefusal},
	{"purity", eachSeed(checkPurity)},
	{"replay", eachSeed(checkReplay)},
	{"payments", eachSeed(checkPayments)},
	{"steps", eachSeed(checkSteps)},
	{"json", eachSeed(checkJSON)},
	{"choices", eachSeed(checkChoices)},
	{"sum", checkSum},
	{"count", checkCount},
	{"play", checkPlay},
	{"endings", shrinking(checkEndings)},
	{"alike", checkAlike},
}

// Check holds one cast to every rule, and returns an error that names each that
// it breaks. A cast that is refused is held only to the first.
func Check(c Case) error {
	var errs []error
	for i, rule := range rules {
		if i == 1 && c.refusal() != nil {
			break
		}
		if err := rule.check(c); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", rule.name, err))
		}
	}
	return errors.Join(errs...)
}

// Run checks each cast in a subtest, and with it the later moments that the
// spell allows, such as its renewal. A cast that is refused fails the test.
func Run(t *testing.T, cases ...Case) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			if refusal := c.refusal(); refusal != nil {
				t.Fatalf("the cast is refused: %v", refusal)
			}
			checkMoments(t, c)
		})
	}
}

func checkMoments(t *testing.T, c Case) {
	t.Helper()
	for _, c := range append([]Case{c}, followers(c)...) {
		if err := Check(c); err != nil {
			t.Errorf("%s:\n%v", c.Name, err)
		}
	}
}

// followers returns a case for each cue that the spell allows once it is up.
func followers(c Case) (cases []Case) {
	starts := []magic.Plan{c.Plan}
	if begin, err := c.Plan.Follow(magic.Begin, magic.Active{}); err == nil {
		starts = append(starts, begin)
	}
	for _, start := range starts {
		for seed := range uint64(seeds) {
			outcome, err := start.Cast(c.State, dice.New(seed), c.Targets...)
			if err != nil || outcome.Active == 0 {
				continue
			}
			spell, _ := outcome.State.Spell(outcome.Active)
			for _, cue := range []magic.Cue{magic.Renew, magic.Release, magic.Dismiss, magic.Finish, magic.Interrupt} {
				if plan, err := c.Plan.Follow(cue, spell); err == nil {
					cases = append(cases, Case{c.Name + ", " + string(cue), plan, outcome.State, c.Targets})
				}
			}
			break
		}
	}
	return cases
}
