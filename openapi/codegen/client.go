package codegen

import (
	"fmt"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	oapi "github.com/oapi-codegen/oapi-codegen/v2/pkg/codegen"
)

// typeMapping changes no value. The prepared document has no formats but
// uint64, so dates and ids stay strings.
var typeMapping = oapi.TypeMapping{
	String:  oapi.FormatMapping{Default: oapi.SimpleTypeSpec{Type: "string"}},
	Boolean: oapi.FormatMapping{Default: oapi.SimpleTypeSpec{Type: "bool"}},
	Number:  oapi.FormatMapping{Default: oapi.SimpleTypeSpec{Type: "json.Number"}},
	Integer: oapi.FormatMapping{
		Default: oapi.SimpleTypeSpec{Type: "int64"},
		Formats: map[string]oapi.SimpleTypeSpec{"uint64": {Type: "uint64"}},
	},
}

// oapiState guards oapi-codegen's globals.
var oapiState sync.Mutex

// clientSource returns the declarations of the models and the client.
func clientSource(document *openapi3.T) (source string, err error) {
	oapiState.Lock()
	defer oapiState.Unlock()
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("oapi-codegen: %v", fault)
		}
	}()
	return oapi.Generate(document, oapi.Configuration{
		Generate:      oapi.GenerateOptions{Models: true, Client: true},
		Compatibility: oapi.CompatibilityOptions{DisableEnumValueConflictResolution: true},
		OutputOptions: oapi.OutputOptions{
			SkipFmt: true, SkipPrune: true, NullableType: true, TypeMapping: &typeMapping,
			// assemble writes each file's head.
			UserTemplates: map[string]string{"imports.tmpl": "{{\"\"}}\n\n"},
		},
	})
}
