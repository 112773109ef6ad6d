package feedback

import (
	"time"

	"upright/appliance/settings"
)

// Limiter keeps one solenoid or motor within its duty.
type Limiter struct {
	// On is how long one pulse powers it, and Period the least time from one pulse to the next.
	On, Period time.Duration
	ready      time.Duration
}

// Ready reports whether a pulse may start now.
func (l *Limiter) Ready(now time.Duration) bool { return now >= l.ready }

// Pulsed records a pulse.
func (l *Limiter) Pulsed(at time.Duration) { l.ready = at + l.Period }

// Limits bounds what a game can do to one gun.
type Limits struct {
	Recoil, Rumble Limiter
	// Late is the age at which a pulse is dropped.
	Late time.Duration
}

// LimitsFor gives the limits in the settings.
func LimitsFor(all settings.Settings) Limits {
	s := all.Outputs.Guns
	limiter := func(onMS, duty int) Limiter {
		on := time.Duration(onMS) * time.Millisecond
		return Limiter{On: on, Period: on * 100 / time.Duration(duty)}
	}
	return Limits{
		Recoil: limiter(s.RecoilMS, s.RecoilDuty),
		Rumble: limiter(s.RumbleMS, s.RumbleDuty),
		Late:   all.Deadline(time.Duration(s.LateMS) * time.Millisecond),
	}
}

// Expiry is the last moment to give a pulse that arrives now and was asked
// for at a time that a game claims.
func (l Limits) Expiry(asked, now time.Duration) time.Duration {
	if asked == 0 || asked > now {
		asked = now
	}
	return asked + l.Late
}
