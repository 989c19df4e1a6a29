package deriv

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A blasRoutine is a routine of BLAS, in either precision and under any of its names.
type blasRoutine struct {
	// params names the parameters as Fortran has them. Each array is followed by its increment or leading dimension.
	params string
	// arrays gives the arrays their shapes. If it is nil, they are vectors of length n.
	arrays func(c blasCall) []array
	// written is the number of arrays, from the last, that the routine writes. One that writes none returns a float.
	written int
	// overlaps says that programs let the output overlap the input, and moves that the routine only moves floats.
	overlaps, moves bool
	formula         blasFormula
}

// blasRoutineNamed is the table of the routines that have derivatives.
func blasRoutineNamed(name string) (routine blasRoutine, ok bool) {
	switch name {
	case "dot":
		return blasRoutine{params: "n x incx y incy", formula: innerProduct{}}, true
	case "nrm2":
		return blasRoutine{params: "n x incx", formula: norm{euclideanSlope}}, true
	case "asum":
		return blasRoutine{params: "n x incx", formula: norm{taxicabSlope}}, true
	case "swap":
		return blasRoutine{params: "n x incx y incy", written: 2, moves: true, formula: interchange{}}, true
	case "copy":
		return blasRoutine{params: "n x incx y incy", written: 1, moves: true, formula: update{replaces: true}}, true
	case "scal":
		return blasRoutine{params: "n beta x incx", arrays: scalArrays, written: 1, formula: update{}}, true
	case "axpy":
		return blasRoutine{params: "n alpha x incx y incy", written: 1, overlaps: true, formula: update{}}, true
	case "ger":
		return blasRoutine{params: "m n alpha x incx y incy a lda", arrays: gerArrays, written: 1, formula: update{}}, true
	case "gemv":
		return blasRoutine{params: "trans m n alpha a lda x incx beta y incy", arrays: gemvArrays, written: 1, formula: update{}}, true
	case "gemm":
		return blasRoutine{
			params: "transa transb m n k alpha a lda b ldb beta c ldc", arrays: gemmArrays, written: 1, formula: update{},
		}, true
	}
	return routine, false
}

// scal does nothing unless the increment is positive.
func scalArrays(c blasCall) []array {
	return []array{c.vector("x", llvm.Select(c.b, c.isPositive("incx"), c.size("n"), i64(c.b, 0)))}
}

func gerArrays(c blasCall) []array {
	m, n := c.size("m"), c.size("n")
	return []array{c.vector("x", m), c.vector("y", n).transposed(c.b), c.matrix("a", m, n, "")}
}

// gemv does not even scale y if the matrix is empty.
func gemvArrays(c blasCall) []array {
	b, filled, transposed := c.b, llvm.And(c.b, c.isPositive("m"), c.isPositive("n")), c.transposes("trans")
	m, n := llvm.Select(b, filled, c.size("m"), i64(b, 0)), llvm.Select(b, filled, c.size("n"), i64(b, 0))
	rows, cols := llvm.Select(b, transposed, n, m), llvm.Select(b, transposed, m, n)
	return []array{c.matrix("a", rows, cols, "trans"), c.vector("x", cols), c.vector("y", rows)}
}

func gemmArrays(c blasCall) []array {
	m, n, k := c.size("m"), c.size("n"), c.size("k")
	return []array{c.matrix("a", m, k, "transa"), c.matrix("b", k, n, "transb"), c.matrix("c", m, n, "")}
}

func isBLASArray(param string) bool  { return len(param) == 1 && strings.Contains("abcxy", param) }
func isBLASScalar(param string) bool { return param == "alpha" || param == "beta" }

// A blasLibrary is one way to spell and call the routines.
type blasLibrary struct {
	*target
	// prefix ends with the letter of the precision.
	prefix, suffix string
	elem, integer  mlir.Type
}

var blasName = regexp.MustCompile(`^((?:cblas_)?[sd])([a-z]+2?)(_?|_?64_?)$`)

// blasLibraryOf takes a name apart. The integers of CBLAS are as wide as a call shows, and those of Fortran as the suffix says.
func (t *target) blasLibraryOf(name string, op *mlir.Op) (l blasLibrary, routine string, ok bool) {
	parts := blasName.FindStringSubmatch(name)
	if parts == nil || !t.hosted() {
		return l, "", false
	}
	l = blasLibrary{target: t, prefix: parts[1], suffix: parts[3], elem: mlir.F64, integer: mlir.I32}
	if strings.HasSuffix(l.prefix, "s") {
		l.elem = mlir.F32
	}
	if strings.Contains(l.suffix, "64") || !l.fortran() && slices.Contains(mlir.TypesOf(op.Operands()), mlir.Type(mlir.I64)) {
		l.integer = mlir.I64
	}
	// Apple's library returns a double where Fortran has a float.
	unsure := l.fortran() && (l.suffix == "" || l.elem == mlir.F32 && strings.Contains(t.triple(), "apple"))
	_, known := blasRoutineNamed(parts[2])
	return l, parts[2], known && !unsure
}

func (l blasLibrary) fortran() bool { return !strings.HasPrefix(l.prefix, "cblas_") }

