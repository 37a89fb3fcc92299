package tables

import (
	"errors"
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/text"
)

// formulaToken cuts canonical notation into labels, variables, dice, words with their tests, and single signs.
var formulaToken = text.Pattern(`\[[^\]]*\]|@\{[^}]*\}|@[\pL\pM\d_.]+|d(?:\d+|\(\d+\)|F)|(?:!!?[op]?|[a-z]+)(?:[<>]?=-?)?\d*|.`)

// A bracket is one that is open in a formula.
type bracket struct {
	start    int
	rounds   bool // it is the argument of floor, ceil or round
	fraction bool // a division in it is not yet rounded
}

// foundryFormula spells roll as Foundry does. Foundry leaves fractions as they
// are, so the total and each count of dice are rounded down in so many words.
func foundryFormula(roll *dice.Expr) (string, error) {
	refused := errors.New("Foundry has no spelling for the dice " + strconv.Quote(roll.String()))
	var formula, sides, last string
	open := []bracket{{}}
	tokens := formulaToken().FindAllString(roll.String(), -1)
	for i := 0; i < len(tokens) && tokens[i] != " "; i++ { // a target or a comment is no part of the total
		token, inner := tokens[i], &open[len(open)-1]
		switch name := strings.TrimRight(token, "<>=-0123456789()"); {
		case token == "(" || token == "{":
			open = append(open, bracket{start: len(formula), rounds: last == "floor" || last == "ceil" || last == "round"})
		case token == ")" || token == "}":
			open, sides = open[:len(open)-1], ""
			if i+1 < len(tokens) && token == ")" && tokens[i+1][0] == 'd' && inner.fraction {
				formula, token = formula[:inner.start]+"(floor"+formula[inner.start:], "))"
			} else if inner.fraction && !inner.rounds {
				open[len(open)-1].fraction = true
			}
		case token == "/":
			inner.fraction = true
		case name == "d" || name == "dF":
			if sides = strings.Trim(token, "d()"); sides != "" {
				token = "d" + sides
			}
		default:
			var ok bool
			if token, ok = foundryModifier(name, token[len(name):], sides); !ok {
				return "", refused
			}
		}
		formula, last = formula+token, token
	}
	if open[0].fraction {
		formula = "floor(" + formula + ")"
	}
	// The dialect refuses what Foundry would read in a way of its own.
	if _, err := dice.Parse(formula, dice.Foundry); err != nil {
		return "", refused
	}
	return formula, nil
}

// foundryModifier spells a word and what follows it, on dice of so many sides.
func foundryModifier(name, test, sides string) (_ string, ok bool) {
	switch name {
	case "!", "!o":
		name = "x" + name[1:]
		if test == "" { // with no number, x runs into the next modifier
			test = strings.Replace(sides, "F", "1", 1)
		}
	case "ro":
		name = "r"
	case "f":
		name = "df"
	case "!!", "!p", "!!p", "crit", "fumble":
		return "", false
	}
	return name + test, name+test != "x" && !strings.Contains(test, "=-")
}
