package boot

import (
	"errors"
	"log/slog"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"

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
			children.kill(aplay)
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

const arecord, aplay = "/usr/bin/arecord", "/usr/bin/aplay"

// forward returns when the output goes, or at once if it cannot play yet, as HDMI cannot with no screen.
// Both programs recover by themselves when the two cards' clocks have drifted a buffer apart.
func forward(children *reaper, o soundcard.Output) {
	// Most drivers start muted. alsactl's status is no guide: it gives 99 whenever it used its generic rules.
	_, _ = children.runWith([]*os.File{nil, nil, nil}, "/usr/sbin/alsactl", "--no-ucm", "init", o.Card)
	from, to, err := os.Pipe()
	if err != nil {
		return
	}
	_, _ = unix.FcntlInt(to.Fd(), unix.F_SETPIPE_SZ, os.Getpagesize()) // A longer pipe only adds delay.
	command := func(program, device string) []string {
		return []string{program, "--quiet", "--file-type=raw", "--format=dat", "--buffer-time=" + latency, "--device=" + device}
	}
	_, noCapture := children.start([]*os.File{nil, to, nil}, command(arecord, tap)...)
	ended, noPlayback := children.start([]*os.File{from, nil, nil}, command(aplay, o.PCM)...)
	if errors.Join(noCapture, noPlayback, from.Close(), to.Close()) == nil {
		announce := time.AfterFunc(time.Second, func() { slog.Info("sound output", "name", o.Name) })
		<-ended // The capture then ends too, for want of a reader.
		announce.Stop()
	}
}
