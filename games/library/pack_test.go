package library

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"upright/appliance/storage"
)

// FuzzPack varies a pack's names and text, and then damages one byte of the zip.
func FuzzPack(f *testing.F) {
	const description = "format: 1\nid: heist\ntitle: Heist\ncover: art/a.png\n"
	f.Add("game.yaml", description, "art/a.png", "picture", uint16(0), byte(0))
	f.Add(`Heist\GAME.YAML`, "\ufeff"+strings.ReplaceAll(description, "\n", "\r\n"), `Heist\Art\A.png`, "picture", uint16(0), byte(0))
	f.Add("game.yaml", description, "../a.png", "picture", uint16(40), byte(1))
	f.Add("quest/quest.singe", script, "quest/quest.txt", ".\n0 a.m2v", uint16(0), byte(0))
	f.Add("game.json", `{"title": "Keep"}`, "rooms/room1.json", "{}", uint16(0), byte(0))
	f.Fuzz(func(t *testing.T, name, text, otherName, otherText string, at uint16, damage byte) {
		if len(name)+len(otherName) > 1000 || strings.HasSuffix(name, "/") || strings.HasSuffix(otherName, "/") {
			t.Skip("no zip holds such a file")
		}
		pack := []byte(tree{name: text, otherName: otherText}.zipped(t))
		pack[int(at)%len(pack)] ^= damage
		top := tree{"stick/a" + PackExtension: string(pack)}.write(t)
		data, installed := storage.Data(filepath.Join(top, "data")), 0
		// A pack with no game in it is an error, and must leave as little as one that is refused.
		_ = Installer{Dir: data.Games(), Report: func(o Outcome) {
			if o.Refusal == nil {
				installed++
			}
		}}.Install(t.Context(), filepath.Join(top, "stick"))
		games, err := List(filepath.Join(top, "none"), data.Games())
		if err != nil || len(games) != installed {
			t.Fatalf("%d were installed, and the list is %+v, %v", installed, games, err)
		}
		must(t, fs.WalkDir(os.DirFS(top), ".", func(path string, entry fs.DirEntry, err error) error {
			id, _, inGame := strings.Cut(strings.TrimPrefix(path, "data/games/"), "/")
			if err == nil && !entry.IsDir() && path != "stick/a"+PackExtension && (!inGame || !Has(data.Games(), id)) {
				t.Errorf("%s was left", path)
			}
			return err
		}))
	})
}
