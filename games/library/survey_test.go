package library

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"upright/appliance/storage"
	"upright/games/manifest"
	"upright/hwtest/barcode"
	"upright/runtime/disc"
)

func TestASurveySaysHowEachGameStandsAndInstallsNothing(t *testing.T) {
	game := func(id, script string) tree {
		return tree{id + "/" + id + ".singe": script, id + "/" + id + ".txt": ".\n0 a.m2v", id + "/a.m2v": video()}
	}
	data := storage.Data(t.TempDir())
	install(t, data, with(game("same", "a"), with(game("newer", "a"), game("older", "a"))).write(t))
	stick := with(with(game("SAME", "a"), game("newer", "b")), with(game("older", "b"), game("gun", "singeWantsCrosshairs()")))
	src := with(stick, tree{
		"broken/broken.singe": "", "notes/notes.txt": "only a note", "photos.zip": tree{"a.jpg": "", "b.zip": ""}.zipped(t),
		"roms/lair.zip": tree{"dl_f2_u1.bin": ""}.zipped(t), "vldp/lair/lair.txt": ".\n0 a.m2v", "ace91.daphne/ace91.txt": ".\n0 a.m2v",
	}).write(t)
	for name := range game("older", "") {
		must(t, os.Chtimes(filepath.Join(src, name), time.Unix(1e9, 0), time.Unix(1e9, 0)))
	}
	survey, err := Installer{Dir: data.Games()}.Survey(t.Context(), src)
	must(t, err)
	var got []string
	for _, c := range survey.Games {
		got = append(got, strings.TrimSpace(fmt.Sprint(c.Title, ": ", c.Status, " ", c.Controls)))
		if c.Why == nil && c.Bytes < int64(len(video())) {
			t.Errorf("%s needs %d bytes", c.Title, c.Bytes)
		}
	}
	want := []string{"SAME: same joystick", "broken: broken", "gun: new gun", "newer: newer joystick", "older: older joystick",
		"Dragon's Lair: needs emulation", "Space Ace: needs emulation"}
	if games, _ := List("", data.Games()); !slices.Equal(got, want) || len(games) != 3 {
		t.Errorf("got %q, and %d are installed", got, len(games))
	}
}

func TestAGameTakesItsOwnFilesAndNoOthers(t *testing.T) {
	data := storage.Data(t.TempDir())
	got := install(t, data, tree{
		"loose.singe": "", "loose.txt": ".\n0 a.m2v", "a.m2v": video(), "art/a.png": "", OwnFolder + "/bar.upright-backup": "",
		"q/q.singe": "", "q/q.txt": ".\n0 a.m2v", "q/a.m2v": video(), "q/script/script.singe": "",
	}.write(t))
	taken, _ := fs.Glob(os.DirFS(data.Games()), "*/game/*/*")
	if len(got) != 2 || !slices.Equal(taken, []string{"loose/game/art/a.png", "q/game/script/script.singe"}) {
		t.Fatalf("%+v took %q", got, taken)
	}
}

func TestProgressRisesToTheWholeSize(t *testing.T) {
	var steps []Progress
	var size int64
	must(t, Installer{Dir: storage.Data(t.TempDir()).Games(), Report: func(o Outcome) { size = o.Bytes }, Progress: func(_ Candidate, p Progress) {
		steps = append(steps, p)
	}}.Install(t.Context(), edition(t, "Q", strings.Repeat(video(), 40))))
	copying := steps[:len(steps)-1]
	rising := slices.IsSortedFunc(copying, func(a, b Progress) int { return int(a.Done - b.Done) })
	if len(steps) < 5 || !rising || copying[len(copying)-1] != (Progress{Copying, size, size}) || steps[len(steps)-1].Stage != Trying {
		t.Fatalf("%d bytes: %v", size, steps)
	}
}

// numbersIn gives the barcode that a video shows at the time of each picture of an index.
func numbersIn(t *testing.T, file disc.File) map[int]int {
	index, err := disc.ReadIndex(file.Index)
	must(t, err)
	size := image.Pt(160, 120)
	var log bytes.Buffer
	decode := exec.Command("ffmpeg", "-copyts", "-i", file.Video, "-vf", "scale=160:120,showinfo", "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-")
	decode.Stderr = &log
	pixels, err := decode.Output()
	must(t, err)
	numbers := map[int]int{}
	for _, report := range strings.Split(log.String(), "pts_time:")[1:] {
		var seconds float64
		_, err := fmt.Sscan(report, &seconds)
		must(t, err)
		picture := image.NewNRGBA(image.Rectangle{Max: size})
		pixels = pixels[copy(picture.Pix, pixels):]
		after, _ := slices.BinarySearch(index, time.Duration(seconds*float64(time.Second))+time.Millisecond) // containers round times
		numbers[max(0, after-1)] = barcode.Read(picture, picture.Rect)
	}
	return numbers
}

func TestHeavyVideoIsOfferedAConversionThatKeepsItsFrameNumbers(t *testing.T) {
	for name, encoding := range map[string][]string{"a.m2v": barcode.MPEG2, "a.mp4": {"-c:v", "libx264", "-preset", "veryfast"}} {
		src := tree{"q.singe": "", "q.txt": ".\n0 " + name}.write(t)
		must(t, barcode.Video{Width: 640, Height: 480, Pictures: 50, Rate: "30000/1001", Encoding: encoding}.Write(filepath.Join(src, name)))
		var last Outcome
		in := Installer{Dir: storage.Data(t.TempDir()).Games(), Heaviest: 3, Report: func(o Outcome) { last = o }}
		must(t, in.Install(t.Context(), src))
		if !errors.Is(last.Heavy, ErrHeavy) || !strings.Contains(last.Refusal.Error(), "q.txt:2: "+name+": 640x480 ") {
			t.Fatalf("%+v", last)
		}
		in.Convert = true
		must(t, errors.Join(in.Install(t.Context(), src), last.Refusal))
		game, err := manifest.Read(filepath.Join(in.Dir, "q", manifest.Name))
		must(t, err)
		file := game.Disc[0]
		converted, err := InProcess(t.Context(), Job{Task: Glance, In: file.Video}, nil, nil)
		must(t, err)
		if kept, _ := os.ReadDir(filepath.Dir(file.Video)); footageOf(converted.Result).Exceeds(in.Heaviest) || file.Width != 640 || len(kept) != 2 {
			t.Errorf("%s became %+v, in %v", name, converted, kept)
		}
		numbers := numbersIn(t, file)
		for picture := range 50 {
			if number, shown := numbers[picture]; !shown || number != picture {
				t.Fatalf("%s: the pictures show %v", name, numbers)
			}
		}
	}
}
