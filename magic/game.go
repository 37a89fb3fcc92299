package magic

import (
	"encoding/json"
	"reflect"
	"sync"

	"github.com/thaumkit/thaumkit/internal/keys"
	"github.com/thaumkit/thaumkit/magic/space"
)

// Rules is the entry point of a game whose sheets are C, whose spells are S,
// and whose choices for one cast are K. Its value holds the house rules, and
// its zero value is the book. It checks all that it is given; see [Clean].
type Rules[C, S, K any] interface {
	// Creature puts a sheet under these rules, to be a target or to join a scene.
	Creature(sheet C) (Creature, error)
	// Plan makes one spell ready for one caster.
	Plan(caster C, spell S, casting K) (Plan, error)
}

// A Game describes a game in its own Go types. [Game.System] turns it into the
// form that requests, scenes and servers use. The four types must survive a
// trip through JSON. Only Name is required.
type Game[R Rules[C, S, K], C, S, K any] struct {
	About

	Rules R // the house rules to start from; the zero value is the book

	Spells    []S             // the catalog
	Describe  func(S) Listing // names a spell; required for a catalog
	Families  []Listing       // describes the families that Describe names
	Templates []Template[C]   // ready-made sheets; the first is a caster

	// Load, if set, fills in Spells, Families and Templates when they are first
	// needed. A program that serves several games then pays only for those it plays.
	Load func(*Game[R, C, S, K])

	// Import reads a sheet in another program's JSON, wherever a sheet is taken.
	// It returns false for any other, which is then read as the game's own.
	Import func(data []byte) (sheet C, ok bool, err error)

	// Vet refuses a new spell that nobody could cast, so that a file's fault is told with its row.
	Vet func(spell S) error

	// Vary lists other ways to cast the same spell, for comparing. It need not
	// leave out those that the rules would refuse.
	Vary func(rules R, caster C, spell S, casting K) []Candidate[S, K]

	// Reactions lists the casts with which a sheet might react, given the catalog
	// with any spells that the table has added. Each is offered under its Name.
	// It need not leave out those that the rules would refuse.
	Reactions func(rules R, sheet C, catalog []S) []Candidate[S, K]
}

// About is what a host needs to know of a game besides its spells.
type About struct {
	Name  string `json:"name"`  // in requests, such as "uesrpg"
	Title string `json:"title"` // for people
	// Cell is the width of a grid cell where no map gives one; 5 ft if 0.
	Cell    space.Length `json:"cell,omitzero"`
	Choices []Choice     `json:"choices,omitempty"`
	Actions []Listing    `json:"actions,omitempty"` // what its creatures take as a [Doing] moment
	Rests   []Rest       `json:"rests,omitempty"`   // what they take as a [Resting] moment
	// DamageTags lists the [Loss.Tags] that a game master may give. A scene refuses
	// any other, unless the list is nil.
	DamageTags []string `json:"damageTags,omitzero"`
	// TakesMishaps says whether [System.WithMishaps] applies. [Game.System] sets it
	// if the game's house rules have the key "mishaps".
	TakesMishaps bool `json:"takesMishaps,omitempty"`
}

// A Listing is one entry in a menu of spells, sheets or actions.
type Listing struct {
	Name     string          `json:"name"`
	Text     string          `json:"text,omitempty"`
	Homebrew bool            `json:"homebrew,omitempty"` // it is not from the game's book
	Added    bool            `json:"added,omitempty"`    // it came from [System.WithSpells] or [System.WithSheets]
	Data     json.RawMessage `json:"data,omitempty"`     // the spell or the sheet; a System fills it in
	NoNumber bool            `json:"noNumber,omitempty"` // it is an action that takes none, so a scene refuses one

	// Family names the spell of which this is one level or type, if it has several.
	Family  string    `json:"family,omitempty"`
	Members []Listing `json:"members,omitempty"` // of a family, in [System.Families]
}

// A Rest is a way to recover.
type Rest struct {
	Name  string `json:"name"`
	Turns int    `json:"turns"` // how long it takes
}

// A Template is a ready-made sheet.
type Template[C any] struct {
	Name, Text string
	Sheet      C
}

// A Candidate is a cast that [Game.Vary] or [Game.Reactions] suggests. A host gets
// each that the rules allow as a [Variation].
type Candidate[S, K any] struct {
	Name    string
	Spell   S
	Casting K
}

// System returns the game under its book rules, with its types behind JSON.
func (g Game[R, C, S, K]) System() System {
	g.TakesMishaps = keys.Of(reflect.TypeFor[R]()).Index("mishaps") >= 0
	load := sync.OnceValue(func() game {
		book := &typed[R, C, S, K]{rules: g.Rules, Game: g}
		if g.Load != nil {
			g.Load(&book.Game)
		}
		book.spellNames = book.names(book.Spells)
		return book
	})
	if g.Load == nil {
		load()
	}
	return System{About: g.About, game: load}
}
