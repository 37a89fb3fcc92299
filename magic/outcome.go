package magic

import (
	"slices"

	"github.com/thaumkit/thaumkit/dice"
)

// An Outcome is everything that happened in one cast, as data. It shares no
// memory with a Plan or a Creature.
type Outcome struct {
	Spell string `json:"spell"`
	By    string `json:"by"`
	Cue   Cue    `json:"cue,omitempty"`

	Result
	Difficulty Difficulty     `json:"difficulty"`
	Dice       []dice.Die     `json:"dice,omitempty"`  // in the order rolled; their faces replay the cast
	Marks      Tally          `json:"marks,omitempty"` // the game's own facts about the cast
	Mishaps    []MishapReport `json:"mishaps,omitempty"`
	Secrets    []Secret       `json:"secrets,omitempty"`

	// Cost is what was charged, even if a pool held less. A mishap's other losses are in Events.
	Cost    Tally   `json:"cost"`
	Targets []Hit   `json:"targets,omitempty"` // in the order given, then the caster if the spell came to them unlisted
	Others  []Hit   `json:"others,omitempty"`  // the bystanders whom a reaction changed
	Events  []Event `json:"events,omitempty"`

	Active int   `json:"active,omitempty"` // the ID of this spell in State, if it is up
	State  State `json:"state"`            // the caster's, afterward
}

// A Hit is what a cast did to one target.
type Hit struct {
	Name     string `json:"name"`
	Self     bool   `json:"self,omitempty"`
	Save     Save   `json:"save,omitzero"` // its last
	Affected bool   `json:"affected"`
	Damage   int    `json:"damage"`            // what got through its defenses, even if the pool held less
	Healing  int    `json:"healing,omitempty"` // what it regained
	Dropped  bool   `json:"dropped,omitempty"` // the damage left a pool at 0
	State    State  `json:"state"`             // afterward
}

// A Secret is a run of a cast's dice that would give a hidden target away.
type Secret struct {
	Target string `json:"target"`
	From   int    `json:"from"` // the index of its first die
	To     int    `json:"to"`   // and of the one after its last
}

// Mishap reports whether anything went wrong for the caster, or a failed check made them risk it and drew a boon.
func (o *Outcome) Mishap() bool {
	for _, f := range o.Mishaps {
		if (!f.Boon || !o.Grade.Passed()) && f.Actor == "" {
			return true
		}
	}
	return false
}

// Countered reports whether a reaction stopped the cast before its check.
func (o *Outcome) Countered() bool { return o.Marks.Of(markCountered) != 0 }

// Delayed reports whether the spell has been put off, and waits for its [Release].
func (o *Outcome) Delayed() bool { return o.Marks.Of(markDelayed) > 0 && !o.TakesEffect }

// tell fills in a zero Outcome.
func (c *Cast) tell(o *Outcome) {
	o.Spell, o.By, o.Cue = c.Plan.Name, c.Caster.Name, c.Plan.Cue
	o.Result, o.Active = c.Result, c.kept
	c.copyDifficulty(&o.Difficulty)
	o.Dice, o.Events = c.slabs.dice.copy(c.log), c.slabs.events.copy(c.events)
	o.Marks, o.Cost, o.Secrets = c.slabs.amounts.copy(c.marks), c.cost(), copied(c.secrets)
	o.State = c.Caster.State
	for i := range o.Events {
		o.Events[i].finish()
	}
	for i := range c.mishaps {
		o.Mishaps = append(o.Mishaps, c.mishaps[i].MishapReport)
	}
	o.Mishaps = append(o.Mishaps, c.othersMishaps...)
	if len(c.Targets) > 0 {
		o.Targets = make([]Hit, len(c.Targets))
	}
	listed := false
	for i, t := range c.Targets {
		t.tell(&o.Targets[i])
		listed = listed || t.Self
	}
	o.Others = c.others()
	if !listed && c.stray == AtCaster && c.lands() {
		o.Targets = append(o.Targets, Hit{})
		c.Caster.tell(&o.Targets[len(c.Targets)])
	}
}

// copyDifficulty makes a copy for the caller, since a Check may share its slices between casts.
func (c *Cast) copyDifficulty(d *Difficulty) {
	*d = c.Difficulty
	d.Terms, d.Score = c.slabs.amounts.copy(d.Terms), c.slabs.amounts.copy(d.Score)
}

func (a *Actor) tell(h *Hit) {
	h.Name, h.Self, h.Save = a.Name, a.Self, a.Save
	h.Affected, h.Damage, h.Healing, h.Dropped = a.toll.affected, a.toll.damage, a.toll.healing, a.toll.dropped
	h.State = a.State
}

// others returns the bystanders whom a reaction changed.
func (c *Cast) others() (hits []Hit) {
	for i := 1; i < len(c.actors) && c.reactive; i++ {
		if a := &c.actors[i]; !slices.Contains(c.Targets, a) && !a.State.Unchanged(&a.Before) {
			hits = append(hits, Hit{Name: a.Name, State: a.State})
		}
	}
	return hits
}
