package main

// bloomCell is the side, in pixels, of one sample of the halo.
const bloomCell = 4

// bloom spreads the brightest parts of the picture, so that lines read as neon.
func (c *canvas) bloom() {
	w, h := c.pixels.Rect.Dx()/bloomCell, c.pixels.Rect.Dy()/bloomCell
	halo, spare := c.highlights(w, h), make([]int32, w*h*3)
	for range 2 {
		blur(spare, halo, h, w, w*3, 3)
		blur(halo, spare, w, h, 3, w*3)
	}
	row := make([]int32, w*3)
	for y := range h * bloomCell {
		above, below, down := between(y, h)
		for i := range row {
			row[i] = halo[above*w*3+i]*(bloomCell-down) + halo[below*w*3+i]*down
		}
		line := c.pixels.Pix[y*c.pixels.Stride:]
		for x := range w * bloomCell {
			left, right, across := between(x, w)
			for k := range 3 {
				light := (row[left*3+k]*(bloomCell-across) + row[right*3+k]*across) >> 8
				base := int32(line[x*4+k])
				line[x*4+k] = uint8(base + light*(255-base)>>8)
			}
		}
	}
}

// highlights sums each cell's bright pixels.
func (c *canvas) highlights(w, h int) []int32 {
	const threshold = 127
	sums := make([]int32, w*h*3)
	for y := range h * bloomCell {
		line, cells := c.pixels.Pix[y*c.pixels.Stride:], sums[y/bloomCell*w*3:]
		for x := range w * bloomCell {
			p := line[x*4 : x*4+3]
			if excess := int32(max(p[0], p[1], p[2])) - threshold; excess > 0 {
				for k, v := range p {
					cells[x/bloomCell*3+k] += int32(v) * excess * excess >> 14
				}
			}
		}
	}
	return sums
}

// between gives the two cells around a pixel and the weight of the second.
func between(pixel, cells int) (first, second int, weight int32) {
	pixel = max(pixel-bloomCell/2, 0)
	return pixel / bloomCell, min(pixel/bloomCell+1, cells-1), int32(pixel % bloomCell)
}

// blur averages along one axis of a three-channel grid.
func blur(dst, src []int32, lines, length, lineStep, step int) {
	const radius = 3
	for line := range lines {
		for k := range 3 {
			start, sum := line*lineStep+k, int32(0)
			for i := -radius; i < radius; i++ {
				sum += src[start+max(i, 0)*step]
			}
			for i := range length {
				sum += src[start+min(i+radius, length-1)*step]
				dst[start+i*step] = sum / (2*radius + 1)
				sum -= src[start+max(i-radius, 0)*step]
			}
		}
	}
}
