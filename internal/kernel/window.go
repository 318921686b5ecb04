package kernel

// neighbours is the number of pixels in a row that share their loads.
const neighbours = 4

// windowRow is what the assembly reads: one row of an image.
type windowRow struct {
	in, out, weights, bias *float32
	width, columns         int
	first, last            bool // of the image
}

// Depthwise3x3 is a quicker form of the commonest Depthwise plans, which are its twin: a window of 3 x 3 at every pixel of an image
// that lies pixel by pixel, with zeros around it. Tap t has the weights from t*Columns on. Where it returns false, run those plans.
func Depthwise3x3(o *Operands, height, width int) bool {
	if active.window == nil || width < neighbours || o.Bias == nil || o.Residual != nil || o.Slope != nil {
		return false
	}
	length := width * o.Columns
	if o.Columns <= 0 || o.Columns%Lanes != 0 || min(len(o.In), len(o.Out)) < height*length || len(o.Weights) < 9*o.Columns || len(o.Bias) < o.Columns {
		panic("kernel: operands are too short for the image")
	}
	row := &windowRow{weights: &o.Weights[0], bias: &o.Bias[0], width: width, columns: o.Columns}
	for y := range height {
		row.in, row.out, row.first, row.last = &o.In[y*length], &o.Out[y*length], y == 0, y == height-1
		active.window(row)
	}
	return true
}
