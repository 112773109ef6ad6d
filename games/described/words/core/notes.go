package core

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"upright/games/described/chip"
	"upright/games/described/engine"
)

type playNotes struct {
	Notes   string  `help:"Notes such as c4 and f#5, with spaces between. A dash holds one, and a dot rests." need:""`
	Seconds float64 `help:"How long each lasts." default:"0.06" range:"0.005 2"`
	Wave    string  `help:"Its timbre." default:"square" choices:"square pulse triangle noise"`

	sound engine.SoundFile
}

var melody = regexp.MustCompile(`^\s*(([a-g]#?[0-9]|[-.])(\s+|$)){1,256}$`)

func (p *playNotes) Setup(c *engine.Compiler) {
	if c.Expect(c.Here("notes"), melody.MatchString(p.Notes), "up to 256 notes, such as c4 f#4 - .") {
		voice := chip.Voice{Wave: chip.Wave(slices.Index(strings.Fields("square pulse triangle noise"), p.Wave)), Volume: 0.2, Notes: p.Notes}
		p.sound.Bind(c, c.Provide(fmt.Sprint(voice, p.Seconds), chip.WAV(p.Seconds, voice)))
	}
}

func (p *playNotes) Do(c *engine.Context) { c.Mixer.Effect(p.sound.Sound) }
