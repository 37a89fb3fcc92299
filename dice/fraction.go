package dice

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/internal/checked"
	"github.com/thaumkit/thaumkit/internal/text"
)

// A Fraction is an exact rational number. It is immutable, and its zero value
// is 0. Compare Fractions with Equal or Cmp. Whatever is divided by zero is 0,
// which suits a chance that depends on something impossible.
type Fraction struct {
	_ [0]func() // terms are reduced only for printing, so == would mislead
	// The value is num/den in machine words, unless wide is set. A den of 0 stands for 1.
	num, den int64
	wide     *wideFraction
}

// A wideFraction's terms are never modified, and may be shared. den is positive.
type wideFraction struct{ num, den *big.Int }

// Ratio returns num/den.
func Ratio(num, den int64) Fraction {
	if den > 0 && num != math.MinInt64 {
		return Fraction{num: num, den: den}
	}
	return FromBig(big.NewInt(num), big.NewInt(den))
}

// FromBig returns num/den. It keeps neither argument.
func FromBig(num, den *big.Int) Fraction {
	if num == nil || den == nil || den.Sign() == 0 {
		return Fraction{}
	}
	num, den = new(big.Int).Set(num), new(big.Int).Set(den)
	if den.Sign() < 0 {
		num.Neg(num)
		den.Neg(den)
	}
	return share(num, den)
}

// share returns num/den for a positive den. Neither may change afterward.
func share(num, den *big.Int) Fraction {
	switch {
	case num.Sign() == 0:
		return Fraction{}
	case num.BitLen() < 64 && den.BitLen() < 64:
		return Fraction{num: num.Int64(), den: den.Int64()}
	}
	return Fraction{wide: &wideFraction{num, den}}
}

// terms returns the numerator and denominator, which must not be modified.
func (f Fraction) terms() (num, den *big.Int) {
	if f.wide != nil {
		return f.wide.num, f.wide.den
	}
	return big.NewInt(f.num), big.NewInt(max(f.den, 1))
}

// mulWord returns a*b for a positive or zero b, and whether it fits in 63 bits and a sign.
func mulWord(a, b int64) (int64, bool) {
	hi, lo := bits.Mul64(uint64(max(a, -a)), uint64(b))
	return a * b, hi == 0 && lo <= math.MaxInt64
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// Add returns f+g.
func (f Fraction) Add(g Fraction) Fraction {
	if sum, ok := f.addNarrow(g); ok {
		return sum
	}
	a, aDen := f.terms()
	b, bDen := g.terms()
	return addWide(a, aDen, b, bDen)
}

// addNarrow returns f+g if that takes no arithmetic on long numbers.
func (f Fraction) addNarrow(g Fraction) (Fraction, bool) {
	switch {
	case f.IsZero():
		return g, true
	case g.IsZero():
		return f, true
	case f.wide != nil || g.wide != nil:
		return Fraction{}, false
	}
	a, b, den, ok := f.num, g.num, f.den, true
	if f.den != g.den {
		common := gcd(max(f.den, g.den), min(f.den, g.den)) // one step when one divides the other
		var okA, okB bool
		a, okA = mulWord(a, g.den/common)
		b, okB = mulWord(b, f.den/common)
		den, ok = mulWord(den, g.den/common)
		ok = ok && okA && okB
	}
	sum, fits := checked.Add(a, b)
	return Fraction{num: sum, den: den}, ok && fits && sum != math.MinInt64
}

func addWide(a, aDen, b, bDen *big.Int) Fraction {
	switch aDen.Cmp(bDen) {
	case 0:
		return share(new(big.Int).Add(a, b), aDen)
	case -1:
		a, aDen, b, bDen = b, bDen, a, aDen
	}
	scale, rest := new(big.Int).QuoRem(aDen, bDen, new(big.Int))
	if rest.Sign() == 0 {
		return share(rest.Add(rest.Mul(scale, b), a), aDen)
	}
	common := rest.GCD(nil, nil, bDen, rest)
	scale.Quo(aDen, common)
	aScale := new(big.Int).Quo(bDen, common)
	sum := new(big.Int).Mul(a, aScale)
	return share(sum.Add(sum, common.Mul(b, scale)), scale.Mul(aDen, aScale))
}

// Sub returns f-g.
func (f Fraction) Sub(g Fraction) Fraction { return f.Add(g.Scale(-1)) }

// Mul returns f×g.
func (f Fraction) Mul(g Fraction) Fraction { return f.mulIn(nil, g) }

// mulIn is Mul that may keep the product in room, unless that is nil.
func (f Fraction) mulIn(room *shortProduct, g Fraction) Fraction {
	if product, ok := f.mulNarrow(g); ok {
		return product
	}
	if f.num == 1 && f.den == 1 { // as at the root of every walk
		return g
	} else if g.num == 1 && g.den == 1 {
		return f
	}
	if f.negative() || g.negative() || !f.short() || !g.short() {
		a, aDen := f.terms()
		b, bDen := g.terms()
		return share(product(a, b), product(aDen, bDen))
	}
	if room == nil {
		room = new(shortProduct)
	}
	return room.set(f, g)
}

// shortWords is the length of the terms of a chance from a few exploding dice.
const shortWords = 4

func (f Fraction) short() bool {
	return f.wide == nil || max(len(f.wide.num.Bits()), len(f.wide.den.Bits())) <= shortWords
}

// A shortProduct is all the storage for the product of two short Fractions.
type shortProduct struct {
	wideFraction
	terms [2]big.Int
	words [2][2 * shortWords]big.Word
}

// set returns f×g, for two that are short and not negative.
func (p *shortProduct) set(f, g Fraction) Fraction {
	var fRoom, gRoom termWords
	a, aDen := f.words(&fRoom)
	b, bDen := g.words(&gRoom)
	p.words = [2][2 * shortWords]big.Word{}
	mulAddWords(p.words[0][:], a, b)
	mulAddWords(p.words[1][:], aDen, bDen)
	p.num, p.den = p.terms[0].SetBits(p.words[0][:]), p.terms[1].SetBits(p.words[1][:])
	if p.num.Sign() == 0 || p.num.BitLen() < 64 && p.den.BitLen() < 64 {
		return share(p.num, p.den)
	}
	return Fraction{wide: &p.wideFraction}
}

// mulNarrow returns f×g if that takes no arithmetic on long numbers.
func (f Fraction) mulNarrow(g Fraction) (Fraction, bool) {
	if f.wide != nil || g.wide != nil {
		return Fraction{}, false
	}
	num, okNum := mulWord(f.num, max(g.num, -g.num))
	den, okDen := mulWord(f.den, g.den)
	if g.num < 0 {
		num = -num
	}
	return Fraction{num: num, den: den}, okNum && okDen
}

// product returns a×b, which may be one of them.
func product(a, b *big.Int) *big.Int {
	switch {
	case isOne(a):
		return b
	case isOne(b):
		return a
	}
	return new(big.Int).Mul(a, b)
}

var bigOne = big.NewInt(1)

func isOne(x *big.Int) bool {
	words := x.Bits()
	return len(words) == 1 && words[0] == 1 && x.Sign() > 0
}

// Div returns f÷g, in lowest terms.
func (f Fraction) Div(g Fraction) Fraction {
	if f.IsZero() || g.IsZero() {
		return Fraction{}
	}
	if f.wide == nil && g.wide == nil && f.den == g.den && g.num > 0 { // as for a part of a sum
		common := gcd(g.num, f.num)
		return Fraction{num: f.num / common, den: g.num / common}
	}
	a, aDen := f.terms()
	b, bDen := g.terms()
	if aDen.Cmp(bDen) != 0 {
		a, b = product(a, bDen), product(b, aDen)
	}
	quotient := new(big.Rat).SetFrac(a, b)
	return share(quotient.Num(), quotient.Denom())
}

// Scale returns f×n.
func (f Fraction) Scale(n int) Fraction { return f.Mul(Ratio(int64(n), 1)) }

// Cmp returns -1, 0 or +1 as f is less than, equal to or greater than g.
func (f Fraction) Cmp(g Fraction) int {
	if f.wide == nil && g.wide == nil {
		a, okA := mulWord(f.num, max(g.den, 1))
		b, okB := mulWord(g.num, max(f.den, 1))
		if okA && okB {
			return cmp.Compare(a, b)
		}
	} else if f.wide == g.wide {
		return 0
	}
	a, aDen := f.terms()
	b, bDen := g.terms()
	return product(a, bDen).Cmp(product(b, aDen))
}

// Equal reports whether f and g are the same number.
func (f Fraction) Equal(g Fraction) bool { return f.Cmp(g) == 0 }

// IsZero reports whether f is 0.
func (f Fraction) IsZero() bool { return f.num == 0 && f.wide == nil }

func (f Fraction) negative() bool { return f.num < 0 || f.wide != nil && f.wide.num.Sign() < 0 }

// Float64 returns the nearest float64.
func (f Fraction) Float64() float64 {
	const exact = 1 << 53
	if f.wide == nil && max(f.num, -f.num, f.den) <= exact {
		return float64(f.num) / float64(max(f.den, 1))
	}
	num, den := f.terms()
	x, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(num), new(big.Float).SetInt(den)).Float64()
	return x
}

