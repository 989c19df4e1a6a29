package convention

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/internal/cabi"
	"github.com/gomlir/gomlir/mlir"
)

func (r *request) answerWhole(d *autodiff.Derivative) *answer {
	outputs := slices.Concat(r.results(), r.derivatives())
	return &answer{outputs: outputs, build: func(b *builder) {
		fill(b, d.Func, append(r.arguments(b), build(b, r.seeds)...), outputs)
	}}
}

// results lists the function's result and its shadows, as far as the derivative gives them.
func (r *request) results() (outputs []*output) {
	_, results := r.fn.Signature()
	for i, t := range results {
		if r.Results[i].Needed() {
			outputs = append(outputs, &output{typ: t, wanted: !r.has(noReturn)})
		}
		if r.Results[i].HasShadow() {
			outputs = append(outputs, r.lanesOf(t)...)
		}
	}
	if cabi.Pointee(r.fn, 0, cabi.StructReturn) != nil {
		outputs = append(outputs, r.memoryOf(0)...)
	}
	return outputs
}

// derivatives lists those by the active arguments.
func (r *request) derivatives() (outputs []*output) {
	params, _ := r.fn.Signature()
	for i, t := range params {
		if r.Args[i].HasAdjoint() {
			outputs = append(outputs, r.lanesOf(t)...)
		} else if cabi.Pointee(r.fn, i, cabi.ByValue) != nil {
			outputs = append(outputs, r.memoryOf(i)...)
		}
	}
	return outputs
}

func (r *request) lanesOf(t mlir.Type) (outputs []*output) {
	for range r.Width {
		outputs = append(outputs, &output{typ: t, wanted: true})
	}
	return outputs
}

func (r *request) memoryOf(param int) (outputs []*output) {
	for _, in := range r.inputs {
		if in.of == param && in.memory != nil {
			in.memory.inMemory = true
			outputs = append(outputs, in.memory)
		}
	}
	return outputs
}

func (r *request) arguments(b *builder) (args []*mlir.Value) {
	for _, in := range r.inputs {
		if in.memory == nil {
			args = append(args, in.operand(b.Builder))
		} else {
			args = append(args, nil)
		}
	}
	// The operands have been read by now, so the result may take their place.
	for i, in := range r.inputs {
		if in.memory != nil {
			args[i] = in.memory.address(b.Builder)
			r.layout.Clear(b.Builder, in.memory.typ, args[i])
		}
	}
	return args
}

func build(b *builder, operands []operand) (values []*mlir.Value) {
	for _, operand := range operands {
		values = append(values, operand(b.Builder))
	}
	return values
}

// fill calls a function whose results are those of the outputs that are not in memory.
func fill(b *builder, fn *mlir.Op, args []*mlir.Value, outputs []*output) {
	var returned []*output
	for _, o := range outputs {
		if !o.inMemory {
			returned = append(returned, o)
		}
	}
	for i, v := range b.call(fn, args, len(returned)) {
		returned[i].value = v
	}
}
