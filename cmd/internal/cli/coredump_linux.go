package cli

import "golang.org/x/sys/unix"

// disableCoreDumps prevents a crash from writing the process's memory, which contains user input, to disk.
// RLIMIT_CORE is insufficient: the kernel ignores it if core_pattern pipes to a program (see core(5)).
func disableCoreDumps() error { return unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) }
