package standard

import (
	"context"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/tool"
)

var translateCommand = &tool.Command{
	Name:    "translate",
	Args:    "[FILE]",
	Summary: "converts between the llvm dialect and the text of LLVM IR, or prints IR as Go",
	Doc:     `The flags are named as mlir-translate's are. Without a file, or with "-", it reads standard input.`,
	Define: func(c *tool.Call) func(context.Context) error {
		importing := c.Flags("Direction").Bool("import-llvm", false, "read LLVM IR and print the llvm dialect")
		exporting := c.Flags("Direction").Bool("mlir-to-llvmir", false, "read the llvm dialect and print LLVM IR")
		toGo, options := c.Flags("Direction").Bool("mlir-to-go", false, "read any dialect and print Go"), goFlags(c)
		open, printing := c.OutputFlag(), c.PrintFlags()
		c.DialectFlags()
		return func(ctx context.Context) error {
			name, err := c.OnlyArg()
			if err != nil {
				return err
			}
			if *toGo == (*importing || *exporting) || *importing && *exporting {
				return tool.Usagef("translate needs one of --import-llvm, --mlir-to-llvmir and --mlir-to-go")
			}
			if *toGo {
				return translateToGo(ctx, c, name, *options, open)
			}
			in, err := c.Read(name)
			if err != nil {
				return err
			}
			w, err := open()
			if err != nil {
				return err
			}
			if *exporting {
				module, err := in.Parse(c.NewContext(), asm.ParseOptions{NoVerify: true}) // Export verifies.
				if err != nil {
					return err
				}
				c.Progress("exporting")
				return llvmir.Export(w, module)
			}
			module, err := llvmir.Import(c.NewContext(llvmir.Imported), in.Name, in.Text)
			if err != nil {
				return err
			}
			c.Progress("printing")
			return printing.Print(w, module)
		}
	},
}
