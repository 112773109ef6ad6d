package engine

import (
	"math"

	"upright/appliance/bus"
	"upright/runtime/disc"
	"upright/runtime/draw"
	"upright/runtime/stage"
)

// Ending says what the disc does after a clip.
type Ending int

// The endings.
const (
	Hold Ending = iota
	Loop
	// Resume goes back to what the clip interrupted.
	Resume
	PlayOn
)

// Reading is where the disc is and what it is doing.
type Reading struct {
	Frame int
	// Part is how much of the frame has gone by.
	Part    float64
	Playing bool
	// Blank says that nothing has been asked of the disc, which shows nothing.
	Blank  bool
	Clip   Clip
	Ending Ending
	// Ticket numbers the clip that is playing, and is 0 once there is none.
	Ticket int
	// Later is one more than the frame that is likely to follow, or 0. Foresee gives it.
	Later int
}

// Cue is all that is needed to put the disc back as it was.
type Cue struct {
	Reading
	Speed float64
	// Back is what a clip that resumes will go back to.
	Back Reading
	// Told is the last frame that rules have heard of.
	Told int
}

// The disc's events.
var (
	FrameReached = &EventKind{Name: "frameReached", Help: "The disc came to a frame, by playing or by a jump.", Quiet: true, Fields: []Field{
		{Name: "frame", Help: "The frame.", Filter: func(c *Compiler, n *Node) Expr {
			var frame FrameNumber
			frame.Bind(c, n)
			return frame.Any.Get
		}},
	}}
	ClipDone = &EventKind{Name: "clipDone", Help: "A clip played to its end.", Fields: []Field{{Name: "clip", Help: "Its name.", Noun: "clip"}}}
)

// FrameNumber is a Number that is checked against the disc, if it is a constant.
type FrameNumber struct{ Number }

// Bind implements Binder.
func (f *FrameNumber) Bind(c *Compiler, n *Node) {
	f.Number.Bind(c, n)
	if frame, known := f.Constant(); known {
		c.CheckFrame(n, Int(frame))
	} else {
		c.NeedDisc(n)
	}
}

// Disc is the game's video. Words only change its Cue. The player follows at
// the end of the tick, so that a frame passed through on the way is never seen.
type Disc struct {
	Cue
	Files disc.Disc
	// Shown is the frame of the picture that the player last saw.
	Shown int
	// Steady counts frames from ticks alone, whatever the player does, as a recording needs.
	Steady bool

	world     *World
	transport *disc.Transport
	sound     disc.Sound
	borrowed  draw.Image
	broken    bool
	// passed is the frame before those that this tick reached, and finished the frame at which a clip ended in it.
	passed, finished int
	before           int
	// jumped says that the player must search, and rewound that the jump was backward.
	jumped, rewound, held bool
}

// Last is the disc's last frame, or -1.
func (d *Disc) Last() int {
	if len(d.Files) == 0 {
		return -1
	}
	last := &d.Files[len(d.Files)-1]
	return last.Start + last.Pictures - 1
}

// Rate is how many frames a second the disc has where it is.
func (d *Disc) Rate() float64 {
	if file := d.Files.FileAt(d.Frame); file != nil {
		return file.Rate
	}
	return 30
}

// Seek jumps to a frame, and ends any clip.
func (d *Disc) Seek(frame int, play bool) {
	if d.Files == nil {
		return
	}
	frame = min(max(frame, d.Files[0].Start), d.Last())
	d.rewound = d.rewound || frame < d.Frame
	d.Reading, d.Told, d.jumped = Reading{Frame: frame, Playing: play}, frame-1, true
}

// Play starts a clip, and gives its ticket.
func (d *Disc) Play(clip Clip, ending Ending) int {
	if ending == Resume && (d.Ticket == 0 || d.Ending != Resume) {
		d.Back = d.Reading
	}
	d.Seek(clip.From, true)
	d.world.state.Tickets++
	d.Clip, d.Ending, d.Ticket = clip, ending, d.world.state.Tickets
	return d.Ticket
}

// Skip jumps within the clip that is playing.
func (d *Disc) Skip(frame int) {
	was := d.Reading
	d.Seek(frame, true)
	d.Clip, d.Ending, d.Ticket, d.Later = was.Clip, was.Ending, was.Ticket, was.Later
}

// Restore puts the disc back as it was.
func (d *Disc) Restore(cue Cue) {
	moved := cue.Frame != d.Shown || d.Picture() == nil
	d.Cue, d.jumped, d.rewound = cue, moved, false
}

// Stop blanks the picture.
func (d *Disc) Stop() { d.Restore(Cue{Reading: Reading{Blank: true}, Speed: 1}) }

// Hold keeps the disc on its frame for the next tick.
func (d *Disc) Hold() { d.held = true }

// Foresee gives the value of Later for the clip that would be drawn now, and draws nothing.
func (c *Context) Foresee(clip *ClipRef) (later int) {
	if clip.Given() {
		c.Rehearse(func() { later = clip.Get(c).From + 1 })
	}
	return later
}

// Past reports whether a frame is over: the disc is beyond it, or its clip has just ended there.
func (d *Disc) Past(frame int) bool { return d.Frame > frame || d.finished >= frame }

