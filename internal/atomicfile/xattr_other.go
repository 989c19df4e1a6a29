//go:build unix && !linux && !darwin

package atomicfile

import "os"

func extendedAttributes(*os.File) (map[string]string, error) { return nil, nil }
