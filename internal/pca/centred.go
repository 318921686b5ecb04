package pca

import (
	"context"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/faceband/faceband/internal/kernel"
	"github.com/faceband/faceband/work"
)

const columnBlock, rowBlock, depthBlock = 512, 192, 256

// centred is rows minus their column means. It is widened to float32 a block at a time. Each block of a product has one writer.
type centred struct {
	*Rows
	pool work.Pool
	mean []float32
}

// wide is a few rows as long as the data's, cut into blocks of columnBlock columns.
type wide struct {
	blocks [][]float32
	rows   int
}

var packeds = sync.Pool{New: func() any { return new(kernel.Packed) }}

// mixRows returns basis'X.
func (x centred) mixRows(ctx context.Context, basis *mat.Dense) (wide, error) {
	n, width := basis.Dims()
	axes, left := wide{make([][]float32, (x.length+columnBlock-1)/columnBlock), width}, transposed(basis)
	return axes, x.each(ctx, x.pool, true, func(first int, levels []uint8) error {
		return x.pool.Blocks(ctx, x.length, columnBlock, func(from, to int) {
			packed, block := packeds.Get().(*kernel.Packed), &axes.blocks[from/columnBlock]
			defer packeds.Put(packed)
			if *block == nil {
				*block = kernel.Floats(width * columnBlock)
			}
			for row, rows := 0, len(levels)/x.length; row < rows; row += depthBlock {
				packed.Resize(min(depthBlock, rows-row), to-from)
				for k := range packed.Depth {
					kernel.Widen(packed.Panels[k*kernel.Lanes:], packed.Depth*kernel.Lanes, levels[(row+k)*x.length:][from:to], x.mean[from:])
				}
				kernel.MulAdd(*block, columnBlock, left[first+row:], n, width, packed)
			}
		})
	})
}

// project returns X axes'.
func (x centred) project(ctx context.Context, axes wide) (*mat.Dense, error) {
	right, image := make([]kernel.Packed, (x.length+depthBlock-1)/depthBlock), mat.NewDense(x.count, axes.rows, nil)
	if err := x.pool.Blocks(ctx, x.length, depthBlock, func(from, to int) {
		right[from/depthBlock].PackColumns(axes.blocks[from/columnBlock][from%columnBlock:], columnBlock, to-from, axes.rows)
	}); err != nil {
		return nil, err
	}
	return image, x.each(ctx, x.pool, false, func(first int, levels []uint8) error {
		return x.pool.Blocks(ctx, len(levels)/x.length, rowBlock, func(from, to int) {
			stride := kernel.Padded(axes.rows)
			block, sums := kernel.Floats((to-from)*depthBlock), kernel.Floats((to-from)*stride)
			for i := range right {
				for r := range to - from {
					kernel.Widen(block[r*depthBlock:], kernel.Lanes, levels[(from+r)*x.length+i*depthBlock:][:right[i].Depth], x.mean[i*depthBlock:])
				}
				kernel.MulAdd(sums, stride, block, depthBlock, to-from, &right[i])
			}
			for r := range to - from {
				for j, sum := range sums[r*stride:][:axes.rows] {
					image.Set(first+from+r, j, float64(sum))
				}
			}
		})
	})
}

// mixed returns the rows of mix'w.
func (x centred) mixed(ctx context.Context, w wide, mix *mat.Dense) ([][]float32, error) {
	_, count := mix.Dims()
	stride, left := kernel.Padded(x.length), transposed(mix)
	values, rows := kernel.Floats(count*stride), make([][]float32, count)
	for j := range rows {
		rows[j] = values[j*stride:][:x.length]
	}
	return rows, x.pool.Blocks(ctx, x.length, columnBlock, func(from, to int) {
		packed := packeds.Get().(*kernel.Packed)
		defer packeds.Put(packed)
		packed.Resize(w.rows, to-from)
		for k := range w.rows {
			packed.SetRow(k, w.blocks[from/columnBlock][k*columnBlock:])
		}
		kernel.MulAdd(values[from:], stride, left, w.rows, count, packed)
	})
}
