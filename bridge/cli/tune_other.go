//go:build !unix

package cli

import (
	"io"
	"os"
)

func pollableStdin() (stdin io.Reader, restore func()) { return os.Stdin, func() {} }
