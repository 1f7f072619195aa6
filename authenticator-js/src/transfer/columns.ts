/** "other" is kept in the notes. "bookkeeping" means nothing outside the manager that wrote it. */
export type Role = keyof typeof NAMES | "other";

export interface Column {
  /** As the file spells it. */
  readonly label: string;
  readonly key: string;
  readonly role: Role;
}

export type Format = "Chrome" | "Firefox" | "Bitwarden" | "1Password 7" | "1Password 8" | "KeePassXC" | "CSV";

// Where a row fills several columns of one role, the earliest name here wins.
const NAMES = {
  name: ["name", "title"],
  url: ["url", "loginuri", "website", "urls", "url(url)"],
  username: ["username", "loginusername", "loginname", "login", "username(username)", "email"],
  password: ["password", "loginpassword", "password(password)"],
  notes: ["note", "notes", "notesplain", "comments"],
  totp: ["totp", "logintotp", "otpauth", "onetimepassword", "otpsecret", "otpurl", "totpsecret", "otp"],
  type: ["type"],
  bookkeeping: [
    ...["formactionorigin", "guid", "timecreated", "timelastused", "timepasswordchanged", "timesused"],
    ...["favorite", "reprompt", "icon", "lastmodified", "created"],
    ...["uuid", "scope", "autosubmit", "ainfo", "ps", "createddate", "modifieddate"],
  ],
} satisfies Record<string, readonly string[]>;

/** The first format whose columns are all there. */
const SIGNATURES: readonly (readonly [Format, ...string[]])[] = [
  ["Bitwarden", "loginpassword"],
  ["Firefox", "httprealm", "formactionorigin"],
  ["KeePassXC", "group", "title"],
  ["1Password 8", "title", "otpauth", "archived"],
  ["1Password 7", "title"],
  ["Chrome", "name", "url", "username"],
];

const ROLES = new Map(Object.entries(NAMES).flatMap(([role, keys]) => keys.map((key) => [key, role as Role])));

export function columnOf(heading: string): Column {
  const label = heading.replace(/^'/, "").trim();
  const key = label.toLowerCase().replace(/[\s_-]/g, "");
  // 1Password 7 puts a field's own id after its label.
  return { label, key, role: ROLES.get(key) ?? (key.startsWith("onetimepassword(") ? "totp" : "other") };
}

export function isHeader(cells: readonly string[]): boolean {
  const roles = cells.map((cell) => columnOf(cell).role);
  return roles.includes("password") && (roles.includes("url") || roles.includes("name"));
}

export function formatOf(columns: readonly Column[]): Format {
  const keys = new Set(columns.map(({ key }) => key));
  return SIGNATURES.find(([, ...needed]) => needed.every((key) => keys.has(key)))?.[0] ?? "CSV";
}

export function byPrecedence(left: Column, right: Column): number {
  const keys = [...ROLES.keys()];
  return keys.indexOf(left.key) - keys.indexOf(right.key);
}
