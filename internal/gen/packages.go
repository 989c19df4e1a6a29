package gen

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/gen/views"
)

const mlirPath = "github.com/gomlir/gomlir/mlir"

// ErrNoPackages says that the go command could not run, or did not find a package.
var ErrNoPackages = errors.New("cannot list Go packages")

// A goPackage is what go list says of a package.
type goPackage struct {
	Dir, ImportPath, Name string
	GoFiles, Imports      []string
	DepOnly, Standard     bool
	Module                *struct {
		Path, Dir string
		Main      bool
	}
	Error *struct{ Err string }
}

type packages struct {
	ordered []*goPackage // each after those it imports, whose views it needs in order to compile
	byPath  map[string]*goPackage
}

func listPackages(ctx context.Context, dir string, patterns []string) (*packages, error) {
	args := []string{"list", "-e", "-deps", "-json=Dir,ImportPath,Name,GoFiles,Imports,DepOnly,Standard,Module,Error", "--"}
	for _, pattern := range patterns {
		if info, err := os.Stat(filepath.Join(dir, pattern)); err == nil && info.IsDir() && filepath.IsLocal(pattern) {
			pattern = "./" + pattern
		}
		args = append(args, pattern)
	}
	out, err := command(ctx, dir, "go", args...)
	if err != nil {
		return nil, fmt.Errorf("error: %w: %w", ErrNoPackages, err)
	}
	ps := &packages{byPath: map[string]*goPackage{}}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		p := new(goPackage)
		if err := decoder.Decode(p); err != nil {
			return nil, err
		}
		if !p.DepOnly && p.Error != nil && (p.Dir == "" || p.Module == nil) {
			return nil, fmt.Errorf("error: %w: %s", ErrNoPackages, p.Error.Err)
		}
		if !p.Standard && p.Module != nil {
			ps.ordered, ps.byPath[p.ImportPath] = append(ps.ordered, p), p
		}
	}
	return ps, nil
}

// command runs a program. If it fails, the error is what it wrote to standard error.
func command(ctx context.Context, dir, program string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	return out, err
}

// reachable returns the packages with the given paths and all that they import.
func (ps *packages) reachable(paths []string) []*goPackage {
	reached := map[string]bool{}
	for _, path := range paths {
		reached[path] = true
	}
	var found []*goPackage
	for _, p := range slices.Backward(ps.ordered) {
		if reached[p.ImportPath] {
			found = append(found, p)
			for _, path := range p.Imports {
				reached[path] = true
			}
		}
	}
	return found
}

// canImport applies the go command's rule for internal packages.
func (p *goPackage) canImport(other *goPackage) bool {
	i := strings.LastIndex(other.ImportPath+"/", "/internal/")
	return i < 0 || strings.HasPrefix(p.ImportPath+"/", other.ImportPath[:i+1])
}

func isDefinitionFile(name string) bool { return strings.HasSuffix(name, "_def.go") }

func (p *goPackage) definitionFiles() []string {
	return slices.DeleteFunc(slices.Clone(p.GoFiles), func(name string) bool { return !isDefinitionFile(name) })
}

// generatedFiles returns the content of the files that an earlier run wrote, by name.
func (p *goPackage) generatedFiles() (map[string][]byte, error) {
	entries, err := os.ReadDir(p.Dir)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), "_gen.go") {
			continue
		}
		data, err := os.ReadFile(filepath.Join(p.Dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		if bytes.HasPrefix(data, []byte(views.Header)) {
			files[entry.Name()] = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) // as git may check it out
		}
	}
	return files, nil
}
