package serialsim

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
)

// GunState is what a gun is doing.
type GunState struct {
	// Started is true while the host, and not the trigger, drives recoil.
	Started                 bool
	Kicks, Rumbles, Reloads int
	Colour                  int // 0xRRGGBB
	Ammo, Life              int
	// Abuses counts commands that hold a solenoid on, and bytes that made no command.
	Abuses int
}

// Gun is a light gun's serial port.
type Gun struct {
	Cable
	commands []command
	state    GunState
	printed  []byte
}

// command is a pattern, and what the gun does with the numbers in it.
type command struct {
	pattern *regexp.Regexp
	always  bool // it works before the start command too
	obey    func(g *Gun, numbers []int)
}

func on(pattern string, obey func(*Gun, []int)) command {
	return command{pattern: regexp.MustCompile("^(?s:" + pattern + ")"), obey: obey}
}

func always(pattern string, obey func(*Gun, []int)) command {
	c := on(pattern, obey)
	c.always = true
	return c
}

// OpenFIRE and GUN4IR share a grammar: channel, state, then a count or level.
var channelCommands = []command{
	always(`S[0-6]`, (*Gun).start),
	on(`F0[.x]2[.x]\d+`, (*Gun).kick), on(`F1[.x]2[.x]\d+`, (*Gun).rumble),
	on(`F0[.x]1(?:[.x]\d+)?`, (*Gun).hold),
	on(`F([2-4])[.x]1[.x](\d+)`, (*Gun).channel), on(`F([2-4])[.x](0)(?:[.x]\d+)?`, (*Gun).channel),
}

var gunModels = map[string]struct {
	baud     int
	commands []command
}{
	"openfire": {9600, append([]command{
		always(`E$`, (*Gun).stopAloud),
		always(`E`, func(g *Gun, _ []int) { g.say("ignored the stop command, since a byte was waiting") }),
		always(`MDx([0-3]).?`, func(g *Gun, n []int) {
			g.sayf("displays %s", [...]string{"nothing", "life", "ammo", "life and ammo"}[n[0]])
		}),
		on(`FDAx(\d+)`, (*Gun).ammo), on(`FDLx(\d+)`, (*Gun).life),
	}, channelCommands...)},
	"gun4ir": {9600, append([]command{always(`E`, (*Gun).stop)}, channelCommands...)},
	"blamcon": {9600, []command{
		always(`SM\.6\.1`, (*Gun).start), always(`ES`, (*Gun).stop),
		on(`FB\.0\.1`, (*Gun).kick), on(`FB\.1\.1`, (*Gun).rumble), on(`FB\.2\.1\.(\d+)\.1`, (*Gun).colour),
	}},
	"rs3": {115200, []command{
		always(`ZS`, (*Gun).start), always(`ZX`, (*Gun).stop), on(`ZZ`, (*Gun).rumble), on(`Z0`, (*Gun).hold),
		on(`Z([1-5])`, func(g *Gun, n []int) { g.kick(n); g.ammo(n) }),
		on(`Z6`, func(g *Gun, _ []int) { g.state.Reloads++; g.say("reloads") }),
	}},
	"xgunner": {9600, []command{
		always(`S6`, (*Gun).start), always(`E`, (*Gun).stop), on(`F0`, (*Gun).kick), on(`F1`, (*Gun).rumble),
	}},
}

// GunModels lists the guns that can be simulated, by the names of their protocols.
func GunModels() []string { return slices.Sorted(maps.Keys(gunModels)) }

// NewGun plugs a gun in at path. say may be nil.
func NewGun(name, path string, say Say) (*Gun, error) {
	model, ok := gunModels[name]
	if !ok {
		return nil, fmt.Errorf("there is no simulated gun called %q", name)
	}
	g := &Gun{commands: model.commands}
	return g, g.connect(path, model.baud, say, g.take)
}

// State is what the gun is doing now.
func (g *Gun) State() GunState {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.state
}

// take never waits for the rest of a command, as the firmware does not.
func (g *Gun) take(data []byte) []byte {
	g.printed = nil
	for len(data) > 0 {
		data = data[g.obey(data):]
	}
	return g.printed
}

func (g *Gun) obey(data []byte) (used int) {
	for _, c := range g.commands {
		match := c.pattern.FindSubmatch(data)
		if match == nil {
			continue
		}
		numbers := make([]int, len(match)-1)
		for i := range numbers {
			numbers[i], _ = strconv.Atoi(string(match[i+1])) // too many digits read as the largest number
		}
		if c.always || g.state.Started {
			c.obey(g, numbers)
		} else {
			g.sayf("ignored %s, since it was not started", match[0])
		}
		return len(match[0])
	}
	g.state.Abuses++
	g.sayf("did not understand %q", data[0])
	return 1
}

func (g *Gun) start([]int) {
	g.state.Started = true
	g.say("recoils on command")
}

func (g *Gun) stop([]int) {
	g.state.Started, g.state.Colour = false, 0
	g.say("recoils on its own trigger")
}

func (g *Gun) stopAloud([]int) {
	g.stop(nil)
	g.printed = append(g.printed, "Serial control has ended.\r\n"...)
}

func (g *Gun) kick([]int) {
	g.state.Kicks++
	g.say("kicks")
}

func (g *Gun) rumble([]int) {
	g.state.Rumbles++
	g.say("rumbles")
}

func (g *Gun) hold([]int) {
	g.state.Abuses++
	g.say("holds its solenoid on, and overheats")
}

func (g *Gun) channel(n []int) {
	shift := 8 * (4 - n[0])
	g.colour([]int{g.state.Colour&^(0xFF<<shift) | min(n[1], 0xFF)<<shift})
}

func (g *Gun) colour(n []int) {
	g.state.Colour = n[0]
	g.sayf("glows #%06x", n[0])
}

func (g *Gun) ammo(n []int) {
	g.state.Ammo = n[0]
	g.sayf("shows ammo %d", n[0])
}

func (g *Gun) life(n []int) {
	g.state.Life = n[0]
	g.sayf("shows life %d", n[0])
}
