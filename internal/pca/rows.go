package pca

import (
	"context"
	"fmt"
	"sync"

	"github.com/faceband/faceband/internal/cache"
	"github.com/faceband/faceband/internal/kernel"
	"github.com/faceband/faceband/work"
)

// chunkBytes is the most levels that are in memory at once. More rows than that lie in a scratch file.
const chunkBytes = 128 << 20

// Rows holds long rows of 8-bit levels, such as textures.
type Rows struct {
	count, length int
	chunk         []uint8
	file          *cache.Scratch // nil if the chunk holds every row

	mutex   sync.Mutex
	sums    []uint32
	squares uint64
}

// NewRows makes room for count rows, each of which must be Set once. Call Discard afterwards.
func NewRows(count, length int) (*Rows, error) { return newRows(count, length, chunkBytes) }

func newRows(count, length, inMemory int) (*Rows, error) {
	held := max(1, inMemory/length)
	if count > held && held > 2*rowBlock {
		held -= held % (2 * rowBlock)
	}
	r := &Rows{count: count, length: length, chunk: make([]uint8, min(count, held)*length), sums: make([]uint32, length)}
	if count <= held {
		return r, nil
	}
	file, err := cache.NewScratch()
	r.file = &file
	return r, err
}

// Discard frees the scratch file.
func (r *Rows) Discard() {
	if r.file != nil {
		r.file.Discard()
	}
}

// Set may be called from several goroutines.
func (r *Rows) Set(i int, row []uint8) error {
	if r.file == nil {
		copy(r.chunk[i*r.length:], row)
	} else if _, err := r.file.WriteAt(row, int64(i)*int64(r.length)); err != nil {
		return fmt.Errorf("the textures need %d MB of scratch space; free some, or set FACEBAND_CACHE to a folder that has it: %w", r.count*r.length>>20+1, err)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.squares += kernel.Moments(r.sums, row)
	return nil
}

// moments gives each column's mean, and the sum of their variances.
func (r *Rows) moments() (mean []float32, variance float64) {
	// Whole parts are kept apart, so that rows which do not differ give exactly zero.
	n, whole, remainders := uint64(r.count), r.squares, uint64(0)
	mean = make([]float32, r.length)
	for c, sum := range r.sums {
		square := uint64(sum) * uint64(sum)
		mean[c], whole, remainders = float32(float64(sum)/float64(n)), whole-square/n, remainders+square%n
	}
	return mean, (float64(whole) - float64(remainders)/float64(n)) / float64(n-1)
}

// each hands over the rows in order, a chunk at a time, with the number of the chunk's first.
func (r *Rows) each(ctx context.Context, pool work.Pool, visit func(first int, levels []uint8) error) error {
	const piece = 4 << 20
	for first, held := 0, len(r.chunk)/r.length; first < r.count; first += held {
		levels := r.chunk[:min(held, r.count-first)*r.length]
		if r.file != nil {
			if err := pool.Each(ctx, "", (len(levels)+piece-1)/piece, func(k int) error {
				_, err := r.file.ReadAt(levels[k*piece:min(len(levels), (k+1)*piece)], int64(first)*int64(r.length)+int64(k*piece))
				return err
			}); err != nil {
				return err
			}
		}
		if err := visit(first, levels); err != nil {
			return err
		}
	}
	return nil
}
