// Starts a Go program, and meanwhile opens a data channel to the room's one member.
const go = new Go();
const page = new Proxy({}, { get: () => () => 0 }); // what a real bundle imports
// The call returns when main waits.
const running = WebAssembly.instantiateStreaming(fetch("/game.wasm"), { ...go.importObject, page }).then(({ instance }) => void go.run(instance));

const socket = new WebSocket(`ws://${location.host}/signal`);
const send = (message) => socket.send(JSON.stringify(message));
socket.onopen = () => send({ type: "hello", protocol: 1, room: "join", secret: `${Math.random()}${Math.random()}`, instance: 1 });

const connection = new RTCPeerConnection();
const channel = connection.createDataChannel("lossy", { negotiated: true, id: 0 });
const linked = new Promise((resolve) => (channel.onopen = resolve));
let to, link = 1;
const signal = (payload) => send({ type: "signal", to, payload: { link, ...payload } });
connection.onicecandidate = ({ candidate }) => candidate?.candidate && signal({ kind: "candidate", candidate: candidate.candidate });

async function describe(kind) {
  await connection.setLocalDescription();
  signal({ kind, sdp: connection.localDescription.sdp });
}

const early = [];
let described = false;
socket.onmessage = ({ data }) => {
  const { type, id, members, iceServers, payload } = JSON.parse(data);
  if (type === "welcome") {
    to = members[0].id;
    connection.setConfiguration({ iceServers });
    if (id < to) describe("offer");
  } else if (payload?.kind === "candidate") {
    early.push(payload.candidate);
  } else if (payload) {
    link = payload.link;
    described = true;
    connection.setRemoteDescription({ type: payload.kind, sdp: payload.sdp });
    if (payload.kind === "offer") describe("answer");
  }
  if (described) for (const candidate of early.splice(0)) connection.addIceCandidate({ candidate, sdpMLineIndex: 0 });
};

Promise.all([running, linked]).then(() => {
  window.readyAt = performance.now();
  socket.close(1000);
});
