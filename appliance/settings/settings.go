// Package settings declares everything that an owner can configure, once. The
// checks, the service menu and the manual's table are all made from these tags:
//
//	json     the key. The path of keys, in capitals, is the variable: bezel.port is UPRIGHT_BEZEL_PORT
//	label    the name in the service menu. A setting without one is for the file alone
//	help     what it does
//	range    the least and most, then the step if that is not 1. For text, the most is its length
//	choices  every value that it may have
//	unit     what a number counts
package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"
)

// Settings is a cabinet's whole configuration.
type Settings struct {
	FreePlay      bool    `json:"free_play" label:"Free play" help:"When on, games start without credit, and coins are counted but give none."`
	DeadlineScale float64 `json:"deadline_scale" range:"0.01,1000" help:"Stretches every deadline, for emulated machines."`

	Cabinet  Cabinet  `json:"cabinet" label:"Cabinet"`
	Setup    Setup    `json:"setup"`
	Pricing  Pricing  `json:"pricing" label:"Pricing"`
	Play     Play     `json:"play" label:"Play"`
	Attract  Attract  `json:"attract" label:"Attract mode"`
	Display  Display  `json:"display" label:"Display"`
	Sound    Sound    `json:"sound" label:"Sound"`
	Controls Controls `json:"controls" label:"Controls"`
	Money    Money    `json:"money" label:"Coin door"`
	Bezel    Bezel    `json:"bezel" label:"Bezel"`
	Outputs  Outputs  `json:"outputs" label:"Outputs"`
	Install  Install  `json:"install"`
	Games    Games    `json:"games"`
}

// Cabinet is what tells one machine from another.
type Cabinet struct {
	Name     string `json:"name" label:"Name" range:"0,24" help:"Shown on the first service page, and names exported files."`
	TimeZone string `json:"time_zone" label:"Time zone" help:"Such as Europe/London. Audit days begin at its midnight. Empty is the computer's own."`
}

// Setup is the first-boot guide.
type Setup struct {
	Done bool `json:"done" help:"The first-boot guide has been answered."`
}

// Play is how long the cabinet waits for players.
type Play struct {
	Only         string `json:"only" help:"The id of the one game that the cabinet offers. Empty offers all."`
	IdleSeconds  int    `json:"idle_seconds" label:"Idle exit" range:"5,86400,15" unit:"s" help:"How long a game may go untouched before the menu returns."`
	TimedSeconds int    `json:"timed_seconds" label:"Timed play" range:"5,86400,15" unit:"s" help:"What a credit buys in a title whose own credits cannot be read."`
}

// Attract is what an idle cabinet does.
type Attract struct {
	Seconds  int    `json:"seconds" label:"Attract starts after" range:"5,86400,5" unit:"s" help:"How long the menu sits idle before attract mode."`
	Sound    bool   `json:"sound" label:"Attract sound" help:"Previews and attract mode are heard."`
	Rankings bool   `json:"rankings" label:"Rankings" help:"A game's high scores follow its demo."`
	Message  string `json:"message" label:"Attract message" range:"0,60" help:"A line of your own, shown in attract mode."`
}

// Sound is where sound goes, and how loud.
type Sound struct {
	Volume int    `json:"volume" label:"Volume" range:"0,100,5" unit:"%" help:"For video and effects alike."`
	Output string `json:"output" label:"Output" help:"A cabinet's sound card and device, by ALSA's names, such as PCH,3. Empty plays on all of them."`
}

// Default is the configuration of a new cabinet.
func Default() Settings {
	return Settings{
		FreePlay:      true,
		DeadlineScale: 1,
		Cabinet:       Cabinet{Name: "Upright"},
		Pricing:       defaultPricing(),
		Play:          Play{IdleSeconds: 180, TimedSeconds: 300},
		Attract:       Attract{Seconds: 30, Rankings: true},
		Display:       defaultDisplay(),
		Sound:         Sound{Volume: 80},
		Controls:      defaultControls(),
		Money:         defaultMoney(),
		Bezel:         defaultBezel(),
		Outputs:       defaultOutputs(),
	}
}

// Clone gives a copy that shares no memory.
func (s Settings) Clone() Settings {
	s.Games = slices.Clone(s.Games)
	for i := range s.Games {
		s.Games[i].Options = maps.Clone(s.Games[i].Options)
	}
	return s
}

// Check reports every setting whose value makes no sense.
func (s Settings) Check() error {
	problems := []error{s.Pricing.check(), s.Money.check(), s.Outputs.check(), s.Games.check()}
	if _, err := s.Cabinet.Zone(); err != nil {
		problems = append(problems, fmt.Errorf("cabinet.time_zone is %q; it must look like Europe/London", s.Cabinet.TimeZone))
	}
	for _, f := range Fields() {
		problems = append(problems, f.check(&s))
	}
	return errors.Join(problems...)
}

// Zone gives the time zone.
func (c Cabinet) Zone() (*time.Location, error) {
	if c.TimeZone == "" {
		return time.Local, nil
	}
	return time.LoadLocation(c.TimeZone)
}

// Deadline stretches d by the deadline scale.
func (s Settings) Deadline(d time.Duration) time.Duration {
	return time.Duration(float64(d) * s.DeadlineScale)
}

// Within gives an error that names a value and its range, unless it lies in that.
func Within[T int | float64](key string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be from %v to %v", key, value, least, most)
}
