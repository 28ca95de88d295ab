package main

import (
	"fmt"
	"io"
	"sync"
)

// timeLoad reports how long a crowd of calls takes, and the most memory that the bridge had.
func timeLoad(out io.Writer) {
	fmt.Fprintln(out, "load\tms\tpeak MB")
	overStdio := func(name string, calls int, tool, arguments string) {
		session := start(bridgeCommand()...)
		took := timed(1, func() { session.callAtOnce(calls, tool, arguments) })
		fmt.Fprintf(out, "stdio: %s\t%.0f\t%.0f\n", name, took, session.stop())
	}
	overHTTP := func(name string, calls int, tool, arguments string) {
		server, endpoint := startHTTP()
		took := timed(1, func() {
			var callers sync.WaitGroup
			for range calls {
				callers.Go(func() { post(endpoint, tool, arguments) })
			}
			callers.Wait()
		})
		fmt.Fprintf(out, "HTTP: %s\t%.0f\t%.0f\n", name, took, stop(server))
	}
	for _, form := range []string{"sized", "chunked"} {
		large := fmt.Sprintf(`{"bytes":%d,"form":%q}`, 19<<20, form)
		overStdio("one answer of 30 MB, "+form, 1, "rows", fmt.Sprintf(`{"bytes":30000000,"form":%q}`, form))
		overStdio("64 answers of 19 MiB, "+form, 64, "rows", large)
		overHTTP("64 answers of 19 MiB, "+form, 64, "rows", large)
	}
	overStdio(fmt.Sprint("5,000 calls of ", partDelay), 5000, "slow", "{}")
}
