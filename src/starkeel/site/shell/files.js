// Python's file system, which is in a worker's memory.

// The file takes the bytes as its own, without a copy.
export function writeFile(fileSystem, path, bytes) {
  fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  fileSystem.writeFile(path, bytes, { canOwn: true });
}

// The paths of all the files in a folder, and in those below it.
export function* filesUnder(fileSystem, folder) {
  for (const name of fileSystem.readdir(folder)) {
    if (name === "." || name === "..") continue;
    const path = `${folder}/${name}`;
    if (fileSystem.isDir(fileSystem.stat(path).mode)) yield* filesUnder(fileSystem, path);
    else yield path;
  }
}
