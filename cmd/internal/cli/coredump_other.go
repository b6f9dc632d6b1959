//go:build !linux

package cli

// disableCoreDumps has no effect on this platform. Go dumps core only with GOTRACEBACK=crash, which only
// the systemd unit sets.
func disableCoreDumps() error { return nil }
