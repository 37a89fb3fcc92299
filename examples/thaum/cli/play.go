package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
	"github.com/thaumkit/thaumkit/magic/text"
)

// A sitting is one run of "thaum play".
type sitting struct {
	sh    *shell
	scene *scene.Scene
	save  string // the file that keeps the scene, if any
	log   string
	asks  bool // somebody is there to answer choices
}

func playCommand(flags *flag.FlagSet) action {
	var (
		s       sitting
		options scene.Options
	)
	seedFlag(flags, &options.Dice)
	demo := flags.Bool("demo", false, "play the game's sample encounter")
	flags.StringVar(&s.save, "save", "", "keep the scene in this `file`, and go on from it if it exists")
	flags.StringVar(&s.log, "log", "", "add each command to this `file`, which plays back as a script")
	own := ownFlags(flags)
	ground := flags.String("map", "", "play on this Universal VTT `file`")
	return func(ctx context.Context, sh *shell, args []string) error {
		if len(args) < 1 || len(args) > 2 || *demo && len(args) > 1 {
			return usagef("give a game, and then a script or -demo; with neither, commands come from standard input")
		}
		system, err := sh.games.Find(args[0])
		if err != nil {
			return err
		}
		if *demo && options.Dice == nil {
			options.Dice = dice.New(1)
		}
		s.sh = sh
		unlock, err := s.lock()
		if err != nil {
			return err
		}
		defer unlock()
		if err := s.open(system, options, *ground); err != nil {
			return err
		}
		if err := own.setUp(&s); err != nil {
			return err
		}
		var script []byte
		switch {
		case *demo:
			script, err = sh.sample(system.Name, ".txt")
		case len(args) == 1 && sh.typed():
			return s.converse(ctx)
		default:
			script, err = readFile(sh, append(args, "-")[1], readScript)
		}
		if err != nil {
			return err
		}
		return s.follow(ctx, string(script))
	}
}

func readScript(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, scene.MaxSave+1))
	if err == nil && len(data) > scene.MaxSave {
		err = fmt.Errorf("the file is larger than %d MB", scene.MaxSave>>20)
	}
	if err != nil {
		return nil, err
	}
	return text.Decode(data)
}

// follow plays a script, and stops at the first line that fails.
func (s *sitting) follow(ctx context.Context, script string) error {
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(script), "\n") {
		if line = strings.TrimSpace(line); line != "" && !s.sh.json {
			fmt.Fprintf(s.sh.out, "> %s\n", text.Plain(text.Clip(line, 200)))
		}
		if err := s.line(ctx, line); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return nil
}

// converse takes commands from a person, who can try again after a mistake.
func (s *sitting) converse(ctx context.Context) error {
	s.asks = true
	fmt.Fprintln(s.sh.out, `Type "help" for the commands, and "quit" to stop.`)
	lines := bufio.NewScanner(s.sh.in)
	lines.Buffer(nil, magic.MaxJSON)
	for fmt.Fprint(s.sh.out, "> "); lines.Scan() && ctx.Err() == nil; fmt.Fprint(s.sh.out, "> ") {
		if err := s.line(ctx, lines.Text()); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			fmt.Fprintln(s.sh.err, text.Plain(err.Error()))
		}
	}
	return lines.Err()
}

