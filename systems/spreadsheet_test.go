package systems_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/examples/homebrew/tallow"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
	"github.com/thaumkit/thaumkit/magic/space"
	"github.com/thaumkit/thaumkit/systems"
	"github.com/thaumkit/thaumkit/systems/srd"
	"github.com/thaumkit/thaumkit/systems/uesrpg"
)

func everyGame() systems.Set { return append(systems.All(), tallow.System()) }

func game(t testing.TB, name string) magic.System {
	t.Helper()
	system, err := everyGame().Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return system
}

// written returns all that a menu says but where its entries came from.
func written(menu []magic.Listing) (lines []string) {
	for _, l := range menu {
		lines = append(lines, fmt.Sprintf("%q %q %s", l.Name, l.Text, l.Data))
	}
	return lines
}

// A shelf is a game's spells, or its sheets.
type shelf struct {
	name  string
	with  func(magic.System, io.Reader) (magic.System, error)
	write func(magic.System, io.Writer) error
	list  func(magic.System) []magic.Listing
}

var shelves = []shelf{
	{"spells", magic.System.WithSpells, magic.System.WriteSpells, magic.System.Spells},
	{"sheets", magic.System.WithSheets, magic.System.WriteSheets, magic.System.Templates},
}

// trip writes what from holds as CSV, reads it into onto, and returns any difference.
func (s shelf) trip(from, onto magic.System) string {
	var file bytes.Buffer
	if err := s.write(from, &file); err != nil {
		return err.Error()
	}
	back, err := s.with(onto, bytes.NewReader(file.Bytes()))
	if err != nil {
		return fmt.Sprintf("%v in\n%.2000s", err, &file)
	}
	for _, l := range s.list(back) {
		if !l.Added {
			return l.Name + " is not in the file"
		}
	}
	return cmp.Diff(written(s.list(from)), written(s.list(back)))
}

func TestCatalogsSurviveCSV(t *testing.T) {
	for _, system := range everyGame() {
		for _, s := range shelves {
			if diff := s.trip(system, system); diff != "" {
				t.Errorf("%s's %s: %s", system.Name, s.name, diff)
			}
		}
	}
}

var awkward = rapid.OneOf(rapid.String(), rapid.StringOfN(rapid.RuneFrom([]rune("aA1 \"',;|\t\r\n=#-[{\\u.\ufeff\x1b")), 0, 6, -1),
	rapid.SampledFrom([]string{"fire", "will", "name", "null", "007", "1,000", "TRUE", "# x", `"\u0041"`, `""`, "---", "none", "N/A", "—", "sep=;", "```"}))

// fill sets some of a value's parts, knowing nothing of the game.
func fill(t *rapid.T, v reflect.Value, depth int) {
	words, worded := reflect.New(v.Type()).Interface().(interface{ Words() []string })
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[*dice.Expr]():
		e, _ := dice.Parse(rapid.SampledFrom([]string{"1d6", "3", "2d8+1", "-1+1d4", "{1d6, 1d8}kh1"}).Draw(t, "dice"))
		v.Set(reflect.ValueOf(e))
	case v.Type() == reflect.TypeFor[dice.Quantity]():
		v.Set(reflect.ValueOf(dice.QuantityOf(rapid.IntRange(0, 2).Draw(t, "dice"), rapid.SampledFrom([]int{4, 66}).Draw(t, "sides"), rapid.IntRange(-2, 5).Draw(t, "plus"))))
	case v.Type() == reflect.TypeFor[space.Length]():
		v.Set(reflect.ValueOf(space.Length{
			N: rapid.SampledFrom([]float64{1, 1.125, 0.5, 1000}).Draw(t, "n"), Unit: rapid.SampledFrom([]space.Unit{"", space.Meters}).Draw(t, "unit"),
		}))
	case kind == reflect.String && worded:
		v.SetString(rapid.SampledFrom(words.Words()).Draw(t, "word"))
	case kind == reflect.String:
		v.SetString(awkward.Draw(t, "text"))
	case kind == reflect.Bool:
		v.SetBool(rapid.Bool().Draw(t, "bool"))
	case v.CanInt():
		v.SetInt(rapid.Int64Range(-2, 5).Draw(t, "int"))
	case v.CanFloat():
		v.SetFloat(rapid.Float64Range(1, 100).Draw(t, "float"))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem(), depth)
	case kind == reflect.Slice:
		n := rapid.IntRange(0, 3).Draw(t, "items")
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			fill(t, v.Index(i), depth+1)
		}
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range rapid.IntRange(0, 3).Draw(t, "keys") {
			key, item := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			fill(t, key, depth+1)
			fill(t, item, depth+1)
			v.SetMapIndex(key, item)
		}
	case kind == reflect.Struct && v.NumField() > 0 && depth < 5:
		for range rapid.IntRange(0, 3).Draw(t, "fields") {
			if field := v.Field(rapid.IntRange(0, v.NumField()-1).Draw(t, "field")); field.CanSet() {
				fill(t, field, depth+1)
			}
		}
	}
}

