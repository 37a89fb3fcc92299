package magic

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/internal/keys"
	"github.com/thaumkit/thaumkit/internal/object"
	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic/space"
)

// MaxJSON is the largest document, in bytes, that [ReadJSON] takes.
const MaxJSON = 4 << 20

// ReadJSON reads one JSON value, saved in any Unicode encoding that has a
// byte-order mark or in UTF-8. Unknown and repeated keys are refused. A refusal
// names the fault by its path under field, or by its line.
func ReadJSON[T any](field string, r io.Reader) (T, error) {
	var value T
	data, err := readAll(field, r)
	if err != nil {
		return value, err
	}
	if data, err = text.Decode(data); err != nil {
		return value, under(field, err)
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return value, Refuse(Invalid, field, "supply some JSON", "it is empty")
	}
	if err := decode(field, data, &value); err != nil {
		return value, err
	}
	return value, under(field, repeatedKey(data))
}

func readAll(field string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxJSON+1))
	if err == nil && len(data) > MaxJSON {
		err = Refuse(TooLarge, field, "split it", "it is larger than %d MB", MaxJSON>>20)
	}
	return data, err
}

// decodeFilled is decode for a spell or a sheet, where a null that passed for 0 could make a spell free.
func decodeFilled[T any](field string, data []byte, value *T) error {
	err := decode(field, data, value)
	if err == nil && bytes.Contains(data, []byte("null")) {
		keys.Of(reflect.TypeFor[T]()).EditNumbers(data, func(at string, _ *keys.Shape, number json.RawMessage) json.RawMessage {
			if err == nil && string(number) == "null" {
				err = under(field, Refuse(Invalid, at, "give a number, or leave the key out", "null is not a number"))
			}
			return number
		})
	}
	return err
}

// decode reads data over what value holds already. No data leaves it as it is.
func decode[T any](field string, data []byte, value *T) error {
	if len(data) == 0 {
		return nil
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.DisallowUnknownFields()
	err := dec.Decode(value)
	if err == nil {
		end := dec.InputOffset()
		if rest := bytes.TrimSpace(data[end:]); len(rest) > 0 {
			return Refuse(Invalid, field, "remove it", "line %d: there is more after the JSON", line(data, len(bytes.TrimRight(data, " \t\r\n"))-len(rest)+1))
		}
		return nil
	}
	var syntax *json.SyntaxError
	switch {
	case errors.As(err, &syntax):
		return Refuse(Invalid, field, "JSON needs straight double quotes, and allows no comments or trailing commas",
			"line %d: %v", line(data, int(syntax.Offset)), err)
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return Refuse(Invalid, field, "close its brackets and quotes", "the JSON ends too soon")
	}
	if plain, changed := keys.Of(reflect.TypeFor[T]()).EditNumbers(data, plainNumber); changed {
		return decode(field, plain, value)
	}
	// Programs that keep every number as a float write 2 as 2.0, in dice and tallies too.
	if whole := pointZero.ReplaceAll(data, []byte("$1$2")); len(whole) < len(data) {
		return decode(field, whole, value)
	}
	return under(field, locate(data, reflect.TypeFor[T](), err))
}

// plainNumber takes the quotes off a number, as in "38".
func plainNumber(_ string, shape *keys.Shape, value json.RawMessage) json.RawMessage {
	if given, ok := quoted(value); ok && !keys.IsDice(given) {
		if number, fault := (keys.Style{}).Read(shape, strings.TrimSpace(given)); fault == nil {
			return number
		}
	}
	return value
}

// pointZero matches a string, so as to pass over it, or a number with a fraction of 0.
var pointZero = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|(\d)\.0+\b`)

func line(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(max(offset-1, 0), len(data))], []byte("\n"))
}

// locate finds the value at fault, which encoding/json does not always name,
// by decoding each part of data alone.
func locate(data []byte, t reflect.Type, cause error) error {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	var (
		members map[string]json.RawMessage
		list    []json.RawMessage
	)
	custom := reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())
	switch kind := t.Kind(); {
	case custom:
	case (kind == reflect.Struct || kind == reflect.Map) && json.Unmarshal(data, &members) == nil:
		for _, name := range slices.Sorted(maps.Keys(members)) {
			part, err := member(t, name)
			if err != nil {
				return err
			}
			if err := try(members[name], part); err != nil {
				return under(name, err)
			}
		}
	case (kind == reflect.Slice || kind == reflect.Array) && json.Unmarshal(data, &list) == nil:
		for i, item := range list {
			if err := try(item, t.Elem()); err != nil {
				return under("["+strconv.Itoa(i)+"]", err)
			}
		}
	}
	var remedy string
	if mismatch := (*json.UnmarshalTypeError)(nil); errors.As(cause, &mismatch) {
		remedy = wanted(mismatch.Type, data)
	} else if given, _ := quoted(data); t == reflect.TypeFor[space.Length]() && keys.IsDice(given) {
		remedy = keys.NoDice
	} else {
		return cause
	}
	return Refuse(Invalid, "", remedy, "%s does not fit here", text.Clip(strings.Join(strings.Fields(string(data)), " "), 40))
}

func try(data []byte, t reflect.Type) error {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.DisallowUnknownFields()
	if err := dec.Decode(reflect.New(t).Interface()); err != nil {
		return locate(data, t, err)
	}
	return nil
}

// member returns the type of what a key holds in a struct or a map.
func member(t reflect.Type, name string) (reflect.Type, error) {
	if t.Kind() == reflect.Map {
		return t.Elem(), nil
	}
	var names []string
	for _, f := range reflect.VisibleFields(t) {
		key := object.Key(f)
		if key == "-" || key == "" {
			continue
		}
		if names = append(names, key); strings.EqualFold(key, name) {
			return f.Type, nil
		}
	}
	remedy := "leave it out"
	if near := text.Nearest(name, names); near != "" {
		remedy = "did you mean " + near + "?"
	} else if len(names) > 0 {
		remedy = "use " + text.Or(names)
	}
	return nil, Refuse(Unknown, text.Clip(name, 60), remedy, "there is no such key")
}

func wanted(t reflect.Type, given []byte) string {
	switch t.Kind() {
	case reflect.Bool:
		return "use true or false"
	case reflect.String:
		return "use text in quotes"
	case reflect.Slice, reflect.Array:
		return "use a list in [ ]"
	case reflect.Struct, reflect.Map, reflect.Pointer:
		return "use an object in { }"
	}
	return keys.NumberWanted(string(bytes.Trim(given, `" `)), !reflect.Zero(t).CanFloat())
}

