"""Writes KTX2 files from Khronos's specifications, with no help from Burnish."""

import itertools
import random
import struct
import zlib

import zstandard

NONE, BASIS_LZ, ZSTANDARD, ZLIB = range(4)
RGBSDA, ETC1S, UASTC = 1, 163, 166

# Each UASTC mode's code, and its length in bits.
MODE_CODES = [
    *[(0x01, 4), (0x35, 6), (0x1D, 5), (0x03, 5), (0x13, 5), (0x0B, 5), (0x1B, 5), (0x07, 5), (0x17, 5)],
    *[(0x0F, 5), (0x02, 3), (0x00, 2), (0x06, 3), (0x1F, 5), (0x0D, 5), (0x05, 7), (0x15, 6), (0x25, 6)],
    (0x09, 4),
]
# For the modes with subsets: where the partition's index starts, its length, and how many partitions exist.
PARTITIONS = {2: (20, 5, 30), 3: (20, 4, 11), 4: (20, 5, 30), 7: (20, 5, 19), 9: (28, 5, 30), 16: (29, 5, 30)}


def padded(data, alignment):
    return data + bytes(-len(data) % alignment)


def descriptor(model, channels, srgb, premultiplied):
    side = 0 if model == RGBSDA else 3
    samples = b"".join(struct.pack("<HBB3I", 0, 63, channel, 0, 0, 2**32 - 1) for channel in channels)
    block = struct.pack("<I2H6B10x", 0, 2, 24 + len(samples), model, 1, 1 + srgb, premultiplied, side, side)
    return struct.pack("<I", 4 + len(block + samples)) + block + samples


def ktx2_file(
    level,
    size,
    vk_format=0,
    *,
    model=RGBSDA,
    scheme=NONE,
    channels=(0,),
    srgb=False,
    premultiplied=False,
    depth=0,
    layers=0,
    faces=1,
    global_data=b"",
    **keys,
):
    """A file with one level. Other keywords become its key/value data."""
    stored = {ZSTANDARD: zstandard.compress, ZLIB: zlib.compress}.get(scheme, bytes)(level)
    dfd = descriptor(model, channels, srgb, premultiplied)
    pairs = [f"{key}\0{value}\0".encode() for key, value in sorted(keys.items())]
    kvd = b"".join(padded(struct.pack("<I", len(pair)) + pair, 4) for pair in pairs)
    global_at = 104 + len(padded(dfd + kvd, 8))
    body = padded(bytes(104) + padded(dfd + kvd, 8) + global_data, 16 if scheme == NONE else 1)
    header = struct.pack("<9I", vk_format, 1, *size, depth, layers, faces, 1, scheme)
    header += struct.pack("<4I", 104, len(dfd), 104 + len(dfd) if kvd else 0, len(kvd))
    header += struct.pack("<2Q", global_at if global_data else 0, len(global_data))
    header += struct.pack("<3Q", len(body), len(stored), 0 if scheme == BASIS_LZ else len(level))
    return b"\xabKTX 20\xbb\r\n\x1a\n" + header + body[104:] + stored


def plain_file(texels, vk_format, **options):
    return ktx2_file(texels.tobytes(), texels.shape[1::-1], vk_format, **options)


