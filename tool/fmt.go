package tool

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

var fmtCommand = &Command{
	Name:    "fmt",
	Args:    "[FILE or FOLDER...]",
	Summary: "fixes the layout of .mlir files, and changes nothing else",
	Doc: `It keeps names, aliases, comments, blank lines and ops in unknown syntax. A folder stands for the .mlir
files under it. A file that does not parse is reported and left as it is.`,
	Define: func(c *Call) func(context.Context) error {
		f, flags := &formatter{Call: c}, c.Flags("Flags")
		flags.BoolVar(&f.write, "w", false, "replace the files whose layout differs")
		flags.BoolVar(&f.list, "l", false, "list the files whose layout differs")
		flags.BoolVar(&f.diff, "d", false, "show the differences")
		c.DialectFlags()
		return f.run
	},
}

type formatter struct {
	*Call
	write, list, diff bool
	out               io.Writer
	files             int
	failed            bool
	// shared is the context of the last files, which together had sharedSize bytes.
	shared     *mlir.Context
	sharedSize int
}

func (f *formatter) run(ctx context.Context) (err error) {
	if len(f.Args) == 0 {
		f.Args = []string{"-"}
	}
	if f.out, err = f.Create(""); err != nil {
		return err
	}
	for _, arg := range f.Args {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if arg == "-" && f.write {
			return Usagef("-w needs a file or a folder")
		}
		if info, err := os.Stat(arg); arg == "-" || err != nil || !info.IsDir() {
			f.check(f.file(arg))
			continue
		}
		// With the slash, a link to a folder is followed.
		f.check(filepath.WalkDir(arg+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				f.check(err)
			case strings.HasPrefix(entry.Name(), ".") && filepath.Clean(path) != filepath.Clean(arg) && entry.IsDir():
				return filepath.SkipDir
			case entry.Type().IsRegular() && strings.HasSuffix(path, ".mlir") && !strings.HasPrefix(entry.Name(), "."):
				f.check(f.file(path))
			}
			return ctx.Err()
		}))
	}
	if f.failed {
		return ErrReported
	}
	return nil
}

func (f *formatter) check(err error) {
	if err != nil {
		f.Report(err)
		f.failed = true
	}
}

func (f *formatter) file(name string) error {
	clear(f.sources)
	in, err := f.readRaw(name)
	if err != nil {
		return err
	}
	f.showLines(in, false)
	f.files++
	f.Progress(fmt.Sprintf("file %d: %s", f.files, in.Name))
	if asm.IsBytecode(in.Text) {
		return f.bytecode(in)
	}
	text, err := asm.Reformat(f.contextFor(in), in.Name, in.Text)
	if err == nil && !f.write && !f.list && !f.diff {
		io.WriteString(f.out, text)
	}
	if err != nil || text == in.Text {
		return err
	}
	if f.list {
		fmt.Fprintln(f.out, in.Name)
	}
	if f.diff {
		fmt.Fprintf(f.out, "%s", diff.Diff(in.Name+".orig", []byte(in.Text), in.Name, []byte(text)))
	}
	if f.write {
		return f.replaceFile(name, text)
	}
	return nil
}

// contextFor lets small files share a context, since loading their dialects takes longer than formatting them.
func (f *formatter) contextFor(in Input) *mlir.Context {
	const mostShared = 1 << 20 // A context keeps all its attributes.
	f.sharedSize += len(in.Text)
	if f.shared == nil || f.sharedSize > mostShared {
		f.shared, f.sharedSize = f.NewContext(mlir.AllowUnregistered), len(in.Text)
	}
	return f.shared
}

// bytecode has no layout to correct, so it is shown as text but never replaced.
func (f *formatter) bytecode(in Input) error {
	root, err := in.Parse(f.NewContext(mlir.AllowUnregistered), asm.ParseOptions{NoVerify: true})
	if err != nil || f.write || f.list || f.diff {
		return err
	}
	return asm.Print(f.out, root)
}
