interface Slot {
  inputs: unknown[];
  value: unknown;
}

/** Keeps the last value of each kind of work, so that a changed setting re-runs only what depends on it. */
export class Memo {
  private readonly slots = new Map<string, Slot>();

  /** `lasting` says that its values outlive the call that computed them. */
  constructor(readonly lasting: boolean) {}

  /** Inputs are compared by identity. A value that lives in the core is deleted when it is replaced. */
  get<T>(name: string, inputs: unknown[], compute: () => T): T {
    const slot = this.slots.get(name);
    if (slot?.inputs.length === inputs.length && inputs.every((input, i) => input === slot.inputs[i])) {
      return slot.value as T;
    }
    this.forget(name);
    const value = compute();
    this.slots.set(name, { inputs, value });
    return value;
  }

  forget(name: string): void {
    (this.slots.get(name)?.value as { delete?: () => void } | undefined)?.delete?.();
    this.slots.delete(name);
  }

  clear(): void {
    for (const name of this.slots.keys()) this.forget(name);
  }
}
