package chain

import (
	"math"
	"math/big"
)

// Many chains only run downhill, and idle on the way in one of a few manners: a
// cast that works costs nothing, and a daze makes it less likely. For a step M
// and an idle weight a, M-a leaves no weight idling in that manner. So the
// product of a few such factors is 0, and M^n need only be found for each
// partial product, or rank: M × rank k is a × rank k, plus rank k+1.

// A rank is what one partial product gains, at the present step.
type rank struct {
	gains []big.Int
	idle  []move // whose weight the next rank factors out
}

// survey returns how many of the steps can change anything. It sets w.heights if ranks would be less work than the steps.
func (w *walk) survey(steps int) int {
	const visiting = -1
	heights, edges, manners := make([]int, len(w.moves)), 0, map[string]bool{}
	var key []byte
	// height is the most nodes on a path from one, or 0 if the chain does not run downhill.
	var height func(node int) int
	height = func(node int) int {
		if heights[node] != 0 {
			return max(heights[node], 0)
		}
		heights[node], key = visiting, key[:0]
		for _, m := range w.stays(node) {
			key = appendInt(append(key, byte(m.order()%2)), m.weight)
		}
		manners[string(key)] = true
		tallest := 0
		edges += len(w.moves[node]) + len(w.gains[node])
		for _, m := range w.moves[node] {
			if m.to == node {
				continue
			}
			h := height(m.to)
			if h == 0 {
				return 0
			}
			tallest = max(tallest, h)
		}
		heights[node] = tallest + 1
		return tallest + 1
	}
	h := height(0)
	switch ranks := h * len(manners); { // at most
	case h > 0 && len(manners) == 1 && manners[""]:
		return min(steps, h)
	case h > 0 && ranks < steps && ranks*len(w.sums) <= edges:
		w.heights = heights
	}
	return steps
}

// stays returns a node's moves to itself, merged.
func (w *walk) stays(node int) []move {
	var moves []move
	for _, m := range w.moves[node] {
		if m.to == node {
			moves = append(moves, m)
		}
	}
	return merge(moves)
}

// ranks uses up the weight in now, and returns what each rank gains at first. It returns nil if the chain is to be stepped.
func (w *walk) ranks(now, next *vector) (ranks []rank, err error) {
	var taken big.Int
	for w.heights != nil && err == nil {
		// The highest node gets weight from no other, so it is rid of its own for good.
		highest := -1
		for _, node := range now.used {
			if now.values[node].Sign() != 0 && (highest < 0 || w.heights[node] > w.heights[highest]) {
				highest = node
			}
		}
		if highest < 0 {
			break
		}
		r := rank{make([]big.Int, len(w.sums)), w.stays(highest)}
		for _, node := range now.used {
			for _, m := range r.idle {
				w.mulAdd(next.at(node), taken.Neg(&now.values[node]), m.weight, m.counts)
			}
		}
		err = w.advance(now, next, 0, math.MaxInt, r.gains)
		ranks, now, next = append(ranks, r), next, now
	}
	return ranks, err
}

// idle takes one step by the ranks.
func (w *walk) idle(ranks []rank) {
	var sum big.Int
	for i := range w.sums {
		w.sums[i].Add(&w.sums[i], &ranks[0].gains[i])
		for k, r := range ranks {
			sum.SetInt64(0)
			for _, m := range r.idle {
				w.mulAdd(&sum, &r.gains[i], m.weight, m.counts)
			}
			if k+1 < len(ranks) {
				sum.Add(&sum, &ranks[k+1].gains[i])
			}
			r.gains[i], sum = sum, r.gains[i]
		}
	}
}
