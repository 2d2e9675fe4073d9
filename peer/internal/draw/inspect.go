package draw

import "iter"

// Instruction is one entry of a List, for tests.
type Instruction struct {
	Op   Op
	Args []int32
	Text string
}

// Instructions decodes the list. What a Record keeps follows it like the rest.
func (l *List) Instructions() []Instruction {
	var all []Instruction
	for op, args := range l.entries() {
		all = append(all, decode(op, args))
	}
	return all
}

// Strings returns the text of each instruction of a kind: Text, Sheet, Font, Sound or Music.
// The lines of a paragraph are one text.
func (l *List) Strings(kind Op) []string {
	var texts []string
	for op, args := range l.entries() {
		switch {
		case op != kind:
		case op == Text && args[5]&Continues != 0:
			texts[len(texts)-1] += decode(op, args).Text
		default:
			texts = append(texts, decode(op, args).Text)
		}
	}
	return texts
}

func (l *List) entries() iter.Seq2[Op, []int32] {
	return func(yield func(Op, []int32) bool) {
		for words := l.words; len(words) > 0; {
			end := 1 + int(words[0]>>8)
			if !yield(Op(words[0]), words[1:end]) {
				return
			}
			words = words[end:]
		}
	}
}

func decode(op Op, args []int32) Instruction {
	if at, ok := textStart(op); ok {
		return Instruction{op, args[:at], string(args[at:])}
	}
	return Instruction{Op: op, Args: args}
}

func textStart(op Op) (at int, ok bool) {
	switch op {
	case Text:
		return 7, true
	case Ask, Sound:
		return 2, true
	case Music:
		return 1, true
	}
	return 0, op == Sheet || op == Font
}
