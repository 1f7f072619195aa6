import { at } from "../../encoding/lists";
import { VaultFailure } from "../failure";
import type { Outcome } from "../reports";
import { explained } from "../session";
import { combined } from "./logs";

/** How a step goes that is taken at one log after the other. A log's first failure stands, and spares it the rest. */
export class Tally {
  private readonly results = new Map<string, VaultFailure | undefined>();

  miss(url: string, failure: VaultFailure): void {
    if (!this.hasMissed(url)) this.results.set(url, failure);
  }

  hasMissed(url: string): boolean {
    return this.results.get(url) !== undefined;
  }

  async take(url: string, step: () => Promise<unknown>): Promise<void> {
    if (this.hasMissed(url)) return;
    try {
      await explained(step);
      this.results.set(url, undefined);
    } catch (error) {
      if (!(error instanceof VaultFailure)) throw error;
      this.miss(url, error);
    }
  }

  get outcome(): Outcome {
    return {
      reached: [...this.results.keys()].filter((url) => !this.hasMissed(url)),
      missed: this.failures.map(({ url, failure: { code, message } }) => ({ url, code, message })),
    };
  }

  /** Throws if every log was missed. */
  conclude(): Outcome {
    const { outcome, failures } = this;
    if (outcome.reached.length > 0 || failures.length === 0) return outcome;
    throw this.failure("That was done at no log.");
  }

  failure(lead: string): VaultFailure {
    const { failures } = this;
    return this.results.size === 1 && failures.length === 1 ? at(failures, 0).failure : combined(lead, failures);
  }

  private get failures(): { url: string; failure: VaultFailure }[] {
    return [...this.results].flatMap(([url, failure]) => (failure ? { url, failure } : []));
  }
}
