package tests

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	modules "golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

const (
	modulePath = "github.com/gomlir/gomlir"
	release    = "v0.99.0"
	// quickly compiles gomlir without optimizations and debug information.
	quickly = "'-gcflags=" + modulePath + "/...=-N -l -dwarf=false'"
)

// A machine runs commands outside the checkout, with a module cache of its own and no network.
type machine struct {
	*testing.T
	env []string
}

func newMachine(t *testing.T, env ...string) machine {
	return machine{t, append([]string{
		"GOFLAGS=-modcacherw " + quickly + " " + os.Getenv("GOFLAGS"), "GOGC=400",
		"GOMODCACHE=" + t.TempDir(), "GOSUMDB=off", "GOWORK=off", "GOTOOLCHAIN=local", "GOPRIVATE=", "GONOPROXY=",
		"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
	}, env...)}
}

// run returns the standard output of a command, whose words hold no blanks.
func (m machine) run(dir, command string) string {
	words := strings.Fields(command)
	cmd, stderr := exec.CommandContext(m.Context(), words[0], words[1:]...), new(strings.Builder)
	cmd.Dir, cmd.Stderr = dir, stderr
	cmd.Env = append(cmd.Environ(), m.env...)
	out, err := cmd.Output()
	require.NoError(m, err, "%s\n%s%s", command, out, stderr)
	return strings.TrimSpace(string(out))
}

func writeFile(t *testing.T, name string, data []byte) {
	require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
	require.NoError(t, os.WriteFile(name, data, 0o600))
}

// publish makes a release of the working tree, as a git repository and as the folder of a module proxy.
func publish(t *testing.T) (repository, proxy string) {
	repository, proxy = t.TempDir(), t.TempDir()
	for name := range strings.Lines(machine{T: t}.run("..", "git ls-files --cached --others --exclude-standard")) {
		name = strings.TrimSpace(name)
		if data, err := os.ReadFile(filepath.Join("..", name)); !os.IsNotExist(err) {
			require.NoError(t, err)
			writeFile(t, filepath.Join(repository, name), data)
		}
	}
	var archive bytes.Buffer
	require.NoError(t, zip.CreateFromDir(&archive, modules.Version{Path: modulePath, Version: release}, repository))
	goMod, err := os.ReadFile("../go.mod")
	require.NoError(t, err)
	for name, data := range map[string][]byte{
		"list": []byte(release), release + ".info": []byte(`{"Version": "` + release + `"}`), release + ".mod": goMod,
		release + ".zip": archive.Bytes(),
	} {
		writeFile(t, filepath.Join(proxy, modulePath, "@v", name), data)
	}
	git := newMachine(t)
	for _, command := range []string{
		"init -q", "add -f .", "-c user.name=test -c user.email=test@example.com commit -qm release", "tag " + release,
	} {
		git.run(repository, "git "+command)
	}
	return repository, proxy
}

// readmeCommand returns the README's first command that starts with the given words.
func readmeCommand(t *testing.T, start string) string {
	readme, err := os.ReadFile("../README.md")
	require.NoError(t, err)
	command := regexp.MustCompile(`(?m)^` + start + `[^#\n]*`).Find(readme)
	require.NotEmpty(t, command, start)
	return string(command)
}

const userProgram = `package main

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

func main() { fmt.Println(asm.Parse(mlir.NewContext(arith.Dialect), "in.mlir", "%a = arith.constant 0x10 : i8")) }
`

// use adds gomlir to a new module as the README says, and returns that module's folder and gomlir's checksum.
func (m machine) use() (dir, sum string) {
	dir = m.TempDir()
	m.run(dir, "go mod init user")
	writeFile(m.T, filepath.Join(dir, "main.go"), []byte(userProgram))
	m.run(dir, readmeCommand(m.T, "go get"))
	m.run(dir, "go list -deps .")
	return dir, m.run(dir, "go list -m -f {{.Version}},{{.Sum}} "+modulePath)
}

func TestInstall(t *testing.T) {
	if os.Getenv("CI") != "true" {
		t.Skip("it compiles all of gomlir once more, so it runs only with CI=true")
	}
	t.Parallel()
	repository, proxy := publish(t)
	machine{T: t}.run("..", "go mod download")
	dependencies := "file://" + filepath.ToSlash(machine{T: t}.run("..", "go env GOMODCACHE")) + "/cache/download"
	bin, work := t.TempDir(), t.TempDir()
	gomlir := filepath.Join(bin, "gomlir")

	m := newMachine(t, "GOPROXY=file://"+filepath.ToSlash(proxy)+","+dependencies, "GOBIN="+bin)
	m.run(work, readmeCommand(t, "go install"))
	assert.Contains(t, m.run(work, gomlir+" --version"), "gomlir "+release+",")
	folded := m.run(repository, filepath.Join(bin, readmeCommand(t, "gomlir opt")))
	assert.Equal(t, 1, strings.Count(folded, "arith.muli"), folded)
	assert.NotContains(t, folded, "scf.if")

	m.run(work, gomlir+" new pixel")
	pixel := filepath.Join(work, "pixel")
	assert.Equal(t, modulePath+" "+release, m.run(pixel, "go list -m "+modulePath))
	m.run(pixel, "go list -deps -test ./...") // go.mod and go.sum are complete

	user, sum := m.use()
	assert.Contains(t, m.run(user, "go run ."), "arith.constant 16 : i8")
	assert.Contains(t, sum, release+",h1:")

	// The same checksum means the same files, so there is no need to build them again.
	fromGit := newMachine(t, "GOPROXY="+dependencies, "GOPRIVATE="+modulePath, "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+filepath.ToSlash(repository)+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+modulePath)
	_, sumFromGit := fromGit.use()
	assert.Equal(t, sum, sumFromGit)
	fromGit.run(work, strings.Replace(readmeCommand(t, "go install"), "install", "install -n", 1))
}
