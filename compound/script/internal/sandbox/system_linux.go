package sandbox

import (
	"runtime/debug"
	"slices"
	"syscall"
)

// executable stays this very binary even after an upgrade has replaced its file.
func executable() (string, error) { return "/proc/self/exe", nil }

// limitMemory backs up the engine's limit, which it can overshoot.
func limitMemory() {
	// The race detector's own memory would count too.
	info, ok := debug.ReadBuildInfo()
	if ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return
	}
	_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: 3 * MaxMemory, Max: 3 * MaxMemory})
}
