package mpvplayer

import (
	"errors"
	"fmt"
	"image"
	"log/slog"
	"math"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/gen2brain/go-mpv"
	"golang.org/x/sys/unix"

	"upright/runtime/disc"
)

var mpvOptions = [][2]string{
	{"vo", "libmpv"}, {"config", "no"}, {"terminal", "no"}, {"idle", "yes"}, {"pause", "yes"}, {"keep-open", "always"},
	{"osd-level", "0"}, {"input-default-bindings", "no"}, {"keepaspect", "no"}, {"sid", "no"},
	// A game's video opens nothing but itself. (autoload-files=no would also drop its separate sound.)
	{"access-references", "no"}, {"ordered-chapters", "no"}, {"sub-auto", "no"}, {"audio-file-auto", "no"}, {"cover-art-auto", "no"},
	// The first picture track is the one that was indexed. The software renderer claims to turn pictures, and aborts on one that it should.
	{"vid", "1"}, {"video-rotate", "no"},
	// The cache makes seeks inexact, and the index holds the file's own times.
	{"hr-seek", "yes"}, {"cache", "no"}, {"rebase-start-time", "no"},
	// The kernel reads ahead already, and a thread would add a quarter to each short seek.
	{"demuxer-thread", "no"},
	// Every picture arrives, and when it is due, so that they can be counted.
	{"framedrop", "no"}, {"video-timing-offset", "0"},
	// Nothing is scaled, and only this converter has a fast path for that.
	{"sws-allow-zimg", "no"}, {"sws-fast", "yes"}, {"sws-scaler", "fast-bilinear"},
	{"audio-fallback-to-null", "yes"}, {"audio-pitch-correction", "no"}, {"audio-client-name", "upright"},
}

// Each of these starts a script thread. Which exist depends on mpv's version.
var scriptOptions = []string{
	"load-scripts", "osc", "ytdl", "load-stats-overlay", "load-osd-console", "load-console",
	"load-auto-profiles", "load-select", "load-positioning", "load-commands", "load-context-menu",
}

// screenLag is how long a picture waits, on average, for the next tick and to be drawn. Sound waits as long.
const screenLag = 12 * time.Millisecond

// deck is one mpv instance. One goroutine at a time gives it orders, while
// its pump takes events and pictures.
type deck struct {
	mpv      *mpv.Mpv
	renderer renderer
	bell     *os.File
	pumped   sync.WaitGroup
	screen   *screen
	patience time.Duration

	file     *disc.File
	language string
	sound    disc.Sound
	speed    float64

	mu     sync.Mutex
	index  disc.Index
	size   image.Point
	onAir  bool     // its pictures go to the screen
	held   *picture // the newest picture that has not
	number int      // of the newest picture
	limit  int      // is the last picture that may be shown
	// doubted says that number may be short: mpv has waited long enough to give up on a picture, or has run out.
	doubted bool
	taken   time.Time // when the pump began on the newest picture
	// landed gets the outcome of the seek under way, once mpv has begun it.
	landed chan error
	begun  bool
}

func newDeck(o Options, s *screen) (*deck, error) {
	d := &deck{mpv: mpv.New(), screen: s, patience: o.Patience, speed: 1, sound: disc.Sound{Volume: 1}}
	var err error
	for _, option := range slices.Concat(o.mpvOptions(), decoderOptions(o.Decoding, os.DirFS("/sys/class")), mpvOptions) {
		if failure := d.mpv.SetOptionString(option[0], option[1]); failure != nil {
			err = errors.Join(err, fmt.Errorf("option %s: %w", option[0], failure))
		}
	}
	for _, option := range scriptOptions {
		_ = d.mpv.SetOptionString(option, "no")
	}
	bell, bellErr := unix.Eventfd(0, unix.EFD_CLOEXEC|unix.EFD_NONBLOCK)
	d.bell = os.NewFile(uintptr(bell), "mpv")
	if err = errors.Join(err, bellErr, d.mpv.Initialize()); err == nil {
		d.renderer, err = attach(d.mpv, bell)
	}
	if err != nil {
		d.mpv.TerminateDestroy()
		return nil, errors.Join(fmt.Errorf("starting mpv: %w", err), d.bell.Close())
	}
	complain(d.mpv.ObserveProperty(0, "eof-reached", mpv.FormatFlag))
	d.pumped.Go(d.pump)
	return d, nil
}

