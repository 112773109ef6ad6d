package mpvplayer

import (
	"bytes"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"upright/hwtest/barcode"
	"upright/runtime/disc"
)

func ffmpeg(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.Command("ffmpeg", append([]string{"-nostdin", "-v", "error", "-y"}, args...)...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

// markTurned writes a display matrix into an MP4's track header, which ffmpeg 5 and 7 have no option in common for.
func markTurned(t *testing.T, path string, cos, sin int32) {
	file, err := os.ReadFile(path)
	must(t, err)
	const one, fromName = 1 << 16, 44
	_, err = binary.Encode(file[bytes.LastIndex(file, []byte("tkhd"))+fromName:], binary.BigEndian, []int32{cos * one, sin * one, 0, -sin * one, cos * one})
	must(t, err)
	must(t, os.WriteFile(path, file, 0o644))
}

func TestAPhonesVideoShowsTheRightWayUp(t *testing.T) {
	dir, p := t.TempDir(), newPlayer(t)
	must(t, barcode.Video{Width: 320, Height: 180, Pictures: 20, Rate: "30"}.Write(filepath.Join(dir, "upright.mp4")))
	for _, held := range []struct {
		filter   string
		cos, sin int32
	}{{"transpose=cclock", 0, 1}, {"hflip,vflip", -1, 0}, {"transpose=clock", 0, -1}, {"null", 1, 0}} {
		path := filepath.Join(dir, held.filter+".mp4")
		ffmpeg(t, dir, "-i", "upright.mp4", "-vf", held.filter, "file:"+path)
		markTurned(t, path, held.cos, held.sin)
		file := prepared(t, path)
		for _, picture := range []int{13, 4} {
			must(t, p.Seek(disc.Position{File: file, Picture: picture}))
			if got := shown(p); got != picture || file.Width != 320 || file.Aspect < 1.7 {
				t.Errorf("stored by %s, picture %d of %+v reads as %d", held.filter, picture, file.Format, got)
			}
		}
	}
}

func TestOfTwoPictureTracksTheIndexedOnePlays(t *testing.T) {
	dir, p := t.TempDir(), newPlayer(t)
	must(t, barcode.Video{Width: 160, Height: 120, Pictures: 20, Rate: "30"}.Write(filepath.Join(dir, "a.mkv")))
	must(t, barcode.Video{Width: 160, Height: 120, First: 500, Pictures: 20, Rate: "30"}.Write(filepath.Join(dir, "b.mkv")))
	ffmpeg(t, dir, "-i", "a.mkv", "-i", "b.mkv", "-map", "0", "-map", "1", "-c", "copy", "-disposition:v:0", "0", "-disposition:v:1", "default", "both.mkv")
	must(t, p.Seek(disc.Position{File: prepared(t, filepath.Join(dir, "both.mkv")), Picture: 7}))
	if got := shown(p); got != 7 {
		t.Errorf("saw %d", got)
	}
}
