// The step-through page in a sandboxed frame. docs/pictures.md describes its messages.

import { make } from "../dom";

export class Frame {
  /** The step that the page shows. */
  step?: number;
  private frame?: HTMLIFrameElement;

  constructor(
    private readonly box: HTMLElement,
    wantedStep: () => number,
    onStep: (step: number) => void,
  ) {
    addEventListener("message", ({ source, data }: MessageEvent<{ step?: unknown; asked?: unknown } | null>) => {
      const { frame } = this;
      if (!frame?.isConnected || source !== frame.contentWindow || !Number.isSafeInteger(data?.step)) return;
      const isFirst = this.step === undefined;
      this.step = data?.step as number;
      if (isFirst) {
        this.goTo(wantedStep());
      } else if (!data?.asked) {
        if (!frame.classList.contains("loading")) onStep(this.step);
      } else if (frame.classList.contains("loading")) {
        // The old content stays until the new page is at its step, so that nothing flickers.
        for (const old of [...box.children]) if (old !== frame) old.remove();
        frame.classList.remove("loading");
      }
    });
  }

  show(page: string, title: string): void {
    if (this.frame?.classList.contains("loading")) this.frame.remove();
    const frame = make("iframe", { title, className: "loading" });
    frame.sandbox.add("allow-scripts");
    frame.srcdoc = page;
    [this.frame, this.step] = [frame, undefined];
    this.box.append(frame);
  }

  goTo(step: number): void {
    this.frame?.contentWindow?.postMessage({ step }, "*");
  }
}
