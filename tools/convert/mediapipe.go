package main

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/faceband/faceband/internal/onnx"
)

// named gives a name to a tensor of a TensorFlow Lite graph.
type named struct {
	name   string
	tensor int
}

func detector(name string) func([]byte) map[string][]byte {
	return func(data []byte) map[string][]byte {
		m := readLite(data)
		graph := m.cut([]named{{"input", m.inputs[0]}}, []named{{"reg", m.outputs[0]}, {"cls", m.outputs[1]}})
		return map[string][]byte{"detect/models/" + name + ".onnx": graph}
	}
}

func segmenter(data []byte) map[string][]byte {
	m := readLite(data)
	graph := m.cut([]named{{"input", m.inputs[0]}}, []named{{"person", m.outputs[0]}})
	return map[string][]byte{"cutout/models/person.onnx": graph}
}

// attentionMesh cuts the network at its custom operators, which package detect carries out.
func attentionMesh(data []byte) map[string][]byte {
	type region struct {
		From   int   `json:"from"`
		To     int   `json:"to"`
		Points []int `json:"points"`
	}
	m := readLite(data)
	var regions []region
	for _, op := range m.operators {
		if op.customName == "Landmarks2TransformMatrix" {
			options := flexWholeNumbers(op.customOptions)
			regions = append(regions, region{options["left_rotation_idx"][0], options["right_rotation_idx"][0], options["subset_idxs"]})
		}
	}
	return map[string][]byte{
		"detect/models/trunk.onnx": m.cut([]named{{"input", m.inputs[0]}}, []named{{"mesh", 186}, {"flag", m.outputs[6]}, {"feat", 35}}),
		"detect/models/heads.onnx": m.cut([]named{{"lips_in", 199}, {"left_in", 200}, {"right_in", 201}},
			[]named{{"lips", 684}, {"left_eye", 687}, {"left_iris", 690}, {"right_eye", 693}, {"right_iris", 696}}),
		"detect/models/regions.json": append(must(json.Marshal(regions)), '\n'),
	}
}

// translation turns operators into ONNX nodes, whose images are (1, channels, height, width).
type translation struct {
	*builder
	*liteModel
	names map[int]string
}

// cut writes the part of the graph between the inputs and the outputs.
func (m *liteModel) cut(inputs, outputs []named) []byte {
	t, needed := translation{newBuilder(), m, map[int]string{}}, map[int]bool{}
	ports := func(ends []named) (ports []onnx.Port) {
		for _, end := range ends {
			shape := m.shapes[end.tensor]
			if len(shape) == 4 {
				shape = []int{shape[0], shape[3], shape[1], shape[2]}
			}
			t.names[end.tensor], needed[end.tensor] = end.name, true
			ports = append(ports, port(end.name, shape...))
		}
		return ports
	}
	t.Inputs, t.Outputs = ports(inputs), ports(outputs)
	var kept []liteOperator
	for _, op := range slices.Backward(m.operators) {
		if needed[op.outputs[0]] && !slices.ContainsFunc(inputs, func(n named) bool { return n.tensor == op.outputs[0] }) {
			kept = append(kept, op)
			for _, input := range op.inputs {
				needed[input] = true
			}
		}
	}
	for _, op := range slices.Backward(kept) {
		t.translate(op)
	}
	return t.Encode()
}

func (t translation) name(tensor int) string {
	if name, ok := t.names[tensor]; ok {
		return name
	}
	return fmt.Sprint("t", tensor)
}

