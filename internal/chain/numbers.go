package chain

import (
	"math/big"

	"github.com/thaumkit/thaumkit/dice"
)

// A multiple is the least number that makes some fractions whole.
type multiple struct {
	n big.Int
	// Fractions come in runs with one denominator. For the latest, n/den is up/down in lowest terms.
	den, up, down big.Int

	num, scratch, rest big.Int
}

func newMultiple() *multiple {
	m := new(multiple)
	m.n.SetInt64(1)
	return m
}

// load takes a fraction apart, and reports whether n is a multiple of its denominator.
func (m *multiple) load(f dice.Fraction) bool {
	if f.Terms(&m.num, &m.scratch); m.scratch.Cmp(&m.den) != 0 {
		m.den.Set(&m.scratch)
		if m.up.QuoRem(&m.n, &m.den, &m.rest); m.rest.Sign() == 0 {
			m.down.SetInt64(1)
		} else {
			common := m.scratch.GCD(nil, nil, &m.den, &m.rest)
			m.up.Quo(&m.n, common)
			m.down.Quo(&m.den, common)
		}
	}
	return m.down.BitLen() == 1
}

func (m *multiple) include(f dice.Fraction) {
	if m.load(f) {
		return
	}
	if m.scratch.QuoRem(&m.num, &m.down, &m.rest); m.rest.Sign() != 0 {
		m.n.Mul(&m.n, m.down.Quo(&m.down, m.scratch.GCD(nil, nil, &m.down, &m.rest)))
		m.den.SetInt64(0)
	}
}

// scale sets z to the multiple of a fraction that it includes.
func (m *multiple) scale(z *big.Int, f dice.Fraction) *big.Int {
	if m.load(f) {
		return z.Mul(&m.num, &m.up)
	}
	m.scratch.QuoRem(&m.num, &m.down, &m.rest)
	return z.Mul(&m.scratch, &m.up)
}

// A store keeps many numbers that never change, in few allocations.
type store struct {
	ints  []big.Int
	words []big.Word
	terms []term
}

// take returns n items of a slab, which it renews as needed.
func take[T any](slab *[]T, n int) []T {
	if len(*slab) < n {
		*slab = make([]T, max(n, 256))
	}
	items := (*slab)[:n:n]
	*slab = (*slab)[n:]
	return items
}

func (s *store) copy(x *big.Int) *big.Int {
	return take(&s.ints, 1)[0].SetBits(take(&s.words, len(x.Bits()))[:0]).Set(x)
}

// A term is one entry of a sparse vector.
type term struct {
	index int
	n     *big.Int
}

// A vector is a sparse one that keeps its storage when cleared.
type vector struct {
	values []big.Int
	held   []bool
	used   []int
}

func newVector(n int) *vector { return &vector{values: make([]big.Int, n), held: make([]bool, n)} }

func (v *vector) at(i int) *big.Int {
	if !v.held[i] {
		v.held[i], v.used = true, append(v.used, i)
		v.values[i].SetInt64(0)
	}
	return &v.values[i]
}

func (v *vector) add(i int, n *big.Int) {
	z := v.at(i)
	z.Add(z, n)
}

func (v *vector) clear() {
	for _, i := range v.used {
		v.held[i] = false
	}
	v.used = v.used[:0]
}

// drain clears v, and returns copies of the entries that were not 0.
func (v *vector) drain(s *store) []term {
	terms := take(&s.terms, len(v.used))[:0]
	for _, i := range v.used {
		if v.values[i].Sign() != 0 {
			terms = append(terms, term{i, s.copy(&v.values[i])})
		}
	}
	v.clear()
	return terms
}
