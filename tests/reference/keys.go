package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
)

const keysOpening = `# The keys of ` + "`x-mcp`" + `

[Change and guard tools](x-mcp.md) has examples. A path is a [path into JSON](large-apis.md#paths).
`

// keySections names the type that each part of the extension is decoded into.
var keySections = []struct{ heading, file, typeName string }{
	{heading: "On an operation", file: "extension.go", typeName: "operationExtension"},
	{heading: "`arguments`", file: "extension.go", typeName: "argumentExtension"},
	{heading: "`stream`", file: "catalog/detail.go", typeName: "Stream"},
	{heading: "A selector", file: "catalog/detail.go", typeName: "Event"},
	{heading: "`poll`", file: "catalog/detail.go", typeName: "Poll"},
	{heading: "`paging`", file: "catalog/paging.go", typeName: "Paging"},
	{heading: "`resource`", file: "catalog/catalog.go", typeName: "Resource"},
	{heading: "On the root", file: "extension.go", typeName: "rootExtension"},
	{heading: "`compounds`", file: "extension.go", typeName: "compoundExtension"},
	{heading: "`parts`", file: "extension.go", typeName: "partExtension"},
	{heading: "`prompts`", file: "extension.go", typeName: "promptExtension"},
}

// keysPage prints the comments on those types' fields, with keys for the fields' names.
func keysPage(root string) (string, error) {
	page := keysOpening
	for _, section := range keySections {
		fields, err := fieldsOf(filepath.Join(root, "openapi", section.file), section.typeName)
		if err != nil {
			return "", err
		}
		list, err := describeKeys(fields)
		if err != nil {
			return "", fmt.Errorf("%s: %w", section.typeName, err)
		}
		page += "\n## " + section.heading + "\n\n" + list
	}
	return page, nil
}

func fieldsOf(path, typeName string) ([]*ast.Field, error) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.Name == typeName {
			return spec.Type.(*ast.StructType).Fields.List, nil
		}
	}
	return nil, fmt.Errorf("%s has no type %s", path, typeName)
}

func describeKeys(fields []*ast.Field) (string, error) {
	list := ""
	for _, field := range fields {
		if field.Doc != nil {
			list += "- " + strings.Join(strings.Fields(field.Doc.Text()), " ") + "\n"
		}
	}
	for _, field := range fields {
		name := regexp.MustCompile(`\b` + field.Names[0].Name + `\b`)
		if !name.MatchString(list) {
			return "", fmt.Errorf("no comment describes the field %s", field.Names[0].Name)
		}
		key := reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json")
		list = name.ReplaceAllString(list, "`"+key+"`")
	}
	return list, nil
}
