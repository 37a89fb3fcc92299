package magic

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"sync"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/object"
	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic/space"
)

// MaxScore is the most that [Clean] accepts for a number whose field has no "maximum" tag.
const MaxScore = 1000

// Other limits on what Clean accepts, each well above real use.
const (
	maxItems = 1000 // in a list or a map
	maxText  = 4000 // bytes in a string
)

// Clean checks a sheet, a spell or any other plain input, and returns a deep
// copy that the caller's later changes cannot reach. A game's Rules call it
// on all that they are given. A refusal names the fault by its JSON path under field.
//
//   - A number must lie between its field's "minimum" and "maximum" tags, which
//     default to 0 and [MaxScore]. The tags of a list, a map or a length bind its values,
//     and those of a [dice.Quantity] its highest total.
//   - A string whose type has a method Words() []string must be empty or match
//     one of them but for case, spaces and hyphens. The copy holds the match.
//   - A field tagged required:"true" must not be zero.
//   - A value with a method Validate() error must pass it, unless it is zero.
//
// A struct with no exported fields, such as a dice expression, is taken to be immutable.
func Clean[T any](field string, value T) (T, error) {
	err := clean(reflect.ValueOf(&value).Elem(), &rule{maximum: MaxScore}, 0)
	return value, under(field, err)
}

// A rule is what a struct field's tags ask of it.
type rule struct {
	index            int
	name             string
	minimum, maximum float64
	required         bool
}

var rulesByType sync.Map

func rulesOf(t reflect.Type) []rule {
	if known, ok := rulesByType.Load(t); ok {
		rules, _ := known.([]rule)
		return rules
	}
	var rules []rule
	for i := range t.NumField() {
		f := t.Field(i)
		if !f.IsExported() {
			continue
		}
		r := rule{index: i, name: object.Key(f), maximum: MaxScore, required: f.Tag.Get("required") == "true"}
		if n, err := strconv.ParseFloat(f.Tag.Get("minimum"), 64); err == nil {
			r.minimum = n
		}
		if n, err := strconv.ParseFloat(f.Tag.Get("maximum"), 64); err == nil {
			r.maximum = n
		}
		rules = append(rules, r)
	}
	rulesByType.Store(t, rules)
	return rules
}

type (
	worded    interface{ Words() []string }
	validator interface{ Validate() error }
)

// maxDepth stops a value that points to itself.
const maxDepth = 32

func clean(v reflect.Value, r *rule, depth int) error {
	if depth > maxDepth {
		return Refuse(TooLarge, "", "flatten it", "it is nested too deeply")
	}
	switch v.Kind() {
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		if v.Type() == reflect.TypeFor[dice.Quantity]() {
			return r.boundRoll(dice.Quantity(v.Int()))
		}
		return r.bound(float64(v.Int()))
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		return r.bound(float64(v.Uint()))
	case reflect.Float32, reflect.Float64:
		return r.bound(v.Float())
	case reflect.String:
		return cleanString(v)
	case reflect.Pointer:
		if v.IsNil() || v.Elem().Kind() == reflect.Struct && len(rulesOf(v.Type().Elem())) == 0 {
			return nil
		}
		own := reflect.New(v.Type().Elem())
		own.Elem().Set(v.Elem())
		v.Set(own)
		return clean(own.Elem(), r, depth+1)
	case reflect.Struct:
		if length, ok := reflect.TypeAssert[space.Length](v); ok {
			return cmp.Or(r.bound(length.N), length.Validate())
		}
		return cleanStruct(v, depth)
	case reflect.Slice, reflect.Map:
		switch {
		case v.Len() > maxItems:
			return Refuse(TooLarge, "", "shorten it", "it has more than %d items", maxItems)
		case v.IsNil():
			return nil
		case v.Kind() == reflect.Map:
			return cleanMap(v, r, depth)
		}
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			if err := clean(v.Index(i), r, depth+1); err != nil {
				return under("["+strconv.Itoa(i)+"]", err)
			}
		}
	}
	return nil
}

func (r *rule) bound(n float64) error {
	if n >= r.minimum && n <= r.maximum {
		return nil
	}
	code := Invalid
	if n > r.maximum {
		code = TooLarge
	}
	return Refuse(code, "", fmt.Sprintf("use %.0f to %.0f", r.minimum, r.maximum), "%s is out of range", strconv.FormatFloat(n, 'f', -1, 64))
}

func (r *rule) boundRoll(q dice.Quantity) error {
	if err := q.Validate(); err != nil {
		return Refuse(TooLarge, "", "", "%v", err)
	}
	err := r.bound(float64(q.Max()))
	if n, _, _ := q.Parts(); err != nil && n > 0 {
		refusal := asRefusal(err)
		return Refuse(refusal.Code, "", refusal.Remedy, "the most that %v gives is %d, which is out of range", q, q.Max())
	}
	return err
}

func cleanString(v reflect.Value) error {
	if v.Len() > maxText {
		return Refuse(TooLarge, "", "shorten it", "it is longer than %d bytes", maxText)
	}
	if v.Len() == 0 || v.NumMethod() == 0 {
		return nil
	}
	if w, ok := v.Interface().(worded); ok {
		words := w.Words()
		i := Find(v.String(), words)
		if i < 0 {
			return unknownWord("", v.String(), words)
		}
		v.SetString(words[i])
	}
	return nil
}

func cleanStruct(v reflect.Value, depth int) error {
	rules := rulesOf(v.Type())
	for i := range rules {
		r := &rules[i]
		f := v.Field(r.index)
		if f.IsZero() {
			if r.required {
				return Refuse(Invalid, r.name, r.hint(f), "it is required")
			}
			continue
		}
		if err := clean(f, r, depth+1); err != nil {
			return under(r.name, err)
		}
	}
	if v.NumMethod() > 0 && !v.IsZero() {
		if checked, ok := v.Interface().(validator); ok {
			return checked.Validate()
		}
	}
	return nil
}

func (r *rule) hint(v reflect.Value) string {
	if w, ok := v.Interface().(worded); ok && v.Kind() == reflect.String {
		return "use " + text.Or(w.Words())
	} else if v.CanInt() || v.CanUint() {
		return fmt.Sprintf("use %.0f to %.0f", max(r.minimum, 1), r.maximum)
	}
	return "add it"
}

func cleanMap(v reflect.Value, r *rule, depth int) error {
	names := v.MapKeys()
	slices.SortFunc(names, func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) })
	own := reflect.MakeMapWithSize(v.Type(), len(names))
	k, item := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	for _, given := range names {
		k.Set(given)
		item.Set(v.MapIndex(given))
		if err := clean(k, r, depth+1); err != nil {
			return err
		}
		if own.MapIndex(k).IsValid() {
			return Refuse(Invalid, fmt.Sprint(k), "keep one", "it is given twice")
		}
		if err := clean(item, r, depth+1); err != nil {
			return under(fmt.Sprint(k), err)
		}
		own.SetMapIndex(k, item)
	}
	v.Set(own)
	return nil
}