// repeatedKey refuses an object that names a key twice, where encoding/json
// would quietly keep the last. The JSON is known to be well formed. It is
// scanned by hand because a Decoder's tokens cost more than all the decoding.
func repeatedKey(data []byte) error {
	type level struct {
		name string // of the member or item being read
		item int
		seen map[string]bool // nil in a list
	}
	var open []level
	for i, wantKey := 0, false; i < len(data); i++ {
		switch top := len(open) - 1; data[i] {
		case '{':
			open, wantKey = append(open, level{seen: map[string]bool{}}), true
		case '[':
			open, wantKey = append(open, level{}), false
		case '}', ']':
			open = open[:top]
		case ',':
			open[top].item++
			wantKey = open[top].seen != nil
		case '"':
			start := i
			for i++; data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
			if !wantKey {
				continue
			}
			name := string(data[start+1 : i])
			if strings.Contains(name, `\`) {
				name, _ = quoted(data[start : i+1])
			}
			if open[top].name, wantKey = name, false; !open[top].seen[strings.ToLower(name)] {
				open[top].seen[strings.ToLower(name)] = true
				continue
			}
			err := Refuse(Invalid, "", "keep one", "the key is given twice")
			for _, l := range slices.Backward(open) {
				if l.seen == nil {
					l.name = "[" + strconv.Itoa(l.item) + "]"
				}
				err = under(text.Clip(l.name, 60), err)
			}
			return err
		}
	}
	return nil
}

func quoted(data []byte) (s string, ok bool) {
	ok = bytes.HasPrefix(bytes.TrimSpace(data), []byte{'"'}) && json.Unmarshal(data, &s) == nil
	return s, ok
}

// JSON turns a game's sheet, spell or casting, or the name of one, into the form
// that a [System] and a scene take. It gives nil for a type that cannot be JSON.
func JSON[T any](value T) json.RawMessage {
	data, _ := json.Marshal(value)
	return data
}
