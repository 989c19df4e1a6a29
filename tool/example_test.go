package tool_test

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/gomlir/gomlir/examples/toy"
	"github.com/gomlir/gomlir/tool"
)

func ExampleCommand() {
	names := &tool.Command{
		Name:    "names",
		Args:    "[FILE]",
		Summary: "lists the ops of a file",
		Define: func(c *tool.Call) func(context.Context) error {
			c.LoadFlags()
			return func(context.Context) error {
				name, err := c.OnlyArg()
				if err != nil {
					return err
				}
				module, err := c.Load(name)
				if err != nil {
					return err
				}
				for op := range module.Walk() {
					fmt.Fprintln(c.Stdout, op.Name())
				}
				return nil
			}
		},
	}
	t := tool.New("toy-tool", toy.Dialect)
	t.Commands = append(t.Commands, names)
	t.Run(context.Background(), tool.Streams{Stdin: strings.NewReader("%c = toy.constant 1 : i8"), Stdout: os.Stdout}, "names")
	// Output:
	// builtin.module
	// toy.constant
}
