package link_test

import (
	"testing"

	"urlbot/codec/link"
)

func TestZeroLinkIsEmpty(t *testing.T) {
	var zero link.Link
	if differences := link.Diff(zero, zero); differences != nil {
		t.Errorf("Diff of two zero links = %v, expected none", differences)
	}
	parsed := link.Read("https://a.example?id=1", link.Options{}).Links[0]
	if differences := link.Diff(zero, parsed); len(differences) != 3 || differences[2].Change != "only_second" {
		t.Errorf("Diff = %v, expected the scheme, the host and id", differences)
	}
	if value, err := zero.Get("id"); value != "" || err != nil {
		t.Errorf("Get = %q, %v, expected no value and no error", value, err)
	}
}
