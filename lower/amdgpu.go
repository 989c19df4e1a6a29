package lower

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/coretollvm"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/lower/gputorocdl"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// deviceModule is the option of [ToAMDGPU] that chooses among several gpu.module ops.
var deviceModule = pass.String("module", "", "the name of the gpu.module to keep, if there are several")

// ToAMDGPU is lower-to-amdgpu. The result is a module of device code alone, ready for export.
var ToAMDGPU = &pass.Pass{
	Name:    "lower-to-amdgpu",
	Doc:     "replaces the module's contents by those of its gpu.module, converted for an AMD GPU, and fails if an op remains.",
	On:      mlir.ModuleDef.Name,
	Options: pass.Options{chipset.Option, deviceModule, functollvm.BarePointers, gputorocdl.RuntimeOption},
	Run:     toAMDGPU,
}

func toAMDGPU(r *pass.Run) error {
	version, err := chipset.Of(r)
	if err != nil {
		return err
	}
	if !version.Known() {
		return r.Op.Errorf("cannot be lowered for the unknown chipset %s: give one such as chipset=gfx90a", version)
	}
	if r.Op.Context().Dialect(gpu.Dialect.Name) == nil {
		return errors.New("cannot be lowered in a context without gputorocdl.Plugin")
	}
	device, err := isolateDevice(r.Op, deviceModule.Get(r))
	if err != nil {
		return err
	}
	conversion := gputorocdl.Pass.With(chipset.Option.Is(version.String()),
		functollvm.BarePointers.Is(functollvm.BarePointers.Get(r)), gputorocdl.RuntimeOption.Is(gputorocdl.RuntimeOption.Get(r)))
	// The device has its own library for math.
	if err := convertAll(r, device, conversion, coretollvm.RemainingMath); err != nil {
		return err
	}
	promote(device, version)
	return nil
}

// isolateDevice erases all but the chosen gpu.module. If there is none, it puts the module's contents in a new one.
func isolateDevice(module *mlir.Op, name string) (*mlir.Op, error) {
	body := module.Region(0).Entry()
	ops := slices.Collect(body.Ops())
	devices := slices.DeleteFunc(slices.Clone(ops), func(op *mlir.Op) bool {
		device, ok := mlir.As[*gpu.ModuleOp](op)
		return !ok || name != "" && device.SymName() != name
	})
	switch {
	case len(devices) > 1:
		return nil, module.Errorf("has %d gpu.module ops: choose one with the option module=NAME", len(devices))
	case len(devices) == 0 && name != "":
		return nil, module.Errorf("has no gpu.module named @%s", name)
	case len(devices) == 0:
		b := mlir.NewBuilder(module.Context()).At(mlir.AtEnd(body))
		device := gpu.Module(b, "device", module.Loc()).Op()
		if device.Region(0).Empty() {
			b.AddBlock(device.Region(0))
		}
		for _, op := range ops {
			device.Region(0).Entry().Append(op)
		}
		return device, nil
	}
	host := slices.DeleteFunc(ops, func(op *mlir.Op) bool { return op == devices[0] })
	for _, op := range host {
		op.DropReferences()
	}
	for _, op := range host {
		op.Erase()
	}
	return devices[0], nil
}

// promote puts the contents of the device's module in its place, and says what they are compiled for.
func promote(device *mlir.Op, version chipset.Version) {
	ctx, module := device.Context(), device.Parent()
	for op := range device.Region(0).Ops() {
		op.Move(mlir.Before(device))
		if op.Def() == llvm.FuncDef && !op.Region(0).Empty() {
			op.SetProp("target_cpu", ctx.StringAttr(version.String()))
		}
	}
	module.SetAttr(gpu.ContainerAttrName, nil)
	module.SetAttr(llvm.DataLayoutAttrName, device.Attr(llvm.DataLayoutAttrName))
	module.SetAttr(llvm.TargetTripleAttrName, ctx.StringAttr("amdgcn-amd-amdhsa"))
	device.Erase()
}
