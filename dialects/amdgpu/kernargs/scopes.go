package kernargs

import (
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A scoper moves what noalias says of a kernel's arguments onto its accesses.
type scoper struct {
	pointers alias.Info
	entry    *mlir.Block
	args     []*mlir.Value // those that are noalias and used
	scopes   []mlir.Attribute
}

// An argSet says something of each of a scoper's args.
type argSet []bool

func addScopes(r *rewrite.Rewriter, fn *llvm.FuncOp) {
	ctx := r.Context()
	s := &scoper{entry: fn.Body().Entry()}
	domain := llvm.NewAliasScopeDomainAttr(ctx, ctx.NewDistinct(mlir.UnitValue), fn.SymName())
	for _, arg := range fn.Args() {
		if isNoAlias(arg) {
			s.args = append(s.args, arg)
			s.scopes = append(s.scopes, llvm.NewAliasScopeAttr(ctx, ctx.NewDistinct(mlir.UnitValue), domain, "arg"+strconv.Itoa(arg.Index())))
		}
	}
	capturedAtStart := s.capturedAtStarts(fn.Body())
	for block := range fn.Body().Blocks() {
		captured := make(argSet, len(s.args))
		copy(captured, capturedAtStart[block])
		for op := range block.Ops() {
			s.scope(r, op, captured)
			s.addCaptures(captured, op)
		}
	}
}

// origins says where some pointers come from.
type origins struct {
	args argSet
	// others is set if one is none of args, and escaped if one came out of memory, a call or an integer.
	others, escaped bool
	// untraced is set if one may still be derived from any argument.
	untraced bool
	// allocated is set if one is an alloca or a global.
	allocated bool
}

func (s *scoper) originsOf(pointers ...*mlir.Value) origins {
	found := origins{args: make(argSet, len(s.args))}
	for _, pointer := range pointers {
		for _, v := range s.pointers.Underlying(pointer) {
			if i := slices.Index(s.args, v); i >= 0 {
				found.args[i] = true
				continue
			}
			found.others = true
			if v.IsArg() {
				found.untraced = found.untraced || v.Block() != s.entry
				continue
			}
			switch v.Op().Def() {
			case llvm.LoadDef, llvm.AtomicRMWDef, llvm.CallDef, llvm.InvokeDef, llvm.CallIntrinsicDef, llvm.IntToPtrDef, llvm.ExtractValueDef:
				found.escaped = true
			case llvm.AllocaDef, llvm.AddressOfDef:
				found.allocated = true
			case llvm.ZeroDef, llvm.UndefDef, llvm.PoisonDef:
			default:
				found.untraced = true
			}
		}
	}
	return found
}

func isPointer(v *mlir.Value) bool { return llvm.PtrDef.Accepts(mlir.ElemType(v.Type())) }

// addresses returns the operands through which alone op touches memory, or nil if it has no such.
func addresses(op *mlir.Op) []*mlir.Value {
	switch op.Def() {
	case llvm.LoadDef, llvm.AtomicRMWDef, llvm.CmpXchgDef, llvm.MemsetDef, llvm.MemsetInlineDef:
		return op.Operands()[:1]
	case llvm.StoreDef:
		return op.Operands()[1:]
	case llvm.MemcpyDef, llvm.MemcpyInlineDef, llvm.MemmoveDef:
		return op.Operands()[:2]
	case llvm.CallDef:
		call := (*llvm.CallOp)(op)
		if effects := call.MemoryEffects(); effects != nil && touchesOnlyArgs(effects) {
			return slices.DeleteFunc(slices.Clone(call.CallArgs()), func(v *mlir.Value) bool { return !isPointer(v) })
		}
	}
	return nil
}

func touchesOnlyArgs(e *llvm.MemoryEffectsAttr) bool {
	return e.ArgMem() != llvm.ModRefNone && e.Other()|e.InaccessibleMem()|e.ErrnoMem()|e.TargetMem0()|e.TargetMem1() == llvm.ModRefNone
}

func (s *scoper) scope(r *rewrite.Rewriter, op *mlir.Op, captured argSet) {
	pointers := addresses(op)
	if len(pointers) == 0 {
		return
	}
	from := s.originsOf(pointers...)
	if from.untraced || from.allocated {
		return
	}
	var inside, apart []mlir.Attribute
	for i, scope := range s.scopes {
		switch {
		case from.args[i] && !from.others:
			inside = append(inside, scope)
		case !from.args[i] && (!from.escaped || !captured[i]):
			apart = append(apart, scope)
		}
	}
	extend(r, op, "alias_scopes", inside)
	extend(r, op, "noalias_scopes", apart)
}

func extend(r *rewrite.Rewriter, op *mlir.Op, list string, scopes []mlir.Attribute) {
	if len(scopes) > 0 {
		r.SetAttr(op, list, r.Context().ArrayAttr(slices.Concat(mlir.Cast[*mlir.ArrayAttr](op.Prop(list)).Elems(), scopes)...))
	}
}

// mayKeep reports whether op may put operand i where its origin cannot be traced.
func mayKeep(op *mlir.Op, i int) bool {
	switch op.Def() {
	case llvm.GEPDef, llvm.BitcastDef, llvm.AddrSpaceCastDef, llvm.SelectDef, llvm.ICmpDef, llvm.BrDef, llvm.CondBrDef, llvm.SwitchDef,
		llvm.LoadDef, llvm.MemcpyDef, llvm.MemcpyInlineDef, llvm.MemmoveDef, llvm.MemsetDef, llvm.MemsetInlineDef,
		llvm.DbgValueDef, llvm.DbgDeclareDef:
		return false
	case llvm.StoreDef:
		return i == 0
	case llvm.AtomicRMWDef, llvm.CmpXchgDef:
		return i > 0
	}
	return true
}

func (s *scoper) addCaptures(captured argSet, outer *mlir.Op) {
	for op := range outer.Walk() {
		for i, operand := range op.Operands() {
			if isPointer(operand) && mayKeep(op, i) {
				from := s.originsOf(operand)
				for arg := range captured {
					captured[arg] = captured[arg] || from.args[arg] || from.untraced
				}
			}
		}
	}
}

// capturedAtStarts returns the arguments that may have been captured when each block begins.
func (s *scoper) capturedAtStarts(body *mlir.Region) map[*mlir.Block]argSet {
	atStart := map[*mlir.Block]argSet{}
	for block := range body.Blocks() {
		atStart[block] = make(argSet, len(s.args))
	}
	for block := range body.Blocks() {
		captured := make(argSet, len(s.args))
		for op := range block.Ops() {
			s.addCaptures(captured, op)
		}
		for arg := range captured {
			for work := slices.Clone(block.Successors()); captured[arg] && len(work) > 0; work = work[1:] {
				if !atStart[work[0]][arg] {
					atStart[work[0]][arg] = true
					work = append(work, work[0].Successors()...)
				}
			}
		}
	}
	return atStart
}
