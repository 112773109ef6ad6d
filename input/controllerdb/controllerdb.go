// Package controllerdb reads pad layouts in SDL's gamecontrollerdb format.
package controllerdb

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"upright/input/mapping"
	"upright/input/node"
)

// FileName is the database's name in the books folder.
const FileName = "gamecontrollerdb.txt"

// GUID is SDL's name for a model of pad: eight little-endian words, which are
// bus, name checksum, vendor, 0, product, 0, version and 0.
type GUID [16]byte

const checksumAt, versionAt = 2, 12

// GUIDOf gives a node's GUID as the database writes it, with no checksum.
func GUIDOf(n node.Info) GUID {
	var g GUID
	binary.LittleEndian.PutUint16(g[0:], n.ID.BusType)
	if n.ID.Vendor == 0 {
		copy(g[4:len(g)-1], n.Name)
		return g
	}
	binary.LittleEndian.PutUint16(g[4:], n.ID.Vendor)
	binary.LittleEndian.PutUint16(g[8:], n.ID.Product)
	binary.LittleEndian.PutUint16(g[versionAt:], n.ID.Version)
	return g
}

func (g GUID) anyVersion() GUID {
	clear(g[versionAt : versionAt+2])
	return g
}

// checksum is CRC-16 with the reflected polynomial A001, starting from 0.
func checksum(name string) uint16 {
	var crc uint16
	for _, b := range []byte(name) {
		crc ^= uint16(b)
		for range 8 {
			crc = crc>>1 ^ (crc&1)*0xa001
		}
	}
	return crc
}

// DB is a parsed database. The zero value is empty.
type DB struct{ entries []entry }

type entry struct {
	guid     GUID
	checksum uint16 // of the name; 0 matches any
	bindings []binding
}

// binding is one "target:source" field. Sources count a node's buttons, axes or hats.
type binding struct {
	target     string
	targetPart mapping.Part
	kind       byte // b, a or h
	index      int
	hatMask    int
	part       mapping.Part
	inverted   bool
}

// Parse reads a database. It keeps every good line, and the error names the bad ones.
func Parse(text []byte) (DB, error) {
	const mostComplaints = 5
	var db DB
	var problems []error
	for i, line := range strings.Split(strings.TrimPrefix(string(text), "\ufeff"), "\n") {
		line = strings.ToLower(strings.TrimSpace(line))
		foreign := strings.Contains(line, "platform:") && !strings.Contains(line, "platform:linux")
		if line == "" || line[0] == '#' || foreign || strings.HasPrefix(line, "xinput,") {
			continue
		}
		e, err := parseLine(line)
		if err == nil {
			db.entries = append(db.entries, e)
		} else if len(problems) < mostComplaints {
			problems = append(problems, fmt.Errorf("%s line %d: %w", FileName, i+1, err))
		}
	}
	// A line added at the end replaces an earlier one.
	slices.Reverse(db.entries)
	return db, errors.Join(problems...)
}

var sourcePattern = regexp.MustCompile(`^(?:b(\d{1,3})|([+-]?)a(\d{1,3})(~?)|h(\d)\.([1248]))$`)

func parseLine(line string) (entry, error) {
	var e entry
	fields := strings.Split(line, ",")
	guid, err := hex.DecodeString(fields[0])
	if err != nil || len(guid) != len(e.guid) || len(fields) < 3 {
		return e, errors.New("a line is 32 hex digits, a name and bindings, separated by commas")
	}
	e.guid = GUID(guid)
	e.checksum = binary.LittleEndian.Uint16(guid[checksumAt:])
	clear(e.guid[checksumAt : checksumAt+2])
	for _, field := range fields[2:] {
		key, value, _ := strings.Cut(strings.TrimSpace(field), ":")
		if key == "crc" {
			crc, err := strconv.ParseUint(value, 16, 16)
			if err != nil {
				return e, fmt.Errorf("%q is not a checksum", field)
			}
			e.checksum = uint16(crc)
		}
		b := binding{target: key}
		if strings.IndexAny(key, "+-") == 0 {
			b.target, b.targetPart = key[1:], mapping.Part(key[:1])
		}
		if _, known := targets[b.target]; !known || value == "" {
			continue
		}
		m := sourcePattern.FindStringSubmatch(value)
		if m == nil {
			return e, fmt.Errorf("%q names no button, axis or hat", field)
		}
		b.kind = strings.TrimLeft(value, "+-")[0]
		b.index, _ = strconv.Atoi(m[1] + m[3] + m[5]) // the pattern allows only digits
		b.hatMask, _ = strconv.Atoi(m[6])
		b.part, b.inverted = mapping.Part(m[2]), m[4] != ""
		e.bindings = append(e.bindings, b)
	}
	return e, nil
}

// Lookup gives the layout of an opened node. An entry for its exact version
// comes first, because one model's versions can number their buttons differently.
func (db DB) Lookup(n node.Info) (mapping.Mapping, bool) {
	guid, sum := GUIDOf(n), checksum(n.Name)
	for _, exact := range []bool{true, false} {
		for _, wanted := range []uint16{sum, 0} {
			for _, e := range db.entries {
				same := e.guid == guid || !exact && n.ID.Vendor != 0 && e.guid.anyVersion() == guid.anyVersion()
				if same && e.checksum == wanted {
					return e.layout(n), true
				}
			}
		}
	}
	return nil, false
}
