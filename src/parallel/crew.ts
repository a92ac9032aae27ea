// A queue of tasks and the workers that take them, one task each at a time. Workers start when there is work for them.
import { compiledModule } from "../engine/instance.js";
import { InputError } from "../input/errors.js";
import { Model } from "../model/format.js";
import type { Outcome, Output, Reply, Request, Runner, Task, TaskName } from "./tasks.js";
import { holdProcess, listen, type WorkerLike } from "./threads.js";

/** A worker keeps this many shared objects, and drops the one that it used longest ago. */
const SLOTS = 8;
/** A task that has been through this many deaths is taken to be their cause. */
const MOST_DEATHS = 3;

interface Ticket {
  task: Task;
  deaths: number;
  resolve(outcome: Outcome): void;
  reject(reason: unknown): void;
}

interface Member {
  worker: WorkerLike;
  isNew: boolean;
  ticket?: Ticket;
  /** The slot of each shared object that the worker holds, in order of last use. */
  slots: Map<object, number>;
}

export class Crew implements Runner {
  private readonly members = new Set<Member>();
  private waiting: Ticket[] = [];
  private closed = false;

  constructor(
    readonly size: number,
    private readonly createWorker: () => WorkerLike,
  ) {}

  async run<Name extends TaskName>(task: Task<Name>, signal?: AbortSignal): Promise<Outcome<Output<Name>>> {
    signal?.throwIfAborted();
    if (this.closed) throw closedError();
    let ticket: Ticket;
    const outcome = new Promise<Outcome>((resolve, reject) => (ticket = { task, deaths: 0, resolve, reject }));
    const cancel = (): void => this.cancel(ticket, signal!.reason);
    signal?.addEventListener("abort", cancel);
    this.waiting.push(ticket!);
    this.dispatch();
    try {
      return (await outcome) as Outcome<Output<Name>>;
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    const members = [...this.members];
    for (const ticket of [...this.waiting.splice(0), ...members.map(({ ticket }) => ticket)])
      ticket?.reject(closedError());
    await Promise.all(members.map((member) => this.dismiss(member)));
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      const idle = [...this.members].find(({ ticket }) => !ticket);
      if (!idle && this.members.size === this.size) return;
      const ticket = this.waiting.shift()!;
      try {
        this.assign(idle ?? this.hire(), ticket);
      } catch (error) {
        ticket.reject(error);
      }
    }
  }

  private hire(): Member {
    const member: Member = { worker: this.createWorker(), isNew: true, slots: new Map() };
    listen(
      member.worker,
      (reply) => this.settle(member, reply),
      (cause) => this.mourn(member, cause),
    );
    holdProcess(member.worker, false);
    this.members.add(member);
    return member;
  }

  private assign(member: Member, ticket: Ticket): void {
    const { name, shared } = ticket.task;
    const { input, transfer = [] } = ticket.task.prepare();
    const request: Request = { name, input, ...(shared && share(member.slots, shared)) };
    // A worker compiles nothing, so it runs wherever this thread can.
    if (member.isNew) request.module = compiledModule();
    member.worker.postMessage(request, transfer);
    member.isNew = false;
    member.ticket = ticket;
    holdProcess(member.worker, true);
  }

  private settle(member: Member, reply: Reply): void {
    const { ticket } = member;
    if (!ticket || !this.members.has(member)) return;
    member.ticket = undefined;
    holdProcess(member.worker, false);
    if ("output" in reply) {
      ticket.resolve(reply);
    } else {
      // The shared object may be what failed to load.
      member.slots.clear();
      // Cloning keeps an error's message and stack, but not a class of our own.
      ticket.reject(reply.isInputError ? asInputError(reply.error as Error) : reply.error);
    }
    this.dispatch();
  }

  private mourn(member: Member, cause: unknown): void {
    if (!this.members.has(member)) return;
    void this.dismiss(member);
    const { ticket } = member;
    if (ticket && ++ticket.deaths < MOST_DEATHS) this.waiting.unshift(ticket);
    else
      ticket?.reject(new Error(`${MOST_DEATHS} workers died on the same task. The last: ${String(cause)}`, { cause }));
    this.dispatch();
  }

  /** A kernel cannot be interrupted, so the worker that is running it goes. */
  private cancel(ticket: Ticket, reason: unknown): void {
    this.waiting = this.waiting.filter((other) => other !== ticket);
    for (const member of this.members) if (member.ticket === ticket) void this.dismiss(member);
    ticket.reject(reason);
    // Not at once: the same signal is about to cancel other tasks, which should not get a new worker first.
    queueMicrotask(() => this.dispatch());
  }

  private dismiss(member: Member): unknown {
    this.members.delete(member);
    return member.worker.terminate();
  }
}

function share(slots: Map<object, number>, value: object): Pick<Request, "slot" | "fill"> {
  const held = slots.has(value);
  const leaving = held || slots.size < SLOTS ? value : slots.keys().next().value!;
  const slot = slots.get(leaving) ?? slots.size;
  slots.delete(leaving);
  slots.set(value, slot);
  return held ? { slot } : { slot, fill: { value, isModel: value instanceof Model } };
}

function asInputError({ message }: Error): InputError {
  return Object.assign(new InputError("", ""), { message });
}

function closedError(): Error {
  return new Error("The pool is closed. Create another.");
}
