package tables

import (
	"slices"
	"strings"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/text"
)

// A role is what a column's heading says that it holds. Of the roles that mean
// ranges, a later one is the stronger claim.
type role int

const (
	roleOther  role = iota
	roleText        // likely the row's text
	roleField       // likely the row's text, and never a row itself
	roleResult      // surely the row's text
	roleAside       // the row's text only if nothing else is
	roleIndex       // counts the rows
	roleWeight
	roleHigh
	roleMention // names dice among other words
	roleRange
	roleLow
	roleRoll
	roleDice
)

var roles = func() map[string]role {
	m := map[string]role{}
	for r, words := range map[role]string{
		roleText:   "mishap surge backfire event encounter negative positive",
		roleField:  "name description effect effects entry item",
		roleResult: "result results text outcome",
		roleAside:  "note notes comment comments source page tags img image rollon",
		roleIndex:  "# id no nr index row number",
		roleWeight: "weight weights chance odds probability frequency",
		roleLow:    "low lo min minimum from start lower",
		roleHigh:   "high hi max maximum to through end upper",
		roleRange:  "range ranges total",
		roleRoll:   "roll rolls die dice dieroll diceroll rolled",
	} {
		for word := range strings.FieldsSeq(words) {
			m[word] = r
		}
	}
	return m
}()

// cleanHeading removes decoration, and the "dice:" that Obsidian puts before a formula.
func cleanHeading(cell string) string {
	s := strings.Trim(strings.TrimSuffix(strings.TrimPrefix(cell, "[["), "]]"), " *_`\"")
	if len(s) > 5 && strings.EqualFold(s[:5], "dice:") {
		s, _, _ = strings.Cut(s[5:], "|")
	}
	return strings.TrimSpace(s)
}

// headingDice returns the dice that a heading names, and its other words.
func headingDice(cell string) (roll *dice.Expr, words string) {
	s := cleanHeading(cell)
	if len(s) > maxFormula {
		return nil, s
	}
	// The notation takes trailing words for a comment, but here they name the column.
	if !wordPattern().MatchString(s) && diePattern().MatchString(normalize(s)) {
		if roll, err := dice.Parse(s, dice.AsStored()); err == nil {
			return roll, ""
		}
	}
	folded := normalize(s)
	if at := mentionPattern().FindStringSubmatchIndex(folded); at != nil {
		if roll, err := dice.Parse(strings.ReplaceAll(folded[at[2]:at[3]], "w", "d"), dice.AsStored()); err == nil {
			return roll, folded[:at[2]] + folded[at[3]:]
		}
	}
	if before, after, ok := strings.Cut(folded, "%"); ok && (before+after == "" || wordRole(before+after) == roleRoll) || folded == "percentile" || folded == "d00" || folded == "1d00" {
		return dice.D(1, 100), ""
	}
	return nil, s
}

var (
	// A word that is no part of the dice notation.
	wordPattern = text.Pattern(`[#@]|(^|\s)[\[(]?\pL{2,}[\])]?(\s|$)|\s\(?\pL{3,}`)
	diePattern  = text.Pattern(`d[\d%f(]`)
	// "W" is the German for "d".
	mentionPattern = text.Pattern(`(?:^|[^\pL\d])((?:\d*[dw](?:%|\d+(?:[kd][hl]\d*)?\b)|\d+df\b)(?:\s*[-+*]\s*(?:\d*d)?\d+\b)*)`)
)

func wordRole(words string) role {
	word := text.Fold(strings.Map(func(r rune) rune {
		if strings.ContainsRune("()[].:%", r) {
			return -1
		}
		return r
	}, normalize(words)))
	if r, ok := roles[word]; ok {
		return r
	}
	// "Min roll" and "Range low" are one end of a range.
	for _, extra := range [...]string{"roll", "range"} {
		if r := roles[strings.TrimSuffix(strings.TrimPrefix(word, extra), extra)]; r == roleLow || r == roleHigh {
			return r
		}
	}
	return roleOther
}

func roleOf(cell string) role {
	if cell == "" || len(cell) > maxFormula {
		return roleOther
	}
	roll, words := headingDice(cell)
	r := wordRole(words)
	switch {
	case roll == nil || r == roleLow || r == roleHigh:
		return r
	case strings.Trim(words, " ()") == "" || r == roleRoll:
		return roleDice
	}
	return roleMention
}

// isHeading reports whether a cell is one of the usual names for a column.
func isHeading(cell string) bool {
	r := roleOf(cell)
	return r != roleOther && r != roleMention
}

func rolesOf(rec record) []role {
	all := make([]role, len(rec.cells))
	for i := range all {
		all[i] = roleOf(rec.cell(i))
	}
	return all
}

// textColumn chooses the column that gives each row its text: the one named
// for it, or else the first that holds words.
func textColumn(columns []string, rows []Row[Entry]) int {
	all := rolesOf(record{cells: columns})
	if i := slices.Index(all, roleResult); i >= 0 {
		return i
	}
	for i, r := range all {
		if r != roleAside && r != roleIndex && slices.ContainsFunc(rows, func(row Row[Entry]) bool {
			return row.Value.Cells[i] != "" && !isRange(row.Value.Cells[i])
		}) {
			return i
		}
	}
	return max(0, slices.IndexFunc(all, func(r role) bool { return r != roleIndex }))
}
