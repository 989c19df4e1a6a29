package ll

import "math"

// An Instr is an instruction, a debug record or the body of a constant expression.
type Instr struct {
	Op     Opcode
	Flags  Flags
	Pos    Pos
	Type   *Type  // of the result; void if there is none
	Result *Value // nil for void and in constant expressions
	// Args holds the operands in the order written. A call's are its arguments,
	// a switch's the condition and then the case values.
	Args []*Value
	// Blocks holds the successors in the order written, or the block that each
	// of a phi's Args comes from.
	Blocks []*Block
	// Elem is the type that an alloca allocates or a getelementptr indexes.
	Elem    *Type
	Indices []int64 // of extractvalue and insertvalue
	Align   uint64  // 0 if not given
	// Keyword is a comparison's predicate or an atomicrmw's operation.
	Keyword         string
	Ordering        string
	FailureOrdering string
	SyncScope       string
	Call            *CallInfo
	Record          []Operand // the arguments of a debug record
	Dbg             *Node
	Attachments     []Attachment // other than !dbg
}

var (
	intPredicates   = wordSet{"eq", "ne", "slt", "sgt", "ult", "ugt", "sle", "sge", "ule", "uge"}
	floatPredicates = wordSet{
		"oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true", "false",
	}
	orderings        = wordSet{"unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"}
	atomicOperations = wordSet{
		"xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin", "fadd", "fsub", "fmax", "fmin",
		"fmaximum", "fminimum", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat",
	}
)

func (r *BodyReader) instruction() *Instr {
	r.poll()
	in := r.instrs.next()
	in.Pos, in.Type = r.pos, r.keywordType(Void)
	if r.kind == tokHash {
		r.debugRecord(in)
		return in
	}
	var name string
	if r.kind == tokLocal {
		name = r.take(tokLocal, "a name")
		r.want('=')
	}
	tail := ""
	if r.kind == tokWord && (r.text == "tail" || r.text == "musttail" || r.text == "notail") {
		tail = r.take(tokWord, "a word")
		if !r.isWord("call") {
			r.expected("'call'")
		}
	}
	op, ok := opcodeNamed()[r.text]
	if r.kind != tokWord || !ok || op.IsDebugRecord() {
		r.expected("an instruction")
	}
	in.Op = op
	r.next()
	r.flags(in)
	r.operandsOf(in)
	in.Args = r.valueLists.pop(&r.valueStack, 0)
	in.Blocks = r.blockLists.pop(&r.blockStack, 0)
	if tail != "" {
		in.Call.Tail = tail
	}
	r.inferType(in)
	r.instrAttachments(in)
	if in.Type.Kind != Void {
		in.Result = r.defineLocal(name, in.Pos, in.Type)
	} else if name != "" {
		Fail(in.Pos, "this '%v' has no result to name", op)
	}
	return in
}

func (r *BodyReader) instrAttachments(in *Instr) {
	for r.got(',') {
		if a := r.attachment(); a.Kind == "dbg" {
			in.Dbg = a.Node
		} else {
			r.attachmentStack = append(r.attachmentStack, a)
		}
	}
	in.Attachments = r.attachments.pop(&r.attachmentStack, 0)
}

func (r *BodyReader) push(v *Value) *Value {
	r.valueStack = append(r.valueStack, v)
	return v
}

func (r *BodyReader) pushBlock(b *Block) { r.blockStack = append(r.blockStack, b) }

// dataOperand reads a type and a value that is not a block or metadata.
func (r *BodyReader) dataOperand() *Value {
	pos := r.pos
	t := r.valueType()
	if t.Kind == Label || t.Kind == Metadata {
		Fail(pos, "an operand here cannot have the type %v", t)
	}
	return r.push(r.value(t))
}

func (r *BodyReader) fixedOperands(in *Instr) {
	for i := range in.Op.operandCount() {
		if i > 0 {
			r.want(',')
		}
		r.dataOperand()
	}
}

// operandsOf reads what follows the flags, leaving Args and Blocks on their stacks.
func (r *BodyReader) operandsOf(in *Instr) {
	switch op := in.Op; {
	case op.isBinary():
		r.pair()
	case op.isCast():
		r.dataOperand()
		r.wantWord("to")
		in.Type = r.dataType()
	case op == Call, op == Invoke, op == CallBr:
		r.call(in)
	case op.isTerminator():
		r.terminator(in)
	case Alloca <= op && op <= AtomicRMW:
		r.memoryOperands(in)
	default:
		r.otherOperands(in)
	}
}

