package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic/forecast"
	"github.com/thaumkit/thaumkit/magic/text"
)

// A report is an answer that can be shown in every format.
type report interface {
	fmt.Stringer
	Markdown(budget int) string
	WriteCSV(io.Writer) error
	WriteSVG(io.Writer) error
}

// A reporter holds the flags of a command whose work may be long.
type reporter struct {
	csv, svg, markdown *bool
	budget             *int
}

func reportFlags(flags *flag.FlagSet) reporter {
	return reporter{
		csv: flags.Bool("csv", false, "print CSV"), svg: flags.Bool("svg", false, "print an SVG chart"), markdown: flags.Bool("markdown", false, "print Markdown"),
		budget: flags.Int("budget", dice.DefaultBudget, "give up on an exact answer past this much `work`"),
	}
}

// patience is how long work goes on before its progress is shown.
const patience = time.Second

// print does the work, showing its progress if standard error is a terminal, and prints the answer.
func (r reporter) print(sh *shell, work func(forecast.Options) (report, error)) error {
	formats := 0
	for _, chosen := range []bool{sh.json, *r.csv, *r.svg, *r.markdown} {
		if chosen {
			formats++
		}
	}
	if formats > 1 {
		return usagef("give only one of -json, -csv, -svg and -markdown")
	}
	start, watched, shown := time.Now(), sh.watched(), false
	answer, err := work(forecast.Options{Budget: *r.budget, Progress: func(done float64) {
		if watched && time.Since(start) > patience {
			shown = true
			fmt.Fprintf(sh.err, "\r%3.0f%% %-20s Ctrl-C stops", 100*done, text.Bar(done, 20))
		}
	}})
	if shown {
		fmt.Fprint(sh.err, "\r"+strings.Repeat(" ", 40)+"\r")
	}
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("stopped before the answer was ready")
	case err != nil:
	case sh.json:
		err = printJSON(sh, answer)
	case *r.csv:
		err = answer.WriteCSV(sh.out)
	case *r.svg:
		err = answer.WriteSVG(sh.out)
	case *r.markdown:
		_, err = fmt.Fprintln(sh.out, answer.Markdown(0))
	default:
		_, err = fmt.Fprintln(sh.out, answer)
	}
	return err
}
