package footage

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"upright/hwtest/barcode"
)

func inspect(file []byte) (Video, error) {
	return Inspect(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))))
}

func samples(t testing.TB) map[string][]byte {
	files := map[string][]byte{}
	for name, encoding := range map[string][]string{
		"a.m2v": barcode.MPEG2, "interlaced.m2v": slices.Concat([]string{"-flags", "+ildct+ilme"}, barcode.MPEG2),
		"a.mkv": {"-c:v", "mpeg4"}, "a.mp4": {"-c:v", "mpeg4"}, "fast.mp4": {"-c:v", "mpeg4", "-movflags", "faststart"}, "a.ogg": nil,
	} {
		path := filepath.Join(t.TempDir(), name)
		var err error
		if encoding == nil {
			err = barcode.Tone(path, 5)
		} else {
			err = barcode.Video{Width: 160, Height: 480, Pictures: 8, Rate: "25", Noisy: true, Encoding: encoding}.Write(path)
		}
		contents, readErr := os.ReadFile(path)
		if files[name] = contents; err != nil || readErr != nil {
			t.Fatal(err, readErr)
		}
	}
	return files
}

func TestWholeFilesPassAndNearlyEveryCutIsSeen(t *testing.T) {
	for name, file := range samples(t) {
		for _, whole := range [][]byte{file, append(slices.Clone(file), make([]byte, 100)...)} {
			video, err := inspect(whole)
			if raw := filepath.Ext(name) == ".m2v"; err != nil || raw != (video == Video{"mpeg2video", 160, 480, 25}) {
				t.Errorf("%s: %v, %v", name, video, err)
			}
		}
		const cuts = 500
		seen := 0
		for i := range cuts {
			if _, err := inspect(file[:100+(len(file)-101)*i/cuts]); errors.Is(err, ErrCutShort) {
				seen++
			}
		}
		// A raw stream has no stated length, and one or two of its 30 rows look like an end.
		least := map[string]int{".m2v": cuts * 85 / 100, ".ogg": cuts * 99 / 100, ".mkv": cuts, ".mp4": cuts}[filepath.Ext(name)]
		if t.Logf("%s: %d of %d cuts seen", name, seen, cuts); seen < least {
			t.Fail()
		}
	}
}

func FuzzInspect(f *testing.F) {
	for _, file := range samples(f) {
		f.Add(file[:600])
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if _, err := inspect(file); err != nil && !errors.Is(err, ErrCutShort) {
			t.Fatal(err)
		}
	})
}
