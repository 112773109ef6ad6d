package devices

import (
	"errors"
	"os"
	"slices"

	"upright/guns/calibration"
	"upright/input"
	"upright/input/recognize"
)

// Calibrate does a calibration session's input and output. Call it with each
// report while the session lasts, and with a zero Report on each tick and after
// calling the session's own methods. It passes on guns' aim and buttons, notices
// time-outs and unplugging, steps the gun, and stores what the player accepts.
// A failure ends the session, and shows in its View.
func (h *Hub) Calibrate(s *calibration.Session, r Report) {
	roster := h.Roster()
	find := func(id ID) (Device, bool) {
		i := slices.IndexFunc(roster, func(d Device) bool { return d.ID == id && d.Kind == recognize.Gun })
		if i < 0 {
			return Device{}, false
		}
		return roster[i], true
	}
	switch from, isGun := find(r.Device); {
	case r.Event.Kind == "":
		s.Tick(input.Now())
	case !isGun:
	case r.Event.Kind == input.Aim:
		s.Aim(from.ID, r.Raw, r.Event.At)
	case r.Event.Kind == input.Press && !r.Inferred:
		s.Press(calibration.Gun{ID: from.ID, Seat: from.Seat, Method: from.Method}, r.Event.Switch.Control, r.Event.At)
	}
	gun, attached := find(s.Gun())
	if !attached {
		s.Unplugged(s.Gun())
	}
	err := step(gun, s.TakeCommands())
	if result := s.TakeResult(); err == nil && result != nil {
		if err = h.SetCalibration(result.Gun, result.Fit); err == nil && result.Seat != gun.Seat {
			err = h.SetSeat(result.Gun, result.Seat)
		}
	}
	if err != nil {
		s.Fail(err)
	}
}

// step writes each command as a report of its own.
func step(gun Device, commands [][]byte) error {
	if len(commands) == 0 {
		return nil
	}
	if gun.stepper == "" {
		return errors.New("the gun has no hidraw node to take calibration steps")
	}
	f, err := os.OpenFile(gun.stepper, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	for _, command := range commands {
		if err == nil {
			_, err = f.Write(command)
		}
	}
	return errors.Join(err, f.Close())
}
