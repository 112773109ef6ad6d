package model

import (
	"image"
	"sync"

	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/runtime/draw"
)

// Shapes gives, by name, models that fill a unit cube about the origin.
var Shapes = map[string]func() *Model{
	"box": sync.OnceValue(func() *Model { return flat(box...) }),
	"plane": sync.OnceValue(func() *Model {
		return flat([4]geom.Vec{corner(0, 0.5, 0), corner(0, 0.5, 1), corner(1, 0.5, 1), corner(1, 0.5, 0)})
	}),
	"panel": sync.OnceValue(func() *Model {
		return flat([4]geom.Vec{corner(0, 1, 0.5), corner(0, 0, 0.5), corner(1, 0, 0.5), corner(1, 1, 0.5)})
	}),
	"ramp":     sync.OnceValue(ramp),
	"sphere":   sync.OnceValue(func() *Model { return lathe(arc(10)) }),
	"cylinder": sync.OnceValue(func() *Model { return lathe(lid(0.5, 1), side(0.5, geom.Right), lid(-0.5, -1)) }),
	"cone":     sync.OnceValue(func() *Model { return lathe(side(0, geom.V(2, 1, 0).Norm()), lid(-0.5, -1)) }),
}

func corner(x, y, z float64) geom.Vec { return geom.V(x-0.5, y-0.5, z-0.5) }

// box lists its faces anticlockwise from the top left: front, back, right, left, top and bottom.
var box = [][4]geom.Vec{
	{corner(0, 1, 1), corner(0, 0, 1), corner(1, 0, 1), corner(1, 1, 1)}, {corner(1, 1, 0), corner(1, 0, 0), corner(0, 0, 0), corner(0, 1, 0)},
	{corner(1, 1, 1), corner(1, 0, 1), corner(1, 0, 0), corner(1, 1, 0)}, {corner(0, 1, 0), corner(0, 0, 0), corner(0, 0, 1), corner(0, 1, 1)},
	{corner(0, 1, 0), corner(0, 1, 1), corner(1, 1, 1), corner(1, 1, 0)}, {corner(0, 0, 1), corner(0, 0, 0), corner(1, 0, 0), corner(1, 0, 1)},
}

// ramp is a box whose top front edge has sunk to the floor.
func ramp() *Model {
	faces := append([][4]geom.Vec{}, box[1:]...)
	for i := range faces {
		for j, at := range faces[i] {
			if at.Z > 0 {
				faces[i][j].Y = -0.5
			}
		}
	}
	return flat(faces...)
}

func single(meshes ...*draw.Mesh) *Model {
	m := &Model{}
	for _, mesh := range meshes {
		m.Pieces = append(m.Pieces, Piece{Mesh: mesh, Material: draw.Material{Color: draw.White}})
	}
	return m.measure()
}

func flat(faces ...[4]geom.Vec) *Model {
	mesh := &draw.Mesh{}
	for _, f := range faces {
		first, normal := uint16(len(mesh.Vertices)), f[2].Sub(f[0]).Cross(f[3].Sub(f[1])).Norm()
		for i, uv := range [4][2]float32{{0, 0}, {0, 1}, {1, 1}, {1, 0}} {
			mesh.Vertices = append(mesh.Vertices, draw.Vertex{Position: f[i].Narrow(), Normal: normal.Narrow(), UV: uv, Color: draw.White})
		}
		mesh.Indices = append(mesh.Indices, first, first+1, first+2, first, first+2, first+3)
	}
	return single(mesh)
}

// rim is a point of an outline that is spun about y. Outlines run from the top down.
type rim struct{ at, normal geom.Vec }

func arc(steps int) (outline []rim) {
	for i := range steps + 1 {
		sin, cos := engine.SinCos(180 * float64(i) / float64(steps))
		outline = append(outline, rim{geom.V(sin, cos, 0).Scale(0.5), geom.V(sin, cos, 0)})
	}
	return outline
}

func side(top float64, normal geom.Vec) []rim {
	return []rim{{geom.V(top, 0.5, 0), normal}, {geom.V(0.5, -0.5, 0), normal}}
}

