// Package serve gives the editor's commands to scripts and assistants: as lines of JSON, over HTTP, and over MCP.
package serve

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"upright/appliance/bus"
	"upright/games/described/source"
	"upright/games/editor/screen"
	"upright/games/editor/session"
)

// Editor carries out an order. Any goroutine may call it.
type Editor func(context.Context, screen.Order) (session.Reply, error)

// command is one entry of the table. Its arguments are the fields of a struct.
type command struct {
	name, help string
	arguments  reflect.Type
	// reads says that it changes no file, and screen that it works the editor's own screen, which is of no use to an assistant.
	reads, screen bool
	edit          func(arguments []byte) (session.Edit, error)
	order         func(arguments []byte) (screen.Order, error)
}

func decode[T any](arguments []byte) (value T, err error) {
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.DisallowUnknownFields()
	return value, decoder.Decode(&value)
}

func edit[T session.Edit](name, help string) command {
	return command{name: name, help: help, arguments: reflect.TypeFor[T](), edit: func(arguments []byte) (session.Edit, error) { return decode[T](arguments) }}
}

func onGame[T session.Command](name, help string, reads bool) command {
	return command{name: name, help: help, arguments: reflect.TypeFor[T](), reads: reads, order: func(arguments []byte) (screen.Order, error) {
		c, err := decode[T](arguments)
		return screen.OnGame{Command: c}, err
	}}
}

func onScreen[T screen.Order](name, help string, own bool) command {
	return command{name: name, help: help, arguments: reflect.TypeFor[T](), reads: true, screen: own, order: func(arguments []byte) (screen.Order, error) { return decode[T](arguments) }}
}

// control is one of the cabinet's commands, read as the cabinet reads it. T describes its arguments.
func control[T any](name, help string) command {
	return command{name: name, help: help, arguments: reflect.TypeFor[T](), reads: true, order: func(arguments []byte) (screen.Order, error) {
		if _, err := decode[T](arguments); err != nil {
			return nil, err
		}
		line := fmt.Sprintf(`{"cmd":%q,%s`, name, arguments[1:])
		if len(arguments) == len("{}") {
			line = fmt.Sprintf(`{"cmd":%q}`, name)
		}
		c, err := bus.ParseCommand([]byte(line))
		return screen.Control(c), err
	}}
}

type (
	switched struct {
		Switch string `json:"switch" jsonschema:"such as p1.left, p1.button1, p1.trigger or p1.start"`
	}
	ticked struct {
		N int `json:"n,omitempty" jsonschema:"how many ticks; 60 make a second"`
	}
	aimed struct {
		X      float64 `json:"x" jsonschema:"a fraction of the game's picture; outside 0 to 1 is off screen"`
		Y      float64 `json:"y"`
		Player int     `json:"player,omitempty"`
	}
	leaned struct {
		Axis   string  `json:"axis" jsonschema:"x, y, rx, ry, z or rz"`
		Value  float64 `json:"value" jsonschema:"from -1 to 1"`
		Player int     `json:"player,omitempty"`
	}
	typed struct {
		Text string `json:"text"`
	}
	batch struct {
		Edits []json.RawMessage `json:"edits" jsonschema:"each is an editing command's arguments, with its name as cmd"`
	}
)

