// Reads deflate (RFC 1951), since Safari has DecompressionStream only from 16.4.
"use strict";

// Returns a function that takes each chunk of one stream, and returns what it adds. A chunk must
// end with a whole block, as it does after a sync flush.
const inflater = (() => {
  const WINDOW_BYTES = 32 * 1024;
  const END_OF_BLOCK = 256;
  const CODE_LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

  // A Huffman code, as its symbols grouped by the length of their codes.
  function huffman(lengths) {
    const groups = Array.from({ length: 16 }, () => []);
    lengths.forEach((length, symbol) => groups[length].push(symbol));
    return groups;
  }

  const FIXED_CODES = [
    huffman(Array(288).fill(8).fill(9, 144, 256).fill(7, 256, 280)),
    huffman(Array(30).fill(5)),
  ];

  function inflateOnto(output, chunk) {
    let position = 0; // in bits

    function bits(count) {
      if (position + count > 8 * chunk.length) throw new Error("The chunk ends too soon.");
      let value = 0;
      for (let at = 0; at < count; at++, position++) {
        value |= ((chunk[position >> 3] >> (position & 7)) & 1) << at;
      }
      return value;
    }

    function symbolOf(code) {
      for (let length = 1, index = 0; length < code.length; length++) {
        index = 2 * index + bits(1);
        if (index < code[length].length) return code[length][index];
        index -= code[length].length;
      }
      throw new Error("No symbol has that code.");
    }

    // Lengths and distances come in ranges, which double in width after every `step` of them.
    function ranged(symbol, step) {
      const extra = Math.floor(symbol / step) - 1;
      return extra < 1 ? symbol : ((step + (symbol % step)) << extra) + bits(extra);
    }

    function readCodes() {
      const [literals, distances, count] = [bits(5) + 257, bits(5) + 1, bits(4) + 4];
      const codeLengths = Array(CODE_LENGTH_ORDER.length).fill(0);
      for (const symbol of CODE_LENGTH_ORDER.slice(0, count)) codeLengths[symbol] = bits(3);
      const [code, lengths] = [huffman(codeLengths), []];
      while (lengths.length < literals + distances) {
        const symbol = symbolOf(code);
        if (symbol < 16) lengths.push(symbol);
        else if (symbol === 16) lengths.push(...Array(3 + bits(2)).fill(lengths.at(-1)));
        else lengths.push(...Array(symbol === 17 ? 3 + bits(3) : 11 + bits(7)).fill(0));
      }
      return [huffman(lengths.slice(0, literals)), huffman(lengths.slice(literals))];
    }

    function readCompressed([literals, distances]) {
      for (let symbol; (symbol = symbolOf(literals)) !== END_OF_BLOCK; ) {
        if (symbol < END_OF_BLOCK) {
          output.push(symbol);
        } else {
          const length = symbol === 285 ? 258 : 3 + ranged(symbol - 257, 4);
          const from = output.length - 1 - ranged(symbolOf(distances), 2);
          for (let at = 0; at < length; at++) output.push(output[from + at]);
        }
      }
    }

    function readStored() {
      bits(-position & 7);
      const [length] = [bits(16), bits(16)]; // the second is its complement
      for (let at = 0; at < length; at++) output.push(bits(8));
    }

    while (position < 8 * chunk.length) {
      const kind = bits(3) >> 1; // the stream has no last block
      if (kind === 0) readStored();
      else readCompressed(kind === 1 ? FIXED_CODES : readCodes());
    }
  }

  return () => {
    let output = [];
    return (chunk) => {
      if (output.length > 2 * WINDOW_BYTES) output = output.slice(-WINDOW_BYTES);
      const start = output.length;
      inflateOnto(output, chunk);
      return new Uint8Array(output.slice(start));
    };
  };
})();
