// What the page keeps in the browser. Each value is JSON with a version, and every release must read every earlier one.

const version = 1;

/** Returns what is stored under a key, as it is stored, or null. Storage that is switched off has nothing. */
export function stored(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function storedKeys(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** Stores a text or, with null, removes it. It returns why that failed, or nothing. */
export function store(key: string, text: string | null): string | undefined {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify({ version, text }));
    return undefined;
  } catch (error) {
    return error instanceof DOMException && error.name === "QuotaExceededError" ? "is full" : "is switched off";
  }
}

/** Returns the text in a stored value, or undefined if it is missing, damaged, or from a later release. */
export function textOf(value: string | null): string | undefined {
  try {
    const record = JSON.parse(value ?? "");
    return record.version === version && typeof record.text === "string" ? record.text : undefined;
  } catch {
    return undefined;
  }
}
