package shell

import (
	"slices"

	"upright/appliance/bus"
	"upright/games/described/engine"
	"upright/input"
	"upright/runtime/stage"
)

type state int

// Those from asking to ownState are the states of a game under way.
const (
	title state = iota
	attract
	asking
	pickingSlot
	onMap
	ready
	play
	paused
	death
	levelEnd
	continuing
	ownState
	gameOver
	ending
	naming
	rankings
)

var stateNames = []string{
	"title", "attract", "ask", "slots", "map", "ready", "play", "pause", "death", "levelEnd", "continue", "own",
	"gameOver", "ending", "nameEntry", "rankings",
}

// showing is one visit to a state.
type showing struct {
	state  state
	screen *Screen
	// ticks counts up to limit. If limit is negative, the clip with this ticket ends the visit.
	ticks, limit, ticket int
	// then is what follows. Skippable says that a press brings that forward.
	then      func(*engine.Context)
	skippable bool
	own       *screenName
	// filmed says that a clip shows.
	filmed bool
}

// machine is what changes as the shell runs.
type machine struct {
	showing
	// under is the visit that one of the game's own screens has covered.
	under *covered
	// held is play, while it is suspended.
	held *held
	// request is what a rule has asked for, which happens once the rules are done.
	request func(*engine.Context)

	paid, movie, idling bool
	credits, step       int
	typed               []input.Control
	secretFound         bool
	demo                demo
	operator            []int

	players     [input.Players]player
	progress    progress
	saved       savedProgress
	play        savedPlay
	checkpoint  *engine.Snapshot
	levelDeaths int
	slot, asked int
	aftermath   *engine.ClipRef
	picker      picker
	entry       entry
}

type held struct {
	engine.Suspended
	music  []engine.SoundFile
	volume float64
}

type covered struct {
	showing
	held *held
	live bool
}

func (s *Shell) underWay() bool { return s.state >= asking && s.state <= ownState }

func (s *Shell) screenName() string {
	if s.own != nil {
		return s.own.name
	}
	return stateNames[s.state]
}

func (s *Shell) countdown() int {
	left := s.limit - s.ticks
	if s.state == play || s.state == paused {
		left = s.progress.TicksLeft
	}
	return (max(0, left) + stage.TickRate - 1) / stage.TickRate
}

// IsMovie reports whether the game is playing itself.
func (s *Shell) IsMovie() bool { return s.movie }

func suspend(c *engine.Context) *held {
	h := &held{Suspended: c.Suspend()}
	h.music, h.volume = c.Mixer.Playlist()
	return h
}

func (h *held) resume(c *engine.Context) {
	c.Resume(h.Suspended)
	c.Mixer.SetMusic(h.music, h.volume, 0, true)
}

// enter sets up all that a screen shows and sounds. Clip, if any, replaces the screen's own.
func (s *Shell) enter(c *engine.Context, next showing, clip *engine.ClipRef) {
	if c.Live {
		s.held = suspend(c)
	}
	c.Dismiss()
	if next.state != ownState {
		c.StopSequences(false)
	}
	screen := next.screen
	if clip == nil || !clip.Given() {
		clip = &screen.Clip
	}
	s.showing, s.filmed = next, clip.Given()
	c.Live, c.Frozen = false, false
	s.setScene(c)
	if screen.Room.To != nil {
		c.GoTo(screen.Room.To)
	}
	c.Mixer.SetMusic(screen.Music, 1, 0, true)
	c.Mixer.Effect(screen.Sound.Sound)
	s.cue(c, clip)
	s.announce(c)
}

// setScene says how much of play shows with the screen, and whether the controls reach rules.
func (s *Shell) setScene(c *engine.Context) {
	overPlay, roomless := s.state == death || s.state == levelEnd, s.screen.Room.To == nil
	c.Deaf, c.Aside, c.InView = roomless, nil, nil
	if s.held != nil {
		c.Aside = s.held.Room
	}
	if overPlay && roomless && !s.filmed {
		c.InView = c.Aside
	}
	c.ShowCommon(overPlay || s.own != nil && s.own.own.Hud)
}

func (s *Shell) cue(c *engine.Context, ref *engine.ClipRef) {
	screen := s.screen
	s.limit, c.Disc.Speed = engine.Ticks(screen.Seconds.Or(c, screen.usual)), 1
	if !ref.Given() {
		if c.Disc.Playing, c.Disc.Ticket, c.Disc.Later = false, 0, 0; s.state <= attract {
			c.Disc.Stop()
		}
		return
	}
	clip, ending := ref.Get(c), engine.Loop
	waitsForPlayers := s.state == title || s.state == continuing || s.state == naming || s.state == onMap
	switch {
	case clip.From == clip.To:
		c.Disc.Seek(clip.From, false)
		return
	case ref != &screen.Clip || !screen.Seconds.Given() && !waitsForPlayers:
		s.limit, ending = -1, engine.Hold
	}
	s.ticket = c.Disc.Play(clip, ending)
}

func (s *Shell) announce(c *engine.Context) {
	c.Latch()
	c.Mixer.Mute(s.idling && !c.Options.Solo && !c.Stage.Settings.Attract.Sound)
	c.Raise(ScreenShown, engine.Cause{}, engine.Str(s.screenName()))
}

// enterPlay picks up what is held, if anything.
func (s *Shell) enterPlay(c *engine.Context) {
	c.Dismiss()
	c.StopSequences(false)
	if s.held != nil {
		s.held.resume(c)
	}
	s.held, s.showing = nil, showing{state: play}
	c.Live, c.Frozen, c.Deaf = true, false, false
	c.ShowCommon(true)
	s.announce(c)
}

