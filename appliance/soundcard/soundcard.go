// Package soundcard lists a machine's sound outputs, by names that outlast a restart.
package soundcard

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
)

// Output is one place where sound can go.
type Output struct {
	// Name is the card's and the device's, such as PCH,3.
	Name        string
	Description string
	// Card is the card's number, and PCM is what ALSA's programs open.
	Card, PCM string
	// Usual marks a card's first analogue output and its first HDMI one, which is
	// the one that the driver gives to the first screen.
	Usual bool
}

// Outputs lists them.
func Outputs() []Output { return list(os.DirFS("/proc/asound")) }

func list(dir fs.FS) []Output {
	var outputs []Output
	// Counts of the outputs so far, by card and by whether they are HDMI.
	type kind struct {
		card string
		hdmi bool
	}
	seen := map[kind]int{}
	all, _ := fs.ReadFile(dir, "pcm") // There is no such file until there is a card.
	for line := range strings.Lines(string(all)) {
		var card, device int
		fields := strings.Split(line, ":")
		if _, err := fmt.Sscanf(line, "%d-%d:", &card, &device); err != nil || !strings.Contains(line, ": playback") {
			continue
		}
		text, err := fs.ReadFile(dir, path.Join(fmt.Sprint("card", card), "id"))
		id, label := strings.TrimSpace(string(text)), strings.TrimSpace(fields[1])
		if err != nil || id == "Loopback" {
			continue
		}
		k := kind{id, strings.Contains(strings.ToLower(id+label), "hdmi")}
		o := Output{Name: fmt.Sprint(id, ",", device), Description: id + ": " + label, Card: fmt.Sprint(card), Usual: seen[k] == 0}
		o.PCM = "plughw:" + o.Name
		// A Pi's HDMI takes only IEC958 frames, and a PC's is muted until it is opened this way.
		if strings.HasPrefix(id, "vc4") || strings.HasPrefix(label, "HDMI") {
			o.PCM = fmt.Sprintf(`plug:"hdmi:%s,%d"`, id, seen[k])
		}
		seen[k]++
		outputs = append(outputs, o)
	}
	return outputs
}
