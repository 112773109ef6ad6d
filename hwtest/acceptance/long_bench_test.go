package acceptance

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"upright/appliance/storage"
)

// soakVariable turns on the benchmarks that take many minutes, and says how many the longest plays for.
const soakVariable = "UPRIGHT_SOAK_MINUTES"

func soakMinutes(b *testing.B) float64 {
	minutes, err := strconv.ParseFloat(os.Getenv(soakVariable), 64)
	if err != nil {
		b.Skipf("NOT MEASURED: set %s to 20", soakVariable)
	}
	return minutes
}

// fifths keeps the most memory seen in each fifth of a run, since one reading may fall either side of a collection.
type fifths [5]float64

func (f *fifths) note(done, all int, mebibytes float64) {
	most := &f[(done-1)*len(f)/all]
	*most = max(*most, mebibytes)
}

// BenchmarkMemoryStaysFlat reports what both processes hold that no file backs.
func BenchmarkMemoryStaysFlat(b *testing.B) {
	soakMinutes(b)
	b.ReportMetric(0, "ns/op")
	c := alone(b)
	c.filmLike("disc", image.Pt(720, 480), "6M")
	must(b, storage.WriteFile(c.path("seeks.txt"), []byte(".\n0 disc.m2v\n2000 disc.m2v\n")))
	must(b, storage.WriteFile(c.path("seeks.singe"), []byte(`n = 0
		function onOverlayUpdate()
			n = n + 1
			discSkipToFrame(n * 677 % 3700)
			if n % 100 == 0 then debugPrint("SEEKS " .. n) end
		end`)))
	cmd := c.upright()("seeks.singe", "seeks.txt")
	small := []string{"UPRIGHT_DISPLAY_WIDTH=320", "UPRIGHT_DISPLAY_HEIGHT=240", "UPRIGHT_PLAY_IDLE_SECONDS=86400", "UPRIGHT_SETUP_DONE=true"}
	var seeking, launching fifths
	hundreds := 0
	for range c.lines(cmd, append(c.display(), small...), "SEEKS") {
		hundreds++
		if seeking.note(hundreds, 100, mebibytes(b, cmd, "RssAnon:")); hundreds == 100 {
			break
		}
	}

	w := newCabinet(b, small...).window("run")
	w.await("name=menu")
	for launches := 1; launches <= 500; launches++ {
		w.do("mousemove 640 360 key 1")
		w.await("name=game")
		w.do("sleep 0.1 key Escape")
		w.await("name=menu")
		launching.note(launches, 500, mebibytes(b, w.process, "RssAnon:"))
	}
	b.Logf("MiB over 10,000 seeks: %.0f, and over 500 launches: %.0f", seeking, launching)
}

// syncScript prints when each stage is ready to be recorded, and then plays on for ten seconds.
const syncScript = `
local function wait(seconds)
	local due = os.clock() + seconds
	repeat coroutine.yield() until os.clock() >= due
end
local function jump(i) discSkipToFrame(1 + (i %% 2 == 0 and i %% 10 * 61 or i * 677) %% %d) end
onOverlayUpdate = coroutine.wrap(function()
	discSkipToFrame(0)
	debugPrint("SYNC start") wait(%g)
	debugPrint("SYNC long_play") wait(10)
	for i = 1, 1000 do jump(i) wait(0.06) end
	debugPrint("SYNC 1000_seeks") wait(10)
	debugPrint("SYNC between_seeks")
	for i = 1, 10 do discSkipToFrame(30 * (i %% 3 + 2) - 8) wait(1) end
	singeQuit()
end)`

