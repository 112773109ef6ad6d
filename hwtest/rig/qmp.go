package rig

import (
	"encoding/json"
	"fmt"
	"net"
	"time"
)

// replyPatience is far more than QEMU takes over any command used here.
const replyPatience = time.Minute

// monitor speaks QMP, QEMU's control protocol.
type monitor struct {
	conn net.Conn
	in   *json.Decoder
}

// arguments are a command's, as QEMU's schema names them.
type arguments map[string]any

func newMonitor(conn net.Conn) (*monitor, error) {
	m := &monitor{conn, json.NewDecoder(conn)}
	return m, m.do("qmp_capabilities", arguments{})
}

// do runs a command. It passes over the greeting and events.
func (m *monitor) do(command string, args arguments) error {
	if err := m.conn.SetDeadline(time.Now().Add(replyPatience)); err != nil {
		return err
	}
	if err := json.NewEncoder(m.conn).Encode(arguments{"execute": command, "arguments": args}); err != nil {
		return fmt.Errorf("QEMU did not take %s: %w", command, err)
	}
	for {
		var reply struct {
			Return json.RawMessage
			Error  *struct{ Desc string }
		}
		switch err := m.in.Decode(&reply); {
		case err != nil:
			return fmt.Errorf("QEMU did not answer %s: %w", command, err)
		case reply.Error != nil:
			return fmt.Errorf("QEMU refused %s: %s", command, reply.Error.Desc)
		case reply.Return != nil:
			return nil
		}
	}
}
