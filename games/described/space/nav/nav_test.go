package nav

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"upright/games/described/space/geom"
)

var person = Walker{Radius: 0.4, Height: 1.7, Step: 0.4}

func block(b geom.Box) (all []geom.Triangle) {
	corner := func(i int) geom.Vec {
		return b.Min.Add(b.Size().Times(geom.V(float64(i&1), float64(i>>1&1), float64(i>>2))))
	}
	for _, face := range [][4]int{{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}} {
		all = append(all, geom.Triangle{corner(face[0]), corner(face[1]), corner(face[2])}, geom.Triangle{corner(face[0]), corner(face[2]), corner(face[3])})
	}
	return all
}

func build(t rapid.TB, world []geom.Triangle) Mesh {
	m, err := Build(world, person)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// The pillars leave a way open along each side of the floor.
func TestEveryWayArrivesAndKeepsOffThePillars(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		number := func(most int) float64 { return float64(rapid.IntRange(-most*10, most*10).Draw(r, "n")) / 10 }
		middle := geom.V(number(100_000), number(100), number(100_000))
		world, pillars := block(geom.Around(middle.Along(geom.Up, -0.5), geom.V(6, 0.5, 6))), []geom.Box{}
		for range rapid.IntRange(0, 6).Draw(r, "pillars") {
			pillars = append(pillars, geom.Around(middle.Add(geom.V(number(3), 1, number(3))), geom.V(0.51+number(1)/2, 1, 0.51+number(1)/2)))
			world = append(world, block(pillars[len(pillars)-1])...)
		}
		m := build(r, world)
		defer m.Close()
		at, goal := middle.Add(geom.V(number(5), 0, -5)), middle.Add(geom.V(number(5), 0, 5))
		// Round the outside is at most twice as far.
		for turns, left := 0, 2*at.To(goal)+1; at != goal; turns++ {
			next := m.Next(at, goal)
			if left -= at.To(next); left < 0 || len(pillars) == 0 && at.To(next)+next.To(goal) > at.To(goal)*1.1 {
				r.Fatal("the way is too long at", next.Sub(middle))
			}
			for part := 0.0; part < 1; part += 0.02 {
				body := geom.Around(at.Mix(next, part), geom.V(0.1, 1, 0.1))
				if turns > 20 || slices.ContainsFunc(pillars, func(b geom.Box) bool { return b.Meets(&body) }) {
					r.Fatal("turn", turns, "goes from", at.Sub(middle), "to", next.Sub(middle))
				}
			}
			at = next
		}
	})
}

func TestAGoalOutOfReachLeadsToTheNearestEdge(t *testing.T) {
	m := build(t, slices.Concat(block(geom.Around(geom.V(0, -0.5, 0), geom.V(3, 0.5, 3))), block(geom.Around(geom.V(10, -0.5, 0), geom.V(3, 0.5, 3)))))
	defer m.Close()
	for _, goal := range []geom.Vec{{X: 10}, {X: 5}, {X: 1e15, Y: -1e15}} {
		if end := m.Next(geom.Vec{}, goal); math.Abs(end.X-2.5) > 0.2 || math.Abs(end.Z) > 0.1 {
			t.Error("the way to", goal, "ends at", end)
		}
	}
	if !m.Holds(geom.V(10, 0, 1)) || m.Holds(geom.V(5, 0, 0)) || m.Holds(geom.V(0, 1.5, 0)) {
		t.Error("it is wrong about where one can stand")
	}
}

func TestAWorldOfAnySizeIsMeshedOrRefused(t *testing.T) {
	if _, err := Build(block(geom.Around(geom.Vec{}, geom.V(1e30, 1, 1))), person); err == nil {
		t.Error("an endless world was taken")
	}
	for _, half := range []geom.Vec{{}, {X: 0.01, Y: 0.01, Z: 0.01}, {X: 5, Z: 5}, {X: 49_000, Y: 1, Z: 1}, {X: 3, Y: 49_000, Z: 3}, {X: 28_000, Y: 28_000, Z: 28_000}} {
		m := build(t, block(geom.Around(geom.Vec{}, half)))
		if next := m.Next(geom.Vec{}, geom.Unit); !(next.Len() <= 2*half.Len()+2) {
			t.Error("in a world of", half, "the way leads to", next)
		}
		m.Close()
	}
}

// BenchmarkBuild meshes floors of some widths, with a pillar every four metres.
func BenchmarkBuild(b *testing.B) {
	for _, width := range []float64{30, 100, 300} {
		world := block(geom.Around(geom.V(width/2, -0.5, width/2), geom.V(width/2, 0.5, width/2)))
		for i, across := 0, int(width/4); i < across*across; i++ {
			world = append(world, block(geom.Around(geom.V(float64(i%across*4+2), 1, float64(i/across*4+2)), geom.V(0.5, 1, 0.5)))...)
		}
		b.Run(fmt.Sprint(width), func(b *testing.B) {
			for b.Loop() {
				build(b, world).Close()
			}
		})
	}
}
