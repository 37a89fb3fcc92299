package chain

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/thaumkit/thaumkit/dice"
)

// draw makes a chain as far as the steps reach. One that runs downhill idles in one or two manners.
func draw(t *rapid.T, steps int) []Node {
	size, downhill := rapid.IntRange(1, 12).Draw(t, "size"), rapid.Bool().Draw(t, "downhill")
	nodes, names, places := []Node{{}}, []int{0}, map[int]int{0: 0}
	idles := rapid.SliceOfN(rapid.Int64Range(0, 3), 1, 2).Draw(t, "idles")
	for i := 0; i < len(nodes); i++ {
		name := names[i]
		nodes[i].Tags = []int{name % 2}
		if nodes[i].Depth == steps || name >= size {
			continue
		}
		nodes[i].Gains = []Gain{{2, dice.Ratio(int64(name), 7)}}
		left, ways := dice.Ratio(1, 1), rapid.Int64Range(1, 3).Draw(t, "ways")
		if idle := idles[name%len(idles)]; downhill && idle > 0 {
			nodes[i].Edges, left = []Edge{{To: i, Counts: idle != 2, Weight: dice.Ratio(idle, 4)}}, dice.Ratio(4-idle, 4)
		}
		for range ways {
			to := name + rapid.IntRange(-2, 3).Draw(t, "by")
			if to = max(to, 0); downhill {
				to = max(to, name+1)
			}
			if _, ok := places[to]; !ok {
				places[to], names, nodes = len(nodes), append(names, to), append(nodes, Node{Depth: nodes[i].Depth + 1})
			}
			nodes[i].Edges = append(nodes[i].Edges, Edge{places[to], rapid.Bool().Draw(t, "counts"), rapid.Bool().Draw(t, "alarms"), left.Mul(dice.Ratio(1, ways))})
		}
	}
	return nodes
}

type answers struct {
	Means  [][3]dice.Fraction
	Alarms []dice.Fraction
	Counts *dice.Dist
}

// plainly steps every node, count and flag, with fractions.
func plainly(nodes []Node, steps int) (want answers) {
	type place struct {
		node, count int
		alarmed     bool
	}
	var gained dice.Fraction
	now, counts := map[place]dice.Fraction{{}: dice.Ratio(1, 1)}, map[int]dice.Fraction{}
	for range steps {
		next := map[place]dice.Fraction{}
		for at, p := range now {
			if len(nodes[at.node].Edges) == 0 {
				next[at] = next[at].Add(p)
				continue
			}
			gained = gained.Add(p.Mul(nodes[at.node].Gains[0].Amount))
			for _, e := range nodes[at.node].Edges {
				to := place{e.To, at.count, at.alarmed || e.Alarms}
				if e.Counts {
					to.count++
				}
				next[to] = next[to].Add(p.Mul(e.Weight))
			}
		}
		now = next
		means, alarmed := [3]dice.Fraction{2: gained}, dice.Fraction{}
		clear(counts)
		for at, p := range now {
			tag := nodes[at.node].Tags[0]
			if means[tag], counts[at.count] = means[tag].Add(p), counts[at.count].Add(p); at.alarmed {
				alarmed = alarmed.Add(p)
			}
		}
		want.Means, want.Alarms = append(want.Means, means), append(want.Alarms, alarmed)
	}
	want.Counts, _ = dice.NewDist(counts)
	return want
}

func TestChainEqualsPlainStepping(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		steps := rapid.IntRange(1, 40).Draw(t, "steps")
		nodes := draw(t, steps)
		c, free := New(nodes, 3), func(int, int) error { return nil }
		var got answers
		err := c.Means(steps, free, func(means []dice.Fraction) { got.Means = append(got.Means, [3]dice.Fraction(means)) })
		if err == nil {
			got.Alarms, err = c.Alarms(steps, free)
		}
		if err == nil {
			got.Counts, err = c.Counts(steps, free)
		}
		if diff := cmp.Diff(plainly(nodes, steps), got); diff != "" || err != nil {
			t.Fatal(err, diff)
		}
	})
}
