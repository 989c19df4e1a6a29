package native

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"
)

// unusedFor is how long the cache keeps a program that is not run.
const unusedFor = 5 * 24 * time.Hour

func cacheFolder() (string, error) {
	root := os.Getenv("GOMLIR_CACHE")
	if root == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("%w, so set GOMLIR_CACHE to a folder for compiled programs", err)
		}
		root = filepath.Join(user, "gomlir")
	}
	folder, err := filepath.Abs(filepath.Join(root, "native"))
	if err != nil {
		return "", err
	}
	return folder, os.MkdirAll(folder, 0o700)
}

// executable returns the path of the program that a source is built to.
func executable(ctx context.Context, source []byte) (string, error) {
	tool, err := exec.LookPath("go")
	if err != nil {
		return "", errors.New("running natively needs Go 1.22 or later, and there is no go command on the PATH")
	}
	installed, err := os.Stat(tool)
	if err != nil {
		return "", err
	}
	folder, err := cacheFolder()
	if err != nil {
		return "", err
	}
	toolchain := fmt.Sprintln(tool, installed.Size(), installed.ModTime().UnixNano(), runtime.GOARCH,
		os.Getenv("GOAMD64"), os.Getenv("GOARM64"))
	program, now := filepath.Join(folder, fmt.Sprintf("gomlir-%x.exe", sha256.Sum256(append([]byte(toolchain), source...)))), time.Now()
	if os.Chtimes(program, now, now) == nil {
		return program, nil
	}
	trim(folder)
	return program, build(ctx, tool, source, program)
}

// trim removes what has long been unused. What it cannot remove does no harm.
func trim(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		isOurs, _ := filepath.Match("gomlir-*", entry.Name())
		if info, err := entry.Info(); isOurs && err == nil && time.Since(info.ModTime()) > unusedFor {
			_ = os.RemoveAll(filepath.Join(folder, entry.Name()))
		}
	}
}

// build puts the program in its place only when it is whole, as another process may be looking for it.
func build(ctx context.Context, tool string, source []byte, program string) error {
	work, err := os.MkdirTemp(filepath.Dir(program), "gomlir-build-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }() // Else trim will.
	for name, text := range map[string][]byte{"go.mod": []byte("module native\n\ngo 1.22\n"), "main.go": source} {
		if err := os.WriteFile(filepath.Join(work, name), text, 0o600); err != nil {
			return err
		}
	}
	command := exec.CommandContext(ctx, tool, "build", "-buildvcs=false", "-ldflags=-s -w", "-o", "main.exe", ".")
	// What the user has set for other projects must not get in the way.
	command.Dir, command.Env = work, append(os.Environ(), "PWD="+work, "GOFLAGS=-trimpath", "GOWORK=off", "GO111MODULE=on",
		"GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	output, err := command.CombinedOutput()
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		return fmt.Errorf("go build failed: %w\n%s", err, bytes.TrimSpace(output))
	}
	return os.Rename(filepath.Join(work, "main.exe"), program)
}
