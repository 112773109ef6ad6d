package library

import (
	"archive/zip"
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"upright/appliance/storage"
	"upright/games/manifest"
	"upright/games/singe/files"
	"upright/hwtest/barcode"
	"upright/hwtest/testkit"
)

// tree maps paths to contents.
type tree map[string]string

// linkTo starts the contents of a symbolic link.
const linkTo = "-> "

var must = testkit.Must

var video = sync.OnceValue(func() string {
	path := filepath.Join(os.TempDir(), "upright-library-"+strconv.Itoa(os.Getpid())+".m2v")
	defer os.Remove(path)
	err := barcode.Video{Width: 160, Height: 120, Pictures: 20, Rate: "25", Encoding: barcode.MPEG2}.Write(path)
	data, readErr := os.ReadFile(path)
	if err = errors.Join(err, readErr); err != nil {
		panic(err)
	}
	return string(data)
})

func with(a, b tree) tree {
	both := maps.Clone(a)
	maps.Copy(both, b)
	return both
}

func (contents tree) write(t *testing.T) string {
	dir := t.TempDir()
	for name, text := range contents {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, isLink := strings.CutPrefix(text, linkTo); isLink {
			must(t, os.Symlink(target, path))
		} else {
			must(t, os.WriteFile(path, []byte(text), 0o644))
		}
	}
	return dir
}

func (contents tree) zipped(t *testing.T) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, text := range contents {
		entry, err := archive.Create(name)
		must(t, err)
		_, err = entry.Write([]byte(text))
		must(t, err)
	}
	must(t, archive.Close())
	return out.String()
}

func install(t *testing.T, data storage.Data, src string) (outcomes []Outcome) {
	t.Helper()
	must(t, Installer{Dir: data.Games(), Report: func(o Outcome) { outcomes = append(outcomes, o) }}.Install(t.Context(), src))
	return outcomes
}

const script = "singeSetGameName(\"The Quest\")\r\ndofile(BASEDIR .. \"/Framework/main.singe\")"

