// Package drive works a headless Upright from outside, through its public bus alone.
package drive

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"

	"upright/appliance/bus"
	"upright/input"
)

// Run is one headless process. After the first failure its methods do
// nothing, and Err says why.
type Run struct {
	Process *exec.Cmd
	// Events holds all that has been read, but for the answers to queries.
	Events []bus.Event
	// Log is the standard error.
	Log Log
	in  io.WriteCloser
	out *bus.Reader
	err error
}

// Log is a buffer that a process can write while a test reads it.
type Log struct {
	mu   sync.Mutex
	text []byte
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.text = append(l.text, p...)
	return len(p), nil
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return string(l.text)
}

// Start runs a command whose arguments include --headless.
func Start(process *exec.Cmd) (*Run, error) {
	r := &Run{Process: process}
	process.Stderr = &r.Log
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	r.in, r.out = in, bus.NewReader(out)
	return r, process.Start()
}

// Err is the first failure to write or read.
func (r *Run) Err() error { return r.err }

// Line sends one line as it is.
func (r *Run) Line(line string) {
	if r.err == nil {
		_, r.err = io.WriteString(r.in, line+"\n")
	}
}

func (r *Run) send(c bus.Command) {
	line, err := json.Marshal(c)
	r.err = cmp.Or(r.err, err)
	r.Line(string(line))
}

// Tick advances so many ticks.
func (r *Run) Tick(n int) { r.send(bus.Command{Verb: bus.Tick, N: n}) }

// Tap taps switches by name, one after another.
func (r *Run) Tap(switches ...string) {
	for _, name := range switches {
		r.Line(fmt.Sprintf(`{"cmd":"tap","switch":%q}`, name))
	}
}

// Shoot aims at fractions of the screen and taps the trigger.
func (r *Run) Shoot(player input.Player, x, y float64) {
	r.Aim(player, x, y)
	r.Tap(input.Trigger.Of(player).String())
}

// Launch starts a game from the menu.
func (r *Run) Launch(id string) { r.send(bus.Command{Verb: bus.Launch, Game: id}) }

// Screenshot returns once the file is written.
func (r *Run) Screenshot(path string) {
	r.send(bus.Command{Verb: bus.Screenshot, Path: path})
	r.Query()
}

// State is the answer to a query.
type State struct {
	Screen         bus.Screen
	Game           string
	Credits, Frame int
	Vars           bus.Vars
}

// Number gives a variable, or 0 if it is not a number.
func (s State) Number(name string) (n float64) {
	_ = json.Unmarshal(s.Vars[name], &n)
	return n
}

// Text gives a variable, or "" if it is not a string.
func (s State) Text(name string) (text string) {
	_ = json.Unmarshal(s.Vars[name], &text)
	return text
}

// Next reads one event, and reports whether there was one.
func (r *Run) Next() (bus.Event, bool) {
	e, err := bus.Receive[bus.Event](r.out)
	if err != nil {
		r.err = cmp.Or(r.err, err)
	} else if e.Topic != bus.StateTopic {
		r.Events = append(r.Events, e)
	}
	return e, err == nil
}

// Query waits for every command so far, and gives the state after them.
func (r *Run) Query() State {
	r.send(bus.Command{Verb: bus.Query})
	for e, ok := r.Next(); ok; e, ok = r.Next() {
		if e.Topic == bus.StateTopic {
			return State{e.Screen, *e.Game, *e.Credits, *e.Frame, e.Vars}
		}
	}
	return State{}
}

// Texts gives the text or message of each event so far on one topic.
func (r *Run) Texts(topic bus.Topic) (texts []string) {
	for _, e := range r.Events {
		if e.Topic == topic {
			texts = append(texts, *cmp.Or(e.Text, &e.Message))
		}
	}
	return texts
}

// Finish ends the input, reads the last events, and gives how the process ended.
func (r *Run) Finish() error {
	_ = r.in.Close() // it may have ended already
	for more := true; more; {
		_, more = r.Next()
	}
	return r.Process.Wait()
}
