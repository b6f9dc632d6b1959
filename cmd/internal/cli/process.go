package cli

import (
	"context"
	"io"
	"log"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/kelseyhightower/envconfig"

	"urlbot/cmd/internal/terminal"
)

// A Process is what [Run] needs from the operating system.
type Process struct {
	Streams
	Args    []string // without the program name
	Config  Config
	Release string // the version number of a release build, or empty

	// InitServer applies the process-wide settings of "serve", and returns a context that is
	// canceled when the server must shut down. No other subcommand calls it.
	InitServer func() context.Context
}

// Streams are the standard streams of a process.
type Streams struct {
	Stdin            io.Reader
	Stdout, Stderr   io.Writer
	StdinIsTerminal  bool
	StdoutIsTerminal bool
	Screen           terminal.Screen // the width and color support of Stdout
}

// CurrentProcess returns the arguments, streams and environment of the running program.
func CurrentProcess(release string) Process {
	process := Process{
		Streams:    Streams{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr},
		Args:       os.Args[1:],
		Release:    release,
		InitServer: initServerProcess,
	}
	process.Screen, process.StdoutIsTerminal = terminal.Detect(os.Stdout)
	_, process.StdinIsTerminal = terminal.Detect(os.Stdin)
	envconfig.MustProcess("", &process.Config) // cannot panic: Setting.Decode accepts any value
	return process
}

// initServerProcess implements [Process.InitServer]. SIGINT or SIGTERM cancels the context.
func initServerProcess() context.Context {
	tuneServerRuntime()
	log.SetOutput(io.Discard)      // net/http logs there, and can quote a server's response.
	signal.Ignore(syscall.SIGPIPE) // Otherwise a write to a closed log pipe terminates the process.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal then terminates the process immediately.
	return ctx
}

// tuneServerRuntime sets GOMAXPROCS, GOGC and GOMEMLIMIT for a small server, unless the environment sets them.
func tuneServerRuntime() {
	// One core handles thousands of requests per second. With more, waking threads takes 20% of the CPU time.
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(1)
	}
	// The heap is small, so collecting less often costs 2 MB and saves several percent of the CPU time.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(150)
	}
	// The soft limit caps garbage while requests are queued behind an unresponsive Slack API.
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(64 << 20)
	}
}
