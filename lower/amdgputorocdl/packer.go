package amdgputorocdl

import (
	"cmp"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
)

// A packer builds the words of a descriptor from their fields. A nil word is zero.
type packer struct {
	lowering
	small []*mlir.Value // the constants from 0 on
}

func (l lowering) newPacker(constants int64) packer {
	p := packer{lowering: l}
	for n := range constants {
		p.small = append(p.small, l.i32(n))
	}
	return p
}

// or puts a field, unless it is nil, into bits of word that are still clear.
func (p packer) or(word, field *mlir.Value, shift int64) *mlir.Value {
	if field == nil {
		return word
	}
	if shift != 0 {
		field = llvm.Shl(p, field, p.i32(shift))
	}
	if word == nil {
		return field
	}
	return llvm.Or(p, word, field, llvm.Disjoint)
}

// word builds the low 32 bits of v, unless that is nil.
func (p packer) word(v *mlir.Value) *mlir.Value {
	if v == nil {
		return nil
	}
	return tollvm.Resize(p, mlir.I32, v, false)
}

// shifted builds the word that starts at a bit of v, unless that is nil.
func (p packer) shifted(v *mlir.Value, bit int64) *mlir.Value {
	if v == nil {
		return nil
	}
	return p.word(llvm.LShr(p, v, llvm.ConstantInt(p, v.Type(), bit)))
}

// group builds the vector of the words.
func (p packer) group(words ...*mlir.Value) *mlir.Value {
	return p.fill(llvm.Poison(p, p.row(int64(len(words)), mlir.I32)), words)
}

func (p packer) fill(group *mlir.Value, words []*mlir.Value) *mlir.Value {
	for i, word := range words {
		group = llvm.InsertElement(p, group, cmp.Or(word, p.small[0]), p.small[i])
	}
	return group
}
