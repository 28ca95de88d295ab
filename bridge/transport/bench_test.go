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

// BenchmarkEncode shows what encode.go saves over the SDK's encoder.
func BenchmarkEncode(b *testing.B) {
	for _, size := range []int{1 << 10, 40 << 10} {
		const row = `{"id":1,"n":"a"}`
		result := strconv.Quote(strings.Repeat(row, size/len(row)))
		response := &jsonrpc.Response{ID: makeID([]byte("1")), Result: []byte(result)}
		b.Run(fmt.Sprintf("%dKB/own", size>>10), func(b *testing.B) {
			var line []byte
			for b.Loop() {
				line = appendResponse(line[:0], response)
			}
		})
		b.Run(fmt.Sprintf("%dKB/sdk", size>>10), func(b *testing.B) {
			for b.Loop() {
				_, err := jsonrpc.EncodeMessage(response)
				check(b, err)
			}
		})
	}
}
