package sinden

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
)

// setting is one <add key value> of the vendor's file.
type setting struct{ key, value string }

// The vendor's numbers for what a button sends.
const leftButton, key0, key1 = "1", "8", "9"

// configure gives the vendor's own configuration, changed to serve one gun.
func configure(driver string, gun Gun, recoil bool) ([]byte, error) {
	template, err := os.ReadFile(filepath.Join(driver, configFile))
	if err != nil {
		return nil, err
	}
	kick := "0"
	if recoil {
		kick = "1"
	}
	config, err := override(template, []setting{
		{"SerialPortWrite", gun.SerialPort},
		{"VideoDevice", gun.Camera},
		{"ButtonTrigger", leftButton},
		// The vendor's default is the right button, which the pump sends too.
		{"ButtonTriggerOffscreen", key0},
		// This is Start. Off screen, the vendor's default is the coin key.
		{"ButtonFrontRight", key1},
		{"ButtonFrontRightOffscreen", key1},
		{"IAgreeRecoilTermsInLicense", kick},
		{"EnableRecoil", kick},
		// One kick for each pull: the firmware has no duty limit for a held trigger.
		{"TriggerRecoilNormalOrRepeat", "0"},
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", configFile, err)
	}
	return config, nil
}

// override moves the given keys to the end of appSettings with new values,
// and leaves every other byte as it was.
func override(template []byte, settings []setting) ([]byte, error) {
	template = bytes.TrimPrefix(template, []byte("\ufeff"))
	decoder := xml.NewDecoder(bytes.NewReader(template))
	var out bytes.Buffer
	for {
		start := decoder.InputOffset()
		token, err := decoder.Token()
		if err != nil {
			return nil, errors.Join(errors.New("it has no whole appSettings section"), err)
		}
		switch element := token.(type) {
		case xml.StartElement:
			if element.Name.Local == "add" && overridden(element, settings) {
				if err := decoder.Skip(); err != nil {
					return nil, err
				}
				continue
			}
		case xml.EndElement:
			// An empty element's end takes no bytes, and has no inside to add to.
			if element.Name.Local == "appSettings" && decoder.InputOffset() > start {
				for _, s := range settings {
					fmt.Fprintf(&out, "<add key=\"%s\" value=\"%s\" />\n", s.key, html.EscapeString(s.value))
				}
				return append(out.Bytes(), template[start:]...), nil
			}
		}
		out.Write(template[start:decoder.InputOffset()])
	}
}

func overridden(add xml.StartElement, settings []setting) bool {
	return slices.ContainsFunc(settings, func(s setting) bool {
		return slices.Contains(add.Attr, xml.Attr{Name: xml.Name{Local: "key"}, Value: s.key})
	})
}
