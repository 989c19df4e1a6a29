package gputorocdl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

var funcPatterns = []*convert.Pattern{lowerFunc, lowerReturn, lowerDynamicSharedMemory}

// The attributes in which a function other than gpu.func states its sizes.
const (
	knownBlockSize = "gpu.known_block_size"
	knownGridSize  = "gpu.known_grid_size"
)

// maxItems is the most work-items that a block can have.
const maxItems = 1024

// lowerFunc allocates the buffers and makes the rest a func.func, which is then converted in turn.
var lowerFunc = convert.On("gpu-func-to-rocdl", func(r *convert.Rewriter, op, _ *gpu.FuncOp) {
	types := tollvm.TypesOf(r)
	args, results := op.Signature()
	workgroup, private := op.Buffers()
	if _, ok := types.Signature(args, results, types.BarePointers); !ok ||
		slices.ContainsFunc(slices.Concat(workgroup, private), func(v *mlir.Value) bool {
			t := v.Type().(*mlir.MemRefType)
			return !t.Static() || !t.IdentityLayout() || types.Of(t) == nil
		}) {
		r.Decline("an argument cannot be passed, or a buffer lacks a static shape and the identity layout")
		return
	}
	name, _ := mlir.SymbolNameOf(op)
	fn := funcs.Func(r, name, op.FunctionType()).Op()
	for _, attr := range op.Op().AppendProps(slices.Clone(op.Op().Attrs().Entries())) {
		if strings.HasPrefix(attr.Name, "known_") {
			fn.SetAttr("gpu."+attr.Name, attr.Value)
		} else if !strings.HasSuffix(attr.Name, "_attrib_attrs") && attr.Name != gpu.WorkgroupCountAttrName {
			fn.SetAttr(attr.Name, attr.Value)
		}
	}
	r.Point = mlir.AtStart(op.Body().Entry())
	for i, v := range workgroup {
		array := llvm.NewArrayType(r.Context(), v.Type().(*mlir.MemRefType).NumElements(), types.Of(mlir.ElemType(v.Type())))
		bind(r, v, types.GlobalBuffer(r, "__wg_"+name, array, llvm.LinkageInternal, rocdl.SharedSpace,
			alignmentOf(op.WorkgroupAttribAttrs(), i)...))
	}
	for i, v := range private {
		count := llvm.ConstantInt(r, mlir.I64, v.Type().(*mlir.MemRefType).NumElements())
		bind(r, v, llvm.AllocaIn(r, rocdl.PrivateSpace, types.Of(mlir.ElemType(v.Type())), count, alignmentOf(op.PrivateAttribAttrs(), i)...))
	}
	op.Body().Entry().EraseArgs(func(v *mlir.Value) bool { return slices.Contains(workgroup, v) || slices.Contains(private, v) })
	fn.Region(0).Clear()
	r.InlineRegion(op.Body(), fn.Region(0), nil)
	r.Erase(op)
})

func alignmentOf(dicts *mlir.ArrayAttr, i int) []mlir.Option {
	if i < len(dicts.Elems()) {
		if bytes := mlir.IntValue(mlir.Cast[*mlir.DictAttr](dicts.At(i)).Get("llvm.align")); bytes > 0 {
			return []mlir.Option{llvm.Align(bytes)}
		}
	}
	return nil
}

// bind makes a buffer stand for the memory at a pointer.
func bind(r *convert.Rewriter, buffer, pointer *mlir.Value) {
	types, t := tollvm.TypesOf(r), buffer.Type().(*mlir.MemRefType)
	if want := types.Pointer(t); pointer.Type() != want {
		pointer = llvm.AddrSpaceCast(r, want, pointer)
	}
	r.ReplaceUses(buffer, types.StaticDescriptor(r, t, pointer, pointer).Value)
}

var lowerReturn = convert.On("gpu-return-to-rocdl", func(r *convert.Rewriter, op, _ *gpu.ReturnOp) {
	if !mlir.Is[*gpu.FuncOp](op.Op().Parent()) {
		r.ReplaceWithOp(op, funcs.Return(r, op.Values()))
	}
})

// lowerDynamicSharedMemory relies on LLVM placing all external arrays of no length after the other workgroup memory.
var lowerDynamicSharedMemory = convert.On("gpu-dynamic-shared-memory-to-rocdl",
	func(r *convert.Rewriter, op, _ *gpu.DynamicSharedMemoryOp) {
		const widestAccess = 16
		types := tollvm.TypesOf(r)
		pointer := types.GlobalBuffer(r, "__dynamic_shmem", llvm.NewArrayType(r.Context(), 0, mlir.I8),
			llvm.LinkageExternal, rocdl.SharedSpace, llvm.Align(widestAccess))
		t := op.Result().Type().(*mlir.MemRefType)
		r.Replace(op, types.StaticDescriptor(r, r.Context().MemRefType([]int64{0}, mlir.I8, nil, t.Space()), pointer, pointer).Value)
	})

func markKernel(fn *mlir.Op) {
	fn.SetAttr(rocdl.KernelAttrName, mlir.UnitValue)
	if sizes := mlir.IntsValue(fn.Attr(knownBlockSize)); sizes != nil {
		items := sizes[0] * sizes[1] * sizes[2]
		fn.SetAttr(rocdl.ReqdWorkGroupSizeAttrName, fn.Attr(knownBlockSize))
		fn.SetAttr(rocdl.FlatWorkGroupSizeAttrName, fn.Context().StringAttr(fmt.Sprintf("%d,%d", items, items)))
	} else if !statesBlockSize(fn) {
		// The export would promise LLVM a block of at most 256.
		fn.SetAttr(rocdl.MaxFlatWorkGroupSizeAttrName, fn.Context().IntAttr(mlir.I32, maxItems))
	}
}

func statesBlockSize(fn *mlir.Op) bool {
	passed := fn.Prop("passthrough")
	return fn.Attr(rocdl.FlatWorkGroupSizeAttrName) != nil || fn.Attr(rocdl.MaxFlatWorkGroupSizeAttrName) != nil ||
		fn.Attr(rocdl.ReqdWorkGroupSizeAttrName) != nil || fn.Prop("reqd_work_group_size") != nil ||
		passed != nil && strings.Contains(passed.String(), "amdgpu-flat-work-group-size")
}

// markConvergent keeps LLVM from moving or merging the calls of a function that may work across lanes.
// LLVM drops the mark where it sees no need for it.
func markConvergent(fn *mlir.Op) {
	if name, _ := mlir.SymbolNameOf(fn); !strings.HasPrefix(name, "__ocml_") {
		fn.SetProp("convergent", mlir.UnitValue)
	}
}
