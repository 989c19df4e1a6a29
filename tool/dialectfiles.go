package tool

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/load/irdl"
	"github.com/gomlir/gomlir/load/tablegen"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/internal/starter"
)

// dialectFileFlags declares the flags that load dialects at run time.
func (c *Call) dialectFileFlags(flags *flag.FlagSet) {
	var dumps, irdlFiles []string
	collect := func(names *[]string) func(string) error {
		return func(name string) error {
			*names = append(*names, name)
			return nil
		}
	}
	flags.Func("dialect-file", "load the dialects in this `file` of llvm-tblgen --dump-json; may be repeated", collect(&dumps))
	flags.Func("irdl-file", "load the dialects that this `file` defines in IRDL; may be repeated", collect(&irdlFiles))
	gaps := flags.Bool("show-dialect-gaps", false, "list on standard error what each --dialect-file leaves to C++")
	c.afterFlags = append(c.afterFlags, func() error {
		if dumps != nil {
			set, err := c.loadDumps(c.NewContext(), dumps...)
			if err != nil {
				return err
			}
			c.addDialects(set.Dialects)
			if *gaps {
				writeGaps(c.Stderr, set.Gaps)
			}
		}
		for _, name := range irdlFiles {
			in, err := c.Read(name)
			if err != nil {
				return err
			}
			dialects, err := irdl.Load(in.Name, in.Text, c.Tool.Plugins, c.plugins)
			if err != nil {
				return err
			}
			c.addDialects(dialects)
		}
		return nil
	})
}

func (c *Call) addDialects(dialects []*mlir.Dialect) {
	for _, d := range dialects {
		c.plugins = append(c.plugins, d)
	}
}

func (c *Call) loadDumps(known *mlir.Context, names ...string) (*tablegen.Set, error) {
	var files []tablegen.File
	for _, name := range names {
		in, err := c.Read(name)
		if err != nil {
			return nil, err
		}
		files = append(files, tablegen.File{Name: in.Name, JSON: []byte(in.Text)})
	}
	return tablegen.Load(known, files...)
}

func writeGaps(w io.Writer, gaps []tablegen.Gap) {
	for _, gap := range gaps {
		fmt.Fprintf(w, "%s: %s\n", printable(gap.Name), printable(gap.What))
	}
}

// genFrom writes a package for the largest dialect of a file.
func (c *Call) genFrom(ctx context.Context, file string, o starter.Options) error {
	if len(c.Args) > 1 {
		return Usagef("--from takes one folder, not %d", len(c.Args))
	}
	set, err := c.loadDumps(mlir.NewContext(), file)
	if err != nil {
		return err
	}
	dialect := slices.MaxFunc(set.Dialects, func(a, b *mlir.Dialect) int { return cmp.Compare(len(a.Defs.Ops), len(b.Defs.Ops)) })
	dir := strings.ToLower(dialect.Name)
	if len(c.Args) == 1 {
		dir = filepath.Clean(c.Args[0])
	} else if filepath.Base(dir) != dir {
		return Usagef("%q will not do for a folder, so name one", dir)
	}
	if err := starter.CheckName(filepath.Base(dir)); err != nil {
		return Usagef("%v; name another folder", err)
	}
	if o.Files, err = set.GoSource(dialect, filepath.Base(dir)); err == nil {
		err = c.writePackage(ctx, o, dir)
	}
	if err == nil {
		fmt.Fprintf(c.Stdout, "Wrote the %d ops of %s to %s. Each Doc lists what was only in C++.\n",
			len(dialect.Defs.Ops), printable(dialect.Name), dir)
	}
	return err
}
