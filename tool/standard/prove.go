package standard

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/tool"
)

var proveCommand = &tool.Command{
	Name:    "prove",
	Args:    "BEFORE AFTER",
	Summary: "proves that each function of one file may stand for that of another",
	Doc: `It prints proved, WRONG with inputs, or unknown with the reason, for each function that BEFORE defines, and
exits with 0 only if all are proved. A file whose name ends in .ll is read as LLVM IR. It needs an SMT solver.`,
	Define: func(c *tool.Call) func(context.Context) error {
		open := c.ProverFlags("Proofs", prove.DefaultTimeout)
		c.DialectFlags()
		return func(ctx context.Context) error {
			if len(c.Args) != 2 || c.Args[0] == "-" && c.Args[1] == "-" {
				return tool.Usagef("needs two files, of which one may be -")
			}
			p, err := open()
			if err != nil {
				return err
			}
			defer p.Close()
			ir := c.NewContext(llvmir.Imported)
			var modules [2]*mlir.Op
			for i, name := range c.Args {
				if modules[i], err = loadForProof(c, ir, name); err != nil {
					return err
				}
			}
			return c.ProveModules(ctx, p, modules[0], modules[1])
		}
	},
}

func loadForProof(c *tool.Call, ir *mlir.Context, name string) (*mlir.Op, error) {
	in, err := c.Read(name)
	if err != nil {
		return nil, err
	}
	if !strings.EqualFold(filepath.Ext(name), ".ll") {
		return in.Parse(ir, asm.ParseOptions{})
	}
	module, err := llvmir.ImportVerbatim(ir, in.Name, in.Text)
	if err != nil {
		return nil, err
	}
	return module.Op(), nil
}
