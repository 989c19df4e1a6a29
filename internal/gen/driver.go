package gen

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/gen/views"
)

//go:embed views/*.go
var viewsSource embed.FS

// The driver's two packages exist only in an overlay. The copy of package views lies at the module's root,
// where all its dialects share one compilation; main lies under the dialect, and may import what that may.
const (
	viewsDir = "gomlir_gen_views"
	mainDir  = "gomlir_gen_main"
)

// A driver is the program made of a package's definition files and package views.
type driver struct {
	pkg     *goPackage
	request views.Request
	files   map[string][]byte // by their path in the overlay
}

func (ps *packages) newDriver(p *goPackage) (*driver, error) {
	d := &driver{pkg: p, request: views.Request{Declared: map[string]bool{}}, files: map[string][]byte{}}
	generated, err := p.generatedFiles()
	if err != nil {
		return nil, err
	}
	var imports []string
	for _, name := range p.GoFiles {
		if generated[name] != nil {
			continue
		}
		s, err := parseSource(p.Dir, name)
		if err != nil {
			return nil, err
		}
		s.addDeclared(d.request.Declared)
		if isDefinitionFile(name) {
			d.request.Package, d.request.Vars = s.Name.Name, append(d.request.Vars, s.variables()...)
			d.files[filepath.Join(p.Dir, mainDir, name)] = s.asMain()
			imports = append(imports, s.importPaths()...)
		}
	}
	for _, other := range ps.reachable(imports) {
		if err := d.addImported(other); err != nil {
			return nil, err
		}
	}
	return d, d.addProgram()
}

// addImported adds the definitions of another package, so that accessors can return their views.
func (d *driver) addImported(other *goPackage) error {
	if generated, err := other.generatedFiles(); len(generated) == 0 || !d.pkg.canImport(other) {
		return err
	}
	for _, name := range other.definitionFiles() {
		s, err := parseSource(other.Dir, name)
		if err != nil {
			return err
		}
		for _, v := range s.variables() {
			v.ImportPath, v.Package = other.ImportPath, other.Name
			if token.IsExported(v.Name) && strings.HasSuffix(v.Name, "Def") {
				d.request.Vars = append(d.request.Vars, v)
			}
		}
	}
	return nil
}

func (d *driver) addProgram() error {
	imports := fmt.Sprintf("import gomlir_views %q\n", d.pkg.Module.Path+"/"+viewsDir)
	values, prefixes := "", map[string]string{"": ""}
	for _, v := range d.request.Vars {
		if _, ok := prefixes[v.ImportPath]; !ok {
			name := "gomlir_import" + strconv.Itoa(len(prefixes))
			imports += fmt.Sprintf("import %s %q\n", name, v.ImportPath)
			prefixes[v.ImportPath] = name + "."
		}
		values += prefixes[v.ImportPath] + v.Name + ",\n"
	}
	d.files[filepath.Join(d.pkg.Dir, mainDir, "main.go")] = fmt.Appendf(nil,
		"package main\n%sfunc main() { gomlir_views.Main(\n%s) }\n", imports, values)

	entries, err := viewsSource.ReadDir("views")
	for i := 0; i < len(entries) && err == nil; i++ {
		name := entries[i].Name()
		d.files[filepath.Join(d.pkg.Module.Dir, viewsDir, name)], err = viewsSource.ReadFile("views/" + name)
	}
	return err
}

func (d *driver) run(ctx context.Context) (response views.Response, err error) {
	work, err := os.MkdirTemp("", "gomlir-gen")
	if err != nil {
		return response, err
	}
	defer func() { _ = os.RemoveAll(work) }()
	overlay, exchange, program := filepath.Join(work, "overlay.json"), filepath.Join(work, "exchange.json"), filepath.Join(work, "driver.exe")

	replace := map[string]string{}
	for path, data := range d.files {
		replace[path] = filepath.Join(work, strconv.Itoa(len(replace))+".go")
		err = errors.Join(err, os.WriteFile(replace[path], data, 0o666))
	}
	if err := errors.Join(err, writeJSON(overlay, struct{ Replace map[string]string }{replace}), writeJSON(exchange, d.request)); err != nil {
		return response, err
	}
	if _, err := command(ctx, d.pkg.Dir, "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-overlay",
		overlay, "-o", program, "./"+mainDir); err != nil {
		return response, d.explain(err)
	}
	if _, err := command(ctx, d.pkg.Dir, program, exchange); err != nil {
		return response, fmt.Errorf("%s: error: evaluating the definitions failed: %w", shortPath(d.pkg.Dir), err)
	}
	data, err := os.ReadFile(exchange)
	if err != nil {
		return response, err
	}
	return response, json.Unmarshal(data, &response)
}

func writeJSON[T any](path string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

// explain rewrites the compiler's messages in gomlir's form.
func (d *driver) explain(err error) error {
	located := regexp.MustCompile(`^(.*\.go)(:\d+:\d+): (.*)`)
	var lines []string
	for line := range strings.SplitSeq(err.Error(), "\n") {
		if m := located.FindStringSubmatch(line); m != nil {
			if !filepath.IsAbs(m[1]) {
				m[1] = filepath.Join(d.pkg.Dir, m[1])
			}
			line = shortPath(m[1]) + m[2] + ": error: " + m[3]
			if name, ok := strings.CutPrefix(m[3], "undefined: "); ok && token.IsIdentifier(name) && isDefinitionFile(m[1]) {
				line += " (*_def.go files are built alone, so they cannot use generated names or those of other files)"
			}
		}
		if !strings.HasPrefix(line, "# ") {
			lines = append(lines, line)
		}
	}
	return errors.New(strings.Join(lines, "\n"))
}
