package acceptance

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/guns/sinden"
	"upright/hwtest/drive"
	"upright/hwtest/sim/sindensim"
)

// visit is an operator with a stick, at a cabinet that is running.
type visit struct {
	*cabinet
	*drive.Run
	// stick is where it is when plugged in. Unplugged, it is pocket.
	stick, pocket string
}

func newVisit(t *testing.T, env ...string) *visit {
	dir := t.TempDir()
	v := &visit{stick: filepath.Join(dir, "stick"), pocket: filepath.Join(dir, "pocket")}
	v.cabinet = newCabinet(t, append(env, "UPRIGHT_INSTALL_STICK="+v.stick)...)
	must(t, os.Mkdir(v.pocket, 0o755))
	v.switchOn()
	return v
}

func (v *visit) switchOn() {
	v.Run = v.headless("run")
	v.Query()
}

// goTo gives the same stick at a new cabinet.
func (v *visit) goTo(env ...string) *visit {
	other := &visit{cabinet: newCabinet(v.t, append(env, "UPRIGHT_INSTALL_STICK="+v.stick)...), stick: v.stick, pocket: v.pocket}
	other.switchOn()
	return other
}

func (v *visit) pack(id, script string) {
	must(v.t, errors.Join(os.RemoveAll(filepath.Join(v.pocket, id)), os.Rename(v.title(id, script), filepath.Join(v.pocket, id))))
}

func (v *visit) plug() {
	v.t.Helper()
	found := strings.Count(v.Log.String(), "stick found")
	must(v.t, os.Rename(v.pocket, v.stick))
	v.until("the stick is found", func(drive.State) bool { return strings.Count(v.Log.String(), "stick found") > found })
}

func (v *visit) pull() {
	v.t.Helper()
	removed := strings.Count(v.Log.String(), "stick removed")
	must(v.t, os.Rename(v.stick, v.pocket))
	v.until("the stick is missed", func(drive.State) bool { return strings.Count(v.Log.String(), "stick removed") > removed })
}

// until lets the cabinet's time pass no faster than real time, in which sticks are read.
func (v *visit) until(what string, holds func(drive.State) bool) {
	v.t.Helper()
	var state drive.State
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline) && v.Err() == nil; time.Sleep(20 * time.Millisecond) {
		if v.Tick(1); holds(state) {
			return
		}
		state = v.Query()
	}
	v.t.Fatalf("gave up waiting until %s, at %s %s", what, state.Screen, state.Text("sheet"))
}

func (v *visit) reads(texts ...string) {
	v.t.Helper()
	for _, text := range texts {
		v.until("the page says "+text, func(s drive.State) bool { return strings.Contains(s.Text("sheet"), text) })
	}
}

// picks moves the stick to each row in turn, by the start of its label, and chooses it.
func (v *visit) picks(labels ...string) {
	v.t.Helper()
	for _, label := range labels {
		v.until(label+" is selected", func(drive.State) bool {
			selected := strings.HasPrefix(v.Query().Text("selected"), label)
			if !selected {
				v.Tap("p1.down")
			}
			return selected
		})
		v.Tap("p1.start")
	}
}

func (v *visit) leaves() {
	for v.Query().Screen == bus.ServiceScreen {
		v.Tap("p1.button2")
		if v.Query().Text("page") == "Before you go" {
			v.picks("I have a test switch")
		}
	}
}

func (v *visit) plays(id, prints string) {
	v.t.Helper()
	v.Launch(id)
	v.Tick(2)
	if state, printed := v.Query(), v.Texts(bus.PrintTopic); state.Game != id || len(printed) == 0 || printed[len(printed)-1] != prints {
		v.t.Fatalf("%s should print %q: %+v after %q and %q", id, prints, state, printed, v.Texts(bus.ErrorTopic))
	}
	v.Tap("exit")
}

