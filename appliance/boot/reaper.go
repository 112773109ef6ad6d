package boot

import (
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"sync"
	"syscall"
)

const searchPath = "/usr/sbin:/usr/bin"

// reaper collects every child that ends, the orphans that the first process
// inherits included. That would steal the statuses that os/exec waits for, so
// the process starts all its children through the reaper.
type reaper struct {
	// log takes what children print.
	log *os.File

	mu      sync.Mutex
	waiting map[int]child
}

type child struct {
	program string
	ended   chan syscall.WaitStatus
}

func reap(log *os.File) *reaper {
	r := &reaper{log: log, waiting: map[int]child{}}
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
		if c, ours := r.waiting[pid]; ours {
			c.ended <- status
			delete(r.waiting, pid)
		}
	}
}

// start starts a program with those files, from standard input on. A nil one is /dev/null.
func (r *reaper) start(files []*os.File, command ...string) (<-chan syscall.WaitStatus, error) {
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer null.Close()
	attributes := &syscall.ProcAttr{Env: os.Environ()}
	for _, f := range files {
		if f == nil {
			f = null
		}
		attributes.Files = append(attributes.Files, f.Fd())
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	pid, err := syscall.ForkExec(command[0], command, attributes)
	if err != nil {
		return nil, fmt.Errorf("starting %s: %w", command[0], err)
	}
	r.waiting[pid] = child{command[0], make(chan syscall.WaitStatus, 1)}
	return r.waiting[pid].ended, nil
}

func (r *reaper) runWith(files []*os.File, command ...string) (syscall.WaitStatus, error) {
	ended, err := r.start(files, command...)
	if err != nil {
		return 0, err
	}
	return <-ended, nil
}

// run runs a program to its end, and logs what it prints.
func (r *reaper) run(command ...string) (syscall.WaitStatus, error) {
	return r.runWith([]*os.File{nil, r.log, r.log}, command...)
}

// kill ends every child that runs a program.
func (r *reaper) kill(program string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for pid, c := range r.waiting {
		if c.program == program {
			_ = syscall.Kill(pid, syscall.SIGKILL) // It is ours until it is collected.
		}
	}
}

// killStrays ends every process that this one did not start. Kernel threads take no notice.
func (r *reaper) killStrays() {
	r.mu.Lock()
	defer r.mu.Unlock()
	entries, _ := os.ReadDir("/proc") // The machine has not booted without it.
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if _, ours := r.waiting[pid]; err == nil && !ours && pid != os.Getpid() {
			_ = syscall.Kill(pid, syscall.SIGKILL) // It may have ended already.
		}
	}
}
