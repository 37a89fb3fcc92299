package focus

// MaxRanged is the most pools that have ranges at once.
const MaxRanged = 6

// A Pool names one of an actor's.
type Pool struct{ Actor, Name string }

// A Range is the values, from Lo to Hi, that a pool may have started with.
// The state at hand is that of the start Lo. From each higher start the
// pool holds that much more, unless it is Fixed, as once a loss has emptied it from all.
type Range struct {
	Lo, Hi int32
	Fixed  bool
}

// Open reports whether the pool's present value differs across the range.
func (r Range) Open() bool { return r.Lo < r.Hi && !r.Fixed }

// Ranges has a Range for each of [On.Ranged].
type Ranges [MaxRanged]Range

// Undecided is the error of a cast that goes two ways within a range before it
// rolls any dice. Ask again on one side of At, or if At is 0, for a single value.
type Undecided struct {
	Pool int
	At   int32 // the lowest start on the upper side
}

func (Undecided) Error() string { return "the cast does not go one way for all the values of a pool" }
