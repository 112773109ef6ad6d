package output_test

import (
	"encoding/json"
	"testing"

	"upright/bezel/output"
)

func TestOnlyRequestsThatADeviceCanObeyPassTheCheck(t *testing.T) {
	for text, good := range map[string]bool{
		`{"kind":"recoil","player":4}`:                   true,
		`{"kind":"gun_led","player":1,"value":16777215}`: true,
		`{"kind":"annunciator","value":4}`:               true,
		`{"kind":"tickets","value":1000}`:                true,
		`{}`:                                             false,
		`{"kind":"hold","player":1}`:                     false,
		`{"kind":"recoil"}`:                              false,
		`{"kind":"recoil","player":5}`:                   false,
		`{"kind":"recoil","player":1,"at":-1}`:           false,
		`{"kind":"start_lamp","player":1,"value":3}`:     false,
		`{"kind":"annunciator","value":3}`:               false,
		`{"kind":"tickets","value":-1}`:                  false,
		`{"kind":"tickets","value":1001}`:                false,
		`{"kind":"tickets","player":9}`:                  false,
	} {
		var r output.Request
		if err := json.Unmarshal([]byte(text), &r); err != nil {
			t.Fatal(err)
		}
		if err := r.Check(); (err == nil) != good {
			t.Errorf("%s: %v", text, err)
		}
	}
}
