package tabletop

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"github.com/thaumkit/thaumkit/examples/servers/store/storetest"
	"github.com/thaumkit/thaumkit/magic"
)

// A vandal makes requests from the API's own schemas, and from good files, and spoils them.
type vandal struct {
	*rand.Rand
	schemas *schemas
	words   []string
}

var oddValues = []any{nil, true, -1, 0, 1, 2, 7.5, 1e9, -1e308, "", " ", "1d6", "(0-1)d6", "1d0", "1/0", "\x00", "-5 ft", strings.Repeat("é", 300), []any{nil}, []any{[]any{}}, map[string]any{"": nil}}

func oneOf[T any](v vandal, items []T) T { return items[v.IntN(len(items))] }

// value returns one that mostly fits a schema.
func (v vandal) value(schema *huma.Schema, depth int) any {
	if schema != nil && schema.Ref != "" {
		schema = v.schemas.SchemaFromRef(schema.Ref)
	}
	switch {
	case schema == nil || depth > 5 || v.IntN(12) == 0:
		return oneOf(v, oddValues)
	case len(schema.AnyOf) > 0:
		return v.value(oneOf(v, schema.AnyOf), depth)
	case len(schema.Enum) > 0:
		return oneOf(v, schema.Enum)
	case schema.Type == huma.TypeString:
		return oneOf(v, v.words)
	case schema.Type == huma.TypeBoolean:
		return true
	case schema.Type == huma.TypeArray:
		return []any{v.value(schema.Items, depth+1)}
	case schema.Type != huma.TypeObject:
		return v.IntN(12)
	}
	return v.object(schema, depth)
}

func (v vandal) object(schema *huma.Schema, depth int) map[string]any {
	object, keys := map[string]any{}, slices.Sorted(maps.Keys(schema.Properties))
	for i := 0; len(keys) > 0 && (i == 0 || depth > 0 && v.IntN(2) == 0); i++ {
		key := oneOf(v, keys)
		object[key] = v.value(schema.Properties[key], depth+1)
	}
	if schema.Properties["actor"] != nil && object["actor"] == nil {
		object["actor"] = "Isolde"
	}
	return object
}

var scalars = regexp.MustCompile(`"[^"]*"|-?[\d.]+|\w+`)

// spoil cuts a file short, or changes a few of its words, numbers or bytes.
func (v vandal) spoil(file string) string {
	places := scalars.FindAllStringIndex(file, -1)
	switch at := v.IntN(len(file) + 1); {
	case v.IntN(8) == 0 || len(places) == 0:
		return file[:at]
	case v.IntN(8) == 0:
		return file[:at] + oneOf(v, []string{"\xff", "\x00", "\"", "\n", ",", "]"}) + file[at:]
	}
	place := oneOf(v, places)
	if file = file[:place[0]] + string(magic.JSON(oneOf(v, oddValues))) + file[place[1]:]; v.IntN(3) == 0 {
		return v.spoil(file)
	}
	return file
}

var goWords = regexp.MustCompile(`json: |Go (struct|value)|strconv\.|invalid character|illegal base64|\bEOF\b|%!|runtime error`)

// TestNoBadInputGetsA5xx walks the API's own description, so that a new call cannot be missed.
func TestNoBadInputGetsA5xx(t *testing.T) {
	server := serve(t, storetest.SQLite(t))
	paths := server.server.api.OpenAPI().Paths
	for i, spell := range areaSpells {
		master, player := server.encounter(spell[0])
		game, _ := server.server.games.Find(spell[0])
		v := vandal{rand.New(rand.NewPCG(uint64(i), 0)), server.server.schemas, []string{"Isolde", "Tobin", "Lurker", game.Name, "Blank", game.Spells()[0].Name, "2d6", "x"}}
		master.do("PUT ~/mishaps", "d2,Result\n1-2,Frogs\n")
		master.command(`{"cast":{"actor":"Isolde",` + spell[1] + `,"at":{"x":10,"y":7}}}`)
		sheets := master.do("GET ~/sheets.csv", "").ok().body
		files := map[string][]string{
			"import": {master.do("GET ~/export", "").ok().body}, "uploadMap": {uvtt(pictureOf(2))}, "uploadSheets": {sheets},
			"uploadMishaps": {"d4,Result,Lose,Lasts\n1-3,Frogs,1d4 health,2 rounds\n4,Toads,,\n", `{"name":"T","formula":"1d2","results":[{"text":"Frogs","range":[1,2]}]}`},
			"uploadSpells":  {string(game.Spells()[0].Data), strings.Join(strings.SplitAfterN(master.do("GET ~/spells.csv", "").ok().body, "\n", 4)[:3], "")},
		}
		for _, id := range slices.Sorted(maps.Keys(files)) {
			files["inspect"] = append(files["inspect"], files[id]...)
		}
		good := map[string]any{"actor": "Isolde", "at": map[string]int{"x": 10, "y": 7}, "system": game.Name, "caster": game.Templates()[0].Name, "spell": game.Spells()[0].Name, "expr": "2d6", "casts": 2}
		for _, path := range slices.Sorted(maps.Keys(paths)) {
			for _, op := range []*huma.Operation{paths[path].Get, paths[path].Post, paths[path].Put, paths[path].Delete} {
				if op == nil || op.OperationID == "deleteScene" {
					continue
				}
				tries := 6
				if files[op.OperationID] != nil || op.OperationID == "command" {
					tries = 60
				}
				for range tries {
					caller := oneOf(v, []client{master, master, master, player})
					if len(op.Security) > 0 && op.Security[0]["key"] != nil {
						caller = caller.keyed()
					}
					caller.survives(v.call(op, path), v.body(op, good, files[op.OperationID]))
				}
			}
		}
	}
}

