package main

import (
	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/faceband/faceband/internal/onnx"
)

// record is a FlatBuffers table. Field numbers are those of TensorFlow Lite's schema.fbs.
type record struct{ flatbuffers.Table }

func slot(field int) flatbuffers.VOffsetT { return flatbuffers.VOffsetT(4 + 2*field) }

func (r record) int(field int) int  { return int(r.GetInt32Slot(slot(field), 0)) }
func (r record) byte(field int) int { return int(r.GetInt8Slot(slot(field), 0)) }

func (r record) at(position flatbuffers.UOffsetT) record {
	return record{flatbuffers.Table{Bytes: r.Bytes, Pos: r.Indirect(position)}}
}

func (r record) child(field int) record {
	if offset := flatbuffers.UOffsetT(r.Offset(slot(field))); offset != 0 {
		return r.at(r.Pos + offset)
	}
	return record{}
}

func (r record) bytes(field int) []byte {
	if offset := flatbuffers.UOffsetT(r.Offset(slot(field))); offset != 0 {
		return r.ByteVector(r.Pos + offset)
	}
	return nil
}

// vector reads a list of four-byte items.
func vector[T any](r record, field int, read func(flatbuffers.UOffsetT) T) (items []T) {
	if offset := flatbuffers.UOffsetT(r.Offset(slot(field))); offset != 0 {
		for i := range r.VectorLen(offset) {
			items = append(items, read(r.Vector(offset)+flatbuffers.UOffsetT(4*i)))
		}
	}
	return items
}

func (r record) children(field int) []record { return vector(r, field, r.at) }

func (r record) ints(field int) []int {
	return vector(r, field, func(at flatbuffers.UOffsetT) int { return int(r.GetInt32(at)) })
}

// The BuiltinOperator codes in MediaPipe's networks.
const (
	opAdd         = 0
	opAveragePool = 1
	opConcatenate = 2
	opConvolve    = 3
	opDepthwise   = 4
	opDequantise  = 6
	opLogistic    = 14
	opMaxPool     = 17
	opMultiply    = 18
	opRelu        = 19
	opReshape     = 22
	opResize      = 23
	opCustom      = 32
	opPad         = 34
	opPRelu       = 54
	opHardSwish   = 117
)

type liteOperator struct {
	code            int
	customName      string
	inputs, outputs []int
	options         record
	customOptions   []byte
}

// liteModel is a TensorFlow Lite graph. Images are (1, height, width, channels).
type liteModel struct {
	shapes          [][]int
	constants       map[int][]float32
	operators       []liteOperator
	inputs, outputs []int
}

func readLite(data []byte) *liteModel {
	root := record{flatbuffers.Table{Bytes: data}}.at(0)
	codes, graph, buffers := root.children(1), root.children(2)[0], root.children(4)
	m := &liteModel{constants: map[int][]float32{}, inputs: graph.ints(1), outputs: graph.ints(2)}
	for i, tensor := range graph.children(0) {
		m.shapes = append(m.shapes, tensor.ints(0))
		if raw := buffers[tensor.int(2)].bytes(0); len(raw) > 0 {
			kind := []onnx.DataType{onnx.Float32, onnx.Float16, onnx.Int32}[tensor.byte(1)]
			m.constants[i] = must((&onnx.Tensor{Type: kind, Shape: m.shapes[i], Data: raw}).Floats())
		}
	}
	for _, o := range graph.children(3) {
		code := codes[o.int(0)]
		op := liteOperator{max(code.byte(0), code.int(3)), string(code.bytes(1)), o.ints(1), o.ints(2), o.child(4), o.bytes(5)}
		if op.code == opDequantise {
			m.constants[op.outputs[0]] = m.constants[op.inputs[0]]
		} else {
			m.operators = append(m.operators, op)
		}
	}
	return m
}
