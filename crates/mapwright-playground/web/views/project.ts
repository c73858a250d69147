// The files of an automapping project, which may arrive in several drops.

import { baseName } from "../files.js";
import type { FileData } from "../types.js";

/** What the libraries can read. A project's folder may hold much else, such as music. */
export const PROJECT_FILE =
  /\.(tmx|tsx|tx|xml|tmj|tsj|tj|json|txt|tiled-project|png|jpe?g|gif|webp|bmp|tga|svg)$/i;

/**
 * The project with each of `offered` that has the name of a missing file in that file's place.
 * Nothing, if they make a new project instead: none is missed, or they bring the map again.
 */
export function completed(
  project: FileData[],
  missing: string[],
  offered: FileData[],
  map: string,
): FileData[] | undefined {
  const named = (path: string): FileData | undefined =>
    offered.find((file) => baseName(file.path) === baseName(path));
  const found = missing.flatMap((path) => {
    const file = named(path);
    return file ? [{ path, file }] : [];
  });
  const [first] = found;
  if (!first || named(map)) return undefined;
  // The others lie as they do around the first, since that may need them in turn.
  const [from, to] = [folderOf(first.file.path), folderOf(first.path)];
  const around = offered.filter(({ path }) => path.startsWith(from));
  return [
    ...around.map(({ path, bytes }) => ({ path: to + path.slice(from.length), bytes })),
    ...project,
    ...found.map(({ path, file }) => ({ path, bytes: file.bytes })),
  ];
}

/** With its final slash. */
function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
