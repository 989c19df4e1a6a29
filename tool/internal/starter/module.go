package starter

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

const gomlir = "github.com/gomlir/gomlir"

// ensureModule puts the folder in a module that requires gomlir.
func (o *Options) ensureModule(ctx context.Context) error {
	goMod, err := o.goCommand(ctx, "env", "GOMOD")
	if err != nil {
		return err
	}
	if o.Module == "" && (goMod == "" || goMod == os.DevNull) {
		o.Module = filepath.Base(o.Dir)
	}
	if o.Module != "" {
		goMod = filepath.Join(o.Dir, "go.mod")
		if _, err := o.goCommand(ctx, "mod", "init", o.Module); err != nil {
			return err
		}
	}
	if _, err := o.goCommand(ctx, "list", "-m", gomlir); err == nil && o.Replace == "" {
		return nil
	}
	if o.Replace == "" {
		o.Replace = checkout()
	}
	if o.Replace != "" {
		return o.requireLocal(ctx, filepath.Dir(goMod))
	}
	if !strings.HasPrefix(o.Version, "v") {
		o.Version = "latest"
	}
	if _, err := o.goCommand(ctx, "get", gomlir+"@"+o.Version); err != nil {
		return fmt.Errorf("%w\nTo use a copy of gomlir's source instead, name its folder with --replace", err)
	}
	return nil
}

func (o *Options) requireLocal(ctx context.Context, moduleDir string) error {
	local, err := filepath.Abs(o.Replace)
	if err != nil {
		return err
	}
	sums, err := os.ReadFile(filepath.Join(local, "go.sum"))
	if err != nil {
		return fmt.Errorf("%s is no copy of gomlir: %w", o.Replace, err)
	}
	// With gomlir's checksums, the go command can use its module cache without asking the network.
	goSum := filepath.Join(moduleDir, "go.sum")
	if _, err := os.Stat(goSum); errors.Is(err, fs.ErrNotExist) {
		if err := os.WriteFile(goSum, sums, 0o666); err != nil {
			return err
		}
	}
	_, err = o.goCommand(ctx, "mod", "edit", "-require="+gomlir+"@v0.0.0", "-replace="+gomlir+"="+local)
	return err
}

// checkout returns the folder of gomlir's source that this program was built from, unless it is gone or is
// in the module cache. A build with -trimpath does not know it, and tries the working directory.
func checkout() string {
	_, file, _, _ := runtime.Caller(0)
	root := filepath.Join(file, "../../../..")
	if !filepath.IsAbs(root) {
		root, _ = os.Getwd()
	}
	goMod, _ := os.ReadFile(filepath.Join(root, "go.mod"))
	if !filepath.IsAbs(root) || strings.Contains(filepath.Base(root), "@") || !bytes.Contains(goMod, []byte("module "+gomlir)) {
		return ""
	}
	return root
}

// importPath returns the path of the new package.
func (o *Options) importPath(ctx context.Context) (string, error) {
	modules, err := o.goCommand(ctx, "list", "-m", "-f={{.Path}} {{.Dir}}")
	if err != nil {
		return "", err
	}
	dir, _ := filepath.Abs(o.Dir)
	dir, _ = filepath.EvalSymlinks(dir)
	found, shortest := "", dir
	for line := range strings.SplitSeq(modules, "\n") { // a workspace has several
		module, root, _ := strings.Cut(line, " ")
		root, _ = filepath.EvalSymlinks(root)
		if inside, err := filepath.Rel(root, dir); err == nil && filepath.IsLocal(inside) && len(inside) < len(shortest) {
			found, shortest = path.Join(module, filepath.ToSlash(inside)), inside
		}
	}
	if found == "" {
		return "", fmt.Errorf("%s is in no module of the workspace", o.Dir)
	}
	return found, nil
}

// addDependencies adds to go.mod and go.sum what the new files need. Unlike go mod tidy, it changes nothing else.
func (o *Options) addDependencies(ctx context.Context) error {
	args := []string{"-deps", "-test", "./...", gomlir + "/asm"} // which the generated files will import
	if _, err := o.goCommand(ctx, append([]string{"list"}, args...)...); err == nil {
		return nil
	}
	_, err := o.goCommand(ctx, append([]string{"list", "-mod=mod"}, args...)...)
	return err
}

func (o *Options) goCommand(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = o.Dir
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("go %s: %s", strings.Join(args, " "), bytes.TrimSpace(exit.Stderr))
	}
	return string(bytes.TrimSpace(out)), err
}
