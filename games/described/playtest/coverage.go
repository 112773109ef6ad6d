package playtest

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"upright/games/described/engine"
)

// testers names the folder whose tests must play each family's words. For any other family it is words.
var testers = map[string]string{"2d": "flat", "adventure": "adventure", "script": "described"}

// played holds each kind and name that a game has used.
var played sync.Map

func notePlayed(w *engine.World) {
	for _, word := range Registry.Words() {
		if w.Used(word.Kind, word.Name) {
			played.Store([2]string{string(word.Kind), word.Name}, true)
		}
	}
}

// Main is the TestMain of those folders. It fails a whole run in which one of their words was never played.
func Main(m *testing.M) {
	status := m.Run()
	here, err := os.Getwd()
	if status != 0 || err != nil || flag.Lookup("test.run").Value.String()+flag.Lookup("test.skip").Value.String()+flag.Lookup("test.list").Value.String() != "" {
		os.Exit(status)
	}
	for _, word := range Registry.Words() {
		if _, found := played.Load([2]string{string(word.Kind), word.Name}); !found && cmp.Or(testers[word.Family], "words") == filepath.Base(here) {
			fmt.Println("no test plays the", word.Kind, word.Name)
			status = 1
		}
	}
	os.Exit(status)
}
