package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"unicode/utf8"
)

func parseXML(data []byte, limits *budgets) (*element, error) {
	// The decoder builds all of a tag's attributes before they can be counted.
	for tag := range bytes.SplitSeq(data, []byte("<")) {
		if len(tag) > maxElements && bytes.Count(tag, []byte("=")) > maxElements {
			return nil, errTooWide
		}
	}
	p := xmlParser{xml.NewDecoder(bytes.NewReader(data)), limits}
	root, err := p.root()
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	cutInCharacter := p.InputOffset() == int64(len(data)) && data[len(data)-1] >= utf8.RuneSelf
	if errors.Is(err, io.EOF) || isSyntax && (cutInCharacter || strings.HasPrefix(syntax.Msg, "unexpected EOF")) {
		return nil, errTruncated
	}
	return root, err
}

type xmlParser struct {
	*xml.Decoder
	*budgets
}

func (p xmlParser) root() (*element, error) {
	for {
		token, err := p.Token()
		if err != nil {
			return nil, err
		}
		if start, ok := token.(xml.StartElement); ok {
			return p.element(start, 1)
		}
	}
}

func (p xmlParser) element(start xml.StartElement, depth int) (*element, error) {
	if depth > maxDepth {
		return nil, errTooDeep
	}
	if len(start.Attr) > maxAttributes {
		return nil, errTooWide
	}
	e := &element{name: start.Name.Local, attrs: make([]attribute, len(start.Attr))}
	for i, a := range start.Attr {
		e.attrs[i] = attribute{a.Name.Local, a.Value}
	}
	if depth == 1 && e.name == "map" && !e.flag("infinite", false) {
		// An oversized map is refused on its first line, and not after its millions of cells.
		if err := checkSize(e.integer("width", 0), e.integer("height", 0)); err != nil {
			return nil, cmp.Or(e.err, err)
		}
	}
	for {
		token, err := p.Token()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.EndElement:
			return e, nil
		case xml.CharData:
			e.text = append(e.text, token...)
		case xml.StartElement:
			child, err := p.element(token, depth+1)
			if err == nil {
				err = p.adopt(e, child)
			}
			if err != nil {
				return nil, err
			}
		}
	}
}

// adopt adds a child. Cells saved as one element each become CSV at once, as there may be millions.
func (p xmlParser) adopt(parent, child *element) error {
	if child.name == "tile" && (parent.name == "data" || parent.name == "chunk") {
		parent.text = append(parent.text, cmp.Or(child.attr("gid"), "0")...)
		parent.text = append(parent.text, ',')
		return nil
	}
	parent.children = append(parent.children, child)
	return cmp.Or(p.elements.spend(1), p.values.spend(len(child.attrs)))
}
