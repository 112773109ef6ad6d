// Package settings declares everything that an owner can configure, with its
// default. A field's json tag is its key in the configuration file, and the
// path of keys, in capitals, is its variable: bezel.port is UPRIGHT_BEZEL_PORT.
package settings

import (
	"errors"
	"fmt"
	"time"
)

// Settings is a cabinet's whole configuration.
type Settings struct {
	// FreePlay starts games without credit. Coins are counted but give none.
	FreePlay bool `json:"free_play"`
	// DeadlineScale stretches every deadline, for emulated machines.
	DeadlineScale float64 `json:"deadline_scale"`

	Play     Play     `json:"play"`
	Display  Display  `json:"display"`
	Sound    Sound    `json:"sound"`
	Controls Controls `json:"controls"`
	Money    Money    `json:"money"`
	Bezel    Bezel    `json:"bezel"`
	Outputs  Outputs  `json:"outputs"`
}

// Play is how long the cabinet waits for players.
type Play struct {
	// AttractSeconds is how long the menu sits idle before attract mode.
	AttractSeconds int `json:"attract_seconds"`
	// IdleSeconds is how long a game may go untouched before the menu returns.
	IdleSeconds int `json:"idle_seconds"`
	// TimedSeconds is what one credit buys in a title whose own credits cannot be read.
	TimedSeconds int `json:"timed_seconds"`
}

// Sound is the cabinet's loudness.
type Sound struct {
	// Volume is a percentage.
	Volume int `json:"volume"`
	// Attract lets previews and attract mode be heard.
	Attract bool `json:"attract"`
}

// Default is the configuration of a new cabinet.
func Default() Settings {
	return Settings{
		FreePlay:      true,
		DeadlineScale: 1,
		Play:          Play{AttractSeconds: 30, IdleSeconds: 180, TimedSeconds: 300},
		Display:       defaultDisplay(),
		Sound:         Sound{Volume: 80},
		Controls:      defaultControls(),
		Money:         defaultMoney(),
		Bezel:         defaultBezel(),
		Outputs:       defaultOutputs(),
	}
}

// Check reports every setting whose value makes no sense.
func (s Settings) Check() error {
	return errors.Join(
		within("deadline_scale", s.DeadlineScale, 0.01, 1000),
		within("play.attract_seconds", s.Play.AttractSeconds, 5, 86400),
		within("play.idle_seconds", s.Play.IdleSeconds, 5, 86400),
		within("play.timed_seconds", s.Play.TimedSeconds, 5, 86400),
		within("sound.volume", s.Sound.Volume, 0, 100),
		s.Display.check(), s.Controls.check(), s.Money.check(), s.Bezel.check(), s.Outputs.check(),
	)
}

// Deadline stretches d by the deadline scale.
func (s Settings) Deadline(d time.Duration) time.Duration {
	return time.Duration(float64(d) * s.DeadlineScale)
}

func within[T int | float64](key string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be from %v to %v", key, value, least, most)
}

func oneOf[T comparable](key string, value T, choices ...T) error {
	for _, choice := range choices {
		if value == choice {
			return nil
		}
	}
	return fmt.Errorf("%s is %v; it must be one of %v", key, value, choices)
}
