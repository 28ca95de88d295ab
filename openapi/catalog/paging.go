package catalog

// Paging says how a read's answer leads to its next page, in place of the
// convention that would be worked out.
type Paging struct {
	// Items is the path of the page's array.
	Items string `json:"items"`
}
