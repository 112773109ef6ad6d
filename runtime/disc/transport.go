package disc

import (
	"errors"
	"fmt"
	"math"

	"upright/runtime/draw"
)

// State is what the transport is doing.
type State int

// The transport's states. A search is over before anyone can ask.
const (
	Stopped State = iota
	Paused
	Playing
	// Lost follows a search for a frame that is in no file.
	Lost
)

// ErrNoSuchFrame is the result of searching for a frame that is in no file.
var ErrNoSuchFrame = errors.New("that frame is not on the disc")

// Drive is a player and the way that it keeps time.
type Drive struct {
	Player Player
	// LockStep makes frames follow ticks alone. The player then decodes
	// nothing until someone reads the picture.
	LockStep bool
	// TickRate is how many times a second Advance is called.
	TickRate float64
}

// Transport is the frame counter and the controls of one disc.
type Transport struct {
	drive Drive
	disc  Disc
	state State
	file  *File // nil while nothing shows
	rate  float64
	speed float64
	// frame is the counter that games read. It walks toward progress, which
	// counts frames since the start of file.
	frame    int
	progress float64
	// landed says that the disc has not played for a tick since its search for landing.
	landed  bool
	landing int
	// parkedOn is the frame that shows while the disc is stopped with a file open.
	parkedOn int
	// decoded is where a lock-step player last was.
	decoded Position

	branches *Branches
	// expected is the frame that is being readied, and lead for how many ticks. Nothing is at -1.
	expected, lead int
	tally          Tally
}

// Tally counts searches, and those whose picture was readied in time.
type Tally struct{ Searches, Foreseen int }

// readyTicks is how long a picture is given to be ready.
const readyTicks = 3

// Tally gives the counts so far.
func (t *Transport) Tally() Tally { return t.tally }

// Learn has the transport note its searches, and expect those that it has seen before.
func (t *Transport) Learn(b *Branches) { t.branches = b }

func (t *Transport) foresee() {
	if t.branches == nil {
		return
	}
	if target, known := t.branches.Next(t.frame); known {
		t.Expect(target)
	}
}

// Load puts a disc in the drive, stopped.
func (d Drive) Load(disc Disc) *Transport {
	d.Player.Blank()
	return &Transport{drive: d, disc: disc, speed: 1, lead: -1}
}

// Frame is the disc's frame counter.
func (t *Transport) Frame() int { return t.frame }

// State is what the transport is doing.
func (t *Transport) State() State { return t.state }

// File gives the open file, which is the first while nothing shows.
func (t *Transport) File() *File {
	if t.file == nil {
		return &t.disc[0]
	}
	return t.file
}

// SetRate sets how many frames the counter counts in a second of video. Until
// then it counts pictures.
func (t *Transport) SetRate(framesPerSecond float64) { t.rate = framesPerSecond }

// SetSound sets how the disc's audio plays.
func (t *Transport) SetSound(s Sound) {
	if !t.drive.LockStep {
		t.drive.Player.SetSound(s)
	}
}

// SetSpeed sets the multiple of normal speed at which the disc plays.
func (t *Transport) SetSpeed(speed float64) {
	t.speed = speed
	t.enter(t.state)
}

// picturesPerFrame is 1 unless the game counts at another rate than the file's.
func (t *Transport) picturesPerFrame(file *File) float64 {
	// 29.97 and 30000/1001 are the same rate, though 29.97 and 30 are not.
	if t.rate == 0 || math.Abs(file.Rate-t.rate) < 0.0025 {
		return 1
	}
	return math.Round(1000*file.Rate) / math.Round(1000*t.rate) // in thousandths, as titles were timed on Hypseus
}

// rounding keeps a whole number of frames from falling just short.
const rounding = 1e-6

// position holds the last picture of a file for every frame past it.
func (t *Transport) position(file *File, frame int) Position {
	picture := int(float64(max(0, frame-file.Start))*t.picturesPerFrame(file) + rounding)
	return Position{file, min(picture, file.Pictures-1)}
}

