package tables

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/internal/delimited"
	"github.com/thaumkit/thaumkit/internal/text"
)

// LiteralLine is a first line that has each line after it read as one row.
// Nothing is joined, turned or stacked, and only d66 is read as digits. That is
// how a format 1 save holds its tables, so loading one adds the line where it matters.
const LiteralLine = "read=literal\n"

// Read reads a table from CSV, TSV, pipe-separated text, Markdown, HTML, a plain
// or pasted list, or the JSON of Foundry or 5etools, telling them apart by content.
// A file that holds several tables needs the option [Named], or [ReadAll].
// A fault in the file is a [*ReadError].
func Read(r io.Reader, opts ...Option) (*File, error) {
	o := gather(opts)
	found, err := scan(r, &o)
	if err != nil {
		return nil, err
	}
	chosen := slices.DeleteFunc(slices.Clone(found), func(s source) bool {
		if o.name == "" {
			return !s.sure
		}
		return !text.Same(s.name, o.name) && !text.Same(s.id, o.name)
	})
	if len(chosen) == 1 || len(chosen) > 1 && o.name != "" {
		return chosen[0].load(o)
	}
	err = fmt.Errorf("the file holds %d tables; choose one by name: %s", len(found), listNames(found))
	if len(found) == 1 {
		// Only reading finds the title of a delimited file.
		var f *File
		if f, err = found[0].load(o); err != nil || o.name == "" || text.Same(f.Name, o.name) {
			return f, err
		}
		err = fmt.Errorf("the file's only table is named %q", text.Clip(f.Name, 60))
	}
	return nil, &ReadError{Format: found[0].format, Cell: o.name, Err: err}
}

func listNames(found []source) string {
	names := make([]string, len(found))
	for i, s := range found {
		names[i] = strconv.Quote(text.Clip(s.name, 60))
	}
	return text.Clip(text.Or(names), 400)
}

// ReadAll is like [Read], but returns every table of a file that holds several.
// If some cannot be read, it returns the others with the first error.
func ReadAll(r io.Reader, opts ...Option) (files []*File, err error) {
	o := gather(opts)
	found, err := scan(r, &o)
	if err != nil {
		return nil, err
	}
	for _, s := range found {
		f, fault := s.load(o)
		if err = cmp.Or(err, fault); fault == nil {
			files = append(files, f)
		}
	}
	return files, err
}

// A source is a table that has been found in a file but not yet read.
type source struct {
	format Format
	name   string
	id     string // Obsidian's block ID
	sure   bool   // its header says that it is rolled on
	read   func(options) (*File, error)
}

func (s source) load(o options) (*File, error) {
	f, err := s.read(o)
	if err == nil {
		f.Name, f.id, f.Literal = cmp.Or(s.name, f.Name), s.id, o.literal
	}
	return f, err
}

// nameEach numbers the tables that would otherwise share a name, or have none.
func nameEach(found []source, err error) ([]source, error) {
	if len(found) < 2 {
		return found, err
	}
	taken := map[string]int{}
	for i := range found {
		base := cmp.Or(found[i].name, found[i].id, "Table")
		name, key := base, text.Fold(base)
		for taken[text.Fold(name)] > 0 {
			taken[key]++
			name = base + " " + strconv.Itoa(taken[key])
		}
		found[i].name, taken[text.Fold(name)] = name, 1
	}
	return found, err
}

var jsonStart = text.Pattern(`^\s*(?:(?://.*|/\*.*\*/)\s*)*(?:(?:\[\s*)?\{(?:\s*["'“}]|\s*\w+:| *\n|\s*$)|\[ *\n)`)

// YAML starts with a key, and soon has one that is indented, or a second with a list under it.
var yamlStart = text.Pattern(`^(?:(?:#.*|---| *)\n)*(?:- )?[a-z_\d][\w-]*:(?: .*)?\n(?:(?:["$\w-]+:.*|#.*| .*|- .*|)\n)*?(?:(?: +|- | +- )[a-z_]\w*:\s|[a-z_]\w*: *\n *(?:- |\d+: ))`)

// scan finds at least one table, or fails. It notes in o whether the file is literal.
func scan(r io.Reader, o *options) ([]source, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxBytes {
		return nil, &ReadError{Format: "text", Err: fmt.Errorf("the file is larger than the limit of %d MiB", MaxBytes>>20)}
	}
	src, sep, err := delimited.Text(data)
	if err != nil {
		return nil, &ReadError{Format: "text", Err: err}
	}
	if src, o.literal = strings.CutPrefix(src, LiteralLine); o.literal {
		if src, sep, err = delimited.Text([]byte(src)); err != nil {
			return nil, &ReadError{Format: "text", Err: err}
		}
	}
	if start := strings.TrimSpace(src); jsonStart().MatchString(start[:min(len(start), 4096)]) || strings.HasPrefix(start, "[") && json.Valid([]byte(src)) {
		return nameEach(scanJSON(src))
	}
	if body := skipFrontMatter(src); !o.literal && yamlStart().MatchString(body[:min(len(body), 4096)]) {
		return nil, &ReadError{Format: "text", Err: errors.New("the file is YAML; export the table as JSON (in Foundry, Export Data) or as CSV")}
	}
	if sep == 0 {
		guess, sure := sniff(src)
		if !sure || guess == '|' || strings.HasPrefix(src, "<") {
			if found, err := scanMarkdown(src, o.literal); err != nil || len(found) > 0 {
				return nameEach(found, err)
			}
		}
		if sep = separator(src, guess, o.literal); sep == '\n' {
			src, sep = unwrap(src)
		}
	}
	if sep == '\n' {
		return []source{{format: "list", read: func(o options) (*File, error) { return readList(src, o) }}}, nil
	}
	return []source{{format: CSV, read: func(o options) (*File, error) { return readDelimited(src, sep, o) }}}, nil
}
