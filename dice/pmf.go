package dice

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
)

// String lists the totals and their chances, such as "{0: 1/4, 1: 3/4}".
func (d *Dist) String() string { return string(d.appendPMF(nil, "%d: %s", ", ")) }

func (d *Dist) appendPMF(b []byte, format, separator string) []byte {
	d = d.orZero()
	chance, texts, size := chancePrinter(d.den), make([]string, len(d.totals)), 0
	for i := range texts {
		// Decimal digits are most of the work, and most distributions are symmetric.
		if mirror := len(texts) - 1 - i; mirror < i && d.weights[mirror].Cmp(&d.weights[i]) == 0 {
			texts[i] = texts[mirror]
		} else {
			texts[i] = chance(&d.weights[i])
		}
		size += len(texts[i]) + 16
	}
	b = append(slices.Grow(b, size), '{')
	for i, total := range d.totals {
		b = append(fmt.Appendf(b, format, total, texts[i]), separator...)
	}
	return append(b[:len(b)-len(separator)], '}')
}

// chancePrinter returns a function that writes weight/den in lowest terms. The
// denominators of dice have only small primes, so the common factor can be found
// in machine words, and few denominators differ.
func chancePrinter(den *big.Int) func(weight *big.Int) string {
	plainly := func(weight *big.Int) string { return share(weight, den).String() }
	if den.IsInt64() {
		return plainly
	}
	primes := int64(1) // the product of those in den
	rest := new(big.Int).Set(den)
	var small, left big.Int
	for p := int64(2); p < 1000 && primes < 1<<52 && !isOne(rest); p++ {
		if left.Rem(rest, small.SetInt64(p)).Sign() == 0 {
			primes *= p
			rest.Quo(rest, left.GCD(nil, nil, rest, left.Exp(&small, big.NewInt(int64(rest.BitLen())), rest)))
		}
	}
	if !isOne(rest) {
		return plainly
	}
	powers := int64(1) // as much of den as fits in a word
	for more := primes; more > 1 && powers < math.MaxInt64/more; {
		powers *= more
		more = gcd(primes, left.Rem(left.Quo(den, small.SetInt64(powers)), big.NewInt(primes)).Int64())
	}
	texts := map[int64]string{}
	return func(weight *big.Int) string {
		common := gcd(powers, left.Rem(weight, small.SetInt64(powers)).Int64())
		if (powers/common)%primes != 0 { // there may be more in common than a word holds
			num, den := new(big.Int).Set(weight), new(big.Int).Set(den)
			for common > 1 {
				num.Quo(num, small.SetInt64(common))
				den.Quo(den, &small)
				common = gcd(powers, left.Rem(num, small.SetInt64(powers)).Int64())
				common = gcd(common, left.Rem(den, &small).Int64())
			}
			return strings.TrimSuffix(num.String()+"/"+den.String(), "/1")
		}
		small.SetInt64(common)
		if texts[common] == "" {
			texts[common] = left.Quo(den, &small).String()
		}
		return left.Quo(weight, &small).String() + "/" + texts[common]
	}
}

// maxJSON is the most text, in bytes, that a distribution is written as.
const maxJSON = 64 << 20

// MarshalJSON writes the keys mean, pmf (in ascending order) and, if a tail was
// cut, cut. Past 64 MiB of text the error is [ErrBudget].
func (d *Dist) MarshalJSON() ([]byte, error) {
	if d = d.orZero(); float64(len(d.totals))*(16+0.6*bitsOf(d.den)) > maxJSON {
		return nil, errorf(ErrBudget, "the distribution is too large to write as exact fractions: the limit is %d MiB", maxJSON>>20)
	}
	b := d.appendPMF(fmt.Appendf(nil, `{"mean":"%s","pmf":`, d.Mean()), `"%d":"%s"`, ",")
	if !d.Cut().IsZero() {
		b = fmt.Appendf(b, `,"cut":"%s"`, d.Cut())
	}
	return append(b, '}'), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (d *Dist) UnmarshalJSON(data []byte) error {
	var saved *struct {
		PMF map[int]Fraction `json:"pmf"`
		Cut Fraction         `json:"cut"`
	}
	if err := json.Unmarshal(data, &saved); err != nil || saved == nil {
		return err
	}
	read, err := NewDist(saved.PMF)
	if err == nil {
		*d = *read
		d.cut = saved.Cut
	}
	return err
}
