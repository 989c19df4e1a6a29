package gpu

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

const axes = 3

// A level is the blocks of a grid, the work-items of a block, or the clusters, in a gpu.launch.
type level struct {
	keyword string
	// field is the first of the operand fields that give the sizes.
	field int
	// ids and sizes are the positions of the first of those among the region's arguments.
	ids, sizes int
}

var (
	blocks   = level{"blocks", 1, 0, 6}
	threads  = level{"threads", 4, 3, 9}
	clusters = level{"clusters", 7, 12, 15}
)

// firstBuffer returns the number of IDs and sizes among the region's arguments.
func (op *LaunchOp) firstBuffer() int {
	if op.ClusterSizeX() != nil {
		return clusters.sizes + axes
	}
	return threads.sizes + axes
}

// Buffers returns the arguments of the body that are workgroup memory, and those that are private memory.
func (op *LaunchOp) Buffers() (workgroup, private []*mlir.Value) {
	return buffersOf(op.Op(), op.firstBuffer())
}

func verifyCluster(x, y, z *mlir.Value) error {
	if (x == nil) != (y == nil) || (x == nil) != (z == nil) || x != nil && (x.Type() != y.Type() || x.Type() != z.Type()) {
		return errors.New("needs three cluster sizes of one type, or none")
	}
	return nil
}

// Verify checks the cluster sizes and the region's arguments.
func (op *LaunchOp) Verify() error {
	return cmp.Or(verifyCluster(op.ClusterSizeX(), op.ClusterSizeY(), op.ClusterSizeZ()), verifyBuffers(op.Op(), op.firstBuffer()))
}

// VerifyRegions checks that only gpu.terminator leaves the region.
func (op *LaunchOp) VerifyRegions() error {
	for b := range op.Body().Blocks() {
		if last := b.Last(); last != nil && len(last.Successors()) == 0 && last.Def() != TerminatorDef {
			return last.Errorf("cannot end a block of 'gpu.launch': that takes 'gpu.terminator' or a branch")
		}
	}
	return nil
}

// Verify checks the cluster sizes, and that the module is marked as holding kernels.
func (op *LaunchFuncOp) Verify() error {
	if module, ok := mlir.Enclosing[*mlir.ModuleOp](op); !ok || module.Op().Attr(ContainerAttrName) != mlir.UnitValue {
		return errors.New("must stand in a module with the attribute '" + ContainerAttrName + "'")
	}
	return verifyCluster(op.ClusterSizeX(), op.ClusterSizeY(), op.ClusterSizeZ())
}

// VerifySymbols checks that the kernel is one, and takes these operands.
func (op *LaunchFuncOp) VerifySymbols(symbols *mlir.Symbols) error {
	module, _ := mlir.Enclosing[*mlir.ModuleOp](op)
	if op.Op().Parent().Parent() != module.Op() {
		return nil // As in MLIR, only the launches directly in a function are checked.
	}
	switch container := symbols.Table(module).Lookup(op.Kernel().Root()); {
	case container == nil:
		return fmt.Errorf("launches from '@%s', which is not defined", op.Kernel().Root())
	case container.Def() == BinaryDef || container.Def() == nil:
		return nil
	case container.Def() != ModuleDef:
		return fmt.Errorf("launches from '@%s', which is no 'gpu.module' or 'gpu.binary'", op.Kernel().Root())
	}
	kernel := symbols.Resolve(module, op.Kernel())
	if kernel == nil || kernel.Def() != nil && (!IsKernel(kernel) || !mlir.Is[mlir.Function](kernel)) {
		return fmt.Errorf("launches '%s', which is not a kernel", op.Kernel())
	}
	if fn, ok := mlir.As[*FuncOp](kernel); ok {
		if args, _ := fn.Signature(); !mlir.HaveTypes(op.KernelOperands(), args) {
			return fmt.Errorf("passes (%s) to a kernel that takes (%s)", mlir.TypeList(mlir.TypesOf(op.KernelOperands())), mlir.TypeList(args))
		}
	}
	return nil
}
