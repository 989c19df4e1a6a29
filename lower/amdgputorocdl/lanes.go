package amdgputorocdl

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// dppControls has the code of each pattern. Those with an argument add it.
var dppControls = map[amdgpu.DPPPerm]int64{
	amdgpu.DPPPermRowShl: 0x100, amdgpu.DPPPermRowShr: 0x110, amdgpu.DPPPermRowRor: 0x120,
	amdgpu.DPPPermWaveShl: 0x130, amdgpu.DPPPermWaveRol: 0x134, amdgpu.DPPPermWaveShr: 0x138, amdgpu.DPPPermWaveRor: 0x13c,
	amdgpu.DPPPermRowMirror: 0x140, amdgpu.DPPPermRowHalfMirror: 0x141, amdgpu.DPPPermRowBcast15: 0x142, amdgpu.DPPPermRowBcast31: 0x143,
}

func (l lowering) dpp(op, in *amdgpu.DPPOp) error {
	t := in.Src().Type()
	bits := mlir.BitWidth(t)
	if bits == 0 || 64%bits != 0 {
		return fmt.Errorf("only a number whose width divides 64 can be moved, not %s", mlir.Brief(t))
	}
	control := dppControls[op.Kind()]
	switch argument := op.PermArgument().(type) {
	case *mlir.IntegerAttr:
		control += argument.Int64()
	case *mlir.ArrayAttr:
		for i, lane := range argument.Elems() {
			control |= mlir.IntValue(lane) << (2 * i)
		}
	}
	if err := l.chip.CheckDPP(control, op.RowMask(), op.BankMask()); err != nil {
		return err
	}
	widen := func(v *mlir.Value) *mlir.Value {
		if bits >= 32 {
			return v
		}
		v = l.asInt(v)
		return l.bitcast(mlir.I32, llvm.InsertElement(l, llvm.Undef(l, l.row(int64(32/bits), v.Type())), v, l.i32(0)))
	}
	src := widen(in.Src())
	moved := rocdl.UpdateDPP(l, widen(in.Old()), src, control, op.RowMask(), op.BankMask(), op.BoundCtrl())
	if bits < 32 {
		moved = llvm.Trunc(l, l.Context().IntType(bits), moved)
	}
	return l.replace(op, moved)
}

// maxMovedWords bounds the instructions that one move between lanes becomes. A lane has far fewer registers.
const maxMovedWords = 1 << 12

// splitWords builds the words that hold v.
func (l lowering) splitWords(v *mlir.Value) (words []*mlir.Value, err error) {
	if bits := bitsOf(v.Type()); bits == 0 || bits > 32*maxMovedWords {
		return nil, fmt.Errorf("from 1 to %d bits can be moved between lanes, not %d", 32*maxMovedWords, bits)
	}
	all := l.asWords(v)
	if all.Type() == mlir.I32 {
		return []*mlir.Value{all}, nil
	}
	for i := range shaped.Lanes(all.Type()) {
		words = append(words, llvm.ExtractElement(l, all, l.i32(i)))
	}
	return words, nil
}

// replaceWithWords is the inverse of splitWords, for the result of op.
func (l lowering) replaceWithWords(op mlir.OpLike, words []*mlir.Value) error {
	all := words[0]
	if len(words) > 1 {
		all = llvm.Poison(l, l.row(int64(len(words)), mlir.I32))
		for i, word := range words {
			all = llvm.InsertElement(l, all, word, l.i32(int64(i)))
		}
	}
	if bits := bitsOf(op.Op().Result(0).Type()); bits%32 != 0 {
		all = llvm.Trunc(l, l.Context().IntType(int(bits)), l.asInt(all))
	}
	return l.replace(op, all)
}

func (l lowering) swizzle(op, in *amdgpu.SwizzleBitModeOp) error {
	if masks := op.AndMask() | op.OrMask() | op.XorMask(); masks < 0 || masks > 31 {
		return errors.New("each mask of a swizzle has only 5 bits")
	}
	words, err := l.splitWords(in.Src())
	if err != nil {
		return err
	}
	pattern := l.i32(op.AndMask() | op.OrMask()<<5 | op.XorMask()<<10)
	for i, word := range words {
		words[i] = rocdl.DSSwizzle(l, word, pattern)
	}
	return l.replaceWithWords(op, words)
}

func (l lowering) permlaneSwap(op, in *amdgpu.PermlaneSwapOp) error {
	if err := l.require(fmt.Sprintf("permlane%d.swap", op.RowLength()), fmt.Sprintf("swaps of %d lanes", op.RowLength())); err != nil {
		return err
	}
	words, err := l.splitWords(in.Src())
	if err != nil {
		return err
	}
	swap := rocdl.Permlane16Swap
	if op.RowLength() == 32 {
		swap = rocdl.Permlane32Swap
	}
	for i, word := range words {
		// Of the two results, one is the lane's own word and the other its partner's.
		pair := swap(l, word, word, op.FetchInactive(), op.BoundCtrl())
		first, second := llvm.ExtractValue(l, pair, 0), llvm.ExtractValue(l, pair, 1)
		words[i] = llvm.Select(l, llvm.ICmp(l, first, word, llvm.IntEQ), second, first)
	}
	return l.replaceWithWords(op, words)
}
