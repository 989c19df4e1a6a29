package buffers

import (
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
)

// A junction stands between the indirect calls of one type and the functions that they may call, which keeps the graphs linear.
type junction struct {
	first *funcs.CallIndirectOp
	// args and results are no values of the program.
	args, results []*mlir.Value
}

func placeholders(n int) []*mlir.Value {
	values := make([]*mlir.Value, n)
	for i := range values {
		values[i] = new(mlir.Value)
	}
	return values
}

func signatureOf(call *funcs.CallIndirectOp) *mlir.FunctionType {
	return call.Callee().Type().(*mlir.FunctionType)
}

func (f *flows) addIndirect(call *funcs.CallIndirectOp) {
	t := signatureOf(call)
	if f.indirect[t] == nil {
		f.indirect[t] = &junction{call, placeholders(len(t.Inputs())), placeholders(len(t.Results()))}
	}
	j := f.indirect[t]
	for i, arg := range call.Op().Operands()[1:] {
		f.toCallers[j.args[i]] = append(f.toCallers[j.args[i]], arg)
	}
	for i, result := range call.Op().Results() {
		f.toReturns[result] = append(f.toReturns[result], j.results[i])
	}
}

// junctionTo returns nil if no indirect call may be of fn.
func (f *flows) junctionTo(fn *funcs.FuncOp) *junction {
	if !f.named[fn.Op()] {
		return nil
	}
	return f.indirect[fn.FunctionType()]
}
