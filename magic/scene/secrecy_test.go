package scene

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/examples/homebrew/tallow"
	"github.com/thaumkit/thaumkit/internal/budget"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/systems"
)

// TestSecretsStaySecret plays two scenes that differ only in their dice and
// their hidden actors, and holds a player to getting the same from both.
func TestSecretsStaySecret(t *testing.T) {
	for _, system := range append(systems.All(), tallow.System()) {
		t.Run(system.Name, func(t *testing.T) {
			author, caught := newAuthor(system), 0
			rapid.Check(t, func(t *rapid.T) {
				w := newTwins(t, author)
				for i := 0; i < 30 && w.step(t); i++ {
				}
				caught += w.caught
			})
			if author.areas && caught == 0 && !t.Failed() {
				t.Error("no area ever caught a hidden actor")
			}
		})
	}
}

const me = "me" // the player

var (
	openNames   = []string{"Ada", "Bo", "Cy", "Dee"} // the player owns the first two, and may join under any
	hiddenNames = []string{"Zed", "Dee"}
)

// twins are two scenes that the player must not be able to tell apart.
type twins struct {
	*author
	scenes [2]*Scene
	logs   [2][]Report
	aims   bool // this step asks for best aims
	caught int  // casts that hit a hidden actor
}

func newTwins(t *rapid.T, a *author) *twins {
	w := &twins{author: a}
	for i := range w.scenes {
		w.scenes[i] = New(a.system, Options{Dice: dice.New(1)})
	}
	for i, name := range openNames[:3] {
		join := Join{Name: name, Sheet: a.system.Templates()[0].Data, At: spot(t), Initiative: i, Owner: me}
		if i == 2 {
			join.Sheet, join.Owner, join.Side = pick(t, a.system.Templates()).Data, "", "foes"
		}
		w.commit(t, join, (*Scene).Master)
	}
	w.lurk(t, 1, "Zed")
	return w
}

// step plays one command, and reports whether the scenes still differ only in secrets.
func (w *twins) step(t *rapid.T) bool {
	w.conspire(t, pick(t, []int{0, 1}))
	command := w.command(t, w.scenes[0].Player(me).View())
	t.Logf("%s", magic.JSON(Entry{Command: command}))

	w.aims = oneIn(t, 40)
	var got [2]map[string]string
	for i := range w.scenes {
		got[i] = w.probe(t, i, command)
	}
	same(t, "without changing the scene", got)

	switch command.(type) {
	case NextTurn, PassTime, EndEncounter:
		return w.commit(t, command, (*Scene).Master)
	}
	return w.commit(t, command, func(s *Scene) Player { return s.Player(me) })
}

func same[T any](t *rapid.T, when string, got [2]T) {
	t.Helper()
	if diff := cmp.Diff(got[0], got[1]); diff != "" {
		t.Fatalf("the player can tell the scenes apart %s:\n%s", when, diff)
	}
}

// probe returns all that the player can get from a scene without changing it, with dice of its own.
func (w *twins) probe(t *rapid.T, i int, command Command) map[string]string {
	s := w.withDice(w.scenes[i], rapid.Uint64().Draw(t, "dice"))
	p := s.Player(me)
	brief := budget.With(t.Context(), &budget.Meter{Left: 100_000})
	got := map[string]string{"view": shown(p.View(), nil), "advice": shown(p.Advise(brief))}
	for _, report := range w.logs[i] {
		if seen := p.Recall(report); len(seen.Events) > 0 {
			got["log"] += shown(seen, nil) + "\n"
		}
	}
	if cast, ok := command.(Cast); ok {
		if got["preview"] = preview(p, cast); w.aims { // it takes longer than all the rest
			got["best aim"] = shown(p.BestAim(t.Context(), cast))
		}
		ways, _ := w.system.Variations(magic.Order{Caster: w.system.Templates()[0].Data, Spell: cast.Spell, Casting: cast.Casting})
		for _, way := range ways[:min(len(ways), 2)] {
			cast.Spell, cast.Casting = way.Order.Spell, way.Order.Casting
			got["variations"] += preview(p, cast)
		}
	}
	before := string(must(s.Save()))
	_, err := p.Do(command)
	if got["refusal"] = fmt.Sprint(err); (err != nil) != (string(must(s.Save())) == before) {
		t.Fatalf("a command must be refused or else committed, and this gave %v", err)
	}
	return got
}

