package bot

import (
	"context"
	"errors"
	"strings"

	"urlbot/bot/internal/blockkit"
	"urlbot/codec/link"
	"urlbot/internal/engine"
	"urlbot/internal/link/edit"
	"urlbot/internal/report"
)

// handleBuildLink opens the link builder, a form with inputs for a base URL and its parameters.
func handleBuildLink(ctx context.Context, inv *invocation, request engine.Request) error {
	modal := inv.cloneForModal()
	modal.session.IsBuilder = true
	return showForm(ctx, inv, modal, request)
}

// validateBuilderInput returns the ID of an invalid input of the link builder and its error message, or "" and "".
func validateBuilderInput(inv *invocation) (inputID, errorMessage string) {
	writer := newWriter(inv.lang)
	result, err := runRequest(inv, inv.formInput, 0)
	// The first line of the request's text is the base URL.
	if editErr, ok := errors.AsType[*edit.Error](err); ok && editErr.Line > 1 {
		return blockkit.PairsInputID, writer.Text("form.pairs.error", writer.FormatNumber(editErr.Line-1))
	}
	baseURL, _, _ := strings.Cut(inv.formInput.Text, "\n")
	hasOneBaseURL := len(link.Read(baseURL, link.Options{}).Links) == 1
	if err != nil || !hasOneBaseURL || !isSingleURL(result) {
		return blockkit.BaseURLInputID, writer.Text("form.base_url.error")
	}
	return "", ""
}

// isSingleURL reports whether the output of result consists of one URL that has a valid host.
func isSingleURL(result *report.Report) bool {
	if len(result.Links) != 1 {
		return false
	}
	built := &result.Links[0]
	return built.HasHost && !strings.Contains(built.Host, " ") && built.URL == strings.TrimSpace(result.Output)
}
