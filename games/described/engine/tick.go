package engine

import (
	"upright/input"
	"upright/runtime/disc"
	"upright/runtime/stage"
)

// Start puts the world on a stage. After an error, only Leave may be called.
func (w *World) Start(s stage.Stage, o Options) error {
	w.Stage, w.Options, w.tracer = s, o, o.Trace
	w.Seed(s.Seed)
	w.Renew(PerLoad)
	w.applySettings()
	for i := range w.Mixer.Volumes {
		w.Mixer.Volumes[i].Aim(1, 0)
	}
	if err := w.Mixer.load(); err != nil {
		return err
	}
	if d := &w.Disc; d.Files != nil {
		d.transport, d.sound = s.Drive.Load(d.Files), disc.Sound{Volume: -1, Language: w.Language()}
	}
	w.ResetVars(0)
	for _, system := range w.systems {
		if starter, ok := system.(Starter); ok {
			starter.Start(&w.own)
		}
	}
	if w.host == nil {
		w.Begin()
	}
	w.conclude()
	return w.err
}

// Begin starts play at once, in the first room, for a game with no host.
func (w *World) Begin() {
	w.NewGame()
	w.Live = true
	for i := range w.Players {
		w.seats[i].Playing = true
	}
	w.ShowCommon(true)
	w.GoTo(w.FirstRoom())
}

// Tick implements stage.Scene.
func (w *World) Tick(events []input.Event) error {
	w.ticks++
	w.noteAttendance(events)
	if w.host != nil {
		events = w.host.Filter(events)
	}
	if w.readInput(events); w.host != nil {
		w.host.Hear(&w.own)
		w.Dispatch()
	}
	if w.Mixer.setPaused(w.Frozen); !w.Frozen {
		w.step()
	}
	w.conclude()
	return w.err
}

func (w *World) step() {
	asleep := len(w.sequences)
	w.each(w.sensers)
	w.raiseEdges()
	w.Dispatch()

	if w.state.Pace.advance(); w.Due() {
		w.room.state.Ticks++
		for _, e := range w.entities {
			e.Ticks++
		}
	}
	ticket := w.Disc.Ticket
	w.Disc.advance()
	if w.Mixer.step(); w.Due() {
		w.each(w.movers)
	}
	for _, system := range w.gliders {
		system.Glide(&w.own)
	}
	w.playTracks(&w.own)
	if w.Disc.endClip(ticket); !w.Due() {
		return
	}
	for _, system := range w.steppers {
		system.Step(&w.own)
	}
	w.resume(asleep, false)
	w.Raise(Frame, Cause{})
}

// conclude brings the world to the state that is drawn.
func (w *World) conclude() {
	w.Dispatch()
	for i := 0; i < len(w.afterRules) && w.err == nil; i++ {
		w.afterRules[i]()
	}
	w.afterRules = w.afterRules[:0]
	for _, system := range w.finishers {
		system.Finish(&w.own)
		w.Dispatch()
	}
	w.Dispatch()
	w.castTracks(&w.own)
	w.Dispatch()
	w.each(w.followers)
	for _, system := range w.trailers {
		system.Follow(&w.own)
	}
	w.Dispatch()
	for _, d := range w.draws {
		if d.forLook {
			d.pick(&w.own)
		}
	}
	w.sweepSequences()
	w.sweepEntities()
	w.Disc.settle()
}
