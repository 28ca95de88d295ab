// Package codegen turns an OpenAPI document into a Go package: oapi-codegen's
// typed client, the catalog of tools, and the bindings between the two.
//
//	out, err := codegen.Generate(ctx, codegen.Options{
//		Source: catalog.Source{Location: "petstore.yaml"},
//		Name:   "petstore",
//	})
//	...
//	err = out.Write("petstore")
//
// oapi-codegen never sees the user's document. It is given one that is built
// here from known parts, with every Go name settled, so that no extension and
// no text of the document's can become code.
package codegen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/token"
	"slices"
	"sort"

	"github.com/logosmcp/logos-mcp/openapi"
	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/internal/spec"
)

// Options says what to generate.
type Options struct {
	Source catalog.Source
	Filter catalog.Filter
	// Name names the command, and the package unless Package does. It is
	// usually that of the output directory.
	Name    string
	Package string
	// Main makes the package a command that serves the API.
	Main bool
}

// Output is a generated package, in memory.
type Output struct {
	// Files maps a file's name to its contents.
	Files map[string][]byte
	// Warnings says what in the document could not be used, where and why.
	Warnings []string

	pkg string
}

// Generate returns the same files for the same input, and writes nothing.
func Generate(ctx context.Context, options Options) (*Output, error) {
	if err := options.settlePackage(); err != nil {
		return nil, err
	}
	whole, err := openapi.Load(ctx, options.Source)
	if err != nil {
		return nil, err
	}
	document, err := embeddedDocument(whole, options.Filter)
	if err != nil {
		return nil, err
	}
	// Compiling the embedded document keeps the catalog true to it, and free of
	// this machine's paths. A URL stays, as relative servers depend on it.
	source := catalog.Source{Document: document}
	if catalog.IsURL(options.Source.Location) {
		source.Location = options.Source.Location
	}
	cat, err := openapi.Load(ctx, source)
	if err != nil {
		return nil, fmt.Errorf("after filtering: %w", err)
	}
	doc, err := spec.Parse(document)
	if err != nil {
		return nil, err
	}
	g := generator{options, cat, doc}
	tools := slices.DeleteFunc(slices.Clone(cat.Tools), func(t *catalog.Tool) bool { return t.Method == "" || t.AliasOf != "" })
	out, err := g.generate(tools)
	if err != nil {
		return nil, g.blame(tools, err)
	}
	out.Files[documentFile] = document
	out.Warnings = slices.Concat(whole.Warnings, out.Warnings)
	return out, nil
}

func (o *Options) settlePackage() error {
	switch {
	case o.Main && cmp.Or(o.Package, "main") != "main":
		return errors.New("a program is always package main, so it takes no package name")
	case o.Main:
		o.Package = "main"
	case o.Package == "":
		o.Package = packageName(o.Name)
	case !token.IsIdentifier(o.Package) || o.Package == "_":
		return fmt.Errorf("the package name %q is not a Go identifier", o.Package)
	}
	return nil
}

type generator struct {
	options Options
	cat     *catalog.Catalog
	doc     *spec.Document
}

// generate writes the Go files, with a typed client for these tools.
func (g generator) generate(tools []*catalog.Tool) (*Output, error) {
	api := prepare(g.doc, tools)
	client, err := clientSource(api.document)
	if err != nil {
		return nil, err
	}
	bindings, bound := bindingsSource(api.operations)
	sources := map[string]string{clientFile: client, bindingsFile: bindings}
	sources[catalogFile], sources[shapesFile] = catalogSource(g.cat, bound)
	if g.options.Main {
		sources[mainFile] = mainSource(g.options.Name)
	}
	out := &Output{pkg: g.options.Package}
	for _, tool := range tools {
		out.Warnings = append(out.Warnings, tool.Detail().Warnings...)
	}
	out.Warnings = append(out.Warnings, api.warnings...)
	out.Files, err = assemble(g.options.Package, sources)
	return out, err
}

// blame finds the first operation with which generating fails.
func (g generator) blame(tools []*catalog.Tool, err error) error {
	n := sort.Search(len(tools), func(n int) bool {
		_, failure := g.generate(tools[:n])
		err = cmp.Or(failure, err)
		return failure != nil
	})
	if n == 0 {
		return err
	}
	t := tools[n-1]
	return catalog.SetExclude.Errorf("%s %s: its Go code would not compile: %w\nexclude %s, change it with an overlay, or serve the document without generating code",
		t.Method, t.Path, err, t.Name)
}

func mainSource(name string) string {
	return fmt.Sprintf(`func main() {
	os.Exit(cli.App{
		Name: %[1]q,
		APIs: []cli.API{{Name: %[1]q, Catalog: Catalog}},
		Load: openapi.Load,
	}.Main())
}
`, name)
}
