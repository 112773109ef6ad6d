package guns

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"

	"upright/input"
	"upright/input/node"
)

// FileName is the owner's profile file in the books folder.
const FileName = "guns.yaml"

const (
	formatVersion = 1
	genericID     = "pointer"
	largestFile   = 1 << 20
)

//go:embed profiles.yaml
var builtIn []byte

// Catalog is every known model. Later profiles are tried first.
type Catalog []*Profile

// Load gives the built-in profiles, extended by the text of the owner's file,
// which may be empty. If that has a fault, the error says what, and the
// built-in profiles are still returned.
func Load(owner []byte) (Catalog, error) {
	c, err := Catalog{}.extend(builtIn)
	if err != nil {
		return nil, fmt.Errorf("built-in gun profiles: %w", err)
	}
	owner = bytes.TrimPrefix(owner, []byte("\ufeff"))
	if len(bytes.TrimSpace(owner)) == 0 {
		return c, nil
	}
	extended, err := c.extend(bytes.ReplaceAll(owner, []byte("\r\n"), []byte("\n")))
	if err != nil {
		return c, fmt.Errorf("%s is ignored: %w", FileName, err)
	}
	return extended, nil
}

// Generic is the profile of any absolute pointer that no other profile claims.
func (c Catalog) Generic() *Profile { return c[c.index(genericID)] }

// Match finds the model that a device's nodes belong to, and the player that
// the gun claims to be, or 0. The profile is nil if none matches.
func (c Catalog) Match(nodes []node.Info) (*Profile, input.Player) {
	for _, p := range slices.Backward(c) {
		for _, n := range nodes {
			if player, ok := p.match(n); ok {
				return p, player
			}
		}
	}
	return nil, 0
}

func (c Catalog) index(id string) int {
	return slices.IndexFunc(c, func(p *Profile) bool { return p.ID == id })
}

func (c Catalog) extend(text []byte) (Catalog, error) {
	if len(text) > largestFile {
		return nil, errors.New("it is larger than 1 MiB")
	}
	// A few lines of aliases can expand to gigabytes.
	if slices.ContainsFunc(lexer.Tokenize(string(text)), func(t *token.Token) bool { return t.Type == token.AliasType }) {
		return nil, errors.New("YAML aliases are not read; use like to share fields")
	}
	asJSON, err := yaml.YAMLToJSON(text)
	if err != nil {
		return nil, errors.New(yaml.FormatError(err, false, false))
	}
	var file struct {
		Version int               `json:"version"`
		Guns    []json.RawMessage `json:"guns"`
	}
	if err := decodeStrictly(asJSON, &file); err != nil {
		return nil, err
	}
	if file.Version != formatVersion {
		return nil, fmt.Errorf("it must begin with \"version: %d\"", formatVersion)
	}
	c = slices.Clone(c)
	for i, fields := range file.Guns {
		p, err := c.derive(fields)
		if err != nil {
			return nil, fmt.Errorf("gun %d: %w", i+1, err)
		}
		if at := c.index(p.ID); at >= 0 {
			c[at] = p
		} else {
			c = append(c, p)
		}
	}
	return c, nil
}

// derive lays an entry's fields over the profile of the same id, or else over
// the one that it says it is like, or else over the generic one.
func (c Catalog) derive(fields json.RawMessage) (*Profile, error) {
	var entry struct {
		Profile
		Like string `json:"like"`
	}
	if err := decodeStrictly(fields, &entry); err != nil {
		return nil, err
	}
	if entry.Like != "" && c.index(entry.Like) < 0 {
		return nil, fmt.Errorf("there is no profile %q to be like", entry.Like)
	}
	id := entry.ID
	for _, base := range []string{entry.Like, id, genericID} {
		if at := c.index(base); at >= 0 {
			entry.Profile = c[at].copyAs(id)
			break
		}
	}
	if err := decodeStrictly(fields, &entry); err != nil {
		return nil, err
	}
	return &entry.Profile, entry.check()
}

// copyAs copies a profile so that decoding into the copy leaves it alone.
// Under a new id, the copy recognises no device until it is told how.
func (p Profile) copyAs(id string) Profile {
	if id != p.ID {
		p.ID, p.Name, p.USB, p.Names, p.PlayerOne = id, id, nil, nil, nil
	}
	p.USB, p.PlayerOne, p.Buttons = slices.Clone(p.USB), slices.Clone(p.PlayerOne), maps.Clone(p.Buttons)
	p.OffScreen.Shots, p.OffScreen.ShotsWhileAway = slices.Clone(p.OffScreen.Shots), slices.Clone(p.OffScreen.ShotsWhileAway)
	p.Names = slices.Clone(p.Names)
	for i, pattern := range p.Names {
		p.Names[i] = new(*pattern)
	}
	return p
}

func (p *Profile) check() error {
	if p.Feedback == "none" {
		p.Feedback = ""
	}
	switch off := p.OffScreen; {
	case p.ID == "":
		return errors.New("it needs an id")
	case p.ID != genericID && len(p.USB)+len(p.Names) == 0:
		return errors.New("it needs usb or names, to be recognised by")
	case slices.Contains(p.Names, nil):
		return errors.New("names has an empty entry")
	case !slices.Contains([]Method{Host, Crosshair, Stepped}, p.Calibration):
		return fmt.Errorf("calibration is %q; it must be host, crosshair or stepped", p.Calibration)
	case !slices.Contains([]string{"", "openfire", "gun4ir", "blamcon", "rs3", "xgunner"}, p.Feedback):
		return fmt.Errorf("feedback is %q; it must be openfire, gun4ir, blamcon, rs3, xgunner or none", p.Feedback)
	case off.Edge != AtEdge && off.Edge != PastEdge:
		return fmt.Errorf("off_screen.edge is %q; it must be at or past", off.Edge)
	case off.Margin < 0 || off.Margin > 0.2:
		return errors.New("off_screen.margin must be from 0 to 0.2")
	case off.HoldMS < 0 || off.HoldMS > 1000:
		return errors.New("off_screen.hold_ms must be from 0 to 1000")
	case p.Hidraw < 0:
		return errors.New("hidraw counts from 0")
	}
	return nil
}

func decodeStrictly[T any](text []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}
