package acceptance

import (
	"encoding/json"
	"syscall"
	"testing"
	"time"

	"upright/games/library"
)

// inWindow times a command until its first picture is on the screen. The caller must stop it.
func (w *stopwatch) inWindow(c *cabinet, args ...string) *window {
	c.env = append(c.env, "UPRIGHT_SETUP_DONE=true", "MESA_SHADER_CACHE_DISABLE=false", "MESA_SHADER_CACHE_DIR="+scratch)
	shown := c.window(args...)
	w.time("picture", func() { shown.await("msg=picture") })
	shown.do("mousemove 10 10")
	return shown
}

func (w *window) stop() { must(w.t, syscall.Kill(-w.process.Process.Pid, syscall.SIGKILL)) }

// pressed times a key until the log shows its effect.
func (w *stopwatch) pressed(step string, shown *window, key, effect string) {
	w.time(step, func() { shown.do("key --delay 0 " + key); shown.await(effect) })
}

// watch notes what a run costs over some seconds, during which it does that.
func (w *stopwatch) watch(shown *window, actions string) {
	began, spent := time.Now(), processorTime(w, shown.process)
	shown.do(actions)
	w.note("cpu_percent", 100*float64(processorTime(w, shown.process)-spent)/float64(time.Since(began)))
	w.note("peak_MiB", mebibytes(w, shown.process, "VmHWM:"))
}

// BenchmarkWindow works a 1280x720 window with X events.
func BenchmarkWindow(b *testing.B) {
	atTwoSizes(b, "installed", 100, func(w *stopwatch, games int) {
		c := usedCabinet(w, priced)
		c.stock(games)
		shown := w.inWindow(c, "run")
		defer shown.stop()
		w.watch(shown, "keydown Left sleep 3 keyup Left sleep 0.5")
		w.pressed("coin", shown, "5", "credits=1")
		w.pressed("launch", shown, "1", "name=game")
		w.pressed("exit", shown, "Escape", "name=menu")
		w.pressed("service", shown, "F2", "name=service")
	})
	for _, game := range workloads {
		atTwoSizes(b, game.things, game.usual, func(w *stopwatch, count int) {
			c := usedCabinet(w)
			shown := w.inWindow(c, "play", game.write(c, count))
			defer shown.stop()
			w.watch(shown, "keydown Right sleep 3 keyup Right")
		})
	}
	var builtin []library.Entry
	must(b, json.Unmarshal(newCabinet(b).output("games", "list", "--json"), &builtin))
	for _, game := range builtin {
		report(b, game.ID, func(w *stopwatch) {
			shown := w.inWindow(usedCabinet(w), "play", game.ID)
			defer shown.stop()
			shown.do("key 1 sleep 1 key 1 sleep 1")
			w.watch(shown, "sleep 3")
		})
	}
	atTwoSizes(b, "editor_rooms", 100, func(w *stopwatch, rooms int) {
		c := usedCabinet(w)
		dir := c.sprawlingGame(rooms)
		var e *editor
		w.time("open", func() { e = c.editor(true, dir) })
		defer e.window.stop()
		w.watch(e.window, "sleep 3")
		w.time("edit", func() { e.ask(`{"cmd":"set","path":"rooms/r0/entities/3/x","value":7}`) })
	})
}
