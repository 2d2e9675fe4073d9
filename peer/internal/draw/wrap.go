package draw

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line is one line of a wrapped text.
type Line struct {
	// Text ends with the spaces or the newline at which it was broken, so the lines add up to the whole text.
	Text string
	// Width leaves those out. It is in multiples of the font's size.
	Width float64
	// RightToLeft is the direction of the line's paragraph.
	RightToLeft bool
}

// Chinese and Japanese punctuation stays with the word that it belongs to, and so do the vowels of Thai and Lao.
const (
	neverFirst = "、。，．・：；？！）］｝〉》」』】〕〜ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ…’”,.:;?!)]}%ะาำๆະາຳ"
	neverLast  = "（［｛〈《「『【〔‘“([{เแโใไເແໂໃໄ"
	spaces     = " \t\r\n\u3000\u200b"
	joiner     = 0x200d
)

// Wrap breaks text at its newlines, and wherever else it must for no line to be
// wider than width. It splits a word only if the word is wider than a whole line.
func Wrap(text string, width float64, measure func(string) float64) (lines []Line) {
	for paragraph := range strings.Lines(text) {
		rightToLeft := startsRightToLeft(paragraph)
		// Most texts are one line, and are measured in every frame.
		if whole := measure(strings.TrimRight(paragraph, spaces)); whole <= width {
			lines = append(lines, Line{paragraph, whole, rightToLeft})
			continue
		}
		for paragraph != "" {
			line := fill(paragraph, wordEnd, width, measure)
			if line.Width > width {
				line = fill(line.Text, characterEnd, width, measure)
			}
			line.RightToLeft = rightToLeft
			lines, paragraph = append(lines, line), paragraph[len(line.Text):]
		}
	}
	return lines
}

// WidestWord returns the least width to which text wraps with no word split.
func WidestWord(text string, measure func(string) float64) (widest float64) {
	for text != "" {
		word := fill(text, wordEnd, 0, measure)
		widest, text = max(widest, word.Width), text[len(word.Text):]
	}
	return widest
}

// Ellipsize ends a line with an ellipsis, and drops what it must for that to fit.
func Ellipsize(line Line, width float64, measure func(string) float64) Line {
	dots := measure(ellipsis)
	kept := fill(line.Text, characterEnd, width-dots, measure)
	line.Text, line.Width = strings.TrimRight(kept.Text, spaces+".,")+ellipsis, kept.Width+dots
	return line
}

// fill returns as many of text's first pieces as fit in width, and at least one.
func fill(text string, pieceEnd func(string) int, width float64, measure func(string) float64) (line Line) {
	for end := 0; end < len(text); {
		end += pieceEnd(text[end:])
		end = len(text) - len(strings.TrimLeft(text[end:], spaces))
		// Letters join and kern, so a line's width is not the sum of its pieces'.
		wider := measure(strings.TrimRight(text[:end], spaces))
		if wider > width && line.Text != "" {
			break
		}
		line = Line{Text: text[:end], Width: wider}
	}
	return line
}

// wordEnd returns the first place in text at which a line may end.
func wordEnd(text string) int {
	for end := 0; ; {
		last, _ := utf8.DecodeRuneInString(text[end:])
		end += characterEnd(text[end:])
		next, _ := utf8.DecodeRuneInString(text[end:])
		switch {
		case end == len(text), strings.ContainsRune(spaces, next):
			return end
		case strings.ContainsRune(neverFirst, next), strings.ContainsRune(neverLast, last):
		case needsNoSpaces(last), needsNoSpaces(next), end > 1 && strings.ContainsRune("-–—", last):
			return end
		}
	}
}

// needsNoSpaces reports whether r is of a script that is written without spaces, or is an emoji.
func needsNoSpaces(r rune) bool {
	return 0xe00 <= r && r <= 0xeff || 0x1000 <= r && r <= 0x109f || 0x1780 <= r && r <= 0x17ff || // Thai, Lao, Burmese, Khmer
		0x2600 <= r && r <= 0x27bf || 0x2e80 <= r && r <= 0x9fff || 0xf900 <= r && r <= 0xfaff || 0xff00 <= r && r <= 0xff9f || r >= 0x1f000
}

// characterEnd returns the length of what a reader takes for text's first
// character: a letter with its accents, a flag, or emoji that are joined into one.
func characterEnd(text string) int {
	first, end := utf8.DecodeRuneInString(text)
	for last := first; end < len(text); {
		next, size := utf8.DecodeRuneInString(text[end:])
		if !joinsNext(last) && !extends(next) && (end != size || !isFlagLetter(first) || !isFlagLetter(next)) {
			break
		}
		last, end = next, end+size
	}
	return end
}

func isFlagLetter(r rune) bool { return 0x1f1e6 <= r && r <= 0x1f1ff }

// joinsNext knows the joiner, and the signs that stack consonants in Devanagari, Bengali, Burmese and Khmer.
func joinsNext(r rune) bool { return strings.ContainsRune("\u200d\u094d\u09cd\u1039\u17d2", r) }

// extends knows marks, the joiner, skin tones, the tags of regional flags, and the later parts of a Hangul syllable.
func extends(r rune) bool {
	return r >= 0x300 && (unicode.IsMark(r) || r == joiner ||
		0x1f3fb <= r && r <= 0x1f3ff || 0xe0020 <= r && r <= 0xe007f || 0x1160 <= r && r <= 0x11ff)
}

// startsRightToLeft reports whether text's first letter is of such a script as Hebrew or Arabic.
func startsRightToLeft(text string) bool {
	for _, r := range text {
		if unicode.IsLetter(r) {
			return 0x590 <= r && r <= 0x8ff || 0xfb1d <= r && r <= 0xfdff || 0xfe70 <= r && r <= 0xfeff || 0x1e800 <= r && r <= 0x1efff
		}
	}
	return false
}
