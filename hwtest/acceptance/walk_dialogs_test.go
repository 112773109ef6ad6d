package acceptance

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"aead.dev/minisign"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/appliance/update"
	"upright/hwtest/drive"
	"upright/hwtest/sim/boardsim"
	"upright/hwtest/sim/sindensim"
	"upright/service/sheet"
)

// These parts of the walk reach the pages that no row opens, since each
// follows from something done. They begin and end on the first page.

// await lets time pass no faster than real time, until the sheet holds all of some words.
func (w *walk) await(words ...string) {
	w.t.Helper()
	var showing string
	defer func() {
		if w.t.Failed() {
			w.t.Log("showing ", showing)
		}
	}()
	for _, word := range words {
		eventually(w.t, "the page says "+word, func() bool {
			w.Tick(1)
			showing = w.Query().Text("sheet")
			return strings.Contains(showing, word)
		})
	}
}

// sees counts a page as reached.
func (w *walk) sees(section string, words ...string) {
	w.t.Helper()
	w.await(words...)
	w.pages = append(w.pages, "/"+section+": "+strings.Join(words, ", "))
	w.shoot(section)
}

func (w *walk) goes(labels ...string) {
	w.t.Helper()
	must(w.t, w.Go(labels...))
}

func (w *walk) home() { w.returnTo(sheet.Sheet{Title: "Service menu"}) }

func (w *walk) setTheClock() {
	w.goes("Status")
	w.sees("Status", "The clock is not set")
	w.home()
	w.goes("System", "Clock", "Date and time")
	must(w.t, w.Enter(time.Now().UTC().Add(time.Minute).Format("200601021504")))
	w.sees("System", "The clock is set")
	w.home()
}

func (w *walk) screenTests() {
	w.goes("Tests", "Screen")
	for _, backdrop := range []sheet.Backdrop{sheet.Bars, sheet.White} {
		w.Press()
		w.sees("Tests", fmt.Sprintf(`"backdrop":%q`, backdrop))
	}
	w.home()
}

func (w *walk) guidedCheck() {
	w.goes("Tests", "Guided check")
	for _, step := range []string{"Player 1 aim", "Player 1 recoil", "Coin switch", "Coin lockout", "Start lamps", "Scoreboard", "Left speaker", "Right speaker"} {
		w.sees("Check", step)
		for s := w.Sheet(); strings.HasSuffix(s.Title, step); s = w.Sheet() {
			if len(s.Rows) == 0 {
				w.Press()
			} else {
				w.goes("Yes")
			}
		}
	}
	w.Tick(60)
	w.sees("Check", "Measuring seeks")
	ticking(w.t, w.Run, "the video is measured", func() bool { w.Tick(60); return w.Sheet().Progress == nil })
	w.sees("Check", "Guided check results")
	w.goes("Dropped frames")
	w.Back(1)
	w.goes("Burn-in", "10 minutes")
	w.Tick(5 * 60)
	w.sees("Check", "Dropped frames")
	w.Back(1)
	w.sees("Check", "Burn-in results")
	w.home()
}

func (w *walk) calibrate() {
	w.goes("Controls", "Calibrate player 1")
	gun := func(verb string, x, y float64) { w.Simulate("%s a %f %f", verb, x, y) }
	shootTargets(w.t, w.Run, gun, func(s sheet.Sheet) {
		if s.Title == "Target 2 of 5" {
			w.sees("Controls", s.Title)
		}
	})
	w.sees("Controls", "Check your aim")
	w.Tap("service")
	w.await(`"title":"Controls and guns"`)
	w.Aim(1, -1, -1) // or its crosshair stays in every picture
	w.home()
}

func (w *walk) mapAnEncoder() {
	w.goes("Controls", "Seats and mapping", "DragonRise", "Map the stick")
	w.Simulate("press b BTN_THUMB")
	w.sees("Controls", "Let go")
	w.Simulate("release b BTN_THUMB")
	w.await("Press down")
	w.Simulate("tap b BTN_THUMB")
	w.sees("Controls", "That one is taken")
	w.Back(1)
	w.goes("Choose its pause switch")
	w.Simulate("tap b BTN_TOP")
	w.await("1 control mapped")
	w.goes("Restore its own mapping")
	w.sees("Controls", "Restore its own mapping?")
	w.goes("Yes")
	w.Simulate("unplug b")
	w.sees("Controls", "Unplugged")
	w.home()
}

