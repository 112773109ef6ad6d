package stickimage

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"upright/image/host"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folderOf makes files that each hold their own name.
func folderOf(t *testing.T, names ...string) Folder {
	t.Helper()
	if err := host.Check(formats["fat32"].needs...); err != nil {
		t.Skip(err)
	}
	f := Folder{Dir: t.TempDir(), File: filepath.Join(t.TempDir(), "stick.img")}
	for _, name := range names {
		path := filepath.Join(f.Dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(name), 0o644))
	}
	return f
}

func TestAFolderGoesOntoTheStickAndOnlyNewExportsComeBack(t *testing.T) {
	const script, old, export = "singe/Café [1]/game.singe", "Upright/old.csv", "Upright/Bär [2] audits.csv"
	f := folderOf(t, script, "-s", old, "Upright/games/kept")
	must(t, f.Fill(t.Context()))
	if got, err := f.mtools(t.Context(), "mtype", "::singe/Café*/game.singe"); err != nil || got != script {
		t.Fatalf("the stick holds %q, %v", got, err)
	}
	_, err := f.mtools(t.Context(), "mcopy", filepath.Join(folderOf(t, export).Dir, export), "::Upright")
	must(t, err)
	must(t, os.WriteFile(filepath.Join(f.Dir, old), []byte("edited meanwhile"), 0o644))

	added, err := f.Collect(t.Context(), "Upright")
	if want := []string{filepath.Join(f.Dir, export)}; err != nil || !slices.Equal(added, want) {
		t.Fatalf("collected %q, %v; want %q", added, err, want)
	}
	for name, want := range map[string]string{export: export, old: "edited meanwhile"} {
		if got, err := os.ReadFile(filepath.Join(f.Dir, name)); string(got) != want {
			t.Errorf("%s holds %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestAStickWithNoExportsLeavesItsFolderAlone(t *testing.T) {
	f := folderOf(t)
	must(t, f.Fill(t.Context()))
	added, err := f.Collect(t.Context(), "Upright")
	if left, _ := os.ReadDir(f.Dir); err != nil || len(added)+len(left) > 0 {
		t.Errorf("collected %q, %v, and left %v", added, err, left)
	}
}

func TestWhatFAT32CannotHoldIsRefused(t *testing.T) {
	huge, linked, file := folderOf(t, "disc.m2v"), folderOf(t), folderOf(t, "game.zip")
	must(t, os.Truncate(filepath.Join(huge.Dir, "disc.m2v"), 1<<32))
	must(t, os.Symlink(".", filepath.Join(linked.Dir, "loop")))
	file.Dir = filepath.Join(file.Dir, "game.zip")
	for want, f := range map[string]Folder{
		"disc.m2v has 4 GiB": huge, "loop is a link": linked, "game.zip is not a folder": file, "only in case": folderOf(t, "g/a", "g/A"),
	} {
		if err := f.Fill(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
