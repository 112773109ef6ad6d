package sinden

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"upright/appliance/storage"
	"upright/hwtest/sim/sindensim"
)

// cabinet has files in place of two guns' serial ports and cameras.
type cabinet struct {
	*testing.T
	*Supervisor
	data storage.Data
	guns []Gun
}

func newCabinet(t *testing.T, credential *syscall.Credential) cabinet {
	dir := t.TempDir()
	must(t, os.Chmod(filepath.Dir(dir), 0o755))
	c := cabinet{T: t, data: storage.Data(dir)}
	for _, id := range []string{"a", "b"} {
		gun := Gun{id, filepath.Join(dir, "tty-"+id), filepath.Join(dir, "video-"+id)}
		must(t, os.WriteFile(gun.SerialPort, nil, 0o600))
		must(t, os.WriteFile(gun.Camera, nil, 0o600))
		c.guns = append(c.guns, gun)
	}
	c.Supervisor = NewSupervisor(Options{Data: c.data, Mono: "/bin/sh", Credential: credential})
	t.Cleanup(c.Close)
	return c
}

func (c cabinet) install(daemon string) {
	must(c, installZip(c, c.data, pack(c, sindensim.Release(daemon))))
}

func (c cabinet) await(want string) []Status {
	c.Helper()
	got := ""
	for {
		select {
		case statuses := <-c.Changes():
			got = ""
			for _, s := range statuses {
				got += fmt.Sprintf("%s %s %d;", s.Gun, s.State, s.Starts)
			}
			if got == want {
				return statuses
			}
		case <-time.After(20 * time.Second):
			c.Fatalf("the statuses are %q, want %q", got, want)
		}
	}
}

// pids waits until so many stand-ins have said who they are.
func (c cabinet) pids(count int, except ...int) []int {
	c.Helper()
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		var pids []int
		files, _ := filepath.Glob(filepath.Join(c.data.Cache(), "sinden/*/pid"))
		for _, file := range files {
			text, _ := os.ReadFile(file)
			if pid, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil && !slices.Contains(except, pid) {
				pids = append(pids, pid)
			}
		}
		if len(pids) == count {
			return pids
		}
	}
	c.Fatalf("there are not %d daemons", count)
	return nil
}

func TestEachGunHasOneDaemonThatComesBackWhenItDies(t *testing.T) {
	c := newCabinet(t, nil)
	c.Set(c.guns)
	if got := c.await("a missing 0;b missing 0;"); !strings.Contains(got[0].Message, "USB stick") {
		t.Errorf("the message is %q", got[0].Message)
	}
	c.install(sindensim.Daemon)
	c.await("a running 1;b running 1;")
	c.pids(2)

	c.Set(c.guns[:1])
	first := c.pids(1)[0]
	must(t, syscall.Kill(first, syscall.SIGKILL))
	c.await("a running 2;")
	second := c.pids(1, first)[0]
	c.Restart(true)
	third := c.pids(1, second)[0]
	c.Close()
	if syscall.Kill(second, 0) == nil || syscall.Kill(third, 0) == nil {
		t.Error("a daemon is still running")
	}
	for i, starts := range []int{3, 1} {
		if got, _ := os.ReadFile(c.guns[i].SerialPort); string(got) != strings.Repeat("\xaa\x79\x00\x00\x00\x00\xbb", starts) {
			t.Errorf("gun %d was sent % x", i, got)
		}
	}
}

func TestAFailingDaemonsLastWordsAreShown(t *testing.T) {
	c := newCabinet(t, nil)
	c.install("echo starting; echo no camera; echo '  at Main ()'; exit 3")
	c.guns[1].Camera = ""
	c.Set(c.guns)
	got := c.await("a restarting 2;b waiting 0;")
	if !strings.HasSuffix(got[0].Message, "(exit status 3) no camera") || !strings.Contains(got[1].Message, "uvcvideo") {
		t.Errorf("got %+v", got)
	}
}

func TestADaemonUsesItsOwnGunAndNothingElse(t *testing.T) {
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION); errno != 0 {
		t.Skip(errNoLandlock)
	}
	c := newCabinet(t, nil)
	books := filepath.Join(c.data.Books(), "ledger")
	must(t, storage.WriteFile(books, []byte("coins")))
	c.install(fmt.Sprintf("cat %q >>%q; echo >%q; echo >>%q\n", books, c.guns[0].Camera, books, c.guns[1].SerialPort) + sindensim.Daemon)
	c.Set(c.guns[:1])
	c.pids(1)
	for file, want := range map[string]string{books: "coins", c.guns[0].Camera: "", c.guns[1].SerialPort: ""} {
		if got, _ := os.ReadFile(file); string(got) != want {
			t.Errorf("%s holds %q", file, got)
		}
	}
}

func TestADaemonRunsAsTheGivenUserWithANetworkOfItsOwn(t *testing.T) {
	probe := &syscall.ProcAttr{Sys: &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}}
	pid, err := syscall.ForkExec("/bin/true", []string{"true"}, probe)
	if err != nil {
		t.Skip("this needs root:", err)
	}
	_, err = syscall.Wait4(pid, nil, 0, nil)
	must(t, err)
	c := newCabinet(t, &syscall.Credential{Uid: 65534, Gid: 65534})
	c.install(fmt.Sprintf("echo $(id -u) $(readlink /proc/self/ns/net) >>%q\n", c.guns[0].Camera) + sindensim.Daemon)
	c.Set(c.guns[:1])
	c.pids(1)
	ours, err := os.Readlink("/proc/thread-self/ns/net")
	must(t, err)
	if got, _ := os.ReadFile(c.guns[0].Camera); !strings.HasPrefix(string(got), "65534 net:") || strings.Contains(string(got), ours) {
		t.Errorf("the daemon is %q, and we are in %s", got, ours)
	}
}
