//go:build unix

package systems_test

import (
	"context"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/forecast"
	"github.com/thaumkit/thaumkit/systems"
)

// These are all that the benchmarks use of package forecast. To time a commit that lacks it, replace this file.

func askCasts(ctx context.Context, r *systems.Ready, n int) (*forecast.CastOdds, error) {
	return forecast.Casts(ctx, r.Plan, r.State, n, forecast.Options{Targets: r.Targets})
}

func askFight(ctx context.Context, r *systems.Ready, rounds int) (*forecast.FightOdds, error) {
	return forecast.Fight(ctx, r.Plan, r.State, rounds, forecast.Options{Targets: r.Targets})
}

func askCompare(ctx context.Context, r *systems.Ready, ways []magic.Variation) (*forecast.Comparison, error) {
	return forecast.Compare(ctx, ways, r.State, forecast.Options{Targets: r.Targets})
}