func (v *visit) exported(pattern string) string {
	v.t.Helper()
	files, _ := filepath.Glob(filepath.Join(v.stick, "Upright", pattern))
	if len(files) != 1 {
		v.t.Fatalf("%s matches %v", pattern, files)
	}
	return files[0]
}

// slowFFmpeg is found by a PATH, and waits for as long as it is held.
type slowFFmpeg struct {
	t          *testing.T
	path, flag string
}

func newSlowFFmpeg(t *testing.T) slowFFmpeg {
	dir := t.TempDir()
	slow := slowFFmpeg{t, "PATH=" + dir + ":" + os.Getenv("PATH"), filepath.Join(dir, "hold")}
	ffmpeg, err := exec.LookPath("ffmpeg")
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, "ffmpeg"), fmt.Appendf(nil, "#!/bin/sh\nwhile [ -e %q ]; do sleep 0.05; done\nexec %q \"$@\"\n", slow.flag, ffmpeg), 0o755))
	return slow
}

func (s slowFFmpeg) hold()    { must(s.t, os.WriteFile(s.flag, nil, 0o644)) }
func (s slowFFmpeg) release() { must(s.t, os.Remove(s.flag)) }

func TestAPricedCabinetInstallsOnlyFromItsServiceMenuAndCountsCoinsMeanwhile(t *testing.T) {
	slow := newSlowFFmpeg(t)
	v := newVisit(t, priced, slow.path)
	v.pack("good", `debugPrint("one")`)
	v.pack("faulty", `spriteLoad("singe/faulty/lost.png")`)
	v.plug()
	v.Tick(600)
	if state := v.Query(); state.Screen != bus.MenuScreen || strings.Contains(v.Log.String(), "stick read") {
		t.Fatalf("the stick was looked at: %+v", state)
	}

	slow.hold()
	v.Tap("test")
	v.picks("USB stick", "Install games", "Install 2 games", "Yes")
	v.reads("Game 1 of 2")
	v.Tap("coin1", "coin1")
	if state := v.Query(); state.Credits != 2 || state.Text("page") != "Installing" {
		t.Fatalf("%+v", state)
	}
	slow.release()
	v.reads("Safe to remove", "1 of 2 games installed", "when it was tried", "lost.png")
	v.leaves()
	v.plays("good", "one")

	v.pull()
	v.pack("good", `debugPrint("two")`)
	v.plug()
	slow.hold()
	v.Tap("test")
	v.picks("USB stick", "Install games", "good", "Upgrade")
	v.reads("Game 1 of 1")
	v.pull()
	slow.release()
	v.reads("The stick is gone", "0 of 1 game installed")
	v.leaves()
	v.plays("good", "one")
	if left, _ := os.ReadDir(filepath.Join(v.data, "games")); len(left) != 1 {
		t.Fatalf("the library holds %v", left)
	}
}

func TestInFreePlayAStickOffersItsGamesOnceNobodyIsPlaying(t *testing.T) {
	v := newVisit(t)
	v.pack("good", `debugPrint("one")`)
	vendor, err := sindensim.Zip(sindensim.Release("true"))
	must(t, errors.Join(err, os.WriteFile(filepath.Join(v.pocket, sindensim.ZipName), vendor, 0o644)))
	v.Launch("neon-run")
	v.plug()
	v.Tick(60)
	if state := v.Query(); state.Screen != bus.GameScreen || strings.Contains(v.Log.String(), "stick read") {
		t.Fatalf("the stick was looked at: %+v", state)
	}
	v.Tap("exit")
	v.reads("Games on the stick")
	v.picks("Install the Sinden software", "Yes")
	v.reads("The Sinden software is installed")
	v.picks("Install 1 game", "Yes")
	v.reads("Safe to remove")
	v.leaves()
	v.plays("good", "one")
	if v.Tick(120); v.Query().Screen != bus.MenuScreen || !sinden.Installed(storage.Data(v.data)) {
		t.Fatalf("%+v", v.Query())
	}
}

