package barcode

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
)

// Awkward writes, by name, the kinds of raw MPEG-2 that are easy to number
// wrongly. Each has AwkwardPictures pictures, numbered from 0 as Hypseus counts them.
var Awkward = map[string]func(path string) error{
	// Film whose flags repeat fields, so that its pictures are uneven in time.
	"pulldown": func(path string) error { return mpeg2enc(path, "24000/1001", "progressive", "-p", "-F", "4") },
	// Each picture is coded as two.
	"fields": func(path string) error { return mpeg2enc(path, "30000/1001", "tt", "-I", "2") },
	"cut":    writeCut,
}

// AwkwardPictures is their length.
const AwkwardPictures = 150

// mpeg2enc, from mjpegtools, writes what ffmpeg's encoder cannot.
func mpeg2enc(path, rate, fieldOrder string, options ...string) error {
	raw := path + ".y4m"
	video := Video{Width: 352, Height: 240, Pictures: AwkwardPictures, Rate: rate, Encoding: []string{"-field_order", fieldOrder, "-f", "yuv4mpegpipe"}}
	if err := video.Write(raw); err != nil {
		return err
	}
	args := slices.Concat([]string{"-v", "0", "-f", "3", "-b", "4000", "-a", "2", "-R", "2", "-g", "15", "-G", "15", "-M", "0", "-o", path}, options, []string{raw})
	if out, err := exec.Command("mpeg2enc", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("mpeg2enc: %w: %s", err, out)
	}
	return os.Remove(raw)
}

// writeCut starts a stream at an open group. Its first two pictures lean on
// one that is gone, so they count but cannot be decoded.
func writeCut(path string) error {
	const lost = 13 // the first group is closed, and so two short
	video := Video{Width: 352, Height: 240, First: 1<<Columns - lost, Pictures: AwkwardPictures + lost, Rate: "30000/1001", Encoding: MPEG2}
	err := video.Write(path)
	stream, readErr := os.ReadFile(path)
	if err = errors.Join(err, readErr); err != nil {
		return err
	}
	const sequenceHeader = "\x00\x00\x01\xb3"
	return os.WriteFile(path, stream[1+bytes.Index(stream[1:], []byte(sequenceHeader)):], 0o644)
}
