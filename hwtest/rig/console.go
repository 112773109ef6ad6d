package rig

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"upright/hwtest/agent"
)

// agentPatience covers a whole boot under emulation on a busy host.
const agentPatience = 5 * time.Minute

var errOff = errors.New("the machine is off")

// console is the serial line while the power is on. It parts the agent's messages from the log.
type console struct {
	line    io.ReadWriteCloser
	replies chan agent.Reply
	// begun closes once the first boot has begun, and ended when the line does.
	begun, ended chan struct{}

	mu     sync.Mutex // held from a request until its reply
	lastID int
}

// openConsole calls begin at each boot, resets included.
func openConsole(line io.ReadWriteCloser, log io.Writer, begin func(*console) error) *console {
	c := &console{line: line, replies: make(chan agent.Reply, 4096), begun: make(chan struct{}), ended: make(chan struct{})}
	begun := sync.OnceFunc(func() { close(c.begun) })
	go func() {
		defer close(c.ended)
		for in := bufio.NewReader(line); ; {
			text, err := in.ReadBytes('\n')
			reply, rest, found := agent.Parse[agent.Reply](text)
			_, _ = log.Write(rest) // A check that reads the log notices.
			switch {
			case err != nil:
				return
			case reply.Booting:
				go func() {
					if err := begin(c); err != nil {
						fmt.Fprintln(log, "rig:", err)
					}
					begun()
				}()
			case found && len(c.replies) < cap(c.replies):
				c.replies <- reply
			}
		}
	}()
	return c
}

// ask waits for the boot to begin, and then for an answer.
func (c *console) ask(r agent.Request) ([]byte, error) {
	select {
	case <-c.begun:
		return c.askNow(r)
	case <-c.ended:
		return nil, errOff
	case <-time.After(agentPatience):
		return nil, errors.New("no agent spoke on the serial console; is this a --test image?")
	}
}

func (c *console) askNow(r agent.Request) (data []byte, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	r.ID = c.lastID
	if err := agent.Send(c.line, r); err != nil {
		return nil, err
	}
	for {
		select {
		case reply := <-c.replies:
			if reply.ID != r.ID {
				continue
			}
			if data = append(data, reply.Data...); reply.Error != "" {
				return data, fmt.Errorf("on the machine: %s", reply.Error)
			} else if !reply.More {
				return data, nil
			}
		case <-c.ended:
			return nil, errOff
		case <-time.After(agentPatience):
			return nil, errors.New("the agent stopped answering")
		}
	}
}

// Run runs a command on a test image, as root, and gives what it printed.
func (m *Machine) Run(input []byte, command ...string) ([]byte, error) {
	for part := range slices.Chunk(input, agent.MostData) {
		if _, err := m.console.ask(agent.Request{Input: part}); err != nil {
			return nil, err
		}
	}
	return m.console.ask(agent.Request{Run: command})
}
