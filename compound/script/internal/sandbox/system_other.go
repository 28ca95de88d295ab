//go:build !linux

package sandbox

import "os"

func executable() (string, error) { return os.Executable() }

// limitMemory leaves it to the engine, since these systems enforce no such limit.
func limitMemory() {}
