// Package inspect has the passes that describe a module and leave it as it is.
package inspect
