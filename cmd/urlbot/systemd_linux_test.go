package main_test

import (
	"os"
	"regexp"
	"strconv"
	"syscall"
	"testing"

	"urlbot/internal/fakeslack"
)

// readUnitSetting returns the value of key in the systemd unit.
func readUnitSetting(t *testing.T, key string) string {
	unit, err := os.ReadFile("../../deploy/urlbot.service")
	if err != nil {
		t.Fatal(err)
	}
	match := regexp.MustCompile(`(?m)^` + key + `=(.*)$`).FindSubmatch(unit)
	if match == nil {
		t.Fatalf("the unit does not set %s", key)
	}
	return string(match[1])
}

func TestCrashUnderSystemdAbortsWithoutCoreDump(t *testing.T) {
	t.Parallel()
	slack := startSlack(t, fakeslack.Options{})
	// The highest core size limit simulates a core_pattern handler that ignores LimitCORE.
	script := "ulimit -c hard; " + tokenVariables + readUnitSetting(t, "Environment") + " exec urlbot serve"
	cmd := newShellCommand(t, slack, script)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	expectResponses(t, slack)
	_ = cmd.Process.Signal(syscall.SIGSEGV) // The runtime treats this as a fatal error.
	_ = cmd.Wait()
	status := cmd.ProcessState.Sys().(syscall.WaitStatus)
	if status.Signal() != syscall.SIGABRT || status.CoreDump() {
		t.Errorf("serve ended with %q, expected SIGABRT without a core dump", cmd.ProcessState)
	}
}

func TestConfigurationErrorPreventsSystemdRestart(t *testing.T) {
	t.Parallel()
	for name, variables := range map[string]string{
		"invalid setting":             "URLBOT_LOG_LEVEL=loud",
		"token rejected at startup":   "SLACK_APP_TOKEN=xapp-unknown",
		"token revoked while running": "",
	} {
		t.Run(name, func(t *testing.T) {
			slack := startSlack(t, fakeslack.Options{})
			cmd, _ := startServe(t, slack, readUnitSetting(t, "Environment")+" "+variables)
			if variables == "" {
				expectResponses(t, slack)
				slack.InjectFault("views.publish", fakeslack.Fault{Count: 1, Error: "token_revoked"})
				slack.OpenHome()
			}
			_ = cmd.Wait()
			expected := readUnitSetting(t, "RestartPreventExitStatus")
			if strconv.Itoa(cmd.ProcessState.ExitCode()) != expected {
				t.Errorf("serve ended with %q, expected exit status %s", cmd.ProcessState, expected)
			}
		})
	}
}
