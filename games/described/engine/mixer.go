package engine

import (
	"fmt"
	"slices"

	"upright/games/described/source"
	"upright/runtime/stage"
)

// Sound is a file of the game's.
type Sound struct {
	File   string
	id     int
	at     source.Pos
	data   []byte
	loaded stage.Sound
	ticks  int
}

// Channel is a group of sounds with one volume.
type Channel int

// The channels.
const (
	Effects Channel = iota
	Music
	DiscChannel
)

// SoundDone is raised by the mixer.
var SoundDone = &EventKind{Name: "soundDone", Help: "A sound or a piece of music played to its end.", Quiet: true, Fields: []Field{
	{Name: "sound", Help: "Its file.", Text: true, Filter: func(c *Compiler, n *Node) Expr {
		var file SoundFile
		file.Bind(c, n)
		return Constant(Str(file.File))
	}},
}}

// Ramp is a number on its way to another.
type Ramp struct {
	Now, Goal float64
	Ticks     int
}

// Aim sets where the ramp goes, and how soon.
func (r *Ramp) Aim(goal float64, ticks int) {
	if r.Goal, r.Ticks = goal, max(0, ticks); r.Ticks == 0 {
		r.Now = goal
	}
}

// Step moves on by a tick.
func (r *Ramp) Step() {
	if r.Ticks > 0 {
		r.Now += (r.Goal - r.Now) / float64(r.Ticks)
		r.Ticks--
	}
}

// Playing is one sound under way. Its end comes from ticks, so that it replays.
type Playing struct {
	Channel Channel
	// List is the sounds to play in turn, and At the one that is playing.
	List     []int
	At, Left int
	Loop     bool
	Volume   Ramp
	// Ending says that it stops when its volume is down.
	Ending bool

	voice stage.Voice
	gain  float64
}

// maxVoices is how many sounds play at once. A further one ends the oldest effect.
const maxVoices = 32

// Mixer plays the game's sounds.
type Mixer struct {
	Volumes [3]Ramp
	Voices  []Playing

	world         *World
	sounds        []*Sound
	muted, paused bool
}

// Mute silences everything, or lets it be heard again.
func (m *Mixer) Mute(muted bool) { m.muted = muted }

func (m *Mixer) gain(channel Channel) float64 {
	if m.muted {
		return 0
	}
	return min(max(m.Volumes[channel].Now, 0), 1)
}

func (m *Mixer) load() error {
	for _, s := range m.sounds {
		loaded, err := m.world.Stage.Speaker.Load(s.data)
		if err != nil {
			return source.Problem{Pos: s.at, Message: fmt.Sprintf("%q cannot be played (%v)", s.File, err), Remedy: "save it again as WAV or Ogg Vorbis"}
		}
		s.loaded, s.ticks, s.data = loaded, max(1, stage.Ticks(loaded.Length())), nil
	}
	return nil
}

// Effect plays a sound once at full volume. Nil plays nothing.
func (m *Mixer) Effect(s *Sound) {
	if s != nil {
		m.Play(Effects, []SoundFile{{s}}, 1, 0, false)
	}
}

// Play plays sounds one after another, fading in over some ticks.
func (m *Mixer) Play(channel Channel, list []SoundFile, volume float64, fade int, loop bool) {
	if len(list) == 0 {
		return
	}
	if len(m.Voices) >= maxVoices {
		m.end(max(0, slices.IndexFunc(m.Voices, func(p Playing) bool { return p.Channel == Effects })))
	}
	m.Voices = slices.Grow(m.Voices, 1)[:len(m.Voices)+1]
	p := &m.Voices[len(m.Voices)-1]
	*p = Playing{Channel: channel, List: p.List[:0], Loop: loop}
	for _, s := range list {
		p.List = append(p.List, s.id)
	}
	p.Volume.Aim(min(max(volume, 0), 1), fade)
	m.start(p)
}

