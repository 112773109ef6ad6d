package scenario

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"upright/appliance/boot/layout"
	"upright/hwtest/agent"
)

// promises are what a cabinet has acknowledged on its console since it was flashed.
type promises struct {
	coins, credits int
	// scores counts the games of makeGame that have saved a high score, and best is the best line in the books.
	scores, best int
	// volume is the last that the service menu showed, if it has shown one.
	volume       *int
	calibrations int
	installed    []string
	slot         string
}

var acknowledgement = regexp.MustCompile(`(?m)msg=coin chute=\d credits=(?P<credits>\d+)\s|msg=screen name=(?P<screen>\w+) game=(?P<game>\S+)\s|` +
	`msg=score .* value=(?P<score>\d+)\s|value="?(?P<volume>\d+) ?%"? selected=Volume\s|(?P<calibration>Calibration saved)|` +
	`msg=install game=(?P<installed>\S+) error=<nil>|msg="update kept" .*slot=(?P<slot>slot-.)|(?P<off>^rig: power cut)|(?P<flashed>^rig: flashed)`)

func readPromises(log string) (p promises) {
	playing := ""
	for _, match := range acknowledgement.FindAllStringSubmatch(log, -1) {
		field := func(name string) string { return match[acknowledgement.SubexpIndex(name)] }
		number := func(name string) int { n, _ := strconv.Atoi(field(name)); return n } // The pattern has checked it.
		switch {
		case field("credits") != "":
			p.coins, p.credits = p.coins+1, number("credits")
		case field("screen") == "game":
			playing, p.credits = field("game"), p.credits-1
		case field("screen") == "menu" && strings.HasPrefix(playing, "tones"):
			playing, p.scores = "", p.scores+1
		case field("score") != "":
			p.best = max(p.best, number("score"))
		case field("volume") != "":
			p.volume = new(number("volume"))
		case field("calibration") != "":
			p.calibrations++
		case field("installed") != "":
			p.installed = append(p.installed, field("installed"))
		case field("slot") != "":
			p.slot = field("slot")
		case field("off") != "":
			playing = ""
		case field("flashed") != "":
			p = promises{}
		}
	}
	return p
}

// inspection is what was last found intact.
type inspection struct {
	promises
	agent.Stored
}

// intact checks what the machine stores against all that it has acknowledged.
// A script may only turn the volume down, and must aim each calibration differently.
func (s *session) intact([]string) error {
	log, err := os.ReadFile(s.console.Name())
	if err != nil {
		return err
	}
	now := inspection{promises: readPromises(string(log))}
	text, err := s.machine.Run(nil, layout.Agent, "stored")
	if err != nil {
		return fmt.Errorf("%w: %s", err, text)
	}
	if err := json.Unmarshal(text, &now.Stored); err != nil {
		return err
	}
	fmt.Fprintf(s.console, "rig: stored %s", text)
	before := s.inspected
	s.inspected = now
	return now.check(before)
}

func (now inspection) check(before inspection) (err error) {
	demand := func(kept bool, format string, args ...any) {
		if !kept {
			err = errors.Join(err, fmt.Errorf(format, args...))
		}
	}
	// One more than was acknowledged may have been on its way.
	counted := now.Coins - before.Coins - (now.coins - before.coins)
	demand(counted == 0 || counted == 1, "%d coins were acknowledged since the last check, and %d are in the books", now.coins-before.coins, now.Coins-before.Coins)
	demand(now.Credits >= now.credits, "%d credits were acknowledged, and %d are held", now.credits, now.Credits)
	demand(now.SavedScore-before.SavedScore >= now.scores-before.scores, "a game's high score is %d, and was %d before it saved %d more", now.SavedScore, before.SavedScore, now.scores-before.scores)
	demand(now.BestScore >= max(now.best, before.BestScore), "a score of %d was acknowledged, and the best in the books is %d", max(now.best, before.BestScore), now.BestScore)
	if now.volume != nil {
		demand(now.Volume <= *now.volume, "a volume of %d was acknowledged, and %d is stored", *now.volume, now.Volume)
	}
	demand(now.calibrations == before.calibrations || now.Calibration != before.Calibration, "a calibration was acknowledged, and the old one is stored")
	demand(now.Calibration != "" || before.Calibration == "", "the calibration has gone")
	demand(now.slot == "" || now.slot == before.slot || now.Slot == now.slot, "%s was kept, and %s is running", now.slot, now.Slot)
	for _, id := range now.installed {
		demand(now.Games[id] != "", "the game %s was acknowledged, and is not there", id)
	}
	whole := fmt.Sprintf("%x", sha256.Sum256(append(ballast(), gameScript...)))
	for id, digest := range now.Games {
		demand(!strings.HasPrefix(id, "tones") || digest == whole, "the game %s is there, but not whole", id)
	}
	return err
}