var table = []command{
	onGame[session.Get]("get", "Reads a value of the description by its path.", true),
	onGame[session.Options]("options", "Lists the keys and words that could be added at a path.", true),
	onGame[session.Words]("words", "Lists the words of the language, or gives one word's parameters.", true),
	onGame[session.Check]("check", "Lists every problem, with its file, line and remedy.", true),
	onGame[session.Files]("files", "Lists the game's folder.", true),
	onGame[session.Kit]("kit", "Lists the starter kit: its pictures, sounds, models and footage, and its ready-made parts.", true),
	onGame[session.ReadText]("read", "Reads a text file of the game.", true),

	edit[session.Set]("set", "Gives a path a value."),
	edit[session.Add]("add", "Puts an item in a list, or a word in a list of words."),
	edit[session.Remove]("remove", "Takes values out."),
	edit[session.Move]("move", "Reorders a list."),
	edit[session.Duplicate]("duplicate", "Copies items of a list, or entries of a table, under new names."),
	edit[session.Rename]("rename", "Changes a name, and every use of it."),
	edit[session.Box]("box", "Sets a track's hit shape at one frame."),
	edit[session.Follow]("track", "Has a hit shape follow what it covers in the footage, and leaves a few keys."),
	edit[session.Tiles]("tiles", "Paints cells of a tile map."),
	edit[session.Take]("take", "Adds a ready-made part of the starter kit."),
	edit[session.WriteText]("write", "Replaces a whole text file of the game."),
	edit[session.Upload]("upload", "Adds a picture, a sound or another file to the game's folder."),
	{name: "batch", help: "Makes several edits as one change, which is checked once.", arguments: reflect.TypeFor[batch]()},
	onGame[session.Undo]("undo", "Takes back the last change.", false),
	onGame[session.Redo]("redo", "Makes again what was undone.", false),
	onGame[session.Footage]("footage", "Converts a video of the game's folder, and adds it to the disc as a named clip.", false),
	onGame[session.Export]("export", "Packs the game as one file, beside its folder.", false),

	onScreen[screen.Play]("play", "Starts the game, already in play. It then moves only when told, and announces won when it is won.", false),
	onScreen[screen.Stop]("stop", "Ends play.", false),
	control[ticked]("tick", "Moves play on, and gives the game's vars."),
	control[switched]("press", "Closes a switch, from the next tick."),
	control[switched]("release", "Opens a switch."),
	control[switched]("tap", "Closes a switch for four ticks, and opens it for four."),
	control[aimed]("aim", "Points a player's gun."),
	control[leaned]("axis", "Moves an analog stick."),
	control[typed]("type", "Types text. A new line is Enter."),
	control[struct{}]("query", "Gives the game's vars and the disc's frame."),
	onScreen[screen.Frame]("frame", "Gives the game's picture: as it is in play, or else a room as it is placed.", false),
	onScreen[screen.Screenshot]("screenshot", "Gives the whole editor's picture, which shows hit boxes, rails and walk areas.", false),
	onScreen[screen.Key]("key", "Presses a key of the editor.", true),
	onScreen[screen.Find]("find", "Gives where something is on the editor's screen.", true),
}

func lookUp(name string) (*command, error) {
	var names []string
	for i := range table {
		if names = append(names, table[i].name); table[i].name == name {
			return &table[i], nil
		}
	}
	return nil, fmt.Errorf("there is no command called %q; %s", name, source.Suggest(name, names, ""))
}

// request is a command's arguments, from which those that every command shares are taken one by one.
type request map[string]json.RawMessage

func readRequest(line []byte) (r request, err error) {
	if err = json.Unmarshal(bytes.TrimPrefix(line, []byte("\ufeff")), &r); err != nil || r == nil {
		return nil, errors.Join(errors.New("not a command, which is one JSON object"), err)
	}
	return r, nil
}

func take[T any](r request, key string) (value T, err error) {
	if raw, given := r[key]; given {
		if delete(r, key); json.Unmarshal(raw, &value) != nil {
			err = fmt.Errorf("%q cannot be %s", key, raw)
		}
	}
	return value, err
}

func (r request) rest() []byte {
	rest, _ := json.Marshal(r) // it came from JSON
	return rest
}

// parse gives the order that a command's name and arguments stand for.
func parse(name string, r request) (screen.Order, error) {
	c, err := lookUp(name)
	if err != nil {
		return nil, err
	}
	var order screen.Order
	if c.order != nil {
		order, err = c.order(r.rest())
	} else {
		change := session.Change{Name: name}
		if change.Force, err = take[bool](r, "force"); err == nil {
			change.Edits, err = edits(c, r)
		}
		order = screen.OnGame{Command: change}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return order, nil
}

func edits(c *command, r request) (all []session.Edit, err error) {
	if c.edit != nil {
		e, err := c.edit(r.rest())
		return []session.Edit{e}, err
	}
	b, err := decode[batch](r.rest())
	for i, line := range b.Edits {
		inner, unread := readRequest(line)
		name, unnamed := take[string](inner, "cmd")
		at := slices.IndexFunc(table, func(c command) bool { return c.name == name && c.edit != nil })
		if err = errors.Join(err, unread, unnamed); at < 0 {
			return nil, errors.Join(err, fmt.Errorf("edit %d: %q is not a command that edits", i+1, name))
		}
		e, wrong := table[at].edit(inner.rest())
		if all = append(all, e); wrong != nil {
			return nil, fmt.Errorf("edit %d: %w", i+1, wrong)
		}
	}
	return all, err
}
