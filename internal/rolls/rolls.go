// Package rolls checks the dice expressions within values of any type.
package rolls

import (
	"cmp"
	"encoding/json"
	"reflect"
)

// A Doubtful holds dice that may have been taken literally, as an expression or a table of mishaps does.
type Doubtful interface{ Ambiguity() error }

// Check returns an error that check finds with one of the pointers of type P in value's exported fields.
func Check[T, P any](value T, check func(P) error) error {
	return walk(reflect.ValueOf(value), check)
}

// CheckJSON is Check for the JSON of a value of type t. JSON that does not fit is left for its reader to refuse.
func CheckJSON[P any](t reflect.Type, data json.RawMessage, check func(P) error) error {
	if len(data) == 0 {
		return nil
	}
	value := reflect.New(t)
	_ = json.Unmarshal(data, value.Interface())
	return walk(value, check)
}

// Slip returns the place and the fault of any dice in new JSON that are doubtful, or of what would be [Misread] in the field "spell".
func Slip(field string, t reflect.Type, data json.RawMessage) (string, error) {
	err := CheckJSON(t, data, Doubtful.Ambiguity)
	if err != nil || field != "spell" {
		return field, err
	}
	at, err := Misread(t, data)
	return field + "." + at, err
}

func walk[P any](v reflect.Value, check func(P) error) (err error) {
	switch v.Kind() {
	case reflect.Pointer:
		if p, ok := reflect.TypeAssert[P](v); ok && !v.IsNil() {
			return check(p)
		}
		return walk(v.Elem(), check)
	case reflect.Struct:
		for i := 0; i < v.NumField() && err == nil; i++ {
			if v.Field(i).CanInterface() {
				err = walk(v.Field(i), check)
			}
		}
	case reflect.Slice, reflect.Map:
		for _, item := range v.Seq2() {
			err = cmp.Or(err, walk(item, check))
		}
	default:
	}
	return err
}
