package tabletop

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/thaumkit/thaumkit/examples/servers/store/storetest"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/forecast"
	"github.com/thaumkit/thaumkit/magic/space"
)

const fire = `"system":"magica","caster":"Archmage","spell":"Fire 2"`

func TestStateless(t *testing.T) {
	c := serve(t, storetest.SQLite(t))
	for _, test := range []struct{ call, body, want string }{
		{"roll", `{"expr":"2d6+@bonus","variables":{"bonus":3},"faces":[2,5]}`, `"total":10`},
		{"roll", "\ufeff" + `{"expr":"1d6x","dialect":"Foundry","faces":[6,1]}`, `"total":7`},
		{"dist", `{"expr":"2d2"}`, `{"mean":"3","pmf":{"2":"1/4","3":"1/2","4":"1/4"}}`},
		{"dist", `{"expr":"1d2!","depth":1}`, `"pmf":{"1":"1/2","3":"1/4","4":"1/4"}`},
		{"odds", `{` + fire + `}`, `"takesEffect":"8/9"`},
		{"cast", `{` + fire + `,"faces":[5,4]}`, `"cost":{"will":2}`},
		{"forecast", `{` + fire + `,"casts":2}`, `"meanWorked":"16/9"`},
		{"forecast", `{` + fire + `,"casts":2,"sample":{"runs":100,"seed":1}}`, `"sampled":`},
		{"compare", `{` + fire + `}`, `"name":"tier 3 +1d6"`},
		{"area", `{"shape":{"kind":"sphere","size":"5 ft"},"origin":{"x":1,"y":1},"tokens":[{"name":"a","at":{"x":0.5,"y":0.5}},{"at":{"x":5,"y":5}}]}`,
			`{"cells":[[0,0],[0,1],[1,0],[1,1]],"tokens":[{"name":"a","at":{"x":0.5,"y":0.5}}]}`},
		{"area", `{"shape":{"kind":"sphere","size":10},"origin":{"x":0.5,"y":0.5},"map":{"width":3,"height":1,"walls":[2,0,2,1]}}`, `{"cells":[[0,0],[1,0]]}`},
	} {
		r := c.do("POST /api/"+test.call, test.body).ok()
		if !strings.Contains(r.body, test.want) {
			t.Errorf("%s: got %.500s, want it to hold %s", r.call, r.body, test.want)
		}
		c.conforms("POST /api/"+test.call, r)
	}
	seeded := func() string { return c.do("POST /api/roll", `{"expr":"20d20","seed":1}`).ok().body }
	if first, second := seeded(), seeded(); first != second {
		t.Errorf("one seed gave %s and then %s", first, second)
	}
}

func TestRefusals(t *testing.T) {
	c, _ := serve(t, storetest.SQLite(t)).encounter("magica")
	for _, test := range []struct {
		call, body  string
		status      int
		code, field string
	}{
		{"POST /api/roll", `{"expr":"2d6+"}`, 422, "syntax", "expr"},
		{"POST /api/roll", `{"expr":"1d6","faces":[1,2]}`, 422, "faces", "faces"},
		{"POST /api/roll", `{"expr":"1d6","faces":[1],"seed":1}`, 422, "invalid", "faces"},
		{"POST /api/roll", `{"expr":`, 422, "invalid", ""},
		{"POST /api/roll", ``, 400, "invalid", ""},
		{"POST /api/roll", strings.Repeat(" ", magic.MaxJSON+1), 413, "tooLarge", ""},
		{"POST /api/dist", `{"expr":"99999d99999kh500"}`, 422, "budget", ""},
		{"POST /api/odds", `{"system":"chess"}`, 422, "unknown", "system"},
		{"POST /api/odds", `{` + fire + `,"casting":{"extraDice":-1}}`, 422, "invalid", "casting.extraDice"},
		{"POST /api/cast", `{` + fire + `,"pools":{"will":1}}`, 422, "unaffordable", "pools.will"},
		{"POST /api/area", `{"shape":{"kind":"sphere","size":2000}}`, 422, "tooLarge", "shape"},
		{"POST /api/area", `{}`, 422, "invalid", ""},
		{"GET /api/roll", ``, 405, "unknown", ""},
		{"GET /api/no/such", ``, 404, "unknown", ""},
		{"GET /api/scenes/%00", ``, 401, "unauthorized", ""},
		{"POST ~/commands", `{}`, 422, "invalid", "command"},
		{"POST ~/commands", `{"undo":{}}`, 422, "unable", "undo"},
		{"POST ~/commands", `{"answer":{"option":"yes"}}`, 409, "stale", "answer"},
		{"POST ~/players", `{"name":" "}`, 422, "invalid", "name"},
		{"DELETE ~/players?name=nobody", ``, 404, "unknown", "name"},
		{"GET ~/events?after=99", ``, 409, "stale", "after"},
		{"GET ~/events?after=x", ``, 422, "invalid", "query.after"},
		{"GET ~/picture", ``, 404, "unknown", ""},
		{"PUT ~/map", `not a map`, 422, "invalid", "map"},
		{"PUT ~/map?cell=wide", uvtt(nil), 422, "invalid", "cell"},
		{"POST /api/import", `{"scene":{}}`, 422, "invalid", "save"},
	} {
		caller := c
		if test.call == "POST /api/import" {
			caller = c.keyed()
		}
		r := caller.do(test.call, test.body)
		if p := r.refused(test.status); string(p.Code) != test.code || p.Field != test.field {
			t.Errorf("%s: got %s, want code %q and field %q", r.call, r.body, test.code, test.field)
		}
	}
	if seq := c.scene().Seq; seq != 0 {
		t.Errorf("refusals logged %d events", seq)
	}
}

