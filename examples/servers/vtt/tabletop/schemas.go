package tabletop

import (
	"cmp"
	"encoding/json"
	"path"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
	"github.com/thaumkit/thaumkit/magic/space"
	"github.com/thaumkit/thaumkit/systems"
)

const refPrefix = "#/components/schemas/"

// schemas is a [huma.Registry] that knows the library's conventions: words,
// default bounds, types that write their own JSON, and raw JSON that belongs to a game.
type schemas struct {
	games   systems.Set
	ofGames map[string]bool // the packages that hold the games' types
	byName  map[string]*huma.Schema
	types   map[string]reflect.Type
	aliases map[reflect.Type]reflect.Type
}

// The JSON forms of types whose fields are private.
type (
	rollForm struct {
		Expr    string     `json:"expr"`
		Total   int        `json:"total"`
		Target  int        `json:"target,omitempty"`
		Success bool       `json:"success,omitempty"`
		Comment string     `json:"comment,omitempty"`
		Dice    []dice.Die `json:"dice"`
	}
	distForm struct {
		Mean dice.Fraction            `json:"mean"`
		PMF  map[string]dice.Fraction `json:"pmf" doc:"The chance of each total that can occur"`
		Cut  dice.Fraction            `json:"cut,omitzero" doc:"The chance that an exploding die was cut short"`
	}
	mapForm struct {
		space.Layout
		Walls []float64 `json:"walls,omitempty" doc:"x1, y1, x2, y2 for each wall, in cells"`
	}
)

func newSchemas(games systems.Set) *schemas {
	s := &schemas{
		games: games, ofGames: map[string]bool{}, byName: map[string]*huma.Schema{}, types: map[string]reflect.Type{},
		aliases: map[reflect.Type]reflect.Type{
			reflect.TypeFor[dice.Result](): reflect.TypeFor[rollForm](),
			reflect.TypeFor[dice.Dist]():   reflect.TypeFor[distForm](),
			reflect.TypeFor[space.Map]():   reflect.TypeFor[mapForm](),
			reflect.TypeFor[magic.Tally](): reflect.TypeFor[map[string]int](),
			reflect.TypeFor[scene.Entry](): scene.Entry{}.Shape(),
		},
	}
	for _, system := range games {
		for _, t := range partsOf(system) {
			s.ofGames[t.PkgPath()] = true
		}
	}
	return s
}

func partsOf(system magic.System) map[string]reflect.Type {
	t := system.Types()
	return map[string]reflect.Type{"rules": t.Rules, "caster": t.Caster, "spell": t.Spell, "casting": t.Casting}
}

func (s *schemas) content(mediaType string, t reflect.Type) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{mediaType: {Schema: s.Schema(t, true, "")}}
}

func (s *schemas) Schema(t reflect.Type, allowRef bool, hint string) *huma.Schema {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if schema := scalar(t); schema != nil {
		schema.PrecomputeMessages()
		return schema
	}
	form := cmp.Or(s.aliases[t], t)
	if form.Kind() != reflect.Struct || t.Name() == "" {
		return huma.SchemaFromType(s, form)
	}
	name := huma.DefaultSchemaNamer(t, hint)
	if t.PkgPath() != reflect.TypeFor[schemas]().PkgPath() {
		pkg := path.Base(t.PkgPath())
		name = strings.ToUpper(pkg[:1]) + pkg[1:] + name
	}
	if s.byName[name] == nil {
		s.byName[name], s.types[name] = new(huma.Schema), t // first, for a type that refers to itself
		s.byName[name] = s.object(name, form)
	}
	if allowRef {
		return &huma.Schema{Ref: refPrefix + name}
	}
	return s.byName[name]
}

