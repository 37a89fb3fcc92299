package keys

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// An Editor returns what is to stand in place of a value.
type Editor func(field string, s *Shape, value json.RawMessage) json.RawMessage

// EditNumbers is [Shape.Edit] for the values that stand where the shape has a number.
func (s *Shape) EditNumbers(data json.RawMessage, edit Editor) (json.RawMessage, bool) {
	return s.Edit(data, func(field string, s *Shape, value json.RawMessage) json.RawMessage {
		if s.Kind != Whole && s.Kind != Number {
			return value
		}
		return edit(field, s, value)
	})
}

// inFull returns what a bare value stands for, and any other JSON as it is.
func (s *Shape) inFull(data json.RawMessage) json.RawMessage {
	switch {
	case len(data) == 0 || !strings.ContainsAny(string(data[:1]), `"-0123456789`):
	case s.Bare != "":
		return slices.Concat([]byte("{"), quote(s.Bare), []byte(":"), data, []byte("}"))
	case s.Kind == List && s.Elem.Bare != "":
		return slices.Concat([]byte("["), data, []byte("]"))
	}
	return data
}

// Edit returns data with its bare values written in full, and edit applied to each
// value whose parts the shape does not describe. It reports whether any changed.
func (s *Shape) Edit(data json.RawMessage, edit Editor) (json.RawMessage, bool) {
	changed := false
	var walk func(s *Shape, field string, data json.RawMessage) json.RawMessage
	walk = func(s *Shape, field string, data json.RawMessage) json.RawMessage {
		var (
			items   []json.RawMessage
			members map[string]json.RawMessage
		)
		if full := s.inFull(data); len(full) > len(data) {
			data, changed = full, true
		}
		switch {
		case s.Scalar() || s.Kind == Any:
			edited := edit(field, s, data)
			changed = changed || string(edited) != string(data)
			return edited
		case s.Kind == List && json.Unmarshal(data, &items) == nil && items != nil:
			for i, item := range items {
				items[i] = walk(s.Elem, field+"["+strconv.Itoa(i)+"]", item)
			}
			data, _ = json.Marshal(items) // each item is JSON
		case (s.Kind == Object || s.Kind == Map) && json.Unmarshal(data, &members) == nil && members != nil:
			for _, key := range slices.Sorted(maps.Keys(members)) {
				if i := s.Index(key); s.Kind == Map {
					members[key] = walk(s.Elem, join(field, key), members[key])
				} else if i >= 0 && (!s.Fields[i].Optional || string(members[key]) != "null") {
					members[key] = walk(s.Fields[i].Shape, join(field, key), members[key])
				}
			}
			data, _ = json.Marshal(members) // each member is JSON
		}
		return data
	}
	data = walk(s, "", data)
	return data, changed
}
