package forecast

import (
	"context"
	"errors"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/chain"
)

// A node is all that one step hands to the next: a node of the state graph.
type node struct {
	*situation
	wounded bool // the caster has gained a Wound
	starved bool // a renewal could not be paid for
}

// A transition is one result of a step.
type transition struct {
	to             node
	chance         dice.Fraction
	worked, mishap bool
}

// A status is what a process says of a node.
type status struct {
	halted bool // nothing more happens
	dry    bool // the caster cannot pay again
	flags  []bool
}

// A process is what repeats: a cast, or a round.
type process interface {
	status(n node) status
	// step visits each transition from a node that has not halted, or when sampling, one at random. It adds its gains to sums.
	step(from node, sums *dice.Sums, visit func(transition)) error
}

// A study is a process, measured after each of its steps.
type study struct {
	*model
	process
	start node
	steps int

	counts    bool       // it is to find worked
	worked    *dice.Dist // how many steps work
	intervals map[int][2]float64
}

// run measures the study that build makes: exactly, unless the options ask for a sample or allow for one.
func run(ctx context.Context, o Options, build func(*job) (*study, error)) (*study, error) {
	j := newJob(ctx, o)
	o.later = j.later
	s, err := build(j)
	switch {
	case err != nil:
	case o.Sample != nil:
		err = s.simulate()
	default:
		err = s.solve()
	}
	if j.later.again() || errors.Is(err, errUnforeseen) {
		return run(ctx, o, build)
	}
	if o.Sample == nil && o.Estimate && errors.Is(err, dice.ErrBudget) {
		if o.Sample = (&Sample{Runs: 1000}); s != nil {
			o.Sample.Runs = estimateRuns(s.steps)
		}
		return run(ctx, o, build)
	}
	if err == nil {
		s.tell(1)
	}
	return s, err
}

// The work that things count for, in paths through a cast.
const (
	nodeCost     = 4
	wordsPerPath = 2500
)

// solve steps the state graph as a Markov chain.
func (s *study) solve() error {
	nodes, err := s.graph()
	if err != nil {
		return err
	}
	// phase meters a part of the arithmetic, which lies between two shares of the progress.
	phase := func(from, to float64) chain.Meter {
		return func(step, words int) error {
			s.tell(from + (to-from)*float64(step)/float64(s.steps))
			return s.spend(words / wordsPerPath)
		}
	}
	c := chain.New(nodes, s.measures())
	mishaps, err := c.Alarms(s.steps, phase(0.5, 0.55))
	if err != nil {
		return err
	}
	err = c.Means(s.steps, phase(0.55, 0.75), func(means []dice.Fraction) {
		means[hadMishap] = mishaps[len(s.readings)]
		s.record(means)
	})
	if err == nil && s.counts {
		s.worked, err = c.Counts(s.steps, phase(0.75, 0.99))
	}
	return err
}

// A vertex is a node that the graph has reached.
type vertex struct {
	node
	status
	first bool // of those at its position that take a step
}

// A pace is how fast one kind of work uses up the budget.
type pace struct{ waiting, done, spent int }

// ahead is the work that is waiting, with none that it leads to, once there is enough behind to tell.
func (p pace) ahead(budget int) int {
	const enough = 16
	if p.done < enough && (p.done < 2 || p.spent < budget/enough) {
		return 0
	}
	return p.spent / p.done * p.waiting
}

// graph takes one step from each distinct node that the steps can reach.
func (s *study) graph() ([]chain.Node, error) {
	var (
		vertices []vertex
		nodes    []chain.Node
		edges    []chain.Edge
		sums     dice.Sums
		depth    = -1
		// The rules are run for a position, and what they do is applied to each of its nodes.
		running, applying pace
	)
	number := func(n node) int {
		at := &n.vertices[n.flags()]
		if *at == 0 {
			v := vertex{node: n, status: s.status(n)}
			if !v.halted && depth+1 < s.steps {
				if applying.waiting++; !n.queued {
					n.queued, v.first = true, true
					running.waiting++
				}
			}
			vertices, nodes = append(vertices, v), append(nodes, chain.Node{Depth: depth + 1})
			*at, s.meter.Left = int32(len(nodes)), s.meter.Left-nodeCost
		}
		return int(*at) - 1
	}
	visit := func(t transition) {
		if t.worked {
			sums.Add(sumWorked, certain, t.chance)
		}
		edges = append(edges, chain.Edge{To: number(t.to), Counts: t.worked && s.counts, Alarms: t.mishap, Weight: t.chance})
	}
	for i := number(s.start); i < len(nodes); i++ {
		depth, edges = nodes[i].Depth, edges[:0]
		s.tell(0.5 * max(float64(depth)/float64(s.steps), 1-float64(s.meter.Left)/float64(s.Budget)))
		if vertices[i].halted || depth == s.steps {
			continue
		}
		sums.Reset()
		left, played := s.meter.Left, s.played
		if err := s.step(vertices[i].node, &sums, visit); err != nil {
			return nil, err
		}
		nodes[i].Edges, nodes[i].Gains = slices.Clone(edges), s.list(&sums)
		if err := s.spend(len(edges)); err != nil {
			return nil, err
		}
		played = s.played - played
		applying = pace{applying.waiting - 1, applying.done + 1, applying.spent + left - s.meter.Left - played}
		if vertices[i].first {
			running = pace{running.waiting - 1, running.done + 1, running.spent + played}
		}
		if (running.ahead(s.Budget)+applying.ahead(s.Budget))/2 > s.meter.Left { // it would not fit at half the cost so far
			return nil, dice.ErrBudget
		}
	}
	for i, v := range vertices {
		nodes[i].Tags = s.tags(make([]int, 0, len(s.pools)+3), v.node, v.status)
	}
	return nodes, nil
}

func (n node) flags() (flags int) {
	if n.wounded {
		flags |= 1
	}
	if n.starved {
		flags |= 2
	}
	return flags
}
