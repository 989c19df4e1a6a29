package native

import (
	"strconv"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

// declareMain writes the Go that receives the arguments of a function, calls it and sends the results.
func (program *Program) declareMain(p *togo.Printer) {
	calls, symbols := "", mlir.NewSymbolTable(p.Module())
	for i, name := range program.names {
		fn, _ := mlir.As[mlir.Function](symbols.Lookup(name))
		p.At(fn, func() {
			params, results := fn.Signature()
			if own, returned := program.functions[i].Signature(); len(own) != len(params) || len(returned) != len(results) {
				p.Failf("lowering has changed how it is called")
			}
			calls += strconv.Quote(strconv.Itoa(i)) + ": " + declareCall(p, fn, program.functions[i]) + ",\n"
		})
	}
	p.Declare("", p.Sprintf("func main() {\n%s(map[string]func(*%s){\n%s})\n}", p.Support("serve"), p.Support("channel"), calls))
}

func declareCall(p *togo.Printer, fn, original mlir.Function) string {
	name, _ := mlir.SymbolNameOf(fn)
	goName := p.Global("call_" + name)
	p.Func("", func() func() {
		c := p.Local("c")
		p.Linef("func %s(%s *%s) {", goName, c, p.Support("channel"))
		return func() { writeCall(p, c, fn, original) }
	})
	return goName
}

func writeCall(p *togo.Printer, c string, fn, original mlir.Function) {
	params, results := fn.Signature()
	declared, _ := original.Signature()
	variable := func() togo.Expr { return togo.Expr{Text: p.Local("v")} }
	var args, returned []togo.Expr
	var sendBack []string
	for i, t := range params {
		arg := variable()
		switch buffer, isBuffer := t.(*mlir.MemRefType); {
		case isBuffer:
			p.Linef("%s := %s[%s](%s)", arg, p.Support("receiveBuffer"), buffer.Elem(), c)
			if mlir.AnyMemRef.Accepts(declared[i]) {
				sendBack = append(sendBack, p.Sprintf("%s(%s, %s)", p.Support("sendBuffer"), c, arg))
			}
			if buffer.Ranked() {
				arg = p.Join(t, p.MemRefParts(buffer, p.Ranked(arg, buffer.Rank())))
			}
		case llvm.PtrDef.Accepts(t):
			memory := variable()
			p.Linef("%s, %s := %s(%s)", arg, memory, p.Support("receivePointer"), c)
			sendBack = append(sendBack, p.Sprintf("%s.putText(string(%s))", c, memory))
		default:
			p.Linef("%s := %s[%s](%s)", arg, p.Support("receive"), t, c)
		}
		args = append(args, arg)
	}
	if f, ok := mlir.As[*llvm.FuncOp](fn); ok && f.FunctionType().Variadic() {
		args = append(args, togo.Expr{Text: "0"})
	}
	for range results {
		returned = append(returned, variable())
	}
	if len(returned) == 0 {
		p.Linef("%s(%s)", p.Symbol(fn), args)
	} else {
		p.Linef("%s := %s(%s)", returned, p.Symbol(fn), args)
	}
	if name, _ := mlir.SymbolNameOf(fn); name == "main" {
		p.Linef("%s()", p.Support("runExitHandlers"))
	}
	for i, t := range results {
		helper := "send"
		if buffer, ok := t.(*mlir.MemRefType); ok {
			helper = "sendBuffer"
			if buffer.Ranked() {
				returned[i] = p.UnrankedOf(buffer.Elem(), p.MemRefOf(buffer, p.Split(t, returned[i])))
			}
		}
		p.Linef("%s(%s, %s)", p.Support(helper), c, returned[i])
	}
	for _, statement := range sendBack {
		p.Linef("%s", statement)
	}
}
