package workbench_test

import (
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"upright/appliance/hardware"
	"upright/appliance/settings"
	"upright/bezel"
	"upright/bezel/output"
	"upright/hwtest/sim/workbench"
)

func TestABenchRunsAWholeCabinetAndSaysWhatItSaw(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	var said sync.Map
	await := func(words string) {
		t.Helper()
		for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			if _, ok := said.Load(words); ok {
				return
			}
		}
		t.Fatalf("nothing said %q", words)
	}
	options := hardware.Options{Settings: settings.Default(), Inputs: true}
	bench, err := workbench.Start([]string{"scoreboard", " ccTalk", "gpio", "openfire", "rs3"}, &options,
		func(device, words string) { said.Store(device+": "+words, true) })
	check(err)
	board, err := hardware.Open(options)
	check(err)

	board.Guns(bench.Guns())
	board.Accept(true)
	board.Playing("game")
	digits := bezel.Dark()
	digits.Set(bezel.Score(1), 1250)
	board.ShowDigits(digits)
	board.Output(output.Request{Kind: output.GunLED, Player: 1, Value: 0xFF0000})
	await("scoreboard: player 1 [001250] lives [ ], player 2 [      ] lives [ ], credits [  ], rank off")
	await("gun1: glows #ff0000")
	await("gun2: recoils on command")
	await("gpio: lockout is on")
	await("cctalk: takes coins")
	for _, command := range []string{"insert 2", "Tap  coin2", "unplug gun2", "plug gun2", "tickets 0"} {
		check(bench.Do(command))
	}
	for _, command := range []string{"", "insert", "tap lockout", "unplug gun3", "tickets -1"} {
		if bench.Do(command) == nil {
			t.Errorf("%q was obeyed", command)
		}
	}

	check(board.Close())
	await("gun1: recoils on its own trigger")
	check(bench.Close())
	paid := 0
	for range board.Coins() {
		paid++
	}
	if _, err := os.Lstat(options.Settings.Bezel.Port); paid != 2 || err == nil {
		t.Errorf("%d coins; the port's link: %v", paid, err)
	}
}

func TestBadNamesAreRefusedAndChangeNothing(t *testing.T) {
	for names, want := range map[string]string{
		"scoreboard toaster": "there are scoreboard, cctalk", "cctalk cctalk": "twice", "rs3 rs3 rs3 rs3 rs3": "at most 4",
	} {
		var options hardware.Options
		_, err := workbench.Start(strings.Fields(names), &options, func(string, string) {})
		if err == nil || !strings.Contains(err.Error(), want) || options.Settings.Bezel.Port != "" {
			t.Errorf("%s: %v", names, err)
		}
	}
}
