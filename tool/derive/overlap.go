package derive

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
)

// A role is what a parameter of a wrapper is to one of the function.
type role int

const (
	itself role = iota
	tangent
	gradient
)

// A memory is a parameter of a wrapper that is a slice, a pointer or a map.
type memory struct {
	variable
	// of is the position of the function's parameter.
	of   int
	role role
}

// note lists a parameter among the memories if it is one that leads to floats.
func (w *wrapper) note(v variable, r role) {
	switch v.typ.Underlying().(type) {
	case *types.Slice, *types.Pointer, *types.Map:
		if w.HasFloats(v.typ) {
			w.memories = append(w.memories, memory{v, len(w.forward.Args), r})
		}
	}
}

func isA[T types.Type](m memory) bool {
	_, ok := m.typ.Underlying().(T)
	return ok
}

func (m memory) elem() types.Type { return m.typ.Underlying().(interface{ Elem() types.Type }).Elem() }

// asSlice returns the Go for the memory as a slice.
func (m memory) asSlice() string {
	if isA[*types.Slice](m) {
		return m.name
	}
	return "gomlirAround(" + m.name + ")"
}

// family returns the memories of a parameter: its own, and then its shadows.
func (w *wrapper) family(param int) []memory {
	return slices.DeleteFunc(slices.Clone(w.memories), func(m memory) bool { return m.of != param })
}

// memoryChecks returns the statements that stop a call whose memory is laid out so that the derivative would be wrong.
func (w *wrapper) memoryChecks() (lines []string) {
	for _, shadow := range w.memories {
		if shadow.role != itself {
			lines = append(lines, w.shadowChecks(w.family(shadow.of)[0], shadow)...)
		}
	}
	for i, a := range w.memories {
		for _, b := range w.memories[i+1:] {
			lines = append(lines, w.overlapChecks(a, b)...)
		}
	}
	return lines
}

func (w *wrapper) shadowChecks(own, shadow memory) []string {
	name := w.name + ": " + shadow.name
	if isA[*types.Pointer](own) {
		return []string{fmt.Sprintf("if %s != nil && %[1]s == %s {\npanic(%+q)\n}", own.name, shadow.name, name+" must be a separate variable")}
	} else if isA[*types.Map](own) {
		return []string{fmt.Sprintf("gomlirCheckMap(%+q, %s, %s)", name, own.name, shadow.name)}
	}
	lines := []string{fmt.Sprintf("gomlirCheckShadow(%+q, %s, %s)", name, own.name, shadow.name)}
	if w.overwrites[own.of] && w.appendsTo[own.of] { // append may use room that the shadow lacks
		const widen = "if cap(%[1]s) < cap(%[2]s) {\n%[3]s := %[1]s\n%[1]s = gomlirWiden(%[1]s, cap(%[2]s))\ndefer copy(%[3]s, %[1]s)\n}"
		lines = append(lines, fmt.Sprintf(widen, shadow.name, own.name, w.fresh("given", nil).name))
	}
	return lines
}

func (w *wrapper) overlapChecks(a, b memory) []string {
	as, bs := w.family(a.of), w.family(b.of)
	isWritten := w.overwrites[a.of] || w.overwrites[b.of]
	hasSameShadows := slices.EqualFunc(as, bs, func(a, b memory) bool { return a.role == b.role })
	switch {
	case isA[*types.Map](a), isA[*types.Map](b), !types.Identical(a.elem(), b.elem()), a.of == b.of && a.role == itself:
		return nil
	case len(as) == 1 && len(bs) == 1: // neither has a shadow
		return nil
	case !isWritten && (a.role == gradient) == (b.role == gradient): // both are only read, or only added to
		return nil
	case a.role != b.role || !hasSameShadows:
		return []string{fmt.Sprintf("gomlirCheckApart(%+q, %s, %s)", w.name+": "+a.name+" and "+b.name, a.asSlice(), b.asSlice())}
	case a.role == itself:
		return nil
	}
	return []string{fmt.Sprintf("gomlirCheckAlike(%+q, %s, %s, %s, %s)",
		fmt.Sprintf("%s: %s and %s must overlap just as %s and %s do", w.name, a.name, b.name, as[0].name, bs[0].name),
		as[0].asSlice(), bs[0].asSlice(), a.asSlice(), b.asSlice())}
}

// appendedArgs says for each argument of a function whether it may be appended to, there or in another of its module.
func appendedArgs(fn *funcs.FuncOp) (appended []bool) {
	grown := map[mlir.Type]bool{}
	for grow := range mlir.All[*golang.GrowOp](fn.Op().Parent()) {
		grown[grow.Result().Type()] = true
	}
	for _, arg := range fn.Body().Args() {
		appended = append(appended, grown[arg.Type()] && !isOnlyIndexed(arg))
	}
	return appended
}

func isOnlyIndexed(slice *mlir.Value) bool {
	for user := range slice.Users() {
		if user.Def() != golang.IndexDef && user.Def() != golang.EvalDef && (user.Def() != golang.ViewDef || !isOnlyIndexed(user.Result(0))) {
			return false
		}
	}
	return true
}
