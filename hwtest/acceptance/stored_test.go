package acceptance

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/hwtest/drive"
	"upright/service/sheet"
)

// storedSamples holds, for each release, what a cabinet of that release stored. None is ever changed.
const storedSamples = "testdata/stored"

// sampleVariable names a release whose sample is to be made.
const sampleVariable = "UPRIGHT_NEW_SAMPLE"

const (
	sampleDevices = "aimtrak,zero-delay"
	samplePIN     = "0412"
	// countsItsRuns keeps a file, as titles do, and teaches the cabinet a branch.
	countsItsRuns = `local f = io.open("count.cfg") local n = f and f:read("*n") or 0
		f = io.open("count.cfg", "w") f:write(n + 1) f:close() debugPrint("run " .. n + 1) discSearch(10) discSearch(200)`
	keepsItsGold = `format: 1
title: Keeper
vars: {gold: 0}
rooms:
  - name: vault
    rules:
      - {on: {pressed: {switch: button1}}, do: [{addVar: {name: gold, amount: 7}}, saveGame]}
      - {on: {pressed: {switch: button2}}, do: [loadGame]}
`
)

func TestMakeASampleOfWhatThisReleaseStores(t *testing.T) {
	release := os.Getenv(sampleVariable)
	if release == "" {
		t.Skipf("set %s to a release's name, to add its sample", sampleVariable)
	}
	c, stick := busyCabinet(t), t.TempDir()
	c.env = append(c.env, "UPRIGHT_INSTALL_STICK="+stick)
	c.install("counter", countsItsRuns)
	keeper := filepath.Join(t.TempDir(), "keeper")
	must(t, storage.WriteFile(filepath.Join(keeper, "game.yaml"), []byte(keepsItsGold)))
	c.output("games", "install", keeper)

	run := c.headless("run", "--simulate", sampleDevices)
	w := &walk{Hands: drive.TwoButtons(run), t: t}
	run.Tap("coin1", "coin1", "coin2")
	for _, id := range []string{"counter", "keeper"} {
		run.Launch(id)
		run.Tap("p1.button1", "exit")
	}
	run.Tap("test")
	w.goes("Controls", "Calibrate player 1")
	shootTargets(t, run, func(verb string, x, y float64) { run.Simulate("%s a %f %f", verb, 0.1+0.8*x, y) }, func(sheet.Sheet) {})
	run.Tap("test")
	w.await("Calibration saved")
	w.goes("Seats and mapping", "DragonRise", "Seat", "Choose its pause switch")
	run.Simulate("tap b BTN_TOP")
	w.await("1 control mapped")
	w.home()
	w.goes("Pricing", "Credits to continue")
	must(t, w.Enter("3"))
	w.home()
	w.goes("Games", "gallery", "In the menu")
	w.home()
	w.goes("System", "PINs", "Set the operator")
	must(t, w.Enter(samplePIN))
	must(t, w.Enter(samplePIN))
	w.home()
	w.goes("USB stick")
	w.await("Back up")
	w.goes("Back up")
	w.await("Safe to remove")
	must(t, run.Finish())

	sample := filepath.Join(storedSamples, release)
	must(t, os.RemoveAll(storage.Data(c.data).Cache()))
	must(t, os.CopyFS(filepath.Join(sample, "data"), os.DirFS(c.data)))
	backups, err := filepath.Glob(filepath.Join(stick, "*", "*"))
	must(t, err)
	backup, err := os.ReadFile(backups[0])
	must(t, err)
	must(t, storage.WriteFile(filepath.Join(sample, "stick", "sample"+filepath.Ext(backups[0])), backup))
}

func TestWhatEveryReleaseStoredOpensWhole(t *testing.T) {
	t.Parallel()
	releases, err := os.ReadDir(storedSamples)
	if err != nil || len(releases) == 0 {
		t.Fatalf("there are no samples (%v)", err)
	}
	for _, release := range releases {
		sample := filepath.Join(storedSamples, release.Name())
		t.Run(release.Name(), func(t *testing.T) {
			c := newCabinet(t)
			must(t, os.CopyFS(c.data, os.DirFS(filepath.Join(sample, "data"))))
			c.holdsTheSample()
		})
		t.Run(release.Name()+" from its backup", func(t *testing.T) {
			v := newVisit(t)
			must(t, os.CopyFS(v.pocket, os.DirFS(filepath.Join(sample, "stick"))))
			v.Tap("test")
			v.plug()
			v.picks("USB stick", "Restore a backup", "sample", "Yes")
			v.reads("Restarting")
			v.Tick(180)
			must(t, v.Finish())
			must(t, os.CopyFS(storage.Data(v.data).Games(), os.DirFS(filepath.Join(sample, "data", "games"))))
			v.holdsTheSample()
		})
	}
}

func (c *cabinet) holdsTheSample() {
	t := c.t.(*testing.T)
	if a := c.audit(); a.Coins != 49 || a.Credits != 1 || a.Lifetime.Money["USD"] != 1225 || a.Period.Money["USD"] != 450 || a.Games["gallery"].Lifetime.Continues != 11 {
		t.Errorf("the books are %+v", a)
	}
	if s := c.stored(); s.FreePlay || s.Pricing.Continue != 3 || !s.Games.ByID()["gallery"].Hidden {
		t.Errorf("the settings are %+v", s)
	}
	run := c.headless("run", "--simulate", sampleDevices)
	awaitLog(t, run, "calibrated=true", 1)
	run.Launch("counter")
	if run.Tick(2); run.Query().Frame != 200 || !slices.Equal(run.Texts(bus.PrintTopic), []string{"run 2"}) {
		t.Errorf("the Singe title printed %q, and the run %q", run.Texts(bus.PrintTopic), run.Texts(bus.ErrorTopic))
	}
	run.Tap("exit", "coin1")
	run.Launch("keeper")
	if run.Tap("p1.button2"); run.Query().Number("gold") != 7 {
		t.Errorf("the described game loaded %s", run.Query().Vars)
	}
	run.Tap("exit", "test")
	w := &walk{Hands: drive.TwoButtons(run), t: t}
	must(t, w.Enter(samplePIN))
	w.goes("High scores", "gallery")
	w.await("ACE", "JO", "MAX")
	w.home()
	w.goes("Controls", "Seats and mapping", "DragonRise")
	w.await("Player 2", "Restore its own mapping")
}
