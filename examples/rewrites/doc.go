// Package rewrites holds the files of an experiment with rewrite rules, which docs/workbench.md walks through.
package rewrites
