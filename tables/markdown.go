package tables

import (
	"errors"
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/internal/text"
)

// A block is a run of lines with pipes in them.
type block struct {
	sheet
	ruled bool // it has a row such as |---|---|
	list  bool // it is bullets with a block ID, and a table only if a row calls it
	bold  bool // its first row is
	piped bool // every line starts with a pipe
	// The last line of prose between this block and the one before, if any.
	after   record
	id      string
	lastRun int // the first record after the last blank line
}

func (b *block) isTable() bool { return b.ruled || b.piped && len(b.records) > 0 }

// scanMarkdown finds the tables in Markdown or HTML. If some have ranges or dice,
// the others are taken to be something else, such as stat blocks, unless a row calls them.
func scanMarkdown(src string, literal bool) ([]source, error) {
	if !strings.ContainsAny(src, "|<") {
		return nil, nil
	}
	blocks, err := markdownBlocks(skipFrontMatter(src), literal)
	if err != nil {
		return nil, err
	}
	var rolled, all []source
	var last *block
	called := map[string]bool{}
	if slices.ContainsFunc(blocks, func(b *block) bool { return b.id != "" }) {
		for _, m := range blockLink().FindAllStringSubmatch(src, -1) {
			called[m[1]] = true
		}
	}
	anyRolled := false
	for _, b := range blocks {
		if !b.isTable() || b.list && (literal || !called[b.id]) {
			continue
		}
		l := b.arrange()
		if last != nil && l.head < 0 && l.low >= 0 && !b.ruled && !b.startsOver(l) {
			return nil, &ReadError{Markdown, b.after.line, b.after.cell(0), errors.New("this line breaks the table in two; keep each row on one line, between pipes")}
		}
		last = b
		found := source{b.format, b.title(l), b.id, b.saysRolled(l), b.read}
		ranged := found.sure || l.low >= 0 && len(b.records)-l.body > 1
		if all, anyRolled = append(all, found), anyRolled || ranged; ranged || !literal && called[b.id] {
			rolled = append(rolled, found)
		}
	}
	if anyRolled {
		return rolled, nil
	}
	return all, nil
}

// boldHead takes a bold row under an empty header for the header, unless the next row is bold too.
func (b *block) boldHead(line string) {
	if n := len(b.records); n == 0 && b.ruled && !b.literal {
		b.bold = boldRow().MatchString(line)
	} else if n == 1 && b.bold {
		b.headed = !boldRow().MatchString(line)
	}
}

func (b *block) startsOver(l layout) bool {
	t, err := parseRange(b.records[l.body].cell(l.low))
	return err == nil && t.low.n <= 1
}

func (b *block) title(l layout) string {
	if l.body > 0 && l.head != 0 && b.records[0].filled() == 1 {
		return b.records[0].cell(b.records[0].first())
	}
	return b.name
}

func (s *sheet) saysRolled(l layout) bool {
	return l.head >= 0 && slices.ContainsFunc(rolesOf(s.records[l.head]), func(r role) bool { return r >= roleLow })
}

// A blockScanner gathers the blocks of a note, line by line.
type blockScanner struct {
	blocks  []*block
	open    *block
	heading string
	prose   record   // the last line that was not a row
	lastRow int      // the line of the last row
	cells   int      // in the HTML tables so far
	items   []record // the bullets just above
	literal bool
}

func markdownBlocks(src string, literal bool) ([]*block, error) {
	s := blockScanner{literal: literal}
	page := !literal && webPage().MatchString(src[:min(len(src), maxFormula)])
	var rest string // what follows the line, which may hold many tables
	if !page {      // on a page only the tables matter, and lines mean nothing
		rest = src
	}
	for number, rows := 1, 0; src != ""; {
		if len(rest) >= len(src) {
			_, rest, _ = strings.Cut(src, "\n")
		}
		line := src[:len(src)-len(rest)]
		if line = strings.TrimLeft(trim(line), "> \t"); !literal && strings.HasPrefix(line, "<") { // a table may sit in a quote or a callout
			if size, err := s.addHTML(src, len(src)-len(rest), number); err != nil {
				return nil, err
			} else if size > 0 {
				number, src = number+strings.Count(src[:size], "\n"), src[size:]
				continue
			}
		}
		if rows++; rows > 2*maxRecords && line != "" {
			return nil, &ReadError{Format: Markdown, Line: number, Err: errTooManyRows}
		}
		if border := strings.HasPrefix(line, "+") && strings.Trim(line, "+-=: ") == ""; line != "" && !border && !page {
			s.add(line, number)
		}
		number, src = number+1, rest
	}
	return s.blocks, nil
}

