package ll

import "sync"

// An Opcode says what an [Instr] does.
type Opcode uint8

// The opcodes: terminators, binary operators, casts, the rest, and debug records.
const (
	Ret Opcode = iota
	Br
	Switch
	IndirectBr
	Invoke
	Resume
	Unreachable
	cleanupRet
	catchRet
	catchSwitch
	CallBr

	Add
	Sub
	Mul
	Shl
	UDiv
	SDiv
	LShr
	AShr
	URem
	SRem
	And
	Or
	Xor
	FAdd
	FSub
	FMul
	FDiv
	FRem

	Trunc
	ZExt
	SExt
	FPToUI
	FPToSI
	UIToFP
	SIToFP
	FPTrunc
	FPExt
	PtrToInt
	PtrToAddr
	IntToPtr
	BitCast
	AddrSpaceCast

	FNeg
	Freeze
	ICmp
	FCmp
	Select
	Phi
	Call
	Alloca
	Load
	Store
	GetElementPtr
	Fence
	CmpXchg
	AtomicRMW
	ExtractElement
	InsertElement
	ShuffleVector
	ExtractValue
	InsertValue
	VAArg
	LandingPad
	cleanupPad
	catchPad

	DbgValue
	DbgDeclare
	DbgDeclareValue
	DbgAssign
	DbgLabel

	// NumOpcodes exceeds every opcode.
	NumOpcodes
)

var opcodeNames = [NumOpcodes]string{
	"ret", "br", "switch", "indirectbr", "invoke", "resume", "unreachable", "cleanupret", "catchret", "catchswitch", "callbr",
	"add", "sub", "mul", "shl", "udiv", "sdiv", "lshr", "ashr", "urem", "srem", "and", "or", "xor",
	"fadd", "fsub", "fmul", "fdiv", "frem",
	"trunc", "zext", "sext", "fptoui", "fptosi", "uitofp", "sitofp", "fptrunc", "fpext",
	"ptrtoint", "ptrtoaddr", "inttoptr", "bitcast", "addrspacecast",
	"fneg", "freeze", "icmp", "fcmp", "select", "phi", "call", "alloca", "load", "store", "getelementptr",
	"fence", "cmpxchg", "atomicrmw", "extractelement", "insertelement", "shufflevector", "extractvalue", "insertvalue",
	"va_arg", "landingpad", "cleanuppad", "catchpad",
	"dbg_value", "dbg_declare", "dbg_declare_value", "dbg_assign", "dbg_label",
}

var opcodeNamed = sync.OnceValue(func() map[string]Opcode {
	table := make(map[string]Opcode, NumOpcodes)
	for op, name := range opcodeNames {
		table[name] = Opcode(op)
	}
	return table
})

func (op Opcode) String() string { return opcodeNames[op] }

// isTerminator reports whether op ends a block.
func (op Opcode) isTerminator() bool { return op <= CallBr }

// isBinary reports whether op is arithmetic or logic on two values of one type.
func (op Opcode) isBinary() bool { return Add <= op && op <= FRem }

// isCast reports whether op converts a value to another type.
func (op Opcode) isCast() bool { return Trunc <= op && op <= AddrSpaceCast }

// IsDebugRecord reports whether op is a debug record such as #dbg_value.
func (op Opcode) IsDebugRecord() bool { return op >= DbgValue }

func (op Opcode) inExpressions() bool {
	switch op {
	case Add, Sub, Xor, Trunc, PtrToInt, PtrToAddr, IntToPtr, BitCast, AddrSpaceCast,
		GetElementPtr, ExtractElement, InsertElement, ShuffleVector:
		return true
	}
	return false
}

// operandCount returns how many operands op takes, if they are a plain list of fixed length.
func (op Opcode) operandCount() int {
	switch {
	case op.isCast(), op == FNeg, op == Freeze, op == Resume, op == ExtractValue, op == VAArg:
		return 1
	case op.isBinary(), op == ExtractElement, op == InsertValue, op == Store, op == AtomicRMW:
		return 2
	case op == Select, op == InsertElement, op == ShuffleVector, op == CmpXchg:
		return 3
	}
	return 0
}

// Flags holds the keywords that qualify an instruction.
type Flags uint32

// The flags.
const (
	NUW Flags = 1 << iota
	NSW
	Exact
	Disjoint
	NNeg
	SameSign
	InBounds
	NUSW
	InRange
	Volatile
	atomic
	Weak
	InAlloca
	SwiftError
	Cleanup
	NNaN
	noInfs
	noSignedZeros
	reciprocal
	contract
	approximate
	reassoc

	FastMath = NNaN | noInfs | noSignedZeros | reciprocal | contract | approximate | reassoc
)

var allowedFlags = [NumOpcodes]Flags{
	Add: NUW | NSW, Sub: NUW | NSW, Mul: NUW | NSW, Shl: NUW | NSW, Trunc: NUW | NSW,
	UDiv: Exact, SDiv: Exact, LShr: Exact, AShr: Exact,
	Or: Disjoint, ZExt: NNeg, UIToFP: NNeg, ICmp: SameSign,
	FAdd: FastMath, FSub: FastMath, FMul: FastMath, FDiv: FastMath, FRem: FastMath, FNeg: FastMath,
	FCmp: FastMath, FPTrunc: FastMath, FPExt: FastMath, Select: FastMath, Phi: FastMath, Call: FastMath,
	GetElementPtr: InBounds | NUSW | NUW, Alloca: InAlloca | SwiftError,
	Load: atomic | Volatile, Store: atomic | Volatile, CmpXchg: Weak | Volatile, AtomicRMW: Volatile,
}

func flagNamed(word string) Flags {
	switch word {
	case "nuw":
		return NUW
	case "nsw":
		return NSW
	case "exact":
		return Exact
	case "disjoint":
		return Disjoint
	case "nneg":
		return NNeg
	case "samesign":
		return SameSign
	case "inbounds":
		return InBounds
	case "nusw":
		return NUSW
	case "volatile":
		return Volatile
	case "atomic":
		return atomic
	case "weak":
		return Weak
	case "inalloca":
		return InAlloca
	case "swifterror":
		return SwiftError
	case "nnan":
		return NNaN
	case "ninf":
		return noInfs
	case "nsz":
		return noSignedZeros
	case "arcp":
		return reciprocal
	case "contract":
		return contract
	case "afn":
		return approximate
	case "reassoc":
		return reassoc
	case "fast":
		return FastMath
	}
	return 0
}

func (p *parser) flags(in *Instr) {
	for p.kind == tokWord {
		flag := flagNamed(p.text)
		if flag == 0 {
			return
		}
		if flag&allowedFlags[in.Op] == 0 {
			Fail(p.pos, "'%v' cannot be '%s'", in.Op, p.text)
		}
		in.Flags |= flag
		p.next()
	}
}
