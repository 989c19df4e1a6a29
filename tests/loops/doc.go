// Package loops tests that the passes on loops keep what programs compute.
package loops
