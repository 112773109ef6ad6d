package settings

import "errors"

// Controls is how switches, sticks and guns are read. What belongs to one
// device, such as its seat or its mapping, is stored with that device instead.
type Controls struct {
	// IPACShiftOff says that the owner has turned off the shift function of
	// every Ultimarc encoder. Until then their key 5 is not a coin, because
	// any player can send it from the panel.
	IPACShiftOff bool `json:"ipac_shift_off"`
	// StickPress is the percentage of its travel at which a stick becomes a direction.
	StickPress int `json:"stick_press"`
	// DeadZone is the percentage of a stick's travel that counts as centred.
	DeadZone int `json:"dead_zone"`
	// MouseSpeed is a percentage. At 100, 1920 counts cross the screen.
	MouseSpeed int `json:"mouse_speed"`
	// SindenRecoil lets Sinden guns kick on the trigger. Turning it on accepts
	// the recoil terms in the vendor's licence.
	SindenRecoil bool `json:"sinden_recoil"`
}

func defaultControls() Controls { return Controls{StickPress: 50, DeadZone: 8, MouseSpeed: 100} }

func (c Controls) check() error {
	return errors.Join(
		within("controls.stick_press", c.StickPress, 10, 90),
		within("controls.dead_zone", c.DeadZone, 0, 50),
		within("controls.mouse_speed", c.MouseSpeed, 5, 2000),
	)
}
