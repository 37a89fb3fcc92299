package tables

import (
	"bytes"
	"errors"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/thaumkit/thaumkit/internal/delimited"
	"github.com/thaumkit/thaumkit/internal/text"
)

// tagText returns what a tag of HTML leaves in plain text. Anything else in
// angle brackets, such as "<name>", is taken for text.
func tagText(name string) (plain string, known bool) {
	switch name {
	case "br", "p", "div", "li", "ul", "ol", "dl", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6", "tr", "table", "blockquote", "section", "pre", "hr":
		return "\n", true
	case "td", "th":
		return " ", true
	case "a", "abbr", "b", "big", "caption", "center", "cite", "code", "col", "colgroup", "del", "details", "em", "figure", "font", "i", "img",
		"ins", "mark", "q", "s", "script", "small", "span", "strike", "strong", "style", "sub", "summary", "sup", "tbody", "tfoot", "thead", "u", "wbr":
		return "", true
	}
	return "", false
}

// htmlText reduces HTML to plain text, with a line for each paragraph.
func htmlText(s string) string {
	s = delimited.UnixLines(strings.ReplaceAll(s, "\x00", ""))
	if inner := strings.TrimSuffix(strings.TrimPrefix(s, "<p>"), "</p>"); !strings.ContainsAny(inner, "<&") {
		return trim(inner) // most rows, which need no tokenizer
	}
	z := html.NewTokenizer(strings.NewReader(strings.ReplaceAll(s, "&nbsp;", " ")))
	out := make([]byte, 0, len(s))
	hidden, fresh := false, false // in a script; just after a block's edge
	for {
		switch kind := z.Next(); kind {
		case html.ErrorToken:
			return trim(delimited.UnixLines(string(append(out, z.Raw()...))))
		case html.TextToken:
			words := z.Text()
			if fresh {
				words = bytes.TrimLeft(words, " \t\n")
			}
			if !hidden {
				out, fresh = append(out, words...), fresh && len(words) == 0
			}
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			at := len(out)
			out = append(out, z.Raw()...)
			name, _ := z.TagName()
			plain, known := tagText(string(name))
			if hidden = kind == html.StartTagToken && (string(name) == "script" || string(name) == "style"); !known && kind != html.EndTagToken && !bytes.ContainsAny(out[at:], "=:") {
				z.NextIsNotRawText()
				continue
			}
			if out = out[:at]; plain != "" && string(name) != "br" {
				out, fresh = bytes.TrimRight(out, " \t\n"), true
			}
			out = append(out, plain...)
		case html.CommentToken, html.DoctypeToken:
		}
	}
}

var (
	webPage     = text.Pattern(`^(?i)\s*<(?:!doctype|html|head|body|meta)\b`)
	tableTag    = text.Pattern(`(?i)<table[\s>]`)
	htmlHeading = text.Pattern(`(?is)<h[1-6][^>]*>(.*?)</h[1-6]>`)
	sourceSpace = text.Pattern(`\s+`)
)

// An htmlTable gathers a sheet from the tags of one table.
type htmlTable struct {
	*sheet
	src   string
	inner int    // where the open cell or caption starts, or 0
	tag   string // which of those it is
	span  [2]int // its columns and rows
	above []tallCell
	cells int
}

// A tallCell is a cell that reaches into the rows below it.
type tallCell struct {
	text string
	rows int
}

// readHTML fills s from the table that starts src, on the given line, and returns the table's length.
func (s *sheet) readHTML(src string, line int) (size int, err error) {
	t := htmlTable{sheet: s, src: src, above: make([]tallCell, MaxColumns+1)}
	z := html.NewTokenizer(strings.NewReader(src))
	for depth := 0; ; {
		kind, at := z.Next(), size
		if kind == html.ErrorToken {
			return 0, &ReadError{s.format, line, "", errors.New("the table is cut short: it has no </table>")}
		}
		size += len(z.Raw())
		name, _ := z.TagName()
		tag, opens := string(name), kind != html.EndTagToken
		switch {
		case tag == "table" && opens:
			depth++
		case tag == "table" && depth > 1:
			depth--
		case depth > 1: // a table in a cell is part of its text
		case tag == "table":
			t.close(at)
			return size, nil
		case tag == "tr" || tag == "td" || tag == "th" || tag == "caption":
			t.close(at)
			if len(s.records) > maxRecords {
				return 0, &ReadError{Format: s.format, Line: line, Err: errTooManyRows}
			}
			if opens && t.cells <= maxCells {
				t.open(z, tag, size, line)
			}
		}
		line += strings.Count(src[at:size], "\n")
	}
}

func (t *htmlTable) open(z *html.Tokenizer, tag string, inner, line int) {
	if tag == "tr" || tag != "caption" && len(t.records) == 0 {
		t.records = append(t.records, record{line: line})
		t.inherit()
	}
	if tag == "tr" {
		return
	}
	t.inner, t.tag, t.span = inner, tag, [2]int{1, 1}
	for more := true; more; {
		var key, value []byte
		key, value, more = z.TagAttr()
		if n, _ := strconv.Atoi(string(value)); n > 1 && string(key) == "colspan" {
			t.span[0] = min(n, MaxColumns)
		} else if n > 1 && string(key) == "rowspan" {
			t.span[1] = n
		}
	}
}

// close ends the open cell, if there is one.
func (t *htmlTable) close(end int) {
	if t.inner == 0 {
		return
	}
	cell := foundryText(sourceSpace().ReplaceAllString(t.src[t.inner:end], " "))
	if t.inner = 0; t.tag == "caption" {
		t.name, t.lead = cell, t.lead+"\n"+cell
		return
	}
	t.headed = t.headed || t.tag == "th" && len(t.records) == 1
	row := &t.records[len(t.records)-1]
	for range min(t.span[0], MaxColumns+1-len(row.cells)) {
		t.above[len(row.cells)] = tallCell{cell, t.span[1] - 1}
		row.cells, cell = append(row.cells, cell), ""
		t.cells++
	}
	t.inherit()
}

// inherit repeats the cells that reach down to the end of the last row.
func (t *htmlTable) inherit() {
	row := &t.records[len(t.records)-1]
	for i := len(row.cells); i < len(t.above) && t.above[i].rows > 0; i++ {
		t.above[i].rows--
		t.cells++
		row.cells = append(row.cells, t.above[i].text)
	}
}
