package audio

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	rl "github.com/gen2brain/raylib-go/raylib"
)

// ear keeps the loudest sample that has been mixed.
type ear struct {
	mu   sync.Mutex
	peak float64
}

func (e *ear) hear(samples []float32, _ int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, sample := range samples {
		e.peak = max(e.peak, math.Abs(float64(sample)))
	}
}

// hears waits for a sound, and then for silence.
func (e *ear) hears(stop func()) bool {
	taken := func() (peak float64) {
		e.mu.Lock()
		defer e.mu.Unlock()
		peak, e.peak = e.peak, 0
		return peak
	}
	heard := false
	for deadline := time.Now().Add(5 * time.Second); !heard && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		peak := taken()
		heard = peak > 0.03 && peak < 0.2 // ffmpeg's tone is an eighth of full scale
	}
	stop()
	taken()
	return heard
}

func TestEveryKindOfSoundIsHeardAndMeasured(t *testing.T) {
	config := filepath.Join(t.TempDir(), "alsa.conf")
	err := os.WriteFile(config, []byte("pcm.default { type null }\n"), 0o644)
	t.Setenv("ALSA_CONFIG_PATH", config)
	t.Setenv("PULSE_SERVER", "unix:"+config) // so that nothing reaches real speakers
	speaker, mix := Open(), &ear{}
	defer rl.CloseAudioDevice()
	if err != nil || !speaker.Audible() {
		t.Fatalf("ALSA's null device did not open (%v)", err)
	}
	rl.AttachAudioMixedProcessor(mix.hear)
	for _, sound := range []struct {
		name, codec string
		seconds     float64
	}{
		{"click.ogg", "libvorbis", 0.03}, {"tune.ogg", "libvorbis", 60}, {"click.mp3", "libmp3lame", 0.03}, {"tune.mp3", "libmp3lame", 10},
		{"click.wav", "pcm_s16le", 0.03}, {"tune.wav", "pcm_s16le", 30}, {"8-bit.wav", "pcm_u8", 50},
	} {
		path := filepath.Join(t.TempDir(), sound.name)
		if out, err := exec.Command("ffmpeg", "-f", "lavfi", "-i", "sine", "-t", strconv.FormatFloat(sound.seconds, 'f', -1, 64), "-c:a", sound.codec, path).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		loaded, err := speaker.Load(file)
		if err != nil || math.Abs(loaded.Length().Seconds()-sound.seconds) > 0.1 {
			t.Fatalf("%s loads as %v (%v)", sound.name, loaded, err)
		}
		if loaded.Play(1); !mix.hears(loaded.Free) {
			t.Errorf("%s was not heard", sound.name)
		}
	}
	for _, size := range []int{0, 100, streamPackedAbove + 1} {
		if _, err := speaker.Load(make([]byte, size)); err == nil {
			t.Errorf("%d zeros are a sound", size)
		}
	}
}
