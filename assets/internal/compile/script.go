package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const maxNesting = 32

// A statement is one line of a source, or a block with its lines.
type statement struct {
	file  string
	line  int
	words []string
	body  []statement
}

// A script runs what both languages share (include, set, macro and repeat)
// and hands every other statement to a command.
type script struct {
	commands  map[string]func(*arguments)
	macros    map[string][]statement
	variables map[string]string
	depth     int
}

func runScript(path string, commands map[string]func(*arguments)) error {
	s := script{commands: commands, macros: map[string][]statement{}, variables: map[string]string{}}
	return s.include(path)
}

func (s *script) include(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	statements, err := parse(path, string(text))
	if err != nil {
		return err
	}
	return s.run(statements, nil)
}

func parse(file, text string) ([]statement, error) {
	open := []statement{{}}
	add := func(st statement) {
		parent := &open[len(open)-1]
		parent.body = append(parent.body, st)
	}
	for i, line := range strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n") {
		line, _, _ = strings.Cut(line, "//")
		st := statement{file: file, line: i + 1, words: strings.Fields(line)}
		if len(st.words) == 0 {
			continue
		}
		switch st.words[0] {
		case "macro", "part", "repeat":
			open = append(open, st)
		case "end":
			if len(open) == 1 {
				return nil, fmt.Errorf("%s:%d: end closes nothing", file, st.line)
			}
			block := open[len(open)-1]
			open = open[:len(open)-1]
			add(block)
		default:
			add(st)
		}
	}
	if last := open[len(open)-1]; len(open) > 1 {
		return nil, fmt.Errorf("%s:%d: %s has no end", file, last.line, last.words[0])
	}
	return open[0].body, nil
}

func (s *script) run(statements []statement, parameters []string) error {
	if s.depth++; s.depth > maxNesting {
		return errors.New("macros or includes nest too deeply")
	}
	defer func() { s.depth-- }()
	for _, st := range statements {
		if err := s.execute(st, parameters); err != nil {
			return fmt.Errorf("%s:%d: %w", st.file, st.line, err)
		}
	}
	return nil
}

func (s *script) execute(st statement, parameters []string) error {
	args := &arguments{body: st.body}
	args.words = strings.Fields(os.Expand(strings.Join(st.words, " "), func(name string) string {
		if n, err := strconv.Atoi(name); err == nil && n >= 1 && n <= len(parameters) {
			return parameters[n-1]
		}
		value, ok := s.variables[name]
		if !ok {
			args.fail("$%s is not set", name)
		}
		return value
	}))
	name := args.word()
	if args.err != nil {
		return args.err
	}
	switch {
	case name == "include":
		args.err = s.include(filepath.Join(filepath.Dir(st.file), args.word()))
	case name == "set":
		variable := args.word()
		s.variables[variable] = strings.Join(args.rest(), " ")
	case name == "macro":
		s.macros[args.word()] = st.body
	case name == "repeat":
		for n := args.within(0, 1000); n > 0 && args.err == nil; n-- {
			args.err = s.run(st.body, parameters)
		}
	case s.commands[name] != nil:
		s.commands[name](args)
	case s.macros[name] != nil:
		return s.run(s.macros[name], args.rest())
	default:
		return fmt.Errorf("unknown command %q", name)
	}
	if len(args.words) > 0 {
		args.fail("unexpected %q", args.words[0])
	}
	return args.err
}

// arguments reads a statement's words in order and keeps the first error.
type arguments struct {
	words []string
	body  []statement
	err   error
}

func (a *arguments) fail(format string, values ...any) {
	if a.err == nil {
		a.err = fmt.Errorf(format, values...)
	}
}

func (a *arguments) word() string {
	if len(a.words) == 0 {
		a.fail("too few arguments")
		return ""
	}
	word := a.words[0]
	a.words = a.words[1:]
	return word
}

func (a *arguments) rest() []string {
	words := a.words
	a.words = nil
	return words
}

// flag takes name out of the remaining words and reports whether it was there.
func (a *arguments) flag(name string) bool {
	i := slices.Index(a.words, name)
	if i >= 0 {
		a.words = slices.Delete(a.words, i, i+1)
	}
	return i >= 0
}

// option takes a name=N out of the remaining words.
func (a *arguments) option(name string, fallback, low, high int) int {
	for _, word := range a.words {
		if value, ok := strings.CutPrefix(word, name+"="); ok {
			a.flag(word)
			return a.sum(value, low, high)
		}
	}
	return fallback
}

func (a *arguments) number() int { return a.within(-4096, 4096) }

func (a *arguments) within(low, high int) int { return a.sum(a.word(), low, high) }

// sum reads a whole number or a sum of them, such as 12+-1.
func (a *arguments) sum(text string, low, high int) int {
	total := 0
	for term := range strings.SplitSeq(text, "+") {
		n, err := strconv.Atoi(term)
		if err != nil {
			a.fail("%q is not a whole number", text)
		}
		total += n
	}
	if total < low || total > high {
		a.fail("%d is outside %d to %d", total, low, high)
		return low
	}
	return total
}
