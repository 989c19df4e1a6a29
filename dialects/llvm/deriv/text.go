package deriv

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A std::string of libstdc++ starts with a pointer to its characters, which may lie further on in the string itself.
// Its functions are inactive, but those that are not inlined change that pointer, and its shadow must follow.
const (
	stringMember      = "_ZNSt7__cxx1112basic_string"
	constStringMember = "_ZNKSt7__cxx1112basic_string"
	localCharacters   = 16

	// asText gives back its argument as a pointer to memory without derivatives, and disowned stands for a free that a library has done.
	asText   = "as_text"
	disowned = "disowned"
)

// stringRule returns the rule for the calls that followStrings adds, or nil.
func (t *target) stringRule(name string) autodiff.Rule {
	switch {
	case strings.HasPrefix(name, helperPrefix+asText):
		return autodiff.Global{Symbol: t.symbols.Lookup(name), Inactive: true, Exposure: autodiff.Private}
	case strings.HasPrefix(name, helperPrefix+disowned):
		return autodiff.Free{Shadow: func(s *autodiff.Sweep, _ *mlir.Op, shadow *mlir.Value, spared []*mlir.Value) {
			release := t.declare("_ZdlPv", llvm.NewFuncType(t.ctx, t.packed(nil), []mlir.Type{t.ptr}, false))
			t.releaseShadow(s, (*llvm.FuncOp)(release), []*mlir.Value{shadow}, shadow, spared)
		}}
	}
	return nil
}

func (t *target) asText(b *mlir.Builder, ptr *mlir.Value) *mlir.Value {
	return t.callInlined(b, asText, t.ptr, []*mlir.Value{ptr}, func(_ *mlir.Builder, args []*mlir.Value) *mlir.Value { return args[0] })
}

// makeText has all uses of a pointer go through asText.
func (t *target) makeText(b *mlir.Builder, ptr *mlir.Value) {
	text := t.asText(b, ptr)
	ptr.ReplaceUses(text)
	text.Op().SetOperand(0, ptr)
}

// followStrings surrounds a call of a library with loads and stores that show what it does to the pointers of strings.
func (t *target) followStrings(b *mlir.Builder, op *mlir.Op, name string) {
	if _, ok := libraryRule(name).(autodiff.Inactive); !ok {
		return
	}
	made, changed := t.stringsOf(op, name)
	if result, ok := mlir.ArgAttrs(op, 0).Get("llvm.sret").(mlir.Type); ok && made == nil {
		clearBytes(b, op.Operand(0), i64(b, t.sizeOf(result))) // so that nothing of what was there stays in the shadow
	}
	before := make([]*mlir.Value, len(changed))
	for i, text := range changed {
		before[i] = llvm.Load(b, t.ptr, text)
	}
	b.Point = mlir.After(op)
	if ofString := strings.HasPrefix(name, stringMember) || strings.HasPrefix(name, constStringMember); ofString && !op.Unused() {
		if result := op.Result(0); result.Type() == t.ptr {
			t.makeText(b, result)
		}
	}
	ends := containsAny(name, "ED1Ev", "ED2Ev", "_M_dispose", "_M_destroy")
	for i, text := range slices.Concat(changed, mlir.Maybe(made)) {
		now, local := llvm.Load(b, t.ptr, text), llvm.GEP(b, mlir.I8, text, localCharacters)
		pointer := llvm.Select(b, same(b, now, local), local, t.asText(b, now))
		if i < len(changed) {
			kept := llvm.And(b, same(b, now, before[i]), llvm.ConstantInt(b, mlir.I1, map[bool]int64{false: 1}[ends]))
			freed := llvm.Select(b, llvm.Or(b, kept, same(b, before[i], local)), llvm.Zero(b, t.ptr), before[i])
			t.callInlined(b, disowned, nil, []*mlir.Value{freed}, func(*mlir.Builder, []*mlir.Value) *mlir.Value { return nil })
			pointer = llvm.Select(b, kept, before[i], pointer)
		}
		llvm.Store(b, pointer, text)
	}
}

// stringsOf returns the string that a call makes, or nil, and those whose characters it may move.
func (t *target) stringsOf(op *mlir.Op, name string) (made *mlir.Value, changed []*mlir.Value) {
	x := op.Operands()
	if result, ok := mlir.ArgAttrs(op, 0).Get("llvm.sret").(*llvm.StructType); ok {
		if strings.HasPrefix(result.Name(), "class.std::__cxx11::basic_string") && !containsAny(result.Name(), "stream", "buf") {
			made = x[0]
		}
		x = x[1:]
	}
	member := strings.TrimPrefix(name, stringMember)
	switch {
	case len(x) == 0 || x[0].Type() != t.ptr:
	case strings.HasPrefix(name, "_ZStpl"): // a sum may take over the characters of a temporary
		if strings.Contains(name, "EEOS") {
			changed = append(changed, x[0])
		}
		if len(x) > 1 && (strings.HasSuffix(name, "OS8_") || strings.HasSuffix(name, "OS8_S9_")) {
			changed = append(changed, x[1])
		}
	case member == name || strings.Contains(member, "_S_"):
	default:
		if containsAny(member, "EEC1", "EEC2", "_Alloc_hiderC") {
			made = x[0]
		} else {
			changed = x[:1:1]
		}
		if len(x) > 1 && containsAny(member, "EOS4_", "4swapE") {
			changed = append(changed, x[1])
		}
	}
	return made, changed
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
