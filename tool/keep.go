package tool

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// keepFlags declares the flags that carry parts of the input's text to the output.
func (o *opt) keepFlags() {
	flags, keeper := o.Flags(headingPrinting), &o.keeper
	flags.BoolVar(&keeper.Names, "keep-names", false,
		"keep names, aliases and comments; a replacement takes the name of the value that it replaces")
	flags.BoolVar(&keeper.UnknownSyntax, "keep-unknown-syntax", false,
		"keep a function that holds unknown custom syntax as written, and work on the rest")
	o.afterFlags = append(o.afterFlags, func() error {
		if keeper.Names || keeper.UnknownSyntax {
			o.printing.Keep = keeper
			o.collector.expectTwice()
			o.plugins = append(o.plugins, mlir.SingleThreaded) // dumps of the IR use the keeper too
		}
		if keeper.UnknownSyntax {
			o.plugins = append(o.plugins, mlir.AllowUnregistered)
		}
		manager := &o.pipeline.manager
		if keeper.Names {
			manager.Watcher = rewrite.Watchers(manager.Watcher, rewrite.Listener(func(e rewrite.Event) {
				if e.Kind == rewrite.Replacing {
					keeper.Replace(e.Op, e.Values)
				}
			}))
		}
		return nil
	})
}
