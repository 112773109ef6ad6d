// Package modules finds the kernel modules that a device needs, in the text
// indexes that depmod writes, and loads them.
package modules

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	depIndex     = "modules.dep"
	aliasIndex   = "modules.alias"
	softdepIndex = "modules.softdep"
)

// Catalog is the index of one kernel's modules.
type Catalog struct {
	modules map[string]module
	aliases []alias
}

type module struct {
	// file is relative to the kernel's folder, as are needs.
	file  string
	needs []string
	// prefers are names or aliases to load first if they exist.
	prefers []string
}

type alias struct {
	pattern, module string
	// prefix is the pattern up to its first wildcard, which rules out nearly every device at once.
	prefix string
}

// Read reads a kernel's indexes, asking for each by its file name.
func Read(readFile func(name string) ([]byte, error)) (*Catalog, error) {
	c := &Catalog{modules: map[string]module{}}
	for _, index := range []struct {
		name string
		add  func(fields []string)
	}{{depIndex, c.addModule}, {aliasIndex, c.addAlias}, {softdepIndex, c.addSoftdep}} {
		text, err := readFile(index.name)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(text)) {
			if fields := strings.Fields(line); len(fields) > 0 && !strings.HasPrefix(fields[0], "#") {
				index.add(fields)
			}
		}
	}
	return c, nil
}

func (c *Catalog) addModule(fields []string) {
	file := strings.TrimSuffix(fields[0], ":")
	c.modules[nameOf(file)] = module{file: file, needs: fields[1:]}
}

func (c *Catalog) addAlias(fields []string) {
	if len(fields) != 3 {
		return
	}
	a := alias{pattern: fields[1], prefix: fields[1], module: nameOf(fields[2])}
	if wild := strings.IndexAny(a.pattern, "*?["); wild >= 0 {
		a.prefix = a.pattern[:wild]
	}
	c.aliases = append(c.aliases, a)
}

func (c *Catalog) addSoftdep(fields []string) {
	if len(fields) < 4 {
		return
	}
	m, known := c.modules[nameOf(fields[1])]
	if !known {
		return
	}
	before := false
	for _, word := range fields[2:] {
		if strings.HasSuffix(word, ":") {
			before = word == "pre:"
		} else if before {
			m.prefers = append(m.prefers, word)
		}
	}
	c.modules[nameOf(fields[1])] = m
}

// nameOf gives the kernel's spelling of a module's name or file.
func nameOf(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".ko")
	return strings.ReplaceAll(name, "-", "_")
}

// Find names the modules that answer to a module name or a device's modalias.
func (c *Catalog) Find(request string) []string {
	if name := strings.ReplaceAll(request, "-", "_"); c.modules[name].file != "" {
		return []string{name}
	}
	var names []string
	for _, a := range c.aliases {
		if !strings.HasPrefix(request, a.prefix) || c.modules[a.module].file == "" || slices.Contains(names, a.module) {
			continue
		}
		// A slash is an ordinary character in a modalias, but not to path.Match.
		if match, _ := path.Match(strings.ReplaceAll(a.pattern, "/", "\x00"), strings.ReplaceAll(request, "/", "\x00")); match {
			names = append(names, a.module)
		}
	}
	return names
}

// Order lists the named modules, each after all that it needs or prefers.
func (c *Catalog) Order(names ...string) []string {
	var order []string
	seen := map[string]bool{}
	var visit func(names []string)
	visit = func(names []string) {
		for _, name := range names {
			name = nameOf(name)
			m, known := c.modules[name]
			if !known || seen[name] {
				continue
			}
			seen[name] = true
			for _, request := range m.prefers {
				visit(c.Find(request))
			}
			visit(m.needs)
			order = append(order, name)
		}
	}
	visit(names)
	return order
}

// named lists the modules that a name, or a folder under kernel/ that ends in a slash, stands for.
func (c *Catalog) named(want string) (names []string) {
	for name, m := range c.modules {
		if name == strings.ReplaceAll(want, "-", "_") || strings.HasSuffix(want, "/") && strings.HasPrefix(m.file, "kernel/"+want) {
			names = append(names, name)
		}
	}
	return names
}

// Missing lists what is wanted, and is neither here nor in the text of modules.builtin.
func (c *Catalog) Missing(wanted []string, builtin string) []string {
	inKernel := map[string]bool{}
	for file := range strings.FieldsSeq(builtin) {
		inKernel[nameOf(file)] = true
	}
	return slices.DeleteFunc(slices.Clone(wanted), func(want string) bool { return inKernel[nameOf(want)] || len(c.named(want)) > 0 })
}

// Subset keeps the wanted modules or folders of them, and all that they need.
func (c *Catalog) Subset(wanted []string) *Catalog {
	var names []string
	for _, want := range wanted {
		names = append(names, c.named(want)...)
	}
	subset := &Catalog{modules: map[string]module{}}
	for _, name := range c.Order(names...) {
		subset.modules[name] = c.modules[name]
	}
	for _, a := range c.aliases {
		if _, kept := subset.modules[a.module]; kept {
			subset.aliases = append(subset.aliases, a)
		}
	}
	return subset
}

// Files lists the modules' files, relative to the kernel's folder.
func (c *Catalog) Files() []string {
	var files []string
	for _, m := range c.modules {
		files = append(files, m.file)
	}
	slices.Sort(files)
	return files
}

// Indexes gives the files that Read takes, by name.
func (c *Catalog) Indexes() map[string][]byte {
	var deps, aliases, softdeps bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(c.modules)) {
		m := c.modules[name]
		fmt.Fprintln(&deps, m.file+":", strings.Join(m.needs, " "))
		if len(m.prefers) > 0 {
			fmt.Fprintln(&softdeps, "softdep", name, "pre:", strings.Join(m.prefers, " "))
		}
	}
	for _, a := range c.aliases {
		fmt.Fprintln(&aliases, "alias", a.pattern, a.module)
	}
	return map[string][]byte{depIndex: deps.Bytes(), aliasIndex: aliases.Bytes(), softdepIndex: softdeps.Bytes()}
}
