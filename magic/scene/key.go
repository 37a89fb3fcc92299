package scene

import (
	"encoding/binary"
	"math"

	"github.com/thaumkit/thaumkit/magic"
	"github.com/thaumkit/thaumkit/magic/space"
)

// AppendKey appends bytes that are the same for two tables with one setup only
// if they would play alike from here on. They suit the key of a map, and are not for storing.
func (t Table) AppendKey(b []byte) []byte {
	if t.engine == nil {
		return b
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	now := &t.engine.table
	k := key(b).text(now.Turn).flags(now.Over, now.Led)
	k = rare(k, len(now.Doors) > 0, now.Doors)
	k = rare(k, len(now.Drawn) > 0, now.Drawn)
	k = rare(k, now.Pending != nil, now.Pending)
	for _, s := range now.Seats {
		k = k.seat(s, now.Round)
	}
	return k
}

// A key is a table's canonical encoding.
type key []byte

func (k key) int(n int) key { return binary.AppendVarint(k, int64(n)) }

func (k key) float(x float64) key { return binary.AppendUvarint(k, math.Float64bits(x)) }

func (k key) text(s string) key { return append(k.int(len(s)), s...) }

func (k key) bytes(b []byte) key { return append(k.int(len(b)), b...) }

func (k key) texts(all []string) key {
	k = k.int(len(all))
	for _, s := range all {
		k = k.text(s)
	}
	return k
}

func (k key) flags(all ...bool) key {
	n := 0
	for _, set := range all {
		if n <<= 1; set {
			n++
		}
	}
	return k.int(n)
}

func (k key) timer(t magic.Timer) key { return k.int(t.Turns).text(string(t.At)).text(t.Of) }

func (k key) length(l space.Length) key { return k.float(l.N).text(string(l.Unit)) }

func (k key) point(p *space.Point) key {
	if p == nil {
		return k.int(0)
	}
	return k.int(1).float(p.X).float(p.Y).float(p.Z)
}

// rare adds a field that a forecast seldom sets, so it need not be quick.
func rare[T any](k key, set bool, field T) key {
	if !set {
		return k.int(0)
	}
	return k.bytes(magic.JSON(field))
}

// seat leaves out Since, and Unplaced, which waits for a game master and bears on nothing until then.
func (k key) seat(s *seat, round int) key {
	k = k.text(s.Name).bytes(s.Sheet).int(s.Initiative).text(s.Side).text(s.Owner).float(s.Size).float(s.Height)
	k = k.flags(s.Hidden, s.Acted == round, s.Gone, s.Done)
	k = k.point(s.At)
	k = rare(k, len(s.Answers) > 0, s.Answers)
	k = key(s.State.AppendKey(k)).int(len(s.Spells))
	for i := range s.Spells {
		k = k.spell(&s.Spells[i])
	}
	return k
}

func (k key) spell(sp *spell) key {
	k = k.int(sp.ID).bytes(sp.Spell).bytes(sp.Casting).mishap(sp.Mishap).timer(sp.Fuse).timer(sp.Limit).length(sp.Fades).text(string(sp.Rule))
	k = k.flags(sp.Waits, sp.Lapsed, sp.WhileEffects, sp.Follows, sp.Apart, sp.Staying).zone(&sp.Zone).texts(sp.Inside).texts(sp.Struck)
	k = rare(k, sp.Finish != nil, sp.Finish)
	k = k.point(sp.At)
	k = rare(k, sp.Area != nil, sp.Area)
	return rare(k, len(sp.Shed) > 0, sp.Shed)
}

func (k key) zone(z *magic.Zone) key {
	k = k.flags(z.Enter, z.StartInside, z.StayInside, z.EndInside, z.Move, z.Overtake, z.CasterTurnEnd, z.OncePerRound, z.OncePerTurn, z.Leave)
	return k.length(z.Near)
}

func (k key) mishap(m *mishapPart) key {
	if m == nil {
		return k.int(0)
	}
	if m.raw == nil {
		m.raw = magic.JSON(m)
	}
	return k.bytes(m.raw)
}