func lid(y, facing float64) []rim {
	normal := geom.Up.Scale(facing)
	return []rim{{geom.V((1-facing)/4, y, 0), normal}, {geom.V((1+facing)/4, y, 0), normal}}
}

const latheSides = 20

func lathe(outlines ...[]rim) *Model {
	mesh := &draw.Mesh{}
	for _, outline := range outlines {
		sheet(mesh, latheSides+1, len(outline), func(column, row int) draw.Vertex {
			r, out := outline[row], geom.Heading(360*float64(column)/latheSides)
			return draw.Vertex{
				Position: geom.Up.Scale(r.at.Y).Along(out, r.at.X).Narrow(), Normal: geom.Up.Scale(r.normal.Y).Along(out, r.normal.X).Narrow(),
				UV: [2]float32{float32(column) / latheSides, float32(row) / float32(len(outline)-1)}, Color: draw.White,
			}
		})
	}
	return single(mesh)
}

// sheet adds a grid whose columns run right, and whose rows run down, as seen from its front.
func sheet(mesh *draw.Mesh, columns, rows int, vertex func(column, row int) draw.Vertex) {
	for row := range rows {
		for column := range columns {
			if here, above := uint16(len(mesh.Vertices)), uint16(len(mesh.Vertices)-columns); row > 0 && column > 0 {
				mesh.Indices = append(mesh.Indices, above-1, here-1, here, above-1, here, above)
			}
			mesh.Vertices = append(mesh.Vertices, vertex(column, row))
		}
	}
}

// Dome is a sphere of radius 1 that is seen from inside, coloured by the sine of each height.
func Dome(colour func(height float64) draw.Color) *draw.Mesh {
	const rows = 36
	mesh, outline := &draw.Mesh{}, arc(rows)
	sheet(mesh, latheSides+1, rows+1, func(column, row int) draw.Vertex {
		n := outline[row].normal
		return draw.Vertex{
			Position: geom.Up.Scale(n.Y).Along(geom.Heading(-360*float64(column)/latheSides), n.X).Narrow(),
			UV:       [2]float32{float32(column) / latheSides, 0.001 + 0.998*float32(row)/rows}, Color: colour(n.Y),
		}
	})
	return mesh
}

// MaxTerrain is the most heights that a terrain has on a side. A larger picture is sampled.
const MaxTerrain = 255

// Terrain raises a picture's brightness into ground of some size, from y = 0 up, about the origin.
func Terrain(heights *image.NRGBA, size geom.Vec, colour func(height float64) draw.Color) *Model {
	w, h := heights.Rect.Dx(), heights.Rect.Dy()
	columns, rows := min(max(2, w), MaxTerrain), min(max(2, h), MaxTerrain)
	point := func(column, row int) geom.Vec {
		column, row = min(max(0, column), columns-1), min(max(0, row), rows-1)
		c := heights.NRGBAAt(column*(w-1)/(columns-1), row*(h-1)/(rows-1))
		return geom.V(float64(column)/float64(columns-1)-0.5, float64(int(c.R)+int(c.G)+int(c.B))/(3*255), float64(row)/float64(rows-1)-0.5)
	}
	mesh := &draw.Mesh{}
	sheet(mesh, columns, rows, func(column, row int) draw.Vertex {
		at := point(column, row)
		east, south := point(column+1, row).Sub(point(column-1, row)), point(column, row+1).Sub(point(column, row-1))
		return draw.Vertex{
			Position: at.Times(size).Narrow(), Normal: south.Times(size).Cross(east.Times(size)).Norm().Narrow(),
			UV: [2]float32{float32(at.X + 0.5), float32(at.Z + 0.5)}, Color: colour(at.Y),
		}
	})
	return single(mesh)
}

// Tiled gives a model whose pictures repeat so many times each way.
func (m *Model) Tiled(across, down float64) *Model {
	var meshes []*draw.Mesh
	for _, piece := range m.Pieces {
		mesh := &draw.Mesh{Indices: piece.Mesh.Indices}
		for _, v := range piece.Mesh.Vertices {
			v.UV = [2]float32{v.UV[0] * float32(across), v.UV[1] * float32(down)}
			mesh.Vertices = append(mesh.Vertices, v)
		}
		meshes = append(meshes, mesh)
	}
	return single(meshes...)
}
