package detect

import (
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"sync"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/faceband/faceband/geometry"
)

// The mesh's own confidence is near 1 on an upside-down face, a covered one and many a blob, but its hidden layers
// tell these apart. Logistic regressions on those layers read the signs at almost no cost. tools/fits has fitted them.
var (
	trunkLayers = []string{"t141"}                                 // the last of 6 x 6 cells
	headLayers  = []string{"t603", "t605", "t607", "t609", "t611"} // each head's last with 128 channels

	// signWeights has, for each sign, a weight for each activation and then an intercept.
	signWeights = sync.OnceValue(func() []float32 {
		data := must(modelFiles.ReadFile("models/signs.f32"))
		weights := make([]float32, len(data)/4)
		must(binary.Decode(data, binary.LittleEndian, weights))
		return weights
	})
)

// signs are the log odds of what may be amiss with a fit.
type signs struct {
	// Astray is for points that lie on no face, or on one the wrong way round.
	Astray      float32
	MouthHidden float32
	EyesHidden  float32
	// Misaligned is for a face whose lower half is shifted against the upper.
	Misaligned float32
}

// hiddenLayers returns the activations of the latest fit.
func (s *scratch) hiddenLayers() [][]float32 {
	ofTrunk, ofHeads := s.outputs[trunk()], s.outputs[heads()]
	return slices.Concat(ofTrunk[len(ofTrunk)-len(trunkLayers):], ofHeads[len(ofHeads)-len(headLayers):])
}

func readSigns(layers [][]float32) signs {
	var read signs
	weights := signWeights()
	for _, sign := range []*float32{&read.Astray, &read.MouthHidden, &read.EyesHidden, &read.Misaligned} {
		for _, layer := range layers {
			*sign += blas32.Implementation().Sdot(len(layer), layer, 1, weights, 1)
			weights = weights[len(layer):]
		}
		*sign += weights[0]
		weights = weights[1:]
	}
	return read
}

// verdict says whether a mesh lies on a face, the right way round. Even a sure one may have hidden parts.
type verdict int

const (
	wrong verdict = iota
	doubtful
	sound
	// sure needs no look for a better fit.
	sure
)

const (
	leastConfidence = 0.5
	sureConfidence  = 0.9
	// The sign Astray decides the verdict.
	sureBelow  = -5
	soundBelow = -2.5
	wrongFrom  = 0
	// The other signs are believed from these log odds.
	hiddenFrom     = 1
	misalignedFrom = 0
	// farEyeAllowance is taken off the sign EyesHidden where the head is turned, since the nose then hides some of an eye.
	farEyeAllowance = 3
	// mostOutside is how far the chin or a cheek may lie outside the photo, in heights of the face.
	mostOutside = 0.06
)

func (m *mesh) verdict() verdict {
	switch {
	case m.Confidence < leastConfidence || m.Signs.Astray >= wrongFrom:
		return wrong
	case m.Signs.Astray >= soundBelow:
		return doubtful
	case m.Signs.Astray >= sureBelow:
		return sound
	}
	return sure
}

// doubts says in plain words why the points may be off, in a photo of a size.
func (m *mesh) doubts(size image.Point) []string {
	var doubts []string
	if part := m.cutOff(size); part != "" {
		doubts = append(doubts, part+" is cut off by the edge of the photo, so the points there are guesses")
	} else {
		doubts = m.Signs.hiddenParts()
	}
	switch {
	case m.Confidence < sureConfidence:
		doubts = append(doubts, fmt.Sprintf("the points are doubtful (confidence %.2f)", m.Confidence))
	case m.verdict() == doubtful && doubts == nil:
		doubts = append(doubts, "the points are doubtful, since what lies under them does not look quite like a face")
	}
	return doubts
}

// covered reports whether a part seems hidden, in a face that is otherwise whole.
func (s signs) covered() bool {
	return s.Misaligned < misalignedFrom && max(s.MouthHidden, s.EyesHidden) >= hiddenFrom
}

func (s signs) hiddenParts() []string {
	if s.Misaligned >= misalignedFrom {
		return []string{"the upper and lower halves of the face seem misaligned, as in a composite, so the points cannot fit both"}
	}
	var doubts []string
	if s.MouthHidden >= hiddenFrom {
		doubts = append(doubts, "the mouth seems to be covered or missing, so the points there are guesses")
	}
	if s.EyesHidden >= hiddenFrom {
		doubts = append(doubts, "an eye or both seem to be covered or missing, so the points there are guesses")
	}
	return doubts
}

// cutOff names the part of the face that lies farthest outside the photo, if one lies well outside.
// The top of the forehead does not count, since close portraits often lack it.
func (m *mesh) cutOff(size image.Point) string {
	parts := []struct {
		name   string
		points []int
	}{
		{name: "the chin", points: []int{chin, 176, 400}},
		{name: "a side of the face", points: []int{234, 454, 132, 361}},
		{name: "the top of the face", points: []int{105, 334}}, // the brows
	}
	name, farthest := "", mostOutside*m.point(chin).Distance(m.point(forehead))
	for _, part := range parts {
		for _, i := range part.points {
			distance := outside(m.point(i), size)
			if distance > farthest {
				name, farthest = part.name, distance
			}
		}
	}
	return name
}

// outside is how far a point lies beyond the nearest edge of a photo. It is negative inside.
func outside(p geometry.Point, size image.Point) float64 {
	return max(-p.X, -p.Y, p.X-float64(size.X-1), p.Y-float64(size.Y-1))
}
