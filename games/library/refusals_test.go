package library

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"upright/appliance/storage"
)

// zipWith gives a rom with one more entry, whose header says whatever it likes.
func zipWith(t *testing.T, header zip.FileHeader) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range []string{"bad.singe", "bad.txt"} {
		entry, err := archive.Create(name)
		must(t, err)
		_, err = io.WriteString(entry, ".\n0 a.m2v")
		must(t, err)
	}
	_, err := archive.CreateRaw(&header)
	must(t, errors.Join(err, archive.Close()))
	return out.String()
}

func TestABrokenGameIsRefusedByNameAndTheOthersInstall(t *testing.T) {
	good := tree{"good/good.singe": "", "good/good.txt": ".\n0 a.m2v", "good/a.m2v": video()}
	bad := tree{"bad/bad.singe": "", "bad/bad.txt": ".\n0 a.m2v", "bad/a.m2v": video()}
	outside := tree{"secret.m2v": video(), "secret.ogg": "", "secret.txt": ".\n0 a.m2v"}.write(t)
	link := zip.FileHeader{Name: "link"}
	link.SetMode(fs.ModeSymlink)
	rom := func(header zip.FileHeader) tree { return tree{"bad.zip": zipWith(t, header), "a.m2v": video()} }
	wrapped := bad.zipped(t)
	damage := strings.Index(wrapped, "bad/a.m2v") + 400
	for want, broken := range map[string]tree{
		"bad.txt:3: b.m2v: the video is missing": with(bad, tree{"bad/bad.txt": ".\n0 a.m2v\n50 b.m2v"}),
		"bad.txt:2: a.m2v: cannot be read":       with(bad, tree{"bad/a.m2v": "#EXTM3U\n../good/a.m2v"}),
		"bad.txt:2:":                             {"bad/bad.singe": "", "bad/bad.txt": ".\nzero a.m2v"},
		"bad.txt: the framefile is missing":      {"bad/bad.singe": ""},
		"no bad.singe or bad.zip":                {"bad/bad.txt": ".\n0 a.m2v"},
		`shared folder "framework"`:              with(bad, tree{"bad/bad.singe": script}),

		"bad.zip: is cut short":          {"bad.zip": good.zipped(t)[:100]},
		"bad.txt:2: a.m2v: is cut short": with(bad, tree{"bad/a.m2v": video()[:strings.LastIndex(video(), "\x00\x00\x01\x03")+5]}),
		"a.ogg: is cut short":            with(bad, tree{"bad/a.ogg": "OggS\x00\x00" + strings.Repeat("\x01", 22)}),
		"a.m2v: is damaged in its zip":   {"bad.zip": wrapped[:damage] + "\xff\xff" + wrapped[damage+2:]},
		"sprite.png: zip: checksum":      rom(zip.FileHeader{Name: "sprite.png", CRC32: 1}),

		"leads out of the archive":           rom(zip.FileHeader{Name: `..\escape`}),
		`"link" is a link`:                   rom(link),
		"expands past the limit of 200 to 1": rom(zip.FileHeader{Name: "bomb", UncompressedSize64: 1 << 30}),

		"secret.m2v: leads out":            with(bad, tree{"bad/bad.txt": outside + "\n0 secret.m2v"}),
		"/secret.m2v: leads out":           with(bad, tree{"bad/bad.txt": ".\n0 " + strings.Repeat("../", 20) + outside + "/secret.m2v"}),
		"a.m2v: is a link that leads out":  with(bad, tree{"bad/a.m2v": linkTo + outside + "/secret.m2v"}),
		"a.ogg: is a link that leads out":  with(bad, tree{"bad/a.ogg": linkTo + outside + "/secret.ogg"}),
		"bad.txt: is a link that leads":    with(bad, tree{"bad/bad.txt": linkTo + outside + "/secret.txt"}),
		"x.cfg is a link that leads out":   with(bad, tree{"bad/x.cfg": linkTo + outside + "/secret.txt"}),
		"Framework: is a link that leads ": with(bad, tree{"bad/bad.singe": script, "Framework": linkTo + outside}),
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			data := storage.Data(t.TempDir())
			refusals := map[bool]error{}
			for _, o := range install(t, data, with(broken, good).write(t)) {
				refusals[o.ID == "good"] = o.Refusal
			}
			if refusals[true] != nil || refusals[false] == nil || !strings.Contains(refusals[false].Error(), want) {
				t.Errorf("got %v", refusals)
			}
			if left, err := os.ReadDir(data.Games()); err != nil || len(left) != 1 || left[0].Name() != "good" {
				t.Errorf("the library holds %v (%v)", left, err)
			}
		})
	}
}

