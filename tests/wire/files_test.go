package wire

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/logosmcp/logos-mcp/bridge"
)

const (
	manifest     = "\uFEFF{\r\n  \"name\": \"caf\\u00e9\"\r\n}\r\n"
	promisesFile = "responses: {200: {content: {application/json: {schema: {type: string, format: binary}}}}}"
)

func TestAFileComesBackByteForByte(t *testing.T) {
	asFile := func(op, contentType string, headers ...string) scene {
		return scene{op: op, api: ok(contentType, manifest, headers...), text: manifest, blocks: "text"}
	}
	const either = "responses: {200: {content: {application/json: {}, application/octet-stream: {}}}}"
	swagger := asFile("produces: [application/json], responses: {200: {description: d, schema: {type: file}}}", "text/plain")
	swagger.version = "2.0"
	play(t, map[string]scene{
		"attachment":    asFile(promisesJSON, jsonType, "Content-Disposition: attachment"),
		"named":         asFile("", "text/plain", `Content-Disposition: inline; filename="package.json"`),
		"documented":    asFile(promisesFile, jsonType),
		"Swagger":       swagger,
		"one of two":    asFile(either, "application/octet-stream"),
		"the other":     {op: either, api: ok(jsonType, `{"a": 1}`), text: `{"a":1}`},
		"Spring's JSON": {api: ok(jsonType, `{"a": 1}`, "Content-Disposition: inline;filename=f.txt"), text: `{"a":1}`},
		"a web page":    {op: promisesFile, api: ok("text/html", "<p>a</p>"), text: "<p>a</p>"},
		"broken JSON":   {op: promisesFile, api: ok(jsonType, `{"a":`), text: `{"a":`},
		"empty":         {op: promisesFile, api: ok("text/plain", ""), says: list{"The file is empty."}, omits: list{"HTTP 200"}},
		"not UTF-8":     {op: promisesFile, api: ok("text/csv; charset=iso-8859-1", "\xe9\n"), text: "é\n", blocks: "text resource text", says: list{"\xe9\n", "converted"}},
		"an error":      {op: promisesFile, api: answers{reply(404, jsonType, `{"a": 1}`)}, fails: `HTTP 404: {"a":1}`},
	})
	_, write := callCompound(t, compoundOf("put", "{body: {content: $parts.rows}}"), "", bridge.Options{}, reply(200, jsonType, manifest, "Content-Disposition: attachment"))
	equal(t, "through a compound", gjson.Get(write.body, "content").Str, manifest)
}

func TestTheFilesFolderIsTheOneAtItsPathNow(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "files")
	equal(t, "error", os.Mkdir(folder, 0o700), nil)
	a, c := scene{route: "PUT /x", op: takes("application/pdf", ""), options: bridge.Options{Files: folder}, api: ok("application/pdf", pdf)}.start(t)

	equal(t, "error", os.Rename(folder, folder+".old"), nil)
	failed := c.call("")
	scene{fails: "Error: application/pdf, 11 bytes, could not be saved", says: list{"do not repeat"}}.checkResult(t, failed)
	equal(t, "held", c.pages(failed)[1], base64.StdEncoding.EncodeToString([]byte(pdf)))

	equal(t, "error", os.Mkdir(folder, 0o700), nil)
	equal(t, "error", os.WriteFile(filepath.Join(folder, "new"), []byte("fresh"), 0o600), nil)
	c.call(`{"body":{"path":"new"}}`)
	equal(t, "upload", a.last().body, "fresh")
	equal(t, "download", string(must(os.ReadFile(filepath.Join(folder, "op.pdf")))), pdf)
}

func TestBytesWithASecretAreWithheldWithTheReason(t *testing.T) {
	play(t, map[string]scene{"write": {
		route: "POST /x", options: withKey, api: ok("application/pdf", pdf+secret),
		blocks: "text", says: list{"withheld because it holds a secret", "do not repeat"},
	}})
}

func TestALongTextFileIsSavedToo(t *testing.T) {
	options, text := small, strings.Repeat("a,b\r\n", 500)
	options.Files = t.TempDir()
	_, c := scene{options: options, api: ok("text/csv", text, "Content-Disposition: attachment; filename=a.csv")}.start(t)
	scene{says: list{"a,b", "saved as " + filepath.Join(options.Files, "a.csv")}}.checkResult(t, c.call(""))
	equal(t, "saved", string(must(os.ReadFile(filepath.Join(options.Files, "a.csv")))), text)
}
