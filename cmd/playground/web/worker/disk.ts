// A disk in memory. Go's os package calls it as it would Node's fs, so commands and scripts use files as they do anywhere.

/** All files together hold at most this, so that a script that writes for ever meets a full disk. */
const capacity = 64 << 20;
const mostFiles = 2000;

export const flags = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };

/** A file or a folder. */
class Entry {
  static count = 0;
  readonly number = ++Entry.count;
  modified = Date.now();
  room = new Uint8Array();
  size = 0;

  constructor(readonly isFolder: boolean) {}
}

/** Throws the error that Go knows by a code such as ENOENT. */
function fail(code: string): never {
  throw Object.assign(new Error(code), { code });
}

/** Spells a path from the root, which is also the working folder, with no dots and no outer slashes. */
export function normalize(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

const folderOf = (name: string) => normalize(`${name}/..`);

export class Disk {
  private readonly entries = new Map([
    ["", new Entry(true)],
    ["tmp", new Entry(true)],
    [".state", new Entry(true)],
  ]);
  private readonly opened = new Map<number, { entry: Entry; position: number; mode: number }>();
  private lastDescriptor = 2;
  /** The names that the program has written or removed since takeChanges. */
  private readonly changed = new Set<string>();
  private readonly written = new Set<Entry>();

  /** Sets or, with null, removes a file for the page, which is not told of that again. */
  put(name: string, bytes: Uint8Array<ArrayBuffer> | null): void {
    this.entries.delete(name);
    if (!bytes) return;
    for (let folder = folderOf(name); !this.entries.has(folder); folder = folderOf(folder)) {
      this.entries.set(folder, new Entry(true));
    }
    this.entries.set(name, Object.assign(new Entry(false), { room: bytes, size: bytes.length }));
  }

  /** Returns each file that the program has changed, with null for one that is gone. */
  takeChanges(): [string, Uint8Array<ArrayBuffer> | null][] {
    for (const [name, entry] of this.entries) if (this.written.has(entry)) this.changed.add(name);
    const names = [...this.changed];
    this.changed.clear();
    this.written.clear();
    return names.map((name) => {
      const entry = this.entries.get(name);
      return [name, entry && !entry.isFolder ? entry.room.slice(0, entry.size) : null];
    });
  }

  private find(path: string): Entry {
    return this.entries.get(normalize(path)) ?? fail("ENOENT");
  }

  private file(descriptor: number) {
    return this.opened.get(descriptor) ?? fail("EBADF");
  }

  private place(path: string, entry: Entry): Entry {
    if (!this.find(folderOf(path)).isFolder) fail("ENOTDIR");
    if (this.entries.size >= mostFiles) fail("ENOSPC");
    this.entries.set(normalize(path), entry);
    this.written.add(entry);
    return entry;
  }

  private resize(entry: Entry, size: number): void {
    if (size > entry.room.length) {
      const all = new Set([...this.entries.values(), ...[...this.opened.values()].map((file) => file.entry)]);
      const free = [...all].reduce((left, other) => left - (other === entry ? 0 : other.room.length), capacity);
      if (size > free) fail("ENOSPC");
      const room = new Uint8Array(Math.min(free, Math.max(size, 2 * entry.size)));
      room.set(entry.room);
      entry.room = room;
    }
    entry.room.fill(0, size, entry.size);
    entry.size = size;
    entry.modified = Date.now();
    this.written.add(entry);
  }

  open(path: string, mode: number): number {
    const old = this.entries.get(normalize(path));
    if (old && mode & flags.O_EXCL) fail("EEXIST");
    const entry = old ?? (mode & flags.O_CREAT ? this.place(path, new Entry(false)) : fail("ENOENT"));
    if (entry.isFolder && mode & (flags.O_WRONLY | flags.O_RDWR)) fail("EISDIR");
    if (!entry.isFolder && mode & flags.O_DIRECTORY) fail("ENOTDIR");
    if (mode & flags.O_TRUNC) this.resize(entry, 0);
    this.opened.set(++this.lastDescriptor, { entry, position: 0, mode });
    return this.lastDescriptor;
  }

  close(descriptor: number): void {
    this.opened.delete(descriptor);
  }

  read(descriptor: number, into: Uint8Array, _offset: number, length: number, at: number | null): number {
    const file = this.file(descriptor);
    if (file.entry.isFolder) fail("EISDIR");
    const start = at ?? file.position;
    const piece = file.entry.room.subarray(start, Math.min(start + length, file.entry.size));
    into.set(piece);
    if (at === null) file.position += piece.length;
    return piece.length;
  }

  write(descriptor: number, bytes: Uint8Array, _offset: number, length: number, at: number | null): number {
    const file = this.file(descriptor);
    if (!(file.mode & (flags.O_WRONLY | flags.O_RDWR))) fail("EBADF");
    const start = file.mode & flags.O_APPEND ? file.entry.size : (at ?? file.position);
    this.resize(file.entry, Math.max(file.entry.size, start + length));
    file.entry.room.set(bytes, start);
    if (at === null) file.position = start + length;
    return length;
  }

  stat(path: string) {
    return describe(this.find(path));
  }

  lstat(path: string) {
    return this.stat(path);
  }

  /** No file is a link. */
  readlink(path: string): never {
    this.find(path);
    fail("EINVAL");
  }

  fstat(descriptor: number) {
    return describe(this.file(descriptor).entry);
  }

  readdir(path: string): string[] {
    const folder = normalize(path);
    const inside = [...this.entries.keys()].filter((name) => name !== "" && folderOf(name) === folder);
    return inside.map((name) => name.slice(name.lastIndexOf("/") + 1));
  }

  mkdir(path: string): void {
    if (this.entries.has(normalize(path))) fail("EEXIST");
    this.place(path, new Entry(true));
  }

  rename(from: string, to: string): void {
    const entry = this.find(from);
    if (entry.isFolder || this.entries.get(normalize(to))?.isFolder) fail("EISDIR");
    if (normalize(from) === normalize(to)) return;
    this.place(to, entry);
    this.unlink(from);
  }

  unlink(path: string): void {
    if (this.find(path).isFolder) fail("EISDIR");
    this.entries.delete(normalize(path));
    this.changed.add(normalize(path));
  }

  rmdir(path: string): void {
    if (!this.find(path).isFolder) fail("ENOTDIR");
    if (normalize(path) === "" || this.readdir(path).length > 0) fail("ENOTEMPTY");
    this.entries.delete(normalize(path));
  }

  // There are no permissions, and nothing to flush.
  fchmod(): void {}
  fsync(): void {}
}

function describe(entry: Entry) {
  const [folderMode, fileMode] = [0o40755, 0o100644];
  return {
    ...{ dev: 1, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0, atimeMs: 0, ctimeMs: 0 },
    ino: entry.number,
    mode: entry.isFolder ? folderMode : fileMode,
    size: entry.size,
    mtimeMs: entry.modified,
    isDirectory: () => entry.isFolder,
  };
}
