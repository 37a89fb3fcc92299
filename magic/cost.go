package magic

import "github.com/thaumkit/thaumkit/internal/text"

// A Cost decides what a cast takes from the caster's pools. Each cast has a
// bill, which starts at the price, is settled once the dice are known, and is
// then taken through the caster's [Creature]. See [Check] for the rules that
// bind every part of a Plan.
type Cost interface {
	// Price is what the caster must be able to pay before anything is rolled, or
	// a refusal. It names every pool that the cast is sure or likely to charge,
	// with 0 where nothing is due yet. The caller does not change the slice.
	Price(c *Cast) ([]Amount, error)

	// Settle adds to the bill or takes from it with [Cast.Charge], given c.Result.
	// The bill may end above what a pool holds. A mishap that multiplies the
	// cost does so afterward.
	Settle(c *Cast)
}

// Fixed is the [Cost] that is the same however the cast goes. An empty one is free.
type Fixed []Amount

// Price returns f.
func (f Fixed) Price(*Cast) ([]Amount, error) { return f, nil }

// Settle leaves the bill at the price.
func (Fixed) Settle(*Cast) {}

// Charge adds n points from a pool to the bill, or takes them off if n is
// negative, and records why. No line of the bill goes below 0.
func (c *Cast) Charge(pool string, n int, why string) {
	if poolIn(c.Caster.State.Pools, pool) == nil {
		c.Fail(c.missing(pool))
		return
	}
	due := c.bill.at(pool)
	n = min(max(n, -*due), MaxPoints-*due)
	if *due += n; n != 0 {
		c.Caster.record(Event{Kind: Charged, Name: pool, N: n, Text: why})
	}
}

// Due returns what the bill holds so far for one pool.
func (c *Cast) Due(pool string) int { return c.bill.Of(pool) }

// CanPay reports whether a pool could bear n points on top of the bill so far.
func (c *Cast) CanPay(pool string, n int) bool {
	p, ok := c.Caster.State.Pool(pool)
	return ok && (p.Rises || c.Caster.holds(pool, min(n, 2*MaxPoints)+c.Due(pool)))
}

func (c *Cast) missing(pool string) error {
	return Refuse(Unaffordable, "pools."+pool, c.Caster.State.poolsHint(), "the caster has no %s pool", pool)
}

// openBill puts the price on the bill, and refuses if it cannot be paid.
func (c *Cast) openBill() error {
	price, err := c.Plan.Cost.Price(c)
	if err != nil {
		return err
	}
	for _, due := range price {
		p := poolIn(c.Caster.State.Pools, due.Name)
		switch {
		case p == nil:
			return c.missing(due.Name)
		case due.N < 0 || due.N > MaxPoints:
			return Refuse(Invalid, "cost."+due.Name, "use 0 or a modest number", "the price is %d", due.N)
		}
		total := c.bill.at(due.Name)
		if *total = min(*total+due.N, MaxPoints); !p.Rises && !c.Caster.holds(p.Name, *total) {
			remedy := "recover first, or cast something cheaper"
			if p.PerTurn {
				remedy = "wait for the next round"
			}
			return Refuse(Unaffordable, "pools."+due.Name, remedy,
				"%s needs %d %s, and %s has %d", c.Plan.Name, *total, text.Pool(due.Name, *total), c.Caster.Name, p.Value)
		}
	}
	return nil
}

// settle closes the bill.
func (c *Cast) settle() {
	c.Plan.Cost.Settle(c)
	for i := range c.mishaps {
		if f := &c.mishaps[i]; f.row.Reach.Who != "" || len(f.row.Also) > 0 {
			f.bill = c.cost()
		}
	}
	for i := range c.mishaps {
		factor := c.mishaps[i].row.Cost
		if factor == nil {
			continue
		}
		for _, due := range c.bill {
			if c.isCost(due.Name) {
				total := min(int64(due.N)*int64(min(max(*factor, 0), MaxPoints)), MaxPoints)
				c.Charge(due.Name, int(total)-due.N, c.mishaps[i].row.label())
			}
		}
	}
}

// isCost tells a cast's cost from the actions that it uses up.
func (c *Cast) isCost(pool string) bool {
	p := poolIn(c.Caster.State.Pools, pool)
	return p == nil || !p.PerTurn
}

// cost returns the bill without the actions on it.
func (c *Cast) cost() Tally {
	if len(c.bill) == 0 {
		return nil
	}
	cost := c.slabs.amounts.take(len(c.bill))[:0]
	for _, due := range c.bill {
		if c.isCost(due.Name) {
			cost = append(cost, due)
		}
	}
	return cost[:len(cost):len(cost)]
}
