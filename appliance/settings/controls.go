package settings

// Controls is how switches, sticks and guns are read. What belongs to one
// device, such as its seat or its mapping, is stored with that device instead.
type Controls struct {
	StickPress   int  `json:"stick_press" label:"Stick press" range:"10,90,5" unit:"%" help:"The travel at which a stick becomes a direction. It lets go at 0.7 of that."`
	DeadZone     int  `json:"dead_zone" label:"Dead zone" range:"0,50" unit:"%" help:"The travel that counts as centred."`
	MouseSpeed   int  `json:"mouse_speed" label:"Mouse speed" range:"5,2000,5" unit:"%" help:"At 100, 1920 counts of a mouse or trackball cross the screen."`
	IPACShiftOff bool `json:"ipac_shift_off" label:"I-PAC shift is off" help:"Makes key 5 from an Ultimarc encoder a coin. With its shift function on, any player can send that key."`
	LogShots     bool `json:"log_shots" help:"Logs each shot's seat and corrected aim, outside the service menu."`
	SindenRecoil bool `json:"sinden_recoil" label:"Sinden recoil" help:"Sinden guns kick on the trigger. Turning this on accepts the recoil terms in the vendor's licence."`
}

func defaultControls() Controls { return Controls{StickPress: 50, DeadZone: 8, MouseSpeed: 100} }
