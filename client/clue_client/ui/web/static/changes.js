// Reads updates out of a socket's frames. frames.py and changes.py are the other end.
"use strict";

// Returns a function that takes each frame of one socket, and returns the updates that it completes.
function updateReader() {
  const inflateHead = inflater();
  const regions = {}; // for each, its stream and its lines
  let waiting = new Uint8Array(0);

  const lengthAt = (bytes) => new DataView(bytes.buffer, bytes.byteOffset).getUint32(0);

  function readChunk(inflate) {
    const end = 4 + lengthAt(waiting);
    const json = new TextDecoder().decode(inflate(waiting.subarray(4, end)));
    waiting = waiting.subarray(end);
    return JSON.parse(json);
  }

  function readRegion(id) {
    const region = (regions[id] ??= { inflate: inflater(), lines: [] });
    const linesOf = (edit) => (Array.isArray(edit) ? region.lines.slice(...edit) : edit);
    region.lines = readChunk(region.inflate).flatMap(linesOf);
    return [id, region.lines.join("\n")];
  }

  return (frame) => {
    const end = 4 + lengthAt(frame);
    waiting = noise.concat(waiting, frame.subarray(4, end));
    const updates = [];
    while (end <= frame.length && waiting.length) {
      const [update, ids] = readChunk(inflateHead);
      updates.push({ ...update, regions: Object.fromEntries(ids.map(readRegion)) });
    }
    return updates;
  };
}
