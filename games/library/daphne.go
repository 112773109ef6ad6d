package library

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// ErrEmulated is the verdict on a Daphne game, which is an arcade board's ROMs and no script.
var ErrEmulated = errors.New("is a Daphne ROM game, which needs its arcade board emulated; Upright plays its Singe edition, if there is one")

// daphneTitles is by the start of a ROM set's name. Their variants add to it, as in lair_ita and cliffalt2.
var daphneTitles = [][2]string{
	{"ace", "Space Ace"}, {"astron", "Astron Belt"}, {"badland", "Badlands"}, {"badlands", "Badlands"}, {"bega", "Bega's Battle"},
	{"blazer", "Star Blazer"}, {"cliff", "Cliff Hanger"}, {"cobra", "Cobra Command"}, {"dle11", "Dragon's Lair Enhanced"},
	{"dle21", "Dragon's Lair Enhanced"}, {"esh", "Esh's Aurunmilla"}, {"galaxy", "Galaxy Ranger"}, {"gpworld", "GP World"},
	{"gtg", "Goal to Go"}, {"interstellar", "Interstellar"}, {"lair2", "Dragon's Lair II"}, {"lair", "Dragon's Lair"},
	{"mach3", "M.A.C.H. 3"}, {"roadblaster", "Road Blaster"}, {"sae", "Space Ace Enhanced"}, {"sdq", "Super Don Quix-ote"},
	{"tq", "Thayer's Quest"}, {"uvt", "Us vs. Them"},
}

var daphneVariants = []string{"", "p", "91", "ab", "alt", "alt2", "conv", "euro", "m3", "short", "shortalt", "_alt", "_ita", "_ox", "_swear"}

func daphneTitle(name string) string {
	for _, known := range daphneTitles {
		if variant, ok := strings.CutPrefix(strings.ToLower(name), known[0]); ok && slices.Contains(daphneVariants, variant) {
			return known[1]
		}
	}
	return ""
}

func daphneRom(file, wrapper string) []source {
	if daphneTitle(stem(file)) == "" {
		return nil
	}
	return []source{{script: file, wrapper: wrapper, problem: fmt.Errorf("%s %w", filepath.Base(file), ErrEmulated)}}
}

// withDiscs adds the discs that no game has claimed, so that none is passed over in silence.
func (f *finder) withDiscs(found []source) []source {
	claimed := map[string]bool{}
	for _, s := range found {
		claimed[strings.ToLower(s.name())], claimed[strings.ToLower(stem(s.rom))], claimed[s.framefile] = true, true, true
	}
	for _, file := range f.discs {
		name := stem(file)
		if claimed[file] || claimed[strings.ToLower(name)] {
			continue
		}
		if _, err := f.parseFramefile(file); err != nil {
			continue // it is only a note
		}
		s := source{script: file, wrapper: f.wrapperOf(file), problem: fmt.Errorf("%s.txt: there is a framefile, but no %[1]s.singe or %[1]s.zip to play it", name)}
		if daphneTitle(name) != "" {
			s.problem = fmt.Errorf("%s %w", name, ErrEmulated)
		}
		found, claimed[strings.ToLower(name)] = append(found, s), true
	}
	return found
}
