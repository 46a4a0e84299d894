// Sends requests to the worker, one at a time, and ends the worker when they are no longer wanted.

import script from "built:worker";
import type { FromWorker, Input, Mistake, Tasks, ToWorker } from "./messages";

/** WebAssembly never gives memory back, so a worker that has grown beyond this is replaced. */
const MOST_IDLE_BYTES = 128 << 20;

/** The engine refused a request, or could not finish it. */
export class Refused extends Error {
  constructor(readonly mistake: Mistake) {
    super(mistake.text);
  }
}

/** `Engine.stop` ended a request. */
export class Stopped extends Error {}

interface Job {
  message: ToWorker;
  seconds: number;
  resolve: (answer: never) => void;
  reject: (error: Error) => void;
}

export class Engine {
  onBusy: (isBusy: boolean) => void = () => {};
  private readonly address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  private worker?: Worker;
  /** The first one is running. */
  private jobs: Job[] = [];
  private watchdog = 0;

  constructor(private readonly module: WebAssembly.Module) {}

  ask<Task extends keyof Tasks>(task: Task, input: Input, options: Tasks[Task][0]): Promise<Tasks[Task][1]> {
    const { files, ...rest } = input;
    const request = JSON.stringify({ task, file: files[0]?.name, ...rest, ...options });
    return new Promise((resolve, reject) => {
      this.jobs.push({ message: { module: this.module, files, request }, seconds: input.seconds, resolve, reject });
      if (this.jobs.length === 1) this.startNext();
    });
  }

  stop(): void {
    if (this.jobs.length === 0) return;
    this.endWorker();
    for (const job of this.jobs.splice(0)) job.reject(new Stopped());
    this.startNext();
  }

  private startNext(): void {
    clearTimeout(this.watchdog);
    const job = this.jobs.at(0);
    this.onBusy(job !== undefined);
    if (!job) return;
    this.worker ??= new Worker(this.address);
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.finish(data);
    this.worker.onerror = () => this.fail("this browser cannot start the engine", "try a newer browser");
    this.worker.postMessage(job.message);
    // The engine times the loading and each of up to two runs itself, but not the drawing.
    const late = () => this.fail("the time limit was reached", "choose a longer time, or make the problem smaller");
    this.watchdog = window.setTimeout(late, (3 * job.seconds + 20) * 1000);
  }

  private finish({ reply, memoryBytes }: FromWorker): void {
    if (reply === undefined) {
      this.fail("the engine could not finish, probably for lack of memory", "make the problem smaller, or use the command");
      return;
    }
    if (memoryBytes > MOST_IDLE_BYTES) this.endWorker();
    const { answer, mistake } = JSON.parse(reply) as { answer: never; mistake?: Mistake };
    const job = this.jobs.shift();
    if (mistake) job?.reject(new Refused(mistake));
    else job?.resolve(answer);
    this.startNext();
  }

  private fail(message: string, help: string): void {
    this.endWorker();
    const text = `error: ${message}\n  = help: ${help}`;
    this.jobs.shift()?.reject(new Refused({ text, message, help: [help], place: null }));
    this.startNext();
  }

  private endWorker(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
  }
}
