package cli

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/thaumkit/thaumkit/systems"
)

// A shell is a command's view of the outside world.
type shell struct {
	games    systems.Set
	in       io.Reader
	out, err io.Writer
	json     bool
}

// typed reports whether standard input is a terminal.
func (sh *shell) typed() bool {
	file, _ := sh.in.(*os.File)
	return isTerminal(file)
}

// watched reports whether standard error is.
func (sh *shell) watched() bool {
	file, _ := sh.err.(*os.File)
	return isTerminal(file)
}

func isTerminal(file *os.File) bool {
	info, err := file.Stat() // nil gives an error
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// A usageError is a mistake in the command line rather than in what it names.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// readFile reads the named file, or standard input for "-".
func readFile[T any](sh *shell, name string, read func(io.Reader) (T, error)) (value T, err error) {
	if name == "-" {
		return read(sh.in)
	}
	file, err := os.Open(name)
	if err != nil {
		return value, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	return read(file)
}

// readNamed is readFile for one file among several, whose faults must say which.
func readNamed[T any](sh *shell, name string, read func(io.Reader) (T, error)) (T, error) {
	return readFile(sh, name, func(r io.Reader) (T, error) {
		value, err := read(r)
		if err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
		return value, err
	})
}

// listFlag declares a flag that may be repeated, and returns values.
func listFlag(flags *flag.FlagSet, values *[]string, name, usage string) *[]string {
	flags.Func(name, usage+"; repeat it for more", func(s string) error {
		*values = append(*values, s)
		return nil
	})
	return values
}

func printJSON[T any](sh *shell, value T) error {
	enc := json.NewEncoder(sh.out)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(value)
}
