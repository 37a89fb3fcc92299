package text

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

type row struct{ name, in, want string }

func checkRows(t *testing.T, f func(string) string, rows []row) {
	t.Helper()
	for _, r := range rows {
		if got := f(r.in); got != r.want {
			t.Errorf("%s: %+q gave %+q, want %+q", r.name, r.in, got, r.want)
		}
	}
}

func TestDecode(t *testing.T) {
	const refused = "(refused)"
	checkRows(t, func(s string) string {
		out, err := Decode([]byte(s))
		if errors.Is(err, ErrNotUnicode) {
			return refused
		}
		return string(out)
	}, []row{
		{"empty", "", ""},
		{"shorter than a mark", "a", "a"},
		{"UTF-8", "é🎲\r\n", "é🎲\r\n"},
		{"UTF-8 with a mark", "\xef\xbb\xbfé", "é"},
		{"only a mark", "\xff\xfe", ""},
		{"UTF-16LE", "\xff\xfe\xe9\x00\x3c\xd8\xb2\xdf", "é🎲"},
		{"UTF-16BE", "\xfe\xff\x00\xe9\xd8\x3c\xdf\xb2", "é🎲"},
		{"Windows-1252", "caf\xe9", refused},
		{"Windows-1252 after a mark", "\xef\xbb\xbfcaf\xe9", refused},
		{"UTF-16 with no mark", "a\x00b\x00", refused},
		{"UTF-32", "\xff\xfe\x00\x00a\x00\x00\x00", refused},
		{"a workbook", "PK\x03\x04\x14\x00", refused},
	})
}

func TestPlain(t *testing.T) {
	checkRows(t, Plain, []row{
		{"ordinary text", "Zoë 👩\u200d🔬", "Zoë 👩\u200d🔬"},
		{"line breaks", "a\r\nb\u2028c\u0085d", "a  b c d"},
		{"terminal escapes", "\x1b[2J\u009b", " [2J "},
		{"direction overrides", "a\u202eb\u2066", "a b "},
		{"stray bytes", "a\x9b", "a\ufffd"},
	})
}

func TestMarkdown(t *testing.T) {
	checkRows(t, Markdown, []row{
		{"ordinary text", "Fire-ball 2.5 ft: 1d6+2 (hot). Awww.", "Fire-ball 2.5 ft: 1d6+2 (hot). Awww."},
		{"emphasis and code", "*a* _b_ ~c~ `d` ||e||", "\\*a\\* \\_b\\_ \\~c\\~ \\`d\\` \\|\\|e\\|\\|"},
		{"the user's own escape", `\*`, `\\\*`},
		{"links, tags and entities", "[a](b) <i> &lt;", `\[a\](b) \<i\> \&lt;`},
		{"a heading on a new line", "a\n# b", `a \# b`},
		{"mentions", "@everyone <@1>", "@\u200beveryone \\<@\u200b1\\>"},
		{"a URL", "https://a.example", "https:\u200b//a.example"},
		{"a URL with no scheme", "see WWW.a.example", "see WWW.\u200ba.example"},
		{"an invitation", "discord.gg/a", "discord.\u200bgg/a"},
		{"an address with a path", "discordapp.com/invite/a, a.io/b, 5 ft./round", "discordapp.\u200bcom/invite/a, a.\u200bio/b, 5 ft./round"},
		{"a bullet", "- a - b", `\- a - b`},
		{"an indented bullet", "\n + a", `  \+ a`},
		{"a numbered item", "12. a 3. b", `12\. a 3. b`},
		{"a numbered item with a bracket", " 1)", ` 1\)`},
		{"a leading decimal", "1.5 m", "1.5 m"},
		{"a heading's underline", "===", `\===`},
		{"an indented code block", "      a", "   a"},
	})
}

func TestCell(t *testing.T) {
	checkRows(t, Cell, []row{
		{"empty", "", ""},
		{"ordinary text", "'tis 1-2", "'tis 1-2"},
		{"a terminal escape", "\x1b[31ma\r\nb\u009b", " [31ma\nb "},
		{"a formula", "=1+1", "'=1+1"},
		{"a sign", "-2 to hit", "'-2 to hit"},
		{"after spaces", "  @SUM(A1)", "'  @SUM(A1)"},
		{"after a tab", "\t=1", "'\t=1"},
		{"after a line break", "\n=1", "'\n=1"},
		{"a full-width sign", "＝1+1", "'＝1+1"},
		{"already quoted, so that it can be undone", "'=1", "''=1"},
	})
}