// refill sets each quantity that a value uses, which fill alone would seldom reach.
func refill(t *rapid.T, v reflect.Value) {
	switch {
	case v.IsZero():
	case v.Type() == reflect.TypeFor[dice.Quantity]():
		fill(t, v, 0)
	case v.Kind() == reflect.Pointer:
		refill(t, v.Elem())
	case v.Kind() == reflect.Slice:
		for _, item := range v.Seq2() {
			refill(t, item)
		}
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				refill(t, value)
			}
		}
	}
}

// Each case changes one of the game's own entries a step at a time, and keeps the steps that the game accepts.
func TestAnythingSurvivesCSV(t *testing.T) {
	for _, system := range everyGame() {
		for i, s := range shelves {
			t.Run(system.Name+"/"+s.name, func(t *testing.T) {
				typ, book := []reflect.Type{system.Types().Spell, system.Types().Caster}[i], s.list(system)
				bare := system
				if system.Name == "uesrpg" && s.name == "spells" { // whose long catalog would only slow the test
					bare = magic.Game[uesrpg.Rules, uesrpg.Caster, uesrpg.Spell, uesrpg.Casting]{
						Describe: func(s uesrpg.Spell) magic.Listing { return magic.Listing{Name: s.Name} },
					}.System()
				} else if system.Name == "srd" && s.name == "spells" {
					bare = magic.Game[srd.Rules, srd.Caster, srd.Spell, srd.Casting]{
						Describe: func(s srd.Spell) magic.Listing { return magic.Listing{Name: s.Name} },
					}.System()
				}
				rapid.Check(t, func(t *rapid.T) {
					start := rapid.SampledFrom(book).Draw(t, "start")
					data, last := start.Data, bare
					for step := range 10 {
						v := reflect.New(typ)
						if err := json.Unmarshal(data, v.Interface()); err != nil {
							t.Fatal(err)
						}
						if step == 1 {
							refill(t, v.Elem())
						} else if step > 0 {
							fill(t, v.Elem(), 0)
						}
						next := magic.JSON(v.Interface())
						item := string(next)
						if s.name == "sheets" {
							item = strings.Replace(`{"name":`+string(magic.JSON(awkward.Draw(t, "name")))+","+item[1:], `",}`, `"}`, 1)
						}
						if with, err := s.with(bare, strings.NewReader(item)); err == nil {
							data, last = next, with
						}
					}
					if diff := s.trip(last, bare); diff != "" {
						t.Fatal(diff)
					}
				})
			})
		}
	}
}

