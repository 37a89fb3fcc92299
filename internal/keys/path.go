package keys

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thaumkit/thaumkit/internal/text"
)

// A Path leads to one value.
type Path struct {
	Steps []Step
	Shape *Shape // the value's
}

// A Step is a key, or else the number of an item in a list.
type Step struct {
	Key  string
	Item int
	Free bool // the key is the user's own word

	folded string
}

func freeStep(key string) Step { return Step{Key: key, Free: true, folded: text.Fold(key)} }

// id is the same for all spellings of a step.
func (s Step) id() Step { return Step{Item: s.Item, folded: s.folded} }

// String returns the path's own name, such as "effects.1.damage".
func (p Path) String() (name string) {
	for _, step := range p.Steps {
		if step.Key == "" {
			step.Key = strconv.Itoa(step.Item)
		}
		name = join(name, step.Key)
	}
	return name
}

// For returns the path that a text is for. That lies deeper than p if the text is
// a bare value, such as the dice that stand for an object or for a list of one.
func (p Path) For(given string) Path {
	steps, s := slices.Clip(p.Steps), p.Shape
	if s.Scalar() || given == "" || strings.ContainsAny(given[:1], "[{") {
		return p
	}
	if s.Kind == List {
		if s = s.Elem; s.Bare != "" {
			steps = append(steps, Step{Item: 1})
		}
	}
	if inner, ok := s.find(steps, s.Bare); ok && s.Bare != "" {
		return inner
	}
	return p
}

// Blank reports whether a cell is empty, or holds what people write for nothing. A name or a text is what it says.
func (p Path) Blank(cell string) bool {
	if cell == "" || !meansNothing(cell) {
		return cell == ""
	}
	s := p.Shape
	if s.Kind == List {
		s = s.Elem
	}
	name := p.String()
	return name != "name" && name != "text" && !slices.ContainsFunc(s.Words, func(w string) bool { return strings.EqualFold(w, cell) })
}

func meansNothing(cell string) bool {
	return slices.ContainsFunc([]string{"-", "–", "—", "n/a", "none"}, func(w string) bool { return strings.EqualFold(w, cell) })
}

const (
	maxName = 200 // bytes
	maxKey  = 48  // bytes in one part of it
	partsBy = ". _-[]"
)

// Find reads a name, whose words may be in any case and parted by dots, spaces
// or underscores. Items count from 1, and with no number the first is meant.
// The last part of a leaf's name is enough if no other leaf has it.
func (s *Shape) Find(name string) (Path, bool) {
	if len(name) > maxName || strings.Trim(name, partsBy) == "" {
		return Path{}, false
	}
	if p, ok := s.find(nil, name); ok {
		return p, true
	}
	if whole := s.byLastPart()[text.Fold(name)]; whole != "" {
		return s.find(nil, whole)
	}
	return Path{}, false
}

// lastParts maps the last part of each leaf's name to the name, or to "" if it is shared.
func (s *Shape) lastParts() map[string]string {
	names := map[string]string{}
	for _, leaf := range s.Leaves() {
		last := text.Fold(leaf.Name[strings.LastIndexByte(leaf.Name, '.')+1:])
		if _, shared := names[last]; shared || last == "*" {
			leaf.Name = ""
		}
		names[last] = leaf.Name
	}
	return names
}

func (s *Shape) find(steps []Step, given string) (Path, bool) {
	rest := strings.TrimLeft(given, partsBy)
	switch {
	case rest == "":
		return Path{steps, s}, true
	case s.Flat():
		return Path{}, false
	case s.Kind == List:
		after, item := strings.TrimLeftFunc(rest, isDigit), 1
		if digits := rest[:len(rest)-len(after)]; digits != "" {
			var err error
			if item, err = strconv.Atoi(digits); err != nil {
				return Path{}, false
			}
			if strings.HasPrefix(given, "[") { // as a refusal writes it, from 0
				item++
			}
		}
		return s.Elem.find(append(steps, Step{Item: item}), after)
	case s.Kind == Any, s.Kind == Map && s.Fields == nil:
		elem := s.Elem
		if s.Kind == Any {
			elem = anyShape
		}
		key, after, _ := strings.Cut(rest, ".")
		if key = strings.TrimSpace(key); key == "" || key == "*" {
			return Path{}, false
		}
		return elem.find(append(steps, freeStep(key)), after)
	}
	for end := min(len(rest), maxKey); end > 0; end-- {
		if next, _ := utf8.DecodeRuneInString(rest[end:]); end < len(rest) && !isDigit(next) && !strings.ContainsRune(partsBy, next) {
			continue
		}
		i := s.Index(rest[:end])
		if i < 0 { // "effect 2 damage"
			if i = s.Index(rest[:end] + "s"); i < 0 || s.Fields[i].Shape.Kind != List || s.Fields[i].Shape.Flat() {
				continue
			}
		}
		if p, ok := s.Fields[i].Shape.find(append(steps, Step{Key: s.Fields[i].Name, folded: s.Fields[i].folded}), rest[end:]); ok {
			return p, true
		}
	}
	return Path{}, false
}

func isDigit(r rune) bool { return r <= unicode.MaxASCII && unicode.IsDigit(r) }

// Near lists the names to offer for one that [Shape.Find] does not know: those that end
// in it, those beside the part of it that is known, or else the leaves and the lists of objects.
func (s *Shape) Near(name string) (names []string) {
	if names = s.endingIn(name); len(names) > 0 {
		return names
	}
	for end := min(len(name), maxName); end > 0; end = strings.LastIndexAny(name[:end], partsBy) {
		if p, ok := s.Find(name[:end]); ok && !p.Shape.Flat() {
			if p.Shape.Kind == List {
				p = Path{append(p.Steps, Step{Item: 1}), p.Shape.Elem}
			}
			return p.Shape.names(p.String())
		}
	}
	names = s.names("")
	for _, f := range s.Fields {
		if f.Shape.Kind == List && !f.Shape.Flat() {
			names = slices.Insert(names, min(len(names), maxListed/2), f.Name+".1.…") // where a long list still shows it
		}
	}
	return names
}

// endingIn lists the leaves with a last part, and those of the first item of each list of objects.
func (s *Shape) endingIn(last string) []string {
	names := s.names("")
	for _, f := range s.Fields {
		if f.Shape.Kind == List && !f.Shape.Flat() {
			names = append(names, f.Shape.Elem.names(f.Name+".1")...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !text.Same(name[strings.LastIndexByte(name, '.')+1:], last) })
}

func (s *Shape) names(under string) (names []string) {
	for _, leaf := range s.Leaves() {
		names = append(names, join(under, leaf.Name))
	}
	return names
}
