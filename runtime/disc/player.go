package disc

import (
	"time"

	"upright/runtime/draw"
)

// Position is one picture of one file.
type Position struct {
	File    *File
	Picture int
}

// Sound is how a disc's audio plays.
type Sound struct {
	// Volume is from 0 to 1.
	Volume              float64
	MuteLeft, MuteRight bool
	// Language is a key of File.Sounds. A file without it plays its default.
	Language string
	// AnySpeed lets it be heard at other speeds than 1, at another pitch.
	AnySpeed bool
}

// Player decodes a disc. As an image it is the picture now showing, and only
// that method may be called from another thread.
type Player interface {
	draw.Image
	// Seek returns once the player is paused on exactly that picture. Until
	// then the last picture stays.
	Seek(to Position) error
	// Expect readies a picture in the background, so that seeking to it takes no time.
	Expect(next Position)
	// Play runs at a multiple of normal speed. Zero pauses, and only 1 is heard, but see Sound.
	Play(speed float64)
	// Limit keeps pictures after this one off the screen, until the next seek or
	// limit. They are still counted. Logic that comes late then shows no wrong frame.
	Limit(picture int)
	SetSound(s Sound)
	// Showing gives the number of the picture now showing, and whether its
	// file has none after it.
	Showing() (picture int, ended bool)
	// Blank pauses and shows nothing until the next seek.
	Blank()
}

// SeekTime is the longest that a seek may take.
const SeekTime = 7 * time.Second
