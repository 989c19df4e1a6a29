//go:build !js

package playground

import (
	"bytes"
	"compress/gzip"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gomlir/gomlir/tool"
)

//go:embed web/package.json web/package-lock.json web/src
var webFiles embed.FS

const (
	// programFile is compressed with gzip. Its name does not say so, or some servers would undo that on the way.
	programFile = "program.bin"
	supportFile = "wasm_exec.js"
	siteFile    = "site.json"
)

// A site is what the page knows before the program is loaded.
type site struct {
	Name     string    `json:"name"`
	Examples []Example `json:"examples"`
}

// buildSite changes nothing in dir until all is built.
func buildSite(ctx context.Context, c *tool.Call, dir string, s site) error {
	if err := checkFolder(dir); err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "gomlir-playground")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }() // It is only temporary.
	out := filepath.Join(work, "web", "site")
	if err := errors.Join(os.CopyFS(work, webFiles), os.Mkdir(out, 0o755)); err != nil {
		return err
	}
	c.Progress("compiling")
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return bundlePage(ctx, filepath.Join(work, "web")) })
	group.Go(func() error { return compileProgram(ctx, work, out) })
	description, _ := json.Marshal(s) // It has only strings.
	if err := errors.Join(group.Wait(), os.WriteFile(filepath.Join(out, siteFile), description, 0o644)); err != nil {
		return err
	}
	if err := copyFiles(dir, os.DirFS(out)); err != nil {
		return err
	}
	fmt.Fprintf(c.Stdout, "Wrote the playground to %s.\n", dir)
	return nil
}

// checkFolder keeps the page from replacing files of another, such as index.html.
func checkFolder(dir string) error {
	entries, _ := os.ReadDir(dir) // One that is missing will be made.
	if _, err := os.Stat(filepath.Join(dir, programFile)); err != nil && len(entries) > 0 {
		return fmt.Errorf("%s has files that are not a playground's: name a new folder", dir)
	}
	return nil
}

func bundlePage(ctx context.Context, web string) error {
	for _, args := range [][]string{{"ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"}, {"run", "build"}} {
		npm := exec.CommandContext(ctx, "npm", args...)
		npm.Dir = web
		if _, err := output(npm); err != nil {
			return err
		}
	}
	return nil
}

func compileProgram(ctx context.Context, work, out string) error {
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Path == "command-line-arguments" {
		return errors.New("give go run the folder of this program, not its files")
	}
	program := filepath.Join(work, "program.wasm")
	compiler := exec.CommandContext(ctx, "go", "build", "-trimpath", "-ldflags=-s -w", "-o", program, info.Path)
	compiler.Env = append(compiler.Environ(), "GOOS=js", "GOARCH=wasm")
	if _, err := output(compiler); err != nil {
		return err
	}
	goRoot, err := output(exec.CommandContext(ctx, "go", "env", "GOROOT"))
	if err != nil {
		return err
	}
	support, err := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", supportFile))
	if err != nil {
		return err
	}
	code, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	var compressed bytes.Buffer
	zipper := gzip.NewWriter(&compressed)
	_, err = zipper.Write(code)
	return errors.Join(err, zipper.Close(),
		os.WriteFile(filepath.Join(out, programFile), compressed.Bytes(), 0o644), os.WriteFile(filepath.Join(out, supportFile), support, 0o644))
}

func output(command *exec.Cmd) (string, error) {
	var messages strings.Builder
	command.Stderr = &messages
	text, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(command.Args[:2], " "), err, &messages)
	}
	return strings.TrimSpace(string(text)), nil
}

// copyFiles replaces files that exist, which [os.CopyFS] does not.
func copyFiles(dir string, files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return errors.Join(err, os.MkdirAll(dir, 0o755))
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, name), data, 0o644)
	})
}