func TestEveryLayoutInstallsTheSameGame(t *testing.T) {
	rom := tree{"singe/quest/quest.singe": script, "singe/quest/quest.txt": ".\n7 a.m2v", "singe/Framework/main.singe": "shared"}.zipped(t)
	plain := tree{"singe/quest/quest.singe": script, "singe/quest/quest.txt": "Video/\n7 a.m2v", "singe/Framework/main.singe": "shared",
		"singe/quest/Video/a.m2v": video(), "singe/quest/Video/a.ogg": "en", "singe/quest/Video/a-it.ogg": "it"}
	const frames = ".\n7 a.m2v"
	media := func(dir string) tree {
		return tree{dir + "a.m2v": video(), dir + "a.ogg": "en", dir + "a-it.ogg": "it"}
	}
	rompack := tree{"README.txt": "notes", "quest.zip": rom, "quest.txt": "Video/\n7 a.m2v"}.zipped(t)
	for name, layout := range map[string]tree{
		"plain": plain,
		"from Windows": {"My Games/Quest.daphne/QUEST.SINGE": script, "My Games/FRAMEWORK/Main.singe": "shared",
			"My Games/Quest.daphne/Quest.TXT":     "\ufeffC:\\old\\quest\\VIDEO\\ \r\n\r\n00007\tsub\\a b.m2v\r\n",
			"My Games/Quest.daphne/._quest.singe": "litter", "My Games/Quest.daphne/video/Sub/A B.dat": "stale",
			"My Games/Quest.daphne/video/Sub/A B.M2V": video(), "My Games/Quest.daphne/video/Sub/a b.OGG": "en", "My Games/Quest.daphne/video/Sub/a b-IT.ogg": "it"},
		"rom beside its video": {"quest.zip": rom, "a.m2v": video(), "a.ogg": "en", "a-it.ogg": "it"},
		"rom with vldp": {"roms/quest.zip": rom, "vldp/quest/quest.txt": "./\n7 b.m2v",
			"vldp/quest/b.m2v": video(), "vldp/quest/b.ogg": "en", "vldp/quest/b-it.ogg": "it"},
		"zipped whole":               {"download.zip": plain.zipped(t)},
		"script with vldp":           with(media("vldp/quest/"), tree{"singe/quest/quest.singe": script, "singe/Framework/main.singe": "shared", "vldp/quest/quest.txt": frames}),
		"rom beside its old scripts": with(media("singe/quest/"), tree{"singe/quest/quest.zip": rom, "singe/quest/quest.singe": "old", "singe/quest/quest.txt": frames}),
		"RetroPie": with(media("roms/daphne/quest.daphne/"), tree{"roms/daphne/quest.daphne/quest.zip": rom,
			"roms/daphne/quest.daphne/quest.txt": "/home/pi/RetroPie/roms/daphne/quest.daphne\n7 a.m2v", "roms/daphne/quest.daphne/quest.commands": "-nocrosshair"}),
		"Batocera": with(media("roms/singe/quest.daphne/"), tree{"roms/singe/quest.daphne/quest.singe": script, "roms/singe/quest.daphne/quest.txt": frames,
			"roms/singe/Framework.daphne/main.singe": "shared", "roms/singe/quest.daphne/Quest.COMMANDS": "-nocrosshair"}),
		"RetroBat folder": with(media("roms/singe/quest.hypseus/"), tree{"roms/singe/quest.hypseus/quest.singe": script, "roms/singe/quest.hypseus/quest.txt": frames,
			"roms/singe/Framework/main.singe": "shared", "roms/singe/quest.commands": "-nocrosshair"}),
		"RetroBat rom": with(media("roms/singe/vldp/quest/"), tree{"roms/singe/roms/quest.zip": rom, "roms/singe/vldp/quest/quest.txt": frames,
			"roms/singe/roms/quest.commands": "-nocrosshair"}),
		"rompack beside its video": with(media(""), tree{"Quest_rompack.zip": rompack}),
		"rompack with vldp":        with(media("vldp/quest/"), tree{"roms/Quest_rompack.zip": rompack}),
		"framework elsewhere":      with(media("new/quest/"), tree{"new/quest/quest.singe": script, "new/quest/quest.txt": frames, "old/Framework/main.singe": "shared"}),
		"twice over":               with(plain, tree{"copy.zip": plain.zipped(t)}),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data, src := storage.Data(t.TempDir()), layout.write(t)
			if got := install(t, data, src); len(got) != 1 || got[0].Refusal != nil || got[0].ID != "quest" || got[0].Title != "The Quest" {
				t.Fatalf("%+v", got)
			}
			// An installed game needs neither its source nor its first place.
			moved := filepath.Join(t.TempDir(), "moved")
			must(t, errors.Join(os.RemoveAll(src), os.Rename(data.Games(), moved)))
			game, err := manifest.Read(filepath.Join(moved, "quest", manifest.Name))
			must(t, err)
			must(t, game.Disc.Check())
			file := game.Disc[0]
			dubbed, _ := os.ReadFile(file.Sounds["-it"])
			if file.Start != 7 || file.Pictures != 20 || file.Rate != 25 || len(file.Sounds) != 2 || string(dubbed) != "it" {
				t.Fatalf("%+v", file)
			}
			commands, _ := os.ReadFile(game.Singe.Commands)
			if given := slices.Contains(slices.Collect(maps.Values(layout)), "-nocrosshair"); given != (string(commands) == "-nocrosshair") {
				t.Errorf("its .commands file, %q, holds %q", game.Singe.Commands, commands)
			}
			view, err := files.Open(game.Singe, "")
			must(t, err)
			defer view.Close()
			for path, want := range map[string]string{game.Singe.Script: script, "singe/Framework/main.singe": "shared"} {
				if got, err := view.Read(path); err != nil || string(got) != want {
					t.Errorf("%s holds %q (%v)", path, got, err)
				}
			}
		})
	}
}

func TestAnUpgradeReplacesAGameButANamesakeDoesNot(t *testing.T) {
	data := storage.Data(t.TempDir())
	edition := func(script, video string) string {
		return tree{"q/q.singe": script, "q/q.txt": ".\n0 a.m2v", "q/a.m2v": video, "Framework/main.singe": ""}.write(t)
	}
	install(t, data, edition(`singeSetGameName("One")`, video()))
	install(t, data, edition(`singeSetGameName("Two")`, video()))
	install(t, data, edition(`singeSetGameName("Broken")`, "no video"))
	install(t, data, edition(script, video()))
	got, err := List("", data.Games())
	if err != nil || len(got) != 2 || got[0].ID != "q-2" || got[1].ID != "q" || got[1].Title != "Two" {
		t.Fatalf("%+v (%v)", got, err)
	}
}

func TestPlayingInPlaceChangesNothingThereAndNoticesNewVideo(t *testing.T) {
	data, src := storage.Data(t.TempDir()), tree{"q.singe": "", "q.txt": ".\n0 a.m2v", "a.m2v": video()}.write(t)
	for _, want := range []int{20, 20, 40} {
		if want == 40 {
			must(t, os.WriteFile(filepath.Join(src, "a.m2v"), []byte(video()+video()), 0o644))
		}
		entry, err := OpenInPlace(t.Context(), data, src, "")
		must(t, err)
		game, err := manifest.Read(entry.Manifest)
		must(t, err)
		if left, _ := os.ReadDir(src); game.Disc[0].Pictures != want || len(left) != 3 {
			t.Fatalf("%d pictures, want %d; the folder holds %v", game.Disc[0].Pictures, want, left)
		}
	}
}
