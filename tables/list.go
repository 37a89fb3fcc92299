package tables

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/internal/text"
)

var (
	document = text.Pattern(`^(?i)(?:<(?:\?xml|!doctype|html|meta)\b|\{\\rtf)`)
	bullet   = text.Pattern(`^[-*+•]\s+`)
)

// readList reads rows that are lines of text, with or without a range before each.
func readList(src string, o options) (*File, error) {
	s := sheet{format: "list", records: split(skipFrontMatter(src), '\n', maxRecords), literal: o.literal}
	if len(s.records) >= maxRecords {
		return s.read(o)
	}
	if len(s.records) > 0 && document().MatchString(s.records[0].cell(0)) {
		return nil, &ReadError{s.format, s.records[0].line, s.records[0].cell(0), errors.New("this is XML, RTF, or HTML with no <table>; save the table as CSV")}
	}
	s.records = slices.DeleteFunc(s.records, func(rec record) bool {
		return strings.HasPrefix(rec.cell(0), "```") || !s.literal && blockID().MatchString(rec.cell(0))
	})
	noted := s.takeTitles()

	lines := make([]listLine, len(s.records))
	var bullets, numbers []int
	var ranges []Range
	marks, links := 0, 0
	for i, rec := range s.records {
		if lines[i] = s.listLine(rec); lines[i].bullet {
			bullets = append(bullets, i)
		}
		if lines[i].rest == "" {
			continue
		}
		if lines[i].marked {
			marks++
		}
		if !s.literal && len(numbers) > 0 && lines[i].after(lines[numbers[len(numbers)-1]]) {
			links++
		}
		numbers, ranges = append(numbers, i), append(ranges, lines[i].asRange())
	}
	starts, doubt := pastedRows(lines)
	ranged := len(ranges) > 1 && 2*len(ranges) >= len(bullets) && (2*marks > len(ranges) || 2*max(links, chained(ranges)) >= len(ranges) && 2*len(ranges) > len(lines))
	switch {
	case !s.literal && starts != nil && (len(bullets) < 2 || starts[0] < bullets[0] || ranged):
		if doubt >= 0 {
			return nil, s.fault(lines[doubt], errOutOfOrder)
		}
		return s.readItems(lines, starts, listStyle{ranged: true, wrapped: true}, o)
	case ranged:
		// Markdown lets every item of a list be numbered 1.
		lazy := !slices.ContainsFunc(ranges, func(r Range) bool { return r != Range{1, 1} })
		starts = slices.Compact(slices.Sorted(slices.Values(append(numbers, bullets...))))
		return s.readItems(lines, starts, listStyle{ranged: !lazy, lazy: lazy}, o)
	case len(bullets) > 1:
		return s.readItems(lines, bullets, listStyle{}, o)
	}
	return s.readLines(noted, o)
}

func (s *sheet) fault(l listLine, err error) error { return &ReadError{s.format, l.line, l.whole, err} }

// A listStyle says how a list marks its rows. With none set, it has bullets.
type listStyle struct{ ranged, lazy, wrapped bool }

// maxTitleWords tells a title that names the dice from a sentence that mentions some.
const maxTitleWords = 6

