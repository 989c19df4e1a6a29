package tool

import (
	"fmt"
	"io"
	"strconv"

	"github.com/gomlir/gomlir/asm/bytecode"
	"github.com/gomlir/gomlir/mlir"
)

// bytecodeOutput is what the flags say about writing bytecode.
type bytecodeOutput struct {
	wanted  bool
	version int
}

func (c *Call) bytecodeFlags() *bytecodeOutput {
	b, flags, versioned := &bytecodeOutput{version: bytecode.Newest}, c.Flags(headingFiles), false
	flags.BoolVar(&b.wanted, "emit-bytecode", false, "write bytecode in place of text")
	flags.Func("emit-bytecode-version", "write version `n` of the bytecode format, for an earlier MLIR", func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 || n > bytecode.Newest {
			return fmt.Errorf("want a number from 0 to %d", bytecode.Newest)
		}
		b.version, versioned = n, true
		return nil
	})
	c.afterFlags = append(c.afterFlags, func() error {
		if versioned && !b.wanted {
			return Usagef("--emit-bytecode-version needs --emit-bytecode")
		}
		return nil
	})
	return b
}

func (o *opt) emit(w io.Writer, root *mlir.Op) error {
	if o.keeper.Warning() != nil {
		return root.Errorf("holds text in unknown syntax, which bytecode has no place for")
	}
	if o.keeper.Names {
		o.outputs.omission = "is bytecode, which keeps no names or comments"
	}
	checked := &checkedWriter{w: w}
	if err := bytecode.WriteVersion(checked, root, o.binary.version); checked.failure() == nil {
		return err
	}
	return nil // The call's outputs keep that error, and report it once.
}
