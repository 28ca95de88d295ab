package abridge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/logosmcp/logos-mcp/bridge/internal/abridge"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

const limit = 4750

// repeated joins a format, filled with each number below count.
func repeated(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

func TestSchemaKeepsWhatMattersMost(t *testing.T) {
	described := `{"type":"string","description":"Starts here. ` + strings.Repeat("語", 200) + `"}`
	record := `{"type":"object","additionalProperties":false,"properties":{` + repeated(300, `"inner%d":`+described) + `}}`
	for name, c := range map[string]struct {
		whole        string
		kept, absent []string
	}{
		"long descriptions": {
			whole: `{"type":"object","required":["a0"],"properties":{` + repeated(30, `"a%d":`+described) + `}}`,
			kept:  []string{`"required":["a0"]`, `"a29":{"type":"string","description":"Starts here. `},
		},
		"a long list of values": {
			whole:  `{"type":"object","properties":{"zone":{"type":"string","description":"Where.","enum":[` + repeated(900, `"zone%d"`) + `]},"mode":{"enum":[1.10,"b"]}}}`,
			kept:   []string{`"zone":{"type":"string","description":"Where."}`, `"enum":[1.10,"b"]`},
			absent: []string{"zone0"},
		},
		"wide records": {
			whole:  `{"type":"object","properties":{"list":{"type":"array","description":"Many.","items":` + record + `},"one":{"anyOf":[` + record + `,{"type":"null"}]}}}`,
			kept:   []string{`"description":"Many."`, `"items":{"type":"object"}`, `{"type":"null"}`},
			absent: []string{"additionalProperties"},
		},
		"references in a circle": {
			whole:  `{"type":"object","properties":{"root":{"$ref":"#/$defs/node"}},"$defs":{"node":{"type":"object","properties":{` + repeated(200, `"child%d":{"$ref":"#/$defs/node"}`) + `}}}}`,
			kept:   []string{`"root":{"type":"object"`},
			absent: []string{"$ref", "$defs"},
		},
		"too many names": {
			whole: `{"type":"object","additionalProperties":false,"required":["a899"],"properties":{` + repeated(900, `"a%d":{"type":"array","items":{}}`) + `}}`,
			kept:  []string{`"a899":{"type":"array","items":{}}`, `"a0"`, `"required":["a899"]`, `"additionalProperties":true`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			short := string(abridge.Schema([]byte(c.whole), limit))
			if len(short) > limit || tree.Read(short).Get("type").Str() != "object" {
				t.Fatalf("got %d bytes: %s", len(short), short)
			}
			for _, text := range c.kept {
				if !strings.Contains(short, text) {
					t.Errorf("%s is missing from %s", text, short)
				}
			}
			for _, text := range c.absent {
				if strings.Contains(short, text) {
					t.Errorf("%s is in %s", text, short)
				}
			}
		})
	}
}
