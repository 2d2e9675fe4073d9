/** The loader in the Go toolchain's wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  exit: (code: number) => void;
  run(instance: WebAssembly.Instance): Promise<void>;
}

type KnockReason = "browser" | "download";

/** What client/common/start.js offers the modules that it runs. */
declare var roundtableStart: {
  /** The room in the page's address, or "". */
  room: string;
  /** Tells the room from time to time that this player cannot get in, until the reason is null. */
  knock(reason: KnockReason | null): void;
  /** Says that the page's last module has run, and that the card is now its own. */
  done(): void;
};

/** The socket that client/room/first-request.js has opened, if it could. */
declare var roundtableSocket: { socket: WebSocket; at: number } | undefined;
/** The request for the bundle that client/room/first-request.js has made, if it could. */
declare var roundtableDownload: { response: Promise<Response>; stall: AbortController } | undefined;
