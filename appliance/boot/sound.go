package boot

import (
	"log/slog"
	"sync"
	"time"

	"upright/appliance/soundcard"
)

// The kiosk mixes the disc and its effects into a loopback card, which is
// always there. From it the sound is copied to real outputs as they come and
// go. ALSA cannot mix onto a Pi's HDMI directly.
const (
	// tap is the far end of the loopback, in the image's asound.conf.
	tap = "tap"
	// latency is in microseconds.
	latency    = "40000"
	soundRetry = 2 * time.Second
)

// forwardSound plays to the output that chosen names, or else to all the usual ones.
func forwardSound(children *reaper, chosen func() string) {
	var playing sync.Map
	for wanted := chosen(); ; time.Sleep(soundRetry) {
		outputs := soundcard.Outputs()
		if now := chosen(); now != wanted {
			wanted = now
			children.kill(alsaloop)
		}
		for _, o := range choose(outputs, wanted) {
			if _, busy := playing.LoadOrStore(o.Name, true); !busy {
				go func() {
					forward(children, o)
					playing.Delete(o.Name)
				}()
			}
		}
	}
}

func choose(outputs []soundcard.Output, wanted string) (chosen []soundcard.Output) {
	for _, o := range outputs {
		if o.Name == wanted || wanted == "" && o.Usual {
			chosen = append(chosen, o)
		}
	}
	return chosen
}

const alsaloop = "/usr/bin/alsaloop"

// forward returns when the output goes, or at once if it cannot play yet, as HDMI cannot with no screen.
func forward(children *reaper, o soundcard.Output) {
	// Most drivers start muted. alsactl's status is no guide: it gives 99 whenever it used its generic rules.
	_, _ = children.runQuietly("/usr/sbin/alsactl", "--no-ucm", "init", o.Card)
	announce := time.AfterFunc(time.Second, func() { slog.Info("sound output", "name", o.Name) })
	defer announce.Stop()
	// Sync mode 1 adds or drops a sample when the two cards' clocks part.
	_, _ = children.run(alsaloop, "-C", tap, "-P", o.PCM, "-f", "S16_LE", "-r", "48000", "-c", "2", "-t", latency, "-S", "1")
}
