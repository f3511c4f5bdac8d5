/** Serve the built site on loopback. */
import { createServer, type RequestListener } from "node:http";
import sirv from "sirv";

export function siteHandler(folder: string): RequestListener {
  return sirv(folder, {
    dev: true,
    etag: true,
    setHeaders(response, path) {
      const hashed = path.startsWith("/assets/");
      response.setHeader("Cache-Control", hashed ? "max-age=31536000, immutable" : "no-cache");
    },
  });
}

/** Listen on the first free port from `port` on, and give the address. */
export function listen(handler: RequestListener, port: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const server = createServer(handler);
    server.once("error", (error: NodeJS.ErrnoException) =>
      error.code === "EADDRINUSE" ? resolve(listen(handler, port + 1)) : reject(error),
    );
    server.listen(port, "127.0.0.1", () =>
      resolve(`http://127.0.0.1:${(server.address() as { port: number }).port}/`),
    );
  });
}
