import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { onTestFinished } from "vitest";

export interface Host {
  origin: string;
  /** Every request that arrived: its method and address, and its headers and body as text. */
  requests: { method: string; url: string; content: string }[];
  stop(): void;
}

/** A loopback server that lasts as long as the test. */
export async function startHost(
  respond: (request: IncomingMessage, response: ServerResponse) => void,
): Promise<Host> {
  const requests: Host["requests"] = [];
  const record = ({ method = "", url = "", rawHeaders }: IncomingMessage) =>
    requests[requests.push({ method, url, content: rawHeaders.join("\n") }) - 1];
  const server = createServer((request, response) => {
    const entry = record(request);
    request.on("data", (chunk) => (entry.content += chunk));
    respond(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(stop);
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, stop };
}

export const subPath = "/lab/tools/cohortree/";

/** Serves a built site under a sub-path, with no headers beyond the files' own. */
export async function startStaticHost(folder = "dist/site"): Promise<Host & { address: string }> {
  const files = sirv(folder, { dev: true });
  const host = await startHost((request, response) => {
    if (!request.url?.startsWith(subPath)) return void response.writeHead(404).end();
    request.url = request.url.slice(subPath.length - 1);
    files(request, response);
  });
  return { ...host, address: host.origin + subPath };
}
