package dice

import (
	"math"
	"slices"
)

// A Die is the record of one die that was rolled.
type Die struct {
	Label string `json:"label,omitempty"`
	Sides int    `json:"sides"`
	// Face is from 1 to Sides, as drawn, so that a log replays through [Faces].
	Face     int  `json:"face"`
	Dropped  bool `json:"dropped,omitempty"`  // left out of the total
	Rerolled bool `json:"rerolled,omitempty"` // replaced by a later die
	Exploded bool `json:"exploded,omitempty"` // earned another die
	Critical bool `json:"critical,omitempty"` // marked by crit
	Fumble   bool `json:"fumble,omitempty"`   // marked by fumble
	Fate     bool `json:"fate,omitempty"`     // a dF, whose faces 1, 2 and 3 read -1, 0 and +1
}

// A Roller is what a rule asks for dice. In play it draws them from a [Source]
// and logs each one. Under an [Explorer] it gives every possible answer in turn,
// so a rule should ask for no more than it reads.
//
// A rule needs no error handling. After the first error a Roller logs nothing
// and makes up its answers, so that the rule runs to its end; the caller checks
// Err and discards the result. A Roller is not safe for concurrent use.
type Roller struct {
	gen   *Generator // src, when it is a Generator
	src   Source
	log   []Die
	asked int // where in log the latest question began
	err   error
	walk  *walk // set under an Explorer

	limit, left int32 // the dice that the roll under way may use, in all and from now

	// Expr.Roll and Expr.Total keep less than the log, and a Result's text needs more.
	keep  keeping
	faces faceList
	trace *trace
}

// keeping is how much a Roller keeps of each die.
type keeping uint8

const (
	keepDice keeping = iota
	keepFaces
	keepNothing
)

// NewRoller returns a Roller that draws from src.
func NewRoller(src Source) *Roller {
	r := new(Roller)
	r.Reset(src, nil)
	return r
}

// Reset makes r as new, drawing from src and appending to log. It lets a
// Roller and its log be reused without allocating.
func (r *Roller) Reset(src Source, log []Die) {
	r.gen, _ = src.(*Generator)
	r.src, r.log, r.asked, r.err, r.walk = src, log, len(log), nil, nil
}

// Log returns every die rolled, in the order drawn.
func (r *Roller) Log() []Die { return r.log }

// Err returns the first error.
func (r *Roller) Err() error { return r.err }

// Exploring reports whether an [Explorer] is answering, so that the rule may
// skip work that only serves the record, such as wording. It is false until any
// faces given to [Explorer.Walk] are used up, since those were rolled in play.
func (r *Roller) Exploring() bool {
	return r.walk != nil && r.walk.given.used == len(r.walk.given.faces)
}

// fail keeps the first error. Later answers come from a throwaway generator,
// because a rule that rolls until it likes the face must still end.
func (r *Roller) fail(err error) {
	if r.err == nil {
		r.err, r.gen = err, New(0)
	}
}

// begin starts a question, and reports whether the explorer is to answer it.
func (r *Roller) begin() bool {
	r.asked = len(r.log)
	return r.err == nil && r.Exploring()
}

// extendLog makes room for n more dice, and returns it.
func (r *Roller) extendLog(n int) []Die {
	from := len(r.log)
	if cap(r.log)-from < n {
		r.log = slices.Grow(r.log, n)
	}
	r.log = r.log[:from+n]
	return r.log[from:]
}

// set fills in d where it lies, which is quicker than building a Die and copying it.
func (d *Die) set(label string, sides, face int) {
	*d = Die{}
	d.Label, d.Sides, d.Face = label, sides, face
}

// draw rolls a die and keeps it.
func (r *Roller) draw(label string, sides int) int {
	face := r.face(sides)
	switch {
	case r.err != nil:
	case r.keep == keepDice:
		r.extendLog(1)[0].set(label, sides, face)
	case r.keep == keepFaces:
		r.faces.extend(1)[0] = int32(face)
	}
	return face
}

func (r *Roller) face(sides int) int {
	g := r.gen
	if g == nil {
		return r.drawFromSource(sides)
	}
	g.prepare(sides)
	return g.digit() + 1
}

func (r *Roller) drawFromSource(sides int) int {
	if r.src == nil {
		r.fail(errNoSource())
		return 1
	}
	face, err := r.src.Draw(sides)
	if err == nil && (face < 1 || face > sides) {
		err = errorf(ErrFaces, "a d%d cannot show %d", sides, face)
	}
	if err != nil {
		r.fail(err)
		return 1
	}
	return face
}

