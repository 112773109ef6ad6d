package render

/*
// raylib-go wraps only some of rlgl, and its meshes have no room for bones on GLES2.
#cgo LDFLAGS: -Wl,--unresolved-symbols=ignore-in-object-files
#include <stdbool.h>
unsigned int rlLoadVertexBuffer(const void *data, int size, bool dynamic);
unsigned int rlLoadVertexBufferElement(const void *data, int size, bool dynamic);
void rlUpdateVertexBuffer(unsigned int buffer, const void *data, int size, int offset);
void rlSetVertexAttribute(unsigned int index, int count, int type, bool normalized, int stride, int offset);
void rlSetUniform(int location, const void *value, int type, int count);
void rlDrawVertexArrayElements(int offset, int count, const void *buffer);
void glGetIntegerv(unsigned int name, int *value);
*/
import "C"

import (
	"sync"
	"unsafe"

	rl "github.com/gen2brain/raylib-go/raylib"

	"upright/runtime/draw"
)

const (
	glUnsignedByte = 0x1401
	glFloat        = 0x1406
	vertexSize     = int(unsafe.Sizeof(draw.Vertex{}))
)

// attribute is where the shader finds one field of a draw.Vertex.
type attribute struct {
	name        string
	count, kind int
	normalized  bool
	offset      uintptr
}

var attributes = [...]attribute{
	{"position", 3, glFloat, false, unsafe.Offsetof(draw.Vertex{}.Position)},
	{"normal", 3, glFloat, false, unsafe.Offsetof(draw.Vertex{}.Normal)},
	{"uv", 2, glFloat, false, unsafe.Offsetof(draw.Vertex{}.UV)},
	{"color", 4, glUnsignedByte, true, unsafe.Offsetof(draw.Vertex{}.Color)},
	{"boneIds", 4, glUnsignedByte, false, unsafe.Offsetof(draw.Vertex{}.Bones)},
	{"boneWeights", 4, glUnsignedByte, true, unsafe.Offsetof(draw.Vertex{}.Weights)},
}

// buffers is a mesh on the graphics card.
type buffers struct {
	vertices, indices uint32
	unused            int
}

func upload(m *draw.Mesh, changes bool) *buffers {
	return &buffers{
		vertices: uint32(C.rlLoadVertexBuffer(unsafe.Pointer(&m.Vertices[0]), C.int(len(m.Vertices)*vertexSize), C.bool(changes))),
		indices:  uint32(C.rlLoadVertexBufferElement(unsafe.Pointer(&m.Indices[0]), C.int(2*len(m.Indices)), false)),
	}
}

func (b *buffers) replace(vertices []draw.Vertex) {
	C.rlUpdateVertexBuffer(C.uint(b.vertices), unsafe.Pointer(&vertices[0]), C.int(len(vertices)*vertexSize), 0)
}

func (b *buffers) free() {
	rl.UnloadVertexBuffer(b.vertices)
	rl.UnloadVertexBuffer(b.indices)
}

// draw binds afresh each time, since GLES2 may have no vertex arrays to remember it.
func (b *buffers) draw(locations *[len(attributes)]uint32, first, count int) {
	rl.EnableVertexBuffer(b.vertices)
	for i, a := range attributes {
		C.rlSetVertexAttribute(C.uint(locations[i]), C.int(a.count), C.int(a.kind), C.bool(a.normalized), C.int(vertexSize), C.int(a.offset))
	}
	rl.EnableVertexBufferElement(b.indices)
	C.rlDrawVertexArrayElements(C.int(first), C.int(count), nil)
}

// setVectors fills a uniform array of vec4.
func setVectors[T [4]float32 | draw.Transform](location int32, values []T) {
	const vec4Size = 16
	C.rlSetUniform(C.int(location), unsafe.Pointer(&values[0]), C.int(rl.ShaderUniformVec4), C.int(len(values)*int(unsafe.Sizeof(values[0]))/vec4Size))
}

// largestTexture is the most pixels that the card takes on a side.
var largestTexture = sync.OnceValue(func() int {
	const maxTextureSize, leastOnGLES2 = 0x0d33, 64
	var side C.int
	C.glGetIntegerv(maxTextureSize, &side)
	if side < leastOnGLES2 {
		return draw.MaxSide // it did not answer
	}
	return int(side)
})
