// Package lua runs strangers' Lua 5.1 within limits of time and memory, with
// no way to reach files, programs or the network but the host's own functions.
package lua

/*
#cgo pkg-config: lua5.1
#include <stdlib.h>
#include "glue.h"
*/
import "C"

import (
	_ "embed"
	"errors"
	"fmt"
	"runtime/cgo"
	"time"
	"unsafe"
)

//go:embed sandbox.lua
var sandbox string

// Func is a host function. An error from it stops the script for good.
type Func func(*Call) error

// ScriptError is an error that the script raised. The state can still be used.
type ScriptError string

func (e ScriptError) Error() string { return string(e) }

// State is one interpreter, for one goroutine at a time.
//
// Go and Lua meet in the host table, which scripts never see. Register puts
// Go functions there, a prelude given to Run publishes what it chooses and
// adds Lua functions, and Call calls those.
type State struct {
	vm     *C.vm
	handle cgo.Handle
	funcs  []Func
	call   Call
	// texts backs the strings that were last sent to Lua.
	texts []unsafe.Pointer
	// fault is why the script was stopped.
	fault error
}

// setupTime bounds work that runs none of a script's code.
const setupTime = time.Minute

// New gives a sandboxed interpreter that may hold so many bytes.
func New(memory int) (*State, error) {
	s := &State{}
	s.handle = cgo.NewHandle(s)
	s.vm = C.vm_new(C.uintptr_t(s.handle), C.size_t(memory))
	_, err := s.do(C.DO_OPEN, "", setupTime)
	s.Register("adapt", adaptChunk)
	s.Register("stopIfOverdue", func(*Call) error { return nil }) // as every host function does
	if err = errors.Join(err, s.Run("sandbox", sandbox)); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close frees the interpreter.
func (s *State) Close() {
	s.send(nil)
	C.vm_free(s.vm)
	s.handle.Delete()
}

// Register puts a Go function in the host table.
func (s *State) Register(name string, f Func) {
	s.funcs = append(s.funcs, f)
	// Only a lack of memory fails here, and that fails every later call too.
	_, _ = s.do(C.DO_REGISTER, name, setupTime, Num(len(s.funcs)-1))
}

// Run runs a trusted prelude, whose argument (...) is the host table.
func (s *State) Run(name, source string) error {
	_, err := s.do(C.DO_RUN, "="+name, setupTime, Str(source))
	return err
}

// Call calls a function of the host table, for so long at most, and gives its first result.
func (s *State) Call(name string, allowed time.Duration, args ...Value) (Value, error) {
	return s.do(C.DO_CALL, name, allowed, args...)
}

// Global reads a global variable, running none of the script's code.
func (s *State) Global(name string) Value {
	value, _ := s.do(C.DO_GET, name, setupTime) // a stopped script has only nils
	return value
}

// SetGlobal sets a global variable, running none of the script's code.
func (s *State) SetGlobal(name string, value Value) {
	_, _ = s.do(C.DO_SET, name, setupTime, value) // as in Register
}

// Extend gives the call under way more time, for a wait that was not the script's doing.
func (s *State) Extend(d time.Duration) { s.vm.deadline += C.int64_t(d) }

func (s *State) do(what C.int, name string, allowed time.Duration, args ...Value) (Value, error) {
	if s.fault != nil {
		return Value{}, s.fault
	}
	s.send(args)
	status := C.vm_do(s.vm, what, (*C.char)(unsafe.Pointer(unsafe.StringData(name))), C.size_t(len(name)), C.int64_t(allowed))
	switch s.vm.stopped {
	case C.OUT_OF_TIME:
		s.fault = fmt.Errorf("the script ran past its time limit of %v and was stopped", allowed)
	case C.OUT_OF_MEMORY:
		s.fault = fmt.Errorf("the script went past its memory limit of %d MiB and was stopped", s.vm.limit>>20)
	}
	if s.fault != nil {
		s.fault = fmt.Errorf("%s%w", C.GoString(&s.vm.where[0]), s.fault)
		return Value{}, s.fault
	}
	s.receive()
	if status != 0 {
		return Value{}, ScriptError(s.call.Arg(0).Text())
	}
	return s.call.Arg(0), nil
}

func (s *State) send(values []Value) {
	for _, text := range s.texts {
		C.free(text)
	}
	s.texts = s.texts[:0]
	for i, v := range values {
		sent := C.value{_type: C.int(v.Type), number: C.double(v.number), length: C.size_t(len(v.text))}
		if v.Type == String {
			sent.text = C.CString(v.text)
			s.texts = append(s.texts, unsafe.Pointer(sent.text))
		}
		s.vm.values[i] = sent
	}
	s.vm.count = C.int(len(values))
}

func (s *State) receive() {
	s.call.Args = s.call.Args[:0]
	for _, v := range s.vm.values[:s.vm.count] {
		value := Value{Type: Type(v._type), number: float64(v.number)}
		if value.Type == String {
			value.text = C.GoStringN(v.text, C.int(v.length))
		}
		s.call.Args = append(s.call.Args, value)
	}
}

//export dispatch
func dispatch(owner C.uintptr_t, index C.int) {
	s := cgo.Handle(owner).Value().(*State)
	s.receive()
	s.call.Return()
	if s.fault = s.funcs[index](&s.call); s.fault != nil {
		s.vm.stopped = C.HALTED
	}
	s.send(s.call.results)
}

// adaptChunk gives a chunk that this Lua can load, or nil and the reason.
func adaptChunk(c *Call) error {
	if wide, err := Adapt([]byte(c.Arg(0).Text())); err != nil {
		c.Return(Value{}, Str(err.Error()))
	} else {
		c.Return(Str(string(wide)))
	}
	return nil
}