// conforms checks a reply against the schema that /openapi.json gives for it.
func (c client) conforms(call string, r response) {
	c.t.Helper()
	method, path, _ := strings.Cut(strings.Replace(call, "~", "/api/scenes/{id}", 1), " ")
	item := c.server.api.OpenAPI().Paths[path]
	op := map[string]*huma.Operation{"GET": item.Get, "POST": item.Post}[method]
	c.valid(call, op.Responses[fmt.Sprint(r.status)].Content["application/json"].Schema, r.body)
}

func (c client) valid(name string, schema *huma.Schema, document string) {
	c.t.Helper()
	var value any
	if err := json.Unmarshal([]byte(document), &value); err != nil {
		c.t.Fatal(err)
	}
	var result huma.ValidateResult
	huma.Validate(c.server.schemas, schema, huma.NewPathBuffer(nil, 0), huma.ModeReadFromServer, value, &result)
	if len(result.Errors) > 0 {
		c.t.Errorf("%s does not fit its schema: %.600v", name, fmt.Sprint(result.Errors))
	}
}

func TestOpenAPI(t *testing.T) {
	c := serve(t, storetest.SQLite(t))
	document := c.do("GET /openapi.json", "").ok()
	schemas := as[struct {
		Components struct{ Schemas map[string]json.RawMessage }
	}](document).Components.Schemas
	for _, ref := range regexp.MustCompile(refPrefix+`([^"]*)`).FindAllStringSubmatch(document.body, -1) {
		if schemas[ref[1]] == nil {
			t.Errorf("%s leads nowhere", ref[0])
		}
	}
	for name, want := range map[string]string{
		"MagicaSpell": `"maximum":5,"minimum":1`, "StrainDelivery": `"enum":["aura"`, "UesrpgCaster": `"propertyNames":{"enum":["alteration"`,
		"SceneCast": refPrefix + "PugmireCasting", "CastRequest": refPrefix + "OpenadventureCaster", "SceneEntry": `"nextTurn"`,
	} {
		if !strings.Contains(string(schemas[name]), want) {
			t.Errorf("%s is %.800s, want it to hold %s", name, schemas[name], want)
		}
	}

	c.conforms("GET /api/systems", c.do("GET /api/systems", ""))
	for i, g := range as[[]game](c.do("GET /api/systems", "")) {
		for _, template := range g.Templates {
			c.valid(template.Name, &huma.Schema{Ref: g.Schemas["caster"]}, string(template.Data))
		}
		for _, spell := range as[[]magic.Listing](c.do("GET /api/systems/"+g.Name+"/spells", "")) {
			c.valid(spell.Name, &huma.Schema{Ref: g.Schemas["spell"]}, string(spell.Data))
		}
		master, _ := c.encounter(g.Name)
		cast := `{"actor":"Isolde",` + areaSpells[i][1] + `,"targets":["Tobin"]}`
		for _, step := range [][2]string{
			{"POST ~/preview", cast}, {"POST ~/aim", cast}, {"POST ~/commands", `{"nextTurn":{}}`}, {"POST ~/commands", `{"cast":` + cast + `}`},
			{"GET ~", ""}, {"GET ~/map", ""}, {"GET ~/export", ""},
		} {
			master.conforms(step[0], master.do(step[0], step[1]).ok())
		}
	}
}

