// Package starter writes a new dialect's package.
package starter

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"go/format"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/gen"
)

//go:embed template
var templates embed.FS

// files maps each template to its place. In both, NAME stands for the dialect.
var files = [][2]string{
	{"dialect.go.txt", "NAME.go"},
	{"ops_def.go.txt", "ops_def.go"},
	{"ops.go.txt", "ops.go"},
	{"test.go.txt", "NAME_test.go"},
	{"canonicalize.mlir", "testdata/canonicalize.mlir"},
	{"invalid.mlir", "testdata/invalid.mlir"},
	{"main_test.go.txt", "cmd/NAME-opt/main_test.go"},
	{"main.go.txt", "cmd/NAME-opt/main.go"},
}

// Options say where the dialect goes.
type Options struct {
	// Dir must not exist. Its last part is the dialect's name.
	Dir string
	// Module, if set, makes Dir a module with that path. Outside a module, the default is the dialect's name.
	Module string
	// Version is the version of gomlir to require, and Replace a folder to take it from instead. That is by
	// default the checkout that this program was built from, if any, since its version may not be published.
	Version, Replace string
	// Files, if set, are the package's Go files, in place of the sample dialect and its tests.
	Files map[string][]byte
}

// CheckName returns an error unless name can be that of both a dialect and its package.
func CheckName(name string) error {
	if !token.IsIdentifier(name) || name[0] == '_' || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
		return fmt.Errorf("%q will not do for a dialect: use lower-case letters, digits and underscores, start "+
			"with a letter, and avoid Go's keywords", name)
	}
	taken := []string{"main", "init", "internal", "vendor", "testdata"}
	if slices.Contains(taken, name) {
		return fmt.Errorf("%q will not do for a dialect: the name means something to Go", name)
	}
	return nil
}

// Write makes the folder, with generated views and a go.mod that has all it needs. On an error it leaves no folder.
func Write(ctx context.Context, o Options) (err error) {
	if err := os.MkdirAll(filepath.Dir(o.Dir), 0o777); err != nil {
		return err
	}
	if err := os.Mkdir(o.Dir, 0o777); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, os.RemoveAll(o.Dir))
		}
	}()
	if err := o.ensureModule(ctx); err != nil {
		return err
	}
	importPath, err := o.importPath(ctx)
	if err != nil {
		return err
	}
	chosen := files
	if o.Files != nil {
		chosen = files[len(files)-1:]
	}
	for name, text := range o.Files {
		err = errors.Join(err, os.WriteFile(filepath.Join(o.Dir, name), text, 0o666))
	}
	if err := errors.Join(err, o.writeFiles(chosen, importPath)); err != nil {
		return err
	}
	if err := o.addDependencies(ctx); err != nil {
		return err
	}
	return gen.Run(ctx, o.Dir, nil, false)
}

func (o *Options) writeFiles(files [][2]string, importPath string) error {
	fill := strings.NewReplacer("NAME", filepath.Base(o.Dir), "IMPORT", importPath)
	for _, file := range files {
		text, err := templates.ReadFile("template/" + file[0])
		text, target := []byte(fill.Replace(string(text))), filepath.Join(o.Dir, fill.Replace(file[1]))
		if err == nil && strings.HasSuffix(target, ".go") {
			text, err = format.Source(text) // the order of imports depends on the path
		}
		if err != nil {
			return err
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o777), os.WriteFile(target, text, 0o666)); err != nil {
			return err
		}
	}
	return nil
}
