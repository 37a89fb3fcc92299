// Package forecast gives the exact odds of more than one cast: of casting a spell
// again and again, of keeping it up, of a fight, and of its variations.
//
//	odds, err := forecast.Casts(ctx, plan, state, 20, forecast.Options{Targets: foes})
//	fmt.Println(odds.MeanWorked, odds.AnyMishap.Percent())
//
// # Index
//
//   - What if I cast it again and again? [Casts]
//   - How long can I keep it up? [Upkeep]
//   - How long until they drop, and will I last? [Fight]
//   - Which variation of it is best? [Compare]
//
// All take the same [Options]. Each answer marshals to JSON with exact
// fractions, and can be shown as text, Markdown, CSV or an SVG chart.
//
// The package holds no rule of any game, nor of time. A cast's results come from
// [magic.Plan.Endings], and rounds pass on a [scene.Table], as they do in play.
//
// # Limits
//
// A forecast has at most [MaxSteps] casts or rounds. Its work grows with the
// number of distinct states that can be reached, which is far smaller when the
// rules declare what they read; see [magic.Reads]. Past the budget the error is
// [dice.ErrBudget]. Nothing is estimated unless the Options ask for it.
package forecast
