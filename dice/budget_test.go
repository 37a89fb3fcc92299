package dice

import (
	"errors"
	"hash/crc32"
	"testing"
)

// The checksums are of the first release's answers. Never regenerate them.
func TestReleasedDistributionsAreKept(t *testing.T) {
	for _, c := range []struct {
		text   string
		sum    uint32
		reason string
	}{
		{"(1d6!)d6", 0x5e9c5e5e, "many counts are added one die at a time"},
		{"(1d4!)d10!o", 0x0b1a3e87, "dice that explode once are not folded"},
		{"(3d6)d6!", 0xb00eb28d, "nor is a count that ends"},
		{"10d10!kh5", 0x80f1e057, "enough top faces settle what is kept"},
		{"6d6!kh3dh1cs>=6", 0x827bda46, "and what later modifiers make of it"},
		{"1000d10!!cs>=8", 0xd13cae17, "a common factor keeps the weights short"},
		{"(2d6-7)*3d4/(2*1d4-5)", 0x550a9e3a, "pairs are merged across signs"},
		{"1d300*1d400/1d3", 0x6c55523f, "a scattered sketch"},
		{"600/(90d2!-181)", 0x74ec411a, "a sketch holds a divisor of 0 that no roll gives"},
		{"4d6dl1!!dh2cs>=3", 0x9f43e671, "stages of whole hands"},
		{"6d6!odl1ro<=2", 0x10cf1de3, "hands that are put off in the rehearsal"},
		{"{2d6,1d12,3d4/2,1d10!,1d8}dl1dh1>=6f<=3", 0x29c99324, "a group's values stand in for their side of a test"},
		{"{3d6,2d10,1d20,4d4}dl1dh1", 0x2f229a66, "a group by whole hands"},
	} {
		if got := crc32.ChecksumIEEE([]byte(toDepth(t, c.text, autoDepth).String())); got != c.sum {
			t.Errorf("%s (%s): the checksum is %#x, want %#x", c.text, c.reason, got, c.sum)
		}
	}
}

// The first release answers each of these, in up to a few seconds, so only the rehearsal is run.
func TestRehearsalPassesWhatWasReleased(t *testing.T) {
	for _, text := range []string{
		"10000d6", "200d6dl3rr<=1", "200d10kh59!o>=2", "1000d6dl729", "4d10!!<=9", "50d8!>=5", "600d10!>=6cs>=6",
		"7d1000*50d10", "4d20!!>=17rr/4d4!>=4*6d8dl3cs>=6f1", "10d12!!+5d6-7d30rr*12dF!!>=1",
		"3d8dh2!>=6dl1cs>=6", "{30d4!<=3,100d20,3d8kl2min4}kh1>=15", "min((2d20)d6!,5)*3000d100!!cs>=50",
	} {
		e := MustParse(text)
		w := e.weigher(t.Context(), autoDepth)
		w.rehearse(func() table { return w.node(&e.f.root, endless) }) // a refusal panics
		if !w.sketched || w.done() > lateWork {
			t.Errorf("%s: the rehearsal did %.0e of %.0e", text, w.done(), w.work)
		}
	}
}

func TestRefusalsComeEarly(t *testing.T) {
	for text, reason := range map[string]string{
		"4d6!ro6dh1":                         "the hands of one die are too many to pair",
		"7d10dh1!!>=5":                       "each hand has a long sum",
		"15d6!odl1!!":                        "the first stage fits, and the sums do not",
		"20d6dl2rrdl3":                       "a few hands are most of the second stage",
		"1d10!p>=7dl2ro=1":                   "hands grow with each explosion",
		"9d10!odh1ro<=2":                     "only the last deal is too large",
		"3d1000!!<=569":                      "one die fits, and three do not",
		"8d12!>=10!o>=12min2!!":              "and a clamp does not make its weights short",
		"(4d20)d10!!":                        "each count fits, and all do not",
		"50d6!+50d8!":                        "each term fits, and their sum does not",
		"{8d10!!<=8,8d10!!<=8,8d10!!<=8}kh1": "each member fits",
		"4d10!!<=9+3000d6!":                  "a long term comes before an impossible one",
		"{4d10!>=2,5d8kl3,12dF!o,7d12!>=9rr<=3,3d8cs>=6f1}kl3dl2": "the last members have too many hands",
		"100d12!*7*3d2*5d8":  "the products are too many to hold",
		"957d10/3d6/2d8-1d4": "so are the quotients",
	} {
		e := MustParse(text)
		w := e.weigher(t.Context(), autoDepth)
		_, err := w.run(func() table { return w.node(&e.f.root, endless) })
		if !errors.Is(err, ErrBudget) || w.done() > lateWork {
			t.Errorf("%s (%s): %v, after %.1e of work", text, reason, err, w.done())
		}
	}
}
