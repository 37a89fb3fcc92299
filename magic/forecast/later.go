package forecast

import (
	"errors"
	"reflect"
	"slices"

	"github.com/thaumkit/thaumkit/magic"
)

// A foresight is what is known of the parts that a Duration puts into a spell's
// later moments. They may read what no part of the first Plan does, and so bear on what is merged from the start.
type foresight struct {
	types map[reflect.Type]bool
	kinds map[laterKind]bool
	reads []magic.Reads
	rolls bool // a first Plan has its roll put on record

	// Reached is true for each kind of creature that a mishap has reached, and false for each condition that was
	// merged away as unread. If a name has been both, the work so far is stale.
	reached map[string]bool
	stale   bool
}

// reach takes in a kind of creature that a mishap reaches.
func (f *foresight) reach(kind string) {
	if is, known := f.reached[kind]; !is {
		f.reached[kind], f.stale = true, f.stale || known
	}
}

// reaches reports whether a mishap is known to read a condition that no part does.
func (f *foresight) reaches(condition string) bool {
	is, known := f.reached[condition]
	if !known {
		f.reached[condition] = false
	}
	return is
}

// again reports whether the work must start again, and takes it that it then does.
func (f *foresight) again() (stale bool) {
	stale, f.stale = f.stale, false
	return stale
}

type laterKind struct {
	cue                     magic.Cue
	spells, rolls, renewals bool
}

func newForesight() *foresight {
	return &foresight{types: map[reflect.Type]bool{}, kinds: map[laterKind]bool{}, reached: map[string]bool{}}
}

var errUnforeseen = errors.New("a later moment of the spell has a part that was not allowed for")

// unseen returns a part unless one of its type has been seen.
func unseen[Part any](f *foresight, part Part, found *bool) (none Part) {
	if t := reflect.TypeOf(part); t != nil && !f.types[t] {
		f.types[t], *found = true, true
		return part
	}
	return none
}

// newParts returns a Plan with only its caster and its parts of a new type, and whether it has any.
func (f *foresight) newParts(p *magic.Plan) (only magic.Plan, found bool) {
	only.Check, only.Cost, only.Mishap = unseen(f, p.Check, &found), unseen(f, p.Cost, &found), unseen(f, p.Mishap, &found)
	only.Duration, only.Area = unseen(f, p.Duration, &found), unseen(f, p.Area, &found)
	unseen(f, p.Caster, &found)
	for _, e := range p.Effects {
		if unseen(f, e, &found) != nil {
			only.Effects = append(only.Effects, e)
		}
	}
	only.Caster = p.Caster
	return only, found
}

// learn takes in a later moment's Plan, and reports whether anything in it is new.
func (f *foresight) learn(later *magic.Plan) bool {
	only, found := f.newParts(later)
	if found {
		f.reads = append(f.reads, only.Reads())
	}
	// A part of a known type may still read more than the one that was seen.
	all := later.Reads()
	if kind := (laterKind{later.Cue, all.Spells, all.Rolls, all.Renewals}); !f.kinds[kind] {
		all.Total, all.Rolls = false, all.Rolls && !f.rolls
		f.kinds[kind], f.reads, found = true, append(f.reads, all), true
	}
	return found
}

// foresee learns the likely later moments of some Plans. Any other costs the work a fresh start.
func (f *foresight) foresee(plans []magic.Plan) {
	// A mishap's area is spoken for by the Mishap that has the row.
	area := magic.MishapRow{Reach: magic.Reach{Lingers: magic.Time{Unit: 1}}}.Plan("", 0)
	f.newParts(&area)
	if again, err := area.Follow(magic.Trigger, magic.Active{ID: 1}); err == nil {
		f.newParts(&again)
		f.kinds[laterKind{cue: magic.Trigger}] = true
	}
	for i := range plans {
		f.newParts(&plans[i])
		f.rolls = f.rolls || i == 0 && plans[i].Reads().Rolls
	}
	for _, p := range plans {
		span := p.Duration.Lasts()
		for _, cue := range []magic.Cue{magic.Renew, magic.Release, magic.Trigger, magic.Dismiss} {
			if later, err := p.Follow(cue, magic.Active{ID: 1, Charges: span.Charges}); err == nil && !span.Instant() {
				f.learn(&later)
			}
		}
	}
}

// record has a cast, and any reaction to it, leave its roll on record.
func record(p *magic.Plan) {
	if p.Cue == "" || p.Cue == magic.Finish {
		p.Duration = recorded{named(*p).Duration}
	}
	p.Reactors = slices.Clone(p.Reactors)
	for i := range p.Reactors {
		reactions := slices.Clone(p.Reactors[i].Reactions)
		for j := range reactions {
			record(&reactions[j])
		}
		p.Reactors[i].Reactions = reactions
	}
}

// recorded has a cast leave its roll on record. It reads nothing itself.
type recorded struct{ magic.Duration }

func (recorded) Reads() magic.Reads {
	return magic.Reads{
		Rolls: true, Coarse: func(string) bool { return true },
		Moot: func(*magic.State, *magic.Condition) bool { return true }, Held: func(*magic.Active) bool { return false },
	}
}