// pair reads "type x, y".
func (r *BodyReader) pair() {
	x := r.dataOperand()
	r.want(',')
	r.push(r.value(x.Type))
}

func (r *BodyReader) otherOperands(in *Instr) {
	switch in.Op {
	case ICmp:
		in.Keyword = r.wantOneOf(intPredicates)
		r.pair()
	case FCmp:
		in.Keyword = r.wantOneOf(floatPredicates)
		r.pair()
	case Phi:
		r.phi(in)
	case ExtractValue, InsertValue:
		r.fixedOperands(in)
		for r.gotClause() {
			r.indexStack = append(r.indexStack, int64(r.unsigned(math.MaxUint32)))
		}
		in.Indices = r.indexLists.pop(&r.indexStack, 0)
	case VAArg:
		r.dataOperand()
		r.want(',')
		in.Type = r.dataType()
	case LandingPad:
		in.Type = r.dataType()
		if r.gotWord("cleanup") {
			in.Flags |= Cleanup
		}
		r.clauses()
	case cleanupPad, catchPad:
		r.parentPad(in)
		r.want('[')
		for first := true; r.more(first, ']'); first = false {
			r.push(r.typedValue())
		}
	default:
		r.fixedOperands(in)
	}
}

// clauses reads those of a landingpad. The filters are the ones that are arrays.
func (r *BodyReader) clauses() {
	for r.isWord("catch") || r.isWord("filter") {
		pos, filter := r.pos, r.text == "filter"
		r.next()
		if v := r.push(r.typedConstant()); filter != (v.Type.Kind == Array) {
			Fail(pos, "a filter takes an array, and a catch anything else")
		}
	}
}

func (r *BodyReader) phi(in *Instr) {
	pos := r.pos
	if in.Type = r.valueType(); !in.Type.holdsData() {
		Fail(pos, "a phi cannot have the type %v", in.Type)
	}
	for more := r.kind == '['; more; more = r.gotClause() {
		r.want('[')
		r.push(r.value(in.Type))
		r.want(',')
		r.pushBlock(r.blockName())
		r.want(']')
	}
}

func (r *BodyReader) memoryOperands(in *Instr) {
	switch in.Op {
	case Alloca:
		r.alloca(in)
		return
	case GetElementPtr:
		in.Elem = r.dataType()
		r.want(',')
		for r.dataOperand(); r.gotClause(); {
			r.dataOperand()
		}
		return
	case Load:
		in.Type = r.dataType()
		r.want(',')
		r.dataOperand()
	case AtomicRMW:
		in.Keyword = r.wantOneOf(atomicOperations)
	}
	r.fixedOperands(in)
	if in.Flags&atomic != 0 || in.Op != Load && in.Op != Store {
		if r.gotWord("syncscope") {
			r.want('(')
			in.SyncScope = r.str()
			r.want(')')
		}
		in.Ordering = r.wantOneOf(orderings)
	}
	if in.Op == CmpXchg {
		in.FailureOrdering = r.wantOneOf(orderings)
	}
	if in.Op != Fence && r.gotClause() {
		r.wantWord("align")
		in.Align = r.alignment()
	}
}

// alloca always has one operand, its count.
func (r *BodyReader) alloca(in *Instr) {
	in.Elem = r.dataType()
	var space uint32
	for first := true; r.gotClause(); first = false {
		switch {
		case r.gotWord("align"):
			in.Align = r.alignment()
		case r.isWord("addrspace"):
			space = r.addrSpace(0)
		case first:
			r.dataOperand()
		default:
			r.expected("'align' or 'addrspace'")
		}
	}
	if len(r.valueStack) == 0 {
		r.push(r.scalar(Number, r.intType(32), 1))
	}
	in.Type = r.pointerType(space)
}

var recordLengths = [NumOpcodes]int{DbgValue: 4, DbgDeclare: 4, DbgDeclareValue: 4, DbgAssign: 7, DbgLabel: 2}

// debugRecord reads "#dbg_value(...)" or the like. The last argument becomes in.Dbg.
func (r *BodyReader) debugRecord(in *Instr) {
	op := opcodeNamed()[r.text]
	if !op.IsDebugRecord() {
		r.expected("an instruction")
	}
	in.Op = op
	r.next()
	r.want('(')
	for range recordLengths[op] - 1 {
		operand := r.operand()
		r.operandStack = append(r.operandStack, operand)
		r.want(',')
	}
	in.Record = r.records.pop(&r.operandStack, 0)
	in.Dbg = r.node()
	r.want(')')
}
