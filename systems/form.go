package systems

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/internal/keys"
	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic"
)

// A Form lets people fill in one of a game's [magic.Types] without writing JSON:
//
//	extra dice 2, reaction, delivery.radius=15, schools=fire+light, effects.1.damage=2d6
//
// Commas part the options. A name is followed by "=", ":" or a space, and then
// its value; a name alone means yes. A list is joined by "+". Names are those of
// a spreadsheet's columns, and the last part of a dotted one is enough if no
// other option has it. Tables cannot be typed. The zero Form has no options.
type Form struct {
	field string
	shape *keys.Shape
}

// A FormOption is one thing that a [Form] can set.
type FormOption struct {
	Name   string       `json:"name"` // its JSON path; a last part of "*" stands for any word
	Doc    string       `json:"doc,omitempty"`
	Values []string     `json:"values,omitempty"` // all that it takes, if they are few
	Type   reflect.Type `json:"-"`
}

// A FormValue is an option's name and value, as they were typed.
type FormValue struct{ Name, Value string }

// FormOf returns the form for a struct type. Its refusals name options under field.
func FormOf(field string, t reflect.Type) Form {
	if t == nil {
		return Form{field: field}
	}
	return Form{field, keys.Of(t)}
}

func (f Form) root() *keys.Shape {
	if f.shape == nil {
		return keys.Of(reflect.TypeFor[struct{}]())
	}
	return f.shape
}

// With returns the form with a key that holds a value of the given type, or the
// name of one. It is for a [json.RawMessage] whose type depends on the game.
func (f Form) With(key string, t reflect.Type) Form {
	shape := *FormOf("", t).root()
	shape.Named = true
	return Form{f.field, f.root().With(key, &shape)}
}

// Options lists what the form can set, in the order of its type's fields. The
// parts of a list of objects come last, named as for its first item.
func (f Form) Options() (options []FormOption) {
	for _, leaf := range f.root().Leaves() {
		options = append(options, optionOf(leaf))
	}
	for _, field := range f.root().Fields {
		if list := field.Shape; list.Kind == keys.List && !list.Flat() {
			for _, leaf := range list.Elem.Leaves() {
				leaf.Name = strings.TrimSuffix(field.Name+".1."+leaf.Name, ".")
				options = append(options, optionOf(leaf))
			}
		}
	}
	return options
}

func optionOf(leaf keys.Leaf) FormOption {
	o, item := FormOption{Name: leaf.Name, Doc: leaf.Doc, Type: leaf.Shape.Type}, leaf.Shape
	if item.Kind == keys.List {
		item = item.Elem
	}
	if o.Values = slices.Clone(item.Words); item.Kind == keys.Bool {
		o.Values = []string{"yes", "no"}
	}
	return o
}

// Option returns the option that a typed name stands for, with no Doc.
func (f Form) Option(name string) (FormOption, error) {
	path, err := f.find(name)
	if err != nil {
		return FormOption{}, err
	}
	return optionOf(keys.Leaf{Name: path.String(), Shape: path.Shape}), nil
}

func (f Form) find(name string) (keys.Path, error) {
	path, ok := f.root().Find(name)
	if !ok {
		return path, f.unknown(name)
	}
	return path, nil
}

func (f Form) unknown(name string) error {
	return refusal(f.field, keys.UnknownWord(strings.TrimSpace(name), f.root().Near(name)))
}

func refusal(field string, fault *keys.Error) error {
	code := magic.Invalid
	if fault.Unknown {
		code = magic.Unknown
	}
	return magic.Refuse(code, field, fault.Remedy, "%s", fault.Problem)
}

// split parts one typed item into its option's own name and its value.
func (f Form) split(item string) (FormValue, error) {
	name, value := item, ""
	if i := strings.IndexAny(item, "=:"); i >= 0 {
		name, value = item[:i], item[i+1:]
	}
	// The longest run of words that is a name wins, but "*" takes only one.
	words := strings.Fields(name)
	for n := min(len(words), maxNameWords); n > 0 && (n == len(words) || name == item); n-- {
		path, ok := f.root().Find(strings.Join(words[:n], " "))
		if !ok || path.Shape.Kind == keys.Any {
			continue
		}
		if last := path.Steps[len(path.Steps)-1]; name != item || !strings.Contains(last.Key, " ") || !last.Free || n < len(words) {
			return FormValue{path.String(), strings.TrimSpace(strings.Join(words[n:], " ") + value)}, nil
		}
	}
	return FormValue{}, f.unknown(name)
}

