package tabletop

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/forecast"
	"github.com/thaumkit/thaumkit/magic/scene"
	"github.com/thaumkit/thaumkit/magic/space"
)

func (s *server) routePreviews() {
	query(s, "preview", aimed, "See a cast's area, targets and odds before it is made", previewCast)
	query(s, "aim", aimed, "Find the aim or the targets that are expected to do most good",
		func(ctx context.Context, v *visit, cast scene.Cast) (magic.Aim, error) {
			return v.sight().BestAim(ctx, cast)
		})
	query(s, "variations", slow, "Compare the other ways to make a cast, each with the same aim", variations)
	query(s, "heat", slow, "See how much good a cast would do at each place that it could be aimed",
		func(ctx context.Context, v *visit, cast scene.Cast) (scene.Heat, error) {
			return v.sight().Heat(ctx, cast)
		})
	query(s, "fight", slow, "Find the odds that the foes whom a cast hits are down, if it is made each round", fight)
	handle(s, route{id: "advice", at: "GET /api/scenes/{id}/advice", summary: "Weigh each answer to the question that is waiting", access: seated, pace: aimed},
		func(ctx context.Context, v *visit, _ *InScene) (*reply[[]magic.Advice], error) {
			return answer(v.sight().Advise(ctx))
		})
}

// A cell is a column and a row.
type cell [2]int

func pairs(cells []space.Cell) []cell {
	list := make([]cell, len(cells))
	for i, c := range cells {
		list[i] = cell{c.X, c.Y}
	}
	return list
}

// drawn returns the cells of an area, if there is room for them, and takes them
// from the room. A chain has none, and a vast area is left to its placement.
func drawn(ground *space.Map, area space.Placement, room *int) []cell {
	if *room <= 0 {
		return []cell{}
	}
	cells, err := ground.Cells(area)
	if *room -= len(cells); err != nil || *room < 0 {
		return []cell{}
	}
	return pairs(cells)
}

type preview struct {
	magic.Explanation
	Words     wording          `json:"words"`
	Placement *space.Placement `json:"placement,omitempty" doc:"Where the spell's shape lies"`
	Cells     []cell           `json:"cells,omitempty" doc:"The cells that it covers, as [x, y]"`
	Targets   []string         `json:"targets" doc:"Whom it would hit"`
	Odds      *magic.Odds      `json:"odds,omitempty" doc:"Left out if there is a refusal"`
	Withheld  *magic.Refusal   `json:"withheld,omitempty" doc:"Why the scene would not take it now, such as that it is another's turn. It has odds all the same"`
	Unweighed string           `json:"unweighed,omitempty" doc:"Why a cast that can be made has no odds"`
}

// wording is an explanation in plain text.
type wording struct {
	Difficulty string `json:"difficulty,omitempty"`
	Area       string `json:"area"`
	Duration   string `json:"duration"`
}

// previewCast answers a cast that is out of range or unaffordable too, so that a client can draw it.
func previewCast(ctx context.Context, v *visit, cast scene.Cast) (preview, error) {
	ready, err := v.sight().Preview(cast)
	if err != nil {
		return preview{}, err
	}
	p := preview{Explanation: ready.Plan.Explain(ready.State, ready.Targets...), Placement: ready.Area, Targets: []string{}}
	p.Words = wording{Area: p.Area.String(), Duration: p.Duration.String()}
	if p.Difficulty.Name != "" {
		p.Words.Difficulty = p.Difficulty.String()
	}
	for _, target := range ready.Targets {
		p.Targets = append(p.Targets, target.Name)
	}
	if ready.Area != nil {
		p.Cells = drawn(ready.Map, *ready.Area, new(maxCells))
	}
	if p.Refusal == nil {
		p.Odds, err = ready.Plan.Odds(ctx, ready.State, ready.Targets...)
	}
	p.Withheld, _ = errors.AsType[*magic.Refusal](v.sight().Admits(cast))
	if errors.Is(err, dice.ErrBudget) || errors.Is(err, context.DeadlineExceeded) {
		p.Unweighed, err = "they are too much work to find", nil
	}
	return p, err
}

type variation struct {
	Name    string          `json:"name"`
	Spell   json.RawMessage `json:"spell"`
	Casting json.RawMessage `json:"casting,omitempty"`
	Aim     magic.Aim       `json:"aim" doc:"The cast's own, as far as this shape allows"`
	Odds    *magic.Odds     `json:"odds,omitempty"`
	Refusal *magic.Refusal  `json:"refusal,omitempty" doc:"Why it has no odds"`
	Best    bool            `json:"best,omitempty" doc:"Of those that take no longer to cast, it does most good: damage to foes and healing to friends, less the reverse. None is best if none does any"`
}

func variations(ctx context.Context, v *visit, cast scene.Cast) ([]variation, error) {
	ways, err := v.sight().Variations(cast)
	if err != nil {
		return nil, err
	}
	compared, err := forecast.CompareAimed(ctx, ways, forecast.Options{})
	if err != nil {
		return nil, err
	}
	// An hour's ritual would win every time, and is no use in a fight.
	var prompt forecast.Comparison
	given, _ := v.sight().Preview(cast)
	for _, row := range compared.Rows {
		if row.Refusal == nil && castingTime(row.Plan) <= castingTime(given.Plan) {
			prompt.Rows = append(prompt.Rows, row)
		}
	}
	best, err := prompt.Best(forecast.MostGood, forecast.Limit{})
	helps := err == nil && best.Good().Float64() > 0
	list := make([]variation, len(ways))
	for i, row := range compared.Rows {
		list[i] = variation{row.Name, row.Order.Spell, row.Order.Casting, ways[i].Cast.Aim, row.Odds, row.Refusal, helps && row.Odds == best.Odds}
	}
	return list, nil
}

func castingTime(plan magic.Plan) int {
	if plan.Duration == nil {
		return 0
	}
	return plan.Duration.Lasts().Casting
}

type fightRequest struct {
	scene.Cast
	Rounds int `json:"rounds,omitempty" doc:"5 if left out"`
}

// fight has the cast made each round at those whom it is now aimed at.
func fight(ctx context.Context, v *visit, r fightRequest) (*forecast.FightOdds, error) {
	ready, err := v.sight().Preview(r.Cast)
	if err != nil {
		return nil, err
	}
	if refusal := ready.Plan.Explain(ready.State, ready.Targets...).Refusal; refusal != nil && refusal.Code == magic.OutOfReach {
		return nil, refusal
	}
	friends := v.sight().View().Friends(ready.Plan.By, ready.Targets)
	if len(friends) == len(ready.Targets) {
		return nil, magic.Refuse(magic.Invalid, "targets", "aim at the foes to fight", "the cast hits no foe")
	}
	return orEstimate(ctx, forecast.Options{Friends: friends}, func(ctx context.Context, o forecast.Options) (*forecast.FightOdds, error) {
		return forecast.FightAt(ctx, ready, cmp.Or(r.Rounds, 5), o)
	})
}