// Die rolls one die.
func (r *Roller) Die(label string, sides int) int {
	if sides < 1 || sides > MaxSides {
		r.fail(checkDice(1, int64(sides), 1))
		return 1
	}
	if r.begin() {
		return 1 + r.walk.choose(question{kind: askDie, a: sides}, Ratio(1, int64(sides)))
	}
	return r.draw(label, sides)
}

// noCap is the cap of a total that has none.
const noCap = math.MaxInt

// Total rolls e. A [label] in e replaces label on its dice. The explorer branches once for each total.
func (r *Roller) Total(label string, e *Expr) int { return r.Capped(label, e, noCap) }

// Capped rolls e for a rule that treats all totals from n up alike. In play it
// returns the true total. The explorer answers min(total, n), which is exact
// even for a sum of exploding dice.
func (r *Roller) Capped(label string, e *Expr, n int) int {
	if r.begin() {
		return r.walk.total(e, n)
	}
	return r.play(label, e)
}

// Classify rolls e for a rule that treats all totals of a class alike. In play
// it returns the true total. The explorer branches once for each class, and
// answers with the lowest total of the class.
func (r *Roller) Classify(label string, e *Expr, class func(total int) int) int {
	if class == nil {
		r.fail(errorf(ErrUsage, "Classify needs a class function"))
	}
	if r.begin() {
		return r.walk.classify(e, class)
	}
	return r.play(label, e)
}

// Suppose has the explorer try each of n cases, numbered from 0, all at the full
// weight of the path so far. It is for an unknown that is no matter of chance, so
// the caller must keep the cases apart. In play it rolls nothing, and returns 0.
func (r *Roller) Suppose(n int) int {
	if n < 2 || !r.begin() {
		return 0
	}
	return r.walk.choose(question{kind: askCase, a: n}, certain)
}

// Each gives visit every answer to [Roller.Capped] at once, with the chance of the path that it would end. It is
// for a rule that asks nothing more, and whose caller then ignores the path at hand. Unless an
// [Explorer] is answering, it does nothing and returns false.
func (r *Roller) Each(e *Expr, n int, visit func(total int, chance Fraction)) bool {
	if !r.begin() {
		return false
	}
	r.walk.each(e, n, visit)
	return true
}

// Flavor rolls e for a number that only fills in text. The explorer does not
// branch, and answers with the lowest total.
func (r *Roller) Flavor(label string, e *Expr) int {
	if r.begin() && e.ready() == nil {
		if lo, _, _ := e.Bounds(); lo != math.MinInt {
			return lo
		}
		return 0 // there is no lowest
	}
	return r.play(label, e)
}

// Count rolls n dice and sets counts[i] to how many fall in class i. tops holds
// the highest face of each class in ascending order, and ends with sides. A
// class may be empty. The explorer branches on the counts, never on single dice.
func (r *Roller) Count(label string, n, sides int, tops []int, counts []int) {
	clear(counts)
	if err := checkClasses(n, sides, tops, len(counts)); err != nil {
		r.fail(err)
		return
	}
	if r.begin() {
		r.walk.count(n, sides, tops, counts)
		return
	}
	r.plainDice(label, n, sides)
	for i := r.asked; i < len(r.log); i++ {
		face, class := r.log[i].Face, 0
		for _, top := range tops {
			class += oneIf(face > top)
		}
		counts[class]++
	}
	for range n - (len(r.log) - r.asked) { // dice that an error kept from the log
		class, _ := slices.BinarySearch(tops, r.face(sides))
		counts[class]++
	}
}

func checkClasses(n, sides int, tops []int, counts int) *Error {
	if err := checkDice(int64(n), int64(sides), MaxDice); err != nil {
		return err
	}
	last, ascending := 0, true
	for _, top := range tops {
		last, ascending = top, ascending && top >= last
	}
	if !ascending || last != sides || counts < len(tops) {
		return errorf(ErrUsage, "Count needs tops that ascend from 0 to the sides (%d), and a count for each", sides)
	}
	return nil
}

// Reroll rolls one die in place of an earlier one. In the log it marks as
// rerolled the lowest face, if at most lowestUpTo, among the dice of the
// previous question. Several Rerolls in a row choose among those same dice and
// their replacements.
func (r *Roller) Reroll(label string, sides, lowestUpTo int) int {
	asked := r.asked
	var lowest *Die
	for i := asked; i < len(r.log); i++ {
		d := &r.log[i]
		if !d.Rerolled && d.Face <= lowestUpTo && (lowest == nil || d.Face < lowest.Face) {
			lowest = d
		}
	}
	if lowest != nil {
		lowest.Rerolled = true
	}
	face := r.Die(label, sides)
	r.asked = asked
	return face
}
