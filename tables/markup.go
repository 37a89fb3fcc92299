package tables

import (
	"cmp"
	"html"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thaumkit/thaumkit/internal/delimited"
	"github.com/thaumkit/thaumkit/internal/text"
)

// markdownCells splits a row at the pipes that are not escaped, in code or in a link.
func markdownCells(line string) []string {
	line = strings.TrimPrefix(line, "|")
	cells := make([]string, 0, min(strings.Count(line, "|")+1, MaxColumns+1))
	start := 0
	for i := 0; i < len(line) && len(cells) <= MaxColumns; i++ {
		switch line[i] {
		case '\\':
			i++
		case '[':
			i += len(enclosed(line[i:], "[[", "]]"))
		case '`':
			if code := enclosed(line[i:], "`dice", "`"); code != "" {
				i += len("`dice") + len(code)
			}
		case '|':
			cells, start = append(cells, markdownText(line[start:i])), i+1
		}
	}
	if start < len(line) {
		cells = append(cells, markdownText(line[start:]))
	}
	return cells
}

// enclosed returns what stands between the open that starts s and the next end,
// or "" if there is no end nearby.
func enclosed(s, open, end string) string {
	if s, ok := strings.CutPrefix(s, open); ok {
		if inner, _, closed := strings.Cut(s[:min(len(s), maxFormula)], end); closed {
			return inner
		}
	}
	return ""
}

// 0xe2 starts a zero-width space.
var markdownMarks = [256]bool{'\\': true, '`': true, '*': true, '_': true, '<': true, '&': true, '[': true, '!': true, 0xe2: true}

// markdownText reduces a cell to plain text. Obsidian's `dice: x` becomes [[x]].
func markdownText(s string) string {
	var buf [256]byte
	out := buf[:0]
	var open emphases
	for i := 0; ; {
		from := i
		for i < len(s) && !markdownMarks[s[i]] {
			i++
		}
		if from == 0 && i == len(s) {
			return s
		}
		if out = append(out, s[from:i]...); i == len(s) {
			return string(out)
		}
		if s[i] == '*' || s[i] == '_' {
			out, i = open.run(out, s, i)
			continue
		}
		plain, size := markdownMark(s[i:])
		out, i = append(out, plain...), i+size
	}
}

// markdownMark returns the text that the start of s stands for, and how long that start is.
func markdownMark(s string) (plain string, size int) {
	switch s[0] {
	case '\\':
		if len(s) > 1 && s[1] < unicode.MaxASCII && unicode.In(rune(s[1]), unicode.P, unicode.S) {
			return s[1:2], 2
		}
	case '&':
		return entity(s)
	case '<':
		tag := enclosed(s, "<", ">")
		name, _, _ := strings.Cut(strings.ToLower(strings.Trim(tag, "/")), " ")
		if plain, known := tagText(name); known {
			return plain, len(tag) + 2
		}
	case '[', '!':
		if m := markdownLink().FindStringSubmatch(s[:min(len(s), maxLink)]); m != nil {
			return markdownText(m[1]), len(m[0])
		}
	case '`':
		if code := enclosed(s, "`", "`"); code != "" {
			return codeText(code), len(code) + 2
		}
	default:
		// Write puts a zero-width space where a chat would see a mention or a link.
		if strings.HasPrefix(s, "\u200b") {
			return "", len("\u200b")
		}
	}
	return s[:1], 1
}

// maxLink is the longest link, with its address.
const maxLink = 2000

var (
	markdownLink = text.Pattern(`^!?\[((?:[^\[\]\\]|\\.)*)\]\((?:[^()]|\([^()]*\))*\)`)
	diceCode     = text.Pattern(`^dice(?:[-+]|-mod)?: *(.*)`)
	// How often, a link of either kind, and a column: 2[[Note^block]]|Name.
	diceCall = text.Pattern(`^([\dd+ -]*)(?:\[\[(.*?)\]\]|\[[^\]]*\]\((.*?)\))(\|[^|]*)?`)
)

// codeText turns the code of Obsidian's Dice Roller into dice or calls in double brackets.
func codeText(code string) string {
	m := diceCode().FindStringSubmatch(strings.ReplaceAll(trim(code), `\|`, "|"))
	if m == nil {
		return code
	}
	call := diceCall().FindStringSubmatch(m[1])
	if call == nil {
		formula, _, _ := strings.Cut(m[1], "|")
		return "[[" + formula + "]]"
	}
	target, _, _ := strings.Cut(call[2], "|")
	if address, err := url.PathUnescape(call[3]); err == nil {
		target += address
	}
	link, count := "[["+target+call[4]+"]]", strings.TrimSuffix(strings.TrimSpace(call[1]), "d")
	if n, err := strconv.Atoi(cmp.Or(count, "1")); err == nil && 0 < n && n <= maxRepeats {
		return link + strings.Repeat(", "+link, n-1)
	}
	return "[[" + count + "]] × " + link
}

// maxRepeats is the largest count that becomes as many calls.
const maxRepeats = 20

// emphases holds the runs of * or _ that have opened and not closed.
type emphases struct {
	marks [3]string
	at    [3]int // in the output
	n     int
}

// run takes the run of marks at s[i], and removes it with its partner if it closes one.
func (e *emphases) run(out []byte, s string, i int) ([]byte, int) {
	rest := strings.TrimLeft(s[i:], s[i:i+1])
	marks := s[i : len(s)-len(rest)]
	before, _ := utf8.DecodeLastRuneInString(s[:i])
	after, _ := utf8.DecodeRuneInString(rest)
	if top := e.n - 1; top >= 0 && e.marks[top] == marks && !unicode.IsSpace(before) && !inWord(after) {
		e.n = top
		return slices.Delete(out, e.at[top], e.at[top]+len(marks)), i + len(marks)
	}
	if e.n < len(e.marks) && len(marks) <= 3 && !inWord(before) && !unicode.IsSpace(after) {
		e.marks[e.n], e.at[e.n] = marks, len(out)
		e.n++
	}
	return append(out, marks...), i + len(marks)
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// entity decodes the entity that starts s. Unlike html.UnescapeString, it leaves "salt&notes" alone.
func entity(s string) (plain string, size int) {
	name := enclosed(s[:min(len(s), 34)], "&", ";")
	if name == "" || strings.ContainsAny(name, "& ") {
		return "&", 1
	}
	size = len(name) + 2
	if name[0] == '#' {
		// html would take the codes from 128 to 159 for a Windows code page.
		if n, err := strconv.ParseInt(name[1:], 10, 32); err == nil && n > '\r' && utf8.ValidRune(rune(n)) {
			return string(rune(n)), size
		}
	}
	switch plain = html.UnescapeString(s[:size]); {
	case name == "nbsp":
		return " ", size
	case plain == ";" || !strings.HasSuffix(plain, ";"):
		return delimited.UnixLines(plain), size
	}
	return "&", 1
}
