package rocdl

import (
	"sync"

	"github.com/gomlir/gomlir/mlir"
)

// counted is the shape of an op that takes one number.
func counted(name string, t *mlir.IntegerType) shape {
	return shape{args: []arg{immediate(name, t)}, format: "$" + name + " attr-dict", example: "1"}
}

// countedLast is counted with the attributes before the number.
func countedLast(name string, t *mlir.IntegerType) shape {
	return shape{args: []arg{immediate(name, t)}, format: "attr-dict $" + name, example: "1"}
}

// numberedBarrier is the shape of an op on the barrier with a number.
func numberedBarrier(t *mlir.IntegerType, result ...fixedType) shape {
	return shape{args: []arg{immediate("id", t)}, format: "`id` `=` $id attr-dict", example: "id = -1"}.giving(result...)
}

// namedBarrier is the shape of an op on a barrier in shared memory.
func namedBarrier(result ...fixedType) shape {
	return shape{
		args: []arg{operand("ptr", sharedPtr)}, format: "$ptr attr-dict `:` qualified(type($ptr))", example: "%barrier : !llvm.ptr<3>",
	}.giving(result...)
}

// giving adds a result, if there is one, after an arrow.
func (s shape) giving(results ...fixedType) shape {
	for _, t := range results {
		s.result, s.format, s.example = t.TypeConstraint, s.format+" `->` type($res)", s.example+" -> "+t.text
	}
	return s
}

var sizedBarrier = shape{
	args:   []arg{operand("ptr", sharedPtr), immediate("memberCnt", mlir.I32)},
	format: "$ptr `member_cnt` `=` $memberCnt attr-dict `:` qualified(type($ptr))", example: "%barrier member_cnt = 4 : !llvm.ptr<3>",
}

// The barriers.
var (
	BarrierDef = &mlir.OpDef{
		Name:    "rocdl.barrier",
		Doc:     "waits for the whole workgroup, and makes what it wrote before visible after.",
		Example: "rocdl.barrier",
		Format:  "attr-dict",
	}
	SBarrierDef       = shape{format: "attr-dict"}.op("s.barrier", "waits for the whole workgroup, without ordering memory.")
	SBarrierSignalDef = numberedBarrier(mlir.I32).op("s.barrier.signal", "says that this wavefront has reached a barrier.")
	SBarrierWaitDef   = numberedBarrier(mlir.I16).op("s.barrier.wait", "waits until all members have signalled a barrier.")

	barrierDefs = sync.OnceValue(func() []*mlir.OpDef {
		return []*mlir.OpDef{
			numberedBarrier(mlir.I16).op("s.barrier.leave", "ends this wavefront's membership of its named barrier."),
			numberedBarrier(mlir.I32, scalar(mlir.I1)).op("s.barrier.signal.isfirst",
				"signals a barrier, and tells whether this wavefront was the first to."),
			numberedBarrier(mlir.I32, scalar(mlir.I32)).op("s.get.barrier.state", "reads the counters of a barrier."),
			sizedBarrier.op("s.barrier.init", "sets the number of members of a named barrier."),
			sizedBarrier.op("s.barrier.signal.var", "signals a named barrier, and sets its number of members."),
			namedBarrier().op("s.barrier.join", "makes this wavefront a member of a named barrier."),
			namedBarrier().op("s.wakeup.barrier", "wakes the sleeping members of a named barrier."),
			namedBarrier(scalar(mlir.I32)).op("s.get.named.barrier.state", "reads the counters of a named barrier."),
			shape{
				args: []arg{accessed("barrierPtr", sharedPtr, mlir.Reads|mlir.Writes), operand("val", mlir.I64)}, props: aliasProps,
				format: "$barrierPtr `,` $val attr-dict `:` qualified(type($barrierPtr)) `,` type($val)", example: "%barrier, %n : !llvm.ptr<3>, i64",
			}.giving(scalar(mlir.I64)).op("ds.atomic.barrier.arrive.rtn.b64", "counts down a barrier in shared memory, and is its state before."),
			shape{
				args: []arg{accessed("barrierPtr", sharedPtr, mlir.Writes)}, props: aliasProps,
				format: "$barrierPtr attr-dict `:` qualified(type($barrierPtr))", example: "%barrier : !llvm.ptr<3>",
			}.op("ds.atomic.async.barrier.arrive.b64", "counts down a barrier in shared memory once earlier asynchronous loads are done."),
		}
	})
)

var counterWait = counted("count", mlir.I16)

// The ops that wait until at most a number of operations are outstanding.
var (
	SWaitcntDef = countedLast("bitfield", mlir.I32).op("s.waitcnt",
		"waits on all the counters at once, before gfx12. The encoding depends on the chip.")
	SWaitDscntDef     = counterWait.op("s.wait.dscnt", "waits for accesses to shared memory.")
	SWaitLoadcntDef   = counterWait.op("s.wait.loadcnt", "waits for loads.")
	SWaitStorecntDef  = counterWait.op("s.wait.storecnt", "waits for stores.")
	SWaitExpcntDef    = counterWait.op("s.wait.expcnt", "waits for exports.")
	SWaitAsynccntDef  = counterWait.op("s.wait.asynccnt", "waits for asynchronous transfers.")
	SWaitTensorcntDef = counterWait.op("s.wait.tensorcnt", "waits for transfers of tensors.")
)

// The ops that guide scheduling.
var (
	SchedBarrierDef = counted("mask", mlir.I32).op("sched.barrier", "lets only the kinds of instruction in a mask be moved across it.")

	schedulingDefs = sync.OnceValue(func() []*mlir.OpDef {
		return []*mlir.OpDef{
			countedLast("count", mlir.I32).op("s.sleep", "suspends the wavefront for about 64 cycles a count."),
			countedLast("count", mlir.I16).op("s.nop", "idles for one cycle more than its count."),
			counted("priority", mlir.I16).op("s.setprio", "sets the wavefront's priority."),
			counted("variant", mlir.I32).op("iglp.opt", "picks a strategy for interleaving instructions."),
			shape{
				args:   []arg{immediate("mask", mlir.I32), immediate("size", mlir.I32), immediate("groupId", mlir.I32)},
				format: "$mask `,` $size `,` $groupId attr-dict", example: "8, 1, 0",
			}.op("sched.group.barrier", "asks for a number of instructions of the kinds in a mask to be placed here."),
		}
	})
)
