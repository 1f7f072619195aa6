import { at } from "../encoding/lists";
import { BadRules, type PasswordRules } from "./password-rules";

/** Far above what published rules take, and a fraction of a second. */
const MAX_STEPS = 400_000;

/** So many characters must come from this set. */
interface Quota {
  readonly characters: ReadonlySet<string>;
  readonly count: number;
}

/** Characters that count towards the same quotas, and so have equally many passwords after them. */
interface Kind {
  readonly characters: string[];
  readonly countsFor: readonly boolean[];
}

/** What each quota still lacks. There is one object for each distinct value. */
interface Shortfall {
  readonly counts: readonly number[];
  readonly after: Map<Kind, Shortfall>;
  readonly completions: Map<string, bigint>;
}

/**
 * @internal Numbers the passwords of one length that satisfy the rules. Drawing a number is then exactly uniform, where
 * drawing until a password fits could go on for ever and patching one up would favour some.
 */
export class PasswordSpace {
  readonly size: bigint;
  private readonly kinds: readonly Kind[];
  private readonly shortfalls = new Map<string, Shortfall>();
  private readonly start: Shortfall;
  private steps = 0;

  constructor(
    private readonly rules: PasswordRules,
    private readonly length: number,
  ) {
    const quotas = this.quotasOf(rules.required);
    this.kinds = kindsOf(rules.alphabet, quotas);
    this.start = this.shortfallOf(quotas.map(({ count }) => count));
    this.size = this.endings(length, this.start);
  }

  /** A different password for each number below `size`. */
  password(number: bigint): string {
    let [password, rest, shortfall, run] = ["", number, this.start, 0];
    const candidates = this.kinds.flatMap((kind) => kind.characters.map((character) => ({ kind, character })));
    for (let left = this.length - 1; left >= 0; left--) {
      for (const { kind, character } of candidates) {
        const [next, nextRun] = [this.advance(shortfall, kind), password.endsWith(character) ? run + 1 : 1];
        const count = this.endingsAfter(left, next, kind, nextRun);
        if (rest < count) {
          [password, shortfall, run] = [password + character, next, nextRun];
          break;
        }
        rest -= count;
      }
    }
    return password;
  }

  /** The ways to add `left` characters when nothing came before. */
  private endings(left: number, shortfall: Shortfall): bigint {
    if (left === 0) return shortfall.counts.some((count) => count > 0) ? 0n : 1n;
    return this.remembered(shortfall, `${left}`, () => {
      this.spend(this.kinds.length);
      const startingWith = (kind: Kind) =>
        BigInt(kind.characters.length) * this.endingsAfter(left - 1, this.advance(shortfall, kind), kind, 1);
      return this.kinds.reduce((sum, kind) => sum + startingWith(kind), 0n);
    });
  }

  /** The ways to add `left` characters after a run of one character. */
  private endingsAfter(left: number, shortfall: Shortfall, kind: Kind, run: number): bigint {
    if (run > this.rules.maxConsecutive) return 0n;
    if (run + left <= this.rules.maxConsecutive) return this.endings(left, shortfall);
    return this.remembered(shortfall, `${left} ${kind.characters[0]} ${run}`, () => {
      this.spend(1);
      // `endings` counts a repeat of the character as the start of a run, when it continues this one.
      const repeated = (length: number) => this.endingsAfter(left - 1, this.advance(shortfall, kind), kind, length);
      return this.endings(left, shortfall) - repeated(1) + repeated(run + 1);
    });
  }

  private remembered({ completions }: Shortfall, key: string, count: () => bigint): bigint {
    const value = completions.get(key) ?? count();
    completions.set(key, value);
    return value;
  }

  private advance(shortfall: Shortfall, kind: Kind): Shortfall {
    const next =
      shortfall.after.get(kind) ??
      this.shortfallOf(shortfall.counts.map((count, i) => (at(kind.countsFor, i) ? Math.max(0, count - 1) : count)));
    shortfall.after.set(kind, next);
    return next;
  }

  private shortfallOf(counts: readonly number[]): Shortfall {
    this.spend(counts.length);
    const key = counts.join();
    const shortfall = this.shortfalls.get(key) ?? { counts, after: new Map(), completions: new Map() };
    this.shortfalls.set(key, shortfall);
    return shortfall;
  }

  /** By Hall's theorem, each class gets a character of its own if each union of overlapping classes gets enough. */
  private quotasOf(required: readonly string[]): Quota[] {
    const unions = new Set(required);
    const quotas: Quota[] = [];
    for (const union of unions) {
      const characters = new Set(union);
      const overlapping = required.filter((other) => [...other].some((character) => characters.has(character)));
      const within = overlapping.filter((other) => [...other].every((character) => characters.has(character)));
      quotas.push({ characters, count: within.length });
      this.spend(overlapping.length * union.length);
      for (const other of overlapping) unions.add([...new Set(union + other)].sort().join(""));
    }
    return quotas;
  }

  private spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS) throw new BadRules("The rules combine in too many ways to work through");
  }
}

function kindsOf(alphabet: string, quotas: readonly Quota[]): Kind[] {
  const kinds = new Map<string, Kind>();
  for (const character of alphabet) {
    const countsFor = quotas.map(({ characters }) => characters.has(character));
    const kind = kinds.get(countsFor.join()) ?? { characters: [], countsFor };
    kind.characters.push(character);
    kinds.set(countsFor.join(), kind);
  }
  return [...kinds.values()];
}
