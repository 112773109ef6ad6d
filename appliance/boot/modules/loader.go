package modules

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/layout"
)

// Loader loads modules into the running kernel, each at most once. Any number
// of goroutines may use it, so that a slow driver holds up no other.
type Loader struct {
	catalog *Catalog
	once    map[string]func()
	// loading is read-locked by each load in progress.
	loading sync.RWMutex
}

// NewLoader reads the running kernel's catalog. Modules take their parameters
// from the kernel's command line, as they do from modprobe.
func NewLoader(cmdline string) (*Loader, error) {
	var system unix.Utsname
	if err := unix.Uname(&system); err != nil {
		return nil, err
	}
	dir := filepath.Join(layout.Modules, unix.ByteSliceToString(system.Release[:]))
	catalog, err := Read(func(index string) ([]byte, error) { return os.ReadFile(filepath.Join(dir, index)) })
	if err != nil {
		return nil, err
	}
	l := &Loader{catalog: catalog, once: map[string]func(){}}
	given := parameters(cmdline)
	for name, m := range catalog.modules {
		l.once[name] = sync.OnceFunc(func() {
			// ENODEV is a driver finding that this machine lacks its hardware.
			err := insert(filepath.Join(dir, m.file), strings.Join(given[name], " "))
			if err != nil && !errors.Is(err, unix.EEXIST) && !errors.Is(err, unix.ENODEV) {
				slog.Warn("a module did not load", "module", name, "error", err)
			}
		})
	}
	return l, nil
}

// Load loads whatever answers to a module name or a modalias, and logs what fails.
func (l *Loader) Load(request string) {
	for _, name := range l.catalog.Order(l.catalog.Find(request)...) {
		l.loading.RLock()
		l.once[name]()
		l.loading.RUnlock()
	}
}

// Freeze waits for the loads in progress and lets no other begin. It must come
// before an exec, which would cut a driver's probe short and leave its device dead.
func (l *Loader) Freeze() { l.loading.Lock() }

// parameters gathers the words of the form module.key=value by module.
func parameters(cmdline string) map[string][]string {
	given := map[string][]string{}
	for word := range strings.FieldsSeq(cmdline) {
		if name, parameter, found := strings.Cut(word, "."); found && !strings.Contains(name, "=") {
			given[nameOf(name)] = append(given[nameOf(name)], parameter)
		}
	}
	return given
}

func insert(file, parameters string) error {
	f, err := os.Open(file)
	if err != nil {
		return err
	}
	defer f.Close()
	// A signal would cut a driver's probe short, so this thread takes none meanwhile.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var all, usual unix.Sigset_t
	all.Val[0] = ^all.Val[0]
	if err := unix.PthreadSigmask(unix.SIG_BLOCK, &all, &usual); err != nil {
		return err
	}
	err = unix.FinitModule(int(f.Fd()), parameters, 0)
	return errors.Join(err, unix.PthreadSigmask(unix.SIG_SETMASK, &usual, nil))
}
