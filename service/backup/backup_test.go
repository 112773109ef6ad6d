package backup

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/hwtest/testkit"
	"upright/service/books"
)

var must = testkit.Must

// card makes a data folder with so many coins, one score, and files that hold their own name.
func card(t *testing.T, name string, coins int, files ...string) storage.Data {
	data := storage.Data(t.TempDir())
	trade(t, data, name, coins)
	for _, file := range files {
		must(t, storage.WriteFile(filepath.Join(string(data), file), []byte(name)))
	}
	return data
}

func trade(t *testing.T, data storage.Data, name string, coins int) {
	b, err := books.Open(data.Books(), books.SystemClock)
	must(t, err)
	must(t, b.SetTariff(books.Tariff{PerCredit: 25}))
	for range coins {
		must(t, b.Coin(1, 25))
	}
	_, err = b.Record("game", bus.Score{Name: name, Value: int64(coins)})
	must(t, err, b.Close())
}

func contents(t *testing.T, data storage.Data) string {
	b, err := books.Open(data.Books(), books.SystemClock)
	must(t, err)
	audit, err := b.Audit()
	scores, scoresErr := b.Scores("game")
	must(t, err, scoresErr, b.Close())
	summary := fmt.Sprintf("%d coins, %d credits", audit.Coins, audit.Credits)
	for _, score := range scores {
		summary += ", score by " + score.Name
	}
	must(t, eachFile(string(data), func(name string) bool { return strings.Contains(name, books.FileName) || name == ".restoring" }, func(root *os.Root, name string) error {
		text, err := root.ReadFile(name)
		summary += fmt.Sprintf(", %s=%s", name, text)
		return err
	}))
	return summary
}

func backUp(t *testing.T, data storage.Data) string {
	running, err := books.Open(data.Books(), books.SystemClock)
	must(t, err)
	var file bytes.Buffer
	must(t, Write(&file, data, Label{"Bar", books.Undated}), running.Close())
	path := filepath.Join(t.TempDir(), "bar"+Extension)
	must(t, os.WriteFile(path, file.Bytes(), 0o644))
	return path
}

func oldCard(t *testing.T) storage.Data {
	return card(t, "old", 5, "books/calibration.json", "books/settings.yaml", "books/owed.json", "saves/game/a b.cfg")
}

func newCard(t *testing.T) storage.Data {
	return card(t, "new", 1, "books/settings.yaml", "books/guns.yaml", "saves/other/x.cfg")
}

const restored = "5 coins, 5 credits, score by old, books/calibration.json=old, books/settings.yaml=old, saves/game/a b.cfg=old"

func TestARestoreOntoANewCardIsWholeWhereverThePowerIsCut(t *testing.T) {
	old := oldCard(t)
	must(t, os.Symlink(filepath.Join(old.Books(), "owed.json"), filepath.Join(old.Saves(), "link")))
	file := backUp(t, old)
	if label, err := Describe(file); err != nil || label.Cabinet != "Bar" {
		t.Fatal(label, err)
	}
	for done := range len(finishing("", nil)) {
		data := newCard(t)
		must(t, Stage(data, file))
		b, err := books.Open(data.Books(), books.SystemClock)
		must(t, err)
		for _, step := range finishing(data, b)[:done] {
			must(t, step())
		}
		// Boot makes the saves' folder if it finds none.
		must(t, b.Close(), storage.MakeDir(data.Saves()), Finish(data))
		if got := contents(t, data); got != restored {
			t.Errorf("cut after %d steps: %s", done, got)
		}
	}
}

func TestAnOldBackupCannotWindTheTotalsBack(t *testing.T) {
	data := oldCard(t)
	file := backUp(t, data)
	trade(t, data, "later", 2)
	must(t, os.RemoveAll(data.Saves()), Stage(data, file), Finish(data))
	if got := contents(t, data); !strings.HasPrefix(got, "7 coins, 7 credits, score by old, books/") || !strings.HasSuffix(got, "a b.cfg=old") {
		t.Fatal(got)
	}
}

// rezipped gives a sound zip whose files have been edited.
func rezipped(t *testing.T, file []byte, old, replacement string) []byte {
	from, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	must(t, err)
	var out bytes.Buffer
	to := zip.NewWriter(&out)
	for _, entry := range from.File {
		text, err := fs.ReadFile(from, entry.Name)
		w, createErr := to.Create(entry.Name)
		must(t, err, createErr)
		_, err = w.Write(bytes.Replace(text, []byte(old), []byte(replacement), 1))
		must(t, err)
	}
	must(t, to.Close())
	return out.Bytes()
}

func TestABadBackupIsRefusedByNameAndChangesNothing(t *testing.T) {
	path := backUp(t, oldCard(t))
	sound, err := os.ReadFile(path)
	must(t, err)
	flipped := bytes.Clone(sound)
	flipped[200] ^= 1
	data := newCard(t)
	before := contents(t, data)
	for want, file := range map[string][]byte{
		"is cut short":                      sound[:len(sound)-30],
		"books/books.db fails its checksum": flipped,
		"fails its checksum":                rezipped(t, sound, "old", "odd"),
		"format 2, from a later version":    rezipped(t, sound, `"format":1`, `"format":2`),
		"saves/game/c.cfg is missing":       rezipped(t, sound, "a b.cfg", "c.cfg"),
		"leads out":                         rezipped(t, sound, "saves/game", "saves/../.."),
	} {
		must(t, os.WriteFile(path, file, 0o644))
		if err := Stage(data, path); err == nil || !strings.HasPrefix(err.Error(), "bar"+Extension) || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
		if must(t, Finish(data)); contents(t, data) != before {
			t.Fatalf("%s: %s", want, contents(t, data))
		}
	}
}

func TestTheSupportBundleHoldsOnlyWhatIsListed(t *testing.T) {
	data := card(t, "1234", 1, "books/pins.json", "books/settings.yaml.unreadable", "books/devices.json", "saves/game/x.cfg")
	var file bytes.Buffer
	must(t, WriteSupport(&file, data, map[string][]byte{"version.txt": []byte("1")}))
	bundle, err := zip.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
	must(t, err)
	if names, _ := fs.Glob(bundle, "*"); fmt.Sprint(names) != "[audit.json devices.json version.txt]" {
		t.Fatal(names)
	}
}
