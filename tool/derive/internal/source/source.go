// Package source loads a package of Go, with all that it imports, and reads its directives.
package source

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gomlir/gomlir/mlir"
)

// Generated is the name of the file with the derivatives. It is left out when its package is loaded.
const Generated = "grad_gen.go"

// A Package is what the go command says of a package, and what has been made of that.
type Package struct {
	ImportPath, Dir   string
	GoFiles, CgoFiles []string
	Imports           []string
	ImportMap         map[string]string
	Standard, DepOnly bool
	Module            *struct{ Dir, GoVersion string }
	Error             *struct{ Err string }

	Types *types.Package `json:"-"`
	// Files and Info are nil unless the bodies of the package's functions may be differentiated.
	Files []*ast.File `json:"-"`
	Info  *types.Info `json:"-"`
}

// A Program is a package with all that it imports.
type Program struct {
	IR   *mlir.Context
	Fset *token.FileSet
	Root *Package
	// Loaded has the packages whose types are known, each after those that it imports.
	Loaded []*Package
	// Faults has the errors in the root as it was last checked.
	Faults mlir.Diagnostics

	listed map[string]*Package
	// paths has the path of each file by its name in locations, and owners its package by its path.
	paths  map[string]string
	owners map[string]*Package
}

// needed lists the packages that generated code may import, whatever the root does.
var needed = []string{
	"cmp", "math", "math/bits", "reflect", "runtime", "slices", "sort", "strings", "sync", "sync/atomic", "unicode/utf8",
}

// followed lists the packages of the standard library whose bodies are differentiated.
var followed = []string{"cmp", "container/heap", "container/list", "container/ring", "maps", "math/cmplx", "slices", "sort"}

// Load loads the package in a folder. Errors of types in it are left in Faults, as it may use what is yet to be generated.
func Load(ctx context.Context, ir *mlir.Context, dir string) (*Program, error) {
	p := &Program{
		IR: ir, Fset: token.NewFileSet(), listed: map[string]*Package{}, paths: map[string]string{}, owners: map[string]*Package{},
	}
	if err := p.list(ctx, dir); err != nil {
		return nil, err
	}
	if p.Root == nil {
		return nil, fmt.Errorf("%s is a package of the standard library", dir)
	}
	if len(p.Root.CgoFiles) > 0 {
		return nil, fmt.Errorf("%s uses cgo: move the functions to differentiate into a package that does not", dir)
	}
	if len(p.Root.GoFiles) == 0 && p.Root.Error != nil {
		return nil, errors.New(p.Root.Error.Err)
	}
	if err := p.checkSize(); err != nil {
		return nil, err
	}
	files, err := p.parse(p.Root)
	if err != nil {
		return p, err
	}
	p.Root.Files = files
	p.Faults = p.check(p.Root, files)
	return p, nil
}

// maxSource is the most bytes of Go that a package may have, with all that it imports.
const maxSource = 256 << 20

func (p *Program) checkSize() error {
	var total, most int64
	largest := ""
	for _, path := range slices.Sorted(maps.Keys(p.listed)) {
		pkg, size := p.listed[path], int64(0)
		for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles) {
			if info, err := os.Stat(filepath.Join(pkg.Dir, name)); err == nil { // otherwise reading it will fail
				size += info.Size()
			}
		}
		if total += size; size > most {
			largest, most = path, size
		}
	}
	if total > maxSource {
		return fmt.Errorf("%s and what it imports have %d MiB of Go, and the limit is %d; the largest is %s, with %d: "+
			"move the functions to differentiate into a package that needs less", p.Root.ImportPath, total>>20, maxSource>>20, largest, most>>20)
	}
	return nil
}

func (p *Program) list(ctx context.Context, dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if _, err := os.ReadDir(dir); err != nil {
		return err
	}
	overlay, err := hide(filepath.Join(dir, Generated))
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(overlay) }()
	// By these tags libraries such as gonum offer Go in place of their assembly.
	tags, err := goCommand(ctx, dir, "list", "-e", "-f={{join context.BuildTags `,`}}", "unsafe")
	if err != nil {
		return err
	}
	out, err := goCommand(ctx, dir, slices.Concat([]string{
		"list", "-e", "-deps", "-overlay=" + overlay, "-tags=noasm,purego," + strings.TrimSpace(string(tags)),
		"-json=ImportPath,Dir,GoFiles,CgoFiles,Imports,ImportMap,Standard,DepOnly,Module,Error", ".",
	}, needed)...)
	if err != nil {
		return err
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); ; {
		pkg := new(Package)
		if err := decoder.Decode(pkg); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		p.listed[pkg.ImportPath] = pkg
		if !pkg.DepOnly && !pkg.Standard {
			p.Root = pkg
		}
	}
}

// hide writes an overlay for the go command, in which a file does not exist, and returns its path.
func hide(file string) (string, error) {
	overlay, err := os.CreateTemp("", "gomlir-overlay-*.json")
	if err != nil {
		return "", err
	}
	err = json.NewEncoder(overlay).Encode(map[string]map[string]string{"Replace": {file: ""}})
	return overlay.Name(), errors.Join(err, overlay.Close())
}

func goCommand(ctx context.Context, dir string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = dir
	out, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		return nil, errors.New(strings.TrimSpace(string(failed.Stderr)))
	}
	return out, err
}

