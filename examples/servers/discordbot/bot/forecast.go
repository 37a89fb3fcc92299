package bot

import (
	"context"
	"errors"
	"slices"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic/forecast"
)

// sampledCasts is about how many casts an estimate plays in all.
const sampledCasts = 100_000

// exactOrEstimate asks a question about so many steps, and asks it again with a
// sample if it is too much work. The answer itself then says that it is an estimate.
func exactOrEstimate[T any](ctx context.Context, c *call, steps int, ask func(context.Context, *forecast.Sample) (T, error)) (T, error) {
	exact, cancel := context.WithTimeout(ctx, c.exactTime)
	defer cancel()
	answer, err := ask(exact, nil)
	if errors.Is(err, dice.ErrBudget) || errors.Is(err, context.DeadlineExceeded) {
		return ask(ctx, &forecast.Sample{Runs: min(max(sampledCasts/max(steps, 1), 100), 10_000)})
	}
	return answer, err
}

// trend follows one chance through the steps.
func trend[S any](name string, steps []S, of func(S) dice.Fraction) series {
	return series{name, each(steps, func(step S) float64 { return of(step).Float64() })}
}

// risks follows the caster's chance of a mishap, and of each other ill that can befall them.
func risks(steps []forecast.Risks) []series {
	others := slices.DeleteFunc([]series{
		trend("runs dry", steps, func(o forecast.Risks) dice.Fraction { return o.RunsDry }),
		trend("wound", steps, func(o forecast.Risks) dice.Fraction { return o.Wound }),
		trend("dying", steps, func(o forecast.Risks) dice.Fraction { return o.Dying }),
		trend("death", steps, func(o forecast.Risks) dice.Fraction { return o.Death }),
	}, func(s series) bool { return slices.Max(s.chances) == 0 })
	return append([]series{trend("any mishap", steps, func(o forecast.Risks) dice.Fraction { return o.AnyMishap })}, others...)
}

// estimated marks a chart's title, since a picture is passed around without its text.
func estimated(title string, sampled *forecast.Sampled) string {
	if sampled != nil {
		return "Estimate: " + title
	}
	return title
}

func forecastCasts(ctx context.Context, c *call) ([]message, error) {
	casts := c.number("casts")
	if casts < 1 {
		return nil, refuse("use 1 or more", "casts: %d is too few", casts)
	}
	_, ready, err := c.preview(ctx)
	if err != nil {
		return nil, err
	}
	f, err := exactOrEstimate(ctx, c, casts, func(ctx context.Context, sample *forecast.Sample) (*forecast.CastOdds, error) {
		return forecast.Casts(ctx, ready.Plan, ready.State, casts, forecast.Options{Targets: ready.Targets, Sample: sample})
	})
	if err != nil {
		return nil, err
	}
	return c.illustrated(f.Markdown(maxCard), "A forecast of "+f.Spell,
		stepsPanel(estimated("Risks of "+f.Spell, f.Sampled), "casts", risks(each(f.Steps, func(s forecast.AfterCasts) forecast.Risks { return s.Risks }))),
		totalsPanel(estimated("How many casts take effect", f.Sampled), 0, casts, false, []string{f.Spell}, between(f.Worked, 0, casts))), nil
}

// usualRounds is how long a fight is followed unless the option "rounds" says otherwise.
const usualRounds = 6

func fight(ctx context.Context, c *call) ([]message, error) {
	rounds := usualRounds
	if c.has("rounds") {
		rounds = c.number("rounds")
	}
	if !c.has("targets") {
		return nil, refuse("name the foes in the option targets", "there is nobody to fight")
	}
	var incoming []forecast.Incoming
	if c.has("incoming") {
		hit, err := dice.Parse(c.options["incoming"])
		if err != nil {
			return nil, refuse("", "incoming: %v", err)
		}
		incoming = []forecast.Incoming{{Dice: hit}}
	}
	_, ready, err := c.preview(ctx)
	if err != nil {
		return nil, err
	}
	f, err := exactOrEstimate(ctx, c, rounds*(1+len(ready.Targets)), func(ctx context.Context, sample *forecast.Sample) (*forecast.FightOdds, error) {
		return forecast.FightAt(ctx, ready, rounds, forecast.Options{Incoming: incoming, Sample: sample})
	})
	if err != nil {
		return nil, err
	}
	down := []series{trend("every foe", f.Steps, func(r forecast.FightRound) dice.Fraction { return r.AllDown })}
	if len(f.Foes) == 1 {
		down[0].name = f.Foes[0]
	} else {
		for _, foe := range f.Foes[:min(len(f.Foes), maxCharted)] {
			down = append(down, trend(foe, f.Steps, func(r forecast.FightRound) dice.Fraction { return r.Down[foe] }))
		}
	}
	if !f.CasterDown.IsZero() {
		down = append(down, trend(ready.Plan.By, f.Steps, func(r forecast.FightRound) dice.Fraction { return r.CasterDown }))
	}
	return c.illustrated(f.Markdown(maxCard), "A fight with "+f.Spell,
		stepsPanel(estimated("Who is down, with "+f.Spell, f.Sampled), "rounds", down),
		stepsPanel(estimated("The caster's risks", f.Sampled), "rounds", risks(each(f.Steps, func(r forecast.FightRound) forecast.Risks { return r.Risks })))), nil
}
