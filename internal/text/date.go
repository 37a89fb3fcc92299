package text

import "strings"

const month = `(jan|feb|f[eé]v|m[aä]r|mrz|apr|a[bv]r|ma[iy]|jun|jul|jui|aug|ago|ao[uû]|se[pt]|o[ck]t|nov|d[eé][cz]|dic|ene|gen)\pL{0,6}\.?`

var datePattern = Pattern(`(?i)^(\d{1,2}[-./ ]+` + month + `([-./ ]+\d{2,4})?|` + month + `[-./ ]+\d{1,4}(,? \d{4})?|` +
	`\d{1,4}[-./]\d{1,2}[-./]\d{1,4}([ t][\d: apmz]+)?|\d{1,2}/\d{1,4}|\d{1,2}月\d{1,2}日)$`)

// IsDate reports whether a cell is a date, which is what a spreadsheet makes of "1-6" or "1/2".
func IsDate(cell string) bool {
	return len(cell) < 32 && strings.ContainsAny(cell, "0123456789") && datePattern().MatchString(cell)
}