// paramsOf returns a routine's parameters. In CBLAS, one with a matrix starts with the order of its elements.
func (l blasLibrary) paramsOf(name string) []string {
	routine, _ := blasRoutineNamed(name)
	if !l.fortran() && strings.Contains(routine.params, "lda") {
		return strings.Fields("order " + routine.params)
	}
	return strings.Fields(routine.params)
}

// typeOf returns the type of a parameter's value.
func (l blasLibrary) typeOf(param string) mlir.Type {
	switch flag := strings.HasPrefix(param, "trans") || param == "order"; {
	case isBLASArray(param):
		return l.ptr
	case isBLASScalar(param):
		return l.elem
	case flag && l.fortran():
		return mlir.I8
	case flag:
		return mlir.I32
	}
	return l.integer
}

// resultOf returns the type of a routine's result, or nil.
func (l blasLibrary) resultOf(name string) mlir.Type {
	if routine, _ := blasRoutineNamed(name); routine.written == 0 {
		return l.elem
	}
	return nil
}

// byValue starts the name of a function that takes a Fortran routine's scalars by value. The routine's name is next.
const byValue = helperPrefix + "by_value_"

// call calls a routine with the values of its parameters.
func (l blasLibrary) call(b *mlir.Builder, routine string, args []*mlir.Value) *mlir.Value {
	name, result := l.prefix+routine+l.suffix, l.resultOf(routine)
	if !l.fortran() {
		return mlir.First(l.callNamed(b, name, result, args...).Results())
	}
	return l.inlined(b, byValue+name, result, args, func(b *mlir.Builder, args []*mlir.Value) {
		var addresses, lengths []*mlir.Value
		for _, v := range args {
			addresses = append(addresses, l.addressFor(b, v))
			if v.Type() == mlir.I8 {
				lengths = append(lengths, i64(b, 1))
			}
		}
		llvm.Return(b, l.callNamed(b, name, result, append(addresses, lengths...)...).Results()...)
	})
}

// addressFor puts a scalar in memory. An integer is followed by its sign, as some libraries read 64 bits under the plain names.
func (l blasLibrary) addressFor(b *mlir.Builder, v *mlir.Value) *mlir.Value {
	if v.Type() == l.ptr {
		return v
	}
	cell := l.Cell(b, mlir.I64)
	llvm.Store(b, v, cell)
	if v.Type() == mlir.I32 {
		llvm.Store(b, llvm.AShr(b, v, llvm.ConstantInt(b, mlir.I32, 31)), llvm.GEP(b, mlir.I32, cell, 1))
	}
	return cell
}

// passScalarsByValue loads the scalars of a call by a Fortran name, which leaves the rule with arrays and values, as in CBLAS.
func (t *target) passScalarsByValue(b *mlir.Builder, op *mlir.Op) {
	l, routine, ok := t.blasLibraryOf(t.libraryName(op), op)
	if !ok || !l.fortran() {
		return
	}
	params, result := l.paramsOf(routine), mlir.First(op.Results())
	// C programs often declare a subroutine to return an int.
	returnsRight := l.resultOf(routine) == nil && op.Unused() || result != nil && result.Type() == l.resultOf(routine)
	if !returnsRight || len(op.Operands()) < len(params) {
		return
	}
	args := slices.Clone(op.Operands()[:len(params)])
	if slices.ContainsFunc(args, func(v *mlir.Value) bool { return v.Type() != t.ptr }) {
		return
	}
	for i, param := range params {
		if !isBLASArray(param) {
			args[i] = llvm.Load(b, l.typeOf(param), args[i])
		}
	}
	if value := l.call(b, routine, args); value != nil {
		result.ReplaceUses(value)
	}
	op.Erase()
}

var blasSearch = regexp.MustCompile(`^(cblas_i[sd]amax|i[sd]amax_)(_?64_?)?$`)

// blasRule returns the rule of a call of BLAS, or nil.
func (t *target) blasRule(name string, op *mlir.Op) autodiff.Rule {
	symbol, wrapped := strings.CutPrefix(name, byValue)
	if !wrapped && t.libraryName(op) == "" {
		return nil
	}
	if blasSearch.MatchString(name) {
		return autodiff.Inactive{}
	}
	l, base, ok := t.blasLibraryOf(symbol, op)
	if !ok || l.fortran() != wrapped {
		return nil
	}
	routine, _ := blasRoutineNamed(base)
	rule := blasRule{blasLibrary: l, blasRoutine: routine, name: base, names: l.paramsOf(base)}
	var types []mlir.Type
	for i, param := range rule.names {
		types = append(types, l.typeOf(param))
		if isBLASArray(param) {
			rule.operands = append(rule.operands, autodiff.Array{Ref: i, Elem: l.elem})
		}
	}
	if !mlir.HaveTypes(op.Operands(), types) || !mlir.HaveTypes(op.Results(), mlir.Maybe(l.resultOf(base))) {
		return nil
	}
	for i := range routine.written {
		rule.operands[len(rule.operands)-1-i].Written = true
	}
	return autodiff.Custom{Forward: rule.forward, Reverse: rule.reverse, Arrays: rule.operands}
}
