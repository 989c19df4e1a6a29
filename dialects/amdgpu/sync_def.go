package amdgpu

import "github.com/gomlir/gomlir/mlir"

// SchedKindsDef defines [SchedKinds].
var SchedKindsDef = &mlir.EnumDef{
	Doc:  "is a set of kinds of instruction.",
	Attr: "amdgpu.sched_barrier_opt", Flags: true, Type: mlir.I32,
	Cases: mlir.Bits("none", "non_mem_non_sideffect", "valu", "salu", "mfma_wmma", "all_vmem", "vmem_read", "vmem_write",
		"all_ds", "ds_read", "ds_write", "transcendental"),
}

// The ops that order others.
var (
	LDSBarrierDef = &mlir.OpDef{
		Name:    "amdgpu.lds_barrier",
		Doc:     "waits for the whole workgroup and for its accesses to shared memory, but not for those to global memory.",
		Example: "amdgpu.lds_barrier",
		Format:  "attr-dict",
	}
	SchedBarrierDef = &mlir.OpDef{
		Name:    "amdgpu.sched_barrier",
		Doc:     "lets the compiler move only some kinds of instruction across it.",
		Example: "amdgpu.sched_barrier allow = <valu|salu>",
		Props:   mlir.Props{{Name: "opts", Is: SchedKindsDef}},
		Format:  "`allow` `=` $opts attr-dict",
	}
	MemoryCounterWaitDef = &mlir.OpDef{
		Name:    "amdgpu.memory_counter_wait",
		Doc:     "waits until at most the given number of operations of each kind are outstanding.",
		Example: "amdgpu.memory_counter_wait load(1) ds(0)",
		Props:   mlir.Props{counter("load"), counter("store"), counter("ds"), counter("exp"), counter("tensor")},
		Format: "oilist(`load` `(` $load `)` | `store` `(` $store `)` | `ds` `(` $ds `)` | `exp` `(` $exp `)` | " +
			"`tensor` `(` $tensor `)`) attr-dict",
	}
)

func counter(name string) mlir.Prop { return mlir.Prop{Name: name, Is: mlir.Int32, Optional: true} }