func (d *deck) close() {
	complain(d.bell.SetReadDeadline(time.Now()))
	d.pumped.Wait()
	d.renderer.free()
	d.mpv.TerminateDestroy()
	complain(d.bell.Close())
	d.screen.release(d.held)
}

func complain(err error) {
	if err != nil {
		slog.Warn("disc player", "error", err)
	}
}

func (d *deck) set(property, value string) {
	if err := d.mpv.SetPropertyString(property, value); err != nil {
		complain(fmt.Errorf("setting %s: %w", property, err))
	}
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', 6, 64) }

func (d *deck) play(speed float64) {
	if speed == 0 {
		d.set("pause", "yes")
		return
	}
	if speed != d.speed {
		d.speed = speed
		d.set("speed", decimal(speed))
		d.set("mute", map[bool]string{true: "no", false: "yes"}[speed == 1 || d.sound.AnySpeed]) // as a laserdisc is at any other speed
	}
	d.set("pause", "no")
}

// air sends the deck's pictures to the screen, or stops doing so.
func (d *deck) air(on bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.onAir = on; on && d.held != nil && d.number <= d.limit {
		d.screen.show(d.held)
		d.held = nil
	}
}

// lost counts the pictures, since the last seek, that mpv gave up on because the machine stalled for 200 ms.
func (d *deck) lost() int {
	value, _ := d.mpv.GetProperty("frame-drop-count", mpv.FormatInt64) // there is none while nothing is open
	count, _ := value.(int64)
	return int(count)
}

// ranOut reports whether mpv has no more pictures. It says so as it hands over the last, which may not have been taken yet.
func (d *deck) ranOut() bool { return d.mpv.GetPropertyString("eof-reached") == "yes" }

// cue pauses the deck, off air, on exactly that picture.
func (d *deck) cue(to disc.Position, language string) error {
	d.air(false)
	d.play(0)
	if _, ok := to.File.Sounds[language]; !ok {
		language = ""
	}
	open := d.file != nil && d.file.Video == to.File.Video && d.language == language
	d.file = nil // until it has landed, so that a failure opens the file afresh

	index := d.index
	if !open {
		var err error
		if index, err = disc.ReadIndex(to.File.Index); err != nil {
			return err
		}
	}
	picture, due := min(to.Picture, len(index)-1), time.After(d.patience)
	for at := decimal(index[picture].Seconds()); ; open = true {
		landed := make(chan error, 1)
		d.mu.Lock()
		d.index, d.size, d.landed, d.begun = index, image.Pt(to.File.Width, to.File.Height), landed, false
		d.number, d.limit = picture, math.MaxInt
		d.mu.Unlock()

		var err error
		if open {
			err = command(d.mpv, "seek", at, "absolute+exact")
		} else {
			err = d.load(to.File, language, at, index[0])
		}
		if err != nil {
			return err
		}
		select {
		case err = <-landed:
		case <-due:
			return fmt.Errorf("the video did not reach picture %d in %v", picture, d.patience)
		}
		if d.lost() > 0 {
			continue
		}
		if err == nil {
			d.file, d.language = to.File, language
		}
		return err
	}
}

// turnings are the filters for each number of right angles.
var turnings = [4]string{"", "lavfi=[transpose=clock]", "lavfi=[hflip,vflip]", "lavfi=[transpose=cclock]"}

func (d *deck) load(file *disc.File, language, at string, firstPicture time.Duration) error {
	d.set("start", at)
	d.set("vf", turnings[file.Turns&3])
	d.set("audio-delay", decimal(screenLag.Seconds()))
	err := command(d.mpv, "change-list", "audio-files", "clr", "")
	if sound, ok := file.Sounds[language]; ok {
		// A separate sound starts with the first picture, whatever time that has.
		d.set("audio-delay", decimal((firstPicture + screenLag).Seconds()))
		err = errors.Join(err, command(d.mpv, "change-list", "audio-files", "append", sound))
	}
	return errors.Join(err, command(d.mpv, "loadfile", file.Video))
}

func (d *deck) setSound(s disc.Sound) {
	if s.Volume != d.sound.Volume {
		d.set("volume", decimal(mpvVolume(s.Volume)))
	}
	if s.MuteLeft != d.sound.MuteLeft || s.MuteRight != d.sound.MuteRight {
		d.set("af", channelFilter(s))
	}
	d.sound = s
}
