package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// readMemoryMiB returns field of /proc/PID/status in MiB, or 0 if the process has exited. The peak RSS in
// rusage is not used because it would include the parent's memory.
func readMemoryMiB(pid int, field string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, value, _ := strings.Cut(string(status), field+":")
	number, _, _ := strings.Cut(strings.TrimSpace(value), " ")
	kib, _ := strconv.ParseFloat(number, 64)
	return kib / 1024
}

// readCPUTime returns the total CPU time of the threads of the process pid.
func readCPUTime(pid int) (total time.Duration) {
	for _, file := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))) {
		data, _ := os.ReadFile(file) // The thread may have ended.
		nanoseconds, _, _ := strings.Cut(string(data), " ")
		duration, _ := time.ParseDuration(nanoseconds + "ns")
		total += duration
	}
	return total
}

// A resourceUsage is the wall time, CPU time and peak RSS of one run of a program.
type resourceUsage struct{ seconds, cpuSeconds, peakMiB float64 }

func getWallSeconds(c resourceUsage) float64 { return c.seconds }
func getCPUSeconds(c resourceUsage) float64  { return c.cpuSeconds }
func getPeakMiB(c resourceUsage) float64     { return c.peakMiB }

// measureCommand runs args with file as stdin and out as stdout. If out is nil, the output is discarded.
func measureCommand(args []string, file string, out io.Writer) (c resourceUsage) {
	cmd := exec.Command(args[0], args[1:]...)
	in := must(os.Open(file))
	defer in.Close()
	cmd.Stdin, cmd.Stdout = in, out
	start, done := time.Now(), make(chan error)
	panicOnError(cmd.Start())
	go func() { done <- cmd.Wait() }()
	for tick := time.Tick(5 * time.Millisecond); ; {
		select {
		case <-tick:
			c.peakMiB = max(c.peakMiB, readMemoryMiB(cmd.Process.Pid, "VmHWM"))
		case err := <-done:
			if err != nil {
				panicOnError(fmt.Errorf("%.200s: %w", args, err))
			}
			c.seconds = time.Since(start).Seconds()
			c.cpuSeconds = (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
			return c
		}
	}
}
