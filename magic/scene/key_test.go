package scene

import (
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/thaumkit/thaumkit/magic"
)

// A field that the key left out would let a forecast merge tables that play differently.
func TestATablesKeyHoldsEveryField(t *testing.T) {
	e := new(engine)
	keyOf := func() string { return string(Table{engine: e, mu: new(sync.Mutex)}.AppendKey(nil)) }
	seen := map[string]string{keyOf(): "nothing"}
	ignored := []string{"Round", "Since", "Unplaced", "Pools"}
	var change func(path string, v reflect.Value)
	change = func(path string, v reflect.Value) {
		switch field := v.Addr().Interface().(type) {
		case *magic.State: // which has a key, and a test, of its own
			field.LastID = 1
		case *[]*seat:
			*field = []*seat{{}}
			seen[keyOf()] = path
			change(path, reflect.ValueOf((*field)[0]).Elem())
			return
		case *[]spell:
			*field = []spell{{}}
			seen[keyOf()] = path
			change(path, v.Index(0))
			return
		case *map[string]string:
			*field = map[string]string{"x": "y"}
		default:
			switch v.Kind() {
			case reflect.Struct:
				for field, value := range v.Fields() {
					if field.IsExported() && !slices.Contains(ignored, field.Name) {
						change(path+"."+field.Name, value)
					}
				}
				return
			case reflect.Pointer:
				v.Set(reflect.New(v.Type().Elem()))
			case reflect.Slice:
				v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			case reflect.String:
				v.SetString("x")
			case reflect.Bool:
				v.SetBool(true)
			default:
				v.Set(reflect.ValueOf(1).Convert(v.Type()))
			}
		}
		if before, ok := seen[keyOf()]; ok {
			t.Errorf("setting %s leaves the key as it was after %s", path, before)
		}
		seen[keyOf()] = path
	}
	change("clock", reflect.ValueOf(&e.table.clock).Elem())
	change("seat", reflect.ValueOf(&e.table.Seats).Elem())
}