// BenchmarkLipSync plays a disc that flashes and clicks together, and records
// the screen and the speakers. Positive offsets are late sound.
func BenchmarkLipSync(b *testing.B) {
	seconds := 60 * soakMinutes(b)
	c := alone(b)
	must(b, storage.WriteFile(c.path("sync.txt"), []byte(".\n0 sync.m2v\n")))
	must(b, storage.WriteFile(c.path("sync.singe"), fmt.Appendf(nil, syncScript, int(29*seconds), seconds)))
	c.ffmpeg(nil, "-f", "lavfi", "-i", "color=s=64x48:r=30000/1001,geq=lum='16+219*lt(mod(N,30),3)':cb=128:cr=128", "-t", fmt.Sprint(seconds+30),
		"-c:v", "mpeg2video", "-g", "15", "-bf", "2", "-sc_threshold", "1000000000", "-f", "mpeg2video", c.path("sync.m2v"))
	c.ffmpeg(nil, "-f", "lavfi", "-i", "aevalsrc='0.8*sin(2*PI*2000*t)*lt(mod(t,1.001),0.1)':s=44100", "-t", fmt.Sprint(seconds+30), "-ac", "2", c.path("sync.ogg"))

	devices := append(c.display(), c.speakers(), "UPRIGHT_DISPLAY_WIDTH=320", "UPRIGHT_DISPLAY_HEIGHT=240")
	b.ReportMetric(0, "ns/op")
	for stage := range c.lines(c.upright()("sync.singe", "sync.txt"), devices, "SYNC") {
		offsets := c.recordOffsets(devices)
		b.Logf("%s: %.0f", stage, offsets)
		b.ReportMetric(offsets[len(offsets)/2], stage+"_p50_ms")
		b.ReportMetric(max(-offsets[0], offsets[len(offsets)-1]), stage+"_worst_ms")
	}
}

// speakers starts a private sound server that plays into nothing, at the true rate.
func (c contest) speakers() (variable string) {
	socket := c.path("speakers")
	server := exec.CommandContext(c.t.Context(), "pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no",
		"-L", "module-null-sink rate=44100 norewinds=1", "-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)
	server.Env = []string{"HOME=" + c.dir, "XDG_RUNTIME_DIR=" + c.dir}
	must(c.t, server.Start())
	c.t.Cleanup(func() { _ = server.Wait() })
	eventually(c.t, "the sound server starts", func() bool { _, err := os.Stat(socket); return err == nil })
	return "PULSE_SERVER=unix:" + socket
}

// recordOffsets gives, in order of size, the milliseconds from each flash to its click.
func (c contest) recordOffsets(devices []string) (offsets []float64) {
	// Both recorders stamp what they take with the wall clock.
	onsets := func(filter, key string, threshold float64, source ...string) func() []float64 {
		file := filepath.Join(c.t.TempDir(), "levels")
		cmd := ffmpegCommand(devices, slices.Concat([]string{"-copyts", "-t", "7"}, source, []string{"-filter_complex", filter + "metadata=print:key=" + key + ":file=" + file, "-f", "null", "-"})...)
		must(c.t, cmd.Start())
		return func() []float64 {
			must(c.t, cmd.Wait())
			return risingEdges(c.t, file, threshold)
		}
	}
	flashes := onsets("settb=1/1000000,format=gray,signalstats,", "lavfi.signalstats.YAVG", 100,
		"-f", "x11grab", "-framerate", "250", "-draw_mouse", "0", "-video_size", "8x8", "-i", strings.TrimPrefix(devices[0], "DISPLAY=")+"+640,360")
	clicks := onsets("asetnsamples=48,astats=metadata=1:reset=1,asettb=1/1000000,a", "lavfi.astats.Overall.Peak_level", -20,
		"-f", "pulse", "-fragment_size", "960", "-i", "null.monitor")
	heard, flashed := clicks(), flashes()
	for _, seen := range flashed {
		if at := slices.IndexFunc(heard, func(t float64) bool { return math.Abs(t-seen) < 0.5 }); at >= 0 {
			offsets = append(offsets, 1000*(heard[at]-seen))
		}
	}
	if slices.Sort(offsets); len(offsets) < 4 {
		c.t.Fatalf("flashes at %.3f do not pair with clicks at %.3f", flashed, heard)
	}
	return offsets
}

// risingEdges reads ffmpeg's list of levels, stamped in microseconds, and gives in seconds when each pulse began.
func risingEdges(t testing.TB, file string, threshold float64) (times []float64) {
	text, err := os.ReadFile(file)
	must(t, err)
	lastHigh := math.Inf(1)
	for _, entry := range bytes.Split(text, []byte(" pts:"))[1:] {
		var stamp float64
		_, err := fmt.Sscan(string(entry), &stamp)
		must(t, err)
		_, value, _ := strings.Cut(string(entry), "=")
		level, err := strconv.ParseFloat(strings.Fields(value)[0], 64)
		must(t, err)
		if stamp /= 1e6; level > threshold && stamp-lastHigh > 0.3 {
			times = append(times, stamp)
		}
		if level > threshold || lastHigh > stamp {
			lastHigh = stamp
		}
	}
	return times
}
