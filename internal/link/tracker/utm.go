package tracker

import (
	"slices"
	"strings"

	"urlbot/internal/link/urlscan"
)

// UTMFields are the standard campaign parameters, without a prefix such as "utm_".
var UTMFields = []string{"source", "medium", "campaign", "term", "content"}

// mapCoordinates are not campaign parameters: their "utm" is the Universal Transverse Mercator coordinate system.
var mapCoordinates = []string{
	"utm_zone", "utm_easting", "utm_northing", "utm_east", "utm_north", "utm_x", "utm_y", "utm_band", "utm_hemisphere",
}

// IsUTMParam reports whether name is a Google Analytics campaign parameter.
func IsUTMParam(name string) bool {
	return urlscan.HasPrefixFold(name, "utm_") && !isMapCoordinate(name)
}

func isMapCoordinate(name string) bool {
	return slices.ContainsFunc(mapCoordinates, func(other string) bool { return strings.EqualFold(name, other) })
}

// GetUTMField returns the element of [UTMFields] that follows the first underscore in name, or "".
func GetUTMField(name string) string {
	_, suffix, _ := strings.Cut(name, "_")
	for _, field := range UTMFields {
		if strings.EqualFold(suffix, field) {
			return field
		}
	}
	return ""
}
