package paging_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/paging"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// FuzzWalk has a server give one answer whatever it is asked. The walk must end, and
// may move only its paging arguments.
func FuzzWalk(f *testing.F) {
	f.Add(`{"data":[{"id":"a"}],"has_more":true}`, `</things?page=2&owner=other>; rel="next"`)
	f.Add(`{"items":[1,2],"next":"https://elsewhere.test/things?cursor=a%2Cb&api_key=k","total":9}`, ``)
	f.Add(`{"rows":[[]],"meta":{"next_cursor":12345678901234567890123}}`, `<?offset=1e9>; rel=next, <?page=3>; rel=last`)
	f.Add(`[{"id":7}]`, `<>;rel="prev next"`)
	var tools []*catalog.Tool
	for _, takes := range []string{"page: type: integer", "offset: type: integer", "cursor: type: string", "starting_after: type: string"} {
		tools = append(tools, story{takes: list{takes, "limit: type: integer", "owner: type: string"}}.tool(f))
	}
	f.Fuzz(func(t *testing.T, body, link string) {
		if !json.Valid([]byte(body)) || strings.ContainsAny(link, "\r\n") {
			t.Skip()
		}
		for _, tool := range tools {
			walkOneAnswer(t, tool, exchange{body: body, headers: list{"Link: " + link}})
		}
	})
}

func walkOneAnswer(t *testing.T, tool *catalog.Tool, answer exchange) {
	walk := paging.NewWalk(tool)
	arguments := `{"owner":"me"}`
	for range 10 {
		_, next, err := walk.Step(story{}.page(tool, arguments, answer))
		if err != nil || next == nil {
			return
		}
		arguments = string(next)
		if !json.Valid(next) || tree.Read(arguments).Get("owner").Str() != "me" {
			t.Fatalf("the next arguments are %s", next)
		}
	}
	t.Fatalf("the walk goes on, with %s", arguments)
}
