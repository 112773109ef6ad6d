package tracker_test

import (
	"image"
	"slices"
	"testing"

	"upright/games/described/engine"
	"upright/games/editor/folder"
	"upright/games/editor/session"
	"upright/games/editor/timeline"
	"upright/games/editor/tracker"
	"upright/runtime/disc/prepare"
)

const span = 60

// trial is one target of the built-in gun game, followed from one frame.
type trial struct {
	first   int
	truth   []tracker.Box
	tracker *tracker.Tracker
	path    []tracker.Box
}

// overlaps gives, for each frame of the span, how well the box that the keys give covers the true one. It is 0 once the target is lost.
func (tr *trial) overlaps() (each [span]float64, keys int) {
	kept := tracker.Keys(tr.path)
	for i := 1; i < len(kept); i++ {
		from, to := kept[i-1], kept[i]
		for frame := from + 1; frame <= to; frame++ {
			each[frame-1] = tracker.Overlap(tr.truth[frame], tracker.Between(tr.path[from], tr.path[to], float64(frame-from)/float64(to-from)))
		}
	}
	return each, len(kept)
}

// follow starts each target of some rooms so many frames after it can first be shot.
func follow(t testing.TB, rooms []string, delays ...int) map[int][]*trial {
	s, err := session.Open(t.Context(), "../../builtin/media/neon-run", session.Workshop{Write: folder.Write})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	byDelay := map[int][]*trial{}
	for _, room := range rooms {
		line := timeline.Of(s.Revision, s.At("rooms").Get(room).Path(), s.Disc)
		var trials []*trial
		for _, lane := range line.Lanes {
			for _, delay := range delays {
				tr := &trial{first: int(lane.Frame(lane.Window[0])) + delay}
				for i := range span + 1 {
					if k, shown := engine.ShapeAt(lane.Parts[lane.Part("")], lane.Key(float64(tr.first+i)), false); shown {
						tr.truth = append(tr.truth, session.Bounds(k))
					}
				}
				if len(tr.truth) > span {
					trials, byDelay[delay] = append(trials, tr), append(byDelay[delay], tr)
				}
			}
		}
		frame := line.From
		err := prepare.Pictures(t.Context(), s.Disc[0], frame, line.To-frame+1, image.Pt(960, 540), func(picture *image.NRGBA) bool {
			for _, tr := range trials {
				if frame == tr.first {
					tr.tracker, tr.path = tracker.New(picture, tr.truth[0]), tr.truth[:1:1]
				} else if frame == tr.first+len(tr.path) && tr.path != nil && len(tr.path) <= span {
					if box, found := tr.tracker.Next(picture); found {
						tr.path = append(tr.path, box)
					}
				}
			}
			frame++
			return true
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return byDelay
}

// summary counts the targets whose overlap is 0.7 or more: on average, in the last frame, and in every frame.
type summary struct {
	targets, onAverage, atTheEnd, throughout int
	medianOfMeans, keys                      float64
}

func summarise(trials []*trial) (s summary) {
	var means []float64
	count := func(into *int, overlap float64) {
		if overlap >= 0.7 {
			*into++
		}
	}
	for _, tr := range trials {
		each, keys := tr.overlaps()
		mean := 0.0
		for _, overlap := range each {
			mean += overlap / span
		}
		count(&s.onAverage, mean)
		count(&s.atTheEnd, each[span-1])
		count(&s.throughout, slices.Min(each[:]))
		means, s.keys = append(means, mean), s.keys+float64(keys)/float64(len(trials))
	}
	slices.Sort(means)
	s.targets, s.medianOfMeans = len(trials), means[len(means)/2]
	return s
}

func TestMostTargetsOfTheBuiltInFootageAreKept(t *testing.T) {
	if s := summarise(follow(t, []string{"canyon"}, 0)[0]); s.onAverage*2 <= s.targets || s.keys > 12 {
		t.Fatalf("%+v", s)
	}
}

// BenchmarkOverlap measures every target, from the first frame that it can be shot in and from ten later.
// The tracker's constants were chosen on the first room alone.
func BenchmarkOverlap(b *testing.B) {
	for b.Loop() {
		tuned, others := follow(b, []string{"downtown"}, 0, 10), follow(b, []string{"canyon", "skyway", "wasteland", "boss"}, 0, 10)
		for _, delay := range []int{0, 10} {
			b.Logf("%d frames in, the other rooms: %+v", delay, summarise(others[delay]))
			b.Logf("%d frames in, all: %+v", delay, summarise(slices.Concat(tuned[delay], others[delay])))
		}
	}
}

func TestAStillBoxNeedsTwoKeysAndATurnThree(t *testing.T) {
	var still, turning []tracker.Box
	for i := range 41 {
		still, turning = append(still, tracker.Box{X: 5, Y: 5, W: 20, H: 20}), append(turning, tracker.Box{X: float64(3 * min(i, 40-i)), W: 20, H: 20})
	}
	if a, b := tracker.Keys(still), tracker.Keys(turning); !slices.Equal(a, []int{0, 40}) || !slices.Equal(b, []int{0, 20, 40}) {
		t.Fatal(a, b)
	}
}
