export class StudioLink {
  constructor(readonly refresh: () => void) {}
  render(..._: unknown[]): unknown {
    return "";
  }
}
