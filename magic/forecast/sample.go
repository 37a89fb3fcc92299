package forecast

import (
	"cmp"
	"maps"
	"math"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
)

// A Sample asks for an estimate from seeded play, in place of an exact answer.
// No budget applies.
type Sample struct {
	Runs int    `json:"runs"` // 10,000 if 0; times the casts or rounds, at most [MaxSampled]
	Seed uint64 `json:"seed"`
}

// MaxSampled is the most casts or rounds that a [Sample] plays: some minutes of work.
const MaxSampled = 100_000_000

// Sampled labels an answer as an estimate, whose chances are shares of its runs.
type Sampled struct {
	Sample
	// Intervals holds the 95% confidence interval of each final figure, by its
	// JSON key, such as "anyMishap" or "meanCost.will".
	Intervals map[string][2]float64 `json:"intervals"`
}

// z95 is how many standard errors make a 95% interval.
const z95 = 1.959963984540054

// Interval returns the 95% Wilson interval of any chance in the answer. For an
// exact answer, whose Sampled is nil, both ends are the chance itself.
func (s *Sampled) Interval(chance dice.Fraction) (lo, hi float64) {
	p := chance.Float64()
	if s == nil || s.Runs <= 0 {
		return p, p
	}
	// The conversions keep a machine from fusing operations, so that all agree.
	k := z95 * z95 / float64(s.Runs)
	middle, half := p+k/2, math.Sqrt(k*(float64(p*(1-p))+k/4))
	return max(min((middle-half)/(1+k), p), 0), min(max((middle+half)/(1+k), p), 1)
}

// estimateRuns is how many runs stand in for an exact answer: a fraction of a second's worth.
func estimateRuns(steps int) int { return min(max(20_000/max(steps, 1), 100), 2000) }

// simulate is solve by seeded play.
func (s *study) simulate() error {
	runs, steps := cmp.Or(s.Sample.Runs, 10_000), s.steps
	switch s.Sample = (&Sample{runs, s.Sample.Seed}); {
	case runs < 2:
		return magic.Refuse(magic.Invalid, "runs", "use 2 or more", "%d is too few", runs)
	case runs > MaxSampled/steps:
		return magic.Refuse(magic.TooLarge, "runs", "use fewer", "%d runs of %d steps come to more than %d", runs, steps, MaxSampled)
	}
	var (
		changes = make([][]int64, steps) // by step and measure, summed over the runs
		totals  = make([]int64, sumCost+len(s.pools))
		squares = make([]float64, len(totals))
		counts  = map[int]dice.Fraction{}
		next    transition
		tags    []int
		sums    dice.Sums
	)
	add := func(step, measure int, n int64) {
		if short := measure + 1 - len(changes[step]); short > 0 {
			changes[step] = append(changes[step], make([]int64, short)...)
		}
		changes[step][measure] += n
	}
	keep := func(t transition) { next = t }
	for run := range runs {
		s.tell(float64(run) / float64(runs))
		clear(totals)
		at, mishap := s.start, false
		tags = tags[:0]
		status := s.status(at)
		for step := 0; step < steps && (step == 0 || !status.halted); step++ {
			sums.Reset()
			if next = (transition{to: at}); !status.halted {
				if err := cmp.Or(s.ctx.Err(), s.step(at, &sums, keep)); err != nil {
					return err
				}
			}
			for _, tag := range tags {
				add(step, tag, -1)
			}
			if at, mishap = next.to, mishap || next.mishap; next.worked {
				sums.Add(sumWorked, certain, certain)
			}
			for _, g := range s.list(&sums) {
				n := int64(g.Amount.Float64())
				add(step, g.Measure, n)
				totals[g.Measure] += n
			}
			status = s.status(at)
			if tags = s.tags(tags[:0], at, status); mishap {
				tags = append(tags, hadMishap)
			}
			for _, tag := range tags {
				add(step, tag, 1)
			}
		}
		for i, n := range totals {
			squares[i] += float64(float64(n) * float64(n))
		}
		worked := int(totals[sumWorked])
		counts[worked] = counts[worked].Add(dice.Ratio(1, int64(runs)))
	}
	means := make([]dice.Fraction, s.measures())
	for _, change := range changes {
		for i, n := range change {
			means[i] = means[i].Add(dice.Ratio(n, int64(runs)))
		}
		s.record(means)
	}
	s.intervals = map[int][2]float64{}
	for i, square := range squares {
		mean := means[i].Float64()
		half := float64(z95 * math.Sqrt(max(square/float64(runs)-float64(mean*mean), 0)/float64(runs-1)))
		s.intervals[i] = [2]float64{max(mean-half, 0), mean + half}
	}
	var err error
	s.worked, err = dice.NewDist(counts)
	return err
}

// sampled returns the label of the answer, or nil if it is exact. The chances are those that it has besides its Risks.
func (s *study) sampled(chances map[string]dice.Fraction) *Sampled {
	if s.Sample == nil {
		return nil
	}
	label, last := &Sampled{Sample: *s.Sample, Intervals: map[string][2]float64{}}, s.readings[len(s.readings)-1]
	maps.Copy(chances, map[string]dice.Fraction{"anyMishap": last.AnyMishap, "runsDry": last.RunsDry, "wound": last.Wound, "dying": last.Dying, "death": last.Death})
	if _, upkeep := chances["up"]; !upkeep {
		label.Intervals["meanWorked"] = s.intervals[sumWorked]
	}
	for name, p := range chances {
		lo, hi := label.Interval(p)
		label.Intervals[name] = [2]float64{lo, hi}
	}
	for i, pool := range s.pools {
		if s.charged[i] {
			label.Intervals["meanCost."+pool.Name] = s.intervals[sumCost+i]
		}
	}
	return label
}
