package mpvplayer

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gen2brain/go-mpv"

	"upright/hwtest/barcode"
	"upright/hwtest/testkit"
	"upright/runtime/disc"
	"upright/runtime/disc/prepare"
	"upright/runtime/draw"
)

var must = testkit.Must

func prepared(t testing.TB, source string) *disc.File {
	t.Helper()
	result, err := prepare.Video(t.Context(), source, filepath.Join(t.TempDir(), "disc"))
	must(t, err)
	return &disc.File{Video: result.Video, Index: result.Index, Format: result.Format}
}

// makeFile gives 150 numbered pictures with a separate sound. Its name would
// break a command line or a list of paths.
func makeFile(t testing.TB, extension string, first int, encoding ...string) *disc.File {
	t.Helper()
	base := filepath.Join(t.TempDir(), "-a, b:c=${x}%d")
	video := barcode.Video{Width: 328, Height: 240, First: first, Pictures: 150, Rate: "30000/1001", Encoding: encoding}
	must(t, video.Write(base+extension))
	must(t, barcode.Tone(base+".ogg", 5))
	file := prepared(t, base+extension)
	file.Sounds = map[string]string{"": base + ".ogg"}
	return file
}

func newPlayer(t testing.TB) *Player {
	p := New(Options{Patience: 20 * time.Second, Audio: Discarded})
	t.Cleanup(p.Close)
	return p
}

func shown(p *Player) int {
	number := -1
	p.Read(func(pixels draw.Pixels) { number = barcode.Read(pixels.NRGBA, pixels.Rect) })
	return number
}

func TestHandleIsTheOnlyFieldOfMpv(t *testing.T) {
	layout := reflect.TypeFor[mpv.Mpv]()
	if layout.NumField() != 1 || !strings.Contains(layout.Field(0).Type.String(), "mpv_handle") {
		t.Fatalf("go-mpv's struct has changed: %v", layout.Field(0))
	}
}

func TestEverySeekLandsOnItsPicture(t *testing.T) {
	h264 := []string{"-c:v", "libx264", "-preset", "veryfast", "-g", "30", "-bf", "2"}
	for name, format := range map[string]struct {
		extension string
		encoding  []string
	}{
		"raw MPEG-2":    {".m2v", barcode.MPEG2},
		"MPEG-2 in MP4": {".mp4", []string{"-c:v", "mpeg2video", "-g", "15", "-bf", "2"}},
		"H.264 in MP4":  {".mp4", h264},
		"H.264 in MKV":  {".mkv", h264},
	} {
		t.Run(name, func(t *testing.T) {
			file, p := makeFile(t, format.extension, 0, format.encoding...), newPlayer(t)
			if file.Pictures != 150 || file.Rate < 29.969 || file.Rate > 29.971 {
				t.Fatalf("probed %+v", file.Format)
			}
			for i, picture := range rand.New(rand.NewPCG(1, 1)).Perm(file.Pictures) {
				must(t, p.Seek(disc.Position{File: file, Picture: picture}))
				if got := shown(p); got != picture {
					t.Fatalf("asked for %d, saw %d", picture, got)
				}
				if i%2 == 0 {
					p.Play(1)
				}
			}
		})
	}
}

func TestNoBlankOrStrayPictureShowsAcrossFilesAndStandby(t *testing.T) {
	files := []*disc.File{makeFile(t, ".m2v", 0, barcode.MPEG2...), makeFile(t, ".m2v", 1000, barcode.MPEG2...)}
	p, random := newPlayer(t), rand.New(rand.NewPCG(2, 2))
	must(t, p.Seek(disc.Position{File: files[0]}))
	for i := range 40 {
		which := random.IntN(2)
		to := disc.Position{File: files[which], Picture: random.IntN(150)}
		before, want := shown(p), 1000*which+to.Picture
		if i%2 == 0 {
			p.Expect(to)
			p.cueing.Wait()
			if got := shown(p); got != before {
				t.Fatalf("the standby put %d on screen", got)
			}
		}
		standby, done := p.standby, make(chan error)
		go func() { done <- p.Seek(to) }()
		for seeking := true; seeking; {
			select {
			case err := <-done:
				must(t, err)
				seeking = false
			case <-time.After(100 * time.Microsecond):
			}
			if got := shown(p); got != want && (got != before || !seeking) {
				t.Fatalf("saw %d between %d and %d", got, before, want)
			}
		}
		if (p.live == standby) != (i%2 == 0) {
			t.Fatalf("seek %d: the standby is for expected pictures, and only those", i)
		}
	}
}

// stall keeps the pump from taking pictures while the player runs on, until mpv has got that far.
func stall(t *testing.T, p *Player, until func() bool) {
	t.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.Play(1); !soon(until) {
		t.Fatal("mpv never got that far")
	}
}