func (m *Mixer) start(p *Playing) {
	s := m.sounds[p.List[p.At]]
	p.gain = Mul(p.Volume.Now, m.gain(p.Channel))
	p.voice, p.Left = s.loaded.Play(p.gain), s.ticks
}

// end keeps the voice's list past the end of the slice, for the next to use.
func (m *Mixer) end(i int) {
	ended := m.Voices[i]
	if ended.voice != nil {
		ended.voice.Stop()
	}
	last := len(m.Voices) - 1
	copy(m.Voices[i:], m.Voices[i+1:])
	m.Voices[last], m.Voices = ended, m.Voices[:last]
}

// Stop fades out one sound, or with nil all of a channel.
func (m *Mixer) Stop(channel Channel, s *Sound, fade int) {
	for i := len(m.Voices) - 1; i >= 0; i-- {
		switch p := &m.Voices[i]; {
		case p.Channel != channel || s != nil && p.List[p.At] != s.id:
		case fade > 0:
			p.Ending = true
			p.Volume.Aim(0, fade)
		default:
			m.end(i)
		}
	}
}

// SetMusic changes the music, unless that same list is playing already.
func (m *Mixer) SetMusic(list []SoundFile, volume float64, fade int, loop bool) {
	if p := m.music(); p != nil && loop && slices.EqualFunc(p.List, list, func(id int, s SoundFile) bool { return id == s.id }) {
		return
	}
	m.Stop(Music, nil, fade)
	m.Play(Music, list, volume, fade, loop)
}

func (m *Mixer) music() *Playing {
	if at := slices.IndexFunc(m.Voices, func(p Playing) bool { return p.Channel == Music && !p.Ending }); at >= 0 {
		return &m.Voices[at]
	}
	return nil
}

// Tune is the file of the music that is playing, or "".
func (m *Mixer) Tune() string {
	if p := m.music(); p != nil {
		return m.sounds[p.List[p.At]].File
	}
	return ""
}

// Playlist gives the music that is looping, and its volume.
func (m *Mixer) Playlist() (list []SoundFile, volume float64) {
	p := m.music()
	if p == nil || !p.Loop {
		return nil, 1
	}
	for _, id := range p.List {
		list = append(list, SoundFile{m.sounds[id]})
	}
	return list, p.Volume.Goal
}

func (m *Mixer) setPaused(paused bool) {
	for i := 0; paused != m.paused && i < len(m.Voices); i++ {
		if voice := m.Voices[i].voice; voice != nil {
			voice.SetPaused(paused)
		}
	}
	m.paused = paused
}

func (m *Mixer) step() {
	for i := range m.Volumes {
		m.Volumes[i].Step()
	}
	for i := len(m.Voices) - 1; i >= 0; i-- {
		p := &m.Voices[i]
		p.Volume.Step()
		if gain := Mul(p.Volume.Now, m.gain(p.Channel)); gain != p.gain && p.voice != nil {
			p.gain = gain
			p.voice.SetVolume(gain)
		}
		if p.Left--; p.Ending && p.Volume.Ticks == 0 {
			m.end(i)
		} else if p.Left <= 0 {
			m.world.Raise(SoundDone, Cause{}, Str(m.sounds[p.List[p.At]].File))
			// Its tail is left to ring out, since ticks and the sound card drift apart.
			if p.voice, p.At = nil, (p.At+1)%len(p.List); p.At > 0 || p.Loop {
				m.start(p)
			} else {
				m.end(i)
			}
		}
	}
}

func (m *Mixer) silence() {
	for len(m.Voices) > 0 {
		m.end(0)
	}
	m.Voices = nil
}

// revive starts restored loops again. Other sounds run out their time unheard.
func (m *Mixer) revive() {
	for i := range m.Voices {
		if p := &m.Voices[i]; p.Loop {
			left := p.Left
			m.start(p)
			p.Left = left
		}
	}
}