func TestClip(t *testing.T) {
	checkRows(t, func(s string) string { return Clip(s, 6) }, []row{
		{"an exact fit", "abcdef", "abcdef"},
		{"one over", "abcdefg", "abc…"},
		{"a cut inside a letter", "éééé", "é…"},
	})
	rapid.Check(t, func(t *rapid.T) {
		s, n := rapid.String().Draw(t, "s"), rapid.IntRange(-2, 40).Draw(t, "n")
		got := Clip(s, n)
		if len(got) > max(n, 0) || !utf8.ValidString(got) || !strings.HasPrefix(s, strings.TrimSuffix(got, "…")) {
			t.Fatalf("got %q", got)
		}
	})
}

func TestFold(t *testing.T) {
	checkRows(t, Fold, []row{
		{"case and separators", " Open-Adventure_2\t", "openadventure2"},
		{"typeset spaces and dashes", "a\u00a0b\u2013c\u2011d", "abcd"},
		{"invisible characters", "\ufefffire\u00adball\u200b", "fireball"},
		{"a phone's apostrophe", "Mage’s", "mages"},
		{"an accent typed apart", "E\u0301lan", "élan"},
		{"both forms of sigma", "Σς", "σσ"},
	})
	if !Same("Fire Ball", "fire-ball") || Same("élan", "elan") {
		t.Error("Same disagrees with Fold")
	}
}

// Same and Index skip the folding where they can, and must not answer differently for it.
func TestSameAndIndexAgreeWithFold(t *testing.T) {
	words := []string{"", " ", "fire", "Fire", "fir", "fire ball", "FIRE-ball", "f ire", "frost", "élan", "E\u0301lan", "elan", "\u212aelp", "kelp", "@", "`", "[", "{", "a1", "aq"}
	for _, a := range words {
		folds := func(b string) bool { return Fold(a) == Fold(b) }
		if got, want := Index(words, a), slices.IndexFunc(words, folds); got != want {
			t.Errorf("Index finds %q at %d, want %d", a, got, want)
		}
		for _, b := range words {
			if Same(a, b) != folds(b) {
				t.Errorf("Same(%q, %q) disagrees with Fold", a, b)
			}
		}
	}
}

func TestOr(t *testing.T) {
	checkRows(t, func(s string) string { return Or(strings.Fields(s)) }, []row{
		{"none", "", ""},
		{"one", "a", "a"},
		{"two", "a b", "a or b"},
		{"three", "a b c", "a, b or c"},
	})
}

func TestBar(t *testing.T) {
	for _, c := range []struct {
		share float64
		width int
		want  string
	}{
		{0, 4, ""},
		{0.5, 3, "█▌"},
		{1.0 / 32, 4, "▏"},
		{1, 4, "████"},
		{-1, 4, ""},
		{math.Inf(1), 2, "██"},
		{math.NaN(), 4, ""}, // a share of nothing
		{0.5, -3, ""},
	} {
		if got := Bar(c.share, c.width); got != c.want {
			t.Errorf("Bar(%v, %d) = %q, want %q", c.share, c.width, got, c.want)
		}
	}
}

func TestPercent(t *testing.T) {
	for _, c := range []struct {
		p    float64
		want string
	}{
		{0, "0.00%"},
		{math.Copysign(0, -1), "0.00%"},
		{1e-300, "<0.01%"},
		{math.Nextafter(0.00005, 0), "<0.01%"},
		{0.00005, "0.01%"},
		{19.0 / 216, "8.80%"},
		{math.Nextafter(0.99995, 0), "99.99%"},
		{0.99995, ">99.99%"},
		{math.Nextafter(1, 0), ">99.99%"},
		{1, "100.00%"},
	} {
		if got := Percent(c.p); got != c.want {
			t.Errorf("Percent(%v) = %q, want %q", c.p, got, c.want)
		}
	}
}

func TestSpaced(t *testing.T) {
	for key, want := range map[string]string{
		"spellPoints": "spell points", "slot3": "level 3 slots", "slots3": "level 3 slots", "arcanum6": "level 6 arcanums",
		"d6": "d6", "Fire 2": "Fire 2", "": "",
	} {
		if got := Spaced(key); got != want {
			t.Errorf("%q is spaced as %q, want %q", key, got, want)
		}
	}
}
