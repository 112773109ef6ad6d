package acceptance

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"upright/appliance/storage"
	"upright/hwtest/barcode"
)

func TestUntidyAndConvertedGamesShowTheFramesThatCleanOnesDo(t *testing.T) {
	const script = "discSetFPS(30) dofile('singe/x/parts/seek.singe') function onOverlayUpdate() return 1 end"
	disc, err := os.ReadFile(filepath.Join(scratch, "disc.m2v"))
	must(t, err)
	stick := t.TempDir()
	for name, text := range map[string]string{
		"clean/clean.singe": script, "clean/clean.txt": ".\n100 disc.m2v\n", "clean/disc.m2v": string(disc), "clean/parts/seek.singe": "discSearch(223)",

		"My Games/Untidy.daphne/UNTIDY.SINGE": script, "My Games/Untidy.daphne/PARTS/Seek.singe": "discSearch(223)\r\n",
		"My Games/Untidy.daphne/Untidy.TXT":     "\ufeffD:\\daphne\\untidy\\Video\\\r\n\r\n00100\tSide A\\the disc.m2v \r\n",
		"My Games/Untidy.daphne/._UNTIDY.SINGE": "\x00\x05\x16\x07", "My Games/Untidy.daphne/video/side a/._The Disc.m2v": "\x00\x05\x16\x07",
		"My Games/Untidy.daphne/video/side a/The Disc.M2V": string(disc), "My Games/Untidy.daphne/video/side a/The Disc.dat": "\x03\x01stale",

		"cut.zip": "PK\x03\x04", "lair.daphne/lair.txt": ".\n151 lair.m2v\n",
	} {
		must(t, storage.WriteFile(filepath.Join(stick, name), []byte(text)))
	}
	shows := func(c *cabinet, id string) {
		run := c.headless("play", id)
		run.Tick(2)
		if got := barcode.Read(c.screenshot(run), image.Rect(160, 0, 1120, 720)); got != 123 {
			t.Errorf("%s shows picture %d", id, got)
		}
		must(t, run.Finish())
	}
	c := newCabinet(t)
	said, err := c.command("games", "install", stick).CombinedOutput()
	for _, want := range []string{"installed clean", "installed untidy", "cut.zip: is cut short", "needs its arcade board emulated", "upright: 1 refused"} {
		if err == nil || !strings.Contains(string(said), want) {
			t.Errorf("want a failure that says %q, got %v:\n%s", want, err, said)
		}
	}
	shows(c, "untidy")

	slow := newCabinet(t, "UPRIGHT_INSTALL_VIDEO_LIMIT=1")
	if said, err := slow.command("games", "install", filepath.Join(stick, "clean")).CombinedOutput(); err == nil || !strings.Contains(string(said), "with --convert") {
		t.Errorf("heavy video: %v:\n%s", err, said)
	}
	slow.output("games", "install", "--convert", filepath.Join(stick, "clean"))
	_, err = os.Stat(filepath.Join(slow.data, "games/clean/disc/0.light.mkv"))
	must(t, err)
	shows(slow, "clean")
}