// preview returns all that a cast's odds are worked out from.
func preview(p Player, cast Cast) string {
	r, err := p.Preview(cast)
	if err != nil {
		return err.Error()
	}
	return shown([]any{r.Plan.Explain(r.State, r.Targets...), r.State, r.Targets, r.Area}, nil)
}

func shown[T any](value T, err error) string {
	if err != nil {
		return err.Error()
	}
	return string(must(json.Marshal(value)))
}

func (w *twins) withDice(s *Scene, seed uint64) *Scene {
	s = must(Load(must(s.Save()), w.system))
	s.dice = dice.New(seed)
	return s
}

// commit gives both scenes a command on the same dice. The player is told the
// same, unless a hidden actor took part: then its caster's side is still the same.
func (w *twins) commit(t *rapid.T, command Command, sender func(*Scene) Player) bool {
	var (
		told, sides, views [2]string
		met, failed        bool
		from               = [2]int{len(w.logs[0]), len(w.logs[1])}
	)
	seed := rapid.Uint64().Draw(t, "dice")
	for i, s := range w.scenes {
		s.dice = dice.New(seed)
		twin := w.withDice(s, seed)
		report, err := sender(s).Do(command)
		if err != nil {
			told[i] = err.Error()
			continue
		}
		if replayed := shown(twin.Do(command)); replayed != shown(report, nil) {
			t.Fatalf("it does not replay:\n%s", cmp.Diff(shown(report, nil), replayed))
		}
		if _, passes := command.(PassTime); passes {
			report.Events = distinct(report.Events)
		}
		w.logs[i] = append(w.logs[i], report)
		seen := report.For(me)
		told[i], sides[i] = shown(seen, nil), castersSide(seen)
		met = met || w.involvesHidden(report)
		failed = failed || slices.ContainsFunc(report.Events, func(e Event) bool { return e.Kind == "failed" })
		for view := s.View(); view.Playing && s.Player(me).View().Turn == ""; view = s.View() {
			met = true // that the table waits on a hidden actor's turn cannot be helped
			if _, err := s.Do(NextTurn{}); err != nil {
				return false
			}
		}
	}
	for i, s := range w.scenes {
		views[i] = shown(s.Player(me).View(), nil)
	}
	if _, casts := command.(Cast); casts && !failed {
		same(t, "by how the cast went", sides)
	}
	if met || failed {
		w.logs = [2][]Report{w.logs[0][:from[0]], w.logs[1][:from[1]]}
		return views[0] == views[1]
	}
	same(t, "by its report", told)
	same(t, "by the view afterward", views)
	return true
}

// distinct leaves out repeats. Idle rounds are told once, but a round in which a hidden actor changes is not idle.
func distinct(events []Event) []Event {
	told := map[string]bool{}
	return slices.DeleteFunc(events, func(e Event) bool {
		key := shown(e, nil)
		repeated := told[key]
		told[key] = true
		return repeated
	})
}

// castersSide is what a cast's own roll and cost were, or the question that it paused on.
func castersSide(r Report) string {
	if len(r.Events) == 0 || r.Events[0].Outcome == nil {
		return shown(r.Events, nil)
	}
	o := r.Events[0].Outcome
	return shown([]any{o.Result, o.Difficulty, o.Cost, o.Mishaps}, nil)
}

