package magic

import (
	"iter"
	"reflect"
)

// As finds a T in a part of a Plan, or in a Creature. That is the part itself,
// or else the one that it wraps: a house rule wraps a part by embedding its
// interface in a struct. A game finds its own sheets and effects this way.
func As[T any](part any) (found T, ok bool) {
	for range maxDepth {
		if found, ok = part.(T); ok {
			break
		}
		wrapper, i := embedded(part)
		if i < 0 {
			break
		}
		part = wrapper.Field(i).Interface()
	}
	return found, ok
}

// Rewrap returns inner inside copies of the wrappers that are around e. A game
// that changes its own effect for a later moment keeps a house rule this way.
func Rewrap(e, inner Effect) Effect {
	wrapper, i := embedded(e)
	if i < 0 || wrapper.Field(i).Type() != effectType {
		return inner
	}
	was, _ := wrapper.Field(i).Interface().(Effect)
	own := reflect.New(wrapper.Type())
	own.Elem().Set(wrapper)
	own.Elem().Field(i).Set(reflect.ValueOf(new(Rewrap(was, inner))).Elem())
	e, _ = own.Interface().(Effect) // a pointer has all the methods of what it points to
	return e
}

// embedded returns the struct that a part is or points to, and the field in
// which it embeds an interface, or -1.
func embedded(part any) (reflect.Value, int) {
	v := reflect.Indirect(reflect.ValueOf(part))
	for i := 0; v.Kind() == reflect.Struct && i < v.NumField(); i++ {
		if f := v.Field(i); f.Kind() == reflect.Interface && f.CanInterface() && v.Type().Field(i).Anonymous {
			return v, i
		}
	}
	return v, -1
}

// wraps reports whether a part has another inside it.
func wraps(part any) bool {
	_, i := embedded(part)
	return i >= 0
}

// checkWrapper refuses a wrapper that [As] cannot see through, around a part
// that a game or a cast may look for. It would pass for a blank sheet, or for a foreign effect.
func checkWrapper(field string, part any) error {
	for part := range layers(part) {
		if declares(part) {
			break
		}
		if wrapper, i := embedded(part); i < 0 && hides(wrapper, field == "creature", searchDepth) {
			return Refuse(Invalid, field, "embed the interface in the wrapper, as in struct{ magic.Creature }",
				"%T keeps what it wraps where the game cannot find it", part)
		}
	}
	return nil
}

// searchDepth is how far into a wrapper's fields to look. It ends any cycle of pointers.
const searchDepth = 4

var (
	creatureType = reflect.TypeFor[Creature]()
	effectType   = reflect.TypeFor[Effect]()
	plainType    = reflect.TypeFor[Plain]()
	actorType    = reflect.TypeFor[*Actor]()
)

// hides reports whether v holds a Creature that has rules, or else an Effect of a game's.
func hides(v reflect.Value, creature bool, depth int) bool {
	switch kind := v.Kind(); {
	case depth == 0 || !v.IsValid() || v.IsZero():
	case kind == reflect.Interface && creature:
		return v.Elem().Type().Implements(creatureType) && v.Elem().Type() != plainType
	case kind == reflect.Interface:
		t := v.Elem().Type()
		return t.Implements(effectType) && (t.Implements(reflect.TypeFor[declaring]()) || t.Implements(reflect.TypeFor[declarer]()))
	case kind == reflect.Func: // a method value, such as inner.Take
		t := v.Type()
		return creature && (t.NumIn() == 2 && t.In(0) == actorType || t.NumOut() > 0 && t.Out(0) == creatureType)
	case kind == reflect.Pointer:
		return hides(v.Elem(), creature, depth-1)
	case kind == reflect.Slice || kind == reflect.Array:
		return v.Len() > 0 && hides(v.Index(0), creature, depth-1)
	case kind == reflect.Struct:
		own := false // it has pools of its own, so its functions are its own rules
		for i := range v.NumField() {
			f := v.Field(i)
			if own = own || f.Type() == plainType; !(own && f.Kind() == reflect.Func) && hides(f, creature, depth-1) {
				return true
			}
		}
	}
	return false
}

// layers yields a part, and then each that it wraps.
func layers(part any) iter.Seq[any] {
	return func(yield func(any) bool) {
		for range maxDepth {
			if !yield(part) || plain(part) {
				return
			}
			wrapper, i := embedded(part)
			if i < 0 {
				return
			}
			part = wrapper.Field(i).Interface()
		}
	}
}
