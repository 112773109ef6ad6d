package boot

import (
	"fmt"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// reaper collects every child that ends, the orphans that the first process
// inherits included. That would steal the statuses that os/exec waits for, so
// the process starts all its children through the reaper.
type reaper struct {
	mu      sync.Mutex
	waiting map[int]chan syscall.WaitStatus
}

func reap() *reaper {
	r := &reaper{waiting: map[int]chan syscall.WaitStatus{}}
	ended := make(chan os.Signal, 1)
	signal.Notify(ended, syscall.SIGCHLD)
	go func() {
		for range ended {
			r.collect()
		}
	}()
	return r
}

// collect takes all the children that have ended: signals merge.
func (r *reaper) collect() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for {
		var status syscall.WaitStatus
		pid, _ := syscall.Wait4(-1, &status, syscall.WNOHANG, nil) // The only error is that none is left.
		if pid <= 0 {
			return
		}
		if done, ours := r.waiting[pid]; ours {
			done <- status
			delete(r.waiting, pid)
		}
	}
}

// run runs a program to its end, with the console as its streams.
func (r *reaper) run(env []string, command ...string) (syscall.WaitStatus, error) {
	done := make(chan syscall.WaitStatus, 1)
	r.mu.Lock()
	pid, err := syscall.ForkExec(command[0], command, &syscall.ProcAttr{Env: env, Files: []uintptr{0, 1, 2}})
	if err == nil {
		r.waiting[pid] = done
	}
	r.mu.Unlock()
	if err != nil {
		return 0, fmt.Errorf("starting %s: %w", command[0], err)
	}
	return <-done, nil
}
