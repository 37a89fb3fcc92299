package magictest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/thaumkit/thaumkit/magic"
)

// A catalog is a game's spells, and the sheets to cast them with.
type catalog struct {
	system            magic.System
	templates, spells []magic.Listing
	conditions        func() []magic.Condition
}

// RunSystem holds each spell in a game's catalog to every rule, in parallel subtests.
// A spell is cast by the first template that can, on the last that it affects, leaving
// out [magic.Blank]. One that needs a condition gets it, if another spell gives that.
// A spell that is refused must be refused properly, and at least one must not be.
// Under -short, a long catalog is sampled.
//
// It logs how much it compared, and returns what it could not check, each with the
// reason. For a spell that no template can cast, add a sheet with [magic.System.WithSheets].
func RunSystem(t *testing.T, system magic.System) (unchecked []error) {
	t.Helper()
	c := &catalog{system: system, spells: system.Spells()}
	c.templates = slices.DeleteFunc(system.Templates(), func(l magic.Listing) bool { return l.Name == magic.Blank })
	c.conditions = sync.OnceValue(c.findConditions)
	if len(c.templates) == 0 || len(c.spells) == 0 {
		t.Fatal("the game needs a template and a catalog")
	}
	exams := make([]exam, len(c.spells))
	t.Run("catalog", func(t *testing.T) {
		for i, spell := range c.spells {
			if testing.Short() && i%(1+len(c.spells)/16) != 0 {
				continue
			}
			t.Run(spell.Name, func(t *testing.T) {
				t.Parallel()
				exams[i] = newExam(len(c.spells))
				c.run(t, spell, &exams[i])
			})
		}
	})
	var done tally
	for i, e := range exams {
		for what, n := range e.done {
			done[what] += n
		}
		for _, err := range e.unchecked {
			unchecked = append(unchecked, fmt.Errorf("%s: %w", c.spells[i].Name, err))
		}
	}
	if done[spellsCast] == 0 && len(unchecked) > 0 {
		t.Error("the templates can cast nothing in the catalog")
	}
	t.Logf("of %d spells:\n%v%6d not checked", len(c.spells), done, len(unchecked))
	for _, err := range unchecked {
		t.Log("not checked:", err)
	}
	return unchecked
}

// run holds one spell to every rule.
func (c *catalog) run(t *testing.T, spell magic.Listing, e *exam) {
	for _, sheet := range c.templates {
		if err := c.checkOrder(sheet, spell); err != nil {
			t.Fatalf("cast by %s: %v", sheet.Name, err)
		}
	}
	found, err := c.setUp(spell)
	if refused(err) {
		e.unchecked = append(e.unchecked, fmt.Errorf("no template can cast it: %w", err))
		return
	} else if err != nil {
		t.Fatalf("refusal: %v is not a *magic.Refusal", err)
	}
	e.done[spellsCast]++
	named, written := found.Case, found.Case
	named.Plan, err = c.system.Plan(magic.Order{Caster: found.actors[0].Sheet, Spell: found.order.Spell})
	if err == nil {
		written.Plan, err = c.system.Plan(magic.Order{Caster: found.actors[0].Sheet, Spell: spell.Data})
	}
	if err == nil {
		err = sameCast("the spell written out", named, written, 0)
	}
	if err != nil {
		t.Fatalf("json: %v", err)
	}
	checkMoments(t, named)
	if err := checkCrowd(named, c.crowd()); err != nil {
		t.Errorf("alike: among the templates: %v", err)
	}
	if e.hold(found); len(e.broken) > 0 {
		t.Errorf("%v\nthe caster is %s\nand the foe is %s", errors.Join(e.broken...), found.actors[0].Sheet, found.actors[1].Sheet)
	}
}

// crowd returns a target for each template.
func (c *catalog) crowd() (all []magic.Target) {
	for _, sheet := range c.templates {
		if creature, err := c.system.Creature(sheet.Data); err == nil { // a table reports any error
			all = append(all, magic.Target{Creature: creature})
		}
	}
	return all
}

// checkOrder sees that a template either makes a spell ready or is refused properly, by name and written out alike.
func (c *catalog) checkOrder(sheet, spell magic.Listing) error {
	plan, err := c.system.Plan(magic.Order{Caster: magic.JSON(sheet.Name), Spell: magic.JSON(spell.Name)})
	_, errWritten := c.system.Plan(magic.Order{Caster: sheet.Data, Spell: spell.Data})
	switch named, written := fmt.Sprint(err), fmt.Sprint(errWritten); {
	case named != written:
		return fmt.Errorf("json: by name the error is %s, and written out it is %s", named, written)
	case refused(err):
		return nil
	case err != nil:
		return fmt.Errorf("refusal: %w is not a *magic.Refusal", err)
	case plan.Caster == nil:
		return errors.New("the Plan has no Caster")
	}
	if alone := (Case{Plan: plan, State: plan.Caster.Fresh()}); alone.refusal() != nil {
		return Check(alone)
	}
	return nil
}

// A tally counts what was checked, and how.
type tally [len(tallied)]int

const (
	spellsCast = iota
	notAsked
	asked
	fairPlayed
	fairWrapped
	loadedWhole
	loadedInPart
	loadedWrapped
)

var tallied = [...]string{
	spellsCast:    "spells cast",
	notAsked:      "questions that do not arise: the upkeep of an instant, or a fight with no foe or by a reaction",
	asked:         "questions asked, and played at a table with every part wrapped",
	fairPlayed:    "of those small enough to answer with fair dice, and held to a table",
	fairWrapped:   "of those small enough to answer again with every part wrapped",
	loadedWhole:   "answers with loaded dice, one for each question and start, held to a whole count",
	loadedInPart:  "held instead to part of a count, and to seeded play",
	loadedWrapped: "answers with loaded dice and one part wrapped",
}

func (t tally) String() string {
	var b strings.Builder
	for what, n := range t {
		fmt.Fprintf(&b, "%6d %s\n", n, tallied[what])
	}
	return b.String()
}
