package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/scene"
	"github.com/thaumkit/thaumkit/magic/space"
	"github.com/thaumkit/thaumkit/magic/text"
	"github.com/thaumkit/thaumkit/systems"
)

// A draft is a command on its way from a line's arguments.
type draft struct {
	*sitting
	verb   verb
	system magic.System
	form   systems.Form
	values []systems.FormValue
}

// usual holds the key whose own keys a command takes with no prefix.
var usual = map[string]string{"join": "sheet.", "cast": "casting.", "setup": "rules."}

// setupKeys are typed for keys whose names in JSON are those of old logs.
var setupKeys = map[string]string{"spells": "addSpells", "sheets": "addSheets", "replacespells": "spells"}

// entry turns a verb's arguments into a command.
func (s *sitting) entry(v verb, args []argument) (entry scene.Entry, err error) {
	d := draft{sitting: s, verb: v}
	if d.system, err = s.scene.System(); err != nil {
		return entry, err
	}
	d.form = formFor(v.command, d.system.Types())
	if args, err = v.named(args); err != nil {
		return entry, err
	}
	var outer []systems.FormValue
	for _, arg := range args {
		if strings.EqualFold(arg.key, "faces") {
			outer = append(outer, systems.FormValue{Name: "faces", Value: strings.Trim(arg.value, `"`)})
		} else if err := d.add(arg); err != nil {
			return entry, err
		}
	}
	d.assumeSheet()
	data, err := d.base()
	if err == nil {
		data, err = d.form.Set(data, d.values...)
	}
	if err == nil {
		data, err = systems.FormOf("", entry.Shape()).Set(magic.JSON(map[string]json.RawMessage{v.command: data}), outer...)
	}
	if err == nil {
		err = json.Unmarshal(data, &entry)
	}
	return entry, err
}

// formFor returns a command's form, with the game's types behind the keys that hold its JSON.
func formFor(command string, types magic.Types) systems.Form {
	var t reflect.Type
	for field := range (scene.Entry{}).Shape().Fields() {
		if strings.EqualFold(field.Name, command) {
			t = field.Type.Elem()
		}
	}
	form := systems.FormOf(command, t)
	for _, own := range []struct {
		key string
		t   reflect.Type
	}{{"sheet", types.Caster}, {"spell", types.Spell}, {"casting", types.Casting}, {"rules", types.Rules}} {
		if o, err := form.Option(own.key); err == nil && o.Type == reflect.TypeFor[json.RawMessage]() {
			form = form.With(own.key, own.t)
		}
	}
	return form
}

// named gives each plain argument its key.
func (v verb) named(args []argument) (named []argument, err error) {
	keys, rest := v.keys, []json.RawMessage(nil)
	for _, arg := range args {
		switch {
		case arg.key != "":
			named = append(named, arg)
		case len(keys) == 0:
			return nil, fmt.Errorf("%s is one word too many; put quotes around a name that has spaces", arg.value)
		case strings.HasSuffix(keys[0], "..."):
			word, _ := unquote(arg.value)
			rest = append(rest, magic.JSON(word))
		default:
			named, keys = append(named, argument{keys[0], arg.value}), keys[1:]
		}
	}
	if rest != nil {
		named = append(named, argument{strings.TrimSuffix(keys[0], "..."), string(magic.JSON(rest))})
	}
	if v.command == "passTime" {
		return inRounds(named)
	}
	return named, nil
}

var turnsIn = map[string]int{"round": 1, "minute": magic.Minute, "hour": magic.Hour, "day": magic.Day}

// inRounds folds the unit of "pass 2 hours" into its number.
func inRounds(args []argument) ([]argument, error) {
	at := func(key string) int {
		return slices.IndexFunc(args, func(a argument) bool { return strings.EqualFold(a.key, key) })
	}
	unit, rounds := at("unit"), at("rounds")
	if unit < 0 || rounds < 0 {
		return args, nil
	}
	n, err := strconv.Atoi(args[rounds].value)
	turns := turnsIn[strings.TrimSuffix(strings.ToLower(strings.Trim(args[unit].value, `"`)), "s")]
	if err != nil || turns == 0 || n < 1 || n > scene.MaxRounds/turns {
		return nil, errors.New("pass up to 400 days, as a number and one of " + text.Or(slices.Sorted(maps.Keys(turnsIn))))
	}
	args[rounds].value = strconv.Itoa(n * turns)
	return slices.Delete(args, unit, unit+1), nil
}

func unquote(value string) (word string, quoted bool) {
	if strings.HasPrefix(value, `"`) && json.Unmarshal([]byte(value), &word) == nil {
		return word, true
	}
	return value, false
}

// option finds a key. Only the usual keys go without their prefix, or "adjust A
// health=3" could pass for a pool and change the sheet.
func (d *draft) option(key string) (systems.FormOption, error) {
	if d.verb.command == "setup" {
		key = cmp.Or(setupKeys[strings.ToLower(key)], key)
	}
	o, err := d.form.Option(key)
	first, _, dotted := strings.Cut(o.Name, ".")
	if err == nil && (!dotted || first+"." == usual[d.verb.command] || strings.HasPrefix(strings.ToLower(key), strings.ToLower(first))) {
		return o, nil
	}
	if prefix, ok := usual[d.verb.command]; ok {
		if inner, err := d.form.Option(prefix + key); err == nil {
			return inner, nil
		}
	}
	if err == nil {
		err = fmt.Errorf("%s is not a key of %s; write %s if that is what you mean", key, d.verb.word, o.Name)
	}
	return o, err
}

