package boardsim

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"upright/appliance/stick"
	"upright/appliance/stick/usb"
)

// Sticks implements stick.Bay. A folder is a stick that works. A file is the
// image of one, which is judged by its first sectors and cannot be mounted.
type Sticks struct {
	mu      sync.Mutex
	plugged []stick.Volume
	// resumed is nil unless the sticks are stalled.
	resumed chan struct{}
}

// Do takes "in PATH", "out PATH", "stall" or "resume".
func (s *Sticks) Do(command string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	verb, path, _ := strings.Cut(strings.TrimSpace(command), " ")
	switch at := slices.IndexFunc(s.plugged, func(v stick.Volume) bool { return v.ID == path }); {
	case verb == "in" && at < 0:
		v, err := describe(path)
		if err == nil {
			s.plugged = append(s.plugged, v)
		}
		return err
	case verb == "out" && at >= 0:
		s.plugged = slices.Delete(s.plugged, at, at+1)
	case verb == "stall" && s.resumed == nil:
		s.resumed = make(chan struct{})
	case verb == "resume" && s.resumed != nil:
		close(s.resumed)
		s.resumed = nil
	default:
		return fmt.Errorf("the sticks cannot %q now; the commands are in PATH, out PATH, stall and resume", command)
	}
	return nil
}

func describe(path string) (stick.Volume, error) {
	v := stick.Volume{ID: path, Serial: path, Name: filepath.Base(path)}
	file, err := os.Open(path)
	if err != nil {
		return v, err
	}
	if !isFolder(path) {
		v.Problem = usb.ProblemWith(file)
	}
	return v, file.Close()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (s *Sticks) wait() {
	s.mu.Lock()
	resumed := s.resumed
	if s.mu.Unlock(); resumed != nil {
		<-resumed
	}
}

// Volumes implements stick.Bay.
func (s *Sticks) Volumes() []stick.Volume {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.plugged)
}

// Mount implements stick.Bay.
func (s *Sticks) Mount(v stick.Volume, _ bool) (string, error) {
	if s.wait(); !isFolder(v.ID) {
		return "", errors.New("a simulated board mounts only folders")
	}
	return v.ID, nil
}

// Write implements stick.Bay.
func (s *Sticks) Write(_ stick.Volume, work func() error) error {
	s.wait()
	return work()
}

// Unmount implements stick.Bay.
func (*Sticks) Unmount(stick.Volume) {}
