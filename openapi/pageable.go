package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
	"github.com/logosmcp/logos-mcp/openapi/catalog/validate"
	"github.com/logosmcp/logos-mcp/openapi/paging"
	"github.com/logosmcp/logos-mcp/openapi/tree"
)

// paging returns x-mcp.paging, or else what Azure's x-ms-pageable says.
func (op *operation) paging() *catalog.Paging {
	pageable := op.Node.Get("x-ms-pageable")
	if op.extension.Paging != nil || pageable.Kind() != tree.Object {
		return op.extension.Paging
	}
	x := &catalog.Paging{Items: tree.Path{tree.Key(cmp.Or(pageable.Get("itemName").Str(), "value"))}.String()}
	link := pageable.Get("nextLinkName").Str()
	if link != "" {
		x.Next = tree.Path{tree.Key(link)}.String()
	}
	return x
}

// checkPaging finds, at load, the settings that contradict each other or name no argument.
func checkPaging(op *operation) error {
	x := op.extension.Paging
	if x == nil {
		return nil
	}
	switch {
	case x.Off && *x != catalog.Paging{Off: true}:
		return errors.New("paging: off leaves no use for other keys")
	case countSet(x.Page, x.Offset, x.Cursor) > 1:
		return errors.New("paging: it takes only one of page, offset and cursor")
	case countSet(x.Next, x.NextHeader, x.Last) > 1:
		return errors.New("paging: it takes only one of next, nextHeader and last")
	case x.Last != "" && x.Cursor == "":
		return errors.New("paging: last needs cursor, the argument that takes it")
	}
	names := paging.Arguments(op.tool.Detail())
	for _, setting := range pagingArguments(x) {
		path, _ := tree.ParsePath(setting.text) // checkPaths has passed it.
		if path != nil && !slices.Contains(names, paging.Spell(path)) {
			return fmt.Errorf("%s: %s has no argument %q%s", setting.key, op.tool.Name, setting.text, validate.Suggest(setting.text, names))
		}
	}
	return nil
}

func countSet(settings ...string) int {
	return len(slices.DeleteFunc(settings, func(setting string) bool { return setting == "" }))
}