func TestPreviewFollowsTheScene(t *testing.T) {
	c, _ := serve(t, storetest.SQLite(t)).encounter("pugmire")
	type seen struct {
		Targets []string
		Cells   []cell
		Odds    *magic.Odds
		Refusal *magic.Refusal
	}
	look := func() seen {
		return as[seen](c.do("POST ~/preview", `{"actor":"Isolde","spell":"Furnace Cloud","at":{"x":14,"y":7.5}}`))
	}
	before := look()
	if diff := cmp.Diff([]string{"Imp 1", "Imp 2", "Old Zombie"}, before.Targets); diff != "" || !slices.Contains(before.Cells, cell{12, 7}) {
		t.Errorf("the cells are %v, and the targets (-want +got):\n%s", before.Cells, diff)
	}
	c.command(`{"damage":{"actor":"Old Zombie","n":19}}`)
	if was, now := before.Odds.Targets[2].Dropped, look().Odds.Targets[2].Dropped; now.Cmp(was) <= 0 {
		t.Errorf("the chance to drop a wounded zombie went from %v to %v", was, now)
	}
	c.command(`{"adjust":{"actor":"Isolde","pools":{"spellPoints":0}}}`)
	if after := look(); after.Odds != nil || after.Refusal == nil || after.Refusal.Code != magic.Unaffordable || len(after.Cells) == 0 {
		t.Errorf("an unaffordable cast gave %+v, want its cells and a refusal", after)
	}
}

// uvtt returns a Universal VTT file of 24 by 16 cells, with one wall.
func uvtt(picture []byte) string {
	return `{"format":0.3,"resolution":{"map_origin":{"x":0,"y":0},"map_size":{"x":24,"y":16},"pixels_per_grid":10},
		"line_of_sight":[[{"x":2,"y":1},{"x":2,"y":9}]],"portals":[],"image":"` + base64.StdEncoding.EncodeToString(picture) + `"}`
}

func pictureOf(width int) []byte {
	var b bytes.Buffer
	_ = png.Encode(&b, image.NewGray(image.Rect(0, 0, width, 16)))
	return b.Bytes()
}

