package signaling

import (
	"bytes"
	"encoding/json"
	"errors"
	"testing"
)

func FuzzHello(f *testing.F) {
	f.Add(encode(helloMessage{typeHello, Protocol, withPassword("ann", "sesame")}))
	f.Add(encode(helloMessage{typeHello, Protocol, headless("ann", " ΟΔΟΣ\u200f")}))
	f.Fuzz(func(t *testing.T, data []byte) {
		hello, err := decodeHello(data)
		if _, refused := errors.AsType[*Refusal](err); refused {
			return
		}
		again, err := decodeHello(encode(helloMessage{typeHello, Protocol, hello}))
		if err != nil || again != hello {
			t.Errorf("%+v, restated, becomes %+v, %v", hello, again, err)
		}
	})
}

// The quick decoder must agree with the general one, and whatever is relayed must
// reach its receiver as a signal from its true sender.
func FuzzRequest(f *testing.F) {
	f.Add(encode(signalMessage{TypeSignal, 7, Signal{Link: 1, Kind: KindOffer, SDP: "v=0\r\n"}}))
	f.Add([]byte(signalText(7, `1,"from":"0000000000000009"`)))
	f.Add(encode(describeMessage{typeDescribe, "tag"}))
	f.Add([]byte(`{"type":"ping"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		req, err := decodeRequest(data)
		if err != nil || req.Type != TypeSignal || len(data) > maxMessage {
			return
		}
		slow, err := decodeAnyRequest(data)
		if err != nil || slow.To != req.To || !bytes.Equal(slow.Payload, bytes.TrimSpace(req.Payload)) {
			t.Errorf("decoded as %+v, and as %+v, %v", req, slow, err)
		}
		var fields map[string]json.RawMessage
		err = json.Unmarshal(appendSignal(nil, 1, req.Payload), &fields)
		if err != nil || len(fields) != 3 || string(fields["from"]) != `"0000000000000001"` || string(fields["type"]) != `"signal"` {
			t.Errorf("relayed as %s, %v", fields, err)
		}
	})
}

func FuzzServerMessage(f *testing.F) {
	f.Add(encode(welcomeMessage{typeWelcome, Welcome{ID: 1, Members: []Member{{2, 3, true}}}}))
	f.Add(encode(errorMessage{typeError, *errFull}))
	f.Add(appendSignal(nil, 1, []byte(`{"link":1,"kind":"offer"}`)))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, notWelcome := decodeWelcome(data)
		if event, ok, err := decodeEvent(data); ok && (err != nil || notWelcome == nil) {
			t.Errorf("the event %+v is also a welcome or an error (%v)", event, err)
		}
	})
}
