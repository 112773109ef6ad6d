package scenario

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"upright/hwtest/agent"
)

func TestFiftyCutsCoverEveryActivityAndFollowTheirSeed(t *testing.T) {
	text := string(PowerCuts(50, 1).Text)
	if cuts := strings.Count(text, "\ncut "); cuts != 50 || strings.Count(text, "\nintact\n") < 50 {
		t.Errorf("there are %d cuts", cuts)
	}
	for _, activity := range []string{"first-boot", "coin", "high-score", "saved-score", "setting", "calibration", "install", "update-write", "update-keep"} {
		if strings.Count(text, ": "+activity+"\n") < 3 {
			t.Errorf("there are too few cuts in: %s", activity)
		}
	}
	if text != string(PowerCuts(50, 1).Text) || text == string(PowerCuts(50, 2).Text) {
		t.Error("the seed does not decide the cuts")
	}
}

func TestEachLossOfSomethingAcknowledgedIsFound(t *testing.T) {
	const log = "msg=coin chute=1 credits=9\r\nrig: flashed\nmsg=coin chute=1 credits=1\r\nmsg=coin chute=1 credits=2\r\n" +
		"msg=screen name=game game=tones\r\nmsg=screen name=menu game=\"\"\r\nmsg=score game=a board=b value=70\r\n" +
		"msg=service page=Sound message=\"\" value=75% selected=Volume\r\nmsg=service message=\"Calibration saved.\"\r\n" +
		"msg=install game=quest error=<nil>\r\nmsg=\"update kept\" version=2 slot=slot-b\r\n"
	for want, lose := range map[string]func(*agent.Stored){
		"":             func(*agent.Stored) {},
		"2 coins":      func(s *agent.Stored) { s.Coins = 1 },
		"4 are in":     func(s *agent.Stored) { s.Coins = 4 },
		"1 credits":    func(s *agent.Stored) { s.Credits = 0 },
		"high score":   func(s *agent.Stored) { s.SavedScore = 0 },
		"score of 70":  func(s *agent.Stored) { s.BestScore = 60 },
		"volume of 75": func(s *agent.Stored) { s.Volume = 80 },
		"calibration":  func(s *agent.Stored) { s.Calibration = "" },
		"quest":        func(s *agent.Stored) { clear(s.Games) },
		"not whole":    func(s *agent.Stored) { s.Games["tones2"] = "short" },
		"slot-b":       func(s *agent.Stored) { s.Slot = "slot-a" },
	} {
		stored := agent.Stored{Coins: 2, Credits: 1, Volume: 75, BestScore: 70, SavedScore: 1, Slot: "slot-b", Calibration: "new", Games: map[string]string{"quest": "x"}}
		lose(&stored)
		if err := (inspection{readPromises(log), stored}).check(inspection{}); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", want, err)
		}
	}
}

func TestTonesMustSoundTogether(t *testing.T) {
	second := func(tones ...float64) (samples []byte) {
		for i := range 48000 {
			var level float64
			for _, hertz := range tones {
				level += 4000 * math.Sin(2*math.Pi*hertz*float64(i)/48000)
			}
			samples = binary.LittleEndian.AppendUint32(samples, uint32(uint16(int16(level))))
		}
		return samples
	}
	both := []float64{440, 1760}
	if apart, together := moments(slices.Concat(second(440), second(), second(1760)), both), moments(second(both...), both); apart != 0 || together != 20 {
		t.Errorf("apart %d, together %d", apart, together)
	}
}
