package main

import "slices"

const (
	videoHorizon = 310
	sectorFrames = 20 * barFrames
)

var launchTarget = circle{videoWidth / 2, videoHeight / 2, 96}

// sector is one level. Its roster has a letter for each beat and a half, and a dot where nothing comes.
type sector struct {
	name     string
	district *district
	music    arrangement
	roster   string
}

var kinds = map[rune]string{'h': "hornet", 'o': "halo", 'r': "razor", 'B': "bastion", '+': "medic", '$': "power", '*': "repair"}

var sectors = []sector{
	{"downtown", downtown, racing, "h..h..h.h..o..+.h.o..$.h.hh..o.+h..B...h.o.h.oh"},
	{"canyon", canyon, cruising, "o.o..h.oo..+.o.B..r.o.$.o.ro.+.hh.o..B.r.*.o.ro"},
	{"skyway", skyway, racing, "r.r.o.rr..+r.h.$.rr.o.r+.B..r.rh.+.rr.o.B..r.rr"},
	{"wasteland", wasteland, fighting, "B..r.ro.+B..hr.*.oB..$r.rh.+B.or.rr.+oB..rh.B.r"},
}

// posts are where craft hover. Each lies well away from the four before it, so that none hides another.
var posts = []point{
	{290, 190}, {690, 180}, {480, 330}, {170, 340}, {800, 340}, {470, 150}, {320, 320}, {650, 330}, {190, 170}, {790, 170}, {490, 210}, {150, 310}, {810, 330},
}

func (sec sector) drones(seed int) (drones []drone) {
	const spacing = beatFrames * 3 / 2
	for i, letter := range sec.roster {
		if kinds[letter] != "" {
			drones = append(drones, drone{kinds[letter], 2*beatFrames + i*spacing, posts[(len(drones)+seed*3)%len(posts)]})
		}
	}
	return drones
}

// neonRun lays the first sector out second, because a menu's preview starts a tenth of the way in.
func neonRun() (production, error) {
	s, err := newStudio(videoWidth, videoHeight, videoHorizon)
	if err != nil {
		return production{}, err
	}
	scene := func(name string, bars int, music arrangement, draw func(*studio, int)) clip {
		return clip{name: name, frames: bars * barFrames, music: music.play, draw: func(frame int) { draw(s, frame) }}
	}
	clips := []clip{scene("title", 4, cruising, drawTitle)}
	rooms := []room{{"launch", []target{{kind: "bullseye", fires: barFrames - 1, path: slices.Repeat([]circle{launchTarget}, barFrames)}}}}
	for i, sec := range sectors {
		drones, r := sec.drones(i), room{clip: sec.name}
		clips = append(clips, scene(sec.name, sectorFrames/barFrames, sec.music, func(s *studio, frame int) { s.drawSector(sec, drones, frame) }))
		if sec.district != wasteland {
			clips = append(clips, scene(sec.name+"Clear", 2, soaring, func(s *studio, frame int) { s.drawClear(sec.district, frame) }))
		}
		for _, d := range drones {
			r.targets = append(r.targets, d.target())
		}
		rooms = append(rooms, r)
	}
	clips = append(clips,
		scene("warning", 2, looming, drawWarning), scene("boss", bossFrames/barFrames, fighting, drawBossFight),
		scene("victory", 2, looming, drawVictory), scene("ending", 3, soaring, drawEnding), scene("launch", 1, idling, drawLaunch),
		scene("crash", 1, looming, drawCrash), scene("stranded", 1, idling, drawStranded), scene("road", 2, idling, drawOpenRoad))
	return production{
		disc: layOut(clips...), canvas: s.canvas, quality: "36", mostBytes: 11_000_000,
		tracks: writeRooms(append(rooms, room{"boss", bossTargets()})), sounds: neonEffects(), pictures: neonPictures,
	}, nil
}
