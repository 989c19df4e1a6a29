// Package tape tests what gradients of C programs keep for the reverse sweep: that they are right, and how much memory they take.
package tape
