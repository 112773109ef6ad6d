package calibration

import (
	"math"
	"slices"
	"time"

	"upright/guns"
)

const (
	// inset is how far the corner targets start from the edges.
	inset = 0.1
	// A target moves inward by this part of its way to the centre, down to closest.
	inwardStep, closest = 0.15, 0.2

	// A shot is the mean of the aim over this long, leaving out what is further than steady from it.
	window, steady = 400 * time.Millisecond, 0.012
	// Two shots closer than this, in the gun's range, were not at different targets.
	apart = 0.05

	// A perspective fit that misses by more than this many screen widths had a wild shot.
	worstResidual = 0.008
	// So had one that needs more keystone than this, since keystone can absorb a wild corner.
	worstKeystone = 0.035
	mostRetakes   = 2
)

type sample struct {
	guns.Point
	at time.Duration
}

func (s *Session) hostTargets() []guns.Point {
	v := s.options.Visible
	return []guns.Point{v.at(0.5, 0.5), v.at(inset, inset), v.at(1-inset, inset), v.at(1-inset, 1-inset), v.at(inset, 1-inset)}
}

func (s *Session) remember(raw guns.Sighting, at time.Duration) {
	s.recent = slices.DeleteFunc(s.recent, func(old sample) bool { return at-old.at > window })
	if !raw.Lost {
		s.recent = append(s.recent, sample{raw.Point, at})
	}
}

// steadyAim averages the jitter out of a shot. It walks back from the shot
// and stops where the gun was still swinging on to the target.
func (s *Session) steadyAim(at time.Duration) guns.Point {
	mean, count := s.raw.Point, 0.0
	for _, sample := range slices.Backward(s.recent) {
		if at-sample.at > window || distance(sample.Point, mean) > steady {
			break
		}
		count++
		mean.X += (sample.X - mean.X) / count
		mean.Y += (sample.Y - mean.Y) / count
	}
	return mean
}

func (s *Session) shootTarget(at time.Duration) {
	target := s.pending[0]
	if s.raw.Lost {
		s.missTarget(target)
		return
	}
	shot := s.steadyAim(at)
	for i, earlier := range s.shots {
		if !slices.Contains(s.pending, i) && distance(shot, earlier) < apart {
			s.message = "That was not this target. Try again."
			return
		}
	}
	s.shots[target], s.pending, s.misses, s.message = shot, s.pending[1:], 0, aimAtTarget
	if len(s.pending) == 0 {
		s.judge(at)
	}
}

// missTarget has an off-screen shot retaken, and after two brings the target closer.
func (s *Session) missTarget(i int) {
	s.message = "The gun could not see the screen. Try again."
	centre, target := s.options.Visible.at(0.5, 0.5), &s.targets[i]
	if s.misses++; s.misses < 2 || math.Abs(target.X-centre.X) <= closest {
		return
	}
	target.X += (centre.X - target.X) * inwardStep
	target.Y += (centre.Y - target.Y) * inwardStep
	s.misses, s.message = 0, "That target was out of reach, so it has moved in."
}

// judge fits the five shots, or has the wild ones retaken.
func (s *Session) judge(now time.Duration) {
	pairs := make([]pair, len(s.shots))
	for i := range pairs {
		pairs[i] = pair{s.shots[i], s.targets[i]}
	}
	fit := solve(pairs, perspective)
	residual := fit.worstMiss(pairs, s.widths)
	keystone := solve(pairs, affine).worstMiss(pairs, s.widths)
	// Strong keystone that is still there after a retake is real.
	plausible := keystone <= worstKeystone || s.retakes > 0
	switch {
	case residual <= worstResidual && plausible && fit.Check() == nil:
		s.fit, s.residual = fit, new(100*residual)
		s.check()
	case s.retakes < mostRetakes:
		s.retakes++
		s.pending, s.message = s.suspects(pairs), "A shot went wide. Shoot this target again."
	default:
		s.present(s.targets)
		s.active, s.retakes = now, 0
		s.message = "Those shots do not agree. Stay in one place, look for stray light, and start again."
	}
}

// suspects finds the shots without which the rest agree best. Five points
// cannot say which end of a diagonal is wrong, so both ends are often named.
func (s *Session) suspects(pairs []pair) []int {
	const nearTie = 0.006
	without := make([]float64, len(pairs))
	for i := range pairs {
		rest := slices.Delete(slices.Clone(pairs), i, i+1)
		without[i] = solve(rest, affine).worstMiss(rest, s.widths)
	}
	var wild []int
	for i, miss := range without {
		if miss <= slices.Min(without)+nearTie {
			wild = append(wild, i)
		}
	}
	return wild
}
