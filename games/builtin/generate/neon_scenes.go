package main

import "math"

// studio is what a scene draws with.
type studio struct {
	*view
	letters *lettering
}

func newStudio(w, h int, horizon float64) (*studio, error) {
	letters, err := newLettering()
	return &studio{newView(w, h, horizon), letters}, err
}

func (s *studio) title(text string, size float64, colours gradient, y float64) {
	s.letters.draw(s.canvas, text, size, colours, point{s.w / 2, y})
}

// banner sweeps a title in from the right, and out to the left at frame leaves.
func (s *studio) banner(text string, colours gradient, y float64, frame, leaves int) {
	slide := ramp(7, 0, float64(frame)) - ramp(0, 7, float64(frame-leaves))
	s.letters.draw(s.canvas, text, 76, colours, point{s.w/2 + slide*s.w, y})
}

// cruise is the distance covered at one lap in the given number of frames.
func cruise(frame, lapFrames int) float64 { return lap * (1 + float64(frame)/float64(lapFrames)) }

func drawTitle(s *studio, frame int) {
	s.drawRoad(downtown, cruise(frame, 4*barFrames), 0)
	s.bloom()
	s.title("NEON RUN", 148, chrome, 140)
	s.title("SHOOT THE DRONES. REACH THE DAWN.", 25, frost, 228)
}

func drawLaunch(s *studio, frame int) {
	s.drawRoad(downtown, lap, 0)
	spin := float64(frame) / barFrames
	s.fill(ink, 0.92, launchTarget.scaled(1.2).polygon(48, 0)...)
	s.arc(cyan, 1, 6, launchTarget, 0, 1)
	s.arc(pink, 1, 13, launchTarget.scaled(0.66), 0, 1)
	s.fill(yellow, 1, launchTarget.scaled(0.3+0.03*math.Cos(spin*4*turn)).polygon(32, 0)...)
	for i := range 4 {
		from := (float64(i) + spin) / 4
		s.arc(white, 1, 5, launchTarget.scaled(1.2), from, from+0.15)
	}
	s.bloom()
	s.title("SHOOT TO LAUNCH", 64, gold, 62)
}

func (s *studio) drawSector(sec sector, drones []drone, frame int) {
	s.drawRoad(sec.district, cruise(frame, sectorFrames/3), 1)
	for i := range drones {
		drones[len(drones)-1-i].draw(s.canvas, frame)
	}
	s.bloom()
}

func (s *studio) drawClear(d *district, frame int) {
	t := float64(frame)
	s.drawRoad(d, lap+t*(0.8+t/50), 0)
	for i := range 26 {
		out := fraction(noise(i, 1) + t/20)
		ray := circle{s.w / 2, s.horizon, 60 + 600*out*out}
		s.line(white, out*0.8, 1+3*out, ray.rim(noise(i, 2)), ray.scaled(1.3).rim(noise(i, 2)))
	}
	s.bloom()
	s.banner("SECTOR CLEAR", gold, 150, frame, 2*barFrames)
}

// drawOpenRoad is behind the map and the boards.
func drawOpenRoad(s *studio, frame int) {
	s.drawRoad(skyway, cruise(frame, 2*barFrames), 0)
	s.wash(ink, 0.35)
}

func drawWarning(s *studio, frame int) {
	patrol := frame - 2*barFrames // so that the last frame leads into the fight
	s.drawRoad(wasteland, cruise(patrol, bossFrames), 0)
	at, pose := bossPose(patrol)
	near := ramp(-12, 2*barFrames, float64(frame))
	pose.roll += turn / 2 * (1 - near)
	drawBoss(s.canvas, patrol, circle{lerp(s.w/2, at.x, near), lerp(s.horizon-60, at.y, near), at.r * near * near}, pose)
	s.bloom()
	s.banner("WARNING", alarm, 400, frame, 76)
}

func drawBossFight(s *studio, frame int) {
	s.drawRoad(wasteland, cruise(frame, bossFrames), 0)
	at, pose := bossPose(frame)
	drawBoss(s.canvas, frame, at, pose)
	s.bloom()
}

func drawVictory(s *studio, frame int) {
	s.drawRoad(wasteland, cruise(frame, 2*bossFrames), 0)
	drawBossBreakup(s.canvas, frame)
	s.bloom()
}

func drawEnding(s *studio, frame int) {
	s.drawRoad(daybreak, cruise(frame, 2*bossFrames), 0)
	s.bloom()
	s.banner("YOU MADE THE DAWN", chrome, 84, frame-beatFrames, sectorFrames)
}

func drawCrash(s *studio, frame int) {
	t := float64(frame)
	skid := math.Pow(ramp(barFrames, 0, t), 2)
	s.drawRoad(wasteland, lap*2-30*skid, 3*skid*math.Sin(t/2))
	for i := range 5 {
		s.drawBlast(circle{s.w * (0.15 + 0.7*noise(i, 11)), s.h * (0.4 + 0.4*noise(i, 12)), 260}, (t-float64(i)*4)/22, i)
	}
	s.bloom()
	s.wash(ink, 0.6*ramp(20, barFrames, t))
	s.drawCracks(ramp(0, 6, t))
}

func drawStranded(s *studio, frame int) {
	s.drawRoad(wasteland, lap*2, 0)
	s.bloom()
	s.wash(ink, 0.6)
	s.drawCracks(1)
	s.glow(red, 0.12-0.12*math.Cos(turn*float64(frame)/barFrames), circle{s.w / 2, s.horizon, 420})
}

// drawCracks breaks the windscreen, from a point of impact outwards.
func (s *studio) drawCracks(grown float64) {
	const cracks = 11
	joint := func(crack, step int) point {
		crack %= cracks
		reach := float64(step*step) * (13 + 12*noise(crack, step, 1)) * grown
		return circle{s.w * 0.8, s.h * 0.3, reach}.rim((float64(crack) + 0.6*noise(crack, step)) / cracks)
	}
	for crack := range cracks {
		for step := range 5 {
			s.line(white, 0.55-0.11*float64(step), 1.8, joint(crack, step), joint(crack, step+1))
			if step < 4 && noise(crack, step, 2) < 0.65 {
				s.line(white, 0.25, 1.2, joint(crack, step), joint(crack+1, step))
			}
		}
	}
}
