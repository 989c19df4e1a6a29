// Package tests holds the tests that span packages: of the layout, the commands, installing, and the manual.
//
// Each fenced block in the README and docs/ is tested by its language:
//
//   - sh must succeed in bash, among the files of testdata/manual, and console must also write what it shows;
//   - mlir must verify, or be a part of a file there that does; rules must pass their check; c must compile;
//   - go must stand in a test or in examples/. A blank line or "..." may skip text.
//
// Commands in running text are run too, and the flags, Go names and links in it must exist.
package tests
