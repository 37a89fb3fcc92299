package srd_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/thaumkit/thaumkit/internal/gametest"
	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/magictest"
	"github.com/thaumkit/thaumkit/systems/srd"
)

// master is a sheet that can cast all that its class has.
func master(class srd.Class) srd.Caster {
	return srd.Caster{Class: class, Level: 17, HitPoints: 60, Intelligence: 16, Wisdom: 16, Charisma: 16}
}

// The templates lack some classes, and the highest slots.
func TestCatalogConforms(t *testing.T) {
	type named struct {
		srd.Caster
		Name string `json:"name"`
	}
	var sheets []named
	for _, spell := range srd.Spells() {
		if class := spell.Classes[0]; !slices.ContainsFunc(sheets, func(s named) bool { return s.Class == class }) {
			sheets = append(sheets, named{master(class), "Master " + string(class)})
		}
	}
	gametest.Conforms(t, must(srd.System().WithSheets(bytes.NewReader(magic.JSON(sheets)))))
}

// A catalog is cast with no options. These are the spells that can act as they are cast, or again in a fight.
func TestCatalogConformsWithOptions(t *testing.T) {
	weak := srd.Caster{HitPoints: 20, ArmorClass: 14}
	for i, spell := range srd.Spells() {
		if testing.Short() && i%16 != 0 {
			continue
		}
		caster := master(spell.Classes[0])
		if plan, err := (srd.Rules{}).Plan(caster, spell, srd.Casting{AtOnce: true}); err == nil {
			c := magictest.Case{Name: spell.Name, Plan: plan, State: caster.Fresh()}
			if !c.Plan.Area.Covers().Self {
				c.Targets = []magic.Target{foe(weak)}
			}
			magictest.Run(t, c)
		}
		if _, err := (srd.Rules{}).Plan(caster, spell, srd.Casting{Reuse: true}); err == nil {
			if err := magictest.CheckSpell(srd.System(), magic.OrderOf(caster, spell.Name, srd.Casting{Reuse: true}), magic.JSON(weak)); err != nil {
				t.Errorf("%s: %v", spell.Name, err)
			}
		}
	}
}