def blocks_in(size):
    return [-(-side // 4) for side in size]


def random_uastc_block(rng, mode):
    code, length = MODE_CODES[mode]
    bits = rng.getrandbits(128 - length) << length | code
    if mode in PARTITIONS:
        start, length, count = PARTITIONS[mode]
        bits = bits & ~((2**length - 1) << start) | rng.randrange(count) << start
    return bits.to_bytes(16, "little")


def uastc_file(size, modes=range(19), channels=(3,), **options):
    """Random blocks, in each of the modes in turn."""
    rng, (columns, rows) = random.Random(1), blocks_in(size)
    level = b"".join(random_uastc_block(rng, modes[i % len(modes)]) for i in range(columns * rows))
    return ktx2_file(level, size, model=UASTC, channels=channels, **options)


class BitWriter:
    def __init__(self, rng):
        self.rng, self.bits = rng, []

    def put(self, value, length):
        self.bits += [value >> bit & 1 for bit in range(length)]

    def put_chunked(self, value, length):
        while True:
            self.put(value, length)
            value >>= length
            self.put(value > 0, 1)
            if value == 0:
                return

    def put_symbol(self, code, symbol=None):
        """By default, any that the code has."""
        self.bits += code[self.rng.choice(list(code)) if symbol is None else symbol]

    def random_code(self, symbols, longest):
        """A complete canonical Huffman code, as each symbol's bits."""
        lengths = [0 if len(symbols) > 1 else 1]
        while len(lengths) < len(symbols):
            lengths.sort()
            shorter = sum(length < longest for length in lengths)
            lengths += [lengths.pop(self.rng.randrange(shorter)) + 1] * 2
        code, value = {}, 0
        for symbol, length in zip(symbols, sorted(lengths), strict=True):
            code[symbol] = [value >> (longest - 1 - bit) & 1 for bit in range(length)]
            value += 1 << (longest - length)
        return code

    def put_table(self, symbols):
        """Writes a random Huffman code for the symbols, which are in order, and returns it."""
        self.put(max(symbols) + 1, 14)
        code, length_code = self.random_code(symbols, 16), self.random_code(range(21), 7)
        self.put(21, 5)
        for symbol in 17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16:
            self.put(len(length_code[symbol]), 3)
        for length, run in itertools.groupby(len(code.get(i, [])) for i in range(max(symbols) + 1)):
            self.put_lengths(length_code, length, len(list(run)))
        return code

    def put_lengths(self, code, length, count):
        self.put_symbol(code, length)
        count -= 1
        for symbol, shortest, bits in [(20, 7, 7), (19, 3, 2)] if length else [(18, 11, 7), (17, 3, 3)]:
            while count >= shortest:
                extra = min(count - shortest, 2**bits - 1)
                self.put_symbol(code, symbol)
                self.put(extra, bits)
                count -= shortest + extra
        self.bits += code[length] * count

    def data(self):
        return int("".join(map(str, self.bits[::-1])), 2).to_bytes(-(-len(self.bits) // 8), "little")


def endpoint_codebook(rng, count, grey):
    out = BitWriter(rng)
    colors, intensities = [out.put_table(range(32)) for _ in range(3)], out.put_table(range(8))
    out.put(grey, 1)
    last = [16] * (1 if grey else 3)
    for _ in range(count):
        out.put_symbol(intensities)
        for channel, value in enumerate(last):
            last[channel] = rng.randrange(32)
            out.put_symbol(colors[(value > 9) + (value > 21)], (last[channel] - value) % 32)
    return out.data()


def selector_codebook(rng, count, raw):
    out = BitWriter(rng)
    out.put(raw << 2, 3)
    deltas = out.put_table([0, 5, 6, 40, 41, 42, 43, 200, 255]) if not raw else None
    for row in range(4 * count):
        if raw or row < 4:
            out.put(rng.randrange(256), 8)
        else:
            out.put_symbol(deltas)
    return out.data()


def prediction_groups(out, code, size):
    """Yields the predictions of each 2x2 blocks, once it has written them. Only 3 needs no neighbour."""
    columns, rows = (-(-count // 2) for count in blocks_in(size))
    for y in range(rows):
        repeats = group = 0
        for x in range(columns):
            if repeats == 0 and 0 < x <= columns - 3 and out.rng.random() < 0.2:
                repeats = out.rng.randint(3, columns - x)
                out.put_symbol(code, 256)
                out.put_chunked(repeats - 3, 4)
            if repeats > 0:
                repeats -= 1
            else:
                places = [(2 * x + i % 2, 2 * y + i // 2) for i in range(4)]
                allowed = [[3] + [0] * (u > 0) + [1] * (v > 0) + [2] * (u * v > 0) for u, v in places]
                group = sum(out.rng.choice(choices) << 2 * i for i, choices in enumerate(allowed))
                out.put_symbol(code, group)
            yield group


def etc1s_slice(rng, size, predictions, deltas, selectors, runs):
    out, (columns, rows) = BitWriter(rng), blocks_in(size)
    new_groups, groups, repeats = prediction_groups(out, predictions, size), {}, 0
    *singles, run_symbol = selectors
    for y, x in itertools.product(range(rows), range(columns)):
        if x % 2 == y % 2 == 0:
            groups[x // 2] = next(new_groups)
        if groups[x // 2] >> (2 * (x % 2) + 4 * (y % 2)) & 3 == 3:
            out.put_symbol(deltas)
        if repeats > 0:
            repeats -= 1
        elif columns * rows >= 3 and rng.random() < 0.02:
            repeats = min(rng.choice([rng.randrange(9), rng.randrange(200)]), columns * rows - 3) + 2
            out.put_symbol(selectors, run_symbol)
            out.put_symbol(runs, min(repeats - 2, 63))
            if repeats - 2 >= 63:
                out.put_chunked(repeats - 2, 7)
        else:
            out.put_symbol(selectors, rng.choice(singles))
    return out.data()


def etc1s_file(size, channels=(0,), entries=40, history=8, grey=False, raw=False, **options):
    """Random codebooks with so many entries, and a slice of random blocks for each channel id."""
    rng = random.Random(1)
    tables = BitWriter(rng)
    codes = [tables.put_table(range(count)) for count in (257, entries, entries + history + 1, 64)]
    tables.put(history, 13)
    parts = endpoint_codebook(rng, entries, grey), selector_codebook(rng, entries, raw), tables.data()
    color, alpha, *_ = [etc1s_slice(rng, size, *codes) for _ in channels] + [b""]
    global_data = struct.pack("<2H4I", entries, entries, *map(len, parts), 0)
    global_data += struct.pack("<5I", 0, 0, len(color), len(color) if alpha else 0, len(alpha))
    global_data += b"".join(parts)
    return ktx2_file(
        color + alpha,
        size,
        model=ETC1S,
        scheme=BASIS_LZ,
        channels=channels,
        global_data=global_data,
        **options,
    )
