package tool

import (
	"context"
	"strings"

	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/rewrite/rules"
	"github.com/gomlir/gomlir/tool/internal/lsp"
)

var lspCommand = &Command{
	Name:    "lsp",
	Summary: "serves an editor as the language server for .mlir and .rules files",
	Doc:     "It speaks the Language Server Protocol over standard input and output. The solver is for the verdicts on rules.",
	Define: func(c *Call) func(context.Context) error {
		c.Flags("Flags").Bool("stdio", true, "has no effect, but some editors pass it")
		openProver := c.ProverFlags(headingRewrites, prove.DefaultTimeout)
		c.DialectFlags()
		return func(ctx context.Context) error {
			if len(c.Args) > 0 {
				return Usagef("takes no arguments: the editor sends the files")
			}
			prover, err := openProver()
			if err != nil {
				return err
			}
			defer prover.Close()
			options := checker.Config{Seed: 1}
			if prover.Solver != nil {
				options.Prover = prover
			}
			c.status.stop()
			ir := c.NewContext()
			return lsp.Serve(ctx, c.Stdin, c.Stdout, lsp.Config{
				Name: c.Tool.Name, Version: version(), Expect: func(text string) { c.collector.makeRoom(text) },
				Plugins: mlir.Plugins{c.Tool.Plugins, c.plugins, mlir.AllowUnregistered},
				Reference: func(name string) string {
					var page strings.Builder
					_ = writePages(&page, ir, []string{name}) // An unknown name has no page.
					return page.String()
				},
				Check: func(ctx context.Context, rule *rules.Rule) (checker.Verdict, string, error) {
					var summary strings.Builder
					verdict, err := options.Rule(ctx, rule)
					if err == nil {
						writeVerdict(&summary, rule.String(), verdict)
					}
					return verdict, summary.String(), err
				},
			})
		}
	},
}