func soon(holds func() bool) bool {
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(3 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

func TestThePictureNumberStaysExactToTheEnd(t *testing.T) {
	file, p := makeFile(t, ".m2v", 0, barcode.MPEG2...), newPlayer(t)
	for name, run := range map[string]struct {
		from  int
		until func() bool
	}{
		"with no stall":                {110, func() bool { return true }},
		"after pictures are lost":      {110, func() bool { return p.live.lost() > 1 }},
		"after the last ones are lost": {146, func() bool { return p.live.ranOut() }},
	} {
		must(t, p.Seek(disc.Position{File: file, Picture: run.from}))
		stall(t, p, run.until)
		if err := followToTheEnd(p); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheEndIsNotReportedBeforeTheLastPictureShows(t *testing.T) {
	file, p := makeFile(t, ".m2v", 0, barcode.MPEG2...), newPlayer(t)
	file.Sounds = nil
	must(t, p.Seek(disc.Position{File: file, Picture: 148}))
	d := p.live
	must(t, d.bell.SetReadDeadline(time.Now()))
	d.pumped.Wait()
	if p.Play(1); !soon(d.ranOut) {
		t.Fatal("mpv never ran out")
	}
	time.Sleep(20 * time.Millisecond) // for the news of it
	d.takeEvents()
	must(t, d.bell.SetReadDeadline(time.Time{}))
	d.pumped.Go(func() { time.Sleep(20 * time.Millisecond); d.pump() })
	must(t, followToTheEnd(p))
}

func TestAStalledSeekLandsOnItsPicture(t *testing.T) {
	file, p := makeFile(t, ".m2v", 0, barcode.MPEG2...), newPlayer(t)
	must(t, p.Seek(disc.Position{File: file, Picture: 100}))
	p.mu.Lock()
	time.AfterFunc(700*time.Millisecond, p.mu.Unlock)
	must(t, p.Seek(disc.Position{File: file, Picture: 20}))
	if got := shown(p); got != 20 {
		t.Fatalf("saw %d", got)
	}
}

func TestAVideoThatIsShortOfItsIndexStillEnds(t *testing.T) {
	file, p := makeFile(t, ".m2v", 0, barcode.MPEG2...), newPlayer(t)
	whole, err := os.Stat(file.Video)
	must(t, err)
	must(t, os.Truncate(file.Video, whole.Size()/5))
	file.Sounds = nil
	for _, limit := range []int{149, 100, 5} {
		must(t, p.Seek(disc.Position{File: file, Picture: 2}))
		p.Limit(limit)
		p.Play(4)
		if !soon(func() bool { _, ended := p.Showing(); return ended }) {
			t.Errorf("with a limit of %d, it never ended", limit)
		}
	}
}

func followToTheEnd(p *Player) error {
	p.Play(1)
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(3 * time.Millisecond) {
		before, ended := p.Showing()
		picture := shown(p)
		if after, _ := p.Showing(); picture < before || picture > after || ended && picture != 149 {
			return fmt.Errorf("picture %d was numbered %d to %d (ended: %v)", picture, before, after, ended)
		}
		if ended {
			return nil
		}
	}
	return errors.New("it never ended")
}

func TestTheSeparateSoundPlaysInItsLanguageAndOnlyAtNormalSpeed(t *testing.T) {
	file, p := makeFile(t, ".m2v", 0, barcode.MPEG2...), newPlayer(t)
	file.Sounds["-it"] = filepath.Join(t.TempDir(), "italian.ogg")
	must(t, barcode.Tone(file.Sounds["-it"], 5))
	must(t, p.Seek(disc.Position{File: file, Picture: 30}))
	for _, language := range []string{"", "-it", "-jp"} {
		p.SetSound(disc.Sound{Volume: 1, Language: language})
		want := cmp.Or(file.Sounds[language], file.Sounds[""])
		if got := p.live.mpv.GetPropertyString("current-tracks/audio/external-filename"); got != want || shown(p) != 30 {
			t.Fatalf("for %q, %q plays under picture %d", language, got, shown(p))
		}
	}
	for speed, want := range map[float64]string{0.5: "yes", 1: "no", 2: "yes"} {
		if p.Play(speed); p.live.mpv.GetPropertyString("mute") != want {
			t.Errorf("at speed %v, mute is not %s", speed, want)
		}
	}
}

func TestABrokenVideoIsAnErrorAndThePlayerCarriesOn(t *testing.T) {
	good, p := makeFile(t, ".m2v", 0, barcode.MPEG2...), newPlayer(t)
	broken := *good
	broken.Video, broken.Sounds = filepath.Join(t.TempDir(), "broken.mkv"), nil
	must(t, os.WriteFile(broken.Video, []byte("not a video"), 0o644))
	if err := p.Seek(disc.Position{File: &broken}); err == nil || !strings.Contains(err.Error(), "cannot be played") {
		t.Fatalf("got %v", err)
	}
	must(t, p.Seek(disc.Position{File: good, Picture: 7}))
	if got := shown(p); got != 7 {
		t.Fatalf("saw %d", got)
	}
}
