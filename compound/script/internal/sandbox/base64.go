package sandbox

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

func toBase64(args []any) (any, error) {
	text, err := onlyString("toBase64", args)
	return base64.StdEncoding.EncodeToString([]byte(text)), err
}

// fromBase64 takes either alphabet, with or without padding and line breaks.
func fromBase64(args []any) (any, error) {
	encoded, err := onlyString("fromBase64", args)
	if err != nil {
		return nil, err
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(encoded))
	if err != nil {
		return nil, fmt.Errorf("fromBase64: %w", err)
	}
	if !utf8.Valid(data) {
		return nil, errors.New("fromBase64: the bytes are not UTF-8 text; pass them on as base64")
	}
	return string(data), nil
}

func onlyString(function string, args []any) (string, error) {
	// Array.prototype.map adds two more arguments.
	if len(args) > 0 {
		if text, ok := args[0].(string); ok {
			return text, nil
		}
	}
	return "", errors.New(function + " takes a string")
}
