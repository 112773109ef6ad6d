package main

import (
	"fmt"
	"slices"
	"strings"
)

// target is something to shoot. Its frames count from the start of its clip.
type target struct {
	kind           string
	appears, fires int
	// path has one hit circle a frame, from appears, and so has eye if that is a part of its own.
	path, eye []circle
}

// room is the targets of one looping clip.
type room struct {
	clip    string
	targets []target
}

const (
	// keyFrames is how far apart a track's keys are. Play moves the circle between them.
	keyFrames = 2
	// A target can be shot once it has grown to this radius.
	leastRadius = 14
)

func writeRooms(rooms []room) string {
	var out strings.Builder
	out.WriteString("rooms:\n")
	for _, r := range rooms {
		fmt.Fprintf(&out, "  - name: %s\n    clip: {clip: %[1]s, then: loop}\n", r.clip)
		// Reactors keep their damage from one pass of the clip to the next, so they are placed.
		placed := r.targets[0].kind == "reactor"
		if placed {
			out.WriteString("    entities:\n")
			for i := range r.targets {
				fmt.Fprintf(&out, "      - {type: reactor, track: %s%d}\n", r.clip, i+1)
			}
		}
		out.WriteString("    tracks:\n")
		for i, t := range r.targets {
			fmt.Fprintf(&out, "      %s%d:\n        clip: %[1]s\n", r.clip, i+1)
			if placed {
				fmt.Fprintf(&out, "        window: [%d, %d]\n", max(0, t.fires-bossFrames/len(reactors)+beatFrames), t.fires)
			} else {
				fmt.Fprintf(&out, "        type: %s\n        window: [%d, %d]\n", t.kind, t.opens(), t.fires)
			}
			t.writeShapes(&out)
		}
	}
	return out.String()
}

func (t target) opens() int {
	return t.appears + slices.IndexFunc(t.path, func(at circle) bool { return at.r >= leastRadius })
}

func (t target) writeShapes(out *strings.Builder) {
	const indent = "          "
	out.WriteString("        shapes: |\n" + indent + "at,x,y,r,part\n")
	for i, at := range t.path {
		if i%keyFrames != 0 && i != len(t.path)-1 {
			continue
		}
		if t.eye != nil {
			fmt.Fprintf(out, "%s%d,%.0f,%.0f,%.0f,eye\n", indent, t.appears+i, t.eye[i].x, t.eye[i].y, max(1, t.eye[i].r))
		}
		fmt.Fprintf(out, "%s%d,%.0f,%.0f,%.0f\n", indent, t.appears+i, at.x, at.y, at.r)
	}
}
