package bot

import (
	"crypto/rand"
	"strings"

	"urlbot/internal/ttlcache"
)

const (
	// overflowKeyPrefix distinguishes a cache key from an inline value. It is part of the stored format.
	overflowKeyPrefix = "held:"
	// maxInlineLinkBytes leaves space for the other session fields in a modal's 3,000 characters of metadata.
	maxInlineLinkBytes = 2_400
)

// An overflowCache keeps values in memory that are too large for a button or for modal metadata.
// Slack stores the key instead. Entries expire, and are lost on restart.
type overflowCache struct {
	entries *ttlcache.Cache
}

// store caches value and returns its key.
func (c overflowCache) store(value string) string {
	key := overflowKeyPrefix + rand.Text()
	c.entries.Add(key, value)
	return key
}

// storeLinkIfNeeded returns link itself if a session can contain it and visibleIDs, and otherwise a cache key.
// A link that looks like a key is always cached, so that resolve does not misinterpret it.
func (c overflowCache) storeLinkIfNeeded(link string, visibleIDs []string) string {
	size := len(marshalJSON(link)) + len(marshalJSON(visibleIDs))
	if size > maxInlineLinkBytes || strings.HasPrefix(link, overflowKeyPrefix) {
		return c.store(link)
	}
	return link
}

// resolve returns the cached value for a key, or "" if it has expired. It returns any other
// string unchanged.
func (c overflowCache) resolve(keyOrValue string) string {
	if !strings.HasPrefix(keyOrValue, overflowKeyPrefix) {
		return keyOrValue
	}
	value, _ := c.entries.Get(keyOrValue)
	return value
}
