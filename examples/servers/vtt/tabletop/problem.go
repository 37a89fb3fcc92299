package tabletop

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/examples/servers/hosting"
	"github.com/thaumkit/thaumkit/examples/servers/store"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
)

const problemType = "application/problem+json"

// The codes that the server adds to the library's.
const (
	unauthorized magic.Code = "unauthorized"
	busy         magic.Code = "busy"
	timeout      magic.Code = "timeout"
	internal     magic.Code = "internal"
)

// A problem is a refusal in the form of RFC 9457.
type problem struct {
	Title  string     `json:"title"`
	Status int        `json:"status"`
	Detail string     `json:"detail" doc:"What is wrong"`
	Code   magic.Code `json:"code" doc:"The kind of refusal, such as invalid, unaffordable, outOfReach or forbidden"`
	Field  string     `json:"field,omitempty" doc:"The input at fault, such as casting.drawbacks"`
	Remedy string     `json:"remedy,omitempty" doc:"What to do about it"`

	Position int      `json:"position,omitempty" doc:"In dice notation, the character at fault, counted from 1"`
	Try      []string `json:"try,omitempty" doc:"Dice expressions that may have been meant"`
}

func refuse(status int, code magic.Code, field, remedy, detail string) *problem {
	return &problem{Title: http.StatusText(status), Status: status, Code: code, Field: field, Remedy: remedy, Detail: detail}
}

func (p *problem) Error() string           { return p.Detail }
func (p *problem) GetStatus() int          { return p.Status }
func (*problem) ContentType(string) string { return problemType }

func (p *problem) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", problemType)
	if p.Status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // it fails only if the client has gone
}

// asProblem gives the library's refusals their statuses. Any other error is
// the server's own: it is logged, and the client learns nothing of it.
func asProblem(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if r, ok := errors.AsType[*magic.Refusal](err); ok {
		status := http.StatusUnprocessableEntity
		switch r.Code {
		case scene.Forbidden:
			status = http.StatusForbidden
		case magic.Stale:
			status = http.StatusConflict
		}
		return refuse(status, r.Code, r.Field, r.Remedy, inPlainWords(r.Problem))
	}
	if d, ok := errors.AsType[*dice.Error](err); ok {
		p := refuse(http.StatusUnprocessableEntity, magic.Code(d.Code), "", "", d.Message)
		if d.Code == dice.ErrFaces {
			p.Field = "faces"
		} else if d.Position > 0 {
			p.Field = "expr"
		}
		if p.Position, p.Try = d.Position, d.Try; len(d.Try) > 0 {
			p.Remedy = "try " + d.Try[0]
		}
		return p
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return refuse(http.StatusServiceUnavailable, timeout, "", "ask for less, or try again", "it took too long")
	case errors.Is(err, hosting.ErrOwnRequests), errors.Is(err, hosting.ErrCrowded):
		return refuse(http.StatusTooManyRequests, busy, "", "try again shortly", "too many calls are under way")
	case errors.Is(err, store.ErrBusy):
		return refuse(http.StatusServiceUnavailable, busy, "", "try again shortly", "others keep changing the scene")
	}
	slog.Error("a call failed", "error", err)
	return refuse(http.StatusInternalServerError, internal, "", "try again with the same Idempotency-Key", "the server failed")
}

// decoderWords match what Go's decoders say of a damaged file.
var decoderWords = []struct {
	said  *regexp.Regexp
	plain string
}{
	{regexp.MustCompile(`json: cannot unmarshal .* into Go struct field \S*?(\w+) of type .*`), `"$1" has the wrong kind of value`},
	{regexp.MustCompile(`json: invalid number literal.*`), "it has text where a number belongs"},
	{regexp.MustCompile(`json: unknown field`), "it has the unknown key"},
	{regexp.MustCompile(`json: cannot unmarshal .*`), "its JSON has the wrong shape"},
	{regexp.MustCompile(`unexpected end of JSON input|unexpected EOF`), "it is cut short"},
	{regexp.MustCompile(`invalid character ('.+?') (looking|after|in) .*`), "it is not well-formed JSON, at a $1"},
	{regexp.MustCompile(`illegal base64 data.*`), "some of its data is damaged"},
}

// initials matches the name of a file's format where a table's fault starts. The page would write it "Csv".
var initials = regexp.MustCompile(`^(csv|tsv|html)\b`)

func inPlainWords(message string) string {
	message = initials.ReplaceAllStringFunc(message, strings.ToUpper)
	for _, words := range decoderWords {
		message = words.said.ReplaceAllString(message, words.plain)
	}
	return message
}

// invalid blames a field for an error from a package that has no refusals of its own.
func invalid(field, remedy string, err error) error {
	return magic.Refuse(magic.Invalid, field, remedy, "%v", err)
}

// useProblems makes huma's own refusals, such as that of a large body, look like the library's.
var useProblems = sync.OnceFunc(func() {
	huma.NewError = func(status int, message string, causes ...error) huma.StatusError {
		p := refuse(status, magic.Invalid, "", "see /openapi.json", message)
		switch status {
		case http.StatusRequestEntityTooLarge:
			p.Code, p.Remedy = magic.TooLarge, "send less"
		case http.StatusRequestTimeout:
			p.Code, p.Remedy = timeout, "try again"
		}
		if detail, ok := errors.AsType[*huma.ErrorDetail](errors.Join(causes...)); ok {
			p.Field, p.Detail = detail.Location, detail.Message
		}
		return p
	}
})
