package chain

import (
	"cmp"
	"encoding/binary"
	"math/big"
	"slices"
)

// lump finds the nodes whose futures are alike, so that one can stand for all.
// w.classes[r] maps each node that is met with r+1 steps left to the first that
// gains the same over those steps. The last entry holds for any more steps too.
func (w *walk) lump(steps int) error {
	var key []byte
	for left := range steps {
		var classes []int32
		first := map[string]int32{}
		for i := 0; i < len(w.nodes) && w.nodes[i].Depth < steps-left; i++ {
			key = key[:0]
			for _, g := range w.gains[i] {
				key = appendInt(key, g.n)
			}
			key = append(key, 0)
			for _, m := range w.movesFrom(i, left) {
				key = appendInt(binary.AppendUvarint(key, uint64(m.order())), m.weight)
			}
			class, ok := first[string(key)]
			if !ok {
				class = int32(i)
				first[string(key)] = class
			}
			classes = append(classes, class)
			w.words += 2 * wordsPerCall * (1 + len(w.moves[i]))
		}
		w.classes = append(w.classes, classes)
		if err := w.charge(0); err != nil {
			return err
		} else if left > 0 && slices.Equal(classes, w.classes[left-1][:len(classes)]) {
			w.settle(steps)
			return nil
		}
	}
	w.heights = nil // ranks need classes that hold at every step
	return nil
}

// settle makes the moves those between the last classes, if these take in every node, and surveys the smaller chain.
func (w *walk) settle(steps int) {
	if w.heights = nil; len(w.classes[len(w.classes)-1]) < len(w.nodes) {
		return
	}
	moves := make([][]move, len(w.moves))
	for i, class := range w.classes[len(w.classes)-1] {
		if int(class) == i {
			moves[i] = w.movesFrom(i, len(w.classes))
		}
	}
	w.moves, w.classes = moves, nil
	w.survey(steps)
}

func appendInt(key []byte, n *big.Int) []byte {
	key = binary.AppendUvarint(key, uint64(len(n.Bits())))
	for _, word := range n.Bits() {
		key = binary.AppendUvarint(key, uint64(word))
	}
	return key
}

// movesFrom returns a node's moves, given how many steps will be left after them.
func (w *walk) movesFrom(node, left int) []move {
	switch {
	case left == 0:
		return nil
	case w.classes == nil:
		return w.moves[node]
	}
	moves, classes := slices.Clone(w.moves[node]), w.classes[min(left, len(w.classes))-1]
	for i := range moves {
		moves[i].to = int(classes[moves[i].to])
	}
	return merge(moves)
}

func (m move) order() int {
	if m.counts {
		return 2*m.to + 1
	}
	return 2 * m.to
}

// merge sorts moves in place, and joins those that end and count alike.
func merge(moves []move) []move {
	slices.SortFunc(moves, func(a, b move) int { return cmp.Compare(a.order(), b.order()) })
	merged := moves[:0]
	for _, m := range moves {
		if last := len(merged) - 1; last >= 0 && merged[last].order() == m.order() {
			merged[last].weight = new(big.Int).Add(merged[last].weight, m.weight)
		} else {
			merged = append(merged, m)
		}
	}
	return merged
}
