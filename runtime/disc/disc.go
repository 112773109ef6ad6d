// Package disc is a laserdisc as a game sees it: numbered frames spread over
// video files, and a transport that searches and plays them.
package disc

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sort"
)

// Disc lists its files in ascending order of first frame.
type Disc []File

// File is one prepared video and the disc frames that it holds.
type File struct {
	// Start is the disc frame of the first picture.
	Start int `json:"start"`
	// Origin says where the file was named, as "game.txt:3: intro.m2v".
	Origin string `json:"origin"`
	// Video is the path of an MKV or MP4 file, and Index that of its picture times.
	Video string `json:"video"`
	Index string `json:"index"`
	// Sounds maps a language suffix ("" for the default) to a separate audio file.
	Sounds map[string]string `json:"sounds,omitempty"`
	Format
}

// Follows stands for the Start of a file that comes straight after the one before, until that has been probed.
const Follows = -1 << 31

// Format is what probing a video finds.
type Format struct {
	Width    int `json:"width"`
	Height   int `json:"height"`
	Pictures int `json:"pictures"`
	// Aspect is the width of the shown picture over its height.
	Aspect float64 `json:"aspect"`
	// Rate is in pictures a second.
	Rate float64 `json:"rate"`
	// Turns is how many right angles clockwise the pictures must be turned, as a phone's may. The size and aspect are after that.
	Turns int `json:"turns,omitzero"`
}

// FileAt gives the last file that starts at or before frame, or nil.
func (d Disc) FileAt(frame int) *File {
	after := sort.Search(len(d), func(i int) bool { return d[i].Start > frame })
	if after == 0 {
		return nil
	}
	return &d[after-1]
}

// Highlight gives a frame that is likely to show the game: a tenth of the
// way into the longest file, which is past any logos.
func (d Disc) Highlight() int {
	longest := d[0]
	for _, file := range d {
		if file.Pictures > longest.Pictures {
			longest = file
		}
	}
	return longest.Start + longest.Pictures/10
}

// Check reports the first video that is no longer there.
func (d Disc) Check() error {
	for _, file := range d {
		if _, err := os.Stat(file.Video); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s: the video is missing; install the game again", file.Origin)
		} else if err != nil {
			return fmt.Errorf("%s: %w", file.Origin, err)
		}
	}
	return nil
}
