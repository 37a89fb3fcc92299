package dice

import (
	"math/big"
	"slices"

	"github.com/thaumkit/thaumkit/internal/checked"
)

// Sums adds up products of Fractions in numbered bins, as when merging the
// paths of many walks that each start with a chance of their own. It gives what
// Mul and Add would, but keeps all the bins over one denominator and changes
// them in place, which is many times faster. The zero value is ready.
type Sums struct {
	// While all fits in machine words, the bins are narrow over den.
	narrow         []int64
	den, total     int64
	lastDen, scale int64 // den is their product

	// After that they are words over wideDen, which Fractions may share.
	words   []big.Word
	width   int // of a bin
	wideDen *big.Int
	scales  []scaling // the latest first

	negative []Fraction // chances never are, so these are added the slow way
	scratch  []big.Word
	order    []int64 // for Dist
}

// A scaling brings the product of two terms over a Sums' denominator.
type scaling struct {
	fDen, gDen, by []big.Word
	fNum, factor   []big.Word // the latest first term, and that times by
}

// maxScalings is more than the denominators that the paths of one walk commonly have.
const maxScalings = 8

// Reset empties the bins, and keeps their storage.
func (s *Sums) Reset() {
	*s = Sums{narrow: s.narrow[:0], words: s.words[:0], scales: s.scales[:0], scratch: s.scratch, order: s.order}
}

// Add adds f×g to a bin. It is fastest when f is as in the call before.
func (s *Sums) Add(bin int, f, g Fraction) {
	switch {
	case bin < 0 || f.IsZero() || g.IsZero():
	case f.negative() || g.negative():
		s.negative = extended(s.negative, bin+1)
		s.negative[bin] = s.negative[bin].Add(f.Mul(g))
	case s.wideDen != nil || !s.addNarrow(bin, f, g):
		var room termWords
		num, den := f.words(&room)
		s.addWide(bin, num, den, g)
	}
}

// AddFrom is Add with a bin of other Sums for f.
func (s *Sums) AddFrom(bin int, other *Sums, from int, g Fraction) {
	if other.wideDen == nil || other == s || other.negative != nil || bin < 0 || g.IsZero() || g.negative() {
		s.Add(bin, other.Of(from), g)
	} else if num := other.wide(from); len(num) > 0 {
		s.addWide(bin, num, other.wideDen.Bits(), g)
	}
}

// Of returns the sum in a bin.
func (s *Sums) Of(bin int) (sum Fraction) {
	if uint(bin) < uint(len(s.narrow)) {
		sum = Fraction{num: s.narrow[bin], den: s.den}
	} else if num := s.wide(bin); len(num) > 0 {
		sum = share(new(big.Int).SetBits(slices.Clone(num)), s.wideDen)
	}
	if uint(bin) < uint(len(s.negative)) {
		sum = sum.Add(s.negative[bin])
	}
	return sum
}

// Dist returns the distribution in which each bin holds a chance of total(bin).
// The totals must fit in 32 bits. What the bins lack of 1 is a chance of 0.
func (s *Sums) Dist(total func(bin int) int) (*Dist, error) {
	if s.negative != nil {
		return nil, errorf(ErrUsage, "a chance is negative")
	}
	var room termWords
	_, den := Fraction{den: s.den}.words(&room)
	bins := len(s.narrow)
	if s.wideDen != nil {
		den, bins = s.wideDen.Bits(), len(s.words)/s.width
	}
	// Each bin's number goes below its total, so that one sort of plain numbers brings like totals together.
	order := append(s.order[:0], 1<<32-1) // no bin, for the total of 0
	for bin := range bins {
		n := total(bin)
		if n != int(int32(n)) {
			return nil, errOverflow()
		}
		order = append(order, int64(n)<<32|int64(bin))
	}
	slices.Sort(order)
	distinct := 1
	for i := 1; i < len(order); i++ {
		distinct += oneIf(order[i]>>32 != order[i-1]>>32)
	}
	s.order = order

	// All the weights lie in one array, followed by their sum and the denominator.
	totals, width := make([]int, 0, distinct), len(room.num)
	if s.wideDen != nil {
		width = s.width + 1
	}
	store := make([]big.Word, (distinct+1)*width+len(den))
	at := func(i int) []big.Word { return store[i*width : (i+1)*width : (i+1)*width] }
	for _, entry := range order {
		if n := int(entry >> 32); len(totals) == 0 || totals[len(totals)-1] != n {
			totals = append(totals, n)
		}
		bin := int(int32(entry))
		num := s.wide(bin)
		if s.wideDen == nil && bin >= 0 {
			num = wordsOf(s.narrow[bin], &room.num)
		}
		mulAddWords(at(len(totals)-1), num, oneWord)
	}
	for i := range totals {
		mulAddWords(at(len(totals)), at(i), oneWord)
	}
	weights := make([]big.Int, len(totals)+2)
	for i := range len(totals) + 1 {
		weights[i].SetBits(at(i))
	}
	d := &Dist{totals: totals, weights: weights[:len(totals)], den: weights[len(totals)+1].SetBits(append(store[(len(totals)+1)*width:][:0], den...))}
	zero, _ := slices.BinarySearch(totals, 0)
	lacking := weights[len(totals)].Sub(d.den, &weights[len(totals)])
	if weights[zero].Add(&weights[zero], lacking); lacking.Sign() < 0 {
		return nil, errorf(ErrUsage, "the chances sum to more than 1")
	}
	for len(d.totals) > 0 && d.weights[0].Sign() == 0 { // most often that of 0, which then moves none
		d.totals, d.weights = d.totals[1:], d.weights[1:]
	}
	kept := 0
	for i, n := range d.totals {
		if d.weights[i].Sign() == 0 {
			continue
		} else if kept < i {
			d.totals[kept], d.weights[kept] = n, d.weights[i]
		}
		kept++
	}
	d.totals, d.weights = d.totals[:kept], d.weights[:kept]
	return d, nil
}

