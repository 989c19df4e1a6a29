package standard

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/autodiff/gradcheck"
	"github.com/gomlir/gomlir/dialects/enzyme/deriv"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool"
)

var gradCommand = &tool.Command{
	Name:    "grad",
	Args:    "FILE [ARG...]",
	Summary: "prints a function's value and its gradient",
	Doc: `Each ARG is as for run. The results come one a line, and then the derivative by each argument, in that
argument's shape. If the results hold several floats, the derivatives are those of their sum.`,
	Define: differentiating("grad", func(config gradcheck.Config, fn mlir.Function, args []any) (string, error) {
		result, err := config.Gradient(fn, args...)
		if err != nil {
			return "", err
		}
		var text strings.Builder
		for _, value := range result.Values {
			fmt.Fprintln(&text, value)
		}
		for i, derivative := range result.Gradient {
			fmt.Fprintf(&text, "d/d%%arg%d = %s\n", result.Wrt[i], derivative)
		}
		return text.String(), nil
	}),
}

var gradcheckCommand = &tool.Command{
	Name:    "gradcheck",
	Args:    "FILE [ARG...]",
	Summary: "compares a function's derivatives with finite differences",
	Doc: `Each ARG is as for run. Forward and reverse mode are tested, on each float that the function returns or
leaves in a buffer. A mismatch or a leak is an error.`,
	Define: differentiating("gradcheck", func(config gradcheck.Config, fn mlir.Function, args []any) (string, error) {
		return "forward and reverse mode agree with finite differences\n", config.Check(fn, args...)
	}),
}

var headerCommand = &tool.Command{
	Name:    "header",
	Summary: "prints the header by which C and C++ ask for derivatives",
	Doc:     "Save it as enzyme.h. The pass --enzyme of opt answers the requests that it declares.",
	Define: func(c *tool.Call) func(context.Context) error {
		return func(context.Context) error {
			if len(c.Args) > 0 {
				return tool.Usagef("header takes no arguments")
			}
			_, err := io.WriteString(c.Stdout, deriv.Header)
			return err
		}
	},
}

// differentiating defines a command that prints what it finds out about a function at some arguments.
func differentiating(name string,
	find func(gradcheck.Config, mlir.Function, []any) (string, error),
) func(*tool.Call) func(context.Context) error {
	return func(c *tool.Call) func(context.Context) error {
		flags := c.Flags("Differentiating")
		entry := flags.String("e", "main", "the `name` of the function")
		config := gradcheck.Config{Limits: limitFlags(c)}
		flags.Func("wrt", "the `positions` of the arguments to differentiate by, such as 0,1; by default all that hold floats",
			func(list string) error {
				return appendPositions(&config.Wrt, list)
			})
		c.LoadFlags()
		return func(context.Context) error {
			if len(c.Args) == 0 {
				return tool.Usagef("%s needs a file", name)
			}
			fn, args, err := loadCall(c, *entry)
			if err != nil {
				return err
			}
			c.Progress("differentiating and running @" + strings.TrimPrefix(*entry, "@"))
			text, err := find(config, fn, args)
			if err == nil {
				_, err = io.WriteString(c.Stdout, text)
			}
			return err
		}
	}
}

func appendPositions(positions *[]int, list string) error {
	for field := range strings.SplitSeq(list, ",") {
		position, err := strconv.Atoi(strings.TrimSpace(field))
		if err != nil || position < 0 {
			return errors.New("want positions from 0 on, such as 0,1")
		}
		*positions = append(*positions, position)
	}
	return nil
}

// loadCall returns a function, with the requests in its module answered, and the literals for it.
func loadCall(c *tool.Call, entry string) (fn mlir.Function, args []any, err error) {
	module, err := c.Load(c.Args[0])
	if err == nil {
		err = pass.Apply(module, deriv.Requests)
	}
	if err == nil {
		fn, err = functionNamed(module, entry)
	}
	if err != nil {
		return nil, nil, err
	}
	params, _ := fn.Signature()
	if len(c.Args)-1 != len(params) {
		return nil, nil, fn.Op().Errorf("takes (%s), but the command line has %d arguments for it", mlir.TypeList(params), len(c.Args)-1)
	}
	for i, word := range c.Args[1:] {
		literal, err := parseArgument(c, fn, i, word)
		if err != nil {
			return nil, nil, err
		}
		args = append(args, literal)
	}
	return fn, args, nil
}