// Start implements engine.Starter.
func (s *Shell) Start(c *engine.Context) {
	s.paid, s.credits = c.Options.Paid, c.Stage.Bank().Credits
	for _, setting := range c.Settings {
		s.operator = append(s.operator, setting.Index)
	}
	s.toTitle(c)
}

func (s *Shell) toTitle(c *engine.Context) {
	s.leaveGame(c)
	s.step = -1
	s.enter(c, showing{state: title, screen: &s.Title, then: s.nextAttract}, nil)
}

// leaveGame leaves nothing of play but its vars, which the bezel still shows.
func (s *Shell) leaveGame(c *engine.Context) {
	c.Live, s.held, s.under, s.checkpoint, s.request, s.movie = false, nil, nil, nil, nil, false
	c.ClearRooms()
	c.Mixer.Stop(engine.Effects, nil, 0)
	for p := range seats(c) {
		c.SeatOf(p).Playing = false
	}
	for i, setting := range c.Settings {
		setting.Index = s.operator[i]
	}
	s.refreshBoards(c)
}

// Hear implements engine.Host.
func (s *Shell) Hear(c *engine.Context) {
	if s.demo.interrupted {
		s.endDemo(c)
		s.wake(c)
	}
	if s.paid || s.movie {
		c.Attend()
	}
	switch s.state {
	case title, attract:
		s.hearFrontEnd(c)
	case play, paused:
		s.hearPause(c)
	case asking, pickingSlot, onMap:
		s.picker.hear(c)
	case continuing:
		s.hearContinue(c)
	case naming:
		s.hearName(c)
	}
	if s.underWay() && s.state != continuing {
		s.hearJoin(c)
	}
	s.hearSkip(c)
}

func isFire(control input.Control) bool { return control == input.Trigger || control == input.Button1 }

// hearSkip acts on the release, so that the press cannot carry into what follows.
func (s *Shell) hearSkip(c *engine.Context) {
	const leastTicks = 20
	for _, e := range c.Edges {
		wanted := e.Control == input.Start || isFire(e.Control) && s.state != ownState
		if !e.Down && wanted && s.skippable && s.ticks >= leastTicks {
			s.limit = 0
		}
	}
}

func (s *Shell) hearPause(c *engine.Context) {
	if slices.ContainsFunc(c.Edges, func(e engine.Edge) bool { return e.Down && e.Control == input.Pause }) {
		if c.Frozen = !c.Frozen; c.Frozen {
			s.state = paused
		} else {
			s.state = play
		}
		s.announce(c)
	}
}

func firing(c *engine.Context) bool {
	for p := range seats(c) {
		if seat := c.SeatOf(p); seat.Closed(input.Trigger) || seat.Closed(input.Button1) {
			return true
		}
	}
	return false
}

// mostHops is how many requests one tick carries out.
const mostHops = 4

// Neither a stuck switch nor a rule that never ends can hold a screen past these.
const mostFiring, mostBusy = 10 * stage.TickRate, 120 * stage.TickRate

func (s *Shell) over(c *engine.Context) bool {
	if s.limit < 0 {
		if c.Disc.Ticket == s.ticket {
			return false
		}
		s.limit = s.ticks
	}
	late := s.ticks - s.limit
	return late >= 0 && (!c.Busy() || late > mostBusy || s.state == ownState) && (s.state != ready || !firing(c) || late > mostFiring)
}

// Finish implements engine.Finisher.
func (s *Shell) Finish(c *engine.Context) {
	if s.state == play {
		s.watchPlay(c)
	}
	if s.ticks++; s.request == nil && s.then != nil && s.over(c) {
		s.then(c)
		c.Dispatch()
	}
	// A state that its own rules leave at once is never drawn.
	for hops := 0; s.request != nil && hops < mostHops; hops++ {
		request := s.request
		s.request = nil
		request(c)
		c.Dispatch()
	}
	if s.demo.running() && s.demo.over(s.state) {
		s.endDemo(c)
		s.nextAttract(c)
	}
	s.light(c)
}

// Leaving reports whether play is about to be interrupted.
func (s *Shell) Leaving() bool { return s.request != nil }

// ask has something done after this tick's rules. The first to ask wins.
func (s *Shell) ask(request func(*engine.Context)) {
	if s.request == nil && s.underWay() {
		s.request = request
	}
}

func (s *Shell) cover(c *engine.Context, name *screenName) {
	if s.under == nil {
		s.under = &covered{showing: s.showing, live: c.Live}
		if !c.Live {
			s.under.held = suspend(c)
		}
	}
	s.enter(c, showing{state: ownState, screen: &name.own.Screen, own: name, skippable: name.own.Skip, then: s.uncover}, nil)
}

func (s *Shell) uncover(c *engine.Context) {
	under := s.under
	if s.under = nil; under.live {
		s.enterPlay(c)
		return
	}
	under.held.resume(c)
	s.showing = under.showing
	s.setScene(c)
	s.announce(c)
}

// Inspect implements engine.Inspector.
func (s *Shell) Inspect(vars bus.Vars) {
	// A demo's rules see the screens that its player saw, or it would go another way.
	if bus.SetVar(vars, "screen", s.screenName()); s.demo.running() {
		bus.SetVar(vars, "screen", stateNames[attract])
	}
	bus.SetVar(vars, "level", s.progress.Level)
	bus.SetVar(vars, "countdown", s.countdown())
}