// readItems reads a list whose rows start at the given lines. Lines before the
// first are titles, and those after the last are prose if a blank line parts them from it.
func (s *sheet) readItems(lines []listLine, starts []int, style listStyle, o options) (*File, error) {
	first := lines[starts[0]]
	head := record{first.line, []string{resultColumn}}
	if style.ranged {
		head.cells = []string{"Roll", resultColumn}
	}
	titles := map[string]bool{}
	for _, title := range lines[:starts[0]] {
		if style.ranged && roleOf(title.whole) >= roleMention && (s.literal || len(strings.Fields(title.whole)) <= maxTitleWords && !endsSentence(title.whole)) {
			head = record{title.line, []string{title.whole, resultColumn}}
		} else if leadingDigits(title.whole) > 0 && title.line == first.line-1 && first.low.n != 1 {
			return nil, s.fault(title, errMistyped)
		}
		s.lead, titles[title.whole] = s.lead+"\n"+title.whole, true
	}
	end := starts[len(starts)-1] + 1
	for end < len(lines) && (lines[end].line == lines[end-1].line+1 || style.wrapped && (lines[end-1].alone() || startsLower(lines[end].whole))) {
		end++
	}
	s.records = []record{head}
	var rows []listLine
	for n, start := range starts {
		own := lines[start:end]
		if n+1 < len(starts) {
			own = lines[start:starts[n+1]]
		}
		row := own[0]
		if row.number == "" || !style.ranged && !style.lazy {
			row.rest = row.whole
		}
		for i, more := range own[1:] {
			if !style.wrapped && (!startsLower(more.whole) || more.line > own[i].line+1) {
				return nil, s.fault(more, errors.New("the line has no range or bullet, unlike the others; give it one, or join it to the row above"))
			}
		}
		if row.rest = joinLines(row.rest, own, titles); row.rest == "" {
			return nil, s.fault(row, errNoText)
		}
		cells := []string{row.number, row.rest}
		if !style.ranged {
			cells = cells[1:]
		}
		s.records, rows = append(s.records, record{row.line, cells}), append(rows, row)
	}
	if style.ranged && !s.literal && abreast(rows) {
		return nil, s.fault(first, errTwoAbreast)
	}
	f, err := s.read(o)
	if err == nil && style.wrapped && end < len(lines) {
		f.Notes = append(f.Notes, fmt.Sprintf("left out: the text from line %d on, which a blank line parts from the last row", lines[end].line))
	}
	return f, err
}

// takeTitles removes the headings above a list, and reports whether one was Markdown's.
func (s *sheet) takeTitles() (noted bool) {
	for titles := 0; len(s.records) > 0 && titles < sniffRecords; titles++ {
		line := s.records[0].cell(0)
		if title, ok := markdownHeading(line); ok {
			s.name, noted = cmp.Or(s.name, title), true
		} else if len(s.records) > 1 && (strings.HasSuffix(line, ":") && !strings.HasSuffix(s.records[1].cell(0), ":") || s.countsRows(line)) {
			s.name = cmp.Or(s.name, strings.TrimSuffix(line, ":"))
		} else {
			break
		}
		s.lead, s.records = s.lead+"\n"+line, s.records[1:]
	}
	return noted
}

// countsRows reports whether the first line is a title such as "d12 Omens",
// whose die has a face for each line after it.
func (s *sheet) countsRows(line string) bool {
	roll, _ := headingDice(line)
	if roleOf(line) != roleMention || leadingDigits(line) > 0 && len(s.records) > 1 && roleOf(s.records[1].cell(0)) == roleMention {
		return false
	}
	rows := 0
	for _, rec := range s.records[1:] {
		if !strings.HasPrefix(rec.cell(0), "#") {
			rows++
		}
	}
	return isDie(roll, rows)
}

// readLines reads a list with nothing to mark its rows, unless it is more likely prose.
func (s *sheet) readLines(noted bool, o options) (*File, error) {
	// Too few sentences for the smallest die are prose even with no heading.
	paragraphs := noted || len(s.records) == 1 ||
		len(s.records) < 4 && !slices.ContainsFunc(s.records, func(rec record) bool { return !strings.HasSuffix(rec.cell(0), ".") })
	for i, rec := range s.records {
		if _, ok := markdownHeading(rec.cell(0)); ok {
			return nil, &ReadError{s.format, rec.line, rec.cell(0), errors.New("a heading splits the list; keep one list in a file, or write each as a table")}
		}
		paragraphs = paragraphs && (i == 0 || rec.line > s.records[i-1].line+1)
	}
	if paragraphs && len(s.records) > 0 {
		return nil, &ReadError{s.format, s.records[0].line, s.records[0].cell(0), errors.New("the file has no rows, only prose; a table needs ranges, or a list of two lines or more")}
	}
	return s.read(o)
}
