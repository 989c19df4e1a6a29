package rules

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// A loader reads a file with those that it includes.
type loader struct {
	ctx        *mlir.Context
	file       *File
	read       func(name string) ([]byte, error)
	predicates map[string]func(...Binding) bool

	included map[string]bool
	named    map[string]mlir.Location
	// pending compiles the rules in their order, once all files have said what is pure and commutative.
	pending []func()
	errors  mlir.Diagnostics
}

// maxFiles bounds the files that one includes, since [ReadFile] can give a file any number of names.
const maxFiles = 1000

func newLoader(ctx *mlir.Context, options []Option) *loader {
	l := &loader{
		ctx: ctx, file: new(File), read: os.ReadFile,
		predicates: map[string]func(...Binding) bool{}, included: map[string]bool{}, named: map[string]mlir.Location{},
	}
	for option := range mlir.AllAttached[Option](ctx.Dialect(mlir.Builtin.Name)) {
		option.apply(l)
	}
	for _, option := range options {
		option.apply(l)
	}
	return l
}

func (l *loader) load(name, text string) {
	l.included[identity(name)] = true
	c := &compiler{loader: l, text: asm.Decode(text), start: l.ctx.FileLoc(name, 1, 1)}
	if isMLIR(c.text) {
		l.loadModule(name, text)
		return
	}
	var items []*itemSyntax
	c.try(func() { items = c.parse(c.text).Items })
	for i, item := range items {
		c.try(func() { c.declare(item, i == 0) })
		switch {
		case item.Include != "":
			c.try(func() { c.include(item, filepath.Dir(name)) })
		case item.Rule != nil:
			l.pending = append(l.pending, func() { c.try(func() { c.addNamed(item) }) })
		}
	}
}

// identity returns the same for all names of a file.
func identity(name string) string {
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return filepath.Clean(name)
}

func (c *compiler) include(item *itemSyntax, folder string) {
	name := filepath.Clean(strings.Trim(item.Include, `"`))
	if !filepath.IsAbs(name) {
		name = filepath.Join(folder, name)
	}
	if c.included[identity(name)] {
		return
	}
	if len(c.included) > maxFiles {
		c.fail(item.Pos, "a file may include at most %d others", maxFiles)
	}
	data, err := c.read(name)
	if inFile, ok := errors.AsType[*fs.PathError](err); ok {
		err = inFile.Err
	}
	if err != nil {
		c.fail(item.Pos, "cannot include '%s': %v", name, err)
	}
	c.load(name, string(data))
}

func (c *compiler) addNamed(item *itemSyntax) {
	name, at := item.Rule.Name, c.loc(item.Pos)
	if earlier, taken := c.named[name]; taken {
		panic(fault{mlir.Errorf(at, "there is a rule named '%s' already", name).Notef(earlier, "it is here")})
	}
	c.named[name] = at
	c.addVariants(item)
}
