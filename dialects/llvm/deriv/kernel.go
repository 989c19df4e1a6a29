package deriv

import (
	"errors"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// The address spaces of AMDGPU.
const (
	workgroupSpace = 3
	privateSpace   = 5
)

// A kernelTarget builds device code.
type kernelTarget struct {
	*target
	// tape is the most bytes of private memory that the tape may take.
	tape int
}

func (t *target) OnDevice(*mlir.Op) bool { return !t.hosted() }

func (t *target) ForKernel(tape int) autodiff.KernelTarget { return kernelTarget{t, tape} }

func (t *target) isAMDGPU() bool { return strings.HasPrefix(t.triple(), "amdgcn") }

// stackSpace returns the address space of stack memory.
func (t *target) stackSpace() int64 {
	if space := t.layout.Named("dlti.alloca_memory_space"); space != nil || !t.isAMDGPU() {
		return mlir.IntValue(space)
	}
	return privateSpace
}

func (k kernelTarget) CheckGlobal(op *mlir.Op, mode autodiff.Mode) error {
	switch global := (*llvm.GlobalOp)(op); {
	case k.sizeOf(global.GlobalType()) == 0:
		return errors.New("its size is unknown: pass it as an argument with a shadow")
	case mode == autodiff.Forward && global.AddrSpace() != workgroupSpace:
		return errors.New("its tangents would be left over from an earlier launch: pass it as an argument with a shadow")
	}
	return nil
}

func (k kernelTarget) ClearAdjoints(s *autodiff.Sweep, op *mlir.Op) {
	block := k.blockOf(s, op, false)
	block.on(block.constant, false, block.fields(clearFloats))
}

// PrepareThreads has loads and stores go straight to stack memory, so that it can be promoted to values.
func (k kernelTarget) PrepareThreads(fn *mlir.Op) error {
	var faults mlir.Diagnostics
	for _, op := range slices.Collect(fn.Walk()) {
		if op.Def() == llvm.AddrSpaceCastDef && mlir.Is[*llvm.AllocaOp](op.Operand(0)) {
			bypassCast(op)
		} else if strings.HasPrefix(k.libraryName(op), "llvm.nvvm.") {
			faults = append(faults, mlir.Errorf(op.Loc(), "@%s cannot be differentiated: of kernels in LLVM IR, gomlir knows those for AMDGPU",
				k.libraryName(op)))
		}
	}
	return faults.Err()
}

func bypassCast(cast *mlir.Op) {
	for _, use := range slices.Collect(cast.Result(0).Uses()) {
		if def := use.User().Def(); def == llvm.LoadDef || def == llvm.StoreDef && use.Index() == 1 {
			use.Set(cast.Operand(0))
		}
	}
	if cast.Unused() {
		cast.Erase()
	}
}

// Callee also knows the device library.
func (k kernelTarget) Callee(call mlir.Call, name string) autodiff.Rule {
	if rule := k.target.Callee(call, name); rule != nil || k.registered[name] != nil {
		return rule
	}
	return k.deviceLibraryRule(call.Op(), name)
}

func (k kernelTarget) Finish(fn *mlir.Op) error {
	k.sizeStacks(fn)
	return k.target.Finish(fn)
}

// OrdersWithoutBarrier goes by the fences that reach beyond a workgroup, and the atomic ops that acquire.
func (kernelTarget) OrdersWithoutBarrier(op *mlir.Op) bool {
	if op.Def() == llvm.FenceDef {
		scope := mlir.StringValue(op.Prop("syncscope"))
		return !strings.HasPrefix(scope, "workgroup") && !strings.HasPrefix(scope, "wavefront") && !strings.HasPrefix(scope, "singlethread")
	}
	ordering := op.Prop("ordering")
	if op.Def() == llvm.CmpXchgDef {
		ordering = op.Prop("success_ordering")
	}
	acquires := slices.Contains([]llvm.Ordering{llvm.Acquire, llvm.AcqRel, llvm.SeqCst}, llvm.Ordering(mlir.EnumValue(ordering)))
	return acquires && !op.Unused()
}