func TestOneStickCarriesAuditsSettingsAndABackupBetweenCabinets(t *testing.T) {
	const keepsACount = countsItsRuns + ` singeSetGameName("=1+1")`
	v := newVisit(t)
	must(t, v.Finish())
	v.install("counter", keepsACount)
	books := storage.Data(v.data).Books()
	const calibration = `{"version":1,"data":[]}`
	must(t, errors.Join(
		os.WriteFile(filepath.Join(books, "settings.yaml"), []byte("free_play: no\ncabinet:\n  name: Bar/1\npricing:\n  coin1: 100\n"), 0o644),
		os.WriteFile(filepath.Join(books, "calibration.json"), []byte(calibration), 0o644)))
	v.switchOn()
	v.Tap("coin1")
	v.plays("counter", "run 1")
	v.plug()
	v.Tap("test")
	v.picks("USB stick")
	for _, export := range []string{"Export audits", "Export audits", "Export settings", "Back up", "Export a support bundle"} {
		v.picks(export)
		v.reads("Safe to remove")
		v.picks("Done")
	}
	audits, err := os.ReadFile(v.exported("Bar-1 audits * (2).csv"))
	if must(t, err); !strings.Contains(string(audits), "\nBar/1,game,'=1+1,lifetime,,,0,0,1,") {
		t.Errorf("the audits are\n%s", audits)
	}
	bundle, err := zip.OpenReader(v.exported("Bar-1 support *.zip"))
	must(t, err)
	defer bundle.Close()
	if status, err := fs.ReadFile(bundle, "status.txt"); err != nil || !strings.Contains(string(status), "Game: counter") {
		t.Errorf("the bundle's status is %q (%v)", status, err)
	}

	second := v.goTo()
	second.Tap("test")
	second.picks("USB stick", "Import settings", "Bar-1 settings", "Yes")
	second.reads("The settings are imported", `"corner":"Upright"`)
	second.Tap("coin1")
	if audit := second.Query(); audit.Credits != 4 || second.audit().Coins != 1 {
		t.Fatalf("%+v", audit)
	}

	newCard := v.goTo()
	newCard.install("counter", keepsACount)
	newCard.Tap("test")
	newCard.picks("USB stick", "Restore a backup", "Bar-1", "Yes")
	newCard.reads("Restarting")
	newCard.Tick(180)
	must(t, newCard.Finish())
	newCard.switchOn()
	newCard.plays("counter", "run 2")
	restored, _ := os.ReadFile(filepath.Join(newCard.data, "books", "calibration.json"))
	if audit := newCard.audit(); audit.Coins != 1 || audit.Plays != 2 || audit.Credits != 2 || string(restored) != calibration {
		t.Fatalf("%+v, and the calibration is %s", audit, restored)
	}
}

func TestGamesCanLiveOnADriveThatStaysPluggedIn(t *testing.T) {
	v := newVisit(t, priced)
	v.pack("good", `debugPrint("one")`)
	v.plug()
	v.Tap("coin1", "coin1", "test")
	v.picks("USB stick", "Keep games on this drive", "Yes")
	v.reads("leave it plugged in")
	v.picks("Install games", "Install 1 game", "Yes")
	v.reads("1 of 1 game installed")
	v.exported("games/good")
	must(t, v.Finish())

	v.switchOn()
	v.until("the drive is mounted", func(drive.State) bool { return strings.Contains(v.Log.String(), "drive of games") })
	v.plays("good", "one")
	v.pull()
	v.Launch("good")
	v.Tick(30 * 60)
	v.Tap("test")
	if v.reads("The drive of games (stick) is missing"); v.Query().Credits != 1 {
		t.Fatalf("a game that is not there was charged for: %+v", v.Query())
	}
	v.plug()
	v.picks("Games", "good", "Remove this game", "Yes")
	v.reads("good is removed")
	if left, err := os.ReadDir(filepath.Join(v.stick, "Upright", "games")); err != nil || len(left) != 0 {
		t.Fatal(left, err)
	}
}