func TestFiles(t *testing.T) {
	storetest.Each(t, func(t *testing.T, dsn string) {
		master, player := serve(t, dsn).encounter("strain")
		shows := func(c client, want []byte) {
			t.Helper()
			if r := c.do("GET ~/picture", "").ok(); r.body != string(want) || r.header.Get("Content-Type") != "image/png" {
				t.Errorf("the picture is %d bytes of %s, and not the one wanted", len(r.body), r.header.Get("Content-Type"))
			}
		}
		for width := 1; width <= 5; width++ {
			master.do("PUT ~/map?cell=1.5m", uvtt(pictureOf(width))).ok()
		}
		shows(player, pictureOf(5))
		master.command(`{"undo":{}}`)
		shows(player, pictureOf(4))
		if blobs, err := master.server.db.Blobs(t.Context(), keyOf(master.id)); err != nil || len(blobs) != keptPictures {
			t.Errorf("%d pictures are kept, with the error %v", len(blobs), err)
		}
		if ground := as[*space.Map](player.do("GET ~/map", "")); ground.Grid().Cell != space.Meters.Of(1.5) || ground.Layout().Width != 24 {
			t.Errorf("the map is %+v", ground.Layout())
		}
		master.do("PUT ~/mishaps", "d2,Result\r\n1,Frogs rain down\r\n2,Frogs rain down\r\n").ok()

		exported := master.do("GET ~/export", "").ok().body
		saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(exported)
		if err != nil {
			t.Fatal(err)
		}
		made := as[created](master.keyed().do("POST /api/import", saved))
		copied := master
		copied.id, copied.token = made.ID, made.Token
		shows(copied, pictureOf(4))
		if diff := cmp.Diff(exported, copied.do("GET ~/export", "").ok().body); diff != "" {
			t.Errorf("the copy differs (-want +got):\n%s", diff)
		}
		fumble := copied.do("POST ~/commands", `{"cast":{"actor":"Isolde","spell":"Knit"},"faces":[1,2]}`).ok()
		if !strings.Contains(fumble.body, "Frogs rain down") {
			t.Errorf("the uploaded table was not rolled on: %s", fumble.body)
		}

		master.do("PUT ~/map", uvtt([]byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`))).ok()
		player.do("GET ~/picture", "").refused(http.StatusNotFound)
		master.do("DELETE ~", "").ok()
		master.do("GET ~", "").refused(http.StatusUnauthorized)
	})
}

const scratch = `{"damage":{"actor":"Isolde","n":1}}`

func stamina(c client) int {
	c.t.Helper()
	isolde, _ := c.scene().Actor("Isolde")
	return isolde.State.Points("stamina")
}

func TestAnAnswerTooLongToWriteIsRefused(t *testing.T) {
	if p := serve(t, storetest.SQLite(t)).do("POST /api/dist", `{"expr":"3000d6"}`).refused(422); !strings.Contains(p.Detail, "too large") {
		t.Errorf("got %+v", p)
	}
}

func TestAWrongPathOrNoTokenIsExplained(t *testing.T) {
	master, _ := serve(t, storetest.SQLite(t)).encounter("pugmire")
	master.do("GET /docs", "").refused(404)
	master.do("POST /roll", "{}").refused(404)
	if p := master.do("GET ~", "", "Authorization", master.token).refused(401); !strings.Contains(p.Remedy, "Bearer") {
		t.Errorf("got %+v", p)
	}
}

func TestGlossary(t *testing.T) {
	described := serve(t, storetest.SQLite(t)).server.schemas
	for key, want := range glossary {
		name, property, _ := strings.Cut(key, ".")
		schema := described.byName[name]
		if schema != nil && property != "" {
			schema = schema.Properties[property]
		}
		if schema == nil || schema.Description != want {
			t.Errorf("the glossary's %s is not in the API", key)
		}
	}
	for name, command := range described.byName["SceneEntry"].Properties {
		if command.Ref != "" && described.SchemaFromRef(command.Ref).Description == "" {
			t.Errorf("the command %s has no description", name)
		}
	}
}

func TestRemovingAMishapTable(t *testing.T) {
	server := serve(t, storetest.SQLite(t))
	master, player := server.encounter("magica")
	odds := func() string {
		return master.do("POST ~/preview", `{"actor":"Isolde","spell":"Light 1","targets":["Isolde"]}`).ok().body
	}
	usual := odds()
	if master.do("PUT ~/mishaps", "d2,Result,Cost\n1-2,Frogs,x3\n").ok(); odds() == usual {
		t.Fatal("the table changed nothing")
	}
	player.do("DELETE ~/mishaps", "").refused(403)
	master.do("DELETE ~/mishaps", "").ok()
	if diff := cmp.Diff(usual, odds()); diff != "" {
		t.Error(diff)
	}
	master, _ = server.encounter("pugmire")
	master.do("DELETE ~/mishaps", "").refused(422)
}

func TestRepeatSpendsOnce(t *testing.T) {
	master, player := serve(t, storetest.SQLite(t)).encounter("pugmire")
	first := master.do("POST ~/commands", scratch, "Idempotency-Key", "k").ok()
	if again := master.do("POST ~/commands", scratch, "Idempotency-Key", "k").ok(); again.body != first.body || stamina(master) != 29 {
		t.Errorf("a repeat gave %s after %s, and left %d stamina", again.body, first.body, stamina(master))
	}
	if p := master.do("POST ~/commands", `{"nextTurn":{}}`, "Idempotency-Key", "k").refused(422); p.Field != "Idempotency-Key" {
		t.Errorf("another command under the same key: %+v", p)
	}
	if n := player.command(scratch, "Idempotency-Key", "k"); n.Seq != 2 || stamina(master) != 28 {
		t.Errorf("another caller's key was taken for a repeat: %+v", n)
	}
}

// TestStreamMissesNothing has two writers race, on two replicas if the database
// allows it, while a client keeps dropping its stream and changing replica.
func TestStreamMissesNothing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, dsn string) {
		master, player := serve(t, dsn).encounter("pugmire")
		replicas := []client{master, master}
		if strings.HasPrefix(dsn, "postgres") {
			replicas[1] = serve(t, dsn)
		}
		var wg sync.WaitGroup
		defer wg.Wait()
		for _, replica := range replicas {
			wg.Go(func() {
				for range 12 {
					if r := master.via(replica).do("POST ~/commands", scratch); r.status != http.StatusOK {
						t.Error(r.body)
					}
				}
			})
		}
		last := "0"
		for n := 1; n <= 24; {
			stream := player.via(replicas[n%2]).listen("", "Last-Event-ID", last)
			for range 3 {
				id, data := stream.next()
				if id != fmt.Sprint(n) || !strings.Contains(data, fmt.Sprintf("now %d", 30-n)) {
					t.Fatalf("after event %s came %q: %s", last, id, data)
				}
				last, n = id, n+1
			}
			stream.close()
		}
		for _, replica := range replicas {
			if got := stamina(player.via(replica)); got != 6 {
				t.Errorf("a replica shows %d stamina, want 6", got)
			}
		}
	})
}
func TestASlowQuestionDelaysNoRoll(t *testing.T) {
	c := serve(t, storetest.SQLite(t))
	for range max(runtime.GOMAXPROCS(0), 2) {
		leave, err := c.server.work[slow].Enter(t.Context(), "127.0.0.1")
		if err != nil {
			t.Fatal(err)
		}
		defer leave()
	}
	c.do("POST /api/roll", `{"expr":"1d6"}`).ok()
	c.do("POST /api/cast", `{`+fire+`}`).ok()
}

func TestAForecastThatIsTooBigIsEstimated(t *testing.T) {
	const request = `{"system":"openadventure","rules":{"mishapsOnce":true},"caster":"Wizard","spell":"Light","casts":60}`
	if odds := as[forecast.CastOdds](serve(t, storetest.SQLite(t)).do("POST /api/forecast", request)); odds.Sampled == nil || odds.Sampled.Runs == 0 {
		t.Errorf("it does not say that it is an estimate: %+v", odds.Sampled)
	}
}

func TestTheBestVariationSparesFriends(t *testing.T) {
	c, _ := serve(t, storetest.SQLite(t)).encounter("pugmire")
	best := func(aim string) (names []string) {
		for _, way := range as[[]variation](c.do("POST ~/variations", `{"actor":"Isolde","spell":"Kettle Burst",`+aim+`}`)) {
			if way.Best {
				names = append(names, way.Name)
			}
		}
		return names
	}
	if foes, friend, nobody := best(`"toward":0`), best(`"targets":["Tobin"]`), best(`"toward":270`); len(foes) != 1 || friend != nil || nobody != nil {
		t.Errorf("the best are %q at foes, %q at a friend and %q at nobody", foes, friend, nobody)
	}
}

func TestOptionsFollowTheSpell(t *testing.T) {
	server := serve(t, storetest.SQLite(t))
	for _, test := range []struct {
		game, spell, field string
		want               option
	}{
		{"openadventure", "Fireball", "maintain", option{Unusable: true}},
		{"openadventure", "Arcane Shield", "maintain", option{}},
		{"srd", "Fireball", "option", option{Unusable: true}},
		{"srd", "Blindness/Deafness", "option", option{Takes: []string{"blinded", "deafened"}}},
	} {
		master, _ := server.encounter(test.game)
		got := as[map[string]option](master.do("POST ~/options", fmt.Sprintf(`{"actor":"Isolde","spell":%q}`, test.spell)))
		if diff := cmp.Diff(test.want, got[test.field]); diff != "" {
			t.Errorf("%s of %s (-want +got):\n%s", test.field, test.spell, diff)
		}
	}
}

func TestAHostileSpellStartsAtAFoe(t *testing.T) {
	server := serve(t, storetest.SQLite(t))
	for _, test := range [][2]string{{"srd", "Counterspell"}, {"srd", "Dispel Magic"}, {"srd", "Polymorph"}, {"uesrpg", "Frenzy 1"}} {
		master, _ := server.encounter(test[0])
		aim := as[magic.Aim](master.do("POST ~/aim", fmt.Sprintf(`{"actor":"Isolde","spell":%q}`, test[1])))
		if len(aim.Targets) != 1 || aim.Targets[0] == "Isolde" || aim.Targets[0] == "Tobin" {
			t.Errorf("%s is aimed at %q", test[1], aim.Targets)
		}
	}
}
