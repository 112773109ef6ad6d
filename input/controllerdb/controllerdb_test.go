package controllerdb_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/holoplot/go-evdev"

	"upright/hwtest/sim/controls"
	"upright/input/controllerdb"
	"upright/input/mapping"
	"upright/input/node"
)

const guid = "030000005e0400008e02000014010000"

func xbox(t testing.TB) node.Info {
	m, err := controls.Lookup("xbox", "1", 1)
	if err != nil {
		t.Fatal(err)
	}
	return m.Nodes[0]
}

func expectLayout(t *testing.T, n node.Info, lines, want string) {
	t.Helper()
	var wanted mapping.Mapping
	db, err := controllerdb.Parse([]byte(lines))
	if bad := json.Unmarshal([]byte(want), &wanted); err != nil || bad != nil {
		t.Fatal(err, bad)
	}
	if got, _ := db.Lookup(n); !maps.Equal(got, wanted) {
		t.Errorf("got %v, want %v", got, wanted)
	}
}

func TestGUIDsAreSDLs(t *testing.T) {
	if got := fmt.Sprintf("%x", controllerdb.GUIDOf(xbox(t))); got != guid {
		t.Errorf("got %s", got)
	}
	nameless := node.Info{Name: "GPIO Controller 1", ID: evdev.InputID{BusType: 0x19}}
	if got := controllerdb.GUIDOf(nameless); string(got[:]) != "\x19\x00\x00\x00GPIO Contro\x00" {
		t.Errorf("got %s", got)
	}
}

func TestButtonsAxesAndHatsAreCountedAsSDLDoes(t *testing.T) {
	n := xbox(t)
	n.Keys = append(n.Keys, evdev.KEY_BACK) // counted after the pad's buttons
	expectLayout(t, n, guid+",Pad,a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,back:b6,start:b7,guide:b8,dpup:b9,dpdown:b10,dpleft:b11,dpright:b12,",
		`{"BTN_A":"button1","BTN_B":"button2","BTN_X":"button3","BTN_Y":"button4","BTN_TL":"button5","BTN_TR":"button6",
		"BTN_SELECT":"pause","BTN_START":"start","BTN_MODE":"exit","BTN_THUMBL":"up","BTN_THUMBR":"down","KEY_BACK":"left"}`)
	expectLayout(t, n, guid+",Pad,leftx:a0,lefty:a1~,lefttrigger:a2,rightx:a3,righty:a4,righttrigger:a5,a:a6,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,",
		`{"ABS_X":"x","ABS_X-":"left","ABS_X+":"right","ABS_Y~":"y","ABS_Y-":"down","ABS_Y+":"up","ABS_Z":"z","ABS_Z+":"button7",
		"ABS_RX":"rx","ABS_RY":"ry","ABS_RZ":"rz","ABS_RZ+":"button8","ABS_HAT0Y-":"up","ABS_HAT0X+":"right","ABS_HAT0Y+":"down","ABS_HAT0X-":"left"}`)
	expectLayout(t, n, guid+",Pad,dpup:-a1,lefttrigger:+a2,-leftx:b0,+rightx:b1,", `{"ABS_Y-":"up","ABS_Z+":"button7","BTN_A":"left","BTN_B":"rx+"}`)
	n.Absolute[evdev.ABS_HAT0X] = evdev.AbsInfo{Maximum: 255, Flat: 4} // an analog hat is two axes
	expectLayout(t, n, guid+",Pad,rightx:a6,dpup:h0.1,", `{"ABS_HAT0X":"rx"}`)
}

func TestTheExactVersionAndNameWin(t *testing.T) {
	const otherVersion = "030000005e0400008e02000014810000"
	n := xbox(t)
	expectLayout(t, n, guid+",Exact,a:b0,\n"+otherVersion+",Other,a:b1,", `{"BTN_A":"button1"}`)
	expectLayout(t, n, otherVersion+",Other,a:b1,\n"+guid+",Elsewhere,a:b0,platform:Windows,", `{"BTN_B":"button1"}`)
	n.Name = "123456789" // the check value of CRC-16/ARC is bb3d
	expectLayout(t, n, guid+",Named,a:b0,crc:bb3d,\n"+guid+",Any,a:b1,\n"+guid+",Another,a:b2,crc:1234,", `{"BTN_A":"button1"}`)
}

func TestABadLineIsNamedAndTheRestAreKept(t *testing.T) {
	db, err := controllerdb.Parse([]byte("\ufeff# pads\r\n\r\n" + guid + ",Bad,a:q7,\r\n" + strings.ToUpper(guid) + ",Good,a:b0,platform:Linux,\r\n"))
	if _, found := db.Lookup(xbox(t)); !found || err == nil || !strings.Contains(err.Error(), "line 3") {
		t.Errorf("found %v, with error %v", found, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(guid + ",Pad,a:b0,-leftx:+a0~,dpup:h0.1,rightx:b3,crc:0000,platform:Linux,")
	n := xbox(f)
	f.Fuzz(func(t *testing.T, text string) {
		db, _ := controllerdb.Parse([]byte(text))
		m, _ := db.Lookup(n)
		for source, target := range m {
			if target.Switch.Chute() != 0 || !n.HasKey(source.Code) && !n.HasAxis(source.Code) {
				t.Errorf("%s is bound to %s", source, target)
			}
		}
	})
}
