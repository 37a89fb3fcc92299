package dice

import (
	"errors"
	"math/big"
	"slices"
)

// The limits on one distribution. Work is in estimated nanoseconds, so that the
// same expressions are refused on every machine.
const (
	maxWork  = 3e9
	maxBytes = 160 << 20 // in one list of weights

	// Once so much work is done, a refusal would come late, so the limits stretch
	// to let a distribution that was underestimated finish.
	lateWork     = 4e8
	workStretch  = 2
	bytesStretch = 1.3

	// A rehearsal does about rehearsalWork, and skips no step under smallWork.
	rehearsalWork = 2e8
	smallWork     = 1e5

	// sketchError is how much too high the work of skipped steps may be, since a sketch has no gaps.
	sketchError = 0.1
)

// A budget counts the work of one distribution.
//
// An expression is first rehearsed: each long step is charged but skipped, and
// gives a sketch, which has the size of its result and made-up weights. So a
// last step that is too large is refused before the others take their time. Most
// expressions have no long step, and then the rehearsal is the answer.
type budget struct {
	work       float64 // charged so far
	foreseen   float64 // the most that work is known to reach
	rehearsing bool
	skipped    float64   // the part of work that was not done
	sketched   bool      // whether any step was skipped
	postponeAt float64   // the work at which a rehearsal leaves the step at hand, or 0
	ones       []big.Int // the weights of sketches
}

// rehearsed returns what weigh does, after a rehearsal.
func (w *weigher) rehearsed(weigh func() table) table {
	start := *w
	if t := w.rehearse(weigh); !w.sketched {
		return t
	}
	*w = start
	return weigh()
}

func (w *weigher) rehearse(weigh func() table) table {
	defer func() {
		w.rehearsing = false
		if cause := recover(); cause != nil {
			// A sketch may hold a value that no roll gives, such as a divisor of 0.
			if a, ok := cause.(abort); !ok || !w.sketched || errors.Is(a.err, ErrBudget) {
				panic(cause)
			}
		}
	}()
	w.rehearsing = true
	return weigh()
}

func (w *weigher) refuse() {
	panic(abort{errorf(ErrBudget, "the distribution is too large to work out exactly within the limit on work; use fewer or smaller dice")})
}

func (b *budget) done() float64 { return b.work - b.skipped }

func (b *budget) isLate() bool { return !b.rehearsing && b.work > lateWork }

// foresee gives up now if so much more work would pass the limit.
func (w *weigher) foresee(work float64) {
	w.foreseen = max(w.foreseen, w.work+work)
	limit := maxWork + sketchError*w.skipped
	if w.isLate() {
		limit *= workStretch
	}
	if w.work+work > limit {
		w.refuse()
	}
}

func (w *weigher) charge(work float64) {
	w.foresee(work)
	w.work += work
	w.poll()
}

// hold gives up if a list of so many weights is too large, and returns its bytes.
func (w *weigher) hold(count, bits float64) float64 {
	bytes := count * (64 + bits/8)
	if bytes > maxBytes && (!w.isLate() || bytes > bytesStretch*maxBytes) {
		w.refuse()
	}
	return bytes
}

// listWork is what is charged for a list of weights. Charging for memory as
// work also bounds how much all the lists take together.
func (w *weigher) listWork(count, bits float64) float64 { return 200 + 3*w.hold(count, bits) }

func (w *weigher) reserve(count, bits float64) { w.charge(w.listWork(count, bits)) }

// longStep is the least work that a rehearsal skips. It falls as work is done,
// so that the short steps, which give the sizes of long ones, are done to the end.
func (b *budget) longStep() float64 { return max(smallWork, (rehearsalWork-b.done())/4) }

// skips reports whether a step of so much work is to be skipped, and charges it if so.
func (w *weigher) skips(work float64) bool {
	if w.foresee(work); !w.rehearsing || work < w.longStep() {
		return false
	}
	w.skip(work)
	return true
}

func (w *weigher) skip(work float64) {
	w.charge(work)
	w.skipped, w.sketched = w.skipped+work, true
}

// sketch stands for the result of a step of so much work, if that is to be skipped.
func (w *weigher) sketch(work float64, values span, den *big.Int) (_ poly, ok bool) {
	if !w.skips(work + w.listWork(float64(values.size()), bitsOf(den))) {
		return poly{}, false
	}
	return poly{values.lo, w.madeUp(int(values.size())), den}, true
}

// madeUp returns so many weights for a sketch.
func (b *budget) madeUp(count int) []big.Int {
	if len(b.ones) < count {
		b.ones = slices.Repeat(unit, max(count, len(b.ones)*3/2))
	}
	return b.ones[:count:count]
}

type postponed struct{}

// tries runs a step whose size only doing it tells, and reports whether it
// finished. A rehearsal leaves it once it proves long, and charges what it foresaw.
func (w *weigher) tries(step func()) (finished bool) {
	if w.rehearsing {
		w.postponeAt, w.foreseen = w.work+w.longStep(), w.work
		defer func() {
			w.postponeAt = 0
			if cause := recover(); cause == (postponed{}) {
				w.skip(max(w.foreseen-w.work, 0))
			} else if cause != nil {
				panic(cause)
			}
		}()
	}
	step()
	return true
}

// pause is where a step that is being tried may be left, with so much work ahead.
func (w *weigher) pause(ahead float64) {
	w.poll()
	if w.foresee(ahead); w.postponeAt > 0 && w.work+ahead > w.postponeAt {
		panic(postponed{})
	}
}

// mulWork is the work of multiplying two weights of so many bits and adding the product to a third.
func mulWork(aBits, bBits float64) float64 {
	a, b := 1+aBits/64, 1+bBits/64
	return 15 + a + b + 0.7*a*b
}

func bitsOf(x *big.Int) float64 { return float64(x.BitLen()) }