// addNarrow is Add in machine words, and reports whether they are enough.
func (s *Sums) addNarrow(bin int, f, g Fraction) bool {
	p, ok := f.mulNarrow(g)
	if !ok || p.den != s.lastDen && !s.admit(p.den) {
		return false
	}
	num, ok := mulWord(p.num, s.scale)
	total, fits := checked.Add(s.total, num) // no bin holds more
	if !ok || !fits {
		return false
	}
	if bin >= len(s.narrow) {
		s.narrow = extended(s.narrow, bin+1)
	}
	s.narrow[bin], s.total = s.narrow[bin]+num, total
	return true
}

// admit makes the narrow denominator a multiple of another, if that fits.
func (s *Sums) admit(den int64) bool {
	if s.den == 0 {
		s.den = den
	} else if rest := s.den % den; rest != 0 {
		lacking := den / gcd(den, rest)
		wider, okDen := mulWord(s.den, lacking)
		total, okTotal := mulWord(s.total, lacking)
		if !okDen || !okTotal {
			return false
		}
		s.den, s.total = wider, total
		for i := range s.narrow {
			s.narrow[i] *= lacking
		}
	}
	s.lastDen, s.scale = den, s.den/den
	return true
}

// wide returns the words in use of a bin.
func (s *Sums) wide(bin int) []big.Word {
	if uint(bin) >= uint(len(s.words)) || bin*s.width >= len(s.words) {
		return nil
	}
	return trimmed(s.words[bin*s.width:][:s.width])
}

func (s *Sums) addWide(bin int, fNum, fDen []big.Word, g Fraction) {
	var room termWords
	gNum, gDen := g.words(&room)
	if len(s.scales) == 0 || !s.scales[0].serves(fDen, gDen) {
		s.rescale(fDen, gDen)
	}
	if by := &s.scales[0]; len(by.by) > 1 || by.by[0] != 1 {
		if !slices.Equal(fNum, by.fNum) {
			by.fNum, by.factor = append(by.fNum[:0], fNum...), extended(by.factor[:0], len(fNum)+len(by.by))
			mulAddWords(by.factor, fNum, by.by)
			by.factor = trimmed(by.factor)
		}
		fNum = by.factor
	}
	if need := len(fNum) + len(gNum) + 1; need > s.width { // the last word takes the carries
		s.stretch(need)
	}
	if end := (bin + 1) * s.width; end > len(s.words) {
		s.words = extended(s.words, end)
	}
	mulAddWords(s.words[bin*s.width:][:s.width], fNum, gNum)
}

func (by *scaling) serves(fDen, gDen []big.Word) bool {
	return slices.Equal(gDen, by.gDen) && slices.Equal(fDen, by.fDen)
}

// rescale puts first the scaling for two denominators.
func (s *Sums) rescale(fDen, gDen []big.Word) {
	for i := range s.scales {
		if s.scales[i].serves(fDen, gDen) {
			s.scales[0], s.scales[i] = s.scales[i], s.scales[0]
			return
		}
	}
	if s.wideDen == nil {
		s.wideDen, s.width = big.NewInt(max(s.den, 1)), len(termWords{}.num)+1
		s.words = extended(s.words, len(s.narrow)*s.width)
		for bin, n := range s.narrow {
			var room termWords
			copy(s.words[bin*s.width:], wordsOf(n, &room.num))
		}
		s.narrow = s.narrow[:0]
	}
	fresh := scaling{fDen: slices.Clone(fDen), gDen: slices.Clone(gDen)}
	var f, g, need, by, rest big.Int
	need.Mul(f.SetBits(fresh.fDen), g.SetBits(fresh.gDen))
	if by.QuoRem(s.wideDen, &need, &rest); rest.Sign() != 0 {
		s.multiply(rest.Quo(&need, rest.GCD(nil, nil, &need, &rest)))
		by.Quo(s.wideDen, &need)
	}
	fresh.by = by.Bits()
	s.scales = slices.Insert(s.scales[:min(len(s.scales), maxScalings-1)], 0, fresh)
}

// multiply multiplies the denominator and every bin by n.
func (s *Sums) multiply(n *big.Int) {
	bins, longest := len(s.words)/s.width, 0
	for bin := range bins {
		longest = max(longest, len(s.wide(bin)))
	}
	if need := longest + len(n.Bits()) + 1; need > s.width {
		s.stretch(need)
	}
	for words := range slices.Chunk(s.words, s.width) {
		s.scratch = append(s.scratch[:0], trimmed(words)...)
		clear(words)
		mulAddWords(words, s.scratch, n.Bits())
	}
	s.wideDen, s.scales = new(big.Int).Mul(s.wideDen, n), s.scales[:0]
}

// stretch gives each bin more words.
func (s *Sums) stretch(width int) {
	bins := len(s.words) / s.width
	s.words = extended(s.words, bins*width)
	for bin := bins - 1; bin >= 0; bin-- {
		to := s.words[bin*width:][:width]
		clear(to[copy(to, s.words[bin*s.width:][:s.width]):])
	}
	s.width = width
}

// extended returns s with zeros added, up to a length of at least n.
func extended[T any](s []T, n int) []T { return append(s, make([]T, max(n-len(s), 0))...) }
