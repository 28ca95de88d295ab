//go:build !unix

package audit

import "os"

// lock does nothing here, since a lock on Windows would shut out the log's readers too.
func lock(*os.File) (unlock func()) { return func() {} }
