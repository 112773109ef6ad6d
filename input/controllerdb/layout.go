package controllerdb

import (
	"maps"
	"slices"

	"github.com/holoplot/go-evdev"

	"upright/input"
	"upright/input/mapping"
	"upright/input/node"
)

// target is what one of SDL's names means on a cabinet.
type target struct {
	axis input.Axis
	// positive is a button's control, or the one that an axis works when pushed right or down.
	positive, negative input.Control
}

var targets = map[string]target{
	"a": {positive: input.Button1}, "b": {positive: input.Button2},
	"x": {positive: input.Button3}, "y": {positive: input.Button4},
	"leftshoulder": {positive: input.Button5}, "rightshoulder": {positive: input.Button6},
	"start": {positive: input.Start}, "back": {positive: input.Pause}, "guide": {positive: input.Exit},
	"dpup": {positive: input.Up}, "dpdown": {positive: input.Down},
	"dpleft": {positive: input.Left}, "dpright": {positive: input.Right},
	"lefttrigger":  {axis: input.AxisZ, positive: input.Button7},
	"righttrigger": {axis: input.AxisRZ, positive: input.Button8},
	"leftx":        {axis: input.AxisX, positive: input.Right, negative: input.Left},
	"lefty":        {axis: input.AxisY, positive: input.Down, negative: input.Up},
	"rightx":       {axis: input.AxisRX},
	"righty":       {axis: input.AxisRY},
}

func (e entry) layout(n node.Info) mapping.Mapping {
	controls := number(n)
	m := mapping.Mapping{}
	for _, b := range e.bindings {
		source, ok := controls.source(b)
		if !ok {
			continue
		}
		t := targets[b.target]
		wholeAxis := b.kind == 'a' && b.part == mapping.Whole
		if wholeAxis && t.axis != "" && b.targetPart == mapping.Whole {
			t.bindAxis(m, source)
			continue
		}
		control := t.positive
		if b.targetPart == mapping.Negative {
			control = t.negative
		}
		if control != input.None {
			m[source] = mapping.To(control)
		} else {
			m[source] = mapping.ToAxis(t.axis, b.targetPart)
		}
	}
	return m
}

func (t target) bindAxis(m mapping.Mapping, source mapping.Source) {
	m[source] = mapping.ToAxis(t.axis, mapping.Whole)
	forward, back := mapping.Positive, mapping.Negative
	if source.Part == mapping.Inverted {
		forward, back = back, forward
	}
	if t.positive != input.None {
		m[mapping.Abs(source.Code, forward)] = mapping.To(t.positive)
	}
	if t.negative != input.None {
		m[mapping.Abs(source.Code, back)] = mapping.To(t.negative)
	}
}

// numbering lists a node's controls in the order that SDL counts them.
type numbering struct{ buttons, axes, hats []evdev.EvCode }

func number(n node.Info) numbering {
	keys := slices.Sorted(slices.Values(n.Keys))
	split, _ := slices.BinarySearch(keys, evdev.BTN_JOYSTICK)
	c := numbering{buttons: slices.Concat(keys[split:], keys[:split])}
	for x := evdev.EvCode(evdev.ABS_HAT0X); x <= evdev.ABS_HAT3X; x += 2 {
		if (n.HasAxis(x) || n.HasAxis(x+1)) && digital(n.Absolute[x]) && digital(n.Absolute[x+1]) {
			c.hats = append(c.hats, x)
		}
	}
	for _, code := range slices.Sorted(maps.Keys(n.Absolute)) {
		if !slices.Contains(c.hats, code&^1) {
			c.axes = append(c.axes, code)
		}
	}
	return c
}

func digital(a evdev.AbsInfo) bool {
	return a.Minimum == -1 && a.Maximum == 1 || a.Fuzz == 0 && a.Flat == 0 && a.Resolution == 0
}

func (c numbering) source(b binding) (mapping.Source, bool) {
	const up, down, left = 1, 4, 8
	switch {
	case b.kind == 'b' && b.index < len(c.buttons):
		return mapping.Key(c.buttons[b.index]), true
	case b.kind == 'a' && b.index < len(c.axes):
		part := b.part
		if b.inverted && part == mapping.Whole {
			part = mapping.Inverted
		}
		return mapping.Abs(c.axes[b.index], part), true
	case b.kind == 'h' && b.index < len(c.hats):
		code, part := c.hats[b.index], mapping.Negative
		if b.hatMask&(up|down) != 0 {
			code++
		}
		if b.hatMask&(up|left) == 0 {
			part = mapping.Positive
		}
		return mapping.Abs(code, part), true
	}
	return mapping.Source{}, false
}
