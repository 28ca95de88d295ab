// Package sse writes server-sent events.
package sse

import "strings"

// Frame returns an event as it goes on the wire. The name may be empty.
func Frame(name, data string) string {
	frame := "data: " + strings.NewReplacer("\r\n", "\ndata: ", "\r", "\ndata: ", "\n", "\ndata: ").Replace(data) + "\n\n"
	if name == "" {
		return frame
	}
	return "event: " + strings.NewReplacer("\r", " ", "\n", " ").Replace(name) + "\n" + frame
}
