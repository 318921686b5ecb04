package network

import (
	"math"
	"slices"

	"github.com/faceband/faceband/internal/kernel"
	"github.com/faceband/faceband/internal/onnx"
)

func (c *compiler) unary(x *value, f func(float32) float32) *value {
	layout := layoutLike(x.shape, x)
	w := newWalk(layout, x.view)
	return c.emit(layout, func(out []float32, in [][]float32) {
		w.each(func(to, from, _ int) {
			for range w.length {
				out[to] = f(in[0][from])
				to, from = to+w.step[0], from+w.step[1]
			}
		})
	}, x)
}

// operation combines two runs of a walk into a third. The common ones have loops of their own, which spares a call for each value.
type operation func(out, a, b []float32, to, i, j int, w *walk)

func pairwise(f func(a, b float32) float32) operation {
	return func(out, a, b []float32, to, i, j int, w *walk) {
		for range w.length {
			out[to] = f(a[i], b[j])
			to, i, j = to+w.step[0], i+w.step[1], j+w.step[2]
		}
	}
}

func weightedSum(ofA, ofB float32) operation {
	return func(out, a, b []float32, to, i, j int, w *walk) {
		for n, step := w.length, w.step; n > 0; n, to, i, j = n-1, to+step[0], i+step[1], j+step[2] {
			out[to] = ofA*a[i] + ofB*b[j]
		}
	}
}

func times(out, a, b []float32, to, i, j int, w *walk) {
	for n, step := w.length, w.step; n > 0; n, to, i, j = n-1, to+step[0], i+step[1], j+step[2] {
		out[to] = a[i] * b[j]
	}
}

func (c *compiler) binary(a, b *value, combine operation) *value {
	layout := layoutLike(commonShape(a.shape, b.shape), a, b)
	w := newWalk(layout, a.broadcast(layout.shape), b.broadcast(layout.shape))
	return c.emit(layout, func(out []float32, in [][]float32) {
		w.each(func(to, i, j int) { combine(out, in[0], in[1], to, i, j, w) })
	}, a, b)
}

// commonShape is what two shapes broadcast to, if they do.
func commonShape(a, b []int) []int {
	if len(a) < len(b) {
		a, b = b, a
	}
	shape := slices.Clone(a)
	for axis, side := range b {
		if at := len(a) - len(b) + axis; shape[at] == 1 {
			shape[at] = side
		}
	}
	return shape
}

func function(f func(float64) float64) func(*node) *value {
	return func(n *node) *value {
		return n.unary(n.in(0), func(x float32) float32 { return float32(f(float64(x))) })
	}
}

func arithmetic(combine operation) func(*node) *value {
	return func(n *node) *value {
		result := n.in(0)
		for i := 1; i < len(n.Inputs); i++ {
			result = n.binary(result, n.in(i), combine)
		}
		return result
	}
}

func add(n *node) *value {
	for i := 0; i < 2 && len(n.Inputs) == 2; i++ {
		if v := n.lazy(i).pending; v != nil && v.residual == nil && v.slope == nil && slices.Equal(v.shape, n.lazy(1-i).shape) {
			v.residual = n.in(1 - i)
			return v.value()
		}
	}
	return arithmetic(weightedSum(1, 1))(n)
}

func divide(n *node) *value {
	a := n.in(0)
	if a.whole {
		return n.binary(a, n.in(1), pairwise(func(a, b float32) float32 { return float32(math.Trunc(float64(a) / float64(b))) }))
	}
	return n.binary(a, n.in(1), pairwise(func(a, b float32) float32 { return a / b }))
}

// rectify compiles Relu, LeakyRelu and PRelu, which differ in the slope below zero.
func rectify(n *node) *value {
	slope := n.constant(nil, []float32{0})
	switch n.Op {
	case "LeakyRelu":
		slope = n.constant(nil, []float32{n.float("alpha", 0.01)})
	case "PRelu":
		slope = n.in(1)
	}
	if v := n.lazy(0).pending; v != nil && v.slope == nil && slope.isConstant() {
		if spread := slope.broadcast(v.shape); spread.strides[2] == 0 && spread.strides[3] == 0 {
			v.slope = kernel.Floats(len(v.bias))
			for c := range v.shape[1] {
				v.slope[c] = slope.buffer.constant[spread.offset+c*spread.strides[1]]
			}
			return v.value()
		}
	}
	return n.binary(n.in(0), slope, pairwise(func(x, slope float32) float32 { return max(x, 0) + slope*min(x, 0) }))
}

func batchNormalise(n *node) *value {
	shape := n.lazy(0).shape
	require(len(shape) >= 2 && n.int("training_mode", 0) == 0, "export the network for inference, with a batch and a channel axis")
	channels, epsilon := shape[1], n.float("epsilon", 1e-5)
	scale, shift := slices.Clone(n.channelWeights(1, channels)), slices.Clone(n.channelWeights(2, channels))
	means, variances := n.channelWeights(3, channels), n.channelWeights(4, channels)
	for c := range channels {
		scale[c] /= float32(math.Sqrt(float64(variances[c] + epsilon)))
		shift[c] -= means[c] * scale[c]
	}
	if v := n.lazy(0).pending; v != nil && v.residual == nil && v.slope == nil {
		for c := range channels {
			v.scale[c], v.bias[c] = v.scale[c]*scale[c], v.bias[c]*scale[c]+shift[c]
		}
		return v.value()
	}
	perChannel := append([]int{channels}, slices.Repeat([]int{1}, len(shape)-2)...)
	scaled := n.binary(n.in(0), n.constant(perChannel, scale), times)
	return n.binary(scaled, n.constant(perChannel, shift), weightedSum(1, 1))
}

func clip(n *node) *value {
	low, high := n.scalar("min", 1, -math.MaxFloat32), n.scalar("max", 2, math.MaxFloat32)
	return n.unary(n.in(0), func(x float32) float32 { return min(high, max(low, x)) })
}

func hardSigmoid(n *node) *value {
	alpha, beta := n.float("alpha", 0.2), n.float("beta", 0.5)
	return n.unary(n.in(0), func(x float32) float32 { return min(1, max(0, alpha*x+beta)) })
}

func hardSwish(n *node) *value {
	return n.unary(n.in(0), func(x float32) float32 {
		switch {
		case x <= -3:
			return 0
		case x >= 3:
			return x
		}
		return x * (x/6 + 0.5)
	})
}

// cast keeps float32 precision whichever float type is asked for.
func cast(n *node) *value {
	x, to := n.in(0), onnx.DataType(n.int("to", 0))
	whole := to == onnx.Int32 || to == onnx.Int64
	require(whole || to == onnx.Float32 || to == onnx.Float16 || to == onnx.Float64, "a cast to ONNX element type %d is not supported", to)
	if whole && !x.whole {
		x = function(math.Trunc)(n)
	}
	return &value{view: x.view, buffer: x.buffer, whole: whole}
}
