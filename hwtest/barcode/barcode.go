// Package barcode makes discs whose pictures carry their own number, and
// reads that number back, so that a test can tell exactly what is on screen.
package barcode

import (
	"fmt"
	"image"
	"os/exec"
	"slices"
)

// Columns is how many cells are in each of two rows, which fill the top fifth of a picture. In
// the upper row, cell c is white when bit c of the number is set. The lower is its inverse.
const Columns = 20

// MPEG2 encodes a raw stream as laserdisc games ship it: open groups of 15, with B-frames.
var MPEG2 = []string{"-c:v", "mpeg2video", "-g", "15", "-bf", "2", "-sc_threshold", "1000000000", "-q:v", "4", "-f", "mpeg2video"}

// Video describes a disc to make.
type Video struct {
	Width, Height int
	// First is the number on the first picture.
	First, Pictures int
	// Rate is as ffmpeg writes it, such as 30000/1001.
	Rate string
	// Noisy fills the picture with moving detail, which costs as much to decode as film.
	Noisy bool
	// Flashing are targets as ActionMax tapes have them, in fractions of the
	// picture. They are white and black in turn, for FlashPictures each.
	Flashing []Target
	// Encoding is ffmpeg's output options.
	Encoding []string
}

// Target is a flashing rectangle. Phase is 0 or 1.
type Target struct {
	X, Y, W, H float64
	Phase      int
}

// FlashPictures is how long a target keeps each colour.
const FlashPictures = 3

// Write encodes the video.
func (v Video) Write(path string) error {
	source := "color=c=0x305070"
	if v.Noisy {
		source = "testsrc2=d=1000000"
	}
	graph := fmt.Sprintf("%s:s=%dx%d:r=%s,format=yuv420p", source, v.Width, v.Height, v.Rate)
	if v.Noisy {
		graph += ",noise=c0s=14:c0f=t:all_seed=1"
	}
	for _, t := range v.Flashing {
		box := fmt.Sprintf(",drawbox=iw*%g:ih*%g:iw*%g:ih*%g:t=fill:c=", t.X, t.Y, t.W, t.H)
		graph += fmt.Sprintf("%sblack%swhite:enable='eq(mod(floor(n/%d),2),%d)'", box, box, FlashPictures, t.Phase)
	}
	graph += fmt.Sprintf("[picture];color=s=%dx2:r=%s,format=gray,geq=lum='255*mod(floor((N+%d)/pow(2,X))+Y,2)',"+
		"scale=%d:%d:flags=neighbor,format=yuv420p[code];[picture][code]overlay", Columns, v.Rate, v.First, v.Width, v.Height/5)
	return ffmpeg(path, slices.Concat([]string{"-filter_complex", graph, "-frames:v", fmt.Sprint(v.Pictures)}, v.Encoding))
}

// Tone writes a stereo sine wave, in the format that path's extension names.
func Tone(path string, seconds float64) error {
	return ffmpeg(path, []string{"-f", "lavfi", "-i", fmt.Sprintf("sine=f=440:r=44100:d=%g", seconds), "-ac", "2"})
}

func ffmpeg(path string, args []string) error {
	args = slices.Concat([]string{"-nostdin", "-v", "error", "-y"}, args, []string{"file:" + path})
	if out, err := exec.Command("ffmpeg", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("ffmpeg: %w: %s", err, out)
	}
	return nil
}

// Read gives the number in a picture that fills area, or -1 if it is blank or torn.
func Read(img *image.NRGBA, area image.Rectangle) int {
	white := func(column, row int) bool {
		return img.NRGBAAt(area.Min.X+area.Dx()*(2*column+1)/(2*Columns), area.Min.Y+area.Dy()*(2*row+1)/20).G > 127
	}
	number := 0
	for column := range Columns {
		if white(column, 0) == white(column, 1) {
			return -1
		}
		if white(column, 0) {
			number |= 1 << column
		}
	}
	return number
}
