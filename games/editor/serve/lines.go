package serve

import (
	"context"
	"errors"
	"io"
	"os"

	"upright/appliance/bus"
	"upright/games/described/source"
	"upright/games/editor/session"
)

// Answer is what each command gets, over standard output and HTTP.
type Answer struct {
	// Event is done or error.
	Event   bus.Topic `json:"event"`
	Message string    `json:"message,omitempty"`
	session.Reply
}

// Done is the event of a command that worked.
const Done bus.Topic = "done"

func answer(reply session.Reply, err error) Answer {
	if err == nil {
		return Answer{Event: Done, Reply: reply}
	}
	a := Answer{Event: bus.ErrorTopic, Message: err.Error()}
	if refusal, refused := errors.AsType[session.Refusal](err); refused {
		a.Problems = refusal.Problems
	} else {
		a.Problems, _ = errors.AsType[source.Problems](err)
	}
	return a
}

// run carries out one line. If toFile is set, a picture may be written to a path, as the cabinet's screenshots are.
func (e Editor) run(ctx context.Context, line []byte, toFile bool) (reply session.Reply, err error) {
	r, err := readRequest(line)
	if err != nil {
		return reply, err
	}
	name, err := take[string](r, "cmd")
	var path string
	if err == nil && toFile && (name == "screenshot" || name == "frame") {
		path, err = take[string](r, "path")
	}
	if err != nil {
		return reply, err
	}
	order, err := parse(name, r)
	if err == nil {
		reply, err = e(ctx, order)
	}
	if err == nil && path != "" {
		err, reply.Picture = os.WriteFile(path, reply.Picture, 0o644), nil
	}
	return reply, err
}

// Lines reads a command a line until the end of its input. Each gets one answer, after a line for each of the game's events.
func Lines(ctx context.Context, e Editor, in io.Reader, out io.Writer) error {
	lines, events, answers := bus.NewReader(in), bus.NewWriter[bus.Event](out), bus.NewWriter[Answer](out)
	for {
		var reply session.Reply
		line, err := lines.Line()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err == nil:
			reply, err = e.run(ctx, line, true)
		case !errors.Is(err, bus.ErrLongLine):
			return err
		}
		for _, event := range reply.Events {
			if err := events.Send(event); err != nil {
				return err
			}
		}
		reply.Events = nil
		if err := answers.Send(answer(reply, err)); err != nil {
			return err
		}
	}
}
