// Package loops finds loops, their induction variables and their trip counts,
// whether they are ops with regions or cycles of blocks.
package loops
