package codec

// A utf8State is a state of the UTF-8 validation automaton (Unicode table 3-7). Decoding stops at the
// first invalid byte, so the bytes consumed of an incomplete character are the unit that WHATWG
// Encoding §8.1.1 replaces with one U+FFFD.
type utf8State uint64

// Each state is the bit offset of its 6-bit next state within an element of transitions. stateNeedN
// expects N more continuation bytes.
const (
	stateInvalid utf8State = 6 * iota
	stateAccept            // at a character boundary
	stateNeed1
	stateNeed2
	stateNeed3
	stateAfterE0 // excludes overlong encodings
	stateAfterED // excludes surrogates
	stateAfterF0 // excludes overlong encodings
	stateAfterF4 // excludes code points above U+10FFFF
)

// next returns the state after byte b, with one load, one shift and no branch. stateInvalid is
// terminal, and any b >= notHex leads to it.
func (s utf8State) next(b uint) utf8State { return transitions[b%(2*notHex)] >> (s & 63) & 63 }

var transitions = func() (t [2 * notHex]utf8State) {
	addTransition := func(from utf8State, low, high int, to utf8State) {
		for b := low; b <= high; b++ {
			t[b] |= to << from
		}
	}
	addTransition(stateAccept, 0x00, 0x7F, stateAccept)
	addTransition(stateAccept, 0xC2, 0xDF, stateNeed1)
	addTransition(stateAccept, 0xE0, 0xE0, stateAfterE0)
	addTransition(stateAccept, 0xE1, 0xEC, stateNeed2)
	addTransition(stateAccept, 0xED, 0xED, stateAfterED)
	addTransition(stateAccept, 0xEE, 0xEF, stateNeed2)
	addTransition(stateAccept, 0xF0, 0xF0, stateAfterF0)
	addTransition(stateAccept, 0xF1, 0xF3, stateNeed3)
	addTransition(stateAccept, 0xF4, 0xF4, stateAfterF4)
	addTransition(stateNeed1, 0x80, 0xBF, stateAccept)
	addTransition(stateNeed2, 0x80, 0xBF, stateNeed1)
	addTransition(stateNeed3, 0x80, 0xBF, stateNeed2)
	addTransition(stateAfterE0, 0xA0, 0xBF, stateNeed1)
	addTransition(stateAfterED, 0x80, 0x9F, stateNeed1)
	addTransition(stateAfterF0, 0x90, 0xBF, stateNeed2)
	addTransition(stateAfterF4, 0x80, 0x8F, stateNeed2)
	return t
}()
