package magictest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/forecast"
	"github.com/thaumkit/thaumkit/magic/scene"
)

// A run is one playing of some commands at a table. Its first error sticks.
type run struct {
	table scene.Table
	src   dice.Source
	err   error

	worked int
	mishap bool
	over   bool // the rest of the commands are not given
}

// try gives a command, and reports whether it was taken.
func (r *run) try(command scene.Command) bool {
	if r.err != nil {
		return false
	}
	table, report, err := r.table.Do(command, r.src)
	if err != nil && !refused(err) {
		r.err = err
	}
	for _, e := range report.Events {
		if o := e.Outcome; o != nil && o.By == caster {
			if r.mishap = r.mishap || o.Mishap(); o.TakesEffect && (o.Cue == "" || o.Cue == magic.Finish) {
				r.worked++
			}
		}
	}
	r.table = table
	return err == nil
}

func (r *run) do(command scene.Command) {
	if !r.try(command) && r.err == nil {
		r.err = fmt.Errorf("the table refuses %+v", command)
	}
}

func (r *run) state(actor int) magic.State { return r.table.Actors()[actor].State }

func (r *run) states() (all []magic.State) {
	for _, a := range r.table.Actors() {
		all = append(all, a.State)
	}
	return all
}

// A script is a question put to a table.
type script struct {
	moves []func(*run)
	facts func(*run) map[string]bool // which of the question's own figures hold at the end
}

func (s *script) then(move func(*run)) { s.moves = append(s.moves, move) }

// holding returns the names of the figures that hold at the end of a run.
func (s *script) holding(r *run) (names []string) {
	state, facts := r.state(0), s.facts(r)
	facts["mishap"], facts["death"], facts["dying"] = r.mishap, state.Has(magic.Dead), state.Has(magic.Dying) && !state.Has(magic.Dead)
	for _, p := range state.Pools {
		facts[p.Name+"="+strconv.Itoa(p.Value)] = !p.PerTurn
	}
	for name, holds := range facts {
		if holds {
			names = append(names, name)
		}
	}
	return names
}

func (s *script) run(table scene.Table, src dice.Source) *run {
	r := &run{table: table, src: src}
	for i := 0; i < len(s.moves) && !r.over; i++ {
		s.moves[i](r)
	}
	return r
}

// play returns how many of some seeded runs end with each figure.
func (s *script) play(table scene.Table, runs int) (map[string]int, error) {
	seen, src := map[string]int{}, dice.New(1)
	for range runs {
		r := s.run(table, src)
		if r.err != nil {
			return nil, r.err
		}
		for _, name := range s.holding(r) {
			seen[name]++
		}
	}
	return seen, nil
}

// count makes each move on every run of faces, from every table that the moves before it can
// leave. It tries each move about budget times at most, and returns the weight that it did not reach.
func (s *script) count(table scene.Table, budget int) (counted figures, rest dice.Fraction, err error) {
	type weighted struct {
		*run
		weight dice.Fraction
	}
	now := []weighted{{&run{table: table}, one}}
	for _, move := range s.moves {
		var next []weighted
		places, left := map[string]int{}, budget
		slices.SortStableFunc(now, func(a, b weighted) int { return b.weight.Cmp(a.weight) })
		for _, from := range now {
			if left <= 0 && !from.over {
				rest = rest.Add(from.weight)
				continue
			}
			missed, err := count(left, func(src dice.Source) (*run, error) {
				r := *from.run
				if r.src = src; !r.over {
					left--
					move(&r)
				}
				return &r, r.err
			}, func(r *run, weight dice.Fraction) {
				key := string(r.table.AppendKey(fmt.Append(nil, r.worked, r.mishap, r.over)))
				if _, ok := places[key]; !ok {
					places[key], next = len(next), append(next, weighted{run: r})
				}
				to := &next[places[key]]
				to.weight = to.weight.Add(from.weight.Mul(weight))
			})
			if err != nil {
				return nil, rest, err
			}
			rest = rest.Add(from.weight.Mul(missed))
		}
		now = next
	}
	counted = figures{}
	for _, end := range now {
		for _, name := range s.holding(end.run) {
			counted[name] = counted[name].Add(end.weight)
		}
	}
	return counted, rest, nil
}

// startEncounter leaves at the table only the caster and the targets, on the caster's turn.
func (s *script) startEncounter(t *trial) {
	s.then(func(r *run) {
		for _, name := range foes[len(t.opponents()):] {
			r.do(scene.Leave{Actor: name})
		}
		r.do(scene.StartTurn{Actor: caster, Underway: true}) // a forecast starts after any recovery
	})
}

func (s *script) passRound(t *trial) {
	for _, name := range append(t.opponents(), caster) {
		s.then(func(r *run) { r.do(scene.StartTurn{Actor: name}) })
	}
}

func scriptCasts(t *trial, steps int) (s script) {
	for i := range steps {
		cast := t.order
		if len(t.opponents()) > 0 {
			cast.Targets = foes[i : i+1]
		}
		s.then(func(r *run) { r.over = !r.try(cast) })
	}
	s.facts = func(r *run) map[string]bool {
		return map[string]bool{"stopped": r.over, "worked=" + strconv.Itoa(r.worked): true}
	}
	return s
}

func scriptUpkeep(t *trial, steps int) (s script) {
	up := func(r *run) bool {
		spell, ok := r.state(0).Spell(1)
		// A spell that is put off for no set time has not taken hold, and a failed cast leaves its ID to the area of its mishap.
		return ok && (!spell.Delayed || spell.Timer.Turns > 0) && spell.Name == cmp.Or(t.Plan.Name, "the spell")
	}
	s.startEncounter(t)
	s.then(func(r *run) { r.do(t.order) })
	s.then(func(r *run) { r.try(scene.Maintain{Actor: caster, ID: 1}) })
	for range steps {
		s.then(func(r *run) { r.over = !up(r) })
		s.passRound(t)
	}
	s.facts = func(r *run) map[string]bool { return map[string]bool{"up": up(r)} }
	return s
}

func scriptFight(t *trial, steps int) (s script) {
	down := func(r *run) bool { return forecast.Down(t.Targets[0].Creature, r.state(1)) }
	cast := t.order
	cast.Now = false
	s.startEncounter(t)
	for range steps {
		s.then(func(r *run) {
			if r.over = down(r); !r.over {
				r.try(cast)
			}
		})
		s.passRound(t)
	}
	s.facts = func(r *run) map[string]bool {
		return map[string]bool{"all down": down(r), "caster down": forecast.Down(t.Plan.Caster, r.state(0))}
	}
	return s
}

func refused(err error) bool { return errors.As(err, new(*magic.Refusal)) }

func tooLarge(err error) bool { return errors.Is(err, dice.ErrBudget) }
