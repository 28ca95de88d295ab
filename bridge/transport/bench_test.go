package transport

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// BenchmarkStdio times a call and its reply over pipes, through this transport
// and through the SDK's, with no server between Read and Write.
func BenchmarkStdio(b *testing.B) {
	for _, size := range []int{1 << 10, 40 << 10} {
		for _, name := range []string{"own", "sdk"} {
			b.Run(fmt.Sprintf("%dKB/%s", size>>10, name), func(b *testing.B) {
				stdin, in := pipe(b)
				out, stdout := pipe(b)
				transport := Stdio(stdin, stdout)
				if name == "sdk" {
					transport = &mcp.IOTransport{Reader: stdin, Writer: stdout}
				}
				conn, err := transport.Connect(b.Context())
				check(b, err)
				go answer(b.Context(), conn, []byte(strconv.Quote(strings.Repeat("x", size))))

				line, replies := callLine("1", "echo")+"\n", bufio.NewReaderSize(out, 2*size)
				b.ReportAllocs()
				for b.Loop() {
					_, err := io.WriteString(in, line)
					check(b, err)
					_, err = replies.ReadSlice('\n')
					check(b, err)
				}
			})
		}
	}
}

func answer(ctx context.Context, conn mcp.Connection, result []byte) {
	for {
		msg, err := conn.Read(ctx)
		if err != nil || conn.Write(ctx, &jsonrpc.Response{ID: msg.(*jsonrpc.Request).ID, Result: result}) != nil {
			return
		}
	}
}