func (p *Program) parse(pkg *Package) ([]*ast.File, error) {
	names := slices.Concat(pkg.GoFiles, pkg.CgoFiles)
	files, errs := make([]*ast.File, len(names)), make([]error, len(names))
	mode := parser.SkipObjectResolution
	if !pkg.Standard {
		mode |= parser.ParseComments
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	if !pkg.Standard { // the order of positions decides that of messages
		group.SetLimit(1)
	}
	for i, name := range names {
		file := filepath.Join(pkg.Dir, name)
		p.owners[file] = pkg
		group.Go(func() error {
			files[i], errs[i] = parser.ParseFile(p.Fset, file, nil, mode)
			return nil
		})
	}
	_ = group.Wait() // errs has them in their order
	for _, err := range errs {
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			return nil, mlir.Errorf(p.at(list[0].Pos), "%s", list[0].Msg)
		} else if err != nil {
			return nil, err
		}
	}
	return files, nil
}

type importer func(path string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

// check finds the types in some files, which become those of the package.
func (p *Program) check(pkg *Package, files []*ast.File) (faults mlir.Diagnostics) {
	config := types.Config{
		IgnoreFuncBodies: pkg.Files == nil, FakeImportC: true, Sizes: Sizes,
		Importer: importer(func(path string) (*types.Package, error) {
			if vendored, ok := pkg.ImportMap[path]; ok {
				path = vendored
			}
			return p.load(path)
		}),
		Error: func(err error) {
			if fault, ok := errors.AsType[types.Error](err); ok {
				faults = append(faults, mlir.Errorf(p.Locate(fault.Pos), "%s", fault.Msg))
			}
		},
	}
	if pkg.Module != nil && pkg.Module.GoVersion != "" {
		config.GoVersion = "go" + pkg.Module.GoVersion
	}
	if pkg.Files != nil {
		pkg.Info = &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Instances: map[*ast.Ident]types.Instance{}, Scopes: map[ast.Node]*types.Scope{},
			Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
		}
	}
	pkg.Types, _ = config.Check(pkg.ImportPath, p.Fset, files, pkg.Info) // faults has every error
	return faults
}

// Sizes are those that tell fields apart. Generated code does not depend on them.
var Sizes types.Sizes = &types.StdSizes{WordSize: 8, MaxAlign: 8}

func (p *Program) load(path string) (*types.Package, error) {
	pkg := p.listed[path]
	switch {
	case path == "unsafe":
		return types.Unsafe, nil
	case pkg == nil:
		return nil, errors.New("the go command does not list it")
	case pkg.Error != nil:
		return nil, errors.New(pkg.Error.Err)
	case pkg.Types != nil:
		return pkg.Types, nil
	}
	files, err := p.parse(pkg)
	if err != nil {
		return nil, err
	}
	if len(pkg.CgoFiles) == 0 && (!pkg.Standard || slices.Contains(followed, path)) {
		pkg.Files = files
	}
	pkg.Error = &struct{ Err string }{"it imports itself"}
	if faults := p.check(pkg, files); faults != nil && pkg.Files != nil {
		pkg.Error.Err = faults[0].Error()
		return nil, faults[0]
	}
	pkg.Error, p.Loaded = nil, append(p.Loaded, pkg)
	return pkg.Types, nil
}

// CheckWith checks the root again, with some text as its generated file. It returns that file and the errors.
func (p *Program) CheckWith(text []byte) (*ast.File, error) {
	name := filepath.Join(p.Root.Dir, Generated)
	p.owners[name] = p.Root
	file, err := parser.ParseFile(p.Fset, name, text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	if p.Faults = p.check(p.Root, append(slices.Clone(p.Root.Files), file)); p.Faults != nil {
		return file, p.Faults
	}
	return file, nil
}

// Locate returns a position as a location. The name of its file does not depend on where the module lies.
func (p *Program) Locate(pos token.Pos) mlir.Location {
	if !pos.IsValid() {
		return mlir.Location{}
	}
	return p.at(p.Fset.PositionFor(pos, false))
}

func (p *Program) at(at token.Position) mlir.Location {
	name := at.Filename
	if pkg := p.owners[name]; pkg != nil {
		name = path.Join(pkg.ImportPath, filepath.Base(name))
		inModule := pkg == p.Root || pkg.Module != nil && p.Root.Module != nil && pkg.Module.Dir == p.Root.Module.Dir
		if relative, err := filepath.Rel(p.Root.Dir, at.Filename); inModule && err == nil {
			name = filepath.ToSlash(relative)
		}
	}
	p.paths[name] = at.Filename
	return p.IR.FileLoc(name, at.Line, at.Column)
}

// File returns the path of a location's file, and reports whether that is of the standard library.
func (p *Program) File(name string) (path string, standard bool) {
	pkg := p.owners[p.paths[name]]
	return p.paths[name], pkg != nil && pkg.Standard
}

// IsStandard reports whether a package is of the standard library.
func (p *Program) IsStandard(pkg *types.Package) bool {
	return pkg == nil || p.listed[pkg.Path()] == nil || p.listed[pkg.Path()].Standard
}

// MayImport reports whether the generated file may name what a package exports.
func (p *Program) MayImport(pkg *types.Package) bool {
	if p.IsStandard(pkg) {
		elements := strings.Split(pkg.Path(), "/")
		return !slices.Contains(elements, "internal") && !slices.Contains(elements, "vendor")
	}
	return slices.ContainsFunc(p.Root.Files, func(file *ast.File) bool {
		return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
			imported, _ := strconv.Unquote(spec.Path.Value)
			return imported == pkg.Path()
		})
	})
}