// Rat returns f as a new big.Rat.
func (f Fraction) Rat() *big.Rat { return new(big.Rat).SetFrac(f.terms()) }

// Terms sets num and den to a numerator and a positive denominator of f. They
// need not be the lowest, which makes it much quicker than [Fraction.Rat].
func (f Fraction) Terms(num, den *big.Int) {
	if f.wide != nil {
		num.Set(f.wide.num)
		den.Set(f.wide.den)
		return
	}
	num.SetInt64(f.num)
	den.SetInt64(max(f.den, 1))
}

// String returns f in lowest terms, such as "19/216" or "3".
func (f Fraction) String() string {
	if f.wide != nil {
		return f.Rat().RatString()
	}
	den := max(f.den, 1)
	common := gcd(f.num, den)
	s := strconv.FormatInt(f.num/common, 10)
	if den != common {
		s += "/" + strconv.FormatInt(den/common, 10)
	}
	return s
}

// Percent formats a chance, such as "8.80%". It never rounds the possible to
// 0% or the uncertain to 100%.
func (f Fraction) Percent() string {
	p := f.Float64()
	switch {
	case p == 0 && f.Cmp(Fraction{}) > 0:
		p = math.SmallestNonzeroFloat64
	case p == 1 && f.Cmp(certain) < 0:
		p = math.Nextafter(1, 0)
	}
	return text.Percent(p)
}

var certain = Ratio(1, 1)

// MarshalText returns the same text as String.
func (f Fraction) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads a fraction such as "19/216", or a whole number.
func (f *Fraction) UnmarshalText(data []byte) error {
	top, bottom, divided := strings.Cut(string(data), "/")
	if !divided {
		bottom = "1"
	}
	num, okNum := new(big.Int).SetString(strings.TrimSpace(top), 10)
	den, okDen := new(big.Int).SetString(strings.TrimSpace(bottom), 10)
	if !okNum || !okDen || den.Sign() <= 0 {
		return errorf(ErrSyntax, "%q is not a fraction such as 19/216", text.Clip(string(data), 40))
	}
	*f = share(num, den)
	return nil
}
