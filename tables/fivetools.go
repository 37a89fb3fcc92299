package tables

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/internal/text"
)

// fiveToolsSource makes a sheet of a table in the JSON of 5etools.
func (o *jsonObject) fiveToolsSource() source {
	s := &sheet{format: "5etools", name: fiveToolsText(cmp.Or(string(o.name), o.caption)), lead: o.caption, records: o.records}
	if s.headed = len(o.labels) > 0; s.headed {
		s.records = slices.Insert(s.records, 0, record{o.line, fiveToolsRow(o.labels)})
	}
	s.records = slices.DeleteFunc(s.records, record.blank)
	return source{s.format, s.name, "", s.saysRolled(s.arrange()), s.read}
}

// fiveToolsRow takes a list of cells, or an object that has one under "row".
func fiveToolsRow(row any) (cells []string) {
	if object, ok := row.(map[string]any); ok {
		row = object["row"]
	}
	list, ok := row.([]any)
	if !ok {
		list = []any{row}
	}
	for _, cell := range list[:min(len(list), MaxColumns+1)] {
		cells = append(cells, fiveToolsText(strings.Join(fiveToolsLines(nil, cell), "\n")))
	}
	return cells
}

// fiveToolsLines appends the text of an entry, which may be a value of any kind.
func fiveToolsLines(lines []string, entry any) []string {
	switch e := entry.(type) {
	case string:
		return append(lines, e)
	case float64:
		return append(lines, strconv.FormatFloat(e, 'f', -1, 64))
	case []any:
		for _, part := range e {
			lines = fiveToolsLines(lines, part)
		}
	case map[string]any:
		if roll, ok := e["roll"].(map[string]any); ok {
			if exact, ok := roll["exact"].(float64); ok {
				return fiveToolsLines(lines, exact)
			}
			return append(lines, fmt.Sprintf("%02.0f-%02.0f", roll["min"], roll["max"]))
		}
		for _, key := range [...]string{"name", "caption", "entry", "entries", "items", "colLabels", "rows", "row"} {
			lines = fiveToolsLines(lines, e[key])
		}
	}
	return lines
}

// A tag is such as {@spell fireball|phb|a ball of fire}.
var fiveToolsTag = text.Pattern(`\{@(\w+) ?([^{}]*)\}`)

// fiveToolsText replaces tags by what they show, from the inside out.
func fiveToolsText(s string) string {
	for depth := 0; depth < 5 && strings.Contains(s, "{@"); depth++ {
		s = replaceMatches(fiveToolsTag(), s, func(m []string) string {
			parts := append(strings.Split(m[2], "|"), "", "")
			switch m[1] {
			case "dc":
				return "DC " + parts[0]
			case "hit":
				return strings.Replace("+"+strings.TrimPrefix(parts[0], "+"), "+-", "-", 1)
			case "chance":
				return cmp.Or(parts[1], parts[0]+" percent")
			case "dice", "damage":
				return cmp.Or(parts[1], parts[0])
			case "filter", "book", "adventure", "link", "5etools", "footnote", "color", "area", "quickref", "deity", "card", "classFeature", "subclassFeature":
				return parts[0]
			}
			return cmp.Or(parts[2], parts[0])
		})
	}
	return strings.ReplaceAll(s, "\x00", "")
}
