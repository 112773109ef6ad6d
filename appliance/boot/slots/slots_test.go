package slots

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"
)

func write(t *testing.T, dir, name, text string) string {
	file := filepath.Join(dir, name)
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return file
}

func slotIn(text []byte) Slot {
	if strings.Contains(string(text), string(B)) {
		return B
	}
	return A
}

// boards gives each loader, with what its firmware would boot, as that firmware's manual says.
func boards(t *testing.T) map[string]func() (loader, func(restart string) Slot) {
	read := func(file string) []byte { text, _ := os.ReadFile(file); return text }
	return map[string]func() (loader, func(string) Slot){
		"root-only": func() (loader, func(string) Slot) {
			node := write(t, t.TempDir(), "slots", strings.Repeat("\x00", 1024))
			return rootOnly{node}, func(string) Slot { slot, _ := Choose(node); return slot }
		},
		"tryboot": func() (loader, func(string) Slot) {
			dir := t.TempDir()
			config := write(t, dir, "config.txt", "os_prefix=slot-a/\r\nstart_file=slot-a.elf\r\n"+strings.Repeat("# the owner's\r\n", 60))
			return tryboot{selector(config)}, func(restart string) Slot {
				if restart == "0 tryboot" {
					return slotIn(read(filepath.Join(dir, "tryboot.txt")))
				}
				return slotIn(read(config))
			}
		},
		"uefi": func() (loader, func(string) Slot) {
			dir := t.TempDir()
			config, variable := write(t, dir, "loader.conf", "default slot-a.conf\n"), filepath.Join(dir, oneShotVariable)
			return uefi{selector(config), dir}, func(string) Slot {
				value := read(variable)
				if os.Remove(variable) != nil {
					return slotIn(read(config))
				}
				units := make([]uint16, len(value)/2-2)
				_, _ = binary.Decode(value[4:], binary.LittleEndian, units)
				return Slot(strings.TrimSuffix(string(utf16.Decode(units)), ".conf\x00"))
			}
		},
	}
}

func TestATryLastsOneBootUnlessItIsKept(t *testing.T) {
	for name, newBoard := range boards(t) {
		rapid.Check(t, func(t *rapid.T) {
			l, boot := newBoard()
			good := A
			for _, passes := range rapid.SliceOfN(rapid.Bool(), 1, 4).Draw(t, "trials") {
				restart, err := l.try(good.Other())
				if running := boot(restart); err != nil || running != good.Other() {
					t.Fatalf("%s: tried %s, and booted %s: %v", name, good.Other(), running, err)
				}
				if passes {
					good = good.Other()
					err = l.keep(good)
				}
				if kept, unread := l.kept(); err != nil || unread != nil || kept != good || boot("") != good {
					t.Fatalf("%s: %s should boot, and %s is kept: %v, %v", name, good, kept, err, unread)
				}
			}
		})
	}
}

func TestAChoiceThatOneSectorCannotChangeIsRefused(t *testing.T) {
	for _, text := range []string{"", "slot-a slot-b", "slot-a\n" + strings.Repeat("#", 600) + "\nslot-a"} {
		if _, err := selector(write(t, t.TempDir(), "config.txt", text)).kept(); err == nil {
			t.Errorf("%.20q was accepted", text)
		}
	}
}
