package libcalls

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A Builtin is one overload of a function of the OpenCL library.
type Builtin struct {
	// Name includes any prefix, as in "native_sin".
	Name   string
	Params []Param
}

// A Param is the type of a parameter: a number, a vector of them, or a pointer to either.
type Param struct {
	// Elem is [mlir.F16], [mlir.F32], [mlir.F64] or [mlir.I32].
	Elem mlir.Type
	// Lanes is the length of a vector, and 0 for a scalar.
	Lanes   int
	Pointer bool
	// Space is the address space of a pointer.
	Space int
}

var elemCodes = []struct {
	code string
	elem mlir.Type
}{{"Dh", mlir.F16}, {"f", mlir.F32}, {"d", mlir.F64}, {"i", mlir.I32}}

// Demangle reads a symbol such as "_Z4pownDv3_fDv3_i". It reports false for one that is
// not mangled, or has a parameter that is no [Param].
func Demangle(symbol string) (Builtin, bool) {
	rest, mangled := strings.CutPrefix(symbol, "_Z")
	length, rest, ok := cutNumber(rest)
	if !mangled || !ok || length == 0 || length >= len(rest) {
		return Builtin{}, false
	}
	b := Builtin{Name: rest[:length]}
	var firstVector Param
	for rest = rest[length:]; rest != ""; {
		var p Param
		if p, rest, ok = cutParam(rest, firstVector); !ok {
			return Builtin{}, false
		}
		b.Params = append(b.Params, p)
		if firstVector.Lanes == 0 && p.Lanes > 0 {
			firstVector = p
		}
	}
	return b, true
}

func cutNumber(text string) (n int, rest string, ok bool) {
	rest = strings.TrimLeft(text, "0123456789")
	n, err := strconv.Atoi(text[:len(text)-len(rest)])
	return n, rest, err == nil
}

func cutParam(text string, firstVector Param) (p Param, rest string, ok bool) {
	if rest, p.Pointer = strings.CutPrefix(text, "P"); p.Pointer && strings.HasPrefix(rest, "U") {
		length, qualifier, ok := cutNumber(rest[1:])
		if !ok || length > len(qualifier) || !strings.HasPrefix(qualifier[:length], "AS") {
			return p, "", false
		}
		space, err := strconv.ParseUint(qualifier[2:length], 10, 24)
		if err != nil {
			return p, "", false
		}
		p.Space, rest = int(space), qualifier[length:]
	}
	if after, repeated := strings.CutPrefix(rest, "S_"); repeated {
		p.Elem, p.Lanes = firstVector.Elem, firstVector.Lanes
		return p, after, p.Lanes > 0
	}
	if after, vector := strings.CutPrefix(rest, "Dv"); vector {
		p.Lanes, after, _ = cutNumber(after)
		if rest, ok = strings.CutPrefix(after, "_"); !ok || !slices.Contains([]int{2, 3, 4, 8, 16}, p.Lanes) {
			return p, "", false
		}
	}
	for _, known := range elemCodes {
		if after, ok := strings.CutPrefix(rest, known.code); ok {
			p.Elem = known.elem
			return p, after, true
		}
	}
	return p, "", false
}

// Mangle returns the symbol of b, as clang writes it. LLVM's own pass writes a generic
// pointer with "U3AS0", which [Demangle] reads too.
func (b Builtin) Mangle() string { return b.mangle(false) }

func (b Builtin) mangle(spellGeneric bool) string {
	var symbol strings.Builder
	symbol.WriteString("_Z" + strconv.Itoa(len(b.Name)) + b.Name)
	var firstVector Param
	for _, p := range b.Params {
		if p.Pointer {
			symbol.WriteString("P")
			space := "AS" + strconv.Itoa(p.Space)
			if p.Space != 0 || spellGeneric {
				symbol.WriteString("U" + strconv.Itoa(len(space)) + space)
			}
		}
		if p.Lanes > 0 && p.value() == firstVector {
			symbol.WriteString("S_")
			continue
		}
		if p.Lanes > 0 {
			symbol.WriteString("Dv" + strconv.Itoa(p.Lanes) + "_")
			if firstVector.Lanes == 0 {
				firstVector = p.value()
			}
		}
		for _, known := range elemCodes {
			if known.elem == p.Elem {
				symbol.WriteString(known.code)
			}
		}
	}
	return symbol.String()
}

// value returns p, or what it points to.
func (p Param) value() Param { return Param{Elem: p.Elem, Lanes: p.Lanes} }

// Type returns the type of an argument for p.
func (p Param) Type(ctx *mlir.Context) mlir.Type {
	switch {
	case p.Pointer:
		return llvm.NewPtrType(ctx, int64(p.Space))
	case p.Lanes > 0:
		return ctx.VectorType([]int64{int64(p.Lanes)}, p.Elem)
	}
	return p.Elem
}
