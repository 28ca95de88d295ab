package codegen

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const module = "github.com/logosmcp/logos-mcp"

// importPaths holds every package that generated code can name.
var importPaths = map[string]string{
	"bytes": "bytes", "context": "context", "errors": "errors", "fmt": "fmt", "http": "net/http", "io": "io",
	"json": "encoding/json", "os": "os", "strings": "strings", "sync": "sync", "time": "time", "url": "net/url",
	"nullable": "github.com/oapi-codegen/nullable",
	"runtime":  "github.com/oapi-codegen/runtime",
	"catalog":  module + "/openapi/catalog",
	"cli":      module + "/bridge/cli",
	"openapi":  module + "/openapi",
}

// assemble makes formatted files of declarations, and checks them as a package.
func assemble(pkg string, sources map[string]string) (map[string][]byte, error) {
	files, positions := map[string][]byte{}, token.NewFileSet()
	var parsed []*ast.File
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		head := goMark + "\n\n"
		if name == catalogFile && pkg != "main" {
			head += "// Package " + pkg + " is an API's typed client, and its catalog of MCP tools.\n"
		}
		text, err := format.Source([]byte(head + "package " + pkg + "\n\n" + imports(sources[name]) + sources[name]))
		if err != nil {
			return nil, fmt.Errorf("%s:%w", name, err)
		}
		file, err := parser.ParseFile(positions, name, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files[name], parsed = text, append(parsed, file)
	}
	// With no importer, what comes from other packages goes unchecked, and
	// generating needs no toolchain.
	var first error
	config := types.Config{Error: func(err error) {
		if fault, _ := errors.AsType[types.Error](err); !strings.HasPrefix(fault.Msg, "could not import") {
			first = cmp.Or(first, errors.New(fault.Msg))
		}
	}}
	_, _ = config.Check(pkg, positions, parsed, nil)
	return files, first
}

// imports returns the import declaration that the source needs.
func imports(source string) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	used := map[string]bool{}
	for previous := ""; ; {
		_, kind, text := s.Scan()
		if kind == token.EOF {
			break
		}
		if path := importPaths[previous]; kind == token.PERIOD && path != "" {
			used[path] = true
		}
		previous = text
	}
	var standard, others string
	if strings.Contains(source, "\n"+embedDirective) {
		standard = "_ \"embed\"\n"
	}
	for _, path := range slices.Sorted(maps.Keys(used)) {
		if strings.Contains(path, ".") {
			others += strconv.Quote(path) + "\n"
		} else {
			standard += strconv.Quote(path) + "\n"
		}
	}
	if standard+others == "" {
		return ""
	}
	return "import (\n" + standard + "\n" + others + ")\n\n"
}