// involvesHidden reports whether a rule acted on a hidden actor.
func (w *twins) involvesHidden(r Report) bool {
	hidden := func(name string) bool { _, ok := r.Hidden[name]; return ok }
	return slices.ContainsFunc(r.Events, func(e Event) bool {
		if e.Outcome != nil && slices.ContainsFunc(e.Outcome.Targets, func(h magic.Hit) bool { return hidden(h.Name) }) {
			w.caught++
			return true
		}
		// A lot among more actors takes the same dice elsewhere, though each visible one is as likely as another.
		if len(r.Hidden) > 0 && e.Outcome != nil && slices.ContainsFunc(e.Outcome.Dice, func(d dice.Die) bool { return d.Label == "who" }) {
			return true
		}
		swapped := e.Kind == Moved && e.At != nil && slices.ContainsFunc(r.Events, func(o Event) bool { return o.Kind == Moved && !hidden(o.Actor) })
		return hidden(e.Actor) && (e.Outcome != nil || e.Kind == TurnBegan || swapped)
	})
}

// conspire has the game master do something with one scene's hidden actors, of which the player hears nothing.
func (w *twins) conspire(t *rapid.T, i int) {
	name := pick(t, hiddenNames)
	actor, there := w.scenes[i].View().Actor(name)
	switch {
	case !there:
		w.lurk(t, i, name)
	case actor.Hidden:
		command := pick(t, []Command{
			Move{Actor: name, To: *spot(t), Jump: true}, Heal{Actor: name, N: 9}, Damage{Actor: name, N: 1}, Leave{Actor: name},
			Adjust{Actor: name, Sheet: pick(t, w.system.Templates()).Data},
		})
		w.quietly(t, i, command, pick(t, []bool{false, false, true}))
	}
}

// lurk adds a hidden actor, perhaps by hiding one who began in the open.
func (w *twins) lurk(t *rapid.T, i int, name string) {
	s := w.scenes[i]
	join := Join{Name: name, Sheet: pick(t, w.system.Templates()).Data, At: spot(t), Initiative: pick(t, []int{-1, 1, 5}), Side: "foes", Hidden: true}
	if slices.ContainsFunc(s.table.Seats, func(s *seat) bool { return s.Name == name }) { // it has left, and its seat remains
		return
	}
	turn, _ := s.View().Actor(s.View().Turn) // one who joins in the open moves the turn on from the dead
	if s.View().Question != nil || len(s.View().Areas) > 0 || turn.State.Has(magic.Dead) || pick(t, []bool{true, false}) {
		w.quietly(t, i, join, false)
		return
	}
	join.Hidden = false
	for _, command := range []Command{join, Move{Actor: name, To: *spot(t)}, Adjust{Actor: name, Hidden: new(true)}} {
		w.logs[i] = append(w.logs[i], must(s.Do(command)))
	}
}

// feedsCaster reports whether an area gave its visible caster a condition, which they may have had already.
func feedsCaster(r Report) bool {
	return slices.ContainsFunc(r.Events, func(e Event) bool {
		_, hidden := r.Hidden[e.Actor]
		return !hidden && e.Outcome != nil && e.Outcome.Cue == magic.Trigger &&
			slices.ContainsFunc(e.Outcome.Events, func(told magic.Event) bool { return told.Kind == magic.Inflicted && told.Actor == e.Actor })
	})
}

func (w *twins) quietly(t *rapid.T, i int, command Command, undone bool) {
	s := w.scenes[i]
	before := shown(s.Player(me).View().Actors, nil)
	report, err := s.Do(command)
	if err != nil {
		return
	}
	if shown(s.Player(me).View().Actors, nil) != before || feedsCaster(report) { // a spell of the player's had hold of it
		must(s.Do(Undo{}))
		return
	}
	t.Logf("in scene %d: %s", i, magic.JSON(Entry{Command: command}))
	reports := []Report{report}
	if undone {
		reports = append(reports, must(s.Do(Undo{})))
	}
	for _, report := range reports {
		if seen := report.For(me); len(seen.Events) > 0 {
			t.Fatalf("the player is told of a command about a hidden actor: %v", seen)
		}
	}
	w.logs[i] = append(w.logs[i], reports...)
}
