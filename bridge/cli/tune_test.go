package cli

import (
	"runtime"
	"testing"
)

func TestOverlappingCallsGetEveryCoreBack(t *testing.T) {
	runtime.SetDefaultGOMAXPROCS()
	all, tuner := runtime.GOMAXPROCS(0), &tuner{mayNarrow: true}
	for range loneCalls {
		tuner.enter()
		tuner.leave()
	}
	tuner.enter()
	alone := runtime.GOMAXPROCS(0)
	tuner.enter()
	if together := runtime.GOMAXPROCS(0); alone != 1 || together != all {
		t.Errorf("%d threads alone and %d together, want 1 and %d", alone, together, all)
	}
}
