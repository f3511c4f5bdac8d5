/** Serve the built site on loopback, with at most one file of the user's. */
import { spawn } from "node:child_process";
import { accessSync, constants, createReadStream, statSync } from "node:fs";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { basename } from "node:path";
import { unescape as decodePath } from "node:querystring";
import sirv from "sirv";

/** Any other name may be a site that has pointed its own at loopback, to read what is here. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

function sendFile(file: string, response: ServerResponse): void {
  // No other site may fetch it, or run it as a script.
  response.setHeader("Content-Type", "application/octet-stream");
  response.setHeader("X-Content-Type-Options", "nosniff");
  response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
  response.setHeader("Cache-Control", "no-store");
  const stream = createReadStream(file);
  stream.on("error", () =>
    response.headersSent ? response.destroy() : response.writeHead(404).end(),
  );
  response.on("close", () => stream.destroy());
  stream.pipe(response);
}

function handler(site: string, file?: string): RequestListener {
  const sendSite = sirv(site, {
    dev: true,
    etag: true,
    setHeaders(response, path) {
      const hashed = path.startsWith("/assets/");
      response.setHeader("Cache-Control", hashed ? "max-age=31536000, immutable" : "no-cache");
      // These files are public, and a draft post on another port may want them.
      response.setHeader("Access-Control-Allow-Origin", "*");
    },
  });
  return (request, response) => {
    const path = decodePath((request.url ?? "").split("?")[0]);
    if (!OWN_HOST.test(request.headers.host ?? "")) {
      response.writeHead(403).end("Fitscope answers only at 127.0.0.1 and localhost.");
    } else if (file && path === `/${basename(file)}`) sendFile(file, response);
    else sendSite(request, response);
  };
}

/** Listen on the first free port from `port` on, and give the address. */
function listen(listener: RequestListener, port: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const server = createServer(listener);
    server.once("error", (error: NodeJS.ErrnoException) =>
      error.code === "EADDRINUSE" ? resolve(listen(listener, port + 1)) : reject(error),
    );
    server.listen(port, "127.0.0.1", () =>
      resolve(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`),
    );
  });
}

/** Start serving, and give the address of the tour, or of the studio on `file`. */
export async function serve(site: string, port: number, file?: string): Promise<string> {
  if (file === undefined) return listen(handler(site), port);
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found) throw new Error(`There is no file "${file}".`);
  if (!found.isFile())
    throw new Error(`"${file}" is not a file. Name a CSV, text, xlsx, xls, xlsb or ods file.`);
  accessSync(file, constants.R_OK);
  // The value of src is itself an address, so the name is escaped twice.
  const query = new URLSearchParams({ src: encodeURIComponent(basename(file)) });
  return `${await listen(handler(site, file), port)}studio.html?${query}`;
}

export function openInBrowser(address: string): void {
  const openers: Record<string, string[]> = {
    darwin: ["open"],
    win32: ["rundll32", "url.dll,FileProtocolHandler"],
  };
  const [program, ...options] = openers[process.platform] ?? ["xdg-open"];
  spawn(program, [...options, address], { stdio: "ignore", detached: true })
    .on("error", () => console.log("Open that address in a browser."))
    .unref();
}
