package calibration

import "upright/guns"

// The Retro Shooter's commands. Each is two bytes, of which the first is stepPrefix.
const (
	stepPrefix    = 0xaa
	stepBegin     = 0x66
	stepFirstShot = 0xb1 // and one more for each later shot
	stepKeep      = 0xb5
	stepDiscard   = 0xb6
)

// steppedTargets are fixed by the gun, so they never move inward.
var steppedTargets = []guns.Point{{X: 0.5, Y: 0.5}, {X: 0.1, Y: 0.1}, {X: 0.9, Y: 0.9}, {X: 0.9, Y: 0.1}}

func (s *Session) send(command byte) {
	if s.gun.Method == guns.Stepped {
		s.commands = append(s.commands, []byte{stepPrefix, command})
	}
}

// step takes every shot as it comes: the gun measures it, and the aim that it
// reports meanwhile says nothing about whether the shot was good.
func (s *Session) step() {
	s.send(stepFirstShot + byte(s.pending[0]))
	if s.pending = s.pending[1:]; len(s.pending) == 0 {
		s.check()
	}
}
