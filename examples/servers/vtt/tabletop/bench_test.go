package tabletop

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/thaumkit/thaumkit/examples/servers/store/storetest"
)

// areaSpells holds a spell of each game that covers an area, as keys of a cast.
var areaSpells = [][2]string{
	{"openadventure", `"spell":"Fireball"`},
	{"strain", `"spell":"Cinder Burst","casting":{"delivery":{"radius":15}}`},
	{"uesrpg", `"spell":"Fire Ball 3"`},
	{"magica", `"spell":"Light 2"`},
	{"pugmire", `"spell":"Furnace Cloud"`},
	{"srd", `"spell":"Fireball"`},
}

// BenchmarkPreview has 20 clients sweep an area over the sample's foes, by HTTP.
// Each asks 30 times a second, as a moving pointer does, or else flat out. The
// server starts with nothing cached.
func BenchmarkPreview(b *testing.B) {
	for _, load := range []struct {
		name   string
		tables int
		every  time.Duration
	}{{"one table", 1, time.Second / 30}, {"20 tables", 20, time.Second / 30}, {"flat out", 1, 0}} {
		for _, game := range areaSpells {
			b.Run(load.name+"/"+game[0], func(b *testing.B) {
				server := serve(b, storetest.SQLite(b))
				players := make([]client, load.tables)
				for i := range players {
					_, players[i] = server.encounter(game[0])
				}
				times := make([][]time.Duration, 20)
				var wg sync.WaitGroup
				b.ResetTimer()
				for i := range times {
					wg.Go(func() { times[i] = sweep(players[i%load.tables], game[1], uint64(i), (b.N+i)/len(times), load.every) })
				}
				wg.Wait()
				all := slices.Concat(times...)
				slices.Sort(all)
				b.ReportMetric(all[len(all)/2].Seconds()*1000, "p50-ms")
				b.ReportMetric(all[len(all)*99/100].Seconds()*1000, "p99-ms")
				b.ReportMetric(float64(len(all))/b.Elapsed().Seconds(), "previews/s")
			})
		}
	}
}

// sweep previews a spell at n random places, each a multiple of half a cell as on the page.
func sweep(player client, spell string, seed uint64, n int, every time.Duration) (times []time.Duration) {
	random := rand.New(rand.NewPCG(seed, 0))
	due := time.Now().Add(time.Duration(random.Float64() * float64(every)))
	for range n {
		time.Sleep(time.Until(due))
		asked := time.Now()
		cast := fmt.Sprintf(`{"actor":"Isolde",%s,"at":{"x":%v,"y":%v}}`, spell, 9+float64(random.IntN(9))/2, 5.5+float64(random.IntN(8))/2)
		if r := player.do("POST ~/preview", cast); r.status != http.StatusOK {
			player.t.Error(r.body)
		}
		times, due = append(times, time.Since(asked)), asked.Add(every)
	}
	return times
}

// BenchmarkRoll times a roll alone, and while two clients keep asking for slow forecasts.
func BenchmarkRoll(b *testing.B) {
	const slow = `{"system":"openadventure","caster":"Wizard","spell":"Arcane Shield","casts":10}`
	for _, askers := range []int{0, 2} {
		b.Run(fmt.Sprint("beside", askers), func(b *testing.B) {
			c := serve(b, storetest.SQLite(b))
			var (
				wg    sync.WaitGroup
				done  atomic.Bool
				times []time.Duration
			)
			for range askers {
				wg.Go(func() {
					for !done.Load() {
						c.do("POST /api/forecast", slow)
					}
				})
			}
			for b.Loop() {
				time.Sleep(5 * time.Millisecond)
				asked := time.Now()
				c.do("POST /api/roll", `{"expr":"1d20+5"}`).ok()
				times = append(times, time.Since(asked))
			}
			done.Store(true)
			wg.Wait()
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}
