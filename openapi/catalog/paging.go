package catalog

import "errors"

// Paging says how a read's answer leads to its next page, in place of the
// convention that would be worked out. What it leaves empty is still worked out.
type Paging struct {
	// Off makes every answer the only page.
	Off bool `json:"off"`
	// Items is the path of the page's array.
	Items string `json:"items"`

	// Page, Offset and Cursor name the argument that moves, and at most one is
	// set; `body.cursor` is a body's field. Size names the one that limits a page.
	Page   string `json:"page"`
	Offset string `json:"offset"`
	Cursor string `json:"cursor"`
	Size   string `json:"size"`
	// First is 0 or 1: the first page's number, or the first item's offset.
	First Start `json:"first"`

	// Next is the path of the next page's cursor or URL, and NextHeader the header
	// that holds it. Last is instead the cursor's path within the last item.
	Next       string `json:"next"`
	NextHeader string `json:"nextHeader"`
	Last       string `json:"last"`
	// More is the path of a flag that is true until the last page, and Total that
	// of the number of items on all pages.
	More  string `json:"more"`
	Total string `json:"total"`
}

// A Start is "0" or "1", or empty where it is not given.
type Start string

// UnmarshalJSON takes the number 0 or 1.
func (s *Start) UnmarshalJSON(data []byte) error {
	*s = Start(data)
	if *s != "0" && *s != "1" {
		return errors.New("it must be 0 or 1")
	}
	return nil
}
