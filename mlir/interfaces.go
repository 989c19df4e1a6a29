package mlir

// The interfaces here are implemented by methods on a view, or added with
// [Implement], and are asked for with [As].

// A Verifier checks an op's own rules, once the op fits its definition and before
// the ops in its regions are checked. A plain error is reported at the op, after
// its name. Types and attributes may be verifiers too.
//
// Like every check of an op, it must change nothing, as other goroutines may be checking the ops around.
type Verifier interface {
	Verify() error
}

// A VerifyFunc may be attached to an op's definition, in place of or beside a Verify method.
type VerifyFunc func(op *Op) error

// A RegionVerifier checks the rules that rely on the ops in its regions being valid.
type RegionVerifier interface {
	VerifyRegions() error
}

// A SymbolVerifier checks an op's references to symbols, once all ops in the
// enclosing symbol table are otherwise valid. It may run for several ops at once.
type SymbolVerifier interface {
	VerifySymbols(symbols *Symbols) error
}

// A Call transfers control to a function and gets its results.
type Call interface {
	OpLike
	// CallTarget returns a [*SymbolRefAttr], or the [*Value] that an indirect call calls.
	CallTarget() FoldResult
	// CallArgs returns the operands that become the callee's arguments.
	CallArgs() []*Value
}

// A BranchFolder is a terminator that can tell where it goes.
type BranchFolder interface {
	// SuccessorFor returns the position of the successor that is taken when the
	// operands have the given constant values, or -1 if they do not decide it.
	SuccessorFor(consts []Attribute) int
}

// A RegionBranch is an op that passes control and values into, between and out
// of its regions.
type RegionBranch interface {
	OpLike
	// RegionEdges returns where control may go from the op itself, on entry, or
	// from a terminator without successors in one of its regions. Consts, unless
	// it is nil, has the constant value or nil for each operand of from.
	RegionEdges(from *Op, consts []Attribute) []RegionEdge
}

// A RegionEdge is one way for control to go on from a point in a [RegionBranch].
type RegionEdge struct {
	// To is the region that is entered, or nil if control leaves the op.
	To *Region
	// Start and End delimit the operands of the source op that are passed on.
	Start, End int
	// Inputs receive them: arguments of the region, or results of the op.
	Inputs []*Value
}

// A ViewLike op has a first result that refers to the same memory as an operand.
type ViewLike interface {
	OpLike
	ViewSource() *Value
}
