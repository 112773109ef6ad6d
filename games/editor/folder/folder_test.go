package folder

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

func TestNothingIsWrittenOutsideTheFolder(t *testing.T) {
	outside := t.TempDir()
	dir := filepath.Join(outside, "game")
	if err := Write(dir, []File{{Name: "maps/a.txt", Data: []byte("a")}}); err != nil || os.Symlink(outside, dir+"/link") != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"../x", outside + "/x", "link/x", `..\x`, ".git/config", "maps", ""} {
		if err := Write(dir, []File{{Name: "first"}, {Name: name}}); err == nil {
			t.Errorf("%q was written", name)
		}
	}
	within, _ := os.ReadDir(dir)
	if beside, _ := os.ReadDir(outside); len(beside) != 1 || len(within) != 2 {
		t.Fatal(beside, within)
	}
}

func TestAChangeThatWasCutShortIsFinished(t *testing.T) {
	dir := t.TempDir()
	whole, _ := json.Marshal(journal{journalVersion, []File{{Name: "a", Data: []byte("new")}, {Name: "b", Data: []byte("new")}, {Name: "c", Gone: true}}})
	for name, data := range map[string]string{"a": "new", "b": "old", "c": "old", pendingName: "ne", journalName: string(whole)} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(data), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	err := Write(dir, nil)
	b, _ := os.ReadFile(dir + "/b")
	info, _ := os.Stat(dir + "/b")
	if left, _ := os.ReadDir(dir); err != nil || string(b) != "new" || len(left) != 2 || info.Mode().Perm() != 0o600 {
		t.Fatal(err, string(b), left, info.Mode())
	}
}