const (
	maxNameWords = 6
	maxTyped     = 8000 // bytes: more than a chat message holds
)

// Fill returns the JSON object base, which may be empty, with the typed options
// set. A list replaces the one in base. Ranges are left for the game to check.
func (f Form) Fill(base json.RawMessage, typed string) (json.RawMessage, error) {
	if len(typed) > maxTyped {
		return nil, magic.Refuse(magic.TooLarge, f.field, "shorten it", "it is longer than %d bytes", maxTyped)
	}
	var values []FormValue
	for _, item := range strings.FieldsFunc(typed, endsOption) {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		value, err := f.split(item)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return f.set(base, values, true)
}

func endsOption(r rune) bool { return strings.ContainsRune(",;\n，", r) }

// Set is [Form.Fill] for options that are already apart, as on a command line.
// So a value may hold anything: a list may be joined by commas or semicolons too, and a list
// or an object may be given whole, as JSON.
func (f Form) Set(base json.RawMessage, values ...FormValue) (json.RawMessage, error) {
	return f.set(base, values, false)
}

func (f Form) set(base json.RawMessage, values []FormValue, inLine bool) (json.RawMessage, error) {
	if len(values) == 0 {
		return base, nil
	}
	tree, style := keys.TreeOf(base), keys.Style{Items: ";,+"}
	if inLine {
		style.Quotes = `"“”`
	}
	for _, v := range values {
		path, err := f.find(v.Name)
		if err != nil {
			return nil, err
		}
		path = path.For(v.Value)
		value, fault := style.Read(path.Shape, v.Value)
		switch kind := path.Shape.Kind; {
		case v.Value == "" && kind != keys.Bool && kind != keys.List && (kind != keys.String || inLine):
			fault = &keys.Error{Problem: "it needs a value", Remedy: `put one after "="`}
		case fault == nil:
			fault = tree.Set(path.Steps, value, v.Name)
		case inLine && !fault.Unknown && strings.Contains(v.Value, " "):
			fault.Remedy += ", and put commas between options"
		}
		if fault != nil {
			return nil, refusal(strings.TrimPrefix(f.field+"."+text.Clip(path.String(), 60), "."), fault)
		}
	}
	return tree.Append(nil), nil
}

// Complete lists ways to finish the last option in what has been typed. Each is
// the whole text. One that ends in "=" or "." waits for the person to go on.
func (f Form) Complete(typed string) []string {
	items := strings.Split(strings.Map(func(r rune) rune {
		if endsOption(r) {
			return ','
		}
		return r
	}, typed), ",")
	last, head := strings.TrimSpace(items[len(items)-1]), ""
	var given []string
	for _, item := range items[:len(items)-1] {
		if item = strings.TrimSpace(item); item != "" {
			o, _ := f.split(item) // a mistake is for Fill to report
			head, given = head+item+", ", append(given, o.Name)
		}
	}
	var starts, holds []string
	wanted := text.Fold(strings.Replace(last, ":", "=", 1))
	for _, o := range f.Options() {
		if slices.Contains(given, o.Name) {
			continue
		}
		ways := []string{strings.TrimSuffix(o.Name+"=", "*=")}
		if o.Values != nil && !strings.HasSuffix(o.Name, "*") {
			ways = nil
			for _, value := range o.Values {
				ways = append(ways, o.Name+"="+value)
			}
			if wanted == "" { // one line for each option, so that all can be seen
				ways = ways[:1]
			}
		}
		for _, way := range ways {
			if at := strings.Index(text.Fold(way), wanted); at == 0 {
				starts = append(starts, head+way)
			} else if at > 0 {
				holds = append(holds, head+way)
			}
		}
	}
	return append(starts, holds...)
}
