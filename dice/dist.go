package dice

import (
	"context"
	"iter"
	"maps"
	"math"
	"math/big"
	"slices"
)

// A Dist is the exact distribution of a whole number. It is immutable, and safe
// to share between goroutines. The zero value and nil are always 0.
type Dist struct {
	totals  []int     // ascending
	weights []big.Int // positive; they sum to den
	den     *big.Int
	cut     Fraction
}

var alwaysZero = &Dist{totals: []int{0}, weights: []big.Int{*big.NewInt(1)}, den: bigOne}

func (d *Dist) orZero() *Dist {
	if d == nil || d.den == nil {
		return alwaysZero
	}
	return d
}

// NewDist returns the distribution with the given chances, which must sum to 1.
func NewDist(pmf map[int]Fraction) (*Dist, error) {
	d := &Dist{totals: make([]int, 0, len(pmf))}
	var sums Sums
	for _, total := range slices.Sorted(maps.Keys(pmf)) {
		p := pmf[total]
		if p.negative() {
			return nil, errorf(ErrUsage, "the chance of %d is negative", total)
		}
		if sums.Add(0, certain, p); !p.IsZero() {
			d.totals = append(d.totals, total)
		}
	}
	sum := sums.Of(0)
	if !sum.Equal(certain) {
		return nil, errorf(ErrUsage, "the chances sum to %.40s, not 1", sum)
	}
	_, d.den = sum.terms() // Add keeps a common multiple of the denominators
	d.weights = make([]big.Int, len(d.totals))
	for i, total := range d.totals {
		if num, den := pmf[total].terms(); den.Cmp(d.den) == 0 {
			d.weights[i] = *num // neither is ever changed
		} else {
			d.weights[i].Mul(d.weights[i].Quo(d.den, den), num)
		}
	}
	return d, nil
}

// All yields each total that can occur, in ascending order, with its chance.
func (d *Dist) All() iter.Seq2[int, Fraction] {
	d = d.orZero()
	return func(yield func(int, Fraction) bool) {
		for i, total := range d.totals {
			if !yield(total, share(&d.weights[i], d.den)) {
				return
			}
		}
	}
}

// Min returns the lowest total.
func (d *Dist) Min() int { return d.orZero().totals[0] }

// Max returns the highest total.
func (d *Dist) Max() int { return d.orZero().totals[len(d.orZero().totals)-1] }

// Cut returns the chance that an exploding die was cut short, with its last
// roll counted at face value. It is 0 if nothing was cut. Where other modifiers
// come before the explosion, or the count of dice varies, it is an upper bound.
func (d *Dist) Cut() Fraction { return d.orZero().cut }

// between returns the chance of a total from lo to hi.
func (d *Dist) between(lo, hi int) Fraction {
	d = d.orZero()
	sum := new(big.Int)
	for i, _ := slices.BinarySearch(d.totals, lo); i < len(d.totals) && d.totals[i] <= hi; i++ {
		sum.Add(sum, &d.weights[i])
	}
	return share(sum, d.den)
}

// Exactly returns the chance of a total of n.
func (d *Dist) Exactly(n int) Fraction { return d.between(n, n) }

// AtLeast returns the chance of a total of n or more.
func (d *Dist) AtLeast(n int) Fraction { return d.between(n, d.Max()) }

// AtMost returns the chance of a total of n or less.
func (d *Dist) AtMost(n int) Fraction { return d.between(d.Min(), n) }

// moment returns the mean of the totals raised to the kth power.
func (d *Dist) moment(k int) Fraction {
	d = d.orZero()
	var sum, term, x big.Int
	for i, total := range d.totals {
		term.Set(&d.weights[i])
		for range k {
			term.Mul(&term, x.SetInt64(int64(total)))
		}
		sum.Add(&sum, &term)
	}
	return share(&sum, d.den)
}

// Mean returns the average total.
func (d *Dist) Mean() Fraction { return d.moment(1) }

// Variance returns the average squared distance from the mean.
func (d *Dist) Variance() Fraction {
	mean := d.Mean()
	return d.moment(2).Sub(mean.Mul(mean))
}

// Quantile returns the lowest total n for which AtMost(n), as a float64, is at
// least p. The median is Quantile(0.5).
func (d *Dist) Quantile(p float64) int {
	d = d.orZero()
	if p >= 1 {
		return d.Max()
	}
	if !(p > 0) {
		return d.Min()
	}
	// No smaller sum can round up to p.
	least, _ := new(big.Float).SetPrec(uint(d.den.BitLen())+64).Mul(big.NewFloat(math.Nextafter(p, 0)), new(big.Float).SetInt(d.den)).Int(nil)
	sum := new(big.Int)
	for i, total := range d.totals {
		if sum.Add(sum, &d.weights[i]).Cmp(least) >= 0 && share(sum, d.den).Float64() >= p {
			return total
		}
	}
	return d.Max()
}

// Add returns the distribution of the sum of independent totals from d and
// other. It is an error if the sum overflows or the work is past the limit.
func (d *Dist) Add(other *Dist) (*Dist, error) {
	w := weigher{ctx: context.Background(), uncut: certain.Sub(d.Cut()).Mul(certain.Sub(other.Cut()))}
	return w.run(func() table { return w.add(d.table(), other.table()) })
}

func (d *Dist) table() table {
	d = d.orZero()
	t := table{make([]ratio, len(d.totals)), d.weights, d.den, nil}
	for i, total := range d.totals {
		t.values[i] = whole(int64(total))
	}
	return t
}

// Map returns the distribution of f(total).
func (d *Dist) Map(f func(total int) int) *Dist {
	d = d.orZero()
	sums := map[int]*big.Int{}
	for i, total := range d.totals {
		to := f(total)
		if sums[to] == nil {
			sums[to] = new(big.Int)
		}
		sums[to].Add(sums[to], &d.weights[i])
	}
	out := &Dist{totals: slices.Sorted(maps.Keys(sums)), weights: make([]big.Int, len(sums)), den: d.den, cut: d.cut}
	for i, total := range out.totals {
		out.weights[i].SetBits(sums[total].Bits())
	}
	return out
}

// Beats returns the chance that a total from d is higher than an independent one from other.
func (d *Dist) Beats(other *Dist) Fraction {
	d, other = d.orZero(), other.orZero()
	var wins, lower, term big.Int
	j := 0
	for i, total := range d.totals {
		for ; j < len(other.totals) && other.totals[j] < total; j++ {
			lower.Add(&lower, &other.weights[j])
		}
		wins.Add(&wins, term.Mul(&d.weights[i], &lower))
	}
	return share(&wins, product(d.den, other.den))
}

// Equal reports whether every total has the same chance in both.
func (d *Dist) Equal(other *Dist) bool {
	d, other = d.orZero(), other.orZero()
	if !slices.Equal(d.totals, other.totals) {
		return false
	}
	for i := range d.weights {
		if !share(&d.weights[i], d.den).Equal(share(&other.weights[i], other.den)) {
			return false
		}
	}
	return true
}
