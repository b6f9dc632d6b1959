package parser

import (
	"iter"
	"math/bits"
	"strings"

	"urlbot/internal/link/syntax"
)

// A formatSet is a bit set of formats.
type formatSet uint64

func (s *formatSet) add(format syntax.Format) { *s |= 1 << format }

func (s *formatSet) remove(format syntax.Format) { *s &^= 1 << format }

// All yields the formats in s, in the order of their declaration.
func (s formatSet) All() iter.Seq[syntax.Format] {
	return func(yield func(syntax.Format) bool) {
		for remaining := s; remaining != 0; remaining &= remaining - 1 {
			if !yield(syntax.Format(bits.TrailingZeros64(uint64(remaining)))) {
				return
			}
		}
	}
}

// A formatIndex groups the formats by the fields of their [formatHandler].
type formatIndex struct {
	byFirstByte      [256]formatSet
	embeddable       formatSet
	topLevelOnly     formatSet
	withRequiredByte formatSet
	autoDetected     formatSet
}

var handlerIndex = indexHandlers()

func indexHandlers() (index formatIndex) {
	for format := range formatCount {
		handler := &formatHandlers[format]
		if handler.autoDetect {
			index.autoDetected.add(format)
		}
		if handler.find == nil {
			continue
		}
		index.embeddable.add(format)
		if handler.isTopLevelOnly {
			index.topLevelOnly.add(format)
		}
		if handler.requiredByte != 0 {
			index.withRequiredByte.add(format)
		}
		for b, canStart := range &handler.firstBytes {
			if canStart {
				index.byFirstByte[b].add(format)
			}
		}
	}
	return index
}

// selectEmbeddableFormats returns the formats that may occur in n.Value, so that the others are rejected
// once instead of at every word.
func selectEmbeddableFormats(n *syntax.Node) formatSet {
	formats := handlerIndex.embeddable
	if !n.IsTopLevel() {
		formats &^= handlerIndex.topLevelOnly
	}
	for format := range (formats & handlerIndex.withRequiredByte).All() {
		if strings.IndexByte(n.Value, formatHandlers[format].requiredByte) < 0 {
			formats.remove(format)
		}
	}
	return formats
}
