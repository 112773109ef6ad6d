package singe

import (
	"upright/appliance/settings"
	"upright/bezel"
	"upright/games/lua"
)

type scoreState struct {
	// enabled tells titles to leave the score to the bezel.
	enabled bool
	twin    bool
	// digits is what the script has set. A clear hides it until the next change.
	digits  bezel.Digits
	cleared bool
}

// showScore runs once a tick, so that the board never shows half an update.
func (g *Game) showScore() {
	s := &g.score
	if s.cleared || !s.enabled {
		g.stage.ShowDigits(bezel.Dark(), s.enabled)
	} else {
		g.stage.ShowDigits(s.digits, true)
	}
}

// set shows a number. A negative one is a code for a symbol to fill the field with.
func (s *scoreState) set(field bezel.Field, n int) {
	s.cleared = false
	symbols := []byte{bezel.Blank, bezel.Dash, bezel.Blank, bezel.LetterH, bezel.LetterL}
	if n < 0 && -n <= len(symbols) {
		s.digits.Fill(field, symbols[-n-1])
	} else {
		s.digits.Set(field, max(0, n))
	}
}

func (g *Game) defineScore() {
	s, config := &g.score, g.stage.Settings.Bezel
	fitted := config.Port != "" || config.Screen == settings.Always
	s.enabled, s.digits = fitted, bezel.Dark()
	g.setter("scoreBezelEnable", "b|bn", func(c *lua.Call) {
		s.enabled = c.Arg(0).True() && (fitted || config.Screen == settings.Auto)
	})
	g.getter("scoreBezelGetState", func() lua.Value { return lua.Bool(s.enabled) })
	g.action("scoreBezelClear", func() { s.cleared = true })
	g.setter("scoreBezelTwinScoreOn", "b", func(c *lua.Call) {
		if s.twin = c.Arg(0).True(); !s.twin {
			s.digits.Fill(bezel.Score(2), bezel.Blank)
			s.digits.Fill(bezel.Lives(2), bezel.Blank)
		}
	})
	g.setter("scoreBezelCredits", "n", func(c *lua.Call) { s.set(bezel.Credits, int(uint8(c.Arg(0).Int()))) })
	for name, field := range map[string]func(int) bezel.Field{"scoreBezelScore": bezel.Score, "scoreBezelLives": bezel.Lives} {
		g.setter(name, "nn", func(c *lua.Call) {
			if player := c.Arg(0).Int(); player == 1 || player == 2 && s.twin {
				s.set(field(player), c.Arg(1).Int())
			}
		})
	}
}
