package stimulus

import (
	"iter"
	"slices"
	"sync"

	"github.com/faceband/faceband/face"
	"github.com/faceband/faceband/landmark"
	"github.com/faceband/faceband/photo"
)

// Average adds up faces in one shape. Sums are whole numbers, so the order in which faces come changes nothing.
type Average struct {
	frame Frame
	warp  *face.Smooth
	sharp bool

	mutex   sync.Mutex
	count   uint32
	colour  bool
	sums    []uint32 // of red, green and blue, times alpha in 255ths once any face has one
	weights []uint32 // the sum of alpha; nil while all faces are opaque
	detail  [detailBands][]uint32
}

const (
	// MaxAveraged keeps the sums within 32 bits.
	MaxAveraged = 60_000
	detailBands = 4
	detailUnit  = 64
)

// NewAverage takes the mean shape. With sharp, fine detail gets back the contrast that it has in single faces.
func (f Frame) NewAverage(shape landmark.Set, sharp bool) *Average {
	return &Average{frame: f, warp: face.NewSmooth(shape, f.Width, f.Height), sharp: sharp, sums: make([]uint32, 3*f.Width*f.Height)}
}

// finest is the scale of the first band of detail.
func (a *Average) finest() float64 { return max(0.6, landmark.Size(a.warp.Shape)/300) }

// bands yields the differences between ever wider blurs, an octave apart.
func (a *Average) bands(luma photo.Plane) iter.Seq2[int, photo.Plane] {
	return func(yield func(int, photo.Plane) bool) {
		for k := range detailBands {
			coarser := luma.Blurred(a.finest() * float64(int(1)<<k))
			for i, value := range coarser.Values {
				luma.Values[i] -= value
			}
			if !yield(k, luma) {
				return
			}
			luma = coarser
		}
	}
}

// Add may be called from several goroutines.
func (a *Average) Add(p Placed) {
	warped := a.frame.warped(a.warp, p)
	if a.sharp {
		for k, band := range a.bands(warped.Luma()) {
			a.addDetail(k, band)
		}
	}
	rgb := warped.WithChannels(3).Pix
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if warped.Alpha != nil && a.weights == nil {
		a.weights = slices.Repeat([]uint32{255 * a.count}, len(warped.Alpha))
		for i := range a.sums {
			a.sums[i] *= 255
		}
	}
	if a.count, a.colour = a.count+1, a.colour || warped.Channels == 3; a.weights == nil {
		sums := a.sums[:len(rgb)]
		for i, level := range rgb {
			sums[i] += uint32(level)
		}
		return
	}
	for i := range a.weights {
		alpha := uint32(255)
		if warped.Alpha != nil {
			alpha = uint32(warped.Alpha[i])
		}
		for c := 3 * i; c < 3*i+3; c++ {
			a.sums[c] += alpha * uint32(rgb[c])
		}
		a.weights[i] += alpha
	}
}

func (a *Average) addDetail(k int, band photo.Plane) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.detail[k] == nil {
		a.detail[k] = make([]uint32, len(band.Values))
	}
	for i, value := range band.Values {
		a.detail[k][i] += uint32(detailUnit*max(value, -value) + 0.5)
	}
}

// Result needs at least one face. What is transparent in a face has no part in the colour there.
func (a *Average) Result() Made {
	out, levels := photo.New(a.warp.Width, a.warp.Height, 3), make([]float32, len(a.sums))
	luma := photo.NewPlane(out.Width, out.Height)
	for i, sum := range a.sums {
		weight := a.count
		if a.weights != nil {
			weight = max(1, a.weights[i/3])
		}
		levels[i] = float32(float64(sum) / float64(weight))
		luma.Values[i/3] += levels[i] * [3]float32{0.299, 0.587, 0.114}[i%3]
	}
	for _, weight := range a.weights {
		out.Alpha = append(out.Alpha, uint8((weight+a.count/2)/a.count))
	}
	if a.sharp {
		a.sharpen(levels, luma)
	}
	if out.Pix = (photo.Plane{Values: levels}).Levels(); !a.colour {
		out = out.WithChannels(1)
	}
	return Made{face.Face{Image: out, Points: a.warp.Shape}, photo.Clipped(levels, 3)}
}

// sharpen scales each band, place by place, to the mean strength that it has in the single faces.
func (a *Average) sharpen(levels []float32, luma photo.Plane) {
	const strongest, floor = 5, 0.05
	for k, band := range a.bands(luma) {
		own, wanted, around := photo.NewPlane(band.Width, band.Height), photo.NewPlane(band.Width, band.Height), 3*a.finest()*float64(int(1)<<k)
		for i, value := range band.Values {
			own.Values[i], wanted.Values[i] = max(value, -value), float32(a.detail[k][i])/float32(detailUnit*a.count)
		}
		own, wanted = own.Blurred(around), wanted.Blurred(around)
		for i, value := range band.Values {
			extra := value * (min(strongest, (wanted.Values[i]+floor)/(own.Values[i]+floor)) - 1)
			levels[3*i], levels[3*i+1], levels[3*i+2] = levels[3*i]+extra, levels[3*i+1]+extra, levels[3*i+2]+extra
		}
	}
}
