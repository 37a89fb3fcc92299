package dice

import "context"

// odds are an expression's totals, capped at limit, as the explorer reads them.
type odds struct {
	limit    int
	branches []branch
	cut      Fraction
}

// An oddsCache is an immutable list of an expression's odds, newest first.
type oddsCache struct {
	odds
	size int // the branches in the whole list
	next *oddsCache
}

// maxCached bounds the branches that one expression keeps.
const maxCached = 1 << 14

func (e *Expr) odds(ctx context.Context, limit int) (*odds, error) {
	if err := e.ready(); err != nil {
		return nil, err
	}
	head := e.f.cache.Load()
	for c := head; c != nil; c = c.next {
		if c.limit == limit {
			return &c.odds, nil
		}
	}
	o, err := e.freshOdds(ctx, limit)
	if err != nil {
		return nil, err
	}
	c := &oddsCache{odds: o, size: len(o.branches)}
	head = e.f.cache.Load()
	if head != nil && head.size+c.size <= maxCached {
		c.next, c.size = head, head.size+c.size
	}
	e.f.cache.Store(c) // a race loses an entry, which is only worked out again
	return &c.odds, nil
}

// capStep spaces the caps that are weighed. A roll against a margin is asked
// for at every cap in turn, and those between are cut down from the next.
func capStep(limit int) int {
	if limit > 32 {
		return 32
	}
	return 8 // so that low caps keep short weights
}

func (e *Expr) freshOdds(ctx context.Context, limit int) (odds, error) {
	if step := capStep(limit); limit > 0 && limit < noCap-step && limit%step != 0 {
		wider, err := e.odds(ctx, limit-limit%step+step)
		if err != nil {
			return odds{}, err
		}
		return wider.capped(limit), nil
	}
	d, err := e.weigh(ctx, limit, autoDepth)
	if err != nil {
		return odds{}, err
	}
	o := odds{limit, make([]branch, 0, len(d.totals)), d.cut}
	for total, p := range d.All() {
		o.branches = append(o.branches, branch{total, p})
	}
	if !d.cut.IsZero() && limit == noCap {
		o.trim()
	}
	return o, nil
}

// capped returns the odds under a lower cap.
func (o *odds) capped(limit int) odds {
	n, top := len(o.branches), branch{answer: limit}
	for ; n > 0 && o.branches[n-1].answer >= limit; n-- {
		top.weight = top.weight.Add(o.branches[n-1].weight)
	}
	if top.weight.IsZero() {
		return odds{limit, o.branches, o.cut}
	}
	return odds{limit, append(o.branches[:n:n], top), o.cut}
}

// trim folds the highest totals into the one below them, for as long as all
// that is cut stays negligible. Cutting each die by itself leaves a tail, where
// several explode at once, that is as long as the rest and weighs next to nothing.
func (o *odds) trim() {
	var tail Fraction
	keep := len(o.branches)
	for ; keep > 1 && o.cut.Add(tail).Add(o.branches[keep-1].weight).Float64() < negligible; keep-- {
		tail = tail.Add(o.branches[keep-1].weight)
	}
	if keep > len(o.branches)*3/4 { // too little to be worth a larger cut
		return
	}
	o.branches, o.cut = o.branches[:keep], o.cut.Add(tail)
	o.branches[keep-1].weight = o.branches[keep-1].weight.Add(tail)
}
