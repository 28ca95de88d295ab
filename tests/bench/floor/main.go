// Command floor is the least that a stdio bridge can do: no SDK, document,
// validation or limits. Each tool is a GET of its name.
package main

import (
	"bufio"
	"io"
	"net/http"
	"os"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

func main() {
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		message := gjson.Parse(lines.Text())
		reply := []byte(`{"jsonrpc":"2.0","id":` + message.Get("id").Raw + `,"result":`)
		switch message.Get("method").Str {
		case "initialize", "tools/list":
			_, _ = os.Stdout.Write(append(reply, `{"tools":[{"name":"small"},{"name":"large"}]}}`+"\n"...))
		case "tools/call":
			go func() {
				response, err := client.Get(os.Args[1] + "/" + message.Get("params.name").Str)
				if err != nil {
					os.Exit(1)
				}
				defer response.Body.Close()
				body, _ := io.ReadAll(response.Body)
				reply, _ = jsontext.AppendQuote(append(reply, `{"content":[{"type":"text","text":`...), body)
				_, _ = os.Stdout.Write(append(reply, "}]}}\n"...))
			}()
		}
	}
}
