package export

import (
	"fmt"
	"strconv"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/mlir"
)

const (
	flatSizeKey    = "amdgpu-flat-work-group-size"
	uniformSizeKey = "uniform-work-group-size"
)

// funcAttrs has the attributes that become one string attribute of a function.
var funcAttrs = map[string]struct {
	is          mlir.AttrConstraint
	key, prefix string
}{
	rocdl.FlatWorkGroupSizeAttrName:    {mlir.String, flatSizeKey, ""},
	rocdl.MaxFlatWorkGroupSizeAttrName: {mlir.AnyIntegerAttr, flatSizeKey, "1,"},
	rocdl.UniformWorkGroupSizeAttrName: {mlir.Bool, uniformSizeKey, ""},
	rocdl.WavesPerEUAttrName:           {mlir.AnyIntegerAttr, "amdgpu-waves-per-eu", ""},
	rocdl.UnsafeFPAtomicsAttrName:      {mlir.Bool, "amdgpu-unsafe-fp-atomics", ""},
}

var accessMetadata = map[string]string{
	rocdl.LastUseAttrName:             "amdgpu.last.use",
	rocdl.NoRemoteMemoryAttrName:      "amdgpu.no.remote.memory",
	rocdl.NoFineGrainedMemoryAttrName: "amdgpu.no.fine.grained.memory",
	rocdl.IgnoreDenormalModeAttrName:  "amdgpu.ignore.denormal.mode",
}

func exportAttr(x *llvmir.Exporter, op *mlir.Op, attr mlir.NamedAttr) error {
	if kind, ok := accessMetadata[attr.Name]; ok {
		x.Attach(kind, x.Tuple())
		return nil
	}
	known, isString := funcAttrs[attr.Name]
	switch {
	case !isString && attr.Name != rocdl.KernelAttrName && attr.Name != rocdl.ReqdWorkGroupSizeAttrName:
		op.Context().Report(&mlir.Diagnostic{
			Severity: mlir.Warning, Loc: op.Loc(), Message: "LLVM IR has no place for the attribute '" + attr.Name + "'",
		})
	case op.Def() != llvm.FuncDef:
		return fmt.Errorf("cannot have '%s', which is for an 'llvm.func'", attr.Name)
	case attr.Name == rocdl.KernelAttrName:
		makeKernel(x)
	case attr.Name == rocdl.ReqdWorkGroupSizeAttrName:
		return requireSizes(x, op, attr.Value)
	case !known.is.AcceptsAttr(attr.Value):
		return fmt.Errorf("needs %s as '%s'", known.is.Describe(), attr.Name)
	default:
		x.SetFuncAttr(known.key, known.prefix+plainText(attr.Value))
	}
	return nil
}

// makeKernel assumes, unless told otherwise, whole workgroups of at most 256 work-items.
func makeKernel(x *llvmir.Exporter) {
	x.SetCConv(llvm.CConvAMDGPUKernel)
	for key, value := range map[string]string{flatSizeKey: "1,256", uniformSizeKey: "true"} {
		if !x.HasFuncAttr(key) {
			x.SetFuncAttr(key, value)
		}
	}
}

func requireSizes(x *llvmir.Exporter, fn *mlir.Op, sizes mlir.Attribute) error {
	if !mlir.I32Array.AcceptsAttr(sizes) || fn.Prop("reqd_work_group_size") != nil {
		return fmt.Errorf("needs an array<i32> as '%s', and then no 'reqd_work_group_size'", rocdl.ReqdWorkGroupSizeAttrName)
	}
	var elems []string
	for _, size := range mlir.IntsValue(sizes) {
		elems = append(elems, fmt.Sprint("i32 ", size))
	}
	x.Attach("reqd_work_group_size", x.Tuple(elems...))
	return nil
}

func plainText(a mlir.Attribute) string {
	switch {
	case mlir.Bool.AcceptsAttr(a):
		return a.String()
	case mlir.AnyIntegerAttr.AcceptsAttr(a):
		return strconv.FormatInt(mlir.IntValue(a), 10)
	}
	return mlir.StringValue(a)
}
