package acceptance

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"upright/appliance/bus"
	"upright/hwtest/drive"
)

// answered times some commands until the query after them is answered.
func (w *stopwatch) answered(step string, run *drive.Run, send func()) {
	w.time(step, func() { send(); run.Query() })
	if problems := run.Texts(bus.ErrorTopic); run.Err() != nil || len(problems) > 0 {
		w.Fatal(step, run.Err(), problems)
	}
}

func (w *stopwatch) started(c *cabinet, args ...string) (run *drive.Run) {
	w.time("start", func() { run = c.headless(args...); run.Query() })
	return run
}

// BenchmarkBus times headless commands, and the editor's over standard input, HTTP and MCP.
func BenchmarkBus(b *testing.B) {
	atTwoSizes(b, "installed", 100, func(w *stopwatch, games int) {
		c := usedCabinet(w, priced)
		c.stock(games)
		run := w.started(c, "run")
		for range 11 {
			w.answered("query", run, func() {})
			w.answered("coin", run, func() { run.Tap("coin1") })
			w.answered("launch", run, func() { run.Launch("title-7") })
			w.answered("exit", run, func() { run.Tap("exit") })
			w.answered("screenshot", run, func() { run.Screenshot(filepath.Join(c.data, "shot.png")) })
		}
		w.answered("minute", run, func() { run.Tick(3600) })
		w.answered("service", run, func() { run.Tap("test") })
		w.answered("games_page", run, func() { must(w, drive.TwoButtons(run).Go("Games")) })
		must(w, run.Finish())
	})
	atTwoSizes(b, "days", 365, func(w *stopwatch, days int) {
		c := usedCabinet(w, priced)
		c.tradeFor(days)
		run := w.started(c, "run")
		w.answered("coin", run, func() { run.Tap("coin1") })
		w.answered("service", run, func() { run.Tap("test") })
		w.answered("collect", run, func() { must(w, drive.TwoButtons(run).Go("Audits", "Close this collection", "Yes")) })
		must(w, run.Finish())
	})
	for _, game := range workloads {
		atTwoSizes(b, game.things, game.usual, func(w *stopwatch, count int) {
			c := usedCabinet(w)
			dir := game.write(c, count)
			run := w.started(c, "play", dir)
			w.answered("minute", run, func() { run.Tick(3600) })
			for range 11 {
				w.answered("query", run, func() {})
				w.answered("shot", run, func() { run.Shoot(1, 0.5, 0.5) })
			}
			if game.things == "hotspots" {
				w.answered("parse", run, func() { run.Line(`{"cmd":"parse","text":"take the odd thing7"}`) })
			}
			must(w, run.Finish())
		})
	}
	atTwoSizes(b, "keyboards", 2, timeDevices)
	atTwoSizes(b, "editor_rooms", 100, timeTheEditorsCommands)
}

// timeDevices goes through the real drivers, from a simulator and back to one. The log is read every 10 ms.
func timeDevices(w *stopwatch, keyboards int) {
	c := usedCabinet(w, priced)
	c.install("shots", `scoreBezelEnable(true) function onInputPressed() scoreBezelScore(1, 777) end`)
	var run *drive.Run
	w.time("start", func() {
		run = c.headless("run", "--simulate", "aimtrak,gpio,cctalk,scoreboard"+strings.Repeat(",keyboard", keyboards))
		awaitLog(w, run, `msg="input device"`, keyboards+1)
	})
	seen := func(step, command, effect string) {
		before := strings.Count(run.Log.String(), effect)
		w.time(step, func() {
			run.Simulate("%s", command)
			eventually(w, effect, func() bool { run.Tick(1); run.Query(); return strings.Count(run.Log.String(), effect) > before })
		})
	}
	time.Sleep(time.Second) // for the acceptor to be enabled
	seen("switch_to_meter", "tap coin1", "meter1 is on")
	seen("cctalk_coin", "insert 1", "msg=coin")
	run.Launch("shots")
	seen("shot_to_scoreboard", "shoot a 0.5 0.5", "777]")
	run.Simulate("unplug a")
	time.Sleep(time.Second)
	seen("plug", "plug a", `msg="input device"`)
	must(w, run.Finish())
}

func timeTheEditorsCommands(w *stopwatch, rooms int) {
	c := usedCabinet(w)
	dir := c.sprawlingGame(rooms)
	const place = "rooms/r7/entities/3/x"
	lines := c.command("edit", dir, "--headless")
	lines.Stdin = strings.NewReader(repeated(10, `{"cmd":"set","path":"`+place+`","value":%d}`+"\n"))
	w.time("ten_lines", func() {
		if out, err := lines.Output(); err != nil || strings.Count(string(out), `"done"`) != 10 {
			w.Fatal(err, string(out))
		}
	})

	assistant, err := mcp.NewClient(&mcp.Implementation{Name: "bench", Version: "1"}, nil).Connect(w.Context(), &mcp.CommandTransport{Command: c.command("mcp", dir)}, nil)
	must(w, err)
	for i := range 3 {
		w.time("mcp_set", func() {
			result, err := assistant.CallTool(w.Context(), &mcp.CallToolParams{Name: "set", Arguments: json.RawMessage(fmt.Sprintf(`{"path":%q,"value":%d}`, place, i))})
			if err != nil || result.IsError {
				w.Fatal(err, result)
			}
		})
	}
	must(w, assistant.Close())

	e := c.editor(false, dir)
	w.time("http_rename", func() { e.ask(`{"cmd":"rename","noun":"type","from":"hero","to":"champion"}`) })
	w.time("http_undo", func() { e.ask(`{"cmd":"undo"}`) })
	w.time("http_play", func() { e.ask(`{"cmd":"play"}`) })
}
