package modules

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var sample = map[string][]byte{
	depIndex: []byte(`kernel/usb/usbcore.ko.xz:
kernel/usb/usbserial.ko.xz: kernel/usb/usbcore.ko.xz
kernel/usb/ftdi_sio.ko.xz: kernel/usb/usbserial.ko.xz kernel/usb/usbcore.ko.xz
kernel/usb/cdc-acm.ko.xz: kernel/usb/usbcore.ko.xz
kernel/fs/ext4.ko.xz:
kernel/crypto/crc32c_generic.ko:
kernel/net/r8169.ko.xz:
`),
	aliasIndex: []byte(`# Aliases extracted from modules themselves.
alias usb:v0403p6001d*ic* ftdi_sio
alias usb:v0403p600[0-1]d*ic* ftdi_sio
alias usb:v*p*d*ic02* cdc_acm
alias dmi:*:pnBox:* r8169
alias crypto-crc32c crc32c_generic
alias pci:* absent
`),
	softdepIndex: []byte("softdep ext4 pre: crypto-crc32c post: r8169\n"),
}

func read(t interface{ Fatal(...any) }, indexes map[string][]byte) *Catalog {
	c, err := Read(func(name string) ([]byte, error) { return indexes[name], nil })
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func wantLoads(t *testing.T, c *Catalog, loads map[string]string) {
	t.Helper()
	for request, want := range loads {
		if got := strings.Join(c.Order(c.Find(request)...), " "); got != want {
			t.Errorf("%q loads %q, want %q", request, got, want)
		}
	}
}

func TestARequestLoadsItsDriversAfterWhatTheyNeed(t *testing.T) {
	wantLoads(t, read(t, sample), map[string]string{
		"usb:v0403p6001d0400icFF": "usbcore usbserial ftdi_sio",
		"usb:v0403p6000d0400ic02": "usbcore usbserial ftdi_sio cdc_acm",
		"usb:v0403p6002d0400icFF": "",
		"dmi:bd01/02/2020:pnBox:": "r8169",
		"cdc-acm":                 "usbcore cdc_acm",
		"ext4":                    "crc32c_generic ext4",
		"pci:v1":                  "",
		"":                        "",
	})
}

func TestASubsetStandsAlone(t *testing.T) {
	subset := read(t, sample).Subset([]string{"fs/", "ftdi-sio"})
	wantLoads(t, read(t, subset.Indexes()), map[string]string{
		"usb:v0403p6001d0400ic02": "usbcore usbserial ftdi_sio",
		"ext4":                    "crc32c_generic ext4",
		"r8169":                   "",
	})
	if files := subset.Files(); len(files) != 5 {
		t.Errorf("kept %q", files)
	}
}

func TestAModuleIsMissingUnlessItIsAFileOrBuiltIn(t *testing.T) {
	got := read(t, sample).Missing([]string{"ext4", "ext5", "fs/", "gpu/", "rtc_cmos"}, "kernel/drivers/rtc/rtc-cmos.ko\n")
	if !slices.Equal(got, []string{"ext5", "gpu/"}) {
		t.Errorf("got %v", got)
	}
}

func TestNoModuleLoadsBeforeOneThatItNeeds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var index []byte
		needs := make([][]int, rapid.IntRange(2, 12).Draw(t, "modules"))
		for i := range needs {
			index = fmt.Appendf(index, "\n%d.ko:", i)
			if i > 0 {
				needs[i] = rapid.SliceOf(rapid.IntRange(0, i-1)).Draw(t, "needs")
			}
			for _, need := range needs[i] {
				index = fmt.Appendf(index, " %d.ko", need)
			}
		}
		last := fmt.Sprint(len(needs) - 1)
		order := read(t, map[string][]byte{depIndex: index}).Order(last)
		for i := range needs {
			at := slices.Index(order, fmt.Sprint(i))
			for _, need := range needs[i] {
				if at >= 0 && !slices.Contains(order[:at], fmt.Sprint(need)) {
					t.Fatalf("%d needs %d, in %v", i, need, order)
				}
			}
		}
		if !slices.Contains(order, last) {
			t.Fatalf("%s is not in %v", last, order)
		}
	})
}

func TestParametersReachTheirModule(t *testing.T) {
	given := parameters("ro root=/a.b snd-hda.model=x.y snd_hda.power=0\n")
	if len(given) != 1 || !slices.Equal(given["snd_hda"], []string{"model=x.y", "power=0"}) {
		t.Errorf("got %q", given)
	}
}

func FuzzCatalog(f *testing.F) {
	f.Add(sample[depIndex], sample[aliasIndex], sample[softdepIndex], "ext4")
	f.Fuzz(func(t *testing.T, deps, aliases, softdeps []byte, request string) {
		c := read(t, map[string][]byte{depIndex: deps, aliasIndex: aliases, softdepIndex: softdeps})
		for _, name := range c.Order(c.Find(request)...) {
			if _, known := c.modules[name]; !known {
				t.Errorf("would load %q, which has no file", name)
			}
		}
	})
}
