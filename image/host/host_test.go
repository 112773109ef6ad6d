package host

import (
	"strings"
	"testing"
)

func TestAllThatIsMissingIsNamedAtOnce(t *testing.T) {
	err := Check(Need{"sh", "dash"}, Need{"no-such-a", "tools"}, Need{"/no/such/b", "headers"}, Need{"no-such-c", "tools"})
	const want = "this machine lacks no-such-a, /no/such/b, no-such-c; on Debian or Ubuntu, run: sudo apt-get install headers tools"
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestAFailureCarriesTheProgramsLastWords(t *testing.T) {
	err := Run(Command(t.Context(), "sh", "-c", "echo first; seq 100; echo last >&2; exit 1"))
	if err == nil || !strings.HasSuffix(err.Error(), "100\nlast") || strings.Contains(err.Error(), "first") {
		t.Errorf("got %v", err)
	}
}
