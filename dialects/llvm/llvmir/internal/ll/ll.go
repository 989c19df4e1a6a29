// Package ll reads the text form of LLVM 22's IR.
//
// [Read] reads everything in a module but its function bodies, which a
// [BodyReader] then reads one at a time into memory that it reuses. Many
// BodyReaders can work on one module at once.
//
// The reader checks syntax, that every name is defined once, and that every
// value is used at its own type. It leaves the other rules of LLVM's verifier
// to its caller.
package ll

import (
	"fmt"
	"math"
	"strings"
)

// MaxNesting is how deep types, constants and metadata may nest in the text.
const MaxNesting = 500

// A Pos is a byte offset in the source.
type Pos int32

// An Error is a fault in the source.
type Error struct {
	Pos     Pos
	Message string
}

func (e *Error) Error() string { return e.Message }

// Fail unwinds to the nearest deferred [Catch] with an [Error].
func Fail(pos Pos, format string, args ...any) {
	panic(&Error{pos, fmt.Sprintf(format, args...)})
}

// Catch must be deferred. It stores in err the error that [Fail] raised.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Error:
		*err = r
	default:
		panic(r)
	}
}

// Options adapts [Read]. Each may be nil.
type Options struct {
	// TargetLayout returns the data layout of a module that has the triple and states none.
	TargetLayout func(triple string) (layout string, known bool)
	// Poll is called now and then by all readers of the module, and may panic to stop them.
	Poll func()
}

// Read reads a module, leaving its function bodies for a [BodyReader].
// Its error is an [*Error]. The module's strings share memory with src.
func Read(src string, options Options) (_ *Module, err error) {
	defer Catch(&err)
	if strings.HasPrefix(src, "BC\xc0\xde") || strings.HasPrefix(src, "\xde\xc0\x17\x0b") {
		Fail(0, "this is LLVM bitcode, and only text can be read: convert it with `llvm-dis FILE -o FILE.ll`, "+
			"or compile with `clang -S -emit-llvm`")
	}
	if len(src) >= math.MaxInt32 {
		Fail(0, "the input is 2 GiB or larger")
	}
	m := newModule(src)
	m.options = options
	p := newParser(m)
	m.parser = p
	p.reset(0, len(src))
	p.topLevel()
	p.finishModule()
	return m, nil
}
