package ttlcache

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

func TestEntriesExpireWithoutAccess(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cache := New(time.Minute, 1<<20)
		cache.Add("a", "1")
		time.Sleep(30 * time.Second)
		addedExisting := cache.Add("a", "2")
		addedNew := cache.Add("b", "3")
		if addedExisting || !addedNew {
			t.Errorf("Add returned %v for an existing key and %v for a new key", addedExisting, addedNew)
		}
		time.Sleep(31 * time.Second)
		_, hasA := cache.Get("a")
		if b, _ := cache.Get("b"); hasA || b != "3" {
			t.Errorf("after 61 s: a is present: %v, b is %q; expected false and 3", hasA, b)
		}
		time.Sleep(30 * time.Second)
		if _, ok := cache.Get("b"); ok || cache.totalBytes != 0 {
			t.Errorf("after the TTL: %d bytes in use, expected an empty cache", cache.totalBytes)
		}
	})
}

func TestSizeLimit(t *testing.T) {
	cache := New(time.Hour, 100*entryOverheadBytes)
	for i := range 10_000 {
		cache.Add(strconv.Itoa(i), "x")
		if i%2 == 0 {
			cache.Remove(strconv.Itoa(i))
		}
	}
	if _, ok := cache.Get("9999"); !ok || len(cache.queue) > 100 || len(cache.entries) > 50 {
		t.Errorf("queue length %d, %d entries, newest present: %v", len(cache.queue), len(cache.entries), ok)
	}
}