func (w *walk) wireALine() {
	w.goes("Hardware", "Outputs", "GPIO", "Lines", "coin1", "Line")
	must(w.t, w.Enter("17"))
	w.sees("Hardware", "Inverted")
	w.home()
}

func (w *walk) oweATicket() {
	w.Simulate("tickets 0")
	w.goes("Tests", "Meters", "Pay one ticket")
	w.home()
	w.goes("Status")
	w.sees("Status", "Pay the tickets owed")
	w.goes("Forget the tickets owed")
	w.sees("Status", "Forget the tickets owed?")
	w.goes("Yes")
	w.home()
}

func (w *walk) changeTheScreen() {
	w.goes("Display", "Left margin")
	must(w.t, w.Enter("1"))
	w.Back(1)
	w.sees("Display", "Keep this picture?")
	w.goes("No")
}

// fullStick gives a folder with something for each row of a stick's page.
func fullStick(c *cabinet) string {
	stick := filepath.Join(c.t.TempDir(), "Cruzer, 32 GB")
	public, secret, err := minisign.GenerateKey(nil)
	must(c.t, err)
	key, keyErr := public.MarshalText()
	vendor, vendorErr := sindensim.Zip(sindensim.Release("true"))
	next := boardsim.Running
	next.Version = "2.0"
	var bundle bytes.Buffer
	must(c.t, errors.Join(keyErr, vendorErr, update.Write(&bundle, next, strings.NewReader("a root"), nil, &secret)))
	must(c.t, storage.WriteTree(stick, map[string][]byte{
		"upright-2.0.update": bundle.Bytes(), "builder.pub": key, sindensim.ZipName: vendor, "mistyped.yaml": []byte("fre_play: yes\n"),
		"torn/torn.singe": nil, "torn/torn.txt": []byte(".\n0 lost.m2v\n"),
	}))
	must(c.t, os.Rename(c.title("carnival", "singeWantsCrosshairs()"), filepath.Join(stick, "carnival")))
	return stick
}

func (w *walk) plugIn(stick string) {
	w.goes("USB stick")
	w.sees("Sticks", "Plug in a stick")
	w.Simulate("stick stall")
	w.Simulate("stick in %s", stick)
	w.sees("Sticks", "Reading the stick")
	w.Simulate("stick resume")
	w.await("Install games")
	w.home()
}

// replug has the cabinet read a stick again, and leaves its page open.
func (w *walk) replug(stick string) {
	w.Simulate("stick out %s", stick)
	w.await("Plug in a stick")
	w.Simulate("stick in %s", stick)
	w.await("Install games")
}

func (w *walk) exportAndImport(stick string) {
	w.Simulate("stick stall")
	w.goes("USB stick", "Export settings")
	w.sees("Files", "Please wait")
	w.Back(1)
	w.sees("Files", "Stop?")
	w.goes("No")
	w.Simulate("stick resume")
	w.sees("Files", "Safe to remove")
	w.Back(1)
	w.goes("Back up")
	w.await("Safe to remove")
	w.Back(1)
	w.replug(stick)
	w.goes("Import settings")
	w.sees("Files", "mistyped")
	w.goes("mistyped")
	w.sees("Files", "It did not work", "fre_play")
	w.Back(1)
	w.goes("Pier Arcade 2 settings")
	w.sees("Files", "Import settings?")
	w.home()
}

func (w *walk) update() {
	w.goes("USB stick", "Update the system", "upright-2.0")
	w.sees("Updates", "It did not work", "trusts")
	w.Back(2)
	w.goes("Enrol an update key", "builder")
	w.sees("Updates", "Trust this key?")
	w.goes("Yes")
	w.Back(1)
	w.goes("Update the system", "upright-2.0")
	w.sees("Updates", "Install it?")
	w.goes("Yes")
	w.sees("Updates", "Restarting")
	w.Tick(3 * 60)
	w.home()
	w.goes("System", "Update keys")
	w.sees("Updates", "Enrolled")
	w.Choose(w.Sheet(), 1)
	w.sees("Updates", "Stop trusting it?")
	w.home()
}

