package deriv

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// The functions of the C library through which no derivative flows.
var (
	observers = strings.Fields(`printf vprintf fprintf vfprintf puts putchar putc fputs fputc fwrite fflush perror exit _exit abort
		__assert_fail __assert_rtn strlen strcmp strncmp memcmp bcmp atoi atol atof abs labs llabs rand random drand48 srand srand48 clock getenv
		malloc_usable_size malloc_size _msize __printf_chk __fprintf_chk
		__cxa_guard_acquire __cxa_guard_release`)
	writers = strings.Fields("sprintf snprintf strcpy strncpy strcat time gettimeofday clock_gettime rand_r")
)

func (t *target) Callee(call mlir.Call, name string) autodiff.Rule {
	op := call.Op()
	if rule := t.registered[name]; rule != nil {
		return rule
	}
	if strings.HasPrefix(name, tapePrefix) {
		return t.tapeRule(name)
	}
	if rule := t.wrapperRule(name); rule != nil {
		return rule
	}
	if fn := t.symbols.Lookup(name); fn == nil || len(fn.Regions()) == 0 || !fn.Region(0).Empty() {
		return nil
	}
	switch args := len(op.Operands()); {
	case slices.Contains(observers, name):
		return autodiff.Inactive{}
	case slices.Contains(writers, name):
		return autodiff.Inactive{Writes: true}
	case (name == "memcpy" || name == "memmove") && args == 3 && op.Unused():
		return t.copyRule(op)
	case name == "memset" && args == 3 && op.Unused():
		return t.fillRule(op)
	case args >= 1 && (name == "free" || strings.HasPrefix(name, "_ZdlPv") || strings.HasPrefix(name, "_ZdaPv")):
		return autodiff.Free{}
	case len(op.Results()) != 1:
		return nil
	case op.Result(0).Type() == t.ptr:
		return t.allocatorNamed(name, args)
	}
	return mathRule(name, op)
}

func (t *target) allocatorNamed(name string, args int) autodiff.Rule {
	deleter := func(name string) func(*autodiff.Sweep, *mlir.Op, *mlir.Value) {
		return func(s *autodiff.Sweep, _ *mlir.Op, ptr *mlir.Value) { t.callNamed(s.Builder, name, nil, ptr) }
	}
	switch {
	case name == "malloc" && args == 1:
		return autodiff.Allocate{Release: t.free, Twin: func(s *autodiff.Sweep, op *mlir.Op, _ bool) *mlir.Value {
			return t.callNamed(s.Builder, "calloc", t.ptr, op.Operand(0), llvm.ConstantInt(s, op.Operand(0).Type(), 1)).Result(0)
		}}
	case name == "calloc" && args == 2:
		return allocator(-1, t.free)
	case name == "aligned_alloc" && args == 2:
		return allocator(1, t.free)
	case name == "_Znwm" && args == 1:
		return allocator(0, deleter("_ZdlPv"))
	case name == "_Znam" && args == 1:
		return allocator(0, deleter("_ZdaPv"))
	}
	return nil
}
