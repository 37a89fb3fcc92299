package scene

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/internal/text"
	"github.com/thaumkit/thaumkit/magic"
)

// An ownCatalog is the table's own spells, or its own sheets.
type ownCatalog struct {
	what  string
	bare  magic.System
	with  func(magic.System, io.Reader) (magic.System, error)
	vet   func(magic.System, io.Reader) (json.RawMessage, error) // nil if with is as strict
	list  func(magic.System) []magic.Listing
	item  func(magic.Listing) json.RawMessage // as a file has it
	about []string                            // for its events
}

func added(list []magic.Listing) []magic.Listing {
	return slices.DeleteFunc(slices.Clone(list), func(l magic.Listing) bool { return !l.Added })
}

func alike(a, b magic.Listing) bool {
	return a.Name == b.Name && a.Text == b.Text && bytes.Equal(a.Data, b.Data)
}

func (s ownCatalog) read(file json.RawMessage) ([]magic.Listing, error) {
	if len(file) == 0 {
		return nil, nil
	}
	if s.vet != nil {
		if _, err := s.vet(s.bare, bytes.NewReader(file)); err != nil {
			return nil, err
		}
	}
	system, err := s.with(s.bare, bytes.NewReader(file))
	return added(s.list(system)), err
}

// change replaces, removes and adds, in that order. It reports what that did, and returns the list to store.
func (s ownCatalog) change(st *step, replace json.RawMessage, remove []string, add json.RawMessage) (json.RawMessage, error) {
	all := s.list(*st.system)
	own := added(all)
	whole, errWhole := s.read(replace)
	fresh, errFresh := s.read(add)
	if err := cmp.Or(errWhole, errFresh); err != nil {
		return nil, err
	}
	gone, err := s.removed(remove, all)
	if err != nil {
		return nil, err
	}
	fresh = append(fresh, except(except(whole, gone), byName(fresh))...)
	kept := except(except(own, gone), byName(fresh))
	if len(replace) > 0 {
		kept = nil
	}
	now, before := slices.Concat(fresh, kept), byName(all)
	news := map[string][]string{}
	for _, l := range fresh {
		verb := "added"
		if old, ok := before[text.Fold(l.Name)]; ok && alike(old, l) {
			verb = "unchanged"
		} else if ok {
			verb = "replaced"
		}
		news[verb] = append(news[verb], l.Name)
	}
	for _, l := range except(own, byName(now)) {
		news["removed"] = append(news["removed"], l.Name)
	}
	for _, verb := range []string{"added", "replaced", "unchanged", "removed"} {
		if names := news[verb]; names != nil {
			st.report(Event{Kind: Adjusted, N: len(names), Text: s.what + " " + verb + ": " + someNames(names), About: s.about})
		}
	}
	// An exported file holds the game's own too. They must stay so, as a table's own sheets are secret.
	book := byName(s.list(s.bare))
	if now = slices.DeleteFunc(now, func(l magic.Listing) bool { return alike(book[text.Fold(l.Name)], l) }); len(now) == 0 {
		return nil, nil
	}
	items := make([]json.RawMessage, len(now))
	for i, l := range now {
		items[i] = s.item(l)
	}
	stored := magic.JSON(items)
	if len(items) > magic.MaxListed || len(stored) > magic.MaxJSON {
		return nil, magic.Refuse(magic.TooLarge, strings.ToLower(s.what), "remove some", "the table would have more than %d, or more than %d MB of them", magic.MaxListed, magic.MaxJSON>>20)
	}
	return stored, nil
}

// removed finds the table's own entries that names call for.
func (s ownCatalog) removed(names []string, all []magic.Listing) (map[string]magic.Listing, error) {
	known, gone := byName(all), map[string]magic.Listing{}
	for _, name := range names {
		switch l, ok := known[text.Fold(name)]; {
		case l.Added:
			gone[text.Fold(name)] = l
		case ok:
			return nil, magic.Refuse(magic.Unable, "remove"+s.what, "remove only what the table has added", "%s is the game's own", l.Name)
		default:
			var own []string
			for _, l := range added(all) {
				own = append(own, l.Name)
			}
			_, err := magic.Match("remove"+s.what, name, own)
			return nil, err
		}
	}
	return gone, nil
}

func byName(list []magic.Listing) map[string]magic.Listing {
	named := make(map[string]magic.Listing, len(list))
	for _, l := range list {
		named[text.Fold(l.Name)] = l
	}
	return named
}

func except(list []magic.Listing, named map[string]magic.Listing) []magic.Listing {
	return slices.DeleteFunc(slices.Clone(list), func(l magic.Listing) bool { _, ok := named[text.Fold(l.Name)]; return ok })
}

// someNames lists as many names as suit one line of a report.
func someNames(names []string) string {
	const most = 12
	shown := make([]string, min(len(names), most))
	for i := range shown {
		shown[i] = text.Clip(names[i], 60)
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(names)-most)
	}
	return strings.Join(shown, ", ")
}