func (s *sitting) line(ctx context.Context, line string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var entry scene.Entry
	if strings.HasPrefix(strings.TrimSpace(line), "{") {
		if err := entry.UnmarshalJSON([]byte(line)); err != nil {
			return err
		}
		return s.do(entry)
	}
	args, err := split(typedQuotes.Replace(line))
	if err != nil || len(args) == 0 {
		return err
	}
	words := []string{"show", "odds", "advise", "help", "quit"}
	for _, v := range verbs {
		words = append(words, v.word)
	}
	i, err := magic.Match("command", args[0].key+args[0].value, words)
	if err != nil {
		return err
	}
	word := words[i]
	switch word {
	case "show":
		return s.show()
	case "advise":
		return s.advise(ctx)
	case "help":
		return s.help()
	case "quit":
		return io.EOF
	case "odds":
		word = "cast"
	}
	if entry, err = s.entry(verbs[slices.IndexFunc(verbs, func(v verb) bool { return v.word == word })], args[1:]); err != nil {
		return err
	}
	if cast, ok := entry.Command.(scene.Cast); ok {
		if words[i] == "odds" {
			return s.odds(ctx, cast)
		}
		cast.Ask = cast.Ask || s.asks
		entry.Command = cast
	} else if damage, ok := entry.Command.(scene.Damage); ok && s.asks {
		damage.Ask = true
		entry.Command = damage
	}
	return s.do(entry)
}

func (s *sitting) do(entry scene.Entry) error {
	report, err := s.scene.Do(entry.Command, entry.Faces...)
	if err != nil {
		return err
	}
	if err := s.keep(entry); err != nil {
		return err
	}
	return say(s.sh, report, report.String())
}

// say prints a value as one line of JSON, or else as the text given.
func say[T any](sh *shell, value T, words string) error {
	if sh.json {
		return json.NewEncoder(sh.out).Encode(value)
	}
	_, err := fmt.Fprintln(sh.out, strings.TrimRight(words, "\n"))
	return err
}

func (s *sitting) odds(ctx context.Context, cast scene.Cast) error {
	ready, err := s.scene.Preview(cast)
	if err != nil {
		return err
	}
	odds, err := ready.Plan.Odds(ctx, ready.State, ready.Targets...)
	if err != nil {
		return err
	}
	return say(s.sh, odds, fmt.Sprintf("%v\n%v", ready.Plan.Explain(ready.State, ready.Targets...), odds))
}

func (s *sitting) advise(ctx context.Context) error {
	advice, err := s.scene.Advise(ctx)
	if err != nil {
		return err
	}
	var b strings.Builder
	for _, a := range advice {
		fmt.Fprintf(&b, "If %s:\n%v\n", text.Plain(a.Option), a.Odds)
	}
	return say(s.sh, advice, b.String())
}

func (s *sitting) show() error {
	view := s.scene.View()
	return say(s.sh, view, view.String())
}

func (s *sitting) help() error {
	system, err := s.scene.System()
	if err != nil {
		return err
	}
	var b bytes.Buffer
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, v := range verbs {
		fmt.Fprintf(table, "%s\t%s\n", v.word, strings.ToUpper(strings.Join(v.keys, " ")))
	}
	fmt.Fprint(table, "odds\tlike cast, but only gives the odds\nadvise\tthe odds of each answer to a question\nshow\tthe actors and their spells\n")
	_ = table.Flush() // a Buffer takes every write
	fmt.Fprint(&b, "\nAdd any other key as key=value: at=3.5,4.5 initiative=12 casting.extraDice=2 faces=1,4,5\n")
	fmt.Fprint(&b, "Typed numbers start from a blank sheet, or from the one named: join Rat health=3\n")
	fmt.Fprint(&b, "Setup reads files: spells=FILE sheets=FILE mishaps=FILE map=FILE removeSpells=NAME clearMishaps=yes\n")
	for _, menu := range []struct {
		title   string
		entries []magic.Listing
	}{{"Sheets", system.Templates()}, {"Actions", system.Actions}} {
		for i, entry := range menu.entries {
			if i == 0 {
				fmt.Fprintf(&b, "\n%s:", menu.title)
			}
			fmt.Fprintf(&b, " %q", entry.Name)
		}
	}
	if len(system.DamageTags) > 0 {
		fmt.Fprintf(&b, "\nDamage tags: %s", strings.Join(system.DamageTags, ", "))
	}
	fmt.Fprintf(&b, "\nSpells: see \"thaum spells %s\"", system.Name)
	return say(s.sh, b.String(), b.String())
}
