package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/hwtest/drive"
)

func (v *visit) clicks(labels ...string) {
	v.t.Helper()
	for _, label := range labels {
		var x, y float64
		if _, err := fmt.Sscan(v.Query().Text("at "+label), &x, &y); err != nil {
			v.t.Fatalf("there is no %q in %s", label, v.Query().Vars)
		}
		v.Shoot(1, x, y)
	}
}

func TestAGameIsMadeInTheServiceMenuAndLeavesOnAStick(t *testing.T) {
	v := newVisit(t)
	v.Tap("test")
	before := kioskOf(t, v.Process)
	must(t, drive.TwoButtons(v.Run).Go("Games", "Make a game", "Open the editor"))
	v.clicks("New game", "empty")
	v.Line(`{"cmd":"type","text":"Door 5\n"}`)
	v.Tick(1)
	// The footage is larger than a line of the link, and the pistol brings sounds.
	v.clicks("Footage", "highway", "Types", "New", "pistol", "Export")
	if state := v.Query(); state.Screen != bus.EditorScreen || !strings.HasPrefix(state.Text("message"), "Packed as door-5.upright") {
		t.Fatal(state.Screen, state.Text("message"))
	}
	if dir := os.Getenv(picturesVariable); dir != "" {
		v.Screenshot(filepath.Join(dir, "editor.png"))
	}
	v.clicks("Games", "Leave")
	v.reads("Remove door-5")
	if kioskOf(t, v.Process) == before {
		t.Fatal("the kiosk that played the editor's games is showing the service menu")
	}
	drive.TwoButtons(v.Run).Back(2)
	must(t, os.WriteFile(filepath.Join(v.pocket, "Logo.PNG"), []byte("a picture"), 0o644))
	v.plug()
	v.picks("USB stick")
	v.reads("Export the game door-5")
	v.picks("Copy media to door-5")
	v.reads("They are copied")
	v.picks("Export the game door-5")
	v.reads("Safe to remove")

	other := newCabinet(t)
	other.output("games", "install", v.stick)
	other.output("games", "check", "door-5")
	if _, err := os.Stat(filepath.Join(storage.Data(v.data).Workspace(), "door-5", "media", "Logo.PNG")); err != nil {
		t.Fatal(err)
	}
}

func TestInTheServiceMenusEditorAFiveIsNotACoin(t *testing.T) {
	c := newCabinet(t, priced)
	w := c.window("run")
	w.await("name=menu")
	w.do("mousemove 10 10 key F2")
	w.await("Service menu")
	w.do("key Down key Down key Down key 1 key Up key Up")
	w.await(`selected="Make a game"`)
	w.do("key 1")
	w.await(`selected="Open the editor"`)
	w.do("key 1")
	w.await("page=Editor")
	w.do("sleep 0.5 key ctrl+n key Return key 5 key Return")
	eventually(t, "the game is made", func() bool {
		_, err := os.Stat(filepath.Join(storage.Data(c.data).Workspace(), "5", "game.yaml"))
		return err == nil
	})
	w.do("key F2")
	w.await(`page="Make a game"`)
	if audit := c.audit(); audit.Coins != 0 {
		t.Fatalf("%+v", audit)
	}
}