func (d *draft) add(arg argument) error {
	o, err := d.option(arg.key)
	if err != nil {
		return err
	}
	value, quoted := unquote(arg.value)
	var point []float64
	switch choice, answers := strings.CutPrefix(o.Name, "answers."); {
	case answers && o.Type.Kind() == reflect.Map && !strings.HasPrefix(value, "{"):
		return fmt.Errorf("%s=%s needs both who answers and the choice; write answers.ACTOR.%s=%[2]s", arg.key, value, d.choice(choice))
	case o.Type == reflect.TypeFor[space.Point]() && json.Unmarshal([]byte("["+value+"]"), &point) == nil && (len(point) == 2 || len(point) == 3):
		value = string(magic.JSON(space.Point{X: point[0], Y: point[1], Z: append(point, 0)[2]}))
	case o.Type == reflect.TypeFor[[]string]() && quoted && !strings.HasPrefix(o.Name, "sheet.") && !strings.HasPrefix(o.Name, "spell."):
		value = "[" + arg.value + "]" // one name, whatever it holds; a sheet's or a spell's list is parted as in a cell
	case d.verb.command == "setup" && value != "" && value != "null" && !strings.Contains(value, "\n") && !strings.ContainsAny(arg.value[:1], "[{"):
		value, err = d.file(o, value)
	}
	d.values = append(d.values, systems.FormValue{Name: o.Name, Value: value})
	return err
}

// choice returns a word if it names one of the game's choices, and otherwise a placeholder.
func (d *draft) choice(word string) string {
	if slices.ContainsFunc(d.system.Choices, func(c magic.Choice) bool { return strings.EqualFold(c.Name, word) }) {
		return word
	}
	return "CHOICE"
}

// file returns what the named file holds if the option takes one, and otherwise the name.
func (d *draft) file(o systems.FormOption, name string) (string, error) {
	var read func(io.Reader) (json.RawMessage, error)
	switch {
	case o.Name == "addSpells", o.Name == "spells":
		read = d.system.ReadSpells
	case o.Name == "addSheets":
		read = d.system.ReadSheets
	case o.Name == "map":
		read = func(r io.Reader) (json.RawMessage, error) {
			m, err := readMap(r)
			return magic.JSON(m), err
		}
	case o.Type.Kind() == reflect.Struct && strings.Contains(strings.ToLower(o.Name), "mishaps"):
		read = func(r io.Reader) (json.RawMessage, error) { return readScript(r) }
	default:
		return name, nil
	}
	data, err := readNamed(d.sh, name, read)
	return string(data), err
}

// assumeSheet lets "join Ria" stand for "join Ria Ria", if that is a template and no sheet is typed.
func (d *draft) assumeSheet() {
	i := d.place("name")
	if d.verb.command != "join" || i < 0 || slices.ContainsFunc(d.values, func(v systems.FormValue) bool { return strings.HasPrefix(v.Name, "sheet") }) {
		return
	}
	if _, err := d.system.Creature(magic.JSON(d.values[i].Value)); err == nil {
		d.values = append(d.values, systems.FormValue{Name: "sheet", Value: d.values[i].Value})
	}
}

// base returns the command that the values are set in. Keys inside a sheet or a
// spell change the one that is named, or else the actor's own sheet or a blank one.
func (d *draft) base() (json.RawMessage, error) {
	base := map[string]json.RawMessage{}
	for _, key := range []string{"sheet", "spell"} {
		if !slices.ContainsFunc(d.values, func(v systems.FormValue) bool { return strings.HasPrefix(v.Name, key+".") }) {
			continue
		}
		var start json.RawMessage
		if i := d.place(key); i >= 0 {
			if start = json.RawMessage(d.values[i].Value); !strings.HasPrefix(d.values[i].Value, "{") {
				start = magic.JSON(d.values[i].Value)
			}
			d.values = slices.Delete(d.values, i, i+1)
		} else if i := d.place("actor"); i >= 0 && key == "sheet" {
			actor, err := d.scene.Master().Actor(d.values[i].Value)
			if err != nil {
				return nil, err
			}
			start = actor.Sheet
		}
		order := magic.Order{Caster: magic.JSON(magic.Blank)}
		if key == "spell" {
			order.Spell = start
		} else if start != nil {
			order.Caster = start
		}
		order, err := d.system.Expand(order)
		if err != nil {
			return nil, err
		}
		base[key] = map[string]json.RawMessage{"sheet": order.Caster, "spell": order.Spell}[key]
	}
	if rules := d.rulesInPart(); len(rules) > 0 {
		base["rules"] = magic.JSON(rules)
	}
	return magic.JSON(base), nil
}

// rulesInPart returns the house rules of which only a part is typed, such as one
// school's mishap table. A setup replaces a rule whole, so the rest must go with it.
func (d *draft) rulesInPart() (rules map[string]json.RawMessage) {
	if d.verb.command != "setup" || json.Unmarshal(d.system.Rules(), &rules) != nil {
		return nil
	}
	maps.DeleteFunc(rules, func(key string, _ json.RawMessage) bool {
		return !slices.ContainsFunc(d.values, func(v systems.FormValue) bool { return strings.HasPrefix(v.Name, "rules."+key+".") })
	})
	return rules
}

func (d *draft) place(name string) int {
	return slices.IndexFunc(d.values, func(v systems.FormValue) bool { return v.Name == name })
}
