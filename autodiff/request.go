package autodiff

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/mlir"
)

// A Mode is a way to differentiate.
type Mode uint8

// The modes.
const (
	// Forward carries tangents along with values.
	Forward Mode = iota
	// Reverse runs the function, and then carries adjoints from its results back to its arguments.
	Reverse
	// Split is Reverse as two functions, one for each sweep.
	Split
)

// An Activity says what part an argument or a result has in a derivative.
type Activity uint8

// The activities. A result with one that ends in NoNeed is not returned itself.
const (
	// Active is for reverse mode. An argument's derivative is returned, and a result takes a seed.
	Active Activity = iota
	// Dup is followed by its shadow.
	Dup
	// Const has no derivative.
	Const
	DupNoNeed
	ActiveNoNeed
	ConstNoNeed
)

func (a Activity) String() string {
	return [...]string{"active", "dup", "const", "dupnoneed", "activenoneed", "constnoneed"}[a]
}

// HasShadow reports whether a is [Dup] or [DupNoNeed].
func (a Activity) HasShadow() bool { return a == Dup || a == DupNoNeed }

// HasAdjoint reports whether a is [Active] or [ActiveNoNeed].
func (a Activity) HasAdjoint() bool { return a == Active || a == ActiveNoNeed }

// Needed reports whether a result with this activity is returned itself.
func (a Activity) Needed() bool { return a <= Const }

// MaxWidth is the largest number of derivatives that one function computes at once.
const MaxWidth = 1024

// A Request describes a derivative.
//
// The derivative takes each argument, followed by its shadows, and then the seeds.
// It returns each needed result, followed by its shadows, and then the derivatives
// of the active arguments. There are Width of each shadow, seed and derivative.
type Request struct {
	Mode Mode
	// Args and Results have an entry for each of the function's. If one is nil, each of
	// its entries is Const for an integer, Dup for memory, and otherwise Dup or Active.
	Args, Results []Activity
	// Width is the number of derivatives that are computed at once. Zero means one.
	Width int
	// StrongZero makes a zero derivative win over an infinite or NaN factor.
	StrongZero bool
	// GuardDropped does so, in reverse mode, only for roots, quotients and their kin that a branch, a maximum or a minimum may drop.
	GuardDropped bool
	// AtomicAdd makes additions to shadow memory atomic.
	AtomicAdd bool
	// Kernel says that each work-item of a kernel runs the derivative, where the function's own ops do not show that.
	Kernel bool
	// RuntimeActivity lets the caller pass memory as its own shadow, which makes it constant.
	RuntimeActivity bool
	// KeepShadows has reverse mode add to the caller's shadows the gradient by the first contents of their memory, also
	// where the function overwrites that. What a shadow held is then no seed, and its pointers end as they began.
	// The forward sweep also writes each shadow in a table that the reverse sweep will take from. See [Tables].
	KeepShadows bool
	// Name is that of the new function, if the usual one will not do.
	Name string
	// Pointees may give the type that each pointer argument points to, or nil.
	// It serves where the function only copies the memory, if the [Target] is also [Bytes].
	Pointees []mlir.Type
	// Extents may give the most bytes that the shadow of a pointer argument has, by its position.
	// It serves where the argument lies in a global, of which the function uses other parts by name.
	Extents map[int]int64

	Options
}

// Options change how a derivative is computed, but never its value.
type Options struct {
	// Calls has rules for functions by name, in place of their bodies.
	Calls map[string]Rule
	// Machine weighs computing a value again against keeping it. Nil means [cost.Default].
	Machine *cost.Target
	// NoMinCut keeps every value that the reverse sweep needs, and computes none again.
	NoMinCut bool
	// TimeFirst keeps a value wherever that is quicker than computing it again. Otherwise the least memory comes first.
	TimeFirst bool
	// NoRematerialize keeps the shadow of a loop's temporary memory from the forward
	// sweep on, where the reverse sweep could make it afresh.
	NoRematerialize bool
	// CountInactive has the reverse sweep go through loops with nothing active in them.
	CountInactive bool
	// KeepAllocations leaves to the caller the shadows of what the function allocates.
	KeepAllocations bool
	// KernelTape is the most bytes of tape that a work-item has. Zero means [DefaultKernelTape].
	KernelTape int
	// Explain, if set, gets a remark on each thing that is inactive, kept or computed again.
	Explain func(*mlir.Diagnostic)
}

