package config

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"upright/appliance/settings"
	"upright/games/described/source"
)

// format is the version of the settings file. A file that does not say has this one.
const format = 1

// MaxFile is far above the settings of a cabinet with ten thousand games.
const MaxFile = 4 << 20

// File is what a settings file says.
type File struct {
	Settings settings.Settings
	// A PIN is nil if the file leaves it alone, and empty to remove it.
	OperatorPIN, CollectorPIN *string
	// Empty says that the file holds nothing but comments.
	Empty bool
}

// HasPINs reports whether the file sets or removes a PIN.
func (f File) HasPINs() bool { return f.OperatorPIN != nil || f.CollectorPIN != nil }

// Parse lays a file over some settings, and gives every mistake with its line.
func Parse(text []byte, onto settings.Settings) (File, error) {
	p := parser{File: File{Settings: onto.Clone()}, lines: map[string]int{}}
	if len(text) > MaxFile {
		return p.File, fmt.Errorf("the file is past the limit of %d MiB", MaxFile>>20)
	}
	if bytes.HasPrefix(text, []byte(`{\rtf`)) {
		return p.File, errors.New("the file was saved as rich text; save it as plain text")
	}
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		why := source.Explain("", text, err)
		return p.File, fmt.Errorf("line %d: %s; %s", why.Line, why.Message, why.Remedy)
	}
	for _, root := range document.Content {
		p.section("", root)
	}
	if p.Empty = len(p.lines) == 0; p.err != nil {
		return p.File, p.err
	}
	return p.File, p.Settings.Check()
}

type parser struct {
	File
	lines map[string]int
	err   error
}

func (p *parser) fail(at *yaml.Node, err error) {
	if err != nil {
		p.err = errors.Join(p.err, fmt.Errorf("line %d: %w", at.Line, err))
	}
}

func (p *parser) section(prefix string, node *yaml.Node) {
	if node.Kind != yaml.MappingNode && node.Tag != "!!null" {
		p.fail(node, fmt.Errorf("%q must look like key: value, with a space after the colon", node.Value))
		return
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key := prefix + strings.ToLower(pair[0].Value)
		if first, twice := p.lines[key]; twice {
			p.fail(pair[0], fmt.Errorf("%s was already set on line %d", key, first))
		}
		p.lines[key] = pair[0].Line
		p.fail(pair[0], p.set(key, pair[1]))
	}
}

// set takes each value as it was written, or YAML would make a number of the PIN 0123.
func (p *parser) set(key string, value *yaml.Node) error {
	text := value.Value
	if value.Style == 0 { // a word processor's quotes mean nothing to YAML
		text = strings.Trim(text, "“”‘’")
	}
	at := slices.IndexFunc(settings.Fields(), func(f settings.Field) bool { return f.Key == key })
	switch {
	case key == "games":
		return p.games(value)
	case at >= 0 && settings.Fields()[at].Kind == settings.Section:
		p.section(key+".", value)
	case value.Kind != yaml.ScalarNode:
		return fmt.Errorf("%s is not a section of the settings; if it is text, put it in quotes", key)
	case at >= 0:
		return settings.Fields()[at].Set(&p.Settings, text)
	case key == "operator_pin":
		p.OperatorPIN = &text
	case key == "collector_pin":
		p.CollectorPIN = &text
	case key != "format":
		return fmt.Errorf("there is no setting called %s", key)
	case text != strconv.Itoa(format):
		return fmt.Errorf("the file has format %s, and this version of Upright reads format %d", text, format)
	}
	return nil
}

func (p *parser) games(list *yaml.Node) error {
	for _, entry := range list.Content {
		for pair := range slices.Chunk(entry.Content, 2) {
			key := pair[0]
			if key.Value = strings.ToLower(key.Value); !slices.Contains(settings.GameKeys, key.Value) {
				p.fail(key, fmt.Errorf("a game has no setting called %s; it has %v", key.Value, settings.GameKeys))
			}
		}
	}
	p.Settings.Games = nil
	return list.Decode(&p.Settings.Games)
}

// Encode writes the settings that differ from the defaults.
func Encode(s settings.Settings) ([]byte, error) {
	defaults := settings.Default()
	return encode(s, func(f settings.Field) bool { return f.Get(&s) != f.Get(&defaults) })
}

// EncodeForOthers writes every setting that suits another cabinet: not this
// one's name, its screen's rotation and margins, or what its board can decode.
func EncodeForOthers(s settings.Settings) ([]byte, error) {
	return encode(s, func(f settings.Field) bool {
		return f.Key != "cabinet.name" && f.Parent != "display" && f.Parent != "install"
	})
}

func encode(s settings.Settings, wanted func(settings.Field) bool) ([]byte, error) {
	scalar := func(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }
	root := &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{scalar("format"), scalar(strconv.Itoa(format))}}
	sections := map[string]*yaml.Node{"": root}
	var add func(f settings.Field, value *yaml.Node)
	add = func(f settings.Field, value *yaml.Node) {
		if sections[f.Parent] == nil {
			sections[f.Parent] = &yaml.Node{Kind: yaml.MappingNode}
			add(settings.Lookup(f.Parent), sections[f.Parent])
		}
		name := strings.TrimPrefix(f.Key, f.Parent+".")
		sections[f.Parent].Content = append(sections[f.Parent].Content, scalar(name), value)
	}
	for _, f := range settings.Fields() {
		if f.Kind != settings.Section && wanted(f) {
			value := scalar(f.Get(&s))
			if f.Kind == settings.Text {
				value.Style = yaml.DoubleQuotedStyle
			}
			add(f, value)
		}
	}
	if len(s.Games) > 0 {
		var games yaml.Node
		if err := games.Encode(s.Games); err != nil {
			return nil, err
		}
		root.Content = append(root.Content, scalar("games"), &games)
	}
	return yaml.Marshal(root)
}
