package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/hwtest/barcode"
)

// numberingScript searches for frames in a scattered order, and prints the barcode of each.
const numberingScript = `
discSetFPS(%g)
local targets, at, waited = {%s}, 0, 0
function onOverlayUpdate()
	local number, width, height = 0, overlayGetWidth(), overlayGetHeight()
	for bit = 0, 19 do
		if select(2, vldpGetPixel((bit + 0.5) * width / 20, height * 0.05)) > 127 then number = number + 2 ^ bit end
	end
	waited = waited + 1
	if waited < 5 then return end
	if at > 0 then debugPrint("SHOWN " .. targets[at] .. "=" .. number) end
	at, waited = at + 1, 0
	if targets[at] then discSearch(targets[at]) else singeQuit() end
end`

// The disc has one file of each awkward kind, each 1000 frames after the last.
var awkwardFiles = []string{"pulldown", "fields", "cut"}

func writeNumbering(t testing.TB, dir string, rate float64) (targets []int) {
	framefile, list := ".\n", ""
	must(t, os.MkdirAll(dir, 0o755))
	for i, name := range awkwardFiles {
		must(t, barcode.Awkward[name](filepath.Join(dir, name+".m2v")))
		framefile += fmt.Sprintf("%d %s.m2v\n", 1000*i, name)
	}
	for i := range 150 {
		// Hypseus never shows a file's last pictures, and the cut file's first two are lost at any rate.
		targets = append(targets, 1000*(i%3)+3+i*37%110)
		list += fmt.Sprint(targets[i], ",")
	}
	must(t, storage.WriteFile(filepath.Join(dir, "numbers.txt"), []byte(framefile)))
	must(t, storage.WriteFile(filepath.Join(dir, "numbers.singe"), fmt.Appendf(nil, numberingScript, rate, list)))
	return targets
}

func shownHere(t testing.TB, dir string) (shown []string) {
	run := newCabinet(t).headless("play", dir)
	run.Tick(1000)
	must(t, run.Finish())
	for _, text := range run.Texts(bus.PrintTopic) {
		shown = append(shown, strings.TrimPrefix(text, "SHOWN "))
	}
	return shown
}

func TestAwkwardStreamsAreNumberedByTheirPictures(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "numbers")
	var want []string
	for _, target := range writeNumbering(t, dir, 29.97) {
		want = append(want, fmt.Sprintf("%d=%d", target, target%1000))
	}
	if shown := shownHere(t, dir); !slices.Equal(shown, want) {
		t.Fatalf("frames showed as %v", shown)
	}
}

func TestAwkwardStreamsAreNumberedAsOnThePeer(t *testing.T) {
	for _, rate := range []float64{29.97, 23.976, 30} {
		c := newContest(t)
		targets := writeNumbering(t, c.path("singe/numbers"), rate)
		ours := shownHere(t, c.path("singe/numbers"))
		theirs := slices.Collect(c.lines(c.peer("singe/numbers/numbers.singe", "singe/numbers/numbers.txt"), c.display(), "SHOWN"))
		if len(ours) != len(targets) || len(theirs) != len(targets) {
			t.Fatalf("of %d searches, we made %d and the peer %d", len(targets), len(ours), len(theirs))
		}
		for i := range ours {
			if ours[i] != theirs[i] {
				t.Errorf("counting at %v, we showed %s and the peer %s", rate, ours[i], theirs[i])
			}
		}
	}
}
