package mapping_test

import (
	"encoding/json"
	"maps"
	"testing"
	"time"

	"github.com/holoplot/go-evdev"

	"upright/input"
	"upright/input/mapping"
	"upright/input/node"
)

func parse(t *testing.T, text string) (m mapping.Mapping) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &m); err != nil {
		t.Fatal(err)
	}
	return m
}

func TestEveryCodeSurvivesBeingStored(t *testing.T) {
	m := mapping.Mapping{}
	for code := range evdev.EvCode(evdev.KEY_CNT) {
		m[mapping.Key(code)] = mapping.Target{Switch: input.Switches()[int(code)%len(input.Switches())]}
		m[mapping.Abs(code%evdev.ABS_CNT, mapping.Inverted)] = mapping.ToAxis(input.AxisRZ, mapping.Negative)
	}
	text, err := json.Marshal(m)
	if err != nil || !maps.Equal(parse(t, string(text)), m) {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestRebindingATargetRetiresItsOldKeys(t *testing.T) {
	got := parse(t, `{"KEY_5":"coin1","KEY_6":"coin2","KEY_T":"tilt","KEY_X":"none"}`).With(parse(t, `{"KEY_F5":"coin1","KEY_T":"none"}`))
	if want := parse(t, `{"KEY_F5":"coin1","KEY_6":"coin2","KEY_T":"none","KEY_X":"none"}`); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestTheLeftFaceButtonIsButton3OnXboxAndPlayStation(t *testing.T) {
	for id, left := range map[evdev.InputID]evdev.EvCode{{Vendor: 0x045e}: 0x133, {Vendor: 0x054c, Version: 0x8111}: 0x134} {
		m := mapping.Pad(node.Info{ID: id, Keys: []evdev.EvCode{evdev.BTN_SOUTH}})
		if got := m[mapping.Key(left)]; got != mapping.To(input.Button3) {
			t.Errorf("%+v: it is %s", id, got)
		}
	}
}

func TestTheMapperWaitsForReleaseRefusesRepeatsAndPassesOverSilence(t *testing.T) {
	m := mapping.NewMapper(append(mapping.Panel()[:3], mapping.ToAxis(input.AxisX, mapping.Whole)), 0)
	a, b, wheel := mapping.Key(evdev.KEY_A), mapping.Key(evdev.KEY_B), mapping.Abs(evdev.ABS_WHEEL, mapping.Negative)
	edge := func(s mapping.Source, down bool) { m.Edge(mapping.Edge{Source: s, Down: down}, time.Second) }
	edge(a, true)
	edge(b, true) // the stick brushed a second switch
	edge(b, false)
	if v := m.View(time.Second); v.Step != 1 || !v.Release {
		t.Errorf("got %+v", v)
	}
	edge(a, false)
	edge(a, true)
	m.Tick(2 * time.Second)
	if v := m.View(2 * time.Second); v.Asking != mapping.To(input.Down) || !v.Taken || v.SecondsLeft != 5 {
		t.Errorf("got %+v", v)
	}
	m.Tick(7 * time.Second)
	for _, s := range []mapping.Source{b, wheel} {
		edge(s, true)
		edge(s, false)
	}
	if got := m.Result(); !m.View(0).Done || !maps.Equal(got, parse(t, `{"KEY_A":"up","KEY_B":"left","ABS_WHEEL~":"x"}`)) {
		t.Errorf("got %v", got)
	}
}

func FuzzMapping(f *testing.F) {
	f.Add(`{"abs_x-":"P2.Left","KEY#767":"rz+","ABS#63~":"none"}`)
	f.Fuzz(func(t *testing.T, text string) {
		var m mapping.Mapping
		if json.Unmarshal([]byte(text), &m) != nil {
			return
		}
		if again, err := json.Marshal(m); err != nil || !maps.Equal(parse(t, string(again)), m) {
			t.Errorf("%s came back as %s, %v", text, again, err)
		}
	})
}
