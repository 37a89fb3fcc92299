package scene

import (
	"cmp"
	"encoding/json"
	"reflect"

	"github.com/thaumkit/thaumkit/dice"
	"github.com/thaumkit/thaumkit/internal/rolls"
	"github.com/thaumkit/thaumkit/magic"
)

// checkDice refuses a spell or a casting with dice that some roll could make
// impossible. Only a new cast is checked, so a spell that is up in a save stays up.
// Dice that are likely a slip are refused too, in what the command itself wrote out.
func (st *step) checkDice(o *order) error {
	types := st.system.Types()
	return cmp.Or(
		checkDiceIn("spell", types.Spell, o.Spell), checkDiceIn("casting", types.Casting, o.Casting),
		st.checkSlips("spell", types.Spell, o.typed), st.checkSlips("casting", types.Casting, o.Casting))
}

// checkSlips refuses dice such as "4d6 drop lowest" in new input. In a log they stand as they were played.
func (st *step) checkSlips(field string, t reflect.Type, data json.RawMessage) error {
	if st.engine.replaying {
		return nil
	}
	if field, err := rolls.Slip(field, t, data); err != nil {
		return magic.Refuse(magic.Invalid, field, "", "%v", err)
	}
	return nil
}

func checkDiceIn(field string, t reflect.Type, data json.RawMessage) error {
	if err := rolls.CheckJSON(t, data, (*dice.Expr).Validate); err != nil {
		return magic.Refuse(magic.Invalid, field, "", "%v", err)
	}
	return nil
}
