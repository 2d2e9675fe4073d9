package bundle

import (
	"encoding/binary"
	"slices"
)

// Parts of the WebAssembly binary format.
const (
	wasmHeaderSize = 8
	dataSection    = 11
)

// mergeSegments rewrites a module's data as one segment. Go's linker cuts the
// data at every run of zeros, into some 40,000 segments whose addresses compress
// far worse than the zeros would: merged, the gzipped bundle is 7% smaller.
// It expects a module from that linker, whose segments are in order of address.
func mergeSegments(module []byte) []byte {
	merged := slices.Clone(module[:wasmHeaderSize])
	for rest := wasmBytes(module[wasmHeaderSize:]); len(rest) > 0; {
		id := rest.take(1)[0]
		section := rest.take(rest.number())
		if id == dataSection {
			section = oneSegment(section)
		}
		merged = append(binary.AppendUvarint(append(merged, id), uint64(len(section))), section...)
	}
	return merged
}

func oneSegment(section wasmBytes) []byte {
	var header, memory []byte
	var start int
	for i := range section.number() {
		segment := section
		section.take(2)             // memory 0, i32.const
		address := section.number() // signed, but never negative
		section.take(1)             // end
		if i == 0 {
			header, start = segment[:len(segment)-len(section)], address
		}
		memory = append(memory, make([]byte, address-start-len(memory))...)
		memory = append(memory, section.take(section.number())...)
	}
	return slices.Concat([]byte{1}, header, binary.AppendUvarint(nil, uint64(len(memory))), memory)
}

// wasmBytes is what remains to be read.
type wasmBytes []byte

func (b *wasmBytes) take(count int) []byte {
	taken := (*b)[:count]
	*b = (*b)[count:]
	return taken
}

func (b *wasmBytes) number() int {
	value, size := binary.Uvarint(*b)
	*b = (*b)[size:]
	return int(value)
}
