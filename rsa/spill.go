package rsa

import (
	"context"
	"fmt"
	"io"
	"unsafe"

	"github.com/faceband/faceband/internal/kernel"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/work"
)

// Scratch is a file that holds what would not fit in memory.
type Scratch interface {
	io.ReaderAt
	io.WriterAt
}

// Spill correlates rows that are too long to keep, such as a network's activations, one layer at a time.
// On file each layer is cut into stretches, and a stretch has all photos' values together.
type Spill struct {
	file            Scratch
	photos, stretch int
	lengths         []int
	starts          []int64
}

// NewSpill has room for layers of the given lengths. It takes 4 bytes on file for each value.
func NewSpill(file Scratch, photos int, lengths []int) *Spill {
	const valuesAtOnce, page = 3 << 20, 4096 // a write that covers whole pages is the quickest
	s := &Spill{file: file, photos: photos, lengths: lengths, stretch: 4096, starts: []int64{0}}
	for s.stretch > 512 && s.stretch*photos > valuesAtOnce {
		s.stretch /= 2
	}
	for layer, length := range lengths {
		s.starts = append(s.starts, (s.starts[layer]+4*int64(photos)*int64(length)+page-1)/page*page)
	}
	return s
}

func bytesOf(values []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 4*len(values))
}

func (s *Spill) offset(layer, first, photo int) int64 {
	return s.starts[layer] + 4*(int64(first)*int64(s.photos)+int64(photo)*int64(min(s.stretch, s.lengths[layer]-first)))
}

// Put stores a photo's layers, and overwrites them. Goroutines may call it at once.
func (s *Spill) Put(photo int, layers [][]float32) error {
	for layer, row := range layers {
		standardise(row, row)
		for first := 0; first < len(row); first += s.stretch {
			if _, err := s.file.WriteAt(bytesOf(row[first:min(len(row), first+s.stretch)]), s.offset(layer, first, photo)); err != nil {
				return option.Errorf("cannot keep %d MB of activations in scratch; choose fewer with {layers}, "+
					"or set FACEBAND_CACHE to a larger disk: %w", s.starts[len(layers)]>>20, err)
			}
		}
	}
	return nil
}

// Correlate is the package's Correlate for one layer of some photos that were Put.
func (s *Spill) Correlate(ctx context.Context, pool work.Pool, layer int, photos []int, names []string) (Pairs, error) {
	// An odd number of cache lines keeps the rows out of each other's way.
	n, stride := len(photos), (kernel.Padded(min(s.stretch, s.lengths[layer]))/kernel.Lanes|1)*kernel.Lanes
	p, rows := Pairs{names, make([]float32, Count(n))}, kernel.Floats(n*stride)
	for first := 0; first < s.lengths[layer]; first += s.stretch {
		length, blocks := min(s.stretch, s.lengths[layer]-first), (n+columnBlock-1)/columnBlock
		if err := pool.Each(ctx, "", n, func(i int) error {
			if _, err := s.file.ReadAt(bytesOf(rows[i*stride:][:length]), s.offset(layer, first, photos[i])); err != nil {
				return fmt.Errorf("cannot read the scratch file: %w", err)
			}
			return nil
		}); err != nil {
			return p, err
		}
		if err := pool.Each(ctx, "", blocks, func(k int) error { // the longest first
			p.addProducts(rows, stride, length, (blocks-1-k)*columnBlock)
			return nil
		}); err != nil {
			return p, err
		}
	}
	return p.clamped(), nil
}
