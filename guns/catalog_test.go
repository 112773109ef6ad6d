package guns_test

import (
	"strings"
	"testing"

	"github.com/holoplot/go-evdev"

	"upright/guns"
	"upright/input"
	"upright/input/mapping"
	"upright/input/node"
)

func match(c guns.Catalog, vendor, product uint16, name string) (string, input.Player) {
	p, player := c.Match([]node.Info{{Name: name, ID: evdev.InputID{Vendor: vendor, Product: product}}})
	if p == nil {
		return "", 0
	}
	return p.ID, player
}

func TestGunsAreKnownByTheirPublishedIdentities(t *testing.T) {
	catalog, err := guns.Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		vendor, product uint16
		name, want      string
		player          input.Player
	}{
		{0x16c0, 0x0f01, "Unknown SindenLightgun Mouse", "sinden", 0},
		{0x16c0, 0x0f02, "", "sinden", 0},
		{0x16c0, 0x0f38, "", "sinden", 0},
		{0x16c0, 0x0f39, "", "sinden", 0},
		{0x16c0, 0x05e1, "Xin-Mo", "", 0},
		{0x2341, 0x8042, "Arduino LLC GUN4IR P1", "gun4ir", 1},
		{0x2341, 0x8049, "Arduino LLC GUN4IR Pro Micro P4 Keyboard", "gun4ir", 4},
		{0x2341, 0x8042, "Arduino LLC Leonardo", "", 0},
		{0xf143, 0x1998, "OpenFIRE FIRECon Mouse", "openfire", 0},
		{0xf143, 0x0003, "Renamed by its owner", "openfire", 3},
		{0x3673, 0x0101, "Props3D Blamcon Lightgun - P2 Mouse", "blamcon", 2},
		{0x3673, 0x0203, "", "blamcon", 0},
		{0x0483, 0x5753, "3AGAME 3A-3H Retro Shooter 4", "retroshooter", 4},
		{0x0483, 0x5750, "STMicroelectronics Custom HID", "", 0},
		{0, 0, "HONGWEIHUA XGUNNER-P3 Keyboard", "xgunner", 3},
		{0xd209, 0x1602, "Ultimarc Ultimarc", "aimtrak", 2},
		{0xd209, 0x0420, "Ultimarc Ultimarc", "", 0},
		{0x0b9a, 0x016a, "Namco GunCon 2", "guncon2", 0},
		{0x0079, 0x1802, "", "dolphinbar", 0},
		{0x0079, 0x0006, "", "", 0},
	} {
		if got, player := match(catalog, c.vendor, c.product, c.name); got != c.want || player != c.player {
			t.Errorf("%04x:%04x %q is %q for player %d", c.vendor, c.product, c.name, got, player)
		}
	}
}

func TestAnOwnerChangesOnlyTheFieldsThatTheyName(t *testing.T) {
	catalog, err := guns.Load([]byte(strings.ReplaceAll("\ufeff"+`version: 1

guns:
  - id: gun4ir
    usb: ["ABCD:0001"]
    feedback: none
    off_screen: {margin: 0.01}
    buttons: {key_5: Coin1}
`, "\n", "\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	p, _ := catalog.Match([]node.Info{{ID: evdev.InputID{Vendor: 0xabcd, Product: 1}}})
	five := mapping.Key(evdev.KEY_5)
	if p.Name != "GUN4IR" || p.Feedback != "" || p.OffScreen.Margin != 0.01 || p.OffScreen.Edge != guns.AtEdge ||
		p.Buttons[five] != mapping.To(input.Coin1) || p.Buttons[mapping.Key(evdev.BTN_LEFT)] != mapping.To(input.Trigger) {
		t.Errorf("got %+v", p)
	}
	if catalog.Generic().Buttons[five] == mapping.To(input.Coin1) {
		t.Error("the change reached other guns")
	}
}

func TestAFaultyFileIsExplainedAndTheBuiltInsStand(t *testing.T) {
	for entry, want := range map[string]string{
		`{id: sinden, colour: red}`:                  "colour",
		`{id: sinden, usb: [sinden]}`:                "USB id",
		`{id: sinden, buttons: {BTN_WHAT: start}}`:   "BTN_WHAT",
		`{id: sinden, buttons: {BTN_LEFT: explode}}`: "explode",
		`{id: sinden, calibration: guess}`:           "guess",
		`{id: sinden, names: ["("]}`:                 "regexp",
		`{id: gun4ir, names: [zzz], hidraw: -1}`:     "hidraw",
		`&a {id: sinden}, *a`:                        "aliases",
		`{id: new}`:                                  "usb or names",
		`{id: new, like: nothing}`:                   "nothing",
		`{id: new`:                                   "[2:",
	} {
		catalog, err := guns.Load([]byte("version: 1\nguns: [" + entry + "]"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", entry, err, want)
		}
		if got, player := match(catalog, 0, 0, "GUN4IR P2"); got != "gun4ir" || player != 2 {
			t.Errorf("%s spoiled the built-in profiles", entry)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("version: 1\nguns:\n  - {id: a, like: sinden, names: ['P(\\d+)'], usb: ['0001:0002-0003'], off_screen: {shots: [KEY_0]}}\n")
	f.Add("version: 1\nguns: [{id: pointer, buttons: null, names: [null]}, null]")
	f.Fuzz(func(t *testing.T, text string) {
		catalog, _ := guns.Load([]byte(text))
		if _, player := match(catalog, 1, 2, "P99999"); catalog.Generic() == nil || player > input.Players {
			t.Errorf("the player is %d", player)
		}
	})
}
