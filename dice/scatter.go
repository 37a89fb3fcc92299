package dice

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
)

// An origin tells how the values of a table come about, so that a sketch can be
// sampled without listing them. The zero value tells nothing.
type origin struct {
	ways  float64 // to choose a value from each operand
	steps int     // that count takes
	pick  func(*rand.Rand) ratio
	count func(ratio) int // the ways that give a value
}

// lost is the origin of a table that is made from t by anything but arithmetic.
func (t table) lost() *origin {
	if t.origin == nil {
		return nil
	}
	return new(origin)
}

func originOf(t table) *origin {
	if t.origin != nil {
		return t.origin
	}
	return &origin{
		ways:  float64(len(t.values)),
		steps: 1,
		pick:  func(r *rand.Rand) ratio { return t.values[r.IntN(len(t.values))] },
		count: func(v ratio) int {
			_, found := slices.BinarySearchFunc(t.values, v, ratio.compare)
			return oneIf(found)
		},
	}
}

// maxOriginSteps keeps a sample to some milliseconds.
const maxOriginSteps = 20_000

// pairs returns the origin of the result of combine.
func pairs(a, b table, o op, inverse bool) *origin {
	apply := func(x, y ratio) ratio { return must(o.binary(x, y, inverse)) }
	undo := func(result, y ratio) (ratio, *Error) { return o.binary(result, y, !inverse) }
	if a.origin == nil && (b.origin != nil || len(a.values) < len(b.values)) {
		a, b = b, a
		if inverse {
			apply = func(x, y ratio) ratio { return must(o.binary(y, x, true)) }
			undo = func(result, y ratio) (ratio, *Error) { return o.binary(y, result, true) }
		}
	}
	long, short := originOf(a), b.values
	if long.pick == nil || b.origin != nil || long.steps > maxOriginSteps/len(short) {
		return new(origin)
	}
	return &origin{
		ways:  long.ways * float64(len(short)),
		steps: long.steps * len(short),
		pick:  func(r *rand.Rand) ratio { return apply(long.pick(r), short[r.IntN(len(short))]) },
		count: func(result ratio) (ways int) {
			if o == opProduct && result.num == 0 { // it cannot be undone, and is only one value
				return math.MaxInt32 / maxOriginSteps
			}
			for _, y := range short {
				if x, err := undo(result, y); err == nil {
					ways += long.count(x)
				}
			}
			return ways
		},
	}
}

// distinct estimates how many values there are. Each way in a sample counts for
// its share of all the ways that give its value.
func (o *origin) distinct() float64 {
	if o.pick == nil {
		return 0
	}
	most := max(int(min(o.ways/10, 7e5))/o.steps, 20)
	picks := rand.New(rand.NewPCG(1, 1)) // the same sample on every machine
	samples, shares := 0, 0.0
	for ; samples < most && shares < 100; samples++ {
		shares += 1 / float64(max(o.count(o.pick(picks)), 1))
	}
	return o.ways * max(shares-1, 0) / float64(samples) // one lucky pick proves nothing
}

// scatter returns a sketch of the result of combine. Its values are made up too,
// and are a few less than the estimate.
func (w *weigher) scatter(a, b table, o op, inverse bool, den *big.Int) table {
	from := pairs(a, b, o, inverse)
	count := max(float64(len(a.values)), float64(len(b.values)), 0.85*from.distinct())
	w.hold(count, bitsOf(den))
	w.skip(count * newValueWork)

	// Whole values are spread over the true range, which decides whether they are dense.
	var ends []ratio
	for _, x := range [2]ratio{a.values[0], a.values[len(a.values)-1]} {
		ends = append(ends, must(o.binary(x, b.values[0], inverse)), must(o.binary(x, b.values[len(b.values)-1], inverse)))
	}
	all, isWhole := hull(ends...).floors(), !inverse && a.isWhole() && b.isWhole()
	step := max(all.hi/int64(count)-all.lo/int64(count), 1)
	t := table{make([]ratio, int(count)), w.madeUp(int(count)), den, from}
	for i := range t.values {
		if t.values[i] = (ratio{int64(i) + 1, math.MaxInt32}); isWhole {
			t.values[i] = whole(all.lo + int64(i)*step)
		}
	}
	return t
}
