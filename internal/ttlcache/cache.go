// Package ttlcache provides a size-limited string cache whose entries expire.
package ttlcache

import (
	"sync"
	"time"
)

// entryOverheadBytes approximates the memory of an entry, excluding its key and value.
const entryOverheadBytes = 160

// A Cache maps string keys to string values. It evicts an entry when its TTL expires, or earlier, in
// FIFO order, to stay within its size limit. It is safe for concurrent use.
type Cache struct {
	ttl      time.Duration
	maxBytes int

	mu          sync.Mutex
	entries     map[string]*entry
	queue       []*entry // oldest first
	totalBytes  int
	expiryTimer *time.Timer
}

type entry struct {
	key, value string
	expiresAt  time.Time
}

func (e *entry) size() int { return len(e.key) + len(e.value) + entryOverheadBytes }

// New returns an empty cache whose entries expire after ttl and together use at most maxBytes.
func New(ttl time.Duration, maxBytes int) *Cache {
	c := &Cache{ttl: ttl, maxBytes: maxBytes, entries: map[string]*entry{}}
	// Evict on a timer: user input must be released on time even if the cache is never accessed again.
	c.expiryTimer = time.AfterFunc(ttl, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.evictEntries()
		if len(c.queue) > 0 {
			c.expiryTimer.Reset(time.Until(c.queue[0].expiresAt))
		}
	})
	c.expiryTimer.Stop()
	return c
}

// Add stores value under key and returns true, or returns false if key is already present.
func (c *Cache) Add(key, value string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries[key] != nil {
		return false
	}
	e := &entry{key, value, time.Now().Add(c.ttl)}
	if len(c.queue) == 0 {
		c.expiryTimer.Reset(c.ttl)
	}
	c.entries[key] = e
	c.queue = append(c.queue, e)
	c.totalBytes += e.size()
	c.evictEntries()
	return true
}

// Get returns the value for key, and whether key is present.
func (c *Cache) Get(key string) (string, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.entries[key]; e != nil {
		return e.value, true
	}
	return "", false
}

// Remove deletes key. The entry counts toward the size limit until it reaches the front of the queue.
func (c *Cache) Remove(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.entries, key)
}

// evictEntries removes the oldest entries while they are expired or the cache exceeds maxBytes.
// The caller must have locked c.mu.
func (c *Cache) evictEntries() {
	now := time.Now()
	for len(c.queue) > 0 && (c.totalBytes > c.maxBytes || !now.Before(c.queue[0].expiresAt)) {
		oldest := c.queue[0]
		if c.entries[oldest.key] == oldest {
			delete(c.entries, oldest.key)
		}
		c.queue[0] = nil
		c.queue = c.queue[1:]
		c.totalBytes -= oldest.size()
	}
}
