package acceptance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"strings"
	"time"

	"upright/appliance/bus"
	"upright/games/editor/serve"
	"upright/hwtest/drive"
)

// editor is `upright edit --serve`. In a window it is worked with real X events, and is only asked where things are.
type editor struct {
	*cabinet
	url    string
	window *window
}

func (c *cabinet) editor(inWindow bool, args ...string) *editor {
	c.env = append(c.env, "TMPDIR="+c.t.TempDir()) // it is killed, and so clears nothing up
	e, out := &editor{cabinet: c}, &drive.Log{}
	if args = append(append([]string{"edit"}, args...), "--serve", "--seed", "0"); inWindow {
		e.window = c.window(args...)
		out = &e.window.out
	} else {
		process, log := c.command(append(args, "--headless")...), &drive.Log{}
		process.Stdout, process.Stderr = out, log
		must(c.t, process.Start())
		c.t.Cleanup(func() {
			if _ = process.Wait(); c.t.Failed() {
				c.t.Log(log)
			}
		})
	}
	eventually(c.t, "the editor prints its address", func() bool { return strings.HasSuffix(out.String(), "\n") })
	var serving struct{ URL string }
	must(c.t, json.Unmarshal([]byte(out.String()), &serving))
	if e.url = serving.URL; inWindow {
		e.ask(`{"cmd":"query"}`)
		e.window.do("mousemove 640 20")
	}
	return e
}

func (e *editor) try(format string, args ...any) (a serve.Answer) {
	e.t.Helper()
	response, err := http.Post(e.url, "application/json", bytes.NewReader(fmt.Appendf(nil, format, args...)))
	must(e.t, err)
	defer response.Body.Close()
	must(e.t, json.NewDecoder(response.Body).Decode(&a))
	return a
}

func (e *editor) ask(format string, args ...any) serve.Answer {
	e.t.Helper()
	a := e.try(format, args...)
	if a.Event != serve.Done {
		e.t.Fatalf("%s: %s", fmt.Sprintf(format, args...), a.Message)
	}
	return a
}

func (e *editor) state() bus.Event {
	events := e.ask(`{"cmd":"query"}`).Events
	return events[len(events)-1]
}

var xNames = strings.NewReplacer("enter", "Return", "esc", "Escape", ".", "period", ",", "comma", "f5", "F5", "f8", "F8",
	"home", "Home", "up", "Up", "down", "Down", "left", "Left", "right", "Right")

func (e *editor) key(chord string, down bool) {
	if e.window == nil {
		e.ask(`{"cmd":"key","key":%q,"down":%v}`, chord, down)
	} else {
		e.window.do(map[bool]string{false: "keyup ", true: "keydown "}[down] + xNames.Replace(strings.ToLower(chord)))
	}
}

// press and enter leave gaps, since a window takes a key that comes again within 20 ms for a held key's repeat.
func (e *editor) press(chord string) {
	if e.window == nil {
		e.ask(`{"cmd":"key","key":%q}`, chord)
	} else {
		e.window.do("sleep 0.03 key " + xNames.Replace(strings.ToLower(chord)))
	}
}

func (e *editor) enter(text string) {
	if e.window == nil {
		e.ask(`{"cmd":"type","text":%q}`, text)
	} else {
		e.window.doEach("type", "--delay", "60", "--", text)
	}
	e.press("Enter")
}

// point moves the mouse to a whole pixel, as a real one goes.
func (e *editor) point(find string) {
	e.t.Helper()
	at := e.ask(`{"cmd":"find",%s}`, find).Value.Items
	x, y := math.Floor(at[0].Number*1280), math.Floor(at[1].Number*720)
	if e.window == nil {
		e.ask(`{"cmd":"aim","x":%v,"y":%v}`, (x+0.5)/1280, (y+0.5)/720)
	} else {
		e.window.do(fmt.Sprint("mousemove ", x, y))
	}
}

func (e *editor) button(down bool) {
	if e.window != nil {
		e.window.do(map[bool]string{false: "mouseup 1", true: "mousedown 1"}[down])
		return
	}
	e.ask(`{"cmd":%q,"switch":"p1.trigger"}`, map[bool]string{false: "release", true: "press"}[down])
	e.ask(`{"cmd":"tick","n":2}`)
}

func (e *editor) wait(seconds int) {
	if e.window == nil {
		e.ask(`{"cmd":"tick","n":%d}`, 60*seconds)
	} else {
		e.state()
		time.Sleep(time.Duration(seconds) * time.Second)
	}
}
