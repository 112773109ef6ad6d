// Package mpvplayer plays discs through mpv. It keeps two instances: one on
// air, and a standby that waits, paused, on the picture expected next.
package mpvplayer

import (
	"math"
	"sync"
	"time"

	"upright/runtime/disc"
)

// Options says how to play.
type Options struct {
	// Patience is the longest that a seek may take.
	Patience time.Duration
	// Audio says what becomes of the disc's sound.
	Audio Audio
	// Decoding is the setting display.decoding. Empty is software.
	Decoding string
}

// Audio is a destination for sound.
type Audio int

// The destinations for sound.
const (
	// Ignored decodes no sound.
	Ignored Audio = iota
	// Discarded keeps time by the sound, on a machine with nothing to play it.
	Discarded
	Speakers
)

func (o Options) mpvOptions() [][2]string {
	switch o.Audio {
	case Ignored:
		return [][2]string{{"aid", "no"}}
	case Discarded:
		return [][2]string{{"ao", "null"}}
	default:
		return nil
	}
}

// Player implements disc.Player. Each instance of mpv starts when it is first needed.
type Player struct {
	screen
	options Options
	sound   disc.Sound
	speed   float64
	live    *deck

	// The goroutine in cueing owns standby and ready until it ends.
	cueing   sync.WaitGroup
	idle     chan struct{}
	standby  *deck
	expected disc.Position
	ready    bool
}

// New gives a player with nothing loaded.
func New(o Options) *Player {
	p := &Player{options: o, sound: disc.Sound{Volume: 1}, idle: make(chan struct{}, 1)}
	p.idle <- struct{}{}
	return p
}

// Close stops mpv.
func (p *Player) Close() {
	p.cueing.Wait()
	for _, d := range []*deck{p.live, p.standby} {
		if d != nil {
			d.close()
		}
	}
}

func (p *Player) cue(d **deck, to disc.Position, sound disc.Sound) (err error) {
	if *d == nil {
		if *d, err = newDeck(p.options, &p.screen); err != nil {
			return err
		}
	}
	(*d).setSound(sound)
	return (*d).cue(to, sound.Language)
}

// Seek implements disc.Player.
func (p *Player) Seek(to disc.Position) error {
	p.speed = 0
	if !p.swapIn(to) {
		if err := p.cue(&p.live, to, p.sound); err != nil {
			return err
		}
	}
	p.live.air(true)
	return nil
}

// swapIn makes the standby live if it holds the picture, or soon will.
func (p *Player) swapIn(to disc.Position) bool {
	if to != p.expected {
		return false
	}
	p.cueing.Wait()
	p.expected = disc.Position{}
	if !p.ready {
		return false
	}
	p.offAir()
	p.live, p.standby = p.standby, p.live
	p.live.setSound(p.sound)
	return true
}

func (p *Player) offAir() {
	if p.live != nil {
		p.live.air(false)
		p.live.play(0)
	}
}

// Expect implements disc.Player. A standby that is still busy lets the hint pass.
func (p *Player) Expect(next disc.Position) {
	if next == p.expected {
		return
	}
	select {
	case <-p.idle:
	default:
		return
	}
	p.expected = next
	sound := p.sound
	p.cueing.Go(func() {
		err := p.cue(&p.standby, next, sound)
		complain(err)
		p.ready = err == nil
		p.idle <- struct{}{}
	})
}

// Play implements disc.Player.
func (p *Player) Play(speed float64) {
	if p.live != nil && speed != p.speed {
		p.speed = speed
		p.live.play(speed)
	}
}

// Limit implements disc.Player.
func (p *Player) Limit(picture int) {
	d := p.live
	d.mu.Lock()
	if d.limit = picture; picture >= len(d.index)-1 {
		d.limit = math.MaxInt // the count is not trusted to end with the file
	}
	onAir := d.onAir
	d.mu.Unlock()
	d.air(onAir)
}

// SetSound implements disc.Player.
func (p *Player) SetSound(s disc.Sound) {
	dubbed := s.Language != p.sound.Language
	p.sound = s
	if dubbed {
		p.expected = disc.Position{}
	}
	if p.live == nil {
		return
	}
	p.live.setSound(s)
	if dubbed && p.live.file != nil && p.live.onAir {
		picture, _ := p.Showing()
		p.resumeFrom(picture)
	}
}

// resumeFrom seeks within the open file, and goes on as it was.
func (p *Player) resumeFrom(picture int) {
	speed, limit := p.speed, p.live.limit
	complain(p.Seek(disc.Position{File: p.live.file, Picture: min(picture, limit)}))
	p.Limit(limit)
	p.Play(speed)
}

// Showing implements disc.Player. Once a picture is missing, only a seek makes the count certain again.
func (p *Player) Showing() (picture int, ended bool) {
	d := p.live
	d.mu.Lock()
	picture, last := d.number, len(d.index)-1
	doubted := d.doubted && d.onAir && d.file != nil && picture < last
	d.doubted = false
	d.mu.Unlock()
	switch {
	case !doubted:
		return picture, picture >= last
	case d.ranOut():
		if picture >= d.limit {
			d.mu.Lock()
			d.number = last
			d.mu.Unlock()
		} else {
			p.resumeFrom(last)
		}
	default:
		if lost := d.lost(); lost > 0 {
			p.resumeFrom(picture + lost)
		}
	}
	return p.Showing()
}

// Blank implements disc.Player.
func (p *Player) Blank() {
	p.offAir()
	p.speed = 0
	p.show(nil)
}

// mpvVolume undoes the cubic curve of mpv's percentage.
func mpvVolume(gain float64) float64 { return 100 * math.Cbrt(gain) }

// channelFilter plays the one channel that is left on through both speakers,
// as a laserdisc player does.
func channelFilter(s disc.Sound) string {
	switch {
	case s.MuteLeft && s.MuteRight:
		return "lavfi=[volume=0]"
	case s.MuteLeft:
		return "lavfi=[pan=stereo|c0=c1|c1=c1]"
	case s.MuteRight:
		return "lavfi=[pan=stereo|c0=c0|c1=c0]"
	}
	return ""
}