// A Derivative is the functions that [Differentiate] made.
type Derivative struct {
	// Func is the derivative. In [Split] mode it is the forward sweep, which takes no
	// seeds and returns no derivatives, but takes a stack for each entry of Tape.
	Func *mlir.Op
	// Backward is the reverse sweep in [Split] mode. It takes the seeds and the same
	// stacks, and returns the derivatives.
	Backward *mlir.Op
	// Tape has the type of each stack's elements. See [Target].
	Tape []mlir.Type
	// Overwrites says for each argument whether the function may write floats or pointers to the memory that it leads to.
	Overwrites []bool
}

// Differentiate adds the derivative of a function, and those of the functions that
// it calls, to the symbol table around it. An error is an [mlir.Diagnostics] with
// everything that stands in the way.
func Differentiate(fn mlir.OpLike, r Request) (*Derivative, error) {
	module, err := NewModule(fn)
	if err != nil {
		return nil, err
	}
	return module.Differentiate(fn, r)
}

// An Entrance is a [Target] that has a say in where a derivative starts.
type Entrance interface {
	// Enter returns fn, or a function that calls it if a rule stands in for its body.
	// It fails if the module's rules cannot be relied on.
	Enter(fn *mlir.Op, mode Mode) (*mlir.Op, error)
}

// enter returns the function whose body is differentiated for fn.
func (m *Module) enter(fn *mlir.Op, mode Mode) (*mlir.Op, error) {
	if entrance, ok := m.Target(fn).(Entrance); ok {
		return entrance.Enter(fn, mode)
	}
	return fn, nil
}

// Complete returns r with its defaults spelt out for a function of the given
// signature, or an error if it does not fit.
func (r Request) Complete(args, results []mlir.Type) (Request, error) {
	if r.Width < 0 || r.Width > MaxWidth {
		return r, fmt.Errorf("the width must be between 1 and %d, not %d", MaxWidth, r.Width)
	}
	r.Width = max(r.Width, 1)
	var err error
	if r.Args, err = r.activities("argument", r.Args, args); err == nil {
		r.Results, err = r.activities("result", r.Results, results)
	}
	return r, err
}

func (r Request) activities(what string, given []Activity, types []mlir.Type) ([]Activity, error) {
	if given == nil {
		for _, t := range types {
			given = append(given, r.usualActivity(t, what == "result"))
		}
	}
	if len(given) != len(types) {
		return nil, fmt.Errorf("the function has %d %ss, but there are %d activities for them", len(types), what, len(given))
	}
	for i, a := range given {
		kind, fault := KindOf(types[i]), ""
		switch {
		case a.HasAdjoint() && r.Mode == Forward:
			fault = "forward mode wants dup or const"
		case a.HasAdjoint() && kind&Real == 0, a.HasShadow() && kind == 0:
			fault = "it holds no real numbers"
			if kind&Pointer != 0 {
				fault = "memory wants dup or const"
			}
		case a.HasShadow() && r.Mode != Forward && (kind&Pointer == 0 || what == "result" && (r.Mode != Split || kind != Pointer)):
			fault = "reverse mode wants active or const"
		case what == "argument" && !a.Needed() && a != DupNoNeed:
			fault = "that is only for results"
		}
		if fault != "" {
			return nil, fmt.Errorf("%s #%d, of type %s, cannot be %s: %s", what, i, mlir.Brief(types[i]), a, fault)
		}
	}
	return given, nil
}

func (r Request) usualActivity(t mlir.Type, isResult bool) Activity {
	switch kind := KindOf(t); {
	case kind == 0, kind&Pointer != 0 && isResult && r.Mode != Forward:
		return Const
	case kind&Pointer != 0 || r.Mode == Forward:
		return Dup
	}
	return Active
}
