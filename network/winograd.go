package network

import (
	"slices"

	"github.com/faceband/faceband/internal/kernel"
)

// Winograd's F(2x2, 3x3) makes a tile of 2 x 2 outputs from 4 x 4 inputs with 16 products in place of 36
// (Lavin and Gray, 2016). The kernel transforms the inputs; these matrices, applied down and across, the rest.
var (
	winogradWeight = [4][3]float64{{1, 0, 0}, {0.5, 0.5, 0.5}, {0.5, -0.5, 0.5}, {0, 0, 1}}
	winogradOutput = [2][4]float32{{1, 1, 1, 0}, {0, 1, -1, -1}}

	// signs has the weights 1 and -1, for any panel.
	signs = slices.Concat(slices.Repeat([]float32{1}, kernel.Lanes), slices.Repeat([]float32{-1}, kernel.Lanes))
)

const (
	winogradProducts = 16
	bandTiles        = 48 // are transformed at a time, and stay in cache
)

// suitsWinograd needs enough channels to pay for the transforms, and enough pixels to pay for reading more weights.
// The most channels bound the scratch.
func (v *convolution) suitsWinograd() bool {
	const leastChannels, mostChannels, leastSide = 32, 4096, 7
	for _, s := range v.spans {
		if s.kernel != 3 || s.stride != 1 || s.dilation != 1 || s.out < leastSide {
			return false
		}
	}
	inputs, outputs := v.input.shape[1], v.shape[1]
	return v.groups == 1 && inputs%kernel.Lanes == 0 && min(inputs, outputs) >= leastChannels && max(inputs, outputs) <= mostChannels && !v.input.isConstant()
}

// winogradBand has the plans for some tiles: from the input into scratch, within scratch, and from there to the output.
type winogradBand struct {
	spread  kernel.Tiles
	product *kernel.Plan
	gather  []*kernel.Plan
}

func (v *convolution) winograd(c *compiler) *value {
	whole := *v // an odd side has half a tile more
	for d, s := range v.spans {
		whole.spans[d].after += s.out % 2
	}
	source, inputs, outputs := whole.padded(c), v.input.shape[1], kernel.Padded(v.shape[1])
	// An odd number of cache lines keeps the sixteen products out of each other's way.
	spreadStride, productStride := bandTiles*inputs+kernel.Lanes, bandTiles*outputs+kernel.Lanes
	bands, weights := v.winogradBands(c, source.strides[2], spreadStride, productStride), v.winogradWeights(c)

	operands := v.withResidual(c, source, c.scratch(winogradProducts*(spreadStride+productStride)))
	bias, slope := v.bias, v.slope
	return c.emit(panelView(v.shape), func(out []float32, in [][]float32) {
		spread, products := in[1][:winogradProducts*spreadStride], in[1][winogradProducts*spreadStride:]
		finish := kernel.Operands{In: products, Out: out, Columns: outputs, Weights: signs, Bias: bias, Slope: slope}
		if len(in) > 2 {
			finish.Residual = in[2]
		}
		for _, band := range bands {
			band.spread.Spread(spread, in[0])
			for p := range winogradProducts {
				band.product.Run(&kernel.Operands{
					In: spread[p*spreadStride:], Out: products[p*productStride:], Columns: outputs, Weights: weights.Panels[p*inputs*outputs:], PanelStride: inputs * kernel.Lanes,
				})
			}
			for _, plan := range band.gather {
				plan.Run(&finish)
			}
		}
	}, operands...)
}

// gatherTaps lists the products that one of a tile's four outputs adds or subtracts.
func gatherTaps(corner, productStride int) (taps []kernel.Tap) {
	for p := range winogradProducts {
		if sign := winogradOutput[corner/2][p/4] * winogradOutput[corner%2][p%4]; sign != 0 {
			taps = append(taps, kernel.Tap{In: int32(p * productStride), Weight: int32(slices.Index(signs, sign))})
		}
	}
	return taps
}

func (v *convolution) winogradBands(c *compiler, rowStride, spreadStride, productStride int) (bands []winogradBand) {
	height, width, inputs, outputs := v.shape[2], v.shape[3], v.input.shape[1], kernel.Padded(v.shape[1])
	across := (width + 1) / 2
	tiles := (height + 1) / 2 * across
	c.spend(16 * tiles)
	for first := 0; first < tiles; first += bandTiles {
		var spread, product []kernel.Row
		var gather [4][]kernel.Row
		for k := range min(bandTiles, tiles-first) {
			y, x := (first+k)/across*2, (first+k)%across*2
			spread = append(spread, kernel.Row{In: int32(y*rowStride + x*inputs), Out: int32(k * inputs)})
			product = append(product, kernel.Row{In: int32(k * inputs), Out: int32(k * outputs)})
			for corner := range gather {
				if y, x := y+corner/2, x+corner%2; y < height && x < width {
					gather[corner] = append(gather[corner], kernel.Row{In: int32(k * outputs), Out: int32((y*width + x) * outputs)})
				}
			}
		}
		band := winogradBand{
			spread:  kernel.Tiles{Rows: spread, Channels: inputs, RowStride: rowStride, OutStride: spreadStride},
			product: kernel.NewPlan(kernel.Product, product, []kernel.Tap{{}}, inputs),
		}
		for corner, rows := range gather {
			if rows != nil {
				band.gather = append(band.gather, kernel.NewPlan(kernel.Depthwise, rows, gatherTaps(corner, productStride), 1))
			}
		}
		bands = append(bands, band)
	}
	return bands
}

// winogradWeights lays the matrices of the products side by side.
func (v *convolution) winogradWeights(c *compiler) (packed kernel.Packed) {
	inputs, outputs := v.input.shape[1], v.shape[1]
	c.spend(winogradProducts * inputs * kernel.Padded(outputs))
	column := make([]float32, inputs)
	packed.Resize(inputs, winogradProducts*kernel.Padded(outputs))
	for p := range winogradProducts {
		var shares [9]float64
		for tap := range shares {
			shares[tap] = winogradWeight[p/4][tap/3] * winogradWeight[p%4][tap%3]
		}
		for output := range outputs {
			for input := range column {
				sum := 0.0
				for tap, weight := range (*[9]float32)(v.weights[9*(output*inputs+input):]) {
					sum += shares[tap] * float64(weight)
				}
				column[input] = float32(sum) * v.scale[output]
			}
			packed.SetColumn(p*kernel.Padded(outputs)+output, column)
		}
	}
	return packed
}