// scalar describes the types that are one word or number in JSON, and returns nil for others.
func scalar(t reflect.Type) *huma.Schema {
	either := func(other, doc string) *huma.Schema {
		return &huma.Schema{Description: doc, AnyOf: []*huma.Schema{{Type: huma.TypeString}, {Type: other}}}
	}
	switch t {
	case reflect.TypeFor[dice.Fraction]():
		return &huma.Schema{Type: huma.TypeString, Pattern: `^-?\d+(/\d+)?$`, Description: "An exact fraction, such as 19/216"}
	case reflect.TypeFor[time.Time]():
		return &huma.Schema{Type: huma.TypeString, Format: "date-time"}
	case reflect.TypeFor[dice.Expr]():
		return either(huma.TypeInteger, "Dice notation, such as 2d6+3")
	case reflect.TypeFor[dice.Quantity]():
		return either(huma.TypeInteger, "A whole number, or plain dice such as 2d6+1")
	case reflect.TypeFor[space.Length]():
		return either(huma.TypeNumber, "A length, such as 30 ft, or a number in the game's own unit")
	case reflect.TypeFor[magic.MishapTable]():
		return either(huma.TypeObject, "The text of a table's file, or a Foundry table")
	}
	worded, ok := reflect.Zero(t).Interface().(interface{ Words() []string })
	if !ok || t.Kind() != reflect.String {
		return nil
	}
	schema := &huma.Schema{Type: huma.TypeString}
	for _, word := range worded.Words() {
		schema.Enum = append(schema.Enum, word)
	}
	return schema
}

// object describes a struct. The extension x-order lists its fields as they are declared, for forms.
func (s *schemas) object(title string, t reflect.Type) *huma.Schema {
	schema := huma.SchemaFromType(s, t)
	schema.Description = glossary[title]
	var order []string
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		property := schema.Properties[name]
		if property == nil || slices.Contains(order, name) {
			continue
		}
		order = append(order, name)
		property.Description = cmp.Or(property.Description, glossary[title+"."+name])
		switch {
		case field.Type == reflect.TypeFor[json.RawMessage]():
			property.AnyOf = s.anyGame(name)
		case field.Type.Kind() == reflect.Map && scalar(field.Type.Key()) != nil:
			property.Extensions = map[string]any{"propertyNames": scalar(field.Type.Key())}
		case field.Type == reflect.TypeFor[*bool]():
			property.Nullable = true // false is an answer, and differs from none
		}
		if s.ofGames[t.PkgPath()] && (property.Type == huma.TypeInteger || property.Type == huma.TypeNumber) {
			property.Minimum = cmp.Or(property.Minimum, new(0.0))
			property.Maximum = cmp.Or(property.Maximum, new(float64(magic.MaxScore)))
		}
	}
	schema.Extensions = map[string]any{"x-order": order}
	return schema
}

// anyGame lists what a field of raw JSON may hold, by the field's name.
func (s *schemas) anyGame(field string) (forms []*huma.Schema) {
	part := map[string]string{"sheet": "caster", "spells": "spell"}[field]
	for _, system := range s.games {
		if t, ok := partsOf(system)[cmp.Or(part, field)]; ok {
			forms = append(forms, s.Schema(t, true, ""))
		}
	}
	switch field {
	case "sheet", "caster":
		return append(forms, &huma.Schema{Type: huma.TypeString, Description: "The name of a template"})
	case "spell":
		return append(forms, &huma.Schema{Type: huma.TypeString, Description: "A name from the catalog"})
	case "spells":
		return append(forms, &huma.Schema{Type: huma.TypeArray, Items: &huma.Schema{AnyOf: slices.Clone(forms)}})
	}
	return forms
}

func (s *schemas) SchemaFromRef(ref string) *huma.Schema {
	return s.byName[strings.TrimPrefix(ref, refPrefix)]
}

func (s *schemas) TypeFromRef(ref string) reflect.Type {
	return s.types[strings.TrimPrefix(ref, refPrefix)]
}

func (s *schemas) Map() map[string]*huma.Schema { return s.byName }

func (s *schemas) RegisterTypeAlias(t, alias reflect.Type) { s.aliases[t] = alias }

func (s *schemas) MarshalJSON() ([]byte, error) { return json.Marshal(s.byName) }