func (v vandal) call(op *huma.Operation, path string) string {
	query := url.Values{}
	for _, p := range op.Parameters {
		if p.In == "query" && v.IntN(2) == 0 {
			query.Set(p.Name, fmt.Sprint(oneOf(v, oddValues)))
		}
	}
	return op.Method + " " + strings.NewReplacer("/api/scenes/{id}", "~", "{system}", oneOf(v, v.words)).Replace(path) + "?" + query.Encode()
}

func (v vandal) body(op *huma.Operation, good map[string]any, files []string) string {
	if files != nil {
		return v.spoil(oneOf(v, files))
	}
	if op.RequestBody == nil {
		return ""
	}
	schema := op.RequestBody.Content["application/json"].Schema
	body := v.value(schema, 0)
	if object, ok := body.(map[string]any); ok && schema.Ref != "" { // enough that is right to get past the first checks
		for key := range v.schemas.SchemaFromRef(schema.Ref).Properties {
			if _, given := object[key]; !given && good[key] != nil {
				object[key] = good[key]
			}
		}
	}
	return string(magic.JSON(body))
}

func (c client) survives(call, body string) {
	c.t.Helper()
	ctx, cancel := context.WithCancel(c.t.Context())
	defer cancel()
	r := c.open(ctx, call, body)
	defer r.Body.Close()
	if r.StatusCode < http.StatusBadRequest {
		return
	}
	var p problem
	if err := json.NewDecoder(r.Body).Decode(&p); err != nil || r.StatusCode >= 500 || goWords.MatchString(p.Detail) {
		c.t.Errorf("%s: %d %.200q (%v) for %.300q", call, r.StatusCode, p.Detail, err, body)
	}
}

func TestAFileIsToldByItsContent(t *testing.T) {
	master, _ := serve(t, storetest.SQLite(t)).encounter("uesrpg")
	spells := master.do("GET ~/spells.csv", "").ok().body
	for _, test := range []struct{ name, file, want string }{
		{"a map", uvtt(nil), "map: A map of 24 by 16 cells, with 1 wall, 0 doors and no picture"},
		{"a map that is cut short", uvtt(nil)[:120], "cut short"},
		{"an export", master.do("GET ~/export", "").ok().body, "scene: A scene of UESRPG, with 6 actors"},
		{"the catalog", "\ufeffOur spells\r\n\r\n" + strings.TrimPrefix(spells, "\ufeff"), "spells: "},
		{"a spell in JSON", `{"name":"Zap","school":"destruction","level":1,"cost":3,"damage":"d6"}`, "spells: 1 spell for UESRPG"},
		{"a spell with a slip", "Name,School,Cost\nZap,destruction,lots\n", `row 2 (Zap), column "Cost"`},
		{"sheets", "Name\tHealth\tStrength\tWillpower\nRat\t3\t5\t10\n", "sheets: 1 sheet for UESRPG"},
		{"a table with columns that spells have", "d2,Name,Cost,Condition\n1,Frogs,x2,\n2,Toads,,\n", "mishaps: A mishap table of 2 rows"},
		{"a table with a slip", "d2,Result\n1,Frogs\n9-3,Toads\n", "CSV line 3"},
		{"a Foundry table", `{"name":"Surges","formula":"1d2","results":[{"text":"Frogs","range":[1,2]}]}`, "mishaps: A mishap table of 1 row"},
		{"notes", "buy snacks\nthe butler did it\n", "only notes"},
		{"a picture", string(pictureOf(3)), "only a picture"},
	} {
		r := master.do("POST ~/files", test.file)
		var got string
		if r.status == http.StatusOK {
			read := as[reading](r)
			got = fmt.Sprintf("%s: %s %s", read.Kind, read.Summary, read.Notes)
		} else {
			got = r.refused(http.StatusUnprocessableEntity).Detail
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
	if seq := master.scene().Seq; seq != 0 {
		t.Errorf("reading files gave %d commands", seq)
	}
}
