package described

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"upright/games/described/engine"
	"upright/games/described/reference"
)

// forbidden maps what game code may not use to the reason.
var forbidden = map[string]string{
	"crypto/rand": "it is not seeded", "math/rand": "it is not seeded", "hash/maphash": "it is not seeded", "os": "a game reaches only its folder",
	"time.Now": "it is wall time", "time.Since": "it is wall time", "time.Until": "it is wall time", "time.Sleep": "it is wall time",
	"time.After": "it is wall time", "time.AfterFunc": "it is wall time", "time.Tick": "it is wall time", "time.NewTimer": "it is wall time",
	"time.NewTicker": "it is wall time", "Stage.Now": "it is wall time",
}

func breaches(t *testing.T, name string, code any) (found []string) {
	file, err := parser.ParseFile(token.NewFileSet(), name, code, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.GoStmt:
			found = append(found, "go: its order varies")
		case *ast.ImportSpec:
			if path, _ := strconv.Unquote(n.Path.Value); forbidden[path] != "" && name != "engine/outline.go" {
				found = append(found, path+": "+forbidden[path])
			}
		case *ast.SelectorExpr:
			owner, _ := n.X.(*ast.Ident)
			if inner, nested := n.X.(*ast.SelectorExpr); nested {
				owner = inner.Sel
			}
			if use := owner.String() + "." + n.Sel.Name; forbidden[use] != "" {
				found = append(found, use+": "+forbidden[use])
			} else if owner.String() == "rand" && n.Sel.Name != "PCG" {
				found = append(found, use+": only the world's own stream is seeded")
			}
		}
		return true
	})
	return found
}

func TestGameCodeHasNoWallTimeOrUnseededRandomness(t *testing.T) {
	if found := breaches(t, "x.go", `package x; import "math/rand"; func f() { go g(time.Now(), rand.Int(), c.Stage.Now()) }`); len(found) != 5 {
		t.Fatalf("the check itself is blind: %v", found)
	}
	for _, dir := range []string{"engine", "words", "expr", "route", "replay", "source", "space"} {
		if err := filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
				for _, breach := range breaches(t, name, nil) {
					t.Errorf("%s uses %s", name, breach)
				}
			}
			return err
		}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheReferenceAndSchemaAreCurrent(t *testing.T) {
	for name, want := range map[string][]byte{"words.md": reference.Page(Registry()), "game.schema.json": reference.Schema(Registry())} {
		if got, _ := os.ReadFile(filepath.Join("../../docs", name)); !bytes.Equal(got, want) {
			t.Errorf("docs/%s is stale: run go generate ./games/described", name)
		}
	}
}

func undocumented(path string, shape engine.Shape) (missing []string) {
	if shape.Item != nil {
		missing = undocumented(path, *shape.Item)
	}
	for _, f := range shape.Fields {
		if !strings.HasSuffix(f.Help, ".") {
			missing = append(missing, path+"."+f.Name)
		}
		missing = append(missing, undocumented(path+"."+f.Name, f.Shape)...)
	}
	return missing
}

func TestEveryWordAndKeyHasItsLineOfHelp(t *testing.T) {
	missing := undocumented("game", engine.ShapeOf[engine.Description]())
	for _, w := range Registry().Words() {
		if !strings.HasSuffix(w.Help, ".") {
			missing = append(missing, w.Name)
		}
		if w.Kind != engine.KindFunction {
			missing = append(missing, undocumented(w.Name, engine.Shape{Fields: w.Params, Item: w.Whole})...)
		}
	}
	if missing != nil {
		t.Fatal(missing)
	}
}

func TestTheSchemaTakesRealGamesAndRefusesMistakes(t *testing.T) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(reference.Schema(Registry())))
	compiler := jsonschema.NewCompiler()
	if err != nil || compiler.AddResource("game.schema.json", document) != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("game.schema.json")
	validate := func(description string) error {
		var tree, plain any
		if err := yaml.Unmarshal([]byte(description), &tree); err != nil {
			t.Fatal(err)
		}
		if text, err := json.Marshal(tree); err != nil || json.Unmarshal(text, &plain) != nil {
			t.Fatal(err)
		}
		return schema.Validate(plain)
	}
	descriptions := samples(t)
	builtin, _ := filepath.Glob("../builtin/media/*/game.yaml")
	for _, name := range builtin {
		text, _ := os.ReadFile(name)
		descriptions = append(descriptions, string(text))
	}
	for _, description := range descriptions {
		if err := validate(description); err != nil {
			t.Errorf("%.2000v", err)
		}
	}
	for change := range slices.Chunk([]string{"addVar", "adVar", "amount", "amuont", "from: 0", "from: start", "button1", "fire", "title: Sound", "", "x: 200", "x: [1]"}, 2) {
		if validate(strings.Replace(sound, change[0], change[1], 1)) == nil {
			t.Errorf("it takes %q for %q", change[1], change[0])
		}
	}
}
