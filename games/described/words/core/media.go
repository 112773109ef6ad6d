package core

import (
	"slices"

	"upright/games/described/engine"
)

type playSound struct {
	File   engine.Vary[engine.SoundFile] `help:"The sound." need:""`
	Volume engine.Number                 `help:"From 0 to 1." default:"1"`
	Loop   bool                          `help:"It repeats until it is stopped."`
	Fade   engine.Number                 `help:"The seconds that it takes to come in."`
	Range  engine.Number                 `help:"It comes from self, and is quieter the farther that is from the listener, down to nothing at this distance."`
	Heard  engine.Who                    `help:"The listener. The default is the middle of the picture."`
}

func (p *playSound) Do(c *engine.Context) {
	volume := p.Volume.Get(c)
	if reach := p.Range.Get(c); reach > 0 && c.Self != nil {
		ear := engine.Body{X: c.View.X + engine.Mul(c.Width, 0.5), Y: c.View.Y + engine.Mul(c.Height, 0.5), Z: c.Self.Z}
		if listener := p.Heard.Get(c); listener != nil {
			ear = listener.Body
		}
		volume *= max(0, 1-apart(&c.Self.Body, &ear)/reach)
	}
	c.Mixer.Play(engine.Effects, []engine.SoundFile{*p.File.Get(c)}, volume, p.Fade.Ticks(c), p.Loop)
}

func apart(a, b *engine.Body) float64 { return engine.Length(a.X-b.X, a.Y-b.Y, a.Z-b.Z) }

// sounding is shorthand for a rule on each event.
type sounding struct {
	Sounds engine.Table[playSound] `whole:""`
}

func (s *sounding) Setup(c *engine.Compiler) {
	t := c.Scope.Self
	for i, entry := range s.Sounds {
		trigger := c.Trigger(entry.Key, &engine.Node{})
		if trigger.Kind != nil && trigger.Kind.Self == "" {
			c.Problem(entry.Key, entry.Key.Text+" does not happen to an entity", "play its sound from a rule")
		}
		c.Listen(trigger, func(c *engine.Context) {
			if c.Self != nil && c.Self.Type == t {
				s.Sounds[i].Value.Do(c)
			}
		})
	}
}

type stopSound struct {
	File engine.SoundFile `help:"The sound. Without one, all of them."`
	Fade engine.Number    `help:"The seconds that it takes to go."`
}

func (s *stopSound) Do(c *engine.Context) {
	c.Mixer.Stop(engine.Effects, s.File.Sound, s.Fade.Ticks(c))
}

type playMusic struct {
	File   engine.Vary[[]engine.SoundFile] `help:"A piece, or a list to play in turn." need:""`
	Volume engine.Number                   `help:"From 0 to 1." default:"1"`
	Loop   bool                            `help:"It starts again at the end." default:"true"`
	Fade   engine.Number                   `help:"The seconds over which it replaces what was playing."`
}

func (p *playMusic) Do(c *engine.Context) {
	c.Mixer.SetMusic(*p.File.Get(c), p.Volume.Get(c), p.Fade.Ticks(c), p.Loop)
}

type stopMusic struct {
	Fade engine.Number `help:"The seconds that it takes to go."`
}

func (s *stopMusic) Do(c *engine.Context) { c.Mixer.Stop(engine.Music, nil, s.Fade.Ticks(c)) }

type setVolume struct {
	To      engine.Number `help:"From 0 to 1." need:""`
	Of      string        `help:"Which sounds." default:"music" choices:"effects music disc"`
	Seconds engine.Number `help:"How long the change takes."`

	channel int
}

func (s *setVolume) Setup(*engine.Compiler) {
	s.channel = slices.Index([]string{"effects", "music", "disc"}, s.Of)
}
func (s *setVolume) Do(c *engine.Context) {
	c.Mixer.Volumes[s.channel].Aim(s.To.Get(c), s.Seconds.Ticks(c))
}

type playClip struct {
	Clip engine.ClipRef `help:"The clip." need:""`
	Then string         `help:"Whether the disc then holds the last frame, starts the clip again, goes back to what it was doing, or plays on." default:"hold" choices:"hold loop resume continue"`
	Wait bool           `help:"False lets the rule go on at once. It always does for a loop." default:"true"`
	Next engine.ClipRef `help:"The clip that is likely to follow, which is got ready. The default is the rule's next."`

	ending engine.Ending
}

func (p *playClip) Setup(*engine.Compiler) {
	p.ending = engine.Ending(slices.Index([]string{"hold", "loop", "resume", "continue"}, p.Then))
}

func (p *playClip) Do(c *engine.Context) {
	c.Scratch[0] = float64(c.Disc.Play(p.Clip.Get(c), p.ending))
	if p.Next.Given() {
		c.Disc.Later = c.Foresee(&p.Next)
	} else if p.ending == engine.Hold {
		c.Ahead(func(a engine.Action) bool {
			next, found := a.(*playClip)
			if found {
				c.Disc.Later = c.Foresee(&next.Clip)
			}
			return found
		})
	}
}

func (p *playClip) Done(c *engine.Context) bool {
	return !p.Wait || p.ending == engine.Loop || float64(c.Disc.Ticket) != c.Scratch[0]
}

type expect struct {
	Clip engine.ClipRef `help:"The clip." need:""`
}

func (e *expect) Do(c *engine.Context) { c.Disc.Later = c.Foresee(&e.Clip) }

type discTo struct {
	Frame engine.FrameNumber `help:"The frame." need:""`
	Play  bool               `help:"False holds it there." default:"true"`
}

func (d *discTo) Do(c *engine.Context) { c.Disc.Seek(d.Frame.Int(c), d.Play) }

type needsDisc struct{}

func (*needsDisc) Setup(c *engine.Compiler) { c.NeedDisc(c.Here("")) }

type discPlay struct{ needsDisc }

func (*discPlay) Do(c *engine.Context) {
	if c.Disc.Playing = true; c.Disc.Blank {
		c.Disc.Seek(0, true)
	}
}

type discPause struct{ needsDisc }

func (*discPause) Do(c *engine.Context) { c.Disc.Playing = false }

type discSpeed struct {
	Speed engine.Number `help:"A multiple of normal speed, from 0.1 to 4." need:""`
	needsDisc
}

func (d *discSpeed) Do(c *engine.Context) { c.Disc.Speed = min(max(0.1, d.Speed.Get(c)), 4) }
