package tables

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/internal/text"
)

// Foundry calls its markup enrichers: @UUID[Item.x]{Rope}, &Reference[Prone], [[/damage 2d6 fire]].
var (
	enricher   = text.Pattern(`(?:[@&]([A-Z]\w*|reference|embed)\[((?:[^\[\]]|\[[^\[\]]*\])*)\]|\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\])(?:\{([^{}]*)\})?`)
	documentID = text.Pattern(`^[A-Za-z0-9]{16}$`)

	// Foundry decodes entities before it looks for markup, so only a zero-width space stops it.
	live     = text.Pattern(`(?i)[@&][a-z]|\[\[+|://|www\.|[@&\[:.]\x{200b}`)
	disarmed = text.Pattern(`([@&\[:.])\x{200b}`)
	toHTML   = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\n", "<br>")
)

// foundryHTML writes text so that Foundry shows it as it is.
func foundryHTML(s string) string {
	return toHTML.Replace(live().ReplaceAllStringFunc(s, func(m string) string {
		switch {
		case strings.HasPrefix(m, "[["):
			return strings.Repeat("[\u200b", len(m))
		case m[0]|' ' == 'w':
			return m + "\u200b"
		}
		return m[:1] + "\u200b" + m[1:]
	}))
}

// foundryText reduces a result's HTML and enrichers to the words that Foundry shows.
func foundryText(s string) string {
	if s = htmlText(s); strings.Contains(s, "[") {
		s = trim(replaceMatches(enricher(), s, enricherText))
	}
	if strings.Contains(s, "\u200b") {
		s = disarmed().ReplaceAllString(s, "$1")
	}
	return s
}

// replaceMatches replaces each match by what f makes of its groups.
func replaceMatches(re *regexp.Regexp, s string, f func(groups []string) string) string {
	return re.ReplaceAllStringFunc(s, func(m string) string { return f(re.FindStringSubmatch(m)) })
}

func enricherText(m []string) string {
	kind, target, inline, label := m[1], m[2], m[3], m[4]
	command, rest, _ := strings.Cut(inline, " ")
	switch {
	case kind == "" && label != "" && diePattern().MatchString(command):
		return label + ": [[" + inline + "]]"
	case label != "":
		return label
	case slices.Contains([]string{"Check", "Damage", "Template"}, kind), strings.EqualFold(kind, "Reference"):
		return commandText("", target)
	case kind != "":
		return documentText(kind, target)
	case !strings.HasPrefix(command, "/") || isRollCommand(command):
		return m[0] // for Fill
	}
	return commandText(command, rest)
}

// documentText stands for a document whose name the file may not have: "Item a1b2c3d4e5f6g7h8".
func documentText(kind, uuid string) string {
	uuid, _, _ = strings.Cut(uuid, "#")
	if strings.EqualFold(kind, "Embed") {
		uuid, _, _ = strings.Cut(uuid, " ")
	}
	parts := strings.Split(kind+"."+uuid, ".")
	if last := parts[len(parts)-1]; !documentID().MatchString(last) {
		return last
	}
	return strings.Join(parts[len(parts)-2:], " ")
}

var abilities = map[string]string{"str": "Strength", "dex": "Dexterity", "con": "Constitution", "int": "Intelligence", "wis": "Wisdom", "cha": "Charisma"}

// commandText keeps the dice and the words of a command, and drops its display options.
func commandText(command, args string) string {
	test := slices.Contains([]string{"/save", "/check", "/skill", "/tool", "/concentration"}, command)
	var words []string
	dc, long := "", false
	for _, arg := range strings.FieldsFunc(args, func(r rune) bool { return strings.ContainsRune(` |[]"`, r) }) {
		key, value := "", arg
		if i := strings.IndexAny(arg, "=:"); i > 0 {
			key, value = arg[:i], arg[i+1:]
		}
		switch {
		case key == "format" || key == "activity" || key == "traits" || key == "average" || value == "true" || value == "false" || value == "average" || value == "extended":
			long = long || value == "long"
		case key == "dc" || test && leadingDigits(value) > 0:
			dc = "DC " + value + " "
		case value == "temp":
			words = append(words, "temporary")
		default:
			words = append(words, cmp.Or(abilities[value], value))
		}
	}
	if long && command == "/save" {
		words = append(words, "saving throw")
	} else if long && test {
		words = append(words, "check")
	}
	return cmp.Or(dc+strings.Join(words, " "), strings.TrimPrefix(command, "/"))
}
