package singe

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"os"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// options is what a title's .commands file says about play. The rest of that
// file places the picture and picks devices, which is the cabinet's business.
type options struct {
	noCrosshair, noStickPointer   bool
	fullAlpha, blend, fourByThree bool
	// language is the suffix of the disc's sound files.
	language                       string
	stickSpeed, fValue             float64
	discVolume, effectVolume, luma float64
}

func readOptions(path string) (options, error) {
	const maxSize = 64 << 10
	var text []byte
	if path != "" {
		file, err := os.Open(path)
		if err != nil {
			return options{}, err
		}
		text, err = io.ReadAll(io.LimitReader(file, maxSize))
		if err = errors.Join(err, file.Close()); err != nil {
			return options{}, err
		}
	}
	return parseOptions(text), nil
}

// withoutBOM gives UTF-8 for a file that starts with a byte order mark, and any other as it is.
func withoutBOM(file []byte) string {
	text, _ := io.ReadAll(transform.NewReader(bytes.NewReader(file), unicode.BOMOverride(encoding.Nop.NewDecoder()))) // bad bytes are replaced
	return string(text)
}

func parseOptions(file []byte) options {
	o := options{stickSpeed: 5, discVolume: fullVolume, effectVolume: stockEffectVolume, luma: plainLuma}
	flags := map[string]*bool{
		"-nocrosshair": &o.noCrosshair, "-nojoymouse": &o.noStickPointer,
		"-fullalpha": &o.fullAlpha, "-blend_sprites": &o.blend, "-force_aspect_ratio": &o.fourByThree,
	}
	numbers := map[string]struct {
		into        *float64
		least, most float64
	}{
		"-js_range": {&o.stickSpeed, 1, 20}, "-fvalue": {&o.fValue, 0, 100000}, "-luma": {&o.luma, 0, maxLuma},
		"-volume_vldp": {&o.discVolume, 0, maxVolume}, "-volume_nonvldp": {&o.effectVolume, 0, maxVolume},
	}
	words := append(strings.Fields(strings.ToLower(withoutBOM(file))), "")
	for i := 0; words[i] != ""; i++ {
		word, next := words[i], strings.Trim(words[i+1], `"'`)
		if flag := flags[word]; flag != nil {
			*flag = true
		} else if word == "-altaudio" {
			o.language = next
		} else if number, ok := numbers[word]; ok {
			if value, err := strconv.ParseFloat(next, 64); err == nil && value >= number.least && value <= number.most {
				*number.into = value
			} else {
				slog.Warn("an option in the .commands file is ignored", "option", word, "value", next, "least", number.least, "most", number.most)
			}
		}
	}
	return o
}
