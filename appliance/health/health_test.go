package health

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"upright/appliance/storage"
)

func TestADipIsRememberedAndHeatDoesNotFlicker(t *testing.T) {
	sys := fstest.MapFS{"class/hwmon/hwmon1/name": {Data: []byte("rpi_volt\n")}, "class/hwmon/hwmon2/name": {Data: []byte("nvme\n")}, "class/hwmon/hwmon2/temp1_input": {Data: []byte("99000\n")}}
	m := Monitor{Sys: sys, Data: storage.Data(t.TempDir())}
	for _, step := range []struct{ alarm, temp, want string }{
		{"0", "79999", ""}, {"0", "80000", "heat"}, {"0", "76000", "heat"}, {"1", "74000", "voltage"}, {"0", "76000", "voltage"},
	} {
		sys["class/hwmon/hwmon1/in0_lcrit_alarm"] = &fstest.MapFile{Data: []byte(step.alarm + "\n")}
		sys["class/thermal/thermal_zone0/temp"] = &fstest.MapFile{Data: []byte(step.temp + "\n")}
		var codes []string
		for _, alert := range m.Alerts() {
			codes = append(codes, alert.Code)
		}
		if got := strings.Join(slices.DeleteFunc(codes, func(code string) bool { return strings.Contains(code, " ") }), " "); got != step.want {
			t.Errorf("%+v: got %q", step, got)
		}
	}
}

func TestStorageThatIsFullOrGoneIsReported(t *testing.T) {
	for _, c := range []struct {
		dir   string
		least uint64
		want  string
	}{{".", 0, ""}, {".", 1 << 62, "full books"}, {"no such folder", 0, "lost books"}} {
		got := ""
		for _, alert := range room("books", c.dir, c.least, "") {
			got += alert.Code
		}
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
