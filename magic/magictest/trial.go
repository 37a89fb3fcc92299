package magictest

import (
	"encoding/json"
	"slices"
	"sort"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
)

const caster = "caster"

// foes are alike, so that each of two casts has one that is fresh.
var foes = []string{"foe", "second foe"}

// A trial is one spell at a table, which does not refuse it.
type trial struct {
	Case
	system magic.System
	actors []scene.Actor
	table  scene.Table
	order  scene.Cast
}

func newTrial(system magic.System, order magic.Order, state magic.State, foe scene.Actor, targets []string) (*trial, error) {
	t := trial{
		system: system,
		actors: []scene.Actor{{Name: caster, Sheet: order.Caster, State: state}},
		order:  scene.Cast{Actor: caster, Spell: order.Spell, Casting: order.Casting, Aim: magic.Aim{Targets: targets}, Now: true, OutOfTurn: true},
	}
	for _, foe.Name = range foes {
		t.actors = append(t.actors, foe)
	}
	return t.seated()
}

// seated returns the trial at a new table with its actors, or the refusal of its cast.
func (t trial) seated() (*trial, error) {
	var err error
	if t.table, err = scene.NewTable(t.system, t.actors, nil); err != nil {
		return nil, err
	}
	ready, err := t.table.Preview(t.order)
	if err != nil {
		return nil, err
	}
	t.Case = Case{ready.Plan.Name, ready.Plan, ready.State, ready.Targets}
	if refusal := t.refusal(); refusal != nil {
		return nil, refusal
	}
	return &t, nil
}

// opponents returns the targets but the caster.
func (t *trial) opponents() []string {
	return slices.DeleteFunc(slices.Clone(t.order.Targets), func(name string) bool { return name == caster })
}

// A oneSpell is a game that has one Plan. Its sheets are places in a list.
type oneSpell struct {
	plan      magic.Plan
	creatures []magic.Creature
}

func (g oneSpell) Creature(sheet int) (magic.Creature, error) { return g.creatures[sheet], nil }

func (g oneSpell) Plan(int, struct{}, struct{}) (magic.Plan, error) { return g.plan, nil }

// under returns the trial under a house rule, which reaches the creatures at its table too.
func (t trial) under(rule func(Case) Case) (*trial, error) {
	plan, err := t.system.Plan(magic.Order{Caster: t.actors[0].Sheet, Spell: t.order.Spell, Casting: t.order.Casting})
	if err != nil {
		return nil, err
	}
	game := oneSpell{plan: rule(Case{Plan: plan}).Plan}
	t.actors = slices.Clone(t.actors)
	for i, a := range t.actors {
		creature, err := t.system.Creature(a.Sheet)
		if err != nil {
			return nil, err
		}
		creature = rule(Case{Plan: magic.Plan{Caster: creature}}).Plan.Caster
		game.creatures, t.actors[i].Sheet = append(game.creatures, creature), magic.JSON(i)
	}
	t.system = magic.Game[oneSpell, int, struct{}, struct{}]{About: t.system.About, Rules: game}.System()
	t.order.Spell, t.order.Casting = json.RawMessage("{}"), nil
	return t.seated()
}

// A wear is how spent everyone is at the start. Some rules differ only when a pool is low.
type wear struct {
	name string
	// left is a pool's points, given the fewest that allow the cast, its maximum, and an arbitrary number between.
	left func(least, some, most int) int
}

var wears = []wear{
	{"fresh", func(_, _, most int) int { return most }},
	{"part spent", func(_, some, _ int) int { return some }},
	{"with enough for two casts", func(least, _, most int) int { return min(2*least, most) }},
	{"with enough for one cast", func(least, _, _ int) int { return least }},
	{"barely spent", func(least, _, most int) int { return max(least, most-1) }},
	{"part spent in another way", func(_, some, _ int) int { return some }},
}

// mainWears are those to try where there is no time for all.
var mainWears = wears[:4]

// wearDown returns the state with each pool worn down, as far as allowed says that it may be.
// Each spell has its own arbitrary numbers, so that a catalog tries many.
func (w wear) wearDown(s magic.State, spell string, allowed func(magic.State) bool) magic.State {
	for _, p := range s.Pools {
		if p.PerTurn || p.Max < 2 {
			continue
		}
		with := func(left int) magic.State {
			worn := p
			if worn.Value = min(p.Value, left); p.Rises {
				worn.Value = max(p.Value, p.Max-left)
			}
			return s.WithPools(worn)
		}
		least := 1 + sort.Search(p.Max-1, func(i int) bool { return allowed(with(1 + i)) })
		some := least + pick(seedOf(spell+w.name), seedOf(p.Name), max(p.Max-least, 1))
		if worn := with(w.left(least, some, p.Max)); allowed(worn) {
			s = worn
		}
	}
	return s
}

// worn returns the trial with the caster and the foes worn down, as far as the cast allows.
func (t trial) worn(w wear) (*trial, error) {
	t.actors = slices.Clone(t.actors)
	t.actors[0].State = w.wearDown(t.State, t.Name, func(s magic.State) bool { return t.Plan.Explain(s, t.Targets...).Refusal == nil })
	if len(t.opponents()) > 0 {
		foe := t.Targets[0]
		t.actors[1].State = w.wearDown(foe.State, t.Name, func(s magic.State) bool {
			foe.State = s
			return t.Plan.Explain(t.actors[0].State, foe).Refusal == nil
		})
		t.actors[2].State = t.actors[1].State
	}
	return t.seated()
}
