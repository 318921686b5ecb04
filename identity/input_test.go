package identity

import (
	"slices"
	"testing"

	"github.com/faceband/faceband/photo"
)

func TestTheTensorHasTheNetworksOrder(t *testing.T) {
	colour, grey := &photo.Image{Width: 2, Height: 1, Channels: 3, Pix: []uint8{10, 20, 30, 40, 50, 60}}, &photo.Image{Width: 2, Height: 1, Channels: 1, Pix: []uint8{10, 40}}
	for _, c := range []struct {
		crop  *photo.Image
		order string
		last  bool
		want  []float32
	}{
		{colour, "bgr", false, []float32{29, 59, 36, 96, 21, 111}},
		{colour, "bgr", true, []float32{29, 36, 21, 59, 96, 111}},
		{colour, "rgb", false, []float32{9, 39, 36, 96, 81, 171}},
		{colour, "rgb", true, []float32{9, 36, 81, 39, 96, 171}},
		{grey, "bgr", false, []float32{9, 39}},
		{grey, "rgb", true, []float32{9, 39}},
	} {
		n := &Network{width: 2, height: 1, channels: c.crop.Channels, channelsLast: c.last}
		n.Input = Input{Channels: c.order, Mean: []float64{1, 2, 3}, Scale: []float64{1, 2, 3}}
		if got := n.tensor(c.crop); !slices.Equal(got, c.want) {
			t.Errorf("%s, channels last %v: got %v, want %v", c.order, c.last, got, c.want)
		}
	}
}
