package cli

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/logosmcp/logos-mcp/bridge"
)

// A rateFlag is a rate as in 600/m. A bare number is for a second, and 0 means no limit.
type rateFlag struct {
	bridge.Rate
	text string
}

func (f *rateFlag) Set(text string) error {
	periods := map[string]time.Duration{"": time.Second, "s": time.Second, "m": time.Minute, "h": time.Hour}
	count, unit, _ := strings.Cut(text, "/")
	requests, err := strconv.Atoi(count)
	if err != nil || requests < 0 || periods[unit] == 0 {
		return errors.New("give a whole number for a second, minute or hour, as in 10/s, 600/m or 5000/h")
	}
	f.Rate, f.text = bridge.Rate{Requests: requests, Per: periods[unit]}, text
	return nil
}

func (f *rateFlag) String() string { return f.text }
func (f *rateFlag) Type() string   { return "string" }
