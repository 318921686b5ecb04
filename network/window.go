package network

import (
	"github.com/faceband/faceband/internal/kernel"
)

// span is how a window slides along one axis of an image.
type span struct {
	in, out, kernel, stride, dilation int
	before, after                     int // padding
}

// threeAround is a window of 3 at every position of a side.
func threeAround(side int) span {
	return span{in: side, out: side, kernel: 3, stride: 1, dilation: 1, before: 1, after: 1}
}

// at is the input position of tap k for output position i; it may lie in the padding.
func (s span) at(i, k int) int { return i*s.stride - s.before + k*s.dilation }

// inside gives the taps of output position i that lie in the input, as a half-open range.
func (s span) inside(i int) (first, end int) {
	for first < s.kernel && s.at(i, first) < 0 {
		first++
	}
	for end = first; end < s.kernel && s.at(i, end) < s.in; {
		end++
	}
	return first, end
}

// maxWindow bounds a window's side, its stride and its padding.
const maxWindow = 1024

// spans reads the window of a convolution or pooling node: down, then across.
func (n *node) spans(shape, window []int) (spans [2]span) {
	require(isImage(shape), "it needs one image as (1, channels, height, width), not %v", shape)
	strides, dilations, pads := n.ints("strides", 1, 1), n.ints("dilations", 1, 1), n.ints("pads", 0, 0, 0, 0)
	require(len(window) == 2 && len(strides) == 2 && len(dilations) == 2 && len(pads) == 4, "only two-dimensional windows are supported")
	for d := range spans {
		s := span{in: shape[2+d], kernel: window[d], stride: strides[d], dilation: dilations[d], before: pads[d], after: pads[2+d]}
		require(min(s.kernel, s.stride, s.dilation) > 0 && min(s.before, s.after) >= 0 &&
			max(s.kernel, s.stride, s.dilation, s.before, s.after) <= maxWindow, "its window, strides or padding are out of range")
		reach := (s.kernel-1)*s.dilation + 1
		switch mode := n.text("auto_pad", "NOTSET"); mode {
		case "SAME_UPPER", "SAME_LOWER":
			padding := max(0, (s.in-1)/s.stride*s.stride+reach-s.in)
			if s.before = padding / 2; mode == "SAME_LOWER" {
				s.before = padding - padding/2
			}
			s.after = padding - s.before
		case "VALID":
			s.before, s.after = 0, 0
		}
		room := s.in + s.before + s.after - reach
		require(room >= 0, "its window is larger than its %d x %d input", shape[3], shape[2])
		s.out = room/s.stride + 1
		if n.int("ceil_mode", 0) != 0 && room%s.stride != 0 && s.at(s.out, 0) < s.in {
			s.out++
		}
		spans[d] = s
	}
	return spans
}

func outputShape(channels int, spans [2]span) []int {
	shape := []int{1, channels, spans[0].out, spans[1].out}
	checkShape([]int{kernel.Padded(channels), spans[0].out, spans[1].out}, maxActivation)
	return shape
}

// windowClass is the output pixels whose windows have the same taps inside the input. A row starts at the first of those.
type windowClass struct {
	top, bottom, left, right int
	rows                     []kernel.Row
}

// windowClasses lets a window slide over an input that has no border of zeros. The strides are those of a pixel.
func (c *compiler) windowClasses(spans [2]span, inStride, outStride int) (classes []*windowClass) {
	down, across, known := spans[0], spans[1], map[[4]int]*windowClass{}
	c.spend(2 * down.out * across.out)
	for y := range down.out {
		top, bottom := down.inside(y)
		for x := range across.out {
			left, right := across.inside(x)
			require(top < bottom && left < right, "a window lies wholly in the padding")
			class := known[[4]int{top, bottom, left, right}]
			if class == nil {
				c.spend(2 * (bottom - top) * (right - left))
				class = &windowClass{top: top, bottom: bottom, left: left, right: right}
				known[[4]int{top, bottom, left, right}], classes = class, append(classes, class)
			}
			first := down.at(y, top)*across.in + across.at(x, left)
			class.rows = append(class.rows, kernel.Row{In: int32(first * inStride), Out: int32((y*across.out + x) * outStride)})
		}
	}
	return classes
}

// taps has one for every so many taps of a row. weightStride is that between two taps' weights.
func (w *windowClass) taps(spans [2]span, every, inStride, weightStride int) (taps []kernel.Tap) {
	down, across := spans[0], spans[1]
	for j := w.top; j < w.bottom; j++ {
		for i := w.left; i < w.right; i += every {
			pixel := (j-w.top)*down.dilation*across.in + (i-w.left)*across.dilation
			taps = append(taps, kernel.Tap{In: int32(pixel * inStride), Weight: int32((j*across.kernel + i) * weightStride)})
		}
	}
	return taps
}

// channelPlans slides a window over each channel by itself. Both sides are in panels.
func (c *compiler) channelPlans(op kernel.Op, channels int, spans [2]span) (plans []*kernel.Plan) {
	stride := kernel.Padded(channels)
	for _, class := range c.windowClasses(spans, stride, stride) {
		plans = append(plans, kernel.NewPlan(op, class.rows, class.taps(spans, 1, stride, stride), 1))
	}
	return plans
}