func edition(t *testing.T, title, video string) string {
	return tree{"q/q.singe": `singeSetGameName("` + title + `")`, "q/q.txt": ".\n0 a.m2v", "q/a.m2v": video}.write(t)
}

func onlyHolds(t *testing.T, dir, title string) {
	t.Helper()
	games, err := List("", dir)
	left, _ := os.ReadDir(dir)
	if err != nil || len(games) != 1 || games[0].Title != title || len(left) != 1 {
		t.Fatalf("want only %s, got %+v in %v (%v)", title, games, left, err)
	}
}

func TestAnInstallThatGoesWrongLeavesTheOldGame(t *testing.T) {
	long := strings.Repeat(video(), 1+(1<<20)/len(video()))
	for want, mishap := range map[string]func(src string, cancel func(), task Task) error{
		"has changed": func(src string, _ func(), _ Task) error { return os.Truncate(filepath.Join(src, "q/a.m2v"), 1<<19) },
		"canceled":    func(_ string, cancel func(), _ Task) error { cancel(); return nil },
		"when it was tried: no such sprite": func(_ string, _ func(), task Task) error {
			return map[Task]error{Trial: errors.New("no such sprite")}[task]
		},
	} {
		data, src := storage.Data(t.TempDir()), edition(t, "New", long)
		install(t, data, edition(t, "Old", video()))
		ctx, cancel := context.WithCancel(t.Context())
		survey, err := Installer{Dir: data.Games(), Worker: func(ctx context.Context, job Job, stream io.Reader, progress func(int)) (Result, error) {
			if err := mishap(src, cancel, job.Task); err != nil || job.Task == Trial {
				return Result{}, err
			}
			return InProcess(ctx, job, stream, progress)
		}}.Survey(ctx, src)
		must(t, err)
		if err := survey.Install(ctx, survey.Games[0], false, func(Progress) {}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
		cancel()
		onlyHolds(t, data.Games(), "Old")
	}
}

func TestADiskThatFillsLeavesTheOldGame(t *testing.T) {
	data := storage.Data(t.TempDir())
	if err := unix.Mount("tmpfs", string(data), "tmpfs", 0, "size=4m"); err != nil {
		t.Skipf("NOT TESTED: a small disk cannot be mounted: %v", err)
	}
	defer func() { must(t, unix.Unmount(string(data), 0)) }()
	install(t, data, edition(t, "Old", video()))
	sized := func(bytes int) string { return edition(t, "New", strings.Repeat(video(), bytes/len(video()))) }
	if got := install(t, data, sized(5<<20))[0].Refusal; got == nil || !strings.Contains(got.Error(), "past the limit of free space") {
		t.Errorf("a game that cannot fit: %v", got)
	}
	for _, bytes := range []int{len(video()) * 8, 2 << 20} {
		filler := filepath.Join(string(data), "filler")
		must(t, Installer{Dir: data.Games(), Report: func(o Outcome) {
			if !errors.Is(o.Refusal, errFull) {
				t.Errorf("a disk that fills under %d bytes: %v", bytes, o.Refusal)
			}
		}, Progress: func(_ Candidate, p Progress) {
			if p.Done == 0 {
				_ = os.WriteFile(filler, make([]byte, 4<<20), 0o644)
			}
		}}.Install(t.Context(), sized(bytes)))
		onlyHolds(t, data.Games(), "Old")
		must(t, os.Remove(filler))
	}
}

func TestAPowerCutBetweenTwoRenamesLeavesTheOldGame(t *testing.T) {
	data := storage.Data(t.TempDir())
	install(t, data, edition(t, "Old", video()))
	w, err := openWorkshop(data.Games())
	must(t, err)
	must(t, errors.Join(w.setAside("q"), Tidy(data.Games()), w.lock.Close()))
	if games, err := List("", data.Games()); err != nil || len(games) != 1 || !strings.Contains(games[0].Manifest, asideFolder) {
		t.Fatalf("a drive that cannot be written lists %+v (%v)", games, err)
	}
	must(t, Tidy(data.Games()))
	onlyHolds(t, data.Games(), "Old")
}