// addHTML reads the first table that starts in src[:end], and returns where it ends, or 0.
func (s *blockScanner) addHTML(src string, end, number int) (int, error) {
	at := tableTag().FindStringIndex(src[:end])
	if at != nil {
		end = at[0]
	}
	for _, m := range htmlHeading().FindAllStringSubmatch(src[:end], -1) {
		s.heading = htmlText(m[1])
	}
	if at == nil {
		return 0, nil
	}
	b := &block{sheet: sheet{format: "html", name: s.heading, lead: s.heading + "\n" + s.prose.cell(0)}, ruled: true}
	size, err := b.readHTML(src[end:], number+strings.Count(src[:end], "\n"))
	s.cells += MaxColumns // so that empty tables count too
	for _, rec := range b.records {
		s.cells += len(rec.cells)
	}
	if s.cells > maxCells {
		return 0, &ReadError{Format: b.format, Line: number, Err: errTooManyColumns}
	}
	b.records = slices.DeleteFunc(b.records, record.blank)
	s.blocks, s.open = append(s.blocks, b), nil
	return end + size, err
}

func (s *blockScanner) add(line string, number int) {
	title, isHeading := markdownHeading(line)
	adjacent := s.open != nil && number == s.lastRow+1
	// A row that has lost its pipes is still a row, and is refused later.
	bare := adjacent && s.open.isTable() && leadingDigits(line) > 0
	if isHeading || !strings.Contains(line, "|") && !bare {
		if isHeading {
			s.heading = title
		} else if s.open != nil && blockID().MatchString(line) {
			s.open.id = line[1:]
		} else if len(s.items) > 0 && blockID().MatchString(line) {
			s.blocks = append(s.blocks, &block{sheet: sheet{format: Markdown, records: s.items}, ruled: true, list: true, id: line[1:]})
		}
		if mark := bullet().FindString(line); mark != "" {
			s.items = append(s.items, record{number, []string{markdownText(line[len(mark):])}})
		} else {
			s.items = nil
		}
		s.open, s.prose = nil, record{number, []string{line}}
		return
	}
	if !s.continues(line, adjacent) {
		s.open = &block{sheet: sheet{format: Markdown, sep: "|", name: s.heading, lead: s.heading + "\n" + s.prose.cell(0), literal: s.literal}, piped: true, after: s.prose}
		if m := caption().FindStringSubmatch(s.prose.cell(0)); m != nil {
			s.open.name = trim(markdownText(m[1]))
		}
		s.blocks = append(s.blocks, s.open)
	}
	if isRule(line) {
		s.rule(adjacent, line[0] == '|')
	} else {
		s.open.piped = s.open.piped && (line[0] == '|' || bare)
		if !adjacent {
			s.open.lastRun = len(s.open.records)
		}
		if rec := (record{number, markdownCells(line)}); !rec.blank() {
			s.open.boldHead(line)
			s.open.records = append(s.open.records, rec)
		}
	}
	s.lastRow = number
}

// continues reports whether a line with pipes belongs to the open block. Blank
// lines between rows do not end a table, but prose that holds a pipe is no part of one.
func (s *blockScanner) continues(line string, adjacent bool) bool {
	switch b := s.open; {
	case b == nil:
		return false
	case line[0] != '|':
		return adjacent || leadingDigits(line) > 0 || isRule(line)
	case b.isTable() || b.piped || isRule(line):
		return true
	default:
		return slices.ContainsFunc(b.records, func(r record) bool { return isRange(r.cell(0)) })
	}
}

// rule notes a row such as |---|---|. After a blank line and a header, it starts another table.
func (s *blockScanner) rule(adjacent, piped bool) {
	b := s.open
	if run := b.records[b.lastRun:]; b.lastRun > 0 && adjacent && (len(run) == 0 || len(run) == 1 && !isRange(run[0].cell(0))) {
		s.open = &block{sheet: b.sheet, piped: piped}
		s.open.name, s.open.records, b.records = s.heading, slices.Clone(run), b.records[:b.lastRun]
		s.open.headed = false
		s.blocks = append(s.blocks, s.open)
	}
	s.open.headed = s.open.headed || len(s.open.records) == 1 && !s.open.ruled
	s.open.ruled = true
}

var (
	blockID   = text.Pattern(`^\^[\w-]+$`)
	boldRow   = text.Pattern(`^\|(?:\s*(?:\*\*[^|*]+\*\*\s*)?\|)+$`)
	blockLink = text.Pattern(`(?:\^|%5[Ee])([\w-]+)(?:\]\]|\)|\\?\|)`)
	caption   = text.Pattern(`^\*\*(?:Table ?[-:] ?)?([^*]{1,80}?):?\*\*:?$`)
)

func isRule(line string) bool {
	return strings.Trim(line, "|-:+ \t–—") == "" && strings.ContainsAny(line, "-–—") && strings.Contains(line, "|")
}

var frontMatter = text.Pattern(`^---\n(?:[\w-]+:.*\n)(?:.*\n){0,100}?---\n`)

// skipFrontMatter blanks the YAML that starts a note.
func skipFrontMatter(src string) string {
	if !strings.HasPrefix(src, "---\n") {
		return src
	}
	matter := frontMatter().FindString(src)
	return strings.Repeat("\n", strings.Count(matter, "\n")) + src[len(matter):]
}

func markdownHeading(line string) (string, bool) {
	title := strings.TrimLeft(line, "#")
	if len(title) == len(line) || !strings.HasPrefix(title, " ") || strings.HasPrefix(trim(title), "|") {
		return "", false
	}
	return trim(markdownText(title)), true
}
