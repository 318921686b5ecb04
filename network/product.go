package network

import (
	"slices"

	"github.com/faceband/faceband/internal/kernel"
)

func matMul(n *node) *value { return n.timesWeights(n.in(0), false) }

func gemm(n *node) *value {
	a := n.in(0)
	require(len(a.shape) == 2, "its first input has the shape %v, and must be a matrix", a.shape)
	if n.int("transA", 0) != 0 {
		a = a.with(a.permuted([]int{1, 0}))
	}
	product, alpha, beta := n.timesWeights(a, n.int("transB", 0) != 0), n.float("alpha", 1), n.float("beta", 1)
	if !n.has(2) {
		return n.unary(product, func(x float32) float32 { return alpha * x })
	}
	return n.binary(product, n.in(2), weightedSum(alpha, beta))
}

// timesWeights multiplies the last axis of a by the node's second input, a constant matrix.
func (n *node) timesWeights(a *value, transposed bool) *value {
	weights, sides := n.weights(1)
	require(len(sides) == 2 && len(a.shape) > 0 && len(weights) > 0, "only products with a constant matrix are supported")
	depth, columns, last := sides[0], sides[1], len(a.shape)-1
	if transposed {
		depth, columns = columns, depth
	}
	require(a.shape[last] == depth, "its input has %d values where its weights expect %d", a.shape[last], depth)
	stride := kernel.Padded(columns)
	n.spend(depth * stride)
	packed := new(kernel.Packed)
	if transposed {
		packed.PackColumns(weights, depth, depth, columns)
	} else {
		packed.Resize(depth, columns)
		for k := range depth {
			packed.SetRow(k, weights[k*columns:])
		}
	}
	rows := size(a.shape[:last])
	wide := n.emit(plainView(slices.Concat(a.shape[:last], []int{stride})), func(out []float32, in [][]float32) {
		clear(out)
		kernel.MulAdd(out, stride, in[0], depth, rows, packed)
	}, n.plain(a))
	return wide.with(wide.window(last, 0, columns, 1))
}
