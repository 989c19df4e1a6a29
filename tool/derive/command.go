package derive

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gomlir/gomlir/tool"
)

// Command is gomlir derive.
var Command = &tool.Command{
	Name:    "derive",
	Args:    "[DIR...]",
	Summary: "writes the derivatives of Go functions",
	Doc: `It writes DIR/` + File + ` for the package in each folder, by default the current one. In the comment of a function:

  //gomlir:grad x k      gives FGrad, which also computes the gradient by the parameters x and k
  //gomlir:tangent x k   gives FTangent, the derivative in a direction; with grad, also FHVP, a Hessian-vector product
  //gomlir:rule NAME     has the function NAME compute this one's value and gradient
  //gomlir:inactive      passes no derivative through this function`,
	Define: func(c *tool.Call) func(context.Context) error {
		check := c.Flags("Flags").Bool("check", false, "change nothing, and fail if a generated file is out of date")
		return func(ctx context.Context) error {
			dirs := c.Args
			if len(dirs) == 0 {
				dirs = []string{"."}
			}
			var errs []error
			for _, dir := range dirs {
				errs = append(errs, update(ctx, c, dir, *check))
			}
			return errors.Join(errs...)
		}
	},
}

func update(ctx context.Context, c *tool.Call, dir string, check bool) error {
	c.Progress("differentiating " + dir)
	text, err := Generate(ctx, dir)
	if errors.Is(err, errNothing) {
		return fmt.Errorf("in %s, %w", dir, err)
	}
	for _, d := range diagnosticsIn(err) {
		for _, each := range append(d.Notes, d) {
			if at, ok := each.Loc.Position(); ok {
				_, _ = c.Read(at.File) // only so that the report shows the line
			}
		}
	}
	if err != nil {
		return err
	}
	path := filepath.Join(dir, File)
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	switch {
	case bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), text):
		return nil
	case len(bytes.TrimSpace(old)) > 0 && !bytes.Contains(old, []byte(Header)):
		return fmt.Errorf("%s was not written by gomlir derive, and would be overwritten: rename it", path)
	case check:
		return fmt.Errorf("%s is out of date: run gomlir derive %s", path, dir)
	}
	out, err := c.Create(path)
	if err == nil {
		_, err = out.Write(text)
	}
	return err
}