func TestSpreadsheets(t *testing.T) {
	const frost = `{"name":"Frost","calling":"artisan","magnitude":2,"range":"30 ft","effects":[{"damage":"2d6","test":"vitality"},{"condition":"slowed"}]}`
	for _, c := range []struct{ name, game, file, want string }{
		{"the written form", "pugmire", "name,calling,magnitude,range,effects.1.damage,effects.1.test,effects.2.condition\nFrost,artisan,2,30 ft,2d6,vitality,slowed", frost},
		{"as people head it", "pugmire", "Our spells;;\r\n;;\r\nName;CALLING;Magnitude;Range;Effect Damage;Effect 1 Test;effects_3_condition;# notes;Unused\r\n# cold\r\nFrost;artisan;2,00;30 feet;2d6;Vitality;slowed;Kim's;\r\n", frost},
		{"JSON in a cell", "pugmire", "name\tcalling\tmagnitude\trange\teffects\nFrost\tartisan\t2.0\t30ft\t" + `[{"damage":"2d6","test":"vitality"},{"condition":"slowed"}]`, frost},
		{"a file in a string", "tallow", `"name,size\nGlim,1"`, `{"name":"Glim","size":1}`},
		{"a title in brackets", "tallow", "[Draft] spells\nname,size\nGlim,1", `{"name":"Glim","size":1}`},
		{"thousands", "pugmire", "name,calling,turns,concentration,range\nA,b,\"14,400\",TRUE,\"1,5 m\"", `{"name":"A","calling":"b","range":"1.5 m","turns":14400,"concentration":true}`},
		{"lists of words", "strain", "name,deliveries,components\nA,\"Touch, remote\",\"fur, singed; salt\"", `{"name":"A","deliveries":["touch","remote"],"components":["fur, singed","salt"]}`},
		{"everyday headings", "strain", "Spell,Description,Notes,Base Strain\nA,Hums.,Kim's,2", `{"name":"A","text":"Hums.","baseStrain":2}`},
		{"a sum at the foot", "tallow", "name,size\nA,1\nB,2\nTotal,3", `{"name":"A","size":1},{"name":"B","size":2}`},
		{"a spell called Total", "tallow", "name,size\nA,1\nB,2\nTotal,4", `{"name":"A","size":1},{"name":"B","size":2},{"name":"Total","size":4}`},
		{"a row struck out", "tallow", "name,size\n# Old,todo\nA,1", `{"name":"A","size":1}`},
		{"ways to write nothing", "strain", "name,baseStrain,save,healing,components,duration\nNone,1,None,-,N/A,—", `{"name":"None","baseStrain":1}`},
		{"none as a word", "strain", "name,save,onSave\nA,will,none", `{"name":"A","save":"will","onSave":"none"}`},
		{"a quoted number", "tallow", `{"name": "Glim", "size": "3"}`, `{"name":"Glim","size":3}`},

		{"null", "pugmire", `[{"name": "A", "calling": "b", "magnitude": null}]`, "spells[0].magnitude: null is not a number"},
		{"dice for a fixed number", "tallow", `[{"name": "A", "size": "1d6"}]`, `spells[0].size: "1d6" does not fit here; use a number, since this one is fixed`},
		{"a bad number", "tallow", "name,Size\n\n\"Two\nlines\",1\nB,big", `spells: row 4 (B), column "Size": "big" does not fit here; use a whole number`},
		{"out of range", "tallow", "name,Size\nB,9", `spells: row 2 (B), column "Size": 9 is out of range; use 1 to 5`},
		{"a missing key", "tallow", "name,rounds\nB,9", `spells: row 2 (B), column "size": it is required`},
		{"a fault in an item", "pugmire", "name,calling,Effect 4 Damage\nA,b,2d", `spells: row 2 (A), column "Effect 4 Damage": `},
		{"an item lacks a key", "pugmire", "name,calling,effects.2.onPass\nA,b,none", `spells: row 2 (A), column "effects.2.test": there is no test to pass`},
		{"a slip in a heading", "pugmire", "name,calling,magnitde\nA,b,2", `spells: row 1, column "magnitde": there is no such key; did you mean magnitude?`},
		{"a heading inside a list", "pugmire", "name,calling,Damage\nA,b,2", `spells: row 1, column "Damage": there is no such key; use effects.1.damage`},
		{"a spell that nobody could cast", "uesrpg", "name,school,level,heal\nA,restoration,1,1d6!", `spells: row 2 (A), column "heal": the dice must have a maximum`},
		{"an area with no shape", "openadventure", "name,range,area.size\nA,reach,reach", `spells: row 2 (A), column "area.shape": an area needs a shape`},
		{"a span for dice", "pugmire", "name,calling,effects.1.damage\nA,b,2-12", `spells: row 2 (A), column "effects.1.damage": "2-12" would be a subtraction`},
		{"a span saved as a date", "pugmire", "name,calling,effects.1.damage\nA,b,2027-01-06", `spells: row 2 (A), column "effects.1.damage": "2027-01-06" looks like a date`},
		{"a date with slashes", "strain", "name,damage\nA,1/6/2027", `spells: row 2 (A), column "damage": "1/6/2027" looks like a date`},
		{"a date with a month", "uesrpg", "name,school,level,heal\nA,restoration,1,6-Jan", `spells: row 2 (A), column "heal": "6-Jan" looks like a date`},
		{"a date for a number", "tallow", "name;size\nA;02.01.2027", `spells: row 2 (A), column "size": "02.01.2027" looks like a date`},
		{"a name like a date", "tallow", "name,size\nMark 2,1", `{"name":"Mark 2","size":1}`},
		{"no range at all", "pugmire", "name,calling,range\nA,b,0 ft", `spells: row 2 (A), column "range": 0 would mean no limit`},
		{"a column twice", "tallow", "name,size,Size\nA,1,2", `spells: row 1, column "Size": it is the same key as the column "size"`},
		{"a key twice in a row", "pugmire", "name,calling,effects.1.text,effects\nA,b,c,[]", `spells: row 2 (A), column "effects": it is given twice`},
		{"a name twice", "tallow", "name,size\nGlim,1\nGLIM,2", `spells: row 3 (GLIM), column "name": "GLIM" is given twice`},
		{"a footnote", "strain", "name,baseStrain\nA,1\nLast edited in May", "spells: row 3 (Last edited in May): it has only one cell"},
		{"a sorted header", "tallow", "Glim,1,2\nname,size,rounds\nWick,1,2", "spells: row 1 (Glim): it stands above the headings"},
		{"thousands or not", "tallow", "name;size;rounds\nA;1;1.000", `spells: row 2 (A), column "rounds": "1.000" could be thousands or a decimal`},
		{"no rows", "tallow", "name,size", "spells: there are no rows"},
		{"no header", "tallow", "Glim,1", "spells: no row names the columns"},
		{"broken JSON", "tallow", "[\n{\"name\": \"A\",}]", "spells: line 2: invalid character"},
		{"too many", "tallow", "name,size\n" + strings.Repeat("A,1\n", magic.MaxListed+1), "spells: the file is past the limit of 10000 rows"},
	} {
		list, err := game(t, c.game).ReadSpells(strings.NewReader(c.file))
		if got := string(list); err == nil && got != "["+c.want+"]" || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s:\n got %s %v\nwant %s", c.name, got, err, c.want)
		}
	}
}

