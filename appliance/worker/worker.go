// Package worker does an install's jobs in another process, which may crash,
// and on a cabinet has no privileges.
package worker

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"upright/appliance/bus"
	"upright/appliance/config"
	"upright/appliance/core"
	"upright/appliance/storage"
	"upright/games/library"
	"upright/games/manifest"
)

// jobVariable carries the job, which leaves standard input for its stream.
const jobVariable = "INSTALL_JOB"

// line is one of a worker's output: progress, and at the end a result or a failure.
type line struct {
	Pictures int             `json:"pictures,omitzero"`
	Result   *library.Result `json:"result,omitzero"`
	Failure  string          `json:"failure,omitzero"`
}

// Spawning gives a Worker that runs a command, which is to call Main, for each job.
func Spawning(deadlineScale float64, command func(library.Job) *exec.Cmd) library.Worker {
	return func(ctx context.Context, job library.Job, stream io.Reader, progress func(int)) (library.Result, error) {
		encoded, err := json.Marshal(job)
		if err != nil {
			return library.Result{}, err
		}
		cmd := command(job)
		// No other setting is passed on, so that a trial drives none of the cabinet's hardware.
		cmd.Env = append(slices.DeleteFunc(cmd.Environ(), func(v string) bool { return strings.HasPrefix(v, "UPRIGHT_") }),
			jobVariable+"="+string(encoded), fmt.Sprint("UPRIGHT_DEADLINE_SCALE=", deadlineScale))
		if cmd.SysProcAttr == nil {
			cmd.SysProcAttr = &syscall.SysProcAttr{}
		}
		cmd.Stdin, cmd.SysProcAttr.Pdeathsig = stream, syscall.SIGKILL
		last, err := run(ctx, cmd, progress)
		switch {
		case ctx.Err() != nil:
			return library.Result{}, ctx.Err()
		case last.Failure != "":
			return library.Result{}, errors.New(last.Failure)
		case last.Result == nil:
			return library.Result{}, fmt.Errorf("the process that was to %s it stopped: %w", job.Task, cmp.Or(err, io.ErrUnexpectedEOF))
		}
		return *last.Result, err
	}
}

func run(ctx context.Context, cmd *exec.Cmd, progress func(int)) (last line, err error) {
	out, err := cmd.StdoutPipe()
	if err != nil {
		return last, err
	}
	if err := cmd.Start(); err != nil {
		return last, err
	}
	kill := func() { _ = cmd.Process.Kill() } // it may be gone already
	defer context.AfterFunc(ctx, kill)()
	const longestLine = 8 << 20 // an outline lists every file of a disc
	lines := bufio.NewScanner(out)
	lines.Buffer(nil, longestLine)
	for lines.Scan() {
		// A library's chatter is passed over.
		if json.Unmarshal(lines.Bytes(), &last) == nil && progress != nil {
			progress(last.Pictures)
		}
	}
	if lines.Err() != nil {
		kill()
	}
	return last, errors.Join(lines.Err(), cmd.Wait())
}

// Main does the job that Spawning gave this process. Kiosk gives a command that runs kiosk.Main.
func Main(kiosk func() *exec.Cmd) error {
	var job library.Job
	if err := json.Unmarshal([]byte(os.Getenv(jobVariable)), &job); err != nil {
		return fmt.Errorf("a worker is started by an install: %w", err)
	}
	out := json.NewEncoder(os.Stdout)
	var result library.Result
	var err error
	if job.Task == library.Trial {
		err = try(job.In, kiosk)
	} else {
		result, err = library.InProcess(context.Background(), job, os.Stdin, func(pictures int) {
			_ = out.Encode(line{Pictures: pictures}) // the last line reports a broken pipe
		})
	}
	if err != nil {
		return Fail(err)
	}
	return out.Encode(line{Result: &result})
}

// Fail tells the install why its job was not done.
func Fail(why error) error {
	const longest = 2000
	return json.NewEncoder(os.Stdout).Encode(line{Failure: fmt.Sprintf("%.*s", longest, why)})
}

// trialTicks is enough for a game to load its files and draw its first frames.
const trialTicks = 10

// try plays a game as `play --headless` would, on a cabinet that is thrown away.
func try(dir string, kiosk func() *exec.Cmd) error {
	path := filepath.Join(dir, manifest.Name)
	game, err := manifest.Read(path)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "upright-trial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // it is only a temporary folder
	o := core.Options{
		Data: storage.Data(scratch), Kiosk: kiosk, Solo: &core.Solo{Game: bus.Game{ID: game.ID, Title: game.Title, Manifest: path}},
		Commands: bytes.NewReader(fmt.Appendf(nil, `{"cmd":"tick","n":%d}`+"\n", trialTicks)), Out: io.Discard,
	}
	if o.Config, err = config.Open(o.Data); err != nil {
		return err
	}
	return core.Run(context.Background(), o)
}
