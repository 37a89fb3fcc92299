package text

import (
	"regexp"
	"sync"
)

// Pattern returns a regular expression that is compiled on first use, so that
// a short-lived program pays only for those it needs.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