// Search pauses on a frame, with its picture ready.
func (t *Transport) Search(frame int) error {
	if t.landed && frame == t.landing { // some scripts ask again on every tick
		t.frame = frame
		t.enter(Paused)
		return nil
	}
	file := t.disc.FileAt(frame)
	if file == nil {
		t.enter(Lost)
		return ErrNoSuchFrame
	}
	if !t.drive.LockStep {
		if err := t.drive.Player.Seek(t.position(file, frame)); err != nil {
			t.landed = false
			t.enter(Lost)
			return fmt.Errorf("%s: %w", file.Origin, err)
		}
	}
	if t.tally.Searches++; frame == t.expected {
		if t.lead >= readyTicks {
			t.tally.Foreseen++
		}
		t.lead = -1
	}
	if t.branches != nil {
		t.branches.Note(t.frame, frame)
	}
	t.file, t.frame, t.progress, t.state = file, frame, float64(frame-file.Start), Paused
	t.landed, t.landing = true, frame
	return nil
}

// Expect says that the next search is likely to be for this frame.
func (t *Transport) Expect(frame int) {
	if frame != t.expected || t.lead < 0 {
		t.expected, t.lead = frame, 0
	}
	if file := t.disc.FileAt(frame); file != nil && !t.drive.LockStep {
		t.drive.Player.Expect(t.position(file, frame))
	}
}

// Limit keeps the pictures after a frame off the screen, until the next search or limit.
func (t *Transport) Limit(frame int) {
	if t.file != nil && !t.drive.LockStep {
		t.drive.Player.Limit(t.position(t.file, frame).Picture)
	}
}

// Play plays on from the present frame, or from the first if the disc is stopped.
func (t *Transport) Play() error {
	if t.file == nil || t.state == Stopped {
		if err := t.Search(max(0, t.disc[0].Start)); err != nil {
			return err
		}
	}
	t.enter(Playing)
	return nil
}

// Pause holds the present frame, if the disc is playing.
func (t *Transport) Pause() {
	if t.state == Playing {
		t.enter(Paused)
	}
}

// Stop blanks the picture and sets the counter to 0.
func (t *Transport) Stop() {
	t.drive.Player.Blank()
	t.state, t.file, t.frame, t.decoded, t.landed = Stopped, nil, 0, Position{}, false
}

// Park stops the disc and sets the counter to 0, but keeps the picture.
func (t *Transport) Park() {
	if t.state != Stopped {
		t.parkedOn, t.frame = t.frame, 0
		t.enter(Stopped)
	}
}

func (t *Transport) enter(state State) {
	t.state = state
	switch {
	case t.drive.LockStep || t.file == nil:
	case state == Playing:
		t.drive.Player.Play(t.speed)
	default:
		t.drive.Player.Play(0)
	}
}

// Advance moves the counter on by one tick. While the player has pictures it
// leads, so that the counter agrees with the screen and the sound. Past the
// end of a file the counter runs on alone.
func (t *Transport) Advance() {
	if t.lead >= 0 {
		t.lead++
	}
	defer t.foresee()
	if t.state != Playing {
		return
	}
	t.landed = false
	perFrame := t.picturesPerFrame(t.file)
	step := t.file.Rate / perFrame * t.speed / t.drive.TickRate
	t.progress += step
	if !t.drive.LockStep {
		picture, ended := t.drive.Player.Showing()
		t.progress = max(t.progress, float64(picture)/perFrame)
		if !ended {
			t.progress = min(t.progress, float64(picture+1)/perFrame-2*rounding)
		}
	}
	// Scripts wait for a frame with ==, so after a late tick the counter
	// catches up without passing over a number.
	behind := t.file.Start + int(t.progress+rounding) - t.frame
	t.frame += max(0, min(behind, int(math.Ceil(step))))
}

// Picture gives the disc's picture as an image.
func (t *Transport) Picture() draw.Image {
	if t.drive.LockStep {
		return onDemand{t}
	}
	return t.drive.Player
}

// onDemand decodes the counter's frame when it is read.
type onDemand struct{ t *Transport }

func (d onDemand) Read(use func(draw.Pixels)) {
	t := d.t
	if t.file == nil {
		return
	}
	frame := t.frame
	if t.state == Stopped {
		frame = t.parkedOn
	}
	if want := t.position(t.file, frame); want != t.decoded {
		if t.drive.Player.Seek(want) != nil {
			return
		}
		t.decoded = want
	}
	t.drive.Player.Read(use)
}
