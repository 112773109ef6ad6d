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

// overlap is the mean over the span, of the boxes that the keys give. Frames after the target was lost count as 0.
func (tr *trial) overlap() (mean float64, keys int) {
	kept := tracker.Keys(tr.path)
	for i := 1; i < len(kept); i++ {
		from, to := kept[i-1], kept[i]
		for frame := from + 1; frame <= to; frame++ {
			mean += tracker.Overlap(tr.truth[frame], tracker.Between(tr.path[from], tr.path[to], float64(frame-from)/float64(to-from))) / span
		}
	}
	return mean, len(kept)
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

func summary(trials []*trial) (good int, median, keys float64) {
	var overlaps []float64
	for _, tr := range trials {
		overlap, count := tr.overlap()
		if overlaps, keys = append(overlaps, overlap), keys+float64(count)/float64(len(trials)); overlap >= 0.7 {
			good++
		}
	}
	slices.Sort(overlaps)
	return good, overlaps[len(overlaps)/2], keys
}

func TestMostTargetsOfTheBuiltInFootageAreKept(t *testing.T) {
	trials := follow(t, []string{"canyon"}, 0)[0]
	if good, median, keys := summary(trials); good*2 <= len(trials) || keys > 12 {
		t.Fatalf("%d of %d kept an overlap of 0.7; the median is %.2f, with %.1f keys", good, len(trials), median, keys)
	}
}

// BenchmarkOverlap measures every target, from the first frame that it can be shot in and from ten later.
// The tracker's constants were chosen on the first room alone.
func BenchmarkOverlap(b *testing.B) {
	for b.Loop() {
		tuned, others := follow(b, []string{"downtown"}, 0, 10), follow(b, []string{"canyon", "skyway", "wasteland", "boss"}, 0, 10)
		for _, delay := range []int{0, 10} {
			for i, trials := range [][]*trial{others[delay], slices.Concat(tuned[delay], others[delay])} {
				good, median, keys := summary(trials)
				b.Logf("%d frames in, %s: %d of %d at 0.7 or more, median %.2f, %.1f keys", delay, []string{"other rooms", "all"}[i], good, len(trials), median, keys)
			}
		}
	}
}

func TestAStillBoxNeedsTwoKeysAndATurnThree(t *testing.T) {
	var still, turning []tracker.Box
	for i := range 41 {
		still, turning = append(still, tracker.Box{X: 5, Y: 5, W: 20, H: 20}), append(turning, tracker.Box{X: float64(3 * min(i, 40-i)), W: 20, H: 20})
	}
	if a, b := tracker.Keys(still), tracker.Keys(turning); !slices.Equal(a, []int{0, 40}) || len(b) > 4 || len(b) < 3 {
		t.Fatal(a, b)
	}
}