func (w *walk) install(stick string, slow slowFFmpeg) {
	slow.hold()
	w.goes("USB stick", "Install games", "Install 1 game", "Yes")
	w.sees("Sticks", "Game 1 of 1")
	slow.release()
	w.sees("Sticks", "1 of 1 game installed")
	w.Back(1)
	slow.hold()
	w.goes("carnival", "Install again")
	w.await("Game 1 of 1")
	w.Simulate("stick out %s", stick)
	w.sees("Sticks", "No game was left half installed")
	slow.release()
	w.Simulate("stick in %s", stick)
	w.home()
}

func (w *walk) otherSticks(first string) {
	dir, mac, fat := w.t.TempDir(), make([]byte, 4096), make([]byte, 4096)
	copy(mac[32:], "NXSB")
	copy(fat[82:], "FAT32   ")
	must(w.t, storage.WriteTree(dir, map[string][]byte{"Ultra, 64 GB": mac, "Flash Disk, 8 GB": fat, "Portable SSD, 1 TB/notes.txt": nil}))
	others, err := filepath.Glob(filepath.Join(dir, "*"))
	must(w.t, err)
	for _, stick := range others {
		w.Simulate("stick in %s", stick)
	}
	w.goes("USB stick")
	w.sees("Sticks", "Choose a stick", "Ultra", "Cruzer")
	for _, unusable := range [][2]string{{"Ultra", "Disk Utility"}, {"Flash Disk", "This stick cannot be read"}} {
		w.goes(unusable[0])
		w.sees("Sticks", unusable[1])
		w.Back(1)
	}
	w.goes("Portable SSD")
	w.await("Install games")
	w.goes("Install games")
	w.sees("Sticks", "No games found")
	w.Back(1)
	w.goes("Keep games on this drive", "Yes")
	w.sees("Sticks", "leave it plugged in")
	if strings.Contains(w.Log.String(), "is missing") {
		w.t.Error("the drive was called missing while it was being mounted")
	}
	for _, stick := range append(others, first) {
		w.Simulate("stick out %s", stick)
	}
	w.sees("Sticks", "The stick is gone")
	w.Back(1)
	w.sees("Sticks", "Plug in a stick", "Forget the drive of games")
	w.goes("Forget the drive", "Yes")
	w.home()
}

func (w *walk) pins() {
	for whose, pin := range []string{"0412", "7777"} {
		w.goes("System", "PINs", "Set the "+[]string{"operator", "collector"}[whose])
		must(w.t, w.Enter(pin))
		if whose == 0 {
			w.sees("PINs", "The same again")
		}
		must(w.t, w.Enter(pin))
		if whose == 1 {
			w.sees("PINs", "Remove the collector")
		}
		w.home()
	}
	reopen := func() {
		w.Back(1)
		holdOffScreen(w.Run, 5)
	}
	reopen()
	w.goes("1", "2")
	w.sees("PINs", "Enter PIN")
	must(w.t, w.Enter("34"))
	w.sees("PINs", "not the PIN")
	w.Tick(5 * 60)
	must(w.t, w.Enter("7777"))
	w.sees("PINs", `"title":"Service menu"`)
	reopen()
	must(w.t, w.Enter("0412"))
}

// restore ends the run.
func (w *walk) restore(stick string) {
	w.Simulate("stick in %s", stick)
	w.goes("USB stick")
	w.await("Install games")
	w.goes("Restore a backup", "Pier Arcade 2")
	w.sees("Files", "Restore it?")
	w.goes("Yes")
	w.sees("Files", "Restarting")
	w.Tick(3 * 60)
	must(w.t, w.Finish())
}

// atHome goes on at a cabinet in free play. It has no test switch until the walk's own hands press one.
func (w *walk) atHome(on screen, hands func(*drive.Run) drive.Hands) {
	c := newCabinet(w.t, on.env()...)
	c.configure(fmt.Sprintln("display.rotation:", on.rotation))
	run := c.headless("run", "--simulate", "zero-delay,board")
	w.Hands = on.gun(run)
	holdOffScreen(run, 5)
	w.goes("Pricing", "Free play")
	w.Back(2)
	w.sees("PINs", "Before you go")
	w.Back(1)
	w.goes("Pricing", "Free play")
	w.Back(2)

	w.Aim(1, -1, -1)
	w.Hands = hands(run)
	w.Simulate("stick in %s", fullStick(c))
	w.sees("Sticks", "Games on the stick", "Install the Sinden software")
	w.goes("carnival")
	w.sees("Sticks", "It is played with a gun, and none is plugged in")
	w.Back(2)
	expectScreen(w.t, run, bus.MenuScreen, 0)
}
