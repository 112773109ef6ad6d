package geom

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func anyVec(t *rapid.T) Vec {
	part := func() float64 { return float64(rapid.IntRange(-1000, 1000).Draw(t, "part")) / 100 }
	return V(part(), part(), part())
}

func TestAnglesAndInversesComeBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, p := anyVec(t).Scale(18), anyVec(t)
		if got, want := Atan2(p.Y, p.X), math.Atan2(p.Y, p.X)*180/math.Pi; math.Abs(Swing(got, want)) > 1e-9 {
			t.Fatal(got, want)
		}
		m := Compose(anyVec(t), Angles(a.X, a.Y, a.Z), Unit)
		if again := Compose(m.At, Angles(m.Angles()), Unit); again.Point(p).To(m.Point(p)) > 1e-6 {
			t.Fatal("its angles give another turn", m, again)
		}
		m = m.After(Compose(Vec{}, Unturned, V(2, 0.5, -3)))
		if back := m.Inverse(); back.Point(m.Point(p)).To(p) > 1e-9 {
			t.Fatal("the inverse does not undo it", m)
		}
	})
}

func TestATreeFindsWhatTryingEveryTriangleDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Triangle { return Triangle{anyVec(t), anyVec(t), anyVec(t)} }), 0, 40).Draw(t, "triangles")
		all = slices.DeleteFunc(all, func(t Triangle) bool { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Len() < 1e-3 })
		quick := Between(anyVec(t).Add(V(0.00137, 0.00071, 0.00313)), anyVec(t))
		slow := quick
		for _, triangle := range all {
			slow.Strike(&triangle)
			nearest, inside := triangle.Nearest(slow.From), triangle[0].Mix(triangle[1], 0.3).Mix(triangle[2], 0.4)
			for _, other := range append(triangle[:], inside, inside.Mix(nearest, 0.99)) {
				if other.To(slow.From) < nearest.To(slow.From)-1e-9 {
					t.Fatal(other, "is nearer than", nearest)
				}
			}
		}
		if NewTree(all).Cast(&quick); math.Abs(quick.Far-slow.Far) > 1e-6 {
			t.Fatal(quick.Far, slow.Far)
		}
	})
}
