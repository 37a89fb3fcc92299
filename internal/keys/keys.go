// Package keys maps flat text to JSON and back, guided by a Go type. A name
// such as "effects.1.damage" picks a value, whether it heads a spreadsheet's
// column or is typed as an option.
package keys

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"sync"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/object"
	"github.com/thaumkit/thaumkit/internal/text"
)

// A Kind is how a value is written.
type Kind int

// The kinds. Those before List fit one word or phrase.
const (
	Bool Kind = iota
	Whole
	Number
	String
	Text // a type that reads its own text, such as dice
	List
	Map
	Object
	Any // JSON that the Go type does not describe
)

// A Shape is a Go type as JSON sees it. Shapes are shared, so never change one.
type Shape struct {
	Type   reflect.Type // with no pointers
	Kind   Kind
	Words  []string // all that it takes, if its type lists them
	Fields []Field  // an Object's, or a Map's if its keys are a list of words
	Elem   *Shape   // what a List or a Map holds
	Dice   bool     // a Whole that takes dice too
	Bare   string   // the key of an Object whose value alone can stand for it; its field is tagged bare:"true"
	Named  bool     // an Object for which a name can stand

	byLastPart func() map[string]string
}

// A Field is one key of an object.
type Field struct {
	Name, Doc string
	Shape     *Shape
	Optional  bool // it is a pointer, so zero differs from left out

	folded string
}

// Scalar reports whether the value has no parts.
func (s *Shape) Scalar() bool { return s.Kind < List }

// Flat reports whether the value fits a cell without JSON.
func (s *Shape) Flat() bool { return s.Scalar() || s.Kind == List && s.Elem.Scalar() }

var (
	shapes   sync.Map
	quantity = reflect.TypeFor[dice.Quantity]()
	expr     = reflect.TypeFor[dice.Expr]()
	anyShape = Of(reflect.TypeFor[json.RawMessage]())
)

// Of returns a type's shape.
func Of(t reflect.Type) *Shape {
	known, _ := shapes.Load(t)
	s, ok := known.(*Shape)
	if !ok {
		s = build(t, map[reflect.Type]*Shape{})
		shapes.Store(t, s)
	}
	return s
}

func build(t reflect.Type, begun map[reflect.Type]*Shape) *Shape {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if s, ok := begun[t]; ok {
		return s
	}
	s := &Shape{Type: t, Kind: kindOf(t), Words: wordsOf(t), Dice: t == quantity}
	begun[t], s.byLastPart = s, sync.OnceValue(s.lastParts)
	switch s.Kind {
	case List:
		s.Elem = build(t.Elem(), begun)
	case Map:
		s.Elem = build(t.Elem(), begun)
		for _, word := range wordsOf(t.Key()) {
			s.Fields = append(s.Fields, Field{Name: word, Shape: s.Elem, Optional: true, folded: text.Fold(word)})
		}
	case Object:
		s.addFields(t, begun)
	}
	return s
}

func (s *Shape) addFields(t reflect.Type, begun map[reflect.Type]*Shape) {
	for _, f := range reflect.VisibleFields(t) {
		if key := object.Key(f); key != "-" && key != "" && promoted(t, f.Index) {
			s.Fields = append(s.Fields, Field{key, f.Tag.Get("doc"), build(f.Type, begun), f.Type.Kind() == reflect.Pointer, text.Fold(key)})
			if f.Tag.Get("bare") == "true" {
				s.Bare = key
			}
		}
	}
}

// promoted reports whether JSON, like Go, lifts a field out of the structs that embed it.
func promoted(t reflect.Type, index []int) bool {
	for i := 1; i < len(index); i++ {
		if tag := t.FieldByIndex(index[:i]).Tag.Get("json"); tag != "" && tag[0] != ',' {
			return false
		}
	}
	return true
}

func kindOf(t reflect.Type) Kind {
	zero, pointer := reflect.Zero(t), reflect.PointerTo(t)
	switch {
	case t == quantity:
		return Whole
	case pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return Text
	case t.Kind() == reflect.Bool:
		return Bool
	case zero.CanInt(), zero.CanUint():
		return Whole
	case zero.CanFloat():
		return Number
	case t.Kind() == reflect.String:
		return String
	case pointer.Implements(reflect.TypeFor[json.Unmarshaler]()):
		return Any
	case t.Kind() == reflect.Array, t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		return List
	case t.Kind() == reflect.Map:
		return Map
	case t.Kind() == reflect.Struct:
		return Object
	}
	return Any
}

func wordsOf(t reflect.Type) []string {
	if w, ok := reflect.New(t).Interface().(interface{ Words() []string }); ok {
		return w.Words()
	}
	return nil
}

// With returns an object with a key of the given shape, in place of any of that name or else first.
func (s *Shape) With(name string, shape *Shape) *Shape {
	with, field := *s, Field{Name: name, Shape: shape, folded: text.Fold(name)}
	if i := s.Index(name); i >= 0 {
		with.Fields = slices.Clone(s.Fields)
		with.Fields[i] = field
	} else {
		with.Fields = append([]Field{field}, s.Fields...)
	}
	with.byLastPart = sync.OnceValue(with.lastParts)
	return &with
}

// Index returns the place of a key among the Fields, or -1.
func (s *Shape) Index(key string) int {
	key = text.Fold(key)
	return slices.IndexFunc(s.Fields, func(f Field) bool { return f.folded == key })
}

// A Leaf is a value that fits a cell, and is in no list of objects.
type Leaf struct {
	Name  string // a last part of "*" stands for any word
	Doc   string
	Shape *Shape
}

// Leaves lists the shape's leaves in the order of their fields.
func (s *Shape) Leaves() []Leaf { return s.leaves(nil, "", "", nil) }

func (s *Shape) leaves(found []Leaf, name, doc string, within []reflect.Type) []Leaf {
	switch {
	case slices.Contains(within, s.Type):
	case s.Flat():
		found = append(found, Leaf{name, doc, s})
	case s.Kind == Map && s.Fields == nil && s.Elem.Flat():
		found = append(found, Leaf{join(name, "*"), doc, s.Elem})
	default:
		for _, f := range s.Fields {
			if f.Doc == "" {
				f.Doc = doc
			}
			found = f.Shape.leaves(found, join(name, f.Name), f.Doc, append(within, s.Type))
		}
	}
	return found
}

func join(name, part string) string {
	if name == "" {
		return part
	}
	return name + "." + part
}