func (t translation) translate(op liteOperator) {
	x, y := t.name(op.inputs[0]), t.name(op.outputs[0])
	switch op.code {
	case opConvolve, opDepthwise:
		t.convolve(op)
	case opMaxPool:
		t.node("MaxPool", y, []string{x}, t.window(op, op.options.int(4), op.options.int(3))...)
	case opAdd:
		t.node("Add", y, []string{x, t.name(op.inputs[1])})
	case opMultiply:
		t.node("Mul", y, []string{x, t.name(op.inputs[1])})
	case opAveragePool: // in these networks its window is always the whole picture
		t.node("GlobalAveragePool", y, []string{x})
	case opLogistic:
		t.node("Sigmoid", y, []string{x})
	case opHardSwish:
		t.Opset = 14 // the first that has it
		t.node("HardSwish", y, []string{x})
	case opCustom:
		t.double(op)
	case opRelu:
		t.node("Relu", y, []string{x})
	case opPRelu:
		slopes := t.constants[op.inputs[1]]
		t.node("PRelu", y, []string{x, t.halves(slopes, 1, len(slopes), 1, 1)})
	case opPad:
		p := t.constants[op.inputs[1]]
		t.node("Pad", y, []string{x, t.ints(int(p[0]), int(p[6]), int(p[2]), int(p[4]), int(p[1]), int(p[7]), int(p[3]), int(p[5]))})
	case opResize:
		transform := "asymmetric"
		if op.options.byte(2) != 0 {
			transform = "align_corners"
		} else if op.options.byte(3) != 0 {
			transform = "half_pixel"
		}
		t.node("Resize", y, []string{x, "", t.floats([]float32{1, 1, 2, 2}, 4)},
			onnx.Text("mode", "linear"), onnx.Text("coordinate_transformation_mode", transform))
	case opReshape:
		pixels := t.node("Transpose", y+"_pixels", []string{x}, onnx.Ints("perm", 0, 2, 3, 1))
		t.node("Reshape", y, []string{pixels, t.ints(t.shapes[op.outputs[0]]...)})
	case opConcatenate:
		t.node("Concat", y, []string{x, t.name(op.inputs[1])}, onnx.Int("axis", op.options.int(0)))
	default:
		panic(fmt.Sprint("TensorFlow Lite operator ", op.code))
	}
}

// double translates Convolution2DTransposeBias, with a window and a stride of 2 and one output channel.
// Each pixel then gives a square of four, so it is a pointwise convolution to four channels, which are interleaved.
func (t translation) double(op liteOperator) {
	in, y := t.shapes[op.inputs[0]], t.name(op.outputs[0])
	height, width, channels := in[1], in[2], in[3]
	weights := t.halves(t.constants[op.inputs[1]], 4, channels, 1, 1)
	biases := t.halves(slices.Repeat(t.constants[op.inputs[2]], 4), 4)
	corners := t.node("Conv", y+"_corners", []string{t.name(op.inputs[0]), weights, biases})
	squares := t.node("Reshape", y+"_squares", []string{corners, t.ints(2, 2, height, width)})
	pixels := t.node("Transpose", y+"_pixels", []string{squares}, onnx.Ints("perm", 2, 0, 3, 1))
	t.node("Reshape", y, []string{pixels, t.ints(1, 1, 2*height, 2*width)})
}

// window pads just enough to give the output its size, more after than before.
func (t translation) window(op liteOperator, height, width int) []onnx.Attribute {
	in, out, down, across := t.shapes[op.inputs[0]], t.shapes[op.outputs[0]], op.options.int(2), op.options.int(1)
	rows, columns := max(0, (out[1]-1)*down+height-in[1]), max(0, (out[2]-1)*across+width-in[2])
	return []onnx.Attribute{
		onnx.Ints("kernel_shape", height, width), onnx.Ints("strides", down, across),
		onnx.Ints("pads", rows/2, columns/2, rows-rows/2, columns-columns/2),
	}
}

// convolve moves the weights' last axis, their input channels, ahead of height and width.
func (t translation) convolve(op liteOperator) {
	weights, shape := t.constants[op.inputs[1]], t.shapes[op.inputs[1]]
	outputs, taps, inputs, groups := shape[0], shape[1]*shape[2], shape[3], 1
	moved := make([]float32, len(weights))
	for i, w := range weights {
		moved[(i/(taps*inputs)*inputs+i%inputs)*taps+i/inputs%taps] = w
	}
	if op.code == opDepthwise {
		outputs, inputs, groups = inputs, 1, inputs
	}
	operands := []string{t.name(op.inputs[0]), t.halves(moved, outputs, inputs, shape[1], shape[2]), t.halves(t.constants[op.inputs[2]], outputs)}
	t.node("Conv", t.name(op.outputs[0]), operands, append(t.window(op, shape[1], shape[2]), onnx.Int("group", groups))...)
}
