// Package dice rolls dice and works out their exact odds.
//
//	e, err := dice.Parse("4d6kh3 + 2 vs 15")
//	result, err := e.Roll(dice.Random())
//	fmt.Println(result) // 4d6kh3 (6, 4, 3, 1 dropped) + 2 = 15 vs 15: success
//
//	d, err := e.Dist(ctx)
//	fmt.Println(d.AtLeast(15)) // 79/162
//
// # Index
//
//   - Expressions: [Parse] reads an [Expr], in a [Dialect] if need be. [D],
//     [Constant], [Exploding] and [Highest] build one. An [Error] gives the
//     position of a fault and a spelling that works. Saved text is read [AsStored].
//     A [Quantity] is a field that holds a number or plain dice.
//   - Rolling: [Expr.Roll] gives a [Result], with every [Die] and text for a
//     terminal or a chat. [Expr.Total] gives only the total.
//   - Where faces come from: a [Source]. [Random] and [New] return a
//     [Generator]; [Faces] returns a [Script] of physical or recorded dice.
//   - Odds: [Expr.Dist] gives a [Dist], whose chances are each a [Fraction].
//   - Rules: a function that asks a [Roller] for dice is played with a Source,
//     and gets exact odds from [Explore] or an [Explorer].
//
// # Notation
//
//	3d6  d20  d%  4dF  d66       dice
//	(1d4)d6  2d(@size)           a computed count; computed sides
//	kh3  kl  dh  dl              keep or drop the highest or lowest
//	ro1  rr<=2                   reroll once, or until it passes
//	!  !!  !o  !p  !>=9          explode: add a die, add into the die, once, less 1
//	min2  max5                   clamp each die
//	>=8  cs>=8f1                 count successes, less failures
//	crit>=19  fumble=1           mark dice, and leave the total alone
//	{1d8!,1d6!}kh1               keep, drop or count subtotals
//	+ - * / ( )                  with floor, ceil, round, abs, min and max
//	@will                        a variable; see Expr.Bind
//	vs 15  adv  dis              a target; advantage on the one d20
//	[fire]  # anything           a label; a comment
//
// Modifiers apply in the order written. Nothing is rounded in mid-sum: only the
// final total is, downward. The file docs/notation.md has every rule.
//
// # Concurrency
//
// An Expr, Result, Dist or Fraction may be shared between goroutines. A
// Generator, Script, Roller or Explorer belongs to one at a time.
//
// # Limits
//
// An expression is bounded by [MaxLength], [MaxNesting], [MaxModifiers] and
// [MaxSides], and a roll by [MaxDice] or a [DiceLimit]. Arithmetic is in 64
// bits, and the total must fit an int. A distribution may take a few seconds
// of work, and an Explorer [DefaultBudget] paths. Past any limit the answer is
// an error, never an estimate.
package dice
