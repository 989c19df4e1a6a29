package fromssa

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
)

// operandsIn returns a call's arguments, after what it calls unless that is known and has captured nothing.
func operandsIn(call *ssa.CallCommon) []ssa.Value {
	switch call.Value.(type) {
	case *ssa.Builtin, *ssa.Function:
		return call.Args
	}
	return append([]ssa.Value{call.Value}, call.Args...)
}

func (b *body) operandsOf(call *ssa.CallCommon) []value { return b.getAll(operandsIn(call)) }

func (b *body) call(call *ssa.CallCommon, operands []value) value {
	switch callee := call.Value.(type) {
	case *ssa.Builtin:
		return b.builtin(callee.Name(), call, operands)
	case *ssa.Function:
		if b.sortSlice(callee, call, operands) {
			return nil
		}
		return b.callStatic(callee, operands)
	case *ssa.MakeClosure:
		return b.callClosure(callee.Fn.(*ssa.Function), operands[0][0], operands[1:])
	}
	return b.dispatch(call.Value.Type(), call.Method, operands)
}

// callStatic calls a known function. If that has captured variables, the first argument points to them.
func (b *body) callStatic(fn *ssa.Function, args []value) value {
	if results, ok := b.callModel(fn, args); ok {
		return results
	}
	marks, order := b.marksOf(fn), b.order
	if marks.Inactive != nil {
		order = 0
	} else if marks.Rule != nil && order > 0 {
		return b.applyRule(fn, args)
	}
	return b.callAt(order, fn, args)
}

func (b *body) callAt(order int, fn *ssa.Function, args []value) value {
	call, callable := b.nativeCall(fn)
	fault := b.refused[fn]
	if !b.hasBody(fn) {
		call.conduct = b.conductOf(fn)
		call.why = "a derivative cannot follow the call of " + fn.String()
		if !callable {
			panic(refusal("the call of " + fn.String()))
		}
	} else if habits := b.habitsOf(fn); callable && (habits&usesFloats == 0 || order == 0 && habits&leavesFloats == 0) {
		call.conduct = golang.ConductQuiet
		if habits&writes != 0 {
			call.conduct = golang.ConductWrites
		}
	} else if fault == nil {
		return funcs.CallFunc(b, b.function(fn, order), slices.Concat(args...)...)
	} else if !callable {
		panic(fault)
	} else {
		call.conduct, call.why, call.at = golang.ConductOpaque, fault.Message, fault.Loc
	}
	if order == 0 && (call.conduct == golang.ConductOpaque || call.conduct == golang.ConductParses) {
		call.conduct = golang.ConductWrites
	}
	return b.native(call, args)
}

// A native call stays Go.
type native struct {
	conduct         golang.Conduct
	params, results []types.Type
	text            func(args []string) string
	// why says what keeps a derivative from following the call, and at may be where in the callee that is.
	why string
	at  mlir.Location
}

// arguments returns the Go for the arguments of a call.
func arguments(signature *types.Signature, args []string) string {
	if signature.Variadic() {
		return "(" + strings.Join(args, ", ") + "...)"
	}
	return "(" + strings.Join(args, ", ") + ")"
}

// nameOf returns the Go for a function that is no method, or "".
func (im *importer) nameOf(fn *ssa.Function) string {
	object := declared(fn)
	if object == nil || fn.Signature.Recv() != nil || !im.Nameable(fn.Signature) {
		return ""
	}
	name := im.qualified(object)
	if name == "" || len(fn.TypeArgs()) == 0 {
		return name
	} else if slices.ContainsFunc(fn.TypeArgs(), func(t types.Type) bool { return !im.Nameable(t) }) {
		return ""
	}
	return name + "[" + im.spellAll(fn.TypeArgs()) + "]"
}

// nativeCall describes a call of fn, and reports whether the generated file can make it.
func (im *importer) nativeCall(fn *ssa.Function) (call native, ok bool) {
	call = native{params: paramTypes(fn), results: partsOf(fn.Signature.Results())}
	if receiver := fn.Signature.Recv(); receiver != nil {
		call.text = func(args []string) string {
			return args[0] + "." + fn.Object().Name() + arguments(fn.Signature, args[1:])
		}
		return call, declared(fn) != nil && im.visible(fn.Object()) && im.Nameable(receiver.Type()) && im.Nameable(fn.Signature)
	}
	name := im.nameOf(fn)
	call.text = func(args []string) string { return name + arguments(fn.Signature, args) }
	return call, name != ""
}

