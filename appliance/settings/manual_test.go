package settings

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the manual's table of settings")

func TestTheManualListsEverySetting(t *testing.T) {
	const path, heading = "../../docs/settings.md", "## Every setting\n"
	table, defaults := "\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n", Default()
	for _, f := range Fields() {
		if f.Kind == Section {
			continue
		}
		if f.Help == "" || (f.Kind == Whole || f.Kind == Decimal) && f.Most == 0 && len(f.Choices) == 0 {
			t.Errorf("%s needs help, and a range if it is a number", f.Key)
		}
		table += fmt.Sprintf("| `%s` | %s | %s | %s |\n", f.Key, f.Get(&defaults), f.Values(), f.Help)
	}
	page, err := os.ReadFile(path)
	prose, listed, _ := strings.Cut(string(page), heading)
	if *update && err == nil {
		err = os.WriteFile(path, []byte(prose+heading+table), 0o644)
	} else if listed != table {
		t.Error("docs/settings.md is out of date; run go test ./appliance/settings -update")
	}
	if err != nil {
		t.Fatal(err)
	}
}
