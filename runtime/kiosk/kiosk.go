// Package kiosk is the process that owns the screen and the speakers, and
// runs the games. It may crash: the core keeps the money and starts another.
package kiosk

import (
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"time"

	"upright/appliance/bus"
	"upright/games/described"
	"upright/games/manifest"
	"upright/games/singe"
	"upright/runtime/audio"
	"upright/runtime/director"
	"upright/runtime/disc"
	"upright/runtime/disc/mpvplayer"
	"upright/runtime/link"
	"upright/runtime/stage"
)

// Main runs a kiosk on the link that the core gave it, and returns its exit
// status. It must be called on the main goroutine.
func Main() int {
	core, hello, err := link.Connect()
	if err != nil {
		slog.Error("the kiosk is started by `upright run`", "error", err)
		return 2
	}
	k := &kiosk{link: core, hello: hello}
	k.logic.scale, k.screen.scale = hello.Settings.Deadline, hello.Settings.Deadline
	go k.beat()
	if hello.Headless {
		k.runLockStep()
	} else if err := k.runLive(); err != nil {
		core.Send(bus.Report{Fatal: err.Error()})
		return 1
	}
	return 0
}

type kiosk struct {
	link  *link.Link
	hello bus.Hello
	// logic and screen watch the two threads.
	logic, screen watch
}

// assemble gives the director, and a function that leaves its scene and stops the disc.
func (k *kiosk) assemble(speaker *audio.Speaker, now func() time.Time) (*director.Director, func()) {
	config := k.hello.Settings
	options := mpvplayer.Options{Patience: config.Deadline(disc.SeekTime)}
	if speaker.Audible() {
		options.Audio = mpvplayer.Speakers
	} else if !k.hello.Headless {
		options.Audio = mpvplayer.Discarded
	}
	if !k.hello.Headless { // whose pictures must be the same on every machine
		options.Decoding = config.Display.Decoding
	}
	player := mpvplayer.New(options)
	d := director.New(k.link, stage.Stage{
		Drive:   disc.Drive{Player: player, LockStep: k.hello.Headless, TickRate: stage.TickRate},
		Speaker: speaker, Settings: config, Seed: k.hello.Seed, Now: now, Busy: k.logic.busy,
	}, k.load, k.hello.Data, k.hello.Solo)
	d.OpenEditor = k.openEditor
	return d, func() {
		d.Close()
		player.Close()
	}
}

func (k *kiosk) load(s stage.Stage, game bus.Game) (stage.Scene, error) {
	m, err := manifest.Read(game.Manifest)
	if err != nil {
		return nil, err
	}
	if m.Kind == manifest.KindDescribed {
		return described.Load(s, m, filepath.Join(k.hello.Data.Saves(), game.ID), k.hello.Solo)
	}
	if m.Kind != manifest.KindSinge {
		return nil, fmt.Errorf("%s: this version cannot play games of kind %q: %w", game.ID, m.Kind, errors.ErrUnsupported)
	}
	return singe.Load(s, m, filepath.Join(k.hello.Data.Saves(), game.ID), k.hello.Solo)
}
