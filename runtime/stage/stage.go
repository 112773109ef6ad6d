// Package stage is the contract between the kiosk and whatever it shows. The
// menu and every game are scenes: they take one tick of input at a time, draw
// into a list, and reach the world only through their Stage.
package stage

import (
	"errors"
	"time"

	"upright/appliance/bus"
	"upright/appliance/settings"
	"upright/bezel"
	"upright/bezel/output"
	"upright/input"
	"upright/runtime/disc"
	"upright/runtime/draw"
)

// TickRate is how many ticks make a second.
const TickRate = 60

// Ticks gives the number of ticks in d, rounded up.
func Ticks(d time.Duration) int { return int((d*TickRate + time.Second - 1) / time.Second) }

// ErrQuit is what Tick returns when a scene has ended of its own accord.
var ErrQuit = errors.New("the game quit")

// Scene is the menu or a game. Its methods are called from one goroutine.
type Scene interface {
	// Aspect is the width of the scene's picture over its height, or 0 to fill the screen.
	Aspect() float64
	// Tick takes the events since the last one. Aim is in fractions of the
	// scene's picture. After an error, only Leave is called.
	Tick(events []input.Event) error
	// Draw may be called any number of times between ticks, and changes nothing that Tick sees.
	Draw(l *draw.Layer)
	// Inspect gives the disc frame and the scene's variables.
	Inspect() (frame int, vars bus.Vars)
	Leave()
}

// Runner is a scene that takes time to carry out an order, such as to walk somewhere.
type Runner interface{ Occupied() bool }

// Stage is all that a scene can reach.
type Stage struct {
	Cabinet
	Drive    disc.Drive
	Speaker  Speaker
	Settings settings.Settings
	// Seed is where all randomness starts.
	Seed uint64
	// Now is the only clock that a scene may read.
	Now func() time.Time
	// Busy warns the watchdog that the scene may not return for this long.
	Busy func(time.Duration)
}

// Cabinet is the machine around a scene.
type Cabinet interface {
	// Announce puts an event on the public bus.
	Announce(bus.Event)
	// ShowDigits sets the score bezel. The scene says whether it leaves the
	// score to the bezel, which must then be seen.
	ShowDigits(digits bezel.Digits, needed bool)
	Output(output.Request)
	// Prompt shows a line beside the credits until it is replaced. Empty removes it.
	Prompt(text string)
	// Guns is the highest seat that has a gun or pointer.
	Guns() int
	Bank() bus.Bank
	// CanBuy reports whether Buy would succeed.
	CanBuy(bus.Purchase) bool
	// Buy spends the game's price, or nothing in free play, and reports whether it could.
	Buy(bus.Purchase) bool
	// Scores gives what players have put on a board, best first: the best of
	// all time, and the best of today.
	Scores(board string) []bus.Score
	// Record returns once a score is on disk, and among Scores if it ranks.
	Record(bus.Score)
	// Option is the operator's choice for one of the game's own settings, or "" for its default.
	Option(key string) string
	// Settle says that the last purchase was played to its end, so that no
	// later fault refunds it.
	Settle()
}

// Speaker plays effects and music.
type Speaker interface {
	// Load takes a WAV, Ogg Vorbis or MP3 file.
	Load(file []byte) (Sound, error)
}

// Sound is a loaded effect or piece of music.
type Sound interface {
	Length() time.Duration
	// Play starts the sound, at a volume from 0 to 1, over whatever else is playing.
	Play(volume float64) Voice
	// Free stops the sound and releases it.
	Free()
}

// Voice is one playing of a sound. Its methods do nothing once it has ended.
type Voice interface {
	SetPaused(bool)
	SetVolume(float64)
	Stop()
}
