// Package gen writes the typed views of the definitions in a package's *_def.go files.
//
// The rest of a dialect's package mentions generated names, and so cannot be compiled first. The generator
// builds the definition files alone, with a copy of package views, and runs that program.
package gen

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/format"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/gomlir/gomlir/internal/atomicfile"
	"github.com/gomlir/gomlir/internal/lists"
)

// Run brings the generated files of the packages up to date. With check it changes nothing, and returns an
// error for each file that it would change. The patterns are those of the go command, relative to dir.
func Run(ctx context.Context, dir string, patterns []string, check bool) error {
	packages, err := listPackages(ctx, dir, patterns)
	if err != nil {
		return err
	}
	var errs []error
	found := false
	for _, p := range packages.ordered {
		if p.DepOnly || p.ImportPath == mlirPath {
			continue
		}
		old, err := p.generatedFiles()
		if err == nil && len(old) == 0 && len(p.definitionFiles()) == 0 {
			continue
		}
		found = true
		var files map[string][]byte
		if err == nil {
			files, err = packages.generate(ctx, p)
		}
		if err == nil {
			err = update(p.Dir, old, files, check)
		}
		errs = append(errs, err)
	}
	if !found {
		return errors.New("error: found no *_def.go file, which is where definitions belong")
	}
	return errors.Join(errs...)
}

// generate returns the files that p should have, by name.
func (ps *packages) generate(ctx context.Context, p *goPackage) (map[string][]byte, error) {
	d, err := ps.newDriver(p)
	if err != nil || len(d.request.Vars) == 0 {
		return nil, err
	}
	response, err := d.run(ctx)
	if err != nil {
		return nil, err
	}
	errs := lists.Map(response.Mistakes, errors.New)
	files := map[string][]byte{}
	for _, name := range slices.Sorted(maps.Keys(response.Files)) {
		if files[name], err = format.Source([]byte(response.Files[name])); err != nil {
			errs = append(errs, fmt.Errorf("%s: error: the generated code is not valid Go: %w", shortPath(p.Dir, name), err))
		}
	}
	return files, errors.Join(errs...)
}

// update turns the old generated files in dir into the new ones.
func update(dir string, old, files map[string][]byte, check bool) error {
	all := maps.Clone(old)
	maps.Copy(all, files)
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(all)) {
		path := filepath.Join(dir, name)
		_, err := os.Stat(path)
		switch {
		case bytes.Equal(old[name], files[name]):
		case old[name] == nil && err == nil:
			errs = append(errs, fmt.Errorf("%s: error: gomlir gen needs this name but did not write the file; rename it", shortPath(path)))
		case check:
			errs = append(errs, fmt.Errorf("%s: error: out of date; run go generate", shortPath(path)))
		case files[name] == nil:
			errs = append(errs, os.Remove(path))
		default:
			errs = append(errs, atomicfile.WriteFile(path, files[name]))
		}
	}
	return errors.Join(errs...)
}

// shortPath joins a path, and makes it relative if it lies under the working directory.
func shortPath(elems ...string) string {
	path := filepath.Join(elems...)
	if dir, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
			return relative
		}
	}
	return path
}
