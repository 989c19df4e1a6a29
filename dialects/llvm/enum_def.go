package llvm

import (
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// The enums of instructions.
var (
	FastMathDef = &mlir.EnumDef{
		Doc:  "is the set of liberties that may be taken with a float operation.",
		Attr: "llvm.fastmath", Flags: true, Separator: ", ", Type: mlir.I32,
		Cases: append(goNamed("FastMath", "None NoNaNs NoInfs NoSignedZeros Reciprocal Contract Approx Reassoc",
			mlir.Bits("none", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc")), mlir.EnumCase{Name: "fast", Value: 127}),
	}
	OverflowDef = &mlir.EnumDef{
		Doc:  "is the set of ways of wrapping that make a result poison.",
		Attr: "llvm.overflow", Flags: true, Separator: ", ", Type: mlir.I32,
		Cases: goNamed("", "MayWrap NSW NUW", mlir.Bits("none", "nsw", "nuw")),
	}
	GEPFlagsDef = &mlir.EnumDef{
		Doc:   "is what a getelementptr promises about its offset.",
		Flags: true, Type: mlir.I32,
		Cases: append(goNamed("GEP", "MayWrap InBoundsBit NUSW NUW", mlir.Bits("none", "inbounds_flag", "nusw", "nuw")),
			mlir.EnumCase{Name: "inbounds", Value: 3, GoName: "InBounds"}),
	}
	IntPredicateDef = &mlir.EnumDef{
		Doc: "is a comparison of integers or pointers.",
		Cases: goNamed("Int", "EQ NE SLT SLE SGT SGE ULT ULE UGT UGE",
			mlir.Numbered("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")),
	}
	FloatPredicateDef = &mlir.EnumDef{
		Doc: "is a comparison of floats. Given a NaN, an ordered one is false and an unordered one true.",
		Cases: goNamed("Float", "False OEQ OGT OGE OLT OLE ONE ORD UEQ UGT UGE ULT ULE UNE UNO True",
			mlir.Numbered("_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "_true")),
	}
	OrderingDef = &mlir.EnumDef{
		Doc: "says how an atomic access is ordered with other accesses.",
		Cases: goNamed("", "NotAtomic Unordered Monotonic Acquire Release AcqRel SeqCst", mlir.EnumCases{
			{Name: "not_atomic"}, {Name: "unordered", Value: 1}, {Name: "monotonic", Value: 2}, {Name: "acquire", Value: 4},
			{Name: "release", Value: 5}, {Name: "acq_rel", Value: 6}, {Name: "seq_cst", Value: 7},
		}),
	}
	RMWKindDef = &mlir.EnumDef{
		Doc: "is the operation that an atomicrmw applies.",
		Cases: goNamed("RMW",
			"Xchg Add Sub And Nand Or Xor Max Min UMax UMin FAdd FSub FMax FMin UIncWrap UDecWrap USubCond USubSat FMaximum FMinimum",
			mlir.Numbered("xchg", "add", "sub", "_and", "nand", "_or", "_xor", "max", "min", "umax", "umin", "fadd", "fsub",
				"fmax", "fmin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat", "fmaximum", "fminimum")),
	}
	TailKindDef = &mlir.EnumDef{
		Doc:   "says whether a call may, must or must not reuse its caller's frame.",
		Attr:  "llvm.tailcallkind",
		Cases: goNamed("", "TailUnknown Tail MustTail NoTail", mlir.Numbered("none", "tail", "musttail", "notail")),
	}
	AsmDialectDef = &mlir.EnumDef{
		Doc:   "is the syntax of inline assembly.",
		Cases: goNamed("Asm", "ATT Intel", mlir.Numbered("att", "intel")),
	}
)

// The enums of functions and globals.
var (
	LinkageDef = &mlir.EnumDef{
		Doc:  "says how the linker treats a symbol.",
		Attr: "llvm.linkage",
		Cases: goNamed("Linkage", "External AvailableExternally Linkonce LinkonceODR Weak WeakODR Appending Internal Private ExternWeak Common",
			mlir.Numbered("external", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr",
				"appending", "internal", "private", "extern_weak", "common")),
	}
	VisibilityDef = &mlir.EnumDef{
		Doc:   "says whether a symbol is seen, and may be replaced, outside its shared object.",
		Cases: goNamed("Visibility", "Default Hidden Protected", mlir.Numbered("", "hidden", "protected")),
	}
	UnnamedAddrDef = &mlir.EnumDef{
		Doc:   "says where the address of a symbol does not matter.",
		Cases: goNamed("UnnamedAddr", "None Local Global", mlir.Numbered("", "local_unnamed_addr", "unnamed_addr")),
	}
	ComdatKindDef = &mlir.EnumDef{
		Doc:  "says how the linker chooses among sections of one name.",
		Attr: "llvm.comdat", Format: "$value",
		Cases: goNamed("Comdat", "Any ExactMatch Largest NoDeduplicate SameSize",
			mlir.Numbered("any", "exactmatch", "largest", "nodeduplicate", "samesize")),
	}
	ModRefDef = &mlir.EnumDef{
		Doc:   "says whether memory is read or written.",
		Cases: goNamed("ModRef", "None Read Write ReadWrite", mlir.Numbered("none", "read", "write", "readwrite")),
	}
	FramePointerDef = &mlir.EnumDef{
		Doc:   "says which functions keep a frame pointer.",
		Attr:  "llvm.framePointerKind",
		Cases: mlir.Numbered("none", "non-leaf", "all", "reserved", "non-leaf-no-reserve"),
	}
	UWTableDef = &mlir.EnumDef{
		Doc:   "is the kind of unwind table that a function needs.",
		Attr:  "llvm.uwtableKind",
		Cases: mlir.Numbered("none", "sync", "async"),
	}
)

// goNamed names the constants of cases by the words of names.
func goNamed(prefix, names string, cases mlir.EnumCases) mlir.EnumCases {
	for i, name := range strings.Fields(names) {
		cases[i].GoName = prefix + name
	}
	return cases
}
