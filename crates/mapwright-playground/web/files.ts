// Files in and out: samples from the site, the user's own, and downloads.

import { element } from "./dom.js";
import type { FileData } from "./types.js";

/** A file of the user's that has not been read yet. */
export interface Offered {
  path: string;
  file: File;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function textFile(path: string, text: string): FileData {
  return { path, bytes: new TextEncoder().encode(text) };
}

export async function siteFile(folder: string, path: string): Promise<FileData> {
  const response = await fetch(`${folder}/${path}`);
  if (!response.ok) throw new Error(`${path} could not be loaded`);
  return { path, bytes: new Uint8Array(await response.arrayBuffer()) };
}

export async function samples(view: string): Promise<FileData[]> {
  const list = new TextDecoder().decode((await siteFile("samples", `${view}.txt`)).bytes);
  const paths = list.trim().split("\n");
  return Promise.all(paths.map((path) => siteFile(`samples/${view}`, path)));
}

export function picked(input: HTMLInputElement): Offered[] {
  const files = [...(input.files ?? [])];
  // Otherwise picking the same file again, after it was saved, would be no change.
  input.value = "";
  return files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** What was dropped, with all that its folders hold. */
export async function dropped(transfer: DataTransfer): Promise<Offered[]> {
  // The items can be read only until the first `await`.
  const found = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? walk(entry) : file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}

async function walk(entry: FileSystemEntry): Promise<Offered[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  // Such as .git, which is large and holds nothing for us.
  if (entry.name.startsWith(".")) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  let found: Offered[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return found;
    found = found.concat(...(await Promise.all(batch.map(walk))));
  }
}

export async function read({ path, file }: Offered): Promise<FileData> {
  return { path, bytes: new Uint8Array(await file.arrayBuffer()) };
}

export function download(file: FileData): void {
  const href = URL.createObjectURL(new Blob([file.bytes], { type: "application/octet-stream" }));
  element("a", { href, download: baseName(file.path) }).click();
  // Some browsers read the data only once the user has chosen where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