func TestDiceLikeADateSurviveCSV(t *testing.T) {
	system, err := game(t, "strain").WithSpells(strings.NewReader(`{"name": "Halves", "damage": "9/2"}`))
	if err != nil {
		t.Fatal(err)
	}
	var file strings.Builder
	if err := system.WriteSpells(&file); err != nil {
		t.Fatal(err)
	}
	list, err := system.ReadSpells(strings.NewReader(file.String()))
	if err != nil || !strings.Contains(string(list), `"damage":"9/2"`) {
		t.Errorf("got %s, %v", list, err)
	}
}

func TestSheetsAreTemplates(t *testing.T) {
	system, err := game(t, "uesrpg").WithSheets(strings.NewReader("Name,Health,Destruction,Armor Physical,Lucky\nRat,3,,,\nbandit,9,Adept,2,\"7, 63\""))
	if err == nil {
		system, err = system.WithSheets(strings.NewReader(`{"name": "Bat", "text": "It squeaks.", "health": "2"}`))
	}
	if err != nil {
		t.Fatal(err)
	}
	var added []magic.Listing
	for _, l := range system.Templates() {
		if l.Added {
			added = append(added, l)
		}
	}
	want := []string{
		`"bandit" "" {"skills":{"destruction":"adept"},"lucky":[7,63],"health":9,"armor":{"physical":2}}`,
		`"Rat" "" {"health":3}`, `"Bat" "It squeaks." {"health":2}`,
	}
	if diff := cmp.Diff(want, written(added)); diff != "" || system.Templates()[0].Name != "Battlemage" {
		t.Error(diff)
	}
	if rat, err := system.Creature(magic.JSON("rat")); err != nil || rat.Fresh().Points("health") != 3 {
		t.Errorf("the rat is %v, %v", rat, err)
	}
	_, err = game(t, "magica").WithSheets(strings.NewReader("name,will,Health DC\nAni,3,7"))
	if want := `sheets: row 2 (Ani), column "Health DC": 7 is out of range`; !strings.HasPrefix(fmt.Sprint(err), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestUploadingAnExportChangesNothing(t *testing.T) {
	for _, system := range everyGame() {
		var spells, sheets strings.Builder
		if err := errors.Join(system.WriteSpells(&spells), system.WriteSheets(&sheets)); err != nil {
			t.Fatal(err)
		}
		table := scene.New(system, scene.Options{})
		_, setup := table.Do(scene.Setup{Spells: magic.JSON(spells.String()), Sheets: magic.JSON(sheets.String())})
		_, join := table.Player("me").Do(scene.Join{Name: "A", Sheet: magic.JSON(system.Templates()[0].Name), Owner: "me"})
		now, err := table.System()
		if err = errors.Join(setup, join, err); err != nil {
			t.Fatalf("%s: %v", system.Name, err)
		}
		if all := append(now.Spells(), now.Templates()...); slices.ContainsFunc(all, func(l magic.Listing) bool { return l.Added }) {
			t.Errorf("%s: some of the game's own have become the table's", system.Name)
		}
	}
}

func TestAWideSheet(t *testing.T) {
	header, row := "name", "Hydra"
	for i := range 100 {
		header, row = fmt.Sprint(header, ",Saves.Head", i), fmt.Sprint(row, ",", i)
	}
	list, err := game(t, "strain").ReadSheets(strings.NewReader(header + "\n" + row))
	var sheets []struct{ Saves map[string]int }
	if err != nil || json.Unmarshal(list, &sheets) != nil || len(sheets[0].Saves) != 100 || sheets[0].Saves["head99"] != 99 {
		t.Errorf("got %s, %v", list, err)
	}
	_, err = game(t, "strain").ReadSheets(strings.NewReader(header + ",saves\n" + row + ",{}"))
	if !strings.Contains(fmt.Sprint(err), "given twice") {
		t.Errorf("the saves twice: %v", err)
	}
}

func TestEveryGameHasABlankSheet(t *testing.T) {
	for _, system := range everyGame() {
		templates := system.Templates()
		if _, err := system.Creature(magic.JSON(magic.Blank)); err != nil || templates[len(templates)-1].Name != magic.Blank {
			t.Errorf("%s: %v", system.Name, err)
		}
	}
}

func TestWithoutMishaps(t *testing.T) {
	if _, err := game(t, "pugmire").WithoutMishaps(); err == nil || game(t, "pugmire").TakesMishaps {
		t.Error("Pugmire takes a mishap table")
	}
	table, err := magic.ReadMishaps(strings.NewReader("d6,Result,Spell\n1+,It works.,goes off"))
	if err != nil {
		t.Fatal(err)
	}
	book := game(t, "openadventure")
	own, _ := book.WithMishaps(table)
	cleared, _ := own.WithoutMishaps()
	odds := func(system magic.System) string {
		plan, err := system.Plan(magic.Order{Caster: magic.JSON("Wizard"), Spell: magic.JSON("Fireball")})
		if err != nil {
			t.Fatal(err)
		}
		o, err := plan.Odds(t.Context(), plan.Caster.Fresh())
		return fmt.Sprint(o, err)
	}
	if odds(own) == odds(book) || odds(cleared) != odds(book) {
		t.Errorf("the book gives\n%s\nthe table\n%s\nand once it is cleared\n%s", odds(book), odds(own), odds(cleared))
	}
}

func TestCellsCannotRun(t *testing.T) {
	system, err := game(t, "strain").WithSpells(strings.NewReader(`{"name": "=1+1", "text": "a;=2\u001b", "components": ["@x", "y"]}`))
	var file strings.Builder
	if err != nil || system.WriteSpells(&file) != nil {
		t.Fatal(err)
	}
	if row := strings.Split(file.String(), "\n")[1]; !strings.HasPrefix(row, `'=1+1,"""\u0061;=2\u001b""",`) || !strings.Contains(row, `,"'@x; y",`) {
		t.Errorf("the row is %s", row)
	}
}

// Whatever is read must be written, and read back the same.
func FuzzSpreadsheet(f *testing.F) {
	pugmire, strain := game(f, "pugmire"), game(f, "strain")
	f.Add("name,calling,range,effects.2.damage,Improvement 1 Name,improvements[0].add\nA,b,\"1,5 m\",1d6,c,1")
	f.Add("Title\nname;health;saves.will;saves;resistances\nRat;1 000;2;;fire, cold\nBat;2;;{\"a b\": 1};[]")
	f.Add(`[{"name": "A", "calling": "b", "turns": "3", "effects": [{"text": " x"}]}]`)
	f.Fuzz(func(t *testing.T, file string) {
		for i, system := range []magic.System{pugmire, strain} {
			if with, err := shelves[i].with(system, strings.NewReader(file)); err == nil {
				if diff := shelves[i].trip(with, system); diff != "" {
					t.Error(diff)
				}
			}
		}
	})
}

// BenchmarkWithSpells loads copies of each game's own spells.
func BenchmarkWithSpells(b *testing.B) {
	for _, system := range systems.All() {
		for _, n := range []int{50, 5000} {
			book, items := system.Spells(), make([]json.RawMessage, n)
			for i := range items {
				items[i], _ = systems.FormOf("", system.Types().Spell).Fill(book[i%len(book)].Data, fmt.Sprint("name=Spell ", i))
			}
			list := magic.JSON(items)
			var sheet bytes.Buffer
			if with, err := system.WithSpells(bytes.NewReader(list)); err != nil || with.WriteSpells(&sheet) != nil {
				b.Fatal(err)
			}
			rows := bytes.Join(bytes.SplitAfter(sheet.Bytes(), []byte("\n"))[:n+1], nil)
			for _, file := range []struct {
				format string
				data   []byte
			}{{"csv", rows}, {"json", list}} {
				b.Run(fmt.Sprintf("%s/%d/%s/vetted", system.Name, n, file.format), func(b *testing.B) {
					for b.Loop() {
						if _, err := system.ReadSpells(bytes.NewReader(file.data)); err != nil {
							b.Fatal(err)
						}
					}
				})
				b.Run(fmt.Sprintf("%s/%d/%s", system.Name, n, file.format), func(b *testing.B) {
					b.SetBytes(int64(len(file.data)))
					for b.Loop() {
						if _, err := system.WithSpells(bytes.NewReader(file.data)); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		}
	}
}
