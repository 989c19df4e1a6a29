package amdgpu

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/dialects/shaped"
)

// Verify checks that the shapes agree, and that the hardware can reach the first scale.
func (op *ScaledExtPackedMatrixOp) Verify() error {
	source, first := op.Source().Type(), op.FirstScaleByte()
	switch isFP8, small := elemBits(source) == 8, op.BlockSize() == 16; {
	case shaped.Lanes(source) != shaped.Lanes(op.Res().Type()):
		return errors.New("needs a source and a result of one shape")
	case isFP8 && small && first != op.FirstScaleLane()/8:
		return errors.New("needs its first scale in byte 0 of lane 0 or byte 2 of lane 16, for 8-bit floats in blocks of 16")
	case !isFP8 && first != 0 && first != op.BlockSize()/16:
		return fmt.Errorf("needs its first scale in byte 0 or %d, for blocks of %d", op.BlockSize()/16, op.BlockSize())
	}
	return nil
}
