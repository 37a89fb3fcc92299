package scene

import (
	"cmp"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// NextTurn ends the turn and starts the next, passing over the dead. In free
// play it starts an encounter: a round begins, and per-turn budgets apply.
type NextTurn struct{}

func (NextTurn) apply(st *step) error {
	if !slices.ContainsFunc(st.Seats, (*seat).living) {
		return magic.Refuse(magic.Unable, "", "join first", "there is nobody to take a turn")
	}
	if st.Led = false; st.Turn == "" {
		st.startEncounter(1)
	}
	st.advance()
	st.skipEmptySeats()
	return nil
}

// StartTurn is for a host that keeps its own turn order. It ends the turn that is
// under way, if any, and starts the actor's. In free play it starts an encounter.
type StartTurn struct {
	Actor string `json:"actor"`
	// Round is the round that the turn is in: the present one, or the next. If it
	// is 0, a new round starts when an actor's turn comes a second time.
	Round int `json:"round,omitempty"`
	// Underway brings in an encounter in the middle of this turn, so nothing is due at its start.
	Underway bool `json:"underway,omitempty"`
}

func (c StartTurn) apply(st *step) error {
	s, err := st.find("actor", c.Actor)
	if err = cmp.Or(err, checkNumber("round", c.Round)); err != nil {
		return err
	}
	switch st.Led = true; {
	case st.Turn == "" && c.Underway:
		st.startEncounter(max(c.Round, 1))
		st.Round++
		st.Turn, st.edit(s.Name).Acted = s.Name, st.Round
		return nil
	case st.Turn == "":
		st.startEncounter(max(c.Round, 1))
		st.startRound()
	case c.Underway:
		return magic.Refuse(magic.Unable, "underway", "leave it out", "an encounter has begun already")
	case c.Round != 0 && c.Round != st.Round && c.Round != st.Round+1:
		return magic.Refuse(magic.Invalid, "round", "pass time for whole rounds, or end the encounter", "it is round %d, so round %d cannot be next", st.Round, c.Round)
	case c.Round > st.Round || c.Round == 0 && s.Acted == st.Round:
		st.endTurn(st.Turn)
		st.passOver(len(st.Seats))
		st.endRound()
		st.startRound()
	default:
		st.endTurn(st.Turn)
	}
	st.passOver(st.index(s.Name))
	st.startTurn(s.Name)
	return nil
}

// passOver counts the turns of the dead and the departed up to a place in the order, as no host calls on them.
func (st *step) passOver(place int) {
	for i := range place {
		if s := st.Seats[i]; !s.living() && s.Acted < st.Round {
			st.startTurn(s.Name)
			st.endTurn(s.Name)
		}
	}
}

// EndTurn ends the turn that is under way, and starts no other. [StartTurn] and [NextTurn] need none before them.
type EndTurn struct{}

func (EndTurn) apply(st *step) error {
	if st.Turn == "" || st.Over {
		return magic.Refuse(magic.Unable, "", "start one first", "no turn is under way")
	}
	st.endTurn(st.Turn)
	return nil
}

// startEncounter makes ready for its first round.
func (st *step) startEncounter(first int) {
	st.Round = first - 1
	for i := range st.Seats {
		st.edit(st.Seats[i].Name).Acted = st.Round
		st.muster(st.Seats[i].Name)
	}
}

// EndEncounter plays out the round with nobody acting, and returns to free play.
type EndEncounter struct{}

func (EndEncounter) apply(st *step) error {
	if st.Turn == "" {
		return magic.Refuse(magic.Unable, "", "start one with the next turn", "there is no encounter")
	}
	st.passing = true
	st.finishRound()
	st.tellAll("encounter ends", magic.EncounterEnd)
	st.disband()
	st.passing, st.Led = false, false
	st.report(Event{Kind: Passed, Text: "The encounter ends"})
	return nil
}

func (st *step) muster(name string) {
	if !st.seat(name).Gone {
		st.act(name, "encounter begins", nil, func(a *magic.Actor) error { a.Muster(); return nil })
	}
}

// disband takes away what is counted by the round, as free play has no rounds.
func (st *step) disband() {
	st.clearZones(true)
	for _, s := range st.Seats {
		if slices.ContainsFunc(s.State.Pools, perTurn) {
			st.edit(s.Name).dropBudgets()
		}
	}
}

func perTurn(p magic.Pool) bool { return p.PerTurn }

func (s *seat) dropBudgets() {
	if slices.ContainsFunc(s.State.Pools, perTurn) {
		s.State.Pools = slices.DeleteFunc(slices.Clone(s.State.Pools), perTurn)
	}
}

// advance ends the turn, if one is under way, and starts that of the next seat.
func (st *step) advance() {
	if st.Turn != "" && st.handOver() {
		return
	}
	st.startRound()
	st.startTurn(st.Seats[0].Name)
}

func (st *step) startRound() {
	st.Round++
	if !st.passing {
		st.report(Event{Kind: RoundBegan, N: st.Round})
	}
	st.anchor("")
	st.clearZones(true)
	st.tellAll("round starts", magic.RoundStart)
}

// handOver ends the turn and starts the next, or else ends the round and returns false.
// Each seat has one turn a round, however the order has changed.
func (st *step) handOver() bool {
	st.endTurn(st.Turn)
	if i := slices.IndexFunc(st.Seats, func(s *seat) bool { return s.Acted < st.Round }); i >= 0 {
		st.startTurn(st.Seats[i].Name)
		return true
	}
	st.endRound()
	return false
}

func (st *step) endRound() {
	st.Turn, st.Over = "", false
	st.tellAll("round ends", magic.RoundEnd)
	st.tick(magic.AtRoundEnd, "")
}

func (st *step) finishRound() {
	for st.handOver() {
		if st.err != nil {
			return
		}
	}
}

func (st *step) skipEmptySeats() {
	for st.err == nil && !st.Led && st.Turn != "" && !st.seat(st.Turn).living() && slices.ContainsFunc(st.Seats, (*seat).living) {
		st.advance()
	}
}

func (st *step) tellAll(what string, kind magic.MomentKind) {
	for i := range st.Seats {
		st.tellOne(st.Seats[i].Name, what, kind)
	}
}

func (st *step) tellOne(name, what string, kind magic.MomentKind) {
	if st.seat(name).living() {
		st.hear(name, what, magic.Moment{Kind: kind})
	}
}

func (st *step) startTurn(name string) {
	s := st.editActor(name)
	if st.Turn, st.Over, s.Acted, s.Done = name, false, st.Round, false; !st.passing && s.living() {
		st.report(Event{Kind: TurnBegan, Actor: name, N: st.Round})
	}
	st.dropUnplaced(name)
	if !st.afflict(st.seat(name)) {
		st.tellOne(name, "turn starts", magic.TurnStart)
	}
	st.tick(magic.AtTurnStart, name)
	st.zonesAtStart(name)
}

func (st *step) endTurn(name string) {
	if st.Over {
		return
	}
	st.zonesAtEnd(name)
	st.tellOne(name, "turn ends", magic.TurnEnd)
	st.tick(magic.AtTurnEnd, name)
	st.clearZones(false)
	st.anchor(name)
	st.Over = true
}
