package singe

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"upright/appliance/bus"
	"upright/games/lua"
	"upright/games/singe/files"
)

// apiVersion is that of the Hypseus whose functions are all here.
const apiVersion = 3.0

// maxText bounds a printed line or a variable's text, to stay well within a bus line.
const maxText = 64 << 10

func clipped(v lua.Value) string { return latin1(v.Text()[:min(len(v.Text()), maxText)]) }

func (g *Game) defineSystem() {
	g.setter("debugPrint", "s", func(c *lua.Call) { g.stage.Announce(bus.Print(clipped(c.Arg(0)))) })
	g.action("singeQuit", func() { g.quit = true })
	g.action("singeSetGameName", func() {}) // the installer has read it already
	g.action("takeScreenshot", func() {})   // a cabinet has nowhere to put one
	g.getter("getUserString", func() lua.Value {
		return lua.Str(fmt.Sprintf("%.8x", sha256.Sum256([]byte(g.stage.Settings.Cabinet.Name))))
	})
	g.getter("getFValue", func() lua.Value { return lua.Num(g.options.fValue) })
	g.getter("singeVersion", func() lua.Value { return lua.Num(apiVersion) })
	g.getter("singeGetScriptPath", func() lua.Value { return lua.Str(g.title.Script) })
	for _, name := range []string{"rewriteStatus", "allowSocketCall", "mainBezelLoaded"} {
		g.getter(name, func() lua.Value { return lua.Bool(false) })
	}
	g.lua.Register("now", func(c *lua.Call) error {
		c.Return(lua.Num(float64(g.stage.Now().UnixMicro()) / 1e6))
		return nil
	})
	g.lua.Register("fatal", func(c *lua.Call) error { return errors.New(clipped(c.Arg(0))) })
	g.lua.Register("noteVar", func(c *lua.Call) error {
		const maxVars, maxValue = 10000, 200
		name, value := c.Arg(0).Text(), c.Arg(1)
		switch {
		case len(g.vars) == maxVars || len(name)+len(value.Text()) > maxValue:
		case value.Type == lua.Boolean:
			bus.SetVar(g.vars, name, value.True())
		case value.Type == lua.Number:
			bus.SetVar(g.vars, name, value.Float())
		case value.Type == lua.String:
			bus.SetVar(g.vars, name, clipped(value))
		}
		return nil
	})
}

// defineFiles gives the io library its footing. Each function takes a path
// first, and gives a result, or nil and a message.
func (g *Game) defineFiles() {
	register := func(name string, f func(path string, arg lua.Value) (lua.Value, error)) {
		g.lua.Register(name, func(c *lua.Call) error {
			path := c.Arg(0).Text()
			result, err := f(path, c.Arg(1))
			if errors.Is(err, files.ErrOutside) {
				slog.Warn("refused", "path", clipped(c.Arg(0)), "reason", err)
			}
			if c.Return(result); err != nil {
				c.Return(lua.Value{}, lua.Str(fmt.Sprintf("%s: %v", path, err)))
			}
			return nil
		})
	}
	register("readFile", func(path string, _ lua.Value) (lua.Value, error) {
		data, err := g.files.Read(path)
		return lua.Str(string(data)), err
	})
	register("readScript", func(path string, _ lua.Value) (lua.Value, error) {
		data, err := g.files.Read(path)
		if len(data) > 0 && data[0] == '\x1b' && g.files.Saved(path) {
			err = errors.New("a script may not load bytecode that it wrote")
		}
		return lua.Str(string(data)), err
	})
	register("checkWrite", func(path string, size lua.Value) (lua.Value, error) {
		return lua.Bool(true), g.files.CheckWrite(path, size.Int())
	})
	register("writeFile", func(path string, data lua.Value) (lua.Value, error) {
		return lua.Bool(true), g.waitFor(func() error { return g.files.Write(path, []byte(data.Text())) })
	})
	register("isDir", func(path string, _ lua.Value) (lua.Value, error) {
		isDir, err := g.files.IsDir(path)
		return lua.Bool(isDir), err
	})
	register("listDir", func(path string, _ lua.Value) (lua.Value, error) {
		names, err := g.files.List(path)
		return lua.Str(strings.Join(names, "/")), err
	})
}
