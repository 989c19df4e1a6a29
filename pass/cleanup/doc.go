// Package cleanup has the passes that remove what a module no longer needs: casts, locations and symbols.
package cleanup