// Crossed reports whether the disc played past a frame in this tick. A jump over it does not count.
func (d *Disc) Crossed(frame int) bool {
	return d.before <= frame && d.Frame > frame || d.finished == frame
}

// Picture is what the disc shows, or nil.
func (d *Disc) Picture() draw.Image {
	if d.transport == nil || d.transport.State() == disc.Stopped {
		return d.borrowed
	}
	return d.transport.Picture()
}

// Pixel reads the picture that the player sees, at a point of the game.
func (d *Disc) Pixel(x, y float64) draw.Color {
	w := d.world
	w.pixel, w.pixelX, w.pixelY = draw.Color{}, x/w.Width, y/w.Height
	if picture := d.Picture(); picture != nil && w.Inside(x, y) {
		w.Stage.Busy(w.Stage.Settings.Deadline(disc.SeekTime))
		picture.Read(w.readPixel)
	}
	return w.pixel
}

func (d *Disc) advance() {
	w := d.world
	d.finished, d.before = -1, d.Frame
	if d.Playing && !d.held {
		if !w.Stage.Drive.LockStep {
			d.catchUp()
		}
		if d.Steady || w.Stage.Drive.LockStep || d.jumped {
			const rounding = 1e-6
			d.Part += Mul(d.Rate(), d.Speed) / stage.TickRate
			whole := math.Floor(d.Part + rounding)
			d.Frame, d.Part = d.Frame+Int(whole), d.Part-whole
		} else {
			d.Frame = d.transport.Frame()
		}
	}
	d.held = false
	if d.Ticket != 0 && d.Frame > d.Clip.To {
		d.finished = d.Clip.To
		if d.Ending != PlayOn {
			d.Frame, d.Part, d.Playing = d.Clip.To, 0, false
		}
	}
	if d.Frame > d.Last() && !d.Blank {
		d.Frame, d.Playing, d.finished = d.Last(), false, d.Last()
	}
	for d.passed = d.Told; d.Told < d.Frame && !d.Blank; {
		d.Told++
		w.Raise(FrameReached, Cause{}, Num(d.Told))
	}
}

// catchUp takes the counter all the way to the picture, where after a late tick the transport would walk.
func (d *Disc) catchUp() {
	t := d.transport
	if t.Advance(); t.State() == disc.Playing {
		picture, _ := d.world.Stage.Drive.Player.Showing()
		for t.Frame() < t.File().Start+picture {
			t.Advance()
		}
	}
}

// endClip comes after behaviours have seen the clip's last frame go by.
func (d *Disc) endClip(ticket int) {
	if d.finished < 0 || ticket == 0 || d.Ticket != ticket {
		return
	}
	d.Ticket = 0
	d.world.Raise(ClipDone, Cause{}, Str(d.Clip.Name))
	switch d.Ending {
	case Loop:
		d.Skip(d.Clip.From)
		d.Ticket = ticket
	case Resume:
		d.Restore(Cue{Reading: d.Back, Speed: d.Speed, Told: d.Back.Frame})
	}
}

// likely gives the frame that the next jump is likely to be for, or -1.
func (d *Disc) likely() int {
	switch {
	case d.Later > 0:
		return d.Later - 1
	case d.Ticket != 0 && d.Ending == Loop:
		return d.Clip.From
	case d.Ticket != 0 && d.Ending == Resume && !d.Back.Blank:
		return d.Back.Frame
	}
	return -1
}

// settle has the player follow the cue.
func (d *Disc) settle() {
	t, w := d.transport, d.world
	if t == nil {
		return
	}
	if sound := (disc.Sound{Volume: w.Mixer.gain(DiscChannel), Language: d.sound.Language, AnySpeed: true}); sound != d.sound {
		d.sound = sound
		t.SetSound(sound)
	}
	if d.jumped && !d.Blank {
		w.Stage.Announce(bus.Seek(d.Frame))
		w.Trace("seek", Num(d.Frame).String())
	}
	if d.Blank {
		if t.State() != disc.Stopped {
			t.Stop()
		}
	} else {
		d.follow()
	}
	if next := d.likely(); next >= 0 {
		t.Expect(next)
	}
	d.Shown, d.jumped, d.rewound = d.Frame, false, false
}

func (d *Disc) follow() {
	t, w := d.transport, d.world
	lockStep := w.Stage.Drive.LockStep
	rolling := d.Playing && !d.held && !w.Frozen && !lockStep
	adrift := t.Frame() != d.Frame && (lockStep || !d.Steady || d.finished >= 0 && !rolling)
	if d.jumped || adrift || t.File() != d.Files.FileAt(d.Frame) || t.State() == disc.Stopped {
		if !lockStep {
			w.Stage.Busy(w.Stage.Settings.Deadline(disc.SeekTime))
		}
		if err := t.Search(d.Frame); err != nil {
			w.Fail(err)
			return
		}
	}
	if d.Ticket != 0 && d.Ending != PlayOn {
		t.Limit(d.Clip.To)
	} else {
		t.Limit(d.Last())
	}
	if !rolling {
		t.Pause()
	} else if t.SetSpeed(d.Speed); t.State() != disc.Playing {
		w.Fail(t.Play())
	}
}
