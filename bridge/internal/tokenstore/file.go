package tokenstore

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/logosmcp/logos-mcp/openapi/catalog"
)

// formatVersion rises with any change that an older release would misread or drop.
const formatVersion = 1

type contents struct {
	Version int     `json:"version"`
	Tokens  []Entry `json:"tokens"`
}

// readFile takes a missing or empty file for an empty store. Its errors never
// quote the file.
func readFile(path string) ([]Entry, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, unusable(err)
	}
	if len(data) == 0 {
		return nil, nil
	}
	var stored contents
	// The version is filled in even if the rest has a shape that we do not know.
	err = json.Unmarshal(data, &stored)
	if stored.Version > formatVersion {
		return nil, catalog.SetTokenStore.Errorf("the token store %s has format version %d, from a newer release, and is left as it is; upgrade this program", path, stored.Version)
	}
	if err != nil || stored.Version < 1 {
		return nil, catalog.SetTokenStore.Errorf("the token store %s is damaged, and is left as it is; mend it, or delete it and log in again", path)
	}
	return stored.Tokens, nil
}

// writeDraft writes the file that is to replace the store. Its name is always the
// same, so that a killed process leaves no tokens behind for good.
func writeDraft(path string, entries []Entry) (string, error) {
	data, err := json.MarshalIndent(contents{Version: formatVersion, Tokens: append([]Entry{}, entries...)}, "", "  ")
	if err != nil {
		return "", err
	}
	draft := path + ".new"
	_ = os.Remove(draft) // If one is left and stays, creating it fails.
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", unusable(err)
	}
	_, err = file.Write(append(data, '\n'))
	err = errors.Join(err, file.Sync(), file.Close())
	if err != nil {
		return "", unusable(err)
	}
	return draft, nil
}

func unusable(err error) error {
	return &catalog.SettingError{Setting: catalog.SetTokenStore, Err: fmt.Errorf("the token store cannot be used: %w", err)}
}
