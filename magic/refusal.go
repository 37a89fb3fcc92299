package magic

import (
	"errors"
	"fmt"
	"strings"

	"github.com/thaumkit/thaumkit/internal/keys"
)

// A Refusal says why something was not done. Nothing was rolled or spent.
// A spell that was cast and failed is an [Outcome], never a Refusal.
type Refusal struct {
	Code    Code   `json:"code"`
	Field   string `json:"field,omitempty"` // the input at fault, such as "casting.drawbacks"
	Problem string `json:"problem"`
	Remedy  string `json:"remedy,omitempty"`
}

// A Code sorts refusals for programs.
type Code string

// The codes of a [Refusal].
const (
	Invalid      Code = "invalid"      // a value that makes no sense, or a missing one
	Unknown      Code = "unknown"      // a word, key or name that is not known
	TooLarge     Code = "tooLarge"     // past a stated limit
	Unaffordable Code = "unaffordable" // a pool holds too little, or is missing
	Unable       Code = "unable"       // the rules do not let this creature do it
	OutOfReach   Code = "outOfReach"   // a target is too far, unseen or one too many
	Stale        Code = "stale"        // a Pause that belongs to another cast
)

// Refuse returns a [*Refusal] whose problem is formatted as by [fmt.Sprintf].
func Refuse(code Code, field, remedy, format string, args ...any) error {
	return &Refusal{Code: code, Field: field, Problem: fmt.Sprintf(format, args...), Remedy: remedy}
}

// RefuseIf returns an [Invalid] refusal if a rule is broken, and otherwise nil.
// To check several rules in order, pass their results to [cmp.Or].
func RefuseIf(broken bool, field, remedy, problem string) error {
	if !broken {
		return nil
	}
	return &Refusal{Code: Invalid, Field: field, Problem: problem, Remedy: remedy}
}

func (r *Refusal) Error() string {
	s := r.Problem
	if r.Field != "" {
		s = r.Field + ": " + s
	}
	if r.Remedy != "" {
		s += "; " + r.Remedy
	}
	return s
}

// asRefusal returns a copy of the refusal in err, or else makes one of it.
func asRefusal(err error) Refusal {
	if known := (*Refusal)(nil); errors.As(err, &known) {
		return *known
	}
	fault := &keys.Error{Problem: err.Error()}
	if errors.As(err, &fault); fault.Unknown {
		return Refusal{Code: Unknown, Problem: fault.Problem, Remedy: fault.Remedy}
	}
	return Refusal{Code: Invalid, Problem: fault.Problem, Remedy: fault.Remedy}
}

// under returns err as a refusal whose field lies under the given one.
func under(field string, err error) error {
	if err == nil {
		return nil
	}
	r := asRefusal(err)
	if field != "" && r.Field != "" && r.Field[0] != '[' {
		field += "."
	}
	r.Field = field + r.Field
	return &r
}

// outOf undoes under.
func outOf(field string, err error) error {
	if err == nil {
		return nil
	}
	r := asRefusal(err)
	if rest, ok := strings.CutPrefix(r.Field+".", field+"."); ok {
		r.Field = strings.TrimSuffix(rest, ".")
	}
	return &r
}
