// Package stagetest is a stage for testing scenes with no window, device or clock.
package stagetest

import (
	"cmp"
	"image"
	"slices"
	"time"

	"upright/appliance/bus"
	"upright/appliance/settings"
	"upright/bezel"
	"upright/bezel/output"
	"upright/runtime/disc"
	"upright/runtime/draw"
	"upright/runtime/stage"
)

// Cabinet records what a scene does, and keeps its bank.
type Cabinet struct {
	Money     bus.Bank
	Printed   []string
	Seeks     []int
	Digits    bezel.Digits
	Outputs   []output.Request
	Prompting string
	Options   map[string]string
	Recorded  []bus.Score
	// Bought and Settled count calls.
	Bought, Settled int
	Player          Player
}

// Stage gives a lock-step stage around the cabinet. Its clock moves a millisecond at each reading.
func (c *Cabinet) Stage() stage.Stage {
	now := time.Unix(1e9, 0)
	return stage.Stage{
		Cabinet: c, Speaker: speaker{}, Settings: settings.Default(), Busy: func(time.Duration) {},
		Drive: disc.Drive{Player: &c.Player, LockStep: true, TickRate: stage.TickRate},
		Now:   func() time.Time { now = now.Add(time.Millisecond); return now },
	}
}

// Announce implements stage.Cabinet.
func (c *Cabinet) Announce(e bus.Event) {
	switch e.Topic {
	case bus.PrintTopic:
		c.Printed = append(c.Printed, *e.Text)
	case bus.SeekTopic:
		c.Seeks = append(c.Seeks, *e.Frame)
	}
}

// ShowDigits implements stage.Cabinet.
func (c *Cabinet) ShowDigits(d bezel.Digits, _ bool) { c.Digits = d }

// Output implements stage.Cabinet.
func (c *Cabinet) Output(r output.Request) { c.Outputs = append(c.Outputs, r) }

// Prompt implements stage.Cabinet.
func (c *Cabinet) Prompt(text string) { c.Prompting = text }

// Guns implements stage.Cabinet.
func (c *Cabinet) Guns() int { return 1 }

// Bank implements stage.Cabinet.
func (c *Cabinet) Bank() bus.Bank { return c.Money }

// Settle implements stage.Cabinet.
func (c *Cabinet) Settle() { c.Settled++ }

// Option implements stage.Cabinet.
func (c *Cabinet) Option(key string) string { return c.Options[key] }

// Record implements stage.Cabinet.
func (c *Cabinet) Record(s bus.Score) {
	s.Today = true
	c.Recorded = append(c.Recorded, s)
}

// Scores implements stage.Cabinet.
func (c *Cabinet) Scores(board string) []bus.Score {
	scores := slices.DeleteFunc(slices.Clone(c.Recorded), func(s bus.Score) bool { return s.Board != board })
	slices.SortStableFunc(scores, func(a, b bus.Score) int {
		if a.Lowest {
			return cmp.Compare(a.Value, b.Value)
		}
		return cmp.Compare(b.Value, a.Value)
	})
	return scores
}

// CanBuy implements stage.Cabinet. Everything costs one credit.
func (c *Cabinet) CanBuy(p bus.Purchase) bool { return c.Money.Covers(p.Player, 1) }

// Buy implements stage.Cabinet.
func (c *Cabinet) Buy(p bus.Purchase) bool {
	if !c.CanBuy(p) {
		return false
	}
	if c.Bought++; !c.Money.FreePlay {
		c.Money.Credits--
	}
	return true
}

// Player implements disc.Player. Its picture is one pixel, whose red is the
// low byte of the picture's number. A test moves At to make it play.
type Player struct {
	At, Expected disc.Position
	Last         int
	Speed        float64
	Sound        disc.Sound
}

// Seek implements disc.Player.
func (p *Player) Seek(to disc.Position) error {
	p.At, p.Speed = to, 0
	return nil
}

// Expect implements disc.Player.
func (p *Player) Expect(next disc.Position) { p.Expected = next }

// Play implements disc.Player.
func (p *Player) Play(speed float64) { p.Speed = speed }

// Limit implements disc.Player.
func (p *Player) Limit(picture int) { p.Last = picture }

// SetSound implements disc.Player.
func (p *Player) SetSound(s disc.Sound) { p.Sound = s }

// Showing implements disc.Player.
func (p *Player) Showing() (int, bool) { return p.At.Picture, p.At.Picture == p.At.File.Pictures-1 }

// Blank implements disc.Player.
func (p *Player) Blank() { p.At, p.Speed = disc.Position{}, 0 }

// Read implements disc.Player.
func (p *Player) Read(use func(draw.Pixels)) {
	if p.At.File != nil {
		use(draw.Pixels{NRGBA: &image.NRGBA{Pix: []byte{byte(p.At.Picture), 0, 0, 0}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}})
	}
}

// speaker's sounds last a tick for each byte of their file.
type speaker struct{}

func (speaker) Load(file []byte) (stage.Sound, error) {
	return sound(time.Duration(len(file)) * time.Second / stage.TickRate), nil
}

type sound time.Duration

func (s sound) Length() time.Duration  { return time.Duration(s) }
func (sound) Play(float64) stage.Voice { return sound(0) }
func (sound) Free()                    {}
func (sound) SetPaused(bool)           {}
func (sound) SetVolume(float64)        {}
func (sound) Stop()                    {}