func (b *body) native(call native, args []value) (results value) {
	var operands value
	var texts, names, returned []string
	for i, t := range call.params {
		operands, texts = append(operands, b.pack(t, args[i])), append(texts, b.FromIR(t, fmt.Sprint("$", i)))
		if call.conduct == golang.ConductWrites || call.conduct >= golang.ConductOpaque {
			b.mayBeFilled(t)
		}
	}
	var resultTypes []mlir.Type
	var spellings []string
	for i, t := range call.results {
		b.comesFromOutside(t)
		resultTypes, names = append(resultTypes, b.boundary(t)), append(names, fmt.Sprint("gomlirResult", i))
		spellings, returned = append(spellings, golang.Spell(b.boundary(t))), append(returned, b.ToIR(t, names[i]))
	}
	text := call.text(texts)
	if len(call.results) == 1 {
		text = b.ToIR(call.results[0], text)
	} else if !slices.Equal(names, returned) {
		text = fmt.Sprintf("func() (%s) {\n%s := %s\nreturn %s\n}()",
			strings.Join(spellings, ", "), strings.Join(names, ", "), text, strings.Join(returned, ", "))
	}
	op := golang.Call(b, resultTypes, operands, call.conduct, text)
	if call.conduct == golang.ConductOpaque || call.conduct == golang.ConductParses {
		op.SetWhy(call.why)
	}
	if call.at != (mlir.Location{}) {
		op.Op().SetLoc(b.Context().CallSiteLoc(call.at, b.Loc))
	}
	for i, t := range call.results {
		results = append(results, b.unpack(t, op.Outputs()[i])...)
	}
	return results
}

// habits are what a function may do.
type habits uint8

const (
	// usesFloats is for any value from which floats may be reached.
	usesFloats habits = 1 << iota
	// writes is for memory that the function has not just made.
	writes
	// leavesFloats is for floats that it writes there, and references to floats that it writes there or returns.
	leavesFloats
)

// habitsOf returns those of a function and of all that it may call.
func (im *importer) habitsOf(fn *ssa.Function) habits {
	all, known := im.habits[fn]
	if known {
		return all
	}
	seen := map[*ssa.Function]bool{fn: true}
	for work := []*ssa.Function{fn}; len(work) > 0; work = work[1:] {
		all |= im.survey(work[0])
		for _, callee := range im.mentions[work[0]] {
			if !seen[callee] {
				seen[callee], work = true, append(work, callee)
			}
		}
	}
	for _, t := range partsOf(fn.Signature.Results()) {
		if slices.ContainsFunc(im.leaves(t), func(leaf mlir.Type) bool { return golang.RefDef.Accepts(leaf) }) && im.HasFloats(t) {
			all |= leavesFloats
		}
	}
	im.habits[fn] = all
	return all
}

// survey returns the habits of a function's own code, and notes the functions that it mentions.
func (im *importer) survey(fn *ssa.Function) habits {
	own, known := im.ownHabits[fn]
	if known {
		return own
	}
	if slices.ContainsFunc(append(paramTypes(fn), partsOf(fn.Signature.Results())...), im.HasFloats) {
		own = usesFloats
	}
	if !im.hasBody(fn) {
		own |= map[golang.Conduct]habits{golang.ConductWrites: writes, golang.ConductOpaque: writes | leavesFloats}[im.conductOf(fn)]
		im.ownHabits[fn] = own
		return own
	}
	for _, block := range fn.Blocks {
		for _, instruction := range block.Instrs {
			own |= im.habitsIn(instruction)
			for _, operand := range instruction.Operands(nil) {
				switch v := (*operand).(type) {
				case nil, *ssa.Builtin:
				case *ssa.Function:
					im.mentions[fn] = append(im.mentions[fn], v)
				default:
					if im.HasFloats(v.Type()) {
						own |= usesFloats
					}
				}
			}
		}
	}
	im.ownHabits[fn] = own
	return own
}

func (im *importer) habitsIn(instruction ssa.Instruction) habits {
	write := func(to ssa.Value) habits {
		if isFresh(to) {
			return 0
		} else if im.HasFloats(to.Type()) {
			return writes | leavesFloats
		}
		return writes
	}
	switch in := instruction.(type) {
	case *ssa.Store:
		return write(in.Addr)
	case *ssa.MapUpdate:
		return write(in.Map)
	case *ssa.Go, *ssa.Send, *ssa.Select:
		return writes
	case *ssa.UnOp:
		if is[*types.Chan](in.X.Type()) { // another goroutine may have written anything
			return writes
		}
	case ssa.CallInstruction:
		call := in.Common()
		if builtin, ok := call.Value.(*ssa.Builtin); ok && slices.Contains([]string{"append", "copy", "clear", "delete"}, builtin.Name()) {
			return write(call.Args[0])
		} else if !ok && call.StaticCallee() == nil {
			return usesFloats | writes | leavesFloats
		}
	}
	return 0
}

// isFresh reports whether v surely refers to memory that its own function has made.
func isFresh(v ssa.Value) bool {
	switch rootOf(v).(type) {
	case *ssa.Alloc, *ssa.MakeSlice, *ssa.MakeMap:
		return true
	}
	return false
}

// rootOf returns the reference that v refers to a part of, or else v.
func rootOf(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.FieldAddr:
		return rootOf(v.X)
	case *ssa.IndexAddr:
		return rootOf(v.X)
	case *ssa.Slice:
		return rootOf(v.X)
	}
	return v
}
