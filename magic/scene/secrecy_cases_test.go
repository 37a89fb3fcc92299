package scene

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/systems/openadventure"
	"github.com/thaumkit/thaumkit/systems/pugmire"
	"github.com/thaumkit/thaumkit/systems/srd"
	"github.com/thaumkit/thaumkit/systems/strain"
	"github.com/thaumkit/thaumkit/systems/uesrpg"
)

// alone is a scene with the player's Ada in it.
func alone(t *testing.T, system magic.System, seed uint64) *Scene {
	s := New(system, Options{Dice: dice.New(seed)})
	play(t, s, Join{Name: "Ada", Sheet: system.Templates()[0].Data, Owner: me, At: cell(0)})
	return s
}

func hurting(damage string) Cast {
	spell := `{"name": "Static Nip", "calling": "artisan", "magnitude": 1, "effects": [{"damage": "` + damage + `"}]}`
	return Cast{Actor: "Ada", Spell: json.RawMessage(spell), Aim: magic.Aim{Targets: []string{"Ada"}}}
}

func TestDiceThatCouldFailAreRefusedUnrolled(t *testing.T) {
	s := alone(t, pugmire.System(), 1)
	_, err := s.Player(me).Do(hurting("(0-100*1d8-1d20+1000*floor(1d1000000/1000000))d6"))
	if want := "spell: a count of dice could be negative; put it in max(0, ...)"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestALikelySlipIsRefusedWhenNewAndStandsInALog(t *testing.T) {
	for _, c := range []struct {
		s       *Scene
		command Command
	}{
		{alone(t, pugmire.System(), 1), hurting("4d6 drop lowest")},
		{alone(t, strain.System(), 1), Setup{Rules: []byte(`{"die": "2d20 keep highest"}`)}},
	} {
		if _, err := c.s.Do(c.command); err == nil {
			t.Errorf("%T is not refused", c.command)
		}
		s, _, err := Replay(must(c.s.Save()), []Entry{{Command: c.command}}, pugmire.System(), strain.System())
		if err != nil || s.replaying {
			t.Errorf("%T does not replay and leave the scene ready for new input: %v", c.command, err)
		}
	}
}

func TestAHiddenTargetDoesNotChangeTheAdviceWithinAReaction(t *testing.T) {
	var got [2]string
	for i, lurks := range []bool{false, true} {
		s := New(srd.System(), Options{Dice: dice.New(1)})
		for x, name := range []string{"Ada", "Bo"} {
			play(t, s, Join{Name: name, Sheet: magic.JSON("Wizard"), Owner: me, At: cell(x)})
		}
		if lurks {
			play(t, s, Join{Name: "Zed", Sheet: magic.JSON("Goblin"), Hidden: true, At: cell(12)})
		}
		play(t, s, Cast{Actor: "Bo", Spell: magic.JSON("Fireball"), Aim: magic.Aim{At: cell(12)}, Ask: true}, Answer{Option: "Counterspell"})
		advice := must(s.Player(me).Advise(t.Context()))
		if got[i] = string(magic.JSON(advice)); len(advice) == 0 {
			t.Errorf("with a lurker %v, there is no advice", lurks)
		}
	}
	if diff := cmp.Diff(got[0], got[1]); diff != "" {
		t.Error(diff)
	}
}

func TestAFaultAfterADieIsCommitted(t *testing.T) {
	cast, failures := hurting("(100000*floor(1d2!/3))d1"), 0
	for seed := range uint64(8) {
		s := alone(t, pugmire.System(), seed)
		start, table, position := must(s.Save()), tableOf(s), string(magic.JSON(s.dice))
		report := must(s.Player(me).Do(cast))
		if report.Events[0].Kind != Failed {
			continue
		}
		failures++
		if tableOf(s) != table || string(magic.JSON(s.dice)) == position {
			t.Error("the table should be as it was, and the dice should have moved")
		}
		if master, player := report.String(), report.For(me).String(); !strings.Contains(master, "too many dice") || strings.Contains(player, "dice") {
			t.Errorf("the game master is told %q, and the player %q", master, player)
		}
		if replayed, _, err := Replay(start, []Entry{{Command: cast}}, pugmire.System()); err != nil || string(must(replayed.Save())) != string(must(s.Save())) {
			t.Errorf("it does not replay: %v", err)
		}
	}
	if _, err := alone(t, pugmire.System(), 1).Do(cast, 2, 1); failures == 0 || err == nil {
		t.Errorf("%d casts failed, and given faces gave %v", failures, err)
	}
}

func TestAHiddenTargetKeepsItsScoreToItself(t *testing.T) {
	for benefits, affected := range map[string]bool{"0": false, "9": true} {
		s, empty := alone(t, openadventure.System(), 1), alone(t, openadventure.System(), 1)
		play(t, s, Join{Name: "Zed", Sheet: json.RawMessage(`{"attributes": {"strength": 6}}`), Hidden: true, At: cell(3)})
		cast := Cast{
			Actor: "Ada", Aim: magic.Aim{At: cell(3)}, Casting: json.RawMessage(`{"noRoll": true, "leap": false, "benefits": ` + benefits + `}`),
			Spell: json.RawMessage(`{"name": "Shove", "range": "stone throw", "against": "strength", "area": {"shape": "sphere", "size": "reach"}, "effect": {"conditions": ["prone"]}}`),
		}
		report := must(s.Player(me).Do(cast))
		if diff := cmp.Diff(shown(must(empty.Player(me).Do(cast)).For(me), nil), shown(report.For(me), nil)); diff != "" {
			t.Error(diff)
		}
		if o := report.Events[0].Outcome; o.Targets[0].Affected != affected {
			t.Errorf("with %s Benefits: %v", benefits, report)
		}
	}
}

func TestAHiddenActorPausesOnlyItsOwnTurn(t *testing.T) {
	s := lurking(t, "Ghost")
	own, thorns := on("Ghost", "Bolt", "Ghost"), at("A", "Thorns", 4)
	own.Ask, thorns.Ask, thorns.Answers = true, true, map[string]map[string]string{"B": {"duck": "no"}}
	if play(t, s, thorns, own); s.View().Question != nil {
		t.Fatalf("the scene waits on %v", s.View().Question)
	}
	if play(t, s, NextTurn{}, own); s.View().Turn != "Ghost" || s.View().Question == nil {
		t.Errorf("on its turn it is not asked: %v", s.View())
	}
}

func TestAHiddenActorGivesUpItsName(t *testing.T) {
	s := lurking(t, "Ghost")
	play(t, s, on("Ghost", "Hex", "B"), on("A", "Hex", "Ghost"), NextTurn{})
	before := tableOf(s)
	report := must(s.Player("a").Do(Join{Name: "ghost", Sheet: magic.JSON("mage"), Owner: "a"}))
	if got := report.For("a").String(); got != "ghost joins" || !strings.Contains(report.String(), "Ghost is now called Ghost 2") {
		t.Errorf("the player is told %q, and the game master %q", got, report)
	}
	if strings.Contains(tableOf(s), `"Ghost"`) || s.View().Turn != "Ghost 2" {
		t.Errorf("the old name is still in use: %s", tableOf(s))
	}
	if play(t, s, Undo{}); tableOf(s) != before {
		t.Errorf("undo leaves %s", tableOf(s))
	}
}

func TestTheLogForgetsWhoHasBeenHidden(t *testing.T) {
	s, orc := trio(t, true), Join{Name: "Orc", Sheet: magic.JSON("mage"), At: cell(7)}
	var log []Report
	for _, command := range []Command{orc, Leave{"Orc"}, orc, Move{Actor: "Orc", To: *cell(8)}, Adjust{Actor: "Orc", Hidden: new(true)}} {
		log = append(log, play(t, s, command))
	}
	if got := log[4].For("a").String(); got != "Something happens out of sight" {
		t.Errorf("as it hides, the player is told %q", got)
	}
	for _, then := range []Command{Heal{Actor: "Orc"}, Leave{"Orc"}} {
		play(t, s, then)
		var told []string
		for _, report := range log {
			for _, e := range must(Load(must(s.Save()), toy())).Player("a").Recall(report).Events {
				told = append(told, e.String())
			}
		}
		if diff := cmp.Diff([]string{"Orc joins", "Orc leaves"}, told); diff != "" {
			t.Errorf("after %T, only the first Orc should be left:\n%s", then, diff)
		}
	}
}

func TestASpellsNameIsNoGuessAtAHiddenOne(t *testing.T) {
	s := lurking(t, "Ghost")
	span := magic.Span{Timer: rounds(1, magic.AtTurnStart), Renews: true, Keep: true}
	report := play(t, s, spelled("A", toySpell{Name: "Ghost", Upkeep: 99, Span: span}), PassTime{Rounds: 2})
	if got := report.For("a").String(); !strings.Contains(got, "Ghost needs 99 mana") {
		t.Errorf("the player is told %q", got)
	}
}

func TestAnAttackRollDoesNotTellOfAHiddenTarget(t *testing.T) {
	const volley = `{"name": "Volley", "level": 1, "school": "evocation", "classes": ["wizard"], "range": "120 ft",
		"shape": {"kind": "sphere", "size": "20 ft"}, "effects": [{"attack": "ranged", "conditions": [{"name": "prone"}]}]}`
	s := New(srd.System(), Options{Dice: dice.New(1)})
	play(t, s, Join{Name: "Ada", Sheet: magic.JSON("Wizard"), Owner: me, At: cell(0)},
		Join{Name: "Bo", Sheet: magic.JSON("Goblin"), At: cell(11)}, Join{Name: "Zed", Sheet: magic.JSON("Goblin"), Hidden: true, At: cell(12)})
	report := must(s.Do(Cast{Actor: "Ada", Spell: []byte(volley), Aim: magic.Aim{At: cell(12)}}))
	for want, seen := range map[int]Report{2: report, 1: report.For(me)} {
		if got := strings.Count(seen.String(), "Ada, spell attack"); got != want {
			t.Errorf("got %d attack rolls, want %d:\n%v", got, want, seen)
		}
	}
}

func TestNobodyIsAskedToReactToAHiddenActorsWound(t *testing.T) {
	for _, hidden := range []bool{false, true} {
		s := alone(t, uesrpg.System(), 1)
		play(t, s, Join{Name: "Cy", Sheet: json.RawMessage(`{"intelligence": 50, "willpower": 50, "health": 9, "skills": {"restoration": "adept"}, "known": ["Heal Ally 1"]}`), At: cell(20)},
			Join{Name: "Zed", Sheet: json.RawMessage(`{"health": 30}`), Hidden: hidden, At: cell(10)})
		report := must(s.Do(Cast{
			Actor: "Ada", Spell: magic.JSON("Fire Ball 1"), Casting: json.RawMessage(`{"restrain": true}`), Aim: magic.Aim{At: cell(10)},
			Ask: true, Answers: map[string]map[string]string{"Zed": {"defense": "none"}},
		}))
		if asked := s.View().Question; (asked != nil && asked.Actor == "Cy") == hidden || hidden && report.Events[0].Outcome.Targets[0].Damage == 0 {
			t.Errorf("with Zed hidden %v: %v", hidden, report)
		}
	}
}

func TestASpellsNameStaysInTheReasonThatAnotherEnds(t *testing.T) {
	s := alone(t, srd.System(), 1)
	play(t, s, Join{Name: "Zed", Sheet: magic.JSON("Goblin"), Hidden: true, At: cell(9)})
	var report Report
	for _, name := range []string{"First", "Zed"} {
		spell := `{"name": "` + name + `", "level": 1, "classes": ["wizard"], "reach": "self", "duration": "1 minute", "concentration": true}`
		report = must(s.Player(me).Do(Cast{Actor: "Ada", Spell: json.RawMessage(spell)}))
	}
	if told := report.For(me).String(); !strings.Contains(told, "concentration goes to Zed") {
		t.Errorf("hushing it up confirms the guess: %s", told)
	}
}

func TestAnAreaReboundsWhomeverItCatches(t *testing.T) {
	for _, lurks := range []bool{false, true} {
		s := alone(t, uesrpg.System(), 1)
		if lurks {
			play(t, s, Join{Name: "Zed", Sheet: magic.JSON("Bandit"), Hidden: true, At: cell(1)})
		}
		wall := Cast{Actor: "Ada", Spell: magic.JSON("Frost Wall 5"), Aim: magic.Aim{At: cell(0)}}
		_, report, err := must(NewTable(uesrpg.System(), s.View().Actors, nil)).Do(wall, dice.Faces(77, 4, 3, 3, 30, 30, 3, 3)) // the backfire that turns it on Ada
		if err != nil {
			t.Fatal(err)
		}
		if hit := report.Events[0].Outcome.Targets[0]; !hit.Self || hit.Damage == 0 {
			t.Errorf("with one hidden in it %v: %v", lurks, report)
		}
	}
}
