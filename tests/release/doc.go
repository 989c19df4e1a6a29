// Package release holds today's code to what each release promised. A folder of testdata has one release's
// flags and samples of what its users stored, and never changes. .ci/record-release writes a new one.
// Command apicheck, which .ci/api runs, holds the promised Go names.
package release
